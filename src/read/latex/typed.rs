//! Recognises what is typed in a formula with no command, such as the names in `(mod 5)` and
//! `lcm(4, 6)`, and bookdown's labels.

use super::Reader;
use super::token::Kind;
use crate::document::{Maths, Shape};

/// Makes a name of each run of letters that spells one, as in `(mod 5)` and `lcm(4, 6)`.
pub fn with_names(mut row: Vec<Maths>) -> Vec<Maths> {
    let is_one_word = |a: &Maths, b: &Maths| {
        letter(a).and(letter(b)).is_some() && (a.span.end == b.span.start || a.span == b.span)
    };
    let (mut end, mut is_spent) = (0, Vec::new());
    while let Some(length) = row[end..].chunk_by(is_one_word).next().map(<[_]>::len) {
        let start = end;
        end += length;
        if length == 3
            && let Some(name) = name(&row[start..end], row.get(end))
        {
            row[start] = Maths::new(Shape::Name(name), row[start].span.through(row[end - 1].span));
            is_spent.resize(start + 1, false);
            is_spent.resize(end, true);
        }
    }
    let mut is_spent = is_spent.into_iter();
    row.retain(|_| is_spent.next() != Some(true));
    row
}

fn letter(maths: &Maths) -> Option<&str> {
    let Shape::Symbols(text) = &maths.shape else { return None };
    text.starts_with(char::is_alphabetic).then_some(text)
}

fn name(letters: &[Maths], next: Option<&Maths>) -> Option<String> {
    let word: String = letters.iter().filter_map(letter).collect();
    let is_applied = next.is_some_and(
        |next| matches!(&next.shape, Shape::Symbols(text) if text.starts_with(['(', '[', '{'])),
    );
    (word == "mod" || is_applied && ["gcd", "lcm", "min", "max"].contains(&&*word)).then_some(word)
}

impl Reader<'_, '_> {
    /// Passes the rest of `(\#eq:label)`, if that is what a bracket has opened.
    pub(super) fn passes_label(&mut self) -> bool {
        if !self.input.is_at(&Kind::Command("#".into())) {
            return false;
        }
        let hash = self.input.next();
        let is_label = self.keyword("eq:") && self.input.until(&[Kind::Char(')')], 200).is_ok();
        self.input.pending.extend(hash.filter(|_| !is_label));
        is_label
    }
}
