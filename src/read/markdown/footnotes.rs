//! Takes the footnotes' definitions out of the main text, so that each can be placed at its mark.

use foldhash::{HashMap, HashSet};

use super::mark::{Kind, Mark};
use crate::document::{Piece, Role};

/// Takes out the definitions that the main text refers to. The others are read where they stand,
/// since another file may refer to them, and are labelled so as not to pass for the main text.
pub fn take(marks: &mut Vec<Mark>) -> HashMap<String, Vec<Mark>> {
    let (mut wanted, mut depth) = (HashSet::default(), 0);
    for mark in marks.iter() {
        match &mark.kind {
            Kind::StartDefinition(_) => depth += 1,
            Kind::EndDefinition => depth -= 1,
            Kind::Note(label) if depth == 0 => _ = wanted.insert(label.clone()),
            _ => {}
        }
    }
    let mut notes: Vec<(String, Vec<Mark>)> = Vec::new();
    let mut is_taking = false;
    marks.retain_mut(|mark| {
        match &mark.kind {
            Kind::StartDefinition(label) => {
                if depth == 0 && wanted.remove(label) {
                    notes.push((label.clone(), Vec::new()));
                    is_taking = true;
                }
                depth += 1;
            }
            Kind::EndDefinition => {
                depth -= 1;
                is_taking &= depth > 0;
            }
            _ => {}
        }
        if let Some((_, note)) = notes.last_mut().filter(|_| is_taking) {
            note.push(std::mem::replace(mark, Kind::Hidden.at(0..0)));
        }
        !is_taking
    });
    if marks.iter().any(|mark| matches!(mark.kind, Kind::StartDefinition(_))) {
        *marks = std::mem::take(marks).into_iter().flat_map(labelled).collect();
    }
    notes.into_iter().collect()
}

fn labelled(mark: Mark) -> impl Iterator<Item = Mark> {
    let (range, item) = (mark.range.clone(), || Kind::start(Role::Item("†".into())));
    let kinds = match mark.kind {
        Kind::StartDefinition(_) => [Some(Kind::Piece(Piece::Indent)), Some(item())],
        Kind::EndDefinition => [Some(Kind::Piece(Piece::Outdent)), None],
        kind => [Some(kind), None],
    };
    kinds.into_iter().flatten().map(move |kind| kind.at(range.clone()))
}
