//! The [`Outcome`] of an arithmetic claim, and the lists of rules and allowances. `docs/arithmetic.md`
//! has an example of each.

use std::ops::Range;

use super::Correction;

pub struct Outcome {
    pub range: Range<usize>,
    /// The part that is at fault, if it is false.
    pub focus: Range<usize>,
    pub ruling: Ruling,
    pub correction: Option<Box<Correction>>,
}

pub enum Ruling {
    /// Only what is false has an allowance.
    Decided(Decision, Option<Allowance>),
    Unread(WhyUnread),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum WhyUnread {
    /// It has a free variable, is undefined, is not understood, or may mean something else.
    Unknown,
    /// One bare number against another in prose, as in "8 = 31 moves".
    Label,
    /// Words that would make a false sum, but may not be meant as one.
    Phrase,
    TooLong,
    TooSlow,
    TooDeep,
}

#[derive(Clone, Debug)]
pub struct Decision {
    pub rule: Rule,
    pub holds: bool,
    /// What the side with the working comes to.
    pub computed: String,
    pub grounds: Grounds,
}

/// How a claim was decided, with the other values that a message needs.
#[derive(Clone, Debug)]
pub enum Grounds {
    /// It holds exactly.
    Exact,
    /// The result was compared with a printed number.
    Digits {
        printed: String,
        rounded: Option<String>,
    },
    /// The same, as the text says that it was rounded.
    AsStated,
    Sides {
        left: String,
        right: String,
    },
    Remainders {
        modulus: String,
        right: String,
    },
    Expanded,
    /// What is computed is the value of the working, in the form of the result.
    Value,
    /// The same for one side of several entries. `wrong` counts the first that differs, from 0.
    Entries {
        is_left: bool,
        wrong: Option<usize>,
    },
    /// The same, with these letters as they were given.
    Given(String),
    /// What is computed is the solution of the step before, for this letter.
    Step(String),
    /// The answer does not satisfy the step before.
    NewRoot,
    /// What a root makes of the other side, if that is not the same.
    Root(Option<String>),
    /// What is computed is the sum of so many entries.
    Total(usize),
    /// What is computed is the fact that settles it.
    Fact,
}

macro_rules! named {
    ($(#[$about:meta])* $kind:ident: $($variant:ident $name:literal)*) => {
        $(#[$about])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum $kind { $($variant,)* }

        impl $kind {
            pub const ALL: &[Self] = &[$(Self::$variant),*];

            /// As the JSON has it.
            pub fn name(self) -> &'static str {
                match self { $(Self::$variant => $name,)* }
            }
        }
    };
}

named! {
    /// The kind of claim that was decided.
    Rule:
    Equality "equality" Rounding "rounding" StatedPrecision "stated-precision"
    Comparison "comparison" Congruence "congruence" NamedModulus "named-modulus"
    Units "units" Vectors "vectors" Interval "interval" Totals "totals"
    Identity "identity" RationalIdentity "rational-identity" Equation "equation"
    GivenValues "given-values" Question "question" Words "words" Property "property"
}

named! {
    /// Why a claim that is false as it stands is no misprint. The first that applies is given.
    Allowance:
    Denied "denied" Asked "asked" GoesOn "goes-on" RunsOn "runs-on"
    NamedBase "named-base" NamedRing "named-ring" OtherArithmetic "other-arithmetic"
    LeadingZeros "leading-zeros" DecimalComma "decimal-comma" Label "label"
    OtherReading "other-reading" Range "range" PercentAsUnit "percent-as-unit"
    RunningTotal "running-total" OtherBrackets "other-brackets" MarkedOnce "marked-once"
    WholeQuotient "whole-quotient" Estimate "estimate" RoundedToWhole "rounded-to-whole"
    RoundedWorking "rounded-working"
}

impl Outcome {
    pub(super) fn new(range: Range<usize>, ruling: Ruling) -> Self {
        Self { focus: range.clone(), range, ruling, correction: None }
    }

    /// Leaves it unread if it is false and there is a doubt.
    pub(super) fn unless(mut self, why: WhyUnread, doubt: impl FnOnce() -> bool) -> Self {
        if self.ruling.holds() == Some(false) && doubt() {
            self.ruling = Ruling::Unread(why);
        }
        self
    }
}

impl Ruling {
    pub(super) const UNKNOWN: Self = Self::Unread(WhyUnread::Unknown);

    pub(super) fn holds(&self) -> Option<bool> {
        if let Self::Decided(decision, _) = self { Some(decision.holds) } else { None }
    }

    pub(super) fn is_wrong(&self) -> bool {
        matches!(self, Self::Decided(Decision { holds: false, .. }, None))
    }
}

impl Decision {
    pub(super) fn new(rule: Rule, holds: bool, computed: impl ToString, grounds: Grounds) -> Self {
        Self { rule, holds, computed: computed.to_string(), grounds }
    }
}
