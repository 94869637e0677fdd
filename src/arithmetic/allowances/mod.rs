//! Finds the reason, if there is one, why a false relation is not a misprint.
//!
//! An allowance needs evidence: the text says so, or the notation has a second reading on which the
//! relation is true. It can only turn "wrong" into "excused", and a strict check ignores it. This
//! file tries the allowances in turn, and `notation`, `numbers`, `rounded` and `words` hold their
//! tests.

mod notation;
mod numbers;
mod rounded;
mod words;

use super::Allowance;
use super::chain::Link;
use super::decide::Statement;
use super::evidence::TextEvidence;
use crate::exact::Rational;
use crate::notation::{Kind, Relation, Token};

/// In sides. Nothing is said of a longer chain as a whole.
const LONGEST_CHAIN: usize = 20;

/// All that an allowance may look at.
pub struct FalseRelation<'a> {
    pub link: Link<'a>,
    /// With any given values in the place of their letters.
    pub statement: &'a Statement<'a>,
    /// The run of tokens that its chain is a part of.
    pub run: &'a [Token],
    pub evidence: TextEvidence<'a>,
}

impl FalseRelation<'_> {
    /// The allowances that do not depend on its numbers. What is said of a chain is said of each link.
    pub fn allowance_in_words(&self) -> Option<Allowance> {
        let sides = &self.link.chain.sides;
        let whole = sides[0].range.start..sides[sides.len() - 1].range.end;
        let of_chain = (3..=LONGEST_CHAIN)
            .contains(&sides.len())
            .then(|| self.evidence.at(&whole).mood())
            .flatten();
        (of_chain.or_else(|| self.evidence.mood()))
            .or_else(|| self.goes_on().then_some(Allowance::GoesOn))
            .or_else(|| self.runs_on().then_some(Allowance::RunsOn))
    }

    pub fn allowance(&self) -> Option<Allowance> {
        let applies = |allowance: &Allowance| match allowance {
            Allowance::Denied | Allowance::Asked | Allowance::GoesOn | Allowance::RunsOn => None,
            Allowance::NamedBase => self.holds_in_named_base(),
            Allowance::NamedRing => self.holds_for_named_modulus(),
            Allowance::OtherArithmetic => self.holds_in_named_arithmetic(),
            Allowance::LeadingZeros => self.holds_as_padded(),
            Allowance::DecimalComma => self.holds_with_decimal_commas(),
            Allowance::Label => Some(self.link.is_label()),
            Allowance::OtherReading => self.holds_on_other_reading(),
            Allowance::Range => self.is_range(),
            Allowance::PercentAsUnit => self.is_in_percentage_points(),
            Allowance::RunningTotal => self.is_running_total(),
            Allowance::OtherBrackets => self.brackets_mean_more(),
            Allowance::MarkedOnce => self.is_marked_once(),
            Allowance::WholeQuotient => self.drops_remainder(),
            Allowance::Estimate => self.is_estimate(),
            Allowance::RoundedToWhole => self.is_rounded_as_said(),
            Allowance::RoundedWorking => self.has_rounded_working(),
        } == Some(true);
        self.allowance_in_words().or_else(|| Allowance::ALL.iter().copied().find(applies))
    }

    /// Whether it is laid out as something other than a sum: with dashes for blanks, as in
    /// `5 = - 4 - 1`, or with strings of digits such as 00238.
    pub fn is_no_sum(&self) -> bool {
        let is_hyphen = |token: &Token| token.kind.is_sign("-") && token.range.len() == 1;
        let has_blanks = matches!(&self.link.right.tokens[..], [first, next, third, ..]
            if is_hyphen(first) && is_hyphen(third) && !first.touches(next));
        let has_base = self.link.left.tokens.iter().any(|token| token.kind.is_sign("_"));
        self.link.chain.in_prose && has_blanks || self.is_padded(4) && !has_base
    }

    /// Whether it has a number with leading zeros, of at least so many digits.
    fn is_padded(&self, digits: usize) -> bool {
        let is_padded = |it: &Token| matches!(&it.kind, Kind::Numeral(n) if n.is_padded() && n.digits.len() >= digits);
        self.link.tokens().any(is_padded)
    }

    /// The two sides of an equation, if both are fractions.
    fn equated(&self) -> Option<(Rational, Rational)> {
        let [left, right] = self.statement.numbers().ok()?.map(|it| it.as_rational());
        left.zip(right).filter(|_| self.link.relation == Relation::Equal)
    }
}
