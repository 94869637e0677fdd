//! Letters and functions that are given a meaning, and then used while it is plainly in force.

use std::collections::BTreeSet;
use std::rc::Rc;

use itertools::Itertools;

use super::{How, Rule, vectors};
use crate::arithmetic::clause::Clause;
use crate::arithmetic::other_numbers::may_be_other_numbers;
use crate::arithmetic::sentence::{has_any, has_only, is_among, words};
use crate::arithmetic::substitution::{Meaning, Meanings, compare, compare_modulo};
use crate::arithmetic::{Finding, Passage};
use crate::document::{Block, Role};
use crate::notation::{Expr, Kind, Relation, Token, letters, outermost};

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
    let mut above: Option<Rc<[Clause]>> = None;
    for block in passage.blocks {
        let clauses = passage.clauses(block);
        let earlier = above.replace(clauses.clone()).filter(|_| block.role == Role::Paragraph);
        let mut previous = earlier.as_deref().and_then(<[Clause]>::last);
        let has_letters = clauses.iter().any(Clause::has_letter);
        if !has_letters || !carries_on(block, &clauses[0]) {
            scope = Scope::default();
        }
        for (i, clause) in clauses.iter().enumerate() {
            scope.read_words(&clause.before);
            // As in n = 1, 2, 3, or a formula with a range of validity beside it.
            let is_listed = clauses.get(i + 1).is_some_and(|next| {
                !next.equates() && has_only(&next.before, "and or") && !next.before.contains('.')
            });
            let found = scope.read_clause(passage, block, clause, is_listed);
            let is_unsure = || !is_conclusion(clause, clauses.get(i + 1));
            findings.extend(found.into_iter().map(|found| found.unless(is_unsure)));
            findings.extend(
                previous.replace(clause).and_then(|it| restated(passage, block, it, clause)),
            );
        }
        clauses.last().into_iter().for_each(|last| scope.read_words(&last.after));
    }
    findings
}

