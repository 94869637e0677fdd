//! Guesses at why a relation that is false as it stands is no misprint.
//!
//! A guess can only turn "wrong" into "excused", with its reason, and never does when strict.

use std::ops::Range;

use num_traits::{Signed, Zero};

use super::chain::{Chain, Side};
use super::decide::{Decision, Fit, fit, other_reading};
use super::evaluate::evaluate;
use crate::exact::{BigInt, Number, Rational, ratio, whole};
use crate::manuscript::Source;
use crate::manuscript::notation::{Expr, Function, Kind, Reading, Relation, parse};

const DENIALS: [&str; 15] = [
    "common error",
    "false",
    "wrong",
    "contradict",
    "absurd",
    "impossible",
    "no longer true",
    "not true",
    "untrue",
    "whether",
    "incorrect",
    "fallac",
    "nonsense",
    "mistake",
    "does not hold",
];
const OPERATORS: [&str; 11] =
    ["of", "half", "twice", "times", "by", "plus", "less", "minus", "double", "over", "from"];
/// How far a sentence is followed, in bytes each way.
const REACH: usize = 300;

/// Whether the link is a bare number against a bare number, as in a table or a list of moves.
pub fn is_label(chain: &Chain, link: usize) -> bool {
    let bare = |side: &Side| {
        side.expr.as_ref().is_some_and(|expr| {
            expr.as_bare().is_some()
                || matches!(expr, Expr::Apply(Function::Mixed, _)) && chain.in_prose
        })
    };
    bare(&chain.sides[link]) && bare(&chain.sides[link + 1]) && chain.modulus(link).is_none()
}

pub fn excuse(
    chain: &Chain,
    link: usize,
    decisions: &[Decision],
    source: &Source,
) -> Option<&'static str> {
    let sides = [&chain.sides[link], &chain.sides[link + 1]];
    let range = sides[0].range.start..sides[1].range.end;
    let (before, after) = sentence_around(source.text(), &range);
    let either = |test: fn(&Side) -> bool| sides.into_iter().any(test);
    let equal = chain.relations[link] == Relation::Equal;
    let values = sides[0].value.as_ref().ok().zip(sides[1].value.as_ref().ok());
    let rationals =
        values.and_then(|(a, b)| a.as_rational().zip(b.as_rational())).filter(|_| equal);
    let within = |share: Rational| values.is_some_and(|(a, b)| is_within(a, b, &share));
    let names_rounding = ["remainder", "integer", "floor", "round", "quotient"]
        .iter()
        .any(|word| before.contains(word) || after.contains(word));
    let (first, last) = (link == 0, link + 1 == decisions.len());

    let guesses = [
        (is_label(chain, link), "one bare number against another is usually a label"),
        (
            denies(&before) || denies(&after) || list_denies(source, &range),
            "the text says so itself",
        ),
        (
            after.ends_with('?') && before.trim_start().starts_with("is "),
            "it is asked, and not stated",
        ),
        (first && is_fragment(chain, &before), "it seems to go on from what stands before it"),
        (last && chain.in_prose && runs_on(&after), "it seems to run on into what follows it"),
        (chain.in_prose && is_row_of_dashes(sides[1]), "its dashes look like blanks in a table"),
        (
            other_reading(chain, link).is_some(),
            "it is true on a less usual reading of its notation",
        ),
        (
            equal && bases(&before).any(|base| holds_in_base(sides, base)),
            "it is true in the base named nearby",
        ),
        (
            chain.in_prose
                && is_range(sides[0])
                && !matches!(sides[1].expr, Some(Expr::Negative(_))),
            "its dash seems to mark a range",
        ),
        (
            either(is_percentage) && rationals.as_ref().is_some_and(|(a, b)| *a == b * whole(100)),
            "it is true if the percent sign is only a unit",
        ),
        (
            chain.relations[link] == Relation::About && is_near(sides),
            "it is within one unit of its last digit",
        ),
        (
            either(has_leading_zero),
            "its leading zeros suggest digits that are not a decimal number",
        ),
        (either(brackets_mean_more), "its brackets seem to mean something other than grouping"),
        (
            equal
                && matches!(decisions.get(link + 1), Some(Decision::True { .. }))
                && starts_with(sides[1], sides[0]),
            "it reads as a running total",
        ),
        (
            link == 1
                && matches!(chain.sides[0].expr, Some(Expr::Variable(_)))
                && rationals.as_ref().is_some_and(is_case_label),
            "it seems to name a case, and then give that case's value",
        ),
        (
            rationals.as_ref().is_some_and(|(a, b)| {
                is_quotient(sides[0]) && a.floor() == *b && (*b < whole(100) || names_rounding)
            }),
            "it is true of division with the remainder dropped",
        ),
        (
            rationals.as_ref().is_some_and(|(a, b)| {
                moduli(&before).chain(moduli(&after)).any(|m| ((a - b) / m).is_integer())
            }),
            "it is true for the modulus named nearby",
        ),
        (
            equal
                && rationals.is_none()
                && either(is_lone_constant)
                && either(is_fraction)
                && within(ratio(1, 20)),
            "it reads as someone's estimate",
        ),
        (
            chain.relations[link] == Relation::About
                && either(has_rounded_operand)
                && within(ratio(1, 100)),
            "its operands seem to be rounded",
        ),
    ];
    guesses.into_iter().find(|(applies, _)| *applies).map(|(_, reason)| reason)
}

