//! Finds the numbers that are not yet tied, and the facts to offer for each. Their order is only a
//! guess: a person chooses.

use std::cmp::Reverse;
use std::ops::Range;

use itertools::Itertools;
use num_traits::Signed;

use super::{Account, Listed, Part};
use crate::arithmetic::{Fit, Form};
use crate::check::facts::Tie;
use crate::check::ledger::{Kind, Ledger, Link, is_long};
use crate::check::words::tokens;
use crate::check::{Checked, Verdict};
use crate::exact::{Number, whole};

/// Shorter words are in too many names to tell them apart.
const SHORTEST_CLUE: usize = 4;

/// One number, or a list printed whole.
pub struct Doubt {
    pub numbers: Range<usize>,
    /// The likeliest first. `None` is no fact. For a list, a tie is that of its first member.
    pub choices: Vec<Option<Tie>>,
}

impl Doubt {
    pub fn settle(&self, choice: Option<&Tie>, ledger: &mut Ledger) {
        for (i, line) in ledger.lines[self.numbers.clone()].iter_mut().enumerate() {
            let member = choice.map(|tie| Tie { item: tie.item + i, ..tie.clone() });
            line.link = member.map_or(Link::NoFact, Link::Tied);
        }
    }
}

impl Listed {
    /// Whether no pin, name or Answer line says what it is.
    fn is_for_the_ledger(&self) -> bool {
        self.said.is_none() && self.part != Part::Answer
    }
}

