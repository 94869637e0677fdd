//! No. 96, The Fifteen Orchards.
//!
//! Each crop is a multiple of its trees, so the gifts tell what remainder the equal share leaves
//! when it is divided by each number of trees.

use verify::{prelude::*, toolbox::*};

#[derive(Parser)]
pub struct Orchards {
    /// Orchards, with one tree, two trees and so on.
    #[arg(long, default_value_t = 15, within = 1..=100)]
    orchards: u16,
    /// Gifts, as giver:taker:apples, with each man named by his trees.
    #[arg(long, default_value = "11:7:1,14:9:3,14:13:3", value_delimiter = ',')]
    gifts: Vec<String>,
}

impl Puzzle for Orchards {
    const TITLE: &str = "The Fifteen Orchards";
    const NUMBER: Option<u32> = Some(96);
    const KNOWN: &[Known] = &[
        Known::answer("--orchards 3 --gifts 3:2:1", "5"),
        Known::answer("--orchards 4 --gifts 1:2:0", "12"),
        Known::refusal("--orchards 13", "from 1 to 13"),
    ];

    fn solve(&self) -> Result<Report> {
        let men = 1..=i64::from(self.orchards);
        let read = |gift: &String| {
            let parts: Option<Vec<u16>> = gift.split(':').map(|it| it.parse().ok()).collect();
            let (giver, taker, apples) = parts?.into_iter().map(i64::from).collect_tuple()?;
            (men.contains(&giver) && men.contains(&taker) && apples <= 1000)
                .then_some((giver, taker, apples))
        };
        let gifts = self.gifts.iter().map(read).collect::<Option<Vec<_>>>();
        let form = "a gift is giver:taker:apples, with at most 1000 apples, and men from 1 to";
        let gifts = gifts.with_context(|| format!("{form} {}", men.end()))?;
        ensure!(gifts.len() <= 20, "give at most 20 gifts");
        let mut gains = vec![0; usize::from(self.orchards)];
        for &(giver, taker, apples) in &gifts {
            gains[giver as usize - 1] -= apples;
            gains[taker as usize - 1] += apples;
        }
        // With up to 16 orchards, the remainders repeat after 720720.
        let (is_small, again) = (self.orchards <= 16, "trying every share");
        let mut tried = (1..1_500_000).filter(|&share| {
            men.clone().rev().all(|man| {
                let undo =
                    |crop, &(a, b, n): &_| crop + n * (i64::from(a == man) - i64::from(b == man));
                let crop: i64 = gifts.iter().fold(share, undo);
                crop > 0 && crop % man == 0
            })
        });
        let report = Report::by("joining the remainders");
        let Some((mut share, period)) = chinese_remainder(gains.iter().copied().zip(men.clone()))?
        else {
            let report = report.no_solution("the remainders contradict one another");
            return Ok(if is_small { report.none_found_again(again, tried) } else { report });
        };
        while gains.iter().any(|&gain| share <= gain.into()) {
            share += &period;
        }
        let gain = |man: &i64| gains[*man as usize - 1];
        let (idle, busy): (Vec<_>, Vec<_>) = men.clone().partition(|man| gain(man) == 0);
        let idle = idle.into_iter().map(|man| (0, man));
        Ok(report
            .answer("share", &share)
            .worded("{share} [apples] each")
            .unprinted("--gifts", "the question tells them in words")
            .given("gifts", gifts.clone())
            .fact("number that must divide the share", chinese_remainder(idle)?.map(|it| it.1))
            .fact("men who gain or lose", busy.clone())
            .fact(
                "crops of the men who gain or lose",
                busy.iter().map(|man| &share - gain(man)).collect_vec(),
            )
            .fact("next share", share + &period)
            .fact("step from one share to the next", period)
            .found_again_if(is_small, again, ["share", "next share"], || {
                (tried.next(), tried.next())
            }))
    }
}

puzzle!(Orchards);
