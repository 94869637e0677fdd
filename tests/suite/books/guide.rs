//! Follows `docs/adding-a-chapter.md` with the real compiler, then breaks the result in each way
//! that `cargo test` must notice.

use std::process::Command;
use std::sync::{Mutex, MutexGuard, PoisonError};

use super::page::{self, Step};
use crate::support::folder::{Folder, ROOT, Run, SAMPLE};

/// The `n`th code block in a language.
pub fn from_the_guide(wanted: &str, n: usize) -> String {
    let steps = page::steps(&page::read("docs/adding-a-chapter.md"));
    let mut blocks = steps.into_iter().filter_map(|step| match step {
        Step::Type { language, text, .. } if language == wanted => Some(text),
        _ => None,
    });
    blocks.nth(n).unwrap()
}

/// The books share a target folder, and so one `verify` program. They must take turns.
pub fn wait_for_turn() -> MutexGuard<'static, ()> {
    static TURN: Mutex<()> = Mutex::new(());
    TURN.lock().unwrap_or_else(PoisonError::into_inner)
}

fn cargo(folder: &Folder, arguments: &str, accept: bool) -> Run {
    folder.run(
        folder.cargo_command(arguments).env("INSTA_UPDATE", if accept { "always" } else { "no" }),
    )
}

#[test]
#[ignore = "it compiles a second project, which takes minutes; .ci/run runs it"]
fn the_guide_leads_to_a_green_test_that_can_still_fail() {
    let _turn = wait_for_turn();
    let book = Folder::empty();
    book.run(Command::new(SAMPLE).args(["new", "book", ".", "--library", ROOT]))
        .is(0, "cargo test");
    let test = |accept: bool| cargo(&book, "test --test book", accept);
    test(false).is(0, "3 passed");
    for command in [
        "chapter party",
        "chapter feast",
        "puzzle party/handshakes",
        "puzzle feast/handshakes",
        "puzzle party/reckoning",
        "puzzle feast/reckoning",
    ] {
        cargo(&book, &format!("run -- new {command}"), false).is(0, "Next:");
    }
    let unsolved =
        test(true).is(101, "not solved yet: write `solve` in verify/party/handshakes.rs");
    assert!(!unsolved.err.contains("warning"), "{}", unsolved.err);

    for chapter in ["party", "feast"] {
        book.write(format!("verify/{chapter}/handshakes.rs"), from_the_guide("rust", 0));
        book.write(format!("verify/{chapter}/reckoning.rs"), from_the_guide("rust", 1));
    }

    test(true).is(101, "printed no number, computed 66");
    assert!(!book.path("snapshots/party").exists());

    let section = "## Handshakes\n\nThe question goes here.\n\n**Solution.** It shows why.\n\n**Answer:** not yet known.\n";
    book.replace("chapters/party.md", section, &from_the_guide("markdown", 0));
    book.replace("chapters/party.md", "not yet known", "132");
    book.replace("chapters/feast.md", "goes here", "is of twelve guests");
    book.replace("chapters/feast.md", "not yet known", "$66$");
    book.replace("chapters/feast.md", "not yet known", "132");

    test(true).is(101, "run `verify update`");
    cargo(&book, "run -- update", false).is(0, "created chapters/tables/feast.md");
    cargo(&book, "run -- accept", false).is(0, "created snapshots/party/handshakes.ledger");
    test(false).is(0, "7 passed");
    cargo(&book, "run --bin feast-reckoning", false).is(0, "132");

    let breakages = [
        ("verify/party/handshakes.rs", "(0..self.guests)", "(0..=self.guests)", true, "disagrees"),
        ("chapters/party.md", "66 handshakes", "67 handshakes", true, "printed 67, computed 66"),
        ("chapters/party.md", "shakes 11", "shakes 12", true, "stood here"),
        ("chapters/party.md", "everyone else", "nobody else", true, "changed question"),
        ("chapters/feast.md", "**Answer:** $66$", "", true, "has no Answer line"),
        ("snapshots/party/handshakes.snap", "66", "67", false, "snapshot assertion"),
    ];
    for (file, old, new, accept, message) in breakages {
        let sound = book.read(file);
        book.replace(file, old, new);
        test(accept).is(101, message);
        book.write(file, sound);
    }
    book.commit();
    for command in ["move welcome/handshakes greetings", "remove feast/reckoning", "update"] {
        cargo(&book, &format!("run -- {command}"), false).is(0, "");
    }
    test(false).is(0, "6 passed");

    book.write("snapshots/party/gone.snap", "");
    book.write("verify/party/forgotten.rs", "");
    test(true)
        .is(101, "snapshots/party/gone.snap")
        .is(101, "verify/party/forgotten.rs is not registered");
}
