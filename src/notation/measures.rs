//! The table of known units, such as feet, shillings and hours, with their sizes and dimensions.

use itertools::Itertools;

use crate::exact::{Number, Rational, ratio, whole};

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
    Count,
}
use Base::*;

/// The power of each base.
pub type Dimension = [i32; Count as usize];

#[derive(Debug, PartialEq, Eq)]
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
    unit(Litre, 1, 1_000_000, &["ml", "mL", "millilitre", "milliliter"]),
    unit(Litre, 1, 100_000, &["cl", "centilitre", "centiliter"]),
    unit(Litre, 1, 1000, &["l", "L", "litre", "liter"]),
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
    unit(Count, 12, 1, &["dozen"]),
    unit(Count, 1000, 1, &["thousands of"]),
    unit(Count, 1_000_000, 1, &["millions of"]),
];

/// Units that are products of others.
const DERIVED: &[(&str, &[(&str, i8)])] = &[
    ("rad rads", &[]),
    ("mph", &[("mi", 1), ("h", -1)]),
    ("kph kmph", &[("km", 1), ("h", -1)]),
    ("Hz hertz", &[("s", -1)]),
    ("N newton newtons", &[("kg", 1), ("m", 1), ("s", -2)]),
    ("kN", &[("tonne", 1), ("m", 1), ("s", -2)]),
    ("Pa pascal pascals", &[("kg", 1), ("m", -1), ("s", -2)]),
    ("J joule joules", &[("kg", 1), ("m", 2), ("s", -2)]),
    ("kJ", &[("tonne", 1), ("m", 2), ("s", -2)]),
    ("W watt watts", &[("kg", 1), ("m", 2), ("s", -3)]),
    ("kW kilowatt kilowatts", &[("tonne", 1), ("m", 2), ("s", -3)]),
];

/// What a number is a number of. Things that are only counted have no measure.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Unit {
    /// Places in the table of measures, each with its power. A power of 0 is an empty slot.
    factors: [(u8, i8); 6],
    /// Whether it is for each of something, as in "per day" or "per box".
    pub is_rate: bool,
}

impl Unit {
    pub fn named(word: &str) -> Option<Self> {
        let place = |word| MEASURES.iter().position(|measure| measure.names.contains(&word));
        let simple = |word, power| Self::default().with(place(word)? as u8, power);
        if let Some((_, parts)) = DERIVED.iter().find(|it| it.0.split(' ').any(|it| it == word)) {
            let mut parts = parts.iter();
            return parts.try_fold(Self::default(), |all, it| all.times(simple(it.0, it.1)?, 1));
        }
        simple(word, 1).or_else(|| simple(word.strip_suffix('s').filter(|it| it.len() > 1)?, 1))
    }

    fn with(mut self, place: u8, power: i8) -> Option<Self> {
        *self.factors.iter_mut().find(|slot| slot.1 == 0)? = (place, power);
        Some(self)
    }

    /// This times a power of another.
    pub fn times(self, other: Self, power: i8) -> Option<Self> {
        let mut factors = other.factors.into_iter().filter(|factor| factor.1 != 0);
        let own = Self { is_rate: self.is_rate || other.is_rate, ..self };
        factors.try_fold(own, |all, (place, own)| all.with(place, own.checked_mul(power)?))
    }

    pub fn factors(self) -> impl Iterator<Item = (&'static Measure, i32)> {
        let factors = self.factors.into_iter().filter(|factor| factor.1 != 0);
        factors.map(|(place, power)| (&MEASURES[usize::from(place)], power.into()))
    }

    /// In base units.
    pub fn size(self) -> Rational {
        self.factors().map(|(measure, power)| measure.size().pow(power)).product()
    }

    pub fn dimension(self) -> Dimension {
        let mut dimension = Dimension::default();
        for (measure, power) in self.factors() {
            match measure.base {
                Count => {}
                Litre => dimension[Length as usize] += 3 * power,
                base => dimension[base as usize] += power,
            }
        }
        dimension
    }

    /// A name that is the same however the unit was spelt.
    pub fn symbol(self) -> String {
        let mut each = self.factors().map(|(measure, power)| match power {
            1 => measure.names[0].to_owned(),
            _ => format!("{}^{power}", measure.names[0]),
        });
        each.join(" ")
    }

    /// So many of the last of some units, as a whole number of each larger one and what is left.
    pub fn share_out(mut total: Number, units: &[Self]) -> Vec<Number> {
        let mut counts = Vec::new();
        if let [larger @ .., last] = units {
            for size in larger.iter().map(|unit| unit.size() / last.size()) {
                let count = whole((&total * size.recip()).floor().unwrap_or_default());
                total = total - Number::from(&count * size);
                counts.push(count.into());
            }
        }
        counts.push(total);
        counts
    }

    /// Whether the other may be the next part of one amount, as inches are after feet.
    pub fn is_above(self, other: Self) -> bool {
        self.dimension() == other.dimension()
            && self.dimension() != Dimension::default()
            && other.size() < self.size()
    }
}

impl Measure {
    pub fn size(&self) -> Rational {
        ratio(self.size.0, self.size.1)
    }

    /// Whether it is a power of ten times its base.
    pub fn is_metric(&self) -> bool {
        <[u64; 2]>::from(self.size).iter().all(|n| 10u64.pow(n.ilog10()) == *n)
    }

    /// The base that stands for all that it may be turned into, if only by a factor not known here.
    pub fn family(&self) -> Base {
        match self.base {
            Month => Time,
            Ton | Litre | Pint => Mass,
            Sterling | Euro | Yen | Rupee => Dollar,
            base => base,
        }
    }

    /// Whether it is a day or longer, and so may be counted in working time.
    pub fn is_of_the_calendar(&self) -> bool {
        self.base == Month || self.base == Time && self.size.0 > 3600
    }

    /// Whether a number is how many of this make another unit, or the reverse.
    pub fn converts_by(&self, factor: &Rational) -> bool {
        let others = MEASURES.iter().filter(|other| other.base == self.base);
        let mut factors = others
            .map(|other| other.size() / self.size())
            .chain((self.base == Count).then(|| self.size()));
        factors.any(|n| n == *factor || n.recip() == *factor)
    }
}
