//! Divides a document into the puzzles' sections, by their titles and markers.

use std::collections::{HashMap, HashSet};
use std::ops::Range;

use itertools::Itertools;

use super::Problem;
use super::markers::{Instruction, Marker};
use super::titles::{
    may_lead, numbered, plain_title, plain_words, solved_number, tells_of_solution,
};
use crate::document::{Block, Document, Placed, Role};
use crate::puzzles::{Book, Entry};

/// Longer lines are not titles.
const LONGEST_TITLE: usize = 300;
/// The level of a title that is not a heading, where no heading has come before.
const SECTION: u8 = 2;
/// Titles of the parts of a puzzle, which go on with its section.
pub const PARTS: [&str; 5] = ["solution", "answer", "hint", "proof", "question"];

pub struct Section<'a> {
    pub entry: &'a Entry,
    pub title: Range<usize>,
    /// From the end of the title.
    pub body: Range<usize>,
    /// Whether a marker named the puzzle.
    pub marked: bool,
    /// The number that the page gives the puzzle here.
    pub number: Option<String>,
}

/// A heading, a title or a marker: anywhere that a section can start or end.
struct Boundary<'a, 'd> {
    range: Range<usize>,
    role: &'d Role,
    /// The number that the typesetter puts before it.
    counted: Option<&'d str>,
    /// How many boxes, lists and quotations it is in.
    depth: usize,
    /// The puzzles that it could be naming.
    names: Vec<&'a Entry>,
    marked: bool,
}

/// The sections of a document, in order. A title that chapters share goes to `chapter` if that is given.
pub fn find<'a>(
    document: &Document,
    markers: &[Marker],
    (book, chapter): (&'a Book, Option<&str>),
    problems: &mut Vec<Placed<Problem>>,
) -> Vec<Section<'a>> {
    let known = book.entries().map(|entry| (plain_title(entry.title), entry)).collect_vec();
    let mut boundaries = titles(document, &known);
    for marker in markers {
        let Instruction::Puzzle(name) = &marker.item else { continue };
        match book.find(name) {
            Ok(entry) => bind(&mut boundaries, marker.range.start, entry, &document.text),
            Err(error) => problems.push(marker.with(Problem::Unavailable(error.to_string()))),
        }
    }
    let settled = boundaries
        .iter()
        .filter_map(|b| Some((b.range.start, b.names.iter().exactly_one().ok()?.chapter.as_str())))
        .collect_vec();

    let mut sections: Vec<Section> = Vec::new();
    // The level of the section under way, what opened it, and at what depth.
    let mut open: Option<(u8, &Role, usize)> = None;
    let mut last_level = SECTION;
    for Boundary { range, role, counted, depth, mut names, marked } in boundaries {
        if names.is_empty() {
            // Within a puzzle's section, "Solution 2" is that puzzle's second solution.
            let is_apart = open.is_none_or(|(level, opener, _)| match role {
                Role::Heading(own) => *own <= level,
                _ => role == opener,
            });
            names.extend(referred_to(document, &range, role, &sections));
            names.extend(by_number(document, &range, role, &sections, book).filter(|_| is_apart));
        }
        // An exercise may be built of boxes within boxes, and one of them may repeat its title.
        let is_part_of_opening = role.is_opening()
            && open.is_some_and(|(_, opener, outer)| opener.is_opening() && depth > outer)
            && names.iter().all(|name| sections.last().is_some_and(|last| last.entry == *name));
        if is_part_of_opening {
            continue;
        }
        let mut complain =
            |problem: Problem| problems.push(Placed::on(document, range.clone(), problem));
        let (before, after) =
            settled.split_at(settled.partition_point(|(start, _)| *start <= range.start));
        let stem = document
            .source(document.span(&range).file)
            .path
            .file_stem()
            .and_then(|stem| stem.to_str());
        let likely =
            [before.last().map(|other| other.1), after.first().map(|other| other.1), chapter, stem];
        // In a root file the sections around may be another chapter's, so the file's name comes first.
        let mut likely = stem
            .filter(|_| document.is_whole_book())
            .into_iter()
            .chain(likely.into_iter().flatten());
        let entry = likely.find_map(|chapter| names.iter().find(|entry| entry.chapter == chapter));
        let by_name = || {
            names.iter().find(|entry| {
                book.find(&entry.name).is_ok_and(|meant| meant == **entry)
                    && names.iter().all(|other| other.name == entry.name)
            })
        };
        let entry = entry.or_else(by_name);
        if entry.is_none() && !names.is_empty() {
            complain(Problem::SharedTitle(names.iter().map(|entry| entry.id()).collect()));
        }

        let title = words(document, &range);
        let closes = open.is_some_and(|(level, opener, _)| match role {
            _ if !names.is_empty() => true,
            Role::Heading(own) => *own <= level,
            Role::Opening(_) | Role::Panel(_) => {
                role == opener && title.first().is_none_or(|word| !PARTS.contains(&word.as_str()))
            }
            _ => false,
        });
        if closes && let Some(section) = sections.last_mut() {
            (section.body.end, open) = (range.start.max(section.body.start), None);
        }
        if let Role::Heading(level) = role {
            last_level = *level;
        }
        if names.is_empty()
            && open.is_none()
            && let Some(entry) = near_miss(&title, &known)
        {
            complain(Problem::NearTitle { puzzle: entry.id(), title: entry.title });
        }
        let Some(entry) = entry else { continue };
        let is_first = sections.iter().all(|section| section.entry != *entry);
        let number = typed_number(document, &range, entry)
            .or(counted.filter(|_| is_first && document.is_whole_book()).map(str::to_owned));
        open = Some((last_level, role, depth));
        sections.push(Section {
            entry,
            body: range.end..document.text.len(),
            title: range,
            marked,
            number,
        });
    }
    sections
}

