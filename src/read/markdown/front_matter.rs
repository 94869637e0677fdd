//! The settings with which a file opens, of which the titles and the abstract are printed.

use super::blocks::Blocks;
use super::inline::Inline;
use super::lines::{Line, range_in};
use super::mark::Kind;
use crate::document::{Fault, Role};

/// Where the YAML or TOML with which a text opens ends.
fn end(text: &str) -> Option<usize> {
    let mut lines = std::iter::successors(Line::at(text, 0), |line| Line::at(text, line.next));
    let fence = lines.next().filter(|line| ["---", "+++"].contains(&line.text))?.text;
    let first = lines.find(|line| !line.text.starts_with('#'))?;
    let (key, _) = first.text.split_once(if fence == "---" { ':' } else { '=' })?;
    let last = lines.find(|line| line.indent == 0 && [fence, "..."].contains(&line.text))?;
    (!key.trim_end().contains([' ', '*'])).then_some(last.next)
}

/// A key's value, with any lines that continue it, and without a comment after it.
fn value<'a>(matter: &'a str, key: &str) -> Option<&'a str> {
    let mut lines = std::iter::successors(Line::at(matter, 0), |line| Line::at(matter, line.next));
    let first = lines.find_map(|line| {
        let rest = line.text.strip_prefix(key).filter(|_| line.indent == 0)?;
        Some(rest.trim_start().strip_prefix([':', '='])?.trim_start())
    })?;
    let line = range_in(matter, first);
    let last = lines.take_while(|line| line.indent > 0 || line.is_blank()).last();
    let whole = &matter[line.start..last.map_or(line.end, Line::end)];
    Some(match first.chars().next() {
        Some('|' | '>') => whole[first.len()..].trim(),
        Some(quote @ ('"' | '\'')) => &whole[..=whole.rfind(quote)?],
        _ => whole.split(" #").next()?.trim(),
    })
}

impl Blocks<'_> {
    /// Reads any front matter, and returns where the body starts.
    pub fn front_matter(&mut self) -> usize {
        let Some(end) = end(self.text).filter(|_| !self.is_plain()) else { return 0 };
        for key in ["title", "subtitle", "abstract"] {
            let Some(value) = value(&self.text[..end], key) else { continue };
            let unquoted = |quote| value.strip_prefix(quote)?.strip_suffix(quote);
            let text = ['"', '\''].into_iter().find_map(unquoted).unwrap_or(value);
            let range = range_in(self.text, text);
            if value.starts_with('"') && text.contains('\\') {
                // Its escapes would be misread as TeX's.
                self.add(Kind::fault(Fault::NotRun(format!("this {key}"))), range);
            } else if key == "title" && !text.is_empty() {
                self.add(Kind::start(Role::Heading(0)), range);
                self.title(text);
            } else {
                let Inline { dialect, targets, .. } = self.inline;
                let mut inline = Inline::new(&self.text[..range.end], dialect, targets);
                // As within an element, an indent is only layout.
                inline.open_elements = 1;
                self.marks.append(&mut Blocks::new(inline, 0).read(range.start));
            }
        }
        end
    }
}
