//! `verify new`: the files and registrations of a chapter or a puzzle.

use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use itertools::Itertools;

use super::back::{Back, is_title_shared};
use super::definitions::is_in;
use super::headings::{self, QUESTION};
use super::names::{module_name, plain_title, title_from, type_name};
use super::replacement::{Replacement, add_all};
use super::{Manifest, layout, lists, root_file, sections};
use crate::cli::checkout::Checkout;
use crate::cli::terminal::{self, Status};
use crate::cli::writes::{Edit, Plan};
use crate::document::{Document, Markup, Source};
use crate::puzzles::Entry;
use crate::read::read;

#[derive(clap::Args)]
pub struct MarkupFlags {
    /// Write it in LaTeX
    #[arg(long)]
    latex: bool,
    /// Write it in Typst
    #[arg(long, conflicts_with = "latex")]
    typst: bool,
}

impl MarkupFlags {
    fn chosen(&self) -> Option<Markup> {
        self.latex.then_some(Markup::Latex).or(self.typst.then_some(Markup::Typst))
    }
}

#[derive(clap::Subcommand)]
pub enum New {
    /// Create a book of your own, in Markdown by default, with a root file and one worked puzzle
    Book {
        /// A new or empty folder, which also names the package
        #[arg(value_name = "DIR", default_value = ".")]
        folder: PathBuf,
        /// The library's folder or its git URL [default: where this program came from]
        #[arg(long, value_name = "PATH|URL")]
        library: Option<String>,
        #[command(flatten)]
        markup: MarkupFlags,
        /// Print the solutions after the last chapter, and not under their questions
        #[arg(long)]
        solutions_at_back: bool,
    },
    /// Create a chapter: its folder of programs, and its manuscript in the markup of the root file
    Chapter {
        /// Lower-case letters, digits and hyphens
        name: String,
        /// Its title [default: made from the name]
        #[arg(long)]
        title: Option<String>,
        #[command(flatten)]
        markup: MarkupFlags,
    },
    /// Create a puzzle: its file, its binary and its section. `reckoning` makes a Reckoning
    Puzzle {
        /// CHAPTER/NAME
        name: String,
        /// Its title [default: made from the name]
        #[arg(long)]
        title: Option<String>,
    },
}

pub fn create(new: &New) -> Result<Status> {
    let advice = match new {
        New::Book { folder, library, markup, solutions_at_back } => {
            let markup = markup.chosen().unwrap_or(Markup::Markdown);
            super::book::create(folder, library.as_deref(), markup, *solutions_at_back)?
        }
        New::Chapter { name, title, markup } => chapter(name, title.as_deref(), markup.chosen())?,
        New::Puzzle { name, title } => puzzle(name, title.as_deref())?,
    };
    terminal::print(&format!("\nNext:\n{advice}")).map(|()| Status::Passed)
}

