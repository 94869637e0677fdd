//! Takes a title such as "No. 7. The Wager" or "Solution 7" apart, into its number and its words.

/// Words that may stand before a puzzle's number.
const LABELS: [&str; 5] = ["no", "number", "puzzle", "problem", "exercise"];
/// Words with which a title says that a solution follows.
const SOLUTIONS: [&str; 3] = ["solution", "answer", "hint"];
const JOINTS: [&str; 3] = ["to", "of", "for"];

/// A title without case, apostrophes or punctuation, and with one space between its words.
pub fn plain_title(title: &str) -> String {
    let (mut plain, mut is_parted) = (String::with_capacity(title.len()), false);
    for c in title.chars().filter(|c| !['\'', '’', '‘', 'ʼ', '`', '´'].contains(c)) {
        if !c.is_alphanumeric() {
            is_parted = !plain.is_empty();
            continue;
        }
        if std::mem::take(&mut is_parted) {
            plain.push(' ');
        }
        plain.push(c);
    }
    plain.to_lowercase()
}

pub fn plain_words(title: &str) -> Vec<String> {
    plain_title(title).split_whitespace().map(str::to_owned).collect()
}

/// Whether one of those may stand before a puzzle's own title.
pub fn may_lead(word: &str) -> bool {
    [&LABELS[..], &SOLUTIONS, &JOINTS].iter().any(|words| words.contains(&word))
        || word.parse::<u32>().is_ok()
}

pub fn tells_of_solution(words: &[String]) -> bool {
    words.iter().any(|word| SOLUTIONS.contains(&word.as_str()))
}

/// The number that a title opens with, such as 7 or 2.3, and the rest. With no word such as "No."
/// before it, a mark must part it from the rest, since "100 Prisoners" has no number.
pub fn numbered(title: &str) -> Option<(&str, &str)> {
    let start = title.find(|c: char| c.is_ascii_digit())?;
    let (lead, rest) = (plain_words(&title[..start]), &title[start..]);
    let rest = rest.trim_start_matches(|c: char| c.is_ascii_digit() || c == '.');
    let number = title[start..title.len() - rest.len()].trim_end_matches('.');
    let after = &title[start + number.len()..];
    let rest = after.trim_start_matches(|c: char| c.is_whitespace() || ".:)–—".contains(c));
    let gap = &after[..after.len() - rest.len()];
    let is_apart = !gap.trim().is_empty()
        || rest.is_empty()
        || !gap.is_empty() && (start > 0 || rest.starts_with("- "));
    let rest = rest.strip_prefix("- ").unwrap_or(rest);
    (is_apart && lead.iter().all(|word| may_lead(word))).then_some((number, rest.trim_end()))
}

/// The number in a title that is only "Solution 7", "Answer to No. 7" or the like.
pub fn solved_number(title: &str) -> Option<&str> {
    let (number, rest) = numbered(title)?;
    (rest.is_empty() && tells_of_solution(&plain_words(title))).then_some(number)
}
