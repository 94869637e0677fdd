//! Puts the parts of a Markdown book in their printed order: the title page, the questions, the
//! solutions and the answers.

use std::ops::Range;
use std::path::Path;

use anyhow::Result;
use itertools::Itertools;
use serde_json::Value;

use super::writer::{Press, Writer, string};
use crate::check::{Manuscript, end_of_question, plain_words};
use crate::document::{Block, Document, FileId, Role, Source, starting_in, tidy};
use crate::publish::{Column, TableFormat, answer_table, answered_by};
use crate::puzzles::{Book, Entry};
use crate::read::{front_matter, read};

#[derive(Default)]
struct BookParts<'a> {
    title: String,
    questions: String,
    solutions: String,
    /// The chapters that follow the last question.
    afterword: String,
    answers: String,
    asked: Vec<&'a Entry>,
    /// The puzzles that are in one of the author's tables of answers.
    tabled: Vec<&'a Entry>,
}

/// A stretch of the text that is not printed where it stands.
enum Moved<'a> {
    Solution(&'a Entry),
    Answers,
}

/// The book as Typst.
pub fn whole_book<'a>(
    book: &'a Book,
    manuscripts: &[&Manuscript<'a>],
    press: &mut Press,
) -> Result<String> {
    let sections = manuscripts.iter().enumerate().flat_map(|(file, manuscript)| {
        manuscript.sections.iter().map(move |it| (it.entry, (file, it.title.start)))
    });
    let last_question = sections.unique_by(|(entry, _)| *entry).map(|(_, place)| place).max();
    let title = format!("title: text({})", string(book.package));
    let mut parts = BookParts { title, ..BookParts::default() };
    for (file, manuscript) in manuscripts.iter().enumerate() {
        let document = &manuscript.document;
        let mut chapters = chapters(manuscript).map(|block| block.range.start);
        let afterword = chapters.find(|at| Some((file, *at)) > last_question);
        let afterword = if last_question.is_some_and(|(last, _)| file > last) {
            0
        } else {
            afterword.unwrap_or(document.text.len())
        };
        let mut writer = Writer::new(document, press)?;
        parts.add(book, manuscript, afterword, &mut writer)?;
    }
    let untabled = book.entries().filter(|entry| !parts.tabled.contains(entry)).collect_vec();
    if !untabled.is_empty() {
        let table = answer_table(book, &untabled, &Column::APPENDIX, TableFormat::Markdown);
        let table = read(Source::new("the table of answers.md", table), book);
        if !parts.answers.is_empty() {
            parts.answers += "#group[The other puzzles]\n";
        }
        parts.answers += &Writer::new(&table, press)?.blocks(0..table.text.len())?;
    }
    let BookParts { title, questions, solutions, afterword, answers, .. } = parts;
    let [solutions, answers] =
        [("Solutions", solutions), ("Answers", answers)].map(|(name, text)| {
            match text.is_empty() {
                true => text,
                false => format!("#back([{name}])[\n{text}]\n"),
            }
        });
    let opening = format!("#import \"template.typ\": *\n#show: book.with({title})\n");
    Ok([opening, questions, solutions, afterword, answers].concat())
}

impl<'a> BookParts<'a> {
    fn add(
        &mut self,
        book: &'a Book,
        manuscript: &Manuscript<'a>,
        afterword: usize,
        writer: &mut Writer,
    ) -> Result<()> {
        let document = &manuscript.document;
        let mut at =
            if document.is_whole_book() { self.title_page(manuscript, writer)? } else { 0 };
        let mut moves = self.solutions(manuscript, writer);
        for (range, entries) in answer_tables(book, manuscript) {
            self.tabled.extend(entries);
            moves.push((with_own_heading(manuscript, range), Moved::Answers));
        }
        moves.retain(|(range, _)| range.start < afterword);
        moves.sort_by_key(|(range, _)| range.start);
        // The chapter that the last solution and the last table came from.
        let (mut of_solutions, mut of_answers) = (None, None);
        for (range, moved) in moves {
            let range = range.start.max(at)..range.end.min(afterword);
            if range.is_empty() {
                continue;
            }
            self.questions += &writer.blocks(at..range.start)?;
            at = range.end;
            let chapter = chapters(manuscript).take_while(|it| it.range.start < range.start).last();
            let chapter = chapter.map(|block| block.range.clone());
            let (part, last) = match moved {
                Moved::Solution(_) => (&mut self.solutions, &mut of_solutions),
                Moved::Answers => (&mut self.answers, &mut of_answers),
            };
            if let Some(title) = chapter.filter(|it| last.replace(it.start) != Some(it.start)) {
                *part += &format!("#group(text({}))\n", string(&document.quote(&title)));
            }
            if let Moved::Solution(entry) = moved {
                let id = string(&entry.id());
                let title = string(&entry.heading().replace('\'', "’"));
                self.questions += &format!("#see-solution({id})\n");
                *part += &format!("#solution({id}, {title})\n");
            }
            // The appendix has this title already.
            let first = starting_in(&document.blocks, &range, |block| block.range.start).first();
            let title = first.filter(|it| {
                matches!(it.role, Role::Heading(_)) && document.quote(&it.range) == "Answers"
            });
            *part += &writer.blocks(title.map_or(range.start, |it| it.range.end)..range.end)?;
        }
        self.questions += &writer.blocks(at..afterword.max(at))?;
        self.afterword += &writer.blocks(afterword.max(at)..document.text.len())?;
        Ok(())
    }

