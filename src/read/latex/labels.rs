//! Numbers headings, theorems and equations, and reads `\label` and `\ref`.

use super::Reader;
use super::counters::{Equation, STYLES};
use super::macros::Meaning;
use super::token::{Kind, Token, option, spelling};
use crate::document::{Citing, Labelling, Piece, Reference, Target};

impl Reader<'_, '_> {
    /// Heeds a command that bears on numbers, and says whether nothing is left of it to read.
    pub(super) fn count(&mut self, command: &str) -> bool {
        if self.is_foreign || self.is_expanding_only {
            return false;
        }
        match command {
            "label" => {
                self.input.discard("o");
                let name = self.word();
                match &mut self.counters.equation {
                    Some(row) => row.labels.push(name),
                    None => self
                        .label(name, self.counters.current.clone().filter(|_| !self.is_in_maths)),
                }
            }
            "newcounter" => {
                let (name, within) = (self.word(), self.optional_word());
                self.counters.declare(&name, within.as_deref(), false);
            }
            "setcounter" | "addtocounter" => {
                let (name, amount) = (self.word(), self.input.argument());
                let amount = self.amount(amount).filter(|_| !self.is_in_doubt());
                let base =
                    if command == "setcounter" { Some(0) } else { self.counters.value(&name) };
                let value = base.zip(amount).and_then(|(base, amount)| base.checked_add(amount));
                self.counters.change(&name, |counter| counter.value = value);
            }
            "stepcounter" => {
                let name = self.word();
                self.counters.step(&name, !self.is_in_doubt());
            }
            "refstepcounter" => {
                let name = self.word();
                self.step(&name, &name);
            }
            "numberwithin" | "counterwithin" | "counterwithout" | "@addtoreset" => {
                self.nest(command)
            }
            "newaliascnt" => (0..2).for_each(|_| {
                let name = self.word();
                self.counters.give_up(&name);
            }),
            "declaretheorem" => {
                let mut options = self.input.optional().unwrap_or_default();
                self.input.discard("m");
                options.push(Token::new(Kind::Char(','), self.input.last));
                options.extend(self.input.optional().unwrap_or_default());
                for shared in ["sibling", "numberlike", "sharenumber"]
                    .iter()
                    .filter_map(|key| option(&options, key))
                {
                    self.counters.give_up(&spelling(shared));
                }
            }
            _ => {
                self.heed(command);
                return false;
            }
        }
        true
    }

    fn heed(&mut self, command: &str) {
        let (is_certain, counters) = (!self.is_in_doubt(), &mut self.counters);
        match command {
            "nonumber" | "notag" | "tag" if is_certain => {
                counters.equation.iter_mut().for_each(|row| row.is_numbered = false);
            }
            "nonumber" | "notag" | "tag" | "mathtoolsset" | "intertext" | "shortintertext" => {
                counters.give_up("equation");
            }
            "frontmatter" | "mainmatter" | "backmatter" if is_certain => {
                counters.is_outer_matter = command != "mainmatter";
            }
            "appendix"
                if is_certain && self.macros.get(&format!("the{}", counters.top())).is_none() =>
            {
                counters.step(counters.top(), true);
                counters.change(counters.top(), |top| (top.value, top.style) = (Some(0), 'A'));
            }
            "appendix" | "frontmatter" | "mainmatter" | "backmatter" => {
                counters.give_up(counters.top())
            }
            _ => command.strip_prefix("c@").into_iter().for_each(|name| counters.give_up(name)),
        }
    }

    pub(super) fn optional_word(&mut self) -> Option<String> {
        self.input.optional().map(|tokens| self.plain_text(tokens))
    }

    /// A whole number, or the `\value` of a counter.
    fn amount(&mut self, tokens: Vec<Token>) -> Option<i64> {
        let tokens = self.expanded(tokens);
        match &tokens[..] {
            [first, name @ ..] if first.is("value") => self.counters.value(&spelling(name)),
            _ if tokens.iter().any(|token| token.name().is_some()) => None,
            _ => spelling(&tokens).parse().ok(),
        }
    }

    fn nest(&mut self, command: &str) {
        let keeps_look = self.input.take(&Kind::Char('*')) || command == "@addtoreset";
        let has_style = self.input.optional().is_some();
        let (name, outer) = (self.word(), self.word());
        let is_restyled = has_style || self.macros.get(&format!("the{name}")).is_some();
        if self.is_in_doubt() || is_restyled && !keeps_look || self.counters.value(&outer).is_none()
        {
            return self.counters.give_up(&name);
        }
        self.counters.change(&name, |counter| {
            counter.within.retain(|it| *it != outer);
            let outer = Some(outer).filter(|_| command != "counterwithout");
            counter.within.extend(outer.clone());
            if !keeps_look {
                (counter.prefix, counter.style) = (outer, '1');
            }
        });
    }

