//! Merges notes, so that one slip gets one note, and so does a run of findings that all say the
//! same.

use std::ops::Range;

use itertools::Itertools;
use maud::html;

use super::notes::{Note, Subject};
use super::page::Grade;
use crate::check::ClaimKind;
use crate::document::{Block, Document, Role};

/// Fewer notes than this that say the same are left apart.
const FEWEST_SHARERS: usize = 3;
/// No more share a note, so that it is never far from its marks.
const MOST_SHARERS: usize = 50;
/// A shared note quotes no more once it has quoted this many bytes.
const ENOUGH_QUOTED: usize = 24;

/// The notes on one document, which come and go in the order of its text.
pub fn merged(document: &Document, notes: impl Iterator<Item = Note>) -> Vec<Note> {
    let (urgent, quiet): (Vec<_>, Vec<_>) = notes.partition(|note| note.needs_attention);
    let mut all = [by_slip(urgent), by_list(document, quiet)].into_iter().concat();
    all.sort_by_key(|note| range(note).start);
    all
}

fn range(note: &Note) -> Range<usize> {
    note.place.as_ref().map_or(0..0, |place| place.range.clone())
}

/// A doubtful number in a wrong sum or a wrong answer is the same slip, and shows where it lies.
fn by_slip(notes: Vec<Note>) -> Vec<Note> {
    let (numbers, mut rest): (Vec<_>, Vec<_>) =
        notes.into_iter().partition(|note| note.subject == Subject::Claim(ClaimKind::Number));
    let is_wrong =
        |note: &Note| note.grade == Grade::Wrong && matches!(note.subject, Subject::Claim(_));
    let wrong = rest.iter().positions(is_wrong).collect_vec();
    for number in numbers {
        let own = range(&number);
        let earlier = &wrong[..wrong.partition_point(|&at| range(&rest[at]).start <= own.start)];
        match earlier.last().filter(|&&at| own.end <= range(&rest[at]).end) {
            Some(&at) => {
                let whole = &mut rest[at];
                whole.text = html! { (whole.text) "; " (number.quote) (number.text) };
                whole.place.iter_mut().for_each(|place| place.faults.push(own.clone()));
            }
            None => rest.push(number),
        }
    }
    rest
}

/// Notes that say the same within a paragraph, a table or a list become one.
fn by_list(document: &Document, notes: Vec<Note>) -> Vec<Note> {
    let lists = document.blocks.chunk_by(goes_on).map(|list| list[0].range.start).collect_vec();
    let alike = notes.into_iter().enumerate().into_group_map_by(|(_, note)| {
        (
            lists.partition_point(|start| *start <= range(note).start),
            note.grade,
            note.text.0.clone(),
        )
    });
    let mut kept = Vec::new();
    for notes in alike.into_values().sorted_by_key(|notes| notes[0].0) {
        for sharers in &notes.into_iter().map(|(_, note)| note).chunks(MOST_SHARERS) {
            let sharers = sharers.collect_vec();
            if sharers.len() < FEWEST_SHARERS || sharers.iter().any(|note| range(note).is_empty()) {
                kept.extend(sharers);
            } else {
                kept.push(shared(sharers));
            }
        }
    }
    kept
}

fn goes_on(block: &Block, next: &Block) -> bool {
    match (&block.role, &next.role) {
        (Role::Item(_), Role::Item(_)) => block.depth == next.depth,
        (Role::Cell { .. }, Role::Cell { starts_table, .. }) => !starts_table,
        _ => false,
    }
}

fn shared(mut notes: Vec<Note>) -> Note {
    let lengths = notes
        .iter()
        .scan(0, |length, note| Some(std::mem::replace(length, *length + range(note).len() + 2)));
    let (quoted, others) =
        notes.split_at(lengths.take_while(|before| *before < ENOUGH_QUOTED).count());
    let quote = html! {
        @for (i, note) in quoted.iter().enumerate() { @if i > 0 { span.parting {} } (note.quote) }
        @if !others.is_empty() { b.quoted { "and " (others.len()) " more" } " " }
    };
    let mut first = notes.remove(0);
    (first.quote, first.count) = (quote, 1 + notes.len());
    if let Some(place) = &mut first.place {
        place.parts.extend(notes.into_iter().filter_map(|note| note.place).flat_map(|it| it.parts));
    }
    first
}
