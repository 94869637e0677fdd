//! Checks the names and titles of new books, chapters and puzzles, and makes Rust names from them.

use anyhow::{Result, bail, ensure};
use itertools::Itertools;

/// Words that Rust, Cargo or the book's own macros have taken.
const RESERVED: &str = "abstract as async await become box break const continue crate do dyn else enum extern false \
    final fn for gen if impl in let loop macro match mod move mut override priv pub ref return self static struct \
    super trait true try type typeof unsafe unsized use virtual where while yield \
    std core alloc clap insta build deps examples incremental \
    verify main book confirm tables figures answers values";
const LONGEST_NAME: usize = 40;

pub fn module_name(name: &str) -> Result<String> {
    let is_word = |word: &str| {
        !word.is_empty() && word.chars().all(|c| c.is_ascii_lowercase() || c.is_ascii_digit())
    };
    if !(name.starts_with(|c: char| c.is_ascii_lowercase())
        && name.split('-').all(is_word)
        && name.len() <= LONGEST_NAME)
    {
        bail!(
            "`{name}` cannot be a name: use up to {LONGEST_NAME} lower-case letters, digits and single hyphens, starting with a letter"
        );
    }
    ensure!(
        !RESERVED.split_whitespace().contains(&name),
        "`{name}` cannot be a name: Rust, Cargo or this project uses it already"
    );
    refuse_device(name)?;
    Ok(name.replace('-', "_"))
}

/// Windows takes these for devices, in any case and with any extension.
pub fn refuse_device(name: &str) -> Result<()> {
    let stem = name.split('.').next().unwrap_or_default().trim_end().to_lowercase();
    let port = stem.strip_prefix("com").or(stem.strip_prefix("lpt"));
    let is_port = port.is_some_and(|it| it.chars().exactly_one().is_ok_and(char::is_numeric));
    ensure!(
        !is_port && !["con", "prn", "aux", "nul"].contains(&stem.as_str()),
        "`{name}` cannot be a name: Windows reserves it"
    );
    Ok(())
}

pub fn title_from(name: &str) -> String {
    let name = if name == "reckoning" { "the-reckoning" } else { name };
    let words = name.split('-').filter_map(|word| word.split_at_checked(1));
    words.map(|(first, rest)| first.to_uppercase() + rest).join(" ")
}

/// The puzzle's type must not hide a name that its file needs.
pub fn type_name(name: &str) -> String {
    let taken = [
        "Puzzle",
        "Report",
        "Result",
        "Parser",
        "Option",
        "String",
        "Vec",
        "Ok",
        "Err",
        "Some",
        "None",
        "Reckoning",
        "Known",
    ];
    let name = title_from(name).replace(' ', "");
    if taken.contains(&name.as_str()) { format!("The{name}") } else { name }
}

/// A title goes into Rust and into every markup, so it may hold nothing that any of them would read.
pub fn plain_title(title: &str) -> Result<String> {
    let is_plain = title.contains(char::is_alphanumeric)
        && !title.contains(|c: char| c.is_control() || "\\$<>{}[]*_`#%&~^|@".contains(c))
        && !title.contains("//");
    ensure!(
        is_plain && title.len() <= 200,
        "a title must be one short line of plain words; markup can go into the heading later"
    );
    Ok(title.trim().to_owned())
}