    /// Steps a counter for the labels that follow, and gives its number.
    fn step(&mut self, counter: &str, kind: &str) -> Option<String> {
        self.counters.step(counter, !self.is_in_doubt());
        let number = self.counters.number(counter, &self.macros);
        self.counters.current = number.clone().map(|number| Target { kind: kind.into(), number });
        number
    }

    fn label(&mut self, name: String, target: Option<Target>) {
        self.printer.page.add(Piece::Labelling(Labelling::Label(name, target)), self.input.last);
    }

    /// The number of a heading whose command has just been read.
    pub(super) fn count_heading(&mut self, command: &str, level: u8) -> Option<String> {
        self.counters.current = None;
        if self.input.comes_to(&Kind::Char('*'))
            || command == "chapter" && self.counters.is_outer_matter
        {
            return None;
        }
        let Some(depth) = self.counters.value("secnumdepth") else {
            self.counters.step(command, false);
            return None;
        };
        (i64::from(level) - 1 <= depth).then(|| self.step(command, command))?
    }

    /// The number of a theorem or an unknown environment that has just been opened.
    pub(super) fn count_theorem(&mut self, name: &str) -> Option<String> {
        self.counters.current = None;
        let counter = self.counters.theorems.get(name)?.clone();
        let Meaning::Theorem(kind) = self.macros.get(&format!("{{{name}}}"))?.clone() else {
            return None;
        };
        self.step(&counter, &kind)
    }

    /// Heeds one of LaTeX's own environments that has just been opened.
    pub(super) fn count_environment(&mut self, name: &str) {
        match name {
            "subequations" => drop(self.step("equation", "equation")),
            "appendices" => self.counters.give_up(self.counters.top()),
            // Items and floats have numbers of their own, which are not kept.
            _ => self.counters.current = None,
        }
    }

    /// Starts a display, and says whether each of its rows is an equation.
    pub(super) fn start_equations(&mut self, environment: &str) -> bool {
        let has_rows = ["align", "flalign", "alignat", "gather", "eqnarray"].contains(&environment);
        if has_rows || matches!(environment, "equation" | "multline") {
            self.counters.equation = Some(Equation { labels: Vec::new(), is_numbered: true });
        } else if !environment.ends_with('*') && !matches!(environment, "math" | "displaymath") {
            self.counters.give_up("equation");
        }
        has_rows
    }

    pub(super) fn end_equation(&mut self) {
        let Some(row) = &mut self.counters.equation else { return };
        let row = std::mem::replace(row, Equation { labels: Vec::new(), is_numbered: true });
        if self.packages.contains("autonum.sty") {
            self.counters.give_up("equation");
        }
        let outside = self.counters.current.take();
        if row.is_numbered && !self.is_within("subequations") {
            self.step("equation", "equation");
        }
        let target = std::mem::replace(&mut self.counters.current, outside);
        row.labels.into_iter().for_each(|name| self.label(name, target.clone()));
    }

    pub(super) fn end_equations(&mut self) {
        self.end_equation();
        self.counters.equation = None;
    }

    /// Reads the arguments of a reference, and gives what it prints if that can be told.
    pub(super) fn reference(&mut self, command: &str, arguments: &str) -> Option<Reference> {
        let citing = match command {
            "ref" | "vref" | "labelcref" => Citing::Number,
            "eqref" => Citing::Bracketed,
            "cref" | "autoref" => Citing::Kind,
            "Cref" | "Vref" | "Autoref" => Citing::CapitalKind,
            "pageref" | "cpageref" | "nameref" | "subref" | "footref" => Citing::Otherwise,
            _ if STYLES.iter().any(|(style, _)| *style == command) => {
                let counter = self.word();
                return self.counters.in_style(&counter, command).map(Reference::Value);
            }
            _ => {
                self.input.discard(arguments);
                return self.value_of(command);
            }
        };
        self.input.discard("s");
        let names = self.word().split(',').map(|name| name.trim().to_owned()).collect();
        Some(Reference::Labels(names, citing))
    }

    /// What a command such as `\thesection` prints.
    pub(super) fn value_of(&self, command: &str) -> Option<Reference> {
        self.counters.number(command.strip_prefix("the")?, &self.macros).map(Reference::Value)
    }

    /// Says what the inset that has just been printed stands for.
    pub(super) fn refer(&mut self, reference: Option<Reference>) {
        if let Some(reference) = reference {
            self.printer
                .page
                .add(Piece::Labelling(Labelling::Reference(reference)), self.input.last);
        }
    }
}
