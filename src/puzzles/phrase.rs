//! Fills in an answer's wording, such as `"{ways} [ways]"`, where braces hold a value's name and
//! square brackets a word that matters.

use std::fmt;

use anyhow::{Context, Result, ensure};
use itertools::Itertools;

use super::{Atom, Value};
use crate::spelling::{nearest, suggestion};

#[derive(Clone, Debug, Default)]
pub struct Phrase(pub Vec<Part>);

#[derive(Clone, Debug)]
pub enum Part {
    Text(String),
    /// A word that matters, as it is printed here, and any others that would do as well.
    Key(Vec<String>),
    Value {
        name: String,
        value: Value,
        /// The place of its first number among the numbers of that name, and how many there are.
        first: usize,
        of: usize,
    },
}

impl Phrase {
    /// Fills in a template, from values that are looked up by name.
    pub fn new(template: &str, values: &[(String, Value)]) -> Result<Self> {
        let (mut parts, mut rest) = (Vec::new(), template);
        while let Some(at) = rest.find(['{', '[']) {
            parts.push(Part::Text(rest[..at].to_owned()));
            let (opener, closer) =
                if rest[at..].starts_with('{') { ('{', '}') } else { ('[', ']') };
            let (inside, after) = rest[at + 1..]
                .split_once(closer)
                .with_context(|| format!("a `{opener}` is not closed"))?;
            parts.push(if opener == '{' {
                value(inside, values)?
            } else {
                key(inside, counts_one(&parts))?
            });
            rest = after;
        }
        parts.push(Part::Text(rest.to_owned()));
        parts.retain(|part| !matches!(part, Part::Text(text) if text.is_empty()));
        Ok(Self(parts))
    }

    /// The values alone, for an answer that has no wording.
    pub fn bare(values: &[(String, Value)]) -> Self {
        let parts = values.iter().map(|(name, value)| Part::whole(name, value));
        Self(Itertools::intersperse(parts, Part::Text("; ".to_owned())).collect())
    }

    pub fn mentions(&self, wanted: &str) -> bool {
        self.0.iter().any(|part| matches!(part, Part::Value { name, .. } if name == wanted))
    }
}

impl Part {
    fn whole(name: &str, value: &Value) -> Self {
        Self::Value { name: name.to_owned(), value: value.clone(), first: 0, of: count(value) }
    }
}

fn count(value: &Value) -> usize {
    value.atoms().into_iter().filter(Atom::is_amount).count()
}

/// Whether a word that comes next is counted by a value of 1, with at most an adjective between.
fn counts_one(before: &[Part]) -> bool {
    let [.., Part::Value { value, .. }, Part::Text(between)] = before else { return false };
    let is_adjective = between.trim().chars().all(|c| c.is_alphabetic() || c == '-');
    is_adjective && value.to_string() == "1"
}

/// Each word may be followed by its singular, as in `feet/foot`. A plural in -s needs none.
fn key(inside: &str, is_singular: bool) -> Result<Part> {
    let is_word = |word: &str| !word.is_empty() && word.chars().all(char::is_alphabetic);
    ensure!(
        inside.split(['|', '/']).all(is_word),
        "`[{inside}]` must hold one word, or several parted by `|`"
    );
    let forms = inside.split('|').flat_map(|word| {
        let (plural, one) =
            word.split_once('/').map_or((word, singular(word)), |(a, b)| (a, b.into()));
        is_singular.then_some(one).into_iter().chain([plural.to_owned()])
    });
    Ok(Part::Key(forms.unique().collect()))
}

fn singular(plural: &str) -> String {
    let ends = |endings: &[&str]| endings.iter().any(|ending| plural.ends_with(ending));
    match plural.strip_suffix('s') {
        Some(_) if ends(&["ies"]) && plural.len() > "pies".len() => {
            format!("{}y", &plural[..plural.len() - 3])
        }
        Some(_) if ends(&["sses", "shes", "ches", "xes"]) => plural[..plural.len() - 2].to_owned(),
        Some(stem) if !ends(&["ss", "us", "is"]) && stem.len() > 2 => stem.to_owned(),
        _ => plural.to_owned(),
    }
}

/// `name`, or `name.2` for the second member of a list.
fn value(wanted: &str, values: &[(String, Value)]) -> Result<Part> {
    let named = |wanted: &str| values.iter().find(|(name, _)| name == wanted);
    if let Some((name, value)) = named(wanted) {
        return Ok(Part::whole(name, value));
    }
    let member = wanted.rsplit_once('.').and_then(|(name, place)| {
        let (name, list) = named(name)?;
        let (before, rest) =
            list.members()?.split_at_checked(place.parse::<usize>().ok()?.checked_sub(1)?)?;
        let (name, value) = (name.clone(), rest.first()?.clone());
        Some(Part::Value { name, value, first: before.iter().map(count).sum(), of: count(list) })
    });
    let names = values.iter().map(|(name, _)| name);
    member.with_context(|| {
        format!("there is no value `{wanted}`{}", suggestion(nearest(wanted, names)))
    })
}

impl fmt::Display for Phrase {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.iter().try_for_each(|part| match part {
            Part::Text(text) => f.write_str(text),
            Part::Key(words) => f.write_str(&words[0]),
            Part::Value { value, .. } => f.write_str(&value.in_prose(&Value::to_string)),
        })
    }
}
