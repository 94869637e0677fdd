//! Follows `\if… \else … \fi` and other conditionals. Where one cannot be decided, every branch is
//! read, with a mark between them.

use super::Reader;
use super::define::is_builtin;
use super::macros::Meaning;
use super::token::{Kind, Token, spelling};
use crate::document::Fault;

#[derive(Default)]
pub struct Conditionals {
    /// For each that is open, whether it was decided.
    open: Vec<bool>,
    undecided: usize,
}

impl Conditionals {
    fn push(&mut self, is_decided: bool) {
        self.open.push(is_decided);
        self.undecided += usize::from(!is_decided);
    }

    fn pop(&mut self) -> Option<bool> {
        self.open.pop().inspect(|is_decided| self.undecided -= usize::from(!is_decided))
    }
}

impl Reader<'_, '_> {
    /// Whether what is being read may be in a branch that TeX would not take.
    pub(super) fn is_in_doubt(&self) -> bool {
        self.conditionals.undecided > 0
    }

    /// Carries out a command, if it is a conditional or part of one.
    pub(super) fn condition(&mut self, name: &str, token: &Token) -> bool {
        match name {
            "else" | "or" => match self.conditionals.open.last() {
                Some(true) => {
                    while self.skip_branch(token).is_some_and(|end| !end.is("fi")) {}
                    self.conditionals.pop();
                }
                Some(false) => self.mark(token),
                None => return name == "else",
            },
            "fi" => {
                if self.conditionals.pop() == Some(false) {
                    self.mark(token);
                }
            }
            "ifcase" => self.case(token),
            "unless" => {
                let Some(test) = self.input.next() else { return true };
                let outcome = match self.meaning_of(&test) {
                    Meaning::Switch(state) => state,
                    _ => test.name().and_then(|name| self.test(name)),
                };
                self.branch(outcome.map(|holds| !holds), &test);
            }
            _ if let Some(outcome) = self.test_with_arguments(name) => {
                match name
                    .strip_prefix("If")
                    .and_then(|name| name.rsplit(char::is_lowercase).next())
                {
                    Some(only @ ("T" | "F")) => {
                        let branch = self.input.argument();
                        let outcome = outcome.map(|holds| holds == (only == "T"));
                        self.take_branch(outcome, [branch, Vec::new()], token);
                    }
                    _ => self.choose(outcome, token),
                }
            }
            _ if name.starts_with("if") && self.is_conditional(token) => {
                let outcome = self.test(name);
                self.branch(outcome, token);
            }
            _ => return false,
        }
        true
    }

    /// `\expandafter`, whose chief use is to reach past the end of a conditional.
    pub(super) fn expand_after(&mut self) -> Option<()> {
        let (first, second) = (self.input.next()?, self.input.next()?);
        let ends_branch = second.is("else") || second.is("fi");
        if ends_branch && self.conditionals.open.last() == Some(&false) {
            // The first would take the other branch for its arguments.
            if second.is("fi") {
                self.conditionals.pop();
                if first.is("@firstoftwo") || first.is("@secondoftwo") {
                    self.choose(None, &first);
                } else if !first.is("@gobble") {
                    self.input.pending.push(first);
                }
            } else if !first.name().is_some_and(|name| name.starts_with('@')) {
                self.mark(&second);
                self.input.pending.push(first);
            }
            self.mark(&second);
            return Some(());
        }
        // Only what makes tokens is expanded early. A definition must wait its turn.
        let makes_tokens = ends_branch
            || matches!(self.meaning_of(&second), Meaning::Macro(_))
            || self.is_conditional(&second)
            || second.is("expandafter")
            || second.is("csname");
        let second = if makes_tokens { self.expand(second) } else { Some(second) };
        self.input.pending.extend(second.into_iter().chain([first]));
        Some(())
    }

    /// Whether a token that has just been taken is one that `\fi` ends.
    pub(super) fn is_conditional(&mut self, token: &Token) -> bool {
        if token.name().is_none() {
            return false;
        }
        match self.meaning_of(token) {
            Meaning::Switch(_) => true,
            Meaning::Token(Kind::Builtin(name)) => match &*name {
                "iftrue" | "iffalse" | "ifmmode" | "ifx" | "if" => true,
                "iff" => false,
                _ => name.starts_with("if") && !self.input.is_at(&Kind::Open),
            },
            _ => false,
        }
    }

