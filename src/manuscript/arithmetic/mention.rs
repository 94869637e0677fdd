//! The numbers that a passage mentions, which a puzzle's facts must then account for.

use std::ops::Range;

use super::chain::{Chain, Side, outermost};
use super::decide::{Decision, digits_to_show};
use super::evaluate::evaluate;
use crate::exact::{Number, whole};
use crate::manuscript::notation::{
    Expr, Function, Kind, Precision, Reading, Relation, Token, parse, span,
};

const HEDGES: [&str; 8] =
    ["about", "roughly", "nearly", "approximately", "around", "almost", "≈", "\\approx"];

#[derive(Clone, Debug)]
pub struct Mention {
    pub range: Range<usize>,
    pub value: Number,
    pub precision: Option<Precision>,
    /// Whether `≈`, an ellipsis or a word such as "about" says that it is not exact.
    pub hedged: bool,
    /// Then the fact may be either the share or the number of hundredths.
    pub percent: bool,
    /// Whether it is written in words.
    pub spelled: bool,
    /// Whether it has leading zeros, which only a code or a label has.
    pub padded: bool,
    /// False for what is checked already or too slight to be: the working of true arithmetic, and
    /// words up to twelve.
    pub is_claim: bool,
    /// The numbers it is made of, if it is working or dimensions.
    pub parts: Vec<Mention>,
    /// Whether it may be its parts that are meant, as in a 4 × 4 grid.
    pub dimensions: bool,
}

impl Mention {
    fn new(range: Range<usize>, expr: &Expr, value: Number) -> Self {
        let precision = expr.precision();
        let cut = precision.as_ref().is_some_and(|precision| precision.cut);
        let value = match value {
            Number::Bounded(bounds) if cut => bounds.middle().into(),
            value => value,
        };
        let spelled = expr.as_bare().is_some_and(|numeral| numeral.is_spelled());
        let padded = expr.as_bare().is_some_and(|numeral| numeral.is_padded());
        let is_claim = !spelled || value.as_rational().is_some_and(|n| n > whole(12));
        let percent = expr.any(&|expr| matches!(expr, Expr::Apply(Function::Percent, _)));
        Self {
            range,
            value,
            precision,
            hedged: cut,
            percent,
            spelled,
            padded,
            is_claim,
            parts: Vec::new(),
            dimensions: false,
        }
    }

    /// A fact in the form that suits this mention: a decimal beside a decimal, and otherwise exact.
    pub fn display(&self, fact: &Number) -> String {
        match &self.precision {
            Some(precision) if precision.decimal || fact.as_integer().is_none() && self.hedged => {
                fact.expansion(digits_to_show(&self.value, &precision.unit))
            }
            _ => fact.to_string(),
        }
    }
}

pub fn all_in(chain: &Chain, decisions: &[Decision], text: &str) -> Vec<Mention> {
    let mut mentions = Vec::new();
    let judged = |link: usize| {
        matches!(decisions.get(link), Some(Decision::True { .. } | Decision::False { .. }))
    };
    let mut start = 0;
    for end in (0..chain.sides.len()).filter(|&side| !judged(side)) {
        // These sides are tied together by arithmetic. What it arrives at is the claim.
        let tied = &chain.sides[start..=end];
        let is_false = |link: usize| {
            matches!(decisions[link], Decision::False { .. })
                && !super::context::is_label(chain, link)
        };
        let sound = !(start..end).any(is_false);
        let has = |side: &Side, test: fn(&Expr) -> bool| side.expr.as_ref().is_some_and(test);
        let tests: [fn(&Expr) -> bool; 2] = [|expr| expr.precision().is_some(), Expr::is_literal];
        let is_result = tests.into_iter().find(|test| tied.iter().any(|side| has(side, *test)));
        for (i, side) in (start..).zip(tied) {
            let is_claim = sound && is_result.map_or(i == end, |test| has(side, test));
            let about = |link: usize| chain.relations.get(link) == Some(&Relation::About);
            for mut mention in in_side(side, chain) {
                mention.hedged |=
                    about(i) || i > 0 && about(i - 1) || follows_hedge(text, mention.range.start);
                mention.is_claim &= is_claim;
                mentions.push(mention);
            }
        }
        start = end + 1;
    }
    mentions
}

