//! No. 88, The Eccentric Market-woman.
//!
//! Lend her one egg, and each customer takes a plain fraction of the basket: it falls to a half
//! of what it was at first, then to a third, and so on.

use verify::{prelude::*, toolbox::*};

#[derive(Parser)]
pub struct MarketWoman {
    /// Customers, who take a half, a third, a quarter and so on.
    #[arg(long, default_value_t = 4, within = 1..=10)]
    customers: u64,
    /// Friends who share what is left.
    #[arg(long, default_value_t = 13, within = 1..=100)]
    friends: u64,
}

/// More than 100 × 27720, within which the remainders repeat at any flags.
const MOST_EGGS: u64 = 3_000_000;

impl Puzzle for MarketWoman {
    const TITLE: &str = "The Eccentric Market-woman";
    const NUMBER: Option<u32> = Some(88);
    const KNOWN: &[Known] = &[
        Known::answer("--customers 1 --friends 3", "7"),
        Known::answer("--friends 11", "59"),
        Known::answer("--customers 1 --friends 1", "3"),
        Known::refusal("--customers 11", "from 1 to 10"),
    ];

    fn solve(&self) -> Result<Report> {
        let (last, friends) = (self.customers + 1, self.friends);
        let mut tried = (1..MOST_EGGS).filter(|&eggs| {
            let sell = |left: u64, k| (left + 1).is_multiple_of(k).then(|| left - (left + 1) / k);
            (2..=last).try_fold(eggs, sell).is_some_and(|left| left > 0 && left % friends == 0)
        });
        let (report, again) = (Report::by("lending her an egg"), "trying every basket");
        let unbroken = || (2..=last).map(|k| (0, k));
        let Some((mut basket, period)) =
            chinese_remainder(unbroken().chain([(last, last * friends)]))?
        else {
            let report = report.no_solution("the friends can never share equally");
            return Ok(report.none_found_again(again, tried));
        };
        while basket <= last.into() {
            basket += &period;
        }
        let step = chinese_remainder(unbroken())?.map(|(_, step)| step);
        Ok(report
            .answer("eggs", &basket - 1_u8)
            .worded("{eggs} [eggs]")
            .fact("number that must divide the basket", step)
            .fact("eggs left after each sale", (2..=last).map(|k| &basket / k - 1_u8).collect_vec())
            .fact("eggs for each friend", (&basket / last - 1_u8) / friends)
            .fact("basket, with the lent egg", basket)
            .found_again(again, "eggs", tried.next()))
    }
}

puzzle!(MarketWoman);
