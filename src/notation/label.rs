//! The words after a number that say what it is a number of: "km/h", "red apples", "pages a day".

use super::words::{first_word, is_link, starting};
use super::{Kind, Unit, spelled_number};

/// In words.
const LONGEST_PHRASE: usize = 9;

/// Words that do arithmetic of their own, so that the number beside them is not the whole story.
const OPERATIONS: &str = "plus minus times twice thrice double triple half halves third thirds \
    fourths fifths sixths eighths tenths hundredths divided multiplied over squared cubed root \
    score gross hundred hundreds thousand thousands tens million millions mod modulo \
    remainder rem base factorial choose sin cos tan log ln exp sqrt pi pm am bn negative";
/// Words that start another clause, besides those that link statements.
const CLAUSES: &str = "are was were be which give gets has had with as we rounded roughly \
    approximately equals makes";
/// Words that follow a number and do not name what it counts.
const FILLERS: &str = "after before in on for to at from of by left more fewer less total just";
/// Operators in words.
const SIGNS: [(&str, char); 6] = [
    ("plus", '+'),
    ("minus", '-'),
    ("times", '×'),
    ("multiplied by", '×'),
    ("x", '×'),
    ("divided by", '÷'),
];

fn is_among(word: &str, list: &str) -> bool {
    list.split(' ').any(|listed| listed.eq_ignore_ascii_case(word))
}

pub fn is_operation(word: &str) -> bool {
    is_among(word, OPERATIONS)
}

fn opens_amount(text: &str) -> bool {
    let text = text.trim_start();
    text.strip_prefix('.')
        .unwrap_or(text)
        .starts_with(|c: char| c.is_numeric() || "($£€¥₹√π".contains(c))
}

/// The operator in words that opens `text`, with its length, if an amount follows it.
pub fn sign_in_words(text: &str) -> Option<(char, usize)> {
    let found = SIGNS.iter().find_map(|(words, sign)| Some((*sign, starting(text, &[words])?)));
    found.filter(|(_, length)| opens_amount(&text[*length..]))
}

/// The length of the "is" or "makes" that opens `text`, if an amount follows it.
pub fn equals_in_words(text: &str) -> Option<usize> {
    starting(text, &["is equal to", "is", "equals", "makes", "gives", "comes to"])
        .filter(|length| opens_amount(&text[*length..]))
}

/// Whether the arithmetic goes on at the start of `text`.
fn operates(text: &str) -> bool {
    let text = text.trim_start();
    let kind = text.chars().next().and_then(Kind::of_symbol);
    kind.is_some_and(|kind| kind.is_operator() || kind.nesting() < 0)
        || sign_in_words(text).is_some()
}

/// A word takes in its hyphens and apostrophes.
fn word(text: &str) -> &str {
    let joins = |at: usize, c: char| match c {
        '-' => at > 0 && first_word(&text[at + 1..]).len() > 1,
        _ => at > 0 && "'’".contains(c),
    };
    let end = text.char_indices().find(|&(at, c)| !c.is_alphabetic() && !joins(at, c));
    &text[..end.map_or(text.len(), |(at, _)| at)]
}

/// The power that opens `text`, as ², ^2 or ^(−1) does, and what follows it.
pub fn power(text: &str) -> Option<(i8, &str)> {
    let opened = text.strip_prefix('^');
    let inside = opened.and_then(|rest| rest.strip_prefix(['(', '{']));
    let signed = inside.or(opened).unwrap_or(text);
    let unsigned = signed.strip_prefix(if opened.is_some() { &['-', '−'][..] } else { &['⁻'] });
    let mut rest = unsigned.unwrap_or(signed).chars();
    let digit = rest.next()?;
    let size =
        if opened.is_some() { "1234" } else { "¹²³⁴" }.chars().position(|c| c == digit)? as i8 + 1;
    let rest =
        if inside.is_some() { rest.as_str().strip_prefix([')', '}'])? } else { rest.as_str() };
    (!rest.starts_with(char::is_numeric))
        .then_some((if unsigned.is_some() { -size } else { size }, rest))
}

/// What some words were read as.
pub struct Label {
    pub unit: Unit,
    /// The length of the words that are quoted with the number.
    pub length: usize,
    /// The length of all that was read.
    pub reach: usize,
    /// Whether what follows leaves the number as it is, which "and a half" does not.
    pub is_whole: bool,
}

/// Reads labels as the text round them suggests.
#[derive(Clone, Copy)]
pub struct Labels {
    /// Whether `s` is a shilling.
    has_old_signs: bool,
    /// Whether pounds and pence are old money.
    has_shillings: bool,
}

impl Labels {
    pub fn near(page: &str, at: usize) -> Self {
        const REACH: usize = 80;
        let near = &page[page.floor_char_boundary(at.saturating_sub(REACH))
            ..page.floor_char_boundary(at + REACH)];
        let has_shillings = near.contains("shilling");
        let has_sign = |sign: &str| {
            near.match_indices(sign).any(|(at, _)| {
                near[..at].ends_with(char::is_numeric) && first_word(&near[at..]) == sign
            })
        };
        let has_old_signs = has_shillings || has_sign("d") || has_sign("s") && near.contains('£');
        Self { has_old_signs, has_shillings }
    }

