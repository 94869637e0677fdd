//! The Game of Ninety-One.
//!
//! Two players bid their cards for prizes, and a tie carries the pot forward. Does any strategy
//! always win? None can beat its own copy, but any that is predictable can be outbid by one.

use std::cmp::Ordering;
use std::collections::HashMap;

use verify::prelude::*;

#[derive(Parser)]
pub struct NinetyOne {
    /// Cards in each suit.
    #[arg(long, default_value_t = 13, within = 1..=1000)]
    cards: i64,
    /// Cards in each suit when searching for the best reply to Match. The largest takes half a minute.
    #[arg(long, default_value_t = 8, within = 1..=13)]
    search: i64,
}

impl Puzzle for NinetyOne {
    const TITLE: &str = "The Game of Ninety-One";
    const KNOWN: &[Known] = &[
        Known::answer("--cards 5 --search 4", "10, 5; 4; 65/24"),
        Known::answer("--cards 1 --search 1", "0, 0; 0; 0"),
        Known::refusal("--search 14", "from 1 to 13"),
    ];

    fn solve(&self) -> Result<Report> {
        let Self { cards, search } = *self;
        let prizes = (1..=cards).collect_vec();
        let [won, lost] = against_match(&prizes, |prize| prize % cards + 1);
        // A tie leaves equal hands, and equal chances of the pot, so only the other bids count.
        let gains = iproduct!(&prizes, &prizes).map(|(prize, bid)| prize * (prize - bid).signum());
        let against_random = ratio(gains.sum::<i64>(), cards);
        let deck = (2 << search) - 2;
        let orders = factorial(search as u64);
        let total = Player::default().prospects(deck, deck, 0);
        let best = ratio(total, orders.clone());
        let [ours, theirs] = against_match(&(1..=search).collect_vec(), |p| p % search + 1);

        Ok(Report::by("playing the games, and a memoised expectimax")
            .answer("score of one-above against Match", [won, lost])
            .answer("expected margin of Match over random bids", &against_random)
            .answer("best expected margin over Match, in the deck searched", &best)
            .worded(
                "[none|no] always wins; one [above] scores {score of one-above against Match.1} to \
                 {score of one-above against Match.2}, Match beats [random] bids by \
                 {expected margin of Match over random bids}, and the [best|greatest] margin is \
                 {best expected margin over Match, in the deck searched}",
            )
            .fact("best expected margin, as a decimal", decimal(&best, 6))
            .fact("best margin summed over the orders of the prizes", total)
            .fact("orders of the prizes", &orders)
            .fact("margin of one-above in the deck searched", ours - theirs)
            .fact("points in all the prizes", prizes.iter().sum::<i64>())
            .fact("score of Match against itself", against_match(&prizes, |prize| prize))
            .fact("one more than the highest card", cards + 1)
            .found_again(
                "closed forms",
                [
                    "score of one-above against Match",
                    "expected margin of Match over random bids",
                    "points in all the prizes",
                ],
                (
                    [cards * (cards - 1) / 2, if cards > 1 { cards } else { 0 }],
                    ratio(cards * cards - 1, 6),
                    cards * (cards + 1) / 2,
                ),
            )
            .found_again_if(
                search <= 9,
                "trying every bid in every position",
                [
                    "best expected margin over Match, in the deck searched",
                    "best margin summed over the orders of the prizes",
                    "orders of the prizes",
                ],
                || {
                    let deck = (1..=search).collect_vec();
                    let total = with_every_bid(&deck, &deck, 0, &mut HashMap::new());
                    let orders: i64 = deck.iter().product();
                    (ratio(total, orders), total, orders)
                },
            )
            .not_computed("that no strategy always wins", "the solution argues it from symmetry"))
    }
}

