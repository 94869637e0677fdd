//! `verify move` and `verify remove`, and what keeps one book from another.

use std::process::Command;

use super::safe_writes::refuses;
use crate::support::folder::Folder;

#[test]
fn a_puzzle_moves_with_all_that_is_its_own() {
    let book = Folder::book();
    book.verify("move monk farm/abbot").is(0, "removed verify/road/monk.rs");
    for file in ["verify/@.rs", "snapshots/@.snap", "snapshots/@.ledger"] {
        assert!(book.path(file.replace('@', "farm/abbot")).exists(), "{file}");
        assert!(!book.path(file.replace('@', "road/monk")).exists(), "{file}");
    }
    assert!(book.read("verify/farm/mod.rs").contains("abbot,\n    reckoning"));
    assert!(book.read("Cargo.toml").contains("verify/farm/abbot.rs"));
    assert!(book.read("chapters/farm.md").contains("## The Monk's Puzzle"));
    assert!(!book.read("chapters/road.md").contains("Monk's Puzzle\n"));
}

#[test]
fn only_what_git_can_give_back_is_removed() {
    let book = Folder::book();
    let before = book.contents();
    book.verify("remove dyer").is(2, "git could not give back");
    assert!(book.contents() == before);

    book.commit();
    book.replace("chapters/road.md", "## The Dyer's Puzzle\n", "## The Dyer's Puzzle\n\nNew.\n");
    book.verify("remove dyer").is(2, "its section of chapters/road.md");
    book.commit();
    book.verify("remove dyer").is(0, "removed snapshots/road/dyer.ledger");
    for file in ["Cargo.toml", "verify/road/mod.rs"] {
        assert!(!book.read(file).contains("dyer"), "{file}");
    }
    book.run(Command::new("git").args(["status", "--short"])).is(0, "D verify/road/dyer.rs");
}

#[test]
fn what_a_reckoning_needs_stays() {
    let book = Folder::book();
    book.commit();
    book.verify("remove farm/field").is(2, "farm/reckoning");
    book.verify("move farm/field meadow").is(2, "farm/reckoning");
}

#[test]
fn what_other_text_or_code_needs_stays() {
    let book = Folder::book();
    book.replace("chapters/road.md", "## The Monk", "<a id=\"monk\"></a>\n## The Monk");
    book.replace("chapters/farm.md", "## Fair", "See [the monk](road.md#monk).\n\n## Fair");
    book.write("verify/road/voting.rs", "use super::{dyer, squire};\n");
    book.commit();
    book.verify("remove monk").is(2, "defines `road.md#monk`");
    book.verify("remove squire").is(2, "voting.rs depends on road/squire");
}

#[test]
fn another_book_is_neither_checked_nor_changed() {
    let book = Folder::book();
    let before = book.contents();
    for command in ["check", "update", "accept", "fix", "remove monk"] {
        book.real(command).is(2, "cargo run --");
    }
    assert!(book.contents() == before);
}

#[test]
fn a_test_that_would_never_run_is_refused() {
    let book = Folder::book();
    book.verify("test").is(0, "");
    book.write("verify/road/monk.rs", "#[test]\nfn forgotten() {}\n");
    book.verify("test").is(1, "verify/road/monk.rs:1: this test never runs");
}

/// A book whose chapter `road` is this file, in git.
fn with_road(name: &str, text: &str) -> Folder {
    let book = Folder::book();
    std::fs::remove_file(book.path("chapters/road.md")).unwrap();
    book.replace("verify/main.rs", "road.md", name);
    book.write(format!("chapters/{name}"), text);
    book.commit();
    book
}

/// Removing the monk takes just what stands between `«` and `»`, with either kind of line end.
#[track_caller]
fn takes_only_what_is_marked(name: &str, cases: &[&str]) {
    let book = with_road(name, "");
    let (name, git) = (format!("chapters/{name}"), |words: &str| {
        book.run(Command::new("git").args(words.split(' '))).is(0, "");
    });
    for case in cases.iter().flat_map(|case| [case.to_string(), case.replace('\n', "\r\n")]) {
        git("reset --hard");
        book.write(&name, case.replace(['«', '»'], ""));
        git("add .");
        book.verify("remove monk").is(0, &format!("removed {name}:"));
        assert_eq!(book.read(&name), case.split(['«', '»']).step_by(2).collect::<String>());
    }
}