    /// Those that stand under their questions: in the same section, or in the very next.
    fn solutions(
        &mut self,
        manuscript: &Manuscript<'a>,
        writer: &mut Writer,
    ) -> Vec<(Range<usize>, Moved<'a>)> {
        let mut moves = Vec::new();
        for run in
            manuscript.sections.chunk_by(|a, b| a.entry == b.entry && a.body.end >= b.title.start)
        {
            let (question, end) = (&run[0], run[run.len() - 1].body.end);
            if self.asked.contains(&question.entry) {
                continue;
            }
            self.asked.push(question.entry);
            writer.questions.insert(question.title.start, question.entry.id());
            let start = end_of_question(manuscript, question);
            moves.push((start..end, Moved::Solution(question.entry)));
        }
        moves
    }

    /// Takes the front matter and the credits, and tells where the rest begins.
    fn title_page(&mut self, manuscript: &Manuscript, writer: &mut Writer) -> Result<usize> {
        let document = &manuscript.document;
        let mut start = 0;
        let settings = front_matter(document.root().text());
        let setting = |key: &str| settings.iter().find(|setting| setting.key == key);
        for key in ["title", "subtitle"] {
            let is_typed_here = |block: &&Block| {
                let span = document.span(&block.range);
                span.file == FileId::ROOT
                    && setting(key).is_some_and(|it| it.range.contains(&span.range().start))
            };
            let Some(block) = document.blocks.iter().find(is_typed_here) else { continue };
            if key == "title" {
                self.title.clear();
            } else {
                self.title += ", ";
            }
            self.title += &format!("{key}: [{}]", writer.inline(block.range.clone())?);
            start = block.range.end;
        }
        let authors = setting("author").map(|it| names(&it.value)).unwrap_or_default();
        let authors: String = authors.into_iter().map(|name| string(name) + ",").collect();
        let headings = document.blocks.iter().filter(|it| matches!(it.role, Role::Heading(_)));
        let heading = headings.map(|it| it.range.start).find(|at| *at >= start);
        let puzzle = manuscript.sections.first().map(|it| it.title.start);
        let end = heading.into_iter().chain(puzzle).min().unwrap_or(start).max(start);
        let credits = writer.blocks(start..end)?;
        self.title += &format!(", authors: ({authors}), credits: [\n{credits}]");
        Ok(end)
    }
}

/// One name, a list of them, or a list of mappings that each have a `name`.
fn names(authors: &Value) -> Vec<&str> {
    let all = authors.as_array().map_or(std::slice::from_ref(authors), Vec::as_slice);
    let all = all.iter().filter_map(Value::as_str).collect_vec();
    let named = all.windows(2).filter(|pair| pair[0] == "name").map(|pair| pair[1]).collect_vec();
    if named.is_empty() { all } else { named }
}

/// The titles of the chapters.
fn chapters<'m>(manuscript: &'m Manuscript) -> impl Iterator<Item = &'m Block> {
    manuscript.document.blocks.iter().filter(|block| {
        matches!(block.role, Role::Heading(0 | 1))
            && manuscript.puzzle_at(block.range.start).is_none()
    })
}

/// The tables of answers that a manuscript prints, fenced or included, and the puzzles in each.
fn answer_tables<'a>(
    book: &'a Book,
    manuscript: &Manuscript,
) -> Vec<(Range<usize>, Vec<&'a Entry>)> {
    let document = &manuscript.document;
    let fenced =
        manuscript.fences().filter(|fence| !fence.name.contains(':')).filter_map(|fence| {
            let entries = answered_by(book, manuscript, &fence).ok()?;
            Some((fence.start.range.end..fence.end.range.start, entries))
        });
    let mut tables = fenced.collect_vec();
    for (file, mut blocks) in &document.blocks.iter().chunk_by(|it| document.span(&it.range).file) {
        let path = tidy(&document.source(file).path);
        let name = path.file_stem().and_then(|stem| stem.to_str()).unwrap_or_default();
        let entries = match book.chapter(name) {
            _ if path.parent() != Some(Path::new("chapters/tables")) => continue,
            Ok(chapter) => book.entries_of(chapter),
            Err(_) if name == "answers" => book.entries().collect(),
            Err(_) => continue,
        };
        let Some(first) = blocks.next() else { continue };
        tables.push((first.range.start..blocks.last().unwrap_or(first).range.end, entries));
    }
    tables
}

/// A table with all else that is under its heading, if that is only about answers.
fn with_own_heading(manuscript: &Manuscript, table: Range<usize>) -> Range<usize> {
    let document: &Document = &manuscript.document;
    let headings = |range: Range<usize>| {
        let blocks = starting_in(&document.blocks, &range, |block| block.range.start).iter();
        blocks.filter(|block| matches!(block.role, Role::Heading(_)))
    };
    let is_own = |heading: &&Block| {
        manuscript.puzzle_at(heading.range.start).is_none()
            && plain_words(&document.words(&heading.range)).iter().any(|word| word == "answers")
    };
    let Some(heading) = headings(0..table.start).next_back().filter(is_own) else { return table };
    let next = headings(table.end..document.text.len()).map(|it| it.range.start).next();
    let puzzle = manuscript.sections.iter().map(|it| it.title.start).find(|at| *at >= table.end);
    heading.range.start..next.into_iter().chain(puzzle).min().unwrap_or(document.text.len())
}
