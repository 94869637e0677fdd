//! The Parable of the Polygons.
//!
//! Triangles and squares move house when under a third of their neighbours are like them. How
//! segregated does the town become? Each move leaves the old street and the new a little less mixed.

use verify::prelude::*;

#[derive(Parser)]
pub struct Polygons {
    /// The seed of the random numbers, which may be any whole number from 0 to 2⁶⁴ − 1.
    #[arg(long, default_value_t = 1, allow_negative_numbers = true)]
    seed: u64,
}

const VILLAGE: &str = "TTT.S/TT.SS/T.TSS/.SSTS/TS.SS";
const TOWN_SIDE: usize = 20;
const EMPTY: char = '.';
/// A shape is unhappy if less than this percentage of its neighbours are like it.
const TOLERANCE: u32 = 33;
const MOST_MOVES: usize = 20_000;

/// For each cell of a square board, in reading order, its like neighbours and all its neighbours.
type Census = fn(&[char]) -> Vec<(u32, u32)>;

impl Puzzle for Polygons {
    const TITLE: &str = "The Parable of the Polygons";

    fn solve(&self) -> Result<Report> {
        let village = VILLAGE.replace('/', "").chars().collect_vec();
        let halves = ['T', 'S'].map(|shape| vec![shape; TOWN_SIDE * TOWN_SIDE / 2]).concat();
        let (before, after, moves) = settle(self.seed, by_scanning)?;
        let (_, again, moves_again) = settle(self.seed, by_pairs)?;
        let mean = |board: &[char]| sameness(board, by_scanning);

        Ok(Report::by("scanning round each cell")
            .answer("the village's segregation, per cent", segregation(mean(&village)))
            .answer("moves", moves)
            .answer("the town's segregation, per cent", segregation(mean(&after)))
            .fact("tolerance, per cent", TOLERANCE)
            .fact("the village's mean sameness", mean(&village))
            .fact("unhappy in the village", unhappy(&village, by_scanning).len())
            .fact("side of the town", TOWN_SIDE)
            .fact("shapes", before.iter().filter(|&&cell| cell != EMPTY).count())
            .fact("unhappy at first", unhappy(&before, by_scanning).len())
            .fact("mean sameness at first", mean(&before))
            .fact("segregation at first", segregation(mean(&before)))
            .fact("mean sameness at last", mean(&after))
            .fact("segregation of two solid halves", segregation(mean(&halves)))
            .agrees(
                "adding up over neighbouring pairs",
                (mean(&village), moves, mean(&after)),
                (sameness(&village, by_pairs), moves_again, sameness(&again, by_pairs)),
            )
            .figure("village", drawn("The village", 34.0, &[(&village, String::new())]))
            .figure("town", {
                let panels = [(&before, "before".into()), (&after, format!("after {moves} moves"))];
                drawn("The town before and after its unhappy shapes move", 14.5, &panels)
            }))
    }
}

fn by_scanning(board: &[char]) -> Vec<(u32, u32)> {
    let side = board.len().isqrt();
    let near = |i: usize| i.saturating_sub(1)..side.min(i + 2);
    let census = iproduct!(0..side, 0..side).map(|(y, x)| {
        let around = iproduct!(near(y), near(x)).filter(|&cell| cell != (y, x));
        let shapes = around.map(|(y, x)| board[y * side + x]).filter(|&cell| cell != EMPTY);
        let own = board[y * side + x];
        shapes.fold((0, 0), |(like, all), shape| (like + u32::from(shape == own), all + 1))
    });
    census.collect()
}

fn by_pairs(board: &[char]) -> Vec<(u32, u32)> {
    let (side, mut census) = (board.len().isqrt(), vec![(0, 0); board.len()]);
    for (a, step) in iproduct!(0..board.len(), [1, side - 1, side, side + 1]) {
        let b = a + step;
        let touch = b < board.len() && (a % side).abs_diff(b % side) <= 1;
        if touch && board[a] != EMPTY && board[b] != EMPTY {
            for end in [a, b] {
                census[end].0 += u32::from(board[a] == board[b]);
                census[end].1 += 1;
            }
        }
    }
    census
}

/// The mean share of like neighbours. A shape with no neighbours counts as wholly among its own.
fn sameness(board: &[char], census: Census) -> Rational {
    let shapes = census(board).into_iter().zip(board).filter(|(_, cell)| **cell != EMPTY);
    let shares = shapes.map(|((like, all), _)| if all == 0 { whole(1) } else { ratio(like, all) });
    let shares = shares.collect_vec();
    shares.iter().sum::<Rational>() / whole(shares.len())
}

fn segregation(sameness: Rational) -> BigInt {
    (sameness * whole(200) - whole(100)).max(whole(0)).to_integer()
}

fn unhappy(board: &[char], census: Census) -> Vec<usize> {
    let cells = census(board).into_iter().zip(board);
    cells.positions(|((like, all), &cell)| cell != EMPTY && 100 * like < TOLERANCE * all).collect()
}

/// The town as it is dealt, the town once nobody is unhappy, and the moves in between.
fn settle(seed: u64, census: Census) -> Result<(Vec<char>, Vec<char>, usize)> {
    let mut state = seed;
    // SplitMix64.
    let mut random = |choices: usize| {
        state = state.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let z = (state ^ (state >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let z = (z ^ (z >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
        ((z ^ (z >> 31)) % choices as u64) as usize
    };
    let deal = |_| char::from(b"..TTTTSSSS"[random(10)]);
    let dealt = (0..TOWN_SIDE * TOWN_SIDE).map(deal).collect_vec();
    let mut town = dealt.clone();
    for moves in 0..=MOST_MOVES {
        let (movers, homes) = (unhappy(&town, census), town.iter().positions(|&c| c == EMPTY));
        if movers.is_empty() {
            return Ok((dealt, town, moves));
        }
        let homes = homes.collect_vec();
        ensure!(!homes.is_empty(), "this town has no empty cell to move to");
        town.swap(movers[random(movers.len())], homes[random(homes.len())]);
    }
    bail!("this town has not settled after {MOST_MOVES} moves")
}

fn drawn(description: &str, scale: f64, panels: &[(&Vec<char>, String)]) -> Figure {
    let mut figure = Figure::new(description, scale);
    for (panel, (board, caption)) in (0..).zip(panels) {
        let side = board.len().isqrt() as i32;
        let edge = f64::from(side) + 0.2;
        figure.panel((panel * (side + 2), 0)).rectangle((-0.2, 0.2), (edge, -edge), Fill::White);
        for ((row, column), cell) in iproduct!(0..side, 0..side).zip(*board) {
            let at = |x: f64, y: f64| (f64::from(column) + x, -f64::from(row) - y);
            match cell {
                'T' => figure.shape([at(0.15, 0.82), at(0.85, 0.82), at(0.5, 0.2)], Fill::White),
                'S' => figure.rectangle(at(0.18, 0.18), at(0.82, 0.82), Fill::Black),
                _ => continue,
            };
        }
        if !caption.is_empty() {
            figure.beside((f64::from(side) / 2.0, -edge), Side::Below, caption);
        }
    }
    figure
}

puzzle!(Polygons);
