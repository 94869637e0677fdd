//! Matches an Answer line against the program's own wordings, such as "{ways} ways", and pairs each
//! printed number with its value.

use std::ops::Range;

use itertools::Itertools;

use super::states;
use crate::arithmetic::{Form, Mention, Unit};
use crate::check::facts::Tie;
use crate::check::words::{is_number, tokens};
use crate::document::Document;
use crate::puzzles::{Atom, Part, Phrase, Solved, Value};

/// These only join values, and so may be there or not.
const JOINTS: [&str; 2] = ["and", "&"];
const BRACKETS: [&str; 4] = ["(", ")", "[", "]"];

/// A number of the line, and the value that the wording has in its place.
pub struct Slot<'m> {
    pub printed: &'m Mention,
    pub value: Atom<'m>,
    pub tie: Tie,
}

enum Item<'m> {
    Word(String),
    /// With its own words, in case the wording has it as text.
    Number(&'m Mention, Vec<String>),
}

enum Wanted<'p> {
    /// Any one of these.
    Word(Vec<String>),
    Number(Atom<'p>, Tie),
}

/// The slots of each wording that has just the words of the line. The bare values are one wording.
pub fn readings<'m>(
    document: &Document,
    says: &Range<usize>,
    mentions: &'m [Mention],
    solved: &'m Solved,
) -> Vec<Vec<Slot<'m>>> {
    let line = items(document, says, mentions);
    let has_brackets =
        line.iter().any(|it| matches!(it, Item::Word(word) if BRACKETS.contains(&&**word)));
    let bare = Some(&solved.bare).filter(|bare| !bare.0.is_empty());
    let each = solved.wordings.iter().chain(bare).filter_map(|phrase| {
        let wanted = wanted(phrase);
        // Brackets matter only where they group the members of a list.
        let groups = has_brackets
            && phrase
                .0
                .iter()
                .any(|part| matches!(part, Part::Value { value, .. } if is_nested(value)));
        let counts = |word: &str| !JOINTS.contains(&word) && (groups || !BRACKETS.contains(&word));
        let line = line.iter().filter(|item| !matches!(item, Item::Word(word) if !counts(word)));
        let wanted =
            wanted.into_iter().filter(|it| !matches!(it, Wanted::Word(any) if !counts(&any[0])));
        slots(&line.collect_vec(), &wanted.collect_vec())
    });
    each.collect()
}

fn slots<'m>(mut line: &[&Item<'m>], mut wanted: &[Wanted<'m>]) -> Option<Vec<Slot<'m>>> {
    let is_word = |wanted: &Wanted, word: &str| matches!(wanted, Wanted::Word(any) if any.iter().any(|it| it == word));
    let mut slots = Vec::new();
    while let ([item, rest @ ..], [next, ..]) = (line, wanted) {
        let taken = match (item, next) {
            (Item::Word(word), _) => is_word(next, word).then_some(1)?,
            (Item::Number(printed, own), Wanted::Number(value, tie)) => {
                // A unit that is no part of the value must be the wording's next word.
                let label = match (&printed.measures[..], value) {
                    ([], _) | (_, Atom::Measured(_)) => Vec::new(),
                    ([_], _) if is_number(own.first()?) => {
                        own[1..].iter().map(String::as_str).collect()
                    }
                    _ => return None,
                };
                let spellings: &[&[&str]] = match printed.unit {
                    Some(Unit::Degrees) => &[&["°"], &["degrees"], &["degree"]],
                    Some(Unit::Percent) => &[&["%"], &["percent"], &["per", "cent"], &[]],
                    None => &[&label],
                };
                let follows = |words: &&&[&str]| {
                    words.len() < wanted.len()
                        && words.iter().zip(&wanted[1..]).all(|(word, it)| is_word(it, word))
                };
                let unit = spellings.iter().find(follows)?.len();
                let is_share = matches!(value, Atom::Number(it) if printed.fit(it).holds());
                let per_cent = printed.unit == Some(Unit::Percent) && !is_share;
                if per_cent && unit == 0 {
                    return None;
                }
                slots.push(Slot { printed, value: *value, tie: Tie { per_cent, ..tie.clone() } });
                1 + unit
            }
            (Item::Number(printed, _), _)
                if printed.unit.is_none()
                    && printed.measure().is_none()
                    && is_word(next, &printed.value.to_string()) =>
            {
                1
            }
            (Item::Number(_, own), _) => {
                let is_text = own.len() <= wanted.len()
                    && own.iter().zip(wanted).all(|(word, it)| is_word(it, word));
                is_text.then_some(own.len())?
            }
        };
        (line, wanted) = (rest, &wanted[taken..]);
    }
    (line.is_empty() && wanted.is_empty()).then_some(slots)
}

impl Slot<'_> {
    pub fn holds(&self) -> bool {
        states(self.printed, self.value)
    }
}

