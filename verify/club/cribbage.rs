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

impl Puzzle for Cribbage {
    const TITLE: &str = "Cribbage";

    fn solve(&self) -> Result<Report> {
        let suits = [0, 1, 2, 3, 4].map(|n: u32| binomial(4_u32, n).to_u64().unwrap_or_default());
        let (mut hands, mut best) = (Vec::new(), Vec::new());
        for ranks in (0..RANKS.len()).combinations_with_replacement(self.cards) {
            let alike = ranks.chunk_by(usize::eq).map(|alike| suits.get(alike.len()));
            let Some(ways) = alike.product::<Option<u64>>() else { continue };
            let score = score(&ranks);
            if score >= hands.len() {
                hands.resize(score + 1, 0);
                best.clear();
            }
            hands[score] += ways;
            if score + 1 == hands.len() {
                best.push(ranks.iter().map(|&rank| RANKS[rank]).join(" "));
            }
        }
        let total: u64 = hands.iter().sum();
        let mean = ratio((0..).zip(&hands).map(|(score, n)| score * n).sum::<u64>(), total);
        let rows = (0..).zip(&hands).filter(|(_, n)| **n > 0).map(|(score, &n)| [score, n]);

        Ok(Report::by("scoring each choice of ranks, weighted by its suits")
            .answer("highest score", hands.len() - 1)
            .answer("impossible scores", hands.iter().positions(|&n| n == 0).collect_vec())
            .fact("hands", total)
            .fact("best hands", best.into_iter().take(20).collect_vec())
            .fact("hands with the highest score", hands.last())
            .fact("commonest score", hands.iter().position_max())
            .fact("mean score", &mean)
            .fact("mean score as a decimal", decimal(&mean, 6))
            .table("scores", Table::new(["Score", "Hands"], rows))
            .agrees_if(self.cards <= 6, "dealing every set of cards", &hands, || {
                let mut hands = Vec::new();
                deal(self.cards, 0, Held { totals: 1, ..Held::default() }, &mut hands);
                hands
            })
            .figure("scores", (self.cards == 5).then(|| bars(&hands))))
    }
}

/// Looks at every subset of the cards, which are in order of rank.
fn score(ranks: &[usize]) -> usize {
    let (mut fifteens, mut pairs, mut runs) = (0, 0, Vec::new());
    for subset in 1..1_u32 << ranks.len() {
        let cards = || (0..ranks.len()).filter(|i| subset >> i & 1 == 1).map(|i| ranks[i]);
        let (size, rises) = (subset.count_ones() as usize, || cards().tuple_windows());
        fifteens += usize::from(cards().map(|rank| (rank + 1).min(10)).sum::<usize>() == 15);
        pairs += usize::from(size == 2 && cards().all_equal());
        if size >= 3 && rises().all(|(a, b)| b == a + 1) {
            runs.push((subset, size));
        }
    }
    let is_longest = |run: u32| runs.iter().all(|&(other, _)| other == run || other & run != run);
    2 * fifteens
        + 2 * pairs
        + runs.iter().filter(|run| is_longest(run.0)).map(|run| run.1).sum::<usize>()
}

#[derive(Clone, Copy, Default)]
struct Held {
    /// The cards of each rank, with an empty place above the king to end any run.
    ranks: [u8; 14],
    /// Byte n is the number of subsets that add up to n.
    totals: u128,
    pairs: u8,
}

/// Adds `cards` more from the rest of the pack in every way, keeping the score as it goes.
fn deal(cards: usize, first: usize, held: Held, hands: &mut Vec<u64>) {
    if cards == 0 {
        let (mut score, mut length, mut ways) =
            (2 * (held.pairs + (held.totals >> 120) as u8), 0, 1);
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
        more.totals += held.totals << (8 * if rank < 9 { rank + 1 } else { 10 });
        deal(cards - 1, card + 1, more, hands);
    }
}

fn bars(hands: &[u64]) -> Figure {
    let mut figure = Figure::new("How many hands make each score", 19.0);
    let (height, right) = (|hands: f64| hands / 50_000.0, hands.len() as f64 - 0.3);
    for thousands in (0..=600).step_by(100) {
        let y = height(f64::from(thousands) * 1000.0);
        figure.line([(-0.7, y), (right, y)], Pen::Faint).beside((-0.7, y), Side::Left, thousands);
    }
    for (score, &count) in (0..).zip(hands) {
        let x = f64::from(score);
        match count {
            0 => figure.beside((x, -0.2), Side::Above, "×"),
            _ => figure.rectangle((x - 0.35, 0), (x + 0.35, height(count as f64)), Fill::Grey),
        };
        figure.beside((x, -0.75 * f64::from(score % 2)), Side::Below, score);
    }
    figure
        .note((0.9, 13.3), "thousands of hands")
        .note((right / 2.0, -2.8), "score (× is impossible)");
    figure
}

puzzle!(Cribbage);
