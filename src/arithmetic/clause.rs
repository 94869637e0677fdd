//! The chains of a block in order, each with the words on either hand.

use std::ops::Range;
use std::rc::Rc;

use super::chain::Chain;
use super::passage::Run;
use super::sentence::{is_among, words};
use crate::document::{Block, Content, Inset, Shape};
use crate::notation::{Expr, Kind, Relation, Token};

pub const ARROWS: [char; 4] = ['⇒', '⇔', '⟹', '⟺'];

pub struct Clause {
    pub chain: Rc<Chain>,
    pub range: Range<usize>,
    /// The text since the last clause, in lower case.
    pub before: String,
    /// The text up to the next clause, in lower case.
    pub after: String,
    pub starts_row: bool,
}

impl Clause {
    pub fn side(&self, index: usize) -> Option<&Expr> {
        self.chain.sides.get(index)?.expr.as_ref()
    }

    pub fn is_relation(&self) -> bool {
        !self.chain.relations.is_empty()
    }

    pub fn has_letter(&self) -> bool {
        let mut tokens = self.chain.sides.iter().flat_map(|side| &side.tokens);
        tokens.any(|token| matches!(token.kind, Kind::Letter(_)))
    }

    /// Whether it has only `=` and `≈`, and no modulus.
    pub fn equates(&self) -> bool {
        self.is_relation()
            && self.chain.relations.iter().all(|relation| relation.equates())
            && self.chain.sides.iter().all(|side| side.modulus.is_none())
    }

    /// Both sides, if it is one equation that is understood.
    pub fn equation(&self) -> Option<[&Expr; 2]> {
        (self.equates() && self.chain.relations == [Relation::Equal]).then_some(())?;
        Some([self.side(0)?, self.side(1)?])
    }

    /// Whether no unit or proviso follows, as one does in "5 cm" and "for even n".
    pub fn is_complete(&self) -> bool {
        const NEXT: &str = "and or then so be we is are in into gives yields to the this it \
            which as thus hence respectively";
        let after = self.after.trim_start();
        let sentence = after.split(['.', ';']).next().unwrap_or(after);
        words(sentence).next().is_none_or(|word| {
            is_among(word, NEXT) || after.starts_with(',') && !is_among(word, "for if when where")
        })
    }
}

/// Whether an inset is a formula with such a piece on its main line.
pub fn has_shape(inset: &Inset, test: impl Fn(&Shape) -> bool) -> bool {
    matches!(&inset.content, Content::Formula { maths, .. } if maths.iter().any(|piece| test(&piece.shape)))
}

/// Lone letters and unread scraps count as words.
pub fn all_in(text: &str, block: &Block, runs: &[Run]) -> Vec<Clause> {
    let mut clauses: Vec<Clause> = Vec::new();
    let mut end = block.range.start;
    let between = |start: usize, end: usize| text[start..end.max(start)].to_lowercase();
    let is_arrow = |token: &Token| {
        token.kind == Kind::Unknown && text[token.range.clone()].starts_with(ARROWS)
    };
    for run in runs {
        let steps: Vec<Run> = match run.tokens.iter().any(is_arrow) {
            true => run.tokens.split(is_arrow).map(|step| Run::new(step.to_vec())).collect(),
            false => Vec::new(),
        };
        for step in if steps.is_empty() { std::slice::from_ref(run) } else { &steps } {
            let mut rest = &step.tokens[..];
            for chain in step.chains.iter().cloned() {
                let mut tokens = chain.sides.iter().flat_map(|side| &side.tokens);
                let Some(first) = tokens.clone().next() else { continue };
                let (skipped, own) =
                    rest.split_at(rest.iter().position(|token| token == first).unwrap_or(0));
                rest = own;
                if chain.relations.is_empty() && !tokens.any(|token| token.kind.is_number()) {
                    continue;
                }
                let range = first.range.start..chain.sides[chain.sides.len() - 1].range.end;
                let before = between(end, range.start);
                let starts_row = skipped.iter().any(|token| token.kind == Kind::Row)
                    || before.contains('\n') && before.trim().is_empty();
                end = range.end;
                if let Some(last) = clauses.last_mut() {
                    last.after = before.clone();
                }
                clauses.push(Clause { chain, range, before, after: String::new(), starts_row });
            }
        }
    }
    if let Some(last) = clauses.last_mut() {
        last.after = between(end, block.range.end);
    }
    clauses
}
