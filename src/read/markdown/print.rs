//! Hands the marks of a file to the document's builder, placing footnotes and following includes as
//! it goes.

use std::ops::Range;

use foldhash::HashMap;

use super::includes::{self, Include};
use super::mark::{Kind, Mark, Wrap};
use super::{Dialect, Formulas, blocks, footnotes, pictures, variables};
use crate::document::{Builder, Content, Fault, FileId, Piece, Role, Source, Span, Style};

struct Printer<'a, 'b> {
    page: &'a mut Builder<'b>,
    formulas: &'a mut Formulas,
    source: &'a Source,
    file: FileId,
    dialect: Dialect,
    /// The footnotes that are still to be placed.
    notes: HashMap<String, Vec<Mark>>,
    /// They are loaded when the first is wanted.
    variables: Option<serde_json::Map<String, serde_json::Value>>,
    state: State,
}

/// What holds where the text has got to. A footnote has its own.
#[derive(Default)]
struct State {
    strong: usize,
    emphasis: usize,
    /// The openers of struck-out text and of pictures' descriptions, which are not printed.
    unseen: Vec<(Wrap, Span)>,
    script: Option<Script>,
    /// Whether a block has started and has nothing in it yet.
    is_fresh: bool,
    tables: usize,
    in_cell: bool,
    starts_row: bool,
}

/// A superscript or subscript, as far as it has been read.
struct Script {
    opener: Span,
    text: String,
    content: Content,
    depth: usize,
}

/// Reads a part of a file. Its last paragraph is left open, for an include may stand within one.
pub fn read(
    page: &mut Builder,
    formulas: &mut Formulas,
    file: FileId,
    part: Range<usize>,
    dialect: Dialect,
) {
    let source = page.source(file);
    let marks = blocks::marks(&source.text()[part.clone()], dialect);
    let mut marks: Vec<_> =
        marks.into_iter().map(|mark| mark.moved(|at| part.start + at)).collect();
    let notes = footnotes::take(&mut marks);
    if file == FileId::ROOT && source.path.ends_with("SUMMARY.md") {
        marks.extend(includes::chapters(source.text()));
    }
    marks.pop_if(|last| matches!(last.kind, Kind::Gap));
    Printer {
        page,
        formulas,
        source: &source,
        file,
        dialect,
        notes,
        variables: None,
        state: State::default(),
    }
    .print(marks);
}

impl Printer<'_, '_> {
    fn print(&mut self, marks: Vec<Mark>) {
        for Mark { range, kind } in marks {
            self.mark(kind, self.file.span(range));
        }
        self.end_inlines();
        if let Some(&(_, opener)) = self.state.unseen.first() {
            let fault = Fault::Unclosed(self.source.text()[opener.range()].to_owned());
            self.page.add(Piece::Fault(fault), opener);
        }
    }

    fn mark(&mut self, kind: Kind, span: Span) {
        let is_seen = self.state.unseen.is_empty();
        match kind {
            Kind::Open(wrap) => self.open(wrap, span),
            Kind::Close(wrap) => self.close(wrap, span),
            Kind::Picture(address) => self.picture(&address, span),
            Kind::Piece(Piece::Inset(..) | Piece::Start(_)) | Kind::Cell(_) if !is_seen => {}
            Kind::Piece(piece) => self.piece(piece, span),
            Kind::Gap if self.state.is_fresh => {}
            Kind::Gap => self.piece(Piece::End, span),
            Kind::StartTable | Kind::Row | Kind::Cell(_) | Kind::EndTable => {
                self.table(&kind, span)
            }
            Kind::Hidden | Kind::StartDefinition(_) | Kind::EndDefinition => {}
            // Authors hide the formulas that define their macros.
            Kind::Formula { tex, .. } if !is_seen => {
                let tex: Vec<_> = tex.into_iter().map(|line| self.file.span(line)).collect();
                self.page.keep_tex(&tex, span);
                self.formulas.define(self.page, &tex, span);
            }
            _ if !is_seen => {}
            Kind::Text => self.text(&self.source.text()[span.range()], span),
            Kind::Print(text) => self.text(&text, span),
            Kind::Newline => self.newline(span),
            Kind::Formula { tex, display } => self.formula(tex, display, span),
            Kind::Note(label) => self.footnote(&label, span),
            Kind::Include(include) => self.include(&include, span),
            Kind::Variable(name) => self.variable(&name, span),
            Kind::Settings => {}
        }
    }

