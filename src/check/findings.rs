//! What checking finds. These are values: `wording` puts them into words.

use std::ops::Range;

use super::ledger::{Listed, Move};
use crate::arithmetic::{Excuse, Finding, Rule, Stop, Unit, Working};
use crate::document::{Fault, Placed};
use crate::puzzles::Entry;

/// Each list is in the order of the text.
#[derive(Default)]
pub struct Findings<'a> {
    pub claims: Vec<Claim<'a>>,
    pub unread: Vec<Placed<Unread>>,
    pub problems: Vec<Placed<Problem>>,
    /// Every number in a section, if there are ledgers to hold them to.
    pub listed: Vec<Listed>,
    pub moves: Vec<Move<'a>>,
}

/// Something that the manuscript says, and whether it holds.
#[derive(Clone)]
pub struct Claim<'a> {
    pub range: Range<usize>,
    /// The part to point at when the claim does not hold.
    pub focus: Range<usize>,
    pub verdict: Verdict,
    pub evidence: Evidence,
    /// The value that it was checked against, or the nearest one.
    pub computed: Option<String>,
    pub excused: Option<Excused>,
    /// The puzzle whose section it stands in.
    pub puzzle: Option<&'a Entry>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ClaimKind {
    Answer,
    Arithmetic,
    Number,
    Solution,
}

/// Best first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Verdict {
    Confirmed,
    Excused,
    Unaccounted,
    Wrong,
}

/// What a verdict rests on.
#[derive(Clone, Debug)]
pub enum Evidence {
    Relation {
        rule: &'static Rule,
        holds: bool,
        working: Working,
    },
    Number {
        pinned: bool,
        lookup: Lookup,
    },
    Answer(Comparison),
    Ledger(Drift),
    /// How many steps a printed solution has, or why it fails.
    Replay(Result<usize, String>),
}

/// How a number has come away from its ledger. Each names the facts that it stood for.
#[derive(Clone, Debug)]
pub enum Drift {
    Changed {
        facts: Vec<String>,
    },
    Added,
    /// A number is gone from beside this one.
    Dropped {
        facts: Vec<String>,
    },
    /// The number is as it was, and its facts have a new value.
    Moved {
        facts: Vec<String>,
        is_constant: bool,
    },
    /// Its facts no longer agree. Each comes with its value, unless it is gone.
    Diverged(Vec<(String, Option<String>)>),
}

/// Why an Answer line with the right values is not confirmed. Each holds the word at fault.
#[derive(Clone, Debug)]
pub enum Misworded {
    Denies(String),
    InPlaceOf {
        found: String,
        wanted: String,
    },
    Lacks(String),
    OutOfOrder(String),
    /// Another number that is offered as the answer.
    Rival(String),
    /// The ledger has this word, and the line has not.
    Lost(String),
}

/// What a puzzle's facts say of a number.
#[derive(Clone, Debug)]
pub enum Lookup {
    /// It is a fact of any of these names.
    Found(Vec<String>),
    /// It is a size such as 4 × 4, each of whose parts is a fact.
    Parts(Vec<String>),
    /// It misses this fact only in its rounding.
    Misrounded { name: String, rounded: Option<String> },
    /// It is no fact, and this is the nearest.
    Missed(Option<String>),
}

/// How an Answer line stands to the computed answer.
#[derive(Clone, Debug)]
pub enum Comparison {
    /// Each value after its name, and the words that matter which the line has.
    Agrees {
        values: Vec<(String, String)>,
        words: Vec<String>,
    },
    Misworded(Misworded),
    /// The numbers that it prints.
    Differs(Vec<String>),
    LacksText(String),
    /// It also prints this number, which is no fact.
    Stray(String),
}

#[derive(Clone, Debug)]
pub enum Excused {
    Guess(&'static Excuse),
    /// The author's reason.
    Marker(String),
}

/// Something that looks like a claim, and got no verdict.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Unread {
    Relation(Stop),
    /// One bare number against another in prose.
    Label,
    /// Either of those, where a marker says that the author knows.
    Excused,
    StrayAnswer,
    /// An Answer line of a puzzle whose answer has no value.
    NothingToCompare,
    /// An Answer line with a sign that the computed answer is not said to have.
    Unit(Unit),
    /// An included file that `verify update` wrote, outside the book that could check it.
    GeneratedFile,
    Fault(Fault),
}

