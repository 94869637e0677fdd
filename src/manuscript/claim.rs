//! What checking a manuscript finds.

use std::ops::Range;

/// Something that the manuscript says, and whether it holds.
#[derive(Clone, Debug)]
pub struct Claim {
    pub kind: ClaimKind,
    pub range: Range<usize>,
    /// The part to point at when the claim does not hold.
    pub focus: Range<usize>,
    pub verdict: Verdict,
    /// The value that it was checked against, or the nearest one.
    pub computed: Option<String>,
    /// The verdict in a few words.
    pub note: String,
    /// The puzzle whose section it stands in, as `chapter/name`.
    pub puzzle: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ClaimKind {
    Answer,
    Arithmetic,
    Number,
}

/// Best first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Verdict {
    Confirmed,
    Excused,
    Unaccounted,
    Wrong,
}

impl Claim {
    pub(super) fn new(
        kind: ClaimKind,
        range: Range<usize>,
        verdict: Verdict,
        computed: Option<String>,
        note: String,
    ) -> Self {
        Self { kind, focus: range.clone(), range, verdict, computed, note, puzzle: None }
    }

    /// Whether the author needs to look at it.
    pub fn is_doubtful(&self) -> bool {
        self.verdict >= Verdict::Unaccounted
    }
}

impl ClaimKind {
    pub fn name(self) -> &'static str {
        match self {
            Self::Answer => "answer",
            Self::Arithmetic => "arithmetic",
            Self::Number => "number",
        }
    }
}

impl Verdict {
    pub const ALL: [Self; 4] = [Self::Confirmed, Self::Excused, Self::Unaccounted, Self::Wrong];

    pub fn name(self) -> &'static str {
        match self {
            Self::Confirmed => "confirmed",
            Self::Excused => "excused",
            Self::Unaccounted => "unaccounted",
            Self::Wrong => "wrong",
        }
    }
}

/// Trouble that is not a claim, such as an unclosed formula or a misspelt marker.
#[derive(Clone, Debug)]
pub struct Problem {
    pub range: Range<usize>,
    /// An error fails the check, and a note does not.
    pub is_error: bool,
    /// Whether it is arithmetic that could not be checked, which a marker may excuse.
    pub excusable: bool,
    pub message: String,
    pub help: Option<String>,
}

impl Problem {
    pub fn error(range: Range<usize>, message: impl Into<String>) -> Self {
        Self { range, is_error: true, excusable: false, message: message.into(), help: None }
    }

    pub fn note(range: Range<usize>, message: impl Into<String>) -> Self {
        Self { is_error: false, ..Self::error(range, message) }
    }

    pub fn help(self, help: impl Into<String>) -> Self {
        Self { help: Some(help.into()), ..self }
    }
}
