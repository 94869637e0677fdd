//! Looking up a printed number among a puzzle's parameters and facts.

use itertools::Itertools;
use num_traits::{Signed, Zero};

use super::arithmetic::{Fit, Mention, fit, is_round_figure};
use super::{Claim, ClaimKind, Verdict};
use crate::exact::{BigInt, Decimal, Number, Rational, whole};
use crate::puzzles::{Atom, Solved, Value};

/// Every number that a solved puzzle knows, in order of size.
pub struct Facts {
    facts: Vec<Fact>,
}

#[derive(Clone)]
struct Fact {
    name: String,
    value: Number,
    /// Whether it was found in a text, such as a code.
    in_text: bool,
    /// The value, or a close lower bound on it, to sort by.
    key: Rational,
}

/// What a mention says of one value.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Match {
    Exact,
    Rounded,
    /// It is a decimal that misses only by being rounded the wrong way.
    Misrounded,
    Different,
}

impl Match {
    pub fn of(mention: &Mention, truth: &Number) -> Self {
        if matches!(truth, Number::Exact(_)) && mention.value == *truth {
            return Self::Exact;
        }
        let scales = if mention.percent { &[1, 100][..] } else { &[1] };
        let best = scales.iter().map(|&scale| {
            let printed = &mention.value * scale;
            match (&mention.precision, printed.compare(truth)) {
                (_, Some(std::cmp::Ordering::Equal)) => Self::Exact,
                // Such as π/4 against π/4, where bounds can go no further than agreeing.
                (None, None) if Value::from(printed.clone()).agrees_with(&truth.into()) => {
                    Self::Rounded
                }
                (None, _) => Self::Different,
                (Some(precision), _) => {
                    let [unit, rough_unit] =
                        [&precision.unit, &precision.rough_unit].map(|unit| unit * whole(scale));
                    let may_round = precision.decimal
                        || mention.hedged
                        || mention.percent && scale == 1
                        || unit > whole(scale);
                    match fit(&printed, &unit, truth) {
                        _ if mention.hedged && is_round_figure(&printed, &rough_unit, truth) => {
                            Self::Rounded
                        }
                        Fit::Rounded if may_round => Self::Rounded,
                        Fit::Truncated if mention.hedged => Self::Rounded,
                        Fit::Truncated | Fit::Near if precision.decimal => Self::Misrounded,
                        _ => Self::Different,
                    }
                }
            }
        });
        best.min().unwrap_or(Self::Different)
    }

    pub fn holds(self) -> bool {
        self <= Self::Rounded
    }
}

impl Facts {
    pub fn of(solved: &Solved) -> Self {
        let report = &solved.report;
        let parameters =
            solved.parameters.iter().map(|(flag, text)| (format!("--{flag}"), Value::from(text)));
        let carried =
            report.carried.iter().map(|value| ("carried forward".to_owned(), value.clone()));
        let tables =
            report.tables.iter().map(|(name, table)| (name.clone(), Value::from(&table.rows)));
        let mut facts = Vec::new();
        for (name, value) in itertools::chain!(
            report.answer.clone(),
            report.facts.clone(),
            carried,
            parameters,
            tables
        ) {
            for atom in value.atoms() {
                let (numbers, in_text) = match atom {
                    Atom::Number(number) => (vec![number.clone()], false),
                    Atom::Text(text) => (numbers_in(text), !name.starts_with("--")),
                };
                facts.extend(numbers.into_iter().map(|value| Fact {
                    name: name.clone(),
                    key: key(&value),
                    value,
                    in_text,
                }));
            }
        }
        facts.sort_by(|a, b| a.key.cmp(&b.key));
        Self { facts }
    }

