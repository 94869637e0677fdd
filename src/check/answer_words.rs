//! The words of an Answer line, against the puzzle's own wording.

use std::ops::Range;

use itertools::Itertools;

use super::Misworded;
use crate::puzzles::{Part, Phrase};

/// Words that say nothing of what a value is.
const FILLERS: &str = "a an the and or of to in on at by for from with is are was were be it its they there that which \
    so all only just exactly about roughly nearly approximately then as see shown above below figure total altogether answer";
/// Words that deny what follows within a few words, and those that make the very next value a bound.
const NEGATORS: [&str; 12] = [
    "not", "no", "never", "cannot", "cant", "isnt", "arent", "doesnt", "neither", "nor", "without",
    "except",
];
const BOUNDS: [&str; 12] =
    ["than", "least", "most", "over", "under", "≠", "<", ">", "≤", "≥", "±", "∓"];
/// Words that spoil a line wherever they stand.
const SPOILERS: [&str; 7] = ["wrong", "false", "incorrect", "impossible", "half", "±", "‰"];

/// Words that make another quantity of a value that they stand next to.
const SCALERS: [&str; 8] =
    ["square", "cubic", "squared", "cubed", "twice", "thrice", "dozen", "score"];

/// A number or a text in the line.
pub struct Found<'a> {
    pub range: Range<usize>,
    pub role: Role<'a>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Role<'a> {
    /// It gives a value of the answer, by name.
    Value(&'a str),
    /// It repeats a value, or is a parameter.
    Harmless,
    Other,
}

#[derive(PartialEq)]
enum Item<'a> {
    Number(Role<'a>),
    Word(String),
    Stop,
}

struct Key<'a> {
    words: &'a [String],
    /// The value that it directly follows, and so is the unit of.
    unit_of: Option<&'a str>,
}

pub struct Words<'a> {
    items: Vec<(Item<'a>, &'a str)>,
    keys: Vec<Key<'a>>,
    /// Every word of the wording.
    own: Vec<String>,
}

/// A word without its case, its plural or its possessive.
fn stem(word: &str) -> String {
    let word = word.replace(['\'', '’'], "").to_lowercase();
    let singular = word.strip_suffix('s').filter(|rest| rest.len() > 2 && !rest.ends_with('s'));
    singular.map_or_else(|| word.clone(), str::to_owned)
}

fn is_stem_of_any(word: &str, list: impl IntoIterator<Item = impl AsRef<str>>) -> bool {
    list.into_iter().any(|other| stem(other.as_ref()) == word)
}

/// The words and stops of a text. A lone letter is a variable, unless it comes straight after a number.
fn items<'a>(text: &'a str) -> impl Iterator<Item = (Item<'a>, &'a str)> {
    let is_letter = |c: char| c.is_alphabetic() || "'’".contains(c);
    let (mut rest, whole) = (text, text.len());
    let pieces = std::iter::from_fn(move || {
        let (first, opens) = (rest.chars().next()?, text[..whole - rest.len()].trim().is_empty());
        let word = rest.find(|c| !is_letter(c)).unwrap_or(rest.len());
        let piece = rest.split_at(word.max(first.len_utf8()));
        rest = piece.1;
        Some((piece.0, opens))
    });
    pieces.filter_map(|(piece, opens)| match piece {
        "," | ";" | ":" | "." | "(" | ")" | "—" => Some((Item::Stop, piece)),
        _ if BOUNDS.contains(&piece) || SPOILERS.contains(&piece) => {
            Some((Item::Word(stem(piece)), piece))
        }
        _ if piece.chars().filter(|c| c.is_alphabetic()).count() > usize::from(!opens) => {
            Some((Item::Word(stem(piece)), piece))
        }
        _ => None,
    })
}

