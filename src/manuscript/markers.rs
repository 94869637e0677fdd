//! The few comments that speak to `verify`: `<!-- verify: … -->` and `% verify: …`.

use std::ops::Range;

use super::read::{Comment, Layout};
use super::{Problem, Source};
use crate::spelling::suggestion;

const FORMS: [(&str, &str); 5] = [
    ("puzzle", "puzzle NAME"),
    ("pin", "pin FACT"),
    ("excuse", "excuse TEXT: REASON` or `excuse passage: REASON"),
    ("table", "table`, `table CHAPTER` or `table PUZZLE: NAME"),
    ("end", "end"),
];

#[derive(Debug)]
pub struct Marker {
    pub range: Range<usize>,
    pub says: Instruction,
}

#[derive(Debug)]
pub enum Instruction {
    /// This section belongs to a puzzle, whatever its title.
    Puzzle(String),
    /// The number just before is this fact, and no other.
    Pin(String),
    /// Claims with this text, in this paragraph, are excused.
    Excuse { text: String, reason: String },
    /// Everything up to `end` is excused.
    Passage { inside: Range<usize>, reason: String },
    /// Everything up to `end` is generated.
    Table { inside: Range<usize>, name: String },
}

pub fn read(source: &Source, layout: &Layout, problems: &mut Vec<Problem>) -> Vec<Marker> {
    let mut markers = Vec::new();
    let mut open: Option<Marker> = None;
    let unclosed = |marker: Marker| {
        Problem::error(marker.range, "this marker has no `end`")
            .help("close it with the marker `verify: end`")
    };
    for Comment { outer, inner } in &layout.comments {
        let comment = source.quote(inner);
        let Some(body) = body(&comment) else { continue };
        let (range, inside) = (outer.clone(), outer.end..outer.end);
        let says = body.and_then(|body| instruction(body, inside));
        match (says, open.take()) {
            (Err(message), still_open) => {
                problems.push(Problem::error(range, message));
                open = still_open;
            }
            (Ok(None), None) => problems.push(Problem::error(range, "this `end` closes nothing")),
            (Ok(None), Some(mut marker)) => {
                if let Instruction::Passage { inside, .. } | Instruction::Table { inside, .. } =
                    &mut marker.says
                {
                    inside.end = outer.start;
                }
                markers.push(marker);
            }
            (
                Ok(Some(says @ (Instruction::Passage { .. } | Instruction::Table { .. }))),
                earlier,
            ) => {
                problems.extend(earlier.map(unclosed));
                open = Some(Marker { range, says });
            }
            (Ok(Some(says)), earlier) => {
                // A table holds no markers, so one that seems to has lost its end.
                match earlier {
                    Some(table @ Marker { says: Instruction::Table { .. }, .. }) => {
                        problems.push(unclosed(table))
                    }
                    passage => open = passage,
                }
                markers.push(Marker { range, says });
            }
        }
    }
    problems.extend(open.map(unclosed));
    markers.sort_by_key(|marker| marker.range.start);
    markers
}

/// What follows `verify:`, if the comment is a marker or a near miss for one.
fn body(comment: &str) -> Option<Result<&str, String>> {
    let (word, rest) = comment.trim_start_matches(['%', ' ']).split_once([':', ' '])?;
    let has_colon = comment.contains(&format!("{word}:")) || rest.starts_with(':');
    let rest = rest.trim_start_matches([':', ' ']);
    let is_keyword = FORMS.iter().any(|(keyword, _)| rest.split(' ').next() == Some(keyword));
    match strsim::damerau_levenshtein(&word.to_lowercase(), "verify") {
        0 if has_colon => Some(Ok(rest)),
        0..=2 if is_keyword => Some(Err("a marker starts with `verify:`".to_owned())),
        _ => None,
    }
}

/// `None` stands for `end`.
fn instruction(body: &str, inside: Range<usize>) -> Result<Option<Instruction>, String> {
    let (keyword, rest) = body.split_at(body.find([' ', ':']).unwrap_or(body.len()));
    let (keyword, rest) = (keyword.to_lowercase(), rest.trim());
    let Some((_, form)) = FORMS.iter().find(|(known, _)| *known == keyword) else {
        return Err(format!(
            "`{keyword}` is not a marker{}",
            suggestion(&keyword, FORMS.map(|form| form.0))
        ));
    };
    let excuse =
        rest.split_once(": ").map(|(text, reason)| (text.trim(), reason.trim().to_owned()));
    Ok(Some(match (keyword.as_str(), excuse) {
        ("end", _) if rest.is_empty() => return Ok(None),
        ("table", _) => Instruction::Table { inside, name: rest.to_owned() },
        ("puzzle", _) if !rest.is_empty() => Instruction::Puzzle(rest.to_owned()),
        ("pin", _) if !rest.is_empty() => Instruction::Pin(rest.to_owned()),
        ("excuse", Some((text, reason))) if text.eq_ignore_ascii_case("passage") => {
            Instruction::Passage { inside, reason }
        }
        ("excuse", Some((text, reason))) if !text.is_empty() => {
            Instruction::Excuse { text: text.to_owned(), reason }
        }
        _ => return Err(format!("this marker should read `{form}`")),
    }))
}
