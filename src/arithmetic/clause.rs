//! Pairs each chain of a block with the words before and after it, for the rules that read several
//! chains together.

use std::ops::Range;

use super::chain::Chain;
use crate::notation::{Class, Expr, Kind, Relation, Token, is_among, words};

pub const ARROWS: [char; 4] = ['⇒', '⇔', '⟹', '⟺'];

pub struct Clause<'a> {
    pub chain: Chain,
    /// The tokens that its chain was cut from.
    pub run: &'a [Token],
    pub range: Range<usize>,
    /// The text since the last clause, and up to the next. Lone letters count as words.
    pub before: &'a str,
    pub after: &'a str,
    pub starts_row: bool,
}

impl<'a> Clause<'a> {
    /// `stretch` is the text that holds the runs.
    pub fn all_in(text: &'a str, stretch: &Range<usize>, runs: &'a [Vec<Token>]) -> Vec<Self> {
        let (mut clauses, mut end) = (Vec::<Self>::new(), stretch.start);
        let between = |start: usize, end: usize| &text[start..end.max(start)];
        for run in runs {
            let mut rest = &run[..];
            for chain in Chain::all_in(run) {
                let first = chain.sides.iter().find_map(|side| side.written().first());
                let skipped;
                (skipped, rest) =
                    rest.split_at(rest.iter().position(|it| Some(it) == first).unwrap_or(0));
                let start = first.map_or(chain.sides[0].range.start, |first| first.range.start);
                let range = start..chain.sides[chain.sides.len() - 1].range.end.max(start);
                let before = between(std::mem::replace(&mut end, range.end), start);
                let starts_row = skipped.iter().any(|token| token.kind == Kind::Row)
                    || before.contains('\n') && before.trim().is_empty();
                if let Some(last) = clauses.last_mut() {
                    last.after = before;
                }
                clauses.push(Self {
                    chain,
                    run,
                    range,
                    before,
                    after: between(end, stretch.end),
                    starts_row,
                });
            }
        }
        clauses
    }

    pub fn side(&self, index: usize) -> Option<&Expr> {
        self.chain.sides.get(index).filter(|side| side.with_units.is_none())?.expr.as_ref()
    }

    pub fn tokens(&self) -> impl Iterator<Item = &Token> {
        self.chain.sides.iter().flat_map(|side| &side.tokens)
    }

    pub fn is_relation(&self) -> bool {
        !self.chain.relations.is_empty()
    }

    /// Whether it has only `=` and `≈`, and no modulus.
    pub fn equates(&self) -> bool {
        self.is_relation()
            && self.chain.relations.iter().all(|relation| relation.equates())
            && self.chain.sides.iter().all(|side| side.modulus.is_none())
    }

    /// The x of x = 2y.
    pub fn subject(&self) -> Option<&str> {
        let Some(Expr::Variable(name)) = self.side(0) else { return None };
        let is_plain = self.chain.sides.iter().all(|side| side.modulus.is_none());
        (is_plain && self.chain.relations.first()?.equates()).then_some(name)
    }

    /// Both sides, if it is one equation that is understood.
    pub fn equation(&self) -> Option<[&Expr; 2]> {
        let sides = [self.side(0)?, self.side(1)?];
        (self.equates() && self.chain.relations == [Relation::Equal]).then_some(sides)
    }

    /// Whether no unit or proviso follows, as one does in "5 cm" and "for even n".
    pub fn is_complete(&self) -> bool {
        const NEXT: &str =
            "and or be we is are in into gives yields to the this it which as respectively";
        let after = self.after.trim_start();
        let sentence = after.split(['.', ';']).next().unwrap_or(after);
        words(sentence).next().is_none_or(|word| {
            is_among(word, NEXT)
                || Class::Therefore.has(word)
                || after.starts_with(',') && !is_among(word, "for if when where")
        })
    }
}
