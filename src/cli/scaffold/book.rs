//! `verify new book`: a package that depends on this library, with one puzzle that already passes.

#[path = "templates/book/handshakes.rs"]
#[allow(dead_code)]
mod handshakes;

use std::path::Path;

use anyhow::{Context, Result, anyhow, ensure};
use itertools::Itertools;

use crate::check::Scope;
use crate::check::ledger::{Ledger, Ledgers};
use crate::checker::Checker;
use crate::cli::accept::snapshot_text;
use crate::cli::checkout::{Checkout, ledger_name, snapshot_name};
use crate::cli::files;
use crate::cli::writes::{Edit, Plan};
use crate::document::Source;
use crate::publish::{generated_files, stale_fences};
use crate::puzzles::{Book, Chapter, Entry};

const PROGRAM: &str = "verify/welcome/handshakes.rs";
const CHAPTER: &str = "chapters/welcome.md";
const MAIN: &str = "//! The `verify` command: the book's chapters, each with its manuscript in `chapters/`.\n\n\
    verify::book! {\n    welcome: \"welcome.md\",\n}\n";

/// Gives what to do next.
pub fn create(folder: &Path, library: Option<&str>) -> Result<String> {
    let whole = folder.canonicalize().or_else(|_| std::path::absolute(folder))?;
    let name = package_name(&whole);
    let (dependency, lock) = dependency(library)?;

    let manifest =
        include_str!("templates/book/manifest.toml").replace("@NAME@", &format!("\"{name}\""));
    let files = [
        ("Cargo.toml", manifest.replace("@LIBRARY@", &dependency)),
        ("README.md", include_str!("templates/book/README.md").replace("@NAME@", &name)),
        (".gitignore", "/target\n*.snap.new\n*.pending-snap\n/proof.html\n/book.html\n".into()),
        ("tests/book/main.rs", include_str!("templates/book/tests.rs.txt").into()),
        ("verify/main.rs", MAIN.into()),
        (
            "verify/welcome/mod.rs",
            "//! Welcome.\n\nverify::chapter! {\n    handshakes,\n}\n".into(),
        ),
        (PROGRAM, include_str!("templates/book/handshakes.rs").into()),
    ];
    // The library's own lock file has versions that are known to work together.
    let files = files
        .into_iter()
        .chain(lock.map(|lock| ("Cargo.lock", lock)))
        .map(|(name, text)| (name.to_owned(), text));
    let files = files.chain(first_chapter()?);

    let not_empty =
        format!("{} is not empty; a new book needs a folder of its own", folder.display());
    ensure!(!folder.is_file(), not_empty);
    // The folder comes first, so that a killed command leaves its journal in the book.
    std::fs::create_dir_all(folder).with_context(|| format!("cannot make {}", folder.display()))?;
    let mut plan = Plan::begin(folder)?;
    let mut entries = folder.read_dir()?.flatten();
    ensure!(entries.all(|entry| entry.file_name().to_string_lossy().starts_with('.')), not_empty);
    for (name, text) in files {
        plan.add(Edit::fresh(folder, &name, text)?);
    }
    plan.apply()?;
    Ok(format!("  cd {}\n  cargo test\n", folder.display()))
}

/// The folder's name, as Cargo would have it. It must differ from the library's own.
fn package_name(folder: &Path) -> String {
    let name = folder.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
    let name =
        name.split(|c: char| !c.is_ascii_alphanumeric()).filter(|word| !word.is_empty()).join("-");
    if super::names::module_name(&name).is_ok() {
        name
    } else {
        format!("book-{name}").trim_end_matches('-').to_owned()
            + if name.is_empty() { "-one" } else { "" }
    }
}

/// The library's line in `Cargo.toml`, and its lock file if it is at hand.
fn dependency(library: Option<&str>) -> Result<(String, Option<String>)> {
    let quoted = |text: &str| toml_edit::Value::from(text).to_string();
    if let Some(url) = library.filter(|library| library.contains("://")) {
        return Ok((format!("git = {}", quoted(url)), None));
    }
    let is_library = |root: &Path| {
        let manifest = super::Manifest::of(&Checkout { root: root.to_owned() });
        root.join("src/lib.rs").is_file()
            && manifest
                .is_ok_and(|manifest| manifest.package.as_deref() == Some(env!("CARGO_PKG_NAME")))
    };
    let root = if let Some(path) = library {
        ensure!(
            is_library(Path::new(path)),
            "{path} is not the `verify` library's folder, nor a URL such as https://… or file://…"
        );
        path.into()
    } else {
        let here = Checkout::find().map(|checkout| checkout.root);
        let mut likely = here.into_iter().chain([env!("CARGO_MANIFEST_DIR").into()]);
        let found = likely.find(|root| is_library(root));
        found.context("say where the `verify` library is, with --library PATH or --library URL")?
    };
    let root = root.canonicalize()?;
    Ok((
        format!("path = {}", quoted(&root.to_string_lossy())),
        files::read(&root.join("Cargo.lock")).ok(),
    ))
}

/// The chapter, and all that `update` and `accept` would write for it.
fn first_chapter() -> Result<Vec<(String, String)>> {
    let (text, entries) = (
        include_str!("templates/book/welcome.md"),
        vec![Entry::puzzle::<handshakes::Handshakes>(PROGRAM)],
    );
    let book =
        Book::new(vec![Chapter { name: "welcome".into(), file: "welcome.md", text, entries }]);
    let scope = Scope { whole_book: true, ..Scope::default() };
    let ties = Ledger::parse(include_str!("templates/book/handshakes.ledger"));
    let ledgers =
        Ledgers::from([("welcome/handshakes".into(), ties.map_err(|(_, why)| anyhow!(why))?)]);
    let checker = Checker { scope, ledgers: Some(&ledgers), ..Checker::new(&book, &book) };
    let review = checker.review([Ok(Source::new(CHAPTER, text))]);
    let mut files = generated_files(&book)?.into_iter().collect_vec();
    for account in &review.accounts {
        files.push((snapshot_name(account.entry), snapshot_text(account.solved)));
        files.push((ledger_name(account.entry), account.ledger().to_string()));
    }
    for manuscript in review.files.iter().map(|file| &file.manuscript) {
        let tables = stale_fences(&book, manuscript, &book)
            .0
            .into_iter()
            .map(|stale| (stale.inside, stale.fresh));
        files.push((CHAPTER.to_owned(), manuscript.document.root().edited(tables)));
    }
    Ok(files)
}
