//! What square brackets hold (links, pictures, footnotes, citations), and attributes in braces.

use std::ops::Range;

use foldhash::HashMap;

use super::includes::Include;
use super::inline::Inline;
use super::lines::run;
use super::mark::{Kind, Wrap};
use super::{Dialect, edits};
use crate::document::{Content, Piece};

const LONGEST_LABEL: usize = 200;

/// The addresses that a file's `[label]: address` lines define.
pub struct Targets(HashMap<String, String>);

impl Targets {
    pub fn of(text: &str, dialect: Dialect) -> Self {
        let lines = text.lines().filter(|_| dialect != Dialect::Plain);
        let definitions = lines.filter_map(|line| definition(line.trim_matches([' ', '>'])));
        Self(
            definitions
                .map(|(label, address)| (label.to_lowercase(), address.to_owned()))
                .collect(),
        )
    }

    fn get(&self, label: &str) -> Option<&str> {
        (label.len() <= LONGEST_LABEL)
            .then(|| self.0.get(&label.to_lowercase()))?
            .map(String::as_str)
    }
}

/// The label and address in `[label]: address "title"`.
pub fn definition(line: &str) -> Option<(&str, &str)> {
    let (label, rest) = bracketed(line).filter(|(label, _)| !label.starts_with('^'))?;
    let (address, title) = address_and_title(rest.strip_prefix(':')?);
    let is_titled = title.is_empty() || title.starts_with(['"', '\'', '(', '{']);
    (is_titled && !address.is_empty() && !is_sum(address)).then_some((label, address))
}

/// The label and text in `[^label]: text`.
pub fn footnote(line: &str) -> Option<(&str, &str)> {
    let (label, rest) = bracketed(line)?;
    Some((label.strip_prefix('^')?, rest.strip_prefix(':')?))
}

/// What the brackets at the start of a text hold, if that is no other bracket, and what follows.
fn bracketed(text: &str) -> Option<(&str, &str)> {
    let rest = text.strip_prefix('[')?;
    let (inner, after) = rest.split_at(rest.find(['[', ']', '\n'])?);
    Some((inner, after.strip_prefix(']')?))
}

fn address_and_title(text: &str) -> (&str, &str) {
    let text = text.trim();
    let angled = text.strip_prefix('<').and_then(|rest| rest.split_once('>'));
    let (address, title) = angled.or(text.split_once(char::is_whitespace)).unwrap_or((text, ""));
    (address, title.trim_start())
}

fn is_sum(text: &str) -> bool {
    text.contains(char::is_numeric)
        && text.chars().all(|c| c.is_numeric() || " +-−×÷*/^=.,()".contains(c))
}

/// The length of the `{#label .class key=value}` with which a text starts.
pub fn attributes(text: &str) -> Option<usize> {
    let rest = text.strip_prefix('{')?;
    let mut is_quoted = false;
    let length = rest.find(|c| {
        is_quoted ^= c == '"';
        "{\n".contains(c) || c == '}' && !is_quoted
    })?;
    let is_attribute = |word: &str| {
        let name = word
            .strip_prefix(['#', '.', '='])
            .or(word.split_once('=').map(|(key, _)| key).filter(|key| key.len() > 1));
        word == "-"
            || name.is_some_and(|name| {
                name.starts_with(char::is_alphabetic) || word.starts_with('#') && !name.is_empty()
            })
    };
    let first = rest[..length].trim_start_matches(':').split_whitespace().next()?;
    (is_attribute(first) && rest[length..].starts_with('}')).then_some(length + 2)
}

/// The value in `key="value"`, `key='value'` or `key=value`.
pub fn attribute<'a>(attributes: &'a str, key: &str) -> Option<&'a str> {
    attributes.match_indices(key).find_map(|(at, _)| {
        if attributes[..at].ends_with(|c: char| !c.is_whitespace() && c != ',') {
            return None;
        }
        let value = attributes[at + key.len()..].trim_start().strip_prefix('=')?.trim_start();
        match value.chars().next()? {
            quote @ ('"' | '\'') => value[1..].split(quote).next(),
            _ => value.split([' ', ',']).next(),
        }
    })
}

impl<'a> Inline<'a> {
    /// Reads a footnote's mark or a citation, or else notes where `[`, `![` or `^[` opens.
    pub fn open_bracket(&mut self, at: usize) -> Option<usize> {
        let rest = &self.text[at..];
        let opener = ["[", "![", "^["].into_iter().find(|opener| rest.starts_with(opener))?;
        if let Some((inner, after)) = bracketed(&rest[opener.len() - 1..]) {
            let range = at..self.text.len() - after.len();
            let label = inner
                .strip_prefix('^')
                .filter(|label| !label.is_empty() && !label.contains([' ', '^']));
            let cites =
                inner.split([' ', '-']).any(|word| word.strip_prefix('@').is_some_and(starts_key));
            match label {
                Some(_) if opener != "[" => return None,
                Some(label) => return Some(self.add(Kind::Note(label.to_owned()), range)),
                None if cites
                    && opener == "["
                    && !inner.contains(['=', '$'])
                    && !after.starts_with('(') =>
                {
                    return Some(self.inset(Content::Reference, range));
                }
                None if opener == "^["
                    && (self.is_plain() || !inner.contains(['=', ' ']) && is_sum(inner)) =>
                {
                    return None;
                }
                None => {}
            }
        }
        self.brackets.push(self.marks.len());
        Some(self.add(Kind::Text, at..at + opener.len()))
    }

