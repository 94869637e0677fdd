//! No. 22, The Franklin's Puzzle.
//!
//! Sixteen bottles stand in a square. Make it magic, leaving as many as possible where they are.
//! The trick is that the new square need not stand on the old one's spots.

use verify::{prelude::*, toolbox::*};

#[derive(Parser)]
pub struct Franklin {}

/// The bottles, row by row.
type Square = [i32; 16];
/// How far the new square stands below the old one, and to its right.
type Shift = Cell;

const TABLE: Board = Board::square(4);
const START: Square = [1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 0];
const TOTAL: i32 = 30;
#[rustfmt::skip]
const LINES: [[usize; 4]; 10] = [
    [0, 1, 2, 3], [4, 5, 6, 7], [8, 9, 10, 11], [12, 13, 14, 15], [0, 5, 10, 15],
    [0, 4, 8, 12], [1, 5, 9, 13], [2, 6, 10, 14], [3, 7, 11, 15], [3, 6, 9, 12],
];

impl Puzzle for Franklin {
    const TITLE: &str = "The Franklin's Puzzle";
    const NUMBER: Option<u32> = Some(22);

    fn solve(&self) -> Result<Report> {
        let squares = magic_squares();
        let standing = |&(square, shift): &(&Square, Shift)| unmoved(square, shift).count();
        let best = iproduct!(&squares, shifts(3)).max_set_by_key(standing);
        let in_place = iproduct!(&squares, shifts(0)).max_set_by_key(standing);
        let (square, shift) = best[0];
        let most = standing(&best[0]);

        Ok(Report::by("trying every magic square in every position")
            .answer("unmoved", most)
            .worded("{unmoved} [bottles] unmoved")
            .worded("{unmoved} [bottles]")
            .carry(most)
            .given("bottles", START.len())
            .given("highest label", START.iter().max())
            .given("labels of the first bottle and the last", [START[0], START[15]])
            .given("total of each line", TOTAL)
            .fact("magic squares", squares.len())
            .fact("most bottles unmoved on the old spots", standing(&in_place[0]))
            .fact("squares that leave the most unmoved on the old spots", in_place.len())
            .fact("best squares", best.iter().map(|best| best.0).collect_vec())
            .fact(
                "shifts of the best squares, down and right",
                best.iter().map(|best| best.1).collect_vec(),
            )
            .fact("places that the new square stands to the left", -shift.1)
            .fact("bottles that stay", unmoved(square, shift).sorted().collect_vec())
            .found_again(
                "a search from each set of bottles left standing",
                ["unmoved", "most bottles unmoved on the old spots"],
                [3, 0].map(most_left_standing),
            )
            .figure("bottles", table(square, shift)))
    }
}

/// Fills the cells in an order that finishes lines early, since a line's last bottle is forced.
fn magic_squares() -> Vec<Square> {
    const ORDER: [usize; 16] = [0, 1, 2, 3, 4, 8, 12, 6, 9, 5, 7, 13, 10, 11, 14, 15];
    let last_cell = |line: &[usize; 4]| ORDER.into_iter().rfind(|cell| line.contains(cell));
    let finished = ORDER
        .map(|cell| LINES.into_iter().filter(|line| last_cell(line) == Some(cell)).collect_vec());

    // A square that has been begun, with one bit for each bottle in it.
    let (mut begun, mut found) = (vec![([0; 16], 0_u16)], Vec::new());
    while let Some((mut square, used)) = begun.pop() {
        let filled = used.count_ones() as usize;
        let Some(&cell) = ORDER.get(filled) else {
            found.push(square);
            continue;
        };
        let (mut low, mut high) = (0, 15);
        for &[a, b, c, d] in &finished[filled] {
            let forced = TOTAL - square[a] - square[b] - square[c] - square[d];
            (low, high) = (low.max(forced), high.min(forced));
        }
        for bottle in (low..high + 1).rev().filter(|bottle| used >> bottle & 1 == 0) {
            square[cell] = bottle;
            begun.push((square, used | 1 << bottle));
        }
    }
    found
}

fn shifts(reach: i32) -> impl Iterator<Item = Shift> + Clone {
    iproduct!(-reach..=reach, -reach..=reach).map(|(down, right)| Cell(down, right))
}

fn unmoved(square: &Square, shift: Shift) -> impl Iterator<Item = i32> {
    let placed = TABLE.cells().map(move |cell| cell + shift).zip(*square);
    let stays =
        |&(spot, bottle): &(Cell, i32)| TABLE.contains(spot) && START[TABLE.index(spot)] == bottle;
    placed.filter(stays).map(|(_, bottle)| bottle)
}

/// Leaves ever more bottles standing, until the rest can no longer be fitted round them. The new
/// square may stand up to `reach` places from the old one, each way.
fn most_left_standing(reach: i32) -> usize {
    let possible = |count: &usize| {
        shifts(reach).any(|shift| {
            // The old bottles that fall within the new square, and their spots in it.
            let old = TABLE.cells().map(|cell| cell - shift).zip(START);
            let covered = old.filter(|(spot, _)| TABLE.contains(*spot));
            covered.combinations(*count).any(|standing| {
                let mut spots = [None; 16];
                standing.iter().for_each(|&(spot, bottle)| spots[TABLE.index(spot)] = Some(bottle));
                can_finish(&mut spots)
            })
        })
    };
    (1..=16).take_while(possible).count()
}

/// Works on whichever line is nearest to being full.
fn can_finish(spots: &mut [Option<i32>; 16]) -> bool {
    let lines = LINES.map(|line| {
        let bottles = line.iter().filter_map(|&spot| spots[spot]);
        (4 - bottles.clone().count(), bottles.sum::<i32>(), line)
    });
    if lines.iter().any(|&(empty, sum, _)| sum > TOTAL || sum + 15 * (empty as i32) < TOTAL) {
        return false;
    }
    let fullest = lines.into_iter().filter(|line| line.0 > 0).min();
    let Some((empty, sum, line)) = fullest else { return true };
    let Some(spot) = line.into_iter().find(|&spot| spots[spot].is_none()) else { return true };
    START.into_iter().filter(|&bottle| empty > 1 || sum + bottle == TOTAL).any(|bottle| {
        let free = !spots.contains(&Some(bottle));
        spots[spot] = Some(bottle);
        let finished = free && can_finish(spots);
        spots[spot] = None;
        finished
    })
}

fn table(square: &Square, shift: Shift) -> Figure {
    let stay = unmoved(square, shift).collect_vec();
    let mut figure = Figure::new("The bottles before and after, with those that stay shaded", 46.0);
    for (left, bottles, shift, name) in
        [(0, &START, Cell(0, 0), "before"), (7, square, shift, "after")]
    {
        figure.panel((left - 1, 1)).label((2.5, -5), name);
        figure.line([(0.5, -0.5), (4.5, -0.5), (4.5, -4.5), (0.5, -4.5), (0.5, -0.5)], Pen::Dashed);
        for (cell, bottle) in TABLE.cells().zip(bottles) {
            let fill = if stay.contains(bottle) { Fill::Grey } else { Fill::White };
            figure.disc(cell + shift, 0.38, fill).label(cell + shift, bottle);
        }
    }
    figure
}

puzzle!(Franklin);