/// Gives what to do next.
fn chapter(name: &str, title: Option<&str>, markup: Option<Markup>) -> Result<String> {
    let (checkout, module) = (Checkout::require()?, module_name(name)?);
    let mut plan = Plan::begin(&checkout.root)?;
    let taken = ["md", "tex", "typ", "txt"].map(|extension| format!("chapters/{name}.{extension}"));
    for path in taken.iter().chain([&format!("verify/{module}")]) {
        ensure!(!checkout.root.join(path).exists(), "{path} already exists");
    }
    let title = title.map_or_else(|| Ok(title_from(name)), plain_title)?;
    let root = checkout.root_file()?.map(|name| checkout.source(name)).transpose()?;
    let markup = markup.or(root.as_ref().map(|root| root.markup)).unwrap_or(Markup::Markdown);
    let file = format!("{name}.{}", super::book::extension(markup));
    let path = format!("chapters/{file}");
    let others = lists::chapters(&checkout)?
        .into_iter()
        .map(|it| format!("chapters/{}", it.1))
        .collect_vec();

    let (book, documents) = layout::after(&checkout, &layout::unbuilt(&checkout)?, &[])?;
    let manuscripts = layout::manuscripts(&book, documents);
    let solutions = Back::of(&checkout, &manuscripts).file().map(|file| file.name.as_str());
    // A chapter ends in its answers, unless the book keeps those elsewhere.
    let has_table =
        |name: &String| checkout.source(name).is_ok_and(|it| it.text().contains("verify: table"));
    let has_answers = solutions.is_none() && (root.is_none() || others.iter().any(has_table));
    plan.add(Edit::fresh(
        &checkout.root,
        &path,
        chapter_text(markup, &title, root.as_ref(), has_answers),
    )?);
    if let Some(root) = &root {
        ensure!(
            root.markup == markup,
            "{} cannot print {path}, which is in another markup",
            root.name
        );
        plan.add(Edit::parts(root, [root_file::addition(root, &path, &others, solutions)])?);
    }
    plan.add(Edit::fresh(
        &checkout.root,
        &format!("verify/{module}/mod.rs"),
        format!("//! {title}.\n\nverify::chapter! {{}}\n"),
    )?);
    plan.add(lists::edited(&checkout.source("verify/main.rs")?, "book!", |items| {
        items.push(format!("{module}: \"{file}\""))
    })?);
    plan.apply()?;
    Ok(format!("  cargo run -- new puzzle {name}/NAME\n"))
}

pub fn chapter_text(
    markup: Markup,
    title: &str,
    root: Option<&Source>,
    has_answers: bool,
) -> String {
    let root_has = |text: &str| root.is_some_and(|root| root.text().contains(text));
    let template = match markup {
        // An article has no chapters.
        Markup::Latex if root_has("article}") => {
            &include_str!("templates/chapter.tex").replace("chapter", "part")
        }
        Markup::Latex => include_str!("templates/chapter.tex"),
        // An included file sees nothing that the root file has imported.
        Markup::Typst if root_has("\"values.typ\"") => {
            concat!("#import \"../values.typ\": *\n\n", include_str!("templates/chapter.typ"))
        }
        Markup::Typst => include_str!("templates/chapter.typ"),
        Markup::Markdown | Markup::Plain => include_str!("templates/chapter.md"),
    };
    let lines = template
        .split_inclusive('\n')
        .take_while_inclusive(|line| has_answers || !line.contains("TITLE"));
    lines.collect::<String>().replace("TITLE", title)
}

fn puzzle(id: &str, title: Option<&str>) -> Result<String> {
    let checkout = Checkout::require()?;
    let mut plan = Plan::begin(&checkout.root)?;
    let (chapter, name) = id
        .split_once('/')
        .with_context(|| format!("name the chapter too, as in `CHAPTER/{id}`"))?;
    let (folder, module, list) =
        (module_name(chapter)?, module_name(name)?, lists::of_chapter(&checkout, chapter)?);
    let (program, is_reckoning) = (format!("verify/{folder}/{module}.rs"), name == "reckoning");
    let title = title.map_or_else(|| Ok(title_from(name)), plain_title)?;

    let template = match is_reckoning {
        true => include_str!("templates/reckoning.rs.txt"),
        false => include_str!("templates/puzzle.rs.txt"),
    };
    let code = template
        .replace("PATH", &program)
        .replace("TypeName", &type_name(name))
        .replace("\"HEADING\"", &format!("{title:?}"));
    plan.add(Edit::fresh(
        &checkout.root,
        &program,
        code.replacen("//! HEADING", &format!("//! {title}"), 1),
    )?);
    for other in
        checkout.files_in(&format!("verify/{folder}"))?.iter().filter(|name| name.ends_with(".rs"))
    {
        let same_title =
            checkout.source(other)?.text().contains(&format!("TITLE: &str = {title:?}"));
        ensure!(!same_title, "{other} has the title “{title}” already");
    }
    plan.add(lists::edited(&list, "chapter!", |items| lists::insert(items, &module))?);
    let manifest = Manifest::of(&checkout)?;
    let binary = manifest.free_name(chapter, name, "")?;
    plan.add(manifest.add(&binary, if is_reckoning { &list.name } else { &program })?);

    let file = lists::manuscript(&checkout, chapter)?;
    let document = read(checkout.source(&file)?, &checkout.disk());
    let mut files = vec![file];
    // A manuscript that was written first has its section already.
    if sections::heading(&document, &title).is_none() {
        let changes = new_sections(&checkout, &document, &Entry::unbuilt(&program, title.leak()))?;
        files.extend(changes.iter().map(|change| change.source.name.clone()));
        add_all(&mut plan, changes)?;
    }
    let file = files.iter().unique().join(" and ");
    plan.apply()?;
    Ok(format!(
        "  1. Solve it in {program}, and try it:  cargo run --bin {binary}\n  \
           2. Write its section of {file}, with an Answer line\n  \
           3. Regenerate the tables and figures, and check it all:  cargo run -- update && cargo run\n  \
           4. Record its snapshot and its ledger:  cargo run -- accept {id}\n"
    ))
}