    pub fn close_bracket(&mut self, at: usize) -> Option<usize> {
        let index = self.brackets.pop()?;
        let opener = self.marks[index].range.clone();
        if self.text[opener.clone()] == *"^[" {
            self.marks[index].kind = Kind::Piece(Piece::StartFootnote);
            return Some(self.add(Kind::Piece(Piece::EndFootnote), at..at + 1));
        }
        let is_picture = self.text[opener.clone()] == *"![";
        let (address, end) = match self.target(opener.end..at, is_picture) {
            Some(target) => target,
            None if !is_picture && attributes(&self.text[at + 1..]).is_some() => ("", at + 1),
            None => return None,
        };
        let range = at..end + attributes(&self.text[end..]).unwrap_or(0);
        if is_picture {
            self.marks[index].kind = Kind::Open(Wrap::Description);
            return Some(self.add(Kind::Picture(address.to_owned()), range));
        }
        if edits::hides(self.text[end..range.end].trim_matches(['{', '}'])) {
            self.marks[index].kind = Kind::Open(Wrap::Struck);
            return Some(self.add(Kind::Close(Wrap::Struck), range));
        }
        // MyST fills in the text of an empty link.
        if opener.end == at && !address.is_empty() {
            return Some(
                self.add(Kind::inset(Content::Reference, address), opener.start..range.end),
            );
        }
        self.marks[index].kind = Kind::Hidden;
        Some(self.add(Kind::Hidden, range))
    }

    /// The address that follows a link's text, and where it ends. `[1 + 2](3 + 4)` has none.
    fn target(&self, words: Range<usize>, is_picture: bool) -> Option<(&'a str, usize)> {
        let (rest, start) = (&self.text[words.end + 1..], words.end + 1);
        if rest.starts_with('(') {
            let mut depth = 0;
            let length = rest.find(|c| {
                depth += i32::from(c == '(') - i32::from(c == ')');
                depth == 0 || "[]\n".contains(c)
            })?;
            let inner = rest[1..length].trim();
            let (address, title) = address_and_title(inner);
            let is_titled = title.is_empty() || title.starts_with(['"', '\'']);
            let is_link = depth == 0 && !is_sum(inner) && (is_titled || is_picture);
            return is_link
                .then_some((if is_titled { address } else { inner }, start + length + 1));
        }
        let (label, end) = match bracketed(rest) {
            Some(("", _)) => (&self.text[words], start + 2),
            Some((label, _)) if !label.starts_with('^') => (label, start + label.len() + 2),
            _ => (&self.text[words], start),
        };
        Some((self.targets.get(label)?, end))
    }

    /// `@key` or `@fig-label`.
    pub fn citation(&mut self, at: usize) -> Option<usize> {
        let rest = &self.text[at + 1..];
        if self.is_plain() || !starts_key(rest) || self.text[..at].ends_with(char::is_alphanumeric)
        {
            return None;
        }
        let key = &rest[..run(rest, |c| c.is_alphanumeric() || "-_:.".contains(c))];
        Some(self.inset(
            Content::Reference,
            at..at + 1 + key.trim_end_matches(['-', '_', ':', '.']).len(),
        ))
    }

    /// bookdown's `\@ref(label)`, and TeX's references, labels, index entries and includes.
    pub fn command(&mut self, at: usize) -> Option<usize> {
        let rest = &self.text[at + 1..];
        let (name, rest) = rest.split_at(run(rest, |c| c.is_ascii_alphabetic() || c == '@'));
        let [opener, closer] = if name == "@ref" { ['(', ')'] } else { ['{', '}'] };
        let rest = rest.strip_prefix(opener)?;
        let after = rest[rest.find([opener, closer, '\n'])?..].strip_prefix(closer)?;
        let range = at..self.text.len() - after.len();
        match name {
            "@ref" | "ref" | "eqref" | "pageref" | "autoref" | "cref" | "cite" | "citep"
            | "citet" => Some(self.inset(Content::Reference, range)),
            "input" | "include" => {
                let path = &rest[..rest.len() - after.len() - 1];
                Some(self.add(Kind::Include(Include::any(path, &[".tex", "", ".md"])), range))
            }
            "label" | "index" | "vspace" => Some(self.add(Kind::Hidden, range)),
            _ => None,
        }
    }

    /// A bare web address.
    pub fn address(&mut self, at: usize) -> Option<usize> {
        let rest = &self.text[at..];
        let scheme = ["http://", "https://", "ftp://", "www.", "doi:"]
            .into_iter()
            .find(|scheme| rest.starts_with(scheme))?;
        if self.text[..at].ends_with(char::is_alphanumeric) {
            return None;
        }
        let address = &rest[..run(rest, |c| !c.is_whitespace() && !"<>\"{}[]|`".contains(c))];
        let length = address.trim_end_matches(|c| ".,;:!?)*_~'\\".contains(c)).len();
        (length > scheme.len()).then(|| self.inset(Content::Code, at..at + length))
    }
}

fn starts_key(text: &str) -> bool {
    text.starts_with(char::is_alphabetic)
}
