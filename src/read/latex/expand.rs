//! Expands macros, within bounds, until a token comes that means something on the page.

use std::rc::Rc;

use super::input::fits;
use super::macros::{Call, Macro, Meaning, Parameter, command};
use super::token::{Kind, Name, Token, spelling};
use super::{DEEPEST, Reader, commands, environments, symbols, too_deep};
use crate::document::{Fault, Piece, Span};

/// How many macros may be under way, each called by the last.
const DEEPEST_CALL: usize = 250;
/// How many tokens one use of a macro may make, besides those that its arguments pay for.
const MOST_TOKENS: usize = 400_000;
/// What each token in a file adds to the allowance, which keeps all the work linear.
const TOKENS_PER_TOKEN: usize = 128;

pub struct ExpansionBudget {
    tokens: usize,
    runaways: u32,
}

impl Default for ExpansionBudget {
    fn default() -> Self {
        Self { tokens: MOST_TOKENS, runaways: 0 }
    }
}

impl Reader<'_, '_> {
    pub(super) fn next(&mut self) -> Option<Token> {
        loop {
            let token = self.next_in_file();
            if token.is_some() || !self.input.pending.is_empty() || !self.leave_file() {
                return token;
            }
        }
    }

    pub(super) fn next_in_file(&mut self) -> Option<Token> {
        loop {
            if self.input.pending.is_empty() {
                self.report_comments(u32::MAX);
                self.budget.tokens = self.tokens_allowed().min(MOST_TOKENS);
            }
            let token = self.input.next()?;
            match token.kind {
                Kind::Command(_) => {
                    if let Some(token) = self.expand(token) {
                        return Some(token);
                    }
                }
                Kind::Comment => self.report_comments(token.span.start),
                Kind::Literal(c) => return Some(token.with(Kind::Char(c))),
                _ => return Some(token),
            }
        }
    }

    /// Reports the comments and faults that have been passed, up to a place in the file.
    pub(super) fn report_comments(&mut self, through: u32) {
        while let Some(Token { kind, span, .. }) =
            self.input.unreported.pop_front_if(|token| token.span.start <= through)
        {
            let piece = match kind {
                Kind::Fault(fault) => Piece::Fault(Fault::clone(&fault)),
                _ => Piece::Comment(self.input.lexer.source.text()[span.range()][1..].to_owned()),
            };
            self.printer.remark(piece, span);
        }
    }

    /// Expands a command once, or gives what it stands for if it cannot be expanded.
    pub(super) fn expand(&mut self, token: Token) -> Option<Token> {
        let Kind::Command(name) = &token.kind else { return Some(token) };
        match self.meaning_of(&token) {
            // `\verify{pin ways}` is a marker within a line, unless the author has it print something.
            meaning if &**name == "verify" && meaning.may_be_silent() => {
                let marker = format!("verify: {}", self.word());
                self.printer.remark(Piece::Comment(marker), self.since(&token));
            }
            Meaning::Macro(callee) => drop(self.call(&callee, &token)),
            Meaning::Token(Kind::Builtin(name))
                if let Some(callee) = self.common_packages.find(&name, self.is_in_maths) =>
            {
                self.call(&callee, &token);
            }
            Meaning::Token(Kind::Builtin(name)) => {
                // The innermost level must still be able to find its own end.
                let outcome =
                    self.nested(DEEPEST + 1, token.span, |reader| reader.primitive(name, &token));
                return outcome.flatten().map(|kind| Token {
                    kind,
                    span: self.since(&token),
                    ..token
                });
            }
            Meaning::Token(kind) => return Some(token.with(kind)),
            Meaning::Switch(state) => self.branch(state, &token),
            Meaning::Sets(switch, state) => self.set_switch(switch, state),
            _ => {
                self.report_if_runaway(name, token.span);
                return Some(token.with(Kind::Unknown(name.clone())));
            }
        }
        None
    }

    /// The span from a token to the last one taken.
    pub(super) fn since(&self, token: &Token) -> Span {
        token.span.through(self.input.last)
    }

