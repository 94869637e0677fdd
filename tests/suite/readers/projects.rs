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

#[test]
#[cfg(unix)]
fn an_old_pandoc_is_refused() {
    use std::os::unix::fs::PermissionsExt;
    let folder = Folder::empty();
    folder.write("a.html", "1 + 1 = 2");
    folder.write("pandoc", "#!/bin/sh\necho pandoc 2.17.1.1\n");
    std::fs::set_permissions(folder.path("pandoc"), PermissionsExt::from_mode(0o755)).unwrap();
    let run =
        folder.run(Command::new(SAMPLE).args(["check", "a.html"]).env("PATH", folder.path("")));
    run.is(2, "version 3 or later, and the one on the PATH is 2.17.1.1");
}

#[test]
fn what_is_ignored_or_excluded_is_passed_over() {
    let folder = Folder::empty();
    folder.write(".git/HEAD", "");
    folder.write(".gitignore", "out/\n");
    folder.write("book/a.md", "1 + 1 = 2");
    for name in ["book/out/b.md", "book/drafts/c.md", "book/d.old.md"] {
        folder.write(name, "1 + 1 = 3");
    }
    folder.verify("check book").is(1, "3 claims");
    folder.verify("check book/out").is(1, "1 claim");
    folder.verify("check book --exclude drafts").is(1, "2 claims");
    folder.verify("check . --exclude ./book/drafts/ --exclude *.old.md").is(0, "1 claim");
    folder.verify("proof book/a.md book/drafts/c.md --exclude book/drafts/**").is(0, "1 claim");
    folder.verify("check book --exclude {a").is(2, "--exclude cannot be read");
}

#[test]
fn a_chapter_is_read_with_the_macros_of_its_root() {
    let folder = Folder::empty();
    folder.write("main.tex", "\\def\\days{7}\n$1+1=3$ \\input{parts/one}\n");
    folder.write(
        "parts/one.tex",
        "% !TEX root = ../main.tex\n$6\\times\\days=43$ \\input{parts/two}\n",
    );
    folder.write("parts/two.tex", "and $\\days+1=8$");
    let run = folder.verify("check parts/one.tex --format short").is(1, "2 claims");
    run.is(1, "parts/one.tex:2:2: error: wrong arithmetic: it comes to 42");
    folder.verify("check parts/one.tex main.tex").is(1, "3 claims");
    folder.verify("check .").is(1, "3 claims");
    for (root, why) in [("main", "does not include it"), ("gone.tex", "cannot be opened")] {
        folder.write("b.tex", format!("%!TeX root={root}\n$2+2=4$"));
        folder.verify("check b.tex").is(0, why).is(0, "1 claim");
    }
}

#[test]
fn a_chapter_is_told_what_is_unread_in_its_preamble() {
    let folder = Folder::empty();
    folder.write(
        "main.tex",
        r"\documentclass{book}\input{macros}\input{setup}\begin{document}\input{one}\input{gone}\end{document}",
    );
    folder.write("setup.tex", r"\input{more}");
    folder.write("one.tex", "% !TEX root = main.tex\n$2+2=4$");
    folder
        .verify("check one.tex")
        .is(0, "macros.tex is not")
        .is(0, "more.tex is")
        .is(0, "2 unread");
}

#[test]
fn a_whole_path_is_excluded() {
    let (folder, elsewhere) = (Folder::empty(), Folder::empty());
    folder.write("g/a.md", "1 + 1 = 2");
    folder.write("g/drafts/b.md", "1 + 1 = 3");
    let g = folder.path("g").display().to_string();
    folder.verify(&format!("check g --exclude {g}/drafts")).is(0, "1 claim");
    folder.verify("check g --exclude /g/drafts").is(0, "1 claim");
    elsewhere.verify(&format!("check {g} --exclude {g}/drafts/*.md")).is(0, "1 claim");
}

