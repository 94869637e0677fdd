//! Judging each link of a chain in its context.

use std::cmp::Ordering;

use itertools::Itertools;

use super::{arrays, identity, units};
use crate::arithmetic::allowances::FalseRelation;
use crate::arithmetic::chain::{Chain, Link};
use crate::arithmetic::clause::Clause;
use crate::arithmetic::context::Context;
use crate::arithmetic::decide::{Decided, Statement};
use crate::arithmetic::evaluate::{is_plain_log, known};
use crate::arithmetic::evidence::may_be_other_numbers;
use crate::arithmetic::{Correction, Decision, Grounds, Mention, Outcome, Rule, Ruling, WhyUnread};
use crate::exact::whole;
use crate::notation::{Class, Expr, Relation, Token, has_any, has_only, letters, span, words};

/// Relations are looked for inside this many levels of brackets.
const DEEPEST_REMARK: usize = 8;

/// The outcomes, with those of any remarks in brackets, and whether each link holds.
pub fn in_chain(
    context: &Context,
    chain: &Chain,
    run: &[Token],
) -> (Vec<Outcome>, Vec<Option<bool>>) {
    let mut outcomes = Vec::new();
    let holds = judge_links(context, chain, run, &mut outcomes);
    let mut remarks = chain.bracketed();
    for _ in 0..DEEPEST_REMARK {
        remarks.iter().for_each(|remark| drop(judge_links(context, remark, run, &mut outcomes)));
        remarks = remarks.iter().flat_map(Chain::bracketed).collect();
    }
    (outcomes, holds)
}

fn judge_links(
    context: &Context,
    chain: &Chain,
    run: &[Token],
    outcomes: &mut Vec<Outcome>,
) -> Vec<Option<bool>> {
    let (mut follows_rounding, mut follows_mistake) = (false, false);
    let judged = chain.links().map(|link| {
        let mut ruling = judge(context, link, run);
        // In 1/3 = 0.3 = 1/4 each link is a fair rounding, so the outer two are compared instead.
        let rounds = link.relation == Relation::Equal
            && matches!(
                ruling,
                Some(Ruling::Decided(Decision { rule: Rule::Rounding, holds: true, .. }, _))
            );
        let is_worked = link.right.expr.as_ref().is_some_and(|expr| expr.precision().is_none());
        if std::mem::replace(&mut follows_rounding, rounds && !is_worked) && rounds && is_worked {
            ruling = judge(context, Link { left: &chain.sides[link.index - 1], ..link }, run);
        }
        // One wrong middle term breaks two links, and is one mistake.
        let (is_wrong, holds) = (
            ruling.as_ref().is_some_and(Ruling::is_wrong),
            ruling.as_ref().and_then(Ruling::holds),
        );
        match outcomes.last_mut().filter(|_| is_wrong && follows_mistake) {
            Some(first) => {
                first.range.end = link.range().end;
                if first.focus.start < link.left.range.start {
                    first.focus = link.left.range.clone();
                }
            }
            None => outcomes.extend(ruling.map(|ruling| Outcome {
                focus: arrays::wrong_entry(link, &ruling).unwrap_or(link.range()),
                range: link.range(),
                correction: correction(link, &ruling).map(Box::new),
                ruling,
            })),
        }
        follows_mistake = is_wrong && !follows_mistake;
        holds
    });
    judged.collect()
}

/// For a false sum that has working on one side and one number on the other: what the working
/// comes to. A number that follows an earlier link is that link's result, and not this one's.
fn correction(link: Link, ruling: &Ruling) -> Option<Correction> {
    let Ruling::Decided(decision @ Decision { holds: false, .. }, _) = ruling else { return None };
    let statement = link.statement().ok()?;
    // Against 3.33, 10/3 is the working.
    let [left, right] = statement.sides.map(|side| (side.precision().is_some(), side.is_literal()));
    let result = match left.cmp(&right) {
        Ordering::Less => 1,
        Ordering::Greater if link.index == 0 => 0,
        _ => return None,
    };
    let is_plain = matches!(decision.rule, Rule::Equality | Rule::Rounding);
    let (numbers, hedged) =
        (statement.numbers().ok().filter(|_| is_plain)?, link.relation == Relation::About);
    let in_decimals =
        !hedged && decision.computed.contains('.') && !decision.computed.ends_with('…');
    // 10/3 = 10/3 would say nothing.
    let is_same_again = statement.sides[1 - result].is_literal()
        && !statement.has(Expr::is_decimal)
        && numbers[1 - result].as_integer().is_none();
    if is_same_again && !hedged && statement.sides[result].as_bare().is_some() {
        return None;
    }
    let range = span(&link.sides()[result].tokens);
    let printed = Mention::new(range, statement.sides[result], numbers[result].clone());
    Some(Correction {
        printed: Mention { hedged, ..printed },
        value: numbers[1 - result].clone(),
        in_decimals,
    })
}

/// Nothing, if it is neither true nor false.
fn judge(context: &Context, link: Link, run: &[Token]) -> Option<Ruling> {
    let statement = link.statement();
    let has_units = link.sides().iter().any(|side| side.with_units.is_some());
    if let Ok(statement) = &statement
        && statement.values.iter().any(Result::is_err)
        && !has_units
        && let Some(ruling) = with_letters(context, link, statement, run)
    {
        return Some(ruling);
    }
    let bare =
        statement.and_then(|it| Ok(weigh(context, link, &it, run, decide(context, link, &it)?)));
    let ruling = units::judge(context, link, bare.unwrap_or_else(Ruling::Unread));
    (link.is_closed() || !matches!(ruling, Ruling::Unread(WhyUnread::Unknown))).then_some(ruling)
}