/// Puts a puzzle's question in its chapter, and its solution wherever the book has the others.
fn new_sections(
    checkout: &Checkout,
    chapter: &Document,
    entry: &Entry,
) -> Result<Vec<Replacement>> {
    let (book, documents) = layout::after(checkout, &layout::unbuilt(checkout)?, &[])?;
    let manuscripts = layout::manuscripts(&book, documents);
    let (back, markup) = (Back::of(checkout, &manuscripts), chapter.root().markup);
    let in_chapter = |label: Option<&str>, rest: &str| {
        let text =
            format!("{}\n\n{QUESTION}\n\n{rest}", headings::question(markup, entry.title, label));
        let (range, text) = sections::insertion(chapter, &text);
        Replacement::new(&chapter.files[0], range, text)
    };
    if back.file().is_none() {
        let solution = [headings::strong(markup, "Solution."), headings::unsolved(markup)];
        return Ok(vec![in_chapter(None, &solution.join(" "))]);
    }

    let files = || manuscripts.iter().flat_map(|it| &it.document.files);
    let mut labels =
        (1..).map(|n| format!("{}:{}{}", entry.chapter, entry.name, "-again".repeat(n - 1)));
    let label = labels.find(|label| {
        files().all(|file| !is_in(&format!("@{label}"), &file.text().replace(['{', '<'], "@")))
    });
    let mut label = label.as_deref().filter(|_| checkout.root_file().is_ok_and(|it| it.is_some()));
    let mut changes = vec![in_chapter(label, "")];
    let (new, _) = layout::after(checkout, &layout::exchanged(&book, &[], Some(entry)), &changes)?;
    let entry = new.find(&entry.id())?;
    // Only a numbered heading can be referred to.
    label = label.filter(|_| entry.shown_number().is_some());
    let slot = back.slot(&new, entry).context(
        "cannot tell where among the solutions this one goes; write both of its sections first",
    )?;
    let markup = slot.source.markup;
    let solution = slot.neighbour.and_then(|model| headings::solution_like(&model, entry, label));
    let solution = solution.unwrap_or_else(|| {
        format!(
            "{}\n\n{}",
            headings::solution(markup, entry.title, label),
            headings::unsolved(markup)
        )
    });
    let marker = is_title_shared(&new, entry).then(|| headings::marker(markup, entry));
    changes.push(slot.filled(&(marker.unwrap_or_default() + &solution)));
    let became = |entry: &Entry| Some(entry.clone());
    changes.extend(back.headings_for(&new, &became));
    back.confirm(&new, &changes, &became, Some(entry))
        .context("write both of its sections first")?;
    Ok(changes)
}