#[test]
fn a_quarto_value_is_the_one_that_is_printed() {
    let folder = Folder::empty();
    folder.write("_quarto.yml", "n: 4\n");
    let (sum, later) = ("2+2={{< meta n >}}\n\n", "---\nn: 5\n---\n");
    folder.write("a.qmd", format!("---\nn: 4\n---\n\n{sum}{later}"));
    folder.verify("check a.qmd").is(1, "1 wrong");
    folder.write("a.qmd", format!("{sum}```\n\n{later}```\n"));
    folder.verify("check a.qmd").is(0, "1 confirmed");
    for format in ["\n  html:\n    n: 5", " {html: {n: 5}}"] {
        folder.write("a.qmd", format!("---\nformat:{format}\n---\n\n{sum}"));
        folder.verify("check a.qmd").is(0, "0 confirmed").is(0, "this value");
    }
    folder.write("a.qmd", "{{{< var nope >}}}\n\n2+2=4");
    folder.verify("check a.qmd").is(0, "1 confirmed").is(0, "0 unread");
}

#[test]
fn liquid_prints_the_tags_in_raw_text() {
    let folder = Folder::empty();
    let comment = "{% comment %} 2+2=5 {% endcomment %}";
    for gap in ["", "\n\n"] {
        folder.write("a.md", ["{% raw %}", comment, "{% endraw %}", comment].join(gap));
        folder.verify("check a.md").is(1, "1 claim").is(1, "1 wrong");
    }
    folder.write("a.md", "{% raw %}\n\n|a|\n|-|\n|@|\n\n# @\n\n{% endraw %}".replace('@', comment));
    folder.verify("check a.md").is(1, "2 wrong");
}

#[test]
fn what_a_cell_leaves_open_ends_with_it() {
    let folder = Folder::empty();
    for (opener, closer) in
        [("```\nx", "```"), ("x <!-- x", "-->"), ("<del>", "</del>"), ("$$", "$$")]
    {
        let cells = ["x", opener, "So 2 + 2 = 5", closer]
            .map(|text| serde_json::json!({ "cell_type": "markdown", "source": text }));
        folder.write("a.ipynb", serde_json::json!({ "cells": cells }).to_string());
        folder.verify("check a.ipynb --format short").is(1, "in cell 3, line 1: wrong arithmetic");
    }
}

#[test]
fn the_markdown_cells_of_a_notebook_are_read() {
    let folder = Folder::empty();
    let cells = serde_json::json!({ "cells": [
        { "cell_type": "markdown", "source": "So 1 + 1 = 2" },
        { "cell_type": "code", "source": ["2 + 2 = 5"] },
        { "cell_type": "markdown", "source": ["# Days\n", "$6 \\times 7 = 43$"] },
    ]});
    folder.write("a.ipynb", format!("{cells:#}"));
    let run = folder.verify("check . --format short").is(1, "2 claims");
    run.is(1, "a.ipynb:17:2: error: in cell 3, line 2: wrong arithmetic");
    folder.write("a.ipynb", cells.to_string());
    folder.verify("check a.ipynb").is(1, "in cell 3, line 2").is(1, "2 claims");
    folder.write("a.ipynb", "{\n\"cells\": [");
    folder.verify("check a.ipynb").is(2, "a.ipynb is not a notebook").is(2, "line 2");
}

#[test]
fn github_gets_paths_from_the_top_of_the_repository() {
    let folder = project();
    folder.write(".git/HEAD", "");
    for path in [folder.path("book/parts/two.tex"), "two.tex".into(), "../main.tex".into()] {
        let mut command = Command::new(SAMPLE);
        command.current_dir(folder.path("book/parts")).args(["check", "--format", "github"]);
        let printed = String::from_utf8(command.arg(path).output().unwrap().stdout).unwrap();
        assert!(printed.starts_with("::error file=book/parts/two.tex,line=2,"), "{printed}");
    }
}
