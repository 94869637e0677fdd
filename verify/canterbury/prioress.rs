//! No. 19, The Puzzle of the Prioress.
//!
//! Cut a cross with flaring arms into four pieces that make a square.
//! Copies of the cross and of the square tile the plane in step, so the pieces need only slide.

use verify::prelude::*;

#[derive(Parser)]
pub struct Prioress {}

type Corner = (i32, i32);

/// A quarter of the outline. The rest is its quarter-turns.
const NOTCH: [Corner; 3] = [(20, 4), (4, 4), (8, 16)];
const SQUARE: [Corner; 4] = [(-4, -4), (20, 4), (12, 28), (-12, 20)];

/// Each piece as it lies in the cross, and how far it slides.
const PIECES: [(&[Corner], Corner); 4] = [
    (&[(-4, -4), (20, 4), (4, 4), (8, 16), (-4, 20), (-4, 4), (-7, 5)], (0, 0)),
    (&[(-4, -4), (-7, 5), (-16, 8), (-20, -4)], (24, 8)),
    (&[(-4, -4), (1, -19), (4, -20), (4, -4), (16, -8), (20, 4)], (-8, 24)),
    (&[(-4, -4), (-8, -16), (1, -19)], (16, 32)),
];

impl Puzzle for Prioress {
    const TITLE: &str = "The Puzzle of the Prioress";
    const NUMBER: Option<u32> = Some(19);

    fn solve(&self) -> Result<Report> {
        let quarters =
            itertools::iterate(Polygon::new(NOTCH), |part| part.map(Point::quarter_turn));
        let cut = |corners: &[Corner]| Polygon::new(corners.iter().copied());
        let dissection = Dissection {
            from: Polygon::new(quarters.take(4).flat_map(|part| part.corners().to_vec())),
            before: PIECES.map(|(corners, _)| cut(corners)).into(),
            to: Polygon::new(SQUARE),
            after: PIECES.map(|(corners, slide)| cut(corners).map(|corner| corner + slide)).into(),
        };
        let proof = dissection.makes_a_square();
        let side = &dissection.to.corners()[1] - &dissection.to.corners()[0];

        let mut figure =
            Figure::new("The cross in four pieces, and the square that they make", 6.5);
        figure.pieces(&dissection.before).panel((44, -12)).pieces(&dissection.after);

        Ok(Report::by("measuring every overlap and gap")
            .answer("pieces", dissection.before.len())
            .fact("corners of the notch between two arms", NOTCH)
            .fact("area of the cross", dissection.from.area())
            .fact("a side of the square, across and up", side)
            .proves("the pieces fill the cross, move rigidly and face up, and fill a square", proof)
            .agrees("cancelling the pieces' edges", proof.is_ok(), dissection.edges_cancel())
            .figure("cross", figure))
    }
}

puzzle!(Prioress);
