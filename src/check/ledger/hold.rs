//! Holding a puzzle's sections to its ledger.

use std::ops::Range;

use itertools::{EitherOrBoth, Itertools};
use similar::{Algorithm, DiffTag, capture_diff_slices};

use super::{Ledger, Line, Listed, Place, Tie, places_of};
use crate::arithmetic::Mention;
use crate::check::facts::{Facts, is_same_name};
use crate::check::{
    Checked, Claim, ClaimKind, Comparison, Drift, Evidence, Findings, Lookup, Misworded, Verdict,
};
use crate::exact::{Number, Rational};
use crate::puzzles::{Entry, Solved};

/// Past this many numbers from the first change to the last, sections and ledger are compared place by place, as that takes linear time.
const MOST_ALIGNED: usize = 2_000;

/// A number, or a whole run, whose fact has a new value.
#[derive(Clone)]
pub struct Move<'a> {
    pub puzzle: &'a Entry,
    /// The place of the first in the ledger.
    pub line: usize,
    pub printed: Vec<Listed>,
    pub values: Vec<Number>,
    pub ties: Vec<Tie>,
}

struct Holder<'h, 'a> {
    entry: &'a Entry,
    facts: Facts,
    ledger: &'h Ledger,
    files: &'h mut [Checked<'a>],
    /// The claims to add, each with its file.
    drifts: Vec<(usize, Claim<'a>)>,
}

/// The files are one copy of the book, or of a part of it.
pub fn hold<'a>(entry: &'a Entry, solved: &Solved, ledger: &Ledger, files: &mut [Checked<'a>]) {
    let places = places_of(entry, files);
    let printed = places
        .iter()
        .map(|&(file, i)| files[file].findings.listed[i].mention.value.bounds().middle());
    let pairs = align(
        &ledger.lines.iter().map(|line| line.value.clone()).collect_vec(),
        &printed.collect_vec(),
    );
    let mut holder = Holder { entry, facts: Facts::of(solved), ledger, files, drifts: Vec::new() };
    let (mut rest, mut last) = (&pairs[..], None);
    while let [pair, ..] = rest {
        let mut taken = 1;
        match *pair {
            EitherOrBoth::Left(line) => {
                holder.dropped(&ledger.lines[line], last.or(places.first().copied()))
            }
            EitherOrBoth::Right(at) => holder.drift(&[places[at]], Drift::Added, None),
            EitherOrBoth::Both(line, at) => {
                let ties = &ledger.lines[line].ties;
                let of =
                    ties.first().filter(|tie| tie.in_run && tie.item == 0).map_or(1, |tie| tie.of);
                let is_intact = |(i, pair): (usize, &EitherOrBoth<usize>)| {
                    *pair == EitherOrBoth::Both(line + i, at + i)
                        && places[at + i].0 == places[at].0
                        && holder.is_unchanged(line + i, places[at + i])
                };
                if of > 1 && rest.len() >= of && rest[..of].iter().enumerate().all(is_intact) {
                    taken = of;
                }
                holder.compare(line, &places[at..at + taken]);
            }
        }
        last = rest[..taken]
            .iter()
            .rev()
            .find_map(|pair| pair.clone().right())
            .map(|at| places[at])
            .or(last);
        rest = &rest[taken..];
    }
    holder.finish();
}

/// Pairs the ledger's lines with the printed numbers. Two that have changed places are two changes.
fn align(old: &[Rational], new: &[Rational]) -> Vec<EitherOrBoth<usize>> {
    let in_place = || (0..old.len()).zip_longest(0..new.len()).collect_vec();
    let same_start = old.iter().zip(new).take_while(|(a, b)| a == b).count();
    let same_end = old.iter().rev().zip(new.iter().rev()).take_while(|(a, b)| a == b).count();
    if old.len().max(new.len()).saturating_sub(same_start + same_end) > MOST_ALIGNED {
        return in_place();
    }
    let steps = capture_diff_slices(Algorithm::Myers, old, new)
        .into_iter()
        .map(|step| step.as_tag_tuple())
        .collect_vec();
    let edits: usize = steps
        .iter()
        .filter(|step| step.0 != DiffTag::Equal)
        .map(|(_, old, new)| old.len() + new.len())
        .sum();
    if old.len() == new.len() && old.iter().zip(new).filter(|(a, b)| a != b).count() <= edits {
        return in_place();
    }
    steps.into_iter().flat_map(|(_, old, new)| old.zip_longest(new)).collect()
}

