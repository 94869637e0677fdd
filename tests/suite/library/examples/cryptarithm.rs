//! The toolbox manual's example of a cryptarithm: EAT + THAT = APPLE.

use std::collections::BTreeMap;

use verify::{prelude::*, toolbox::*};

#[derive(Parser)]
pub struct Cryptarithm {
    /// Two words and their sum.
    #[arg(long, default_value = "EAT,THAT,APPLE", value_delimiter = ',')]
    words: Vec<String>,
}

impl Puzzle for Cryptarithm {
    const TITLE: &str = "Eat That Apple";
    const KNOWN: &[Known] = &[Known::answer("--words TO,GO,OUT", "21, 81, 102")];

    fn solve(&self) -> Result<Report> {
        let words: [String; 3] = exactly("--words", &self.words)?;
        ensure!(words.iter().all(|word| (1..10).contains(&word.len())), "use 1 to 9 letters");
        let letters = words.concat().chars().unique().collect_vec();

        let mut model = Model::new();
        let digit: BTreeMap<char, Var> = letters.iter().map(|&c| (c, model.var(0..=9))).collect();
        let [a, b, sum] = words.each_ref().map(|word| in_decimal(word.chars().map(|c| digit[&c])));
        model.require(all_different(digit.values()) & sum.is(a.clone() + &b));
        model.require(all(words.iter().flat_map(|w| w.chars().next()).map(|c| digit[&c].above(0))));

        let keys = ('0'..='9').permutations(letters.len());
        let sums = keys.filter_map(|key| {
            let figure = |c| key[letters.iter().take_while(|letter| **letter != c).count()];
            let written = words.iter().map(|word| word.chars().map(figure).collect::<String>());
            let numbers =
                written.filter(|it| !it.starts_with('0')).flat_map(|it| it.parse::<u64>());
            numbers.collect_tuple().filter(|(a, b, sum)| a + b == *sum)
        });
        Ok(Report::by("stating the sum")
            .answer("sum", ungrouped(model.only()?.values([a, b, sum])))
            .worded("{sum.1} + {sum.2} = {sum.3}")
            .found_again("trying every key", "sum", sums.exactly_one().ok()))
    }
}

puzzle!(Cryptarithm);
