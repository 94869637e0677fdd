//! No. 77, Making a Flag.
//!
//! Cut teeth like those of a circular saw, centred on the corner B, and turn one piece by a tooth.
//! Dudeney gives only a drawing; the measurements here are ours.

use verify::prelude::*;

#[derive(Parser)]
pub struct MakingAFlag {}

const SIDE: i32 = 12;
/// From B to the point of the bunting, to its notch, and to the root of each tooth.
const REACH: i32 = 9;
const TEETH: usize = 4;
/// From each rose to the middle of a side of the flag.
const INSET: i32 = 2;

impl Puzzle for MakingAFlag {
    const TITLE: &str = "Making a Flag";
    const NUMBER: Option<u32> = Some(77);

    fn solve(&self) -> Result<Report> {
        // B is the origin. A tooth is a quarter of a right angle, whose tangent is √2 − 1.
        let cos = (Real::root(2) + 2).sqrt().context("no cosine")? / 2;
        let sin = &cos * (Real::root(2) - 1);
        let turn = |p: &Point| &p.scaled(&cos) + &p.quarter_turn().scaled(&sin);
        let back = |p: &Point| &p.scaled(&cos) - &p.quarter_turn().scaled(&sin);
        let [b, a, top_left, foot] =
            [(0, 0), (0, SIDE), (-SIDE, SIDE), (-SIDE, 0)].map(Point::from);
        let mut cut = vec![a.clone(), Point::new(0, REACH)];
        while cut.len() < 2 * TEETH {
            cut.push(turn(&cut[cut.len() - 2]));
        }
        let (point, notch) = (back(&cut[1]), &cut[2 * TEETH - 1]);
        let fixed = Polygon::new([&top_left, &foot].into_iter().chain(cut.iter().rev()));
        let loose = Polygon::new([&b, &point].into_iter().chain(&cut));
        let flag = Dissection {
            from: Polygon::new([&b, &point, &a, &top_left, &foot, notch]),
            before: vec![fixed.clone(), loose.clone()],
            to: Polygon::new([&b, &a, &top_left, &foot]),
            after: vec![fixed, loose.map(turn)],
        };
        // The last two roses are nearer to B than any tooth is, and so they ride on the loose piece.
        let (mid, far) = (SIDE / 2, SIDE - INSET);
        let roses = [(-mid, far), (-far, mid), (-INSET, mid), (-mid, INSET)].map(Point::from);
        let printed = [roses[0].clone(), roses[1].clone(), back(&roses[2]), back(&roses[3])];
        let mut edges = flag.after.iter().flat_map(Polygon::sides);
        let are_whole = edges.all(|(from, to)| roses.iter().all(|rose| !cuts(from, to, rose)));

        let mut bunting = Figure::new("The bunting and its roses", 20.0);
        bunting.shape(flag.from.corners(), Fill::White).line([&a, &b], Pen::Dashed);
        bunting.beside(&a, Side::Above, "A").beside(&b, Side::Below, "B");
        bunting.beside(&point, Side::Right, "C").beside(notch, Side::Below, "D");
        printed.iter().for_each(|rose| _ = bunting.disc(rose, 0.75, Fill::Dark));
        let mut sewn = Figure::new("The toothed cut, and the flag", 18.0);
        for (x, pieces, roses) in [(0, &flag.before, &printed), (18, &flag.after, &roses)] {
            sewn.panel((x, 0)).shape(pieces[0].corners(), Fill::White);
            sewn.shape(pieces[1].corners(), Fill::Pale).beside(&b, Side::Below, "B");
            roses.iter().for_each(|rose| _ = sewn.disc(rose, 0.75, Fill::Dark));
        }
        Ok(Report::by("cutting the teeth, and measuring every overlap and gap")
            .answer("pieces", flag.before.len())
            .worded("{pieces} [pieces], one turned by a tooth")
            .given("side of the bunting's square", SIDE)
            .given("distance from B to the point, notch and roots", REACH)
            .given("teeth", TEETH)
            .given("roses", roses.len())
            .fact("degrees in a tooth", ratio(90, TEETH))
            .proves("the pieces make a square", flag.makes_a_square())
            .holds("the pieces' edges cancel, before and after", flag.edges_cancel())
            .no_second_method("the cut is drawn, not searched for; only its fit is proved twice")
            .holds("no rose is cut", are_whole)
            .holds("a cut from A to B would spoil a rose", cuts(&a, &b, &printed[2]))
            .figure("bunting", bunting)
            .figure("flag", sewn))
    }
}

/// Whether a straight cut touches a rose, whose radius is three quarters.
fn cuts(from: &Point, to: &Point, rose: &Point) -> bool {
    let (along, off, limit) = (to - from, rose - from, Real::from(ratio(9, 16)));
    let (length, reached, aside) = (along.dot(&along), along.dot(&off), along.cross(&off));
    let passes = reached > 0.into() && reached < length && &aside * &aside <= &limit * &length;
    passes || [from, to].iter().any(|end| end.distance_squared(rose) <= limit)
}

puzzle!(MakingAFlag);
