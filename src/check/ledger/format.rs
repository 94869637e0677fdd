//! Reads and writes a ledger's file. It has a line for each sentence or number, so that it diffs
//! and merges well.
//!
//! ```text
//! verify ledger 2
//! question    In how many ways can he house his pack?
//! answer      there are 2926 ways.
//! read as     2926 ways
//! unprinted   --search "8" it is no part of the story
//! 20          "fewest dogs"       | can be as small as «» dogs, all in the
//! 121         "terms" 1 of 11     | = «» +300+405
//! 2           none                | There are «» m+1 ways
//! ```

use std::fmt;

use itertools::Itertools;

use super::{HeldAnswer, Kind, Ledger, Line, Link, Reading, Unprinted, first_version};
use crate::check::facts::Tie;
use crate::exact::{BigInt, Decimal, Rational, ratio, whole};

const HEADER: &str = "verify ledger";
const VERSION: u32 = 2;
/// No number in a manuscript is longer, and reading one takes the square of its length.
const LONGEST_NUMBER: usize = 25_000;
/// Where the number stands among the words round it.
const HERE: &str = "«»";
const LINKS: [(&str, Link); 4] =
    [("none", Link::NoFact), ("?", Link::Matched), ("-", Link::Open), ("excused", Link::Excused)];
const READINGS: [(&str, bool); 2] = [("read as", true), ("not read as", false)];

fn version(line: &str) -> Option<u32> {
    let line = line.trim_start_matches('\u{feff}').trim().to_lowercase();
    line.strip_prefix(HEADER)?.trim().parse().ok()
}

impl Ledger {
    /// An error comes with its line.
    pub fn parse(text: &str) -> Result<Self, (usize, String)> {
        let text = text.trim_start_matches('\u{feff}').replace("\r\n", "\n");
        let lines = (1..).zip(text.split(['\n', '\r']).map(str::trim));
        let mut lines = lines.filter(|(_, line)| !line.is_empty());
        let (number, first) = lines.next().unwrap_or((1, ""));
        let (read_line, first_version): (fn(&str, &mut Self) -> _, _) = match version(first) {
            Some(1) => (first_version::read_line, Some(Vec::new())),
            Some(VERSION) => (read_line, None),
            Some(other) => {
                let why =
                    format!("this ledger is of version {other}, which needs a newer `verify`");
                return Err((number, why));
            }
            None => return Err((number, format!("a ledger opens with `{HEADER} {VERSION}`"))),
        };
        let mut ledger = Self { first_version, ..Self::default() };
        for (number, line) in lines {
            let why =
                "this is not a line of a ledger, such as `20 \"fewest dogs\"`; mend or delete it";
            read_line(line, &mut ledger).ok_or_else(|| (number, why.to_owned()))?;
        }
        Ok(ledger)
    }
}

/// What follows a keyword, in any letter case.
fn after<'t>(keyword: &str, line: &'t str) -> Option<&'t str> {
    let (start, rest) = line.split_at_checked(keyword.len())?;
    let is_whole = rest.is_empty() || rest.starts_with(char::is_whitespace);
    (start.eq_ignore_ascii_case(keyword) && is_whole).then_some(rest.trim())
}

fn read_line(line: &str, ledger: &mut Ledger) -> Option<()> {
    let spaced = |text: &str| text.split_whitespace().join(" ");
    let reading = READINGS.iter().find_map(|(key, is_read)| Some((after(key, line)?, *is_read)));
    if let Some(words) = after("question", line) {
        ledger.question += if ledger.question.is_empty() || words.is_empty() { "" } else { " " };
        ledger.question += &spaced(words);
    } else if let Some(words) = after("answer", line) {
        ledger.answers.push(HeldAnswer { words: spaced(words), reading: None });
    } else if let Some((meaning, is_reviewed)) = reading {
        ledger.answers.last_mut()?.reading =
            Some(Reading { meaning: spaced(meaning), is_reviewed });
    } else if let Some(rest) = after("unprinted", line) {
        let (flag, rest) = rest.split_once(char::is_whitespace)?;
        let (value, why) = quoted(rest)?;
        let flag = flag.trim_start_matches('-').to_owned();
        ledger.unprinted.push(Unprinted { flag, value, why: spaced(why) });
    } else {
        ledger.lines.push(number(line)?);
    }
    Some(())
}