/// The rest of the sentence before and after a claim, in lower case.
fn sentence_around(text: &str, range: &Range<usize>) -> (String, String) {
    const ENDS: [&str; 9] = [". ", ".\n", ".\t", "? ", "?\n", "\n\n", "\\item", ".$", ".\\]"];
    let plain = |text: &str| text.to_lowercase().replace('\r', "");
    let before =
        plain(&text[text.ceil_char_boundary(range.start.saturating_sub(REACH))..range.start]);
    let after = plain(&text[range.end..text.floor_char_boundary(range.end + REACH)]);
    let start = ENDS.iter().filter_map(|end| Some(before.rfind(end)? + end.len())).max();
    let end = ENDS
        .iter()
        .filter_map(|end| Some(after.find(end)? + usize::from(end.starts_with('?'))))
        .min();
    (before[start.unwrap_or(0)..].to_owned(), after[..end.unwrap_or(after.len())].to_owned())
}

fn denies(text: &str) -> bool {
    let words = itertools::join(text.split_whitespace(), " ");
    DENIALS.iter().any(|denial| words.contains(denial))
}

/// Whether the claim is an item in a list that asks which are true.
fn list_denies(source: &Source, range: &Range<usize>) -> bool {
    let text = source.text();
    let is_item = |line: &str| {
        let label = line.split_whitespace().next().unwrap_or_default();
        label.starts_with("\\item")
            || ["-", "*", "+"].contains(&label)
            || label.len() <= 4 && label.ends_with(['.', ')'])
    };
    let line = source.line_around(range.start);
    let earlier = text[text.ceil_char_boundary(line.start.saturating_sub(10 * REACH))..line.start]
        .lines()
        .rev();
    let mut introduction = earlier
        .map(str::trim)
        .filter(|line| !line.is_empty() && !is_item(line) && !line.starts_with("\\begin"));
    is_item(&text[line])
        && introduction
            .next()
            .map(str::to_lowercase)
            .is_some_and(|line| line.contains("true") && denies(&line) || line.contains("whether"))
}

/// Whether the claim follows a number, an operator in words, or a word that a minus is taken from.
fn is_fragment(chain: &Chain, before: &str) -> bool {
    let lead = before.trim_end_matches(|c: char| c.is_whitespace() || "$(){}\\".contains(c));
    let word = lead.rsplit(|c: char| !c.is_alphabetic()).next().unwrap_or_default();
    // "A total of 4 + 6 = 10" is whole, while "half of 4 + 6 = 5" is not.
    let whole_amount = ["total of", "sum of", "maximum of", "minimum of", "given by", "count of"]
        .iter()
        .any(|phrase| lead.ends_with(phrase));
    let spaced_minus = matches!(&chain.sides[0].tokens[..], [minus, next, ..] if minus.kind == Kind::Sign('-') && minus.range.end < next.range.start);
    let after_number =
        before.strip_suffix(' ').is_some_and(|lead| lead.ends_with(char::is_numeric));
    let after_formula = before.trim_end().ends_with('$');
    // A formula's own delimiters show that "of" or "by" is not part of it.
    let binds = chain.in_prose
        || !["of", "by", "from", "over"].contains(&word)
        || lead.ends_with("half of");
    OPERATORS.contains(&word) && !whole_amount && binds
        || chain.in_prose && (after_number || spaced_minus && (after_formula || !word.is_empty()))
}

fn runs_on(after: &str) -> bool {
    let Some(rest) = after.strip_prefix(' ') else { return false };
    let word = rest.split(|c: char| !c.is_alphabetic()).next().unwrap_or_default();
    rest.starts_with(|c: char| c.is_numeric() || c == '$')
        || ["times", "plus", "minus", "squared", "cubed", "dozen", "hundred", "per", "percent"]
            .contains(&word)
}

fn is_row_of_dashes(side: &Side) -> bool {
    let is_dash =
        |i: usize| side.tokens[i].kind == Kind::Sign('-') && side.tokens[i].range.len() == 1;
    side.tokens.len() > 2
        && is_dash(0)
        && side.tokens[0].range.end < side.tokens[1].range.start
        && is_dash(2)
}

/// `2019-20` or `5–12`.
fn is_range(side: &Side) -> bool {
    let [first, dash, last] = &side.tokens[..] else { return false };
    let (Kind::Numeral(from), Kind::Numeral(to)) = (&first.kind, &last.kind) else { return false };
    let touching = first.range.end == dash.range.start && dash.range.end == last.range.start;
    dash.kind == Kind::Sign('-')
        && touching
        && (from.value < to.value || from.digits.len() == 4 && to.digits.len() == 2)
}

