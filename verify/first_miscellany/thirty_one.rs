//! No. 79, The Thirty-one Game.
//!
//! Totals seven apart would win if the cards never ran out. A good lead makes them run out.

use std::collections::HashMap;

use verify::{prelude::*, toolbox::*};

#[derive(Parser)]
pub struct ThirtyOne {
    /// The total that must not be passed.
    #[arg(long, default_value_t = 31, within = 1..=200)]
    target: usize,
    /// The highest card.
    #[arg(long, default_value_t = 6, within = 1..=13)]
    highest: usize,
    /// Cards of each value.
    #[arg(long, default_value_t = 4, within = 1..=200)]
    copies: usize,
}

impl Puzzle for ThirtyOne {
    const TITLE: &str = "The Thirty-one Game";
    const NUMBER: Option<u32> = Some(79);
    const KNOWN: &[Known] = &[
        Known::answer("--copies 31", "3"),
        Known::answer("--target 3 --highest 2 --copies 1", "none"),
        Known::refusal("--target 200 --highest 13", "500000"),
    ];

    fn solve(&self) -> Result<Report> {
        let Self { target, highest, copies } = *self;
        // The hands of turned cards that make each total.
        let mut hands = vec![0_u64; target + 1];
        hands[0] = 1;
        for (card, sum) in iproduct!(1..=highest, (1..=target).rev()) {
            hands[sum] += (1..=copies.min(sum / card)).map(|n| hands[sum - n * card]).sum::<u64>();
        }
        ensure!(hands.iter().sum::<u64>() <= 500_000, "the game has over 500000 positions");

        let start = (0, [0_u8; 14]);
        let game = Game::solve(
            start,
            |_| None,
            |&(sum, turned)| {
                let cards = 1..=highest.min(target - sum);
                cards.filter(move |&card| usize::from(turned[card]) < copies).map(move |card| {
                    let mut turned = turned;
                    turned[card] += 1;
                    (sum + card, turned)
                })
            },
        )?;
        let leads = game.winning_moves(&start).iter().map(|it| it.0).sorted().collect_vec();
        let (pack, seen) = (vec![copies; highest], &mut HashMap::new());
        let again = (1..=highest).filter(|&card| wins(card, target, &pack, seen)).collect_vec();
        let keys = (1..=target).filter(|sum| (target - sum) % (highest + 1) == 0).collect_vec();
        let by_rule = (1..=highest).filter(|&card| self.rule_wins(card, vec![]));
        let listed =
            |cards: Vec<usize>| if cards.is_empty() { "none".into() } else { Value::from(cards) };

        let report = Report::by("working back from the end of the game")
            .answer("winning leads", listed(leads))
            .worded("the winning [leads] are {winning leads}")
            .fact("key totals", keys.clone())
            .fact("step between key totals", highest + 1)
            .found_again("trying every reply", "winning leads", listed(again));
        Ok(if (target, highest, copies) == (31, 6, 4) {
            // Each key after the lead costs him a five, until none is left.
            let his = keys.into_iter().filter(|&key| key > 5).take(copies - 1);
            let totals = [5].into_iter().chain(his.flat_map(|key| [key, key + 2]));
            report
                .fact("leads that win by Dudeney's rule", by_rule.collect_vec())
                .given("the rule's spare card", 2)
                .fact("totals if he clings to the keys", totals.collect_vec())
        } else {
            report
        })
    }
}

impl ThirtyOne {
    /// Whether this card wins for one who goes on to make a key total if he can, or else plays a 2.
    fn rule_wins(&self, card: usize, mut played: Vec<usize>) -> bool {
        let left = |played: &[usize]| self.target - played.iter().sum::<usize>();
        let is_open = |card, played: &[usize]| {
            card <= left(played) && played.iter().filter(|&&it| it == card).count() < self.copies
        };
        if !is_open(card, &played) {
            return false;
        }
        played.push(card);
        (1..=self.highest).filter(|&his| is_open(his, &played)).all(|his| {
            let played = [&played[..], &[his]].concat();
            let to_key = left(&played) % (self.highest + 1);
            self.rule_wins(if to_key == 0 { 2 } else { to_key }, played)
        })
    }
}

/// Whether a card can be taken from the pack, with so much room left, and has no winning reply.
fn wins(card: usize, room: usize, pack: &[usize], seen: &mut HashMap<Vec<usize>, bool>) -> bool {
    if card > room || pack[card - 1] == 0 {
        return false;
    }
    let mut rest = pack.to_vec();
    rest[card - 1] -= 1;
    seen.get(&rest).copied().unwrap_or_else(|| {
        let is_won = !(1..=rest.len()).any(|reply| wins(reply, room - card, &rest, seen));
        seen.insert(rest, is_won);
        is_won
    })
}

puzzle!(ThirtyOne);