    fn variable(&mut self, name: &str, span: Span) {
        let values = self.variables.get_or_insert_with(|| variables::load(self.page, span));
        match values.get(name).cloned() {
            Some(serde_json::Value::String(text)) => self.text(&text, span),
            Some(serde_json::Value::Number(number)) => self.text(&number.to_string(), span),
            _ => {
                // The parts of a nested value are not kept.
                let outermost = name.split('.').next().unwrap_or(name);
                let fault =
                    match name.strip_prefix("var ").filter(|_| !values.contains_key(outermost)) {
                        Some(name) => Fault::Undefined(name.to_owned()),
                        None => Fault::NotRun("this value".to_owned()),
                    };
                self.piece(Piece::Inset(Content::Unknown, self.source.quote(&span.range())), span);
                self.piece(Piece::Fault(fault), span);
            }
        }
    }

    fn text(&mut self, text: &str, span: Span) {
        self.state.is_fresh &= text.trim().is_empty();
        match &mut self.state.script {
            Some(script) => script.text += text,
            None => self.page.text(text, span),
        }
    }

    /// Points at the file's own newline where there is one, and not at the indents round it.
    fn newline(&mut self, span: Span) {
        let at = self.source.text()[span.range()].find('\n').map(|at| span.range().start + at);
        self.text("\n", at.map_or(span, |at| self.file.span(at..at + 1)));
    }

    fn piece(&mut self, piece: Piece, span: Span) {
        match (&piece, &mut self.state.script) {
            (Piece::Inset(content, text), Some(script)) if content.has_words() => {
                script.text += text
            }
            (Piece::Start(_) | Piece::End | Piece::Indent | Piece::Outdent, _) => {
                self.end_inlines();
                // A cell is one block, so the blocks in it are only lines.
                self.state.in_cell &= !matches!(piece, Piece::Start(Role::Heading(_) | Role::Code));
                if self.state.in_cell {
                    return self.page.text("\n", span);
                }
                self.state.is_fresh = matches!(piece, Piece::Start(_));
                self.page.add(piece, span);
            }
            _ => {
                self.state.is_fresh &= !matches!(piece, Piece::Inset(..));
                self.page.add(piece, span);
            }
        }
    }

    fn table(&mut self, kind: &Kind, span: Span) {
        let state = &mut self.state;
        match kind {
            Kind::StartTable => state.tables += 1,
            Kind::Row => state.starts_row = true,
            &Kind::Cell(look) => {
                let starts_table = !std::mem::take(&mut state.in_cell);
                let starts_row = std::mem::take(&mut state.starts_row) || starts_table;
                self.piece(
                    Piece::Start(Role::Cell { starts_table, starts_row, is_spanned: false, look }),
                    span,
                );
                self.state.in_cell = true;
            }
            _ => {
                state.tables = state.tables.saturating_sub(1);
                state.in_cell &= state.tables > 0;
                self.piece(Piece::End, span);
            }
        }
    }

    fn open(&mut self, wrap: Wrap, opener: Span) {
        if wrap == Wrap::Struck {
            self.page.add(Piece::Struck, opener);
        }
        let state = &mut self.state;
        match (wrap, &mut state.script) {
            (Wrap::Strong, _) => state.strong += 1,
            (Wrap::Emphasis, _) => state.emphasis += 1,
            (Wrap::Struck | Wrap::Description, _) => state.unseen.push((wrap, opener)),
            (_, Some(script)) => {
                script.text += if wrap == Wrap::Raised { "^(" } else { "_(" };
                script.depth += 1;
            }
            (_, None) => {
                let content = if wrap == Wrap::Raised { Content::Raised } else { Content::Lowered };
                state.script = Some(Script { opener, text: String::new(), content, depth: 0 });
            }
        }
        self.restyle(opener);
    }

