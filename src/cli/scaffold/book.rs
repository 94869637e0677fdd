//! `verify new book`: a package that depends on this library, with one puzzle that already passes.

#[path = "templates/book/handshakes.rs"]
#[allow(dead_code)]
mod handshakes;

use std::collections::BTreeMap;
use std::io;
use std::path::Path;

use anyhow::{Context, Result, anyhow, ensure};
use itertools::Itertools;

use super::names::{refuse_device, title_from};
use super::new::chapter_text;
use super::{headings, library, root_file};

use crate::check::Scope;
use crate::check::ledger::{Ledger, Ledgers};
use crate::checker::Checker;
use crate::cli::accept::snapshot_text;
use crate::cli::checkout::{ledger_name, snapshot_name};

use crate::cli::writes::{Edit, Plan};
use crate::document::{Loader, Markup, Source, tidy};
use crate::publish::{ValuesFormat, generated_files, stale_fences};
use crate::puzzles::{Book, Chapter, Entry};

const PROGRAM: &str = "verify/welcome/handshakes.rs";
const IGNORED: &str = "/target\n*.snap.new\n*.pending-snap\n/proof.html\n/book.html\n/book.pdf\n";
const MAIN: &str = "//! The `verify` command: the book's other files, and then its chapters, each with its manuscript in `chapters/`.\n\n\
    verify::book! {\n@OTHERS@    welcome: \"welcome.@END@\",\n}\n";

pub fn extension(markup: Markup) -> &'static str {
    match markup {
        Markup::Latex => "tex",
        Markup::Typst => "typ",
        Markup::Markdown | Markup::Plain => "md",
    }
}

