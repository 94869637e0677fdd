//! Carries out `\newcommand`, `\def`, `\newenvironment` and the other commands that make
//! definitions.

use std::rc::Rc;

use super::Reader;
use super::commands::{self, Action};
use super::macros::{Macro, Meaning, Parameter, body, command};
use super::token::{Kind, Name, Token, spelling, split};
use super::{environments, symbols};

impl Reader<'_, '_> {
    /// Carries out a command, if it is one that defines something.
    pub(super) fn define(&mut self, definer: &str) -> bool {
        match definer {
            "global" => {
                self.is_global = true;
                return true;
            }
            "long" | "outer" | "protected" => return true,
            "newcommand"
            | "renewcommand"
            | "providecommand"
            | "DeclareRobustCommand"
            | "newrobustcmd"
            | "renewrobustcmd"
            | "NewDocumentCommand"
            | "RenewDocumentCommand"
            | "ProvideDocumentCommand"
            | "DeclareDocumentCommand"
            | "NewExpandableDocumentCommand" => self.new_command(definer),
            "newenvironment"
            | "renewenvironment"
            | "NewDocumentEnvironment"
            | "RenewDocumentEnvironment"
            | "DeclareDocumentEnvironment"
            | "NewEnviron" => {
                self.new_environment(definer);
            }
            "def" | "gdef" | "edef" | "xdef" => self.def(definer),
            "let" | "NewCommandCopy" | "DeclareCommandCopy" | "LetLtxMacro" => self.alias(),
            "newif" => {
                let name = self.defined_name();
                let stem = name.strip_prefix("if").unwrap_or(&name);
                self.new_switch(stem);
            }
            "newboolean" | "provideboolean" | "newbool" | "newtoggle" => {
                let stem = self.word();
                self.new_switch(&stem);
            }
            "setboolean" | "setbool" | "settoggle" | "booltrue" | "boolfalse" | "toggletrue"
            | "togglefalse" => {
                let name = format!("if{}", self.word());
                let state = if definer.starts_with("set") { self.word() } else { definer.into() };
                self.set_switch(name.into(), state.ends_with("true"));
            }
            "newlength" | "newdimen" | "newskip" | "newcount" => {
                let name = self.defined_name();
                self.macros.set(name, Meaning::Token(Kind::Builtin("dimen@".into())), true);
            }
            "newtheorem" => {
                let is_numbered = !self.input.take(&Kind::Char('*'));
                let (name, shared) = (self.word(), self.optional_word());
                let kind = Some(self.word().to_lowercase()).filter(|kind| !kind.is_empty());
                let within = self.optional_word();
                if is_numbered {
                    if shared.is_none() {
                        self.counters.declare(&name, within.as_deref(), true);
                    }
                    self.counters
                        .theorems
                        .insert(name.clone(), shared.unwrap_or_else(|| name.clone()));
                }
                let theorem = Meaning::Theorem(kind.as_deref().unwrap_or(&name).into());
                self.macros.set(format!("{{{name}}}").into(), theorem, true);
            }
            "excludecomment" => self.environment_like("comment", ""),
            "includecomment" => self.environment_like("sloppypar", ""),
            "lstnewenvironment" => self.environment_like("verbatim", "oomm"),
            "DefineVerbatimEnvironment" => self.environment_like("verbatim", "mm"),
            "newlist" => self.environment_like("enumerate", "mm"),
            "DeclareMathOperator" => {
                self.input.discard("s");
                let name = self.defined_name();
                let start = vec![Kind::Builtin("operatorname".into()), Kind::Open];
                let body = [start, body(self.input.argument()), vec![Kind::Close]].concat();
                self.set_macro(name, Vec::new(), body);
            }
            "DeclarePairedDelimiter" | "DeclarePairedDelimiterX" => self.paired_delimiter(definer),
            "DeclareSIUnit" => {
                self.input.discard("o");
                self.new_command(definer);
            }
            "title" | "subtitle" | "author" | "date" if self.is_silent() => {
                self.input.discard("o");
                let body = body(self.input.argument());
                self.set_macro(format!("@{definer}").into(), Vec::new(), body);
            }
            _ => return false,
        }
        self.is_global = false;
        true
    }

    fn defined_name(&mut self) -> Name {
        self.input.argument().iter().find_map(Token::name).cloned().unwrap_or_default()
    }

    fn new_command(&mut self, definer: &str) {
        self.input.flag('*');
        let name = self.defined_name();
        let parameters = self.parameters(definer);
        let body = body(self.input.argument());
        let exists = self.macros.get(&name).is_some()
            || commands::find(&name).is_some_and(|known| known.action != Action::Answer);
        if !(exists && definer.to_lowercase().starts_with("provide")) {
            self.set_macro(name, parameters, body);
        }
    }

