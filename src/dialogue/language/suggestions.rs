//! Suggests the nearest wording that is understood, when a sentence cannot be parsed.

use super::knowledge::DENIALS;
use super::parser::Parser;
use super::tokens::APOSTROPHES;
use crate::dialogue::error::Error;
use crate::spelling::closest;

/// Besides the denials of "know", these turn the sense of a sentence round.
const NEGATIVES: &[&str] = &[
    "no", "never", "nobody", "none", "neither", "nor", "isnt", "arent", "havent", "unable",
    "unsure",
];

pub struct Suggestions {
    known: &'static [&'static str],
    /// Whether they are claims, which can be denied.
    claims: bool,
}

#[rustfmt::skip]
pub const SPEECHES: Suggestions = Suggestions { claims: true, known: &[
    "I know", "I don't know", "I can't tell", "I know the numbers", "I don't know the numbers",
    "Now I know what they are", "I knew that", "I knew you didn't know", "You don't know",
    "I know that you don't know", "I know whether x is even", "Neither do I", "Nor can I", "So do I",
    "Me too", "Now I do", "nobody knows", "someone knows", "everybody knows", "x is even",
    "x is odd", "x is prime", "x is a square", "x is a multiple of 3", "x is not prime",
] };

#[rustfmt::skip]
pub const LINES: Suggestions = Suggestions { claims: false, known: &[
    "A sees x", "A knows x", "A is told x", "A: I don't know", "x in 1..9", "fact: nobody knows",
] };

impl Suggestions {
    /// Adds to an error the wording that is nearest to these words, if there are any. A few letters
    /// can reverse a sentence, so a denial is only offered a denial.
    pub fn suggest(&self, mut error: Error, words: Option<String>) -> Error {
        let Some(words) = words else { return error };
        let nearest = |denial| {
            closest(&words, self.known.iter().filter(|it| (self.claims && is_denial(it)) == denial))
        };
        let denial = self.claims && is_denial(&words);
        let Some((offer, slips)) = nearest(denial) else { return error };
        error.message += &format!("; the nearest wording that is understood is `{offer}`");
        // "I am stumped" denies without a word of denial, so a distant match settles nothing.
        let distant = self.claims && !denial && 3 * slips > words.len();
        if let Some((other, _)) = nearest(true).filter(|_| distant) {
            error.message += &format!(", or for a denial `{other}`");
        }
        error
    }
}

fn is_denial(words: &str) -> bool {
    let words = words.to_lowercase().replace(APOSTROPHES, "");
    words.split([' ', ',']).any(|word| DENIALS.contains(&word) || NEGATIVES.contains(&word))
}

impl Parser {
    /// The rest of the sentence, unless it has signs in it and so is more of a formula.
    pub fn plain_words(&self) -> Option<String> {
        let length = (0..).take_while(|&at| ![".", "\n"].contains(&self.peek(at))).count();
        let plain = |at| self.peek(at).starts_with(|c: char| c.is_alphanumeric() || c == ',');
        (length > 0 && (0..length).all(plain))
            .then(|| self.here().through(&self.ahead(length - 1).span).quoted())
    }
}
