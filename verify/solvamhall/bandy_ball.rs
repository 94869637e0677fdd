//! No. 32, The Game of Bandy-Ball.
//!
//! Which two lengths of stroke go round the course in the fewest strokes? A good round has two
//! cheap holes that are played in different proportions, and those two holes fix both lengths.

use std::collections::{BTreeSet, VecDeque};

use verify::prelude::*;

#[derive(Parser)]
pub struct BandyBall {
    /// The lengths of the holes, in yards; all different.
    #[arg(long, default_value = "300,250,200,325,275,350,225,375,400")]
    #[arg(value_delimiter = ',', within = 1..=1000)]
    holes: Vec<i64>,
}

/// The strokes of a round, then its drive and its approach in yards.
type Round = (i64, [Rational; 2]);

/// The search gives up when a cheap hole would need more strokes than this.
const LIMIT: i64 = 12;

impl Puzzle for BandyBall {
    const TITLE: &str = "The Game of Bandy-Ball";
    const NUMBER: Option<u32> = Some(32);
    const KNOWN: &[Known] = &[
        Known::answer("--holes 100,70", "100; 70; 2"),
        Known::fact("--holes 30,50,80", "best pairs", "(50, 30), (80, 30), (80, 50)"),
        Known::refusal("--holes 100,100", "different"),
    ];

    fn solve(&self) -> Result<Report> {
        let (holes, count) = (&self.holes, self.holes.len() as i64);
        ensure!((2..=12).contains(&count), "give from 2 to 12 holes");
        ensure!(holes.iter().all_unique(), "the holes must be of different lengths");
        // In a round that the search misses, the cheap holes are all played in one proportion, so
        // no two cost the same; and some hole is not cheap.
        let missed = |cheap: i64| (1..count).map(|n| n.min(cheap + 1)).sum::<i64>() + cheap + 1;
        let (cheap, best) = (1..=LIMIT)
            .map(|cheap| (cheap, from_two_holes(holes, cheap, missed(cheap) - 1)))
            .find(|(_, best)| !best.is_empty())
            .with_context(|| format!("the search is limited to cheap holes of {LIMIT} strokes"))?;
        let (strokes, [drive, approach]) = &best[0];
        let summary = |best: &[Round]| best.iter().map(|round| round.1.clone()).collect_vec();
        let unit = (1..=1000).rfind(|unit| holes.iter().all(|hole| hole % unit == 0)).unwrap_or(1);
        let reach = 2 * cheap * holes.iter().max().unwrap_or(&1) / unit;
        let is_quick = cheap.pow(2) * reach.pow(3) <= 100_000_000;

        Ok(Report::by("solving for the two lengths from two cheap holes")
            .answer("drive", drive)
            .answer("approach", approach)
            .answer("strokes", strokes)
            .worded("{drive} and {approach} [yards], for a round of {strokes} [strokes]")
            .fact("holes", count)
            .fact("best pairs", summary(&best))
            .fact("most strokes at a cheap hole", cheap)
            .fact("fewest strokes in a round that two cheap holes do not fix", missed(cheap))
            .given("Sir Hugh's trial pair", [125, 75])
            .fact("strokes with the trial pair", play(holes, 1, [125, 75], 1000))
            .found_again_if(
                is_quick,
                "pacing out the course with every pair of lengths that cheap holes allow",
                ["drive", "approach", "strokes", "best pairs"],
                || {
                    let best = by_pacing(holes, unit, cheap * cheap, reach);
                    let (strokes, [drive, approach]) = best[0].clone();
                    let pairs = Value::from(summary(&best));
                    [drive.into(), approach.into(), strokes.into(), pairs]
                },
            ))
    }
}

/// The best rounds, of at most `most` strokes, that two cheap holes fix.
fn from_two_holes(holes: &[i64], cheap: i64, mut most: i64) -> Vec<Round> {
    let plays = iproduct!(-cheap..=cheap, -cheap..=cheap);
    let plays = plays.filter(|(a, b)| a.abs() + b.abs() <= cheap).collect_vec();
    let mut rounds = BTreeSet::new();
    for (first, second) in holes.iter().tuple_combinations() {
        // A length may change its sign, so the first hole can be played forwards.
        for (&(a, b), &(c, d)) in iproduct!(plays.iter().filter(|p| p.0 >= 0 && p.1 >= 0), &plays) {
            let parts = (a * d - b * c).abs();
            let (x, y) = ((first * d - second * b).abs(), (second * a - first * c).abs());
            if parts == 0 || y == 0 || x <= y {
                continue;
            }
            if let Some(strokes) = play(holes, parts, [x, y], most) {
                most = strokes;
                rounds.insert((strokes, [ratio(x, parts), ratio(y, parts)]));
            }
        }
    }
    rounds.into_iter().filter(|round| round.0 == most).collect()
}

/// The strokes of a round, unless they are over `most`. A yard is divided into `parts`.
fn play(holes: &[i64], parts: i64, [drive, approach]: [i64; 2], most: i64) -> Option<i64> {
    holes.iter().try_fold(0, |so_far, hole| {
        let mut fewest = None;
        for drives in so_far - most..=most - so_far {
            let rest = hole * parts - drives * drive;
            if rest % approach == 0 {
                let strokes = so_far + drives.abs() + (rest / approach).abs();
                fewest = Some(strokes.min(fewest.unwrap_or(strokes)));
            }
        }
        fewest.filter(|&strokes| strokes <= most)
    })
}

/// Cuts the holes' common unit into parts, and spreads out from the tee a stroke at a time.
fn by_pacing(holes: &[i64], unit: i64, finest: i64, reach: i64) -> Vec<Round> {
    let mut rounds = Vec::new();
    for (parts, (short, long)) in iproduct!(1..=finest, (1..=reach).tuple_combinations()) {
        let flags = holes.iter().map(|hole| (hole / unit * parts) as usize).collect_vec();
        let mut strokes = vec![None; flags.iter().max().unwrap_or(&0) + long as usize];
        let mut balls = VecDeque::from([(0_i64, 0_i64)]);
        while let Some((at, played)) = balls.pop_front() {
            for next in [at + long, at + short, (at - long).abs(), (at - short).abs()] {
                if let Some(spot @ None) = strokes.get_mut(next as usize) {
                    *spot = Some(played + 1);
                    balls.push_back((next, played + 1));
                }
            }
        }
        let round: Option<i64> = flags.iter().map(|&flag| strokes[flag]).sum();
        rounds.extend(round.map(|round| (round, parts, [long, short])));
    }
    let best = rounds.into_iter().min_set_by_key(|round| round.0).into_iter();
    let in_yards = best.map(|(round, parts, pair)| (round, pair.map(|n| ratio(n * unit, parts))));
    in_yards.sorted().dedup().collect()
}

puzzle!(BandyBall);
