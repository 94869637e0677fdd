//! Checks what is said of a whole number: that it is prime, square or divisible by 7, or what its
//! factors are.

use itertools::Itertools;
use num_integer::Integer;
use num_traits::{ToPrimitive, Zero};

use crate::arithmetic::context::Context;
use crate::arithmetic::phrase::Cursor;
use crate::arithmetic::{Decision, Grounds, Outcome, Rule, Ruling, WhyUnread};
use crate::exact::{BigInt, primes};
use crate::notation::{Class, has_any};

const LARGEST_TRIAL: u64 = 100_000;
/// More than these are too many to print.
const MOST_DIVISORS: usize = 64;

/// In bytes, each way.
const NEAR: usize = 300;

/// Whether something holds, and the fact that decides it.
type PropertyVerdict = (bool, String);

enum Property {
    Prime,
    Composite,
    Even,
    Odd,
    Power(u32, &'static str),
    MultipleOf(Vec<BigInt>),
    FactorOf { multiples: Vec<BigInt>, prime: bool },
}

pub fn read(context: &Context, cursor: &mut Cursor) -> Option<Outcome> {
    let start = *cursor;
    let ((holds, fact), is_sure) =
        cursor.attempt(factor_list).or_else(|| Some((statement(cursor)?, true)))?;
    let range = cursor.since(start);
    let evidence = context.evidence(&range);
    let near = evidence.near(NEAR);
    // A prime may be one of some other ring.
    if near.contains("Z[") || Class::OtherNumbers.is_in(near) || has_any(near, "base") {
        return Some(Outcome::new(range, Ruling::Unread(WhyUnread::Phrase)));
    }
    let outcome = context.outcome(range, Decision::new(Rule::Property, holds, fact, Grounds::Fact));
    Some(outcome.unless(WhyUnread::Phrase, || !is_sure || evidence.is_supposed()))
}

/// "221 is prime", "4 and 9 are not odd", "7 divides 91".
fn statement(cursor: &mut Cursor) -> Option<PropertyVerdict> {
    let start = *cursor;
    let is_named = cursor.skip("the numbers|the number|the integers|the integer|both");
    let first = *cursor;
    let subjects = cursor.list(Cursor::natural)?;
    // In "one is odd", the word is a pronoun.
    let is_counted = subjects == [1.into()] && cursor.since(first).len() == "one".len();
    if is_counted && !is_named
        || !cursor.sees("is|are|divides|does")
        || !start.before_name().opens_clause()
    {
        return None;
    }
    let (denied, property) = if let Some(verb) = cursor.take("divides|does not divide") {
        (verb != "divides", Property::FactorOf { multiples: objects(cursor)?, prime: false })
    } else {
        cursor.take(if subjects.len() == 1 { "is" } else { "are" })?;
        cursor.skip("also|all|both|itself|indeed|clearly|certainly|obviously");
        let denied = cursor.skip("not");
        (denied, Property::read(cursor)?)
    };
    // Any other word may change the meaning, as in "prime to 10" or "a square root".
    if !cursor.closes_clause() && !cursor.sees("greater|larger|less|smaller|whose|with|exactly") {
        return None;
    }
    let facts = subjects.iter().map(|n| property.test(n).map(|(has, fact)| (has != denied, fact)));
    // "Not divisible by 2 and 3" may deny both, or only one.
    let is_plural = matches!(&property, Property::MultipleOf(others)
        | Property::FactorOf { multiples: others, .. } if others.len() > 1);
    all(facts).filter(|_| !(denied && is_plural))
}

/// The numbers after "divisible by". One that goes on into a clause of its own is not among them.
fn objects(cursor: &mut Cursor) -> Option<Vec<BigInt>> {
    cursor.skip("both");
    let is_whole = |cursor: &Cursor| {
        cursor.closes_clause() && !cursor.sees(",|and") || cursor.sees(", so|, but|, since")
    };
    let list = cursor.attempt(|cursor| cursor.list(Cursor::natural).filter(|_| is_whole(cursor)));
    list.or_else(|| {
        let first = cursor.natural()?;
        let mut ahead = *cursor;
        let is_cut =
            ahead.skip(", and|,|and") && ahead.natural().is_some() && !ahead.sees("is|divides|has");
        (!is_cut).then(|| vec![first])
    })
}

impl Property {
    fn read(cursor: &mut Cursor) -> Option<Self> {
        cursor.skip("a|an");
        cursor.skip("perfect|exactly|evenly|exact");
        if cursor.skip("divisible by|multiple of|multiples of") {
            return objects(cursor).map(Self::MultipleOf);
        }
        let factor = cursor.attempt(|cursor| {
            let prime = cursor.skip("prime");
            cursor.take("factor of|factors of|divisor of|divisors of")?;
            Some(Self::FactorOf { multiples: objects(cursor)?, prime })
        });
        if factor.is_some() {
            return factor;
        }
        let property =
            match cursor.take("prime|primes|composite|even|odd|square|squares|cube|cubes")? {
                "prime" | "primes" => Self::Prime,
                "composite" => Self::Composite,
                "even" => Self::Even,
                "odd" => Self::Odd,
                "square" | "squares" => Self::Power(2, "²"),
                _ => Self::Power(3, "³"),
            };
        cursor.skip("number|numbers|integer|integers");
        Some(property)
    }