    fn primitive(&mut self, name: Name, token: &Token) -> Option<Kind> {
        match &*name {
            "begin" => return self.begin(token),
            "end" => return self.end(token),
            "par" | "endgraf" => return Some(Kind::Par),
            "bgroup" | "begingroup" => return Some(Kind::Open),
            "egroup" | "endgroup" => return Some(Kind::Close),
            "space" => return Some(Kind::Space),
            "protect" | "empty" | "@empty" | "NoValue" => {}
            "noexpand" if self.is_expanding_only => return self.input.next().map(|next| next.kind),
            "noexpand" => {}
            "expandafter" => self.expand_after()?,
            "csname" | "@nameuse" | "csuse" => {
                let made = if &*name == "csname" { self.csname() } else { self.word() };
                let span = self.since(token);
                self.input.pending.push(Token { span, ..token.with(command(&made)) });
            }
            "AtBeginDocument" | "AtEndPreamble" | "AtEndOfPackage" | "@firstofone" => {
                let tokens = self.input.argument();
                self.input.put_back(tokens);
            }
            "@firstoftwo" | "texorpdfstring" => self.choose(Some(true), token),
            "@secondoftwo" => self.choose(Some(false), token),
            "replaced" | "chreplaced" => {
                self.input.discard("o");
                self.choose(Some(true), token);
            }
            "only" | "alt" => self.overlay(token),
            _ if self.count(&name)
                || self.define(&name)
                || self.condition(&name, token)
                || self.include(&name, token) => {}
            _ if token.made_by.is_none() || commands::find(&name).is_some() => {
                return Some(Kind::Builtin(name));
            }
            // The author's environments may use LaTeX's by the names of their two macros.
            _ if environments::is_known(&name) && symbols::find(&name).is_none() => {
                return Some(Kind::Begin(name));
            }
            _ => {
                let ended = name.strip_prefix("end").filter(|name| environments::is_known(name));
                return Some(
                    ended.map_or(Kind::Builtin(name.clone()), |name| Kind::End(name.into())),
                );
            }
        }
        None
    }

    pub(super) fn csname(&mut self) -> String {
        let tokens = self.input.until(&[command("endcsname")], DEEPEST).unwrap_or_default();
        spelling(&self.expanded(tokens))
    }

    fn begin(&mut self, token: &Token) -> Option<Kind> {
        let name: Name = self.word().into();
        self.report_if_runaway(&name, self.since(token));
        let Some(code) = self.environment_code(&name, "") else { return Some(Kind::Begin(name)) };
        let arguments = self.call(&code, token)?;
        let is_authors = |name: &str| self.environment_code(name, "").is_some();
        Some(Kind::Enter(name, environments::title(&code, arguments, is_authors)))
    }

    fn end(&mut self, token: &Token) -> Option<Kind> {
        let name: Name = self.word().into();
        if self.environment_code(&name, "").is_none() {
            return Some(Kind::End(name));
        }
        self.input.pending.push(Token::new(Kind::Leave(name.clone()), self.since(token)));
        self.call(&self.environment_code(&name, "end")?, token);
        None
    }

    fn environment_code(&self, name: &str, prefix: &str) -> Option<Rc<Macro>> {
        let code = |prefix| match self.macros.get(&format!("{prefix}{name}")) {
            Some(Meaning::Macro(code)) => Some(Rc::clone(code)),
            _ => None,
        };
        // A lone macro, such as `\answer`, may only share the name of some package's environment.
        code("end").and_then(|_| code(prefix))
    }

    /// Replaces a macro and its arguments by its body, and gives the arguments.
    fn call(&mut self, callee: &Rc<Macro>, token: &Token) -> Option<Vec<Vec<Token>>> {
        let Some(arguments) = self.arguments(callee, token) else {
            self.run_away(token, token.span);
            return None;
        };
        let (span, caller) = (self.since(token), token.made_by.clone());
        let doubts = self.doubts;
        let first_doubts = caller.as_ref().map_or(doubts, |call| call.first_doubts);
        let mut callers = std::iter::successors(caller.as_deref(), |call| call.caller.as_deref());
        // Where it is not known when a recursion ends, one round of it is read.
        if first_doubts < doubts
            && callers.any(|call| call.doubts < doubts && Rc::ptr_eq(&call.callee, callee))
        {
            let name = token.name().cloned().unwrap_or_default();
            self.input.pending.push(Token::new(Kind::Unknown(name), span));
            return None;
        }
        let argument = |index: usize| arguments.get(index).map_or(&[][..], Vec::as_slice);
        let size = |kind: &Kind| if let Kind::Parameter(n) = kind { argument(*n).len() } else { 1 };
        let cost = 1 + callee.body.iter().map(size).sum::<usize>();
        let depth = caller.as_ref().map_or(0, |call| call.depth + 1);
        match self.tokens_allowed().checked_sub(cost) {
            Some(left) if depth < DEEPEST_CALL => self.budget.tokens = left,
            _ => {
                self.run_away(token, span);
                return None;
            }
        }
        let made_by =
            Some(Rc::new(Call { callee: Rc::clone(callee), caller, depth, doubts, first_doubts }));
        for kind in callee.body.iter().rev() {
            match kind {
                Kind::Parameter(n) => self.input.pending.extend(argument(*n).iter().rev().cloned()),
                _ => self.input.pending.push(Token {
                    kind: kind.clone(),
                    span,
                    made_by: made_by.clone(),
                }),
            }
        }
        Some(arguments)
    }

