//! The verdict on an Answer line.
//!
//! No program can tell what a sentence means. So a line is confirmed only if it is the bare values
//! or one of the program's wordings, or if somebody has said in a review that it means the same.

mod grids;
pub mod lines;
mod values;
mod wordings;

use std::ops::Range;

use itertools::Itertools;

use super::facts::{Facts, Tie};
use super::ledger::{HeldAnswer, Ledger, Reading};
use super::words::{Passage, tokens};
use super::{Claim, Comparison, Evidence, Findings, Unread, Verdict};
use crate::arithmetic::Mention;
use crate::document::{Document, Placed};
use crate::puzzles::{Part, Phrase, Solved};
use lines::AnswerLine;
use values::{Values, states};
use wordings::Slot;

/// An Answer line against the report alone.
pub struct Answer {
    pub range: Range<usize>,
    /// The same to the end of its paragraph, all of whose words count.
    pub whole: Range<usize>,
    focus: Option<Range<usize>>,
    words: Passage,
    comparison: Comparison,
    /// Whether the values are somewhere in its paragraph, which they are however that is reflowed.
    has_values: bool,
    /// The fact of each number that stands in a slot of a wording, in order.
    ties: Vec<(Range<usize>, Tie)>,
}

impl Answer {
    /// `mentions` and `words` are those from the label to the end of the paragraph.
    pub fn read(
        document: &Document,
        (solved, facts): (&Solved, &Facts),
        line: &AnswerLine,
        mentions: &[Mention],
        words: Passage,
    ) -> Self {
        let values = Values { document, solved, facts };
        let (printed, whole) = (values.regroup(mentions), line.range.start..line.says.end);
        let readings = wordings::readings(document, &line.says, &printed, solved);
        let misses = |slots: &Vec<Slot>| slots.iter().filter(|slot| !slot.holds()).count();
        if let Some(slots) = readings.into_iter().min_by_key(misses) {
            let pairs = slots.iter().map(|slot| (slot.printed, slot.value)).collect_vec();
            let (comparison, focus) =
                values.difference(&pairs).unwrap_or((Comparison::Worded, None));
            let is_counted = |slot: &Slot| facts.numbers_of(&slot.tie.fact).len() == slot.tie.of;
            let ties =
                slots.into_iter().filter(is_counted).map(|it| (it.printed.range.clone(), it.tie));
            let (range, has_values) = (whole.clone(), false);
            return Self {
                range,
                whole,
                focus,
                words,
                comparison,
                has_values,
                ties: ties.collect(),
            };
        }
        let up_to = |end: usize| {
            let own = &printed[..printed.partition_point(|mention| mention.range.start < end)];
            let end = own.last().map_or(end, |last| end.max(last.range.end));
            (line.range.start..end, values.compare(line.says.start.min(end)..end, own))
        };
        let is_wrong = |comparison: &Comparison| comparison.verdict() == Verdict::Wrong;
        let (range, (comparison, focus)) = match (up_to(line.range.end), up_to(line.wraps_to)) {
            (first, wrapped) if is_wrong(&first.1.0) && !is_wrong(&wrapped.1.0) => wrapped,
            (first, _) => first,
        };
        let has_values = !is_wrong(&comparison) || !is_wrong(&up_to(line.says.end).1.0);
        Self { range, whole, focus, words, comparison, has_values, ties: Vec::new() }
    }

    pub fn tie_at(&self, range: &Range<usize>) -> Option<Tie> {
        let slot = self.ties.get(self.ties.partition_point(|(own, _)| own.start < range.start));
        slot.filter(|(own, _)| own == range).map(|(_, tie)| tie.clone())
    }

