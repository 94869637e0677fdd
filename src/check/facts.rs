//! Looking up a printed number among a puzzle's parameters and facts.

use std::collections::BTreeMap;

use itertools::Itertools;
use num_traits::Signed;

use crate::arithmetic::{Fit, Form, Mention};
use crate::exact::{BigInt, Decimal, Number, Rational, ratio, whole};
use crate::puzzles::{Atom, Measured, Solved, Value};

/// Every number that a solved puzzle knows, in order of size.
pub struct Facts {
    facts: Vec<Fact>,
    /// Those that have units, which no bare number can state.
    measures: Vec<(Fact, Measured)>,
    /// The numbers of each name, in their own order. A parameter's name is its flag, as `--side`.
    lists: BTreeMap<String, Vec<Number>>,
}

pub struct Fact {
    pub name: String,
    pub value: Number,
    /// Its place among the numbers of that name.
    item: usize,
    /// Whether it is in a table, or is the number carried forward.
    is_repeat: bool,
    /// Whether it was found in a text, such as a code.
    in_text: bool,
    /// The value, or a close lower bound on it, to sort by.
    key: Rational,
}

/// The one fact that a number is.
#[derive(Clone, Debug, PartialEq)]
pub struct Tie {
    pub fact: String,
    /// The number's place among the fact's numbers, counted from 0, and how many there were.
    pub item: usize,
    pub of: usize,
    /// Whether the fact is a number of hundredths.
    pub per_cent: bool,
}

impl Tie {
    /// To a fact of which no member is named.
    pub fn to(fact: &str) -> Self {
        Self { fact: fact.to_owned(), item: 0, of: 1, per_cent: false }
    }

    pub fn is_to_parameter(&self) -> bool {
        self.fact.starts_with("--")
    }
}

impl Facts {
    pub fn of(solved: &Solved) -> Self {
        let report = &solved.report;
        let parameters = solved.parameters.iter().map(|(flag, text)| {
            let name = format!("--{flag}");
            let value = report.grid_named(&name).map_or_else(|| text.into(), Value::from);
            (name, value)
        });
        let carried =
            report.carried.iter().map(|value| (Solved::CARRIED.to_owned(), value.clone()));
        let tables = report.tables.iter().map(|(name, table)| {
            let is_taken = report.values().any(|(own, _)| own == name);
            (
                if is_taken { format!("the table of {name}") } else { name.clone() },
                Value::from(&table.rows),
            )
        });
        let own = report.values().cloned().chain(parameters).map(|named| (named, false));
        let (mut facts, mut lists) = (Vec::new(), BTreeMap::<String, Vec<Number>>::new());
        let mut measures = Vec::new();
        for ((name, value), is_repeat) in
            own.chain(carried.chain(tables).map(|named| (named, true)))
        {
            let list = lists.entry(name.clone()).or_default();
            for atom in value.atoms() {
                let (numbers, in_text) = match atom {
                    Atom::Number(number) => (vec![number.clone()], false),
                    Atom::Measured(measured) => (vec![measured.amount.clone()], false),
                    Atom::Text(text) => (numbers_in(text), !name.starts_with("--")),
                };
                for value in numbers {
                    let (name, item, key) = (name.clone(), list.len(), key(&value));
                    list.push(value.clone());
                    let fact = Fact { name, item, is_repeat, key, value, in_text };
                    match atom.as_measured() {
                        Some(measured) => measures.push((fact, measured.clone())),
                        None => facts.push(fact),
                    }
                }
            }
        }
        facts.sort_by(|a, b| a.key.cmp(&b.key));
        Self { facts, measures, lists }
    }

    pub fn measures(&self) -> impl Iterator<Item = &Measured> {
        self.measures.iter().map(|(_, measured)| measured)
    }

    /// The quantity that a tie is to, if it is to one.
    pub fn measure(&self, tie: &Tie) -> Option<&Measured> {
        let is_it = |fact: &Fact| fact.name == tie.fact && fact.item == tie.item;
        self.measures.iter().find(|(fact, _)| is_it(fact)).map(|(_, measured)| measured)
    }

    /// A fact's value as a message gives it: a quantity with its units, or a number like the one printed.
    pub fn show(&self, tie: &Tie, value: &Number, like: &Mention) -> String {
        self.measure(tie).map_or_else(|| like.show(value), Measured::to_string)
    }

