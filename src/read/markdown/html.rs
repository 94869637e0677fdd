//! The HTML that Markdown may hold: comments, tags and entities.

use std::ops::Range;

use itertools::Itertools;
use pulldown_cmark::{Event, Parser};

use super::inline::Inline;
use super::lines::{range_in, run};
use super::links::attribute;
use super::mark::{Kind, Wrap};
use crate::document::{Align, CellLook, Content, Piece, Role};

/// Elements that part paragraphs, and within which an indent is only layout.
const BLOCKS: &str = "article aside blockquote center details div dl figure footer header main nav \
    ol section table ul";
/// Elements that change nothing that matters here.
const NEUTRAL: &str = "a abbr big body col colgroup font html ins label link mark meta nobr picture \
    q small source span tbody tfoot thead time u wbr";

impl Inline<'_> {
    /// The comment that opens here, and where it ends. Another opener means that it has no end.
    pub fn comment(&mut self, at: usize) -> Option<(Kind, usize)> {
        self.text[at..].strip_prefix("<!--")?;
        let next = self.find("<!--", at + 4).unwrap_or(usize::MAX);
        let close = self.find("-->", at + 4).filter(|&close| close < next)?;
        let said = self.lines(at + 4..close).into_iter().map(|line| &self.text[line]).join("\n");
        Some((Kind::Piece(Piece::Comment(said)), close + 3))
    }

    pub fn angle_bracket(&mut self, at: usize) -> Option<usize> {
        let rest = &self.text[at + 1..];
        if rest.starts_with("!--") {
            return match self.comment(at) {
                Some((comment, end)) => Some(self.add(comment, at..end)),
                None if self.is_plain() && rest.starts_with("!----") => None,
                None => Some(self.unclosed(at..at + 4)),
            };
        }
        let tag = &rest[..rest.find(['<', '>'])?];
        let range = at..at + tag.len() + 2;
        if !rest[tag.len()..].starts_with('>') || range.end > self.reach(at) {
            return None;
        }
        let (is_end, tag) = (tag.starts_with('/'), tag.strip_prefix('/').unwrap_or(tag));
        let (name, attributes) = tag.split_at(run(tag, |c| c.is_ascii_alphanumeric() || c == '-'));
        if !name.starts_with(|c: char| c.is_ascii_alphabetic()) {
            return None;
        }
        if !tag.contains(char::is_whitespace)
            && (attributes.starts_with("://") || tag.contains('@'))
        {
            return Some(self.add(Kind::inset(Content::Code, tag), range));
        }
        // `a<b and c>d` is no tag.
        let is_bare = attributes.trim_matches(['/', ' ']).is_empty();
        let is_spaced = attributes.starts_with(char::is_whitespace);
        let has_values = is_spaced
            && (attributes.contains("=\"") || attributes.contains("='") || attributes == " hidden");
        if !(is_bare || has_values || is_spaced && name.len() > 1 && !attributes.contains('$')) {
            return None;
        }
        let name = name.to_ascii_lowercase();
        let hidden = self.hidden_tag(&name, attributes, is_end, range.clone());
        hidden.or_else(|| self.element(&name, attributes, is_end, range.clone())).or_else(|| {
            (has_values || is_end && !self.is_plain()).then(|| self.add(Kind::Hidden, range))
        })
    }

    /// Reads a tag of an element that is known.
    fn element(
        &mut self,
        name: &str,
        attributes: &str,
        is_end: bool,
        tag: Range<usize>,
    ) -> Option<usize> {
        let wrap = |wrap| if is_end { Kind::Close(wrap) } else { Kind::Open(wrap) };
        let block = |role| if is_end { Kind::Piece(Piece::End) } else { Kind::start(role) };
        let is_block = BLOCKS.split(' ').contains(&name);
        if is_block {
            self.open_elements =
                self.open_elements.saturating_add_signed(if is_end { -1 } else { 1 });
        }
        let kind = match (name, is_end) {
            ("script" | "style" | "pre" | "code" | "kbd" | "tt" | "svg" | "math", false) => {
                return Some(self.raw(name, tag));
            }
            ("img", false) => return Some(self.image(attributes, tag)),
            ("del" | "s" | "strike" | "sup" | "sub", false) if !self.closes(name, tag.end) => {
                return Some(self.unclosed(tag));
            }
            ("del" | "s" | "strike", _) => wrap(Wrap::Struck),
            ("sup", _) => wrap(Wrap::Raised),
            ("sub", _) => wrap(Wrap::Lowered),
            ("b" | "strong", _) => wrap(Wrap::Strong),
            ("i" | "em" | "var" | "cite" | "dfn", _) => wrap(Wrap::Emphasis),
            ("br", _) => Kind::Newline,
            ("h1" | "h2" | "h3" | "h4" | "h5" | "h6", _) => {
                block(Role::Heading(name[1..].parse().ok()?))
            }
            ("li", _) => block(Role::Item("•".into())),
            ("caption" | "figcaption", _) => block(Role::Caption),
            ("summary", _) => block(Role::Opening("details".into())),
            ("table", false) => Kind::StartTable,
            ("table", true) => Kind::EndTable,
            ("tr", false) => Kind::Row,
            ("td" | "th", false) => Kind::Cell(CellLook {
                align: alignment(attributes),
                is_heading: name == "th",
                is_under_rule: false,
            }),
            ("tr" | "td" | "th", true) => Kind::Hidden,
            ("p" | "hr" | "dt" | "dd", _) => Kind::Gap,
            _ if is_block => Kind::Gap,
            _ => NEUTRAL.split(' ').contains(&name).then_some(Kind::Hidden)?,
        };
        Some(self.add(kind, tag))
    }

    fn closer(&mut self, name: &str, from: usize) -> Option<usize> {
        let closer = format!("</{name}>");
        [closer.to_uppercase(), closer].iter().filter_map(|closer| self.find(closer, from)).min()
    }

    pub fn closes(&mut self, name: &str, from: usize) -> bool {
        self.closer(name, from).is_some()
    }

    /// An element whose contents are not Markdown.
    fn raw(&mut self, name: &str, tag: Range<usize>) -> usize {
        let Some(close) = self.closer(name, tag.end) else { return self.unclosed(tag) };
        let (inner, end) = (&self.text[tag.end..close], close + name.len() + "</>".len());
        let kind = match name {
            "math" => Kind::inset(Content::Unknown, "<math>"),
            "svg" => Kind::inset(Content::Picture(Vec::new()), "<svg>"),
            _ => Kind::inset(Content::Code, inner),
        };
        self.add(kind, tag.start..end)
    }

    fn image(&mut self, attributes: &str, tag: Range<usize>) -> usize {
        let description = attribute(attributes, "alt").filter(|alt| !alt.is_empty());
        let inner = description.map_or(tag.end..tag.end, |alt| range_in(self.text, alt));
        self.add(Kind::Open(Wrap::Description), tag.start..inner.start);
        self.marks.append(&mut self.apart(inner.clone()));
        let address = attribute(attributes, "src").unwrap_or_default();
        self.add(Kind::Picture(address.to_owned()), inner.end..tag.end)
    }

    pub fn entity(&mut self, at: usize) -> Option<usize> {
        let length = run(&self.text[at + 1..], |c| c.is_ascii_alphanumeric() || c == '#');
        let entity = self.text.get(at..at + length + 2).filter(|entity| entity.ends_with(';'))?;
        let decoded = Parser::new(entity).find_map(|event| match event {
            Event::Text(text) if *text != *entity && text.chars().count() <= 2 => Some(text),
            _ => None,
        })?;
        let seen = decoded.replace(['\u{ad}', '\u{200b}', '\u{200c}', '\u{200d}', '\u{2060}'], "");
        Some(self.add(Kind::Print(seen), at..at + entity.len()))
    }
}

/// As `align="right"` or `style="text-align: right"` gives it.
fn alignment(attributes: &str) -> Option<Align> {
    let styled = attribute(attributes, "style").and_then(|style| style.split_once("text-align:"));
    let side = styled.and_then(|(_, rest)| rest.split(';').next());
    Align::named(side.or(attribute(attributes, "align"))?.trim())
}
