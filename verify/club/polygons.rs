//! The Parable of the Polygons.
//!
//! Triangles and squares move house when under a third of their neighbours are like them. How
//! segregated does the town become? Each move leaves the old street and the new a little less mixed.

use std::collections::BTreeMap;

use verify::{prelude::*, toolbox::*};

#[derive(Parser)]
pub struct Polygons {
    /// The seed of the random numbers. It may be any whole number from 0 to 2⁶⁴ − 1.
    #[arg(long, default_value_t = 1, allow_negative_numbers = true)]
    seed: u64,
}

const VILLAGE: &str = "TTT.S/TT.SS/T.TSS/.SSTS/TS.SS";
const TOWN_SIDE: usize = 20;
const EMPTY: char = '.';
/// Each cell of the town is dealt one of these.
const DEAL: &[u8] = b"..TTTTSSSS";
/// A shape is unhappy if less than this percentage of its neighbours are like it.
const TOLERANCE: u32 = 33;
const MOST_MOVES: usize = 20_000;

impl Puzzle for Polygons {
    const TITLE: &str = "The Parable of the Polygons";
    const KNOWN: &[Known] =
        &[Known::answer("--seed 0", "39; 133; 58"), Known::refusal("--seed -1", "invalid value")];

    fn solve(&self) -> Result<Report> {
        let village = VILLAGE.replace('/', "").chars().collect_vec();
        let halves = ['T', 'S'].map(|shape| vec![shape; TOWN_SIDE * TOWN_SIDE / 2]).concat();
        let (before, after, moves) = settle(self.seed)?;
        let blanks = DEAL.iter().filter(|&&cell| char::from(cell) == EMPTY).count();

        Ok(Report::by("scanning round each cell")
            .answer("the village's segregation, per cent", segregation(sameness(&village)))
            .answer("moves", moves)
            .answer("the town's segregation, per cent", segregation(sameness(&after)))
            .worded(
                "the [village] measures {the village's segregation, per cent}%; the [town] settles \
                 after {moves} [moves|steps], at {the town's segregation, per cent}%",
            )
            .given("tolerance, per cent", TOLERANCE)
            .fact("most unlike neighbours borne for each like one", (100 - TOLERANCE) / TOLERANCE)
            .fact("the village's mean sameness", sameness(&village))
            .fact("unhappy in the village", unhappy(&village).len())
            .given("side of the town", TOWN_SIDE)
            .fact("cells dealt for each empty one", ratio(DEAL.len(), blanks))
            .fact("shapes", before.iter().filter(|&&cell| cell != EMPTY).count())
            .fact("unhappy at first", unhappy(&before).len())
            .fact("mean sameness at first", sameness(&before))
            .fact("segregation at first", segregation(sameness(&before)))
            .fact("mean sameness at last", sameness(&after))
            .fact("segregation of two solid halves", segregation(sameness(&halves)))
            .found_again(
                "adding up over the village's neighbouring pairs",
                ["the village's segregation, per cent", "the village's mean sameness"],
                by_pairs(&addresses(VILLAGE)),
            )
            .found_again(
                "running the town afresh, as a list of addresses",
                ["moves", "the town's segregation, per cent", "mean sameness at last", "shapes"],
                by_addresses(self.seed),
            )
            .figure("village", drawn("The village", 34.0, &[(&village, String::new())]))
            .figure("town", {
                let panels = [(&before, "before".into()), (&after, format!("after {moves} moves"))];
                drawn("The town before and after its unhappy shapes move", 14.5, &panels)
            }))
    }
}

/// For each cell of a square board, in reading order, its like neighbours and all its neighbours.
fn census(board: &[char]) -> Vec<(u32, u32)> {
    let grid = Board::square(board.len().isqrt() as i32);
    let census = grid.cells().zip(board).map(|(cell, &own)| {
        let shapes = grid.around(cell).map(|next| board[grid.index(next)]).filter(|&c| c != EMPTY);
        shapes.fold((0, 0), |(like, all), shape| (like + u32::from(shape == own), all + 1))
    });
    census.collect()
}

/// The mean share of like neighbours. A shape with no neighbours counts as wholly among its own.
fn sameness(board: &[char]) -> Rational {
    let shapes = census(board).into_iter().zip(board).filter(|(_, cell)| **cell != EMPTY);
    let shares = shapes.map(|((like, all), _)| if all == 0 { whole(1) } else { ratio(like, all) });
    let shares = shares.collect_vec();
    shares.iter().sum::<Rational>() / whole(shares.len())
}