    pub fn numbers_of(&self, name: &str) -> &[Number] {
        self.lists.get(name).map_or(&[], Vec::as_slice)
    }

    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.lists.iter().filter(|(_, numbers)| !numbers.is_empty()).map(|(name, _)| &**name)
    }

    /// The name that somebody means who may have left out a flag's dashes, or changed its case.
    pub fn name_for(&self, typed: &str) -> Option<&str> {
        let plain = |name: &str| name.trim_start_matches('-').to_lowercase().replace('’', "'");
        let exact = self.lists.get_key_value(typed).filter(|(_, numbers)| !numbers.is_empty());
        exact
            .map(|(name, _)| &**name)
            .or_else(|| self.names().find(|name| plain(name) == plain(typed)))
    }

    /// The ties that a number could have. Those to a table or the carried number come last.
    pub fn matching(&self, mention: &Mention) -> Vec<Tie> {
        self.fitting(mention).map(|fact| self.tie(fact, mention)).collect()
    }

    /// The same, less any that only repeat another fact.
    pub fn foremost(&self, mention: &Mention) -> Vec<Tie> {
        let facts = self.fitting(mention).min_set_by_key(|fact| fact.is_repeat);
        facts.into_iter().map(|fact| self.tie(fact, mention)).collect()
    }

    pub fn has(&self, mention: &Mention) -> bool {
        self.fits(mention).any(|(fit, _)| fit.holds())
    }

    /// The fact that a decimal misses only in its rounding.
    pub fn misrounded(&self, mention: &Mention) -> Option<&Fact> {
        let is_decimal = mention.precision.is_some_and(|precision| precision.decimal);
        self.fits_bare(mention)
            .find(|(fit, _)| *fit == Fit::Near && is_decimal)
            .map(|(_, fact)| fact)
    }

    /// What a tied number should now be, in its own unit, unless its list has changed its length.
    pub fn value(&self, tie: &Tie, printed: &Mention) -> Option<Number> {
        let numbers = self.numbers_of(&tie.fact);
        let number = numbers.get(tie.item).filter(|_| numbers.len() == tie.of)?;
        if let Some(measured) = self.measure(tie) {
            return measured.counted_in(printed.measure()?);
        }
        Some(number * ratio(1, if tie.per_cent { 100 } else { 1 }))
    }

    /// The tie in full, if the number is still that fact. One that names no member of a list may
    /// be any of them.
    pub fn confirm(&self, tie: &Tie, mention: &Mention) -> Option<Tie> {
        let name = self.name_for(&tie.fact)?;
        let is_meant = |fact: &&Fact| fact.name == name && (tie.of == 1 || fact.item == tie.item);
        let facts = self.fits(mention).filter(|(fit, _)| fit.holds()).map(|(_, fact)| fact);
        Some(self.tie(facts.filter(is_meant).min_by_key(|fact| fact.item)?, mention))
    }

    fn tie(&self, fact: &Fact, mention: &Mention) -> Tie {
        let per_cent = mention.measure().is_none() && !mention.fit(&fact.value).holds();
        let of = self.numbers_of(&fact.name).len();
        Tie { fact: fact.name.clone(), item: fact.item, of, per_cent }
    }

    fn fitting(&self, mention: &Mention) -> impl Iterator<Item = &Fact> {
        let fits = self.fits(mention).filter(|(fit, _)| fit.holds());
        let order = |(fit, fact): &(Fit, &Fact)| (fact.is_repeat, *fit, fact.item);
        let facts = fits.sorted_by_key(order).map(|(_, fact)| fact);
        facts.unique_by(|fact| (&fact.name, fact.item))
    }

    fn fits(&self, mention: &Mention) -> impl Iterator<Item = (Fit, &Fact)> {
        let measures = self.measures.iter().filter_map(|(fact, measured)| {
            Some((mention.fit(&measured.counted_in(mention.measure()?)?), fact))
        });
        measures.chain(self.fits_bare(mention))
    }

    /// How well each fact that is close fits a number. A percentage may be a share, or so many hundredths.
    fn fits_bare(&self, mention: &Mention) -> impl Iterator<Item = (Fit, &Fact)> {
        let readings = [Some(mention.clone()), mention.in_hundredths()];
        readings.into_iter().flatten().flat_map(|reading| {
            let is_padded = reading.form == Form::Padded;
            let near = self.near(&reading).iter().filter(move |fact| fact.in_text || !is_padded);
            near.map(move |fact| (reading.fit(&fact.value), fact))
        })
    }

    /// The facts that are close enough to be worth comparing exactly.
    fn near(&self, mention: &Mention) -> &[Fact] {
        let centre = key(&mention.value);
        let reach = match mention.printed() {
            Some(printed) if printed.hedged => whole(10).pow(printed.precision.rough_exponent),
            Some(printed) if printed.precision.decimal => printed.precision.unit(),
            Some(_) => return self.between(&centre, &centre),
            None => centre.abs() / whole(1_000_000_000),
        };
        self.between(&(&centre - &reach), &(centre + reach))
    }

    fn between(&self, low: &Rational, high: &Rational) -> &[Fact] {
        let rest = &self.facts[self.facts.partition_point(|fact| fact.key < *low)..];
        &rest[..rest.partition_point(|fact| fact.key <= *high)]
    }

    /// The likeliest fact to have been meant: one that differs in its sign or in one digit, or else in size.
    pub fn nearest(&self, printed: &Number) -> Option<&Fact> {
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

/// The numbers in a text such as `5,3`, `1/3` or `18 ADECB`.
fn numbers_in(text: &str) -> Vec<Number> {
    let pieces =
        text.split(|c: char| !c.is_ascii_digit() && !"-./".contains(c)).flat_map(|piece| {
            if piece.starts_with('-') { vec![piece] } else { piece.split('-').collect() }
        });
    let numbers = pieces.filter(|piece| !piece.is_empty()).flat_map(|piece| {
        let parts = piece.split('/').filter_map(|part| part.parse::<Decimal>().ok());
        match &parts.map(|decimal| decimal.value()).collect_vec()[..] {
            [top, bottom] if *bottom != whole(0) => vec![top / bottom],
            parts => parts.to_vec(),
        }
    });
    numbers.map(Number::from).collect()
}
