//! Goes through the lines of a paragraph, and marks all that is not printed as it stands.

use std::ops::Range;

use foldhash::HashMap;
use itertools::Itertools;

use super::includes::Include;
use super::lines::{Line, range_in, run};
use super::links::{self, Targets};
use super::mark::{Kind, Mark, Wrap};
use super::{Dialect, emphasis};
use crate::document::Content;

/// A longer run of backticks is text, so that few lengths need be looked for.
const MOST_BACKTICKS: usize = 8;

/// Each method that reads something at a position returns where it ends, if it is there.
pub struct Inline<'a> {
    pub text: &'a str,
    pub dialect: Dialect,
    pub targets: &'a Targets,
    /// Those of the paragraph under way, in order.
    pub marks: Vec<Mark>,
    /// Which of the marks are square brackets that are still open.
    pub brackets: Vec<usize>,
    /// How many of each the paragraph stands in.
    pub quotations: usize,
    pub items: usize,
    pub open_elements: usize,
    /// The name of the hidden element under way, and how many of that name are open.
    pub hidden: Option<(String, i32)>,
    /// Whether the text is a whole row of a table.
    pub is_row: bool,
    /// Where the last of Liquid's `{% raw %}` ends. Tags before there are printed.
    pub raw_end: usize,
    /// For each thing sought, from where and with what result, so that no stretch is searched twice.
    searches: HashMap<String, (usize, Option<usize>)>,
    /// The last stretch that was found to have no break between paragraphs.
    unbroken: Range<usize>,
}

impl<'a> Inline<'a> {
    pub fn new(text: &'a str, dialect: Dialect, targets: &'a Targets) -> Self {
        Self {
            text,
            dialect,
            targets,
            marks: Vec::new(),
            brackets: Vec::new(),
            quotations: 0,
            items: 0,
            open_elements: 0,
            hidden: None,
            is_row: false,
            raw_end: 0,
            searches: HashMap::default(),
            unbroken: 0..0,
        }
    }

    /// The marks of the whole text, as one paragraph.
    pub fn all(&mut self) -> Vec<Mark> {
        let mut end = self.line(0);
        while let Some(length) = self.text[end..].find('\n') {
            self.add(Kind::Newline, end..end + length + 1);
            end = self.line(end + length + 1);
        }
        self.finish(0..end)
    }

    /// The marks of a range, out of which nothing may reach.
    pub fn apart(&self, range: Range<usize>) -> Vec<Mark> {
        let mut inline = Inline::new(&self.text[range.clone()], self.dialect, self.targets);
        inline.raw_end = self.raw_left(inline.text);
        let marks = inline.all();
        marks.into_iter().map(|mark| mark.moved(|at| range.start + at)).collect()
    }

    /// How far raw text goes on from the start of a slice.
    pub fn raw_left(&self, slice: &str) -> usize {
        if slice.is_empty() {
            0
        } else {
            self.raw_end.saturating_sub(range_in(self.text, slice).start)
        }
    }

    /// Reads something of which only an inner part is printed.
    pub fn unwrapped(&mut self, inner: Range<usize>, whole: Range<usize>) -> usize {
        self.add(Kind::Hidden, whole.start..inner.start);
        self.marks.append(&mut self.apart(inner.clone()));
        self.add(Kind::Hidden, inner.end..whole.end)
    }

    /// Reads to the end of a line, and returns where its last thing ends.
    pub fn line(&mut self, mut at: usize) -> usize {
        let mut end = at;
        while let Some(c) = self.text[at..].chars().next().filter(|&c| c != '\n') {
            let special = match c {
                '$' => self.dollar(at),
                '\\' => self.backslash_maths(at).or_else(|| self.backslash(at)),
                '`' => self.code(at),
                '<' => self.angle_bracket(at),
                '&' => self.entity(at),
                '{' => self.brace(at),
                '[' | '!' => self.open_bracket(at),
                ']' => self.close_bracket(at),
                '^' => self.open_bracket(at).or_else(|| self.script(at, c, Wrap::Raised)),
                '~' => self
                    .script(at, c, Wrap::Lowered)
                    .or_else(|| self.between_digits(at, "~", "\u{a0}")),
                '=' => self.highlight(at),
                '@' => self.citation(at),
                'h' | 'f' | 'w' | 'd' => self.address(at),
                _ => None,
            };
            at = special.unwrap_or(at + c.len_utf8());
            if !c.is_ascii_whitespace() {
                end = at;
            }
        }
        end
    }

