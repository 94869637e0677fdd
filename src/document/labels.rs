//! The numbers of headings and theorems, and what cross-references print.
//!
//! They are no part of the text, and so never become claims.

use std::collections::HashMap;

use itertools::Itertools;

use super::{Block, Inset};

/// What a reader can say about numbers and labels.
#[derive(Debug)]
pub enum Labelling {
    /// The number of the block that has just started.
    Number(String),
    /// A label's name, and what it stands on if that one's number is certain.
    Label(String, Option<Target>),
    /// What the last inset prints.
    Reference(Reference),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Target {
    /// Such as "section" or "lemma".
    pub kind: String,
    pub number: String,
}

#[derive(Debug)]
pub enum Reference {
    Labels(Vec<String>, Citing),
    /// The value of a counter.
    Value(String),
}

/// How a reference words its target.
#[derive(Clone, Copy, Debug)]
pub enum Citing {
    Number,
    Bracketed,
    Kind,
    CapitalKind,
    /// By its page or its title, which are not known.
    Otherwise,
}

#[derive(Debug, Default)]
pub struct Labels {
    /// By the start of the block.
    numbers: HashMap<usize, String>,
    targets: HashMap<String, Option<Target>>,
    /// For each label, the start of the block that it stands in.
    places: HashMap<String, usize>,
    /// By the start of the inset.
    references: HashMap<usize, Reference>,
}

impl Labels {
    pub(super) fn add(&mut self, said: Labelling, block: Option<&Block>, inset: Option<&Inset>) {
        match said {
            Labelling::Number(number) => {
                self.numbers.extend(block.map(|block| (block.range.start, number)));
            }
            Labelling::Label(name, target) => {
                self.places.extend(block.map(|block| (name.clone(), block.range.start)));
                let known = self.targets.entry(name).or_insert_with(|| target.clone());
                known.take_if(|known| Some(&*known) != target.as_ref());
            }
            Labelling::Reference(reference) => {
                self.references.extend(inset.map(|inset| (inset.range.start, reference)));
            }
        }
    }

    pub fn number(&self, block: &Block) -> Option<&str> {
        self.numbers.get(&block.range.start).map(String::as_str)
    }

    /// Where a reference leads, if it names one label.
    pub fn destination(&self, inset: &Inset) -> Option<usize> {
        let Reference::Labels(names, _) = self.references.get(&inset.range.start)? else {
            return None;
        };
        self.places.get(names.iter().exactly_one().ok()?).copied()
    }

    /// What a reference prints. A label whose number is not certain gives its name, in brackets.
    pub fn shown(&self, inset: &Inset) -> Option<String> {
        Some(match self.references.get(&inset.range.start)? {
            Reference::Value(value) => value.clone(),
            Reference::Labels(names, citing) => {
                let cite = |name: &String| self.targets.get(name)?.as_ref()?.cited(*citing);
                names.iter().map(|it| cite(it).unwrap_or_else(|| format!("[{it}]"))).join(", ")
            }
        })
    }
}

impl Target {
    fn cited(&self, citing: Citing) -> Option<String> {
        let Self { kind, number } = self;
        Some(match citing {
            Citing::Number => number.clone(),
            Citing::Bracketed => format!("({number})"),
            Citing::Kind => format!("{kind} {number}"),
            Citing::CapitalKind => {
                let mut letters = kind.chars();
                format!("{}{} {number}", letters.next()?.to_uppercase(), letters.as_str())
            }
            Citing::Otherwise => return None,
        })
    }
}
