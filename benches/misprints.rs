//! Plants a one-digit misprint in each number of the book in turn, and counts those that are caught.
//!
//! `cargo bench --bench misprints -- FILE…` does the same for other manuscripts.

use std::collections::{HashMap, HashSet};
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::Result;
use itertools::Itertools;

/// Copies checked by one run of `verify`, which then solves each puzzle once for all of them.
const BATCH: usize = 200;

fn main() -> Result<()> {
    let mut files = std::env::args()
        .skip(1)
        .filter(|word| !word.starts_with("--"))
        .map(PathBuf::from)
        .collect_vec();
    // The book is always strict.
    let strict = files.is_empty();
    if strict {
        files = std::fs::read_dir("chapters")?
            .map_ok(|entry| entry.path())
            .filter_ok(|path| path.is_file())
            .try_collect()?;
        files.sort();
    }
    // Caught and planted, for numbers of one digit, two, and three or more.
    let mut tally = [(0, 0); 3];
    for file in &files {
        let text = std::fs::read_to_string(file)?;
        let clean = complaints(file, strict, std::slice::from_ref(&text))?.remove(0);
        for batch in numbers(&text).chunks(BATCH) {
            let copies = batch.iter().map(|number| misprinted(&text, number)).collect_vec();
            for (number, copy, found) in
                itertools::izip!(batch, &copies, complaints(file, strict, &copies)?)
            {
                let digits = text[number.clone()].bytes().filter(u8::is_ascii_digit).count();
                let (caught, (all_caught, planted)) =
                    (!found.is_subset(&clean), &mut tally[digits.min(3) - 1]);
                (*all_caught, *planted) = (*all_caught + u32::from(caught), *planted + 1);
                if !caught {
                    let line = text[..number.end].lines().count();
                    println!(
                        "missed {}:{line}: {} for {}",
                        file.display(),
                        &copy[number.clone()],
                        &text[number.clone()]
                    );
                }
            }
        }
    }
    println!("\n| Digits | Planted | Caught | Share |\n|---|---:|---:|---:|");
    for (digits, (caught, planted)) in ["1", "2", "3 or more"].iter().zip(tally) {
        println!(
            "| {digits} | {planted} | {caught} | {:.1}% |",
            100.0 * f64::from(caught) / f64::from(planted)
        );
    }
    Ok(())
}

/// Every number that a reader would see, outside the generated tables. This owes nothing to the
/// checker's own idea of a number, so references and constants in formulas are planted too.
fn numbers(text: &str) -> Vec<Range<usize>> {
    let unseen = [("<!-- verify: table", "verify: end"), ("<!--", "-->"), ("](", ")")];
    let starts_number = |at: usize| text[at..].starts_with(|c: char| c.is_ascii_digit());
    let (mut numbers, mut at) = (Vec::new(), 0);
    while let Some(next) = text[at..].chars().next() {
        let start = at;
        at += next.len_utf8();
        if let Some((_, closer)) =
            unseen.iter().find(|(opener, _)| text[start..].starts_with(opener))
        {
            at = text[at..].find(closer).map_or(at, |length| at + length);
        } else if next.is_ascii_digit() {
            let three_digits =
                |at: usize| (0..3).all(|i| starts_number(at + i)) && !starts_number(at + 3);
            let goes_on = |at: usize, joint: &str| {
                text[at..].starts_with(joint)
                    && if joint.contains(',') {
                        three_digits(at + joint.len())
                    } else {
                        starts_number(at + joint.len())
                    }
            };
            while let Some(joint) =
                ["", ".", ",", "{,}"].into_iter().find(|joint| goes_on(at, joint))
            {
                at += joint.len() + 1;
            }
            numbers.push(start..at);
        }
    }
    numbers
}

/// Which digit changes, and to what, follows from where the number stands.
fn misprinted(text: &str, number: &Range<usize>) -> String {
    let dice = (number.start as u64).wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 32;
    let places = number.clone().filter(|&at| text.as_bytes()[at].is_ascii_digit()).collect_vec();
    let at = places[dice as usize % places.len()];
    let digit = (u64::from(text.as_bytes()[at] - b'0') + 1 + (dice >> 16) % 9) % 10;
    format!("{}{digit}{}", &text[..at], &text[at + 1..])
}

/// What `verify check` finds wrong or unaccounted in each copy of a file.
fn complaints(file: &Path, strict: bool, copies: &[String]) -> Result<Vec<HashSet<String>>> {
    let folder = tempfile::tempdir()?;
    let names = (0..copies.len())
        .map(|i| format!("{i}.{}", file.extension().unwrap_or_default().display()))
        .collect_vec();
    for (name, copy) in names.iter().zip(copies) {
        std::fs::write(folder.path().join(name), copy)?;
    }
    let output = Command::new(env!("CARGO_BIN_EXE_verify"))
        .current_dir(&folder)
        .args(["check", "--format", "json"])
        .args(strict.then_some("--strict"))
        .args(&names)
        .output()?;
    let result: serde_json::Value = serde_json::from_slice(&output.stdout)?;
    let claims = result["claims"].as_array().into_iter().flatten();
    let doubtful =
        claims.filter(|claim| claim["verdict"] == "wrong" || claim["verdict"] == "unaccounted");
    let by_file = doubtful
        .map(|claim| (claim["file"].as_str(), format!("{} {}", claim["line"], claim["text"])));
    let mut by_file: HashMap<_, HashSet<String>> = by_file.into_grouping_map().collect();
    Ok(names.iter().map(|name| by_file.remove(&Some(name)).unwrap_or_default()).collect())
}
