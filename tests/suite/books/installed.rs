//! Programs that the real compiler has made check and build their books, far from any checkout.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use itertools::Itertools;

use super::guide::wait_for_turn;
use crate::support::folder::{Folder, ROOT, SAMPLE};

const PACKAGE: &str = concat!(env!("CARGO_PKG_NAME"), "-", env!("CARGO_PKG_VERSION"));
/// crates.io takes no more.
const MOST_BYTES: u64 = 10_000_000;

/// A repository with all of the project that git does not ignore.
fn repository() -> Folder {
    let mut walk = ignore::WalkBuilder::new(ROOT);
    walk.hidden(false).parents(false).require_git(false);
    let entries = walk.filter_entry(|it| it.file_name() != ".git").build().map(Result::unwrap);
    let repository = Folder::empty();
    for file in entries.map(|entry| entry.into_path()).filter(|path| path.is_file()) {
        repository.write(file.strip_prefix(ROOT).unwrap(), fs::read(&file).unwrap());
    }
    repository.commit();
    repository
}

/// What `cargo package` makes of it, unpacked.
fn package(repository: &Folder) -> Folder {
    let (target, unpacked) = (Folder::empty(), Folder::empty());
    let mut command = repository.cargo_command("package --locked --no-verify --target-dir");
    repository.run(command.arg(target.path(""))).is(0, "");
    let archive = target.path(format!("package/{PACKAGE}.crate"));
    assert!(archive.metadata().unwrap().len() < MOST_BYTES);
    unpacked
        .run(Command::new("tar").arg("-xzf").arg(archive).arg("--strip-components=1"))
        .is(0, "");
    let tracked = repository.run(Command::new("git").args(["ls-files", "-z"])).is(0, "book.md").out;
    let left_out = tracked.split('\0').filter(|name| !unpacked.path(name).exists()).join(" ");
    assert_eq!(left_out, "", "the package lacks these");
    unpacked
}

/// The arguments that the README gives to Cargo.
fn from_the_readme() -> String {
    let readme = fs::read_to_string(format!("{ROOT}/README.md")).unwrap();
    let pieces = readme.split(['`', '\n', '#']).filter_map(|it| it.trim().strip_prefix("cargo "));
    let mut lines = pieces.filter(|it| it.starts_with("install") && it.contains("--path ."));
    lines.next().expect("the README says how to install").split_whitespace().join(" ")
}

/// Runs `cargo install` in a folder, and gives another with the program in its `bin/`.
fn install(folder: &Folder, arguments: &str) -> Folder {
    let root = Folder::empty();
    let mut command = folder.cargo_command(arguments);
    command.args(["--debug", "--root"]).arg(root.path("")).env("CARGO_INCREMENTAL", "0");
    folder.run(&mut command).is(0, "Installed package");
    root
}

/// Cargo compiles a clone of its own, in a folder that is named after the repository's.
fn remove_cargos_clone(repository: &Path) {
    let default = || std::env::home_dir().unwrap().join(".cargo");
    let home = std::env::var_os("CARGO_HOME").map_or_else(default, PathBuf::from);
    let prefix = format!("{}-", repository.file_name().unwrap().display());
    for cache in ["git/db", "git/checkouts"] {
        let mut clones = home.join(cache).read_dir().unwrap().map(Result::unwrap);
        let own = clones.find(|it| it.file_name().to_string_lossy().starts_with(&prefix));
        fs::remove_dir_all(own.unwrap().path()).unwrap();
    }
}

/// The program in `root`, with the clock stopped so that two PDFs can be the same.
fn verify(root: &Folder, command: &str) -> Command {
    let mut program = Command::new(root.path("bin/verify"));
    program.arg(command).env("SOURCE_DATE_EPOCH", "0");
    program
}

fn text_of_pdf(folder: &Folder) -> String {
    let pages = folder.run(Command::new("pdftotext").args(["book.pdf", "-"])).is(0, "");
    pages.out.split_whitespace().join(" ")
}

#[test]
#[ignore = "it compiles this project twice and needs the typesetters; .ci/run runs it"]
fn installed_from_git_or_from_its_package_it_checks_and_builds_the_book() {
    let _turn = wait_for_turn();
    let repository = repository();
    let unpacked = package(&repository);
    let place = repository.path("").canonicalize().unwrap();
    let from_git = format!("install --locked --git file://{} --bin verify", place.display());
    let roots = [install(&Folder::empty(), &from_git), install(&unpacked, &from_the_readme())];
    remove_cargos_clone(&place);
    repository.run(&mut verify(&roots[0], "build")).is(0, " 0 matched");
    let checkouts_pdf = fs::read(repository.path("book.pdf")).unwrap();
    drop((repository, unpacked));

    for root in &roots {
        let here = Folder::empty();
        here.run(&mut verify(root, "check")).is(0, "with no ledgers").is(0, "Passed");
        here.run(&mut verify(root, "build")).is(0, "Wrote book.pdf");
        let text = text_of_pdf(&here);
        assert!(text.starts_with("A Book of Puzzles"));
        assert!(text.contains("The two best pilings") && !text.contains(".svg"));
        assert!(text.contains("Answer: 2926"));
        assert!(fs::read(here.path("book.pdf")).unwrap() == checkouts_pdf);
        let page = here.read("book.html");
        assert!(page.contains("<title>A Book of Puzzles") && page.contains("data:image/svg+xml"));
    }
}

#[test]
#[ignore = "it compiles other projects and needs the typesetters; .ci/run runs it"]
fn a_new_book_is_built_in_whole_and_a_list_of_chapters_alone_still_compiles() {
    let _turn = wait_for_turn();
    let elsewhere = |book: &Folder, here: &Folder, command: &str| {
        let mut cargo = book.cargo_command("run --manifest-path");
        here.run(cargo.arg(book.path("Cargo.toml")).args(["--", command]))
    };
    let new_book = |flags: &[&str]| {
        let book = Folder::empty();
        book.run(Command::new(SAMPLE).args(["new", "book", "--library", ROOT]).args(flags))
            .is(0, "cargo test");
        book
    };
    for markup in ["--latex", "--typst"] {
        let (book, here) = (new_book(&["--solutions-at-back", markup]), Folder::empty());
        elsewhere(&book, &here, "build").is(0, "Wrote book.pdf");
        let text = text_of_pdf(&here);
        assert!(text.contains("Your Name") && text.contains("Answer: 66 handshakes"), "{text}");
    }
    let book = new_book(&[]);
    book.replace("verify/main.rs", "    \"book.md\",\n", "");
    elsewhere(&book, &Folder::empty(), "check").is(0, "No root file is built in");
}
