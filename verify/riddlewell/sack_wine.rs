//! No. 44, The Riddle of the Sack Wine.
//!
//! The jug ends as full as it began, so the wine that it gains takes the place of the water it loses.

use verify::{prelude::*, toolbox::*};

#[derive(Parser)]
pub struct SackWine {
    /// Pints that the glass holds. The bottle has at least this much wine.
    #[arg(long, default_value = "1/4")]
    glass: Rational,
    /// Pints of water in the jug.
    #[arg(long, default_value = "1")]
    jug: Rational,
}

const WINE: &str = "wine left in the jug";
const WATER: &str = "water taken to the bottle";

impl Puzzle for SackWine {
    const TITLE: &str = "The Riddle of the Sack Wine";
    const NUMBER: Option<u32> = Some(44);
    const KNOWN: &[Known] = &[
        Known::answer("--glass 1", "1/2; 1/2"),
        Known::answer("--glass 1/2 --jug 2", "2/5; 2/5"),
        Known::refusal("--glass 0", "more than 0"),
    ];

    fn solve(&self) -> Result<Report> {
        let Self { glass, jug } = self;
        ensure!(glass.is_positive() && jug.is_positive(), "--glass and --jug must be more than 0");
        let mixture = jug + glass;
        let share = glass / &mixture;
        let (wine_back, water_back) = (glass * &share, jug * &share);

        // The unknowns are the wine left, the water taken and the wine brought back.
        let equations = [
            [whole(1), whole(0), whole(1), glass.clone()], // A glass of wine went out.
            [whole(0), whole(1), whole(1), glass.clone()], // A full glass came back.
            [glass.clone(), whole(0), -jug, whole(0)],     // It was as strong as what stayed.
        ];
        let Linear::One(again) = solve_linear(equations)? else { bail!("the pints are not fixed") };
        Ok(Report::by("following the two pourings")
            .answer(WINE, glass - &wine_back)
            .answer(WATER, water_back)
            .worded(format!(
                "neither: {{{WINE}}} of a pint of [wine], and {{{WATER}}} of a pint of [water]"
            ))
            .fact("mixture in the jug", mixture)
            .fact("share of the mixture that goes back", share)
            .fact("wine brought back", wine_back)
            .found_again("solving for the final state", [WINE, WATER], again[..2].to_vec()))
    }
}

puzzle!(SackWine);
