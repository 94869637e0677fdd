//! A question that asks for a value, with the labelled answer that follows it.

use itertools::Itertools;

use super::{How, Rule, vectors};
use crate::arithmetic::clause::Clause;
use crate::arithmetic::other_numbers::may_be_other_numbers;
use crate::arithmetic::sentence::{has_any, is_among, words};
use crate::arithmetic::substitution::compare;
use crate::arithmetic::{Finding, Passage};
use crate::document::{Block, Role};
use crate::notation::{Expr, Relation, letters};

pub const RULE: Rule = Rule {
    name: "question",
    example: r"Evaluate $3 + 4 \cdot 5$. Solution: $23$",
    how: How::Passage(find),
};

/// Each is the whole of its sentence, up to the sum.
const ASKING: [&str; 7] =
    ["evaluate", "calculate", "compute", "simplify", "work out", "find", "what is"];
const LABELS: &str = "solution answer ans";

fn find(passage: &Passage) -> Vec<Finding> {
    let mut findings = Vec::new();
    for (i, block) in passage.blocks.iter().enumerate() {
        let clauses = passage.clauses(block);
        for (j, question) in clauses.iter().enumerate().filter(|(_, it)| !it.is_relation()) {
            let Some(of) = asked_of(question) else { continue };
            // The label may be a block of its own, as the title of an environment is.
            let later = passage.blocks[i..].iter().take(3).map(|it| (*it, passage.clauses(it)));
            let mut between = question.after.clone();
            for (k, (own, clauses)) in later.enumerate() {
                let answer = clauses.get(if k == 0 { j + 1 } else { 0 });
                if let (1.., Role::Opening(kind)) = (k, &own.role) {
                    between += &format!(" {kind} ");
                } else if k > 0 {
                    let all = &passage.document.text[own.range.clone()];
                    between += &format!(" {}", answer.map_or(all, |it| &it.before));
                }
                let Some(answer) = answer else { continue };
                if words(&between).exactly_one().is_ok_and(|word| is_among(word, LABELS)) {
                    findings.extend(judge(passage, own, &of, question, answer));
                }
                break;
            }
        }
    }
    findings
}

/// The words between the request and its sum, such as "the value of".
fn asked_of(question: &Clause) -> Option<String> {
    let sentence = question.before.rsplit(['.', ')']).next()?;
    let request = words(sentence).join(" ");
    let of = ASKING.iter().find_map(|asking| request.strip_prefix(asking))?;
    Some(of.trim().to_owned())
}

fn judge(
    passage: &Passage,
    block: &Block,
    of: &str,
    question: &Clause,
    answer: &Clause,
) -> Option<Finding> {
    let text = &passage.document.text;
    let worked = match of {
        "" | "the value of" => question.side(0).filter(|it| it.as_bare().is_none())?.clone(),
        "the determinant of" => {
            Expr::Exact(vectors::determinant(text, &question.chain.sides[0].tokens)?)
        }
        _ => return None,
    };
    // Only a number that stands alone in its sentence is the whole answer.
    let is_alone = !answer.is_relation()
        && answer.after.split('.').next()?.trim().is_empty()
        && (answer.after.contains('.') || answer.range.end + answer.after.len() >= block.range.end);
    let printed =
        answer.side(0).filter(|it| is_alone && it.is_literal() && letters([&worked]).is_empty())?;
    let Some(decision) = compare(&worked, Relation::Equal, printed) else {
        return Some(Finding::unsure(answer.range.clone()));
    };
    let note = format!("what is asked comes to {}", decision.computed);
    let finding =
        passage.finding(block, answer.range.clone(), decision.holds, decision.computed, note);
    Some(
        finding
            .unless(|| may_be_other_numbers(&question.before) || has_any(&question.before, "base")),
    )
}
