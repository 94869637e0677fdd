//! The Poisoned Wine.
//!
//! One of a thousand bottles is poisoned, and there is time for one round of tasting. How few
//! testers can find it? Give each bottle its own set of testers, and those who fall spell its name.

use verify::prelude::*;

#[derive(Parser)]
pub struct PoisonedWine {
    /// Bottles, of which exactly one is poisoned.
    #[arg(long, default_value_t = 1000, within = 1..=1_000_000)]
    bottles: u32,
}

impl Puzzle for PoisonedWine {
    const TITLE: &str = "The Poisoned Wine";
    const KNOWN: &[Known] = &[
        Known::answer("--bottles 1", "0; 1"),
        Known::answer("--bottles 1024", "10; 11"),
        Known::answer("--bottles 1025", "11; 12"),
    ];

    fn solve(&self) -> Result<Report> {
        let (bottles, doubled) = (self.bottles, 2 * self.bottles);
        let (testers, more_testers) = (by_trial(bottles), by_trial(doubled));
        let fewer = testers.checked_sub(1);
        let drinkers = (0..bottles).map(u32::count_ones).collect_vec();
        // Any different labels will do, so the kindest are those with the fewest 1s.
        let kindest =
            (0..1 << testers).map(u32::count_ones).sorted().take(drinkers.len()).collect_vec();

        Ok(Report::by("trying every bottle as the bad one")
            .answer("testers", testers)
            .answer("testers for twice as many bottles", more_testers)
            .worded(
                "{testers} [testers|tasters], or {testers for twice as many bottles} \
                 for {twice as many bottles} [bottles]",
            )
            .fact("twice as many bottles", doubled)
            .fact("extra testers for twice as many bottles", more_testers - testers)
            .fact("first and last labels", [0, bottles - 1])
            .fact("outcomes", 1_u32 << testers)
            .fact("testers who are one too few", fewer)
            .fact("outcomes with a tester fewer", fewer.map(|few| 1_u32 << few))
            .fact("sips", drinkers.iter().sum::<u32>())
            .fact("most deaths", drinkers.iter().max())
            .fact("sips with the best labels", kindest.iter().sum::<u32>())
            .fact("most deaths with the best labels", kindest.last())
            .found_again(
                "counting the outcomes",
                ["testers", "testers for twice as many bottles"],
                (by_counting(bottles), by_counting(doubled)),
            )
            .found_again(
                "counting the labels of each weight",
                ["sips with the best labels", "most deaths with the best labels"],
                by_weights(bottles),
            ))
    }
}

/// Calls for one more tester until the deaths always point to the poisoned bottle.
fn by_trial(bottles: u32) -> u32 {
    let drinks = |tester: u32, bottle: u32| bottle >> tester & 1 == 1;
    let accused = |testers: u32, poisoned: u32| -> u32 {
        (0..testers).filter(|&tester| drinks(tester, poisoned)).map(|dead| 1 << dead).sum()
    };
    let mut testers = 0;
    while (0..bottles).any(|poisoned| accused(testers, poisoned) != poisoned) {
        testers += 1;
    }
    testers
}

/// Each tester lives or dies, and no plan can tell apart more bottles than it has outcomes.
fn by_counting(bottles: u32) -> u32 {
    bottles.next_power_of_two().ilog2()
}

/// The fewest sips and deaths: one bottle goes untasted, then as many as can be go to a single
/// tester, then to a pair, and so on.
fn by_weights(bottles: u32) -> (u32, u32) {
    let testers = by_counting(bottles);
    let (mut left, mut sips, mut deaths, mut teams) = (bottles - 1, 0, 0, 1);
    while left > 0 {
        teams = teams * (testers - deaths) / (deaths + 1);
        deaths += 1;
        sips += deaths * teams.min(left);
        left = left.saturating_sub(teams);
    }
    (sips, deaths)
}

puzzle!(PoisonedWine);
