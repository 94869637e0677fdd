//! Readers, which sort a file's bytes into prose, formulas, headings and comments.
//!
//! Nothing is moved or removed, so every later position is a position in the author's file.

mod latex;
mod markdown;

use std::ops::Range;

pub use markdown::front_matter;

use super::{Markup, Problem, Source};

/// Stands in the prose for markup that a reader would not see, such as emphasis or a comment.
pub const UNSEEN: char = '\u{1}';
/// Stands in the prose for something else on the page, such as code or a formula.
pub const OTHER: char = '\u{2}';

/// A formula runs no further than this, which bounds the search for its end.
const LONGEST_FORMULA: usize = 50_000;
/// A file with this many unclosed formulas is not a manuscript, and no more are looked for.
const MOST_UNCLOSED: usize = 50;

#[derive(Debug, Default)]
pub struct Layout {
    /// The text, byte for byte, with all that is not prose overwritten by [`UNSEEN`] or [`OTHER`].
    pub prose: String,
    pub formulas: Vec<Formula>,
    pub headings: Vec<Heading>,
    pub comments: Vec<Comment>,
    pub problems: Vec<Problem>,
}

#[derive(Debug)]
pub struct Formula {
    /// With its delimiters.
    pub outer: Range<usize>,
    pub inner: Range<usize>,
    pub display: bool,
}

#[derive(Debug)]
pub struct Heading {
    pub range: Range<usize>,
    /// Smaller is higher.
    pub level: u8,
}

#[derive(Debug)]
pub struct Comment {
    pub outer: Range<usize>,
    pub inner: Range<usize>,
}

impl Layout {
    pub fn of(source: &Source) -> Self {
        let text = source.text();
        let mut reader =
            Reader { text, prose: text.into(), layout: Self::default(), markup: source.markup };
        match source.markup {
            Markup::Latex => latex::read(&mut reader),
            Markup::Markdown | Markup::Plain => markdown::read(&mut reader),
        }
        let prose = String::from_utf8(reader.prose).expect("only whole characters are overwritten");
        Self { prose, ..reader.layout }
    }
}

/// What the two readers share. Each method that takes a position returns the next one to read.
struct Reader<'a> {
    text: &'a str,
    markup: Markup,
    prose: Vec<u8>,
    layout: Layout,
}

