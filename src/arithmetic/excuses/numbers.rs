//! Excuses for a relation that is true in another base, ring or arithmetic.

use itertools::Itertools;
use num_integer::Integer;
use num_traits::ToPrimitive;

use super::{Excuse, Suspect};
use crate::arithmetic::chain::Side;
use crate::arithmetic::evaluate::{evaluate, rational_of};
use crate::arithmetic::sentence::has_any;
use crate::exact::{BigInt, Rational, whole};
use crate::notation::{Expr, Function, Kind, Token};

pub static EXCUSES: &[Excuse] = &[
    Excuse {
        name: "named-base",
        reason: "it is true in the base that is named or marked",
        example: "In binary, $101 + 11 = 1000$.",
        applies: holds_in_named_base,
    },
    Excuse {
        name: "named-ring",
        reason: "it is true for the modulus or ring named nearby",
        example: "Modulo 7, $3^2 = 2$.",
        applies: holds_for_named_modulus,
    },
    Excuse {
        name: "other-arithmetic",
        reason: "it is true in the kind of arithmetic that its section names",
        example: "In Boolean algebra, $1 + 1 = 1$.",
        applies: holds_in_named_arithmetic,
    },
    Excuse {
        name: "leading-zeros",
        reason: "it has leading zeros, and is true in binary or as times of day",
        example: "011 + 1 = 100",
        applies: |suspect| {
            let minutes =
                |digits: &str| digits.parse().ok().map(|n: u64| (n / 100 * 60 + n % 100).into());
            let holds_as_times = || suspect.holds_with(|side| with_digits(side, minutes));
            suspect.is_padded(2) && (holds_in_base(suspect, 2) || holds_as_times())
        },
    },
];

/// The value of a side whose whole numbers are read in another way.
fn with_digits(side: &Side, read: impl Fn(&str) -> Option<BigInt>) -> Option<Rational> {
    let mut tokens = side.tokens.clone();
    for token in &mut tokens {
        if let Kind::Numeral(numeral) = &mut token.kind {
            numeral.value = whole(read(&numeral.digits).filter(|_| !numeral.decimal)?);
        }
    }
    rational_of(&tokens)
}

/// The bases that are written under a side's numbers.
fn marks(side: &Side) -> impl Iterator<Item = u32> {
    let base = |rest: &[Token]| match &rest.iter().find(|token| token.kind.nesting() == 0)?.kind {
        Kind::Numeral(numeral) => numeral.value.to_u32(),
        _ => None,
    };
    side.tokens.split(|token| token.kind == Kind::Sign('_')).skip(1).filter_map(base)
}

fn holds_in_base(suspect: &Suspect, base: u32) -> bool {
    (2..=36).contains(&base)
        && suspect.holds_with(|side| match marks(side).next() {
            Some(_) => rational_of(&side.tokens),
            None => with_digits(side, |digits| BigInt::parse_bytes(digits.as_bytes(), base)),
        })
}

/// The result of working whose numbers are all marked with one base may be left unmarked.
fn holds_in_named_base(suspect: &Suspect) -> bool {
    let marks = marks(suspect.link.left).collect_vec();
    let marked = marks.iter().copied().all_equal_value().ok().filter(|_| marks.len() > 1);
    suspect.evidence.bases().into_iter().chain(marked).any(|base| holds_in_base(suspect, base))
}

fn holds_for_named_modulus(suspect: &Suspect) -> bool {
    let Some((a, b)) = suspect.equated() else { return false };
    // A fraction is a division in the ring.
    let gap = a - b;
    suspect.evidence.moduli().nearby.iter().any(|modulus| gap.numer().is_multiple_of(modulus))
}

type Operation = fn(u64, u64) -> Option<u64>;

/// The names of each arithmetic, its sum and its product.
const ARITHMETICS: [(&str, Operation, Operation); 4] = [
    ("boolean", |a, b| (a | b < 2).then_some(a | b), |a, b| (a | b < 2).then_some(a & b)),
    ("nim xor", |a, b| Some(a ^ b), |_, _| None),
    ("tropical", |a, b| Some(a.min(b)), u64::checked_add),
    ("tropical", |a, b| Some(a.max(b)), u64::checked_add),
];

fn value_with(expr: &Expr, add: Operation, times: Operation) -> Option<u64> {
    let values = expr.children().iter().map(|part| value_with(part, add, times));
    match expr {
        Expr::Sum(_) | Expr::Apply(Function::Brackets, _) => values.reduce(|a, b| add(a?, b?))?,
        Expr::Product(_) => values.reduce(|a, b| times(a?, b?))?,
        Expr::Numeral(_) => evaluate(expr).ok()?.as_integer()?.to_u64(),
        _ => None,
    }
}

fn holds_in_named_arithmetic(suspect: &Suspect) -> bool {
    let said = [suspect.evidence.earlier(), &suspect.evidence.sentence.after];
    ARITHMETICS.into_iter().any(|(names, add, times)| {
        suspect.holds_with(|side| value_with(side.expr.as_ref()?, add, times).map(whole))
            && said.iter().any(|text| has_any(text, names))
    })
}