fn in_side(side: &Side, chain: &Chain) -> Vec<Mention> {
    let (Some(expr), Ok(value)) = (&side.expr, &side.value) else {
        return loose(&side.tokens, chain.in_prose, 0);
    };
    let related = chain.sides.len() > 1;
    // In prose, 37–18 and 3 × 3 are two numbers each, while 2√2 − 2 and 2¹⁰ are one.
    let one_number = expr
        .any(&|expr| matches!(expr, Expr::Power(_) | Expr::Pi | Expr::Apply(Function::Root, _)));
    let dash = matches!(&side.tokens[..], [dash, next, ..] if dash.kind == Kind::Sign('-') && dash.range.end < next.range.start);
    if chain.in_prose && !related && (dash || !expr.is_literal() && !one_number) {
        return literals(&side.tokens);
    }
    if !side.tokens.iter().any(|token| matches!(token.kind, Kind::Numeral(_) | Kind::Vulgar(_))) {
        return Vec::new();
    }
    let mut mention = Mention::new(span(&side.tokens), expr, value.clone());
    mention.dimensions = !related
        && matches!(expr, Expr::Product(factors) if factors.iter().all(|factor| factor.as_bare().is_some()));
    if !expr.is_literal() && (related || mention.dimensions) {
        mention.parts = literals(&side.tokens);
    }
    vec![mention]
}

/// The numbers in something that has no value of its own. In a formula with variables, those are
/// only the arguments of functions and the members of tuples.
fn loose(tokens: &[Token], in_prose: bool, depth: usize) -> Vec<Mention> {
    let has = |test: fn(&Kind) -> bool| tokens.iter().any(|token| test(&token.kind));
    let formula =
        has(|kind| matches!(kind, Kind::Letter(_))) && (!in_prose || has(Kind::is_operator));
    if in_prose || depth > 8 || !formula && !has(|kind| *kind == Kind::Sign(',')) {
        return if formula { Vec::new() } else { literals(tokens) };
    }
    let tops: Vec<usize> = outermost(tokens).map(|(i, _)| i).chain([tokens.len()]).collect();
    let mut mentions = Vec::new();
    for (i, group) in tops.windows(2).map(|pair| (pair[0], &tokens[pair[0]..pair[1]])) {
        let [open, inside @ .., _] = group else {
            mentions.extend(if formula { Vec::new() } else { literals(group) });
            continue;
        };
        let commas =
            outermost(inside).filter(|(_, kind)| **kind == Kind::Sign(',')).map(|(i, _)| i);
        let ends: Vec<usize> = commas.chain([inside.len()]).collect();
        let follows_name = tokens[..i]
            .last()
            .is_some_and(|last| !last.kind.is_operator() && last.kind.nesting() <= 0);
        let is_list = open.kind != Kind::Sign('{') && (ends.len() > 1 || follows_name);
        let starts = std::iter::once(0).chain(ends.iter().map(|end| end + 1));
        for item in starts.zip(&ends).map(|(start, &end)| &inside[start..end]) {
            match closed(item) {
                Some(mention) => mentions.extend(is_list.then_some(mention)),
                None if is_list || item.iter().any(|token| token.kind == Kind::Sign('(')) => {
                    mentions.extend(loose(item, false, depth + 1))
                }
                None => {}
            }
        }
    }
    mentions
}

fn closed(tokens: &[Token]) -> Option<Mention> {
    let expr = parse(tokens, Reading::Usual)?;
    evaluate(&expr).ok().map(|value| Mention::new(span(tokens), &expr, value))
}

/// Each number as it is printed, with its sign, denominator or percent sign.
fn literals(tokens: &[Token]) -> Vec<Mention> {
    const LONGEST: usize = 10;
    let mut mentions = Vec::new();
    let mut at = 0;
    while at < tokens.len() {
        let after_operand = tokens[..at].last().is_some_and(|last| last.kind.ends_operand());
        let starts = match &tokens[at].kind {
            Kind::Sign('-') => {
                !after_operand
                    && tokens
                        .get(at + 1)
                        .is_some_and(|next| next.range.start == tokens[at].range.end)
            }
            kind => matches!(kind, Kind::Numeral(_) | Kind::Vulgar(_) | Kind::Frac),
        };
        let lengths = (1..=LONGEST.min(tokens.len() - at)).rev().filter(|_| starts);
        let found = lengths.into_iter().find_map(|length| {
            let candidate = &tokens[at..at + length];
            let has_sum = candidate.windows(2).any(|pair| {
                pair[0].kind.ends_operand() && matches!(pair[1].kind, Kind::Sign('+' | '-' | ','))
            });
            let literal =
                !has_sum && parse(candidate, Reading::Usual).is_some_and(|expr| expr.is_literal());
            literal.then(|| closed(candidate)).flatten().map(|mention| (mention, length))
        });
        at += found.as_ref().map_or(1, |(_, length)| *length);
        mentions.extend(found.map(|(mention, _)| mention));
    }
    mentions
}

fn follows_hedge(text: &str, at: usize) -> bool {
    let before =
        text[..at].trim_end_matches(|c: char| c.is_whitespace() || "$~*".contains(c)).as_bytes();
    let ends_with = |word: &&str| {
        before[before.len().saturating_sub(word.len())..].eq_ignore_ascii_case(word.as_bytes())
    };
    HEDGES.iter().any(ends_with)
}
