//! What only a whole side can show: that it is a ratio, or a series that goes on.

use crate::notation::{Kind, Token, words};

pub fn mark(page: &str, run: &mut Vec<Token>) {
    if !run.iter().any(|token| token.kind.is_relation()) {
        return;
    }
    let parts = |token: &Token| matches!(token.kind, Kind::Break | Kind::Sign(','));
    run.split_mut(parts).for_each(|clause| mark_ratios(page, clause));
    for end in (0..run.len()).rev() {
        let at = run[end].range.end;
        let after = || page[at..].trim_start_matches(|c: char| c == ',' || c.is_whitespace());
        if run.get(end + 1).is_none_or(parts)
            && !parts(&run[end])
            && words::starting(after(), &["etc", "&c", "and so on", "and so forth"]).is_some()
        {
            let side =
                run[..end].iter().rev().take_while(|it| !parts(it) && !it.kind.is_relation());
            if side.filter(|token| is_additive(token)).count() > 1 {
                run.insert(end + 1, Token { kind: Kind::Unknown, range: at..at, ..run[end] });
            }
        }
    }
}

fn is_additive(token: &Token) -> bool {
    matches!(token.kind, Kind::Sign('+' | '-'))
}

/// A colon makes a ratio if every side has one, and they are not all times of day.
fn mark_ratios(page: &str, clause: &mut [Token]) {
    let is_colon = |token: &Token| {
        token.kind == Kind::Unknown && [":", "∶"].contains(&&page[token.range.clone()])
    };
    let is_time = |side: &[Token]| {
        side.windows(2).any(|pair| {
            is_colon(&pair[0])
                && pair[0].range.end == pair[1].range.start
                && matches!(&pair[1].kind, Kind::Numeral(n) if n.digits.len() == 2 && *n.digits < *"60")
        })
    };
    let sides = || clause.split(|token| token.kind.is_relation());
    let is_ratio = |side: &[Token]| {
        side.iter().filter(|token| is_colon(token)).count() == 1
            && !side.iter().any(|token| matches!(token.kind, Kind::Letter(_)))
            && !(is_time(side) && side.iter().any(is_additive))
    };
    if sides().count() > 1 && sides().all(is_ratio) && !sides().all(is_time) {
        clause.iter_mut().filter(|token| is_colon(token)).for_each(|it| it.kind = Kind::Sign(':'));
    }
}
