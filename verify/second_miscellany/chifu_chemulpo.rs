//! No. 87, The Chifu-Chemulpo Puzzle.
//!
//! Reverse a train by means of a loop. Numbering the cars backwards turns the start into the goal,
//! so it is enough to search half way, until a position and its renumbered twin turn up together.

use verify::{prelude::*, toolbox::*};

#[derive(Parser)]
pub struct ChifuChemulpo {
    /// Cars in the train. The main line has room for one more.
    #[arg(long, default_value_t = 8, within = 2..=8)]
    cars: u32,
}

const SIDING: u32 = 5;
const STAGES: [&str; 5] = ["E/12345678", "E5678/1234", "E56/123874", "56/E312874", "E/87654321"];

impl Puzzle for ChifuChemulpo {
    const TITLE: &str = "The Chifu-Chemulpo Puzzle";
    const NUMBER: Option<u32> = Some(87);
    const KNOWN: &[Known] =
        &[Known::answer("--cars 2", "2"), Known::refusal("--cars 9", "from 2 to 8")];

    fn solve(&self) -> Result<Report> {
        let moves = half_way(self.cars).context("the train cannot be reversed")?;
        let train = || (1..=self.cars).map(|car| car.to_string());
        let [start, goal] = [train().join(""), train().rev().join("")].map(|it| format!("E/{it}"));
        let route = shunt(&start, &goal)?;
        let stages = STAGES.windows(2).map(|two| Ok(shunt(two[0], two[1])?.len() - 1));
        Ok(Report::by("searching half way, and renumbering the cars")
            .answer("moves", moves)
            .worded("{moves} [moves]")
            .given("room on the siding", SIDING)
            .given("room on the main line", self.cars + 1)
            .fact("moves to half way", moves / 2)
            .fact("Dudeney's stages for eight cars", stages.collect::<Result<Vec<_>>>()?)
            .found_again("shunting from both ends", "moves", route.len() - 1)
            .figure("chifu-chemulpo", railway(self.cars))
            .figure("chifu-chemulpo-moves", positions(&route)))
    }
}

/// A position has four bits to a vehicle, with the main line below bit 40 and the siding above.
fn half_way(cars: u32) -> Option<usize> {
    const ENGINE: u64 = 15;
    let length = |track: u64| (67 - track.leading_zeros()) / 4;
    let before = |track: u64, at: u32| track & ((1 << (4 * at)) - 1);
    let pass = |from: u64, at: u32, to: u64, gap: u32| {
        let (car, rest) = ((from >> (4 * at)) & 15, from >> (4 * at + 4) << (4 * at));
        (rest | before(from, at), (to >> (4 * gap) << 4 | car) << (4 * gap) | before(to, gap))
    };
    let twin = |position: u64| {
        (0..15).fold(0, |twin, at| match (position >> (4 * at)) & 15 {
            same @ (0 | ENGINE) => twin | same << (4 * at),
            car => twin | (u64::from(cars) + 1 - car) << (4 * at),
        })
    };
    let start = (1..=cars).rev().fold(0, |train, car| train << 4 | u64::from(car)) | ENGINE << 40;
    // Each move turns the siding's load from odd to even or back, so a solution has a middle, and
    // a move leads only to the next layer of the search or to the last.
    let (mut last, mut layer, mut moves) = (Vec::new(), vec![start], 0);
    while !layer.iter().any(|&position| layer.binary_search(&twin(position)).is_ok()) {
        let mut next = Vec::new();
        for &position in &layer {
            let (main, siding) = (before(position, 10), position >> 40);
            let (below, above) = (length(main), length(siding));
            for beyond in 0..2 {
                if above < SIDING && beyond < below && below - beyond <= cars {
                    for (at, gap) in [(beyond, 0), (below - 1 - beyond, above)] {
                        let (main, siding) = pass(main, at, siding, gap);
                        next.push(siding << 40 | main);
                    }
                }
                if above > 0 && beyond <= below && below - beyond < cars {
                    for (at, gap) in [(0, beyond), (above - 1, below - beyond)] {
                        let (siding, main) = pass(siding, at, main, gap);
                        next.push(siding << 40 | main);
                    }
                }
            }
        }
        next.sort_unstable();
        next.dedup();
        next.retain(|position| last.binary_search(position).is_err());
        next.first()?;
        (last, layer, moves) = (layer, next, moves + 2);
    }
    Some(moves)
}

/// A shortest route between two positions, each spelt as the siding, a stroke and the main line.
fn shunt(from: &str, to: &str) -> Result<Vec<String>> {
    let places = from.len() - 1;
    let moves = |row: &[u8; 10]| {
        let stroke = row.iter().take_while(|&&sign| sign != b'/').count();
        let (on_main, mut next) = (places - stroke, Vec::with_capacity(8));
        let mut shift = |from: usize, to: usize| {
            let mut row = *row;
            let vehicle = row[from];
            row.copy_within(from + 1.., from);
            row.copy_within(to..9, to + 1);
            row[to] = vehicle;
            next.push(row);
        };
        for (points, end) in [(2, 0), (places - 1, 1)] {
            for left in 0..points.min(on_main + 1) {
                let (right, room) = (on_main - left, places - points);
                if stroke > 0 && right <= room {
                    shift(end * (stroke - 1), stroke + left);
                }
                if stroke < SIDING as usize && right > 0 && right - 1 <= room {
                    shift(stroke + 1 + left, end * stroke);
                }
            }
        }
        next
    };
    let row = |text: &str| std::array::from_fn(|at| *text.as_bytes().get(at).unwrap_or(&b' '));
    let best = from_both_ends(row(from), row(to), moves, moves)?.context("there is no route")?;
    Ok(best.route.iter().map(|row| String::from_utf8_lossy(row).trim().to_owned()).collect())
}

fn railway(cars: u32) -> Figure {
    let (mut figure, n) = (Figure::new("The train, and the engine on the loop", 46.0), cars as f64);
    figure.line([(0.5, 0.0), (n + 1.5, 0.0)], Pen::Band);
    figure.curve([(2.0, 0.0), (2.8, 1.4), (n - 0.8, 1.4), (n, 0.0)], Pen::Band);
    let train = (1..=cars).map(|car| ((f64::from(car + car / cars), 0.0), car.to_string()));
    for ((x, y), name) in train.chain([((n / 2.0 + 1.0, 1.4), "E".into())]) {
        figure.rectangle((x - 0.44, y - 0.3), (x + 0.44, y + 0.3), Fill::White).label((x, y), name);
    }
    figure
}

fn positions(route: &[String]) -> Figure {
    let mut figure = Figure::new("Each position of a shortest solution", 20.0);
    for (moves, position) in (0..).zip(route) {
        figure.panel((moves / 7 * 8, moves % 7 * -3)).note((-3.2, 0), format!("{moves}."));
        figure.line([(-2.4, 0), (2.4, 0)], Pen::Faint);
        position.split('/').zip([0.55, -0.55]).for_each(|(on, y)| _ = figure.label((0, y), on));
    }
    figure
}

puzzle!(ChifuChemulpo);
