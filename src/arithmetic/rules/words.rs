//! Arithmetic in words: "seven times thirteen is 91", "15% of 80 is 12", "7!, that is, 5040".

mod division;
mod spoken_sum;

use itertools::Itertools;

use super::{How, Rule};
use crate::arithmetic::evaluate::value_of;
use crate::arithmetic::phrase::{Cursor, is_supposed, pieces};
use crate::arithmetic::sentence::is_among;
use crate::arithmetic::{Finding, Passage};
use crate::document::Block;
use crate::exact::BigInt;
use crate::notation::{Kind, Relation, Token};
use division::Division;
use spoken_sum::SpokenSum;

pub const RULE: Rule =
    Rule { name: "words", example: r"Seven times thirteen is 91.", how: How::Passage(find) };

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
const RESCALING: &str = "more|less|fewer|times|of|in|to|out|per|each|over|short|for|on|-|dozen|\
    score|gross|hundred|pairs|feet|foot|ft|inches|inch|yards|yard|miles|mile|metres|meters|m|cm|km|\
    kg|g|grams|pounds|pound|shillings|pence|dollars|cents|ounces|seconds|minutes|minute|hours|hour|\
    days|day|weeks|week|months|years|year|degrees|bytes|bits|digits|square|and a|mod|modulo";
/// A block without one of these is passed over.
const CLUES: &str = "is are or of i by to be % equals equal makes make gives yields times plus \
    minus less twice half squared cubed namely making giving total sum r rem remainder";

fn find(passage: &Passage) -> Vec<Finding> {
    let mut findings = Vec::new();
    for block in passage.blocks {
        Cursor::scan(&pieces(passage, block, |word| is_among(word, CLUES)), |cursor| {
            let start = *cursor;
            let decided = cursor.attempt(division::remainder);
            let finding = match decided.or_else(|| cursor.attempt(division::percentage)) {
                Some(Division { holds, computed, note }) => {
                    passage.finding(block, cursor.since(start), holds, computed, note)
                }
                None => cursor
                    .attempt(|cursor| equation(passage, block, cursor))
                    .or_else(|| addition(passage, block, cursor))?,
            };
            if finding.decision.holds || !is_supposed(passage, block, &finding.range) {
                findings.push(finding);
            }
            Some(())
        });
    }
    findings
}

/// Working and its result, either way round.
fn equation(passage: &Passage, block: &Block, cursor: &mut Cursor) -> Option<Finding> {
    let start = *cursor;
    let mut left = SpokenSum::read(cursor).filter(|_| !start.follows(GOVERNING))?;
    // Its own words, such as "twice", are no part of what goes before it.
    left.tokens[0].range.start = cursor.since(start).start;
    let verb = cursor.take(EQUALS);
    let mut restates = false;
    if verb.is_none() {
        cursor.skip(",|(|—|- -");
        restates = cursor.skip(THAT_IS);
        (restates || cursor.skip(PERHAPS)).then_some(())?;
        cursor.skip(",");
    }
    let relation = if cursor.skip(HEDGES) { Relation::About } else { Relation::Equal };
    cursor.skip("exactly|just|only");
    let right = SpokenSum::read(cursor)?;
    let is_worded = left.is_worded || right.is_worded;
    if left.is_literal && right.is_literal || verb == Some("=") && !is_worded {
        return None;
    }

    let stands_alone = match verb {
        Some(_) => {
            let opens = start.opens_clause() || left.is_worded && start.follows_phrase();
            opens && cursor.closes_clause()
        }
        None => {
            restates
                && (start.opens_clause() || start.follows(INTRODUCING))
                && right.is_literal
                && !cursor.sees(RESCALING)
        }
    };
    // "17 divided by 5 is 3" may leave its remainder unsaid, or say it next.
    let is_quotient = left.has('÷') && floor(&left).is_some_and(|n| Some(n) == integer(&right));
    let is_sure = stands_alone
        && !(left.is_doubtful || right.is_doubtful || is_quotient)
        && (!left.is_literal || right.is_worded)
        && (left.has('%') || !right.has('%') || right.is_worded);
    let finding = judge(passage, block, left, relation, right)?;
    let range = cursor.since(start);
    (finding.decision.holds || is_sure).then(|| Finding { focus: range.clone(), range, ..finding })
}

/// "4 and 10 make 14".
fn addition(passage: &Passage, block: &Block, cursor: &mut Cursor) -> Option<Finding> {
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
    let is_other = terms.iter().map(integer).collect::<Option<Vec<_>>>().is_some_and(|terms| {
        integer(&total).is_some_and(|total| {
            terms.iter().product::<BigInt>() == total || terms.iter().join("") == total.to_string()
        })
    });
    let is_sure = (start.opens_clause() && !is_among(verb, "are is")
        || is_named.is_some() && start.follows_phrase())
        && cursor.closes_clause()
        && !is_other
        && terms.iter().all(|term| term.is_literal);
    let finding = judge(passage, block, SpokenSum::joined('+', terms), Relation::Equal, total)?;
    let range = cursor.since(start);
    (finding.decision.holds || is_sure).then(|| Finding { focus: range.clone(), range, ..finding })
}

fn judge(
    passage: &Passage,
    block: &Block,
    left: SpokenSum,
    relation: Relation,
    right: SpokenSum,
) -> Option<Finding> {
    let at = right.tokens[0].range.start;
    let sign = Token { kind: Kind::Relation(relation), range: at..at, in_formula: false };
    passage.judge(block, &[left.tokens, vec![sign], right.tokens].concat()).into_iter().next()
}

fn integer(sum: &SpokenSum) -> Option<BigInt> {
    value_of(&sum.tokens)?.as_integer()
}

fn floor(sum: &SpokenSum) -> Option<BigInt> {
    value_of(&sum.tokens)?.floor()
}
