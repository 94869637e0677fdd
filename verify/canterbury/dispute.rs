//! No. 28, The Great Dispute between the Friar and the Sompnour.
//!
//! Staircases across a square field are all as long as two sides, and hug the diagonal ever closer.
//! How long is the diagonal really? Paths can come together while their lengths stay apart.

use verify::prelude::*;

#[derive(Parser)]
pub struct Dispute {
    /// The side of the field, in yards.
    #[arg(long, default_value_t = 100, within = 1..=1_000_000_000_000_000_000)]
    side: u64,
}

/// The steps of the staircases that are drawn, and of one that is too fine to draw.
const DRAWN: [u32; 3] = [2, 5, 20];
const FINE: u32 = 100;

impl Puzzle for Dispute {
    const TITLE: &str = "The Great Dispute between the Friar and the Sompnour";
    const NUMBER: Option<u32> = Some(28);
    const KNOWN: &[Known] = &[Known::answer("--side 1000000000000", "1414213562373")];

    fn solve(&self) -> Result<Report> {
        let side = self.side;
        // Twice the diagonal is √(8·side²), and halving that upwards rounds to the nearest yard.
        let yards = (8 * u128::from(side).pow(2)).isqrt().div_ceil(2);
        let length = |steps: u32| {
            staircase(side, steps).iter().tuple_windows().map(|(a, b)| a.distance(b)).sum::<Real>()
        };
        let stray = staircase(side, FINE)
            .iter()
            .map(|corner| (&corner.x - &corner.y).abs())
            .max()
            .map(|gap| gap / Real::root(2));

        let mut figure =
            Figure::new("Three staircases of the same length, closing on the diagonal", 160.0);
        for (panel, steps) in (0..).zip(DRAWN) {
            figure
                .panel((1.2 * f64::from(panel), 0))
                .line([(0, 0), (1, 0), (1, 1), (0, 1), (0, 0)], Pen::Faint);
            figure.line([(0, 0), (1, 1)], Pen::Dashed).line(staircase(1, steps), Pen::Bold);
            figure.beside((0.5, 0), Side::Below, format!("{steps} steps, {} yards", length(steps)));
        }

        Ok(Report::by("an integer square root")
            .answer("yards", yards)
            .worded("{yards} [yards|yd]")
            .carry(yards)
            .fact("diagonal", Real::root(2) * side)
            .fact("length of a staircase", length(FINE))
            .given("steps in the staircases drawn", DRAWN)
            .given("steps in a fine staircase", FINE)
            .fact("farthest that a fine staircase strays from the diagonal", stray)
            .found_again("the convergents of √2", "yards", by_convergents(side))
            .holds(
                "each of those staircases is as long as two sides",
                DRAWN.into_iter().chain([FINE]).all(|steps| length(steps) == Real::from(side) * 2),
            )
            .figure("staircases", figure))
    }
}

/// The corners of a staircase. A step is one stretch across and one up.
fn staircase(side: u64, steps: u32) -> Vec<Point> {
    (0..=2 * steps).map(|i| Point::new(i.div_ceil(2), i / 2).scaled(ratio(side, steps))).collect()
}

/// 1, 3/2, 7/5, 17/12, … fall on alternate sides of √2. Go on until two give the same yard.
fn by_convergents(side: u64) -> Option<Rational> {
    let convergents = itertools::iterate(whole(1), |x| (x + whole(2)) / (x + whole(1)));
    let yards = convergents.map(|x| (x * whole(side)).round());
    yards.tuple_windows().find(|(a, b)| a == b).map(|(a, _)| a)
}

puzzle!(Dispute);
