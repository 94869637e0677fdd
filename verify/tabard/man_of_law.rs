//! No. 13, The Man of Law's Puzzle.
//!
//! Eight prisoners in a square of nine dungeons get into order by stepping into the empty one.

use verify::{prelude::*, search::breadth_first, toolbox::*};

#[derive(Parser)]
pub struct ManOfLaw {
    /// The prisoners 1 to 8, row by row, with 0 for the empty dungeon.
    #[arg(long, default_value = "7,5,6,8,2,1,4,3,0", value_delimiter = ',', within = 0..=8)]
    start: Vec<u8>,
}

type Prison = [u8; 9];
const GOAL: Prison = [1, 2, 3, 4, 5, 6, 7, 8, 0];

impl Puzzle for ManOfLaw {
    const TITLE: &str = "The Man of Law's Puzzle";
    const NUMBER: Option<u32> = Some(13);
    const KNOWN: &[Known] = &[
        Known::answer("--start 1,2,3,4,5,6,0,7,8", "2; 1"),
        Known::answer("--start 2,1,3,4,5,6,7,8,0", "no solution"),
    ];

    fn solve(&self) -> Result<Report> {
        let start = Prison::try_from(&self.start[..]).ok().filter(|all| all.iter().all_unique());
        let start = start.context("give the numbers 0 to 8, once each")?;
        let pairs = start.iter().tuple_combinations().filter(|&(a, b)| a > b && *b > 0).count();
        let all = breadth_first(start, GOAL, |&now| (1..9).filter_map(|m| step(now, m)).collect());
        let report = Report::by("breadth-first search").fact("pairs out of order", pairs);
        let report = report.holds("just odd counts fail", all.route.is_empty() == (pairs % 2 == 1));
        let Some((fewest, ways)) = all.shortest else {
            let report =
                report.no_solution("every move leaves an odd number of pairs out of order");
            return Ok(report.none_found_again(
                "counting the pairs out of order",
                (pairs % 2 == 0).then_some(()),
            ));
        };
        let mover = |pair: &[Prison]| (1..9).find(|&man| step(pair[0], man) == Some(pair[1]));
        let placed = Board::square(3).cells().zip(start).collect_vec();
        let at = placed.iter().sorted_by_key(|(_, man)| man).map(|&(cell, _)| cell).collect_vec();
        let deepened = (0..).map(|n| (n, solutions(&at[1..], at[0], at[0], n))).find(|s| s.1 > 0);
        let mut figure = Figure::new("The prisoners at the start", 44.0);
        figure.board(placed.iter().map(|&(cell, man)| (cell, man.to_string().replace('0', ""))));
        Ok(report
            .answer("moves", fewest)
            .answer("ways", ways)
            .worded("{moves} [moves], in {ways} [ways]")
            .carry(fewest)
            .given("dungeons", GOAL.len())
            .given("prisoners", GOAL.len() - 1)
            .fact("first solution", all.route.windows(2).filter_map(mover).collect_vec())
            .fact("positions that can be reached", all.reachable)
            .found_again("iterative deepening with a bound", ["moves", "ways"], deepened)
            .figure("man-of-law", figure)
            .replay("Moves", move |printed| {
                let (mut prison, mut made) = (start, 0);
                while let Some(man) = printed.read()? {
                    prison =
                        step(prison, man).context("no such man is beside the empty dungeon")?;
                    made += 1;
                }
                ensure!(prison == GOAL, "it leaves them as {prison:?}");
                ensure!(made == fewest, "it takes {made} moves, but {fewest} are enough");
                Ok(())
            }))
    }
}

/// The prison after a man steps into the empty dungeon, if he is beside it.
fn step(mut prison: Prison, man: u8) -> Option<Prison> {
    let (from, to) = (prison.iter().position(|&m| m == man)?, prison.iter().position(|&m| m == 0)?);
    prison.swap(from, to);
    (from.abs_diff(to) == 3 || from.abs_diff(to) == 1 && from / 3 == to / 3).then_some(prison)
}

/// Counts solutions of `left` moves that never step straight back, unless home is too far away.
fn solutions(men: &[Cell], gap: Cell, last_gap: Cell, left: u32) -> u64 {
    let (board, apart) = (Board::square(3), |Cell(r, c)| r.unsigned_abs() + c.unsigned_abs());
    let after = |from| men.iter().map(|&at| if at == from { gap } else { at }).collect_vec();
    let movers = board.sides(gap).filter(|&from| from != last_gap);
    match men.iter().zip(board.cells()).map(|(&at, home)| apart(at - home)).sum::<u32>() {
        needed if needed > left => 0,
        _ if left == 0 => 1,
        _ => movers.map(|from| solutions(&after(from), from, gap, left - 1)).sum(),
    }
}

puzzle!(ManOfLaw);