/// An identity holds whatever its letters are. Any other relation needs their values.
fn with_letters(
    context: &Context,
    link: Link,
    statement: &Statement,
    run: &[Token],
) -> Option<Ruling> {
    let names = letters(statement.sides.into_iter().chain(statement.modulus));
    names.first()?;
    if let Some(decision) = identity::decide(context, link, statement) {
        return Some(weigh(context, link, statement, run, decision));
    }
    let given = context.given.values()?;
    let [left, right] = [given.fill(statement.sides[0])?, given.fill(statement.sides[1])?];
    let modulus = statement.modulus.map_or(Some(None), |it| given.fill(it).map(Some))?;
    let filled = Statement::new([&left, &right], link.relation, modulus.as_ref());
    let Ok(decision) = decide(context, link, &filled) else { return Some(Ruling::UNKNOWN) };
    let is_doubtful = || {
        // What is said later in the sentence may give the letters other values.
        let after = context.evidence(&link.range()).sentence.after;
        let has_proviso = Class::Proviso.is_in(&after) || has_any(&after, "for has");
        !context.given.concludes
            || has_proviso
            || may_be_other_numbers(&after)
            || filled.holds_loosely()
    };
    if !decision.holds && is_doubtful() {
        return Some(Ruling::UNKNOWN);
    }
    let grounds = Grounds::Given(names.iter().join(", "));
    Some(weigh(
        context,
        link,
        &filled,
        run,
        Decision { rule: Rule::GivenValues, grounds, ..decision },
    ))
}

/// With any modulus or precision that the text states.
fn decide(context: &Context, link: Link, statement: &Statement) -> Decided {
    let evidence = || context.evidence(&link.range());
    if link.relation.is_congruence() && statement.modulus.is_none() {
        if !letters(statement.sides).is_empty() {
            return Err(WhyUnread::Unknown);
        }
        let moduli = evidence().moduli();
        let (modulus, is_own) = known(moduli.in_force())?;
        let modulus = Expr::Exact(whole(modulus.clone()));
        let decision = Statement { modulus: Some(&modulus), ..statement.clone() }.decide()?;
        // A modulus from further off may have lapsed, so it accuses nothing.
        return known(
            (decision.holds || is_own).then_some(Decision { rule: Rule::NamedModulus, ..decision }),
        );
    }
    if statement.has(|expr| *expr == Expr::Dots) && evidence().sentence.has(Class::Sequence) {
        return Err(WhyUnread::Unknown);
    }
    let base = statement.has(is_plain_log).then(|| evidence().base_of_logarithms()).flatten();
    let decision =
        base.map_or_else(|| statement.decide(), |it| statement.under(it).decide_as_valued())?;
    let is_rounded = matches!(decision.grounds, Grounds::Digits { .. }) && link.is_last();
    let as_stated =
        || evidence().precision()?.decide(statement.numbers().ok()?[0], statement.sides[1]);
    Ok(is_rounded
        .then(as_stated)
        .flatten()
        .filter(|it| it.holds != decision.holds)
        .unwrap_or(decision))
}

/// What is false is wrong, unless it has an allowance or may be no such claim.
fn weigh(
    context: &Context,
    link: Link,
    statement: &Statement,
    run: &[Token],
    decision: Decision,
) -> Ruling {
    if decision.holds {
        return Ruling::Decided(decision, None);
    }
    if link.chain.in_prose && link.is_label() {
        return Ruling::Unread(WhyUnread::Label);
    }
    let relation =
        FalseRelation { link, statement, run, evidence: context.evidence(&link.range()) };
    match relation.allowance() {
        None if relation.is_no_sum() || arrays::may_mean_more(context, &relation) => {
            Ruling::UNKNOWN
        }
        allowance => Ruling::Decided(decision, allowance),
    }
}

/// A result that follows its working and repeats its left side: P = 3/8, and so P ≈ 0.375.
pub fn restated(context: &Context, clause: &Clause) -> Option<Outcome> {
    const LINKING: &str = "so thus hence therefore this which that it is comes out to gives we get";
    let ((name, worked, end), printed) = (context.given.last.as_ref()?, clause.side(1)?);
    let (link, between) =
        (clause.chain.link(0)?, context.document.text.get(*end..clause.range.start)?);
    let is_named = link.left.tokens.iter().any(|token| token.kind.is_letter());
    let has_words = || words(between).next().is_some();
    let is_result = printed.is_literal()
        && (!worked.is_literal() || printed.is_decimal() && worked.precision().is_none());
    let is_same = is_named && context.text(name) == context.text(&link.left.range);
    let is_next =
        has_only(between, LINKING) && (clause.starts_row || between.contains('\n') || has_words());
    if !(is_same && is_next && is_result && clause.equates() && clause.is_complete()) {
        return None;
    }
    let statement = Statement::new([worked, printed], link.relation, None);
    let Ok(decision) = statement.decide() else {
        return Some(Outcome::new(link.range(), Ruling::UNKNOWN));
    };
    let grounds = Grounds::Given(context.document.quote(name));
    // With no word between them, they may be two roots or two cases.
    let may_be_listed = link.relation == Relation::Equal
        && !has_words()
        && (worked.is_literal() || !link.is_last());
    let outcome =
        context.outcome(link.range(), Decision { rule: Rule::GivenValues, grounds, ..decision });
    Some(outcome.unless(WhyUnread::Unknown, || may_be_listed || statement.holds_loosely()))
}
