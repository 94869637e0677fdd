//! No. 99, The Two Errand Boys.
//!
//! Between them the boys have run the road once at their first meeting, and three times at their
//! second. So by then each has run three times as far.

use verify::prelude::*;

#[derive(Parser)]
pub struct ErrandBoys {
    /// Yards from the baker's to the first meeting.
    #[arg(long, default_value_t = 720, within = 1..=100_000)]
    first: i64,
    /// Yards from the butcher's to the second, when both are on the way back.
    #[arg(long, default_value_t = 400, within = 1..=100_000)]
    second: i64,
}

impl Puzzle for ErrandBoys {
    const TITLE: &str = "The Two Errand Boys";
    const NUMBER: Option<u32> = Some(99);
    const KNOWN: &[Known] = &[
        Known::answer("--first 500 --second 500", "1000"),
        Known::answer("--first 400 --second 500", "700"),
        Known::refusal("--first 0", "from 1 to"),
    ];

    fn solve(&self) -> Result<Report> {
        let (first, second) = (self.first, self.second);
        let yards = 3 * first - second;
        // The first meeting gives their paces. Do they reach the second together?
        let tried = (first.max(second) + 1..=10 * (first + second)).filter(|&road| {
            let (bakers_pace, butchers_pace) = (first, road - first);
            (road + second) * butchers_pace == (2 * road - second) * bakers_pace
        });
        let (report, again) =
            (Report::by("trebling the first run"), "timing the boys on every road");
        if yards <= second {
            let report = report.no_solution("the second meeting would not be between the shops");
            return Ok(report.none_found_again(again, tried));
        }
        Ok(report
            .answer("yards", yards)
            .worded("{yards} [yards]")
            .fact("yards run by the baker's boy", 3 * first)
            .fact(
                "the two distances and twice their difference",
                first + second + 2 * (first - second).abs(),
            )
            .found_again(again, "yards", tried.exactly_one().ok()))
    }
}

puzzle!(ErrandBoys);
