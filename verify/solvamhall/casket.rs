//! No. 40, Lady Isabel's Casket.
//!
//! A square lid is inlaid with a strip of gold and with squares that all differ. How large is it?
//! Once the pattern is known, the strip fixes every size. But there are other patterns.

use verify::{prelude::*, toolbox::*};

#[derive(Parser)]
pub struct Casket {}

/// The strip's length and width, in quarter inches.
const STRIP: (usize, usize) = (40, 1);
/// The pattern, with no sizes: the joints at the left, right, top and bottom of each piece. Joints
/// 0 to 7 run down the lid, and 8 to 15 across it. The strip comes first.
#[rustfmt::skip]
const PATTERN: [[usize; 4]; 13] = [
    [2, 5, 11, 12], [0, 3, 8, 9], [3, 5, 8, 11], [5, 7, 8, 10], [0, 1, 9, 12], [1, 3, 9, 11],
    [5, 6, 10, 13], [6, 7, 10, 14], [1, 2, 11, 12], [0, 4, 12, 15], [4, 5, 12, 13],
    [4, 6, 13, 14], [4, 7, 14, 15],
];
/// Dudeney's squares in quarter inches, in the order of laying. The strip follows the eighth.
const SQUARES: [usize; 12] = [21, 31, 28, 11, 10, 8, 20, 1, 48, 4, 12, 32];
/// Two known ways to cut a square into different squares, each with its side.
#[rustfmt::skip]
const PERFECT: [(usize, &[usize]); 2] = [
    (112, &[50, 35, 27, 8, 19, 15, 17, 11, 6, 24, 29, 25, 9, 2, 7, 18, 16, 42, 4, 37, 33]),
    (175, &[81, 56, 38, 18, 20, 55, 16, 3, 1, 5, 14, 4, 9, 39, 51, 30, 29, 31, 64, 43, 8, 35, 2, 33]),
];

impl Puzzle for Casket {
    const TITLE: &str = "Lady Isabel's Casket";
    const NUMBER: Option<u32> = Some(40);
    const KNOWN: &[Known] = &[Known::fact("", "squares", "12")];

    fn solve(&self) -> Result<Report> {
        let at = joints()?;
        let lid = &at[7];
        let sides = PATTERN[1..].iter().map(|p| &at[p[1]] - &at[p[0]]).sorted().collect_vec();
        let (largest, others) = sides.split_last().context("the lid has no squares")?;
        let mut pieces = SQUARES.map(|side| (side, side)).to_vec();
        pieces.insert(8, STRIP);
        let printed = SQUARES.iter().sorted().map(|&side| ratio(side, 4)).collect_vec();
        let is_laid = (lid * whole(4)).to_usize().is_some_and(|side| fills(&pieces, side));

        let cut = |(side, squares): (usize, &[usize]), to: &Rational| {
            squares.iter().map(|&square| ratio(square, side) * to).collect_vec()
        };
        let finer = [others, &cut(PERFECT[0], largest)].concat();
        let larger =
            [sides.clone(), vec![lid.clone()], cut(PERFECT[0], lid), cut(PERFECT[1], lid)].concat();
        let are_sound = PERFECT
            .iter()
            .all(|(side, squares)| fills(&squares.iter().map(|&n| (n, n)).collect_vec(), *side));

        Ok(Report::by("solving the equations of Dudeney's pattern")
            .answer("side of the lid", lid)
            .worded("{side of the lid} [inches] square, with Dudeney's pattern")
            .given("length and width of the strip", [ratio(STRIP.0, 4), ratio(STRIP.1, 4)])
            .fact("squares", sides.len())
            .fact("sides of the squares", &sides)
            .fact("width and depth of the block that ends with the strip", [&at[5], &at[12]])
            .given(
                "squares in the two known dissections",
                PERFECT.map(|(_, squares)| squares.len()),
            )
            .fact("squares in another lid of the same size", finer.len())
            .fact("side of a larger lid", lid * whole(2))
            .fact("squares in the larger lid", larger.len())
            .no_second_method("nothing but Dudeney's own pattern leads to the lid")
            .holds(
                "Dudeney prints these squares, and they fill the lid",
                printed == sides && is_laid,
            )
            .holds("the two known dissections fill their squares", are_sound)
            .holds(
                "in each of the three lids, the squares all differ",
                [&sides, &finer, &larger].iter().all(|lid| lid.iter().all_unique()),
            )
            .not_computed(
                "no lid has fewer squares",
                "the pattern is Dudeney's, and is not searched for",
            )
            .figure("casket-lid", drawing(&at)))
    }
}

/// How far each joint is from the left or the top, in inches.
fn joints() -> Result<Vec<Rational>> {
    let equation = |plus: &[usize], minus: &[usize], quarters: usize| {
        let term =
            |joint| whole(i32::from(plus.contains(&joint)) - i32::from(minus.contains(&joint)));
        (0..16).map(term).chain([ratio(quarters, 4)]).collect_vec()
    };
    let [left, right, top, bottom] = PATTERN[0];
    let strip = [equation(&[right], &[left], STRIP.0), equation(&[bottom], &[top], STRIP.1)];
    let lid = [equation(&[0], &[], 0), equation(&[8], &[], 0), equation(&[7], &[15], 0)];
    let squares = PATTERN[1..].iter().map(|&[l, r, t, b]| equation(&[r, t], &[l, b], 0));
    match solve_linear(squares.chain(strip).chain(lid))? {
        Linear::One(joints) => Ok(joints),
        _ => bail!("the strip does not fix the pattern's sizes"),
    }
}

/// Whether the pieces fill a square, if each is laid at the leftmost of the highest free places.
fn fills(pieces: &[(usize, usize)], side: usize) -> bool {
    let mut depths = vec![0; side];
    for &(width, depth) in pieces {
        let left = depths.iter().position_min().unwrap_or(0);
        match depths.get_mut(left..left + width) {
            Some(bed) if bed.iter().all_equal() => bed.fill(bed[0] + depth),
            _ => return false,
        }
    }
    depths == vec![side; side]
}

fn drawing(joints: &[Rational]) -> Figure {
    let mut figure = Figure::new("The lid, with the side of each square in inches", 22.0);
    for piece in PATTERN {
        let [left, right, top, bottom] = piece.map(|joint| joints[joint].to_f64().unwrap_or(0.0));
        let (side, is_gold) = (right - left, piece == PATTERN[0]);
        figure.rectangle(
            (left, -top),
            (right, -bottom),
            if is_gold { Fill::Dark } else { Fill::White },
        );
        if !is_gold && side >= 1.0 {
            let quarters = ["", "¼", "½", "¾"][(side.fract() * 4.0) as usize];
            figure.label(
                (left + side / 2.0, -top - side / 2.0),
                format!("{}{quarters}", side.trunc()),
            );
        }
    }
    figure.beside((2.875, -7.9), Side::Below, "¼");
    figure
}

puzzle!(Casket);
