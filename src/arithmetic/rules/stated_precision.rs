//! A result that says how it was rounded: "3 s.f.", "to two places", "to the nearest ten".

use std::ops::Range;

use super::{Decision, How, Rule, Working};
use crate::arithmetic::chain::Link;
use crate::arithmetic::evaluate::evaluate;
use crate::arithmetic::evidence::Rounding;
pub use crate::arithmetic::evidence::Stated;
use crate::arithmetic::rounding::{in_decimals, rounds_to};
use crate::arithmetic::{Finding, Passage};
use crate::document::Block;
use crate::exact::{Number, whole};
use crate::notation::Expr;

pub const RULE: Rule =
    Rule { name: "stated-precision", example: "1000/7 = 140 (2 s.f.)", how: How::Evidence };

impl Stated {
    /// The decision on a link that ends in the result of which this is said.
    pub fn decide(self, link: &Link) -> Option<Decision> {
        let is_last = link.index + 1 == link.chain.relations.len();
        (is_last && link.relation.equates() && link.modulus().is_none()).then_some(())?;
        let worked = link.left.value.as_ref().ok()?;
        let (holds, place) = self.is_met(worked, link.right.expr.as_ref()?)?;
        let shown = in_decimals(worked, place.min(0).unsigned_abs() + 2);
        let note = match holds {
            true => "it is rounded as it says".into(),
            false => format!("it comes to {shown}, and is not rounded as it says"),
        };
        Some(Decision { holds, computed: worked.to_string(), working: Working::Said(note) })
    }

    /// Whether a printed number is rounded in this way, and to which power of ten.
    fn is_met(self, worked: &Number, printed: &Expr) -> Option<(bool, i32)> {
        let (numeral, place) = (printed.as_bare()?, self.place(&worked.bounds().middle())?);
        let (printed, unit) = (evaluate(printed).ok()?.as_rational()?, whole(10).pow(place));
        // Printed more finely than is said, it is about something else.
        (numeral.exponent >= place.min(0) && (&printed / &unit).is_integer()).then_some(())?;
        // Below zero, "up" may mean either way.
        let is_positive = worked.sign()?.is_gt();
        let floor = |sign: i32| {
            let units = (&(worked * sign) * unit.recip()).floor().filter(|_| is_positive)?;
            Some(whole(units * sign) * &unit)
        };
        let holds = match self.rounding {
            Rounding::Nearest => rounds_to(worked, &printed, &unit)?,
            Rounding::Down => floor(1)? == printed,
            Rounding::Up => floor(-1)? == printed,
        };
        Some((holds, place))
    }

    /// The finding that a printed number is rounded in this way, if it is.
    pub fn confirm(
        self,
        passage: &Passage,
        block: &Block,
        range: Range<usize>,
        worked: &Number,
        printed: &Expr,
    ) -> Option<Finding> {
        let (holds, _) = self.is_met(worked, printed)?;
        let note = "it is rounded as it says".into();
        holds.then(|| passage.finding(block, range, true, worked.to_string(), note))
    }
}
