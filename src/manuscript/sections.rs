//! Which stretches of a file belong to which puzzle.

use std::collections::HashMap;
use std::ops::Range;
use std::path::Path;

use itertools::Itertools;

use super::markers::{Instruction, Marker};
use super::read::{Layout, OTHER, UNSEEN, is_blank_line};
use super::{Problem, Source};
use crate::puzzles::{Book, Entry};

/// Longer lines are not titles.
const LONGEST_TITLE: usize = 300;
/// The level of a title that is not a heading, where no heading has come before.
const SECTION: u8 = 2;

pub struct Section<'a> {
    pub entry: &'a Entry,
    pub title: Range<usize>,
    /// From the end of the title.
    pub body: Range<usize>,
}

/// A heading, a title on its own line, or a marker: anywhere that a section can start or end.
struct Boundary<'a> {
    range: Range<usize>,
    level: Option<u8>,
    /// The puzzles that it could be naming.
    names: Vec<&'a Entry>,
}

/// The sections of a file, in order. A title that chapters share goes to `chapter` if that is given.
pub fn find<'a>(
    source: &Source,
    layout: &Layout,
    markers: &[Marker],
    (book, chapter): (&'a Book, Option<&str>),
    problems: &mut Vec<Problem>,
) -> Vec<Section<'a>> {
    let mut boundaries = titles(source, layout, book);
    for marker in markers {
        let Instruction::Puzzle(name) = &marker.says else { continue };
        match book.find(name) {
            Ok(entry) => bind(&mut boundaries, marker, entry, &layout.prose),
            Err(error) => problems.push(Problem::error(marker.range.clone(), error.to_string())),
        }
    }

    let settled = boundaries
        .iter()
        .filter_map(|b| Some((b.range.start, b.names.iter().exactly_one().ok()?.chapter.as_str())));
    let settled = settled.collect_vec();
    let stem = Path::new(&source.name).file_stem().and_then(|stem| stem.to_str());
    let mut sections: Vec<Section> = Vec::new();
    let (mut open, mut last_level) = (None, SECTION);
    for Boundary { range, level, names } in boundaries {
        let (before, after) =
            settled.split_at(settled.partition_point(|(start, _)| *start <= range.start));
        let likely =
            [before.last().map(|other| other.1), after.first().map(|other| other.1), chapter, stem];
        let entry = likely
            .into_iter()
            .flatten()
            .find_map(|chapter| names.iter().find(|entry| entry.chapter == chapter));
        if entry.is_none() && !names.is_empty() {
            let message = format!(
                "this title could be {}",
                names.iter().map(|entry| entry.id()).join(" or ")
            );
            problems.push(
                Problem::error(range.clone(), message)
                    .help("say which with the marker `verify: puzzle CHAPTER/NAME`"),
            );
        }
        let closes =
            !names.is_empty() || level.zip(open).is_some_and(|(level, open)| level <= open);
        if closes
            && open.take().is_some()
            && let Some(section) = sections.last_mut()
        {
            section.body.end = range.start.max(section.body.start);
        }
        last_level = level.unwrap_or(last_level);
        let title = words(&layout.prose[range.clone()]);
        if names.is_empty() && (closes || open.is_none()) {
            problems.extend(near_miss(&title, book).map(|entry| {
                Problem::note(
                    range.clone(),
                    format!(
                        "this heading is not quite “{}”, so its numbers are not checked",
                        entry.title
                    ),
                )
                .help(format!(
                    "if it is that puzzle, add the marker `verify: puzzle {}`",
                    entry.id()
                ))
            }));
        }
        if let Some(entry) = entry {
            let printed = title
                .get(1)
                .filter(|_| title[0] == "no")
                .and_then(|number| number.parse::<u32>().ok());
            if let Some((printed, number)) =
                printed.zip(entry.number).filter(|(printed, number)| printed != number)
            {
                problems.push(Problem::note(
                    range.clone(),
                    format!("{} is No. {number}, not No. {printed}", entry.id()),
                ));
            }
            open = Some(last_level);
            sections.push(Section { entry, body: range.end..source.text().len(), title: range });
        }
    }
    sections
}