/// A result that follows its working and repeats its left side: P = 3/8, and so P ≈ 0.375.
fn restated(passage: &Passage, block: &Block, first: &Clause, clause: &Clause) -> Option<Finding> {
    const LINKING: &str = "so thus hence therefore this which that it is comes out to gives we get";
    (first.equates() && clause.equates() && clause.is_complete()).then_some(())?;
    let [old, new] = [first, clause].map(|it| it.chain.sides[0].tokens.iter().map(|it| &it.kind));
    let is_named = old.clone().any(|kind| matches!(kind, Kind::Letter(_)));
    let [name, same] =
        [first, clause].map(|it| &passage.document.text[it.chain.sides[0].range.clone()]);
    (is_named && old.eq(new) && name == same).then_some(())?;
    let (worked, printed) = (first.chain.sides.last()?.expr.as_ref()?, clause.side(1)?);
    let between = passage.document.text.get(first.range.end..clause.range.start)?;
    let is_next = clause.starts_row || between.contains('\n') || words(between).next().is_some();
    let is_result = printed.is_literal()
        && (!worked.is_literal() || printed.is_decimal() && worked.precision().is_none());
    (is_next && is_result && has_only(between, LINKING) && letters([worked]).is_empty())
        .then_some(())?;
    let (range, relation) =
        (clause.range.start..clause.chain.sides[1].range.end, clause.chain.relations[0]);
    let Some(decision) = compare(worked, relation, printed) else {
        return Some(Finding::unsure(range));
    };
    let note = format!("as given just before, it comes to {}", decision.computed);
    // With no word between them, they may be two roots or two cases.
    let may_be_listed = || {
        relation == Relation::Equal
            && words(between).next().is_none()
            && (worked.is_literal() || clause.chain.relations.len() > 1)
    };
    Some(
        passage
            .finding(block, range, decision.holds, decision.computed, note)
            .unless(may_be_listed),
    )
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
    let is_named = clause.equates() && matches!(clause.side(0), Some(Expr::Variable(_)));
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
    /// The letters whose values were only stated, with no word such as "let".
    stated: BTreeSet<String>,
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
        self.stated.remove(name);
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
        if let Some(Expr::Variable(name)) = clause.side(0).filter(|_| {
            clause.chain.relations[0].equates()
                && clause.chain.sides.iter().all(|side| side.modulus.is_none())
        }) {
            self.forget(name);
            let findings = self.judge(passage, block, clause);
            let is_right = findings.iter().all(|finding| finding.decision.holds);
            self.assign(&passage.document.text, name, clause, is_plain && is_right);
            return findings;
        }
        let follows_comma = self.mood == Mood::Supposing
            && clause.before.trim() == ","
            && !clause.after.trim_start().starts_with(|c: char| c == ',' || c.is_alphabetic());
        if self.mood == Mood::Stating || follows_comma {
            let findings = self.judge(passage, block, clause);
            // A value that was only stated lasts for one conclusion, since it may be one root of two.
            std::mem::take(&mut self.stated).iter().for_each(|name| self.forget(name));
            return findings;
        }
        // A condition on some letters gives them anew.
        for token in clause.chain.sides.iter().flat_map(|side| &side.tokens) {
            if let Kind::Letter(name) = &token.kind {
                self.forget(name);
            }
        }
        Vec::new()
    }

    fn assign(&mut self, text: &str, name: &str, clause: &Clause, is_plain: bool) {
        let side = &clause.chain.sides[1];
        let is_derived = side.tokens.iter().any(|token| matches!(token.kind, Kind::Letter(_)));
        let is_first = self.fresh.insert(name.to_owned());
        if !(is_plain && is_first && clause.chain.relations[0] == Relation::Equal) {
            return;
        }
        let mut tokens = self.values.write_out(&side.tokens).unwrap_or_default();
        let body = match side.expr.as_ref().and_then(|expr| self.values.fill(expr)) {
            Some(body) => body,
            // An array is no expression, and is kept as it is written.
            None if !is_derived && vectors::is_array(text, &tokens) && is_group(&tokens) => {
                Expr::Dots
            }
            None => return,
        };
        if body != Expr::Dots {
            let brace = |sign| Token { kind: Kind::Sign(sign), ..side.tokens[0].clone() };
            tokens = [vec![brace('{')], tokens, vec![brace('}')]].concat();
        }
        self.values.0.insert(name.to_owned(), Meaning { parameters: Vec::new(), body, tokens });
        if self.mood == Mood::Stating && !is_derived
            || letters(&side.expr).iter().any(|it| self.stated.contains(*it))
        {
            self.stated.insert(name.to_owned());
        }
        if is_derived {
            self.derived.push(name.to_owned());
        }
        if self.mood == Mood::Supposing {
            self.supposed.push(name.to_owned());
        }
    }

    /// Each link whose letters all have values.
    fn judge(&self, passage: &Passage, block: &Block, clause: &Clause) -> Vec<Finding> {
        let chain = &clause.chain;
        // A value that was only stated, as a root is, serves only what is said to follow from it.
        let used = letters(chain.sides.iter().flat_map(|side| &side.expr));
        let is_apart = used.iter().any(|name| self.stated.contains(*name))
            && !has_any(&clause.before, "then so thus hence therefore");
        if self.values.0.is_empty() || self.has_other_numbers || is_apart {
            return Vec::new();
        }
        let of_numbers = chain.links().filter_map(|link| {
            let mut sides = [link.left.expr.as_ref()?, link.right.expr.as_ref()?];
            let names = letters(sides.into_iter().chain(link.modulus())).iter().join(", ");
            (!names.is_empty()).then_some(())?;
            if link.relation.equates() {
                sides.sort_by_key(|side| letters([*side]).is_empty());
            }
            let [worked, printed] = [self.values.fill(sides[0])?, self.values.fill(sides[1])?];
            let modulus = match link.modulus() {
                Some(modulus) => Some(self.values.fill(modulus)?),
                None => None,
            };
            let Some(decision) = compare_modulo(&worked, link.relation, &printed, modulus.as_ref())
            else {
                return Some(Finding::unsure(link.range()));
            };
            let note = format!("with {names} as given, it comes to {}", decision.computed);
            Some(passage.finding(block, link.range(), decision.holds, decision.computed, note))
        });
        let mut findings = of_numbers.collect_vec();
        if self.values.0.values().any(|meaning| meaning.body == Expr::Dots) {
            let sides = chain.sides.iter().map(|side| self.values.write_out(&side.tokens));
            let sides = sides.map(Option::unwrap_or_default).collect_vec();
            findings.extend(vectors::in_chain(
                passage,
                block,
                chain,
                &sides.iter().map(Vec::as_slice).collect_vec(),
            ));
        }
        let is_unsure = || {
            // What is said later in the sentence may give the letters other values.
            let after = passage.sentence(block, &clause.range).after;
            has_any(&after, "if when whenever where for unless has only")
                || may_be_other_numbers(&after)
        };
        findings.into_iter().map(|finding| finding.unless(is_unsure)).collect()
    }
}

/// Whether one pair of brackets encloses all of some tokens.
fn is_group(tokens: &[Token]) -> bool {
    outermost(tokens).filter(|(_, kind)| **kind != Kind::Unknown).count() == 1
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
    defines.then(|| (name.as_str(), Meaning { parameters, body: body.clone(), tokens: Vec::new() }))
}
