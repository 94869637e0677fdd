//! No. 71, Romeo's Second Journey.
//!
//! A snail that crawls along diagonals must turn at every square of the rim. Left to itself it
//! would go round one rectangle for ever, so it must also turn to reach each of the others.

use std::iter::from_fn;

use verify::{prelude::*, toolbox::*};

#[derive(Parser)]
pub struct SecondJourney {
    /// Squares along a side of the board: an even number.
    #[arg(long, default_value_t = 8, within = 2..=10)]
    size: i32,
}

impl Puzzle for SecondJourney {
    const TITLE: &str = "Romeo's Second Journey";
    const NUMBER: Option<u32> = Some(71);
    const KNOWN: &[Known] = &[
        Known::answer("--size 2", "0"),
        Known::answer("--size 4", "6"),
        Known::fact("--size 4", "routes", "4"),
        Known::refusal("--size 7", "even"),
    ];

    fn solve(&self) -> Result<Report> {
        let (size, mut routes, mut inside) = (self.size, Vec::new(), 0);
        ensure!(size % 2 == 0, "the size must be even");
        let (start, rim) = (Cell(size, size), 2 * size as usize - 4);
        loop {
            self.crawl(&mut vec![start], Cell(-1, -1), 0, inside, &mut routes);
            if !routes.is_empty() {
                break;
            }
            inside += 1;
        }
        let mut figure = Figure::new("Romeo's route over the white squares", 36.0);
        for Cell(row, column) in Board::square(size).cells() {
            let (x, y) = Cell(row, column).xy();
            let fill = if (row + column) % 2 == 0 { Fill::White } else { Fill::Grey };
            figure.rectangle((x - 0.5, y - 0.5), (x + 0.5, y + 0.5), fill);
        }
        // Cutting the corners shows which way he goes where his track touches itself.
        let near =
            |a: &Cell, b: &Cell| (0.8 * a.xy().0 + 0.2 * b.xy().0, 0.8 * a.xy().1 + 0.2 * b.xy().1);
        figure.path(routes[0].iter().tuple_windows().flat_map(|(a, b)| [near(a, b), near(b, a)]));

        Ok(Report::by("crawling with more and more turnings allowed")
            .answer("turnings", rim + inside)
            .worded("{turnings} [turnings]")
            .fact("routes", routes.len())
            .fact("turnings on the rim", rim)
            .fact("turnings inside", inside)
            .fact("tracks", size / 2)
            .fact("rectangles", size / 2 - 1)
            .figure("second-journey", figure)
            .found_again_if(
                size <= 8,
                "setting mirrors for a ray of light",
                ["turnings", "routes"],
                || by_mirrors(size),
            )
            .replay("Route", move |steps| {
                let printed: Vec<Cell> = from_fn(|| steps.read().transpose()).try_collect()?;
                ensure!(routes.iter().any(|it| corners(it) == printed), "it is no best route");
                Ok(())
            }))
    }
}

impl SecondJourney {
    /// Steps on through a corner that is not yet `passed`, with some turnings to `spare` off the rim.
    fn crawl(
        &self,
        route: &mut Vec<Cell>,
        step: Cell,
        passed: u128,
        spare: usize,
        routes: &mut Vec<Vec<Cell>>,
    ) {
        let (size, from) = (self.size, route[route.len() - 1]);
        let at = Cell(from.0 + step.0, from.1 + step.1);
        let corner = 1 << (at.0.min(from.0) * size + at.1.min(from.1));
        if at.0.min(at.1) < 1 || at.0.max(at.1) > size || passed & corner != 0 {
            return;
        }
        route.push(at);
        let visited =
            |all: &[Cell]| all.iter().fold(0_u128, |set, it| set | 1 << (it.0 * size + it.1));
        if at == Cell(1, 1) && visited(route).count_ones() as i32 == size * size / 2 {
            routes.push(route.clone());
        }
        let is_inside = at.0.min(at.1) > 1 && at.0.max(at.1) < size;
        for next in [Cell(-1, -1), Cell(-1, 1), Cell(1, -1), Cell(1, 1)] {
            if let Some(spare) = spare.checked_sub(usize::from(is_inside && next != step)) {
                self.crawl(route, next, passed | corner, spare, routes);
            }
        }
        route.pop();
    }
}

/// A route is a ray that bounces off the rim and off some mirrors, each upright or level. A ray
/// cannot repeat a step. Every mirror costs a turning, which limits how many need be tried.
fn by_mirrors(size: i32) -> (usize, usize) {
    let inner = iproduct!(2..size, 2..size).filter(|(y, x)| (y + x) % 2 == 0).collect_vec();
    let mut best: Vec<usize> = Vec::new();
    for mirrors in inner.into_iter().powerset() {
        if best.first().is_some_and(|&least| least < mirrors.len() + 2 * size as usize - 4) {
            break;
        }
        for uprights in 0..1 << mirrors.len() {
            let (mut y, mut x, mut dy, mut dx) = (2, 2, 1, 1);
            let (mut lit, mut struck, mut turnings) = (0_u128, 0_u32, 0);
            while (y, x) != (size, size) {
                lit |= 1 << (y * size + x);
                let mirror = mirrors.iter().position(|&it| it == (y, x)).map_or(0, |it| 1 << it);
                let across = x == 1 || x == size || mirror & uprights != 0;
                let down = y == 1 || y == size || mirror & !uprights != 0;
                (dx, dy) = (if across { -dx } else { dx }, if down { -dy } else { dy });
                (y, x, struck) = (y + dy, x + dx, struck | mirror);
                turnings += usize::from(across || down);
            }
            if lit.count_ones() as i32 + 2 == size * size / 2 && struck + 1 == 1 << mirrors.len() {
                best = best.into_iter().chain([turnings]).min_set();
            }
        }
    }
    (best.first().copied().unwrap_or(0), best.len())
}

puzzle!(SecondJourney);