    fn arguments(&mut self, callee: &Macro, token: &Token) -> Option<Vec<Vec<Token>>> {
        let mut arguments = Vec::new();
        for parameter in &callee.parameters {
            arguments.push(match parameter {
                Parameter::Plain => self.input.argument(),
                Parameter::Until(delimiter) => {
                    let most = self.tokens_allowed();
                    self.input.until(delimiter, most).ok()?
                }
                Parameter::Prefix(kind) => {
                    if self.input.peek().is_some_and(|next| fits(next, kind)) {
                        self.input.next();
                    }
                    continue;
                }
                Parameter::Enclosed { open, close, default } => {
                    let given = self.input.enclosed(*open, *close, |_| true);
                    given.unwrap_or_else(|| {
                        default.iter().map(|kind| token.with(kind.clone())).collect()
                    })
                }
                Parameter::Group if self.input.is_at(&Kind::Open) => self.input.argument(),
                Parameter::Group => vec![token.with(command("NoValue"))],
                Parameter::Flag(sign) => {
                    let name = if self.input.flag(*sign) { "BooleanTrue" } else { "BooleanFalse" };
                    vec![token.with(command(name))]
                }
            });
        }
        Some(arguments)
    }

    fn tokens_allowed(&mut self) -> usize {
        let rate =
            if self.budget.runaways < 100 { TOKENS_PER_TOKEN } else { TOKENS_PER_TOKEN / 16 };
        self.budget.tokens += rate * std::mem::take(&mut self.input.fresh);
        self.budget.tokens
    }

    /// Gives up one use of a macro, and blames the macro that stands there in the file.
    fn run_away(&mut self, token: &Token, span: Span) {
        let is_within =
            |made: &mut Token| made.kind != Kind::Barrier && span.through(made.span) == span;
        while self.input.pending.pop_if(is_within).is_some() {}
        let source = self.printer.page.source(span.file);
        let written = source.text()[span.range()].trim_start_matches('\\');
        let written = written.strip_prefix("begin{").unwrap_or(written);
        let written = written.split(|c: char| !c.is_alphabetic() && c != '@').next();
        let name: Name = match written.filter(|name| self.macros.get(name).is_some()) {
            Some(name) => name.into(),
            None => token.name().cloned().unwrap_or_default(),
        };
        self.budget.runaways += 1;
        self.budget.tokens = MOST_TOKENS.checked_shr(self.budget.runaways / 4).unwrap_or(0);
        // A package's machinery may depend on more of TeX than is known here.
        if !self.input.is_silent {
            self.fault(Fault::Runaway { name: format!("\\{name}") }, span);
        }
        if self.macros.get(&name).is_some() {
            self.macros.set(
                name.clone(),
                Meaning::Runaway { is_reported: !self.is_silent() },
                true,
            );
        }
        self.input.pending.push(Token::new(Kind::Unknown(name), span));
    }

    /// A macro that ran away before the body began is reported at its first use there.
    fn report_if_runaway(&mut self, name: &Name, span: Span) {
        if self.macros.get(name) == Some(&Meaning::Runaway { is_reported: false })
            && !self.is_silent()
        {
            self.fault(Fault::Runaway { name: format!("\\{name}") }, span);
            self.macros.set(name.clone(), Meaning::Runaway { is_reported: true }, true);
        }
    }

    /// Does something that may come back here, unless too much is under way already.
    pub(super) fn nested<T>(
        &mut self,
        deepest: usize,
        span: Span,
        work: impl FnOnce(&mut Self) -> T,
    ) -> Option<T> {
        if self.depth >= deepest {
            if !std::mem::replace(&mut self.reported_too_deep, true) {
                self.fault(too_deep(), span);
            }
            return None;
        }
        self.depth += 1;
        let outcome = work(self);
        self.depth -= 1;
        Some(outcome)
    }

    /// Reads some tokens as if nothing came after them.
    pub(super) fn apart<T>(
        &mut self,
        tokens: Vec<Token>,
        read: impl FnOnce(&mut Self) -> T,
    ) -> Option<T> {
        let last = self.input.last;
        self.input.pending.push(Token::new(Kind::Barrier, last));
        self.input.put_back(tokens);
        let was_apart = std::mem::replace(&mut self.is_apart, true);
        let outcome = self.nested(DEEPEST, last, read);
        self.is_apart = was_apart;
        while self.input.pending.pop().is_some_and(|token| token.kind != Kind::Barrier) {}
        self.input.last = last;
        outcome
    }

    pub(super) fn expanded(&mut self, tokens: Vec<Token>) -> Vec<Token> {
        if !tokens.iter().any(|token| matches!(token.kind, Kind::Command(_))) {
            return tokens;
        }
        let before = std::mem::replace(&mut self.is_expanding_only, true);
        let tokens = self.apart(tokens, |reader| std::iter::from_fn(|| reader.next()).collect());
        self.is_expanding_only = before;
        tokens.unwrap_or_default()
    }
}
