//! Writes stretches of a document as Typst, in calls to the book's template. All of the author's
//! text goes into strings, so none of it is run as code.

use std::collections::HashMap;
use std::ops::Range;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use itertools::Itertools;

use super::formulas;
use crate::cli::manuscripts::Disk;
use crate::document::{Align, Block, Content, Document, Inset, Role, Span};

/// The comment that ends a line, before the author's file and line.
pub const PLACE: &str = " // \t";

/// Where pictures come from, and the folder that they are copied to.
pub struct Press {
    disk: Disk,
    work: PathBuf,
    pictures: usize,
}

impl Press {
    pub fn new(disk: Disk, work: &Path) -> Self {
        Self { disk, work: work.to_owned(), pictures: 0 }
    }
}

pub struct Writer<'a> {
    document: &'a Document,
    press: &'a mut Press,
    formulas: HashMap<Span, String>,
    /// The puzzle of each question, by the start of its title.
    pub questions: HashMap<usize, String>,
}

impl<'a> Writer<'a> {
    pub fn new(document: &'a Document, press: &'a mut Press) -> Result<Self> {
        let formulas = formulas::translate(document)?;
        Ok(Self { document, press, formulas, questions: HashMap::new() })
    }

    /// All that is printed in a range, which may begin or end within a paragraph.
    pub fn blocks(&mut self, range: Range<usize>) -> Result<String> {
        let document = self.document;
        let clipped = document.blocks.iter().filter_map(|block| {
            let own = block.range.start.max(range.start)..block.range.end.min(range.end);
            let is_here = !own.is_empty() || range.contains(&block.range.start);
            let is_in_note = document.anchor(block.range.start) != block.range.start;
            (is_here && !is_in_note).then(|| Block { range: own, ..block.clone() })
        });
        self.write(&clipped.collect_vec())
    }

    fn write(&mut self, blocks: &[Block]) -> Result<String> {
        let document = self.document;
        let is_picture = |block: &Block| matches!(document.insets_in(&block.range), [Inset { range, content: Content::Picture(_), .. }] if *range == block.range);
        let goes_on = |block: &Block, next: &Block| match (&block.role, &next.role) {
            (Role::Cell { .. }, Role::Cell { starts_table, .. }) => !starts_table,
            (Role::Paragraph, Role::Caption) => is_picture(block),
            _ => false,
        };
        let mut text = String::new();
        for group in blocks.chunk_by(goes_on) {
            let Block { range, role, depth } = &group[0];
            if let Some(id) = self.questions.get(&range.start) {
                text += &format!("#question({})\n", string(id));
            }
            let call = match role {
                Role::Cell { .. } => self.table(group)?,
                Role::Code => {
                    format!("raw(block: true, {})", string(&document.text[range.clone()]))
                }
                _ => {
                    let body = self.inline(range.clone())?;
                    match role {
                        Role::Heading(_) if self.questions.contains_key(&range.start) => {
                            format!("heading(level: 2)[{body}]")
                        }
                        Role::Heading(level) => {
                            format!("heading(level: {})[{body}]", level.max(&1))
                        }
                        Role::Opening(_) | Role::Panel(_) => format!("opening[{body}]"),
                        Role::Item(mark) => format!("item({})[{body}]", string(mark)),
                        Role::Caption => format!("caption[{body}]"),
                        Role::Paragraph if is_picture(&group[0]) => {
                            let caption = group.get(1).map(|it| self.inline(it.range.clone()));
                            format!("plate[{body}][{}]", caption.transpose()?.unwrap_or_default())
                        }
                        _ => format!("[{body}]"),
                    }
                }
            };
            let call = match (depth, role) {
                (0, _) | (_, Role::Heading(_)) => call,
                _ => format!("indented({depth}, {call})"),
            };
            text += &format!("#{call}{PLACE}{}\n\n", self.place(document.span(range)));
        }
        Ok(text)
    }

    fn place(&self, span: Span) -> String {
        let source = self.document.source(span.file);
        let name = source.name.replace(|c: char| c.is_whitespace(), " ");
        format!("{name}:{}", source.line_number(span.range().start))
    }

    fn table(&mut self, cells: &[Block]) -> Result<String> {
        let (mut rows, mut has_heading) = (Vec::<Vec<(String, usize)>>::new(), true);
        for cell in cells {
            let Role::Cell { starts_row, is_spanned, look, .. } = cell.role else { continue };
            if starts_row || rows.is_empty() {
                rows.push(Vec::new());
            }
            has_heading &= rows.len() > 1 || look.is_heading || cell.range.is_empty();
            let row = rows.last_mut().context("a cell is in no row")?;
            let align = match look.align {
                Some(Align::Right) => "right",
                Some(Align::Centre) => "center",
                _ => "left",
            };
            match row.last_mut().filter(|_| is_spanned) {
                Some((_, span)) => *span += 1,
                None => {
                    row.push((format!("align: {align}, [{}]", self.inline(cell.range.clone())?), 1))
                }
            }
        }
        let width = |row: &Vec<(String, usize)>| row.iter().map(|cell| cell.1).sum::<usize>();
        let columns = rows.iter().map(width).max().unwrap_or(1);
        let rows = rows.iter().map(|row| {
            let cells = row.iter().map(|(cell, span)| format!("cell(colspan: {span}, {cell}),"));
            format!("({}{})", cells.format(" "), "[],".repeat(columns - width(row)))
        });
        Ok(format!("sheet({columns}, {has_heading}, {})", rows.format(", ")))
    }

