//! Cuts along the lines of a grid, when it is known how each piece is to move.

use std::array::from_fn;

use itertools::Itertools;

use super::{Cell, Overlap};

/// A shape to be cut into pieces, each of them joined side to side.
#[derive(Clone, Debug)]
pub struct Cutter {
    beside: Vec<Vec<usize>>,
}

impl Cutter {
    /// The shape of these cells, which must all differ.
    pub fn new(cells: &[Cell]) -> Self {
        let beside = |cell: &Cell| cells.iter().positions(|it| cell.sides().contains(it)).collect();
        Self { beside: cells.iter().map(beside).collect() }
    }

    /// Every cut into one piece for each motion, such that the moved pieces just fill the other
    /// shape. The motions must be [`overlaps`](super::overlaps) of this shape on that one.
    pub fn cuts<'a, const N: usize>(&'a self, motions: [&'a Overlap; N]) -> Cuts<'a, N> {
        let size = self.beside.len();
        let may = (0..size).map(|cell| from_fn(|piece| motions[piece].to[cell].is_some()));
        let is_alike = N > 0 && motions.iter().all(|motion| motion.from.len() == size);
        Cuts {
            beside: &self.beside,
            motions,
            untried: Vec::from_iter(is_alike.then(|| may.collect())),
        }
    }
}

/// The cuts that are still to be found. A piece is given as its cells' places in the shape's list.
#[derive(Clone, Debug)]
pub struct Cuts<'a, const N: usize> {
    beside: &'a [Vec<usize>],
    motions: [&'a Overlap; N],
    /// Partial cuts, which say of each cell which pieces it may belong to.
    untried: Vec<Vec<[bool; N]>>,
}

impl<const N: usize> Iterator for Cuts<'_, N> {
    type Item = [Vec<usize>; N];

    fn next(&mut self) -> Option<Self::Item> {
        self.next_within([usize::MAX; N])
    }
}

impl<const N: usize> Cuts<'_, N> {
    /// The next cut whose pieces have at most so many cells. Larger ones are passed over for good.
    pub fn next_within(&mut self, most: [usize; N]) -> Option<[Vec<usize>; N]> {
        let only: [[bool; N]; N] = from_fn(|piece| from_fn(|other| other == piece));
        'cuts: while let Some(mut may) = self.untried.pop() {
            let mut before = Vec::new();
            while before != may {
                before.clone_from(&may);
                let fits = self.fill(&only, &mut may)
                    && (0..N).all(|p| may.iter().filter(|it| **it == only[p]).count() <= most[p]);
                if !fits || !(0..N).rev().all(|piece| self.hold_together(piece, &only, &mut may)) {
                    continue 'cuts;
                }
            }
            if let Some(open) = may.iter().position(|cell| !only.contains(cell)) {
                for piece in (0..N).rev().filter(|&piece| before[open][piece]) {
                    may[open] = only[piece];
                    self.untried.push(may.clone());
                }
            } else if only.iter().all(|piece| may.contains(piece)) {
                return Some(from_fn(|piece| may.iter().positions(|cell| cell[piece]).collect()));
            }
        }
        None
    }

    /// Each place takes just one cell. False if some place can take none, or must take two.
    fn fill(&self, only: &[[bool; N]; N], may: &mut [[bool; N]]) -> bool {
        for place in 0..may.len() {
            let (mut offers, mut count) = ([(0, 0); N], 0);
            for (piece, motion) in self.motions.iter().enumerate() {
                if let Some(cell) = motion.from[place].filter(|&cell| may[cell][piece]) {
                    (offers[count], count) = ((cell, piece), count + 1);
                }
            }
            match offers[..count] {
                [] => return false,
                [(cell, piece)] => may[cell] = only[piece],
                ref offers => {
                    if let Some(&sure) = offers.iter().find(|&&(i, p)| may[i] == only[p]) {
                        offers.iter().for_each(|&(i, p)| may[i][p] = (i, p) == sure);
                    }
                }
            }
        }
        !may.contains(&[false; N])
    }

    /// A piece loses the cells that are cut off from it. False if one of them has no other home.
    fn hold_together(&self, piece: usize, only: &[[bool; N]; N], may: &mut [[bool; N]]) -> bool {
        let Some(root) = may.iter().position(|cell| *cell == only[piece]) else { return true };
        let (mut reached, mut edge) = (vec![false; may.len()], vec![root]);
        while let Some(cell) = edge.pop() {
            for &next in &self.beside[cell] {
                if may[next][piece] && !std::mem::replace(&mut reached[next], true) {
                    edge.push(next);
                }
            }
        }
        (0..may.len()).for_each(|cell| may[cell][piece] = reached[cell] || cell == root);
        !may.contains(&[false; N])
    }
}
