//! No. 109, Noughts and Crosses.
//!
//! A game is won only by making two threats at once, and every lead has a reply that prevents it.

use verify::{prelude::*, toolbox::*};

#[derive(Parser)]
pub struct NoughtsAndCrosses {}

const LINES: [u16; 8] = [0o007, 0o070, 0o700, 0o111, 0o222, 0o444, 0o421, 0o124];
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
        let finished = |&(mine, theirs): &(u16, u16)| {
            let is_lost = LINES.iter().any(|line| line & !theirs == 0);
            is_lost.then_some(Outcome::Lose).or((mine | theirs == 0o777).then_some(Outcome::Draw))
        };
        let game = Game::solve((0, 0), finished, |&(mine, theirs)| {
            let free = (0..9).map(|at| 1 << at).filter(move |cell| (mine | theirs) & cell == 0);
            free.map(move |cell| (theirs, mine | cell))
        })?;
        let safe = LEADS.map(|lead| {
            let drawn = game.drawing_moves(&(0, 1 << (lead - 1)));
            drawn.iter().map(|(_, reply)| reply.ilog2() as usize + 1).sorted().collect_vec()
        });
        let mut figure = Figure::new("Three leads, with a cross at each safe reply", 36.0);
        for ((x, lead), replies) in [0, 4, 8].into_iter().zip(LEADS).zip(&safe) {
            let mark = |at| {
                if at == lead {
                    "O"
                } else if replies.contains(&at) {
                    "×"
                } else {
                    ""
                }
            };
            figure.panel((x, 0)).board(Board::square(3).cells().zip((1..).map(mark)));
        }

        let (score, games) = play(&mut Vec::new());
        let replies = |lead: usize| {
            let is_safe =
                |&at: &usize| at != lead && play(&mut vec![MAGIC[lead - 1], MAGIC[at - 1]]).0 == 0;
            (1..=9).filter(is_safe).collect_vec()
        };
        let result = match game.outcome(&(0, 0)) {
            Outcome::Win => "won",
            Outcome::Draw => "drawn",
            Outcome::Lose => "lost",
        };
        let again = (["lost", "drawn", "won"][(score + 1) as usize], LEADS.map(replies));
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

/// The best score for the player to move, after these numbers were taken by turns; and the games.
fn play(taken: &mut Vec<u8>) -> (i8, u32) {
    let mut theirs = taken.iter().rev().step_by(2);
    if theirs
        .next()
        .is_some_and(|last| theirs.tuple_combinations().any(|(a, b)| a + b + last == 15))
    {
        return (-1, 1);
    }
    let (mut best, mut games) = (-1, 0);
    for number in 1..=9 {
        if !taken.contains(&number) {
            taken.push(number);
            let (score, more) = play(taken);
            (best, games) = (best.max(-score), games + more);
            taken.pop();
        }
    }
    if games == 0 { (0, 1) } else { (best, games) }
}

puzzle!(NoughtsAndCrosses);
