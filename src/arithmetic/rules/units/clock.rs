//! Checks sums of times, such as 11:30 + 2:00 = 1:30, which start again after twelve or twenty-four
//! hours.

use num_integer::Integer;
use num_traits::ToPrimitive;

use super::Quantities;
use crate::arithmetic::Ruling;
use crate::arithmetic::evaluate::Convention;
use crate::notation::{Kind, Relation};

/// In seconds.
const HALF_DAY: i64 = 12 * 3600;

impl Quantities<'_> {
    pub(super) fn on_the_clock(&self) -> Option<Ruling> {
        let is_time = self.result.tokens.iter().any(|token| token.kind == Kind::Clock);
        let has_only_times =
            self.working.written().iter().all(|token| super::unit(token).is_none());
        let is_sum = self.link.relation == Relation::Equal && self.works_with("+-");
        let seconds = |convention| {
            let values = self.statement.under(convention).values;
            let [worked, printed] =
                values.map(|it| Some(i64::from(it.ok()?.entries[0].as_integer()?.to_i32()?)));
            worked.zip(printed).filter(|_| is_sum && (is_time || has_only_times))
        };
        let (worked, printed) =
            seconds(Convention::Usual).filter(|_| self.agree(Convention::Usual) == Some(true))?;
        let wraps = |turn: i64| {
            (is_time || worked < 0) && printed < turn + 3600 && (worked - printed).abs() == turn
        };
        let holds = worked == printed
            || (worked > printed || worked < 3600) && (wraps(HALF_DAY) || wraps(2 * HALF_DAY));
        let is_lap = seconds(Convention::MinutesAndSeconds)
            .is_none_or(|(worked, printed)| worked == printed);
        let is_wrong =
            !is_lap && worked >= 0 && worked % 60 == 0 && (worked - printed) % HALF_DAY != 0;
        let (hours, minutes) = (if holds { printed } else { worked } / 60).div_rem(&60);
        let shown = if is_time {
            format!("{hours}:{minutes:02}")
        } else {
            format!("{hours} h {minutes} min")
        };
        (holds || is_wrong).then(|| self.ruling(holds, shown))
    }
}
