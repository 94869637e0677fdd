//! Identities of rational functions, decided by clearing the denominators.

use super::{How, Rule};
use crate::arithmetic::chain::Link;
use crate::arithmetic::clause::Clause;
use crate::arithmetic::other_numbers::may_be_other_numbers;
use crate::arithmetic::polynomial::{Expander, difference, divides_by_letter, fraction};
use crate::arithmetic::sentence::{has_any, introduction};
use crate::arithmetic::{Finding, Passage};
use crate::document::Block;
use crate::notation::{Expr, Relation, letters};

pub const RULE: Rule = Rule {
    name: "rational-identity",
    example: r"$\frac{1}{x} - \frac{1}{x+1} = \frac{1}{x(x+1)}$",
    how: How::Passage(find),
};

const REWRITING: &str = "identity identically partial split splits splitting decompose \
    decomposes decomposing decomposition simplify simplifies simplifying combine combines \
    combining cancel cancels cancelling canceling telescopes telescoping";
const SOLVING: &str = "solve solves solving solved solution solutions equation equations root \
    roots satisfy satisfies satisfying value values if when suppose assume such equating";
const STATING: &str = "gives have get obtain note write written since because";

fn find(passage: &Passage) -> Vec<Finding> {
    let mut findings = Vec::new();
    for block in passage.blocks {
        let clauses = passage.clauses(block);
        let is_solved = |clause: &Clause| {
            clause.is_relation()
                && matches!(clause.side(0), Some(Expr::Variable(_)))
                && clause.equates()
        };
        let may_be_solved = || {
            clauses.iter().any(|clause| {
                is_solved(clause)
                    || [&clause.before, &clause.after]
                        .iter()
                        .any(|text| has_any(text, SOLVING) || may_be_other_numbers(text))
            })
        };
        for clause in clauses.iter().filter(|clause| clause.equates()) {
            let links = clause.chain.links();
            findings.extend(links.filter_map(|link| judge(passage, block, link, &may_be_solved)));
        }
    }
    findings
}

fn judge(
    passage: &Passage,
    block: &Block,
    link: Link,
    may_be_solved: &dyn Fn() -> bool,
) -> Option<Finding> {
    let sides = [link.left.expr.as_ref()?, link.right.expr.as_ref()?];
    (link.relation == Relation::Equal && sides.into_iter().any(divides_by_letter)).then_some(())?;
    // Without a sum, dy/dx and the like are too easily taken for fractions.
    sides.iter().find(|side| side.has_sum())?;
    let mut expander = Expander::new(sides);
    let [left, right] = [fraction(&mut expander, sides[0])?, fraction(&mut expander, sides[1])?];
    let holds = difference(&mut expander, &left, &right)?.is_empty();
    if !holds {
        let before = passage.sentence(block, &link.range()).before;
        let lead = introduction(passage.document, link.range().start).unwrap_or_default();
        let is_sum =
            |side: &&Expr| matches!(side, Expr::Sum(terms) if terms.iter().all(divides_by_letter));
        let is_split = sides.iter().filter(|side| is_sum(side)).count() == 1 && left[1] == right[1];
        let is_meant = has_any(&before, REWRITING) || is_split && has_any(&before, STATING);
        let is_alike = letters([sides[0]]) == letters([sides[1]]);
        (is_meant && is_alike && !may_be_solved() && !has_any(&lead, SOLVING)).then_some(())?;
    }
    let verdict = if holds { "the same function" } else { "different functions" };
    let note = format!("over a common denominator, the two sides are {verdict}");
    Some(passage.finding(block, link.range(), holds, verdict.to_owned(), note))
}
