//! Recognises a fact that is a list where the text prints all of it, as in "121, 300 and 405", and
//! notices when its length has changed.

use std::ops::Range;

use itertools::Itertools;

use super::hold::Held;
use super::numbers::shown;
use super::{Account, Move};
use crate::check::facts::Tie;
use crate::check::ledger::Link;
use crate::check::{Checked, Claim, Evidence, Lookup, TiedBy, Verdict};
use crate::exact::Number;

impl<'a> Account<'a> {
    /// If a list is printed whole from here as it was accepted, and now has another length: how
    /// many numbers it takes, and the one claim that they make.
    pub(super) fn list_of_new_length(
        &mut self,
        at: usize,
        held: &[Option<Held>],
        files: &[Checked],
    ) -> Option<(usize, Claim<'a>)> {
        let recorded = |at: usize| held.get(at)?.filter(|held| !held.is_changed)?.tie();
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
