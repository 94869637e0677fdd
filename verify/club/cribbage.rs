//! Cribbage.
//!
//! Five cards score for fifteens, pairs and runs. What is the most, and which scores never happen?
//! Suits play no part, so it is enough to score each choice of ranks and count its choices of suits.

use verify::prelude::*;

#[derive(Parser)]
pub struct Cribbage {
    /// Cards that are scored together, counting the one turned up.
    #[arg(long, default_value_t = 5, within = 1..=8)]
    cards: usize,
}

const RANKS: [&str; 13] = ["A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K"];
const FIFTEEN: usize = 15;
const COURT_CARD: usize = 10;
const SHORTEST_RUN: usize = 3;
/// What a fifteen or a pair earns.
const POINTS: usize = 2;

impl Puzzle for Cribbage {
    const TITLE: &str = "Cribbage";
    const KNOWN: &[Known] = &[
        Known::answer("--cards 2", "2; 1"),
        // Four fives make four fifteens and six pairs.
        Known::fact("--cards 4", "best hands", "5 5 5 5"),
        Known::refusal("--cards 9", "from 1 to 8"),
    ];

    fn solve(&self) -> Result<Report> {
        let suits = [0, 1, 2, 3, 4].map(|n: u32| binomial(4_u32, n).to_u64().unwrap_or_default());
        let (mut hands, mut best) = (Vec::new(), Vec::new());
        for ranks in (0..RANKS.len()).combinations_with_replacement(self.cards) {
            let alike = ranks.chunk_by(usize::eq).map(|alike| suits.get(alike.len()));
            let Some(ways) = alike.product::<Option<u64>>() else { continue };
            let (fifteens, pairs, runs) = tally(&ranks);
            let score = POINTS * (fifteens + pairs) + runs;
            if score >= hands.len() {
                hands.resize(score + 1, 0);
                best.clear();
            }
            hands[score] += ways;
            if score + 1 == hands.len() {
                best.push(ranks);
            }
        }
        let total: u64 = hands.iter().sum();
        let mean = ratio((0..).zip(&hands).map(|(score, n)| score * n).sum::<u64>(), total);
        let rows = (0..).zip(&hands).filter(|(_, n)| **n > 0).map(|(score, &n)| [score, n]);
        let named = |ranks: &Vec<usize>| ranks.iter().map(|&rank| RANKS[rank]).join(" ");
        let (fifteens, pairs, _) = tally(&best[0]);
        let (without, ..) = tally(&best[0][..self.cards - 1]);
        let again = (self.cards <= 6).then(|| {
            let mut hands = Vec::new();
            let totals = std::array::from_fn(|total| u8::from(total == 0));
            deal(self.cards, 0, Held { totals, ..Held::default() }, &mut hands);
            hands
        });

        let report = Report::by("scoring each choice of ranks, weighted by its suits")
            .answer("highest score", hands.len() - 1)
            .answer("impossible scores", hands.iter().positions(|&n| n == 0).collect_vec())
            .worded(
                "the [highest|most|maximum|best] is {highest score}, and {impossible scores} are \
                 [impossible|unattainable|never]",
            )
            .given("total of a fifteen", FIFTEEN)
            .given("value of a court card", COURT_CARD)
            .given("points for a fifteen or a pair", POINTS)
            .given("shortest run", SHORTEST_RUN)
            .fact("hands", total)
            .fact("best hands", best.iter().take(20).map(named).collect_vec())
            .fact("cards of one rank in a best hand", best[0].iter().counts().into_values().max())
            .fact("fifteens in a best hand", fifteens)
            .fact(
                "fifteens with and without the top card of a best hand",
                [fifteens - without, without],
            )
            .fact("pairs in a best hand", pairs)
            .fact("hands with the highest score", hands.last())
            .fact("commonest score", hands.iter().position_max())
            .fact("mean score", &mean)
            .fact("mean score as a decimal", decimal(&mean, 6))
            .table("scores", Table::new(["Score", "Hands"], rows))
            .found_again_if(
                again.is_some(),
                "dealing every set of cards",
                ["highest score", "impossible scores", "hands", "hands with the highest score"],
                || again.as_deref().and_then(summary),
            )
            .figure("scores", (self.cards == 5).then(|| chart(&hands)));
        Ok(match again {
            Some(again) => report.holds("dealing every set gives the same table", again == hands),
            None => report,
        })
    }
}