    pub fn inline(&mut self, range: Range<usize>) -> Result<String> {
        let document = self.document;
        let (mut text, mut at) = (String::new(), range.start);
        while at < range.end {
            let next = document.styles.partition_point(|(range, _)| range.end <= at);
            let (style, change) = match document.styles.get(next) {
                Some((own, style)) if own.start <= at => (*style, own.end),
                next => (Default::default(), next.map_or(usize::MAX, |(own, _)| own.start)),
            };
            let (mut piece, end) = match document.inset_at(at) {
                Some(inset) => (self.inset(inset)?, inset.range.end),
                None => {
                    let rest = at + 1..range.end;
                    let inset = document.insets_in(&rest).first().map(|it| it.range.start);
                    let end = inset.unwrap_or(range.end).min(change);
                    (self.prose(at..end), end)
                }
            };
            for (applies, name) in [(style.strong, "strong"), (style.emphasis, "emph")] {
                if applies {
                    piece = format!("#{name}[{piece}]");
                }
            }
            text += &piece;
            at = end;
        }
        Ok(text)
    }

    /// Quotation marks are curled, and a line ends only where the author forced it to.
    fn prose(&self, range: Range<usize>) -> String {
        let text = &self.document.text;
        let shown = text[range.clone()].char_indices().map(|(at, c)| {
            let at = range.start + at;
            let before = text[..at].chars().next_back();
            let opens = before.is_none_or(|it| it.is_whitespace() || "([{—–\"".contains(it))
                && !text[at + c.len_utf8()..].starts_with(char::is_whitespace);
            match (c, opens) {
                ('"', true) => '“',
                ('"', false) => '”',
                ('\'', true) => '‘',
                ('\'', false) => '’',
                ('\n', _) if !self.is_forced_break(at) => ' ',
                _ => c,
            }
        });
        format!("#{}", string(&shown.collect::<String>()))
    }

    fn is_forced_break(&self, at: usize) -> bool {
        let (source, place) = self.document.place(self.document.span(&(at..at + 1)));
        let line = source.text()[source.line_around(place.start)].trim_end_matches('\r');
        source.text()[place].starts_with('<')
            || line.ends_with("  ")
            || line.ends_with('\\')
            || line.starts_with("| ")
    }

    fn inset(&mut self, inset: &Inset) -> Result<String> {
        let document = self.document;
        let shown = document.labels.shown(inset);
        let text = string(shown.as_deref().unwrap_or(&document.text[inset.range.clone()]));
        Ok(match &inset.content {
            Content::Formula { display, .. } => match (self.formulas.get(&inset.span), display) {
                (Some(formula), true) => format!("$ {formula} $"),
                (Some(formula), false) => format!("${}/**/$", formula.trim_start()),
                (None, _) => format!("#{text}"),
            },
            Content::Raised => format!("#super({text})"),
            Content::Lowered => format!("#sub({text})"),
            Content::Code => format!("#raw({text})"),
            Content::Reference | Content::Unknown => format!("#{text}"),
            Content::FootnoteMark(_) => {
                let mark = inset.range.start;
                let note = document.blocks.iter().filter(|block| {
                    block.range.start > mark && document.anchor(block.range.start) == mark
                });
                format!(
                    "#footnote[{}]",
                    self.write(&note.cloned().collect_vec())?.trim_end().to_owned() + "\n"
                )
            }
            Content::Picture(paths) => {
                let press = &mut *self.press;
                let found = paths.iter().find_map(|path| Some((path, press.disk.picture(path)?)));
                // Nothing is fetched, so a picture on the web is shown by its address.
                let Some((path, bytes)) = found else { return Ok(format!("#raw({text})")) };
                press.pictures += 1;
                let ending = path.extension().unwrap_or_default().to_string_lossy();
                let name = format!("{}.{ending}", press.pictures);
                std::fs::write(press.work.join(&name), bytes?)?;
                format!("#picture(image({}))", string(&name))
            }
        })
    }
}

/// Text as a string of Typst, on one line.
pub fn string(text: &str) -> String {
    let escaped = text.chars().map(|c| match c {
        '"' | '\\' => format!("\\{c}"),
        _ if c.is_control() => format!("\\u{{{:x}}}", u32::from(c)),
        _ => c.to_string(),
    });
    format!("\"{}\"", escaped.format(""))
}
