//! No. 7, The Clerk of Oxenford's Puzzle.
//!
//! Cut a square of numbers into the fewest pieces that make a magic square, without turning any.
//! Given the magic square, the cut is forced: neighbours stay together if they move alike.

use std::collections::BTreeSet;

use verify::{prelude::*, toolbox::*};

#[derive(Parser)]
pub struct Clerk {
    /// The numbers from 1 to 16, once each, row by row.
    #[arg(long, default_value = "1,15,5,12,8,10,4,9,11,6,16,2,14,3,13,7")]
    #[arg(value_delimiter = ',', within = 1..=16)]
    square: Vec<i32>,
}

type Square = [i32; 16];

const FRAME: Board = Board::square(4);
const SUM: i32 = 16 * 17 / 2 / 4;
/// Beyond this there are too many cuts to try them all.
const MOST_PIECES: usize = 5;

impl Puzzle for Clerk {
    const TITLE: &str = "The Clerk of Oxenford's Puzzle";
    const NUMBER: Option<u32> = Some(7);
    const KNOWN: &[Known] = &[
        // Dürer's square is magic already.
        Known::answer("--square 16,3,2,13,5,10,11,8,9,6,7,12,4,15,14,1", "1; 1"),
        Known::refusal("--square 1,2,2", "once each"),
    ];

    fn solve(&self) -> Result<Report> {
        let start = Square::try_from(&self.square[..]).ok().filter(|square| are_distinct(square));
        let start = start.context("give the numbers from 1 to 16, once each")?;
        let magic = magic_squares();
        let best = magic.iter().sorted().min_set_by_key(|end| pieces(&start, end).len());
        let (end, cut) = (best[0], pieces(&start, best[0]));
        let stays =
            |piece: &&BTreeSet<Cell>| piece.iter().all(|&c| destination(&start, end, c) == c);
        let staying = cut.iter().filter(stays).count();
        let is_few = cut.len() <= MOST_PIECES;
        let (cuts, slid) = if is_few { by_cutting(&start) } else { Default::default() };
        Ok(Report::by("comparing with every magic square")
            .answer("pieces", cut.len())
            .answer("ways", best.len())
            .worded("{pieces} [pieces], in {ways} [ways]")
            .carry(cut.len())
            .fact("magic square", end.to_vec())
            .given("rows", 4)
            .fact("least and greatest numbers", (start.iter().min(), start.iter().max()))
            .fact("one more than the greatest number", start.len() + 1)
            .fact("sum of a line", SUM)
            .fact(
                "sums of the rows at first",
                start.chunks(4).map(|row| row.iter().sum::<i32>()).collect_vec(),
            )
            .fact("magic squares", magic.len())
            .fact("pieces that stay", staying)
            .fact("pieces that move", cut.len() - staying)
            .fact("most pieces that will not do", cut.len() - 1)
            .fact("pieces in the cuts tried", (2..=cuts.len()).collect_vec())
            .fact("cuts tried, into two pieces and more", cuts.iter().skip(1).collect_vec())
            .found_again_if(
                is_few,
                "fitting every cut together",
                ["pieces", "ways", "magic square"],
                || (cuts.len(), slid.len(), slid.first().map(|square| square.to_vec())),
            )
            .figure("clerk", draw(&start, end, &cut)))
    }
}

/// The top and bottom rows and two more cells force the rest. The corners always make a line's sum.
fn magic_squares() -> Vec<Square> {
    let rows = iproduct!(1..17, 1..17, 1..17).map(|(a, b, c)| [a, b, c, SUM - a - b - c]);
    let rows = rows.filter(|row| are_distinct(row)).collect_vec();
    let by_ends = rows.iter().into_group_map_by(|row| row[0] + row[3]);
    let mut squares = Vec::new();
    for &[a, b, c, d] in &rows {
        for &&[m, n, o, p] in &by_ends[&(SUM - a - d)] {
            for f in 1..17 {
                let (j, k) = (SUM - b - f - n, SUM - a - f - p);
                let g = SUM - d - j - m;
                if are_distinct(&[a, b, c, d, m, n, o, p, f, g, j, k]) {
                    let fill = |e| {
                        let (h, i) = (SUM - e - f - g, SUM - a - e - m);
                        [a, b, c, d, e, f, g, h, i, j, k, SUM - i - j - k, m, n, o, p]
                    };
                    squares.extend((1..17).map(fill).filter(|square| are_distinct(square)));
                }
            }
        }
    }
    squares
}