    fn test(&mut self, name: &str) -> Option<bool> {
        match name {
            "iftrue" | "iffalse" => Some(name == "iftrue"),
            "ifmmode" => Some(self.is_in_maths),
            "ifdefined" => self.input.next().and_then(|token| self.exists(token.name()?)),
            "ifcsname" => {
                let name = self.csname();
                self.exists(&name)
            }
            "ifx" => {
                let pair = [self.input.next()?, self.input.next()?];
                self.have_one_meaning(&pair)
            }
            "if" | "ifcat" => {
                let [a, b] = [self.next_in_file()?, self.next_in_file()?];
                let is_sure = |token: &Token| token.character().is_some() || token.is("relax");
                (name == "if" && is_sure(&a) && is_sure(&b)).then(|| a == b)
            }
            "ifnum" | "ifdim" => {
                // Our page never fills up.
                let first = self.input.next()?;
                if first.is("pagetotal") && self.input.flag('>') {
                    return Some(false);
                }
                self.input.pending.extend([first]);
                let operand = if name == "ifnum" { Self::number } else { Self::quantity };
                let left = operand(self);
                let relation = ['<', '=', '>'].into_iter().find(|&sign| self.input.flag(sign))?;
                let right = operand(self);
                compare(&left, relation, &right)
            }
            "ifodd" | "ifvoid" | "ifeof" | "ifhbox" | "ifvbox" => {
                self.number().parse::<i64>().ok().filter(|_| name == "ifodd").map(|n| n % 2 != 0)
            }
            _ => None,
        }
    }

    /// A name that is not known here may yet be defined by a package, or on the command line.
    fn exists(&self, name: &str) -> Option<bool> {
        (self.macros.get(name).is_some() || is_builtin(name)).then_some(true)
    }

    fn have_one_meaning(&self, pair: &[Token; 2]) -> Option<bool> {
        let is_empty = |meaning: &Meaning| match meaning {
            Meaning::Macro(it) => it.body.is_empty() && it.parameters.is_empty(),
            Meaning::Token(Kind::Builtin(name)) => matches!(&**name, "empty" | "@empty"),
            _ => false,
        };
        let is_unknown = |meaning: &Meaning| matches!(meaning, Meaning::Token(Kind::Builtin(name)) if !is_builtin(name));
        let [a, b] = pair.each_ref().map(|token| self.meaning_of(token));
        let is_same = a == b || is_empty(&a) && is_empty(&b);
        (is_same || !(is_unknown(&a) && is_unknown(&b))).then_some(is_same)
    }

    /// The outcome of a test whose branches are arguments, if this is one.
    fn test_with_arguments(&mut self, name: &str) -> Option<Option<bool>> {
        let mut holds = |wanted: &str| self.input.argument().iter().any(|token| token.is(wanted));
        Some(match name.trim_end_matches(['T', 'F']) {
            "IfBoolean" => Some(holds("BooleanTrue")),
            "IfNoValue" => Some(holds("NoValue")),
            "IfValue" => Some(!holds("NoValue")),
            "ifstrempty" | "ifblank" | "IfBlank" => {
                Some(self.input.argument().iter().all(Token::is_blank))
            }
            "ifstrequal" => Some(self.input.argument() == self.input.argument()),
            "iftoggle" | "ifbool" => self.switch(),
            "ifthenelse" => {
                let test = self.input.argument();
                self.apart(test, Self::proposition).flatten()
            }
            "@ifundefined" | "ifcsundef" => {
                let name = self.word();
                self.exists(&name).map(|exists| !exists)
            }
            "ifdef" | "ifundef" => {
                let exists = self.input.argument().first().and_then(|it| self.exists(it.name()?));
                exists.map(|exists| exists == (name == "ifdef"))
            }
            "@ifpackageloaded" | "@ifclassloaded" | "ifdefempty" | "ifboolexpr" => {
                self.input.discard("m");
                None
            }
            "@ifstar" | "@ifnextchar" => {
                let sign = (name == "@ifnextchar").then(|| self.input.argument().pop()).flatten();
                let branches = [self.input.argument(), self.input.argument()];
                let found = match sign {
                    Some(sign) => self.input.comes_to(&sign.kind),
                    None => self.input.flag('*'),
                };
                branches.into_iter().rev().for_each(|branch| self.put_back_group(branch));
                Some(found)
            }
            _ => return None,
        })
    }

