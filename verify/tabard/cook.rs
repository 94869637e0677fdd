//! No. 15, The Cook's Puzzle.
//!
//! Some guests eat only pie, some only pasty, and some either. Who can be served?
//! A party can be fed just when neither dish has more devotees in it than portions.

use std::collections::BTreeSet;
use verify::prelude::*;

#[derive(Parser)]
pub struct Cook {
    /// Guests who eat only pie.
    #[arg(long, default_value_t = 5, within = 0..=200)]
    pie: u32,
    /// Guests who eat only pasty.
    #[arg(long, default_value_t = 4, within = 0..=200)]
    pasty: u32,
    /// Guests who eat either.
    #[arg(long, default_value_t = 2, within = 0..=200)]
    either: u32,
    /// Portions of each dish.
    #[arg(long, default_value_t = 4, within = 0..=200)]
    portions: u32,
}

impl Puzzle for Cook {
    const TITLE: &str = "The Cook's Puzzle";
    const NUMBER: Option<u32> = Some(15);
    const KNOWN: &[Known] =
        &[Known::answer("--either 0", "5"), Known::answer("--portions 6", "no solution")];

    fn solve(&self) -> Result<Report> {
        let Self { pie, pasty, either, portions } = *self;
        let (guests, diners) = (pie + pasty + either, 2 * portions);
        let (mut ways, mut servings) = (BigUint::ZERO, BigUint::ZERO);
        for (a, b) in iproduct!(0..=portions, 0..=portions) {
            let parties = binomial(pie, a) * binomial(pasty, b) * binomial(either, diners - a - b);
            servings += &parties * binomial(diners - a - b, portions - a);
            ways += parties;
        }
        let report = Report::by("a sum of binomials");
        if ways.is_zero() {
            let most_fed = pie.min(portions) + pasty.min(portions) + either;
            let report = report.no_solution("too few guests are willing to finish both dishes");
            return Ok(report.none_found_again(
                "counting the most who could be fed",
                (most_fed >= diners).then_some(()),
            ));
        }
        let can_list = guests <= 16;
        Ok(report
            .answer("ways", &ways)
            .worded("{ways} [ways]")
            .carry(&ways)
            .fact("guests", guests)
            .fact("diners", diners)
            .fact("parties", binomial(guests, diners))
            .fact("parties that cannot be fed", binomial(guests, diners) - &ways)
            .fact("servings", &servings)
            .fact("servings that repeat a party", &servings - &ways)
            .fact(
                "new parties in each of Dudeney's classes",
                (can_list && either == 2).then(|| self.listed().1),
            )
            .not_computed("only who dines matters, not who eats what", "that is Dudeney's reading")
            .found_again_if(can_list, "listing", ["ways", "servings"], || self.listed().0))
    }
}

impl Cook {
    /// The parties and the servings; and the parties that each choice of obliging pie-eaters adds.
    fn listed(&self) -> ([usize; 2], Vec<usize>) {
        let (fussy, portions) = (self.pie + self.pasty, self.portions as usize);
        let obliging = fussy..fussy + self.either;
        let (mut parties, mut servings, mut classes) = (BTreeSet::new(), 0, Vec::new());
        for given_pie in obliging.clone().powerset().filter(|given| given.len() <= portions) {
            let before = parties.len();
            let rest = (self.pie..obliging.end).filter(|guest| !given_pie.contains(guest));
            let pie = (0..self.pie).combinations(portions - given_pie.len());
            for (pie, pasty) in iproduct!(pie, rest.combinations(portions)) {
                parties.insert(BTreeSet::from_iter([&pie[..], &given_pie, &pasty].concat()));
                servings += 1;
            }
            classes.push(parties.len() - before);
        }
        ([parties.len(), servings], classes)
    }
}

puzzle!(Cook);