#[test]
fn only_the_section_is_taken_from_markdown() {
    takes_only_what_is_marked(
        "road.md",
        &[
            "# Road\n\n«## The Monk's Puzzle\n\nAnswer: 2926\n\n»<a id=\"dyer\"></a>\n## Next\n",
            "«<a id=\"monk\"></a>\n\n## The Monk's Puzzle\n\nAnswer: 2926\n\n»<a id=\"x\"></a>\n\n## Next\n",
            "«## The Monk's Puzzle\nAnswer: 2926\n»<!-- Ask Ann. -->\n<a name=\"x\"></a>\n## Next\n",
            "Hi.\n\n«<!-- Mine. -->\n## The Monk's Puzzle\n\nAnswer: 2926\n<!-- Mine. -->\n\n»<!-- Not\n\nmine. -->\n\n(x)=\n## Next\n",
            "<!-- Licence. -->\n«## The Monk's Puzzle\n\nAnswer: 2926\n»\n<!-- verify: puzzle dyer -->\n<!-- So. -->\n## Next\n",
            "«## The Monk's Puzzle\n\nHow?\n\n---\n\nSo.\n\nAnswer: 2926\n\nMore.\n\n»---\n\n*After Dudeney.*\n",
            "«## The Monk's Puzzle\n\nAnswer: 2926\n\n»* * *\nThanks.\n\n## Next\n",
            "Hi.\n«## The Monk's Puzzle\n\nAnswer: 2926\n»\n---\n\nThanks.\n",
            "«## The Monk's Puzzle\n\n::: solution\nAnswer: 2926\n\n---\n\nSo.\n\n:::\n\n»<hr>\n\nThanks.\n",
            "«## The Monk's Puzzle\n\nAnswer: 2926\n\n```\n---\n[a]: b\n\n```\n\n»## Next\n\n[a]\n",
            "<div>\n\nHi.\n\n«## The Monk's Puzzle\n\n<details>\n\nAnswer: 2926\n\n</details>\n\n»</div>\n\nThanks.\n",
            "Hi.\n\n«<section>\n\n## The Monk's Puzzle\n\nAnswer: 2926\n\n</section>\n\n»<section>\n\n## Next\n\n</section>\n",
            "«## The Monk's Puzzle\n\nAnswer: 2926\n\n<!-- verify: table garden -->\n<!-- verify: end -->\n\n»<!-- verify: excuse passage: so -->\n\n## Next\n\n1+1=3\n<!-- verify: end -->\n",
            "See [Ann].[^a]\n\n«## The Monk's Puzzle\n\nSo[^m] [b].\n\n»[ann]: a.html\n\n«Answer: 2926\n\n»[^a]: Hers.\n\n    Still.\n\n[unused]: u.html\n«[b]: b.html\n»",
            "«## The Monk's Puzzle\n\nAnswer: 2926[^m] [a]\n\n»## Next\n\nSee [a].\n\n«[^m]: See [b].\n\n»[a]: a.html\n«[b]: b.html\n»",
            "Hi.\n\n«<!-- verify: puzzle monk -->\n\nHow?\n\nAnswer: 2926\n\n»<!-- verify: puzzle dyer -->\n\nWhy?\n",
        ],
    );
}

#[test]
fn only_the_section_is_taken_from_latex() {
    takes_only_what_is_marked(
        "road.tex",
        &[
            "«\\section{The Monk's Puzzle}\\label{monk}\nAnswer: 2926\n% Mine.\n\n»% Ask Ann.\n\\phantomsection\n\\label{x}\n\\section{Next}\n",
            "\\chapter{Road}\n\\label{road}\n«\\section{The Monk's Puzzle}\nAnswer: 2926\n»\n\\newcommand{\\x}{y}\n\n\\ornament\n\\section{Next}\n",
            "Hi.\n\n«\\hypertarget{monk}{%\n\\section{The Monk's Puzzle}}\n\nAnswer: 2926\n\n\\drawing\n\n»\\hypertarget{x}{%\n\\section{Next}}\n",
            "«\\section{The Monk's Puzzle}\n\\begin{quote}\nAnswer: 2926\n\n\\end{quote}\n\n»\\begin{center}\n\\rule{2cm}{1pt}\n\\end{center}\nThanks.\n",
            "«\\section{The Monk's Puzzle}\nAnswer: 2926\n\n\\begin{quote}\nSo.\n\\hrule\n\\end{quote}\n\n»\\bigskip\\hrule\n\nThanks.\n",
            "\\begin{document}\n«\\section{The Monk's Puzzle}\nAnswer: 2926\n»\\printindex\n\\bibliography{books}\n\\end{document}\n",
            "Hi.\n\n«% verify: puzzle monk\n\\begin{exercise}\nHow?\n\nAnswer: 2926\n\\end{exercise}\n\n»\\begin{exercise}\nWhy?\n\\end{exercise}\n",
        ],
    );
}

