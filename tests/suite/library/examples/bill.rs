//! The toolbox manual's example of money: a draper's bill in £ s. d.

use verify::prelude::*;

/// Each yard of ribbon costs a halfpenny more than the one before. What is the bill?
#[derive(Parser)]
pub struct Draper {
    /// Yards of ribbon bought.
    #[arg(long, default_value_t = 30, within = 1..=1000)]
    yards: u32,
    /// The price of the first yard, in pence.
    #[arg(long, default_value_t = 4, within = 1..=240)]
    first: u32,
}

impl Puzzle for Draper {
    const TITLE: &str = "The Draper's Bill";
    const KNOWN: &[Known] = &[Known::answer("--yards 4 --first 4", "1s. 7d.")];

    fn solve(&self) -> Result<Report> {
        let (mut price, mut total) = (whole(self.first), whole(0));
        for _ in 0..self.yards {
            total += &price;
            price += ratio(1, 2);
        }
        // The first and last yards cost as much as any two that are equally far from the ends.
        let pair_in_farthings = 8 * self.first + 2 * (self.yards - 1);
        let farthings = pair_in_farthings * self.yards / 2;
        Ok(Report::by("adding up the yards in pence")
            .answer("bill", pence(total))
            .worded("the [bill] comes to {bill}")
            .fact("last yard", pence(price - ratio(1, 2)))
            .found_again("pairing the yards", "bill", measure(farthings, "farthings")))
    }
}

puzzle!(Draper);