/// The fifteens, the pairs and the points for runs.
fn tally(ranks: &[usize]) -> (usize, usize, usize) {
    let pairs = ranks.iter().tuple_combinations().filter(|(a, b)| a == b).count();
    let starts = ranks.iter().filter(|&&rank| !ranks.iter().any(|other| other + 1 == rank));
    (sets_making(FIFTEEN, ranks), pairs, starts.map(|&rank| run_points(ranks, rank, 1)).sum())
}

/// Each card in turn is left out or put in.
fn sets_making(total: usize, ranks: &[usize]) -> usize {
    let [rank, rest @ ..] = ranks else { return usize::from(total == 0) };
    let left = total.checked_sub(COURT_CARD.min(rank + 1));
    sets_making(total, rest) + left.map_or(0, |left| sets_making(left, rest))
}

/// Follows a run on from its `top` card in every way, and scores it where it ends.
fn run_points(ranks: &[usize], top: usize, length: usize) -> usize {
    let onward = ranks.iter().filter(|&&rank| rank == top + 1);
    let ended = if length >= SHORTEST_RUN { length } else { 0 };
    onward.map(|&rank| run_points(ranks, rank, length + 1)).sum1().unwrap_or(ended)
}

#[derive(Clone, Copy, Default)]
struct Held {
    /// The cards of each rank, with an empty place above the king to end any run.
    ranks: [u8; 14],
    /// How many sets of the cards add up to each total, as far as fifteen.
    totals: [u8; 16],
    pairs: u8,
}

/// Adds `cards` more from the rest of the pack in every way, keeping the score as it goes.
fn deal(cards: usize, first: usize, held: Held, hands: &mut Vec<u64>) {
    if cards == 0 {
        let (mut score, mut length, mut ways) = (2 * (held.pairs + held.totals[15]), 0, 1);
        for count in held.ranks {
            if count > 0 {
                (length, ways) = (length + 1, ways * count);
            } else {
                score += if length >= 3 { length * ways } else { 0 };
                (length, ways) = (0, 1);
            }
        }
        if hands.len() <= score.into() {
            hands.resize(usize::from(score) + 1, 0);
        }
        return hands[usize::from(score)] += 1;
    }
    for card in first..52 {
        let (rank, mut more) = (card / 4, held);
        more.pairs += held.ranks[rank];
        more.ranks[rank] += 1;
        let value = if rank < 9 { rank + 1 } else { 10 };
        for total in value..16 {
            more.totals[total] += held.totals[total - value];
        }
        deal(cards - 1, card + 1, more, hands);
    }
}

/// The highest score dealt, the lower ones never dealt, all the hands, and those that score most.
fn summary(hands: &[u64]) -> Option<(usize, Vec<usize>, u64, u64)> {
    let highest = hands.iter().rposition(|&count| count > 0)?;
    let gaps = (0..highest).filter(|&score| hands[score] == 0).collect();
    Some((highest, gaps, hands.iter().sum(), hands[highest]))
}

fn chart(hands: &[u64]) -> Figure {
    let mut figure = Figure::new("How many hands make each score", 19.0);
    let (most, right) = (hands.iter().copied().fold(0, u64::max), hands.len() as f64 + 0.6);
    for thousands in (0..=600).step_by(100) {
        let y = thousands / 50;
        figure.line([(0.4, y), (right, y)], Pen::Faint).beside((0.4, y), Side::Left, thousands);
    }
    figure.bars(hands.iter().copied().enumerate(), most as f64 / 50_000.0);
    for score in hands.iter().positions(|&count| count == 0) {
        figure.beside((score as f64 + 1.0, -0.2), Side::Above, "×");
    }
    figure
        .note((1.9, 13.3), "thousands of hands")
        .note((right / 2.0, -2), "score (× is impossible)");
    figure
}

puzzle!(Cribbage);
