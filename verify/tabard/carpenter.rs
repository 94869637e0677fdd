//! No. 9, The Carpenter's Puzzle.
//!
//! How much of a block was carved away? The scales can tell only if the wood is equally dense
//! throughout, and this program supposes so. Sand, poured round the pillar, needs no such trust.

use verify::prelude::*;

#[derive(Parser)]
pub struct Carpenter {
    /// The block's length, breadth and depth, in feet.
    #[arg(long, default_value = "3,1,1", value_delimiter = ',', within = 1..=1000)]
    block: Vec<u64>,
    /// The weights of the block and of the pillar, in pounds.
    #[arg(long, default_value = "30,20", value_delimiter = ',', within = 0..=1_000_000)]
    weights: Vec<u64>,
}

const INCHES: u64 = 12;

impl Puzzle for Carpenter {
    const TITLE: &str = "The Carpenter's Puzzle";
    const NUMBER: Option<u32> = Some(9);
    const KNOWN: &[Known] = &[
        Known::answer("--block 2,2,2 --weights 40,10", "6"),
        Known::answer("--weights 7,5", "6/7"),
        Known::refusal("--weights 20,30", "heavier"),
    ];

    fn solve(&self) -> Result<Report> {
        ensure!(self.block.len() == 3, "give the block's three sides, such as 3,1,1");
        let &[block, pillar] = &self.weights[..] else { bail!("give two weights, such as 30,20") };
        ensure!(block > 0, "the block must weigh something");
        ensure!(pillar <= block, "the pillar cannot be heavier than the block");
        let volume: u64 = self.block.iter().product();
        let share = ratio(block - pillar, block);
        let cut = &share * whole(volume);
        let report = Report::by("the share of the weight that was lost")
            .answer("cubic feet cut away", &cut)
            .worded("{cubic feet cut away} cubic [feet/foot]")
            .fact("share cut away", share)
            .fact("pounds cut away", block - pillar)
            .fact("cubic feet in the block", volume)
            .fact("cubic inches in the block", volume * INCHES.pow(3))
            .fact("cubic inches cut away", &cut * whole(INCHES.pow(3)))
            .given("cubic feet of sand in the story", 1)
            .no_second_method("the two weights give one proportion, and nothing else is known")
            .not_computed("the sand measures the same", "the story says so; we have no pillar")
            .not_computed("sand is a fair measure and weight is not", "it is an idea, not a sum");
        Ok(if cut.is_integer() { report.carry(cut.to_integer()) } else { report })
    }
}

puzzle!(Carpenter);