/// A sum that is followed by its value is that value, once.
fn items<'m>(document: &Document, says: &Range<usize>, mentions: &'m [Mention]) -> Vec<Item<'m>> {
    let (mut items, mut at) = (Vec::new(), says.start);
    let words = |range: Range<usize>| tokens(&document.words(&range));
    for (i, mention) in mentions.iter().enumerate() {
        let between = words(at.min(mention.range.start)..mention.range.start);
        let is_result = i > 0
            && between == ["="]
            && mentions[i - 1].form == Form::Working
            && mentions[i - 1].value == mention.value;
        match is_result {
            true => drop(items.pop()),
            false => items.extend(between.into_iter().map(Item::Word)),
        }
        let own = words(mention.range.clone()).into_iter().filter(|it| !JOINTS.contains(&&**it));
        items.push(Item::Number(mention, own.collect()));
        at = at.max(mention.range.end);
        // A mark that touches a number may make a factorial, a unit or a ratio, or stand for digits that are left out.
        let (before, after) = document.text.split_at(at);
        let is_ratio = after.strip_prefix(':').is_some_and(is_number);
        if is_ratio
            || before.ends_with(['!', '…', '⋯'])
            || after.starts_with(['\'', '’', '"', '”', '…', '⋯'])
        {
            items.push(Item::Word("!".into()));
        }
    }
    items.extend(words(at.min(says.end)..says.end).into_iter().map(Item::Word));
    items
}

fn wanted(phrase: &Phrase) -> Vec<Wanted<'_>> {
    let mut wanted = Vec::new();
    for part in &phrase.0 {
        match part {
            Part::Text(text) => wanted.extend(words(text)),
            Part::Key(any) => {
                wanted.push(Wanted::Word(any.iter().flat_map(|it| tokens(it)).collect()))
            }
            Part::Value { value, .. } if value.as_grid().is_some() => {
                wanted.extend(words("the grid"));
                wanted.push(Wanted::Word(vec!["below".into(), "above".into()]));
            }
            Part::Value { name, value, first, of } => {
                let mut tie = Tie { fact: name.clone(), item: *first, of: *of, per_cent: false };
                push_value(value, false, &mut tie, &mut wanted);
            }
        }
    }
    wanted
}

fn words<'p>(text: &str) -> impl Iterator<Item = Wanted<'p>> + use<'p> {
    // The article may open a sentence.
    let any = |word: String| if word == "a" { vec![word, "A".to_owned()] } else { vec![word] };
    tokens(text).into_iter().map(move |word| Wanted::Word(any(word)))
}

fn push_value<'p>(value: &'p Value, is_inner: bool, tie: &mut Tie, wanted: &mut Vec<Wanted<'p>>) {
    match (value.members(), value.atoms().first()) {
        (Some([]), _) => wanted.extend(words(&value.to_string())),
        (Some(members), _) => {
            wanted.extend(words(if is_inner { "(" } else { "" }));
            members.iter().for_each(|member| push_value(member, true, tie, wanted));
            wanted.extend(words(if is_inner { ")" } else { "" }));
        }
        (None, Some(&atom)) if atom.is_amount() => {
            wanted.push(Wanted::Number(atom, tie.clone()));
            tie.item += 1;
        }
        (None, _) => wanted.extend(words(&value.to_string())),
    }
}

fn is_nested(value: &Value) -> bool {
    value.members().is_some_and(|members| members.iter().any(|member| member.members().is_some()))
}
