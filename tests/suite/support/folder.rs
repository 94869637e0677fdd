//! A temporary folder in which to run the real command.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use itertools::Itertools;

use crate::support::checking::BOOK;

pub const ROOT: &str = env!("CARGO_MANIFEST_DIR");

pub const FARM: &str = "chapters/farm.md";
pub const ROAD: &str = "chapters/road.md";
pub const LEDGER: &str = "snapshots/farm/field.ledger";

/// The `verify` command of the sample book.
pub const SAMPLE: &str = env!("CARGO_BIN_EXE_sample-book");

pub struct Folder(tempfile::TempDir);

#[derive(Debug)]
pub struct Run {
    pub status: i32,
    pub out: String,
    pub err: String,
}

impl Folder {
    pub fn empty() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    /// With a copy of some of the project's files and folders.
    pub fn with(parts: &[&str]) -> Self {
        let folder = Self::empty();
        parts.iter().for_each(|part| folder.copy(&Path::new(ROOT).join(part), Path::new(ROOT)));
        folder
    }

    /// With a copy of what is in one of the project's folders.
    pub fn copy_of(folder: &str) -> Self {
        let (copy, folder) = (Self::empty(), Path::new(ROOT).join(folder));
        copy.copy(&folder, &folder);
        copy
    }

    fn copy(&self, from: &Path, base: &Path) {
        let entries =
            walkdir::WalkDir::new(from).follow_links(true).into_iter().map(Result::unwrap);
        for entry in entries.filter(|entry| entry.file_type().is_file()) {
            self.write(entry.path().strip_prefix(base).unwrap(), fs::read(entry.path()).unwrap());
        }
    }

    /// A checkout of the sample book, updated and accepted.
    pub fn book() -> Self {
        let book = Self::empty();
        let (mut manifest, mut chapters) =
            (include_str!("../sample/manifest.toml").to_owned(), String::new());
        for (chapter, entries) in &BOOK.entries().chunk_by(|entry| &entry.chapter) {
            let mut list = String::new();
            for entry in entries {
                book.write(
                    format!("verify/{}.rs", entry.id()),
                    format!("const TITLE: &str = {:?};\n", entry.title),
                );
                let root = entry.id().replace("reckoning", "mod");
                manifest += &format!(
                    "\n[[bin]]\nname = \"{chapter}-{}\"\npath = \"verify/{root}.rs\"\ntest = false\n",
                    entry.name
                );
                list += &format!("    {},\n", entry.name);
            }
            book.write(
                format!("verify/{chapter}/mod.rs"),
                format!("verify::chapter! {{\n{list}}}\n"),
            );
            book.write(
                format!("chapters/{chapter}.md"),
                fs::read(format!("{ROOT}/tests/suite/sample/{chapter}.md")).unwrap(),
            );
            chapters += &format!("    {chapter}: \"{chapter}.md\",\n");
        }
        book.write("verify/main.rs", format!("verify::book! {{\n{chapters}}}\n"));
        book.write("Cargo.toml", manifest);
        book.verify("update").is(0, "created");
        book.verify("accept").is(0, "created");
        book
    }

    /// The same with this solution of the field, accepted when it had this side. Each of `ties` is
    /// typed into its ledger, after the next number that is only matched and has that value.
    pub fn field(side: u32, solution: &str, ties: &[(&str, &str)]) -> Self {
        let book = Self::book();
        let chapter = book.read(FARM);
        let others = &chapter[chapter.find("## Fair Shares").unwrap()..];
        let (question, area) =
            (format!("Its side is {side}<!-- verify: pin side -->."), side * side);
        book.write(
            FARM,
            format!(
                "## The Farmer's Field\n{question}\n\n{solution}\n\nAnswer: {area}\n\n{others}"
            ),
        );
        fs::remove_file(book.path(LEDGER)).unwrap();
        book.at_side(side, "update").is(0, "");
        book.at_side(side, "accept farm/field").is(0, "");
        for (value, fact) in ties {
            book.replace(LEDGER, &format!("\n{value:11} ?"), &format!("\n{value} {fact}"));
        }
        book.at_side(side, "accept farm/field").is(0, "");
        book
    }

