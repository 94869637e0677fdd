//! What checking finds. These are values: `wording` puts them into words.

use std::ops::Range;

use super::Rewording;
use crate::arithmetic::{Allowance, Correction, Decision, Grounds, Rule, WhyUnread};
use crate::document::{Fault, Placed, Span, starting_in};
use crate::puzzles::Entry;

/// Each list is in the order of the text.
#[derive(Default)]
pub struct Findings<'a> {
    pub claims: Vec<Claim<'a>>,
    pub unread: Vec<Placed<Unread>>,
    pub problems: Vec<Placed<Problem>>,
    /// Where the tables that have problems are wrong.
    pub misprints: Vec<Misprint>,
}

/// Some cells of a generated table that are not what is computed.
#[derive(Clone)]
pub struct Misprint {
    /// The span of the table's marker, which is also that of its problem.
    pub table: Span,
    pub range: Range<usize>,
    /// Whether these cells are right, and the fault is that others are missing beside them.
    pub is_omission: bool,
    pub right: String,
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
    /// The numbers to change so that it holds, where that is known.
    pub corrections: Vec<Correction>,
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
    /// It equals a fact, or has the answer's values, and nobody has said that it means them.
    Matched,
    Excused,
    Unaccounted,
    Wrong,
}

/// What a verdict rests on.
#[derive(Clone, Debug)]
pub enum Evidence {
    Relation {
        rule: Rule,
        holds: bool,
        grounds: Grounds,
    },
    Number(Lookup),
    Answer {
        comparison: Comparison,
        /// The answer as the program words it.
        meaning: String,
    },
    Ledger(Drift),
    /// How many steps a printed solution has, or why it fails.
    Replay(Result<usize, String>),
    /// A typed grid is the one of this name, or differs from it here.
    Grid {
        name: String,
        fault: Option<String>,
    },
}

/// How a number has come away from its ledger. `was` is the number that the ledger has.
#[derive(Clone, Debug)]
pub enum Drift {
    Changed {
        printed: String,
        was: String,
        fact: Option<String>,
    },
    Added,
    /// A number is gone from beside this one.
    Dropped {
        was: String,
        fact: Option<String>,
    },
    /// It was tied to this fact, which the program does not have.
    FactGone(String),
    /// It equalled some fact, and now equals none.
    Unmatched,
}

/// Who has said which fact a number is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TiedBy {
    Pin,
    /// It is printed by its name in the file of values.
    Name,
    /// It stands in a slot of the program's wording.
    Wording,
    Ledger,
}

/// What a puzzle's facts say of a number.
#[derive(Clone, Debug)]
pub enum Lookup {
    Tied {
        name: String,
        by: TiedBy,
    },
    /// It is tied to a fact that it is not equal to.
    Differs {
        name: String,
        by: TiedBy,
        printed: String,
    },
    /// It is not tied, and equals facts of these names.
    Matched(Vec<String>),
    /// It misses this fact only in its rounding.
    Misrounded {
        name: String,
        rounded: Option<String>,
    },
    /// It is no fact, and this is the nearest.
    Missed(Option<String>),
}

/// How an Answer line stands to the computed answer.
#[derive(Clone, Debug)]
pub enum Comparison {
    /// It is the bare values, or one of the program's wordings.
    Worded,
    /// It is in other words, and somebody has said that they mean the same.
    Reviewed,
    OtherWords,
    /// It lacks this word, which the wording has in square brackets.
    Lacks(String),
    /// This number, which is no parameter, stands before its values.
    Rival(String),
    /// Its words are not those that were accepted.
    Reworded(Vec<Rewording>),
    /// The numbers that differ, or all of them if they cannot be paired.
    Differs {
        printed: Vec<String>,
        computed: Vec<String>,
        corrections: Vec<Correction>,
    },
    LacksText(String),
    /// Its section does not print this grid right.
    LacksGrid(String),
    /// It also prints this number, which is no fact.
    Stray(String),
}

#[derive(Clone, Debug)]
pub enum Excused {
    Allowance(Allowance),
    /// The author's reason.
    Marker(String),
}

