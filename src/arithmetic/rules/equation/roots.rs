//! The stated solutions of an equation or a system, tried by putting them in.

use std::ops::Range;

use itertools::Itertools;

use crate::arithmetic::clause::{ARROWS, Clause};
use crate::arithmetic::evaluate::evaluate;
use crate::arithmetic::sentence::{has_any, has_only};
use crate::arithmetic::substitution::Meanings;
use crate::arithmetic::{Finding, Passage};
use crate::document::Block;
use crate::notation::{Expr, Function, Kind, Reading, Relation, Token, letters, parse};

const NAMING: &str = "solution solutions root roots solved satisfied solving";
const FILLING: &str = "has have is are the a an its their whose which with two three four one \
    unique only single double real distinct exactly namely by at given so hence thus gives \
    yields we get obtain and";
const LONGEST_LIST: usize = 8;

pub fn find(passage: &Passage, block: &Block, clauses: &[Clause]) -> Vec<Finding> {
    let is_listed = |_: &Clause, next: &Clause| {
        has_only(&next.before, "and or")
            && !next.before.contains(['.', ';', ':'])
            && !next.before.contains(ARROWS)
    };
    let lists = clauses.chunk_by(is_listed).tuple_windows();
    lists.filter_map(|(system, roots)| judge(passage, block, system, roots)).flatten().collect()
}

fn judge(
    passage: &Passage,
    block: &Block,
    system: &[Clause],
    roots: &[Clause],
) -> Option<Vec<Finding>> {
    let link = &roots[0].before;
    let is_link = has_only(link, &format!("{NAMING} {FILLING}"));
    (is_link && system.len().max(roots.len()) <= LONGEST_LIST).then_some(())?;
    let equations: Vec<[&Expr; 2]> = system.iter().map(Clause::equation).collect::<Option<_>>()?;
    let unknowns = letters(equations.iter().flatten().copied()).into_iter().collect_vec();
    let lead = passage.sentence(block, &system[0].range).before;
    let is_named = has_any(link, NAMING) || has_any(&lead, NAMING) && !link.contains('.');
    // A bare number is a root only if it is called one, and printed in figures.
    let is_called = |text: &str| has_any(text, "root roots solution solutions");
    let is_root = roots[0].is_relation()
        || (is_called(link) || is_called(&lead))
            && (!link.contains('.') || has_any(link, "is are"))
            && !passage.document.text[roots[0].range.clone()].chars().all(char::is_alphabetic);
    is_root.then_some(())?;
    let is_choice = roots.len() > 1
        && roots.iter().all(Clause::is_relation)
        && unknowns.len() == 1
        && (link.contains(ARROWS) || has_any(link, "so hence thus gives yields"));
    let is_about_roots = has_any(&lead, "sum product number difference no not mean average many");
    let is_one_case = system.iter().skip(1).all(|row| !has_any(&row.before, "or"));
    let is_system = system.len() == 1 || unknowns.len() > 1 && is_one_case;
    ((is_named || is_choice) && !is_about_roots && is_system && roots.last()?.is_complete())
        .then_some(())?;
    let is_given = |[left, right]: &[&Expr; 2]| {
        matches!(left, Expr::Variable(_)) && letters([*right]).is_empty()
    };
    (!equations.iter().all(is_given)).then_some(())?;

    let solutions = solutions(&passage.document.text, roots, &unknowns)?;
    let findings = solutions.into_iter().filter_map(|(range, choices)| {
        let mut fault = None;
        for (values, sides) in choices.iter().cartesian_product(&equations) {
            let sides = [values.fill(sides[0])?, values.fill(sides[1])?];
            let [left, right] = [evaluate(&sides[0]).ok()?, evaluate(&sides[1]).ok()?];
            if left.compare(&right)?.is_ne() {
                // A rounded root does not satisfy its equation, and squaring brings in false ones.
                let has_root =
                    |side: &Expr| side.any(&|expr| matches!(expr, Expr::Apply(Function::Root, _)));
                let is_unsure = values.0.values().any(|meaning| meaning.body.has_decimal())
                    || !is_named && equations.iter().flatten().any(|side| has_root(side));
                (!is_unsure).then_some(())?;
                fault = Some((left, right));
            }
        }
        let (computed, note) = match &fault {
            Some((left, right)) => (
                left.to_string(),
                format!("put into the equation, it makes one side {left} and the other {right}"),
            ),
            None => ("a solution".to_owned(), "it satisfies the equation".to_owned()),
        };
        Some(passage.finding(block, range, fault.is_none(), computed, note))
    });
    Some(findings.collect())
}

/// Each solution with its place. One with ± stands for two.
fn solutions(
    text: &str,
    roots: &[Clause],
    unknowns: &[&str],
) -> Option<Vec<(Range<usize>, Vec<Meanings>)>> {
    let (mut found, mut start) = (Vec::new(), None);
    let mut choices = [Meanings::default(), Meanings::default()];
    for root in roots {
        let sides = &root.chain.sides;
        let names = match root.is_relation() {
            true => {
                root.chain.relations.iter().all(|r| *r == Relation::Equal).then_some(())?;
                let name = |tokens| match parse(tokens, Reading::Usual)? {
                    // The roots for x may be called x₁ and x₂.
                    Expr::Variable(name) => unknowns.iter().copied().find(|unknown| {
                        *unknown == name || name.starts_with(&format!("{unknown}_"))
                    }),
                    _ => None,
                };
                parts(&sides[0].tokens).into_iter().map(name).collect::<Option<Vec<_>>>()?
            }
            false if unknowns.len() == 1 || unknowns == ["x", "y"] => unknowns.to_vec(),
            false => return None,
        };
        let numbers = parts(&sides[usize::from(root.is_relation())].tokens);
        (names.len() == numbers.len()).then_some(())?;
        for (name, tokens) in names.into_iter().zip(numbers) {
            for (values, sign) in choices.iter_mut().zip(['+', '-']) {
                let value = signed(text, tokens, sign)?;
                (letters([&value]).is_empty() && !values.0.contains_key(name)).then_some(())?;
                values.set(name, value);
            }
        }
        let from = *start.get_or_insert(root.range.start);
        if choices[0].0.len() == unknowns.len() {
            found.push((from..root.range.end, std::mem::take(&mut choices).to_vec()));
            start = None;
        }
    }
    Some(found)
}

/// The members of a tuple, or else the whole.
fn parts(tokens: &[Token]) -> Vec<&[Token]> {
    let is_comma = |token: &Token| token.kind == Kind::Sign(',');
    match tokens {
        [open, inside @ .., _] if open.kind == Kind::Sign('(') && inside.iter().any(is_comma) => {
            inside.split(is_comma).collect()
        }
        _ => vec![tokens],
    }
}

/// A number with one sign in the place of its ±.
fn signed(text: &str, tokens: &[Token], sign: char) -> Option<Expr> {
    let mut plain: Vec<Token> = Vec::new();
    for token in tokens {
        if &text[token.range.clone()] != "±" {
            plain.push(token.clone());
        } else if sign == '-' || plain.last().is_some_and(|last| last.kind.ends_operand()) {
            plain.push(Token { kind: Kind::Sign(sign), ..token.clone() });
        }
    }
    parse(&plain, Reading::Usual)
}
