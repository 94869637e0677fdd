//! The names by which a manuscript prints a puzzle's values, such as `monkWays`.

use std::collections::HashSet;

use itertools::Itertools;

use super::{Book, Entry, Solved, Value};
use crate::notation::in_words;

/// Every value that has such a name, after the name that a pin would give it.
pub fn named_values(solved: &Solved) -> Vec<(String, Value)> {
    let parameters =
        solved.parameters.iter().map(|(flag, text)| (format!("--{flag}"), Value::typed(text)));
    let carried =
        solved.report.carried.iter().map(|value| (Solved::CARRIED.to_owned(), value.clone()));
    itertools::chain!(solved.report.values().cloned(), parameters, carried).collect()
}

/// The names of a puzzle's values, if it were `called` something. Its chapter comes first if it is
/// a Reckoning, or if another puzzle has its name. A name that is taken gains "Again".
pub fn value_names(book: &Book, entry: &Entry, called: &Entry) -> Vec<String> {
    let is_shared = entry.is_reckoning
        || book.entries().any(|other| other != entry && other.name == called.name);
    let prefix = if is_shared { called.id() } else { called.name.clone() };
    let mut taken = HashSet::new();
    let solved = book.solved(entry);
    let own = solved.report.values().count();
    let names = named_values(solved).into_iter().enumerate().map(|(i, (name, _))| {
        let name = if i >= own && name == Solved::CARRIED { "carried" } else { &name };
        let name = camel_case(&format!("{prefix} {name}"));
        itertools::iterate(name, |name| format!("{name}Again"))
            .find(|name| taken.insert(name.clone()))
            .unwrap_or_default()
    });
    names.collect()
}

/// Letters only, since TeX's names may hold nothing else.
fn camel_case(name: &str) -> String {
    let name = name.replace(['\'', '’'], "");
    let runs = name.as_bytes().chunk_by(|a, b| {
        (a.is_ascii_digit(), a.is_ascii_alphabetic())
            == (b.is_ascii_digit(), b.is_ascii_alphabetic())
    });
    let spelt = runs
        .map(String::from_utf8_lossy)
        .map(|run| run.parse().ok().and_then(in_words).unwrap_or(run.to_lowercase()))
        .join(" ");
    let words = spelt.split(|c: char| !c.is_ascii_alphabetic()).filter(|word| !word.is_empty());
    words
        .enumerate()
        .map(
            |(i, word)| {
                if i == 0 { word.to_owned() } else { word[..1].to_uppercase() + &word[1..] }
            },
        )
        .collect()
}
