//! Lists the misprints that can be planted in one section of Markdown.

use std::ops::Range;

use itertools::Itertools;

const WORDS: [&str; 11] =
    ["two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve"];
/// What opens and closes each thing that a reader does not see, or that is generated.
const UNSEEN: [(&str, &str); 3] =
    [("<!-- verify: table", "verify: end"), ("<!--", "-->"), ("](", ")")];

pub struct Misprint {
    pub kind: &'static str,
    /// In the order of the text.
    pub edits: Vec<(Range<usize>, String)>,
}

impl Misprint {
    pub fn in_text(&self, text: &str) -> String {
        let mut copy = text.to_owned();
        self.edits.iter().rev().for_each(|(range, new)| copy.replace_range(range.clone(), new));
        copy
    }

    /// Where each of its edits stands in the copy.
    pub fn places(&self) -> Vec<Range<usize>> {
        let places = self.edits.iter().scan(0, |grown, (range, new)| {
            let start = range.start.wrapping_add_signed(*grown);
            *grown += new.len() as isize - range.len() as isize;
            Some(start..start + new.len())
        });
        places.collect()
    }
}

/// One for each number, and a swap of each number with the next on its line.
pub fn of_numbers(text: &str) -> Vec<Misprint> {
    let numbers = numbers(text);
    let changes = numbers.iter().map(|range| {
        let (old, dice) = (&text[range.clone()], range.start.wrapping_mul(0x9e37_79b9) >> 8);
        let digits = old.bytes().positions(|byte| byte.is_ascii_digit()).collect_vec();
        let (kind, new) = match WORDS.iter().position(|word| word.eq_ignore_ascii_case(old)) {
            Some(word) => ("a number word", WORDS[(word + 1 + dice % 10) % WORDS.len()].to_owned()),
            None => {
                let at = digits[dice % digits.len()];
                let digit = (usize::from(old.as_bytes()[at] - b'0') + 1 + (dice >> 8) % 9) % 10;
                let kind = ["a number of 1 digit", "a number of 2 digits", "a number of 3 or more"]
                    [digits.len().min(3) - 1];
                (kind, format!("{}{digit}{}", &old[..at], &old[at + 1..]))
            }
        };
        Misprint { kind, edits: vec![(range.clone(), new)] }
    });
    let value = |range: &Range<usize>| {
        let word = WORDS.iter().position(|word| word.eq_ignore_ascii_case(&text[range.clone()]));
        word.map_or_else(
            || text[range.clone()].replace([',', '{', '}'], ""),
            |word| (word + 2).to_string(),
        )
    };
    let pairs = numbers
        .iter()
        .tuple_windows()
        .filter(|(a, b)| value(a) != value(b) && !text[a.end..b.start].contains('\n'));
    let swaps = pairs.map(|(a, b)| Misprint {
        kind: "two numbers swapped",
        edits: [(a, b), (b, a)]
            .map(|(place, other)| (place.clone(), text[other.clone()].to_owned()))
            .into(),
    });
    changes.chain(swaps).collect()
}

/// Every number that a reader would see below the title, in digits or in the words
/// two to twelve. This owes nothing to the checker's own idea of a number. Generated tables and
/// names such as A4 and SplitMix64 are left out.
fn numbers(text: &str) -> Vec<Range<usize>> {
    let (mut numbers, mut at) = (Vec::new(), text.find('\n').unwrap_or(0));
    while let Some(next) = text[at..].chars().next() {
        let start = at;
        at += next.len_utf8();
        if let Some((_, closer)) =
            UNSEEN.iter().find(|(opener, _)| text[start..].starts_with(opener))
        {
            at = text[at..].find(closer).map_or(at, |length| at + length);
        } else if next.is_alphabetic() {
            let is_name = next.is_uppercase();
            at += text[at..]
                .find(|c: char| !(c.is_alphabetic() || is_name && c.is_ascii_digit()))
                .unwrap_or(0);
            numbers.extend(
                WORDS
                    .iter()
                    .any(|word| word.eq_ignore_ascii_case(&text[start..at]))
                    .then_some(start..at),
            );
        } else if next.is_ascii_digit() {
            let goes_on = |at: usize, joint: &str| {
                let length = text[at..]
                    .strip_prefix(joint)
                    .map_or(0, |rest| rest.bytes().take_while(u8::is_ascii_digit).count());
                if joint.contains(',') { length == 3 } else { length > 0 }
            };
            while let Some(joint) =
                ["", ".", ",", "{,}"].into_iter().find(|joint| goes_on(at, joint))
            {
                at += joint.len() + 1;
            }
            numbers.push(start..at);
        }
    }
    numbers
}

/// Each word of the question and of the Answer line, changed for another. Those of the question are
/// also left out; an Answer line that loses "ways" is still true.
pub fn of_words(text: &str) -> Vec<Misprint> {
    let question = text.find('\n').zip(text.find("**Solution")).map(|(start, end)| start..end);
    let answer = text.split_once("**Answer:**").map(|(_, rest)| {
        let start = text.len() - rest.len();
        start..start + rest.find("\n\n").unwrap_or(rest.len())
    });
    let parts = [
        ("a word of a question", question, &["zebra", ""][..]),
        ("a word of an Answer line", answer, &["zebra"]),
    ];
    let planted = parts.into_iter().flat_map(|(kind, part, slips)| {
        let words = part.into_iter().flat_map(|part| words(text, part));
        words
            .cartesian_product(slips.iter().copied())
            .map(move |(range, new)| Misprint { kind, edits: vec![(range, new.into())] })
    });
    planted.collect()
}

/// The names of TeX's commands and environments are no words.
fn words(text: &str, Range { start: mut at, end }: Range<usize>) -> Vec<Range<usize>> {
    let mut words = Vec::new();
    while let Some(next) = text[at.min(end)..end].chars().next() {
        let (start, rest) = (at, &text[at..]);
        let mut unseen = UNSEEN.iter().chain(&[("\\begin{", "}"), ("\\end{", "}")]);
        at += match unseen.find(|(opener, _)| rest.starts_with(opener)) {
            Some((_, closer)) => rest.find(closer).map_or(1, |length| length + closer.len()),
            None => rest.find(|c: char| !c.is_alphabetic()).unwrap_or(0).max(next.len_utf8()),
        };
        words.extend((next.is_alphabetic() && !text[..start].ends_with('\\')).then_some(start..at));
    }
    words
}
