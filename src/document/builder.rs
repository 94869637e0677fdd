//! The [`Builder`] with which each reader makes a [`Document`]. The reader hands it what is
//! printed, piece by piece, with the place in the file that each piece came from.

use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::{
    Block, Content, Document, Fault, FileId, Inset, LONGEST_FORMULA, Labelling, Maths, Origin,
    Placed, Role, Shape, Source, Span, Style,
};

const MARK: &str = "†";
const DEEPEST_INCLUDE: usize = 32;
/// A file counts each time that it is included, so that a few small ones cannot multiply for ever.
const MOST_INCLUDES: usize = 20_000;
const MOST_MEBIBYTES: usize = 256;

/// Where included files come from. The readers themselves touch no disk.
pub trait Loader {
    fn load(&self, path: &Path) -> io::Result<Source>;

    /// Whether it is certain that there is no such file.
    fn lacks(&self, _: &Path) -> bool {
        false
    }

    /// What to say of an include that it does not find.
    fn why_absent(&self) -> &'static str {
        "there is no such file"
    }
}

/// What a reader can say. Each piece comes with the span that it was read from.
#[derive(Debug)]
pub enum Piece {
    /// Ends the block under way, and starts another.
    Start(Role),
    /// Ends the block under way, so that any text that follows starts a paragraph.
    End,
    /// Enters or leaves a list, a quotation or a callout. Either ends the block under way.
    Indent,
    Outdent,
    /// How the text that follows is set.
    Style(Style),
    /// Prints a mark, and keeps all up to `EndFootnote` until the block or table is over.
    StartFootnote,
    EndFootnote,
    /// Text that is not ordinary prose.
    Inset(Content, String),
    /// What a comment says, without its delimiters. Its span includes them.
    Comment(String),
    Fault(Fault),
    Labelling(Labelling),
    /// A package that is imported, and not loaded.
    Package(String),
    /// Text that is struck out, and so is left out of the document.
    Struck,
}

enum Deferred {
    Text(String),
    Piece(Piece),
}

pub struct Builder<'a> {
    document: Document,
    loader: &'a dyn Loader,
    /// The files being read, outermost first.
    open_files: Vec<FileId>,
    includes: usize,
    bytes_included: usize,
    in_block: bool,
    depth: usize,
    style: Style,
    /// The position of each footnote's mark.
    marks: Vec<usize>,
    /// How many footnotes are open. One inside another is run in with it.
    footnote_depth: usize,
    deferred: Vec<(Deferred, Span)>,
}

impl<'a> Builder<'a> {
    pub fn new(root: Source, loader: &'a dyn Loader) -> Self {
        Self {
            document: Document { files: vec![Arc::new(root)], ..Document::default() },
            loader,
            open_files: vec![FileId::ROOT],
            includes: 0,
            bytes_included: 0,
            in_block: false,
            depth: 0,
            style: Style::default(),
            marks: Vec::new(),
            footnote_depth: 0,
            deferred: Vec::new(),
        }
    }

    pub fn source(&self, file: FileId) -> Arc<Source> {
        Arc::clone(&self.document.files[file.index()])
    }

    pub fn finish(mut self) -> Document {
        self.footnote_depth = 0;
        self.add(Piece::End, Span::default());
        for (source, file) in self.document.files.clone().iter().zip(0..) {
            for why in &source.lost {
                self.add(Piece::Fault(Fault::Lost(why.clone())), FileId(file).span(0..0));
            }
        }
        self.document
    }

    /// A file that only holds settings, and is no part of the document.
    pub fn peek(&self, path: &Path) -> Option<Source> {
        self.loader.load(path).ok()
    }

    /// Whether any of these paths leads to a file, for an include that may well be someone else's.
    pub fn has_any(&self, paths: &[PathBuf]) -> bool {
        paths.iter().any(|path| !is_absent(&self.loader.load(path)))
    }

    /// Enters the first of these files that there is, or records why not. [`Self::leave`] leaves it.
    pub fn enter(&mut self, paths: &[PathBuf], at: Span) -> Option<FileId> {
        let entered = self.try_to_enter(paths);
        if let Ok(file) = entered {
            self.document.includers.entry(file).or_insert(at.file);
        }
        entered.map_err(|fault| self.add(Piece::Fault(fault), at)).ok()
    }

