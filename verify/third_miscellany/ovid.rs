//! No. 110, Ovid's Game.
//!
//! From the centre White dictates where Black's last two counters go, and then wins the race.

use std::collections::HashMap;

use verify::{prelude::*, toolbox::*};

#[derive(Parser)]
pub struct Ovid {}

/// The points of the player to move, and then the other's, with a bit for each.
type Position = (u16, u16);

/// The points as they are taken, after a reply in a corner and a reply at a side.
const OPENINGS: [[u8; 6]; 2] = [[5, 1, 8, 2, 3, 7], [5, 2, 7, 3, 1, 4]];

impl Puzzle for Ovid {
    const TITLE: &str = "Ovid's Game";
    const NUMBER: Option<u32> = Some(110);
    const KNOWN: &[Known] = &[Known::fact("", "safe points after corner 1 and the centre", "3, 7")];

    fn solve(&self) -> Result<Report> {
        let lines = Board::square(3).lines();
        let (game, undrawn) = (solved(&lines)?, solved(&lines[..6])?);
        let point = |(_, theirs): &Position| theirs.ilog2() + 1;
        let leads = |game: &Game<Position>| {
            [5, 1, 2].map(|lead| match game.outcome(&after(&[lead])) {
                Outcome::Lose => "wins",
                Outcome::Draw => "draws",
                Outcome::Win => "loses",
            })
        };
        let winner = game.winning_moves(&(0, 0)).iter().map(point).exactly_one().ok();
        let safe = game.drawing_moves(&after(&[1, 5])).iter().map(point).sorted().collect_vec();
        let is_race_won =
            |it: Position| game.outcome(&it) == Outcome::Win && game.length(&it) == Some(3);
        let mut openings = Figure::new("The counters, numbered as they are placed", 55.0);
        for (x, opening) in [0, 4].into_iter().zip(OPENINGS) {
            draw_board(openings.panel((x, 0)));
            for (turn, at) in opening.into_iter().enumerate() {
                openings
                    .disc(spot(at), 0.27, [Fill::White, Fill::Dark][turn % 2])
                    .label(spot(at), turn + 1);
            }
        }
        let mut board = Figure::new("The board, with its points numbered", 55.0);
        draw_board(&mut board);
        for at in 1..=9 {
            board.disc(spot(at), 0.22, Fill::Pale).note(spot(at), at);
        }
        Ok(Report::by("working back from the finished games")
            .answer("winning point", winner)
            .answer("moves", game.length(&(0, 0)))
            .worded(
                "the first player [wins] by taking point {winning point}, in at most {moves} \
                 moves",
            )
            .fact("results of leading centre, corner and side", leads(&game))
            .fact("results of the leads if diagonals are not lines", leads(&undrawn))
            .fact("safe points after corner 1 and the centre", safe)
            .found_again(
                "looking ever further ahead",
                ["winning point", "moves"],
                by_looking_ahead(),
            )
            .holds(
                "both openings win in two slides",
                OPENINGS.iter().all(|it| is_race_won(after(it))),
            )
            .figure("ovid-board", board)
            .figure("ovid-openings", openings))
    }
}

fn after(points: &[u8]) -> Position {
    points.iter().fold((0, 0), |(mine, theirs), at| (theirs, mine | 1 << (at - 1)))
}

fn solved(lines: &[Vec<Cell>]) -> Result<Game<Position>> {
    let board = Board::square(3);
    let bit = move |cell| 1_u16 << board.index(cell);
    let lines: Vec<u16> = lines.iter().map(|line| line.iter().copied().map(bit).sum()).collect();
    let finished = |&(_, theirs): &Position| lines.contains(&theirs).then_some(Outcome::Lose);
    Game::solve((0, 0), finished, |&(mine, theirs)| {
        let mut next = Vec::new();
        for to in board.cells().filter(|&to| (mine | theirs) & bit(to) == 0) {
            let slides = board.sides(to).map(bit).filter(|from| mine & from != 0);
            let lifted = if mine.count_ones() < 3 { vec![0] } else { slides.collect() };
            next.extend(lifted.into_iter().map(|from| (theirs, mine ^ from ^ bit(to))));
        }
        next
    })
}

type Counters = Vec<(i8, i8)>;

/// The lead that wins soonest, and the moves that it takes. The centre is (0, 0).
fn by_looking_ahead() -> Option<(i8, u8)> {
    let mut known = HashMap::new();
    let mut tries = iproduct!((1..16).step_by(2), -1..=1, -1..=1);
    let win =
        tries.find(|&(moves, x, y)| white_wins([vec![(x, y)], vec![]], moves - 1, &mut known));
    win.map(|(moves, x, y)| (5 + x - 3 * y, moves))
}

/// Whether White can force a line in so many more moves, of which the last is his.
fn white_wins(
    sides: [Counters; 2],
    left: u8,
    known: &mut HashMap<([Counters; 2], u8), bool>,
) -> bool {
    let in_line = |side: &Counters| matches!(side[..], [a, b, c] if (a.0 + c.0, a.1 + c.1) == (2 * b.0, 2 * b.1));
    if left == 0 || sides.iter().any(in_line) {
        return in_line(&sides[0]);
    }
    if let Some(&wins) = known.get(&(sides.clone(), left)) {
        return wins;
    }
    let mover = usize::from(left.is_multiple_of(2));
    let mut next = Vec::new();
    for to in iproduct!(-1..=1_i8, -1..=1_i8).filter(|to| !sides.iter().any(|it| it.contains(to))) {
        for counter in 0..3 {
            let mut moved = sides.clone();
            match &mut moved[mover][..] {
                all @ [_, _, _]
                    if (all[counter].0 - to.0).abs() + (all[counter].1 - to.1).abs() == 1 =>
                {
                    all[counter] = to
                }
                [] | [_] | [_, _] if counter == 0 => moved[mover].push(to),
                _ => continue,
            }
            moved[mover].sort();
            next.push(moved);
        }
    }
    let mut results = next.into_iter().map(|moved| white_wins(moved, left - 1, known));
    let wins = if mover == 0 { results.any(|it| it) } else { results.all(|it| it) };
    known.insert((sides, left), wins);
    wins
}

fn spot(point: u8) -> (u8, u8) {
    ((point - 1) % 3, (9 - point) / 3)
}

fn draw_board(figure: &mut Figure) {
    for at in 0..3 {
        figure.line([(at, 0), (at, 2)], Pen::Plain).line([(0, at), (2, at)], Pen::Plain);
    }
}

puzzle!(Ovid);