/// The puzzle whose section a title refers to, if it says nothing else: "Solution to \ref{wager}".
fn referred_to<'a>(
    document: &Document,
    title: &Range<usize>,
    role: &Role,
    earlier: &[Section<'a>],
) -> Option<&'a Entry> {
    let [inset] = document.insets_in(title) else { return None };
    let (at, words) = (document.labels.destination(inset)?, words(document, title));
    let is_title = matches!(role, Role::Heading(_)) || tells_of_solution(&plain_words(kind(role)));
    let section = earlier.iter().rfind(|it| it.title.start <= at && at < it.body.end)?;
    (is_title && words.iter().all(|word| may_lead(word))).then_some(section.entry)
}

/// The puzzle that a title such as "Solution 3" means. Another author's book has its own No. 3.
fn by_number<'a>(
    document: &Document,
    title: &Range<usize>,
    role: &Role,
    earlier: &[Section<'a>],
    book: &'a Book,
) -> Option<&'a Entry> {
    let title = format!("{} {}", kind(role), document.words(title));
    let number = Some(solved_number(title.trim())?);
    let printed = earlier.iter().find(|section| section.number.as_deref() == number);
    printed.map(|section| section.entry).or_else(|| {
        let mut own = book.entries().filter(|_| book.prints(document.root()));
        own.find(|entry| entry.shown_number().as_deref() == number)
    })
}

fn kind(role: &Role) -> &str {
    if let Role::Opening(kind) = role { kind } else { "" }
}

/// The number that is typed before a puzzle's title, or before whatever stands for that.
fn typed_number(document: &Document, title: &Range<usize>, entry: &Entry) -> Option<String> {
    let (typed, own) = (document.words(title), plain_words(entry.title));
    let typed = typed.trim();
    // The puzzle's own title shows where "7 The Wager" is to be cut.
    let spaced = typed.split_once(char::is_whitespace).filter(|(number, rest)| {
        number.chars().all(|c| c.is_ascii_digit() || c == '.') && plain_words(rest) == own
    });
    // The 100 of "Solution to 100 Prisoners" is the title's.
    let is_own = |(number, rest): &(&str, &str)| plain_words(&format!("{number} {rest}")) == own;
    let (number, _) = numbered(typed).or(spaced).filter(|parts| !is_own(parts))?;
    Some(number.to_owned())
}

