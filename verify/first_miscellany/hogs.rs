//! No. 78, Catching the Hogs.
//!
//! Chequer the field. A hog that starts on its pursuer's colour is never a step away at his turn.

use std::collections::{HashMap, HashSet};

use verify::{prelude::*, toolbox::*};

#[derive(Parser)]
pub struct Hogs {
    /// The field's rows, which are odd, and its columns, which are even.
    #[arg(long, default_value = "5,8", value_delimiter = ',', within = 3..=16)]
    board: Vec<i32>,
}

impl Puzzle for Hogs {
    const TITLE: &str = "Catching the Hogs";
    const NUMBER: Option<u32> = Some(78);
    const KNOWN: &[Known] = &[
        Known::answer("--board 3,6", "farther; 3"),
        Known::fact("--board 3,10", "squares to the farther hog", "6"),
        Known::refusal("--board 4,8", "odd"),
    ];

    fn solve(&self) -> Result<Report> {
        let [rows, columns] = exactly("--board", &self.board)?;
        ensure!(rows % 2 == 1, "the rows must be odd in number");
        ensure!(columns % 2 == 0 && columns >= 6, "the columns must be even, and at least 6");
        // Katrün's two chases are Hendrick's, seen in a mirror.
        let field = Board::new(rows, columns);
        let [black, man, wife, white] = [1, 3, columns - 2, columns].map(|c| Cell(rows / 2 + 1, c));
        let (mut caught, mut again) = (Vec::new(), Vec::new());
        for (name, hog) in [("nearer", black), ("farther", white)] {
            let is_over =
                |&(man, hog, _): &(Cell, Cell, bool)| (man == hog).then_some(Outcome::Lose);
            let game = Game::solve((man, hog, true), is_over, |&(man, hog, is_mans_turn)| {
                if is_mans_turn {
                    field.sides(man).map(|to| (to, hog, false)).collect_vec()
                } else {
                    field.sides(hog).filter(|&to| to != man).map(|to| (man, to, true)).collect()
                }
            })?;
            caught.extend(game.length(&(man, hog, true)).map(|turns| (name, turns.div_ceil(2))));
            if (man.1 + hog.1) % 2 == 1 {
                let seen = &mut HashMap::new();
                again.extend(
                    (1..99).find(|&n| catches(field, man, hog, n, seen)).map(|n| (name, n)),
                );
            }
        }
        ensure!(caught.len() == 1, "{} hogs can be caught", caught.len());
        let (hog, moves) = caught[0];

        let mut figure = Figure::new("The field, the hogs and their pursuers", 40.0);
        figure.board(field.cells().map(|at| (at, ""))).labels([(man, 'H'), (wife, 'K')]);
        figure.disc(black, 0.3, Fill::Black).disc(white, 0.3, Fill::White);
        Ok(Report::by("working back from every capture")
            .answer("hog", hog)
            .answer("moves", moves)
            .worded("each catches the {hog} hog, in at most {moves} [moves]")
            .fact("squares to the nearer hog", man.1 - black.1 - 1)
            .fact("squares to the farther hog", white.1 - man.1 - 1)
            .fact("moves by closing the wider gap", by_closing_in(field, man, white))
            .found_again(
                "colouring the field, and looking ever further ahead",
                ["hog", "moves"],
                again.into_iter().exactly_one().ok(),
            )
            .figure("hogs", figure))
    }
}

type Seen = HashMap<(Cell, Cell, usize), bool>;

/// Whether so many moves are sure to catch a hog that stands on the other colour.
fn catches(field: Board, man: Cell, hog: Cell, moves: usize, seen: &mut Seen) -> bool {
    let apart = (man.0.abs_diff(hog.0) + man.1.abs_diff(hog.1)) as usize;
    if apart == 1 || apart >= 2 * moves {
        return apart == 1;
    }
    seen.get(&(man, hog, moves)).copied().unwrap_or_else(|| {
        let mut steps = field.sides(man);
        let is_sure =
            steps.any(|to| field.sides(hog).all(|h| catches(field, to, h, moves - 1, seen)));
        seen.insert((man, hog, moves), is_sure);
        is_sure
    })
}

/// The longest chase, if the man always narrows the wider of the gaps in rows and in columns.
fn by_closing_in(field: Board, man: Cell, hog: Cell) -> Option<usize> {
    let mut chases = HashSet::from([(man, hog)]);
    (1..99).find(|_| {
        for (man, hog) in std::mem::take(&mut chases) {
            let Cell(y, x) = hog - man;
            let to =
                man + if y.abs() > x.abs() { Cell(y.signum(), 0) } else { Cell(0, x.signum()) };
            chases.extend(field.sides(hog).filter(|_| to != hog).map(|hog| (to, hog)));
        }
        chases.is_empty()
    })
}

puzzle!(Hogs);
