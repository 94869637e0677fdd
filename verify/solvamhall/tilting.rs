//! No. 33, Tilting at the Ring.
//!
//! Two chains of like rings have known lengths, and one has six rings more. Every ring that is added
//! to a chain lengthens it by the width of its hole, so the difference gives that width.

use verify::prelude::*;

#[derive(Parser)]
pub struct Tilting {
    /// The lengths of the winner's chain and the loser's, in inches.
    #[arg(long, default_value = "16,6", value_delimiter = ',', within = 1..=500)]
    chains: Vec<u32>,
    /// The thickness of the iron, in inches.
    #[arg(long, default_value = "1/2")]
    thickness: Rational,
    /// How many more rings the winner took.
    #[arg(long, default_value_t = 6, within = 1..=100)]
    lead: u32,
}

const FOUND: [&str; 3] = ["winner's rings", "loser's rings", "inner width"];

impl Puzzle for Tilting {
    const TITLE: &str = "Tilting at the Ring";
    const NUMBER: Option<u32> = Some(33);
    const KNOWN: &[Known] = &[
        Known::answer("--chains 17,8 --thickness 1 --lead 3", "5; 2"),
        Known::answer("--lead 5", "no solution"),
        Known::refusal("--chains 6,16", "longer"),
    ];

    fn solve(&self) -> Result<Report> {
        let [long, short]: [u32; 2] = exactly("--chains", &self.chains)?;
        let ends = &self.thickness * whole(2);
        ensure!(long > short, "the winner's chain comes first, and must be longer");
        ensure!(ends.is_positive(), "the thickness must be more than 0");
        ensure!(ends < whole(short), "a chain must be longer than twice the thickness");
        let width = ratio(long - short, self.lead);
        let [winner, loser] = [long, short].map(|chain| (whole(chain) - &ends) / &width);

        // Laid end to end, the rings would be longer than the chain by an overlap at each joint.
        let outside =
            |chain: u32, rings: u32| (whole(chain) + &ends * whole(rings - 1)) / whole(rings);
        let mut scores = (1..=short * self.lead)
            .filter(|&rings| outside(short, rings) == outside(long, rings + self.lead))
            .map(|rings| [whole(rings + self.lead), whole(rings), outside(short, rings) - &ends]);

        let report = Report::by("sharing the difference among the extra rings");
        if !loser.is_integer() {
            let report = report.no_solution("the rings do not come to a whole number");
            return Ok(report.none_found_again("trying every score", scores));
        }
        Ok(report
            .answer(FOUND[0], winner)
            .answer(FOUND[1], loser)
            .worded("De Gournay won {winner's rings} [rings], and Malet {loser's rings}")
            .fact(FOUND[2], width)
            .fact("difference in length", long - short)
            .fact("iron at the two ends", &ends)
            .fact("lengths without the ends", [long, short].map(|chain| whole(chain) - &ends))
            .found_again("trying every score", FOUND, scores.next()))
    }
}

puzzle!(Tilting);