    /// Its macro takes a star and a size, which print nothing, before its own arguments.
    fn paired_delimiter(&mut self, definer: &str) {
        let (name, has_body) = (self.defined_name(), definer.ends_with('X'));
        let own = if has_body { self.parameters(definer) } else { vec![Parameter::Plain] };
        let [open, close] = [(); 2].map(|()| body(self.input.argument()));
        let mut inner =
            if has_body { body(self.input.argument()) } else { vec![Kind::Parameter(0)] };
        for kind in &mut inner {
            if let Kind::Parameter(number) = kind {
                *number += 2;
            }
        }
        let parameters = [Parameter::Flag('*'), optional(vec![])].into_iter().chain(own).collect();
        let body = [open, vec![Kind::Open], inner, vec![Kind::Close], close].concat();
        self.set_macro(name, parameters, body);
    }

    /// As in LaTeX, an environment is a pair of macros.
    fn new_environment(&mut self, definer: &str) {
        self.input.flag('*');
        let name = self.word();
        let mut parameters = self.parameters(definer);
        let mut begin = body(self.input.argument());
        let mut end = match definer {
            "NewEnviron" => body(self.input.optional().unwrap_or_default()),
            _ => body(self.input.argument()),
        };
        if environments::is_known(&name) && (has_internals(&begin) || &name == "document") {
            return;
        }
        // A body that is taken as an argument is read where it stands instead.
        let whole = match parameters.pop_if(|last| *last == Parameter::Until(Vec::new())) {
            Some(_) => Kind::Parameter(parameters.len()),
            None => command("BODY"),
        };
        if let Some(at) = begin.iter().position(|kind| *kind == whole) {
            end.splice(..0, begin.drain(at..).skip(1));
            let depth = |kinds: &[Kind], brace| kinds.iter().filter(|kind| **kind == brace).count();
            let open = depth(&begin, Kind::Open).saturating_sub(depth(&begin, Kind::Close));
            begin.extend(vec![Kind::Close; open]);
            end.splice(..0, vec![Kind::Open; open]);
        }
        let is_global = self.is_global;
        for (name, parameters, body) in
            [(format!("end{name}"), Vec::new(), end), (name.clone(), parameters, begin)]
        {
            let meaning = Meaning::Macro(Rc::new(Macro { parameters, body }));
            self.macros.set(name.into(), meaning, is_global);
        }
    }

    fn environment_like(&mut self, known: &'static str, arguments: &str) {
        let name = format!("{{{}}}", self.word());
        self.input.discard(arguments);
        self.macros.set(name.into(), Meaning::Environment(known), true);
    }

    fn parameters(&mut self, definer: &str) -> Vec<Parameter> {
        if definer.contains("Document") {
            let specification = self.input.argument();
            return self.apart(specification, Self::specified).unwrap_or_default();
        }
        let count = self.input.optional().and_then(|count| spelling(&count).parse().ok());
        let first = self.input.optional().map(|default| optional(body(default)));
        let plain = std::iter::repeat_with(|| Parameter::Plain);
        first.into_iter().chain(plain).take(count.unwrap_or(0).min(9)).collect()
    }

    /// The parameters that the letters of `\NewDocumentCommand` stand for.
    fn specified(&mut self) -> Vec<Parameter> {
        let mut parameters = Vec::new();
        while let Some(token) = self.input.next() {
            let Kind::Char(letter) = token.kind else { continue };
            let mut sign = || spelling(&self.input.argument()).chars().next().unwrap_or('[');
            let (open, close) = match letter {
                'o' | 'O' => ('[', ']'),
                'd' | 'D' | 'r' | 'R' => (sign(), sign()),
                _ => {
                    match letter {
                        'm' | 'v' => parameters.push(Parameter::Plain),
                        'g' => parameters.push(Parameter::Group),
                        's' => parameters.push(Parameter::Flag('*')),
                        't' => parameters.push(Parameter::Flag(sign())),
                        'b' => parameters.push(Parameter::Until(Vec::new())),
                        '>' | '=' | 'e' => self.input.discard("m"),
                        _ => {}
                    }
                    continue;
                }
            };
            let default = match letter.is_uppercase() {
                true => body(self.input.argument()),
                false => vec![command("NoValue")],
            };
            parameters.push(Parameter::Enclosed { open, close, default });
        }
        parameters
    }

