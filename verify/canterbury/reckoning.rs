//! The Reckoning.
//!
//! Nine puzzles each carry a number forward, and one sum takes them all to a year.
//! Both of its divisions come out exactly, which a wrong answer would hardly allow.

use verify::prelude::*;

pub struct TheReckoning;

impl Reckoning for TheReckoning {
    fn reckon(carried: &Carried) -> Result<Report> {
        let names = [
            "monk",
            "shipman",
            "doctor",
            "franklin",
            "friar",
            "dyer",
            "dispute",
            "canons-yeoman",
            "manciple",
        ];
        let numbers: Vec<Rational> =
            names.iter().map(|name| carried.from(name).map(whole)).try_collect()?;
        let [monk, shipman, doctor, franklin, friar, dyer, dispute, yeoman, manciple] =
            &numbers[..]
        else {
            bail!("the sum takes nine numbers");
        };
        ensure!(!manciple.is_zero() && !dispute.is_zero(), "a number to divide by is zero");

        let difference = friar - monk;
        let first_quotient = &difference / manciple;
        let rest = &first_quotient - yeoman - dyer;
        let product = &rest * franklin;
        let second_quotient = &product / dispute;
        let year = &second_quotient + doctor - shipman;

        // With the fractions cleared, the year is the root of one equation in whole numbers.
        let balances = |year: &Rational| {
            (year + shipman - doctor) * dispute * manciple
                + (yeoman + dyer) * franklin * manciple
                + monk * franklin
                == friar * franklin
        };
        let report = names
            .iter()
            .zip(&numbers)
            .fold(Report::by("working the sum in order"), |report, (name, number)| {
                report.fact(*name, number)
            });
        Ok(report
            .answer("year", &year)
            .fact("working", [&difference, &first_quotient, &rest, &product, &second_quotient])
            .agrees(
                "trying each year, with no division",
                year,
                (0..10_000).map(whole).find(balances),
            )
            .holds("the first division is exact", first_quotient.is_integer())
            .holds("the second division is exact", second_quotient.is_integer()))
    }
}

reckoning!(TheReckoning);
