//! The words after a number that say what it is a number of: "km/h", "red apples", "pages a day".

use super::phrases::{first_word, prefix, starting};
use super::{CURRENCIES, Class, Kind, Unit, is_among, spelled_number};

/// In words.
const LONGEST_PHRASE: usize = 9;
/// In bytes, each way.
const NEAR: usize = 80;

fn opens_amount(text: &str) -> bool {
    let text = text.trim_start();
    text.strip_prefix('.')
        .unwrap_or(text)
        .starts_with(|c: char| c.is_numeric() || "($£€¥₹√π".contains(c))
}

/// Whether the arithmetic goes on at the start of `text`.
fn operates(text: &str) -> bool {
    let text = text.trim_start();
    let kind = text.chars().next().and_then(Kind::of_symbol);
    let in_words = || prefix(text).or(starting(text, &["x"]));
    kind.is_some_and(|kind| kind.is_operator() || kind.nesting() < 0)
        || in_words().is_some_and(|length| opens_amount(&text[length..]))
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
fn power(text: &str) -> Option<(i8, &str)> {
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
}

/// Reads labels as the page round a position suggests.
#[derive(Clone, Copy)]
pub struct Labeller<'a> {
    near: &'a str,
}

impl<'a> Labeller<'a> {
    /// To which `s` is a second, pence are new, and a pound is a weight.
    pub const PLAIN: Self = Self { near: "" };
    /// To which all three are old money.
    pub const OLD_MONEY: Self = Self { near: "shilling" };

    pub fn near(page: &'a str, at: usize) -> Self {
        let start = page.floor_char_boundary(at.saturating_sub(NEAR));
        Self { near: &page[start..page.floor_char_boundary(at + NEAR)] }
    }

    /// Whether `s` is a shilling.
    fn has_old_signs(self) -> bool {
        let has_sign = |sign: &str| {
            self.near.match_indices(sign).any(|(at, _)| {
                self.near[..at].ends_with(char::is_numeric) && first_word(&self.near[at..]) == sign
            })
        };
        self.near.contains("shilling") || has_sign("d") || has_sign("s") && self.near.contains('£')
    }

    /// One measure with its power, and what follows it.
    pub fn measure(self, text: &str) -> Option<(Unit, &str)> {
        let prefix = starting(text, &["square", "sq", "cubic"]);
        let rest = prefix.map_or(text, |length| text[length..].trim_start_matches(['.', ' ']));
        let sign = rest.chars().next().filter(|c| "$£€¥₹¢′″".contains(*c));
        let (name, rest) = rest.split_at(sign.map_or(word(rest).len(), char::len_utf8));
        let is_other = match name {
            "in" => {
                let next = rest.trim_start_matches(' ');
                next.starts_with(char::is_alphanumeric)
                    && !operates(next)
                    && !is_among(first_word(next), "is equals makes gives")
            }
            _ => {
                sign.is_some_and(|sign| !"′″".contains(sign)) && rest.starts_with(char::is_numeric)
            }
        };
        let unit = Unit::named(match name {
            _ if is_other => return None,
            "s" if self.has_old_signs() => "shilling",
            "pence" | "penny" | "pennies" if self.near.contains("shilling") => "d",
            "pound" | "pounds" if self.near.contains("shilling") => "£",
            _ => name,
        })?;
        let (power, rest) = match (prefix, power(rest)) {
            (Some(_), _) => (2 + i8::from(text.starts_with(['c', 'C'])), rest),
            (None, raised) => raised.unwrap_or((1, rest)),
        };
        // The stop of "ft." ends no sentence if the sum goes on.
        let is_old = matches!(name, "s" | "d") && self.has_old_signs();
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
        (unit.is_above(next) && !name.starts_with(CURRENCIES)).then_some(text.len() - number.len())
    }

    /// "/h", "per box" or "an hour", and what follows it.
    fn rate(text: &str) -> Option<(Unit, &str)> {
        let per = text.starts_with('/').then_some(1).or_else(|| starting(text, &["per"]));
        let name =
            text[per.or_else(|| starting(text, &["a", "an", "each", "every"]))?..].trim_start();
        let noun = Some(word(name))
            .filter(|noun| per.is_some() && noun.len() > 1 && !Class::Operation.has(noun));
        let measure =
            Labeller::PLAIN.measure(name).filter(|_| name.starts_with(char::is_alphabetic));
        let (unit, rest) = measure.or_else(|| Some((Unit::default(), &name[noun?.len()..])))?;
        let mut rate = Unit::default().times(unit, -1)?;
        rate.is_rate = true;
        Some((rate, rest))
    }

    /// The label that opens `text`. It takes in a phrase only if the arithmetic goes on after that,
    /// and a lone noun only if `follows_unit`: if the sum has had a unit already.
    pub fn read(self, text: &str, follows_unit: bool) -> Option<Label> {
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
        let mut quoted = rest;
        for place in 0..LONGEST_PHRASE {
            let next = rest.trim_start();
            if let Some((rate, after)) = Self::rate(next).filter(|_| place <= 5) {
                (unit, rest, quoted) = (unit.times(rate, 1)?, after, after);
                continue;
            }
            if operates(next) && read(rest) > 0 {
                return Some(Label { unit, length: read(quoted), reach: read(rest) });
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
            let works =
                Class::Operation.has(word) && !counts && (word != "over" || opens_amount(after));
            let is_letter = word.chars().count() == 1 && (is_first || word != "a");
            let is_joint = word == "and" && !is_first && !following.is_empty();
            let links = Class::Link.has(word) && !is_joint && !is_among(word, "for that");
            let starts_line = rest.starts_with('\n') && word.starts_with(char::is_uppercase);
            if after.len() == next.len()
                || starts_line
                || works
                || is_letter
                || links
                || Class::Verb.has(word)
            {
                break;
            }
            rest = after;
            if is_first && remark.is_none() && !Class::Preposition.has(word) {
                quoted = after;
            }
        }
        let length = read(quoted);
        (length > 0 && (follows_unit || own.is_some() || unit.is_rate)).then_some(Label {
            unit,
            length,
            reach: length,
        })
    }
}
