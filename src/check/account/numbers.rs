//! The verdict on each number: by its tie if it has one, and by what its ledger held.

use std::collections::HashSet;
use std::ops::Range;

use itertools::Itertools;

use super::align::{Side, Step, align};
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

/// The line of the ledger that a number was.
#[derive(Clone, Copy)]
struct Held<'l> {
    place: usize,
    line: &'l Line,
    is_changed: bool,
    /// Whether it is surely the same number of the text, so that what was said of it still holds.
    is_sure: bool,
    /// Whether some of its words are left round it, and it has not come among another number's.
    is_recognised: bool,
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
            Some(ledger) => self.hold(ledger),
            None => (vec![None; self.numbers.len()], Vec::new()),
        };
        self.numbers
            .iter_mut()
            .zip(&held)
            .for_each(|(it, held)| it.place = held.map(|it| it.place));
        let mut is_reported = vec![false; self.numbers.len()];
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
        for (at, drift) in drifts {
            let number = self.numbers.get(at);
            let (file, range) = number.map_or(title, |it| (it.file, &it.mention.range));
            is_reported
                .get_mut(at)
                .into_iter()
                .for_each(|it| *it |= !matches!(drift, Drift::Dropped { .. }));
            let was = drift.was().map(str::to_owned);
            let claim =
                Claim::new(range.clone(), Verdict::Unaccounted, Evidence::Ledger(drift), was);
            files[file].findings.claims.push(claim);
        }
        for (at, claim) in claims.into_iter().filter(|(at, _)| !is_reported[*at]) {
            files[self.numbers[at].file].findings.claims.push(claim);
        }
    }

    /// Each number's line, and the numbers that have been added or dropped. One that is gone is
    /// reported at the one before it.
    fn hold<'l>(&self, ledger: &'l Ledger) -> (Vec<Option<Held<'l>>>, Vec<(usize, Drift)>) {
        let old = ledger.lines.iter().map(Side::new).collect_vec();
        let new = self.numbers.iter().map(|number| Side::new(&number.line)).collect_vec();
        let phrases: HashSet<_> = old.iter().flat_map(Side::phrases).collect();
        let mut steps = align(&old, &new);
        steps.retain(|step| match *step {
            Step::Left(line) => !old[line].is_optional(),
            Step::Right(at) => !new[at].is_optional(),
            Step::Both(..) => true,
        });
        let is_same = |step: &Step| matches!(*step, Step::Both(line, at) if ledger.lines[line].value == self.numbers[at].line.value);
        let (mut held, mut drifts, mut last) = (vec![None; new.len()], Vec::new(), 0);
        for (i, step) in steps.iter().enumerate() {
            match *step {
                Step::Left(line) => {
                    let Line { text, link, .. } = &ledger.lines[line];
                    let fact = link.tie().map(|tie| tie.fact.clone());
                    drifts.push((last, Drift::Dropped { was: text.clone(), fact }));
                }
                Step::Right(at) => drifts.push((at, Drift::Added)),
                Step::Both(place, at) => {
                    let is_undisturbed =
                        steps[i.saturating_sub(1)..].iter().take(2 + i.min(1)).all(is_same);
                    let is_sure = is_undisturbed || old[place].stands_as(&new[at]);
                    let (line, is_changed) = (&ledger.lines[place], !is_same(step));
                    let is_anothers = |phrase: (usize, &[String])| {
                        phrases.contains(&phrase) && !old[place].phrases().contains(&phrase)
                    };
                    let is_recognised =
                        old[place].shares_a_word(&new[at]) && !new[at].phrases().any(is_anothers);
                    held[at] = Some(Held { place, line, is_changed, is_sure, is_recognised });
                }
            }
            last = step.clone().right().unwrap_or(last);
        }
        (held, drifts)
    }

    /// What the page says that a number is, or else what its ledger does.
    fn tie_of(&self, at: usize, held: Option<Held>) -> Option<(Tie, TiedBy)> {
        let number = &self.numbers[at];
        let is_updated = |held: &Held, tie: &Tie| {
            held.is_changed && self.facts.confirm(tie, &number.mention).is_some()
        };
        let recorded = held.and_then(|held| {
            held.line
                .link
                .tie()
                .filter(|tie| held.is_sure && held.is_recognised || is_updated(&held, tie))
        });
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
            let value = self.facts.value(&tie)?;
            let is_update = changed.is_some_and(|Held { line, .. }| {
                line.link.tie().is_none_or(|it| it.fact == name)
                    && !could_state(line, &value, &mention)
            });
            drifts.extend(change.filter(|_| !is_update));
            let computed = mention.show(&value);
            let is_own_claim = number.part != Part::Answer || by == TiedBy::Pin;
            return is_own_claim
                .then(|| claim(Verdict::Confirmed, Lookup::Tied { name, by }, computed));
        }
        number.is_stale = true;
        let value = self.facts.value(&tie);
        if let (Some(held), Some(value)) = (held.filter(|held| !held.is_changed), value.clone()) {
            self.moves.push(Move {
                numbers: at..at + 1,
                line: held.place,
                values: vec![value],
                tie,
            });
        }
        let values = value.as_ref().map_or(self.facts.numbers_of(&name), std::slice::from_ref);
        let computed = shown(values, &mention);
        Some(claim(Verdict::Wrong, Lookup::Differs { name, by, printed }, computed))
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
            (Some(tie), _) => (Verdict::Matched, Lookup::Matched(names), self.facts.value(tie)),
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
        let computed = value.map(|value| mention.show(&value));
        Some(Claim::new(mention.range.clone(), verdict, Evidence::Number(lookup), computed))
    }

    /// If a list is printed whole from here as it was accepted, and now has another length: how
    /// many numbers it takes, and the one claim that they make.
    fn list_of_new_length(
        &mut self,
        at: usize,
        held: &[Option<Held>],
        files: &[Checked],
    ) -> Option<(usize, Claim<'a>)> {
        let recorded = |at: usize| {
            held.get(at)?
                .filter(|held| held.is_sure && held.is_recognised && !held.is_changed)?
                .line
                .link
                .tie()
        };
        let tie =
            recorded(at).filter(|tie| tie.item == 0 && (2..=held.len()).contains(&tie.of))?.clone();
        let (numbers, values) = (at..at + tie.of, self.facts.numbers_of(&tie.fact).to_vec());
        let is_member = |item: usize| recorded(at + item) == Some(&Tie { item, ..tie.clone() });
        let is_as_accepted =
            || (0..tie.of).all(is_member) && self.are_joined(numbers.clone(), files);
        let has_been_lengthened = || values.len() > tie.of && self.prints(at, &values, files);
        if [0, tie.of].contains(&values.len()) || !is_as_accepted() || has_been_lengthened() {
            return None;
        }
        let [first, last] = [at, numbers.end - 1].map(|at| &self.numbers[at].mention);
        let (range, computed) = (first.range.start..last.range.end, shown(&values, first));
        let (name, printed) = (tie.fact.clone(), self.printed(numbers.clone(), files));
        let evidence = Evidence::Number(Lookup::Differs { name, by: TiedBy::Ledger, printed });
        for (item, number) in self.numbers[numbers.clone()].iter_mut().enumerate() {
            (number.line.link, number.is_stale) = (Link::Tied(Tie { item, ..tie.clone() }), true);
        }
        let length = numbers.len();
        self.moves.push(Move { numbers, line: held[at]?.place, values, tie });
        Some((length, Claim::new(range, Verdict::Wrong, evidence, Some(computed))))
    }

    /// Some numbers as the page has them.
    fn printed(&self, numbers: Range<usize>, files: &[Checked]) -> String {
        let each = self.numbers[numbers].iter().take(MOST_SHOWN);
        each.map(|it| files[it.file].manuscript.document.quote(&it.mention.range)).join(", ")
    }

    /// Whether the numbers from here on are just this list.
    pub(super) fn prints(&self, at: usize, list: &[Number], files: &[Checked]) -> bool {
        self.numbers.get(at..at + list.len()).is_some_and(|run| {
            run.iter().zip(list).all(|(number, value)| number.mention.fit(value).holds())
                && self.are_joined(at..at + list.len(), files)
        })
    }

    /// Whether nothing stands between them but punctuation, "and", + or ×.
    pub(super) fn are_joined(&self, numbers: Range<usize>, files: &[Checked]) -> bool {
        self.numbers[numbers].iter().tuple_windows().all(|(a, b)| {
            let text = &files[a.file].manuscript.document.text;
            let joint = text.get(a.mention.range.end..b.mention.range.start);
            let is_mark = |c: char| c.is_whitespace() || ",;()[]{}+×⋅\u{2060}".contains(c);
            a.file == b.file
                && joint.is_some_and(|it| ["", "and"].contains(&it.trim_matches(is_mark)))
        })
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

fn shown(values: &[Number], like: &Mention) -> String {
    let more = (values.len() > MOST_SHOWN).then(|| "…".to_owned());
    values.iter().take(MOST_SHOWN).map(|value| like.show(value)).chain(more).join(", ")
}
