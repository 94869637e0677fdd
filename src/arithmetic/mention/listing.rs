//! Lists every number that a chain prints, even exponents and coefficients, for the ledger.

use super::in_chain::literals;
use super::{JudgedChain, Mention};
use crate::exact::whole;
use crate::notation::{Kind, Token};

impl JudgedChain<'_> {
    /// Each comes with whether it is a constant: an exponent, or part of a formula with variables.
    pub fn numbers(&self) -> Vec<(Mention, bool)> {
        let mut numbers = Vec::new();
        let mentions = self.mentions();
        for (i, side) in self.chain.sides.iter().enumerate() {
            let has_variable = side.tokens.iter().any(|token| token.kind.is_letter());
            let modulus = side
                .modulus_tokens
                .iter()
                .filter(|token| token.kind.is_number())
                .map(std::slice::from_ref);
            for mut number in
                in_tokens(side.written()).into_iter().chain(modulus.flat_map(literals))
            {
                let at =
                    mentions.partition_point(|mention| mention.range.start < number.range.start);
                let is_mentioned =
                    mentions.get(at).is_some_and(|mention| mention.range == number.range);
                let before = &side.tokens
                    [..side.tokens.partition_point(|token| token.range.start < number.range.start)];
                number.hedged = self.is_hedged(i, number.range.start);
                let is_constant = has_variable && !is_mentioned || is_script(before);
                numbers.push((number, is_constant));
            }
        }
        numbers
    }
}

/// A fraction is one number only in its lowest terms, and if it is not part of a longer product.
fn in_tokens(tokens: &[Token]) -> Vec<Mention> {
    let position = |at: usize| tokens.partition_point(|token| token.range.start < at);
    let split = |number: Mention| {
        let (start, end) = (position(number.range.start), position(number.range.end));
        let own = &tokens[start..end.max(start)];
        let parts: Vec<Mention> = own
            .iter()
            .filter(|token| token.kind.is_number())
            .flat_map(|token| literals(std::slice::from_ref(token)))
            .collect();
        let has = |kind: Kind| own.iter().any(|token| token.kind == kind);
        let is_reduced = parts
            .last()
            .zip(number.value.as_rational())
            .is_some_and(|(bottom, value)| bottom.value == whole(value.denom().clone()).into());
        let is_in_product = tokens[..start].last().is_some_and(|token| token.kind.is_sign("×·*"));
        let is_division =
            (has(Kind::Sign('/')) || has(Kind::Frac)) && parts.len() == 2 && number.unit.is_none();
        if is_division && (!is_reduced || is_in_product && !has(Kind::Frac)) {
            parts
        } else {
            vec![number]
        }
    };
    literals(tokens).into_iter().flat_map(split).collect()
}

/// Whether these tokens end by opening a superscript, a subscript or a root's index.
fn is_script(before: &[Token]) -> bool {
    let mut back =
        before.iter().rev().map(|token| &token.kind).skip_while(|kind| **kind == Kind::Sign('{'));
    matches!(
        (back.next(), back.next()),
        (Some(Kind::Sign('^' | '_')), _) | (Some(Kind::Sign('[')), Some(Kind::Sign('√')))
    )
}