    /// Ends a paragraph, and returns marks that cover the whole of it.
    pub fn finish(&mut self, paragraph: Range<usize>) -> Vec<Mark> {
        self.brackets.clear();
        let mut special = std::mem::take(&mut self.marks);
        special.retain(|mark| !matches!(mark.kind, Kind::Text));
        let emphasis = emphasis::marks(self.text, paragraph.clone(), &special, self.is_plain());
        let (mut marks, mut at) = (Vec::new(), paragraph.start);
        for mark in special.into_iter().merge_by(emphasis, |a, b| a.range.start <= b.range.start) {
            marks.extend((at < mark.range.start).then(|| Kind::Text.at(at..mark.range.start)));
            at = at.max(mark.range.end);
            marks.extend((!matches!(mark.kind, Kind::Hidden)).then_some(mark));
        }
        marks.extend((at < paragraph.end).then(|| Kind::Text.at(at..paragraph.end)));
        marks
    }

    pub fn add(&mut self, kind: Kind, range: Range<usize>) -> usize {
        let end = range.end;
        self.marks.push(kind.at(range));
        end
    }

    /// Adds an inset whose text is just what the file has.
    pub fn inset(&mut self, content: Content, range: Range<usize>) -> usize {
        self.add(Kind::inset(content, &self.text[range.clone()]), range)
    }

    pub fn is_plain(&self) -> bool {
        self.dialect == Dialect::Plain
    }

    /// Where something next stands. A run of backticks must be the whole run.
    pub fn find(&mut self, sought: &str, from: usize) -> Option<usize> {
        if let Some(&(start, found)) = self.searches.get(sought)
            && (start..=found.unwrap_or(usize::MAX)).contains(&from)
        {
            return found;
        }
        let text = self.text;
        let is_whole =
            |at: usize| !text[..at].ends_with('`') && !text[at + sought.len()..].starts_with('`');
        let mut places = text[from..].match_indices(sought).map(|(at, _)| from + at);
        let found = places.find(|&at| !sought.starts_with('`') || is_whole(at));
        match self.searches.get_mut(sought) {
            Some(search) => *search = (from, found),
            None => _ = self.searches.insert(sought.to_owned(), (from, found)),
        }
        found
    }

    /// How far a formula or code may reach: to the next blank line, heading or fence.
    pub fn reach(&mut self, from: usize) -> usize {
        if !self.unbroken.contains(&from) {
            let lines = std::iter::successors(Line::at(self.text, from), |line| {
                Line::at(self.text, line.next)
            });
            let mut lines = lines.skip(1).map(|line| self.unquoted(line));
            let last = lines.find(|line| {
                line.is_blank() || line.heading().or(line.fence().map(str::len)).is_some()
            });
            self.unbroken = from..last.map_or(self.text.len(), |line| line.start);
        }
        self.unbroken.end
    }

    /// Whether a stretch runs from one item of a list into another.
    pub fn leaves_item(&self, stretch: &str) -> bool {
        self.items > 0
            && stretch.split('\n').skip(1).any(|line| {
                let marker = line.trim_start_matches(|c: char| c.is_ascii_digit());
                ["- ", "* ", "+ ", ". ", ") "].iter().any(|end| marker.starts_with(end))
            })
    }