/// Something that looks like a claim, and got no verdict.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Unread {
    Relation(WhyUnread),
    /// The same, where a marker says that the author knows.
    Excused,
    StrayAnswer,
    /// An Answer line of a puzzle whose answer has no value.
    NothingToCompare,
    /// An Answer line that no program stands behind, and why.
    NotComputed(String),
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
    PackageNotLoaded(String),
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
        number: String,
        printed: String,
    },
    /// An earlier puzzle has the same number.
    NumberTaken {
        puzzle: String,
        number: String,
        by: String,
    },
    /// The words of a question are not those that were accepted.
    Reworded {
        puzzle: String,
        change: Rewording,
    },
    /// A question does not print a parameter. With no Solution label after it, it may be no question at all.
    Unprinted {
        puzzle: String,
        flag: String,
        value: String,
        has_label: bool,
    },
    /// A marker says that this puzzle's answer is not computed.
    HasProgram(String),
    /// Such a marker is under no heading, or in no chapter of the book.
    RiddleWithoutPlace,
    MissingPicture(String),
    /// The puzzle would replay what follows this label, and its section has none.
    NoSolutionPrinted(String),
    /// No section of the puzzle prints this list. `has_label` is as for `Unprinted`.
    NoListPrinted {
        puzzle: String,
        name: String,
        has_label: bool,
    },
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
            corrections: Vec::new(),
            excused: None,
            puzzle: None,
        }
    }

    pub(super) fn of_sum(
        range: Range<usize>,
        focus: Range<usize>,
        decision: Decision,
        allowance: Option<Allowance>,
    ) -> Self {
        let verdict = match (decision.holds, allowance) {
            (true, _) => Verdict::Confirmed,
            (false, Some(_)) => Verdict::Excused,
            (false, None) => Verdict::Wrong,
        };
        let evidence = Evidence::Relation {
            rule: decision.rule,
            holds: decision.holds,
            grounds: decision.grounds,
        };
        Self {
            focus,
            excused: allowance.map(Excused::Allowance),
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
            Evidence::Number(_) | Evidence::Ledger(_) => ClaimKind::Number,
            Evidence::Answer { .. } => ClaimKind::Answer,
            Evidence::Replay(_) | Evidence::Grid { .. } => ClaimKind::Solution,
        }
    }

    /// An Answer line never can be, nor a grid, nor a number that goes against its tie or its ledger.
    pub(crate) fn can_be_excused(&self) -> bool {
        !matches!(
            self.evidence,
            Evidence::Answer { .. }
                | Evidence::Ledger(_)
                | Evidence::Grid { .. }
                | Evidence::Number(Lookup::Differs { .. })
        )
    }

    /// The name of the rule or the allowance that gave the verdict.
    pub fn rule(&self) -> &'static str {
        match (&self.excused, &self.evidence) {
            (Some(Excused::Allowance(allowance)), _) => allowance.name(),
            (Some(Excused::Marker(_)), _) => "marker",
            (None, Evidence::Relation { rule, .. }) => rule.name(),
            (None, Evidence::Number(lookup)) => match lookup {
                Lookup::Tied { by: TiedBy::Pin, .. } | Lookup::Differs { by: TiedBy::Pin, .. } => {
                    "pin"
                }
                Lookup::Differs { by: TiedBy::Ledger, .. } => "ledger",
                _ => "fact",
            },
            (None, Evidence::Answer { comparison, .. }) => match comparison {
                Comparison::OtherWords | Comparison::Lacks(_) | Comparison::Rival(_) => "wording",
                Comparison::Reworded(_) => "ledger",
                _ => "answer",
            },
            (None, Evidence::Ledger(_)) => "ledger",
            (None, Evidence::Replay(_)) => "replay",
            (None, Evidence::Grid { .. }) => "grid",
        }
    }
}

impl Findings<'_> {
    /// The claims must be in order.
    pub(crate) fn verdict_on_number(&self, range: &Range<usize>) -> Option<Verdict> {
        let here = starting_in(&self.claims, &(range.start..range.start + 1), |it| it.range.start);
        let own = here.iter().filter(|it| it.range == *range && it.kind() == ClaimKind::Number);
        own.map(|claim| claim.verdict).max()
    }
}

impl Drift {
    pub fn was(&self) -> Option<&str> {
        match self {
            Self::Changed { was, .. } | Self::Dropped { was, .. } => Some(was),
            _ => None,
        }
    }
}

impl Comparison {
    pub fn verdict(&self) -> Verdict {
        match self {
            Self::Worded | Self::Reviewed => Verdict::Confirmed,
            Self::OtherWords => Verdict::Matched,
            Self::Lacks(_) | Self::Rival(_) | Self::Reworded(_) => Verdict::Unaccounted,
            Self::Differs { .. } | Self::LacksText(_) | Self::LacksGrid(_) | Self::Stray(_) => {
                Verdict::Wrong
            }
        }
    }
}

impl Problem {
    /// Whether a marker is mistyped, whatever puzzles the book has.
    pub(super) fn is_of_spelling(&self) -> bool {
        matches!(
            self,
            Self::NotQuiteMarker
                | Self::UnknownMarker { .. }
                | Self::MalformedMarker(_)
                | Self::UnclosedMarker
                | Self::StrayEnd
        )
    }

    pub fn is_wrong_table(&self) -> bool {
        matches!(
            self,
            Self::StaleTable
                | Self::StaleTableNotUtf8
                | Self::EditedTable { .. }
                | Self::WrongCopy(_)
        )
    }

    /// Whether it is a mistake however the manuscript is checked.
    pub fn is_error(&self) -> bool {
        !matches!(
            self,
            Self::NeedlessExcuse
                | Self::PackageNotLoaded(_)
                | Self::LoneTitle { .. }
                | Self::NearTitle { .. }
                | Self::WrongNumber { .. }
                | Self::NumberTaken { .. }
                | Self::Unprinted { .. }
                | Self::RiddleWithoutPlace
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
    pub const ALL: [Self; 5] =
        [Self::Confirmed, Self::Matched, Self::Excused, Self::Unaccounted, Self::Wrong];

    pub fn name(self) -> &'static str {
        match self {
            Self::Confirmed => "confirmed",
            Self::Matched => "matched",
            Self::Excused => "excused",
            Self::Unaccounted => "unaccounted",
            Self::Wrong => "wrong",
        }
    }
}
