//! Checking a chapter alone, but read within its book: the one that `% !TEX root` names, or the checkout's.

use std::collections::{HashMap, HashSet};
use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use itertools::Itertools;

use super::{Loaded, Root};
use crate::check::{Checked, Manuscript};
use crate::document::{Document, FileId, Loader, Markup, Source, Span};
use crate::puzzles::Entry;

/// Editors look no further down a file than this.
const OPENING_LINES: usize = 20;

/// The files that were asked for, as against the books that are read only for their sake.
#[derive(Default)]
pub struct Asked {
    files: HashSet<PathBuf>,
    books: HashSet<PathBuf>,
}

/// Gives each chapter as it was handed in, which may not be as it was saved.
struct WithChapters<'a> {
    loader: &'a dyn Loader,
    chapters: HashMap<PathBuf, Source>,
}

/// Reads the roots, each within its book if it names one that includes it, and otherwise alone.
pub fn read(roots: impl IntoIterator<Item = Root>, loader: &dyn Loader) -> (Loaded, Asked) {
    let (mut asked, mut queue, mut chapters) = (Asked::default(), Vec::new(), HashMap::new());
    for mut root in roots {
        if let Ok(source) = &mut root {
            if let Some(path) = named_root(source) {
                if let Ok(saved) = loader.load(&source.path) {
                    source.identity = saved.identity;
                }
                chapters.insert(source.identity.clone(), source.clone());
                let book = outermost(&path, loader);
                if book.as_ref().is_none_or(|book| book.identity != source.identity)
                    && !source.text().contains(r"\documentclass")
                {
                    // This is seen only if the chapter is read alone after all.
                    let why =
                        if book.is_some() { "does not include it" } else { "cannot be opened" };
                    source
                        .lost
                        .push(format!("the macros of its root, {}, which {why}", path.display()));
                }
                queue.extend(
                    book.filter(|book| {
                        book.identity != source.identity
                            && asked.books.insert(book.identity.clone())
                    })
                    .map(Ok),
                );
            }
            asked.files.insert(source.identity.clone());
        }
        queue.push(root);
    }
    asked.books.retain(|book| !asked.files.contains(book));
    let mut loaded = Loaded::read(queue, &WithChapters { loader, chapters });
    loaded.contents.retain(|it| it.files.iter().any(|file| asked.files.contains(&file.identity)));
    (loaded, asked)
}

/// A root may name a root of its own.
fn outermost(path: &Path, loader: &dyn Loader) -> Option<Source> {
    let next = |book: &Source| loader.load(&named_root(book)?).ok();
    std::iter::successors(loader.load(path).ok(), next).take(8).last()
}

fn named_root(source: &Source) -> Option<PathBuf> {
    if source.markup != Markup::Latex {
        return None;
    }
    source.text().lines().take(OPENING_LINES).find_map(|line| {
        let (key, path) = line.trim_start().strip_prefix('%')?.split_once('=')?;
        let is_root = key.replace([' ', '\t', '%'], "").eq_ignore_ascii_case("!texroot");
        let path = source.folder().join(path.trim().trim_matches('"').replace('\\', "/"));
        is_root.then(|| if path.extension().is_some() { path } else { path.with_extension("tex") })
    })
}

impl Asked {
    /// One file, within the documents of its book.
    pub fn within(documents: &[Document], file: &Path) -> Self {
        let roots = documents.iter().map(|document| document.root().identity.clone());
        Self { files: [file.to_owned()].into(), books: roots.filter(|root| root != file).collect() }
    }

    /// Whether this is a book that nobody asked for.
    pub fn is_only_context(&self, document: &Document) -> bool {
        self.books.contains(&document.root().identity)
    }

    /// Tells whether a span of a document is in a file that was asked for, or in one that it includes.
    pub fn covers(&self, document: &Document) -> impl Fn(Span) -> bool + use<> {
        let is_asked = |file: &Arc<Source>| self.files.contains(&file.identity);
        let asked = document.files.iter().map(is_asked).collect_vec();
        let is_covered = |file: FileId| document.lineage(file).any(|it| asked[it.index()]);
        let is_whole = !self.is_only_context(document);
        let covered = document.file_ids().map(|file| is_whole || is_covered(file)).collect_vec();
        move |span| covered[span.file.index()]
    }

    /// The puzzles of which the files that were asked for print any part.
    pub fn puzzles<'a>(&self, manuscript: &Manuscript<'a>) -> Vec<&'a Entry> {
        let (document, covers) = (&manuscript.document, self.covers(&manuscript.document));
        let titles = manuscript.sections.iter().map(|section| &section.title);
        let starts = titles.chain(document.blocks.iter().map(|it| &it.range)).map(|it| it.start);
        let covered = starts.filter(|&at| covers(document.span(&(at..at))));
        covered.filter_map(|at| manuscript.puzzle_at(at)).unique().collect()
    }

    /// Drops the findings in the rest of a book, but for what is unread in its preamble.
    pub fn narrow(&self, Checked { manuscript, findings }: &mut Checked) {
        let document = &manuscript.document;
        if self.is_only_context(document) {
            let (covers, in_preamble) = (self.covers(document), preamble(document));
            findings.claims.retain(|claim| covers(document.span(&claim.range)));
            findings.unread.retain(|it| covers(it.span) || in_preamble(it.span));
            findings.problems.retain(|problem| covers(problem.span));
        }
    }
}

/// Tells whether a span is before the root's `\begin{document}`, or in a file that prints nothing.
fn preamble(document: &Document) -> impl Fn(Span) -> bool {
    let end = document.root().text().rfind(r"\begin{document}").unwrap_or(0);
    let files = document.blocks.iter().map(|block| document.span(&block.range).file);
    let printing: HashSet<_> = files.flat_map(|file| document.lineage(file)).collect();
    move |span| match span.file {
        FileId::ROOT => span.range().start < end,
        file => !printing.contains(&file),
    }
}

impl Loader for WithChapters<'_> {
    fn load(&self, path: &Path) -> io::Result<Source> {
        let saved = self.loader.load(path)?;
        Ok(self.chapters.get(&saved.identity).cloned().unwrap_or(saved))
    }

    fn lacks(&self, path: &Path) -> bool {
        self.loader.lacks(path)
    }
}
