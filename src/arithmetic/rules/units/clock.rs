//! Times such as 2:30, which start again after twelve or twenty-four hours.

use num_integer::Integer;
use num_traits::ToPrimitive;

use super::{Sum, units};
use crate::arithmetic::Finding;
use crate::arithmetic::chain::Side;
use crate::arithmetic::dimension::PlainTerms;
use crate::arithmetic::evaluate::rational_of;
use crate::notation::{Kind, Relation, Token, Unit};

/// In seconds.
const HALF_DAY: i64 = 12 * 3600;

impl Sum<'_> {
    pub(super) fn is_colon(&self, token: &Token) -> bool {
        matches!(token.kind, Kind::Unit(_)) && self.text(token) == ":"
    }

    /// A side in seconds, with the two parts of each time in these units.
    fn seconds(&self, side: &Side, names: [&str; 2]) -> Option<i64> {
        let mut tokens = side.tokens.clone();
        for at in (0..tokens.len()).filter(|&at| self.is_colon(&side.tokens[at])) {
            tokens[at].kind = Kind::Unit(Unit::named(names[0])?);
            tokens.get_mut(at + 2)?.kind = Kind::Unit(Unit::named(names[1])?);
        }
        Some(rational_of(&tokens).filter(|it| it.is_integer())?.to_i32()?.into())
    }

    pub(super) fn on_the_clock(&self) -> Option<Finding> {
        let [working, result] = self.dimensions(PlainTerms::Refused);
        let is_time = self.result.tokens.iter().any(|token| self.is_colon(token));
        let has_only_times =
            units(&self.working.tokens).all(|(_, it)| ["", ":"].contains(&self.text(it)));
        let is_sum = self.link.relation == Relation::Equal && self.works_with("+-");
        (is_sum && working.is_some() && working == result && (is_time || has_only_times))
            .then_some(())?;

        let read = |names| self.seconds(self.working, names).zip(self.seconds(self.result, names));
        let (worked, printed) = read(["h", "min"])?;
        let wraps = |turn: i64| {
            (is_time || worked < 0) && printed < turn + 3600 && (worked - printed).abs() == turn
        };
        let holds = worked == printed
            || (worked > printed || worked < 3600) && (wraps(HALF_DAY) || wraps(2 * HALF_DAY));
        let is_lap = read(["min", "s"]).is_none_or(|(worked, printed)| worked == printed);
        (holds || !is_lap && worked >= 0 && worked % 60 == 0 && (worked - printed) % HALF_DAY != 0)
            .then_some(())?;
        let (hours, minutes) = (if holds { printed } else { worked } / 60).div_rem(&60);
        let shown = if is_time {
            format!("{hours}:{minutes:02}")
        } else {
            format!("{hours} h {minutes} min")
        };
        let note = format!("it comes to {shown}");
        Some(self.passage.finding(self.block, self.link.range(), holds, shown, note))
    }
}
