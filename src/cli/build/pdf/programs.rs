//! Runs a typesetter, and says what to install if it is missing.

use std::io::ErrorKind;
use std::path::Path;
use std::process::Command;

use anyhow::{Context, Result, bail};

pub struct Said {
    pub is_success: bool,
    /// Its output, and then its errors.
    pub text: String,
}

/// `remedy` says what to install, if the program is missing.
pub fn run(command: &mut Command, remedy: &str) -> Result<Said> {
    let name = command.get_program().display().to_string();
    let output = match command.output() {
        Err(error) if error.kind() == ErrorKind::NotFound => {
            bail!("the PDF needs the program `{name}`, and none is on the PATH; {remedy}")
        }
        output => output.with_context(|| format!("cannot run {name}"))?,
    };
    let text = String::from_utf8_lossy(&[output.stdout, output.stderr].concat()).trim().to_owned();
    Ok(Said { is_success: output.status.success(), text })
}

pub fn typst(folder: &Path, input: &str, pdf: &Path) -> Result<Said> {
    let mut command = Command::new("typst");
    command.current_dir(folder).args(["compile", "--diagnostic-format", "short", input]).arg(pdf);
    run(&mut command, "install 0.14 or later from https://github.com/typst/typst/releases")
}
