//! A book that was made with the last release still builds, and passes after `verify update`.

use crate::support::folder::{Folder, ROOT};

#[test]
#[ignore = "it compiles a second project, which takes minutes; .ci/run runs it"]
fn a_released_book_passes_after_an_update() {
    let book = Folder::copy_of("tests/released");
    book.write("Cargo.toml", book.read("manifest.toml").replace("LIBRARY", &format!("{ROOT:?}")));
    book.write("Cargo.lock", std::fs::read(format!("{ROOT}/Cargo.lock")).unwrap());
    book.cargo("run -- update")
        .is(0, "wrote chapters/canterbury.md")
        .is(0, "wrote chapters/tables/canterbury.tex");
    book.cargo("test").is(0, "10 passed");

    let report = book.cargo("run --bin monk -- --side 12 --format json").is(0, "").json();
    assert_eq!([&report["answer"]["ways"], &report["facts"]["most dogs"]], ["5551", "48"]);
    book.cargo("run -- dialogue verify/logicians/sam-and-polly.dialogue").is(0, "13");
    book.cargo("run -- accept").is(0, "created snapshots/canterbury/monk.ledger");
    book.cargo("test").is(0, "10 passed");
    book.replace("chapters/canterbury.md", "**Answer:** 2926", "**Answer:** 2962");
    book.cargo("test monk").is(101, "printed 2962, computed 2926");
}
