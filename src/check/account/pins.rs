//! Ties the numbers whose fact the page itself names: by a `verify: pin` marker, or by being
//! printed as `\monkWays`.

use itertools::Itertools;

use super::{Listed, PrintedSection};
use crate::arithmetic::Form;
use crate::check::facts::{Facts, Tie};
use crate::check::ledger::Kind;
use crate::check::markers::Instruction;
use crate::check::{Findings, Manuscript, Problem, TiedBy};
use crate::document::{Document, FileId, Span, starting_in};
use crate::puzzles::Solved;
use crate::spelling::nearest;

/// A value's name, with what is typed round it, is no longer than this.
const LONGEST_NAME: usize = 200;

/// A pin is for the last number before it on its line. It passes over working, unless that is the
/// very fact that it names.
pub fn apply(
    manuscript: &Manuscript,
    section: &mut PrintedSection,
    (solved, facts): (&Solved, &Facts),
    findings: &mut Findings,
) {
    let document = &manuscript.document;
    let reach = section.title.start + 1..section.body.end + 1;
    let markers = starting_in(&manuscript.markers, &reach, |marker| marker.range.start);
    let pins = markers.iter().filter_map(|marker| match &marker.item {
        Instruction::Pin(name) => Some((marker, name)),
        _ => None,
    });
    let pins = pins.collect_vec();
    let line = |span: Span| -> (FileId, usize) {
        (span.file, document.source(span.file).line_number(span.range().end))
    };
    let spans = section.numbers.iter().map(|number| document.span(&number.mention.range));
    let by_line =
        spans.take_while(|_| !pins.is_empty()).zip(0_usize..).into_group_map_by(|it| line(it.0));

    for (pin, typed) in pins {
        let Some(name) = facts.name_for(typed) else {
            let (puzzle, nearest) = (solved.id.clone(), nearest(typed, facts.names()));
            let problem = Problem::UnknownFact { puzzle, name: typed.clone(), nearest };
            findings.problems.push(pin.with(problem));
            continue;
        };
        let (tie, numbers) = (Tie::to(name), &section.numbers);
        let on_line = by_line.get(&line(pin.span.at_start())).map_or(&[][..], Vec::as_slice);
        let before = &on_line[..on_line.partition_point(|(span, _)| span.start < pin.span.start)];
        let back = before.iter().rev().map(|(_, i)| *i);
        let is_stated =
            |&i: &usize| numbers[i].mention.is_claim || numbers[i].mention.form == Form::Words;
        let is_it = |&i: &usize| facts.confirm(&tie, &numbers[i].mention).is_some();
        let (last, stated) = (back.clone().next(), back.clone().find(is_stated));
        match stated.filter(is_it).or(last.filter(is_it)).or(stated).or(last) {
            Some(i) => section.numbers[i].said = Some((tie, TiedBy::Pin)),
            None => findings.problems.push(pin.with(Problem::PinWithoutNumber)),
        }
    }
}

/// `names` holds each name in a file of values, with the fact that it stands for.
pub fn tie_named_values(document: &Document, numbers: &mut [Listed], names: &[(String, String)]) {
    let numerals =
        numbers.iter_mut().filter(|it| it.said.is_none() && it.line.kind == Kind::Numeral);
    for number in numerals {
        let (source, range) = document.place(document.span(&number.mention.range));
        let typed = &source.text()[range];
        if typed.len() > LONGEST_NAME || typed.contains(|c: char| c.is_ascii_digit()) {
            continue;
        }
        let words = typed.split(|c: char| !c.is_ascii_alphabetic());
        let named = words.filter_map(|word| names.iter().find(|(name, _)| name == word));
        number.said = named.exactly_one().ok().map(|(_, fact)| (Tie::to(fact), TiedBy::Name));
    }
}
