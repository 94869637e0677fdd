//! Equations with their solutions, worked step by step or only stated.

mod roots;
mod steps;

use super::{How, Rule};
use crate::arithmetic::other_numbers::may_be_other_numbers;
use crate::arithmetic::{Finding, Passage};

pub const RULE: Rule = Rule {
    name: "equation",
    example: r"The equation $x^2 = 9$ has solutions $x = 3$ and $x = -3$.",
    how: How::Passage(find),
};

fn find(passage: &Passage) -> Vec<Finding> {
    let mut findings = Vec::new();
    for block in passage.blocks {
        let text = &passage.document.text[block.range.clone()];
        if !text.contains(['=', '≈']) {
            continue;
        }
        let clauses = passage.clauses(block);
        if clauses.len() > 1 && !may_be_other_numbers(&text.to_lowercase()) {
            findings.extend(steps::find(passage, block, &clauses));
            findings.extend(roots::find(passage, block, &clauses));
        }
    }
    findings
}
