//! No. 14, The Weaver's Puzzle.
//!
//! Cut a cloth into four pieces of one shape, each with a lion and a castle. Dudeney's picture has
//! no grid, so this one is our own. One cut from the centre, and its quarter-turns, will do it.

use std::collections::BTreeSet;

use verify::{prelude::*, toolbox::*};

#[derive(Parser)]
pub struct Weaver {}

type Pieces = BTreeSet<BTreeSet<Cell>>;

const CLOTH: Board = Board::square(8);
const LIONS: [Cell; 4] = [Cell(1, 1), Cell(2, 2), Cell(3, 3), Cell(4, 4)];
const CASTLES: [Cell; 4] = [Cell(1, 8), Cell(2, 7), Cell(3, 6), Cell(4, 5)];

impl Puzzle for Weaver {
    const TITLE: &str = "The Weaver's Puzzle";
    const NUMBER: Option<u32> = Some(14);

    fn solve(&self) -> Result<Report> {
        let mut cuts = BTreeSet::new();
        snip(&[Cell(0, 0), Cell(0, 1)], &mut cuts);
        let cut = cuts.iter().min_by_key(|cut| lions_by_castle(cut)).context("no cut works")?;
        let mirror = |piece: &BTreeSet<Cell>| piece.iter().map(|c| Cell(c.0, 9 - c.1)).collect();
        let mirrored = cut.iter().map(mirror).collect();
        let quarters =
            |piece: &BTreeSet<Cell>| piece.iter().map(|c| (c.0 > 4, c.1 > 4)).unique().count();
        let (size, tilings) = by_tiling().context("no piece tiles the cloth")?;
        let tiled = (tilings.first().map(Pieces::len), size, tilings.len());
        Ok(Report::by("following a cut and its quarter-turns from the centre")
            .answer("pieces", cut.len())
            .worded("{pieces} spiral [pieces]")
            .carry(cut.len())
            .given("side of our cloth", 8)
            .given("lions", LIONS.len())
            .given("castles", CASTLES.len())
            .fact("cells in a piece", cut.first().map(BTreeSet::len))
            .fact("ways", cuts.len())
            .fact("lion that goes with each castle", lions_by_castle(cut))
            .found_again(
                "tiling with pieces of each size in turn",
                ["pieces", "cells in a piece", "ways"],
                tiled,
            )
            .holds("both methods find the same cuts", cuts == tilings)
            .holds("the cuts are mirror images", cuts == [cut.clone(), mirrored].into())
            .holds(
                "each piece winds through all four quarters",
                cut.iter().all(|p| quarters(p) == 4),
            )
            .not_computed("Dudeney's curves clear every paw", "his picture is freehand")
            .figure("weavers-cloth", draw(None))
            .figure("weaver", draw(Some(cut))))
    }
}

/// Carries a cut on from corner to corner, with the centre as origin, never meeting its own turns.
fn snip(cut: &[Cell], found: &mut BTreeSet<Pieces>) {
    let tip = cut[cut.len() - 1];
    if tip.0.abs() < 4 && tip.1.abs() < 4 {
        let is_clear = |next: &Cell| Symmetry::turns().all(|turn| !cut.contains(&turn.of(*next)));
        for next in tip.sides().into_iter().filter(is_clear) {
            snip(&[cut, &[next]].concat(), found);
        }
        return;
    }
    // At twice the scale the cuts have cells of their own, and the cloth's are odd both ways.
    let line = cut.windows(2).flat_map(|ends| [ends[0] + ends[0], ends[0] + ends[1]]);
    let gone = iproduct!(line, Symmetry::turns()).map(|(at, turn)| turn.of(at) + Cell(8, 8));
    let gone: BTreeSet<Cell> = gone.collect();
    let parts = regions(Board::square(15).cells().filter(|cell| !gone.contains(cell)));
    let halve = |part: &BTreeSet<Cell>| {
        CLOTH.cells().filter(|&c| part.contains(&(c + c - Cell(1, 1)))).collect()
    };
    let pieces: Pieces = parts.iter().map(halve).collect();
    let all_have =
        |charges: [Cell; 4]| pieces.iter().all(|p| charges.iter().any(|c| p.contains(c)));
    if all_have(LIONS) && all_have(CASTLES) {
        found.insert(pieces);
    }
}

