//! Word, OpenDocument, EPUB, HTML and RTF files, which the `pandoc` program turns into Markdown.

use std::fs::File;
use std::io::{ErrorKind, Write};
use std::path::Path;
use std::process::Command;

use anyhow::{Context, Result, bail};
use tempfile::{NamedTempFile, TempPath};

/// Raw HTML keeps the comments. MathJax's delimiters are plain text unless they are asked for.
const HTML: &str = "html+raw_html+tex_math_dollars+tex_math_single_backslash";

/// pandoc's own Markdown, which alone has a form for every footnote, superscript and table, less
/// what would respell the text or lay it out in columns.
const MARKDOWN: &str = "markdown-smart-raw_attribute-simple_tables-multiline_tables";

/// pandoc moves the opening paragraphs of a Word file that have these styles into its metadata.
/// In the other formats, metadata is not printed.
const TITLE_PAGE: [&str; 5] = ["title", "subtitle", "author", "date", "abstract"];

/// Whether this is a kind of file that has to be converted.
pub fn reads(path: &Path) -> bool {
    format(path).is_some()
}

/// A file as Markdown, with each paragraph on one line.
pub fn convert(path: &Path) -> Result<String> {
    let name = path.display();
    let format = format(path).with_context(|| format!("pandoc does not read {name}"))?;
    // On standard input, no name can be taken for an option or a web address.
    let file = File::open(path).with_context(|| format!("cannot read {name}"))?;
    let template = (format == "docx").then(template_with_title_page).transpose();
    let template = template.context("cannot write a temporary file for pandoc")?;
    let run = Command::new("pandoc")
        .args(["--sandbox", "--wrap=none", "--from", format, "--to", MARKDOWN])
        .args(template.iter().flat_map(|path| ["--template".as_ref(), path.as_os_str()]))
        .stdin(file)
        .output();
    let output = match run {
        Err(error) if error.kind() == ErrorKind::NotFound => bail!(
            "reading {name} needs the program `pandoc`, which is not on the PATH; \
             get it from https://pandoc.org/installing.html"
        ),
        run => run.context("cannot run pandoc")?,
    };
    if !output.status.success() {
        bail!("pandoc cannot read {name}: {}", String::from_utf8_lossy(&output.stderr).trim());
    }
    String::from_utf8(output.stdout).context("pandoc did not write UTF-8")
}

/// pandoc takes a template only from a file, and adds an extension to a name that has none.
fn template_with_title_page() -> std::io::Result<TempPath> {
    let mut file = NamedTempFile::with_suffix(".markdown")?;
    for field in TITLE_PAGE {
        write!(file, "$for({field})$\n${field}$\n\n$endfor$\n")?;
    }
    writeln!(file, "$body$")?;
    Ok(file.into_temp_path())
}

fn format(path: &Path) -> Option<&'static str> {
    Some(match path.extension()?.to_ascii_lowercase().to_str()? {
        "docx" => "docx",
        "odt" => "odt",
        "rtf" => "rtf",
        "epub" => "epub+raw_html+tex_math_single_backslash",
        "html" | "htm" | "xhtml" => HTML,
        _ => return None,
    })
}
