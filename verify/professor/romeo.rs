//! No. 70, Romeo and Juliet.
//!
//! A snail must visit every square with the fewest turnings. One half of the board holds at most
//! half of them, so a search that begins with that half has very few ways to start.

use std::collections::{BTreeSet, HashMap};
use std::iter::from_fn;

use verify::{prelude::*, toolbox::*};

#[derive(Parser)]
pub struct Romeo {
    /// Squares along a side of the board.
    #[arg(long, default_value_t = 8, within = 2..=8)]
    size: i32,
    /// Romeo's row and column.
    #[arg(long, default_value = "3,3")]
    romeo: Cell,
    /// Juliet's row and column.
    #[arg(long, default_value = "6,6")]
    juliet: Cell,
}

type Route = Vec<Cell>;
const BALANCED: &str = "best routes that look the same upside down";

impl Puzzle for Romeo {
    const TITLE: &str = "Romeo and Juliet";
    const NUMBER: Option<u32> = Some(70);
    const KNOWN: &[Known] = &[
        Known::answer("--size 2 --romeo 1,1 --juliet 2,2", "2"),
        Known::fact("--size 2 --romeo 1,1 --juliet 2,2", "routes", "2"),
        Known::refusal("--juliet 3,3", "different squares"),
    ];

    fn solve(&self) -> Result<Report> {
        let (board, romeo, juliet) = (Board::square(self.size), self.romeo, self.juliet);
        let is_fair = romeo != juliet && board.contains(romeo) && board.contains(juliet);
        ensure!(is_fair, "put the snails on different squares of the board");
        let (turnings, routes) = (0..board.cells().count() as u32)
            .map(|turnings| (turnings, self.routes(turnings)))
            .find(|(_, routes)| !routes.is_empty())
            .context("there is no route")?;
        let is_balanced = |it: &&Route| it.iter().rev().map(|&a| self.opposite(a)).eq(it.to_vec());
        let mut figure = Figure::new("Romeo's route to Juliet", 36.0);
        figure.regions([board.cells()]).path(routes.first().into_iter().flatten());

        let report = Report::by("deciding the squares row by row, the quieter half first")
            .answer("turnings", turnings)
            .worded("{turnings} [turnings]")
            .fact("routes", routes.len())
            .fact("most turnings in the quieter half", turnings / 2)
            .fact(BALANCED, routes.iter().filter(is_balanced).count())
            .figure("romeo", figure)
            .replay("Route", move |steps| {
                let printed: Vec<Cell> = from_fn(|| steps.read().transpose()).try_collect()?;
                ensure!(routes.iter().any(|it| corners(it) == printed), "it is no best route");
                Ok(())
            });
        if self.size <= 5 {
            let turn = |&a: &Cell, &b: &Cell, &c: &Cell| usize::from(b - a != c - b);
            let town = Graph::new(board.cells(), |at| at.around());
            let best = town.cheapest_full_paths(romeo, Some(juliet), turn)?.context("no route")?;
            let again = (best.cost, best.ways);
            return Ok(report.found_again("joining strands", ["turnings", "routes"], again));
        }
        let why = "a second search of every route is too slow on a board of more than 5 by 5";
        if juliet != self.opposite(romeo) || turnings > 14 || turnings % 2 == 1 {
            return Ok(report.no_second_method(why));
        }
        let again = self.crawl(romeo, Cell(0, 0), self.pair(romeo), turnings / 2);
        Ok(report
            .found_again("crawling from both ends in step", BALANCED, again)
            .not_computed("a second proof that no lopsided route is as good", why))
    }
}

impl Romeo {
    fn opposite(&self, at: Cell) -> Cell {
        Cell(self.size + 1, self.size + 1) - at
    }

    /// The routes with at most so many turnings: from the top down, then from the bottom up.
    fn routes(&self, turnings: u32) -> BTreeSet<Route> {
        let (board, mut routes) = (Board::square(self.size), BTreeSet::new());
        let (mut cells, side) = (board.cells().collect_vec(), self.size as usize);
        for pass in 0..2 {
            let is_end = |at: Cell| at == self.romeo || at == self.juliet;
            let ways = board.cells().zip(&cells).map(|(at, &cell)| ways(board, at, is_end(cell)));
            let (half, kept) = ((cells.len() + pass) / 2, (turnings + 1 + pass as u32) / 2);
            let mut sweep = Sweep { ways: ways.collect(), side, half, kept, ..Sweep::default() };
            sweep.decide(0, 0, turnings);
            for plan in sweep.plans {
                // A plan may hold closed loops, and then Romeo's walk falls short.
                let roads = iproduct!(0..cells.len(), 0..4 * side + 8)
                    .filter(|&(at, bit)| plan[at] >> bit & 1 == 1)
                    .map(|(at, bit)| (cells[at], cells[at + bit / 4]));
                let roads = roads.flat_map(|(a, b)| [(a, b), (b, a)]).into_group_map();
                let town = Graph::new(board.cells(), |at| roads[at].clone());
                routes.extend(town.full_paths(self.romeo, Some(self.juliet)));
            }
            cells.reverse();
        }
        routes
    }

