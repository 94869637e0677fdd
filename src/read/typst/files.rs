//! Runs whole files: the root, those that are included, and those that are imported.

use std::collections::VecDeque;
use std::mem::{replace, take};
use std::path::PathBuf;
use std::rc::Rc;

use typst_syntax::SyntaxKind as K;

use super::content::{Mark, Marks};
use super::parse::Stretches;
use super::tree::{Node, Note};
use super::value::{Kind, Scope, TypstValue};
use super::{FUEL_PER_BYTE, Flow, MOST_FUEL, Reader};
use crate::document::{Fault, FileId, Piece, Span};

impl Reader<'_, '_> {
    /// Prints a file as it is read, so that its content is never held whole.
    pub(super) fn print_file(&mut self, file: FileId) {
        self.run_file(file, None);
    }

    /// Runs a file in a scope of its own, which it returns. Its content is kept, or else printed.
    fn run_file(&mut self, file: FileId, mut kept: Option<&mut Marks>) -> Scope {
        let scopes = replace(&mut self.scopes, vec![Scope::default()]);
        let (calls, stands_alone) = (take(&mut self.calls), self.stands_alone);
        let settings = self.settings.clone();
        for stretch in Stretches::new(file, self.page.source(file)) {
            let mut notes = VecDeque::from(stretch.notes);
            for node in &stretch.nodes {
                if kept.is_none() {
                    self.fuel = self.fuel.min(MOST_FUEL);
                }
                self.fuel += FUEL_PER_BYTE * node.span.range().len();
                let mut marks = Vec::new();
                if node.kind == K::ModuleInclude && kept.is_none() {
                    self.deliver(Vec::new(), &mut notes, node.span.start, None);
                    self.open_include(node, Self::print_file);
                } else {
                    self.markup_node(node, &mut marks);
                }
                self.flow = Flow::Onward;
                self.deliver(marks, &mut notes, node.span.end, kept.as_deref_mut());
            }
            self.deliver(Vec::new(), &mut notes, u32::MAX, kept.as_deref_mut());
        }
        (self.calls, self.stands_alone, self.settings) = (calls, stands_alone, settings);
        replace(&mut self.scopes, scopes).pop().unwrap_or_default()
    }

    /// Hands on some content, with the notes up to a position woven in at their places.
    fn deliver(
        &mut self,
        mut marks: Marks,
        notes: &mut VecDeque<(Note, Span)>,
        end: u32,
        kept: Option<&mut Marks>,
    ) {
        if notes.front().is_some_and(|(_, span)| span.start < end) {
            for next in take(&mut marks).into_iter().map(Some).chain([None]) {
                let limit = next.as_ref().map_or(end, |(_, span)| span.start);
                while let Some((note, span)) = notes.pop_front_if(|(_, span)| span.start < limit) {
                    match note {
                        Note::Comment(text) => marks.push((Mark::Comment(text), span)),
                        Note::Fault(fault) => self.fault(fault, span),
                    }
                }
                marks.extend(next);
            }
        }
        match kept {
            Some(kept) => kept.extend(marks),
            None => self.printer.print(self.page, marks),
        }
    }

    pub(super) fn include(&mut self, node: &Node) -> TypstValue {
        let mut marks = Vec::new();
        self.open_include(node, |reader, file| drop(reader.run_file(file, Some(&mut marks))));
        TypstValue::content(vec![(Mark::Included(marks), node.span)], node.span)
    }

    fn open_include(&mut self, node: &Node, read: impl FnOnce(&mut Self, FileId)) {
        let path = self.evaluate_part(node, 0);
        let Some(path) = path.str() else {
            return self.pass_over(node, "its name is made by code that is not run");
        };
        if path.starts_with('@') {
            return self.pass_over(node, "packages are not loaded");
        }
        if let Some(file) = self.enter(path, node.span) {
            read(self, file);
            self.page.leave();
        }
    }

