//! Reads one figure of a column, such as `$1,200` or `15%`, and tests whether a total is the sum of
//! its entries or has some other explanation.

use std::ops::Range;

use itertools::Itertools;
use num_traits::Signed;

use crate::arithmetic::context::Context;
use crate::arithmetic::{Decision, Grounds, Outcome, Rule, Ruling};
use crate::exact::{Decimal, Rational, ratio, whole};
use crate::notation::{CURRENCIES, Numeral, Unit, in_groups};

const LONGEST: usize = 60;

#[derive(Clone)]
pub struct Amount {
    pub value: Rational,
    pub places: u32,
    currency: Option<char>,
    /// As it is written after the number, with any space.
    unit: String,
    pub is_percentage: bool,
    is_grouped: bool,
}

impl Amount {
    /// A text that is one number, with any sign, unit or percent sign.
    pub fn read(text: &str, decimal_comma: bool) -> Option<Self> {
        if text.len() > LONGEST {
            return None;
        }
        let number = text.trim_end_matches(char::is_alphabetic).trim_end();
        let unit = Some(&text[number.len()..])
            .filter(|it| it.trim().is_empty() || Unit::named(it.trim()).is_some());
        let (text, unit) = (number.trim_start(), unit?.trim_end().to_owned());
        let currency = text.chars().find(|c| CURRENCIES.contains(c));
        let is_padding = |c: char| c.is_whitespace() || CURRENCIES.contains(&c);
        let signed = text.trim_matches(is_padding);
        let bare = signed.strip_prefix(['-', '−', '–', '+']).unwrap_or(signed);
        let is_negative = bare.len() < signed.len() && !signed.starts_with('+');
        let digits = bare.strip_suffix('%').unwrap_or(bare).trim_matches(is_padding);
        if !digits.starts_with(|c: char| c.is_ascii_digit() || c == '.') {
            return None;
        }
        if decimal_comma && digits.contains('.') {
            return None;
        }
        let numeral = match decimal_comma {
            true => Numeral::whole(&digits.replace('\u{2060}', "").replace(',', ".")),
            false => Numeral::whole(digits),
        };
        let numeral = numeral.filter(|numeral| !numeral.cut)?;
        Some(Self {
            places: numeral.exponent.unsigned_abs(),
            value: if is_negative { -numeral.value } else { numeral.value },
            currency,
            unit,
            is_percentage: bare.ends_with('%'),
            is_grouped: !decimal_comma && digits.contains(','),
        })
    }

    pub fn is_a_year(&self) -> bool {
        let is_plain = self.places == 0 && !self.is_grouped && self.currency.is_none();
        is_plain && (whole(1500)..whole(2200)).contains(&self.value)
    }

    fn half_unit(&self) -> Rational {
        ratio(1, 10).pow(self.places as i32) * ratio(1, 2)
    }

    /// Another value, written as this one is.
    fn in_its_form(&self, value: &Rational, places: u32, decimal_comma: bool) -> Option<String> {
        let mut digits = Decimal::rounded(value.abs(), places)?.to_string();
        let point = digits.find('.').unwrap_or(digits.len());
        if self.is_grouped {
            digits = in_groups(&digits[..point], ",") + &digits[point..];
        }
        let digits = if decimal_comma { digits.replace('.', ",") } else { digits };
        let sign = if value.is_negative() { "-" } else { "" };
        let percent = if self.is_percentage { "%" } else { "" };
        Some(format!("{sign}{}{digits}{percent}{}", String::from_iter(self.currency), self.unit))
    }
}

pub struct ColumnSum<'a> {
    pub entries: Vec<&'a Amount>,
    pub total: &'a Amount,
}

impl ColumnSum<'_> {
    pub fn value(&self) -> Rational {
        self.entries.iter().map(|entry| &entry.value).sum()
    }

    pub fn holds(&self) -> bool {
        self.value() == self.total.value
    }

    pub fn is_off_by_one(&self) -> bool {
        self.total.places == 0 && (self.value() - &self.total.value).abs() == whole(1)
    }

    /// Whether the total looks like a slip for the sum.
    pub fn is_near(&self) -> bool {
        (self.value() - &self.total.value).abs() * whole(5) <= self.value().abs()
            || self.is_mistyped(1)
    }

    /// Whether the total lies among its entries, and is not better explained as a slip.
    pub fn may_be_a_mean(&self) -> bool {
        self.entries.iter().any(|entry| entry.value >= self.total.value)
            && self.entries.iter().any(|entry| entry.value <= self.total.value)
            && (!self.is_mistyped(3)
                || self.value() == &self.total.value * whole(self.entries.len()))
    }

    /// Whether the total has the digits of the sum, or all but one, and at least so many.
    fn is_mistyped(&self, fewest: usize) -> bool {
        let sum = self.value();
        let [mut ours, mut theirs] = [&sum, &self.total.value].map(|value| {
            (value * whole(10).pow(self.total.places as i32)).round().to_string().into_bytes()
        });
        let changed = ours.iter().zip(&theirs).filter(|(a, b)| a != b).count();
        ours.sort_unstable();
        theirs.sort_unstable();
        ours.len() == theirs.len() && ours.len() >= fewest && (changed == 1 || ours == theirs)
    }

    /// Whether rounding, a deduction, an entry that is part of another, a product, or another
    /// base could account for the total. `is_rough` says that whole numbers may be rounded too.
    pub fn is_explained(&self, is_rough: bool) -> bool {
        let all = || self.entries.iter().copied().chain([self.total]);
        let is_money = all().any(|amount| amount.currency.is_some())
            && all().all(|amount| matches!(amount.places, 0 | 2));
        let is_rough =
            is_rough || all().any(|amount| amount.is_percentage) || self.total.value == whole(100);
        let is_rounded = |amount: &&Amount| is_rough || amount.places > 0 && !is_money;
        let mut slack: Rational = all().filter(is_rounded).map(Amount::half_unit).sum();
        if all().any(|amount| amount.places > self.total.places) {
            slack += self.total.half_unit();
        }
        let excess = self.value() - &self.total.value;
        let is_left_out =
            |entry: &&Amount| excess == entry.value || excess == &entry.value * whole(2);
        let holds_in_base = |base: u32| {
            let read = |amount: &Amount| i64::from_str_radix(&amount.value.to_string(), base).ok();
            let sum: Option<i128> = self.entries.iter().map(|x| read(x).map(i128::from)).sum();
            sum.is_some() && sum == read(self.total).map(i128::from)
        };
        excess.abs() <= slack
            || self.entries.iter().any(is_left_out)
            || matches!(self.entries[..], [a, b] if &a.value * &b.value == self.total.value)
            || [2, 8].into_iter().any(holds_in_base)
    }

    /// Whether the entries are not all of one unit, or only some are percentages.
    pub fn is_mixed(&self) -> bool {
        let units = self
            .entries
            .iter()
            .chain([&self.total])
            .map(|it| (it.currency, Unit::named(it.unit.trim())));
        !units.filter(|unit| *unit != (None, None)).all_equal()
            || self.entries.iter().any(|entry| entry.is_percentage && !self.total.is_percentage)
    }

    pub fn outcome(&self, context: &Context, range: Range<usize>) -> Option<Outcome> {
        let places = self.entries.iter().map(|entry| entry.places).max()?.max(self.total.places);
        let shown = self.total.in_its_form(&self.value(), places, context.decimal_comma)?;
        let decision =
            Decision::new(Rule::Totals, self.holds(), shown, Grounds::Total(self.entries.len()));
        Some(Outcome::new(range, Ruling::Decided(decision, None)))
    }
}