/// Whether they are different numbers from 1 to 16.
fn are_distinct(numbers: &[i32]) -> bool {
    let mut seen = [false; 17];
    numbers.iter().all(|&n| 0 < n && n < 17 && !std::mem::replace(&mut seen[n as usize], true))
}

fn cell(place: usize) -> Cell {
    Cell(place as i32 / 4 + 1, place as i32 % 4 + 1)
}

fn destination(start: &Square, end: &Square, from: Cell) -> Cell {
    cell(end.iter().take_while(|&&n| n != start[FRAME.index(from)]).count())
}

fn pieces(start: &Square, end: &Square) -> Vec<BTreeSet<Cell>> {
    let alike = FRAME.cells().into_group_map_by(|&from| destination(start, end, from) - from);
    alike.into_values().flat_map(regions).sorted().collect()
}

/// Tries one piece, two, and so on. Gives the cuts of each kind, and the first successes.
fn by_cutting(start: &Square) -> (Vec<usize>, BTreeSet<Square>) {
    // A set of cells is a number, with a bit for each. A joined set grows by a cell at its side.
    let sides = FRAME.cells().map(|at| FRAME.sides(at).map(|c| 1 << FRAME.index(c)).sum());
    let (sides, mut joined): (Vec<usize>, _) = (sides.collect(), vec![false; 1 << 16]);
    for set in 0..1 << 16 {
        if set == 0 || joined[set] {
            (0..16).for_each(|i| joined[set | 1 << i] |= set == 0 || set & sides[i] != 0);
        }
    }
    let (mut counts, mut found) = (Vec::new(), BTreeSet::new());
    while found.is_empty() && counts.len() < MOST_PIECES {
        let mut count = 0;
        cut(&joined, 0xffff, counts.len() + 1, &mut Vec::new(), &mut |pieces| {
            count += 1;
            fit(start, pieces, [0; 16], &mut found);
        });
        counts.push(count);
    }
    (counts, found)
}

/// Every way to part the cells that are `left` into so many more joined pieces.
fn cut(
    joined: &[bool],
    left: usize,
    more: usize,
    pieces: &mut Vec<usize>,
    visit: &mut impl FnMut(&mut [usize]),
) {
    if more == 0 {
        return visit(pieces);
    }
    // The subsets in falling order, for as long as they hold the last cell that is left.
    let mut piece = left;
    while piece > left - piece && (more > 1 || piece == left) {
        if joined[piece] {
            pieces.push(piece);
            cut(joined, left - piece, more - 1, pieces, visit);
            pieces.pop();
        }
        piece = (piece - 1) & left;
    }
}

/// The first gap in the frame must take the first cell of some piece.
fn fit(start: &Square, pieces: &mut [usize], frame: Square, found: &mut BTreeSet<Square>) {
    let Some(gap) = frame.iter().position(|&n| n == 0) else {
        let adds_up =
            |at: usize, step: usize| (0..4).map(|i| frame[at + i * step]).sum::<i32>() == SUM;
        if (0..4).all(|i| adds_up(i, 4) && adds_up(4 * i, 1)) && adds_up(0, 5) && adds_up(3, 3) {
            found.insert(frame);
        }
        return;
    };
    for i in 0..pieces.len() {
        pieces.swap(0, i);
        let (mut left, mut frame) = (pieces[0], frame);
        let shift = cell(gap) - cell(left.trailing_zeros() as usize);
        while left != 0 {
            let from = left.trailing_zeros() as usize;
            let to = cell(from) + shift;
            if !FRAME.contains(to) || frame[FRAME.index(to)] != 0 {
                break;
            }
            (frame[FRAME.index(to)], left) = (start[from], left - (1 << from));
        }
        if left == 0 {
            fit(start, &mut pieces[1..], frame, found);
        }
        pieces.swap(0, i);
    }
}

fn draw(start: &Square, end: &Square, cut: &[BTreeSet<Cell>]) -> Figure {
    let mut figure = Figure::new("The Clerk's square, its cut, and the magic square", 40.0);
    let moved = cut.iter().map(|piece| piece.iter().map(|&from| destination(start, end, from)));
    figure.board(FRAME.cells().zip(start));
    figure.panel((5, 0)).regions(cut.to_vec()).labels(FRAME.cells().zip(start));
    figure.panel((10, 0)).regions(moved).labels(FRAME.cells().zip(end));
    figure
}

puzzle!(Clerk);
