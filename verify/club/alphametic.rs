//! Alphametics.
//!
//! SEND + MORE = MONEY, where each letter is a different digit and no word starts with 0. Gather
//! the places in which each letter stands, and the sum is one equation in the letters.

use verify::{prelude::*, toolbox::*};

#[derive(Parser)]
pub struct Alphametic {
    /// The sum in words. Type them with + and =, in up to 1000 letters, and 30 to a word.
    #[arg(long, default_value = BOOK_SUM)]
    sum: String,
}

/// The digit of each letter, in the order in which the letters first appear.
type Key = [u8; 10];

struct Addition {
    letters: Vec<char>,
    /// Each word, counted as +1 or, for the total, as −1.
    words: Vec<(i32, Vec<usize>)>,
}

const BOOK_SUM: &str = "SEND+MORE=MONEY";
const MOST_LISTED: usize = 100;

impl Puzzle for Alphametic {
    const TITLE: &str = "Alphametics";
    const KNOWN: &[Known] = &[
        Known::answer("--sum 'forty + ten + ten = sixty'", "29786, 850, 850, 31486"),
        Known::answer("--sum DONALD+GERALD=ROBERT", "526485, 197485, 723970"),
        Known::fact("--sum TWO+TWO=FOUR", "solutions", "7"),
        Known::answer("--sum A+B=A", "no solution"),
        Known::answer("--sum ABCDEF+GHIJK=AAAAAA", "no solution"),
        Known::refusal("--sum SEND-MORE", "write the sum like"),
    ];

    fn solve(&self) -> Result<Report> {
        let (sum, report) = (Addition::read(&self.sum)?, Report::by("weighing the letters"));
        if sum.letters.len() > 10 {
            let reason = format!("{} letters cannot be different digits", sum.letters.len());
            return Ok(report
                .fact("solutions", 0)
                .no_solution(reason)
                .no_second_method("counting the letters settles it, with no search"));
        }
        let (keys, again) = (sum.by_weights(), sum.by_columns()?);
        let (elf, mum) = (Addition::read("ELF+ELF=FOOL")?, Addition::read("MUM+DAD=KIDS")?);
        let (elves, mums) = (elf.by_weights(), mum.by_weights());
        let lowest =
            |sum: &Addition, keys: &[Key]| ungrouped(keys.first().map(|key| sum.numbers(key)));
        let by_columns = |sum: &Addition| {
            sum.by_columns().map(|keys| (keys.len(), ungrouped(sum.first_written_out(&keys))))
        };

        let report = match keys.first() {
            None => report
                .no_solution("no choice of digits makes the sum true")
                .none_found_again("working column by column", &again),
            Some(key) => {
                let name = if keys.len() == 1 { "sum" } else { "lowest sum" };
                let addends = (1..sum.words.len()).map(|i| format!("{{{name}.{i}}}")).join(" + ");
                let digits = sum.letters.iter().zip(key);
                digits
                    .fold(report, |report, (letter, digit)| {
                        report.fact(format!("digit for {letter}"), digit)
                    })
                    .answer(name, ungrouped(sum.numbers(key)))
                    .worded(format!("{addends} = {{{name}.{}}}", sum.words.len()))
                    .found_again(
                        "working column by column",
                        name,
                        ungrouped(sum.first_written_out(&again)),
                    )
            }
        };
        let report = report
            .fact("solutions", keys.len())
            .given("further sums in the solution", 2)
            .fact("example: solutions of ELF+ELF=FOOL", elves.len())
            .fact("ELF+ELF=FOOL with the smallest ELF", lowest(&elf, &elves))
            .fact("example: solutions of MUM+DAD=KIDS", mums.len())
            .fact("MUM+DAD=KIDS with the smallest MUM", lowest(&mum, &mums))
            .found_again("counting what the columns allow", "solutions", again.len())
            .found_again(
                "the columns of ELF+ELF=FOOL",
                ["example: solutions of ELF+ELF=FOOL", "ELF+ELF=FOOL with the smallest ELF"],
                by_columns(&elf)?,
            )
            .found_again(
                "the columns of MUM+DAD=KIDS",
                ["example: solutions of MUM+DAD=KIDS", "MUM+DAD=KIDS with the smallest MUM"],
                by_columns(&mum)?,
            );
        if let ([key], BOOK_SUM) = (&keys[..], self.sum.as_str()) {
            return Ok(report.fact("pairs of digits left for D and E", sum.units(key, "MOSR")));
        }
        if keys.len() < 2 {
            return Ok(report);
        }
        let words = sum.words.iter().map(|(_, word)| word.iter().map(|&i| sum.letters[i]).join(""));
        let listed =
            keys.iter().take(MOST_LISTED).map(|key| sum.numbers(key).into_iter().map(ungrouped));
        Ok(report
            .table("lowest solutions", Table::new(words, listed))
            .holds("the columns allow the very same solutions", keys == again))
    }
}

