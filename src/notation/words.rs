//! The words that bear on a number: functions, operators, and those that make it a reference.

/// Words that are references only with a capital, and those that always are.
const NAMED_PARTS: [&str; 16] = [
    "Figure",
    "Table",
    "Section",
    "Part",
    "Equation",
    "Exercise",
    "Example",
    "Theorem",
    "Lemma",
    "Corollary",
    "Proposition",
    "Definition",
    "Puzzle",
    "Problem",
    "Volume",
    "Appendix",
];
/// Words whose number is only a name if a dash or a colon follows it.
const CAPTIONS: [&str; 10] =
    ["Step", "Stage", "Question", "Case", "Method", "Round", "Level", "Day", "Week", "Year"];
const REFERENCES: [&str; 10] =
    ["no.", "fig.", "eq.", "ch.", "vol.", "p.", "pp.", "page", "chapter", "§"];

/// The names of functions. None of them is a variable, or an ordinary word.
const FUNCTIONS: [&str; 24] = [
    "sin", "cos", "tan", "cot", "sec", "csc", "arcsin", "arccos", "arctan", "sinh", "cosh", "tanh",
    "exp", "lg", "log", "ln", "sqrt", "cbrt", "det", "lim", "abs", "floor", "ceil", "round",
];
/// Words that do arithmetic with the number after them, and those that do with the one before.
const PREFIXES: [&str; 8] =
    ["times", "plus", "minus", "negative", "divided by", "multiplied by", "root of", "power of"];
const SUFFIXES: [&str; 5] = ["squared", "cubed", "factorial", "dozen", "hundred"];
/// Words that lead from one statement to the next, and so are no quantity.
const LINKS: [&str; 20] = [
    "and",
    "or",
    "so",
    "but",
    "then",
    "hence",
    "thus",
    "therefore",
    "since",
    "because",
    "if",
    "when",
    "where",
    "while",
    "is",
    "gives",
    "get",
    "have",
    "that",
    "for",
];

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
        || starting(word, &["as", "of", "to", "the", "now", "see", "use", "yet"]).is_some();
    !is_english
        || starting(word, &["inverse", "twice", "half", "times", "minus", "plus", "over"]).is_some()
}

/// Whether some text ends with a unit and a stroke, as "km/" does.
pub fn ends_with_per(text: &str) -> bool {
    let word = text.strip_suffix('/').and_then(|it| it.rsplit(|c: char| !c.is_alphabetic()).next());
    word.is_some_and(|word| word.len() > 1 && super::Unit::named(word).is_some())
}

pub fn is_function(word: &str) -> bool {
    FUNCTIONS.contains(&word)
}

/// The length of "minus", "divided by", "sin" or the like at the start of `text`.
pub fn prefix(text: &str) -> Option<usize> {
    // The last few functions are also everyday words.
    starting(text, &PREFIXES).or_else(|| starting(text, &FUNCTIONS[..FUNCTIONS.len() - 3]))
}

pub fn is_suffix(word: &str) -> bool {
    SUFFIXES.contains(&word)
}

/// Whether some words end with one such as "and" or "hence".
pub fn is_link(words: &str) -> bool {
    let last = words.split(|c: char| !c.is_alphabetic()).rfind(|word| !word.is_empty());
    last.is_none_or(|last| starting(last, &LINKS).is_some())
}

/// The length of "per cent" at the start of `text`.
pub fn percent(text: &str) -> Option<usize> {
    starting(text, &["per cent", "per\ncent", "percent"])
}

/// The length of the "r" of "120 r 5", or the like, at the start of `text`.
pub fn remainder(text: &str) -> Option<usize> {
    let length = starting(text, &["remainder", "rem", "r"])?;
    text[length..].trim_start_matches(['.', ' ']).starts_with(char::is_numeric).then_some(length)
}

/// The length of "Step 1 -" or "Day 3:" at the start of `text`.
pub fn caption(text: &str) -> Option<usize> {
    let word = Some(first_word(text)).filter(|word| CAPTIONS.contains(word))?;
    let number = text[word.len()..].strip_prefix(' ')?;
    let rest = number.trim_start_matches(|c: char| c.is_ascii_digit());
    let rest = rest
        .strip_prefix(':')
        .filter(|it| it.starts_with(char::is_numeric))
        .or_else(|| after_dash(rest));
    rest.filter(|_| number.starts_with(char::is_numeric)).map(|rest| text.len() - rest.len())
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
    let named = NAMED_PARTS.contains(&singular) && dot.is_empty();
    if !named && !REFERENCES.contains(&(singular.to_lowercase() + dot).as_str()) {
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
