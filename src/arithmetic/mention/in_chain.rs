//! Picks out the numbers in a chain that count as claims, and so need a fact.

use super::{Form, JudgedChain, Mention};
use crate::arithmetic::chain::{Chain, Side};
use crate::arithmetic::evaluate::{is_e, number_of};
use crate::notation::{
    Class, Expr, Function, Kind, Reading, Relation, Token, outermost, parse, span,
};

impl JudgedChain<'_> {
    pub fn start(&self) -> usize {
        self.chain.sides[0].range.start
    }

    pub fn mentions(&self) -> Vec<Mention> {
        let holds = |link: usize| self.holds.get(link).copied().flatten();
        let (chain, mut mentions, mut start) = (self.chain, Vec::new(), 0);
        let is_false: Vec<bool> = chain
            .links()
            .map(|link| holds(link.index) == Some(false) && !link.is_label())
            .collect();

        for end in (0..chain.sides.len()).filter(|&side| holds(side).is_none()) {
            // These sides are tied together by arithmetic. What it arrives at is the claim.
            let tied = &chain.sides[start..=end];
            let sound = !is_false[start..end].contains(&true);
            let has = |side: &Side, test: fn(&Expr) -> bool| side.expr.as_ref().is_some_and(test);
            let tests: [fn(&Expr) -> bool; 2] =
                [|expr| expr.precision().is_some(), Expr::is_literal];
            let is_result = tests.into_iter().find(|test| tied.iter().any(|side| has(side, *test)));
            for (i, side) in (start..).zip(tied) {
                let is_claim = sound && is_result.map_or(i == end, |test| has(side, test));
                let mut settle = |mention: &mut Mention| {
                    mention.hedged = self.is_hedged(i, mention.range.start);
                    mention.is_claim &= is_claim;
                };
                for mut mention in in_side(side, chain) {
                    settle(&mut mention);
                    mention.parts.iter_mut().for_each(&mut settle);
                    mentions.push(mention);
                }
            }
            start = end + 1;
        }
        mentions
    }

    /// Whether a number in this side has `≈` beside it, or a word such as "about" before it.
    pub(super) fn is_hedged(&self, side: usize, at: usize) -> bool {
        let about = |link: usize| self.chain.relations.get(link) == Some(&Relation::About);
        let before = self.text[..at].trim_end();
        let word = &before[before.trim_end_matches(char::is_alphabetic).len()..];
        about(side)
            || side > 0 && about(side - 1)
            || before.ends_with('≈')
            || Class::Hedge.has(word)
    }
}

fn in_side(side: &Side, chain: &Chain) -> Vec<Mention> {
    // What a puzzle accounts for is the angle or the exponent, and not what is made of it.
    let is_elementary = |it: &Expr| {
        is_e(it)
            || it.is(|f| {
                f.is_circular() || f.is_arc() || [Function::Exp, Function::Totient].contains(&f)
            })
    };
    let expr = side
        .expr
        .as_ref()
        .filter(|it| side.with_units.is_none() && !it.any(&is_elementary) && !it.has_array());
    let (Some(expr), Some(value)) = (expr, side.number()) else {
        return without_value(side.written(), chain.in_prose, 0);
    };
    let alone = chain.sides.len() == 1;
    let dash = matches!(&side.tokens[..], [dash, next, ..] if dash.kind == Kind::Sign('-') && dash.range.end < next.range.start);
    if chain.in_prose && alone && dash {
        return literals(&side.tokens);
    }
    if !side.tokens.iter().any(|token| token.kind.is_number()) {
        return Vec::new();
    }
    let mut mention = Mention::new(span(&side.tokens), expr, value.clone());
    if mention.form == Form::Working {
        // In prose, 37–18 and 3 × 3 are two numbers each, while 2√2 − 2 and 2¹⁰ are one.
        let one_number = expr.any(&|expr| {
            matches!(expr, Expr::Power(_) | Expr::Pi | Expr::Apply(Function::Root, _))
        });
        let is_size = matches!(expr, Expr::Product(factors, _) if factors.iter().all(|factor| factor.as_bare().is_some()));
        mention.form = match () {
            () if alone && chain.in_prose && !one_number => Form::Loose,
            () if alone && is_size => Form::Dimensions,
            () => Form::Working,
        };
        mention.parts = literals(&side.tokens);
    }
    vec![mention]
}