    pub fn leave(&mut self) {
        self.open_files.pop();
    }

    fn try_to_enter(&mut self, paths: &[PathBuf]) -> Result<FileId, Fault> {
        let likeliest = paths.first().map_or(Path::new(""), PathBuf::as_path);
        let past = |limit| Fault::IncludeLimit { path: likeliest.display().to_string(), limit };
        if self.open_files.len() > DEEPEST_INCLUDE {
            return Err(past(format!("includes are nested more than {DEEPEST_INCLUDE} deep")));
        }
        if self.includes >= MOST_INCLUDES || self.bytes_included > MOST_MEBIBYTES << 20 {
            return Err(past(format!(
                "there are more than {MOST_INCLUDES} includes, or more than {MOST_MEBIBYTES} MiB of them"
            )));
        }
        let missing =
            |path: &Path, why: String| Fault::Missing { path: path.display().to_string(), why };
        let mut tries = paths.iter().map(|path| (path, self.loader.load(path)));
        let source = match tries.find(|(_, loaded)| !is_absent(loaded)) {
            Some((path, loaded)) => loaded.map_err(|error| missing(path, error.to_string()))?,
            None => return Err(missing(likeliest, self.loader.why_absent().to_owned())),
        };
        self.includes += 1;
        self.bytes_included += source.text().len();
        let files = &mut self.document.files;
        let known = files.iter().position(|file| file.identity == source.identity);
        let file = FileId(known.unwrap_or(files.len()) as u32);
        if self.open_files.contains(&file) {
            return Err(Fault::Cycle { path: source.name });
        }
        files.extend(known.is_none().then(|| Arc::new(source)));
        self.document.repeats_a_file |= known.is_some();
        self.open_files.push(file);
        Ok(file)
    }

    /// Adds prose. White space at either end of a block is dropped, and so are blank lines in one.
    pub fn text(&mut self, text: &str, span: Span) {
        if self.footnote_depth > 0 {
            return self.deferred.push((Deferred::Text(text.to_owned()), span));
        }
        let verbatim = self.is_verbatim(text, span);
        let mut offset = 0;
        for line in text.split_inclusive('\n') {
            let (start, body) = (offset, line.trim_end_matches(['\r', '\n']));
            offset += line.len();
            let indent =
                if self.is_at_line_start() { body.len() - body.trim_start().len() } else { 0 };
            let part = |from: usize, to: usize| match verbatim {
                true => span.file.span(span.range().start + from..span.range().start + to),
                false => span,
            };
            if indent < body.len() {
                self.ensure_block();
                self.print(&body[indent..], part(start + indent, start + body.len()));
            }
            if line.ends_with('\n') && !self.is_at_line_start() {
                self.print("\n", part(offset - 1, offset));
            }
        }
    }

    pub fn add(&mut self, piece: Piece, span: Span) {
        match piece {
            Piece::StartFootnote if self.footnote_depth == 0 => {
                let number = self.marks.len() as u32 + 1;
                self.inset(Content::FootnoteMark(number), MARK, span);
                self.marks.push(self.document.text.len() - MARK.len());
                self.footnote_depth = 1;
                self.add(Piece::Start(Role::Footnote(number)), span);
            }
            Piece::StartFootnote => self.footnote_depth += 1,
            Piece::EndFootnote => self.footnote_depth = self.footnote_depth.saturating_sub(1),
            _ if self.footnote_depth > 0 => self.deferred.push((Deferred::Piece(piece), span)),
            Piece::Start(role) => {
                let goes_on_with_table = matches!(role, Role::Cell { starts_table: false, .. });
                self.end_block(!goes_on_with_table);
                self.start_block(role);
            }
            Piece::End => self.end_block(true),
            Piece::Indent => {
                self.end_block(true);
                self.depth += 1;
            }
            Piece::Outdent => {
                self.end_block(true);
                self.depth = self.depth.saturating_sub(1);
            }
            Piece::Style(style) => self.style = style,
            Piece::Labelling(said) => {
                let Document { labels, blocks, insets, .. } = &mut self.document;
                labels.add(said, blocks.last(), insets.last());
            }
            Piece::Struck => self.document.struck.push(span),
            Piece::Package(item) => {
                let at = self.document.text.len();
                self.document.packages.push(Placed { range: at..at, span, item });
            }
            Piece::Inset(content, text) => self.inset(content, &text, span),
            Piece::Comment(item) => {
                let at = self.document.text.len();
                self.document.comments.push(Placed { range: at..at, span, item });
            }
            Piece::Fault(item) => {
                let at = self.document.text.len();
                self.document.faults.push(Placed { range: at..at, span, item });
            }
        }
    }