    fn close(&mut self, wrap: Wrap, closer: Span) {
        let state = &mut self.state;
        match (wrap, &mut state.script) {
            (Wrap::Strong, _) => state.strong = state.strong.saturating_sub(1),
            (Wrap::Emphasis, _) => state.emphasis = state.emphasis.saturating_sub(1),
            (Wrap::Struck | Wrap::Description, _) => _ = state.unseen.pop(),
            (_, Some(script)) if script.depth > 0 => {
                script.text += ")";
                script.depth -= 1;
            }
            _ => self.end_script(Some(closer)),
        }
        self.restyle(closer);
    }

    fn end_script(&mut self, closer: Option<Span>) {
        if let Some(Script { opener, text, content, .. }) = self.state.script.take()
            && self.state.unseen.is_empty()
        {
            self.page.add(Piece::Inset(content, text), opener.through(closer.unwrap_or(opener)));
        }
    }

    /// Ends what cannot outlast a block.
    fn end_inlines(&mut self) {
        self.end_script(None);
        if self.state.strong + self.state.emphasis > 0 {
            (self.state.strong, self.state.emphasis) = (0, 0);
            self.restyle(Span::default());
        }
    }

    fn restyle(&mut self, span: Span) {
        let style = Style { strong: self.state.strong > 0, emphasis: self.state.emphasis > 0 };
        self.page.add(Piece::Style(style), span);
    }

    fn formula(&mut self, lines: Vec<Range<usize>>, display: bool, outer: Span) {
        let text = self.source.text();
        if let Some(script) = &mut self.state.script {
            return script.text.extend(lines.into_iter().map(|line| &text[line]));
        }
        let (mut tex, mut comments) = (Vec::new(), Vec::new());
        for mut line in lines {
            while let Some((before, rest)) = text[line.clone()].split_once("<!--")
                && let Some((said, after)) = rest.split_once("-->")
            {
                let comment = line.start + before.len()..line.end - after.len();
                tex.push(self.file.span(line.start..comment.start));
                line.start = comment.end;
                comments.push((said, self.file.span(comment)));
            }
            tex.push(self.file.span(line));
        }
        self.state.is_fresh = false;
        self.page.keep_tex(&tex, outer);
        self.formulas.read(self.page, &tex, display, outer);
        for (said, span) in comments {
            self.page.add(Piece::Comment(said.to_owned()), span);
        }
    }

    fn picture(&mut self, address: &str, closer: Span) {
        let span = self.state.unseen.pop().map_or(closer, |(_, opener)| opener.through(closer));
        let root = self.page.source(FileId::ROOT);
        self.mark(pictures::inset(address, self.source, root.folder()), span);
    }

    fn footnote(&mut self, label: &str, span: Span) {
        let Some(mut note) = self.notes.remove(label) else {
            return self.piece(Piece::Inset(Content::Reference, "†".to_owned()), span);
        };
        note.pop_if(|last| matches!(last.kind, Kind::Gap));
        // The other notes are put aside, so that a chain of them cannot recurse.
        let (state, notes) = (std::mem::take(&mut self.state), std::mem::take(&mut self.notes));
        self.page.add(Piece::StartFootnote, span);
        self.state.is_fresh = true;
        self.print(note);
        self.page.add(Piece::EndFootnote, span);
        (self.state, self.notes) = (State { is_fresh: false, ..state }, notes);
    }

    fn include(&mut self, include: &Include, span: Span) {
        let Some(paths) = include.paths(self.source.folder(), self.page) else {
            let fault =
                Fault::NotFollowed { path: include.path.clone(), why: "it names no Markdown file" };
            return self.page.add(Piece::Fault(fault), span);
        };
        let Some(file) = self.page.enter(&paths, span) else { return };
        match include.part(self.page.source(file).text()) {
            Ok(part) => read(self.page, self.formulas, file, part, self.dialect),
            Err(anchor) => {
                let (path, why) = (include.path.clone(), format!("it has no `{anchor}`"));
                self.page.add(Piece::Fault(Fault::Missing { path, why }), span);
            }
        }
        self.page.leave();
        self.state.is_fresh = false;
        self.restyle(span);
    }
}
