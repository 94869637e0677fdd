//! Words the verdict on arithmetic: "it comes to 42, not 43".

use crate::arithmetic::{Allowance, Grounds, Rule};

pub fn on_relation(rule: Rule, holds: bool, grounds: &Grounds, computed: &str) -> String {
    match grounds {
        Grounds::Exact => "worked out exactly".into(),
        Grounds::Digits { .. } if holds => "the digits shown are right".into(),
        Grounds::Digits { rounded: Some(rounded), .. } => {
            format!("it comes to {computed}, which rounds to {rounded}")
        }
        Grounds::Digits { printed, .. } => format!("it comes to {computed}, not {printed}"),
        Grounds::AsStated if holds => "it is rounded as it says".into(),
        Grounds::AsStated => format!("it comes to {computed}, and is not rounded as it says"),
        Grounds::Sides { left, right } => {
            format!("the left side is {left} and the right side is {right}")
        }
        Grounds::Remainders { .. } if holds && rule == Rule::Congruence => "by remainders".into(),
        Grounds::Remainders { modulus, right } => {
            format!("modulo {modulus}, the left side is {computed} and the right side is {right}")
        }
        Grounds::Expanded if rule == Rule::RationalIdentity => {
            format!("over a common denominator, the two sides are {computed}")
        }
        Grounds::Expanded if holds => "both sides were expanded".into(),
        Grounds::Expanded => format!("the working comes to {computed}"),
        Grounds::Value if rule == Rule::Question => format!("what is asked comes to {computed}"),
        Grounds::Entries { is_left, .. } if !holds => {
            format!("the {} side comes to {computed}", if *is_left { "left" } else { "right" })
        }
        Grounds::Value | Grounds::Entries { .. } => format!("it comes to {computed}"),
        Grounds::Given(names) => format!("with {names} as given, it comes to {computed}"),
        Grounds::Step(unknown) => {
            format!("the step before has the solution {unknown} = {computed}")
        }
        Grounds::NewRoot => "the answer does not satisfy the step before".into(),
        Grounds::Root(None) => "it satisfies the equation".into(),
        Grounds::Root(Some(other)) => {
            format!("put into the equation, it makes one side {computed} and the other {other}")
        }
        Grounds::Total(entries) => format!("the {entries} entries add up to {computed}"),
        Grounds::Fact => computed.into(),
    }
}

/// It follows "false as it stands, but".
pub fn on_allowance(allowance: Allowance) -> &'static str {
    match allowance {
        Allowance::Denied => "the text says so itself",
        Allowance::Asked => "it is asked, and not stated",
        Allowance::GoesOn => "it seems to go on from what stands before it",
        Allowance::RunsOn => "it seems to run on into what follows it",
        Allowance::NamedBase => "it is true in the base that is named",
        Allowance::NamedRing => "it is true for the modulus or ring named nearby",
        Allowance::OtherArithmetic => "it is true in the kind of arithmetic that its section names",
        Allowance::LeadingZeros => "it has leading zeros, and is true in binary or as times of day",
        Allowance::DecimalComma => {
            "it is true if its commas are decimal signs; say so with --decimal-comma, or the marker `verify: decimal comma`"
        }
        Allowance::Label => "one bare number against another is usually a label",
        Allowance::OtherReading => "it is true on a less usual reading of its notation",
        Allowance::Range => "its dash seems to mark a range",
        Allowance::PercentAsUnit => "it is true if the percent sign is only a unit",
        Allowance::RunningTotal => "it reads as a running total",
        Allowance::OtherBrackets => "its brackets seem to mean something other than grouping",
        Allowance::MarkedOnce => "it is true if the scale or base of one side is meant for both",
        Allowance::WholeQuotient => "it is true with the remainder that its sentence speaks of",
        Allowance::Estimate => "it is given as someone's estimate",
        Allowance::RoundedToWhole => "it is true with the rounding that its sentence speaks of",
        Allowance::RoundedWorking => "it is true if the decimals in its working were rounded",
    }
}