    /// Keeps the TeX of a formula, from the lines that hold it.
    pub fn keep_tex(&mut self, lines: &[Span], formula: Span) {
        let lines = lines.iter().map(|line| &self.document.source(line.file).text()[line.range()]);
        let tex = itertools::join(lines.map(str::trim_end).filter(|line| !line.is_empty()), "\n");
        self.document.tex.push((formula, tex));
    }

    /// Adds a formula. Its span includes its delimiters.
    pub fn formula(&mut self, maths: Vec<Maths>, display: bool, span: Span) {
        if span.range().len() > LONGEST_FORMULA {
            self.add(
                Piece::Fault(Fault::long_formula()),
                span.file.span(span.range().start..span.range().start),
            );
        } else if !maths.is_empty() {
            self.add(Piece::Inset(Content::Formula { maths, display }, String::new()), span);
        }
    }

    fn is_at_line_start(&self) -> bool {
        let Document { text, blocks, .. } = &self.document;
        match blocks.last().filter(|_| self.in_block) {
            Some(Block { role: Role::Code, .. }) => false,
            Some(block) => text.len() == block.range.start || text.ends_with('\n'),
            None => true,
        }
    }

    fn ensure_block(&mut self) {
        if !self.in_block {
            self.start_block(Role::Paragraph);
        }
    }

    fn start_block(&mut self, role: Role) {
        let Document { text, blocks, .. } = &mut self.document;
        if !blocks.is_empty() {
            *text += if text.ends_with('\n') { "\n" } else { "\n\n" };
        }
        let depth = self.depth.try_into().unwrap_or(u8::MAX);
        blocks.push(Block { range: text.len()..text.len(), role, depth });
        self.in_block = true;
    }

    fn end_block(&mut self, with_footnotes: bool) {
        let Document { text, blocks, insets, .. } = &mut self.document;
        if std::mem::take(&mut self.in_block)
            && let Some(block) = blocks.last_mut()
        {
            let trimmed = block.range.start + text[block.range.start..].trim_end().len();
            block.range.end = trimmed.max(insets.last().map_or(0, |inset| inset.range.end));
        }
        if with_footnotes && !self.deferred.is_empty() {
            let (style, depth) = (std::mem::take(&mut self.style), self.depth);
            for (deferred, span) in std::mem::take(&mut self.deferred) {
                let at = self.document.text.len();
                if let Deferred::Piece(Piece::Start(Role::Footnote(number))) = deferred {
                    self.document.footnotes.push((at..at, self.marks[number as usize - 1]));
                }
                match deferred {
                    Deferred::Text(text) => self.text(&text, span),
                    Deferred::Piece(piece) => self.add(piece, span),
                }
                if let Some((text, _)) = self.document.footnotes.last_mut() {
                    text.end = self.document.text.len();
                }
            }
            self.end_block(false);
            (self.style, self.depth) = (style, depth);
        }
    }

    fn inset(&mut self, mut content: Content, text: &str, span: Span) {
        self.ensure_block();
        let start = self.document.text.len();
        match &mut content {
            Content::Formula { maths, .. } => self.lay_out(maths),
            _ => self.print(&text.replace(['\r', '\n'], " "), span),
        }
        if self.document.text.len() > start {
            self.document.insets.push(Inset {
                range: start..self.document.text.len(),
                span,
                content,
            });
        }
    }

