//! Arithmetic in words: "seven times thirteen is 91", "15% of 80 is 12", "7!, that is, 5040".

mod division;
mod spoken_sum;

use itertools::Itertools;

use super::relation;
use crate::arithmetic::chain::Chain;
use crate::arithmetic::context::Context;
use crate::arithmetic::evaluate::rational_of;
use crate::arithmetic::phrase::Cursor;
use crate::arithmetic::{Outcome, Rule, Ruling, WhyUnread};
use crate::exact::Rational;
use crate::notation::{Kind, Relation, Token, is_among};
use spoken_sum::SpokenSum;

const EQUALS: &str = "is equal to|is the same as|is|are|equals|equal|makes|make|gives us|gives|\
    yields|comes to|amounts to|will be|=";
const THAT_IS: &str = "that is to say|that is|i . e .";
/// These often lead to something else than the same number again.
const PERHAPS: &str = "or|which is|which makes|which gives|which equals|namely|making|giving";
const HEDGES: &str = "about|approximately|roughly|nearly|almost";
/// Working after one of these is part of something larger.
const GOVERNING: &str = "of by times plus minus less to from than over twice half root power - \
    sin cos tan log ln negative";
const INTRODUCING: &str = "is are be was were has have get gives makes exactly";
/// After one of these, a number may be the same amount in other terms.
const RESCALING: &str = "more|less|fewer|times|of|in|to|out|per|each|over|short|for|on|-|score|gross|\
    hundred|pairs|degrees|bytes|bits|digits|square|and a|mod|modulo";

pub fn read(context: &Context, cursor: &mut Cursor) -> Option<Outcome> {
    let start = *cursor;
    let division =
        cursor.attempt(division::remainder).or_else(|| cursor.attempt(division::percentage));
    let (ruling, is_sure) = match division {
        Some((decision, is_sure)) => {
            (context.outcome(cursor.since(start), decision).ruling, is_sure)
        }
        None => [equation, addition, step]
            .iter()
            .find_map(|form| cursor.attempt(|it| form(context, it)))?,
    };
    let range = cursor.since(start);
    let is_doubtful = || {
        !is_sure || context.evidence(&range).is_supposed() && !context.text(&range).contains('=')
    };
    Some(Outcome::new(range.clone(), ruling).unless(WhyUnread::Phrase, is_doubtful))
}

/// A ruling, and whether the words can mean nothing else.
type Spoken = Option<(Ruling, bool)>;

/// Working and its result, either way round.
fn equation(context: &Context, cursor: &mut Cursor) -> Spoken {
    let start = *cursor;
    let mut left = SpokenSum::read(cursor).filter(|_| !start.follows(GOVERNING))?;
    // Its own words, such as "twice", are no part of what goes before it.
    left.tokens[0].range.start = cursor.since(start).start;
    let verb = cursor.take(EQUALS);
    let mut restates = false;
    if verb.is_none() {
        cursor.skip(",|(|—|- -");
        restates = cursor.skip(THAT_IS);
        if !restates && !cursor.skip(PERHAPS) {
            return None;
        }
        cursor.skip(",");
    }
    let relation = if cursor.skip(HEDGES) { Relation::About } else { Relation::Equal };
    cursor.skip("exactly|just|only");
    // "15, which makes 9 + 15" goes on to another sum.
    let right = SpokenSum::read(cursor)
        .filter(|it| verb.is_some() || restates || !left.is_literal || it.is_worded)?;
    let is_worded = left.is_worded || right.is_worded;
    if left.is_literal && right.is_literal || verb == Some("=") && !is_worded {
        return None;
    }

    let stands_alone = match verb {
        Some("=") => !right.is_worded || cursor.closes_clause(),
        Some(_) => {
            let opens = start.opens_clause() || left.is_worded && start.follows_phrase();
            opens && cursor.closes_clause()
        }
        None => {
            restates
                && (start.opens_clause() || start.follows(INTRODUCING))
                && right.is_literal
                && !cursor.sees(RESCALING)
                && left.has_unit() == right.has_unit()
        }
    };
    // "17 divided by 5 is 3" may leave its remainder unsaid, or say it next.
    let is_quotient = left.has('÷') && value(&left).map(|it| it.floor()) == value(&right);
    let is_sure = stands_alone
        && !(left.is_doubtful || right.is_doubtful || is_quotient)
        && (!left.is_literal || right.is_worded)
        && (left.has('%') || !right.has('%') || right.is_worded);
    Some((judge(context, left, relation, right)?, is_sure))
}

/// "4 and 10 make 14".
fn addition(context: &Context, cursor: &mut Cursor) -> Spoken {
    let start = *cursor;
    let terms = cursor.list(SpokenSum::notation).filter(|terms| terms.len() > 1)?;
    cursor.skip("together");
    let is_named = cursor.attempt(|cursor| {
        cursor.skip(",");
        cursor.take("or their sum|and their sum|whose sum")?;
        Some(cursor.skip(", which"))
    });
    let verb = cursor.take("make|makes|add up to|sum to|total|are|is")?;
    let total = SpokenSum::notation(cursor).filter(|_| !start.follows(GOVERNING))?;
    // Numbers also make their product, or a longer number when set side by side.
    let values: Vec<Rational> = terms.iter().map(value).collect::<Option<_>>()?;
    let is_other = value(&total).is_some_and(|it| {
        values.iter().product::<Rational>() == it || values.iter().join("") == it.to_string()
    });
    let is_sure = (start.opens_clause() && !is_among(verb, "are is")
        || is_named.is_some() && start.follows_phrase())
        && cursor.closes_clause()
        && !is_other
        && terms.iter().all(|term| term.is_literal);
    Some((judge(context, SpokenSum::joined('+', terms), Relation::Equal, total)?, is_sure))
}

/// "… 90; dividing by 4, she gets 22½". The number before it may not be what is divided.
fn step(context: &Context, cursor: &mut Cursor) -> Spoken {
    const STEPS: [(&str, char); 4] =
        [("adding", '+'), ("subtracting", '-'), ("multiplying by", '×'), ("dividing by", '÷')];
    let first = SpokenSum::notation(cursor).filter(|_| cursor.skip(", and|;|,|."))?;
    let sign = spoken_sum::lookup(cursor, &STEPS)?;
    let working = SpokenSum::joined(sign, vec![first, SpokenSum::notation(cursor)?]);
    cursor.skip(",");
    cursor.skip("we|you|she|he|they");
    cursor.take("get|gets|gives")?;
    Some((judge(context, working, Relation::Equal, SpokenSum::read(cursor)?)?, false))
}

/// The words have become signs, and are judged as any others are.
fn judge(
    context: &Context,
    left: SpokenSum,
    relation: Relation,
    right: SpokenSum,
) -> Option<Ruling> {
    let at = right.tokens[0].range.start;
    let sign = Token { kind: Kind::Relation(relation), range: at..at, in_formula: false };
    let tokens = [left.tokens, vec![sign], right.tokens].concat();
    let (outcomes, _) = relation::in_chain(context, &Chain::new(&tokens, None), &tokens);
    let Ruling::Decided(mut decision, allowance) = outcomes.into_iter().next()?.ruling else {
        return None;
    };
    decision.rule = if decision.rule == Rule::Units { Rule::Units } else { Rule::Words };
    Some(Ruling::Decided(decision, allowance))
}

fn value(sum: &SpokenSum) -> Option<Rational> {
    rational_of(&sum.tokens)
}
