//! The arithmetic in a block, such as 22 x 19 = 418, as runs of tokens between the words.
//!
//! Only a word or a mark of punctuation ends a run. Anything else that is not understood stays in
//! it, so that no side is read from its middle.

mod digits;
mod letters;
mod lookahead;
mod quantities;
mod sides;
mod signs;

use std::ops::Range;

use lookahead::{opening_operator, opens_operand};

use super::{Kind, Token, formula, outermost, phrases};
use crate::document::{Block, Content, Document, Inset};

/// Calls `found` with each run of numbers and signs, in order. A run may pass in and out of formulas.
pub fn runs(document: &Document, block: &Block, found: &mut dyn FnMut(&[Token])) {
    let page = &document.text[..block.range.end];
    let (at, run) = (block.range.start, Vec::new());
    let mut lexer = Lexer { page, text: page, at, run, space: Space::None, found };
    for inset in document.insets_in(&block.range) {
        lexer.read_to(inset.range.start);
        lexer.inset(inset);
    }
    lexer.read_to(block.range.end);
    lexer.end_run();
}

/// In tokens.
const LONGEST_RUN: usize = 500_000;

#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Space {
    None,
    Single,
    /// Several spaces or a new line.
    Wide,
}

struct Lexer<'a> {
    /// The text to the end of the block, for looking ahead.
    page: &'a str,
    /// The text to the end of the prose being read.
    text: &'a str,
    at: usize,
    run: Vec<Token>,
    /// The space since the last token.
    space: Space,

    found: &'a mut dyn FnMut(&[Token]),
}

