//! Reports a heading whose number is not its puzzle's, and two puzzles that have the same number.

use std::collections::HashMap;

use super::Problem;
use super::sections::Section;
use crate::document::{Document, Placed};
use crate::puzzles::{Book, Entry};

pub fn problems(document: &Document, sections: &[Section], book: &Book) -> Vec<Placed<Problem>> {
    let is_in_book = book.prints(document.root());
    let mut holders: HashMap<String, &Entry> = HashMap::new();
    for entry in book.entries().filter(|_| is_in_book) {
        holders
            .extend(entry.shown_number().filter(|it| !holders.contains_key(it)).zip(Some(entry)));
    }
    let problems = sections.iter().filter_map(|section| {
        let (entry, puzzle) = (section.entry, section.entry.id());
        // An extract may number its puzzles afresh, unless their programs fix the numbers.
        let number = entry.shown_number().filter(|_| is_in_book || entry.number.is_some())?;
        let problem = match (section.number.clone(), holders.get(&number)) {
            (Some(printed), _) if printed != number => {
                Problem::WrongNumber { puzzle, number, printed }
            }
            (_, Some(other)) if *other != entry => {
                Problem::NumberTaken { puzzle, number, by: other.id() }
            }
            _ => return None,
        };
        Some(Placed::on(document, section.title.clone(), problem))
    });
    problems.collect()
}
