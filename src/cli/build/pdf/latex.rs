//! Makes the PDF of a LaTeX book, by running pdflatex in a working folder.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, bail, ensure};
use itertools::Itertools;
use walkdir::WalkDir;

use super::programs;
use crate::check::Review;
use crate::cli::checkout::Checkout;
use crate::cli::files::within;
use crate::cli::terminal;
use crate::document::{Content, Document, tidy};

const MOST_RUNS: usize = 6;
const FLAGS: [&str; 4] =
    ["-no-shell-escape", "-interaction=nonstopmode", "-halt-on-error", "-file-line-error"];

pub fn typeset(checkout: &Checkout, review: &Review, work: &Path) -> Result<()> {
    for document in review.files.iter().map(|file| &file.manuscript.document) {
        // `\include` writes beside the place of each file.
        for folder in document.files.iter().filter_map(|file| within(work, file.folder())) {
            fs::create_dir_all(folder)?;
        }
        for svg in figures(document, &checkout.root) {
            let Some(pdf) = within(work, &svg.with_extension("pdf")) else { continue };
            convert(&checkout.root.join(&svg), &pdf)
                .with_context(|| format!("cannot convert {}", svg.display()))?;
        }
    }
    // An empty entry stands for TeX's own folders.
    let inputs = std::env::var_os("TEXINPUTS").unwrap_or_default();
    let inputs = std::iter::once(work.to_owned()).chain(std::env::split_paths(&inputs));
    let mut command = Command::new("pdflatex");
    command.current_dir(&checkout.root).args(FLAGS).arg("-output-directory").arg(work);
    command.arg("book.tex").env("TEXINPUTS", std::env::join_paths(inputs)?);
    command.env("max_print_line", "10000").env("MISSFONT_LOG", work.join("missfont.log"));
    for _ in 0..MOST_RUNS {
        let before = notes(work)?;
        let said =
            programs::run(&mut command, "install TeX Live (https://tug.org/texlive) or MiKTeX")?;
        ensure!(said.is_success, "pdflatex cannot set the book:\n{}", complaint(&said.text));
        if notes(work)? == before {
            let warnings = said.text.lines().filter(|line| line.starts_with("LaTeX Warning"));
            warnings.for_each(terminal::remark);
            return Ok(());
        }
    }
    bail!("the book's references still change after {MOST_RUNS} runs of pdflatex")
}

/// The SVG files for which a PDF is asked. The author's own PDF is kept, but not in the place of a
/// figure that a puzzle draws.
fn figures(document: &Document, root: &Path) -> Vec<PathBuf> {
    let asked = document.insets.iter().flat_map(|inset| match &inset.content {
        Content::Picture(paths) => &paths[..],
        _ => &[],
    });
    let asked =
        asked.filter(|path| path.extension().is_none_or(|end| end == "pdf" || end == "svg"));
    let is_wanted = |svg: &PathBuf| {
        root.join(svg).is_file()
            && (svg.starts_with("chapters/figures")
                || !root.join(svg).with_extension("pdf").exists())
    };
    asked.map(|path| tidy(&path.with_extension("svg"))).unique().filter(is_wanted).collect()
}

fn convert(svg: &Path, pdf: &Path) -> Result<()> {
    fs::create_dir_all(pdf.parent().unwrap_or(pdf))?;
    let mut command = Command::new("rsvg-convert");
    command.args(["--format", "pdf", "--output"]).arg(pdf).arg(svg);
    let said = programs::run(&mut command, "").or_else(|_| {
        let folder = tempfile::tempdir()?;
        fs::copy(svg, folder.path().join("figure.svg"))?;
        let page = "#set page(width: auto, height: auto, margin: 0pt)\n#image(\"figure.svg\")";
        fs::write(folder.path().join("figure.typ"), page)?;
        programs::typst(folder.path(), "figure.typ", pdf)
            .context("install `rsvg-convert`, which is part of librsvg, or else typst")
    })?;
    ensure!(said.is_success, "{}", said.text);
    Ok(())
}

/// What one run leaves for the next: references, contents and the like.
fn notes(work: &Path) -> Result<Vec<Vec<u8>>> {
    let mut notes = Vec::new();
    for entry in WalkDir::new(work).sort_by_file_name() {
        let path = entry?.into_path();
        if path.is_file() && path.extension().is_none_or(|end| end != "pdf" && end != "log") {
            notes.push(fs::read(path)?);
        }
    }
    Ok(notes)
}

/// The error, without the chatter before it.
fn complaint(said: &str) -> String {
    let is_error = |line: &&str| {
        let number = line.split_once(": ").and_then(|(place, _)| place.rsplit_once(':'));
        line.starts_with('!') || number.is_some_and(|(_, line)| line.parse::<u32>().is_ok())
    };
    let lines = said.lines().skip(said.lines().position(|line| is_error(&line)).unwrap_or(0));
    let lines = lines.take_while(|line| !line.contains("==> Fatal error"));
    lines.filter(|line| !line.trim().is_empty()).map(|it| it.trim_start_matches("./")).join("\n")
}
