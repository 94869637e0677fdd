//! Reads and writes numbers in English words, such as "two thousand nine hundred and twenty-six".

use super::Class;
use super::phrases::first_word;

const SCALES: [(&str, i32); 4] =
    [("thousand", 3), ("million", 6), ("billion", 9), ("trillion", 12)];

/// The power of ten that "million" or the like stands for.
pub fn scale(word: &str) -> Option<i32> {
    SCALES.iter().find(|(name, _)| *name == word).map(|(_, power)| *power)
}

/// Reads "two thousand nine hundred and twenty-six" or "a hundred" at the start of `text`, and
/// gives its length.
pub fn spelled_number(text: &str) -> Option<(u64, usize)> {
    let (mut total, mut group, mut found) = (0, 0, None);
    // What may still be added to the group, and the largest scale that may still follow.
    let (mut room, mut largest) = (100, u64::MAX);
    let mut at = 0;
    loop {
        let word = first_word(&text[at..]);
        let is = |name: &&str| name.eq_ignore_ascii_case(word);
        let place = Class::Number.has(word).then(|| Class::Number.words().position(|it| is(&it)));
        let unit = place.flatten().map(|place| if place < 20 { place } else { 10 * (place - 18) });
        let scale =
            SCALES.iter().find(|(name, _)| is(name)).map(|(_, power)| 10_u64.pow(*power as u32));
        let mut counts = true;
        match (unit.map(|unit| unit as u64), scale) {
            (Some(unit), _) if unit < room && (unit > 0 || at == 0) => {
                (group, room) = (group + unit, if unit >= 20 { 10 } else { 0 });
            }
            (_, Some(scale)) if (1..1000).contains(&group) && scale < largest => {
                (total, group, room, largest) = (total + group * scale, 0, 100, scale);
            }
            _ if is(&"hundred") && (1..100).contains(&group) => (group, room) = (group * 100, 100),
            _ if is(&"a") && at == 0 => (group, room, counts) = (1, 0, false),
            _ if is(&"and") && room == 100 && at > 0 => counts = false,
            _ => {
                let ordinal = ["th", "ths", "first", "second", "third", "thirds"]
                    .iter()
                    .any(|end| word.ends_with(end));
                return found.filter(|_| !(ordinal && text[..at].ends_with('-')));
            }
        }
        at += word.len();
        if counts {
            found = Some((total + group, at));
        }
        // A comma joins only where hundreds follow, as in "two thousand, nine hundred".
        let hundreds = text[at..].strip_prefix(", ").is_some_and(|rest| {
            group == 0 && rest[first_word(rest).len()..].starts_with(" hundred")
        });
        match ["-", " ", "\n", "\u{a0}"]
            .into_iter()
            .find(|joint| text[at..].starts_with(joint))
            .or(hundreds.then_some(", "))
        {
            Some(joint) => at += joint.len(),
            None => return found,
        }
    }
}

/// A number below a million in words: "two thousand nine hundred and twenty-six".
pub fn in_words(n: usize) -> Option<String> {
    let with = |head: String, joint: &str, rest: usize| {
        Some(if rest == 0 { head } else { head + joint + &in_words(rest)? })
    };
    match n {
        0..20 => Some(Class::Number.words().nth(n)?.to_owned()),
        20..100 => with(Class::Number.words().nth(n / 10 + 18)?.to_owned(), "-", n % 10),
        100..1000 => with(in_words(n / 100)? + " hundred", " and ", n % 100),
        1000..1_000_000 => with(
            in_words(n / 1000)? + " thousand",
            if n % 1000 < 100 { " and " } else { " " },
            n % 1000,
        ),
        _ => None,
    }
}
