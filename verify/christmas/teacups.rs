//! No. 55, The Three Teacups.
//!
//! Three odd numbers cannot make ten, unless one cup stands in another and some lumps count twice.

use verify::prelude::*;

#[derive(Parser)]
pub struct Teacups {
    /// Lumps of sugar.
    #[arg(long, default_value_t = 10, within = 0..=1000)]
    lumps: u32,
}

impl Puzzle for Teacups {
    const TITLE: &str = "The Three Teacups";
    const NUMBER: Option<u32> = Some(55);
    const KNOWN: &[Known] = &[
        Known::answer("--lumps 4", "3"),
        Known::answer("--lumps 2", "1"),
        Known::refusal("--lumps 9", "even"),
    ];

    fn solve(&self) -> Result<Report> {
        let lumps = self.lumps;
        ensure!(lumps.is_multiple_of(2), "give an even number of lumps, or there is no puzzle");
        let fillings = iproduct!(0..=lumps, 0..=lumps).filter_map(|(inner, outer)| {
            let third = lumps.checked_sub(inner + outer)?;
            [inner, inner + outer, third].iter().all(|cup| cup % 2 == 1).then_some(inner + outer)
        });
        let by_nest = fillings.sorted().dedup_with_count().collect_vec();
        // With a lump in the inner cup and one in the third, the rest go anywhere in pairs.
        let by_pairs = binomial(lumps / 2 + 1, 2_u32);
        Ok(Report::by("trying every filling")
            .answer("ways", by_nest.iter().map(|nest| nest.0).sum::<usize>())
            .worded("{ways} [ways], with one cup standing in another")
            .fact("lumps in the nest", by_nest.iter().map(|nest| nest.1).collect_vec())
            .fact(
                "ways for each number in the nest",
                by_nest.iter().map(|nest| nest.0).collect_vec(),
            )
            .found_again("sharing out pairs of lumps", "ways", by_pairs))
    }
}

puzzle!(Teacups);
