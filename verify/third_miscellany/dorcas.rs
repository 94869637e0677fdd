//! No. 105, The Dorcas Society.
//!
//! One more lady adds more kisses than the curate can, so the ladies are as many as will fit.

use verify::prelude::*;

#[derive(Parser)]
pub struct Dorcas {
    /// Kisses given; a mutual kiss counts as two.
    #[arg(long, default_value_t = 144, within = 1..=5000)]
    kisses: u32,
    /// Months that the quilt took.
    #[arg(long, default_value = "9/2")]
    months: Rational,
}

impl Puzzle for Dorcas {
    const TITLE: &str = "The Dorcas Society";
    const NUMBER: Option<u32> = Some(105);
    const KNOWN: &[Known] = &[
        Known::answer("--kisses 4 --months 1", "1"),
        Known::answer("--kisses 14 --months 2", "2/3"),
        Known::refusal("--months 0", "positive"),
    ];

    fn solve(&self) -> Result<Report> {
        ensure!(self.months.is_positive(), "--months must be positive");
        let ladies = (1..).take_while(|n| n * (n - 1) <= self.kisses).count() as u32;
        let spare = self.kisses - ladies * (ladies - 1);
        let (report, again) =
            (Report::by("fitting in as many ladies as possible"), self.by_counting());
        let method = "counting the kisses at every party";
        if spare == 0 || spare % 2 == 1 {
            let why = "no party with some sisters and some other ladies gives so many kisses";
            return Ok(report.no_solution(why).none_found_again(method, again));
        }
        let sisters = spare / 2;
        let again = again.into_iter().exactly_one().ok();
        Ok(report
            .answer("months longer", &self.months * ratio(sisters, ladies - sisters))
            .worded("{months longer} [months] longer")
            .fact("ladies", ladies)
            .fact("sisters", sisters)
            .fact("kisses among the ladies", self.kisses - spare)
            .fact("kisses with the curate", spare)
            .fact("kisses among one lady more", ladies * (ladies + 1))
            .fact("most kisses with one lady fewer", ladies * (ladies - 1) - 2)
            .found_again(method, ["months longer", "ladies", "sisters"], again))
    }
}

impl Dorcas {
    /// Person 0 is the curate, and his sisters come next.
    fn by_counting(&self) -> Vec<(Rational, u32, u32)> {
        let parties = (1..=self.kisses.isqrt() + 1).tuple_combinations();
        let fitting = parties.filter(|&(sisters, ladies)| {
            let pairs = iproduct!(0..=ladies, 0..=ladies).filter(|(a, b)| a != b);
            pairs.filter(|&(a, b)| a.min(b) > 0 || a.max(b) <= sisters).count()
                == self.kisses as usize
        });
        let longer = |(sisters, ladies)| {
            let work = &self.months * whole(ladies);
            (work / whole(ladies - sisters) - &self.months, ladies, sisters)
        };
        fitting.map(longer).collect()
    }
}

puzzle!(Dorcas);
