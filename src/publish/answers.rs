//! Builds the table of the puzzles' answers, with the columns that are asked for.

use itertools::Itertools;

use super::TableFormat;
use super::sheet::{Row, Sheet};
use super::typeset::Rich;
use crate::document::Role;
use crate::puzzles::{Book, Chapter, Entry, Outcome, Solved, Table, Value};
use crate::read::read;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, clap::ValueEnum)]
pub enum Column {
    Number,
    Title,
    Answer,
    Carried,
    Confirmed,
}

impl Column {
    pub const ALL: [Self; 5] =
        [Self::Number, Self::Title, Self::Answer, Self::Carried, Self::Confirmed];
    /// What a reader wants at the back of the book.
    pub const APPENDIX: [Self; 3] = [Self::Number, Self::Title, Self::Answer];

    /// Its heading, and its key in JSON.
    fn names(self) -> (&'static str, &'static str) {
        match self {
            Self::Number => ("No.", "number"),
            Self::Title => ("Puzzle", "title"),
            Self::Answer => ("Answer", "answer"),
            Self::Carried => ("Carried", "carried"),
            Self::Confirmed => ("Confirmed by", "confirmed"),
        }
    }

    fn value(self, entry: &Entry, solved: &Solved) -> Option<Value> {
        match self {
            Self::Number => entry.shown_number().map(|number| Value::typed(&number)),
            Self::Title => Some(entry.title.into()),
            Self::Answer => Some(solved.answer().into()),
            Self::Carried => solved.report.carried.clone(),
            Self::Confirmed => Some(confirmation(entry, solved).into()),
        }
    }
}

/// The answers of some puzzles. For a reader, those of several chapters are set out under their titles.
pub fn answer_table(
    book: &Book,
    entries: &[&Entry],
    columns: &[Column],
    format: TableFormat,
) -> String {
    let columns = columns.iter().copied().unique().collect_vec();
    let Some(markup) = format.markup() else {
        return for_programs(book, entries, &columns, format);
    };
    let cell = |column: Column, entry: &Entry| column.value(entry, book.solved(entry));
    let is_used = |column: &Column| {
        entries.is_empty() || entries.iter().any(|entry| cell(*column, entry).is_some())
    };
    let columns = Some(columns.iter().copied().filter(is_used).collect_vec())
        .filter(|used| !used.is_empty())
        .unwrap_or(columns);
    let has_titles = !entries.iter().map(|entry| &entry.chapter).all_equal();
    let mut rows = Vec::new();
    for (name, entries) in &entries.iter().chunk_by(|entry| &entry.chapter) {
        rows.extend(
            book.chapter(name)
                .ok()
                .filter(|_| has_titles)
                .map(|chapter| Row::Title(title(book, chapter))),
        );
        rows.extend(entries.map(|entry| {
            let rich = |column: &Column| match (column, book.solved(entry).phrase()) {
                (Column::Answer, _) if !book.solved(entry).passed() => Rich::text("FAILED"),
                (Column::Answer, phrase) if phrase.0.is_empty() => Rich::text("see the solution"),
                (Column::Answer, phrase) => Rich::phrase(&phrase),
                _ => cell(*column, entry).map_or_else(Rich::default, |value| Rich::value(&value)),
            };
            Row::Cells(columns.iter().map(rich).collect())
        }));
    }
    let headings = columns.iter().map(|column| column.names().0.to_owned()).collect();
    let numeric =
        columns.iter().map(|column| matches!(column, Column::Number | Column::Carried)).collect();
    Sheet { headings, numeric, rows }.render(markup)
}

/// A program wants the same columns every time. The answer's wording comes after them.
fn for_programs(
    book: &Book,
    entries: &[&Entry],
    columns: &[Column],
    format: TableFormat,
) -> String {
    let wording = |entry: &Entry| {
        columns.contains(&Column::Answer).then(|| book.solved(entry).phrase().to_string())
    };
    if format == TableFormat::Json {
        let rows = entries.iter().map(|entry| {
            let cells = columns.iter().map(|column| match column {
                Column::Number => ("number", {
                    let whole = entry.shown_number().and_then(|it| it.parse::<u32>().ok());
                    whole.map_or(entry.shown_number().into(), Into::into)
                }),
                _ => (
                    column.names().1,
                    column.value(entry, book.solved(entry)).map(|value| value.to_string()).into(),
                ),
            });
            let all = itertools::chain!(
                [("puzzle", entry.id().into())],
                cells,
                wording(entry).map(|words| ("wording", words.into()))
            );
            all.collect::<Vec<(&str, serde_json::Value)>>()
                .into_iter()
                .collect::<serde_json::Value>()
        });
        return format!("{:#}\n", serde_json::Value::from_iter(rows));
    }
    let rows = entries.iter().map(|entry| {
        let cells = columns.iter().map(|column| match column.value(entry, book.solved(entry)) {
            Some(answer) if *column == Column::Answer && answer == "".into() => "no value".into(),
            value => value.unwrap_or("".into()),
        });
        cells.chain(wording(entry).map(Value::from)).collect_vec()
    });
    let headings = columns
        .iter()
        .map(|column| column.names().0)
        .chain(columns.contains(&Column::Answer).then_some("Wording"));
    format.render(&Table::new(headings, rows))
}

/// The first heading of a chapter's manuscript, unless that is a puzzle's. Failing that, its name.
fn title(book: &Book, chapter: &Chapter) -> String {
    let document = read(chapter.source(), book);
    let heading = document.blocks.iter().find(|block| matches!(block.role, Role::Heading(_)));
    let words = heading.map(|block| document.words(&block.range).split_whitespace().join(" "));
    let is_own = |words: &String| {
        chapter.entries.iter().all(|entry| !words.replace('’', "'").ends_with(entry.title))
    };
    words.filter(is_own).unwrap_or_else(|| chapter.name.clone())
}

fn confirmation(entry: &Entry, solved: &Solved) -> String {
    if let Some(failure) = solved.failures().first() {
        return format!("FAILED: {failure}");
    }
    if entry.is_riddle() {
        return format!("not computed: {}", solved.why_not_computed());
    }
    let again = solved
        .report
        .checks
        .iter()
        .filter(|check| check.second_method && check.outcome == Outcome::Held);
    // The method that is named is one that found the answer, if any did.
    let again = again
        .min_by_key(|check| !solved.report.finds_answer(check))
        .map(|check| check.name.clone());
    let left = solved.not_computed().map(|claim| format!("not computed: {claim}"));
    itertools::chain!([solved.report.method.clone()], again, left).join("; ")
}