fn is_percentage(side: &Side) -> bool {
    matches!(side.expr, Some(Expr::Apply(Function::Percent, _)))
}

/// The bases that a sentence names.
fn bases(sentence: &str) -> impl Iterator<Item = u32> {
    let named = [("binary", 2), ("ternary", 3), ("octal", 8), ("hexadecimal", 16)];
    let numbered = sentence.split("base").skip(1).filter_map(|rest| {
        rest.trim_start_matches([' ', '-', '$'])
            .split(|c: char| !c.is_ascii_digit())
            .next()?
            .parse()
            .ok()
    });
    let named = named.into_iter().filter(|(name, _)| sentence.contains(name)).map(|(_, base)| base);
    named.chain(numbered).filter(|base| (2..=36).contains(base))
}

fn holds_in_base(sides: [&Side; 2], base: u32) -> bool {
    let [left, right] = sides.map(|side| {
        let mut tokens = side.tokens.clone();
        for token in &mut tokens {
            if let Kind::Numeral(numeral) = &mut token.kind {
                numeral.value = whole(BigInt::parse_bytes(numeral.digits.as_bytes(), base)?);
            }
        }
        evaluate(&parse(&tokens, Reading::Usual)?).ok()?.as_rational()
    });
    left.is_some() && left == right
}

fn is_near(sides: [&Side; 2]) -> bool {
    [[0, 1], [1, 0]].into_iter().any(|[printed, worked]| {
        let precision = sides[printed].expr.as_ref().and_then(Expr::precision);
        let values = sides[printed].value.as_ref().ok().zip(sides[worked].value.as_ref().ok());
        precision.zip(values).is_some_and(|(precision, (printed, truth))| {
            fit(printed, &precision.unit, truth) == Fit::Near
        })
    })
}

fn has_leading_zero(side: &Side) -> bool {
    let padded = |expr: &Expr| matches!(expr, Expr::Numeral(n) if n.is_padded());
    side.expr.as_ref().is_some_and(|expr| expr.any(&padded))
}

/// Cycles `(12)(34)`, an ideal `(2)`, a Legendre symbol `(3/7)`, or a gloss `101(5)`.
fn brackets_mean_more(side: &Side) -> bool {
    let bracketed = |expr: &Expr| matches!(expr, Expr::Apply(Function::Brackets, inner) if inner[0].is_literal());
    let no_sign_between = !side.tokens.iter().any(|token| token.kind == Kind::Sign('×'));
    match &side.expr {
        Some(Expr::Product(factors)) => {
            no_sign_between
                && factors[1..].iter().all(bracketed)
                && (bracketed(&factors[0]) || factors[0].is_literal())
        }
        other => other.as_ref().is_some_and(bracketed),
    }
}

fn starts_with(side: &Side, previous: &Side) -> bool {
    let [first, _, ..] = &side.tokens[..] else { return false };
    let total = previous.value.as_ref().ok().and_then(Number::as_rational);
    matches!(&first.kind, Kind::Numeral(numeral) if Some(&numeral.value) == total.as_ref())
}

fn is_case_label((case, value): &(Rational, Rational)) -> bool {
    case.abs() * whole(100) < value.abs()
}

fn is_quotient(side: &Side) -> bool {
    matches!(side.expr, Some(Expr::Quotient(_)))
}

fn is_fraction(side: &Side) -> bool {
    side.value.as_ref().is_ok_and(|value| value.as_rational().is_some())
}

/// π or the root of a number, alone.
fn is_lone_constant(side: &Side) -> bool {
    match &side.expr {
        Some(Expr::Apply(Function::Root, parts)) => parts[1].is_literal(),
        other => *other == Some(Expr::Pi),
    }
}

fn has_rounded_operand(side: &Side) -> bool {
    let decimal = |expr: &Expr| matches!(expr, Expr::Numeral(numeral) if numeral.decimal);
    side.expr.as_ref().is_some_and(|expr| !expr.is_literal() && expr.any(&decimal))
}

fn is_within(a: &Number, b: &Number, share: &Rational) -> bool {
    let (a, b) = (a.bounds(), b.bounds());
    (a.low() - b.low()).abs() <= a.low().abs() * share
}

/// The numbers after "mod", "modulo", "characteristic", "Z_" and the like.
fn moduli(sentence: &str) -> impl Iterator<Item = Rational> {
    let names = ["mod", "characteristic", "z_", "z}_", "f_", "f}_", "z/", "gf("];
    let rests = names.into_iter().flat_map(|name| sentence.split(name).skip(1));
    rests.filter_map(|rest| {
        let rest = rest
            .trim_start_matches("ulo")
            .trim_start_matches("ulus")
            .trim_start_matches([' ', '\n', '$', '{', '}', '~']);
        let digits = rest.split(|c: char| !c.is_ascii_digit()).next()?;
        digits.parse::<BigInt>().ok().filter(|modulus| !modulus.is_zero()).map(whole)
    })
}
