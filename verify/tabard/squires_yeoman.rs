//! No. 10, The Puzzle of the Squire's Yeoman.
//!
//! No two of nine arrows are in line. Move three, each by a king's step, and keep it so.

use verify::{prelude::*, toolbox::*};

#[derive(Parser)]
pub struct SquiresYeoman {
    /// The column of each row's arrow, from the top. The board has as many rows: at most 14.
    #[arg(long, default_value = "3,5,8,2,9,6,1,7,4", value_delimiter = ',', within = 1..=14)]
    arrows: Vec<i32>,
    /// Exactly how many arrows step to a square that held none.
    #[arg(long = "move", default_value_t = 3, within = 0..=14)]
    movers: usize,
}

impl Puzzle for SquiresYeoman {
    const TITLE: &str = "The Puzzle of the Squire's Yeoman";
    const NUMBER: Option<u32> = Some(10);
    const KNOWN: &[Known] = &[
        Known::answer("--arrows 2,4,1,3 --move 4", "3, 1, 4, 2; 1"),
        Known::answer("--move 2", "no solution"),
    ];

    fn solve(&self) -> Result<Report> {
        let (side, movers) = (self.arrows.len() as i32, self.movers);
        ensure!(side <= 14, "there may be at most 14 arrows");
        ensure!(self.arrows.iter().all(|&column| column <= side), "an arrow is off the board");
        let board = Board::square(side);
        let start = (1..).zip(&self.arrows).map(|(row, &column)| Cell(row, column)).collect_vec();
        let needed = iproduct!(['—', '|'], 1..=side);
        let lines = |&Cell(r, c): &Cell| [('—', r), ('|', c), ('/', r + c), ('\\', r - c)];
        let placings = exact_covers(needed, board.cells(), lines).sorted().collect_vec();
        let reached = |k| placings.iter().filter(|end| is_reached(&start, end, k)).collect_vec();
        let ends = reached(movers);
        let stepped = step(board, &start, movers, &[]).into_iter().sorted().dedup().collect_vec();
        let report = Report::by("matching every placing to the start");
        let Some(end) = ends.first() else {
            let report = report.no_solution(format!("moving {movers} always leaves two in line"));
            return Ok(report.none_found_again("trying every step", stepped));
        };
        let columns = |end: &Vec<Cell>| end.iter().map(|cell| cell.1).collect_vec();
        let second = (stepped.first().map(columns), stepped.len());
        let mut figure = Figure::new("The arrows, and the squares that they left", 30.0);
        figure.regions([board.cells()]);
        start.iter().for_each(|cell| _ = figure.disc(cell, 0.2, Fill::White));
        end.iter().for_each(|cell| _ = figure.disc(cell, 0.28, Fill::Black));
        Ok(report
            .answer("columns", columns(end))
            .answer("ways", ends.len())
            .worded("columns {columns}; only {ways} [ways]")
            .carry(ends.len())
            .fact("squares to a side", side)
            .fact("arrows on the sign", start.len())
            .fact("placings with no two in line", placings.len())
            .fact("fewer arrows that might be moved", (1..movers).collect_vec())
            .fact("ways with fewer moved", (1..movers).map(|k| reached(k).len()).collect_vec())
            .found_again("trying every step", ["columns", "ways"], second)
            .figure("squires-yeoman", figure)
            .replay("Moves", move |steps| {
                let (mut arrows, mut moved) = (start.clone(), 0);
                while let Some(from) = steps.read::<Cell>()? {
                    let unmoved = (0..start.len()).find(|&i| [start[i], arrows[i]] == [from; 2]);
                    let i = unmoved.with_context(|| format!("{from} holds no unmoved arrow"))?;
                    let to = steps.read()?.context("the last arrow has nowhere to go")?;
                    ensure!(board.around(from).contains(&to), "{to} is no square next to {from}");
                    ensure!(!start.contains(&to) && !arrows.contains(&to), "{to} has been taken");
                    (arrows[i], moved) = (to, moved + 1);
                }
                ensure!(moved == movers, "{movers} arrows must move, not {moved}");
                let clash = arrows.iter().tuple_combinations().find(|(a, b)| in_line(**a, **b));
                clash.map_or(Ok(()), |(a, b)| bail!("{a} and {b} are left in line"))
            }))
    }
}

/// Whether just so many squares are vacated, and each can be paired with a new one beside it.
fn is_reached(start: &[Cell], end: &[Cell], movers: usize) -> bool {
    let only = |a: &[Cell], b: &[Cell]| a.iter().copied().filter(|c| !b.contains(c)).collect_vec();
    let vacated = only(start, end);
    vacated.len() == movers && can_pair(&vacated, &only(end, start))
}

fn can_pair(vacated: &[Cell], new: &[Cell]) -> bool {
    let [from, rest @ ..] = vacated else { return true };
    let without = |to| new.iter().copied().filter(|&cell| cell != to).collect_vec();
    from.around().any(|to| new.contains(&to) && can_pair(rest, &without(to)))
}

/// Each arrow in turn stays or steps, keeping out of line with those that are `done`.
fn step(board: Board, start: &[Cell], movers: usize, done: &[Cell]) -> Vec<Vec<Cell>> {
    let Some(&from) = start.get(done.len()) else {
        return Vec::from_iter((movers == 0).then(|| done.iter().copied().sorted().collect()));
    };
    let free = board.around(from).filter(|to| movers > 0 && !start.contains(to)).chain([from]);
    let go = |to| step(board, start, movers - usize::from(to != from), &[done, &[to]].concat());
    free.filter(|&to| !done.iter().any(|&other| in_line(other, to))).flat_map(go).collect()
}

fn in_line(a: Cell, b: Cell) -> bool {
    a.0 == b.0 || a.1 == b.1 || a.0.abs_diff(b.0) == a.1.abs_diff(b.1)
}

puzzle!(SquiresYeoman);
