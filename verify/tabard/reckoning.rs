//! The Reckoning.
//!
//! Nine answers go into one sum, which ends in a division. A small slip in one leaves a remainder.

use verify::prelude::*;

pub struct TheReckoning;

const PILGRIMS: [&str; 9] =
    ["Merchant", "Man of Law", "Miller", "Reve", "Pardoner", "Knight", "Sompnour", "Clerk", "Cook"];

/// The likeliest slip is in turning the Host's words into a formula, so the second method has none.
const HOSTS_WORDS: &str = "Multiply the Merchant's number by the Man of Law's, \
    and the Miller's by the Reve's, and put the two together. Add the Pardoner's. \
    Take off the Knight's, the Sompnour's and the Clerk's. \
    Now divide the bill by the Cook's number.";

impl Reckoning for TheReckoning {
    fn reckon(carried: &Carried) -> Result<Report> {
        let puzzles = PILGRIMS.map(|name| name.to_lowercase().replace(' ', "-"));
        let numbers: Vec<BigInt> = puzzles.iter().map(|name| carried.from(name)).try_collect()?;
        let numbers: [BigInt; 9] = numbers.try_into().ok().context("the sum takes nine numbers")?;
        let year = share(&numbers).context("the Cook's number is zero")?;
        let passes = |(pilgrim, slip): (usize, i32)| {
            let mut wrong = numbers.clone();
            wrong[pilgrim] += slip;
            share(&wrong).is_some_and(|share| share.is_integer())
        };
        let unnoticed = (1..=1000).find(|&slip| iproduct!(0..9, [slip, -slip]).any(passes));

        let report = Report::by("working the sum");
        let named = PILGRIMS.iter().zip(&numbers);
        Ok(named
            .fold(report, |report, (name, number)| {
                report.fact(format!("the {name}'s number"), number)
            })
            .answer("year", ungrouped(&year))
            .worded("the year {year}")
            .given("pilgrims on the bill", PILGRIMS.len())
            .fact("bill", &year * &numbers[8])
            .fact("least slip that leaves no remainder", unnoticed)
            .found_again("obeying the Host word by word", "year", obey(HOSTS_WORDS, carried)?)
            .holds("the division is exact", year.is_integer()))
    }
}

fn share(numbers: &[BigInt; 9]) -> Option<Rational> {
    let [merchant, lawyer, miller, reve, pardoner, knight, sompnour, clerk, cook] = numbers;
    let bill = merchant * lawyer + miller * reve + pardoner - knight - sompnour - clerk;
    (!cook.is_zero()).then(|| ratio(bill, cook.clone()))
}

/// Works on a slate, at its last line. A verb says what to do with every name that follows it.
fn obey(words: &str, carried: &Carried) -> Result<BigInt> {
    let words = words.to_lowercase().replace("man of law", "man-of-law");
    let (mut slate, mut verb, mut before) = (Vec::<BigInt>::new(), "", "");
    for word in words.split([' ', ',', '.']).filter(|word| !["", "the"].contains(word)) {
        if let Some(name) = word.strip_suffix("'s") {
            let number = carried.from(name)?;
            match (verb, before, slate.last_mut()) {
                ("multiply", "by", Some(line)) => *line *= number,
                ("multiply", ..) => slate.push(number),
                ("add", _, Some(line)) => *line += number,
                ("take", _, Some(line)) => *line -= number,
                ("divide", "by", Some(line)) => *line /= number,
                _ => bail!("the Host does not say what to do with the {name}'s number"),
            }
        } else if word == "together" {
            slate = vec![slate.iter().sum()];
        } else if ["multiply", "add", "take", "divide"].contains(&word) {
            verb = word;
        }
        before = word;
    }
    slate.into_iter().exactly_one().ok().context("the Host must leave one number on the slate")
}

reckoning!(TheReckoning);