    /// The field's ledger, without its words: each number, and what is said of it.
    pub fn links(&self) -> Vec<String> {
        let ledger = self.read(LEDGER);
        let numbers = ledger.lines().filter_map(|line| line.split_once(" | "));
        numbers.map(|(number, _)| number.split_whitespace().join(" ")).collect()
    }

    /// Each claim on one line of the field's section, as its text, its verdict and the reason.
    pub fn claims_on(&self, side: u32, line: u32) -> Vec<String> {
        let result = self.at_side(side, "check --format json").json();
        let claims = result["claims"].as_array().unwrap().iter();
        let own = claims.filter(|claim| claim["puzzle"] == "farm/field" && claim["line"] == line);
        let described = own.map(|claim| {
            let [text, verdict, note] =
                ["text", "verdict", "note"].map(|key| claim[key].as_str().unwrap());
            format!(
                "{text} {verdict}: {}",
                note.trim_end_matches("; undo that, or run `verify accept`")
            )
        });
        described.collect()
    }

    /// Puts all that is here into git.
    pub fn commit(&self) {
        let commit =
            "-c user.name=Test -c user.email=test@example.com commit --no-gpg-sign -m Test";
        for arguments in ["init", "add .", commit] {
            self.run(Command::new("git").args(arguments.split(' '))).is(0, "");
        }
    }

    /// Every file and folder, to show that nothing has changed.
    pub fn contents(&self) -> Vec<(Option<Vec<u8>>, PathBuf)> {
        let entries = walkdir::WalkDir::new(self.path(""))
            .sort_by_file_name()
            .into_iter()
            .map(Result::unwrap);
        entries.map(|entry| (fs::read(entry.path()).ok(), entry.into_path())).collect()
    }

    pub fn path(&self, name: impl AsRef<Path>) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: impl AsRef<Path>, contents: impl AsRef<[u8]>) {
        let path = self.path(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, contents).unwrap();
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    #[track_caller]
    pub fn replace(&self, name: &str, old: &str, new: &str) {
        let text = self.read(name);
        assert!(text.contains(old), "{name} does not hold {old}");
        self.write(name, text.replacen(old, new, 1));
    }

    /// Runs the sample book's `verify`. Arguments are parted by spaces, and `_` stands for a space within one.
    pub fn verify(&self, arguments: &str) -> Run {
        self.at_side(54, arguments)
    }

    /// The same, as if the author had given the field another side.
    pub fn at_side(&self, side: u32, arguments: &str) -> Run {
        self.run(Command::new(SAMPLE).args(words(arguments)).env("SIDE", side.to_string()))
    }

    /// Runs the real book's `verify`.
    pub fn real(&self, arguments: &str) -> Run {
        self.run(Command::new(env!("CARGO_BIN_EXE_verify")).args(words(arguments)))
    }

    /// Cargo, for a book that is here.
    pub fn cargo_command(&self, arguments: &str) -> Command {
        let mut command = Command::new(env!("CARGO"));
        // The books share what they build.
        command
            .args(arguments.split(' '))
            .env("CARGO_TARGET_DIR", Path::new(env!("CARGO_TARGET_TMPDIR")).join("books"));
        command.env("INSTA_WORKSPACE_ROOT", self.path(""));
        command
    }

    pub fn run(&self, command: &mut Command) -> Run {
        let output = command.current_dir(self.0.path()).env("NO_COLOR", "1").output().unwrap();
        let [out, err] =
            [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        Run { status: output.status.code().unwrap(), out, err }
    }
}

fn words(arguments: &str) -> impl Iterator<Item = String> {
    arguments.split_whitespace().map(|word| word.replace('_', " "))
}

impl Run {
    /// Asserts the exit status, and that some text is in the output or the errors.
    #[track_caller]
    pub fn is(self, status: i32, text: &str) -> Self {
        let says = self.out.contains(text) || self.err.contains(text);
        assert!(
            self.status == status && says,
            "expected {status} and {text:?}, found {}:\n{}{}",
            self.status,
            self.out,
            self.err
        );
        self
    }

    pub fn json(&self) -> serde_json::Value {
        serde_json::from_str(&self.out).unwrap()
    }
}