impl Reader<'_> {
    fn mask(&mut self, range: Range<usize>, with: char) -> usize {
        let end = range.end;
        self.prose[range]
            .iter_mut()
            .filter(|byte| **byte != b'\n')
            .for_each(|byte| *byte = with as u8);
        end
    }

    /// Puts `text`, which must be no longer, in the place of some markup.
    fn rewrite(&mut self, range: Range<usize>, text: &str) -> usize {
        let start = range.start;
        let end = self.mask(range, UNSEEN);
        self.prose[start..start + text.len()].copy_from_slice(text.as_bytes());
        end
    }

    fn line_end(&self, at: usize) -> usize {
        self.text[at..].find('\n').map_or(self.text.len(), |length| at + length)
    }

    /// Masks a web address, if one starts here.
    fn url(&mut self, at: usize) -> Option<usize> {
        let rest = &self.text[at..];
        ["http://", "https://", "ftp://", "www.", "doi:"]
            .iter()
            .find(|start| rest.starts_with(**start))?;
        let length = rest.find(|c: char| c.is_whitespace() || "<>\"{}]".contains(c));
        Some(self.mask(at..at + length.unwrap_or(rest.len()), OTHER))
    }

    /// Where `closer` next stands, outside braces if it is a lone `$`. Only an environment may
    /// hold a blank line.
    fn find_closer(&self, from: usize, closer: &str) -> Option<usize> {
        let bytes = self.text.as_bytes();
        let (mut at, mut depth) = (from, 0);
        while at < bytes.len().min(from + LONGEST_FORMULA) {
            if bytes[at..].starts_with(closer.as_bytes()) && (depth <= 0 || closer != "$") {
                return Some(at);
            }
            match bytes[at] {
                b'\\' if bytes.get(at + 1) != Some(&b'\n') => at += 1,
                b'{' => depth += 1,
                b'}' => depth -= 1,
                b'%' if self.markup == Markup::Latex => at = self.line_end(at) - 1,
                b'\n' if !closer.starts_with("\\end") && is_blank_line(&self.text[at + 1..]) => {
                    return None;
                }
                _ => {}
            }
            at += 1;
        }
        None
    }

    /// Reads the formula that `opener` starts.
    fn formula(&mut self, opener: Range<usize>, closer: &str) -> usize {
        if self.layout.problems.len() >= MOST_UNCLOSED {
            return opener.end;
        }
        let Some(end) = self.find_closer(opener.end, closer) else { return self.unclosed(opener) };
        let (outer, inner) = (opener.start..end + closer.len(), opener.end..end);
        let display = !["$", "\\)", "\\end{math}"].contains(&closer);
        self.layout.formulas.push(Formula { outer: outer.clone(), inner, display });
        self.mask(outer, OTHER)
    }

    fn unclosed(&mut self, opener: Range<usize>) -> usize {
        let message = format!("this `{}` is never closed", &self.text[opener.clone()]);
        let help = match &self.text[opener.clone()] {
            "$" => "close the formula within its paragraph, or write `\\$` for a dollar sign",
            "$$" | "\\[" | "\\(" => {
                "close it; a formula may hold no blank line, and at most 50,000 bytes"
            }
            _ => "close it, so that what follows can be read",
        };
        self.layout.problems.push(Problem::error(opener.clone(), message).help(help));
        self.mask(opener, OTHER)
    }

    /// Reads a formula in `\(…\)`, `\[…\]` or an environment, if one starts here.
    fn backslash_formula(&mut self, at: usize) -> Option<usize> {
        const DISPLAYS: [&str; 8] = [
            "equation",
            "align",
            "alignat",
            "flalign",
            "gather",
            "multline",
            "eqnarray",
            "displaymath",
        ];
        let rest = &self.text[at..];
        for (opener, closer) in [("\\(", "\\)"), ("\\[", "\\]")] {
            if rest.starts_with(opener) {
                // In Markdown these are also escaped brackets, which need not come in pairs.
                let next_pair =
                    || rest[2..].split(opener).next().is_some_and(|text| text.contains(closer));
                let paired = self.markup == Markup::Latex
                    || next_pair() && self.find_closer(at + 2, closer).is_some();
                return paired.then(|| self.formula(at..at + 2, closer));
            }
        }
        let name = environment(rest)?;
        let is_maths = name == "math" || DISPLAYS.contains(&name.trim_end_matches('*'));
        is_maths.then(|| {
            self.formula(at..at + "\\begin{}".len() + name.len(), &format!("\\end{{{name}}}"))
        })
    }
}

/// The name in `\begin{name}`, if the text starts with that.
fn environment(text: &str) -> Option<&str> {
    let rest = text.strip_prefix("\\begin{")?;
    let (name, after) = rest.split_at(rest.find(|c: char| !c.is_ascii_alphanumeric() && c != '*')?);
    after.starts_with('}').then_some(name)
}

/// Whether the first line of `text` is empty but for white space.
pub fn is_blank_line(text: &str) -> bool {
    text.chars().find(|&c| c == '\n' || !c.is_whitespace()).is_none_or(|c| c == '\n')
}

/// Whether `\,` or `{,}` at this position parts the digit groups of a number.
fn group_separator(text: &str, at: usize) -> Option<usize> {
    let separator =
        ["\\,", "{,}", "~"].into_iter().find(|separator| text[at..].starts_with(separator))?;
    let digit = |c: char| c.is_ascii_digit();
    let end = at + separator.len();
    (text[..at].ends_with(digit) && text[end..].starts_with(digit)).then_some(end)
}
