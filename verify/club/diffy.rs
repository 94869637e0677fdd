//! Diffy Squares.
//!
//! Replace four numbers round a square by their differences, until all are zero. How long can that
//! take? A start lasts well if each step only shrinks it, as happens to 1, t, t², t³ for one t.

use std::cmp::Ordering::{Greater, Less};

use verify::{prelude::*, toolbox::*};

#[derive(Parser)]
pub struct Diffy {
    /// The largest number that a corner may start with.
    #[arg(long, default_value_t = 100, within = 0..=500)]
    max: i32,
}

type Square = [i32; 4];

const EXAMPLE: Square = [1, 2, 3, 4];
/// The endless start is multiplied by this, and cut to whole numbers.
const SCALE: i64 = 1000;

impl Puzzle for Diffy {
    const TITLE: &str = "Diffy Squares";
    const KNOWN: &[Known] = &[
        Known::answer("--max 0", "0; 1.839286755"),
        Known::fact("--max 9", "starts that take the most steps", "16"),
        Known::refusal("--max 501", "from 0 to 500"),
    ];

    fn solve(&self) -> Result<Report> {
        let (counts, first) = by_symmetry(self.max);
        let t = tribonacci();
        let powers = [0, 1, 2, 3].map(|n| t.pow(n, 64) * SCALE);
        let cut = powers.map(|x| Number::from(x).floor().and_then(|whole| whole.to_i32()));
        let cut: Square = exactly("the start", &cut.into_iter().flatten().collect_vec())?;
        let rows = counts.iter().enumerate().map(|(steps, &starts)| [steps as u64, starts]);
        // Whether a difference is even depends only on whether its ends are.
        let parities = (0..16).map(|bits| [0, 1, 2, 3].map(|corner| bits >> corner & 1));
        let again = (self.max <= 150).then(|| by_every_start(self.max as usize));

        let report = Report::by("starts normalised by shift and symmetry")
            .answer("most steps", counts.len() - 1)
            .answer("t, for an endless start", decimal(&t, 9))
            .worded("{most steps} [steps]; the endless start has t ≈ {t, for an endless start}")
            .fact("starts that take the most steps", counts.last())
            .fact("first start that takes the most steps", first)
            .fact("squares of the example", descent(EXAMPLE).collect_vec())
            .fact("example: steps", descent(EXAMPLE).count())
            .fact(
                "most steps until every corner is even",
                parities.map(|start| descent(start).count()).max(),
            )
            .fact("the endless start, scaled and cut short", cut)
            .fact("steps of the endless start, cut short", descent(cut).count())
            .table("lengths", Table::new(["Steps", "Starts"], rows))
            .found_again_if(
                again.is_some(),
                "trying every start",
                ["most steps", "starts that take the most steps"],
                || again.as_ref()?.iter().enumerate().next_back(),
            )
            .found_again("ratios of tribonacci numbers", "t, for an endless start", by_ratios())
            .holds("a step multiplies the endless start by t − 1, exactly", only_shrinks(&t));
        Ok(match again {
            Some(again) => report.holds("trying every start gives the same table", again == counts),
            None => report,
        })
    }
}

/// The squares from which a step is taken.
fn descent(start: Square) -> impl Iterator<Item = Square> {
    let step =
        |&[a, b, c, d]: &Square| [(a - b).abs(), (b - c).abs(), (c - d).abs(), (d - a).abs()];
    itertools::iterate(start, step).take_while(|&[a, b, c, d]| a | b | c | d != 0)
}

/// The starts of each length, and the first of the longest. Turning a square, reflecting it, or
/// adding the same to each corner changes nothing, unless it was all zeros.
fn by_symmetry(max: i32) -> (Vec<u64>, Square) {
    let (mut counts, mut first) = (vec![1], [0; 4]);
    if max > 0 {
        counts.push(max as u64);
    }
    for (b, c) in iproduct!(0..=max, 0..=max) {
        for d in (b..=max).filter(|d| c + d > 0) {
            let start = [0, b, c, d];
            let images = Symmetry::all().map(|way| way.of_corners(start));
            let mut rivals = images.filter(|image| image[0] == 0);
            let symmetries = rivals.try_fold(0, |same, image| {
                (image >= start).then_some(same + i32::from(image == start))
            });
            let Some(symmetries) = symmetries else { continue };
            let steps = descent(start).count();
            if steps >= counts.len() {
                counts.resize(steps + 1, 0);
                first = start;
            }
            counts[steps] += (8 / symmetries * (max - c.max(d) + 1)) as u64;
        }
    }
    (counts, first)
}

