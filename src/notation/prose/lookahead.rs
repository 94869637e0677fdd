//! Tests whether the prose ahead starts with an operand, an operator or a function, without taking
//! it.

use crate::notation::{Class, Function, Kind, is_among, phrases};

/// Whether a word before a bracket names a function. Some are everyday words elsewhere.
pub fn is_function(word: &str) -> bool {
    Class::Function.has(word) || is_among(word, "floor ceil round")
}

/// Whether `text` opens with a number, a bracket, a root or a call, perhaps after a minus.
pub fn opens_operand(text: &str) -> bool {
    let text = text.strip_prefix(['-', '−']).unwrap_or(text);
    let word = phrases::first_word(text);
    let is_call = text[word.len()..].starts_with('(')
        && (is_function(word) || Function::named(word).is_some());
    let text = text.strip_prefix('.').unwrap_or(text);
    is_call
        || elementary(text).is_some()
        || word == "π"
        || text.starts_with(|c: char| c.is_numeric() || "({√∛∜⌊⌈$£€¥₹".contains(c))
}

/// The sine or the like that opens `text`, if a power or an argument follows it.
pub fn elementary(text: &str) -> Option<Function> {
    let word = phrases::first_word(text);
    let (function, after) = (Function::elementary(word)?, &text[word.len()..]);
    let argument = after.strip_prefix(' ').unwrap_or(after);
    let applies = argument.starts_with(|c: char| c.is_numeric() || "(^⁻π√".contains(c));
    // Without an angle, "sec" is a second.
    let has_angle = || after.chars().take(12).any(|c| "°π".contains(c));
    (applies && (function != Function::Sec || has_angle())).then_some(function)
}

/// The operator that opens `text`, if an operand follows it.
pub fn opening_operator(text: &str) -> Option<Kind> {
    let mut chars = text.chars();
    let kind = chars.next().and_then(Kind::of_symbol).filter(Kind::is_operator);
    kind.filter(|_| opens_operand(chars.as_str().trim_start()))
}
