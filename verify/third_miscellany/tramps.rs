//! No. 114, The Tramps and the Biscuits.
//!
//! Lend the box three biscuits. Then every division is exact, and the loan is never eaten.

use verify::prelude::*;

#[derive(Parser)]
pub struct Tramps {
    /// Tramps, each of whom robs the box once.
    #[arg(long, default_value_t = 4, within = 2..=15)]
    men: u32,
}

impl Puzzle for Tramps {
    const TITLE: &str = "The Tramps and the Biscuits";
    const NUMBER: Option<u32> = Some(114);
    const KNOWN: &[Known] = &[
        Known::answer("--men 2", "7"),
        Known::answer("--men 5", "15621"),
        Known::refusal("--men 1", "from 2 to 15"),
    ];

    fn solve(&self) -> Result<Report> {
        let men = u64::from(self.men);
        let (loan, with_loan) = (men - 1, men.pow(self.men + 1));
        let left =
            (1..=self.men).map(|thefts| with_loan / men.pow(thefts) * loan.pow(thefts) - loan);
        let by_trial = || (1..).find_map(|biscuits| Some((biscuits, self.breakfast(biscuits)?)));
        Ok(Report::by("lending the box some biscuits")
            .answer("biscuits", with_loan - loan)
            .worded("{biscuits} [biscuits]")
            .fact("biscuits lent", loan)
            .fact("biscuits with the loan", with_loan)
            .fact("biscuits left after each theft", left.collect_vec())
            .fact("share at breakfast", loan.pow(self.men) - 1)
            .found_again_if(
                men <= 7,
                "trying every box",
                ["biscuits", "share at breakfast"],
                by_trial,
            ))
    }
}

impl Tramps {
    /// Each man's share in the morning, if the dog gets his biscuit every time.
    fn breakfast(&self, mut biscuits: u64) -> Option<u64> {
        let men = u64::from(self.men);
        let share = |biscuits| (biscuits % men == 1).then_some(biscuits / men);
        for _ in 0..men {
            biscuits -= share(biscuits)? + 1;
        }
        share(biscuits)
    }
}

puzzle!(Tramps);