/// Takes the first step from every start, and assumes no symmetry. It remembers only how long the
/// square so reached lasts, and starts are grouped by its first corner to keep that memory small.
fn by_every_start(max: usize) -> Vec<u64> {
    fn steps(a: usize, b: usize, c: usize, d: usize) -> u8 {
        if a + b + c + d == 0 {
            return 0;
        }
        1 + steps(a.abs_diff(b), b.abs_diff(c), c.abs_diff(d), d.abs_diff(a))
    }
    let (size, mut counts) = (max + 1, [0; 256]);
    for gap in 0..size {
        let mut known = vec![0; size.pow(3)];
        let pairs = iproduct!(0..size, 0..size).filter(|&(a, b)| a.abs_diff(b) == gap);
        for ((a, b), c) in iproduct!(pairs, 0..size) {
            let known = &mut known[b.abs_diff(c) * size * size..];
            for d in 0..size {
                let length = &mut known[c.abs_diff(d) * size + d.abs_diff(a)];
                if *length == 0 {
                    *length = steps(a, b, c, d);
                }
                counts[usize::from(*length)] += 1;
            }
        }
    }
    counts.into_iter().take_while(|&count| count > 0).collect()
}

/// The root of t³ = t² + t + 1, by halving the gap from 1 to 2.
fn tribonacci() -> Interval {
    let (low, high) = (0..64).fold((whole(1), whole(2)), |(low, high), _| {
        let t = (&low + &high) / whole(2);
        if t.pow(3) < t.pow(2) + &t + whole(1) { (t, high) } else { (low, t) }
    });
    Interval::between(low, high)
}

/// Each tribonacci number is the sum of the three before, so they grow by t in the long run. By the
/// Collatz–Wielandt theorem, t lies between the least and greatest of three ratios in a row.
fn by_ratios() -> Interval {
    let [a, b, c] = (0..60).fold([1_u64; 3], |[a, b, c], _| [b, c, a + b + c]);
    let mut ratios = [ratio(b, a), ratio(c, b), ratio(a + b + c, c)];
    ratios.sort();
    let [low, _, high] = ratios;
    Interval::between(low, high)
}

/// The number a + bt + ct², held exactly as `[a, b, c]`.
type InT = [i64; 3];

/// Uses t³ = 1 + t + t².
fn times_t(&[a, b, c]: &InT) -> InT {
    [c, a + c, b + c]
}

fn minus(x: InT, y: InT) -> InT {
    [x[0] - y[0], x[1] - y[1], x[2] - y[2]]
}

/// Whether each corner x of 1, t, t², t³ becomes tx − x. The bounds on t must have between them the
/// number that `times_t` assumes. After that they are needed only to tell signs.
fn only_shrinks(t: &Interval) -> bool {
    let corners = itertools::iterate([1, 0, 0], times_t).take(4).collect_vec();
    let value = |[a, b, c]: InT, t: &Interval| (t * c + b) * t + a;
    let excess = |bound: &Rational| (value(corners[3], &bound.into()) - bound.pow(3)).sign();
    let is_bracketed = excess(t.low()) == Some(Greater) && excess(t.high()) == Some(Less);
    let gap = |x, y| {
        [minus(x, y), minus(y, x)].into_iter().find(|&d| value(d, t).sign() == Some(Greater))
    };
    let mut sides = corners.iter().circular_tuple_windows();
    is_bracketed && sides.all(|(&x, &y)| gap(x, y) == Some(minus(times_t(&x), x)))
}

puzzle!(Diffy);