    /// Records the verdict, if there can be one. It gives that, and what a new ledger would hold.
    /// `place` is the line's place among the puzzle's Answer lines.
    pub fn settle(
        &self,
        solved: &Solved,
        (ledger, place): (Option<&Ledger>, usize),
        document: &Document,
        findings: &mut Findings,
    ) -> (HeldAnswer, Option<Verdict>) {
        let meaning = solved.phrase().to_string();
        let (mut comparison, reading) = self.with_reading(solved, &meaning, (ledger, place));
        let mut focus = self.focus.clone();
        let held = ledger.filter(|ledger| ledger.first_version.is_none());
        let accepted = held.map(|ledger| ledger.answers.get(place).map_or("", |it| &it.words));
        let changes = accepted.map(|words| self.words.rewordings(words));
        if let Some(changes) =
            changes.filter(|it| !it.is_empty() && comparison.verdict() <= Verdict::Matched)
        {
            focus = Some(changes[0].range.clone()).filter(|range| !range.is_empty());
            comparison = Comparison::Reworded(changes);
        }
        let verdict = comparison.verdict();
        let unread = match verdict {
            Verdict::Unaccounted | Verdict::Wrong => None,
            _ if solved.is_taken_on_trust() => Some(Unread::NotComputed(solved.why_not_computed())),
            _ => meaning.is_empty().then_some(Unread::NothingToCompare),
        };
        let given = unread.is_none().then_some(verdict);
        if let Some(unread) = unread {
            findings.unread.push(Placed::on(document, self.range.clone(), unread));
        } else {
            let is_of_values = verdict != Verdict::Unaccounted && !solved.answer().is_empty();
            let computed = if is_of_values { solved.answer() } else { meaning.clone() };
            let corrections = match &comparison {
                Comparison::Differs { corrections, .. } => corrections.clone(),
                _ => Vec::new(),
            };
            let evidence = Evidence::Answer { comparison, meaning };
            let claim = Claim::new(self.range.clone(), verdict, evidence, Some(computed));
            let focus = focus.unwrap_or(claim.focus.clone());
            findings.claims.push(Claim { focus, corrections, ..claim });
        }
        (HeldAnswer { words: self.words.text(), reading }, given)
    }

    /// The comparison, given what the ledger says of this very line and this very answer.
    fn with_reading(
        &self,
        solved: &Solved,
        meaning: &str,
        (ledger, place): (Option<&Ledger>, usize),
    ) -> (Comparison, Option<Reading>) {
        if !self.has_values {
            return (self.comparison.clone(), None);
        }
        let words = tokens(&self.words.text()).iter().map(|word| stem(word)).collect_vec();
        let lacking = |phrase: &Phrase| {
            let keys = phrase
                .0
                .iter()
                .filter_map(|part| if let Part::Key(any) = part { Some(any) } else { None });
            let lacks = |any: &&Vec<String>| !any.iter().any(|key| words.contains(&stem(key)));
            keys.filter(lacks).cloned().collect_vec()
        };
        let lacking = solved.wordings.iter().map(lacking).min_by_key(Vec::len).unwrap_or_default();
        let is_wrong = self.comparison.verdict() == Verdict::Wrong;
        let carried = ledger.and_then(|ledger| ledger.first_version.as_ref()).filter(|kept| {
            // A bare value kept no words, and a line in other words needed only some.
            !is_wrong && lacking.iter().flatten().all(|key| !kept.contains(key))
        });
        let held =
            ledger.and_then(|it| it.answers.get(place)).filter(|it| self.words.is(&it.words));
        let reading = held
            .and_then(|it| it.reading.clone())
            .filter(|it| tokens(&it.meaning) == tokens(meaning));
        let reading = reading
            .or(carried.map(|_| Reading { meaning: meaning.to_owned(), is_reviewed: false }));
        let comparison = match (&reading, lacking.first()) {
            (Some(Reading { is_reviewed: true, .. }), _) => Comparison::Reviewed,
            (Some(_), _) => Comparison::OtherWords,
            (None, Some(any)) if matches!(self.comparison, Comparison::OtherWords) => {
                Comparison::Lacks(any[0].clone())
            }
            (None, _) => self.comparison.clone(),
        };
        (comparison, reading)
    }
}

/// A word without its case, its plural or its possessive.
fn stem(word: &str) -> String {
    let word = word.to_lowercase();
    let singular = word.strip_suffix('s').filter(|rest| rest.len() > 2 && !rest.ends_with('s'));
    singular.unwrap_or(&word).to_owned()
}
