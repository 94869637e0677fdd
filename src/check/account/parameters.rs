//! Checks that a puzzle's question prints the value of each of its parameters.

use itertools::Itertools;

use super::{Account, Listed, Part};
use crate::check::ledger::{Kind, Ledger, Line, Link, Unprinted};
use crate::check::words::{is_number, tokens};
use crate::exact::{Number, whole};
use crate::puzzles::CLUES;

/// A number of times, from one up.
const TIMES: [&str; 3] = ["once", "twice", "thrice"];
/// A text of this many digits may be a row of digits, and be printed apart.
const SHORTEST_ROW: usize = 5;

/// What the question prints, less what some parameter has already taken.
struct Stock<'q> {
    numbers: Vec<(&'q Listed, &'q Line)>,
    words: Vec<String>,
    /// The numbers that have no line in the ledger: "twice", and those of generated clues.
    unlisted: Vec<Number>,
}

impl Account<'_> {
    /// Each parameter that the question would not print with this draft of its ledger, with its value.
    pub fn missing_with(&self, draft: &Ledger) -> Vec<(String, String)> {
        self.find_parameters(Some(draft), &draft.lines).1
    }

    /// Those that it does not print: the ones that are settled, and the ones that are missing.
    /// `lines` says what each number is.
    pub(super) fn find_parameters(
        &self,
        ledger: Option<&Ledger>,
        lines: &[Line],
    ) -> (Vec<Unprinted>, Vec<(String, String)>) {
        let clues = self.solved.report.lists.iter().filter(|(name, _)| name == CLUES);
        let clues = tokens(&clues.flat_map(|(_, clues)| clues).join(" ").to_lowercase());
        let in_clues = clues.iter().filter_map(|word| word.parse::<i64>().ok());
        let words = [tokens(&self.question.to_lowercase()), clues.clone()].concat();
        let times = words.iter().filter_map(|word| TIMES.iter().position(|it| it == word));
        let times = times.map(|less| less as i64 + 1);
        let mut stock = Stock {
            numbers: self
                .numbers
                .iter()
                .zip(lines)
                .filter(|(it, _)| it.part == Part::Question)
                .collect(),
            unlisted: times.chain(in_clues).map(|it| whole(it).into()).collect(),
            words,
        };
        let (mut missing, mut unprinted) = (Vec::new(), Vec::new());
        for (flag, value) in self.solved.story_parameters() {
            let name = format!("--{flag}");
            let is_grid = self.solved.report.grid_flags.iter().any(|(own, _)| *own == name);
            let is_it = |it: &&Unprinted| it.flag == *flag && it.value == *value;
            let (flag, value) = (flag.clone(), value.clone());
            match ledger.map(|ledger| (ledger.unprinted.iter().find(is_it), &ledger.first_version))
            {
                Some((Some(settled), _)) => unprinted.push(settled.clone()),
                _ if is_grid && self.grids.contains(&name) => {}
                _ if !is_grid && stock.take(&name, &value, self.facts.numbers_of(&name)) => {}
                Some((_, Some(_))) => {
                    let why = "a ledger of version 1 did not ask for it".to_owned();
                    unprinted.push(Unprinted { flag, value, why });
                }
                _ => missing.push((flag, value)),
            }
        }
        (unprinted, missing)
    }
}

impl Stock<'_> {
    /// A value is printed whole, or else its words are there in order and its numbers in any order.
    /// No number serves twice, and none that has been said to be something else.
    fn take(&mut self, name: &str, value: &str, numbers: &[Number]) -> bool {
        let is_own = |line: &Line| line.link.tie().is_some_and(|tie| tie.fact == name);
        // That is reported where it stands.
        if self.numbers.iter().any(|(number, line)| is_own(line) && number.is_stale) {
            return true;
        }
        let pieces = tokens(&value.to_lowercase());
        let wanted =
            pieces.iter().filter(|piece| piece.starts_with(char::is_alphabetic)).collect_vec();
        let is_row = value.len() >= SHORTEST_ROW && value.bytes().all(|it| it.is_ascii_digit());
        if (is_row || !wanted.is_empty() || numbers.is_empty()) && self.spells(&pieces) {
            return true;
        }
        let mut words = self.words.iter();
        let has_words = wanted.iter().all(|wanted| words.any(|word| word == *wanted));
        let mut take = |wanted: &Number| {
            let states = |(number, line): &(&Listed, &Line)| {
                let readings = [Some(number.mention.clone()), number.mention.in_hundredths()];
                let is_free =
                    !matches!(line.link, Link::Tied(_) | Link::NoFact) && !number.is_label;
                (is_free || is_own(line)) && readings.iter().flatten().any(|it| it.value == *wanted)
            };
            let likeliest =
                |at: &usize| (!is_own(self.numbers[*at].1), self.numbers[*at].1.kind == Kind::One);
            match self.numbers.iter().positions(states).min_by_key(likeliest) {
                Some(at) => Some(self.numbers.remove(at)).is_some(),
                None => self
                    .unlisted
                    .iter()
                    .position(|it| it == wanted)
                    .map(|at| self.unlisted.remove(at))
                    .is_some(),
            }
        };
        let has_numbers = numbers.iter().filter(|wanted| !take(wanted)).count() == 0;
        has_words && has_numbers && !(wanted.is_empty() && numbers.is_empty())
    }

    /// Whether some words in a row have just these letters and digits, however they are spaced.
    fn spells(&self, pieces: &[String]) -> bool {
        let is_plain = |piece: &&String| is_number(piece) || piece.starts_with(char::is_alphabetic);
        let has_plain = pieces.iter().any(|piece| is_plain(&piece));
        let counts = |piece: &&String| !has_plain || is_plain(piece);
        let wanted: String = pieces.iter().filter(counts).map(String::as_str).collect();
        let words = self.words.iter().filter(counts).collect_vec();
        let spells_from = |start: usize| {
            let mut rests = words[start..].iter().scan(&wanted[..], |rest, word| {
                *rest = rest.strip_prefix(word.as_str())?;
                Some(*rest)
            });
            rests.any(str::is_empty)
        };
        wanted.is_empty() || (0..words.len()).any(spells_from)
    }
}
