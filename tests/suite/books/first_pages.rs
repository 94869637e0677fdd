//! Does what the README and the tutorial say, at a terminal, and compares the output that they show.

use std::fs;
use std::path::Path;
use std::process::Command;

use itertools::Itertools;

use super::guide::wait_for_turn;
use super::page::{self, Step};
use crate::support::folder::{Folder, ROOT, Run};
use crate::support::terminal::Terminal;

const CLONE: &str = "clone";

/// In the clone, Cargo runs this project's build, which saves compiling every puzzle again.
const IN_THE_CLONE: &str = r#"
    verify() { "$VERIFY" "$@"; }
    cargo() { action=$1; shift; "$CARGO" "$action" --manifest-path "$MANIFEST" "$@"; }
"#;

/// Somebody who has just cloned the project.
struct Newcomer {
    home: Folder,
    /// The working folder, within the home.
    place: String,
}

impl Newcomer {
    fn new() -> Self {
        let clone =
            Folder::with(&["Cargo.toml", "book.md", "chapters", "docs", "snapshots", "verify"]);
        clone.commit();
        let home = Folder::empty();
        fs::rename(clone.path(""), home.path(CLONE)).unwrap();
        Self { home, place: CLONE.into() }
    }

    fn name(&self, file: &str) -> String {
        format!("{}/{file}", self.place)
    }

    /// Runs a line in the shell, and presses Enter at every question.
    fn run(&self, line: &str) -> Run {
        let mut shell = Command::new("sh");
        // A new book must use this library, and not fetch the one at the clone's origin.
        let library = if line.contains("new book") { r#"--library "$LIBRARY""# } else { "" };
        let functions = if self.place == CLONE { IN_THE_CLONE } else { "" };
        shell.arg("-c").arg(format!("{functions}{line} {library}"));
        shell.current_dir(self.home.path(&self.place));
        shell.env("LIBRARY", ROOT).env("MANIFEST", format!("{ROOT}/Cargo.toml"));
        shell.env("VERIFY", env!("CARGO_BIN_EXE_verify")).env("CARGO", env!("CARGO"));
        if self.place != CLONE {
            shell.env("CARGO_TARGET_DIR", Path::new(env!("CARGO_TARGET_TMPDIR")).join("books"));
            shell.env("INSTA_WORKSPACE_ROOT", self.home.path(&self.place));
        }
        Terminal::start(shell).enter_to_the_end()
    }

    fn follow(&mut self, step: &Step) {
        match step {
            Step::Run { command, shown } => match command.strip_prefix("cd ") {
                Some(folder) => self.place = self.name(folder),
                None => self.compare(command, shown),
            },
            Step::Type { file, language, text } => {
                let old = self.home.read(&self.name(file));
                let kept = match language.as_str() {
                    "rust" => "",
                    // A section replaces all from its heading on.
                    "markdown" => &old[..old.find(text.lines().next().unwrap()).unwrap()],
                    _ => panic!("what is a reader to do with this block?\n{text}"),
                };
                self.home.write(self.name(file), format!("{kept}{text}"));
            }
        }
    }

    /// If the page shows an error, the line that it quotes is typed first, and restored afterwards.
    fn compare(&self, command: &str, shown: &str) {
        let sound = quoted_line(shown).map(|(file, number, misprint)| {
            let (name, sound) = (self.name(file), self.home.read(&self.name(file)));
            let mut lines = sound.split('\n').map(String::from).collect_vec();
            lines[number - 1] = match misprint.strip_suffix('…') {
                // The message leaves out the end of a long line.
                Some(start) => start
                    .chars()
                    .chain(lines[number - 1].chars().skip(start.chars().count()))
                    .collect(),
                None => misprint.into(),
            };
            self.home.write(&name, lines.join("\n"));
            (name, sound)
        });
        let Run { status, out, .. } = self.run(command);
        assert!(
            status == i32::from(sound.is_some()) && is_excerpt(shown, &out),
            "the page shows\n$ {command}\n{shown}\nbut it ended with {status}, and printed\n{out}"
        );
        // Cargo is content if a filter names no test.
        assert!(!command.starts_with("cargo test") || out.contains("... ok"), "{command}\n{out}");
        if let Some((name, sound)) = sound {
            self.home.write(name, sound);
        }
    }
}

/// The file, the number and the text of the line that a message points at.
fn quoted_line(message: &str) -> Option<(&str, usize, &str)> {
    let (_, place) = message.split_once("--> ")?;
    let (file, number) = place.split(':').next_tuple()?;
    let (_, text) = place.split_once(&format!("{number} | "))?;
    Some((file, number.parse().ok()?, text.lines().next()?))
}

/// Whether the lines are in the output, whole and in order. Others may come between only at a `…`.
fn is_excerpt(shown: &str, output: &str) -> bool {
    let (shown, output) = (shown.lines().collect_vec(), output.lines().collect_vec());
    let mut parts = shown.split(|line| *line == "…").filter(|part| !part.is_empty());
    let rest = parts.try_fold(output.as_slice(), |rest, part| {
        Some(&rest[rest.windows(part.len()).position(|lines| lines == part)? + part.len()..])
    });
    rest.is_some()
}

#[test]
fn an_excerpt_has_whole_lines_in_order() {
    let output = "a\nbb\nc\nd\n";
    let shown = ["a\nbb\n…\nd\n", "a\n…\nbb\n", "a\nc\n", "b\n", "d\n…\na\n", "a\n…\na\n"];
    assert_eq!(shown.map(|it| is_excerpt(it, output)), [true, true, false, false, false, false]);
}

#[test]
#[ignore = "it solves the whole book many times, and needs the typesetters; .ci/run runs it"]
fn the_readme_does_what_it_says() {
    let mut reader = Newcomer::new();
    reader.home.write(reader.name("draft.tex"), "So $6 \\times 7 = 42$.\n");
    for step in page::steps(&page::read("README.md")) {
        let Step::Run { command, .. } = &step else { panic!("no command goes with {step:?}") };
        match command.as_str() {
            // This is what stands for `verify`, and not a command by itself.
            "cargo run --" => {}
            // It would run this suite from within itself, so it is a step of `.ci/run`.
            "cargo test" => assert!(page::read(".ci/run").lines().contains(&"cargo test")),
            // `installed.rs` reads this line from the README, and runs it.
            "cargo install --locked --path . --bin verify" => {}
            // It would wait for an editor.
            "verify lsp" => {
                let run = reader.run("verify lsp < /dev/null");
                assert!(run.status <= 1 && run.out.is_empty(), "{run:?}");
            }
            _ => reader.follow(&step),
        }
    }
}

#[test]
#[ignore = "it compiles a second project, and needs the typesetters; .ci/run runs it"]
fn the_tutorial_leads_to_a_pdf() {
    let _turn = wait_for_turn();
    let mut reader = Newcomer::new();
    page::steps(&page::read("docs/tutorial.md")).iter().for_each(|step| reader.follow(step));
    reader.run("cargo run").is(0, " 0 matched");
    reader.run("pdftotext book.pdf -").is(0, "Answer: 204 squares");
}
