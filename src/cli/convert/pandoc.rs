//! Running the `pandoc` program.

use std::io::{ErrorKind, Seek, Write};
use std::process::Command;

use anyhow::{Context, Result, bail, ensure};

/// Raw HTML keeps the comments. MathJax's delimiters are plain text unless they are asked for.
pub const HTML: &str = "html+raw_html+tex_math_dollars+tex_math_single_backslash";
pub const EPUB: &str = "epub+raw_html+tex_math_single_backslash";

/// pandoc's own Markdown, which alone has a form for every footnote, superscript and table, less
/// what would respell the text or lay it out in columns.
const MARKDOWN: &str = "markdown-smart-raw_attribute-simple_tables-multiline_tables";

/// Earlier versions drop formulas and text boxes, and read Word's binomials as fractions.
const OLDEST: u32 = 3;

/// Makes sure that there is a pandoc fit to read the file of this name.
pub fn require(name: &str) -> Result<()> {
    let refuse = |why: &str| {
        bail!(
            "reading {name} needs the program `pandoc`, version {OLDEST} or later, and {why}; \
             get it from https://pandoc.org/installing.html"
        )
    };
    let said = match Command::new("pandoc").arg("--version").output() {
        Err(error) if error.kind() == ErrorKind::NotFound => return refuse("none is on the PATH"),
        run => run.context("cannot run pandoc")?.stdout,
    };
    let said = String::from_utf8_lossy(&said);
    let version = said.split_whitespace().nth(1).unwrap_or_default();
    match version.split('.').next().and_then(|major| major.parse().ok()) {
        Some(OLDEST..) => Ok(()),
        Some(_) => refuse(&format!("the one on the PATH is {version}")),
        None => refuse("the one on the PATH does not tell its version"),
    }
}

/// Some input as Markdown, with each paragraph on one line.
pub fn markdown(reader: &str, input: &[u8]) -> Result<String> {
    translate(reader, MARKDOWN, input)
}

pub fn translate(reader: &str, writer: &str, input: &[u8]) -> Result<String> {
    let mut file = tempfile::tempfile().context("cannot make a temporary file for pandoc")?;
    file.write_all(input)?;
    file.rewind()?;
    let output = Command::new("pandoc")
        .args(["--sandbox", "--wrap=none", "--from", reader, "--to", writer])
        .stdin(file)
        .output()
        .context("cannot run pandoc")?;
    let complaint = String::from_utf8_lossy(&output.stderr);
    ensure!(output.status.success(), "pandoc says: {}", complaint.trim());
    String::from_utf8(output.stdout).context("pandoc did not write UTF-8")
}