fn number(line: &str) -> Option<Line> {
    let (text, rest) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
    let (kind, value) = match text.strip_prefix('=') {
        Some(text) => (Kind::Compound, value(text)?),
        None if text.eq_ignore_ascii_case("one") => (Kind::One, whole(1)),
        None => (Kind::Numeral, value(text)?),
    };
    let (name, rest) = quoted(rest).map_or((None, rest), |(name, rest)| (Some(name), rest));
    let (said, context) = rest.split_once('|').unwrap_or((rest, ""));
    let said = said.trim();
    let link = match (name, LINKS.iter().find(|(word, _)| word.eq_ignore_ascii_case(said))) {
        (Some(name), _) => Link::Tied(tie(name, said)?),
        (None, Some((_, link))) => link.clone(),
        (None, None) if said.is_empty() => Link::Open,
        (None, None) if said.contains(['"', '“', '”']) => return None,
        (None, None) => Link::Tied(tie(said.to_owned(), "")?),
    };
    let context = context.split_once(HERE).map(|(a, b)| [a, b].map(|it| it.trim().to_owned()));
    Some(Line { value, text: text.to_owned(), kind, link, context })
}

fn tie(fact: String, details: &str) -> Option<Tie> {
    let words = details.split_whitespace().collect_vec();
    let (place, per_cent) =
        words.strip_suffix(&["per", "cent"]).map_or((&words[..], false), |place| (place, true));
    let (item, of): (usize, usize) = match place {
        [] => (1, 1),
        [item, "of", of] => (item.parse().ok()?, of.parse().ok()?),
        _ => return None,
    };
    Some(Tie { fact, item: item.checked_sub(1).filter(|item| *item < of)?, of, per_cent })
}

/// A text in quotation marks, straight as in JSON or curly, and what follows it.
pub(super) fn quoted(text: &str) -> Option<(String, &str)> {
    if let Some(rest) = text.trim_start().strip_prefix('“') {
        return rest.split_once('”').map(|(inside, rest)| (inside.to_owned(), rest));
    }
    let mut strings = serde_json::Deserializer::from_str(text).into_iter::<String>();
    Some((strings.next()?.ok()?, &text[strings.byte_offset()..]))
}

pub(super) fn value(text: &str) -> Option<Rational> {
    let text = Some(text).filter(|text| text.len() <= LONGEST_NUMBER)?;
    let (text, scale) = text.strip_suffix('%').map_or((text, 1), |text| (text, 100));
    let (top, bottom) = text.split_once('/').unwrap_or((text, "1"));
    let bottom = bottom.parse::<BigInt>().ok().filter(|bottom| *bottom > BigInt::ZERO)?;
    Some(top.parse::<Decimal>().ok()?.value() * ratio(1, bottom * scale))
}

impl fmt::Display for Link {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self::Tied(Tie { fact, item, of, per_cent }) = self else {
            return f.pad(LINKS.iter().find(|(_, link)| link == self).map_or("", |(word, _)| word));
        };
        let place = if *of > 1 { format!(" {} of {of}", item + 1) } else { String::new() };
        let unit = if *per_cent { " per cent" } else { "" };
        f.pad(&format!("{}{place}{unit}", serde_json::Value::from(&**fact)))
    }
}

impl fmt::Display for Ledger {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "{HEADER} {VERSION}")?;
        let mut row =
            |key: &str, rest: &str| writeln!(f, "{}", format!("{key:11} {rest}").trim_end());
        let words = self.question.split_whitespace().collect_vec();
        let ends_line = |a: &&str, b: &&str| a.len() > 1 && a.ends_with(['.', '?']) || *b == "‖";
        for sentence in words.chunk_by(|a, b| !ends_line(a, b)) {
            row("question", &sentence.join(" "))?;
        }
        for HeldAnswer { words, reading } in &self.answers {
            row("answer", words)?;
            if let Some(Reading { meaning, is_reviewed }) = reading {
                row(READINGS[usize::from(!is_reviewed)].0, meaning)?;
            }
        }
        for Unprinted { flag, value, why } in &self.unprinted {
            row("unprinted", &format!("--{flag} {} {why}", serde_json::Value::from(&**value)))?;
        }
        self.lines.iter().try_for_each(|Line { text, link, context, .. }| match context {
            Some([before, after]) => {
                row(text, &format!("{link:35} | {}", format!("{before} {HERE} {after}").trim()))
            }
            None => row(text, &link.to_string()),
        })
    }
}
