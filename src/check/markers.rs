//! The few comments that speak to `verify`, such as `verify: pin fewest dogs`.

use itertools::Itertools;

use super::Problem;
use crate::document::{Document, Placed};
use crate::spelling::nearest;

/// Each keyword, with the forms that its marker may take.
pub const FORMS: [(&str, &str); 8] = [
    ("puzzle", "puzzle NAME"),
    ("pin", "pin FACT"),
    ("grid", "grid NAME"),
    ("excuse", "excuse TEXT: REASON` or `excuse passage: REASON"),
    ("table", "table`, `table CHAPTER` or `table PUZZLE: NAME"),
    ("not", "not computed: REASON` or `not computed NAME: REASON"),
    ("decimal", "decimal comma"),
    ("end", "end"),
];

pub type Marker = Placed<Instruction>;

#[derive(Debug)]
pub enum Instruction {
    /// This section belongs to a puzzle, whatever its title.
    Puzzle(String),
    /// The number just before is this fact, and no other.
    Pin(String),
    /// The next table, matrix or block of code is this grid.
    Grid(String),
    /// Claims with this text, in this paragraph, are excused.
    Excuse { text: String, reason: String },
    /// Everything up to `end` is excused.
    Passage { reason: String, end: Placed<()> },
    /// This section is a puzzle that has no program. Its name may be left to its title.
    NotComputed { name: Option<String>, reason: String },
    /// In this file and what it includes, 3,4 is a decimal.
    DecimalComma,
    /// Everything up to `end` is generated.
    Table { name: String, end: Placed<()> },
}

impl Instruction {
    fn end_mut(&mut self) -> Option<&mut Placed<()>> {
        match self {
            Self::Passage { end, .. } | Self::Table { end, .. } => Some(end),
            _ => None,
        }
    }
}

pub fn read(document: &Document, problems: &mut Vec<Placed<Problem>>) -> Vec<Marker> {
    let mut markers = Vec::new();
    let mut open: Option<Marker> = None;
    let unclosed = |marker: Marker| marker.with(Problem::UnclosedMarker);
    for comment in &document.comments {
        let text = comment.item.split_whitespace().join(" ");
        let Some(body) = body(&text) else { continue };
        let mut says = match body.and_then(|body| instruction(body, comment.with(()))) {
            Err(problem) => {
                problems.push(comment.with(problem));
                continue;
            }
            Ok(says) => says,
        };
        // A table holds no markers and stays in its file, so one that seems not to has lost its end.
        let is_table = |marker: &Marker| matches!(marker.item, Instruction::Table { .. });
        let opens = says.as_mut().is_some_and(|says| says.end_mut().is_some());
        let lost = |marker: &mut Marker| {
            opens || is_table(marker) && (says.is_some() || marker.span.file != comment.span.file)
        };
        problems.extend(open.take_if(lost).map(unclosed));
        match says {
            Some(says) if opens => open = Some(comment.with(says)),
            Some(says) => markers.push(comment.with(says)),
            None => match open.take() {
                Some(mut marker) => {
                    marker.item.end_mut().into_iter().for_each(|end| *end = comment.with(()));
                    markers.push(marker);
                }
                None => problems.push(comment.with(Problem::StrayEnd)),
            },
        }
    }
    problems.extend(open.map(unclosed));
    markers.sort_by_key(|marker| marker.range.start);
    markers
}

/// What follows `verify:`, if the comment is a marker or a near miss for one.
fn body(comment: &str) -> Option<Result<&str, Problem>> {
    let (word, rest) = comment.trim_start_matches(['%', '/', ' ']).split_once([':', ' '])?;
    let has_colon = comment.contains(&format!("{word}:")) || rest.starts_with(':');
    let rest = rest.trim_start_matches([':', ' ']);
    // "Verify decimal places" and "verify grid lines" are ordinary remarks.
    let is_keyword = FORMS.iter().any(|(keyword, form)| match *keyword {
        "decimal" => rest == *form,
        "grid" => false,
        "not" => rest.starts_with("not computed"),
        _ => rest.split(' ').next() == Some(keyword),
    });
    let word = Some(word.to_lowercase()).filter(|word| word.len() <= 2 * "verify".len())?;
    match strsim::damerau_levenshtein(&word, "verify") {
        0 if has_colon => Some(Ok(rest)),
        0..=2 if is_keyword => Some(Err(Problem::NotQuiteMarker)),
        _ => None,
    }
}

/// `None` stands for `end`. A marker that needs an end is given its own place for now.
fn instruction(body: &str, end: Placed<()>) -> Result<Option<Instruction>, Problem> {
    let (keyword, rest) = body.split_at(body.find([' ', ':']).unwrap_or(body.len()));
    let (keyword, rest) = (keyword.to_lowercase(), rest.trim());
    let Some((_, form)) = FORMS.iter().find(|(known, _)| *known == keyword) else {
        let nearest = nearest(&keyword, FORMS.map(|form| form.0));
        return Err(Problem::UnknownMarker { keyword, nearest });
    };
    let excuse =
        rest.split_once(": ").map(|(text, reason)| (text.trim(), reason.trim().to_owned()));
    Ok(Some(match (keyword.as_str(), excuse) {
        ("end", _) if rest.is_empty() => return Ok(None),
        ("decimal", _) if matches!(&*rest.to_lowercase(), "comma" | "commas") => {
            Instruction::DecimalComma
        }
        ("table", _) => Instruction::Table { name: rest.to_owned(), end },
        ("not", Some((words, reason))) => match *words.to_lowercase().split(' ').collect_vec() {
            ["computed"] => Instruction::NotComputed { name: None, reason },
            ["computed", name] if name.chars().all(|c| c.is_ascii_alphanumeric() || c == '-') => {
                Instruction::NotComputed { name: Some(name.to_owned()), reason }
            }
            _ => return Err(Problem::MalformedMarker(form)),
        },
        ("puzzle", _) if !rest.is_empty() => Instruction::Puzzle(rest.to_owned()),
        ("grid", _) if !rest.is_empty() => Instruction::Grid(rest.to_owned()),
        ("pin", _) if !rest.is_empty() => Instruction::Pin(rest.to_owned()),
        ("excuse", Some((text, reason))) if text.eq_ignore_ascii_case("passage") => {
            Instruction::Passage { reason, end }
        }
        ("excuse", Some((text, reason))) if !text.is_empty() => {
            Instruction::Excuse { text: text.to_owned(), reason }
        }
        _ => return Err(Problem::MalformedMarker(form)),
    }))
}
