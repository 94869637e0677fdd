//! Money, measures and times as values.

use std::fmt;

use itertools::Itertools;

use crate::exact::{Decimal, Number, ratio, whole};
use crate::notation::{CURRENCIES, Labeller, Unit};

/// An amount of some unit. It converts to a [`Value`](super::Value), and the page may print it in
/// any units of its kind.
///
#[doc = include_str!("../../docs/measures.md")]
#[derive(Clone, Debug, PartialEq, Eq)]
#[must_use]
pub struct Measured {
    /// In the unit that it was made with.
    pub(crate) amount: Number,
    /// Or why it has none, which fails the report.
    unit: Result<Unit, String>,
    /// From the largest to the smallest, each with its name.
    shown: Vec<(String, Unit)>,
    /// Whether it is shown, and may be printed, as 2:54.
    pub(crate) is_time_of_day: bool,
}

/// An amount of any unit that the checker knows, such as `"inches"`, `"square feet"` or `"km/h"`.
/// Any other fails the report. Here `"pence"` are hundredths of a pound; see [`pence`].
pub fn measure(amount: impl Into<Number>, unit: &str) -> Measured {
    let known = named(unit, Labeller::PLAIN);
    let shown = known.iter().map(|known| (unit.to_owned(), *known)).collect();
    Measured { amount: amount.into(), unit: known, shown, is_time_of_day: false }
}

/// A sum in old pence, at 12 to the shilling and 240 to the pound. It is shown as £ s. d.
pub fn pence(amount: impl Into<Number>) -> Measured {
    measure(amount, "d").shown_in(["£", "s", "d"])
}

/// So many seconds after midnight, shown as on a clock of 24 hours: 14:05, or 2:54:32 8/11.
pub fn time_of_day(seconds: impl Into<Number>) -> Measured {
    let mut time = measure(seconds, "s").shown_in(["h", "min", "s"]);
    if time.amount.floor().is_none_or(|it| it < 0.into() || it >= (24 * 3600).into()) {
        time.unit = Err(format!("{} seconds after midnight is no time of day", time.amount));
    }
    Measured { is_time_of_day: true, ..time }
}

fn named(name: &str, labeller: Labeller) -> Result<Unit, String> {
    let label = labeller.read(name, false).filter(|label| label.length == name.len());
    let unit = label.map(|label| label.unit).filter(|unit| unit.factors().next().is_some());
    unit.ok_or_else(|| format!("`{name}` is not a unit that the checker knows"))
}

impl Measured {
    /// Chooses the units that reports and tables show it in, from the largest to the smallest.
    pub fn shown_in<'a>(self, units: impl IntoIterator<Item = &'a str>) -> Self {
        let Ok(own) = self.unit else { return self };
        let labeller = if self.is_old_money() { Labeller::OLD_MONEY } else { Labeller::PLAIN };
        let each = units.into_iter().map(|name| match named(name, labeller)? {
            unit if unit.dimension() == own.dimension() => Ok((name.to_owned(), unit)),
            _ => Err(format!("{self} cannot be shown in `{name}`")),
        });
        let descends = |units: &[(String, Unit)]| {
            !units.is_empty() && units.iter().tuple_windows().all(|(a, b)| a.1.is_above(b.1))
        };
        match each.collect::<Result<Vec<_>, String>>() {
            Ok(shown) if descends(&shown) => Self { shown, is_time_of_day: false, ..self },
            Ok(_) => {
                let flaw = "`shown_in` needs one or more units, from the largest to the smallest";
                Self { unit: Err(flaw.to_owned()), ..self }
            }
            Err(flaw) => Self { unit: Err(flaw), ..self },
        }
    }

    pub(crate) fn flaw(&self) -> Option<&String> {
        self.unit.as_ref().err()
    }

    pub(crate) fn is_old_money(&self) -> bool {
        let is_old = |own| ["farthing", "d", "shilling", "guinea"].map(Unit::named).contains(&own);
        is_old(self.unit.clone().ok()) || self.shown.iter().any(|it| is_old(Some(it.1)))
    }

    /// How many of a unit it is, if that is of its kind.
    pub(crate) fn counted_in(&self, unit: Unit) -> Option<Number> {
        let own = self.unit.as_ref().ok().filter(|own| own.dimension() == unit.dimension())?;
        Some(&self.amount * (own.size() / unit.size()))
    }

    pub(crate) fn agrees_with(&self, other: &Self) -> bool {
        let same = self.unit.as_ref().ok().and_then(|unit| other.counted_in(*unit));
        same.is_some_and(|same| same.agrees_with(&self.amount))
    }
}