/// The numbers in something that has no value of its own. In a formula with variables, those are
/// only the arguments of functions and the members of tuples.
fn without_value(tokens: &[Token], in_prose: bool, depth: usize) -> Vec<Mention> {
    let has = |test: fn(&Kind) -> bool| tokens.iter().any(|token| test(&token.kind));
    let formula = has(Kind::is_letter) && (!in_prose || has(Kind::is_operator));
    if in_prose || depth > 8 || !formula && !has(|kind| *kind == Kind::Sign(',')) {
        return if formula { Vec::new() } else { literals(tokens) };
    }
    let tops: Vec<usize> = outermost(tokens).map(|(i, _)| i).chain([tokens.len()]).collect();
    let mut mentions = Vec::new();
    for (i, group) in tops.windows(2).map(|pair| (pair[0], &tokens[pair[0]..pair[1]])) {
        let [open, inside @ .., _] = group else {
            mentions.extend(if formula { Vec::new() } else { literals(group) });
            continue;
        };
        let commas =
            outermost(inside).filter(|(_, kind)| **kind == Kind::Sign(',')).map(|(i, _)| i);
        let ends: Vec<usize> = commas.chain([inside.len()]).collect();
        let follows_name = tokens[..i]
            .last()
            .is_some_and(|last| !last.kind.is_operator() && last.kind.nesting() <= 0);
        let is_list = open.kind != Kind::Sign('{') && (ends.len() > 1 || follows_name);
        let starts = std::iter::once(0).chain(ends.iter().map(|end| end + 1));
        for item in starts.zip(&ends).map(|(start, &end)| &inside[start..end]) {
            match with_value(item) {
                Some(mention) if is_list && ends.len() == 1 => {
                    mentions.push(Mention { form: Form::Operand, ..mention });
                }
                Some(mention) => mentions.extend(is_list.then_some(mention)),
                None if is_list || item.iter().any(|token| token.kind == Kind::Sign('(')) => {
                    mentions.extend(without_value(item, false, depth + 1))
                }
                None => {}
            }
        }
    }
    mentions
}

fn with_value(tokens: &[Token]) -> Option<Mention> {
    let expr = parse(tokens, Reading::Usual)?;
    let value = number_of(&expr).filter(|_| !tokens.iter().any(|token| token.kind.is_unit()))?;
    Some(Mention::new(span(tokens), &expr, value))
}

/// Each number as it is printed, with its sign, denominator or percent sign.
pub(super) fn literals(tokens: &[Token]) -> Vec<Mention> {
    const LONGEST: usize = 10;
    let mut mentions = Vec::new();
    let mut at = 0;
    while at < tokens.len() {
        let after_operand = tokens[..at].last().is_some_and(|last| last.kind.ends_operand());
        let starts = match &tokens[at].kind {
            Kind::Sign('-') => {
                !after_operand && tokens.get(at + 1).is_some_and(|it| tokens[at].touches(it))
            }
            kind => kind.is_number() || *kind == Kind::Frac,
        };
        // No one number holds a sum or a list.
        let reach = tokens[at..]
            .windows(2)
            .take(LONGEST)
            .position(|pair| pair[0].kind.ends_operand() && pair[1].kind.is_sign("+-,÷"));
        let longest = reach.map_or(LONGEST.min(tokens.len() - at), |last| last + 1);
        let found = (1..=longest).rev().filter(|_| starts).find_map(|length| {
            let candidate = &tokens[at..at + length];
            let literal = parse(candidate, Reading::Usual).is_some_and(|expr| expr.is_literal());
            literal.then(|| with_value(candidate)).flatten().map(|mention| (mention, length))
        });
        let Some((mut mention, length)) = found else {
            at += 1;
            continue;
        };
        if mention.form == Form::Digits && is_operand(&tokens[..at], &tokens[at + length..]) {
            mention.form = Form::Operand;
        }
        mentions.push(mention);
        at += length;
    }
    mentions
}

/// Whether what stands between these tokens has something done to it. A lone dash does nothing.
fn is_operand(before: &[Token], after: &[Token]) -> bool {
    let mut back = before.iter().rev().skip_while(|token| token.kind.nesting() > 0);
    let mut on = after.iter().skip_while(|token| token.kind.nesting() < 0);
    let acts = |near: Option<&Token>, far: Option<&Token>| match near.map(|token| &token.kind) {
        Some(Kind::Frac | Kind::Binom | Kind::Function(_) | Kind::Worded) => true,
        Some(kind) => kind.is_sign("√^!") || kind.is_operator() && far.is_some(),
        None => false,
    };
    acts(back.next(), back.next()) || acts(on.next(), on.next())
}