fn titles<'a>(source: &Source, layout: &Layout, book: &'a Book) -> Vec<Boundary<'a>> {
    let known: HashMap<String, Vec<&Entry>> =
        book.entries().map(|entry| (words(entry.title).join(" "), entry)).into_group_map();
    let named = |range: &Range<usize>| {
        let words = words(
            Some(&layout.prose[range.clone()])
                .filter(|text| text.len() <= LONGEST_TITLE)
                .unwrap_or_default(),
        );
        let is_numbering = |word: &&String| {
            ["no", "number", "puzzle", "problem"].contains(&word.as_str())
                || word.parse::<u32>().is_ok()
        };
        let numbering = words.iter().take_while(is_numbering).count();
        let title = (0..=numbering).find_map(|skipped| known.get(&words[skipped..].join(" ")));
        title.cloned().unwrap_or_default()
    };
    let headings = layout.headings.iter().map(|heading| Boundary {
        range: heading.range.clone(),
        level: Some(heading.level),
        names: named(&heading.range),
    });
    let lines = source
        .lines()
        .tuple_windows()
        .map(|(previous, line)| (is_blank_line(&source.text()[previous]), line));
    let lines = source.lines().take(1).map(|line| (true, line)).chain(lines).filter(
        |(after_blank, line)| {
            let (text, prose) =
                (source.text()[line.clone()].trim(), layout.prose[line.clone()].trim());
            let next_heading = layout
                .headings
                .get(layout.headings.partition_point(|heading| heading.range.end <= line.start));
            let is_heading = next_heading.is_some_and(|heading| heading.range.start < line.end);
            // The last word of a wrapped paragraph, or an entry in a list of contents, is no title.
            let is_entry = text.starts_with(['-', '+', '•', '|', '[', '!'])
                || text.starts_with("* ")
                || text.starts_with("\\item")
                || text.contains("](");
            let stands_alone = *after_blank
                || !prose.ends_with(['.', ',']) && !prose.starts_with(char::is_lowercase);
            line.len() <= LONGEST_TITLE && !is_heading && !is_entry && stands_alone
        },
    );
    let lines = lines
        .map(|(_, range)| Boundary { names: named(&range), range, level: None })
        .filter(|line| !line.names.is_empty());
    headings.merge_by(lines, |a, b| a.range.start <= b.range.start).collect()
}

/// A puzzle whose title of several words is in this heading, or is a slip of the pen away from it.
fn near_miss<'a>(heading: &[String], book: &'a Book) -> Option<&'a Entry> {
    let heading =
        heading.iter().skip_while(|word| *word == "no" || word.parse::<u32>().is_ok()).join(" ");
    book.entries()
        .filter(|entry| entry.title.split(' ').count() >= 3 && heading.len() <= LONGEST_TITLE)
        .find(|entry| {
            let title = words(entry.title).join(" ");
            let similar = heading.len().abs_diff(title.len()) <= 2
                && strsim::levenshtein(&heading, &title) <= 2;
            similar || heading.contains(title.trim_start_matches("the "))
        })
}

/// A marker names the heading that it touches, and otherwise starts a section where it stands.
fn bind<'a>(boundaries: &mut Vec<Boundary<'a>>, marker: &Marker, entry: &'a Entry, prose: &str) {
    let next = boundaries.partition_point(|boundary| boundary.range.start <= marker.range.start);
    let touching = |from: usize, to: usize| {
        from >= to || prose[from..to].chars().all(|c| c.is_whitespace() || c == UNSEEN)
    };
    let before =
        next.checked_sub(1).filter(|&i| touching(boundaries[i].range.end, marker.range.start));
    let after = Some(next)
        .filter(|&i| i < boundaries.len() && touching(marker.range.end, boundaries[i].range.start));
    match after.or(before) {
        Some(i) => boundaries[i].names = vec![entry],
        None => boundaries.insert(
            next,
            Boundary { range: marker.range.clone(), level: None, names: vec![entry] },
        ),
    }
}

/// The words of a title, without case, apostrophes, punctuation, or a closing footnote or `{#anchor}`.
fn words(title: &str) -> Vec<String> {
    let title = title
        .split("{#")
        .next()
        .unwrap_or(title)
        .replace(['\'', '’', '‘', 'ʼ', '`', '´', UNSEEN], "");
    let title =
        title.split(OTHER).find(|part| part.contains(char::is_alphabetic)).unwrap_or_default();
    title
        .split(|c: char| !c.is_alphanumeric())
        .filter(|word| !word.is_empty())
        .map(str::to_lowercase)
        .collect()
}