impl<'a> Holder<'_, 'a> {
    fn listed(&self, (file, i): Place) -> &Listed {
        &self.files[file].findings.listed[i]
    }

    fn is_unchanged(&self, line: usize, place: Place) -> bool {
        self.listed(place).mention.value == (&self.ledger.lines[line].value).into()
    }

    /// Compares one number, or one whole run, with the facts that it was tied to.
    fn compare(&mut self, line: usize, places: &[Place]) {
        for &(file, i) in places {
            self.files[file].findings.listed[i].is_tied = !self.ledger.lines[line].ties.is_empty();
        }
        let (recorded, printed) = (
            &self.ledger.lines[line],
            places.iter().map(|&place| self.listed(place).clone()).collect_vec(),
        );
        let (first, is_run) = (&printed[0], printed.len() > 1);
        let is_meant =
            |tie: &&Tie| first.pin.as_ref().is_none_or(|pin| is_same_name(pin, &tie.fact));
        let values = |tie: &Tie| match is_run {
            true => self.facts.numbers_of(&tie.fact).map(<[Number]>::to_vec),
            false => tie.value(&self.facts).map(|value| vec![value]),
        };
        let now = recorded.ties.iter().filter(is_meant).map(|tie| (tie, values(tie))).collect_vec();
        let fits = |printed: &[Listed], values: &Option<Vec<Number>>| {
            values.as_ref().is_some_and(|values| {
                values.len() == printed.len()
                    && printed
                        .iter()
                        .zip(values)
                        .all(|(listed, value)| listed.mention.fit(value).holds())
            })
        };
        let names = now.iter().map(|(tie, _)| tie.fact.clone()).unique().collect_vec();

        if !self.is_unchanged(line, places[0]) {
            // The author may have typed a moved value in already.
            let before = Listed {
                mention: Mention { value: (&recorded.value).into(), ..first.mention.clone() },
                ..first.clone()
            };
            let is_updated = |(_, values): &(_, _)| {
                fits(&printed, values) && !fits(std::slice::from_ref(&before), values)
            };
            if !now.iter().any(is_updated) {
                self.drift(places, Drift::Changed { facts: names }, Some(recorded.text.clone()));
            }
            return;
        }
        let show =
            |values: &[Number]| values.iter().map(|value| first.mention.show(value)).join(", ");
        if now.iter().all(|(_, values)| fits(&printed, values)) {
            return places.iter().for_each(|&place| self.confirm(place, &names));
        }
        match now.iter().map(|(_, values)| values).all_equal_value() {
            Ok(Some(values)) => {
                let (computed, ties) =
                    (show(values), now.iter().map(|(tie, _)| (*tie).clone()).collect());
                let moved = Move {
                    puzzle: self.entry,
                    line,
                    values: values.clone(),
                    printed: printed.clone(),
                    ties,
                };
                self.drift(
                    places,
                    Drift::Moved { facts: names, is_constant: first.is_constant },
                    Some(computed),
                );
                self.files[places[0].0].findings.moves.push(moved);
            }
            _ => {
                let each =
                    now.iter().map(|(tie, values)| (tie.fact.clone(), values.as_deref().map(show)));
                self.drift(places, Drift::Diverged(each.unique().collect()), None);
            }
        }
    }

    /// Narrows what a confirmed number is said to be, to what it was accepted as. A small number that
    /// was accepted in words needs no fact when it is respelt in digits.
    fn confirm(&mut self, place: Place, names: &[String]) {
        let Mention { range, value, .. } = self.listed(place).mention.clone();
        let findings = &mut self.files[place.0].findings;
        let Some(i) = findings.number_claim(&range) else { return };
        let is_small = value.as_integer().is_some_and(|n| (2.into()..=12.into()).contains(&n));
        match &mut findings.claims[i] {
            Claim { evidence: Evidence::Number { lookup: Lookup::Found(found), .. }, .. }
                if !names.is_empty() =>
            {
                *found = names.iter().take(3).cloned().collect();
            }
            Claim { verdict: Verdict::Unaccounted, .. } if names.is_empty() && is_small => {
                drop(findings.claims.remove(i))
            }
            _ => {}
        }
    }

    /// A number that is gone is reported just after the one before it, or else at the title.
    fn dropped(&mut self, line: &Line, before: Option<Place>) {
        let after_title = || {
            let mut files = self.files.iter().enumerate();
            files.find_map(|(file, checked)| {
                Some((file, checked.manuscript.sections_of(self.entry).next()?.title.clone()))
            })
        };
        let near = before
            .map(|place| (place.0, self.listed(place).mention.range.clone()))
            .or_else(after_title);
        let facts = line.ties.iter().map(|tie| tie.fact.clone()).unique().collect();
        if let Some((file, range)) = near {
            self.add(file, range, Drift::Dropped { facts }, Some(line.text.clone()));
        }
    }

    fn drift(&mut self, places: &[Place], drift: Drift, computed: Option<String>) {
        let [first, last] = [places[0], places[places.len() - 1]]
            .map(|place| self.listed(place).mention.range.clone());
        self.add(places[0].0, first.start..last.end, drift, computed);
    }

    fn add(&mut self, file: usize, range: Range<usize>, drift: Drift, computed: Option<String>) {
        let claim = Claim::new(range, Verdict::Unaccounted, Evidence::Ledger(drift), computed);
        self.drifts.push((file, Claim { puzzle: Some(self.entry), ..claim }));
    }

    /// What the ledger says of a number takes the place of what the facts alone said.
    fn finish(mut self) {
        for (file, Checked { findings, .. }) in self.files.iter_mut().enumerate() {
            let mut replaced = vec![false; findings.claims.len()];
            let mut added = Vec::new();
            for (_, mut drift) in self.drifts.extract_if(.., |(own, _)| *own == file) {
                let end =
                    findings.claims.partition_point(|claim| claim.range.start < drift.range.end);
                let is_here = !matches!(drift.evidence, Evidence::Ledger(Drift::Dropped { .. }));
                let mut is_in_wrong_answer = false;
                for i in (0..end)
                    .rev()
                    .take(100)
                    .filter(|&i| findings.claims[i].range.end > drift.range.start)
                {
                    let claim = &findings.claims[i];
                    is_in_wrong_answer |=
                        claim.kind() == ClaimKind::Answer && claim.verdict == Verdict::Wrong;
                    if is_here
                        && claim.kind() == ClaimKind::Number
                        && drift.range.start <= claim.range.start
                        && claim.range.end <= drift.range.end
                    {
                        (replaced[i], drift.verdict) = (true, drift.verdict.max(claim.verdict));
                    }
                }
                added.extend((!is_in_wrong_answer).then_some(drift));
            }
            let mut replaced = replaced.into_iter();
            findings.claims.retain(|_| replaced.next() == Some(false));
            findings.claims.extend(added);
            findings.claims.sort_by_key(|claim| claim.range.start);
            report_lost_word(self.entry, self.ledger, findings);
        }
    }
}

/// An Answer line that has lost one of its words, and is not bare, may now say something else.
fn report_lost_word(entry: &Entry, ledger: &Ledger, findings: &mut Findings) {
    let answers = findings.claims.iter_mut().filter(|claim| claim.puzzle == Some(entry));
    let mut answers = answers.filter(|claim| !claim.words_that_matter().is_empty()).collect_vec();
    let has = |word: &&String| answers.iter().any(|claim| claim.words_that_matter().contains(word));
    if let Some((lost, claim)) =
        ledger.words.iter().find(|word| !has(word)).zip(answers.first_mut())
    {
        claim.verdict = Verdict::Unaccounted;
        claim.evidence = Evidence::Answer(Comparison::Misworded(Misworded::Lost(lost.clone())));
    }
}
