//! Numbers in English words, and the words that make a number a reference.

const UNITS: [&str; 20] = [
    "zero",
    "one",
    "two",
    "three",
    "four",
    "five",
    "six",
    "seven",
    "eight",
    "nine",
    "ten",
    "eleven",
    "twelve",
    "thirteen",
    "fourteen",
    "fifteen",
    "sixteen",
    "seventeen",
    "eighteen",
    "nineteen",
];
const TENS: [&str; 8] =
    ["twenty", "thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety"];
const SCALES: [(&str, i32); 4] =
    [("thousand", 3), ("million", 6), ("billion", 9), ("trillion", 12)];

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
const REFERENCES: [&str; 10] =
    ["no.", "fig.", "eq.", "ch.", "vol.", "p.", "pp.", "page", "chapter", "§"];

/// The letters that start `text`.
fn first_word(text: &str) -> &str {
    &text[..text.find(|c: char| !c.is_alphabetic()).unwrap_or(text.len())]
}

/// The power of ten in " million", and the length of that.
pub fn scale(text: &str) -> Option<(i32, usize)> {
    let word = first_word(text.strip_prefix([' ', '\n'])?);
    SCALES.iter().find(|(name, _)| *name == word).map(|(_, power)| (*power, 1 + word.len()))
}

/// The length of "%" or " per cent".
pub fn percent(text: &str) -> Option<usize> {
    let rest =
        ["%", "\u{1}%", " per cent", " percent"].iter().find_map(|sign| text.strip_prefix(sign))?;
    (!rest.starts_with(char::is_alphabetic)).then_some(text.len() - rest.len())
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
        let unit =
            UNITS.iter().position(is).or_else(|| TENS.iter().position(is).map(|i| 20 + 10 * i));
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
        match ["-", " ", "\n", "\r\n"]
            .into_iter()
            .find(|joint| text[at..].starts_with(joint))
            .or(hundreds.then_some(", "))
        {
            Some(joint) => at += joint.len(),
            None => return found,
        }
    }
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
            None => return Some(text.len() - rest.len()),
        }
    }
}
