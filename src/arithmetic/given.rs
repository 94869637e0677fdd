//! Keeps track of the letters and functions that the text defines, as in "let x = 3" or f(x,
//! y) = x + 2y, and forgets them once they may no longer apply.

use std::collections::BTreeSet;
use std::ops::Range;

use itertools::Itertools;

use super::clause::Clause;
use super::evidence::may_be_other_numbers;
use super::substitution::{Meaning, Meanings};
use crate::document::{Block, Role};
use crate::notation::{Class, Expr, Kind, Relation, has_any, has_only, is_among, letters, words};

const MOST_LETTERS: usize = 50;

#[derive(Clone, Copy, Default, PartialEq)]
enum Mood {
    #[default]
    Stating,
    Giving,
    Supposing,
}

#[derive(Default)]
pub struct Given {
    values: Meanings,
    mood: Mood,
    /// The letters that were worked out from others.
    derived: Vec<String>,
    /// The letters that lapse at the end of the sentence.
    supposed: Vec<String>,
    /// The letters given since the last conclusion or full stop.
    fresh: BTreeSet<String>,
    /// The letters whose values were only stated, with no word such as "let".
    stated: BTreeSet<String>,
    has_other_numbers: bool,
    /// Whether the values serve the clause at hand.
    serves: bool,
    /// Whether that is drawn from them, and is no new equation, as "the line 2x = 10" is.
    pub concludes: bool,
    /// The left side of the clause before, what that ended with, and where.
    pub last: Option<(Range<usize>, Expr, usize)>,
}

fn is_concluding(word: &str) -> bool {
    Class::Therefore.has(word) || Class::Yielding.has(word)
}

impl Given {
    /// The values that the clause at hand may use.
    pub fn values(&self) -> Option<&Meanings> {
        self.serves.then_some(&self.values)
    }

    /// Values last only into a paragraph that goes on with a display, or a word such as "then".
    pub fn open(&mut self, block: &Block, clauses: &[Clause]) {
        let goes_on = |word| is_concluding(word) || is_among(word, "and we now it this");
        let is_paragraph = block.role == Role::Paragraph && !clauses.is_empty();
        let has_letters = clauses.iter().flat_map(Clause::tokens).any(|it| it.kind.is_letter());
        if !(is_paragraph && has_letters && words(clauses[0].before).next().is_none_or(goes_on)) {
            *self = Self { last: self.last.take().filter(|_| is_paragraph), ..Self::default() };
        }
    }

    /// Reads the words between two clauses.
    pub fn read_words(&mut self, text: &str) {
        self.has_other_numbers |= may_be_other_numbers(text);
        for (i, part) in text.split(['.', ';', '?', '!']).enumerate() {
            if i > 0 {
                std::mem::take(&mut self.supposed).iter().for_each(|name| self.forget(name));
                (self.mood, self.fresh) = Default::default();
            }
            for word in words(part) {
                if Class::Turning.has(word) || self.values.0.len() > MOST_LETTERS {
                    (self.mood, self.values) = Default::default();
                } else if Class::Giving.has(word) {
                    self.mood = Mood::Giving;
                } else if Class::Supposing.has(word) && self.mood == Mood::Stating {
                    self.mood = Mood::Supposing;
                } else if is_concluding(word) {
                    (self.mood, self.fresh) = Default::default();
                }
            }
        }
    }

    fn forget(&mut self, name: &str) {
        self.stated.remove(name);
        if self.values.0.remove(name).is_some() {
            self.values.0.retain(|name, _| !self.derived.contains(name));
            self.derived.clear();
        }
    }

    fn uses(&self, clause: &Clause) -> bool {
        let follows_comma = self.mood == Mood::Supposing
            && clause.before.trim() == ","
            && !clause.after.trim_start().starts_with(|c: char| c == ',' || c.is_alphabetic());
        self.mood == Mood::Stating || follows_comma || clause.subject().is_some()
    }