    /// A bit for a square, and one for its opposite.
    fn pair(&self, at: Cell) -> u64 {
        let bit = |Cell(row, column)| 1 << ((row - 1) * self.size + column - 1);
        bit(at) | bit(self.opposite(at))
    }

    /// Counts the ways for Romeo to meet Juliet in the middle, if she makes the opposite of each step.
    fn crawl(&self, at: Cell, heading: Cell, seen: u64, turnings: u32) -> usize {
        let (board, mut routes) = (Board::square(self.size), 0);
        let unseen = (self.size * self.size) as u32 - seen.count_ones();
        if unseen > (turnings + 1) * 2 * (self.size as u32 - 1) {
            return 0;
        }
        for (down, right) in [(-1, -1), (-1, 0), (-1, 1), (0, -1), (0, 1), (1, -1), (1, 0), (1, 1)]
        {
            let (step, next) = (Cell(down, right), Cell(at.0 + down, at.1 + right));
            let turn = u32::from(step != heading && heading != Cell(0, 0));
            if turn > turnings || !board.contains(next) {
                continue;
            }
            if next == self.opposite(at) || next == self.opposite(next) {
                routes += usize::from(unseen <= 1);
            } else if seen & self.pair(next) == 0 {
                routes += self.crawl(next, step, seen | self.pair(next), turnings - turn);
            }
        }
        routes
    }
}

/// Roads are four bits for each square to come: one for each direction that may lead into it.
/// For each set of roads into a square, this lists the sets that may leave it, with their turnings.
fn ways(board: Board, at: Cell, is_end: bool) -> [Vec<(u64, u32)>; 16] {
    let onward = [Cell(0, 1), Cell(1, -1), Cell(1, 0), Cell(1, 1)].map(|step| at + step);
    let road = |way: &usize| 1 << (4 * (board.index(onward[*way]) - board.index(at)) + way);
    std::array::from_fn(|into| {
        let roads = 2 - usize::from(is_end);
        let choices = (0..4).filter(|&way| board.contains(onward[way])).powerset();
        let choices = choices.filter(|out| out.len() + into.count_ones() as usize == roads);
        let turn = |out: &[usize]| !is_end && !out.iter().any(|way| into == 1 << way);
        choices.map(|out| (out.iter().map(road).sum(), turn(&out).into())).collect()
    })
}

#[derive(Default)]
struct Sweep {
    ways: Vec<[Vec<(u64, u32)>; 16]>,
    side: usize,
    /// After the first `half` squares, at least `kept` turnings must still be in hand.
    half: usize,
    kept: u32,
    plan: Vec<u64>,
    plans: Vec<Vec<u64>>,
    /// For a row and the roads into it, the most turnings that have proved too few.
    too_few: HashMap<(usize, u64), u32>,
}

impl Sweep {
    /// Lists every way to give the remaining squares their roads, and says if there is one.
    fn decide(&mut self, at: usize, roads: u64, turnings: u32) -> bool {
        if at == self.ways.len() {
            self.plans.push(self.plan.clone());
            return true;
        }
        let is_new_row = at.is_multiple_of(self.side);
        if is_new_row && self.too_few.get(&(at, roads)).is_some_and(|&few| turnings <= few) {
            return false;
        }
        let (into, mut is_possible) = (roads as usize & 15, false);
        for way in 0..self.ways[at][into].len() {
            let (out, turn) = self.ways[at][into][way];
            let next = (roads | out) >> 4;
            // A turning stops at most two strokes, and each snail stops one.
            let needed = (next.count_ones().max(1) - 1) / 2;
            if turnings >= turn + needed.max(if at < self.half { self.kept } else { 0 }) {
                self.plan.push(out);
                is_possible |= self.decide(at + 1, next, turnings - turn);
                self.plan.pop();
            }
        }
        if is_new_row && !is_possible {
            self.too_few.insert((at, roads), turnings);
        }
        is_possible
    }
}

puzzle!(Romeo);
