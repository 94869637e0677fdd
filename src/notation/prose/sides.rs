//! Goes back over a finished run of tokens, to mark its lists, ratios, times, intervals and
//! unfinished series.

use crate::notation::{Kind, Relation, Token, phrases};

/// A comma in prose parts a list only within brackets.
pub fn mark_commas(run: &mut [Token]) {
    let mut depth = 0;
    for i in 0..run.len() {
        depth += run[i].kind.nesting();
        if depth <= 0 && run[i].kind.is_sign(",") && !run[i].in_formula {
            let is_decimal = run.get(i + 1).is_some_and(|next| run[i].touches(next));
            run[i].kind = if is_decimal { Kind::Unknown } else { Kind::Break };
        }
    }
}

pub fn mark(page: &str, run: &mut Vec<Token>) {
    mark_intervals(page, run);
    if !run.iter().any(|token| token.kind.is_relation()) {
        return;
    }
    let parts = |token: &Token| matches!(token.kind, Kind::Break | Kind::Sign(','));
    run.split_mut(parts).for_each(|clause| mark_colons(page, clause));
    for end in (0..run.len()).rev() {
        let at = run[end].range.end;
        let after = || page[at..].trim_start_matches(|c: char| c == ',' || c.is_whitespace());
        if run.get(end + 1).is_none_or(parts)
            && !parts(&run[end])
            && phrases::starting(after(), &["etc", "&c", "and so on", "and so forth"]).is_some()
        {
            let side =
                run[..end].iter().rev().take_while(|it| !parts(it) && !it.kind.is_relation());
            if side.filter(|token| token.kind.is_sign("+-")).count() > 1 {
                run.insert(end + 1, Token { kind: Kind::Unknown, range: at..at, ..run[end] });
            }
        }
    }
}

/// An arrow from a ± to a bracket leads to the two ends.
fn mark_intervals(page: &str, run: &mut [Token]) {
    if !run.iter().any(|token| token.kind.is_sign("±")) {
        return;
    }
    for i in 0..run.len() {
        if ["→", "⟶", "⇒", "⟹"].contains(&&page[run[i].range.clone()]) {
            let next = run[i + 1..].iter().find(|token| token.kind != Kind::Gap);
            let leads_to_ends = next.is_some_and(|next| next.kind.is_sign("(["));
            run[i].kind = if leads_to_ends { Kind::Relation(Relation::About) } else { Kind::Break };
        }
    }
}

/// A colon makes a ratio if every side has one, and they are not all times of day.
fn mark_colons(page: &str, clause: &mut [Token]) {
    let is_colon = |token: &Token| {
        token.kind == Kind::Unknown && [":", "∶"].contains(&&page[token.range.clone()])
    };
    let is_time = |three: &[Token]| {
        let has = |at: usize, test: fn(&str) -> bool| matches!(&three[at].kind, Kind::Numeral(n) if !n.decimal && test(&n.digits));
        is_colon(&three[1])
            && three[1].touches(&three[2])
            && has(0, |hours| hours.len() <= 2)
            && has(2, |minutes| minutes.len() == 2 && minutes < "60")
    };
    let has_time = |side: &[Token]| side.windows(3).any(is_time);
    let sides = || clause.split(|token| token.kind.is_relation());
    let is_ratio = |side: &[Token]| {
        side.iter().filter(|token| is_colon(token)).count() == 1
            && !side.iter().any(|token| token.kind.is_letter())
            && !(has_time(side) && side.iter().any(|token| token.kind.is_sign("+-")))
    };
    let are_ratios = sides().count() > 1 && sides().all(is_ratio) && !sides().all(has_time);
    for i in 1..clause.len().saturating_sub(1) {
        if are_ratios && is_colon(&clause[i]) {
            clause[i].kind = Kind::Sign(':');
        } else if is_time(&clause[i - 1..]) {
            clause[i].kind = Kind::Clock;
        }
    }
}
