//! No. 46, The Riddle of the Crusaders.
//!
//! A square of men, and one more, make 113 equal squares: x² + 1 = 113y², a Pell equation.

use verify::{prelude::*, toolbox::*};

#[derive(Parser)]
pub struct Crusaders {
    /// Equal squares that they form once the stranger has joined.
    #[arg(long, default_value_t = 113, within = 2..=100_000)]
    squares: u64,
}

const SMALL: &str = "side of a small square";
const LONGEST_TRIED: u64 = 1_000_000;

impl Puzzle for Crusaders {
    const TITLE: &str = "The Riddle of the Crusaders";
    const NUMBER: Option<u32> = Some(46);
    const KNOWN: &[Known] = &[
        Known::answer("--squares 13", "324; 18"),
        Known::answer("--squares 29", "4900; 70"),
        Known::refusal("--squares 1", "from 2 to 100000"),
    ];

    fn solve(&self) -> Result<Report> {
        let squares = self.squares;
        let by_trial = || {
            let men = (1..=LONGEST_TRIED).map(|small| (squares * small * small - 1, small));
            men.map(|(men, small)| [men, men.isqrt(), small])
                .find(|[men, side, _]| side * side == *men)
        };
        let report = Report::by("the continued fraction of a square root");
        let is_square = squares.isqrt().pow(2) == squares;
        let armies = if is_square { None } else { pell(squares, -1)?.next_tuple() };
        let Some(((side, small), (next, _))) = armies else {
            return Ok(report
                .no_solution(format!("no square is one short of {squares} equal squares"))
                .no_second_method("no trial can rule out every army"));
        };
        let within_reach = small.to_u64().filter(|&small| small <= LONGEST_TRIED);
        Ok(report
            .answer("men", side.pow(2))
            .answer("side", side)
            .worded("{men} [men/man], in a square of {side} a side")
            .fact(SMALL, &small)
            .fact("men in a small square", small.pow(2))
            .fact("side of the next army that would do", next)
            .fact("two squares that make the number of squares", two_squares(squares))
            .fact(
                "two squares that make a small square",
                within_reach.and_then(|n| two_squares(n * n)),
            )
            .given("strangers", 1)
            .found_again_if(
                within_reach.is_some(),
                "trying each small square in turn",
                ["men", "side", SMALL],
                by_trial,
            ))
    }
}

/// The sides of two squares that add up to `n`.
fn two_squares(n: u64) -> Option<[u64; 2]> {
    (1..=(n / 2).isqrt()).map(|a| [a, (n - a * a).isqrt()]).find(|[a, b]| a * a + b * b == n)
}

puzzle!(Crusaders);
