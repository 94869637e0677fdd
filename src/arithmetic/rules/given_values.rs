//! Letters and functions that are given a meaning, and then used while it is plainly in force.

use std::collections::BTreeSet;

use itertools::Itertools;

use super::{How, Rule};
use crate::arithmetic::clause::{Clause, clauses};
use crate::arithmetic::other_numbers::may_be_other_numbers;
use crate::arithmetic::sentence::{has_any, has_only, is_among, words};
use crate::arithmetic::substitution::{Meaning, Meanings, compare};
use crate::arithmetic::{Finding, Passage};
use crate::document::{Block, Role};
use crate::notation::{Expr, Kind, Relation, letters};

pub const RULE: Rule = Rule {
    name: "given-values",
    example: r"Let $p = 13$. Then $p^2 = 169$.",
    how: How::Passage(find),
};

const GIVING: &str = "let letting take taking set setting put putting choose choosing pick fix \
    define defined given suppose assume consider substitute substituting plugging using here";
/// What these give lasts only for its sentence.
const SUPPOSING: &str = "if when for with at where since";
const CONCLUDING: &str = "then so thus hence therefore get gets gives yields have obtain find";
/// After these, the letters may stand for something else.
const TURNING: &str = "all any every each general generally arbitrary another other otherwise \
    instead next case exercise problem example question solve solving equation want need seek \
    whether unless would not until change changes changed increase increases decrease decreases \
    double doubles doubling replace replacing swap new after later again similarly but or such \
    which must should require requires";
const MOST_LETTERS: usize = 50;

fn find(passage: &Passage) -> Vec<Finding> {
    let (mut findings, mut scope) = (Vec::new(), Scope::default());
    for block in passage.blocks {
        if scope.values.0.is_empty() && !may_give(&passage.document.text[block.range.clone()]) {
            continue;
        }
        let clauses = clauses(passage, block);
        if clauses.first().is_none_or(|first| !carries_on(block, first)) {
            scope = Scope::default();
        }
        for (i, clause) in clauses.iter().enumerate() {
            scope.read_words(&clause.before);
            // As in n = 1, 2, 3, or a formula with a range of validity beside it.
            let is_listed = clauses.get(i + 1).is_some_and(|next| {
                !next.equates() && has_only(&next.before, "and or") && !next.before.contains('.')
            });
            let found = scope.read_clause(passage, block, clause, is_listed);
            let is_sure = || is_conclusion(clause, clauses.get(i + 1));
            findings.extend(found.into_iter().filter(|found| found.decision.holds || is_sure()));
        }
        clauses.last().into_iter().for_each(|last| scope.read_words(&last.after));
    }
    findings
}

/// A quick test for a word that gives a value, or the head of a function.
fn may_give(text: &str) -> bool {
    text.contains('=')
        && (text.contains(")=") || text.contains(") =") || {
            let text = text.to_lowercase();
            has_any(&text, GIVING) || has_any(&text, SUPPOSING)
        })
}

/// Whether a clause is drawn from what was given, and is no new equation, as "the line 2x = 10" is.
fn is_conclusion(clause: &Clause, next: Option<&Clause>) -> bool {
    const LEADING: &str = "and that now is are be compute calculate see clearly also indeed";
    let phrase = clause.before.rsplit(['.', ',']).next().unwrap_or_default();
    let is_condition = has_any(phrase, "if when") && !has_any(phrase, "then");
    let lead = clause.before.rsplit('.').next().and_then(|lead| words(lead).next_back());
    let is_solved = next.is_some_and(|next| {
        matches!(next.side(0), Some(Expr::Variable(name)) if letters(clause.side(0)).contains(&**name))
            && !next.before.contains(['.', ';'])
            && !has_any(&next.before, SUPPOSING)
    });
    let is_named = matches!(clause.side(0), Some(Expr::Variable(_)));
    is_named
        || !is_solved
            && !is_condition
            && lead.is_none_or(|word| is_among(word, CONCLUDING) || is_among(word, LEADING))
}

/// Whether a paragraph goes on from the last, with a display or a word such as "then".
fn carries_on(block: &Block, first: &Clause) -> bool {
    let goes_on = |word| is_among(word, CONCLUDING) || is_among(word, "and we now it this");
    block.role == Role::Paragraph && words(&first.before).next().is_none_or(goes_on)
}

#[derive(Clone, Copy, Default, PartialEq)]
enum Mood {
    #[default]
    Stating,
    Giving,
    Supposing,
}

#[derive(Default)]
struct Scope {
    values: Meanings,
    mood: Mood,
    /// The letters that were worked out from others.
    derived: Vec<String>,
    /// The letters that lapse at the end of the sentence.
    supposed: Vec<String>,
    /// The letters given since the last conclusion or full stop.
    fresh: BTreeSet<String>,
    has_other_numbers: bool,
}

