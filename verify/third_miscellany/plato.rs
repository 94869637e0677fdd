//! No. 108, Plato and the Nines.
//!
//! A decimal point costs no figure, and dividing by .9 turns every nine into a ten.

use std::collections::BTreeSet;

use verify::prelude::*;

#[derive(Parser)]
pub struct Plato {
    /// The only figure that may be written.
    #[arg(long, default_value_t = 9, within = 1..=9)]
    digit: i64,
    /// The number to be made, with at most five copies of the figure.
    #[arg(long, default_value_t = 20, within = 1..=1_000_000)]
    target: i64,
}

const WHOLES: &str = "positive whole numbers that so many copies make";

impl Puzzle for Plato {
    const TITLE: &str = "Plato and the Nines";
    const NUMBER: Option<u32> = Some(108);
    const KNOWN: &[Known] = &[
        Known::answer("--target 11", "3"),
        Known::answer("--digit 4 --target 10", "2"),
        Known::refusal("--digit 0", "from 1 to 9"),
    ];

    fn solve(&self) -> Result<Report> {
        let mut made = vec![BTreeSet::<Rational>::new()];
        while !made[made.len() - 1].contains(&whole(self.target)) {
            let copies = made.len();
            ensure!(copies <= 5, "{} needs more than the limit of 5 copies", self.target);
            let run = self.digit * (10_i64.pow(copies as u32) - 1) / 9;
            let written = (0..=copies as u32).map(|point| ratio(run, 10_i64.pow(point)));
            let pairs = (1..copies).flat_map(|left| iproduct!(&made[left], &made[copies - left]));
            let quotients = pairs.clone().filter(|(_, b)| !b.is_zero()).map(|(a, b)| a / b);
            let others = pairs.flat_map(|(a, b)| [a + b, a - b, a * b]);
            made.push(written.chain(quotients).chain(others).collect());
        }
        let copies = made.len() - 1;
        let wholes = made[copies].iter().filter(|it| it.is_integer() && it.is_positive());
        let again = (1..=5).find_map(|copies| {
            let mut shown = BTreeSet::new();
            self.press(&[], copies, &mut shown);
            shown.contains(&self.target.into()).then_some((copies, shown.len()))
        });
        Ok(Report::by("joining the values that fewer copies make")
            .answer("copies", copies)
            .worded("{copies} [copies/copy] of the figure")
            .fact(WHOLES, wholes.count())
            .found_again("keying every sum into a calculator", ["copies", WHOLES], again))
    }
}

impl Plato {
    /// Tries every next key on a calculator that keeps a stack of fractions.
    fn press(&self, stack: &[(i128, i128)], left: usize, shown: &mut BTreeSet<i128>) {
        let mut top = 0;
        for figures in 1..=left {
            top = 10 * top + i128::from(self.digit);
            for bottom in [1, 10, 100, 1000, 10_000, 100_000].into_iter().take(figures + 1) {
                self.press(&[stack, &[(top, bottom)]].concat(), left - figures, shown);
            }
        }
        match *stack {
            [(a, b)] if left == 0 && a % b == 0 && a / b > 0 => shown.extend([a / b]),
            [ref under @ .., (a, b), (c, d)] => {
                let sums = [a * d + b * c, a * d - b * c, a * c].map(|top| (top, b * d));
                for result in sums.into_iter().chain((c != 0).then_some((a * d, b * c))) {
                    self.press(&[under, &[result]].concat(), left, shown);
                }
            }
            _ => {}
        }
    }
}

puzzle!(Plato);