    /// One measure with its power, and what follows it.
    fn measure(self, text: &str) -> Option<(Unit, &str)> {
        let prefix = starting(text, &["square", "sq", "cubic"]);
        let rest = prefix.map_or(text, |length| text[length..].trim_start_matches(['.', ' ']));
        let sign = rest.chars().next().filter(|c| "$£€¥₹¢′″".contains(*c));
        let (name, rest) = rest.split_at(sign.map_or(word(rest).len(), char::len_utf8));
        let is_other = match name {
            "in" => {
                let next = rest.trim_start_matches(' ');
                next.starts_with(char::is_alphanumeric)
                    && !operates(next)
                    && equals_in_words(next).is_none()
            }
            _ => {
                sign.is_some_and(|sign| !"′″".contains(sign)) && rest.starts_with(char::is_numeric)
            }
        };
        let unit = Unit::named(match name {
            _ if is_other => return None,
            "s" if self.has_old_signs => "shilling",
            "pence" | "penny" | "pennies" if self.has_shillings => "d",
            "pound" | "pounds" if self.has_shillings => "£",
            _ => name,
        })?;
        let (power, rest) = match (prefix, power(rest)) {
            (Some(_), _) => (2 + i8::from(text.starts_with(['c', 'C'])), rest),
            (None, raised) => raised.unwrap_or((1, rest)),
        };
        // The stop of "ft." ends no sentence if the sum goes on.
        let is_old = self.has_old_signs && matches!(name, "s" | "d");
        let stop = rest
            .strip_prefix('.')
            .filter(|rest| is_old || name.len() <= 3 && operates(rest) && !rest.starts_with('\n'));
        Some((Unit::default().times(unit, power)?, stop.unwrap_or(rest)))
    }

    /// The distance to the next part of an amount, as from "5 ft" to "9 in".
    pub fn next_part(self, unit: Unit, text: &str) -> Option<usize> {
        let rest = text.strip_prefix(['.', ',']).unwrap_or(text).trim_start();
        let number = rest.strip_prefix("and ").unwrap_or(rest);
        let name = number.trim_start_matches(|c: char| c.is_numeric() || "./ ".contains(c));
        let (next, _) = self.measure(name).filter(|_| number.starts_with(char::is_numeric))?;
        (unit.is_above(next) && !name.starts_with(super::CURRENCIES))
            .then_some(text.len() - number.len())
    }

    /// "/h", "per box" or "an hour", and what follows it.
    fn rate(self, text: &str) -> Option<(Unit, &str)> {
        let per = text.starts_with('/').then_some(1).or_else(|| starting(text, &["per"]));
        let name =
            text[per.or_else(|| starting(text, &["a", "an", "each", "every"]))?..].trim_start();
        let noun =
            Some(word(name)).filter(|noun| per.is_some() && noun.len() > 1 && !is_operation(noun));
        let measure = Self { has_old_signs: false, ..self }
            .measure(name)
            .filter(|_| name.starts_with(char::is_alphabetic));
        let (unit, rest) = measure.or_else(|| Some((Unit::default(), &name[noun?.len()..])))?;
        let mut rate = Unit::default().times(unit, -1)?;
        rate.is_rate = true;
        Some((rate, rest))
    }

    /// The label that opens `text`. It takes in a phrase only if the arithmetic goes on after that.
    pub fn read(self, text: &str) -> Option<Label> {
        let own = self.measure(text);
        let (mut unit, mut rest) = own.unwrap_or((Unit::default(), text));
        // Symbols side by side are multiplied, as in m s⁻¹.
        while own.is_some()
            && let Some(next) = rest
                .strip_prefix([' ', '·', '⋅', '\u{2009}'])
                .filter(|next| word(next).len() <= 2 && word(next) != "in")
            && let Some((factor, after)) =
                self.measure(next).filter(|_| next.starts_with(char::is_alphabetic))
        {
            (unit, rest) = (unit.times(factor, 1)?, after);
        }
        let read = |rest: &str| text.len() - rest.len();
        let (mut quoted, mut is_whole) = (rest, true);
        for place in 0..LONGEST_PHRASE {
            let next = rest.trim_start();
            if let Some((rate, after)) = self.rate(next).filter(|_| place <= 5) {
                (unit, rest, quoted) = (unit.times(rate, 1)?, after, after);
                continue;
            }
            if operates(next) && read(rest) > 0 {
                return Some(Label { unit, length: read(quoted), reach: read(rest), is_whole });
            }
            let remark = next.strip_prefix('(').and_then(|inside| {
                inside
                    .trim_start_matches(|c: char| c.is_alphabetic() || c == ' ')
                    .strip_prefix(')')
                    .filter(|after| inside.len() - after.len() > 4)
            });
            let (word, is_first) = (word(next), read(rest) == 0);
            let after = remark.unwrap_or(&next[word.len()..]);
            let following = first_word(after.trim_start());
            let counts = word == "times"
                && !is_among(following, "the that as")
                && spelled_number(following).is_none();
            let works = is_operation(word) && !counts && (word != "over" || opens_amount(after));
            let is_letter = word.chars().count() == 1 && (is_first || word != "a");
            let is_tied = is_first && is_among(word, "of and") && opens_amount(after);
            let is_half = next.starts_with("and a ") && place <= 1;
            // "per 8-hour shift" names a rate, where "per 100" may divide.
            let named = after.trim_start_matches(|c: char| c.is_numeric() || " -".contains(c));
            let divides = word == "per" && !(opens_amount(after) && self.measure(named).is_some());
            is_whole &= !(is_first && (works || is_letter || is_tied) || is_half || divides);
            let is_joint = word == "and" && !is_first && !following.is_empty();
            let links =
                !word.is_empty() && is_link(word) && !is_joint && !is_among(word, "for that");
            let starts_line = rest.starts_with('\n') && word.starts_with(char::is_uppercase);
            if after.len() == next.len()
                || starts_line
                || works
                || is_letter
                || links
                || is_among(word, CLAUSES)
            {
                break;
            }
            rest = after;
            quoted = if is_first && remark.is_none() && !is_among(word, FILLERS) {
                after
            } else {
                quoted
            };
        }
        let length = read(quoted);
        (length > 0 || !is_whole).then_some(Label { unit, length, reach: length, is_whole })
    }
}
