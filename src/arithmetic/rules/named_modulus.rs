//! Congruences whose modulus is named in the words round them.

use super::{How, Rule, Statement};
use crate::arithmetic::evidence::Evidence;
use crate::arithmetic::{Finding, Passage, Stop, Working};
use crate::exact::whole;
use crate::notation::{Expr, Relation};

pub const RULE: Rule =
    Rule { name: "named-modulus", example: r"Modulo 7, $3^2 \equiv 2$.", how: How::Passage(find) };

fn find(passage: &Passage) -> Vec<Finding> {
    let (document, mut findings) = (passage.document, Vec::new());
    for block in passage
        .blocks
        .iter()
        .filter(|block| document.text[block.range.clone()].contains(['≡', '≢']))
    {
        passage.chains(block, |judged| {
            let is_open = |relation: Relation, modulus: Option<&Expr>| {
                relation.is_congruence() && modulus.is_none()
            };
            for link in judged.chain.links().filter(|link| is_open(link.relation, link.modulus())) {
                let Ok(statement) = Statement::of(&link) else { continue };
                if statement.sides.iter().any(|side| matches!(side.value, Err(Stop::Unknown))) {
                    continue;
                }
                let moduli = Evidence::of(document, block, &link.range()).moduli();
                let Some((modulus, is_plain)) = moduli.in_force() else { continue };
                let modulus = Expr::Exact(whole(modulus.clone()));
                let Ok((_, decision)) = Statement { modulus: Some(&modulus), ..statement }.decide()
                else {
                    continue;
                };
                let Working::Remainders { modulus, right } = &decision.working else { continue };
                // A modulus from further off may have lapsed, so it accuses nothing.
                if decision.holds || is_plain {
                    let note = format!(
                        "modulo {modulus}, the left side is {} and the right side is {right}",
                        decision.computed
                    );
                    findings.push(passage.finding(
                        block,
                        link.range(),
                        decision.holds,
                        decision.computed,
                        note,
                    ));
                }
            }
        });
    }
    findings
}