    fn unquoted(&self, line: Line<'a>) -> Line<'a> {
        (0..self.quotations).fold(line, |line, _| line.unquoted().unwrap_or(line))
    }

    /// The lines of a range, without the marks of the quotations that they stand in.
    pub fn lines(&self, range: Range<usize>) -> Vec<Range<usize>> {
        let text = &self.text[..range.end];
        let Some(length) = text[range.start..].find('\n') else { return vec![range] };
        let first = text[range.start..][..length].trim_end_matches('\r');
        let rest = std::iter::successors(Line::at(text, range.start + length + 1), |line| {
            Line::at(text, line.next)
        });
        let rest = rest.map(|line| self.unquoted(line).range());
        std::iter::once(range.start..range.start + first.len()).chain(rest).collect()
    }

    /// An escape, a hard break, or one of the few TeX commands that pandoc's users write in prose.
    fn backslash(&mut self, at: usize) -> Option<usize> {
        let rest = &self.text[at + 1..];
        if let Some(end) = self.between_digits(at, "\\,", "\u{2009}") {
            return Some(end);
        }
        match rest.chars().next() {
            Some(c) if self.is_plain() && !"$%".contains(c) => None,
            None | Some('\r' | '\n') => {
                (!self.is_plain()).then(|| self.add(Kind::Hidden, at..at + 1))
            }
            Some(' ') => Some(self.add(Kind::Print("\u{a0}".into()), at..at + 2)),
            Some(c) => self.command(at).or_else(|| {
                c.is_ascii_punctuation().then(|| {
                    self.add(Kind::Hidden, at..at + 1);
                    self.add(Kind::Print(c.into()), at + 1..at + 2)
                })
            }),
        }
    }

    /// TeX's ways to part the digit groups of a number.
    fn between_digits(&mut self, at: usize, separator: &str, printed: &str) -> Option<usize> {
        let group = run(self.text[at..].strip_prefix(separator)?, |c| c.is_ascii_digit());
        let is_within = group == 3 && self.text[..at].ends_with(|c: char| c.is_ascii_digit());
        is_within.then(|| self.add(Kind::Print(printed.into()), at..at + separator.len()))
    }

    /// What stands between backticks that open here, and where they end.
    fn backticks(&mut self, at: usize) -> Option<(Range<usize>, usize)> {
        let ticks = &self.text[at..at + run(&self.text[at..], |c| c == '`')];
        if !(1..=MOST_BACKTICKS).contains(&ticks.len()) {
            return None;
        }
        let close = self.find(ticks, at + ticks.len()).filter(|&close| close < self.reach(at))?;
        let inner = at + ticks.len()..close;
        let code = &self.text[inner.clone()];
        // Plain text may draw with backticks, or quote as TeX does, ``like this''.
        let is_prose = self.is_plain()
            && (["''", "' ", "\n", "  "].iter().any(|sign| code.contains(sign))
                || !code.contains(char::is_alphanumeric));
        (!is_prose && !self.leaves_item(code)).then_some((inner, close + ticks.len()))
    }

    fn code(&mut self, at: usize) -> Option<usize> {
        let Some((inner, end)) = self.backticks(at) else {
            return Some(at + run(&self.text[at..], |c| c == '`'));
        };
        let (code, rest) = (&self.text[inner.clone()], &self.text[end..]);
        if rest.starts_with("{=html}") {
            return Some(self.unwrapped(inner, at..end + "{=html}".len()));
        }
        let is_computed = code.split_once(char::is_whitespace).is_some_and(|(engine, value)| {
            let is_engine = ["r", "{r}", "{python}", "{julia}", "{ojs}"].contains(&engine);
            is_engine && !value.starts_with('=')
        });
        let content = if is_computed { Content::Unknown } else { Content::Code };
        let attributes = links::attributes(rest).unwrap_or(0);
        Some(self.add(Kind::inset(content, code), at..end + attributes))
    }

    fn brace(&mut self, at: usize) -> Option<usize> {
        if let Some(end) = self.between_digits(at, "{,}", ",") {
            return Some(end);
        }
        if self.is_plain() {
            return None;
        }
        if at < self.raw_end && self.text[at + 1..].starts_with(['%', '{', '#']) {
            return None;
        }
        let special = self.role(at).or_else(|| self.edit(at)).or_else(|| self.include_tag(at));
        special.or_else(|| self.escaped_shortcode(at)).or_else(|| self.template(at)).or_else(|| {
            // Out of the blue, `{x=1}` is more likely a set.
            let length = links::attributes(&self.text[at..])?;
            let is_sure = self.text[at + 1..].trim_start().starts_with(['#', '.', ':']);
            is_sure.then(|| self.add(Kind::Hidden, at..at + length))
        })
    }

    /// MyST's `` {name}`text` ``.
    fn role(&mut self, at: usize) -> Option<usize> {
        let rest = &self.text[at + 1..];
        let name = &rest[..run(rest, |c| c.is_ascii_alphabetic() || ":-".contains(c))];
        rest[name.len()..].strip_prefix('}').filter(|_| !name.is_empty())?;
        let (inner, end) = self.backticks(at + name.len() + 2)?;
        let content = match name.split(':').next()? {
            "math" => return Some(self.formula(inner, false, at..end)),
            "ref" | "numref" | "eq" | "doc" | "cite" | "prf" | "footcite" => Content::Reference,
            "sup" | "superscript" => Content::Raised,
            "sub" | "subscript" => Content::Lowered,
            "code" | "file" | "kbd" | "literal" | "samp" | "download" | "py" => Content::Code,
            "del" | "strike" => return Some(self.add(Kind::Hidden, at..end)),
            "term" | "abbr" | "u" | "underline" | "sc" | "smallcaps" | "emphasis" | "strong" => {
                return Some(self.unwrapped(inner, at..end));
            }
            _ => Content::Unknown,
        };
        Some(self.add(Kind::inset(content, &self.text[inner]), at..end))
    }

    /// Quarto's `{{{< shortcode >}}}`, which is printed with one pair of braces less.
    fn escaped_shortcode(&mut self, at: usize) -> Option<usize> {
        self.text[at..].strip_prefix("{{{<")?;
        let close = self.find(">}}}", at).filter(|&close| close < self.reach(at))?;
        let end = close + ">}}}".len();
        Some(self.add(Kind::Print(self.text[at + 1..end - 1].into()), at..end))
    }

    /// `{{< shortcode >}}`, `{{#helper}}`, `{{ value }}` or `{% tag %}`.
    fn template(&mut self, at: usize) -> Option<usize> {
        let rest = &self.text[at..];
        let closer =
            if rest.starts_with("{{") { "}}" } else { rest.starts_with("{%").then_some("}")? };
        let inner = &rest[2..2 + rest[2..].find(['{', '}', '\n'])?];
        rest[2 + inner.len()..].strip_prefix(closer)?;
        let range = at..at + 2 + inner.len() + closer.len();
        let call = inner.trim_matches(['<', '>', ' ', '%', '-']);
        if closer == "}" && (call == "comment" || call.starts_with("# ")) {
            return Some(self.liquid_comment(range, call == "comment"));
        }
        if closer == "}" && call == "raw" {
            let closer = self.find("endraw", range.end);
            self.raw_end = closer.and_then(|end| self.text[..end].rfind("{%")).unwrap_or(0);
        }
        let kind = match call.split_once(' ').unwrap_or((call, "")) {
            ("include", path) if inner.starts_with('<') => Kind::Include(Include::whole(path)),
            (shortcode @ ("meta" | "var"), name) if inner.starts_with('<') => {
                Kind::Variable(format!("{shortcode} {}", name.trim()))
            }
            ("#include", target) => Kind::Include(Include::mdbook(target)),
            ("pagebreak" | "#title" | "raw" | "endraw", _) => Kind::Hidden,
            _ if call.contains(char::is_alphabetic) => {
                Kind::inset(Content::Unknown, &self.text[range.clone()])
            }
            _ => return None,
        };
        Some(self.add(kind, range))
    }

    /// pandoc's `2^10^` or `H~2~O`, as against the powers in `2^3^2` and `2^3+3^2`.
    fn script(&mut self, at: usize, sign: char, wrap: Wrap) -> Option<usize> {
        if self.is_plain() || self.text[..at].ends_with(sign) {
            return None;
        }
        let rest = &self.text[at + 1..];
        let ends = |&(at, c): &(usize, char)| {
            c == sign
                || "$`[]|".contains(c)
                || c.is_ascii_whitespace() && !(c == ' ' && rest[..at].ends_with('\\'))
        };
        let inner = &rest[..rest.char_indices().find(ends)?.0];
        let after = rest[inner.len()..].strip_prefix(sign).filter(|_| !inner.is_empty())?;
        let is_simple = inner.trim_matches(['-', '−', '+', '*']).chars().all(char::is_alphanumeric);
        let goes_on = after.starts_with(|c: char| c.is_ascii_digit() || c == sign || c == '{')
            || !is_simple && after.starts_with(|c: char| c.is_alphabetic() || "(-−".contains(c));
        if goes_on && self.dialect != Dialect::Converted {
            return None;
        }
        let close = at + 1 + inner.len();
        self.add(Kind::Open(wrap), at..at + 1);
        self.marks.append(&mut self.apart(at + 1..close));
        Some(self.add(Kind::Close(wrap), close..close + 1))
    }
}
