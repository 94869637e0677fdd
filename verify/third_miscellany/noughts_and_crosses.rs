//! No. 109, Noughts and Crosses.
//!
//! A game is won only by making two threats at once, and every lead has a reply that prevents it.

use verify::{prelude::*, toolbox::*};

#[derive(Parser)]
pub struct NoughtsAndCrosses {}

/// Three cells are in line just when these numbers of theirs make fifteen.
const MAGIC: [u8; 9] = [2, 7, 6, 9, 5, 1, 4, 3, 8];
const LEADS: [usize; 3] = [5, 1, 2];
const SAFE: &str = "safe replies to the centre, corner 1 and side 2";

impl Puzzle for NoughtsAndCrosses {
    const TITLE: &str = "Noughts and Crosses";
    const NUMBER: Option<u32> = Some(109);
    const KNOWN: &[Known] =
        &[Known::fact("", "positions", "5478"), Known::fact("", "games", "255168")];

    fn solve(&self) -> Result<Report> {
        // A position is the cells of the player to move, and then the other's, with a bit for each.
        let (board, lines) = (Board::square(3), Board::square(3).lines());
        let finished = |&(mine, theirs): &(u16, u16)| {
            let is_theirs = |&cell: &Cell| theirs & (1 << board.index(cell)) != 0;
            let is_lost = lines.iter().any(|line| line.iter().all(is_theirs));
            is_lost.then_some(Outcome::Lose).or((mine | theirs == 0o777).then_some(Outcome::Draw))
        };
        let game = Game::solve((0, 0), finished, |&(mine, theirs)| {
            let free = (0..9).map(|at| 1 << at).filter(move |cell| (mine | theirs) & cell == 0);
            free.map(move |cell| (theirs, mine | cell))
        })?;
        let safe = replies(|lead, at| game.outcome(&(1 << lead, 1 << at)) == Outcome::Draw);
        let mut figure = Figure::new("Three leads, with a cross at each safe reply", 36.0);
        let cells = board.cells().collect_vec();
        for ((x, lead), safe) in [0, 4, 8].into_iter().zip(LEADS).zip(&safe) {
            figure.panel((x, 0)).regions([board.cells()]).label(cells[lead - 1], "O");
            figure.labels(safe.iter().map(|at| (cells[at - 1], "×")));
        }
        let result = match game.outcome(&(0, 0)) {
            Outcome::Win => "won",
            Outcome::Draw => "drawn",
            Outcome::Lose => "lost",
        };
        let (score, games) = play(&[]);
        let safe_again = replies(|lead, at| play(&[MAGIC[lead], MAGIC[at]]).0 == 0);
        let again = (["lost", "drawn", "won"][(score + 1) as usize], safe_again);
        Ok(Report::by("working back from the finished boards")
            .answer("result", result)
            .worded("the [game] is {result}")
            .fact("positions", game.positions().len())
            .fact("games", games)
            .fact(SAFE, safe)
            .found_again("playing out every game of making fifteen", ["result", SAFE], again)
            .holds("every lead draws", game.drawing_moves(&(0, 0)).len() == 9)
            .figure("safe-replies", figure))
    }
}

/// The replies to each lead that pass a test. The test counts the cells from 0.
fn replies(draws: impl Fn(usize, usize) -> bool) -> [Vec<usize>; 3] {
    LEADS.map(|lead| (1..=9).filter(|&at| at != lead && draws(lead - 1, at - 1)).collect())
}

/// The best score for the player to move, after these numbers were taken by turns; and the games.
fn play(taken: &[u8]) -> (i8, u32) {
    if taken.iter().rev().step_by(2).tuple_combinations().any(|(a, b, c)| a + b + c == 15) {
        return (-1, 1);
    }
    let free = (1..=9).filter(|number| !taken.contains(number));
    let ends = free.map(|number| play(&[taken, &[number]].concat()));
    let ends = ends.map(|(their_score, games)| (-their_score, games));
    ends.reduce(|a, b| (a.0.max(b.0), a.1 + b.1)).unwrap_or((0, 1))
}

puzzle!(NoughtsAndCrosses);