    fn test(&self, n: &BigInt) -> Option<PropertyVerdict> {
        Some(match self {
            Self::Prime | Self::Composite if n.bits() < 2 => {
                (false, format!("{n} is neither prime nor composite"))
            }
            Self::Prime | Self::Composite => {
                let is_prime = primes::primality(n)?;
                let fact = match is_prime {
                    true => format!("{n} is prime"),
                    false => factors(n).map_or_else(
                        || format!("{n} is composite"),
                        |factors| format!("{n} = {}", factors.iter().join(" × ")),
                    ),
                };
                (is_prime == matches!(self, Self::Prime), fact)
            }
            Self::Even | Self::Odd => {
                let parity = if n.is_even() { "even" } else { "odd" };
                (n.is_even() == matches!(self, Self::Even), format!("{n} is {parity}"))
            }
            Self::Power(index, raised) => match n.nth_root(*index) {
                root if root.pow(*index) == *n => (true, format!("{n} = {root}{raised}")),
                root => (false, format!("{n} is between {root}{raised} and {}{raised}", &root + 1)),
            },
            Self::MultipleOf(divisors) => all(divisors.iter().map(|divisor| divides(divisor, n)))?,
            Self::FactorOf { multiples, prime } => {
                let facts = multiples.iter().map(|multiple| divides(n, multiple));
                all(facts.chain(prime.then(|| Self::Prime.test(n))))?
            }
        })
    }
}

/// The prime factors, if there are any and they can be found quickly.
fn factors(n: &BigInt) -> Option<Vec<u64>> {
    primes::factors(n.to_u64().filter(|n| *n > 1)?, LARGEST_TRIAL)
}

/// The first fact that fails, or else all of them.
fn all(facts: impl Iterator<Item = Option<PropertyVerdict>>) -> Option<PropertyVerdict> {
    let facts: Vec<PropertyVerdict> = facts.collect::<Option<_>>()?;
    let failed = facts.iter().find(|(holds, _)| !holds).cloned();
    failed.or_else(|| Some((true, facts.iter().map(|(_, fact)| fact).join("; "))))
}

fn divides(divisor: &BigInt, n: &BigInt) -> Option<PropertyVerdict> {
    let (times, over) = (!divisor.is_zero()).then(|| n.div_rem(divisor))?;
    let rest = if over.is_zero() { String::new() } else { format!(" + {over}") };
    Some((over.is_zero(), format!("{n} = {divisor} × {times}{rest}")))
}

/// "The prime factors of 1001 are 7, 11 and 13", and whether the list is surely meant to be whole.
fn factor_list(cursor: &mut Cursor) -> Option<(PropertyVerdict, bool)> {
    if cursor.follows("of") || !cursor.skip("the") {
        return None;
    }
    cursor.skip("only|distinct|positive");
    let kind = cursor.take("prime|proper");
    cursor.take("factors of|divisors of")?;
    let n = cursor.natural()?;
    cursor.take("are")?;
    cursor.skip(":");
    let listed = cursor.list(|cursor| cursor.natural()?.to_u64())?;
    let goes_on = cursor.sees("and|, and") || { *cursor }
        .attempt(|c| c.take(",").and(c.notation()))
        .is_some();
    if !cursor.closes_clause() || listed.len() < 2 {
        return None;
    }
    let listed = listed.into_iter().sorted().collect_vec();
    let (factors, whole) = (factors(&n)?, n.to_u64()?);
    let (holds, right) = if kind == Some("prime") {
        let distinct = factors.iter().copied().dedup().collect_vec();
        (listed == factors || listed == distinct, distinct)
    } else {
        let mut divisors =
            Some(primes::divisors(&factors)).filter(|all| all.len() <= MOST_DIVISORS)?;
        divisors.retain(|divisor| kind.is_none() || *divisor != whole);
        (listed == divisors, divisors)
    };
    // Authors often leave out 1 and the number itself, or mean one way of factorising it.
    let inner =
        |list: &[u64]| list.iter().copied().filter(|d| ![1, whole].contains(d)).collect_vec();
    let multiplies = listed.iter().copied().map(BigInt::from).product::<BigInt>() == n;
    let is_loose = inner(&listed) == inner(&right) || kind.is_none() && multiplies;
    let name = kind.map_or("divisors".into(), |kind| format!("{kind} factors"));
    Some((
        (holds, format!("the {name} of {n} are {}", right.iter().join(", "))),
        !is_loose && !goes_on,
    ))
}