#[test]
fn only_the_section_is_taken_from_typst() {
    takes_only_what_is_marked(
        "road.typ",
        &[
            "«== The Monk's Puzzle <monk>\nAnswer: 2926\n\n»// Ask Ann.\n#metadata(none) <x>\n== Next\n",
            "#set page(width: 9cm)\n«== The Monk's Puzzle\n#block[\nOn (0, 1\\].\n\nAnswer: 2926\n\n]\n»\n#set text(\n  size: 9pt,\n)\n== Next\n",
            "«== The Monk's Puzzle\nAnswer: 2926\n\n»#line(length: 100%)\n\nThanks.\n",
            "«== The Monk's Puzzle\nAnswer: 2926\n\n»#pagebreak()\n#bibliography(\"books.bib\")\n",
        ],
    );
}

#[test]
fn a_section_that_cannot_be_cut_out_whole_is_refused() {
    for text in [
        "\\section{The Monk's Puzzle}\nAnswer: 2926 \\section{Next}\n",
        "\\section{The Monk's Puzzle}\n\\begin{center}\nAnswer: 2926\n\\section{Next}\n\\end{center}\n",
    ] {
        refuses(&with_road("road.tex", text), "remove monk", 2, "must be moved by hand");
    }
}

#[test]
fn a_move_takes_its_links_along_and_says_which_lines_it_took() {
    let section = "<a id=\"monk\"></a>\n## The Monk's Puzzle\n\nAnswer: 2926[^m] [a]\n\n";
    let (opening, closing) = ("See [a].\n\n", "---\n\nThanks.\n\n[a]: a.html\n");
    let road = format!("{opening}{section}{closing}[^m]: A note.\n");
    let moved = format!("{section}[^m]: A note.\n\n[a]: a.html\n\n");
    for (above, below) in [
        ("# Garden\n\n", "<!-- Last. -->\n<a id=\"end\"></a>\n## Answers\n"),
        ("## The Plot\n\nAnswer: 9\n\n", "---\n\nThe end.\n"),
    ] {
        let book = with_road("road.md", &road);
        book.write("chapters/garden.md", format!("{above}{below}\n[^m]: Another.\n"));
        refuses(&book, "move monk garden", 2, "chapters/garden.md defines `[^m]` too");
        book.write("chapters/garden.md", format!("{above}{below}"));
        book.verify("move monk garden")
            .is(0, "moved chapters/road.md:3-6 to chapters/garden.md\n")
            .is(0, "moved chapters/road.md:13 to chapters/garden.md\n")
            .is(0, "copied chapters/road.md:12 to chapters/garden.md\n")
            .is(0, "left chapters/road.md:10, which seems to be closing matter\n");
        assert_eq!(book.read("chapters/road.md"), format!("{opening}{closing}"));
        assert_eq!(book.read("chapters/garden.md"), format!("{above}{moved}{below}"));
    }
}

#[test]
fn a_link_that_the_new_chapter_has_already_is_not_defined_twice() {
    let (section, link) = ("## The Monk's Puzzle\n\nAnswer: 2926 [a]\n", "[a]: a.html\n");
    let book = with_road("road.md", &format!("{section}\n{link}"));
    book.write("chapters/garden.md", link);
    book.verify("move monk garden").is(0, "moved chapters/road.md:1-5");
    assert_eq!(book.read("chapters/garden.md"), format!("{link}\n{section}"));
}

#[test]
fn what_is_taken_from_after_the_answer_line_is_quoted() {
    let book = Folder::book();
    book.replace("chapters/road.md", "## The Parson", "**Part Two**\n\n## The Parson");
    book.verify("move dyer farm")
        .is(0, "road.md:11 too, from after the Answer line: “**Part Two**”");
}

#[test]
fn an_ornament_ends_a_section_but_a_rule_before_its_solution_does_not() {
    let book = Folder::book();
    let after = "---\n\n**Solution.** Count.\n\n⁂\n\nWith thanks.\n\n";
    book.replace("chapters/road.md", "## The Parson", &format!("{after}## The Parson"));
    book.verify("move dyer farm").is(0, "moved chapters/road.md:7-13 to");
    assert!(book.read("chapters/road.md").contains("⁂\n\nWith thanks."));
}
