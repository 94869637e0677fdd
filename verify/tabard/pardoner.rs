//! No. 2, The Pardoner's Puzzle.
//!
//! Visit every town of a square grid once, in the fewest straight lines, with one road missing.
//! A route has one line more than it has turns, and a turn can be seen at a single town.

use std::collections::BTreeSet;

use verify::{prelude::*, toolbox::*};

#[derive(Parser, Clone, Copy)]
pub struct Pardoner {
    /// Towns along each side. From 2 to 11, and the second method runs up to 8.
    #[arg(long, default_value_t = 8, within = 2..=11)]
    size: i32,
    /// The black town's row and column.
    #[arg(long, default_value = "7,3")]
    start: Cell,
    /// The town whose road to the east is missing. One that is off the map removes nothing.
    #[arg(long, default_value = "8,4")]
    gap: Cell,
}

impl Puzzle for Pardoner {
    const TITLE: &str = "The Pardoner's Puzzle";
    const NUMBER: Option<u32> = Some(2);
    const KNOWN: &[Known] = &[
        Known::answer("--size 2 --start 1,1", "3; 2"),
        Known::answer("--size 2 --start 1,1 --gap 1,1", "3; 1"),
        Known::answer("--size 3 --start 2,2", "5; 8"),
        Known::answer("--size 3 --start 1,2", "no solution"),
        Known::answer("--gap 1,1", "no solution"),
        Known::refusal("--size 6", "off the map"),
    ];

    fn solve(&self) -> Result<Report> {
        let (map, Self { size, start, .. }) = (*self, *self);
        ensure!(Board::square(size).contains(start), "--start {start} is off the map");
        let report = Report::by("counting routes town by town, with their turns");
        let Some(fewest) = self.count()? else {
            let report =
                report.no_solution(format!("no route from {start} visits every town once"));
            return Ok(if size <= 6 {
                report.none_found_again("a depth-first search", Search::best_routes(self))
            } else {
                report.no_second_method("there are too many routes to try one by one")
            });
        };
        let lines = fewest.cost + 1;
        let mended = Self { gap: Cell(0, 0), ..map }.count()?.context("no route is left")?;
        let feasible = size <= 8;
        let best = if feasible { Search::best_routes(self) } else { Vec::new() };
        let again = (best.first().map(|route| route.len() - 1), best.len());
        // At the book's values, this picks out Dudeney's route for the figure.
        let shown = best.iter().rev().min_by_key(|route| route.last());
        let ends = best.iter().filter_map(|route| route.last()).counts();
        let ends = ends.into_iter().map(|(end, routes)| (*end, routes)).sorted().collect_vec();
        let report = report
            .answer("lines", lines)
            .answer("routes", fewest.ways)
            .worded("{lines} [lines], by {routes} [routes|ways]")
            .carry(lines)
            .fact("towns", size * size)
            .fact("lines of the other kind, at the least", size - 1)
            .fact("lines of both kinds, at the least", size + (size - 1))
            .fact("routes with one line more", fewest.next_ways)
            .fact("lines with the road restored", mended.cost + 1)
            .fact("routes with the road restored", mended.ways)
            .found_again_if(feasible, "a depth-first search", ["lines", "routes"], || again)
            .figure("pardoner", shown.map(|route| self.draw(route)))
            .replay("Route", move |steps| map.follow(lines, || steps.read()));
        Ok(if feasible { report.fact("last towns, and routes to each", ends) } else { report })
    }
}

impl Pardoner {
    fn has_road(&self, a: Cell, b: Cell) -> bool {
        (a.min(b), a.max(b)) != (self.gap, self.gap + Cell(0, 1))
    }

    /// The first method. A route turns at a town if it leaves by another step than it came.
    fn count(&self) -> Result<Option<Cheapest>> {
        let roads = |&a: &Cell| a.sides().into_iter().filter(move |&b| self.has_road(a, b));
        let towns = Graph::new(Board::square(self.size).cells(), roads);
        towns.cheapest_full_paths(self.start, None, |&a, &b, &c| usize::from(b - a != c - b))
    }

    /// Follows a printed route: the towns at which it starts, turns and ends.
    fn follow(&self, fewest: usize, mut read: impl FnMut() -> Result<Option<Cell>>) -> Result<()> {
        let board = Board::square(self.size);
        let (mut at, mut heading, mut lines) = (self.start, Cell(0, 0), 0);
        let mut left: BTreeSet<Cell> = board.cells().filter(|town| *town != at).collect();
        ensure!(read()? == Some(at), "it must start at {at}");
        while let Some(to) = read()? {
            let step = Cell((to.0 - at.0).signum(), (to.1 - at.1).signum());
            ensure!(board.contains(to), "{to} is off the map");
            ensure!((step.0 == 0) != (step.1 == 0), "no straight road leads from {at} to {to}");
            ensure!(step != heading, "it does not turn at {at}");
            while at != to {
                ensure!(self.has_road(at, at + step), "no road joins {at} and {}", at + step);
                at = at + step;
                ensure!(left.remove(&at), "it comes to {at} twice");
            }
            (heading, lines) = (step, lines + 1);
        }
        if let Some(town) = left.first() {
            bail!("it misses {town}, and {} in all", left.len());
        }
        ensure!(lines == fewest, "it has {lines} lines, and {fewest} are enough");
        Ok(())
    }

