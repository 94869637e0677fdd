//! The problems that a reader can report, such as an unclosed formula or a missing include.

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Fault {
    /// A formula, comment, fence, group or environment has no end. It holds the opener.
    Unclosed(String),
    /// An included file cannot be had.
    Missing { path: String, why: String },
    /// An include is of a kind that the reader does not follow. Its path is as it is written.
    NotFollowed { path: String, why: &'static str },
    /// An include would pass a stated limit, which reads as a sentence.
    IncludeLimit { path: String, limit: String },
    /// A file includes itself, perhaps through others.
    Cycle { path: String },
    /// A macro or a function goes on expanding.
    Runaway { name: String },
    /// A stated limit is passed. It reads as a sentence: "groups are nested more than 100 deep".
    Limit(String),
    /// The typesetter would stop here too.
    Syntax(String),
    /// A value is printed by a name that nothing defines.
    Undefined(String),
    /// Text is made by code that is not run. It reads as a noun: "this loop".
    NotRun(String),
    /// Something is missing from the text that the reader was given. It reads as a sentence.
    Lost(String),
}

impl Fault {
    pub fn long_formula() -> Self {
        Self::Limit(format!("a formula is longer than {} characters", super::LONGEST_FORMULA))
    }

    /// Whether a file was not read where it is included.
    pub fn leaves_out_a_file(&self) -> bool {
        match self {
            Self::Missing { .. }
            | Self::NotFollowed { .. }
            | Self::IncludeLimit { .. }
            | Self::Cycle { .. } => true,
            Self::Unclosed(_)
            | Self::Runaway { .. }
            | Self::Limit(_)
            | Self::Syntax(_)
            | Self::Undefined(_)
            | Self::Lost(_)
            | Self::NotRun(_) => false,
        }
    }
}
