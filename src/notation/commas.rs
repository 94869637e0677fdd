//! Reads the signs between digits that have two meanings: the decimal comma of 3,4, the raised
//! point of 2·5, and the comma of gcd(9,120).

use super::{Kind, Numeral, Token};
use crate::document::{TIGHT_COMMA, TIGHT_DOT};

/// Reads a run again, with 3,4 and 1.234,5 as decimals. A number such as 1.234 or 1,234,567 could
/// then mean two things, and so is not understood.
pub fn with_decimal_commas(text: &str, run: &[Token]) -> Vec<Token> {
    let is_numeral = |token: &Token| matches!(&token.kind, Kind::Numeral(numeral) if !numeral.is_spelled() && !numeral.recurs);
    let is_piece = |token: &Token| {
        is_numeral(token)
            || [",", ".", TIGHT_COMMA].contains(&&text[token.range.clone()])
                && token.kind.nesting() == 0
    };
    let mut tokens = Vec::new();
    for pieces in run.chunk_by(|a, b| is_piece(a) && is_piece(b) && a.range.end == b.range.start) {
        // A mark at either end is punctuation.
        let (Some(first), Some(last)) =
            (pieces.iter().position(is_numeral), pieces.iter().rposition(is_numeral))
        else {
            tokens.extend_from_slice(pieces);
            continue;
        };
        let range = pieces[first].range.start..pieces[last].range.end;
        let written = text[range.clone()].replace(TIGHT_COMMA, ",");
        tokens.extend_from_slice(&pieces[..first]);
        match written.contains([',', '.']).then(|| reread(&written)) {
            Some(Some(kind)) => tokens.push(Token { kind, range, ..pieces[first] }),
            _ => tokens.extend_from_slice(&pieces[first..=last]),
        }
        tokens.extend_from_slice(&pieces[last + 1..]);
    }
    tokens
}

/// Reads some tokens again, with a closely set 2·5 as a decimal.
pub fn with_raised_points(tokens: &[Token], text: &str) -> Vec<Token> {
    let mut read: Vec<Token> = Vec::new();
    for token in tokens {
        if let [.., units, dot] = &read[..]
            && dot.kind.is_sign("·")
            && (!(units.in_formula && dot.in_formula)
                || text[dot.range.start..].starts_with(TIGHT_DOT))
            && let range = (units.range.start..token.range.end)
            && let Some(decimal) = text
                .get(range.clone())
                .and_then(|it| Numeral::whole(&it.replace(TIGHT_DOT, ".").replace(['·', '⋅'], ".")))
        {
            read.truncate(read.len() - 2);
            read.push(Token { range, ..token.as_kind(Kind::number(decimal)) });
        } else {
            read.push(token.clone());
        }
    }
    read
}

/// Nothing, if it is to be read as it was.
fn reread(written: &str) -> Option<Kind> {
    let is_grouped = |units: &str| {
        !units.starts_with(['0', '.']) && units.split('.').skip(1).all(|group| group.len() == 3)
    };
    let numeral = match written.split(',').collect::<Vec<_>>()[..] {
        [units] if !is_grouped(units) => return None,
        [units] if units.matches('.').count() > 1 => Numeral::whole(&units.replace('.', "")),
        [units, places] if !units.contains('.') || is_grouped(units) => {
            Numeral::whole(&format!("{}.{places}", units.replace('.', "")))
        }
        [_] => None,
        _ if Numeral::whole(written).is_none() => return None,
        _ => None,
    };
    Some(numeral.map_or(Kind::Unreadable, Kind::number))
}

/// Where the argument list that these tokens leave open starts, as in `gcd(9`.
pub fn open_list(tokens: &[Token]) -> Option<usize> {
    let mut depth = 0;
    let mut back = tokens.iter().rev().take(50).skip_while(|token| {
        depth += token.kind.nesting();
        depth <= 0
    });
    let (bracket, name) = (back.next()?, back.next()?);
    matches!(name.kind, Kind::Function(f) if f.takes_a_list()).then_some(bracket.range.start)
}

/// Whether a bare comma here parts arguments. It does in gcd(9,120), and not in gcd(1,155, 462),
/// whose arguments are parted by a comma and a space.
pub fn commas_part_arguments(tokens: &[Token], text: &str) -> bool {
    open_list(tokens).is_some_and(|start| {
        let list = &text[start..text.floor_char_boundary(start + 500)];
        !list.split(')').next().unwrap_or(list).contains(", ")
    })
}
