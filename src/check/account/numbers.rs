//! Gives each printed number its verdict, from its tie and its line in the ledger.

use std::collections::HashSet;
use std::ops::Range;

use itertools::Itertools;

use super::hold::{Held, hold};
use super::{Account, Listed, Part};
use crate::arithmetic::Mention;
use crate::check::facts::Tie;
use crate::check::ledger::{Kind, Ledger, Line, Link};
use crate::check::{Checked, Claim, Drift, Evidence, Lookup, TiedBy, Verdict};
use crate::exact::{Decimal, Number};

/// A message gives no more of a list than this.
const MOST_SHOWN: usize = 30;

/// A tied number, or a list printed whole, that is as it was accepted and whose fact has a new value.
pub struct Move {
    /// Which of the account's numbers.
    pub numbers: Range<usize>,
    /// The place of the first in the ledger.
    pub line: usize,
    pub values: Vec<Number>,
    pub tie: Tie,
}

impl<'a> Account<'a> {
    /// `title` is where to report a number that is gone, if no other is left.
    pub(super) fn judge_numbers(
        &mut self,
        ledger: Option<&Ledger>,
        title: (usize, &Range<usize>),
        has_failed_answer: bool,
        files: &mut [Checked<'a>],
    ) {
        let (held, mut drifts) = match ledger {
            Some(ledger) => hold(ledger, &self.numbers),
            None => (vec![None; self.numbers.len()], Vec::new()),
        };
        for (number, held) in self.numbers.iter_mut().zip(&held) {
            number.place = held.map(|held| held.place);
        }
        let (mut claims, mut at) = (Vec::new(), 0);
        while at < self.numbers.len() {
            let (taken, claim) = match self.list_of_new_length(at, &held, files) {
                Some((length, claim)) => (length, Some(claim)),
                None => (1, self.judge_number(at, held[at], files, &mut drifts)),
            };
            claims.extend(claim.map(|claim| (at, claim)));
            at += taken;
        }
        // An Answer line that fails speaks for its numbers.
        let is_in_wrong_answer = |number: &Listed| has_failed_answer && number.part == Part::Answer;
        drifts.retain(|(at, _)| !self.numbers.get(*at).is_some_and(is_in_wrong_answer));
        claims.retain(|(at, _)| !is_in_wrong_answer(&self.numbers[*at]));
        // What the ledger says of a number takes the place of what the facts say.
        let own = drifts.iter().filter(|(_, drift)| !matches!(drift, Drift::Dropped { .. }));
        let drifted: HashSet<usize> = own.map(|(at, _)| *at).collect();
        for (at, drift) in drifts {
            let number = self.numbers.get(at);
            let (file, range) = number.map_or(title, |it| (it.file, &it.mention.range));
            let was = drift.was().map(str::to_owned);
            let claim =
                Claim::new(range.clone(), Verdict::Unaccounted, Evidence::Ledger(drift), was);
            files[file].findings.claims.push(claim);
        }
        for (at, claim) in claims.into_iter().filter(|(at, _)| !drifted.contains(at)) {
            files[self.numbers[at].file].findings.claims.push(claim);
        }
    }

    /// What the page says that a number is, or else what its ledger does.
    fn tie_of(&self, at: usize, held: Option<Held>) -> Option<(Tie, TiedBy)> {
        let number = &self.numbers[at];
        // The author may have typed in the fact's new value.
        let updated = held.filter(|held| held.is_changed).and_then(|held| held.line.link.tie());
        let updated = updated.filter(|tie| self.facts.confirm(tie, &number.mention).is_some());
        let recorded = held.and_then(Held::tie).or(updated);
        let recorded = recorded.and_then(|tie| {
            Some(Tie { fact: self.facts.name_for(&tie.fact)?.to_owned(), ..tie.clone() })
        });
        match (number.said.clone(), recorded) {
            // Only the ledger knows which member of a list a pin was for.
            (Some((said, by @ TiedBy::Pin)), Some(tie)) if said.fact == tie.fact => Some((tie, by)),
            (Some((said, by)), Some(tie)) if said.fact == tie.fact => {
                Some((Tie { per_cent: tie.per_cent, ..said }, by))
            }
            (said, recorded) => said.or(recorded.map(|tie| (tie, TiedBy::Ledger))),
        }
    }

    /// Settles a number's link, and gives its claim if it makes one.
    fn judge_number(
        &mut self,
        at: usize,
        held: Option<Held>,
        files: &[Checked],
        drifts: &mut Vec<(usize, Drift)>,
    ) -> Option<Claim<'a>> {
        let (tie, mention) = (self.tie_of(at, held), self.numbers[at].mention.clone());
        let printed = self.printed(at..at + 1, files);
        let changed = held.filter(|held| held.is_changed && held.line.kind != Kind::Compound);
        let change = changed.map(|Held { line, .. }| {
            let fact = line.link.tie().map(|tie| tie.fact.clone());
            (at, Drift::Changed { printed: printed.clone(), was: line.text.clone(), fact })
        });
        let Some((tie, by)) = tie else {
            drifts.extend(change);
            return self.judge_untied(at, held.filter(|it| it.is_sure && !it.is_changed), drifts);
        };
        let (name, confirmed) = (tie.fact.clone(), self.facts.confirm(&tie, &mention));
        // 0.29% is not 29%, though a fact of 0.29 could be either.
        let old_tie = held.and_then(|held| held.line.link.tie()).filter(|old| old.fact == name);
        let confirmed =
            confirmed.filter(|new| old_tie.is_none_or(|old| old.per_cent == new.per_cent));
        let claim = |verdict, lookup, computed| {
            Claim::new(mention.range.clone(), verdict, Evidence::Number(lookup), Some(computed))
        };
        let number = &mut self.numbers[at];
        number.line.link = Link::Tied(confirmed.clone().unwrap_or(tie.clone()));
        if let Some(tie) = confirmed {
            // The author may have typed in a value that has moved, or a name may print it.
            let value = self.facts.value(&tie, &mention)?;
            let is_update = changed.is_some_and(|Held { line, .. }| {
                line.link.tie().is_none_or(|it| it.fact == name)
                    && !could_state(line, &value, &mention)
            });
            drifts.extend(change.filter(|_| !is_update));
            let computed = self.facts.show(&tie, &value, &mention);
            let is_own_claim = number.part != Part::Answer || by == TiedBy::Pin;
            return is_own_claim
                .then(|| claim(Verdict::Confirmed, Lookup::Tied { name, by }, computed));
        }
        number.is_stale = true;
        let value = self.facts.value(&tie, &mention);
        let measured = self.facts.measure(&tie).map(ToString::to_string);
        if let (Some(held), Some(value)) = (held.filter(|held| !held.is_changed), value.clone()) {
            self.moves.push(Move {
                numbers: at..at + 1,
                line: held.place,
                values: vec![value],
                tie,
            });
        }
        let values = value.as_ref().map_or(self.facts.numbers_of(&name), std::slice::from_ref);
        let computed = measured.unwrap_or_else(|| shown(values, &mention));
        Some(Claim {
            corrections: value.map(|value| mention.corrected_to(value)).into_iter().collect(),
            ..claim(Verdict::Wrong, Lookup::Differs { name, by, printed }, computed)
        })
    }