    /// Reports each include within some code that is not run.
    pub(super) fn pass_over_includes(&mut self, code: &Node, why: &'static str) {
        if self.calls == 0 || self.spend(code.span.range().len() / 8, code.span) {
            for include in code.descendants().filter(|node| node.kind == K::ModuleInclude) {
                self.pass_over(include, why);
            }
        }
    }

    fn pass_over(&mut self, include: &Node, why: &'static str) {
        let source = self.page.source(include.span.file);
        let name = include.parts().next().unwrap_or(include);
        let typed = source.quote(&name.span.range());
        let path = if name.kind == K::Str { typed.trim_matches('"').to_owned() } else { typed };
        self.fault(Fault::NotFollowed { path, why }, include.span);
    }

    /// Enters a file, unless it is a package's.
    fn enter(&mut self, path: &str, span: Span) -> Option<FileId> {
        if path.starts_with('@') || self.faulted.contains(&span) {
            return None;
        }
        let file = self.page.enter(&self.places(path, span.file), span);
        self.printer.headings.is_lost |= file.is_none();
        if file.is_none() && self.calls == 0 {
            self.faulted.insert(span);
        }
        file
    }

    /// Where a path may lead. Only the command line says which folder is the project's root.
    pub(super) fn places(&self, path: &str, from: FileId) -> Vec<PathBuf> {
        let Some(rooted) = path.strip_prefix('/') else {
            return vec![self.page.source(from).folder().join(path)];
        };
        let root = self.page.source(FileId::ROOT);
        let above = root.identity.ancestors().count().max(root.path.ancestors().count());
        let folders = std::iter::successors(Some(root.folder().to_owned()), |folder| {
            Some(folder.file_name().and(folder.parent()).map_or(folder.join(".."), PathBuf::from))
        });
        folders.take(above - 1).map(|folder| folder.join(rooted.trim_start_matches('/'))).collect()
    }

    pub(super) fn import(&mut self, node: &Node) {
        let source = self.evaluate_part(node, 0);
        let module = match source.str() {
            Some(path) => self.module(path, node.span),
            None => source.clone(),
        };
        let items = node.child(K::ImportItems);
        for item in items.iter().flat_map(|items| items.parts()) {
            let path = item.child(K::ImportItemPath).unwrap_or(item);
            let value = path.parts().fold(module.clone(), |value, name| value.field(name.text()));
            let name = item.parts().next_back().map_or("", Node::text);
            self.bind(name, value);
        }
        let is_wildcard = node.child(K::Star).is_some();
        if let (true, Kind::Dict(fields)) = (is_wildcard, &module.kind)
            && self.spend(fields.len(), node.span)
        {
            fields.iter().for_each(|(name, value)| self.bind(name, value.clone()));
        }
        if let Some(name) = node.parts().nth(1).filter(|name| name.kind == K::Ident) {
            self.bind(name.text(), module);
        } else if let (None, false, Some(path)) = (items, is_wildcard, source.str()) {
            let file_name = path.rsplit('/').next().unwrap_or(path);
            self.bind(file_name.split(['.', ':']).next().unwrap_or(file_name), module);
        }
    }

    fn module(&mut self, path: &str, span: Span) -> TypstValue {
        if path.starts_with('@') && self.packages.insert(path.to_owned()) {
            self.page.add(Piece::Package(path.to_owned()), span);
        }
        let Some(file) = self.enter(path, span) else { return TypstValue::unknown(span) };
        if !self.modules.contains_key(&file) {
            let mut marks = Vec::new();
            let scope = self.run_file(file, Some(&mut marks));
            for (mark, span) in marks {
                if let Mark::Comment(text) = mark {
                    self.page.add(Piece::Comment(text), span);
                }
            }
            self.modules.insert(file, Kind::Dict(Rc::new(scope)).at(span));
        }
        self.page.leave();
        self.modules[&file].clone()
    }
}
