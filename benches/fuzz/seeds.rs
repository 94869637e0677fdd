//! Collects the fuzzer's seeds and its dictionary from the project's own files.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use itertools::Itertools;
use walkdir::WalkDir;

use crate::targets::Target;

/// A file is cut at the first blank line after each of these lengths in turn.
const PIECE_BYTES: [usize; 4] = [200, 600, 300, 2000];
pub const LONGEST_SEED: usize = 4000;

pub struct Seeds {
    /// A group for each path. They are drawn on equally, so that a long book does not swamp the rest.
    pub groups: Vec<Vec<String>>,
    pub dictionary: Vec<String>,
}

pub fn gather(target: &Target, further: &[PathBuf]) -> Result<Seeds> {
    let paths = target.seeds.iter().map(Path::new).chain(further.iter().map(PathBuf::as_path));
    let mut groups: Vec<_> = paths.map(|path| seeds_in(path, target)).try_collect()?;
    groups.push((target.samples)());
    // The strings in a parser's code are the words that it knows.
    let known: Vec<_> =
        target.code.iter().map(|path| seeds_in(Path::new(path), target)).try_collect()?;
    let tokens = groups.iter().chain(&known).flatten().flat_map(|seed| tokens(seed));
    let dictionary = tokens.collect::<BTreeSet<_>>().into_iter().map(str::to_owned).collect();
    groups.retain(|group| !group.is_empty());
    Ok(Seeds { groups, dictionary })
}

/// A folder gives the files in the target's language, and any Rust or cases. A file is always taken.
fn seeds_in(path: &Path, target: &Target) -> Result<Vec<String>> {
    let mut seeds = Vec::new();
    for entry in WalkDir::new(path).sort_by_file_name() {
        let entry = entry?;
        if !entry.path().is_file() {
            continue;
        }
        let text =
            || std::fs::read(entry.path()).map(|it| String::from_utf8_lossy(&it).into_owned());
        match entry.path().extension().and_then(|ending| ending.to_str()) {
            Some("rs") => seeds.extend(literals(&text()?)),
            Some("txt") if text()?.contains("\n=== ") => seeds.extend(cases(&text()?)),
            ending if ending == Some(target.ending) || entry.depth() == 0 => {
                seeds.extend(pieces(&text()?));
            }
            _ => {}
        }
    }
    ensure!(!seeds.is_empty(), "{} has no seeds for {}", path.display(), target.name);
    Ok(seeds)
}

fn pieces(mut text: &str) -> Vec<String> {
    let mut pieces = Vec::new();
    while !text.is_empty() {
        let least = text.floor_char_boundary(PIECE_BYTES[pieces.len() % PIECE_BYTES.len()]);
        let most = text.floor_char_boundary(LONGEST_SEED);
        let (piece, rest) =
            text.split_at(text[least..most].find("\n\n").map_or(most, |at| least + at + 2));
        pieces.push(piece.to_owned());
        text = rest;
    }
    pieces
}

/// The texts of a file in `tests/suite/cases`, without their headings.
fn cases(text: &str) -> Vec<String> {
    let cases = text.split("\n=== ").skip(1).filter_map(|case| case.split_once('\n'));
    cases.map(|(_, text)| format!("{text}\n")).collect()
}

/// The string literals of some Rust, near enough for seeds.
fn literals(code: &str) -> Vec<String> {
    let code = code.replace("'\"'", "");
    let (mut literals, mut rest) = (Vec::new(), code.as_str());
    while let Some((before, after)) = rest.split_once('"') {
        let lead = before.trim_end_matches('#');
        let literal;
        (literal, rest) = if lead.ends_with('r') {
            let closer = format!("\"{}", &before[lead.len()..]);
            let (raw, after) = after.split_once(&closer).unwrap_or_default();
            (raw.to_owned(), after)
        } else {
            unescaped(after)
        };
        literals.extend(Some(literal).filter(|it| (2..LONGEST_SEED).contains(&it.len())));
    }
    literals
}

/// The text up to a closing quotation mark, and what follows that.
fn unescaped(code: &str) -> (String, &str) {
    let (mut text, mut rest) = (String::new(), code.chars());
    while let Some(next) = rest.next().filter(|next| *next != '"') {
        text.extend(match next {
            '\\' => rest.next().map(|escaped| match escaped {
                'n' => '\n',
                'r' => '\r',
                't' => '\t',
                '\n' => ' ',
                other => other,
            }),
            plain => Some(plain),
        });
    }
    (text, rest.as_str())
}

/// Runs of letters, runs of digits, and each other character alone.
pub fn tokens(mut text: &str) -> impl Iterator<Item = &str> {
    std::iter::from_fn(move || {
        let first = text.chars().next()?;
        let goes_on = |next: char| {
            first.is_alphabetic() && next.is_alphabetic()
                || first.is_ascii_digit() && next.is_ascii_digit()
        };
        let length = text.find(|next| !goes_on(next)).unwrap_or(text.len());
        let token;
        (token, text) = text.split_at(length.max(first.len_utf8()));
        Some(token)
    })
}