    /// Reads up to a clause, which is about to be judged.
    pub fn come_to(&mut self, clause: &Clause, next: Option<&Clause>) {
        self.read_words(clause.before);
        if let Some(name) = clause.subject().or_else(|| Some(function(clause)?.0)) {
            self.forget(name);
        }
        self.serves = !self.values.0.is_empty() && !self.has_other_numbers && self.uses(clause);
        if !self.serves {
            return;
        }
        // A value that was only stated, as a root is, serves only what is said to follow from it.
        let used = letters(clause.chain.sides.iter().flat_map(|side| &side.expr));
        self.serves = Class::Therefore.is_in(clause.before)
            || !used.iter().any(|it| self.stated.contains(*it));

        let phrase = clause.before.rsplit(['.', ',']).next().unwrap_or_default();
        let is_condition = has_any(phrase, "if when") && !has_any(phrase, "then");
        let is_solved = next.is_some_and(|next| {
            next.subject().is_some_and(|name| letters(clause.side(0)).contains(name))
                && !next.before.contains(['.', ';'])
                && !Class::Supposing.is_in(next.before)
        });
        let lead = clause.before.rsplit('.').next().and_then(|lead| words(lead).next_back());
        let leads = |word| {
            is_concluding(word)
                || is_among(
                    word,
                    "and that now is are be compute calculate see clearly also indeed",
                )
        };
        self.concludes =
            clause.subject().is_some() || !is_solved && !is_condition && lead.is_none_or(leads);
    }

    /// Takes in what a clause gives, once it has been judged.
    pub fn learn(&mut self, clause: &Clause, next: Option<&Clause>, is_right: bool) {
        let result = clause
            .side(clause.chain.relations.len())
            .filter(|it| clause.equates() && letters([*it]).is_empty());
        self.last =
            result.map(|it| (clause.chain.sides[0].range.clone(), it.clone(), clause.range.end));
        self.serves = false;
        if !clause.is_relation() {
            return;
        }
        // As in n = 1, 2, 3, or a formula with a range of validity beside it.
        let is_listed = next.is_some_and(|next| {
            !next.equates() && has_only(next.before, "and or") && !next.before.contains('.')
        });
        let is_plain = clause.equates() && clause.is_complete() && !is_listed && is_right;
        if let Some((name, meaning)) = function(clause) {
            if self.fresh.insert(name.to_owned()) && is_plain && !clause.starts_row {
                self.values.0.insert(name.to_owned(), meaning);
            }
        } else if let Some(name) = clause.subject() {
            if self.fresh.insert(name.to_owned())
                && is_plain
                && clause.chain.relations[0] == Relation::Equal
                && let Some(value) = clause.side(1)
            {
                self.assign(name, value);
            }
        } else if self.uses(clause) {
            // A value that was only stated lasts for one conclusion, since it may be one root of two.
            std::mem::take(&mut self.stated).iter().for_each(|name| self.forget(name));
        } else {
            // A condition on some letters gives them anew.
            for token in clause.tokens() {
                if let Kind::Letter(name) = &token.kind {
                    self.forget(name);
                }
            }
        }
    }

    fn assign(&mut self, name: &str, value: &Expr) {
        let Some(body) = self.values.fill(value) else { return };
        let used = letters([value]);
        self.values.set(name, body);
        if self.mood == Mood::Stating && used.is_empty()
            || used.iter().any(|it| self.stated.contains(*it))
        {
            self.stated.insert(name.to_owned());
        }
        self.derived.extend((!used.is_empty()).then(|| name.to_owned()));
        self.supposed.extend((self.mood == Mood::Supposing).then(|| name.to_owned()));
    }
}

/// A definition such as f(x, y) = x + 2y.
fn function<'a>(clause: &'a Clause) -> Option<(&'a str, Meaning)> {
    let (Expr::Call(name, arguments), body) = (clause.side(0)?, clause.side(1)?) else {
        return None;
    };
    let parameter =
        |it: &Expr| if let Expr::Variable(name) = it { Some(name.to_string()) } else { None };
    let parameters: Vec<String> = arguments.iter().map(parameter).collect::<Option<_>>()?;
    let used = letters([body]);
    let defines = parameters.iter().all(|parameter| used.contains(&**parameter))
        && parameters.iter().all_unique()
        && !used.contains(&**name);
    defines.then(|| (&**name, Meaning { parameters, body: body.clone() }))
}
