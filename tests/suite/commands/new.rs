//! What `verify new` writes and refuses. `books::guide` goes on to compile it.

use std::process::Command;

use crate::support::folder::{Folder, ROOT, SAMPLE};

#[test]
fn a_new_puzzle_is_registered_everywhere() {
    let folder = Folder::book();
    folder.verify("new chapter tea-party --latex").is(0, "created chapters/tea-party.tex");
    folder.verify("new puzzle tea-party/reckoning").is(0, "--bin reckoning");
    folder.verify("new puzzle tea-party/mad-hatter --title The_\"Mad\"_Hatter").is(0, "Next:");
    assert!(folder.read("verify/main.rs").contains("tea_party: \"tea-party.tex\","));
    assert!(folder.read("verify/tea_party/mod.rs").contains("    mad_hatter,\n    reckoning,\n"));
    assert!(folder.read("verify/tea_party/mad_hatter.rs").contains(r#"= "The \"Mad\" Hatter";"#));
    assert!(folder.read("Cargo.toml").contains(
        "name = \"mad-hatter\"\npath = \"verify/tea_party/mad_hatter.rs\"\ntest = false"
    ));
    let chapter = folder.read("chapters/tea-party.tex");
    assert!(
        ["Hatter}", "{The Reckoning}", "{Answers}"]
            .map(|heading| chapter.find(heading).unwrap())
            .is_sorted()
    );
}

#[test]
fn a_refusal_changes_nothing() {
    let folder = Folder::book();
    let before = folder.contents();
    let refusals = [
        ("chapter road", "already exists"),
        ("chapter ../out", "cannot be a name"),
        ("chapter tables", "uses it already"),
        ("puzzle road/monk", "already exists"),
        ("puzzle road/match", "uses it already"),
        ("puzzle road/91-game", "starting with a letter"),
        ("puzzle road/abbot --title <b>", "plain words"),
        ("puzzle road/com1", "Windows reserves it"),
        ("chapter lpt9", "Windows reserves it"),
        ("book NUL.d", "Windows reserves it"),
        ("puzzle nowhere/abbot", "no chapter"),
        ("puzzle abbot", "name the chapter"),
    ];
    for (command, reason) in refusals {
        folder.verify(&format!("new {command}")).is(2, reason);
    }
    assert!(before == folder.contents());
}

#[test]
fn a_new_book_has_its_library_from_a_url_without_secrets() {
    let library = Folder::with(&["Cargo.toml", "src/lib.rs", "verify/main.rs", "chapters/club.md"]);
    library.commit();
    let dependency = |flags: &[&str], note: bool| {
        let book = Folder::empty();
        let run =
            library.run(Command::new(SAMPLE).args(["new", "book"]).arg(book.path("")).args(flags));
        assert_eq!(run.is(0, "Next:").err.contains("this machine only"), note);
        book.read("Cargo.toml").lines().find(|it| it.starts_with("verify = ")).unwrap().to_owned()
    };
    assert!(dependency(&[], true).contains("path = "));
    for (url, public) in [
        ("https://me:secret@example.com/a/b.git?token=secret", "https://example.com/a/b.git"),
        ("git@example.com:a/b.git", "ssh://git@example.com/a/b.git"),
    ] {
        library.run(Command::new("git").args(["config", "remote.origin.url", url])).is(0, "");
        for flags in [&[][..], &["--library", url]] {
            assert_eq!(dependency(flags, false), format!("verify = {{ git = \"{public}\" }}"));
        }
    }
}

#[test]
fn a_book_that_was_never_built_takes_chapters_and_puzzles() {
    for (flag, end, heading) in [
        ("", "md", "## Tea\n"),
        ("--latex", "tex", "\\section*{\\ref{party:tea}\\quad Tea}\n"),
        ("--typst", "typ", "== @party:tea Tea\n"),
    ] {
        let book = Folder::empty();
        let words = format!("new book --solutions-at-back {flag}");
        book.run(Command::new(SAMPLE).args(words.split_whitespace()).args(["--library", ROOT]))
            .is(0, "");
        for command in
            ["chapter party", "puzzle party/tea", "puzzle welcome/cake", "puzzle party/handshakes"]
        {
            book.verify(&format!("new {command}")).is(0, "Next:");
        }
        let in_order = |file: &str, parts: &[&str]| {
            let text = book.read(&format!("{file}.{end}"));
            assert!(parts.iter().map(|it| text.find(it).expect(&text)).is_sorted(), "{text}");
        };
        in_order("book", &["chapters/welcome", "chapters/party", "chapters/solutions"]);
        in_order("chapters/solutions", &["66 handshakes", "Cake", heading, "party/handshakes"]);
        assert!(!book.read(&format!("chapters/party.{end}")).contains("Answer"));
    }
}
