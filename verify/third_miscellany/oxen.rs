//! No. 111, The Farmer's Oxen.
//!
//! Some bullocks keep down the growth, and the rest eat the grass that stood there at the start.

use verify::{prelude::*, toolbox::*};

#[derive(Parser)]
pub struct Oxen {
    /// Acres, the bullocks that they feed, and for how many weeks.
    #[arg(long, default_value = "10,12,16", value_delimiter = ',', within = 1..=10_000)]
    first: Vec<i64>,
    /// The same for a second trial.
    #[arg(long, default_value = "10,18,8", value_delimiter = ',', within = 1..=10_000)]
    second: Vec<i64>,
    /// The acres and weeks of the question.
    #[arg(long, default_value = "40,6", value_delimiter = ',', within = 1..=10_000)]
    field: Vec<i64>,
}

impl Puzzle for Oxen {
    const TITLE: &str = "The Farmer's Oxen";
    const NUMBER: Option<u32> = Some(111);
    const KNOWN: &[Known] = &[
        Known::answer("--field 10,16", "12"),
        // Newton's own example, with three times the acres.
        Known::answer("--first 10,12,4 --second 30,21,9 --field 72,18", "36"),
        Known::refusal("--second 10,18,16", "weeks must differ"),
    ];

    fn solve(&self) -> Result<Report> {
        let [a1, b1, w1] = exactly("--first", &self.first)?;
        let [a2, b2, w2] = exactly("--second", &self.second)?;
        let [acres, weeks] = exactly("--field", &self.field)?;
        ensure!(w1 != w2, "the two trials' weeks must differ");
        // A ration feeds a bullock for a week. These are the rations on one acre.
        let growth = (ratio(b1 * w1, a1) - ratio(b2 * w2, a2)) / whole(w1 - w2);
        let standing = ratio(b1 * w1, a1) - &growth * whole(w1);
        ensure!(!growth.is_negative(), "these trials would have the grass shrink");
        ensure!(!standing.is_negative(), "these trials leave less than no grass at the start");
        let (mowers, others) = (&growth * whole(acres), &standing * ratio(acres, weeks));

        // So many of each trial as have the field's acres and acre-weeks also have its grass.
        let blend = [[a1, a2, acres], [a1 * w1, a2 * w2, acres * weeks]].map(|row| row.map(whole));
        let Linear::One(times) = solve_linear(blend)? else { bail!("the trials are alike") };
        let eaten = &times[0] * whole(b1 * w1) + &times[1] * whole(b2 * w2);
        Ok(Report::by("parting the growth from the standing grass")
            .answer("bullocks", &mowers + &others)
            .worded("{bullocks} [bullocks]")
            .fact("rations in the first trial", b1 * w1)
            .fact("rations in the second trial", b2 * w2)
            .fact("weekly growth of the meadow", growth * whole(a1))
            .fact("rations standing in the meadow", &standing * whole(a1))
            .fact("rations standing in the field", standing * whole(acres))
            .fact("bullocks for the growth", mowers)
            .fact("bullocks for the standing grass", others)
            .found_again(
                "making the field out of the two trials",
                "bullocks",
                eaten / whole(weeks),
            ))
    }
}

puzzle!(Oxen);
