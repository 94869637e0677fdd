//! Parses the subjects that are not an agent's name: "I", "nobody", "both of us".

use super::parser::Parser;

#[derive(Clone, Copy)]
pub enum Quantifier {
    Nobody,
    Somebody,
    Everybody,
}

/// A subject that speaks of all the agents.
pub struct Group {
    /// Its tokens, parted by spaces.
    words: &'static str,
    pub quantifier: Quantifier,
    /// Whether it is only clear when there are two agents.
    pub is_of_two: bool,
}

const GROUPS: &[Group] = &[
    Group::of_any("nobody", Quantifier::Nobody),
    Group::of_any("no one", Quantifier::Nobody),
    Group::of_any("no - one", Quantifier::Nobody),
    Group::of_any("none of us", Quantifier::Nobody),
    Group::of_two("neither of us", Quantifier::Nobody),
    Group::of_any("somebody", Quantifier::Somebody),
    Group::of_any("someone", Quantifier::Somebody),
    Group::of_any("everybody", Quantifier::Everybody),
    Group::of_any("everyone", Quantifier::Everybody),
    Group::of_any("all of us", Quantifier::Everybody),
    Group::of_any("we all", Quantifier::Everybody),
    Group::of_two("both of us", Quantifier::Everybody),
    Group::of_two("we both", Quantifier::Everybody),
    Group::of_two("we", Quantifier::Everybody),
];

impl Group {
    const fn of_any(words: &'static str, quantifier: Quantifier) -> Self {
        Group { words, quantifier, is_of_two: false }
    }

    const fn of_two(words: &'static str, quantifier: Quantifier) -> Self {
        Group { words, quantifier, is_of_two: true }
    }

    pub fn named(subject: &str) -> Option<&'static Group> {
        let subject = subject.to_lowercase();
        GROUPS.iter().find(|group| group.words.replace(" - ", "-") == subject)
    }
}

pub fn is_first_person(word: &str) -> bool {
    ["i", "me"].iter().any(|pronoun| word.eq_ignore_ascii_case(pronoun))
}

impl Parser {
    /// How many tokens make the subject that starts so many places ahead.
    pub fn subject_length(&self, at: usize) -> Option<usize> {
        let group = GROUPS.iter().find_map(|group| self.phrase_at(at, &[group.words]));
        group.or(self.is_name(at).then_some(1))
    }
}
