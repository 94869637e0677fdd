//! Markdown with maths, and plain text.
//!
//! pulldown-cmark finds the code and the headings. It is not asked about maths, lists or comments,
//! where its rules and an author's habits differ.

use std::ops::Range;

use pulldown_cmark::{CodeBlockKind, Event, Options, Parser, Tag};

use super::{Comment, Heading, OTHER, Reader, UNSEEN, group_separator, is_blank_line};
use crate::manuscript::Markup;

pub fn read(reader: &mut Reader) {
    let text = reader.text;
    let mut code = structure(reader).into_iter().peekable();
    let (mut at, mut previous_line, mut in_list) = (0, "", false);
    while let Some(c) = text[at..].chars().next() {
        while code.next_if(|range| range.end <= at).is_some() {}
        if let Some(range) = code.next_if(|range| range.start <= at) {
            at = match text[at..].starts_with("```math") {
                true => reader.formula(at..at + "```math".len(), "```"),
                false => reader.mask(at..range.end, OTHER),
            };
            continue;
        }
        if at == 0 || text[..at].ends_with('\n') {
            let line = &text[at..reader.line_end(at)];
            let lead = line_lead(line, previous_line, &mut in_list, reader.markup);
            previous_line = line;
            if lead > 0 {
                at = reader.mask(at..at + lead, if line.starts_with('>') { UNSEEN } else { OTHER });
                continue;
            }
        }
        let special = match c {
            '$' => Some(dollar(reader, at)),
            '\\' => reader.backslash_formula(at).or_else(|| escape(reader, at)),
            '<' => angle_bracket(reader, at),
            '&' => entity(reader, at),
            '[' | ']' => link(reader, at),
            'h' | 'f' | 'w' | 'd' => reader.url(at),
            _ => None,
        };
        at = special.unwrap_or(at + c.len_utf8());
    }
}

/// Records the headings, and returns the ranges of code. Plain text indents its sums and rules off
/// its columns, so there only fences are code and only `#` makes a heading.
fn structure(reader: &mut Reader) -> Vec<Range<usize>> {
    let markdown = reader.markup == Markup::Markdown;
    let mut code = Vec::new();
    let parser = Parser::new_ext(reader.text, Options::empty()).into_offset_iter();
    code.extend(front_matter(reader.text).filter(|_| markdown));
    let body = code.last().map_or(0, |range: &Range<usize>| range.end);
    let definitions =
        parser.reference_definitions().iter().filter(|(label, _)| !label.starts_with('^'));
    code.extend(definitions.map(|(_, definition)| definition.span.clone()));
    for (event, range) in parser.filter(|(_, range)| range.start >= body) {
        match event {
            // Plain text may quote as TeX does, ``like this''.
            Event::Code(inside) if markdown || !inside.contains("''") => code.push(range),
            Event::Start(Tag::CodeBlock(CodeBlockKind::Fenced(_))) => {
                let block = reader.text[range.clone()].trim_end();
                if block.contains('\n') && block.ends_with(['`', '~'])
                    || range.end < reader.text.trim_end().len()
                {
                    code.push(range);
                } else if markdown {
                    reader.unclosed(range.start..range.start + 3);
                    code.push(range);
                }
            }
            Event::Start(Tag::CodeBlock(_)) if markdown => code.push(range),
            Event::Start(Tag::Heading { level, .. }) => {
                let source = &reader.text[range.clone()];
                // A lone `=` in a displayed formula looks like the underline of a heading.
                if source.starts_with('#') || markdown && !source.contains("$$") {
                    let range = range.start..range.start + source.trim_end().len();
                    reader.layout.headings.push(Heading { range, level: level as u8 });
                }
            }
            _ => {}
        }
    }
    code.sort_by_key(|range| range.start);
    code
}

pub fn front_matter(text: &str) -> Option<Range<usize>> {
    let rest = text.strip_prefix("---")?.trim_start_matches('\r').strip_prefix('\n')?;
    let first_word = rest.split_whitespace().next()?;
    let end = rest.find("\n---").filter(|_| first_word.ends_with(':'))?;
    Some(0..text.len() - rest.len() + end + "\n---".len())
}

/// The length of the quotation marks, or of the bullet or item number, that open a line.
fn line_lead(line: &str, previous: &str, in_list: &mut bool, markup: Markup) -> usize {
    let rest = line.trim_start_matches([' ', '\t', '>']);
    let indent = line.len() - rest.len();
    let digits = rest.bytes().take_while(u8::is_ascii_digit).count();
    let bullet = ["- ", "* ", "+ ", "• "].iter().find(|bullet| rest.starts_with(**bullet));
    let previous = previous.trim_end();
    let marker = match bullet {
        // After a number, a wrapped line may be going on with a sum.
        Some(bullet) => {
            let goes_on = previous.ends_with(|c: char| c.is_ascii_digit() || c == ')');
            let set_off = markup == Markup::Plain && indent >= 4;
            (*in_list || !goes_on && !set_off).then_some(bullet.len())
        }
        None => {
            let numbered = (1..=2).contains(&digits)
                && [". ", ") "].iter().any(|end| rest[digits..].starts_with(end));
            (numbered && (*in_list || previous.is_empty() || rest.starts_with("1. ")))
                .then_some(digits + 2)
        }
    };
    *in_list = marker.is_some() || *in_list && (indent > 0 || is_blank_line(line));
    marker.map_or(if line.starts_with('>') { indent } else { 0 }, |length| indent + length)
}