    pub(super) fn put_back_group(&mut self, tokens: Vec<Token>) {
        self.input.pending.push(Token::new(Kind::Close, self.input.last));
        self.input.put_back(tokens);
        self.input.pending.push(Token::new(Kind::Open, self.input.last));
    }

    /// Beamer's `\only` and `\alt`. What takes turns in one place must not run together.
    pub(super) fn overlay(&mut self, token: &Token) {
        self.input.discard("v");
        if token.is("alt") {
            return self.choose(None, token);
        }
        let content = self.input.argument();
        if self.input.comes_to(&Kind::Command("only".into())) {
            self.input.pending.push(token.with(Kind::Unknown("only".into())));
        }
        self.input.put_back(content);
    }

    fn switch(&mut self) -> Option<bool> {
        let name = format!("if{}", self.word());
        if let Meaning::Switch(state) = self.macros.get(&name)? { *state } else { None }
    }

    /// The simple tests of `\ifthenelse`.
    fn proposition(&mut self) -> Option<bool> {
        self.input.skip_blanks();
        let first = self.input.next()?;
        let outcome = match first.name().map(|name| &**name) {
            Some("boolean") => self.switch(),
            Some("isempty") => Some(self.input.argument().is_empty()),
            Some("equal") => {
                let [a, b] =
                    [self.input.argument(), self.input.argument()].map(|it| self.expanded(it));
                let is_plain = a.iter().chain(&b).all(|token| token.character().is_some());
                (is_plain || a.is_empty() || b.is_empty())
                    .then(|| a.len() == b.len() && spelling(&a) == spelling(&b))
            }
            _ => {
                self.input.pending.push(first);
                self.test("ifnum")
            }
        };
        self.input.skip_blanks();
        outcome.filter(|_| self.input.peek().is_none())
    }

    /// Reads on with one of the next two arguments, or with both.
    pub(super) fn choose(&mut self, outcome: Option<bool>, token: &Token) {
        let branches = [self.input.argument(), self.input.argument()];
        self.take_branch(outcome, branches, token);
    }

    fn take_branch(&mut self, outcome: Option<bool>, [yes, no]: [Vec<Token>; 2], token: &Token) {
        if let Some(holds) = outcome {
            return self.input.put_back(if holds { yes } else { no });
        }
        for (branch, end) in [(no, "fi"), (yes, "else")] {
            self.input.pending.push(token.with(Kind::Command(end.into())));
            self.input.put_back(branch);
        }
        self.branch(None, token);
    }

    pub(super) fn branch(&mut self, outcome: Option<bool>, token: &Token) {
        match outcome {
            Some(false) if self.skip_branch(token).is_none_or(|end| end.is("fi")) => {}
            Some(_) => self.conditionals.push(true),
            None => {
                self.doubts += 1;
                self.conditionals.push(false);
                self.mark(token);
            }
        }
    }

    fn case(&mut self, token: &Token) {
        let Ok(case) = self.number().parse::<usize>() else { return self.branch(None, token) };
        for _ in 0..case {
            match self.skip_branch(token) {
                Some(end) if end.is("or") => {}
                Some(end) if end.is("else") => break,
                _ => return,
            }
        }
        self.conditionals.push(true);
    }

    fn mark(&mut self, token: &Token) {
        self.input.pending.push(token.with(Kind::Unknown("if".into())));
    }

    /// Passes a branch that is not taken, with any comments in it, and gives the token that ends it.
    fn skip_branch(&mut self, opener: &Token) -> Option<Token> {
        let (mut depth, unreported) = (0, self.input.unreported.len());
        while let Some(token) = self.input.next() {
            self.input.unreported.truncate(unreported);
            if depth == 0 && ["fi", "else", "or"].iter().any(|name| token.is(name)) {
                return Some(token);
            } else if token.is("fi") {
                depth -= 1;
            } else if token.is("newif") {
                self.input.next();
            } else if self.is_conditional(&token) {
                depth += 1;
            }
        }
        if !self.is_apart {
            let name = opener.name().map_or("if", |name| name);
            self.fault(Fault::Unclosed(format!("\\{name}")), opener.span);
        }
        None
    }
}

fn compare(left: &str, relation: char, right: &str) -> Option<bool> {
    let [left, right] = [left, right].map(|text| text.trim_end_matches("pt").parse::<f64>().ok());
    Some(left?.partial_cmp(&right?)? == relation.cmp(&'='))
}
