//! No. 30, The Puzzle of the Canon's Yeoman.
//!
//! A palindrome is set out as a diamond, with its middle letter at the centre. In how many ways can
//! it be read, stepping from letter to neighbouring letter? A reading is a way in, then a way out.

use std::collections::BTreeMap;

use verify::{prelude::*, toolbox::*};

#[derive(Parser)]
pub struct CanonsYeoman {
    /// The palindrome. It has an odd number of letters, from 3 to 101.
    #[arg(long, default_value = "Was it a rat I saw")]
    phrase: String,
}

const ARMS: u64 = 4;

type Diamond = BTreeMap<Cell, char>;

impl Puzzle for CanonsYeoman {
    const TITLE: &str = "The Puzzle of the Canon's Yeoman";
    const NUMBER: Option<u32> = Some(30);
    const KNOWN: &[Known] = &[
        Known::answer("--phrase 'Madam, I’m Adam'", "40000"),
        Known::refusal("--phrase cat", "backwards"),
        Known::refusal("--phrase noon", "middle letter"),
    ];

    fn solve(&self) -> Result<Report> {
        let letters =
            self.phrase.to_uppercase().chars().filter(|c| c.is_alphanumeric()).collect_vec();
        let count = letters.len();
        ensure!(
            (3..=101).contains(&count),
            "the phrase must have from 3 to 101 letters, not {count}"
        );
        ensure!(letters.iter().eq(letters.iter().rev()), "the phrase must read the same backwards");
        ensure!(
            count % 2 == 1,
            "the phrase needs a middle letter for the centre, and it has {count} letters"
        );

        let outwards = &letters[count / 2..];
        let reach = count as i32 / 2;
        let letter_at = |(row, column): (i32, i32)| {
            Some((Cell(row, column), *outwards.get((row.abs() + column.abs()) as usize)?))
        };
        let diamond: Diamond =
            iproduct!(-reach..=reach, -reach..=reach).filter_map(letter_at).collect();
        let readings = readings(&diamond, &letters);

        // A path on one of the four arms has two ways to leave it, and one off the arms two ways on.
        let off_arms =
            itertools::iterate(0_u64, |off| 2 * off + 2 * ARMS).take(count / 2).collect_vec();
        let ways_out = off_arms[count / 2 - 1] + ARMS;
        let in_then_out = u128::from(ways_out).pow(2);
        let traced = || diamond.keys().map(|&cell| trace(&diamond, cell, &letters)).sum::<u64>();

        let mut report = Report::by("counting walks on the diamond, letter by letter")
            .answer("readings", &readings)
            .worded("{readings} [readings|ways]")
            .carry(&readings)
            .fact("letters in the sentence", count)
            .fact("steps to the rim", reach)
            .given("paths along the arms", ARMS)
            .fact("paths off the arms, step by step", off_arms)
            .fact("ways out", ways_out)
            .fact("readings straight in and out", in_then_out);
        // If the centre's letter and the rim's stand nowhere else, no reading can turn back.
        let is_unique =
            |letter: char| outwards.iter().filter(|&&other| other == letter).count() == 1;
        if is_unique(outwards[0]) && is_unique(letters[0]) {
            report = report.found_again(
                "a recurrence for the ways out, squared",
                "readings",
                in_then_out,
            );
        }
        Ok(report
            .found_again_if(
                readings <= 2_000_000_u32.into(),
                "tracing each reading",
                "readings",
                traced,
            )
            .figure("diamond", figure(&diamond, reach)))
    }
}

fn readings(diamond: &Diamond, letters: &[char]) -> BigUint {
    let showing = |letter: char| {
        diamond.iter().filter(move |(_, shown)| **shown == letter).map(|(&cell, _)| cell)
    };
    let mut ways: BTreeMap<Cell, BigUint> =
        showing(letters[0]).map(|cell| (cell, BigUint::one())).collect();
    for &letter in &letters[1..] {
        let arriving = |cell: Cell| cell.sides().iter().filter_map(|from| ways.get(from)).sum();
        ways = showing(letter).map(|cell| (cell, arriving(cell))).collect();
    }
    ways.values().sum()
}

fn trace(diamond: &Diamond, cell: Cell, letters: &[char]) -> u64 {
    match letters {
        [letter, ..] if diamond.get(&cell) != Some(letter) => 0,
        [] | [_] => 1,
        [_, rest @ ..] => cell.sides().iter().map(|&next| trace(diamond, next, rest)).sum(),
    }
}

/// One reading is shaded: in by a zigzag from the upper left, and out by one to the lower right.
fn figure(diamond: &Diamond, reach: i32) -> Figure {
    let path = (-reach..=reach).map(|step| match step {
        ..0 => (-((1 - step) / 2), -step / 2),
        _ => ((step + 1) / 2, -(step / 2)),
    });
    let mut figure = Figure::new("The diamond of letters, with one reading shaded", 27.0);
    figure.line(path, Pen::Band).labels(diamond.clone());
    figure
}

puzzle!(CanonsYeoman);
