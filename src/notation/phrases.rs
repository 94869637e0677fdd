//! Recognises phrases in prose that bear on a sum, such as "divided by", "squared", "per cent" and
//! the caption "Step 1 -".

use super::{Class, is_among};

/// Words that do arithmetic with the number after them.
const PREFIXES: [&str; 8] =
    ["times", "plus", "minus", "negative", "divided by", "multiplied by", "root of", "power of"];

/// The letters that start `text`.
pub fn first_word(text: &str) -> &str {
    &text[..text.find(|c: char| !c.is_alphabetic()).unwrap_or(text.len())]
}

/// The length of the first of these phrases that starts `text` as whole words.
pub fn starting(text: &str, phrases: &[&str]) -> Option<usize> {
    let starts = |phrase: &&&str| {
        text.split_at_checked(phrase.len()).is_some_and(|(start, rest)| {
            start.eq_ignore_ascii_case(phrase) && !rest.starts_with(char::is_alphabetic)
        })
    };
    phrases.iter().find(starts).map(|phrase| phrase.len())
}

/// Whether the φ that ends at this position is applied to a number, and said nearby to be Euler's.
pub fn is_totient(text: &str, end: usize) -> bool {
    const REACH: usize = 300;
    let is_applied = text[end..]
        .strip_prefix('(')
        .is_some_and(|rest| rest.starts_with(|c: char| c.is_ascii_digit()));
    if !is_applied || !text[..end].ends_with(['φ', 'ϕ']) {
        return false;
    }
    let near = &text[text.floor_char_boundary(end.saturating_sub(REACH))
        ..text.floor_char_boundary(end + REACH)];
    let says = |words: &[&str]| words.iter().any(|word| near.contains(word));
    says(&["Euler", "otient", "coprime", "relatively prime", "RSA"])
        && !says(&["morphism", "map", "golden", "angle", "method"])
}

/// Whether some text ends with what may be a factor of the function after it, as in "mg sin 30°".
pub fn ends_with_factor(text: &str) -> bool {
    let word = text.trim_end_matches(' ').rsplit(|c: char| !c.is_alphabetic()).next().unwrap_or("");
    let is_english = word.len() > 3 && word.ends_with(|c: char| c.is_ascii_lowercase())
        || is_link(word)
        || is_among(word, "as of to the now see use yet");
    !is_english || Class::Operator.has(word) || is_among(word, "inverse over")
}

/// The length of "minus", "divided by", "sin" or the like at the start of `text`.
pub fn prefix(text: &str) -> Option<usize> {
    let word = first_word(text);
    starting(text, &PREFIXES).or(Class::Function.has(word).then_some(word.len()))
}

/// Whether some words end with one such as "and" or "hence".
pub fn is_link(words: &str) -> bool {
    let last = words.split(|c: char| !c.is_alphabetic()).rfind(|word| !word.is_empty());
    last.is_none_or(|last| Class::Link.has(last))
}

/// The length of "per cent" at the start of `text`.
pub fn percent(text: &str) -> Option<usize> {
    starting(text, &["per cent", "per\ncent", "percent"])
}

/// The length of "squared", "and a half" or the "r" of "120 r 5" at the start of `text`.
pub fn suffix(text: &str) -> Option<usize> {
    let has_amount = |length: &usize| {
        text[*length..].trim_start_matches(['.', ' ']).starts_with(char::is_numeric)
    };
    let word = first_word(text);
    (starting(text, &["remainder", "rem", "r"]).filter(has_amount))
        .or_else(|| starting(text, &["and a half", "and a quarter", "and a third"]))
        .or(Class::Suffix.has(word).then_some(word.len()))
}

/// The length of "Step 1 -" or "Day 3:" at the start of `text`.
pub fn caption(text: &str) -> Option<usize> {
    let word = first_word(text);
    let number = text[word.len()..].strip_prefix(' ')?;
    let rest = number.trim_start_matches(|c: char| c.is_ascii_digit());
    if rest.len() == number.len() || !word.starts_with(char::is_uppercase) {
        return None;
    }
    let sum = rest.strip_prefix(':').filter(|it| it.starts_with(char::is_numeric));
    let is_caption = Class::Numbered.has(word) && !word.ends_with('s');
    Some(text.len() - sum.or(after_dash(rest)).filter(|_| is_caption)?.len())
}

fn after_dash(text: &str) -> Option<&str> {
    text.strip_prefix(" - ").or_else(|| text.strip_prefix(" – "))
}

/// The length of a reference at the start of `text`: "No. 17", "Figure 2.1" or "Nos. 17 to 31".
pub fn reference(text: &str) -> Option<usize> {
    let word = if text.starts_with('§') { "§" } else { first_word(text) };
    let mut rest = &text[word.len()..];
    let dot = if rest.starts_with('.') { "." } else { "" };
    rest = rest[dot.len()..].trim_start();
    if !rest.starts_with(|c: char| c.is_ascii_digit()) {
        return None;
    }
    let singular = word.strip_suffix('s').unwrap_or(word);
    let named = Class::Part.has(singular) && word.starts_with(char::is_uppercase) && dot.is_empty();
    if !named
        && !is_among(&format!("{singular}{dot}"), "no. fig. eq. ch. vol. p. pp. page chapter §")
    {
        return None;
    }
    let plural = singular != word || word == "pp";
    loop {
        rest = rest.trim_start_matches(|c: char| c.is_ascii_digit());
        let joints = [".", "–", "--", "-", ", ", " and ", " to "];
        let joints = &joints[..if plural { joints.len() } else { 1 }];
        let more = joints.iter().filter_map(|joint| rest.strip_prefix(joint));
        match more.into_iter().find(|more| more.starts_with(|c: char| c.is_ascii_digit())) {
            Some(more) => rest = more,
            None => return Some(text.len() - after_dash(rest).unwrap_or(rest).len()),
        }
    }
}
