//! No. 21, The Ploughman's Puzzle.
//!
//! Plant sixteen oaks in fifteen straight rows of four.
//! Three pentagons about one centre will do it, if each is the last one shrunk and turned about.

use std::collections::{BTreeMap, BTreeSet};

use verify::prelude::*;

#[derive(Parser)]
pub struct Ploughman {}

/// The plantation of the question: its right half and its middle line.
const OLD_HALF: [(i32, i32); 10] =
    [(0, 9), (1, 6), (0, 5), (1, 4), (2, 3), (0, 3), (1, 2), (0, 1), (3, 0), (1, 0)];

const IN_A_ROW: usize = 4;

type Row = BTreeSet<usize>;

impl Puzzle for Ploughman {
    const TITLE: &str = "The Ploughman's Puzzle";
    const NUMBER: Option<u32> = Some(21);

    fn solve(&self) -> Result<Report> {
        let trees = plantation();
        let rows = rows_of_four(&trees);
        let old = OLD_HALF
            .iter()
            .flat_map(|&(x, y)| [(x, y), (-x, y)])
            .unique()
            .map(Point::from)
            .collect_vec();
        let old_rows = rows_of_four(&old);
        let again = [by_equation(&trees), by_equation(&old)];
        let upright = trees[..10].iter().chain(trees.last()).filter(|tree| tree.x == trees[0].x);

        let mut figure =
            Figure::new("The old plantation, and the new one with three more rows", 30.0);
        draw(&mut figure, &old, &old_rows, (1.15, 1.0));
        draw(figure.panel((11.5, 5.5)), &trees, &rows, (6.8 * 72_f64.to_radians().sin(), 6.8));

        Ok(Report::by("testing every tree against every line")
            .answer("rows", rows.len())
            .worded("{rows} [rows|lines]")
            .fact("trees", trees.len())
            .given("trees in a row", IN_A_ROW)
            .fact("rows of the first star", rows_of_four(&trees[..10]).len())
            .fact(
                "trees from a tip to the opposite crossing, before the smaller star",
                upright.count(),
            )
            .fact("rows of the smaller star", rows_of_four(&trees[5..15]).len())
            .fact(
                "distances of the tips and the two sets of crossings from the centre",
                [0, 5, 10].map(|tree| trees[tree].y.abs()),
            )
            .fact("rows in the old plantation", old_rows.len())
            .found_again(
                "sorting pairs of trees by slope and intercept",
                ["rows", "rows in the old plantation"],
                again.each_ref().map(BTreeSet::len),
            )
            .holds("both methods put the same trees in each row", again == [rows, old_rows])
            .holds(
                "the trees are distinct, and as many as before",
                BTreeSet::from_iter(&trees).len() == old.len(),
            )
            .not_computed(
                "that no plantation has more rows",
                "Dudeney believed it, and no search here settles it",
            )
            .figure("plantation", figure))
    }
}

/// The star's tips, its crossings, the inner pentagon and the centre. Every x is divided by
/// sin 72°, which keeps lines straight and leaves √5 as the only root.
fn plantation() -> Vec<Point> {
    let r = Real::root(5);
    let (high, low, wide) = ((&r - 1) / 4, -(&r + 1) / 4, (&r - 1) / 2);
    let tips = [
        Point::new(0, 1),
        Point::new(1, &high),
        Point::new(&wide, &low),
        Point::new(-wide, low),
        Point::new(-1, high),
    ];
    let shrink = (r - 3) / 2;
    let scales = [1.into(), shrink.clone(), &shrink * &shrink];
    iproduct!(scales, &tips)
        .map(|(scale, tip)| tip.scaled(scale))
        .chain([Point::new(0, 0)])
        .collect()
}

fn rows_of_four(trees: &[Point]) -> BTreeSet<Row> {
    let row = |(a, b): (&Point, &Point)| {
        trees.iter().positions(|tree| tree.side_of(a, b).is_eq()).collect()
    };
    trees.iter().tuple_combinations().map(row).filter(|row: &Row| row.len() == IN_A_ROW).collect()
}

fn by_equation(trees: &[Point]) -> BTreeSet<Row> {
    let mut lines: BTreeMap<(Option<Real>, Real), Row> = BTreeMap::new();
    for ((i, a), (j, b)) in trees.iter().enumerate().tuple_combinations() {
        let slope = (&b.x - &a.x).recip().map(|run| (&b.y - &a.y) * run);
        let intercept = slope.as_ref().map_or(a.x.clone(), |slope| &a.y - slope * &a.x);
        lines.entry((slope, intercept)).or_default().extend([i, j]);
    }
    lines.into_values().filter(|row| row.len() == IN_A_ROW).collect()
}

fn draw(figure: &mut Figure, trees: &[Point], rows: &BTreeSet<Row>, (wide, high): (f64, f64)) {
    let place = |tree: &Point| (tree.xy().0 * wide, tree.xy().1 * high);
    for row in rows {
        figure.line(row.iter().map(|&tree| &trees[tree]).sorted().map(place), Pen::Plain);
    }
    for tree in trees {
        figure.dot(place(tree), Fill::Black);
    }
    let foot = trees.iter().map(|tree| place(tree).1).fold(0.0, f64::min);
    figure.label((0, foot - 0.9), format!("{} rows", rows.len()));
}

puzzle!(Ploughman);

#[test]
fn a_tree_moved_by_a_hair_spoils_its_rows() {
    let mut trees = plantation();
    trees[10].x = &trees[10].x + ratio(1, BigInt::from(10).pow(30));
    assert_eq!(rows_of_four(&trees).len(), 12);
    assert_eq!(by_equation(&trees).len(), 12);
}
