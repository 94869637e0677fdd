//! The top-level settings of a text in YAML or TOML, and where each value is typed.

use std::ops::Range;

use itertools::Itertools;
use saphyr_parser::{Event, Parser, ScalarStyle};
use serde_json::Value;

use super::lines::range_in;

pub struct Setting {
    pub key: String,
    /// The value as it is typed, without quotes.
    pub range: Range<usize>,
    /// Whether that is not its text, because it has escapes or is an alias.
    pub is_encoded: bool,
    /// A list or mapping is an array of all the scalars in it. An alias is null.
    pub value: Value,
}

/// Nothing, unless the text is one valid mapping.
pub fn yaml(text: &str) -> Option<Vec<Setting>> {
    // The parser would take a NUL for the end, and it counts characters.
    if text.contains('\0') {
        return None;
    }
    let bytes: Vec<usize> = text.char_indices().map(|(at, _)| at).collect();
    let byte = |index: usize| bytes.get(index).copied().unwrap_or(text.len());
    // Keys and values by turns.
    let mut nodes: Vec<Setting> = Vec::new();
    let mut depth = 0;
    for event in Parser::new_from_iter(text.chars()) {
        let (event, span) = event.ok()?;
        let mut typed = text.get(byte(span.start.index())..byte(span.end.index()))?;
        let (outer, mut is_encoded) = (depth, matches!(event, Event::Alias(_)));
        let value = match event {
            Event::MappingStart(..) if depth == 0 && nodes.is_empty() => {
                depth = 1;
                continue;
            }
            Event::MappingStart(..) | Event::SequenceStart(..) => {
                depth += 1;
                Value::Array(Vec::new())
            }
            Event::MappingEnd | Event::SequenceEnd if depth == 1 => {
                depth = 0;
                continue;
            }
            Event::MappingEnd | Event::SequenceEnd => {
                depth -= 1;
                typed = typed.get(..1).unwrap_or(typed);
                Value::Array(Vec::new())
            }
            Event::Scalar(scalar, style, ..) => {
                typed = content(typed, &scalar, style);
                is_encoded = style == ScalarStyle::DoubleQuoted && typed.contains('\\');
                match (style, &*scalar) {
                    (ScalarStyle::Plain, "" | "~") => Value::Null,
                    (ScalarStyle::Plain, plain) => plain.parse().unwrap_or_else(|_| plain.into()),
                    _ => scalar.into(),
                }
            }
            Event::Alias(_) => Value::Null,
            _ => continue,
        };
        let range = range_in(text, typed);
        match (outer, nodes.last_mut()) {
            (1, _) => nodes.push(Setting { key: String::new(), range, is_encoded, value }),
            (2.., Some(Setting { range: whole, value: Value::Array(items), .. })) => {
                whole.end = if typed.is_empty() { whole.end } else { range.end };
                items.extend((!value.is_array()).then_some(value));
            }
            _ => return None,
        }
    }
    let named = |(key, value): (Setting, _)| Setting { key: text[key.range].to_owned(), ..value };
    Some(nodes.into_iter().tuples().map(named).collect())
}

/// The parser's span of a scalar takes in its anchor, tag, header, quotes and comment.
fn content<'a>(mut typed: &'a str, scalar: &str, style: ScalarStyle) -> &'a str {
    while typed.starts_with(['&', '!']) {
        typed = typed.trim_start_matches(|c: char| !c.is_whitespace()).trim_start();
    }
    let quoted = |quote: char, typed_for_each: usize| {
        let inner = typed.split_once(quote)?.1;
        let closer = inner.match_indices(quote).nth(typed_for_each * scalar.matches(quote).count());
        Some(closer.map_or(inner, |(end, _)| &inner[..end]))
    };
    match style {
        ScalarStyle::Plain => None,
        ScalarStyle::SingleQuoted => quoted('\'', 2),
        ScalarStyle::DoubleQuoted => quoted('"', 1),
        _ => Some(typed.trim_start_matches(|c| c != '\n').trim()),
    }
    .unwrap_or(typed)
}

/// Nothing, unless the text is valid. Only a string has a value.
pub fn toml(text: &str) -> Option<Vec<Setting>> {
    let document = toml_edit::ImDocument::parse(text).ok()?;
    let settings = document.iter().filter_map(|(key, item)| {
        let typed = text.get(item.as_value()?.span()?)?;
        let unquoted = |quote| typed.strip_prefix(quote)?.strip_suffix(quote);
        let inner = ["\"\"\"", "'''", "\"", "'"].into_iter().find_map(unquoted).unwrap_or(typed);
        let (range, value) = (range_in(text, inner.trim()), item.as_str().into());
        let is_encoded = typed.starts_with('"') && typed.contains('\\');
        Some(Setting { key: key.to_owned(), range, is_encoded, value })
    });
    Some(settings.collect())
}
