//! Manuscripts of many files, and the other ways in which one can be given.

use std::process::Command;

use crate::support::folder::{Folder, SAMPLE};

fn project() -> Folder {
    let folder = Folder::empty();
    folder.write("book/main.tex", "\\newcommand{\\ch}[1]{\\include{parts/#1}}\n\\begin{document}\n\\ch{one}\n\\end{document}\n");
    folder.write("book/parts/one.tex", "So $1+1=2$.\n\\input{parts/two}\\input{parts/two}\n");
    folder.write("book/parts/two.tex", "\n北京 has $6\\times7=43$.\n");
    folder
}

#[test]
fn a_finding_is_reported_once_in_the_file_where_it_stands() {
    let folder = project();
    for paths in
        ["book/main.tex", "book", "book/parts/two.tex book/main.tex ./book/../book/main.tex"]
    {
        let run = folder.verify(&format!("check {paths} --format short")).is(1, "2 claims");
        let message = "book/parts/two.tex:2:9: error: wrong arithmetic: it comes to 42, not 43\n";
        assert!(run.out.starts_with(message) && run.out.lines().count() == 2, "{}", run.out);
    }
}

#[test]
fn the_underline_allows_for_wide_characters() {
    project()
        .verify("check book")
        .is(1, "2 | 北京 has $6\\times7=43$.\n  |           ^^^^^^^^^^^ it comes to 42");
}

#[test]
fn github_gets_annotations() {
    let folder = Folder::empty();
    folder.write("a,b.md", "1/8 = 13.5%");
    let annotation =
        "::error file=a%2Cb.md,line=1,endLine=1,col=1,endColumn=12::wrong arithmetic: it comes to";
    folder.verify("check a,b.md --format github").is(1, annotation);
}

#[test]
fn what_is_not_read_is_counted_and_fails_a_strict_check() {
    let folder = Folder::empty();
    for (text, said) in
        [("\\input{gone}", "gone.tex is not read"), ("Answer: 12", "in no puzzle's section")]
    {
        folder.write("a.tex", format!("$1+1=2$\n\n{text}\n"));
        folder.verify("check a.tex").is(0, "; 1 unread.");
        folder.verify("check a.tex --strict").is(1, said);
        let unread = &folder.verify("check a.tex --format json").json()["unread"][0];
        assert_eq!([&unread["file"], &unread["text"]], ["a.tex", text]);
        assert!(
            unread["line"] == 3
                && unread["column"] == 1
                && unread["reason"].as_str().unwrap().contains(said)
        );
    }
}

#[test]
fn bad_input_is_an_error_at_its_line_and_the_rest_is_checked() {
    let folder = Folder::empty();
    let deep = format!("${}1{}=1$", "(".repeat(70), ")".repeat(70));
    for (text, said) in [
        ("\\input{a}", "includes itself"),
        ("\\def\\x{\\x\\x}\\x", "goes on expanding"),
        (&deep, "nested"),
    ] {
        folder.write("a.tex", format!("\n{text}\n\n$1+1=2$\n"));
        folder.verify("check a.tex").is(1, said).is(1, "a.tex:2:").is(1, "1 confirmed");
    }
}

#[test]
fn other_encodings_are_read_by_label_or_by_their_mark() {
    let folder = Folder::empty();
    folder.write("latin.txt", b"6 \xd7 7 = 43");
    folder.verify("check latin.txt").is(2, "--encoding");
    folder.verify("check latin.txt --encoding latin1").is(1, "6 × 7 = 43");
    folder.write(
        "wide.md",
        "\u{feff}6 × 7 = 42".encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>(),
    );
    folder.verify("check wide.md").is(0, "1 confirmed");
}

#[test]
fn standard_input_is_read_as_the_file_that_it_stands_for() {
    let folder = project();
    let piped = |arguments: &[&str]| {
        let input = std::fs::File::open(folder.path("book/parts/one.tex")).unwrap();
        folder.run(Command::new(SAMPLE).args(["check", "-"]).args(arguments).stdin(input))
    };
    piped(&[]).is(0, "1 confirmed");
    piped(&["--stdin-filename", "book/draft.tex"]).is(1, "book/parts/two.tex:2:9");
}

#[test]
fn without_pandoc_a_word_file_says_how_to_get_it() {
    let folder = Folder::empty();
    folder.write("a.docx", "");
    let mut command = Command::new(SAMPLE);
    folder.run(command.args(["check", "a.docx"]).env("PATH", "")).is(2, "pandoc.org/installing");
}

#[test]
fn a_typst_fence_in_an_included_file_is_filled_and_not_checked_again() {
    let folder = Folder::empty();
    folder.write("main.typ", "#include \"monk.typ\"\n");
    folder.write(
        "monk.typ",
        "== The Monk's Puzzle\n// verify: table\n// verify: end\n*Answer:* 2926 ways.\n",
    );
    folder.verify("check main.typ").is(1, "this table is stale");
    folder.verify("update main.typ").is(0, "wrote monk.typ");
    assert!(folder.read("monk.typ").contains("#table("));
    folder.verify("check main.typ --strict").is(0, "1 claim ");
}