    /// `held` is given only if the number is just as it was.
    fn judge_untied(
        &mut self,
        at: usize,
        held: Option<Held>,
        drifts: &mut Vec<(usize, Drift)>,
    ) -> Option<Claim<'a>> {
        let (number, was) = (&mut self.numbers[at], held.map(|held| &held.line.link));
        let Listed { mention, line, part, .. } = number;
        if *part == Part::Answer || self.entry.is_riddle() || was == Some(&Link::NoFact) {
            line.link = if was == Some(&Link::NoFact) { Link::NoFact } else { Link::Open };
            return None;
        }
        let found = self.facts.foremost(mention);
        let names = found.iter().map(|tie| tie.fact.clone()).unique().collect_vec();
        // One that was no claim does not become a false one by being respelt in digits.
        let is_claim = mention.is_claim && (was != Some(&Link::Open) || !names.is_empty());
        line.link = match (names.is_empty() || line.kind == Kind::One, is_claim) {
            (false, _) => Link::Matched,
            (true, true) => Link::Excused,
            (true, false) => Link::Open,
        };
        let is_gone = |tie: &Tie| self.facts.name_for(&tie.fact).is_none();
        // Nobody chose the ties of version 1, so they may lapse.
        let is_of_version_2 = held.is_some_and(|held| held.line.context.is_some());
        match was {
            Some(Link::Tied(tie)) if is_gone(tie) && (is_of_version_2 || names.is_empty()) => {
                drifts.push((at, Drift::FactGone(tie.fact.clone())));
            }
            Some(Link::Matched | Link::Tied(_)) if names.is_empty() && !is_claim => {
                drifts.push((at, Drift::Unmatched))
            }
            _ => {}
        }
        if !is_claim {
            return None;
        }
        let (verdict, lookup, value) = match (found.first(), self.facts.misrounded(mention)) {
            (Some(tie), _) => {
                (Verdict::Matched, Lookup::Matched(names), self.facts.value(tie, mention))
            }
            (None, Some(fact)) => {
                let rounded = mention.printed().and_then(|printed| printed.round(&fact.value));
                let (name, rounded) = (fact.name.clone(), rounded.map(|it| it.to_string()));
                (Verdict::Wrong, Lookup::Misrounded { name, rounded }, Some(fact.value.clone()))
            }
            (None, None) => {
                let nearest = self.facts.nearest(&mention.value);
                let lookup = Lookup::Missed(nearest.map(|fact| fact.name.clone()));
                (Verdict::Unaccounted, lookup, nearest.map(|fact| fact.value.clone()))
            }
        };
        let right = value.clone().filter(|_| found.is_empty());
        let computed = value.map(|value| match found.first() {
            Some(tie) => self.facts.show(tie, &value, mention),
            None => mention.show(&value),
        });
        Some(Claim {
            corrections: right.map(|value| mention.corrected_to(value)).into_iter().collect(),
            ..Claim::new(mention.range.clone(), verdict, Evidence::Number(lookup), computed)
        })
    }

    /// Some numbers as the page has them.
    pub(super) fn printed(&self, numbers: Range<usize>, files: &[Checked]) -> String {
        let each = self.numbers[numbers].iter().take(MOST_SHOWN);
        each.map(|it| files[it.file].manuscript.document.quote(&it.mention.range)).join(", ")
    }
}

/// Whether a ledger's number is a value, to its own places or as roughly as the one now printed.
fn could_state(line: &Line, value: &Number, printed: &Mention) -> bool {
    let places =
        line.text.split_once('.').map_or(0, |(_, places)| places.trim_end_matches('%').len());
    let places = places + if line.text.ends_with('%') { 2 } else { 0 };
    let is_rounded =
        Decimal::rounded(value, places as u32).is_some_and(|it| it.value() == line.value);
    is_rounded && places > 0
        || Mention { value: (&line.value).into(), ..printed.clone() }.fit(value).holds()
}

pub(super) fn shown(values: &[Number], like: &Mention) -> String {
    let more = (values.len() > MOST_SHOWN).then(|| "…".to_owned());
    values.iter().take(MOST_SHOWN).map(|value| like.show(value)).chain(more).join(", ")
}
