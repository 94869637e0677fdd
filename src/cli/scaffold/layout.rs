//! Works out where a book prints each puzzle, as its files stand or as some changes would leave
//! them.

use std::sync::Arc;

use anyhow::Result;
use itertools::Itertools;

use super::lists;
use super::names::title_from;
use super::replacement::{Replacement, edits};
use crate::check::{Manuscript, Section};
use crate::checker::Checker;
use crate::cli::checkout::Checkout;
use crate::document::{Document, Source};
use crate::puzzles::{Book, Chapter, Entry};

/// A section, and where it stands.
#[derive(Clone, Copy)]
pub struct Printed<'a> {
    pub manuscript: &'a Manuscript<'a>,
    pub section: &'a Section<'a>,
    /// Whether it is a solution or a hint that stands apart from its question.
    pub is_at_back: bool,
}

impl<'a> Printed<'a> {
    pub fn document(&self) -> &'a Document {
        &self.manuscript.document
    }

    pub fn source(&self) -> &'a Arc<Source> {
        &self.document().files[self.document().span(&self.section.title).file.index()]
    }

    pub fn is_answered(&self) -> bool {
        self.manuscript.is_answered(self.section)
    }
}

/// Every section, in reading order.
pub fn sections<'a>(manuscripts: &'a [Manuscript<'a>]) -> Vec<Printed<'a>> {
    let mut all: Vec<Printed> = Vec::new();
    for manuscript in manuscripts {
        for section in &manuscript.sections {
            let mut new = Printed { manuscript, section, is_at_back: false };
            if let Some(last) = all.iter().rfind(|it| it.section.entry == section.entry) {
                let follows = Arc::ptr_eq(last.source(), new.source())
                    && last.section.body.end >= section.title.start;
                new.is_at_back = last.is_at_back || !follows;
            }
            all.push(new);
        }
    }
    all
}

/// A book's order and numbers, and its text, after some changes.
pub fn after(
    checkout: &Checkout,
    book: &Book,
    changes: &[Replacement],
) -> Result<(Book, Vec<Document>)> {
    let mut disk = checkout.disk();
    let drafts = edits(changes.iter().cloned())?.into_iter();
    disk.drafts.extend(drafts.map(|edit| (edit.path, edit.new.unwrap_or_default())));
    let book = Checker::new(&book.as_listed(), &disk).as_printed(checkout.roots(book, &disk)?);
    let documents = checkout.chapters(&book, &disk)?.all()?;
    Ok((book, documents))
}

pub fn manuscripts(book: &Book, documents: Vec<Document>) -> Vec<Manuscript<'_>> {
    documents.into_iter().map(|document| Manuscript::new(document, book, None)).collect()
}

/// The book with some puzzles taken out, and one put in.
pub fn exchanged(book: &Book, old: &[&Entry], new: Option<&Entry>) -> Book {
    let mut book = book.clone();
    book.chapters.iter_mut().for_each(|it| it.entries.retain(|entry| !old.contains(&entry)));
    if let Some(entry) = new {
        let (name, entries) = (entry.chapter.clone(), vec![entry.clone()]);
        match book.chapters.iter_mut().find(|chapter| chapter.name == name) {
            Some(chapter) => chapter.entries.extend(entries),
            None => book.chapters.push(Chapter { name, file: "", text: "", entries }),
        }
    }
    book
}

/// The book as the text of its programs describes it, so that none need be built.
pub fn unbuilt(checkout: &Checkout) -> Result<Book> {
    let chapter = |(name, file): (String, String)| {
        let modules = lists::puzzles(checkout, &name).unwrap_or_default();
        let entries = modules.iter().map(|module| unbuilt_entry(checkout, &name, module)).collect();
        Chapter { name, file: file.leak(), text: "", entries }
    };
    Ok(Book::new(lists::chapters(checkout)?.into_iter().map(chapter).collect_vec()))
}

fn unbuilt_entry(checkout: &Checkout, chapter: &str, module: &str) -> Entry {
    let file = format!("verify/{}/{module}.rs", chapter.replace('-', "_"));
    let code = checkout.source(&file).map(|it| it.text().to_owned()).unwrap_or_default();
    let constant = |name: &str| Some(code.split_once(name)?.1.split_once('=')?.1.trim_start());
    let title = constant("const TITLE")
        .and_then(|rest| serde_json::Deserializer::from_str(rest).into_iter().next()?.ok());
    let title: String = title.unwrap_or_else(|| title_from(&module.replace('_', "-")));
    let mut entry = Entry::unbuilt(&file, title.leak());
    entry.number = constant("const NUMBER")
        .and_then(|rest| rest.strip_prefix("Some(")?.split(')').next()?.parse().ok());
    entry
}