    /// Prints a formula on one line, as it might be typed, and gives each piece its range.
    fn lay_out(&mut self, row: &mut Vec<Maths>) {
        for maths in row.iter_mut() {
            let (start, span) = (self.document.text.len(), maths.span);
            match &mut maths.shape {
                Shape::Symbols(text)
                | Shape::Name(text)
                | Shape::Words(text)
                | Shape::Unknown(text) => {
                    *text = text.replace(['\r', '\n'], " ");
                    self.print(text, span);
                }
                Shape::Space(space) => self.print(space.text(), span),
                Shape::Fraction([top, bottom]) => {
                    self.operand("", top, span);
                    self.operand("/", bottom, span);
                }
                Shape::Binomial([top, bottom]) => {
                    self.enclosed("C(", top, ", ", span);
                    self.enclosed("", bottom, ")", span);
                }
                Shape::Root([index, radicand]) => {
                    if !index.is_empty() {
                        self.enclosed("[", index, "]", span);
                    }
                    self.operand("√", radicand, span);
                }
                Shape::Raised(inner) => self.operand("^", inner, span),
                Shape::Lowered(inner) => self.operand("_", inner, span),
                Shape::Accent(mark, inner) => self.enclosed("", inner, &mark.to_string(), span),
                Shape::Font(_, inner) => self.lay_out(inner),
                Shape::Struck(inner) => self.enclosed("⟦", inner, "⟧", span),
                Shape::Aside(inner) => self.enclosed(" ", inner, " ", span),
                Shape::Grid(_, rows) => {
                    for cell in rows.iter_mut().flatten() {
                        self.lay_out(cell);
                        self.document.text.push(' ');
                    }
                }
            }
            maths.range = start..self.document.text.len();
        }
        row.dedup_by(|next, run| match (next.goes_on_from(run), &mut run.shape, &next.shape) {
            (true, Shape::Symbols(symbols), Shape::Symbols(more)) => {
                *symbols += more;
                (run.range.end, run.span) = (next.range.end, run.span.through(next.span));
                true
            }
            _ => false,
        });
        row.shrink_to_fit();
    }

    /// Prints a sign and what it applies to, in brackets unless that is one number or name.
    fn operand(&mut self, sign: &str, inner: &mut Vec<Maths>, span: Span) {
        let is_plain = |maths: &Maths| matches!(&maths.shape, Shape::Symbols(text) if text.chars().all(|c| c.is_alphanumeric() || c == '.'));
        let [open, close] = if inner.iter().all(is_plain) { ["", ""] } else { ["(", ")"] };
        self.enclosed(&format!("{sign}{open}"), inner, close, span);
    }

    fn enclosed(&mut self, before: &str, inner: &mut Vec<Maths>, after: &str, span: Span) {
        self.print(before, span);
        self.lay_out(inner);
        self.print(after, span);
    }

    fn is_verbatim(&self, text: &str, span: Span) -> bool {
        self.document.source(span.file).text().get(span.range()) == Some(text)
    }

    fn print(&mut self, printed: &str, span: Span) {
        if printed.is_empty() {
            return;
        }
        let verbatim = self.is_verbatim(printed, span);
        let Document { text, origins, styles, .. } = &mut self.document;
        let range = text.len()..text.len() + printed.len();
        *text += printed;
        let (start, end) = (range.start as u32, range.end as u32);
        let goes_on = |last: &&mut Origin| {
            let in_step = last.span.file == span.file && last.span.end == span.start;
            last.end == start
                && last.verbatim == verbatim
                && if verbatim { in_step } else { last.span == span }
        };
        match origins.last_mut().filter(goes_on) {
            Some(last) => (last.end, last.span.end) = (end, span.end),
            None => origins.push(Origin { start, end, span, verbatim }),
        }
        match styles.last_mut() {
            Some((last, style)) if last.end == range.start && *style == self.style => {
                last.end = range.end
            }
            _ if self.style != Style::default() => styles.push((range, self.style)),
            _ => {}
        }
    }
}

fn is_absent(loaded: &io::Result<Source>) -> bool {
    loaded.as_ref().is_err_and(|error| error.kind() == ErrorKind::NotFound)
}