impl<'a> Words<'a> {
    /// `printed` must be in order.
    pub fn new(text: &'a str, printed: &[Found<'a>], wording: &'a Phrase) -> Self {
        let (mut line, mut at) = (Self { items: Vec::new(), keys: Vec::new(), own: Vec::new() }, 0);
        for Found { range, role } in printed {
            line.items.extend(items(&text[at.min(range.start)..range.start]));
            line.items.push((Item::Number(*role), &text[range.clone()]));
            at = at.max(range.end);
        }
        line.items.extend(items(&text[at..]));
        let mut last_value = None;
        for part in &wording.0 {
            match part {
                Part::Value { name, .. } => last_value = Some(name.as_str()),
                Part::Text(text) => {
                    last_value = last_value
                        .filter(|_| !text.contains(|c: char| !c.is_whitespace() && c != '%'));
                    line.own.extend(items(text).map(|(_, word)| stem(word)));
                }
                Part::Key(words) => {
                    line.own.extend(words.iter().map(|word| stem(word)));
                    line.keys.push(Key { words, unit_of: last_value.take() });
                }
            }
        }
        line
    }

    /// The words that matter which the line has.
    pub fn keys_present(&self) -> Vec<String> {
        self.keys
            .iter()
            .filter(|key| self.find(key, 0).is_some())
            .map(|key| key.words[0].clone())
            .collect()
    }

    pub fn fault(&self) -> Option<Misworded> {
        let is_worded = !self.own.is_empty();
        self.denial(is_worded).or_else(|| {
            is_worded.then(|| {
                self.displaced_unit().or_else(|| self.missing_key()).or_else(|| self.rival())
            })?
        })
    }

    fn word(&self, i: usize) -> Option<&str> {
        if let (Item::Word(word), _) = self.items.get(i)? { Some(word) } else { None }
    }

    fn is_key(&self, key: &Key, i: usize) -> bool {
        self.word(i).is_some_and(|word| is_stem_of_any(word, key.words))
    }

    fn find(&self, key: &Key, from: usize) -> Option<usize> {
        (from..self.items.len()).find(|&i| self.is_key(key, i))
    }

    fn has_meaning(&self, i: usize) -> bool {
        self.word(i).is_some_and(|word| !is_stem_of_any(word, FILLERS.split_whitespace()))
    }

    /// Whether a word is one of these, and not one of the wording's own.
    fn is_foreign_word_of(&self, i: usize, list: &[&str]) -> bool {
        self.word(i).is_some_and(|word| {
            is_stem_of_any(word, list) && !self.own.iter().any(|own| own == word)
        })
    }

    /// The word that denies what stands at a position.
    fn denier(&self, i: usize) -> Option<usize> {
        let mut clause = (0..i).rev().take(3).take_while(|&before| self.word(before).is_some());
        clause.find(|&before| {
            let is_next = !(before + 1..i)
                .any(|between| self.has_meaning(between) || self.word(between) == Some("the"));
            self.is_foreign_word_of(before, &NEGATORS)
                || is_next && self.is_foreign_word_of(before, &BOUNDS)
        })
    }

    /// Without a wording there is no telling which words belong, so only a plain denial counts.
    fn denial(&self, is_worded: bool) -> Option<Misworded> {
        let is_value = |i: usize| matches!(self.items[i].0, Item::Number(Role::Value(_)));
        let has_values = (0..self.items.len()).any(is_value);
        let found = (0..self.items.len()).find_map(|i| match is_value(i) {
            true if !is_worded => i
                .checked_sub(1)
                .filter(|&before| self.is_foreign_word_of(before, &["not", "≠", "<", ">", "±"])),
            true => self.denier(i),
            false => {
                let mut neighbours =
                    [i.wrapping_sub(1), i + 1].into_iter().filter(|&i| i < self.items.len());
                let spoils = self.is_foreign_word_of(i, &SPOILERS)
                    || self.is_foreign_word_of(i, &SCALERS) && neighbours.any(is_value)
                    || !has_values && self.is_foreign_word_of(i, &NEGATORS);
                (is_worded && spoils).then_some(i)
            }
        });
        found.map(|i| Misworded::Denies(self.items[i].1.to_owned()))
    }

    /// Words that directly follow a value must include its unit, or be the wording's next words.
    fn displaced_unit(&self) -> Option<Misworded> {
        self.keys.iter().find_map(|key| {
            let value = Item::Number(Role::Value(key.unit_of?));
            let after = 1 + self.items.iter().rposition(|(item, _)| *item == value)?;
            let is_a_unit =
                self.keys.iter().any(|other| other.unit_of.is_some() && self.is_key(other, after));
            let belongs =
                self.word(after).is_some_and(|word| self.own.iter().any(|own| own == word))
                    && !is_a_unit;
            let mut phrase = (after..).take_while(|&i| self.has_meaning(i));
            (self.has_meaning(after) && !belongs && !phrase.any(|i| self.is_key(key, i))).then(
                || Misworded::InPlaceOf {
                    found: self.items[after].1.to_owned(),
                    wanted: key.words[0].clone(),
                },
            )
        })
    }

    /// A bare value needs no words. Otherwise the units keep their order, and so do the other keys.
    fn missing_key(&self) -> Option<Misworded> {
        let positions = 0..self.items.len();
        let is_foreign = |i: usize| {
            self.has_meaning(i) && !self.own.iter().any(|own| Some(own.as_str()) == self.word(i))
        };
        let has_foreign = positions.clone().any(is_foreign);
        let has_values =
            self.items.iter().any(|(item, _)| matches!(item, Item::Number(Role::Value(_))));
        let has_any = !self.keys_present().is_empty();
        [true, false].into_iter().find_map(|units| {
            let keys = self.keys.iter().filter(|key| key.unit_of.is_some() == units).collect_vec();
            let some_present = keys.iter().any(|key| self.find(key, 0).is_some());
            let is_needed = !has_values
                || if units { has_foreign && !has_any } else { has_foreign || some_present };
            let mut from = 0;
            keys.iter().find_map(|key| {
                let is_repeat = keys.iter().filter(|other| other.words == key.words).count() > 1;
                match (self.find(key, from), self.find(key, 0)) {
                    (Some(at), _) => from = at + 1,
                    (None, Some(_)) if !is_repeat => {
                        return Some(Misworded::OutOfOrder(key.words[0].clone()));
                    }
                    (None, None) if is_needed => {
                        return Some(Misworded::Lacks(key.words[0].clone()));
                    }
                    _ => {}
                }
                None
            })
        })
    }

    /// Another number that is offered as the answer, as in "511 or 2926".
    fn rival(&self) -> Option<Misworded> {
        let first =
            self.items.iter().position(|(item, _)| matches!(item, Item::Number(Role::Value(_))))?;
        let is_rival = |&i: &usize| {
            let has_unit =
                self.keys.iter().any(|key| key.unit_of.is_some() && self.is_key(key, i + 1));
            let is_offered =
                i == 0 || self.word(i - 1).is_none_or(|word| ["or", "answer"].contains(&word));
            let is_bare = self.word(i + 1).is_none_or(|word| word == "or");
            self.items[i].0 == Item::Number(Role::Other)
                && self.denier(i).is_none()
                && (is_offered && is_bare || i < first && has_unit)
        };
        (0..self.items.len()).find(is_rival).map(|i| Misworded::Rival(self.items[i].1.to_owned()))
    }
}