/// The points won and lost by bidding, given the newest prize, against Match.
fn against_match(prizes: &[i64], bid: impl Fn(i64) -> i64) -> [i64; 2] {
    let (mut won, mut lost, mut pot) = (0, 0, 0);
    for &prize in prizes {
        pot += prize;
        match bid(prize).cmp(&prize) {
            Ordering::Greater => won += std::mem::take(&mut pot),
            Ordering::Less => lost += std::mem::take(&mut pot),
            Ordering::Equal => {}
        }
    }
    [won, lost]
}

/// A set of cards, with card n at bit n.
type Cards = u16;

fn card(n: i64) -> Cards {
    1 << n
}

/// The cards of a set, lowest first.
fn each(mut cards: Cards) -> impl Iterator<Item = i64> {
    std::iter::from_fn(move || {
        let lowest = (cards != 0).then(|| cards.trailing_zeros().into())?;
        cards -= card(lowest);
        Some(lowest)
    })
}

/// The best reply to Match, with the prospects of each hand, set of prizes and pot met so far.
#[derive(Default)]
struct Player(HashMap<(Cards, Cards, u8), i64>);

impl Player {
    /// The margin from best play, summed over every order in which the prizes could come.
    fn prospects(&mut self, hand: Cards, prizes: Cards, pot: i64) -> i64 {
        let hand = slid_down(hand, prizes);
        if let Some(&known) = self.0.get(&(hand, prizes, pot as u8)) {
            return known;
        }
        let margins = each(prizes).map(|p| self.best_margin(hand, prizes - card(p), p, pot + p));
        let total = margins.sum();
        self.0.insert((hand, prizes, pot as u8), total);
        total
    }

    /// The best margin over every order of the prizes to come, once `prize` is turned up.
    ///
    /// Keeping a higher card can only turn a later loss into a tie or a tie into a win, and that
    /// never costs a point. So it is enough to try the cheapest loss, the tie and the cheapest win.
    fn best_margin(&mut self, hand: Cards, to_come: Cards, prize: i64, pot: i64) -> i64 {
        let stake = pot * (1..=i64::from(to_come.count_ones())).product::<i64>();
        let cheapest = each(hand).dedup_by(|a, b| a.cmp(&prize) == b.cmp(&prize));
        let margins = cheapest.map(|bid| {
            let carried = if bid == prize { pot } else { 0 };
            (bid - prize).signum() * stake + self.prospects(hand - card(bid), to_come, carried)
        });
        margins.fold(i64::MIN, i64::max)
    }
}

/// Cards between the same two prizes are all alike, so each may as well be as low as it can.
fn slid_down(hand: Cards, prizes: Cards) -> Cards {
    let (mut slid, mut place) = (0, 0);
    for n in each(hand | prizes) {
        place = if prizes & card(n) != 0 { n } else { place + 1 };
        if hand & card(n) != 0 {
            slid += card(place);
        }
    }
    slid
}

type Position = (Vec<i64>, Vec<i64>, i64);

/// The best margin, summed over the orders of the prizes, with no short cut but memory.
fn with_every_bid(
    hand: &[i64],
    prizes: &[i64],
    pot: i64,
    known: &mut HashMap<Position, i64>,
) -> i64 {
    let position = (hand.to_vec(), prizes.to_vec(), pot);
    if let Some(&margin) = known.get(&position) {
        return margin;
    }
    let without = |cards: &[i64], card: i64| {
        cards.iter().copied().filter(|&other| other != card).collect_vec()
    };
    let later_orders: i64 = (1..prizes.len() as i64).product();
    let mut margin = 0;
    for &prize in prizes {
        let outcomes = hand.iter().map(|&bid| {
            let carried = if bid == prize { pot + prize } else { 0 };
            (bid - prize).signum() * (pot + prize) * later_orders
                + with_every_bid(&without(hand, bid), &without(prizes, prize), carried, known)
        });
        margin += outcomes.max().unwrap_or(0);
    }
    known.insert(position, margin);
    margin
}

puzzle!(NinetyOne);
