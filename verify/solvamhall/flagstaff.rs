//! No. 39, The Snail on the Flagstaff.
//!
//! A snail climbs by day and slips back by night. On which day does it reach the top? The last
//! day's climb is not followed by a slip.

use verify::prelude::*;

#[derive(Parser)]
pub struct Flagstaff {
    /// The height of the staff, in feet.
    #[arg(long, default_value_t = 12, within = 1..=1_000_000)]
    height: u64,
    /// Feet climbed each day.
    #[arg(long, default_value_t = 3, within = 1..=1_000_000)]
    climb: u64,
    /// Feet slipped each night.
    #[arg(long, default_value_t = 2, within = 0..=1_000_000)]
    slip: u64,
}

const SIR_HUGH: u64 = 6;
const HIS_SHADOW: u64 = 3;

impl Puzzle for Flagstaff {
    const TITLE: &str = "The Snail on the Flagstaff";
    const NUMBER: Option<u32> = Some(39);
    const KNOWN: &[Known] = &[
        Known::answer("--height 20", "18"),
        Known::answer("--height 3 --slip 5", "1"),
        Known::answer("--slip 3", "no solution"),
        Known::refusal("--height 0", "from 1 to 1000000"),
    ];

    fn solve(&self) -> Result<Report> {
        let (last_start, gain) =
            (self.height.saturating_sub(self.climb), self.climb.saturating_sub(self.slip));
        // A snail that gets there at all gains at least a foot a day.
        let mut at = 0;
        let watched = (1..=self.height).find(|_| {
            let dusk = at + self.climb;
            at = dusk.saturating_sub(self.slip);
            dusk >= self.height
        });

        let report = Report::by("setting the last day's climb aside");
        if gain == 0 && last_start > 0 {
            let report = report.no_solution("each night undoes the day's climb");
            return Ok(report.none_found_again("watching the snail", watched));
        }
        let nights = last_start.div_ceil(gain.max(1));
        Ok(report
            .answer("days", nights + 1)
            .worded("{days} [days]")
            .unprinted("--height", "the reader finds it from the shadows")
            .given("Sir Hugh's height", SIR_HUGH)
            .given("Sir Hugh's shadow", HIS_SHADOW)
            .fact("the staff's shadow", ratio(self.height * HIS_SHADOW, SIR_HUGH))
            .fact("gain in a day and a night", gain)
            .fact("nights", nights)
            .fact("height on the last morning", nights * gain)
            .found_again("watching the snail", "days", watched)
            .not_computed("the height of the staff", "Dudeney measures it from his pictures"))
    }
}

puzzle!(Flagstaff);