fn segregation(sameness: Rational) -> BigInt {
    (sameness * whole(200) - whole(100)).max(whole(0)).to_integer()
}

fn unhappy(board: &[char]) -> Vec<usize> {
    let cells = census(board).into_iter().zip(board);
    cells.positions(|((like, all), &cell)| cell != EMPTY && 100 * like < TOLERANCE * all).collect()
}

/// The town as it is dealt, the town once nobody is unhappy, and the moves in between.
fn settle(seed: u64) -> Result<(Vec<char>, Vec<char>, usize)> {
    let mut state = seed;
    // SplitMix64.
    let mut random = |choices: usize| {
        state = state.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let z = (state ^ (state >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let z = (z ^ (z >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
        ((z ^ (z >> 31)) % choices as u64) as usize
    };
    let deal = |_| char::from(DEAL[random(DEAL.len())]);
    let dealt = (0..TOWN_SIDE * TOWN_SIDE).map(deal).collect_vec();
    let mut town = dealt.clone();
    for moves in 0..=MOST_MOVES {
        let (movers, homes) = (unhappy(&town), town.iter().positions(|&c| c == EMPTY));
        if movers.is_empty() {
            return Ok((dealt, town, moves));
        }
        let homes = homes.collect_vec();
        ensure!(!homes.is_empty(), "this town has no empty cell to move to");
        town.swap(movers[random(movers.len())], homes[random(homes.len())]);
    }
    bail!("this town has not settled after {MOST_MOVES} moves")
}

/// The cell of each shape, and whether it is a triangle.
type Addresses = BTreeMap<Cell, bool>;

fn addresses(rows: &str) -> Addresses {
    let cells = (0..)
        .zip(rows.split('/'))
        .flat_map(|(y, row)| (0..).zip(row.chars()).map(move |(x, cell)| (Cell(y, x), cell)));
    cells.filter(|(_, cell)| cell.is_alphabetic()).map(|(at, cell)| (at, cell == 'T')).collect()
}

/// The like and the unlike neighbours of each shape that has any. A pair counts for both its ends.
fn company(town: &Addresses) -> BTreeMap<Cell, [u32; 2]> {
    let mut company = BTreeMap::<_, [u32; 2]>::new();
    for (&at, shape) in town {
        for next in [Cell(0, 1), Cell(1, -1), Cell(1, 0), Cell(1, 1)].map(|step| at + step) {
            let Some(other) = town.get(&next) else { continue };
            for end in [at, next] {
                company.entry(end).or_default()[usize::from(shape != other)] += 1;
            }
        }
    }
    company
}

/// The segregation and the mean sameness, both from the mean share of strangers.
fn by_pairs(town: &Addresses) -> (usize, Rational) {
    let shares = company(town).into_values().map(|[like, unlike]| ratio(unlike, like + unlike));
    let strangers = shares.sum::<Rational>() / whole(town.len());
    let reached = (1..=100).filter(|per_cent| strangers <= ratio(100 - per_cent, 200));
    (reached.count(), whole(1) - strangers)
}

/// The moves, the two measures at the end, and the shapes. Even the dice are made afresh.
fn by_addresses(seed: u64) -> Option<(usize, usize, Rational, usize)> {
    let mut dice = (1..).map(|throw: u128| {
        let start = (u128::from(seed) + throw * 0x9e37_79b9_7f4a_7c15) % (1 << 64);
        let stirs = [(30, 0xbf58_476d_1ce4_e5b9), (27, 0x94d0_49bb_1331_11eb), (31, 1)];
        stirs.iter().fold(start, |z, (shift, times)| (z ^ (z >> shift)) * times % (1 << 64))
    });
    let cells = Board::square(TOWN_SIDE as i32).cells();
    let dealt = cells.clone().zip(&mut dice).filter(|(_, throw)| throw % 10 >= 2);
    let mut town: Addresses = dealt.map(|(at, throw)| (at, throw % 10 < 6)).collect();
    let mut pick =
        |from: Vec<_>| Some(from[dice.next()?.checked_rem(from.len() as u128)? as usize]);
    for moves in 0..=MOST_MOVES {
        let mut movers = company(&town);
        movers.retain(|_, [like, unlike]| (100 - TOLERANCE) * *like < TOLERANCE * *unlike);
        let Some(mover) = pick(movers.into_keys().collect()) else {
            let (segregation, sameness) = by_pairs(&town);
            return Some((moves, segregation, sameness, town.len()));
        };
        let home = pick(cells.clone().filter(|at| !town.contains_key(at)).collect())?;
        let shape = town.remove(&mover)?;
        town.insert(home, shape);
    }
    None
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