/// Tells maths from money: `$5 or $10` is prose, while `$5-x$` is a formula.
fn dollar(reader: &mut Reader, at: usize) -> usize {
    let rest = &reader.text[at + 1..];
    if rest.starts_with('$') {
        return reader.formula(at..at + 2, "$$");
    }
    let next_dollar = rest.find('$').map(|length| rest.split_at(length));
    let closes = next_dollar.is_some_and(|(inner, after)| {
        let opens_another = inner.ends_with(|c: char| c.is_whitespace() || c == '(')
            && !inner.starts_with(char::is_whitespace)
            && after[1..].starts_with(|c: char| c.is_alphanumeric() || c == '\\' || c == '$');
        let prices_another = after[1..].starts_with(|c: char| c.is_ascii_digit());
        let one_paragraph = !inner.match_indices('\n').any(|(i, _)| is_blank_line(&rest[i + 1..]));
        let inside_braces = inner.matches('{').count() > inner.matches('}').count();
        one_paragraph && (inside_braces || !opens_another && !prices_another)
    });
    let after_amount = rest.trim_start_matches(|c: char| c.is_ascii_digit() || ",.".contains(c));
    let goes_on_as_maths = after_amount.trim_start_matches(' ').starts_with(['\\', '^', '_', '{'])
        || after_amount.starts_with(['+', '=']) && !after_amount[1..].starts_with('$');
    let is_amount = rest.starts_with(|c: char| c.is_ascii_digit()) && !goes_on_as_maths;
    let is_name = rest.bytes().take_while(u8::is_ascii_alphabetic).count() >= 3;
    match (closes, is_amount || is_name || rest.starts_with([' ', ')', ','])) {
        (true, _) => reader.formula(at..at + 1, "$"),
        (false, true) => at + 1,
        (false, false) => reader.unclosed(at..at + 1),
    }
}

fn escape(reader: &mut Reader, at: usize) -> Option<usize> {
    let escaped = reader.text[at + 1..].starts_with(|c: char| c.is_ascii_punctuation());
    group_separator(reader.text, at)
        .or_else(|| escaped.then(|| reader.mask(at..at + 1, UNSEEN) + 1))
}

/// A comment or an HTML tag.
fn angle_bracket(reader: &mut Reader, at: usize) -> Option<usize> {
    let rest = &reader.text[at..];
    if let Some(comment) = rest.strip_prefix("<!--") {
        let Some(length) = comment.split("<!--").next()?.find("-->") else {
            return Some(reader.unclosed(at..at + 4));
        };
        let (outer, inner) = (at..at + length + 7, at + 4..at + 4 + length);
        reader.layout.comments.push(Comment { outer: outer.clone(), inner });
        return Some(reader.mask(outer, UNSEEN));
    }
    let length = rest[1..].find(['<', '>', '\n', '$'])?;
    let tag = rest[1..].get(..length).filter(|_| rest[1 + length..].starts_with('>'))?;
    let (name, attributes) = tag.split_once(' ').unwrap_or((tag, ""));
    let bare_name = name.trim_matches('/');
    let is_tag = bare_name.starts_with(|c: char| c.is_ascii_alphabetic())
        && bare_name.chars().all(|c| c.is_ascii_alphanumeric())
        && (attributes.len() <= 1 || attributes.contains("=\"") || attributes.contains("='"));
    let range = at..at + length + 2;
    is_tag.then(|| match name {
        "sup" => reader.rewrite(range, "^("),
        "sub" => reader.rewrite(range, "_("),
        "/sup" | "/sub" => reader.rewrite(range, ")"),
        "script" | "style" | "pre" | "code" => {
            let inside = rest[1..].split(&format!("<{name}")).next().unwrap_or_default();
            let end =
                inside.find(&format!("</{name}>")).map_or(range.end, |length| at + 1 + length);
            reader.mask(at..end, OTHER)
        }
        _ if ["b", "i", "u", "em", "strong", "span", "mark"].contains(&bare_name) => {
            reader.mask(range, UNSEEN)
        }
        _ => reader.mask(range, OTHER),
    })
}

fn entity(reader: &mut Reader, at: usize) -> Option<usize> {
    let rest = &reader.text[at + 1..];
    let length = rest.find(|c: char| !c.is_ascii_alphanumeric() && c != '#')?;
    let entity = reader
        .text
        .get(at..at + length + 2)
        .filter(|entity| length > 0 && entity.ends_with(';'))?;
    let character = Parser::new(entity).find_map(|event| match event {
        Event::Text(text) if text.len() <= entity.len() && !text.contains('\n') => Some(text),
        _ => None,
    })?;
    Some(reader.rewrite(at..at + entity.len(), &character))
}

/// A link's destination, or a footnote's mark.
fn link(reader: &mut Reader, at: usize) -> Option<usize> {
    let rest = &reader.text[at..];
    let (_, closer) =
        [("](", ')'), ("[^", ']')].into_iter().find(|(opener, _)| rest.starts_with(opener))?;
    let length = rest[2..].find([closer, '\n', '['])?;
    let is_sum = rest[2..2 + length].chars().all(|c| c.is_ascii_digit() || " +-×".contains(c))
        && closer == ')';
    (rest[2 + length..].starts_with(closer) && !is_sum)
        .then(|| reader.mask(at..at + length + 3, OTHER))
}
