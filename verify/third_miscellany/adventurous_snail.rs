//! No. 106, The Adventurous Snail.
//!
//! The slope that drags him back at night drags by day too, and on the way down it helps him.

use verify::prelude::*;

#[derive(Parser)]
pub struct AdventurousSnail {
    /// Height of the wall, in feet.
    #[arg(long, default_value_t = 20, within = 1..=10_000)]
    wall: u64,
    /// Feet gained in a day's climbing.
    #[arg(long, default_value_t = 3, within = 1..=1000)]
    climb: u64,
    /// Feet slipped in a night.
    #[arg(long, default_value_t = 2, within = 0..=1000)]
    slip: u64,
}

impl Puzzle for AdventurousSnail {
    const TITLE: &str = "The Adventurous Snail";
    const NUMBER: Option<u32> = Some(106);
    const KNOWN: &[Known] = &[
        Known::fact("--wall 12", "day at the top", "10"),
        Known::answer("--wall 3 --climb 2 --slip 0", "3"),
        Known::refusal("--slip 3", "never"),
    ];

    fn solve(&self) -> Result<Report> {
        let Self { wall, climb, slip } = *self;
        ensure!(climb > slip || climb >= wall, "he never gets up: --climb must exceed --slip");
        let gain = climb.saturating_sub(slip);
        let before = wall.saturating_sub(climb).div_ceil(gain.max(1));
        let downhill = climb + 2 * slip;
        // He may have daylight to spare at the top. `left` is in feet, multiplied by `climb`.
        let spare = before * gain + climb - wall;
        let left = (wall * climb).saturating_sub(spare * downhill + slip * climb);
        let after = left.div_ceil((downhill + slip) * climb);
        Ok(Report::by("dividing each side by a day's progress")
            .answer("days", before + 1 + after)
            .worded("{days} [days]")
            .fact("days before the last climb", before)
            .fact("height before the last climb", before * gain)
            .fact("day at the top", before + 1)
            .fact("feet left after that night", ratio(left, climb))
            .fact("feet in a day on the level", climb + slip)
            .fact("feet in a day downhill", downhill)
            .fact("feet down in a day and a night", downhill + slip)
            .fact("further days", after)
            .found_again("following the snail", "days", follow(wall, climb, slip))
            .not_computed("the slip helps him by day on the way down", "it is Dudeney's argument"))
    }
}

/// Daylight is cut into `climb` moments, and a foot into as many parts.
fn follow(wall: u64, climb: u64, slip: u64) -> Option<u64> {
    let (top, effort, night) = (wall * climb, climb + slip, slip * climb);
    let mut along = 0;
    (1..).find(|_| {
        for _ in 0..climb {
            along += if along < top { effort - slip } else { effort + slip };
        }
        along = if along < top { along - night } else { along + night };
        along >= 2 * top
    })
}

puzzle!(AdventurousSnail);