impl Scope {
    /// Reads the words between two clauses.
    fn read_words(&mut self, text: &str) {
        self.has_other_numbers |= may_be_other_numbers(text);
        for (i, part) in text.split(['.', ';', '?', '!']).enumerate() {
            if i > 0 {
                std::mem::take(&mut self.supposed).iter().for_each(|name| self.forget(name));
                self.conclude();
            }
            for word in words(part) {
                if is_among(word, TURNING) || self.values.0.len() > MOST_LETTERS {
                    self.values.0.clear();
                    self.mood = Mood::Stating;
                } else if is_among(word, GIVING) {
                    self.mood = Mood::Giving;
                } else if is_among(word, SUPPOSING) && self.mood == Mood::Stating {
                    self.mood = Mood::Supposing;
                } else if is_among(word, CONCLUDING) {
                    self.conclude();
                }
            }
        }
    }

    fn conclude(&mut self) {
        self.mood = Mood::Stating;
        self.fresh.clear();
    }

    fn forget(&mut self, name: &str) {
        if self.values.0.remove(name).is_some() {
            for name in self.derived.drain(..) {
                self.values.0.remove(&name);
            }
        }
    }

    fn read_clause(
        &mut self,
        passage: &Passage,
        block: &Block,
        clause: &Clause,
        is_listed: bool,
    ) -> Vec<Finding> {
        if !clause.is_relation() {
            return Vec::new();
        }
        let is_plain = clause.equates() && clause.is_complete() && !is_listed;
        if let Some((name, meaning)) = function(clause) {
            self.forget(name);
            if self.fresh.insert(name.to_owned()) && is_plain && !clause.starts_row {
                self.values.0.insert(name.to_owned(), meaning);
            }
            return Vec::new();
        }
        if let Some(Expr::Variable(name)) = clause.side(0) {
            // In x = x + 1, the letter changes.
            if letters(clause.chain.sides[1..].iter().flat_map(|side| &side.expr)).contains(&**name)
            {
                self.forget(name);
            }
            let findings = self.judge(passage, block, clause);
            let is_right = findings.iter().all(|finding| finding.decision.holds);
            self.assign(name, clause, is_plain && is_right);
            return findings;
        }
        let follows_comma = self.mood == Mood::Supposing
            && clause.before.trim() == ","
            && !clause.after.trim_start().starts_with(|c: char| c == ',' || c.is_alphabetic());
        if self.mood == Mood::Stating || follows_comma {
            return self.judge(passage, block, clause);
        }
        // A condition on some letters gives them anew.
        for token in clause.chain.sides.iter().flat_map(|side| &side.tokens) {
            if let Kind::Letter(name) = &token.kind {
                self.forget(name);
            }
        }
        Vec::new()
    }

    fn assign(&mut self, name: &str, clause: &Clause, is_plain: bool) {
        let value = clause.side(1).and_then(|side| self.values.fill(side));
        let is_derived = !letters(clause.side(1)).is_empty();
        let is_first = self.fresh.insert(name.to_owned());
        self.forget(name);
        let is_given = self.mood != Mood::Stating || is_derived;
        let is_exact = clause.chain.relations[0] == Relation::Equal;
        let Some(value) = value.filter(|_| is_plain && is_first && is_given && is_exact) else {
            return;
        };
        self.values.set(name, value);
        if is_derived {
            self.derived.push(name.to_owned());
        }
        if self.mood == Mood::Supposing {
            self.supposed.push(name.to_owned());
        }
    }

    /// Each link between working with letters and a side with none.
    fn judge(&self, passage: &Passage, block: &Block, clause: &Clause) -> Vec<Finding> {
        if self.values.0.is_empty() || self.has_other_numbers || !clause.equates() {
            return Vec::new();
        }
        let findings = clause.chain.links().filter_map(|link| {
            let mut sides = [link.left.expr.as_ref()?, link.right.expr.as_ref()?];
            sides.sort_by_key(|side| letters([*side]).is_empty());
            let [worked, printed] = sides;
            let used = letters([worked]);
            let is_use = !used.is_empty() && !matches!(worked, Expr::Variable(_));
            (is_use && letters([printed]).is_empty()).then_some(())?;
            let decision = compare(&self.values.fill(worked)?, link.relation, printed)?;
            // What is said later in the sentence may give the letters other values.
            let after = passage.sentence(block, &clause.range).after;
            let has_proviso = has_any(&after, "if when whenever where for unless has only")
                || may_be_other_numbers(&after);
            (decision.holds || !has_proviso).then_some(())?;
            let names = used.iter().join(", ");
            let note = format!("with {names} as given, it comes to {}", decision.computed);
            Some(passage.finding(block, link.range(), decision.holds, decision.computed, note))
        });
        findings.collect()
    }
}

/// A definition such as f(x, y) = x + 2y.
fn function(clause: &Clause) -> Option<(&str, Meaning)> {
    let Expr::Call(name, arguments) = clause.side(0)? else { return None };
    let parameter = |argument: &Expr| match argument {
        Expr::Variable(name) => Some(name.clone()),
        _ => None,
    };
    let parameters: Vec<String> = arguments.iter().map(parameter).collect::<Option<_>>()?;
    let body = clause.side(1)?;
    let used = letters([body]);
    let defines = parameters.iter().all(|parameter| used.contains(&**parameter))
        && parameters.iter().all_unique()
        && !used.contains(&**name);
    defines.then(|| (name.as_str(), Meaning { parameters, body: body.clone() }))
}