/// Gives what to do next.
pub fn create(
    folder: &Path,
    library: Option<&str>,
    markup: Markup,
    solutions_at_back: bool,
) -> Result<String> {
    folder.iter().try_for_each(|part| refuse_device(&part.to_string_lossy()))?;
    let whole = folder.canonicalize().or_else(|_| std::path::absolute(folder))?;
    let name = package_name(&whole);
    let (dependency, lock) = library::dependency(library)?;

    let manifest =
        include_str!("templates/book/manifest.toml").replace("@NAME@", &format!("\"{name}\""));
    let files = [
        ("Cargo.toml", manifest.replace("@LIBRARY@", &dependency)),
        ("README.md", include_str!("templates/book/README.md").replace("@NAME@", &name)),
        (".gitignore", IGNORED.into()),
        (".github/workflows/book.yml", workflow(markup)),
        ("tests/book/main.rs", include_str!("templates/book/tests.rs.txt").into()),
        ("verify/main.rs", main_program(markup, solutions_at_back)),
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
    let files =
        files.chain(completed(pages(markup, &title_from(&name), solutions_at_back), markup)?);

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
    Ok(format!("  cd {}\n  cargo test\n  cargo run -- build\n", folder.display()))
}

fn main_program(markup: Markup, solutions_at_back: bool) -> String {
    let others = std::iter::once("book").chain(solutions_at_back.then_some("chapters/solutions"));
    let others: String = others.map(|name| format!("    \"{name}.@END@\",\n")).collect();
    MAIN.replace("@OTHERS@", &others).replace("@END@", extension(markup))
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

fn workflow(markup: Markup) -> String {
    let typst = "- uses: typst-community/setup-typst@v4";
    let steps = match markup {
        Markup::Latex => {
            "- run: sudo apt-get update && sudo apt-get install -y --no-install-recommends texlive-latex-recommended librsvg2-bin"
        }
        Markup::Typst => typst,
        Markup::Markdown | Markup::Plain => {
            &format!("- uses: pandoc/actions/setup@v1\n      {typst}")
        }
    };
    include_str!("templates/book/workflow.yml").replace("@TYPESETTER@", steps)
}

/// Manuscripts that are not on disk yet, by name.
struct Pages(BTreeMap<String, String>);

impl Loader for Pages {
    fn load(&self, path: &Path) -> io::Result<Source> {
        let found = self.0.iter().find(|(name, _)| Path::new(name) == tidy(path));
        found.map(|(name, text)| Source::new(name, text)).ok_or(io::ErrorKind::NotFound.into())
    }

    fn lacks(&self, path: &Path) -> bool {
        self.load(path).is_err()
    }
}

/// The root file, and what it prints.
fn pages(markup: Markup, title: &str, solutions_at_back: bool) -> Pages {
    let (root, sum) = match markup {
        Markup::Latex => (include_str!("templates/book/book.tex"), "\\times"),
        Markup::Typst => (include_str!("templates/book/book.typ"), "times"),
        Markup::Markdown | Markup::Plain => (include_str!("templates/book/book.md"), "\\times"),
    };
    let [name, chapter, solutions] = ["book", "chapters/welcome", "chapters/solutions"]
        .map(|it| format!("{it}.{}", extension(markup)));
    let root = Source::new(&name, root.replace("@TITLE@", title));
    let opening = |title: &str| chapter_text(markup, title, Some(&root), false);
    let label = solutions_at_back.then_some("welcome:handshakes");
    let question = format!(
        "{}\n{}\n\nAt a party of 12, everyone shakes hands with everyone else. How many handshakes are there?\n",
        opening("Welcome"),
        headings::question(markup, "Handshakes", label)
    );
    let solution = format!(
        "Each guest shakes 11 hands, and that counts every handshake twice: $12 {sum} 11 {} 2 = 66$.\n\n{} 66 handshakes.\n",
        if markup == Markup::Typst { "div" } else { "/" },
        headings::strong(markup, "Answer:")
    );
    let mut pages = BTreeMap::new();
    let mut cuts = Vec::new();
    if solutions_at_back {
        let heading = headings::solution(markup, "Handshakes", label);
        pages.insert(solutions, format!("{}\n{heading}\n\n{solution}", opening("Solutions")));
        pages.insert(chapter, question);
    } else {
        cuts.extend(root_file::removal(&root, &solutions).into_iter().flatten());
        pages.insert(
            chapter,
            format!("{question}\n{} {solution}", headings::strong(markup, "Solution.")),
        );
    }
    let text = root.edited(cuts.into_iter().map(|line| (line, String::new())));
    pages.insert(name, text.trim_end().to_owned() + "\n");
    Pages(pages)
}

/// The manuscripts, and all that `update` and `accept` would write for them.
fn completed(mut pages: Pages, markup: Markup) -> Result<BTreeMap<String, String>> {
    let [root, values, file] =
        ["book", "values", "welcome"].map(|it| format!("{it}.{}", extension(markup)));
    let entries = vec![Entry::puzzle::<handshakes::Handshakes>(PROGRAM)];
    let book =
        Book::new(vec![Chapter { name: "welcome".into(), file: file.leak(), text: "", entries }]);
    if let Some(format) = ValuesFormat::of(Path::new(&values), None) {
        pages.0.insert(values, format.render(&book));
    }
    let source = || pages.load(Path::new(&root));
    let book = Checker::new(&book, &pages).as_printed([Ok(source()?)]);
    let scope = Scope { whole_book: true, ..Scope::default() };
    let ties = Ledger::parse(include_str!("templates/book/handshakes.ledger"));
    let ledgers =
        Ledgers::from([("welcome/handshakes".into(), ties.map_err(|(_, why)| anyhow!(why))?)]);
    let checker = Checker { scope, ledgers: Some(&ledgers), ..Checker::new(&book, &pages) };
    let review = checker.review([Ok(source()?)]);
    let mut files = generated_files(&book)?;
    files.extend(pages.0.clone());
    for account in &review.accounts {
        files.insert(snapshot_name(account.entry), snapshot_text(account.solved));
        files.insert(ledger_name(account.entry), account.ledger().to_string());
    }
    for manuscript in review.files.iter().map(|file| &file.manuscript) {
        let tables = stale_fences(&book, manuscript, &pages)
            .0
            .into_iter()
            .map(|stale| (stale.inside, stale.fresh));
        files.insert(root.clone(), manuscript.document.root().edited(tables));
    }
    Ok(files)
}
