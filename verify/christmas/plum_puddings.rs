//! No. 59, Tasting the Plum Puddings.
//!
//! Strike out every pudding in the fewest strokes. The links along a row force those below it. Few
//! patterns of links have few turns, and it remains to throw out those with a closed loop.

use verify::{prelude::*, toolbox::*};

#[derive(Parser)]
pub struct PlumPuddings {
    /// Puddings along each side.
    #[arg(long, default_value_t = 8, within = 2..=8)]
    size: i32,
    /// The row and column of the last pudding.
    #[arg(long, default_value = "8,7")]
    end: Cell,
}

const START: Cell = Cell(1, 1);
const HOT: Cell = Cell(8, 5);
const HOT_STROKE: usize = 10;

impl Puzzle for PlumPuddings {
    const TITLE: &str = "Tasting the Plum Puddings";
    const NUMBER: Option<u32> = Some(59);
    const KNOWN: &[Known] = &[
        Known::answer("--size 2 --end 2,1", "3; 1"),
        Known::answer("--size 3 --end 3,3", "5; 2"),
        Known::refusal("--end 8,8", "no route"),
    ];

    fn solve(&self) -> Result<Report> {
        let (board, end) = (Board::square(self.size), self.end);
        ensure!(board.contains(end) && end != START, "end at a pudding, but not the first");
        let turn = |&a: &Cell, &b: &Cell, &c: &Cell| usize::from(b - a != c - b);
        let table = Graph::new(board.cells(), |cell| cell.sides());
        let best = table.cheapest_full_paths(START, Some(end), turn)?;
        let best = best.context("no route that takes every pudding ends there")?;

        let rows = rows(self.size, end);
        let mut found = (0..).map(|turns| (turns + 1, lay(&rows, &mut Vec::new(), 0, turns)));
        let (strokes, routes) = found.find(|(_, routes)| !routes.is_empty()).context("no route")?;
        let hot = routes.iter().filter(|route| route.get(HOT_STROKE) == Some(&HOT)).collect_vec();
        let mut puddings = Figure::new("The puddings", 36.0);
        for cell in board.cells() {
            puddings.disc(cell, 0.3, if cell == HOT { Fill::Dark } else { Fill::White });
        }
        let mut answer = puddings.clone();
        answer.path(*hot.first().unwrap_or(&&routes[0]));
        puddings.labels([(START, 'A'), (end, 'B')]);
        Ok(Report::by("laying links and throwing out loops")
            .answer("strokes", strokes)
            .answer("routes", routes.len())
            .worded(
                "{strokes} [strokes] are the fewest; of the {routes} such [routes], take the \
                 one drawn",
            )
            .given("place of the hot pudding", HOT)
            .given("stroke that ends at the hot pudding", HOT_STROKE)
            .fact("puddings", self.size * self.size)
            .fact("routes that reach the hot pudding on time", hot.len())
            .fact("corners of the routes that are on time", hot)
            .found_again(
                "counting strands as they join",
                ["strokes", "routes"],
                (best.cost + 1, best.ways),
            )
            .figure("puddings", puddings)
            .figure("puddings-route", answer))
    }
}

/// The links in a row, with bit c for those that go right or down from column c.
#[derive(Clone, Copy)]
struct Links {
    right: usize,
    down: usize,
    turns: usize,
    /// The fewest turns in this row and those below, if loops are allowed.
    least: usize,
}

/// For each row, and each set of links from above, the ways to go on.
fn rows(size: i32, end: Cell) -> Vec<Vec<Vec<Links>>> {
    let (mut rows, mut below) = (Vec::new(), vec![None; 2 << size]);
    below[0] = Some(0);
    for row in (1..=size).rev() {
        let link = |up: usize, right: usize| {
            let (mut down, mut turns) = (0, 0);
            for column in 1..=size {
                let needs = if [START, end].contains(&Cell(row, column)) { 1 } else { 2_usize };
                let level = (right >> column & 1) + (right >> (column - 1) & 1);
                down |= needs.checked_sub(level + (up >> column & 1)).filter(|&n| n < 2)? << column;
                turns += usize::from(needs == 2 && level == 1);
            }
            Some(Links { right, down, turns, least: turns + below[down]? })
        };
        let ways = |up| (0..1 << size).step_by(2).filter_map(|right| link(up, right)).collect_vec();
        let ways = (0..2 << size).map(ways).collect_vec();
        below = ways.iter().map(|ways| ways.iter().map(|links| links.least).min()).collect();
        rows.insert(0, ways);
    }
    rows
}

/// The routes that go on from the rows laid so far, with no more than so many turns.
fn lay(rows: &[Vec<Vec<Links>>], laid: &mut Vec<Links>, up: usize, turns: usize) -> Vec<Vec<Cell>> {
    let Some(row) = rows.get(laid.len()) else { return Vec::from_iter(follow(laid)) };
    let mut routes = Vec::new();
    for links in row[up].iter().filter(|links| links.least <= turns) {
        laid.push(*links);
        routes.extend(lay(rows, laid, links.down, turns - links.turns));
        laid.pop();
    }
    routes
}

/// The corners of the line from the start, if it takes in every pudding.
fn follow(laid: &[Links]) -> Option<Vec<Cell>> {
    let linked = |a: Cell, b: Cell| {
        let Cell(row, column) = a.min(b);
        let links = |row: Links| if a.0 == b.0 { row.right } else { row.down };
        row > 0 && links(laid[row as usize - 1]) >> column & 1 == 1
    };
    let (mut line, mut at, mut last) = (vec![START], START, START);
    while let Some(next) = at.sides().into_iter().find(|&next| next != last && linked(at, next)) {
        line.push(next);
        (last, at) = (at, next);
    }
    (line.len() == laid.len().pow(2)).then(|| corners(&line))
}

puzzle!(PlumPuddings);