/// Parts that are nought are left out.
impl fmt::Display for Measured {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let units = self.shown.iter().map(|(_, unit)| *unit).collect_vec();
        let Some(total) = units.last().and_then(|last| self.counted_in(*last)) else {
            return write!(f, "{} in unsound units", self.amount);
        };
        let is_negative = total.sign().is_some_and(|sign| sign.is_lt());
        let counts = Unit::share_out(&total * if is_negative { -1 } else { 1 }, &units);
        if let ([hours, minutes, seconds], true) = (&counts[..], self.is_time_of_day) {
            write!(f, "{hours}:{:0>2}", minutes.to_string())?;
            let units = seconds.floor().unwrap_or_default();
            return match seconds - Number::from(whole(units.clone())) {
                _ if *seconds == 0.into() => Ok(()),
                rest if rest == 0.into() => write!(f, ":{units:02}"),
                rest => write!(f, ":{units:02} {rest}"),
            };
        }
        let mut parts = counts.iter().zip(&self.shown).collect_vec();
        let last = parts[parts.len() - 1];
        parts.retain(|(count, _)| count.as_rational() != Some(whole(0)));
        parts.extend(parts.is_empty().then_some(last));
        let mut parts = parts.into_iter().map(|(count, (name, unit))| part(count, name, *unit));
        write!(f, "{}{}", if is_negative { "-" } else { "" }, parts.join(" "))
    }
}

fn part(count: &Number, name: &str, unit: Unit) -> String {
    let is = |name| Unit::named(name) == Some(unit);
    if name.strip_prefix(CURRENCIES) == Some("") {
        let has_cents = count.as_integer().is_none() && (count * 100).as_integer().is_some();
        let price = Decimal::rounded(count, 2).filter(|_| has_cents);
        return format!("{name}{}", price.map_or_else(|| mixed(count), |it| it.to_string()));
    }
    match name.trim_end_matches('.') {
        sign @ ("s" | "d") if is("shilling") || is("d") => {
            let quarters = [("1/4", "¼"), ("1/2", "½"), ("3/4", "¾")];
            let count = mixed(count);
            let (units, last) = count.split_once(' ').unwrap_or(("", &count));
            match quarters.iter().find(|it| it.0 == last) {
                Some((_, quarter)) => format!("{units}{quarter}{sign}."),
                None => format!("{count}{sign}."),
            }
        }
        _ if count.as_rational() == Some(whole(1)) => format!("1 {}", singular(name)),
        _ => format!("{} {name}", mixed(count)),
    }
}

/// As 32 8/11.
fn mixed(count: &Number) -> String {
    match count.as_rational().filter(|it| !it.is_integer() && *it > ratio(1, 1)) {
        Some(fraction) => format!("{} {}", fraction.trunc(), fraction.fract()),
        None => count.to_string(),
    }
}

fn singular(name: &str) -> String {
    let one = |word| match word {
        "feet" => "foot",
        "inches" => "inch",
        "centuries" => "century",
        _ => word
            .strip_suffix('s')
            .filter(|stem| stem.len() > 1 && Unit::named(stem) == Unit::named(word))
            .unwrap_or(word),
    };
    name.split(' ').map(one).join(" ")
}