/// Trouble that is not a claim.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Problem {
    /// A comment that is all but a marker.
    NotQuiteMarker,
    UnknownMarker {
        keyword: String,
        nearest: Option<String>,
    },
    /// It holds the forms that the marker may take.
    MalformedMarker(&'static str),
    UnclosedMarker,
    StrayEnd,
    /// Why a marker's puzzle or table cannot be had.
    Unavailable(String),
    NeedlessExcuse,
    PinOutsideSection,
    PinWithoutNumber,
    UnknownFact {
        puzzle: String,
        name: String,
        nearest: Option<String>,
    },
    SharedTitle(Vec<String>),
    NearTitle {
        puzzle: String,
        title: &'static str,
    },
    /// A title that may be someone else's, since nothing else ties it to the puzzle.
    LoneTitle {
        puzzle: String,
    },
    WrongNumber {
        puzzle: String,
        number: u32,
        printed: u32,
    },
    MissingPicture(String),
    /// The puzzle would replay what follows this label, and its section has none.
    NoSolutionPrinted(String),
    StaleTable,
    /// A stale table in a file that is never rewritten, because of its encoding.
    StaleTableNotUtf8,
    /// What stands between a table's markers cannot be shown to be generated.
    EditedTable {
        has_seal: bool,
        /// The lines that it has (`+`) and lacks (`-`), against the right table.
        difference: Vec<String>,
    },
    /// A table in a file that pandoc converts prints something else. It holds the difference.
    WrongCopy(Vec<String>),
}

impl<'a> Claim<'a> {
    pub(super) fn new(
        range: Range<usize>,
        verdict: Verdict,
        evidence: Evidence,
        computed: Option<String>,
    ) -> Self {
        Self {
            focus: range.clone(),
            range,
            verdict,
            evidence,
            computed,
            excused: None,
            puzzle: None,
        }
    }

    pub(super) fn of_sum(
        rule: &'static Rule,
        Finding { range, focus, decision, excuse }: Finding,
    ) -> Self {
        let verdict = match (decision.holds, excuse) {
            (true, _) => Verdict::Confirmed,
            (false, Some(_)) => Verdict::Excused,
            (false, None) => Verdict::Wrong,
        };
        let evidence =
            Evidence::Relation { rule, holds: decision.holds, working: decision.working };
        Self {
            focus,
            excused: excuse.map(Excused::Guess),
            ..Self::new(range, verdict, evidence, Some(decision.computed))
        }
    }

    /// Whether the author needs to look at it.
    pub fn is_doubtful(&self) -> bool {
        self.verdict >= Verdict::Unaccounted
    }

    pub fn kind(&self) -> ClaimKind {
        match self.evidence {
            Evidence::Relation { .. } => ClaimKind::Arithmetic,
            Evidence::Number { .. } | Evidence::Ledger(_) => ClaimKind::Number,
            Evidence::Answer(_) => ClaimKind::Answer,
            Evidence::Replay(_) => ClaimKind::Solution,
        }
    }

    /// Whether its fact has moved since it was accepted.
    pub fn is_stale(&self) -> bool {
        matches!(self.evidence, Evidence::Ledger(Drift::Moved { .. } | Drift::Diverged(_)))
    }

    /// Those of a confirmed Answer line.
    pub fn words_that_matter(&self) -> &[String] {
        if let Evidence::Answer(Comparison::Agrees { words, .. }) = &self.evidence {
            words
        } else {
            &[]
        }
    }

    /// The name of the rule or the excuse that gave the verdict.
    pub fn rule(&self) -> &'static str {
        match (&self.excused, &self.evidence) {
            (Some(Excused::Guess(excuse)), _) => excuse.name,
            (Some(Excused::Marker(_)), _) => "marker",
            (None, Evidence::Relation { rule, .. }) => rule.name,
            (None, Evidence::Number { pinned: true, .. }) => "pin",
            (None, Evidence::Number { .. }) => "fact",
            (None, Evidence::Answer(Comparison::Misworded(_))) => "wording",
            (None, Evidence::Answer(_)) => "answer",
            (None, Evidence::Ledger(_)) => "ledger",
            (None, Evidence::Replay(_)) => "replay",
        }
    }
}

impl Problem {
    /// Whether it is a mistake however the manuscript is checked.
    pub fn is_error(&self) -> bool {
        !matches!(
            self,
            Self::NeedlessExcuse
                | Self::LoneTitle { .. }
                | Self::NearTitle { .. }
                | Self::WrongNumber { .. }
                | Self::MissingPicture(_)
                | Self::NoSolutionPrinted(_)
        )
    }
}

impl ClaimKind {
    pub fn name(self) -> &'static str {
        match self {
            Self::Answer => "answer",
            Self::Arithmetic => "arithmetic",
            Self::Number => "number",
            Self::Solution => "solution",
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
