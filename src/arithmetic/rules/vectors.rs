//! Vectors, matrices and determinants whose entries are numbers.

mod array;
mod reader;

use itertools::Itertools;

use super::{How, Rule};
use crate::arithmetic::chain::{Chain, Link};
use crate::arithmetic::clause::Clause;
use crate::arithmetic::lists;
use crate::arithmetic::other_numbers::may_be_other_pairs;
use crate::arithmetic::rounding::{is_within, size};
use crate::arithmetic::sentence::has_any;
use crate::arithmetic::{Finding, Passage};
use crate::document::Block;
use crate::exact::{Number, Rational, ratio};
use crate::notation::{Kind, Relation, Token, with_decimal_commas};
use array::{Array, Form};
use reader::Reader;

pub const RULE: Rule =
    Rule { name: "vectors", example: r"$(4,1) - 2(1,3) = (2,-5)$", how: How::Passage(find) };

fn find(passage: &Passage) -> Vec<Finding> {
    let text = &passage.document.text;
    let mut findings = Vec::new();
    for block in passage.blocks {
        let printed = &text[block.range.clone()];
        if !printed.contains(['=', '≈']) || !printed.contains(['(', '[', '⟨', '|']) {
            continue;
        }
        lists::runs(passage, block, |run| {
            if !run.iter().any(reader::separates_entries) {
                return;
            }
            for chain in Chain::all_in(run) {
                let sides = chain.sides.iter().map(|side| &side.tokens[..]).collect_vec();
                findings.extend(in_chain(passage, block, &chain, &sides));
            }
        });
    }
    findings
}

/// Whether the passage defines a sum or a product of pairs, as in (a, b)(c, d) = (ac, ad + b).
fn defines_operation(passage: &Passage) -> bool {
    let is_operation = |clause: &Clause| {
        let kinds = || clause.chain.sides[0].tokens.iter().map(|token| &token.kind);
        let is_entry = |(a, b): &(&Kind, &Kind)| {
            matches!((a, b), (Kind::Letter(_) | Kind::Sign('}'), Kind::Sign(',')))
        };
        clause.is_relation() && kinds().tuple_windows().filter(is_entry).count() > 1
    };
    let defines =
        |block: &&Block| has_any(&passage.document.text[block.range.clone()], "define defined");
    passage.blocks.iter().any(defines)
        && passage.blocks.iter().any(|block| passage.clauses(block).iter().any(is_operation))
}

/// Whether some tokens come to a vector or a matrix.
pub(super) fn is_array(text: &str, tokens: &[Token]) -> bool {
    Reader { text, binomials: false }.side(tokens).is_some_and(|it| it.form != Form::Scalar)
}

pub(super) fn determinant(text: &str, tokens: &[Token]) -> Option<Rational> {
    let matrix =
        Reader { text, binomials: false }.side(tokens).filter(|it| it.form == Form::Matrix)?;
    matrix.determinant()?.entries[0].as_rational()
}

/// `sides` are those of the chain, with any letters written out.
pub(super) fn in_chain(
    passage: &Passage,
    block: &Block,
    chain: &Chain,
    sides: &[&[Token]],
) -> Vec<Finding> {
    let text = &passage.document.text;
    let reader = Reader { text, binomials: false };
    let values = sides.iter().map(|side| reader.side(side)).collect_vec();
    // In (12, 18) = 2(6, 9) = 6, the pairs are no vectors.
    let is_mixed = !values.iter().flatten().map(|value| value.form == Form::Scalar).all_equal();
    if is_mixed || chain.sides.iter().any(|side| side.modulus.is_some()) {
        return Vec::new();
    }
    let judge = |link: Link| {
        let [left, right] = [values[link.index].as_ref()?, values[link.index + 1].as_ref()?];
        let is_ours =
            sides[link.index..][..2].iter().any(|side| side.iter().any(reader::separates_entries));
        let is_equation = link.relation.equates();
        (is_ours && is_equation && left.has_shape_of(right)).then_some(())?;
        (left.is_worked || right.is_worked).then_some(())?;
        let (worked, printed) = if left.is_worked { (left, right) } else { (right, left) };
        let Some(holds) = agree(&link, worked, printed) else {
            return Some(Finding::unsure(link.range()));
        };
        let shown = worked.show(tokens(&link).any(|token| places(token) > 0));
        let note = match (holds, left.is_worked) {
            (true, _) => format!("it comes to {shown}"),
            (false, true) => format!("the left side comes to {shown}"),
            (false, false) => format!("the right side comes to {shown}"),
        };
        Some(passage.finding(block, link.range(), holds, shown, note).unless(|| {
            let are_other = || may_be_other_pairs(passage) || defines_operation(passage);
            has_another_reading(passage, block, &link, [left, right])
                || *passage.has_other_pairs.get_or_init(are_other)
        }))
    };
    // One wrong middle term breaks two links, and is one mistake.
    let is_same_mistake = |a: &Finding, b: &Finding| {
        !a.decision.holds && !b.decision.holds && b.range.start < a.range.end
    };
    chain.links().filter_map(judge).dedup_by(is_same_mistake).collect()
}

fn tokens<'a>(link: &Link<'a>) -> impl Iterator<Item = &'a Token> + use<'a> {
    link.left.tokens.iter().chain(&link.right.tokens)
}

fn places(token: &Token) -> i32 {
    if let Kind::Numeral(numeral) = &token.kind { -numeral.exponent } else { 0 }
}

/// There is no answer if rounded working could explain the difference.
fn agree(link: &Link, worked: &Array, printed: &Array) -> Option<bool> {
    let is_hedged = link.relation == Relation::About;
    let is_rough = is_hedged || tokens(link).any(|token| places(token) > 1);
    let (mut holds, mut is_near) = (true, true);
    for (i, (value, entry)) in worked.entries.iter().zip(&printed.entries).enumerate() {
        let precision = printed.precisions.get(i).copied().flatten();
        let precision = precision.filter(|precision| precision.decimal || is_hedged);
        let unit = precision.map_or(Number::from(0), |precision| precision.unit().into());
        holds &= is_within(value, entry, &(&unit * ratio(1, 2)))?;
        let slack = match is_rough {
            true => unit + size(value)? * ratio(1, 100) + Number::from(ratio(1, 100)),
            false => unit * ratio(99, 100),
        };
        is_near &= is_within(value, entry, &slack)?;
    }
    (holds || !is_near).then_some(holds)
}

/// Whether the brackets may hold gcds, permutations, binomial coefficients or decimals with commas.
fn has_another_reading(passage: &Passage, block: &Block, link: &Link, sides: [&Array; 2]) -> bool {
    let text = &passage.document.text;
    let is_lone_pair = |side: &Array| side.form == Form::Tuple && side.precisions.len() == 2;
    let reader = Reader { text, binomials: true };
    let as_binomials = link.sides().map(|side| reader.side(&side.tokens));
    let sign = Token { kind: Kind::Relation(link.relation), range: link.range(), in_formula: true };
    let whole = [&link.left.tokens[..], &[sign], &link.right.tokens].concat();
    let after = text[link.range().end..].strip_prefix(',');
    let is_shuffle = |side: &Array| side.form == Form::Matrix && side.is_permutation();
    sides.into_iter().all(is_lone_pair)
        || sides.into_iter().any(|side| !side.is_worked && is_shuffle(side))
        || matches!(as_binomials, [Some(left), Some(right)] if left.entries == right.entries)
        || after.is_some_and(|after| after.starts_with(|c: char| c.is_ascii_digit()))
        || (passage.judge(block, &with_decimal_commas(text, &whole)).iter())
            .any(|finding| finding.decision.holds)
}
