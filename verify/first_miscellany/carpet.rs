//! No. 84, The Three Sisters and the Carpet.
//!
//! Work backwards. Three mats in a row are a rectangle, which two cuts and two slides make square.

use verify::prelude::*;

#[derive(Parser)]
pub struct Carpet {}

impl Puzzle for Carpet {
    const TITLE: &str = "The Three Sisters and the Carpet";
    const NUMBER: Option<u32> = Some(84);

    fn solve(&self) -> Result<Report> {
        let (r, at) = (Real::root(3), |x: i32, y: i32| Point::new(x, y));
        let (foot, head) = (Point::new(&r, 0), &at(3, 1) - &Point::new(&r, 0));
        let on_slant = |x: &Real| Point::new(x, Real::from(1) - x / &r);
        let (seam, knee) = (on_slant(&1.into()), on_slant(&head.x));
        let (up, down, stay) = (Point::new(&r, &r) - at(3, 1), &foot - &knee, at(0, 0));
        let pieces = [
            (Polygon::new([(2, 0), (3, 0), (3, 1), (2, 1)]), &up),
            (Polygon::new([&knee, &foot, &at(2, 0), &at(2, 1), &head]), &up),
            (Polygon::new([&seam, &knee, &head, &at(1, 1)]), &down),
            (Polygon::new([&at(0, 1), &seam, &at(1, 1)]), &down),
            (Polygon::new([&at(0, 0), &at(1, 0), &seam, &at(0, 1)]), &stay),
            (Polygon::new([&at(1, 0), &foot, &seam]), &stay),
        ];
        let cut = Dissection {
            from: Polygon::new([(0, 0), (3, 0), (3, 1), (0, 1)]),
            before: pieces.iter().map(|(piece, _)| piece.clone()).collect(),
            to: Polygon::new([(0, 0), (1, 0), (1, 1), (0, 1)]).map(|corner| corner.scaled(&r)),
            after: pieces.iter().map(|(piece, slide)| piece.map(|p| p + *slide)).collect(),
        };
        let in_mats = [0, 1, 2].map(|mat: i32| {
            let is_inside = |p: &Point| p.x >= mat.into() && p.x <= (mat + 1).into();
            cut.before.iter().filter(|piece| piece.corners().iter().all(is_inside)).count()
        });

        // Dudeney's construction, on a carpet of side 1 with its corner L at the origin.
        let (l, n, m) = (at(0, 0), at(0, 1), Point::new(Real::root(2) / Real::from(2), 0));
        let lp_squared = l.foot_on(&n, &m).map(|p| p.distance_squared(&l));

        let mut figure = Figure::new("Three mats in a row, and the carpet that they make", 110.0);
        figure.pieces(&cut.before).panel((3.5, 0)).pieces(&cut.after);
        Ok(Report::by("cutting a row of mats, and measuring every overlap")
            .answer("pieces", pieces.len())
            .worded("{pieces} [pieces]")
            .given("mats", 3)
            .fact("side of the carpet, in mats", r.clone())
            .fact("pieces in each mat", in_mats)
            .fact("share of the carpet in a square on Dudeney's LP", lp_squared.clone())
            .figure("carpet", figure)
            .proves("the pieces fill the row and the square", cut.makes_a_square())
            .holds("no piece lies in two mats", in_mats.iter().sum::<usize>() == pieces.len())
            .holds("the pieces' edges cancel, in the row and in the square", cut.edges_cancel())
            .holds("LP is the side of a mat", lp_squared == cut.to.area().recip())
            .found_again("sorting a grid of points by the cuts", "pieces", by_sorting_points())
            .not_computed("no fewer pieces will do", "there is no end of cuts to try"))
    }
}

/// Points a hundredth of a mat apart share a piece if no seam or cut parts them.
fn by_sorting_points() -> usize {
    let is_under = |x: i32, y: i32| x.pow(2) < 3 * (100 - y).pow(2);
    let is_left = |x: i32| (300 - x).pow(2) > 3 * 100 * 100;
    let piece = |(x, y)| (x / 100, is_under(x, y), !is_under(x, y) && is_left(x));
    iproduct!(0..300, 0..100).map(piece).unique().count()
}

puzzle!(Carpet);
