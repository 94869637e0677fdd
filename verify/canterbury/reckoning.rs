//! The Reckoning.
//!
//! Nine puzzles each carry a number forward, and one sum takes them all to a year.
//! Both of its divisions come out exactly, which a wrong answer would hardly allow.

use verify::prelude::*;

pub struct TheReckoning;

/// The likeliest slip is in turning the Host's words into a formula, so the second method has none.
const HOSTS_WORDS: &str = "Take the Monk's number from the Friar's, and divide by the Manciple's. \
    Take away the Yeoman's and the Dyer's. \
    Multiply by the Franklin's, and divide by the number from the Dispute. \
    Add the Doctor's, and take away the Shipman's";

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

        let mut totals = obey(HOSTS_WORDS, carried)?;
        let last = totals.pop();
        totals.truncate(5);
        let report = names
            .iter()
            .zip(&numbers)
            .fold(Report::by("working the sum in order"), |report, (name, number)| {
                report.fact(*name, number)
            });
        Ok(report
            .answer("year", ungrouped(&year))
            .worded("the year {year}")
            .fact(
                "totals along the way",
                [&difference, &first_quotient, &rest, &product, &second_quotient],
            )
            .found_again(
                "obeying the Host word by word, in whole numbers",
                ["year", "totals along the way"],
                (last, totals),
            )
            .holds("the first division is exact", first_quotient.is_integer())
            .holds("the second division is exact", second_quotient.is_integer()))
    }
}

/// The total after each clause. A verb says what to do with every name that follows it.
fn obey(words: &str, carried: &Carried) -> Result<Vec<BigInt>> {
    let (mut total, mut totals) = (BigInt::ZERO, Vec::new());
    for clause in words.split([',', '.']) {
        let mut verb = String::new();
        for word in clause.split_whitespace().map(|word| word.trim_end_matches("'s").to_lowercase())
        {
            match word.as_str() {
                "add" | "take" | "multiply" | "divide" => verb = word,
                // What something is taken from counts the other way.
                "from" if verb == "take" => verb = "add".into(),
                "and" | "away" | "by" | "from" | "number" | "the" => {}
                name => {
                    let number = carried.from(&name.replace("yeoman", "canons-yeoman"))?;
                    match verb.as_str() {
                        "add" => total += number,
                        "take" => total -= number,
                        "multiply" => total *= number,
                        "divide" => total /= number,
                        _ => bail!("the Host does not say what to do with the {name}'s number"),
                    }
                }
            }
        }
        totals.push(total.clone());
    }
    Ok(totals)
}

reckoning!(TheReckoning);
