//! Reads text that is marked as hidden, deleted, inserted or highlighted. An edit is read as if it
//! had been accepted.

use std::ops::Range;

use super::Dialect;
use super::inline::Inline;
use super::links::attribute;
use super::mark::{Kind, Wrap};
use crate::document::Piece;

/// CriticMarkup's, and a template's comment.
const PAIRS: [(&str, &str); 7] = [
    ("{--", "--}"),
    ("{++", "++}"),
    ("{~~", "~~}"),
    ("{==", "==}"),
    ("{>>", "<<}"),
    ("{# ", "#}"),
    ("{#-", "#}"),
];

/// Whether the attributes of an element, a span or a div hide it in every format.
pub fn hides(attributes: &str) -> bool {
    let words = attributes.split(['"', '\'']).step_by(2).flat_map(|part| part.split([' ', '=']));
    let classes = attribute(attributes, "class").unwrap_or_default().split(' ');
    let mut names = words.chain(classes).map(|word| word.trim_matches(['.', ':', '{', '}']));
    let is_conditional = [" when-", " unless-"].iter().any(|key| attributes.contains(key));
    let style = attribute(attributes, "style").unwrap_or_default().replace(' ', "");
    names.any(|name| name == "hidden" || name == "content-hidden" && !is_conditional)
        || ["display:none", "visibility:hidden"].iter().any(|rule| style.contains(rule))
}

impl Inline<'_> {
    /// Reads an edit as if it had been accepted. Another opener means that it has no end.
    pub fn edit(&mut self, at: usize) -> Option<usize> {
        let (opener, closer) = PAIRS.into_iter().find(|it| self.text[at..].starts_with(it.0))?;
        let start = (self.dialect == Dialect::Markdown).then_some(at + opener.len())?;
        let next = self.find(opener, start).unwrap_or(usize::MAX);
        let close = self.find(closer, start).filter(|&close| close < next)?;
        let whole = at..close + closer.len();
        let kept = match opener {
            "{--" => return Some(self.add(Kind::Hidden, whole)),
            "{++" | "{==" => start,
            "{~~" => start + self.text[start..close].find("~>")? + "~>".len(),
            _ => {
                let said = self.text[at + 2..close].trim_matches(['>', '-']).replace('\r', "");
                return Some(self.add(Kind::Piece(Piece::Comment(said)), whole));
            }
        };
        Some(self.unwrapped(kept..close, whole))
    }

    /// Liquid's `{% comment %} … {% endcomment %}`, or its `{% # … %}`.
    pub fn liquid_comment(&mut self, tag: Range<usize>, has_end: bool) -> usize {
        let Some(close) = self.find("endcomment", tag.end).filter(|_| has_end) else {
            return if has_end { self.unclosed(tag) } else { self.add(Kind::Hidden, tag) };
        };
        let said =
            self.text[tag.end..close].trim_end_matches(['{', '%', '-', ' ']).replace('\r', "");
        let end = self.find("%}", close).map_or(self.text.len(), |end| end + "%}".len());
        self.add(Kind::Piece(Piece::Comment(said)), tag.start..end)
    }

    /// MkDocs' `==marked==`, as against `3 == 3` and `1==1 or 2==2`.
    pub fn highlight(&mut self, at: usize) -> Option<usize> {
        let (before, rest) = (&self.text[..at], self.text[at..].strip_prefix("==")?);
        let is_edge = |c: char| c.is_whitespace() || "=>".contains(c);
        if self.dialect != Dialect::Markdown
            || before.ends_with(|c: char| c.is_alphanumeric() || "=)]".contains(c))
            || rest.starts_with(is_edge)
        {
            return None;
        }
        let close = self.find("==", at + 2).filter(|&close| close < self.reach(at))?;
        let closes = !self.text[..close].ends_with(char::is_whitespace)
            && !self.text[close + 2..].starts_with(|c: char| c.is_alphanumeric() || c == '=');
        closes.then(|| self.unwrapped(at + 2..close, at..close + 2))
    }

    /// Reads a tag that opens a hidden element, or that is of the same name and within one.
    pub fn hidden_tag(
        &mut self,
        name: &str,
        attributes: &str,
        is_end: bool,
        tag: Range<usize>,
    ) -> Option<usize> {
        let kind = match self.hidden {
            Some((ref open, ref mut depth)) if open == name => {
                *depth += if is_end { -1 } else { 1 };
                match self.hidden.take_if(|(_, depth)| *depth == 0) {
                    Some(_) => Kind::Close(Wrap::Struck),
                    None => Kind::Hidden,
                }
            }
            Some(_) => return None,
            None if is_end || !hides(attributes) => return None,
            None if ["img", "br", "hr", "input"].contains(&name) => Kind::Hidden,
            None => {
                if !self.closes(name, tag.end) {
                    return Some(self.unclosed(tag));
                }
                self.hidden = Some((name.to_owned(), 1));
                Kind::Open(Wrap::Struck)
            }
        };
        Some(self.add(kind, tag))
    }
}
