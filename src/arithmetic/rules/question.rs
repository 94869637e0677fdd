//! Checks the answer to an exercise that asks for a value, whether that follows it or is in an
//! answer key.

use std::collections::HashMap;
use std::ops::Range;

use itertools::Itertools;

use crate::arithmetic::clause::Clause;
use crate::arithmetic::context::Context;
use crate::arithmetic::decide::Statement;
use crate::arithmetic::evidence::may_be_other_numbers;
use crate::arithmetic::{Decision, Grounds, Outcome, Rule, Ruling, WhyUnread};
use crate::document::Role;
use crate::notation::{Expr, Function, Relation, has_any, has_only, is_among, letters, words};

/// Each is the whole of its sentence, up to the sum.
const ASKING: [&str; 7] =
    ["evaluate", "calculate", "compute", "simplify", "work out", "find", "what is"];
const LABELS: &str = "solution answer ans";
/// In bytes, from a question to its answer.
const LONGEST_GAP: usize = 40;

#[derive(Default)]
pub struct Questions {
    /// What the last clause asked for, where it ended, and whether a box for its answer has opened.
    last: Option<(Expr, usize, bool)>,
    /// What each numbered item since the last key asks for, if no other has its number.
    numbered: HashMap<Box<str>, Option<Expr>>,
    is_in_key: bool,
}

impl Questions {
    pub fn read(
        &mut self,
        context: &Context,
        stretch: &Range<usize>,
        clauses: &[Clause],
    ) -> Vec<Outcome> {
        let (text, mut outcomes) = (context.text(stretch), Vec::new());
        match &context.block.role {
            _ if opens_key(text) => self.is_in_key = true,
            Role::Heading(_) => {
                self.last = None;
                if std::mem::take(&mut self.is_in_key) {
                    self.numbered.clear();
                }
            }
            Role::Opening(kind) if is_among(kind, LABELS) => {
                self.last.iter_mut().for_each(|it| it.2 = true)
            }
            Role::Item(label) if label.contains(char::is_numeric) && self.is_in_key => {
                let answer = clauses.first().filter(|it| words(it.before).next().is_none());
                let asked = self.numbered.remove(label).flatten();
                outcomes
                    .extend(asked.zip(answer).and_then(|(asked, it)| judge(context, &asked, it)));
            }
            Role::Item(label) if label.contains(char::is_numeric) => {
                let asked =
                    clauses.iter().exactly_one().ok().filter(|it| words(it.after).next().is_none());
                self.numbered
                    .entry(label.clone())
                    .and_modify(|it| *it = None)
                    .or_insert(asked.and_then(asked_by));
            }
            _ => {}
        }
        for clause in clauses {
            let next = asked_by(clause).map(|asked| (asked, clause.range.end, false));
            let Some((asked, end, is_boxed)) = std::mem::replace(&mut self.last, next) else {
                continue;
            };
            let between = context
                .document
                .text
                .get(end..clause.range.start)
                .filter(|it| it.len() <= LONGEST_GAP);
            if between.is_some_and(|it| has_only(it, LABELS) && (is_boxed || has_any(it, LABELS))) {
                outcomes.extend(judge(context, &asked, clause));
            }
        }
        outcomes
    }
}

/// Whether a block is the heading of an answer key.
pub fn opens_key(text: &str) -> bool {
    let text = text.trim_end_matches([':', '.']);
    is_among(text, "answers solutions") || text.eq_ignore_ascii_case("answer key")
}

fn asked_by(clause: &Clause) -> Option<Expr> {
    let sum = clause.side(0).filter(|it| !clause.is_relation() && it.as_bare().is_none())?;
    let request = words(clause.before.rsplit(['.', ')']).next()?).join(" ").to_lowercase();
    let asked = match ASKING.iter().find_map(|asking| request.strip_prefix(asking))?.trim() {
        "" | "the value of" => sum.clone(),
        "the determinant of" => Expr::Apply(Function::Determinant, vec![sum.clone()]),
        _ => return None,
    };
    let is_ordinary = !may_be_other_numbers(clause.before) && !has_any(clause.before, "base");
    (is_ordinary && letters([sum]).is_empty()).then_some(asked)
}

/// Only a number that stands alone in its sentence is the whole answer.
fn judge(context: &Context, asked: &Expr, answer: &Clause) -> Option<Outcome> {
    let rest = context.document.text.get(answer.range.end..context.block.range.end)?.trim_start();
    let is_alone = !answer.is_relation() && (rest.is_empty() || rest.starts_with('.'));
    let printed =
        answer.side(0).filter(|it| is_alone && it.is_literal() && answer.chain.unit.is_none())?;
    let (statement, range) =
        (Statement::new([asked, printed], Relation::Equal, None), answer.range.clone());
    let Ok(decision) = statement.decide() else {
        return Some(Outcome::new(range, Ruling::UNKNOWN));
    };
    let decision = Decision { rule: Rule::Question, grounds: Grounds::Value, ..decision };
    Some(context.outcome(range, decision).unless(WhyUnread::Unknown, || statement.holds_loosely()))
}