    fn draw(&self, route: &[Cell]) -> Figure {
        let board = Board::square(self.size);
        let mut figure = Figure::new("The towns, and a route in the fewest lines", 34.0);
        for (a, b) in board.cells().flat_map(|a| board.sides(a).map(move |b| (a, b))) {
            if a < b && self.has_road(a, b) {
                figure.line([a, b], Pen::Plain);
            }
        }
        board.cells().for_each(|town| _ = figure.dot(town, Fill::White));
        figure.disc(self.start, 0.2, Fill::Black).panel((self.size + 1, 0));
        board.cells().for_each(|town| _ = figure.dot(town, Fill::White));
        figure.path(route);
        figure
    }
}

/// The second method. A set of towns is a word of 64 bits, with a byte for each row.
struct Search {
    /// The towns that have a road to the east.
    eastward: u64,
    corners: Vec<u64>,
    routes: Vec<Vec<Cell>>,
}

const ROW: u64 = 0xff;
const COLUMN: u64 = 0x0101_0101_0101_0101;

impl Search {
    /// Allows one more line at a time, until there are routes.
    fn best_routes(&Pardoner { size, start, gap }: &Pardoner) -> Vec<Vec<Cell>> {
        let (bit, towns) =
            (|Cell(row, column)| 1_u64 << (8 * row + column - 9), Board::square(size).cells());
        let left = towns.clone().filter(|town| *town != start).map(bit).sum();
        let eastward = towns.filter(|town| town.1 < size && *town != gap).map(bit).sum();
        let mut search = Self { eastward, corners: vec![bit(start)], routes: Vec::new() };
        for lines in 1..size as u32 * size as u32 {
            if search.routes.is_empty() {
                search.extend(bit(start), left, lines, true);
                search.extend(bit(start), left, lines, false);
            }
        }
        search.routes.into_iter().sorted().collect()
    }

    /// Where one step east, west, south or north leads from some towns.
    fn steps(&self, towns: u64) -> [u64; 4] {
        [(towns & self.eastward) << 1, (towns >> 1) & self.eastward, towns << 8, towns >> 8]
    }

    fn extend(&mut self, at: u64, left: u64, lines: u32, is_level: bool) {
        if left == 0 {
            let cell = |bit: &u64| Cell(bit.ilog2() as i32 / 8 + 1, bit.ilog2() as i32 % 8 + 1);
            return self.routes.push(self.corners.iter().map(cell).collect());
        }
        let level = (lines + u32::from(is_level)) / 2;
        if lines == 0 || !self.is_open(at, left) || !can_cover(left, level, lines - level) {
            return;
        }
        for way in if is_level { [0, 1] } else { [2, 3] } {
            let (mut to, mut left) = (self.steps(at)[way], left);
            while to & left != 0 {
                left -= to;
                self.corners.push(to);
                self.extend(to, left, lines - 1, !is_level);
                self.corners.pop();
                to = self.steps(to)[way];
            }
        }
    }

    /// Whether the towns that are left hang together, with at most one dead end.
    fn is_open(&self, at: u64, left: u64) -> bool {
        let [e, w, s, n] = self.steps(left | at);
        let has_two_roads = (e & w) | (s & n) | ((e | w) & (s | n));
        if (left & !has_two_roads).count_ones() > 1 {
            return false;
        }
        let (mut reached, mut before) = (1 << left.ilog2(), 0);
        while reached != before {
            let [e, w, s, n] = self.steps(reached);
            (before, reached) = (reached, (reached | e | w | s | n) & left);
        }
        reached == left
    }
}

/// A row that gets no level line needs an upright line for each of its towns. So the rows with more
/// towns than there are upright lines need a level line each; and likewise for the columns.
fn can_cover(left: u64, level: u32, upright: u32) -> bool {
    let (mut rows, mut columns) = (0, 0);
    for i in 0..8 {
        rows += u32::from((left & (ROW << (8 * i))).count_ones() > upright);
        columns += u32::from((left & (COLUMN << i)).count_ones() > level);
    }
    rows <= level && columns <= upright
}

puzzle!(Pardoner);
