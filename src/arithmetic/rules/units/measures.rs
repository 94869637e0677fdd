//! The units that are known, and how large they are.

use crate::exact::{Rational, ratio};

/// Units convert only within one base. Months have no fixed length in days, and gallons and tons
/// differ from country to country.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Base {
    Length,
    Mass,
    Ton,
    Time,
    Month,
    Litre,
    Pint,
    Dollar,
    Sterling,
    Euro,
    Yen,
    Rupee,
}
use Base::*;

pub const BASES: usize = Rupee as usize + 1;

#[derive(Debug, PartialEq)]
pub struct Measure {
    names: &'static [&'static str],
    pub base: Base,
    size: (u64, u64),
}

const fn unit(base: Base, top: u64, bottom: u64, names: &'static [&'static str]) -> Measure {
    Measure { names, base, size: (top, bottom) }
}

static MEASURES: &[Measure] = &[
    unit(Length, 1, 1000, &["mm", "millimetre", "millimeter"]),
    unit(Length, 1, 100, &["cm", "centimetre", "centimeter"]),
    unit(Length, 1, 1, &["m", "metre", "meter"]),
    unit(Length, 1000, 1, &["km", "kilometre", "kilometer"]),
    unit(Length, 254, 10_000, &["in", "inch", "inches", "″"]),
    unit(Length, 3048, 10_000, &["ft", "foot", "feet", "′"]),
    unit(Length, 9144, 10_000, &["yd", "yard"]),
    unit(Length, 201_168, 1000, &["furlong"]),
    unit(Length, 1_609_344, 1000, &["mi", "mile"]),
    unit(Mass, 1, 1000, &["mg", "milligram"]),
    unit(Mass, 1, 1, &["g", "gram", "gramme"]),
    unit(Mass, 1000, 1, &["kg", "kilogram", "kilo"]),
    unit(Mass, 1_000_000, 1, &["tonne"]),
    unit(Mass, 45_359_237, 1_600_000, &["oz", "ounce"]),
    unit(Mass, 45_359_237, 100_000, &["lb", "pound"]),
    unit(Mass, 14 * 45_359_237, 100_000, &["stone"]),
    unit(Ton, 1, 20, &["cwt", "hundredweight"]),
    unit(Ton, 1, 1, &["ton"]),
    unit(Time, 1, 1000, &["ms", "millisecond"]),
    unit(Time, 1, 1, &["s", "sec", "second"]),
    unit(Time, 60, 1, &["min", "minute"]),
    unit(Time, 3600, 1, &["h", "hr", "hour"]),
    unit(Time, 86_400, 1, &["day"]),
    unit(Time, 604_800, 1, &["week", "wk"]),
    unit(Time, 1_209_600, 1, &["fortnight"]),
    unit(Month, 1, 1, &["month"]),
    unit(Month, 12, 1, &["year", "yr"]),
    unit(Month, 120, 1, &["decade"]),
    unit(Month, 1200, 1, &["century", "centuries"]),
    unit(Litre, 1, 1000, &["ml", "mL", "millilitre", "milliliter"]),
    unit(Litre, 1, 100, &["cl", "centilitre", "centiliter"]),
    unit(Litre, 1, 1, &["l", "L", "litre", "liter"]),
    unit(Pint, 1, 96, &["tsp", "teaspoon"]),
    unit(Pint, 1, 32, &["tbsp", "tablespoon"]),
    unit(Pint, 1, 2, &["cup"]),
    unit(Pint, 1, 1, &["pt", "pint"]),
    unit(Pint, 2, 1, &["qt", "quart"]),
    unit(Pint, 8, 1, &["gal", "gallon"]),
    unit(Dollar, 1, 100, &["¢", "cent"]),
    unit(Dollar, 1, 20, &["nickel"]),
    unit(Dollar, 1, 10, &["dime"]),
    unit(Dollar, 1, 1, &["$", "dollar", "USD"]),
    unit(Sterling, 1, 960, &["farthing"]),
    unit(Sterling, 1, 240, &["d"]),
    unit(Sterling, 1, 100, &["p", "pence"]),
    unit(Sterling, 1, 20, &["shilling"]),
    unit(Sterling, 1, 1, &["£", "GBP"]),
    unit(Sterling, 21, 20, &["guinea"]),
    unit(Euro, 1, 1, &["€", "euro", "EUR"]),
    unit(Yen, 1, 1, &["¥", "yen"]),
    unit(Rupee, 1, 1, &["₹", "rupee"]),
];

impl Measure {
    pub fn named(word: &str) -> Option<&'static Self> {
        let find = |word| MEASURES.iter().find(|measure| measure.names.contains(&word));
        find(word).or_else(|| find(word.strip_suffix('s').filter(|stem| stem.len() > 1)?))
    }

    /// What a word means among shillings.
    pub fn in_old_money(word: &str) -> Option<&'static Self> {
        Self::named(match word {
            "s" => "shilling",
            "pence" | "penny" | "pennies" => "d",
            "pound" | "pounds" => "£",
            _ => word,
        })
    }

    pub fn name(&self) -> &'static str {
        self.names[0]
    }

    pub fn size(&self) -> Rational {
        ratio(self.size.0, self.size.1)
    }

    /// Whether it is a power of ten times its base.
    pub fn is_metric(&self) -> bool {
        <[u64; 2]>::from(self.size).iter().all(|n| 10u64.pow(n.ilog10()) == *n)
    }

    /// Whether one may be turned into the other by a factor that is not known here.
    pub fn is_akin(&self, other: &Self) -> bool {
        let family = |measure: &Self| match measure.base {
            Month => Time,
            Ton | Litre | Pint => Mass,
            Sterling | Euro | Yen | Rupee => Dollar,
            base => base,
        };
        family(self) == family(other)
    }

    /// Whether a number is how many of this make another unit, or the reverse.
    pub fn converts_by(&self, factor: &Rational) -> bool {
        let others = MEASURES.iter().filter(|other| other.base == self.base);
        others.map(|other| other.size() / self.size()).any(|n| n == *factor || n.recip() == *factor)
    }
}