/// `known` has each puzzle after its plain title.
fn titles<'a, 'd>(document: &'d Document, known: &[(String, &'a Entry)]) -> Vec<Boundary<'a, 'd>> {
    let known: HashMap<&str, Vec<&Entry>> =
        known.iter().map(|(title, entry)| (title.as_str(), *entry)).into_group_map();
    let named = |range: &Range<usize>| {
        if range.len() > LONGEST_TITLE {
            return Vec::new();
        }
        let title = plain_title(&document.words(range));
        let mut tails = std::iter::successors(Some(title.as_str()), |title| {
            title.split_once(' ').filter(|(word, _)| may_lead(word)).map(|(_, rest)| rest)
        });
        tails.find_map(|tail| known.get(tail)).cloned().unwrap_or_default()
    };
    // This spares nearly every line of prose from being read as a title.
    let last_words: HashSet<&str> = known.keys().filter_map(|it| it.rsplit(' ').next()).collect();
    let may_be_title = |line: &Range<usize>| {
        let last = document.text[line.clone()]
            .split_whitespace()
            .rev()
            .map(plain_title)
            .find(|it| !it.is_empty());
        !document.insets_in(line).iter().all(|inset| inset.content.has_words())
            || last.is_some_and(|last| {
                last.rsplit(' ').next().is_some_and(|it| last_words.contains(it))
            })
    };
    let is_item =
        |block: Option<&Block>| block.is_some_and(|block| matches!(block.role, Role::Item(_)));
    let mut boundaries = Vec::new();
    for (i, block) in document.blocks.iter().enumerate() {
        let boundary = |range: Range<usize>| Boundary {
            names: named(&range),
            range,
            role: &block.role,
            counted: match &block.role {
                Role::Item(label) => Some(&**label),
                _ => document.labels.number(block),
            }
            .map(|number| number.trim_matches(|c: char| !c.is_alphanumeric())),
            depth: block.depth.into(),
            marked: false,
        };
        // An entry in a list of contents is no title, though a numbered item on its own may be.
        let in_list = is_item(document.blocks.get(i + 1)) || is_item(document.blocks[..i].last());
        match &block.role {
            Role::Heading(_) | Role::Opening(_) | Role::Panel(_) => {
                boundaries.push(boundary(block.range.clone()))
            }
            Role::Item(label) if in_list || !label.starts_with(|c: char| c.is_ascii_digit()) => {}
            Role::Paragraph | Role::Item(_) => {
                // Nor is the last word of a wrapped paragraph.
                let stands_alone = |line: &Range<usize>| {
                    let text = document.text[line.clone()].trim();
                    // "Answer: 66 handshakes" is not the title of No. 66.
                    !text.get(..7).is_some_and(|it| it.eq_ignore_ascii_case("answer:"))
                        && text.contains(char::is_alphabetic)
                        && (line.start == block.range.start
                            || !text.ends_with(['.', ',']) && !text.starts_with(char::is_lowercase))
                };
                let lines =
                    document.lines(block).filter(may_be_title).filter(stands_alone).map(boundary);
                boundaries.extend(lines.filter(|line| !line.names.is_empty()));
            }
            _ => {}
        }
    }
    boundaries
}

/// A puzzle whose title of several words is in this heading, or is a slip of the pen away from it.
fn near_miss<'a>(heading: &[String], known: &[(String, &'a Entry)]) -> Option<&'a Entry> {
    let heading =
        heading.iter().skip_while(|word| *word == "no" || word.parse::<u32>().is_ok()).join(" ");
    let mut long =
        known.iter().filter(|(_, it)| !heading.is_empty() && it.title.split(' ').count() >= 3);
    // Two slips leave one of three parts whole, and that is much quicker to look for.
    let [a, b] = [1, 2].map(|thirds| heading.floor_char_boundary(thirds * heading.len() / 3));
    let thirds = [&heading[..a], &heading[a..b], &heading[b..]];
    let is_near = |(title, _): &&(String, &Entry)| {
        let similar = heading.len().abs_diff(title.len()) <= 2
            && thirds.iter().any(|third| title.contains(third))
            && strsim::levenshtein(&heading, title) <= 2;
        similar || heading.contains(title.trim_start_matches("the "))
    };
    long.find(is_near).map(|(_, entry)| *entry)
}

/// A marker names the title that it touches, and otherwise starts a section where it stands.
fn bind<'a>(boundaries: &mut Vec<Boundary<'a, '_>>, at: usize, entry: &'a Entry, text: &str) {
    let next = boundaries.partition_point(|boundary| boundary.range.start < at);
    let touching = |from: usize, to: usize| from >= to || text[from..to].trim_start().is_empty();
    let before = next.checked_sub(1).filter(|&i| touching(boundaries[i].range.end, at));
    let after =
        Some(next).filter(|&i| i < boundaries.len() && touching(at, boundaries[i].range.start));
    let is_heading = |&i: &usize| !boundaries[i].role.is_opening();
    let names_it = |&i: &usize| boundaries[i].names.contains(&entry);
    match before.filter(names_it).or(after.filter(is_heading)).or(before).or(after) {
        Some(i) => (boundaries[i].names, boundaries[i].marked) = (vec![entry], true),
        None => boundaries.insert(
            next,
            Boundary {
                range: at..at,
                role: &Role::Paragraph,
                counted: None,
                depth: 0,
                names: vec![entry],
                marked: true,
            },
        ),
    }
}

fn words(document: &Document, title: &Range<usize>) -> Vec<String> {
    if title.len() > LONGEST_TITLE { Vec::new() } else { plain_words(&document.words(title)) }
}
