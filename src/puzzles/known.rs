//! [`Known`] results: what a puzzle must give at other parameters than the book's. Its test tries
//! each.

use itertools::Itertools;

use super::{Book, Entry};

/// What a puzzle must give for some flags. They are parted by spaces, except within single quotes.
///
/// ```
/// use verify::prelude::*;
/// const KNOWN: &[Known] = &[Known::answer("--side 1", "7"), Known::refusal("--side -1", "from 0 to")];
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Known {
    flags: &'static str,
    about: About,
    expected: &'static str,
}

#[derive(Clone, Copy, Debug)]
enum About {
    Answer,
    Fact(&'static str),
    Refusal,
}

impl Known {
    /// The answer's values, parted by semicolons.
    pub const fn answer(flags: &'static str, values: &'static str) -> Self {
        Self { flags, about: About::Answer, expected: values }
    }

    /// The name of a fact or of one value of the answer, and its value as the report prints it.
    pub const fn fact(flags: &'static str, name: &'static str, value: &'static str) -> Self {
        Self { flags, about: About::Fact(name), expected: value }
    }

    /// Part of the message with which the flags are refused.
    pub const fn refusal(flags: &'static str, words: &'static str) -> Self {
        Self { flags, about: About::Refusal, expected: words }
    }

    /// What the puzzle gives instead, if anything.
    #[doc(hidden)]
    pub fn failure(&self, book: &Book, entry: &Entry) -> Option<String> {
        let Self { flags, about, expected } = *self;
        // A shell's rules would not do: `#`, `\` and `"` are plain text here, as in `--grid #.#`.
        let pieces = flags.split('\'').enumerate();
        let words = pieces.flat_map(|(i, piece)| {
            if i % 2 == 1 { vec![piece] } else { piece.split_whitespace().collect() }
        });
        let parsed = entry.command().no_binary_name(true).try_get_matches_from(words);
        let found = match (
            parsed.map_err(Into::into).and_then(|flags| book.solve_with(entry, &flags)),
            about,
        ) {
            (Err(refusal), About::Refusal) if format!("{refusal:#}").contains(expected) => {
                return None;
            }
            (Err(refusal), _) => format!("a refusal: {refusal:#}"),
            (Ok(solved), _) if !solved.passed() => {
                format!("that {}", solved.failures().iter().join(", and "))
            }
            (Ok(solved), About::Refusal) => format!("the answer {}", solved.answer()),
            (Ok(solved), About::Answer) => solved.answer(),
            (Ok(solved), About::Fact(wanted)) => {
                let fact = solved.report.values().find(|(name, _)| name == wanted);
                fact.map_or(format!("no fact `{wanted}`"), |(_, value)| value.to_string())
            }
        };
        (found != expected)
            .then(|| format!("{} {flags}: expected {expected}, found {found}", entry.id()))
    }
}
