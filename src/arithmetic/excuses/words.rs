//! Excuses that come from the words about a relation.

use std::ops::Range;

use super::{Excuse, Suspect};
use crate::arithmetic::evidence::{Evidence, Mood};
use crate::arithmetic::sentence::{is_among, words};
use crate::document::{Block, Document};
use crate::notation::{Kind, spelled_number};

const DENIED: Excuse = Excuse {
    name: "denied",
    reason: "the text says so itself",
    example: r"Then $3 \cdot 3 \le 7$, which is absurd.",
    applies: |suspect| suspect.mood == Mood::Denied,
};
const ASKED: Excuse = Excuse {
    name: "asked",
    reason: "it is asked, and not stated",
    example: r"Is $91 = 7 \times 12$?",
    applies: |suspect| suspect.mood == Mood::Asked,
};

pub static EXCUSES: &[Excuse] = &[
    DENIED,
    ASKED,
    Excuse {
        name: "goes-on",
        reason: "it seems to go on from what stands before it",
        example: "her age, less 4 + 6 = 5",
        applies: goes_on,
    },
    Excuse {
        name: "runs-on",
        reason: "it seems to run on into what follows it",
        example: "3 × 4 = 2 times the rest",
        applies: runs_on,
    },
];

/// The excuse for any false claim that the text denies, or only asks.
pub fn excuse_in_words(
    document: &Document,
    block: &Block,
    range: &Range<usize>,
) -> Option<&'static Excuse> {
    match Evidence::of(document, block, range).mood() {
        Mood::Stated => None,
        Mood::Asked => Some(&ASKED),
        Mood::Denied => Some(&DENIED),
    }
}

/// Whether the chain follows a number, a word that a minus is taken from, or words for a sum.
fn goes_on(suspect: &Suspect) -> bool {
    const OPERATORS: [&str; 8] =
        ["half", "twice", "thrice", "double", "times", "plus", "minus", "less"];
    const SHARES: [&str; 10] =
        ["half", "third", "quarter", "fifth", "tenth", "square", "cube", "root", "double", "cent"];
    let (link, before) = (suspect.link, suspect.evidence.sentence.before.as_str());
    let lead = before.trim_end_matches(|c: char| c.is_whitespace() || c == '(');
    let mut back = words(lead).rev().filter(|_| lead.ends_with(char::is_alphanumeric));
    let is_share = |word: &str| {
        SHARES.contains(&word.trim_end_matches('s'))
            || word.ends_with(|c: char| c.is_numeric() || c == '%')
    };
    let in_prose = link.chain.in_prose;
    let is_bare = in_prose && link.left.tokens.len() == 1;
    let follows_operator = match (back.next(), back.next()) {
        (Some("by"), Some("divisible")) | (Some("of"), Some("multiples")) => is_bare,
        (Some("of"), Some(share)) => is_share(share),
        (Some("to" | "through"), Some(word)) => is_bare && word.ends_with(char::is_numeric),
        (Some("by" | "from" | "over" | "div"), Some(word)) => {
            in_prose && word.ends_with(char::is_numeric)
        }
        (word, _) => word.is_some_and(|word| OPERATORS.contains(&word)),
    };
    let spaced_minus = matches!(&link.left.tokens[..], [minus, next, ..]
        if minus.kind == Kind::Sign('-') && minus.range.end < next.range.start);
    let after_number =
        before.strip_suffix(' ').is_some_and(|lead| lead.ends_with(char::is_numeric));
    link.index == 0
        && (follows_operator || in_prose && (after_number || spaced_minus && !lead.is_empty()))
}

fn runs_on(suspect: &Suspect) -> bool {
    let link = suspect.link;
    let is_number =
        |word: &str| word.starts_with(char::is_numeric) || spelled_number(word).is_some();
    let goes_on = |rest: &str| {
        let mut next = words(rest);
        match next.next().filter(|word| rest.starts_with(word)) {
            // "6 times a year" and "6 per hour" end the sum.
            Some("per") => next
                .next()
                .is_some_and(|word| is_among(word, "cent hundred thousand million 100 1000")),
            Some("times") => {
                next.next().is_some_and(|word| is_number(word) || is_among(word, "the that as"))
            }
            // The 8 of "8-hour shifts" begins a unit.
            Some(word) if word.starts_with(char::is_numeric) => !rest
                .trim_start_matches(char::is_numeric)
                .starts_with(|c: char| c == '-' || c.is_alphabetic()),
            word => matches!(word, Some("plus" | "minus")),
        }
    };
    let after = &suspect.evidence.sentence.after;
    link.index + 1 == link.chain.relations.len()
        && link.chain.in_prose
        && after.strip_prefix(' ').is_some_and(goes_on)
}