// The second method holds a piece as 64 bits, with a byte to a row.
const LEFT: u64 = 0x0101_0101_0101_0101;
const RIGHT: u64 = LEFT << 7;
const BOTTOM: u64 = 0xff << 56;
const LION_BITS: u64 = bit(LIONS[0]) | bit(LIONS[1]) | bit(LIONS[2]) | bit(LIONS[3]);
const CASTLE_BITS: u64 = bit(CASTLES[0]) | bit(CASTLES[1]) | bit(CASTLES[2]) | bit(CASTLES[3]);

const fn bit(Cell(row, column): Cell) -> u64 {
    1 << (8 * (row - 1) + column - 1)
}

/// The least size of piece that works, and its tilings. No symmetry or number of pieces is assumed.
fn by_tiling() -> Option<(u32, BTreeSet<Pieces>)> {
    (1..=64).filter(|size| 64 % size == 0).find_map(|size| {
        let mut found = BTreeSet::new();
        grow(size, 0, bit(LIONS[0]), LION_BITS - bit(LIONS[0]), &mut found);
        (!found.is_empty()).then_some((size, found))
    })
}

/// Grows every piece of a size once: each cell on its edge is either added or barred for good.
fn grow(size: u32, piece: u64, mut edge: u64, mut barred: u64, found: &mut BTreeSet<Pieces>) {
    if piece.count_ones() == size {
        return tile(piece, found);
    }
    while edge != 0 {
        let cell = 1 << edge.trailing_zeros();
        (edge, barred) = (edge - cell, barred | cell);
        let beside = (cell << 8) | (cell >> 8) | ((cell & !RIGHT) << 1) | ((cell & !LEFT) >> 1);
        let barred = if cell & CASTLE_BITS == 0 { barred } else { barred | CASTLE_BITS };
        grow(size, piece | cell, (edge | beside) & !barred, barred, found);
    }
}

/// Covers the rest of the cloth with copies of the top left piece, moved, turned or turned over.
fn tile(piece: u64, found: &mut BTreeSet<Pieces>) {
    if piece & CASTLE_BITS == 0 {
        return;
    }
    let (mut copies, mut transposed, mut left) = (vec![piece], 0, piece);
    while left != 0 {
        let i = left.trailing_zeros();
        (transposed, left) = (transposed | 1 << (i % 8 * 8 + i / 8), left - (1 << i));
    }
    let has_one = |copy: u64, charges: u64| (copy & charges).is_power_of_two();
    for shape in [piece, transposed] {
        let to_meet = |border: u64, step: u32| {
            (0..8).find(|n| (shape << (n * step)) & border != 0).unwrap_or(0)
        };
        let (rows, columns) = (to_meet(BOTTOM, 8), to_meet(RIGHT, 1));
        for down in 0..rows + 1 {
            for across in 0..columns + 1 {
                let slid = shape << (8 * down + across);
                let half_turned = slid.reverse_bits();
                for copy in [slid, half_turned, slid.swap_bytes(), half_turned.swap_bytes()] {
                    if copy & piece == 0 && has_one(copy, LION_BITS) && has_one(copy, CASTLE_BITS) {
                        copies.push(copy);
                    }
                }
            }
        }
    }
    if copies.iter().fold(0, |covered, copy| covered | copy) == u64::MAX {
        let cells = |&copy: &u64| CLOTH.cells().filter(|&cell| copy & bit(cell) != 0).collect();
        let covers = exact_covers(CLOTH.cells(), copies.iter().map(cells), BTreeSet::clone);
        found.extend(covers.map(Pieces::from_iter));
    }
}

/// Both are counted from their corners.
fn lions_by_castle(cut: &Pieces) -> Vec<i32> {
    let together = |(a, b): &(Cell, Cell)| cut.iter().any(|p| p.contains(a) && p.contains(b));
    iproduct!(CASTLES, LIONS).filter(together).map(|(_, lion)| lion.0).collect()
}

fn draw(cut: Option<&Pieces>) -> Figure {
    let mut figure = Figure::new("A cloth of lions and castles", 32.0);
    let charges = LIONS.map(|at| (at, 'L')).into_iter().chain(CASTLES.map(|at| (at, 'C')));
    figure.regions(cut.cloned().unwrap_or([CLOTH.cells().collect()].into())).labels(charges);
    figure
}

puzzle!(Weaver);
