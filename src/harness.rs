//! [`test_book`], which gives a book its `cargo test`: a test for each puzzle, and tests of the
//! whole.

use std::panic::{Location, catch_unwind};
use std::path::Path;
use std::process::{Command, ExitCode};

use libtest_mimic::{Arguments, Failed, Trial};

/// Runs a book's tests. It is the `main` of a test with `harness = false`, and is given the book's
/// `verify` program and the book's folder.
///
/// | Test | Runs | And so checks |
/// |---|---|---|
/// | `chapter::puzzle` | `verify test PUZZLE` | its own checks, its sections, its ledger and its known results; then its snapshot |
/// | `every_claim_holds_and_every_table_is_fresh` | `verify check` | the whole book |
/// | `no_file_is_left_out` | `verify test` | that every program, snapshot and `#[test]` belongs somewhere |
#[track_caller]
pub fn test_book(program: &'static str, folder: &'static str) -> ExitCode {
    let caller = Location::caller();
    let verify = move |arguments: &[&str]| -> Result<String, Failed> {
        let output = Command::new(program).args(arguments).current_dir(folder).output()?;
        let [printed, errors] = [output.stdout, output.stderr]
            .map(|bytes| String::from_utf8_lossy(&bytes).into_owned());
        if output.status.success() { Ok(printed) } else { Err((printed + &errors).into()) }
    };
    let list = verify(&["list"]);
    let puzzles = list
        .iter()
        .flat_map(|list| list.lines())
        .filter_map(|line| line.split(' ').next()?.split_once('/'));
    let puzzles = puzzles.map(|(chapter, name)| {
        let (chapter, name) = (chapter.to_owned(), name.to_owned());
        Trial::test(format!("{chapter}::{name}").replace('-', "_"), move || {
            // The snapshot comes last, so that no insta setting can wave a wrong answer through.
            let report = verify(&["test", &format!("{chapter}/{name}")])?;
            compare(&report, Path::new(folder), [&chapter, &name], caller)
        })
    });
    let mut trials: Vec<Trial> = puzzles.collect();
    trials.insert(
        0,
        Trial::test("every_claim_holds_and_every_table_is_fresh", move || {
            verify(&["check"]).map(drop)
        }),
    );
    trials.push(Trial::test("no_file_is_left_out", move || verify(&["test"]).map(drop)));
    trials.extend(
        list.err().map(|failure| Trial::test("the_puzzles_can_be_listed", || Err(failure))),
    );
    libtest_mimic::run(&Arguments::from_args(), trials).exit_code()
}

/// insta's macro would name this file as the snapshot's source, by its path on this machine. The
/// function behind the macro can be told the book's own test instead.
fn compare(
    report: &str,
    folder: &Path,
    [chapter, name]: [&str; 2],
    caller: &Location,
) -> Result<(), Failed> {
    let outcome = catch_unwind(|| {
        let mut settings = insta::Settings::clone_current();
        settings.set_snapshot_path(folder.join("snapshots").join(chapter));
        settings.set_prepend_module_to_snapshot(false);
        settings.set_omit_expression(true);
        let (value, file, line) = ((name, report).into(), caller.file(), caller.line());
        let _bound = settings.bind_to_scope();
        insta::_macro_support::assert_snapshot(value, folder, name, chapter, file, line, "")
            .map_err(Failed::from)
    });
    let advice = format!("if the change is right, run `cargo run -- accept {chapter}/{name}`");
    outcome.map_err(|_| format!("the snapshot assertion failed; {advice}"))?
}
