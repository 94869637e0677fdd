//! No. 23, The Squire's Puzzle.
//!
//! Where does a portrait drawn in one stroke begin and end? At its two odd points.
//! The portrait's lines cannot be counted from the old engraving, so the rule is tried on a crown.

use verify::prelude::*;

#[derive(Parser)]
pub struct Squire {}

const POINTS: [(i32, i32); 9] =
    [(2, 0), (16, 0), (2, 3), (7, 3), (11, 3), (16, 3), (0, 11), (9, 13), (18, 11)];
const LINES: [(usize, usize); 12] = [
    (2, 6),
    (6, 3),
    (3, 7),
    (7, 4),
    (4, 8),
    (8, 5),
    (5, 4),
    (4, 3),
    (3, 2),
    (2, 0),
    (0, 1),
    (1, 5),
];

impl Puzzle for Squire {
    const TITLE: &str = "The Squire's Puzzle";
    const NUMBER: Option<u32> = Some(23);

    fn solve(&self) -> Result<Report> {
        let crown = Network::new(LINES);
        let odd = crown.odd_places();
        let starts =
            (0..POINTS.len()).filter(|&point| !crown.walks_from(point).is_empty()).collect_vec();
        let strokes = crown.walks_from(*odd.first().context("the crown has no odd point")?);
        let stroke = strokes.first().context("the crown cannot be drawn")?;

        let mut figure =
            Figure::new("A crown in one stroke, from one odd point to the other", 17.0);
        let mut pen = Point::from(POINTS[odd[0]]);
        for (order, &(_, point)) in (1..).zip(stroke) {
            let next = Point::from(POINTS[point]);
            let middle = pen.midpoint(&next);
            figure
                .line([&pen, &next], Pen::Plain)
                .disc(&middle, 0.6, Fill::White)
                .note(&middle, order);
            pen = next;
        }
        figure.dot(POINTS[odd[0]], Fill::Black).beside(POINTS[odd[0]], Side::Left, "start");
        figure.dot(&pen, Fill::Black).beside(&pen, Side::Right, "finish");

        Ok(Report::by("the rule of odd points, on a drawing of a crown")
            .worded("[begin|start] at an [odd] [point|vertex], and end at the other")
            .worded("[begin|start] at one [odd] [point|vertex] and end at the other")
            .given("lines in the crown", LINES.len())
            .fact("odd points of the crown", odd.len())
            .fact("strokes from one odd point to the other", strokes.len())
            .found_again(
                "trying every stroke from every point",
                "odd points of the crown",
                starts.len(),
            )
            .holds("a stroke can begin at the odd points, and nowhere else", starts == odd)
            .holds(
                "every stroke ends at the other odd point",
                strokes.iter().all(|stroke| stroke.last().map(|step| &step.1) == odd.last()),
            )
            .not_computed(
                "where the portrait's odd points are",
                "its lines run together in the engraving",
            )
            .figure("crown", figure))
    }
}

puzzle!(Squire);
