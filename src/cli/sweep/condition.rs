//! Parses and tests a sweep's `--where` conditions, such as `ways>4000`.

use std::cmp::Ordering;
use std::str::FromStr;
use std::sync::OnceLock;

use anyhow::{Context, Error, Result, ensure};
use itertools::Itertools;
use num_traits::Zero;

use crate::exact::{Decimal, Number, Rational};
use crate::puzzles::{Atom, Value, without_separators};

const SIGNS: [char; 3] = ['=', '<', '>'];

pub struct Condition {
    typed_name: String,
    /// The name as the reports spell it, once one has had it.
    found_name: OnceLock<String>,
    relation: Ordering,
    text: String,
    number: Option<Number>,
}

impl FromStr for Condition {
    type Err = Error;

    fn from_str(typed: &str) -> Result<Self> {
        let advice = || format!("--where '{typed}' must be NAME=VALUE, NAME<VALUE or NAME>VALUE");
        // Unquoted, `ways>4000` reaches the program as `ways`.
        let (name, text) = typed.split_once(SIGNS).with_context(|| advice() + ", in quotes")?;
        let relation = match typed.as_bytes()[name.len()] {
            b'<' => Ordering::Less,
            b'>' => Ordering::Greater,
            _ => Ordering::Equal,
        };
        let (name, text) = (name.trim(), text.trim());
        ensure!(!name.is_empty() && !text.is_empty() && !text.starts_with(SIGNS), advice());
        let number = fraction(text).map(Number::from);
        ensure!(
            number.is_some() || relation.is_eq(),
            "--where '{typed}' needs a number, such as 4,000, 2.5 or 22/7, and not `{text}`"
        );
        let (typed_name, found_name) = (name.to_owned(), OnceLock::new());
        Ok(Self { typed_name, found_name, relation, text: plain(text), number })
    }
}

impl Condition {
    pub fn name(&self) -> &str {
        self.found_name.get().unwrap_or(&self.typed_name)
    }

    pub fn has_found_its_name(&self) -> bool {
        self.found_name.get().is_some()
    }

    /// The value that it names. Letter case matters only between two that differ in nothing else.
    pub fn find<'a>(&self, values: &'a [(String, Value)]) -> Option<&'a Value> {
        let wanted = plain(&self.typed_name);
        let alike = values.iter().filter(|(name, _)| plain(name) == wanted);
        let (name, value) = alike.min_by_key(|(name, _)| *name != self.typed_name)?;
        self.found_name.get_or_init(|| name.clone());
        Some(value)
    }

    /// `None` if there is no telling: the value has no size, or its bounds are too wide.
    pub fn holds_of(&self, value: &Value) -> Option<bool> {
        let amount = match value.atoms()[..] {
            [Atom::Measured(measured)] => Some(&measured.amount),
            _ => value.as_number(),
        };
        if let Some((found, wanted)) = amount.zip(self.number.as_ref()) {
            return found.compare(wanted).map(|order| order == self.relation);
        }
        let text = plain(&value.to_string());
        if self.relation.is_eq() {
            Some(text == self.text)
        } else {
            (text == "none").then_some(false)
        }
    }
}

/// Text without the differences of case and spacing that nobody means.
fn plain(text: &str) -> String {
    text.to_lowercase().split_whitespace().join(" ").replace(", ", ",").replace('’', "'")
}

/// Reads `-4,000`, `2.5` or `22/7`.
fn fraction(text: &str) -> Option<Rational> {
    let decimal = |text: &str| {
        let text = text.trim().replace('−', "-");
        let (whole, places) = text.split_at(text.find('.').unwrap_or(text.len()));
        Some((without_separators(whole) + places).parse::<Decimal>().ok()?.value())
    };
    let (top, bottom) = text.split_once('/').unwrap_or((text, "1"));
    Some(decimal(top)? / decimal(bottom).filter(|bottom| !bottom.is_zero())?)
}
