//! No. 104, The Skipper and the Sea-Serpent.
//!
//! The last quarter of a piece is three-quarters of a cable. Nobody said that the cuts went across.

use std::cmp::Ordering;

use verify::prelude::*;

#[derive(Parser)]
pub struct SeaSerpent {
    /// Pieces of equal length.
    #[arg(long, default_value_t = 3, within = 1..=1000)]
    pieces: u32,
    /// A piece is this share of a piece, and this share of a cable.
    #[arg(long, default_value = "3/4")]
    share: Rational,
}

impl Puzzle for SeaSerpent {
    const TITLE: &str = "The Skipper and the Sea-Serpent";
    const NUMBER: Option<u32> = Some(104);
    const KNOWN: &[Known] = &[
        Known::answer("--pieces 4 --share 1/2", "1; 4"),
        Known::answer("--share 2/5", "2/3; 2"),
        Known::refusal("--share 1", "between 0 and 1"),
    ];

    fn solve(&self) -> Result<Report> {
        let share = &self.share;
        ensure!(share.is_positive() && *share < whole(1), "--share must be between 0 and 1");
        ensure!(*share.denom() <= 10_000.into(), "--share may have a denominator of at most 10000");
        let piece = share / (whole(1) - share);
        let guess = self.by_guessing();
        let end_to_end: Rational = (0..self.pieces).map(|_| &guess).sum();
        Ok(Report::by("taking the share of a piece from both sides")
            .answer("cables, lengthwise", &piece)
            .answer("cables, across", piece * whole(self.pieces))
            .worded(
                "{cables, lengthwise} [cables] if cut lengthwise, though {cables, across} if \
                 cut across",
            )
            .fact("rest of a piece", whole(1) - share)
            .found_again(
                "guessing too long and too short",
                ["cables, lengthwise", "cables, across"],
                (guess, end_to_end),
            )
            .not_computed("the cuts ran from nose to tail", "that is the skipper's joke"))
    }
}

impl SeaSerpent {
    /// Closes in on a piece's length by mediants, which reach every fraction in the end.
    fn by_guessing(&self) -> Rational {
        let (mut short, mut long) = ((0, 1), (1, 0));
        loop {
            let between = (short.0 + long.0, short.1 + long.1);
            let guess = ratio(between.0, between.1);
            match guess.cmp(&(&self.share * &guess + &self.share)) {
                Ordering::Less => short = between,
                Ordering::Greater => long = between,
                Ordering::Equal => return guess,
            }
        }
    }
}

puzzle!(SeaSerpent);
