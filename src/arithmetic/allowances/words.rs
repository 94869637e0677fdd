//! Allowances for a relation that is only part of a longer sum in words, as in "3 × 4 = 2 times the
//! rest".

use super::FalseRelation;
use crate::notation::{Class, Expr, is_among, words};

fn is_number(word: &str) -> bool {
    word.ends_with(|c: char| c.is_numeric() || c == '%') || Class::Number.has(word)
}

impl FalseRelation<'_> {
    /// Whether the chain follows a number, a word that a minus is taken from, or words for a sum.
    pub(super) fn goes_on(&self) -> bool {
        let (link, before) = (self.link, &self.evidence.sentence.before);
        let lead = before.trim_end_matches(|c: char| c.is_whitespace() || c == '(');
        let mut back = words(lead).rev().filter(|_| lead.ends_with(char::is_alphanumeric));
        let in_prose = link.chain.in_prose;
        let is_bare = in_prose && link.left.tokens.len() == 1;
        let follows_operator = match (back.next(), back.next()) {
            (Some("by"), Some("divisible")) | (Some("of"), Some("multiples")) => is_bare,
            (Some("of"), Some(share)) => Class::Share.has(share) || is_number(share),
            (Some("to" | "through"), Some(word)) => is_bare && is_number(word),
            (Some("by" | "from" | "over" | "div"), Some(word)) => in_prose && is_number(word),
            // The bracket of "f (1, 2)" holds arguments.
            (Some(word), _) if word.len() == 1 => in_prose && self.statement.has(Expr::has_array),
            (word, _) => word.is_some_and(|word| Class::Operator.has(word)),
        };
        let is_taken = matches!(link.left.written(), [minus, next, ..] if minus.kind.is_sign("-") && !minus.touches(next));
        let follows_number =
            before.strip_suffix(' ').is_some_and(|it| it.ends_with(char::is_numeric));
        link.index == 0
            && (follows_operator || in_prose && (follows_number || is_taken && !lead.is_empty()))
    }

    pub(super) fn runs_on(&self) -> bool {
        let rest = self.evidence.sentence.after.strip_prefix(' ').unwrap_or("");
        let mut next = words(rest);
        let goes_on = match (next.next().filter(|word| rest.starts_with(word)), next.next()) {
            // "6 times a year" and "6 per hour" end the sum.
            (Some("per"), Some(word)) => is_among(word, "cent hundred thousand million 100 1000"),
            (Some("times"), Some(word)) => is_number(word) || is_among(word, "the that as"),
            // The 8 of "8-hour shifts" begins a unit.
            (Some(word), _) if word.starts_with(char::is_numeric) => !rest
                .trim_start_matches(char::is_numeric)
                .starts_with(|c: char| c == '-' || c.is_alphabetic()),
            (word, _) => word.is_some_and(|word| is_among(word, "plus minus n x y z k")),
        };
        goes_on && self.link.is_last() && self.link.chain.in_prose
    }
}
