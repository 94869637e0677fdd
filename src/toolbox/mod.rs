//! Tools for a puzzle's program: constraints, searches, games, boards, number theory and drawing.
#![doc = include_str!("../../docs/toolbox.md")]

mod board;
mod both_ends;
mod congruences;
mod cover;
mod cutter;
mod drawing;
mod factoring;
mod frontier;
mod game;
mod graph;
mod grundy;
mod linear;
mod model;
mod numbers;
mod pell;
mod polyomino;
mod shortest;
mod strokes;
mod symmetry;

pub use board::{Board, Cell, regions};
pub use both_ends::from_both_ends;
pub use congruences::{chinese_remainder, modular_inverse};
pub use cover::exact_covers;
pub use cutter::{Cuts, Cutter};
pub use drawing::on_circle;
pub use factoring::{big_prime_factors, prime_factors};
pub use frontier::Cheapest;
pub use game::{Game, Outcome};
pub use graph::Graph;
pub use grundy::Grundy;
pub use linear::{Linear, solve_linear};
pub use model::{
    Choice, Comparable, Constraint, Model, Solution, Sum, Var, all, all_different, any, count,
    in_decimal, table, total,
};
pub use numbers::{digits, divisors, from_digits, gcd, is_prime};
pub use pell::pell;
pub use polyomino::{Overlap, Polyomino, overlaps};
pub use shortest::{Shortest, shortest};
pub use strokes::{corners, through};
pub use symmetry::Symmetry;

pub use crate::puzzles::Steps;

/// The most states that a game, a count of paths or a search from both ends may hold.
pub const MOST_STATES: usize = 10_000_000;
