//! No. 85, Captain Longbow and the Bears.
//!
//! Seven rows of four would meet at eleven bears more often than seven lines can meet at all.
//! The seventh row needs the bear at the Pole.

use verify::prelude::*;

#[derive(Parser)]
pub struct Bears {}

const BEARS: usize = 11;
const ROW: usize = 4;
const ALONE: &str = "most rows without the Pole";

impl Puzzle for Bears {
    const TITLE: &str = "Captain Longbow and the Bears";
    const NUMBER: Option<u32> = Some(85);

    fn solve(&self) -> Result<Report> {
        let [west, east, pole] = [(-30, 60), (30, 60), (0, 80)].map(Point::from);
        let file = [0, 30, 45].map(|north| Point::new(0, north));
        let crossings =
            iproduct!(&file, &file).flat_map(|(a, b)| Point::crossing([&west, a], [&east, b]));
        let mut bears =
            crossings.chain([west.clone(), east.clone()]).sorted().dedup().collect_vec();
        let (seen, alone) = (bears.len(), rows(&bears).len());
        bears.push(pole.clone());
        let with_pole = rows(&bears);

        // Rows meet least often when they are shared among the bears as evenly as may be.
        let pairs = |n: usize| n * n.saturating_sub(1) / 2;
        let meetings =
            |rows| (0..BEARS).map(|bear| pairs((rows * ROW + bear) / BEARS)).sum::<usize>();
        let too_many = (1..).find(|&rows| meetings(rows) > pairs(rows)).context("no limit")?;
        let fours =
            (0..1_u32 << BEARS).filter(|set| set.count_ones() as usize == ROW).collect_vec();

        let mut figure = Figure::new("Eleven bears, and a twelfth at the Pole", 4.5);
        for row in &with_pole {
            figure.line(row, if row.contains(&pole) { Pen::Dashed } else { Pen::Plain });
        }
        for bear in &bears {
            figure.disc(bear, 1.4, if *bear == pole { Fill::White } else { Fill::Black });
        }
        figure.beside((2, 80), Side::Right, "the Pole, far to the north");
        Ok(Report::by("drawing the rows, and counting how often rows must meet")
            .answer("rows", with_pole.len())
            .worded("{rows} [rows], with the help of the bear at the [Pole]")
            .given("bears", BEARS)
            .given("bears in a row", ROW)
            .fact(ALONE, too_many - 1)
            .fact("places in one row more", too_many * ROW)
            .fact("bears with the larger share", too_many * ROW % BEARS)
            .fact("bears with the smaller share", BEARS - too_many * ROW % BEARS)
            .fact("meetings that one row more would need", meetings(too_many))
            .fact("most meetings with one row more", pairs(too_many))
            .figure("bears", figure)
            .holds("the bears in sight make the most rows", (seen, alone + 1) == (BEARS, too_many))
            .found_again("trying every choice of fours", ALONE, 1 + most_after(fours[0], &fours))
            .found_again("sorting the same figure's pairs by slope", "rows", full_lines(&bears)))
    }
}

fn rows(bears: &[Point]) -> Vec<Vec<Point>> {
    let is_straight =
        |row: &Vec<Point>| row[2..].iter().all(|p| p.side_of(&row[0], &row[1]).is_eq());
    bears.iter().cloned().combinations(ROW).filter(is_straight).collect()
}

/// The most rows that can follow this one, if no two share two bears. A row is a set of bits.
fn most_after(row: u32, rows: &[u32]) -> usize {
    let rest = rows.iter().copied().filter(|other| (other & row).count_ones() < 2).collect_vec();
    (0..rest.len()).map(|at| 1 + most_after(rest[at], &rest[at + 1..])).max().unwrap_or(0)
}

/// Four bears in a row are six pairs with the same slope and intercept.
fn full_lines(bears: &[Point]) -> usize {
    let lines = bears.iter().tuple_combinations().map(|(a, b)| {
        let slope = (&b.x - &a.x).recip().map(|run| run * (&b.y - &a.y));
        (slope.as_ref().map_or(a.x.clone(), |slope| &a.y - slope * &a.x), slope)
    });
    lines.sorted().dedup_with_count().filter(|(pairs, _)| *pairs == 6).count()
}

puzzle!(Bears);
