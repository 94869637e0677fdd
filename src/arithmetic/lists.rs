//! Lists in brackets, in formulas or in prose.

use std::ops::Range;

use super::Passage;
use crate::document::{Block, Content};
use crate::notation::{Function, Kind, Token, formula, outermost, with_decimal_commas};

/// What a sum of lists is written with in prose, besides digits and spaces.
const SIGNS: &str = ".,()[]⟨⟩+-−–×·⋅*/÷^√%=≈±→⇒²³½";

/// Calls `found` with the runs of a block. Prose is read as a formula is, so that the commas
/// within its brackets end nothing.
pub fn runs(passage: &Passage, block: &Block, mut found: impl FnMut(&[Token])) {
    let (document, text) = (passage.document, &passage.document.text);
    let insets = document.insets_in(&block.range);
    if insets.iter().any(|inset| matches!(inset.content, Content::Formula { .. })) {
        passage.runs(block, |run| {
            if run.iter().any(|token| token.in_formula) {
                found(run);
            }
        });
    }
    let is_sign = |c: char| c.is_ascii_digit() || c.is_whitespace() || SIGNS.contains(c);
    let mut start = block.range.start;
    for piece in text[block.range.clone()].split_inclusive(|c| !is_sign(c)) {
        let stretch = piece.strip_suffix(|c| !is_sign(c)).unwrap_or(piece);
        let range = start..start + stretch.len();
        start += piece.len();
        let has_list = stretch.contains(',') && stretch.contains(['(', '[', '⟨']);
        if !(has_list || stretch.contains('±')) || !stretch.contains(['=', '≈', '→', '⇒']) {
            continue;
        }
        if document.inset_at(range.start).is_none() && document.insets_in(&range).is_empty() {
            let tokens = in_prose(text, &block.range, range);
            match passage.decimal_comma {
                true => found(&with_decimal_commas(text, &tokens)),
                false => found(&tokens),
            }
        }
    }
}

/// A name or a sign that adjoins the stretch, as in f(1, 2), spoils the side that it touches.
fn in_prose(text: &str, block: &Range<usize>, range: Range<usize>) -> Vec<Token> {
    let script = formula::script(text, '^', range.clone());
    let mut tokens = script[2..script.len() - 1].to_vec();
    let (before, after) = (&text[block.start..range.start], &text[range.end..block.end]);
    let word_before = before.rsplit(|c: char| !c.is_alphabetic()).next().unwrap_or("");
    let word_after = after.split(|c: char| !c.is_alphabetic()).next().unwrap_or("");
    let is_plain = |word: &str| {
        word.chars().nth(1).is_some()
            && Function::named(word).is_none()
            && !["det", "mod", "times", "plus", "minus", "dot", "cross", "twice"].contains(&word)
    };
    let stretch = &text[range.clone()];
    let opens = before.is_empty()
        || stretch.starts_with(char::is_whitespace)
            && (is_plain(word_before) || before.ends_with([':', ';', '?', '!']));
    let closes = after.is_empty()
        || after.starts_with([':', ';', '?'])
        || stretch.ends_with(char::is_whitespace) && is_plain(word_after);
    let unknown = |at: usize| Token { kind: Kind::Worded, range: at..at, in_formula: true };
    tokens.splice(..0, (!opens).then(|| unknown(range.start)));
    tokens.extend((!closes).then(|| unknown(range.end)));
    tokens
}

/// How many tokens the first takes up, with all that it encloses.
pub fn group_length(tokens: &[Token]) -> usize {
    outermost(tokens).nth(1).map_or(tokens.len(), |(i, _)| i)
}

/// The items between commas. In (1,200, 3), nobody can say what they are.
pub fn items<'a>(text: &str, inside: &'a [Token]) -> Option<Vec<&'a [Token]>> {
    let commas = outermost(inside).filter(|(_, kind)| **kind == Kind::Sign(',')).map(|(i, _)| i);
    let mut start = 0;
    let item = |end: usize| &inside[std::mem::replace(&mut start, end + 1)..end];
    let items: Vec<&[Token]> = commas.chain([inside.len()]).map(item).collect();
    let is_grouped = |token: &Token| {
        matches!(&token.kind, Kind::Numeral(n) if !n.decimal)
            && text[token.range.clone()].contains(',')
    };
    (items.len() > 1 && !inside.iter().any(is_grouped)).then_some(items)
}
