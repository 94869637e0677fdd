//! No. 76, The Perplexed Cellarman.
//!
//! Only the full large bottles need be dealt: small ones make up the wine, and empties the glass.

use verify::{prelude::*, toolbox::*};

#[derive(Parser)]
pub struct Cellarman {
    /// Bottles of each size.
    #[arg(long, default_value_t = 12, within = 1..=60)]
    bottles: i64,
    /// Empty bottles of each size.
    #[arg(long, default_value_t = 5, within = 0..=60)]
    drunk: i64,
    /// Men at the gate.
    #[arg(long, default_value_t = 3, within = 1..=6)]
    men: i64,
}

impl Puzzle for Cellarman {
    const TITLE: &str = "The Perplexed Cellarman";
    const NUMBER: Option<u32> = Some(76);
    const KNOWN: &[Known] = &[
        Known::answer("--drunk 0", "4, 4, 4; 4, 4, 4"),
        Known::fact("--bottles 4 --drunk 2 --men 2", "ways", "1"),
        Known::refusal("--drunk 13", "only 12"),
    ];

    fn solve(&self) -> Result<Report> {
        let Self { bottles, drunk, men } = *self;
        ensure!(drunk <= bottles, "there are only {bottles} bottles of each size to drink");
        let (full, each) = (bottles - drunk, bottles / men);
        let wine = 3 * full / men;
        let choices = (0..=each).rev().filter(|large| (0..=each).contains(&(wine - 2 * large)));
        let deals = choices.clone().combinations_with_replacement(men as usize);
        let divides = bottles % men == 0 && 3 * full % men == 0;
        let deals = deals.filter(|deal| divides && deal.iter().sum::<i64>() == full).collect_vec();

        let (report, again) = (Report::by("dealing the full large bottles"), self.by_model()?);
        let Some(large) = deals.first() else {
            let report =
                report.no_solution("the wine and the bottles cannot both be shared fairly");
            return Ok(report.none_found_again("stating the Abbot's orders", again));
        };
        let best = again.iter().max().cloned().unwrap_or_default();
        Ok(report
            .answer("full large bottles", large.clone())
            .answer("full small bottles", large.iter().map(|large| wine - 2 * large).collect_vec())
            .worded(
                "of the full bottles, the men take {full large bottles} [large] and \
                 {full small bottles} [small]",
            )
            .given("small bottles in a large one", 2)
            .fact("ways", deals.len())
            .fact("full bottles of each size", full)
            .fact("all the wine, in small bottles", 3 * full)
            .fact("each man's wine, in small bottles", wine)
            .fact("each man's bottles of each size", each)
            .fact("full large bottles that a man may have", choices.rev().collect_vec())
            .found_again(
                "stating the Abbot's orders",
                ["full large bottles", "full small bottles", "ways"],
                (best.0, best.1, again.len()),
            ))
    }
}

impl Cellarman {
    /// The men's full large and small bottles, in every fair division.
    fn by_model(&self) -> Result<Vec<(Vec<i64>, Vec<i64>)>> {
        let mut model = Model::new();
        let [large, small] = [(); 2].map(|()| model.list(self.men as usize, 0..=self.bottles));
        for full in [&large, &small] {
            model.require(total(full).is(self.bottles - self.drunk));
            for &his in full {
                let empty = model.var(0..=self.drunk);
                model.require((self.men * (his + empty)).is(self.bottles));
            }
        }
        for (a, b) in (0..large.len()).tuple_windows() {
            model.require((2 * large[a] + small[a]).is(2 * large[b] + small[b]));
            model.require(large[a].at_least(large[b]));
        }
        Ok(model.all()?.iter().map(|it| (it.values(&large), it.values(&small))).collect())
    }
}

puzzle!(Cellarman);