    fn def(&mut self, definer: &str) {
        let is_global = self.is_global || matches!(definer, "gdef" | "xdef");
        let name = self.defined_name();
        let mut pattern = Vec::new();
        while self.input.peek().is_some_and(|next| !matches!(next.kind, Kind::Open | Kind::Close)) {
            pattern.extend(self.input.next());
        }
        let mut parameters = Vec::new();
        for kind in body(pattern) {
            match (kind, parameters.last_mut()) {
                (Kind::Parameter(_), _) => parameters.push(Parameter::Plain),
                (Kind::Hash, _) => {}
                (kind, Some(last @ Parameter::Plain)) => *last = Parameter::Until(vec![kind]),
                (kind, Some(Parameter::Until(delimiter))) => delimiter.push(kind),
                (kind, _) => parameters.push(Parameter::Prefix(kind)),
            }
        }
        let mut tokens = self.input.argument();
        if matches!(definer, "edef" | "xdef") {
            tokens = self.expanded(tokens);
        }
        self.is_global = is_global;
        self.set_macro(name, parameters, body(tokens));
    }

    fn alias(&mut self) {
        let name = self.defined_name();
        self.input.flag('=');
        let Some(token) = self.input.argument().pop() else { return };
        for counter in
            token.name().into_iter().chain([&name]).filter_map(|it| it.strip_prefix("c@"))
        {
            self.counters.give_up(counter);
        }
        let meaning = self.meaning_of(&token);
        let is_internal = matches!(&meaning, Meaning::Token(Kind::Builtin(other))
            if other.contains('@') || matches!(&**other, "relax" | "undefined"));
        if !(is_internal && is_builtin(&name)) {
            self.macros.set(name, meaning, self.is_global);
        }
    }

    pub(super) fn meaning_of(&self, token: &Token) -> Meaning {
        match &token.kind {
            Kind::Command(name) => {
                let builtin = || Meaning::Token(Kind::Builtin(name.clone()));
                self.macros.get(name).cloned().unwrap_or_else(builtin)
            }
            other => Meaning::Token(other.clone()),
        }
    }

    fn new_switch(&mut self, stem: &str) {
        let name: Name = format!("if{stem}").into();
        for state in [true, false] {
            self.macros.set(
                format!("{stem}{state}").into(),
                Meaning::Sets(name.clone(), state),
                true,
            );
        }
        self.macros.set(name, Meaning::Switch(Some(false)), true);
    }

    pub(super) fn set_switch(&mut self, name: Name, state: bool) {
        let state = (!self.is_in_doubt()).then_some(state);
        self.macros.set(name, Meaning::Switch(state), std::mem::take(&mut self.is_global));
    }

    fn set_macro(&mut self, name: Name, parameters: Vec<Parameter>, mut body: Vec<Kind>) {
        if commands::is_structural(&name) || is_builtin(&name) && has_internals(&body) {
            // The definition is put aside, though it may number things in a way of its own.
            let original = Meaning::Token(Kind::Builtin(name.clone()));
            let ends_in_original = matches!(body.last(), Some(Kind::Command(last)) if self.macros.get(last) == Some(&original));
            if !ends_in_original
                && !body
                    .iter()
                    .any(|kind| [command("@startsection"), command("secdef")].contains(kind))
            {
                self.counters.give_up(name.strip_prefix("the").unwrap_or(&name));
            }
            return;
        }
        // Which of two definitions holds is no more certain than the branch that this one is in.
        if self.is_in_doubt()
            && matches!(self.macros.get(&name), Some(Meaning::Macro(before)) if before.body != body)
        {
            body.insert(0, Kind::Unknown(name.clone()));
            body.push(Kind::Unknown(name.clone()));
        }
        self.macros.set(name, Meaning::Macro(Rc::new(Macro { parameters, body })), self.is_global);
    }

    /// An argument that lists names or paths, parted by commas.
    pub(super) fn words(&mut self) -> Vec<String> {
        let tokens = self.input.argument();
        split(&self.expanded(tokens), ',').map(spelling).collect()
    }
}

fn optional(default: Vec<Kind>) -> Parameter {
    Parameter::Enclosed { open: '[', close: ']', default }
}

pub fn is_builtin(name: &str) -> bool {
    commands::find(name).is_some() || symbols::find(name).is_some()
}

/// Whether a body works with TeX's own machinery, so that what it prints cannot be told from it.
fn has_internals(body: &[Kind]) -> bool {
    body.iter().any(|kind| {
        matches!(kind, Kind::Command(name) if name.len() > 1 && name.contains('@')
            || matches!(&**name, "setbox" | "futurelet" | "catcode" | "halign" | "ooalign" | "mathpalette" | "mathchoice"))
    })
}
