//! No. 58, The Chalked Numbers.
//!
//! An odd total cannot be halved, until the boy with the 9 stands on his head.

use verify::prelude::*;

#[derive(Parser)]
pub struct ChalkedNumbers {
    /// The number on each boy's back.
    #[arg(long, default_value = "1,2,3,4,5,7,8,9", value_delimiter = ',', within = 0..=1000)]
    numbers: Vec<usize>,
}

impl Puzzle for ChalkedNumbers {
    const TITLE: &str = "The Chalked Numbers";
    const NUMBER: Option<u32> = Some(58);
    const KNOWN: &[Known] = &[
        Known::answer("--numbers 1,2,3,4", "5; 1"),
        Known::answer("--numbers 1,2,5,9", "7; 1"),
        Known::refusal("--numbers 1,2", "no 9"),
    ];

    fn solve(&self) -> Result<Report> {
        let (mut boys, size) = (self.numbers.clone(), self.numbers.len() / 2);
        ensure!(boys.len() == 2 * size && size <= 10, "give an even number of boys, at most 20");
        let chalked: usize = boys.iter().sum();
        if chalked % 2 == 1 {
            *boys.iter_mut().find(|n| **n == 9).context("the total is odd, and there is no 9")? = 6;
        }
        let total: usize = boys.iter().sum();
        let mates = boys[1..].iter().copied().combinations(size - 1);
        let mates = mates.filter(|mates| 2 * (boys[0] + mates.iter().sum::<usize>()) == total);
        let mates = mates.collect_vec();

        // How many groups there are of each size and sum, as the boys come in one by one.
        let mut groups = vec![vec![0_u32; total + 1]; size + 1];
        groups[0][0] = 1;
        for (&boy, members) in iproduct!(&boys, (0..size).rev()) {
            for sum in boy..=total {
                groups[members + 1][sum] += groups[members][sum - boy];
            }
        }
        Ok(Report::by("choosing the first boy's companions")
            .answer("sum", total / 2)
            .answer("ways", mates.len())
            .worded("{ways} [ways] to make {sum} in each group")
            .given("the 9 upside down", 6)
            .fact("boys", boys.len())
            .fact("boys in a group", size)
            .fact("total as chalked", chalked)
            .fact("total as read", total)
            .fact("companions of the first boy", mates)
            .found_again("tallying groups by size and sum", "ways", groups[size][total / 2] / 2))
    }
}

puzzle!(ChalkedNumbers);
