//! No. 94, Foxes and Geese.
//!
//! Untangled, the knight's moves on the board make a ring with two paths across it, and the foxes
//! and geese follow one another round.

use verify::{prelude::*, toolbox::*};

#[derive(Parser)]
pub struct FoxesAndGeese {
    /// Rows of three squares.
    #[arg(long, default_value_t = 4, within = 4..=6)]
    rows: i32,
}

/// The squares of the side that is to move, and of the other, in order.
type Sides = [[i32; 3]; 2];

impl Puzzle for FoxesAndGeese {
    const TITLE: &str = "Foxes and Geese";
    const NUMBER: Option<u32> = Some(94);
    const KNOWN: &[Known] = &[
        Known::fact("--rows 5", "reason", "they cannot get past"),
        Known::answer("--rows 6", "18"),
        Known::refusal("--rows 3", "from 4 to 6"),
    ];

    fn solve(&self) -> Result<Report> {
        let last = 3 * self.rows;
        let (top, bottom) = ([1, 2, 3], [last - 2, last - 1, last]);
        let (start, goal) = (([bottom, top], true), ([top, bottom], true));
        let next = move |&(sides, foxes): &(Sides, bool)| {
            let moves = iproduct!(sides[0], 1..=last);
            moves.filter_map(move |(from, to)| Some((play(sides, from, to)?, !foxes)))
        };
        // The colours of the squares show that the geese must make the last move.
        let (report, again) = (Report::by("searching breadth first"), "searching from both ends");
        let found = by_masks(self.rows)?;
        let Some(best) = shortest(start, |at| *at == goal, next) else {
            return Ok(report.no_solution("they cannot get past").none_found_again(again, found));
        };
        let moves = best.moves;
        Ok(report
            .answer("moves", moves)
            .worded("{moves} [moves]")
            .given("the geese start on", top)
            .given("the foxes start on", bottom)
            .fact("moves for each side", moves / 2)
            .fact("shortest ways", best.ways)
            .found_again(again, ["moves", "shortest ways"], found)
            .figure("foxes-and-geese", board(self.rows))
            .figure("foxes-and-geese-ring", ring())
            .replay("Moves", move |steps| {
                let mut sides = start.0;
                for _ in 0..moves {
                    let (from, to) = steps.read()?.zip(steps.read()?).context("it is too short")?;
                    let after = play(sides, from, to).filter(|_| (1..=last).contains(&to));
                    sides = after.context("that move is not allowed")?;
                }
                ensure!(sides == goal.0, "they have not changed places");
                Ok(())
            }))
    }
}

fn play([mut own, other]: Sides, from: i32, to: i32) -> Option<Sides> {
    let leap = |a: i32| (((a - 1) / 3 - (to - 1) / 3) * ((a - 1) % 3 - (to - 1) % 3)).abs() == 2;
    if !leap(from) || own.contains(&to) || other.iter().any(|&foe| foe == to || leap(foe)) {
        return None;
    }
    *own.iter_mut().find(|at| **at == from)? = to;
    own.sort_unstable();
    Some([other, own])
}

/// Each side is a set of bits, eight to a row so that no leap wraps round.
fn by_masks(rows: i32) -> Result<Option<(usize, u128)>> {
    let board: u64 = (0..rows).map(|row| 7 << (8 * row)).sum();
    let reach = |set: u64| [6, 10, 15, 17].iter().fold(0, |all, by| all | set << by | set >> by);
    let bits = |set: u64| (0..8 * rows).map(|at| 1 << at).filter(move |bit| set & bit != 0);
    let step = |sets: [u64; 2], side: usize, turn: usize| {
        let safe = board & !(sets[0] | sets[1] | reach(sets[1 - side]));
        let leaps = bits(sets[side]).flat_map(|a| bits(reach(a) & safe).map(move |b| a | b));
        let after =
            |leap| if side == 0 { [sets[0] ^ leap, sets[1]] } else { [sets[0], sets[1] ^ leap] };
        leaps.map(|leap: u64| (after(leap), 1 - turn)).collect_vec()
    };
    let far = 7 << (8 * (rows - 1));
    let forwards = |&(sets, turn): &([u64; 2], usize)| step(sets, turn, turn);
    let backwards = |&(sets, turn): &([u64; 2], usize)| step(sets, 1 - turn, turn);
    let best = from_both_ends(([far, 7], 0), ([7, far], 0), forwards, backwards)?;
    Ok(best.map(|best| (best.moves, best.ways)))
}

fn board(rows: i32) -> Figure {
    let mut figure = Figure::new("The board, with geese above and foxes below", 44.0);
    figure.board(Board::new(rows, 3).cells().zip(1..));
    figure.note(Cell(1, 4), "geese").note(Cell(rows, 4), "foxes");
    figure
}

fn ring() -> Figure {
    let mut figure = Figure::new("The moves on four rows, untangled", 110.0);
    let spot = |i: i32| on_circle(i, 10, 1.0);
    figure.disc((0, 0), 1.0, Fill::White);
    figure.line([spot(2), spot(8)], Pen::Plain).line([spot(3), spot(7)], Pen::Plain);
    let squares = (0..).map(spot).zip([8, 3, 4, 9, 10, 5, 12, 7, 6, 1]);
    for (at, square) in squares.chain([((0.0, spot(2).1), 11), ((0.0, spot(3).1), 2)]) {
        let fill = [Fill::Pale, Fill::White, Fill::White, Fill::Dark][(square - 1) / 3];
        figure.disc(at, 0.16, fill).label(at, square);
    }
    figure
}

puzzle!(FoxesAndGeese);