impl Lexer<'_> {
    fn read_to(&mut self, end: usize) {
        self.text = &self.page[..end];
        while let Some(c) = self.text[self.at..].chars().next() {
            if !self.quantity(c) {
                self.next(c);
            }
        }
    }

    fn inset(&mut self, inset: &Inset) {
        let range = inset.range.clone();
        let (inside, after) = (&self.page[range.clone()], self.page[range.end..].trim_start());
        self.at = range.end;
        let is_glued = self.is_glued();
        match &inset.content {
            Content::Formula { maths, .. } => {
                self.formula(formula::tokens(self.page, maths));
                self.digits_that_touch();
            }
            Content::Raised if ["st", "nd", "rd", "th"].contains(&inside) => self.end_run(),
            Content::Raised if is_glued && self.raise_unit(&range) => {}
            Content::Raised if is_glued => self.run.extend(formula::script(self.page, '^', range)),
            Content::Lowered if is_glued => self.run.extend(formula::script(self.page, '_', range)),
            Content::Raised if after.starts_with('√') => self.push(Kind::Unknown, range),
            Content::FootnoteMark(_) => self.space = Space::Single,
            Content::Unknown
                if self.last_is(Kind::is_operator)
                    || opening_operator(after).is_some()
                    || self.last_is(Kind::ends_operand) && opens_operand(after) =>
            {
                self.push(Kind::Unknown, range)
            }
            _ => self.end_run(),
        }
    }

    /// `$5 \times 5 = 25$0` prints 250, so its right side is not what the formula holds.
    fn digits_that_touch(&mut self) {
        let after = &self.page[self.at..];
        let digits = after.strip_prefix(['.', '\u{2009}', '\u{202f}']).unwrap_or(after);
        if digits.starts_with(|c: char| c.is_ascii_digit())
            && self.last_is(Kind::is_number)
            && self.relates()
        {
            let range = self.at..self.at;
            self.run.push(Token { kind: Kind::Unreadable, range, in_formula: true });
        }
    }

    /// A formula goes on with the run only if an operator joins them, or a number touches it.
    fn formula(&mut self, tokens: Vec<Token>) {
        let ([first, ..], [.., last]) = (&tokens[..], &tokens[..]) else { return };
        let is_sign = first.kind == Kind::Sign('-') && !last.kind.is_operator();
        let is_modulus =
            tokens.iter().take(3).any(|token| token.kind == Kind::Mod) && !first.kind.is_number();
        // What touches a number is a part of it, and so is the fraction of a mixed number.
        let is_mixed = first.kind == Kind::Frac
            && tokens.iter().take(3).any(|token| token.kind.is_number())
            && self.space == Space::Single
            && !self.last_in_formula();

        let joins_digits = self.last_is(Kind::is_number)
            && (self.is_glued() && first.kind.starts_operand() || is_mixed);
        let goes_on = first.kind.is_operator() && !is_sign
            || first.kind.is_suffix()
            || is_modulus
            || joins_digits;
        let is_awaited = self.last_is(Kind::is_operator)
            && self.recent().take(2).any(|token| token.in_formula || token.kind.ends_operand());
        let may_go_on =
            |kind: &Kind| kind.ends_operand() || matches!(kind, Kind::Unknown | Kind::Unreadable);
        if !(is_awaited || goes_on && self.last_is(may_go_on)) {
            self.end_run();
        }
        // Before more than a fraction, the number may as well be that of an exercise.
        if let Some(number) = self.run.last_mut().filter(|last| last.kind.is_number())
            && is_mixed
            && outermost(&tokens).count() > 3
        {
            number.kind = Kind::Unreadable;
        }
        // Before a whole statement, a dash is as likely to be punctuation as a minus.
        if let Some(dash) =
            self.run.last_mut().filter(|last| last.kind == Kind::Sign('-') && !last.in_formula)
            && tokens.iter().any(|token| token.kind.is_relation())
        {
            dash.kind = Kind::Unknown;
        }
        // A sign may be repeated after the break between two displays.
        let is_repeat = self.last_in_formula()
            && self.last_is(|kind| kind.is_operator() && *kind == first.kind);
        self.keep_short();
        self.run.extend(tokens.into_iter().skip(is_repeat.into()));
        self.space = Space::None;
    }

    /// Whether the run ends with sin² or the like, whose argument is still to come.
    fn awaits_argument(&self) -> bool {
        let mut back = self
            .recent()
            .take(6)
            .map(|token| &token.kind)
            .skip_while(|kind| matches!(kind, Kind::Numeral(_) | Kind::Sign('{' | '}' | '-')));
        matches!((back.next(), back.next()), (Some(Kind::Sign('^')), Some(Kind::Function(f))) if f.is_circular())
    }

    /// The end of the run, backwards.
    fn recent(&self) -> impl Iterator<Item = &Token> {
        self.run.iter().rev().take(50)
    }

    fn relates(&self) -> bool {
        self.recent().any(|token| token.kind.is_relation())
    }

    fn last_is(&self, test: impl Fn(&Kind) -> bool) -> bool {
        self.run.last().is_some_and(|token| test(&token.kind))
    }

    fn last_in_formula(&self) -> bool {
        self.run.last().is_some_and(|token| token.in_formula)
    }

    /// Makes one unreadable relation of a run that is too long to hold.
    fn keep_short(&mut self) {
        if self.run.len() > LONGEST_RUN {
            let relation = self.run.iter().find(|token| token.kind.is_relation()).cloned();
            let [first, last] =
                [0, self.run.len() - 1].map(|at| self.run[at].as_kind(Kind::Unreadable));
            self.run = itertools::chain!([first], relation, [last]).collect();
        }
    }

    fn is_glued(&self) -> bool {
        self.space == Space::None && self.last_is(Kind::ends_operand)
    }

    /// Space between two operands parts columns, and so ends the run.
    fn push(&mut self, mut kind: Kind, range: Range<usize>) {
        self.keep_short();
        let next = &self.page[range.end..];
        let is_modulus = kind == Kind::Sign('(') && phrases::first_word(next) == "mod";
        if self.run.last().is_some_and(|last| last.in_formula && !last.kind.is_operator()) {
            let operates = kind.is_operator()
                && (opens_operand(next.trim_start()) || self.text[range.end..].trim().is_empty());
            let is_dash = kind == Kind::Sign('-');

            let closes = kind.nesting() < 0;
            let joins = self.is_glued()
                && self.last_is(Kind::is_number)
                && (kind.is_number() || kind.is_sign("√"));
            if !(operates || closes || joins || kind.is_suffix() || is_modulus)
                || is_dash && self.page[range.clone()] == *"–"
            {
                kind = if is_dash || kind == Kind::Exclamation { Kind::Break } else { kind };
                self.end_run();
            } else if is_dash && self.relates() {
                kind = Kind::Unknown;
            }
        }
        let negative = kind == Kind::Sign('-')
            && self.space == Space::Wide
            && !next.starts_with(char::is_whitespace);
        let parted =
            self.space != Space::None && (kind.starts_operand() && !is_modulus || negative);
        if kind == Kind::Break
            || parted && self.last_is(Kind::ends_operand) && !self.awaits_argument()
        {
            self.end_run();
        }
        let ends = kind == Kind::Exclamation;
        if kind != Kind::Break {
            self.run.push(Token { kind, range, in_formula: false });
        }
        if ends {
            self.end_run();
        }
        self.space = Space::None;
    }

    /// A bracket in prose that is not closed within the run, or that holds a relation, is punctuation.
    fn end_run(&mut self) {
        if self.run.is_empty() {
            return;
        }
        let mut open: Vec<(usize, bool)> = Vec::new();
        let mut punctuation = Vec::new();
        for (i, token) in self.run.iter().enumerate() {
            match (if token.in_formula { 0 } else { token.kind.nesting() }, open.last_mut()) {
                (1, _) => open.push((i, false)),
                (-1, None) => punctuation.push(i),
                (-1, _) => punctuation.extend(
                    open.pop()
                        .filter(|(_, related)| *related)
                        .iter()
                        .flat_map(|(start, _)| [*start, i]),
                ),
                (_, Some((_, related))) => *related |= token.kind.is_relation(),
                _ => {}
            }
        }
        for i in punctuation.into_iter().chain(open.into_iter().map(|(start, _)| start)) {
            self.run[i].kind = Kind::Break;
        }
        sides::mark_commas(&mut self.run);
        sides::mark(self.page, &mut self.run);
        self.run
            .split(|token| token.kind == Kind::Break && !token.in_formula)
            .filter(|run| !run.is_empty())
            .for_each(&mut *self.found);
        self.run.clear();
    }
}