impl Addition {
    fn read(text: &str) -> Result<Self> {
        let text = text.to_uppercase();
        let advice = "write the sum like SEND+MORE=MONEY: words of letters, with one after the =";
        let (addends, total) = text.split_once('=').context(advice)?;
        let words = addends.split('+').map(|word| (1, word.trim())).chain([(-1, total.trim())]);
        let words = words.map(|(sign, word)| (sign, word.chars().collect_vec())).collect_vec();
        for (_, word) in &words {
            ensure!(!word.is_empty() && word.iter().all(|c| c.is_alphabetic()), advice);
            ensure!(word.len() <= 30, "a word may have at most 30 letters");
        }
        let written = words.iter().flat_map(|(_, word)| word.clone()).collect_vec();
        ensure!(written.len() <= 1000, "a sum may have at most 1000 letters");
        let letters = written.into_iter().unique().collect_vec();
        let index = |c: &char| letters.iter().position(|letter| letter == c);
        let numbered =
            words.iter().map(|(sign, word)| (*sign, word.iter().flat_map(index).collect()));
        Ok(Self { words: numbered.collect(), letters })
    }

    fn numbers(&self, key: &Key) -> Vec<u128> {
        let number = |word: &[usize]| word.iter().fold(0, |n, &i| 10 * n + u128::from(key[i]));
        self.words.iter().map(|(_, word)| number(word)).collect()
    }

    /// The pairs that carry and leave a free digit, once the `settled` letters have theirs.
    fn units(&self, key: &Key, settled: &str) -> Vec<(u8, u8)> {
        let is_free = |digit: &u8| {
            !self.letters.iter().zip(key).any(|(&letter, d)| d == digit && settled.contains(letter))
        };
        let pairs = (0..10).filter(is_free).tuple_combinations();
        pairs.filter(|(a, b)| a + b >= 10 && is_free(&(a + b - 10))).collect()
    }

    /// Chooses the heaviest letters first, and gives up when the rest are too light to balance them.
    fn by_weights(&self) -> Vec<Key> {
        let mut weights = vec![0_i128; self.letters.len()];
        for (sign, word) in &self.words {
            for (place, &letter) in (0..).zip(word.iter().rev()) {
                weights[letter] += i128::from(*sign) * 10_i128.pow(place);
            }
        }
        let mut rest: i128 = weights.iter().map(|weight| 9 * weight.abs()).sum();
        // Each key so far, with the digits that it has used and its balance.
        let mut keys = vec![(Key::default(), 0_u16, 0_i128)];
        for letter in (0..weights.len()).sorted_by_key(|&letter| -weights[letter].abs()) {
            rest -= 9 * weights[letter].abs();
            let is_initial = self.words.iter().any(|(_, word)| word[0] == letter);
            let choices = iproduct!(keys, u8::from(is_initial)..10);
            let chosen = choices.filter_map(|((mut key, used, balance), digit)| {
                key[letter] = digit;
                let balance = balance + weights[letter] * i128::from(digit);
                let fits = used >> digit & 1 == 0 && balance.abs() <= rest;
                fits.then_some((key, used | (1 << digit), balance))
            });
            keys = chosen.collect();
        }
        keys.into_iter().map(|(key, ..)| key).sorted().collect()
    }

    /// Writes the first key's digits in place of the letters, and reads the words as numbers.
    fn first_written_out(&self, keys: &[Key]) -> Option<Vec<u128>> {
        let key = keys.first()?;
        self.words
            .iter()
            .map(|(_, word)| word.iter().map(|&i| key[i]).join("").parse().ok())
            .collect()
    }

    /// States each column as at school, with its carries.
    fn by_columns(&self) -> Result<Vec<Key>> {
        let mut model = Model::new();
        let digits = model.list(self.letters.len(), 0..=9);
        model.require(all_different(&digits));
        model.require(all(self.words.iter().map(|(_, word)| digits[word[0]].is_not(0))));
        let mut carry = model.var([0]);
        for column in 0..self.words.iter().map(|(_, word)| word.len()).fold(0, usize::max) {
            let cells = self.words.iter().filter_map(|(sign, word)| {
                Some(i64::from(*sign) * digits[*word.iter().nth_back(column)?])
            });
            let onward = model.var(0..self.words.len() as i64);
            model.require((carry + total(cells)).is(10 * onward));
            carry = onward;
        }
        model.require(carry.is(0));
        let key =
            |found: Solution| std::array::from_fn(|i| digits.get(i).map_or(0, |&d| found[d] as u8));
        Ok(model.all()?.into_iter().map(key).collect())
    }
}

puzzle!(Alphametic);