impl Account<'_> {
    /// The names that a pin may give.
    pub fn fact_names(&self) -> impl Iterator<Item = &str> {
        self.facts.names()
    }

    /// The doubt about one number, if it is not settled and there is anything to choose.
    pub fn doubt(&self, at: usize, files: &[Checked]) -> Option<Doubt> {
        self.about(at).filter(|_| self.is_open(&self.numbers[at], files))
    }

    /// All that could be said of a number, whatever the ledger says now: of the list that it opens,
    /// and of it alone.
    pub fn choices(&self, at: usize, files: &[Checked]) -> impl Iterator<Item = Doubt> + use<> {
        self.doubt_of_list(at, files).into_iter().chain(self.about(at))
    }

    fn about(&self, at: usize) -> Option<Doubt> {
        let number = Some(&self.numbers[at]).filter(|number| number.is_for_the_ledger())?;
        let ties = self.facts.matching(&number.mention);
        if ties.is_empty() && !number.is_stale {
            return None;
        }
        let ranked = ties.into_iter().map(|tie| (self.likelihood(number, &tie), tie));
        let ranked = ranked.sorted_by_key(|(likelihood, _)| Reverse(*likelihood)).collect_vec();
        // A small word, an exponent or an operand equals a member of some list as often as not.
        let is_small = number.mention.form == Form::Words || number.line.value.abs() <= whole(3);
        let is_likely = ranked.first().is_some_and(|((clues, _), tie)| {
            number.mention.is_claim
                || (tie.of == 1 || tie.is_to_parameter()) && (*clues > 0 || !is_small)
        });
        let mut choices = ranked.into_iter().map(|(_, tie)| Some(tie)).collect_vec();
        choices.insert(if is_likely { choices.len() } else { 0 }, None);
        Some(Doubt { numbers: at..at + 1, choices })
    }

    /// The numbers of a fact.
    pub fn list(&self, fact: &str) -> &[Number] {
        self.facts.numbers_of(fact)
    }

    /// The doubt about the longest list that is printed whole from here, if there is one.
    pub fn doubt_of_list(&self, at: usize, files: &[Checked]) -> Option<Doubt> {
        let is_printed = |tie: &Tie| {
            let is_free = |number: &Listed| {
                self.is_open(number, files)
                    || number.line.link.tie().is_some_and(|it| it.fact == tie.fact)
            };
            let run = self.numbers.get(at..at + tie.of).unwrap_or_default();
            tie.item == 0
                && tie.of > 1
                && self.prints(at, self.facts.numbers_of(&tie.fact), files)
                && run.iter().all(is_free)
                && run.iter().any(|number| self.is_open(number, files))
        };
        let ties = self.facts.matching(&self.numbers[at].mention).into_iter().filter(is_printed);
        let longest = ties.max_set_by_key(|tie| tie.of);
        Some(Doubt {
            numbers: at..at + longest.first()?.of,
            choices: longest.into_iter().map(Some).collect(),
        })
    }

    /// With nobody to ask, only these are tied: a list that is printed whole, and a value of three
    /// or more digits, where one fact alone has it.
    pub fn tie_what_is_beyond_doubt(&self, ledger: &mut Ledger, files: &[Checked]) {
        let mut at = 0;
        while let Some(number) = self.numbers.get(at) {
            let doubt = self.doubt_of_list(at, files).unwrap_or_else(|| {
                let only =
                    self.facts.foremost(&number.mention).into_iter().exactly_one().ok().filter(
                        |tie| {
                            let fit = self
                                .facts
                                .value(tie, &number.mention)
                                .map(|value| number.mention.fit(&value));
                            // The noughts of "about 3000" tell nothing.
                            let text = &number.line.text;
                            is_long(if fit == Some(Fit::Exact) {
                                text
                            } else {
                                text.trim_end_matches('0')
                            })
                        },
                    );
                // Members that stand side by side, and are not the whole list, may be out of order.
                let is_among_others = |tie: &Tie| {
                    let pairs = [at.saturating_sub(1)..at + 1, at..at + 2].into_iter();
                    pairs.filter(|pair| pair.len() == 2 && pair.end <= self.numbers.len()).any(
                        |pair| {
                            let is_member = |it: &Listed| {
                                self.facts.confirm(&Tie::to(&tie.fact), &it.mention).is_some()
                            };
                            tie.of > 1
                                && self.numbers[pair.clone()].iter().all(is_member)
                                && self.are_joined(pair, files)
                        },
                    )
                };
                let only = only.filter(|tie| self.is_open(number, files) && !is_among_others(tie));
                Doubt { numbers: at..at + 1, choices: only.into_iter().map(Some).collect() }
            });
            let is_stale = self.numbers[doubt.numbers.clone()].iter().any(|number| number.is_stale);
            if let ([only], false) = (&doubt.choices[..], is_stale) {
                doubt.settle(only.as_ref(), ledger);
            }
            at = doubt.numbers.end;
        }
    }

    fn is_open(&self, number: &Listed, files: &[Checked]) -> bool {
        let is_said = matches!(number.line.link, Link::Tied(_) | Link::NoFact) && !number.is_stale;
        let verdict = || files[number.file].findings.verdict_on_number(&number.mention.range);
        !is_said && number.is_for_the_ledger() && verdict() != Some(Verdict::Excused)
    }

    /// How many of the words round a number are in a fact's name; then whether it is in the right
    /// part of the text for such a fact, and is not merely a member of a list.
    fn likelihood(&self, number: &Listed, tie: &Tie) -> (usize, [bool; 2]) {
        let stems = |text: &str| {
            let words = tokens(text).into_iter().filter(|word| word.len() >= SHORTEST_CLUE);
            words.map(|word| word.trim_end_matches('s').to_owned()).unique().collect_vec()
        };
        let help = tie.fact.strip_prefix("--").map(|flag| self.entry.flag_in_words(flag));
        let name = stems(&format!("{} {}", tie.fact, help.unwrap_or_default()));
        let near = stems(&number.line.context.iter().flatten().join(" "));
        let is_of_story = tie.is_to_parameter() || self.solved.is_given(&tie.fact);
        let clues = near.iter().filter(|word| name.contains(word)).count();
        let is_in_place = is_of_story && number.part == Part::Question;
        (
            clues
                + usize::from(
                    is_in_place && tie.is_to_parameter() && number.line.kind != Kind::One,
                ),
            [is_in_place, tie.of == 1],
        )
    }
}