    /// The facts of one name, which for a parameter is its flag with or without the dashes.
    pub fn named(&self, name: &str) -> Option<Self> {
        let plain = |name: &str| name.trim_start_matches('-').to_lowercase().replace('’', "'");
        let facts = self
            .facts
            .iter()
            .filter(|fact| plain(&fact.name) == plain(name))
            .cloned()
            .collect_vec();
        (!facts.is_empty()).then_some(Self { facts })
    }

    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.facts.iter().map(|fact| fact.name.as_str())
    }

    pub fn judge(&self, mention: &Mention) -> Claim {
        let claim = |verdict, fact: Option<&Fact>, note| {
            let computed = fact.map(|fact| mention.display(&fact.value));
            Claim::new(ClaimKind::Number, mention.range.clone(), verdict, computed, note)
        };
        let described = |fact: &Fact| format!("{} ({})", mention.display(&fact.value), fact.name);
        let matches = self
            .near(mention)
            .filter(|fact| fact.in_text || !mention.padded)
            .map(|fact| (Match::of(mention, &fact.value), fact))
            .min_set_by_key(|found| found.0);
        match matches.first().copied() {
            Some((found, fact)) if found.holds() => {
                let names =
                    matches.iter().map(|(_, fact)| &fact.name).unique().take(3).join("; or ");
                claim(Verdict::Confirmed, Some(fact), names)
            }
            Some((Match::Misrounded, fact)) => {
                let places = mention
                    .precision
                    .as_ref()
                    .map_or(1, |precision| precision.unit.denom().to_string().len())
                    - 1;
                let rounded = Decimal::rounded(&fact.value, places as u32)
                    .map(|rounded| format!(", which rounds to {rounded}"));
                claim(
                    Verdict::Wrong,
                    Some(fact),
                    format!("computed {}{}", described(fact), rounded.unwrap_or_default()),
                )
            }
            _ => {
                let dimensions = mention.parts.iter().filter(|_| mention.dimensions);
                let parts = dimensions.map(|part| self.judge(part)).collect_vec();
                if !parts.is_empty() && parts.iter().all(|part| part.verdict == Verdict::Confirmed)
                {
                    return claim(
                        Verdict::Confirmed,
                        None,
                        parts.iter().map(|part| &part.note).unique().join(", by "),
                    );
                }
                let nearest = self.nearest(&mention.value);
                let note = nearest.map(|fact| format!("the nearest fact is {}", described(fact)));
                claim(
                    Verdict::Unaccounted,
                    nearest,
                    note.unwrap_or_else(|| "the puzzle has no facts".to_owned()),
                )
            }
        }
    }

    /// The facts that are close enough to be worth comparing exactly.
    fn near(&self, mention: &Mention) -> impl Iterator<Item = &Fact> {
        let centre = key(&mention.value);
        let reach = match &mention.precision {
            Some(precision) if mention.hedged => precision.rough_unit.clone(),
            Some(precision)
                if precision.decimal || mention.percent || precision.unit > whole(1) =>
            {
                precision.unit.clone()
            }
            Some(_) => whole(0),
            None => centre.abs() / whole(1_000_000_000),
        };
        let (low, high) = match reach.is_zero() {
            true => (centre.clone(), centre),
            false => (&centre - &reach, centre + reach),
        };
        let hundredths =
            mention.percent.then(|| self.between(&(&low * whole(100)), &(&high * whole(100))));
        self.between(&low, &high).iter().chain(hundredths.into_iter().flatten())
    }

    fn between(&self, low: &Rational, high: &Rational) -> &[Fact] {
        let rest = &self.facts[self.facts.partition_point(|fact| fact.key < *low)..];
        &rest[..rest.partition_point(|fact| fact.key <= *high)]
    }

    /// The likeliest fact to have been meant: one that differs in its sign or in one digit, or else in size.
    fn nearest(&self, printed: &Number) -> Option<&Fact> {
        let centre = key(printed);
        let digits = printed
            .as_integer()
            .map(|n| n.to_string())
            .filter(|digits| (4..=30).contains(&digits.len()))
            .unwrap_or_default();
        let slips = itertools::iproduct!(0..digits.len(), 0..10).filter_map(|(i, digit)| {
            let slip = whole(
                format!("{}{digit}{}", &digits[..i], &digits[i + 1..])
                    .parse::<BigInt>()
                    .ok()
                    .filter(|_| i + digit > 0)?,
            );
            self.between(&slip, &slip).first()
        });
        let above = self.facts.partition_point(|fact| fact.key < centre);
        let neighbours = self.facts.iter().take(above + 1).skip(above.saturating_sub(1));
        let distance = |fact: &&Fact| (&fact.key - &centre).abs();
        let sign_lost = self.between(&-&centre, &-&centre).first();
        sign_lost.or(slips.min_by_key(distance)).or_else(|| neighbours.min_by_key(distance))
    }
}

fn key(number: &Number) -> Rational {
    number.as_rational().unwrap_or_else(|| {
        match number {
            Number::Exact(real) => real.bounds(64),
            Number::Bounded(bounds) => bounds.clone(),
        }
        .rounded(60)
        .low()
        .clone()
    })
}

/// The numbers in a text such as `5,3` or `18 ADECB`.
fn numbers_in(text: &str) -> Vec<Number> {
    let pieces = text.split(|c: char| !c.is_ascii_digit() && !"-.".contains(c)).flat_map(|piece| {
        if piece.starts_with('-') { vec![piece] } else { piece.split('-').collect() }
    });
    pieces
        .filter_map(|piece| piece.parse::<Decimal>().ok())
        .map(|decimal| decimal.value().into())
        .collect()
}
