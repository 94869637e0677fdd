//! What the proof sheet says. How it behaves on a screen is tested in `browser.rs`.

use itertools::Itertools;
use verify::internal::proof_sheet;

use crate::support::checking::{BOOK, review};
use crate::support::folder::{FARM, Folder};

const PNG: &[u8] = b"\x89PNG\r\n\x1a\n and so on";
const SVG: &str = r#"<svg xmlns="http://www.w3.org/2000/svg"/>"#;

fn sheet(name: &str, text: &str) -> String {
    proof_sheet(&review(&BOOK, &[(name, text)], false), |_| None)
}

/// Runs `verify proof`, which must end with this status.
fn written(folder: &Folder, arguments: &str, status: i32) -> String {
    folder.verify(&format!("proof {arguments} --output sheet.html")).is(status, "Wrote");
    folder.read("sheet.html")
}

fn without_tags(html: &str) -> String {
    html.split('<').map(|piece| piece.split_once('>').map_or(piece, |(_, text)| text)).collect()
}

/// The text from some opening up to some end.
fn between(page: &str, opening: &str, end: &str) -> String {
    let rest = page.split_once(opening).map_or("", |(_, rest)| rest);
    without_tags(rest.split(end).next().unwrap())
}

/// The text of one of the summary's lists.
fn list(page: &str, id: &str) -> String {
    between(page, &format!("<details id=\"{id}\""), "</details>")
}

/// All the text that stands inside a mark.
fn marked_text(page: &str) -> String {
    let (mut open, mut text) = (Vec::new(), String::new());
    let body = page.split_once("<article").unwrap().1.split("</article>").next().unwrap();
    for (tag, after) in body.split('<').skip(1).filter_map(|piece| piece.split_once('>')) {
        match tag.starts_with('/') {
            true => drop(open.pop()),
            false => open.push(tag.contains("class=\"claim ")),
        }
        text += if open.contains(&true) { after } else { "" };
    }
    text
}

/// Each marked piece of a formula, after its grade.
fn marked_maths(page: &str) -> Vec<String> {
    let pieces = page.split("<span class=\"claim ").skip(1);
    let described = |piece: &str| {
        let grade = piece.split('"').next().unwrap();
        format!("{grade} {}", between(piece, ">", "<span class=\"badge\""))
    };
    pieces.map(described).collect()
}

#[test]
fn it_opens_with_the_outcome_and_a_count_of_its_notes() {
    let folder = Folder::empty();
    for (text, status, line) in [
        ("$2+2=4$ $3+3=6$ $4+4=8$", 0, "Passed: 3 confirmed."),
        ("$2+2=5$ $\\odd{3}+1=7$", 1, "Failed: 1 wrong, 1 unread."),
        ("{{< include a.md >}}", 1, "Failed: 1 wrong (1 for being unread)."),
        ("No sums.", 0, "Nothing was checked: no claim was found."),
    ] {
        folder.write("a.md", text);
        assert_eq!(between(&written(&folder, "a.md", status), "<body>", "</p>"), line);
    }
}

#[test]
fn a_finding_is_cited_by_its_number_file_and_line() {
    let page = sheet("a.md", "$\\odd{3}+1=7$\n\n$2+2=5$");
    assert!(between(&page, "<ul class=\"notes\">", "</ul>").contains("#2 a.md:1"));
    assert!(list(&page, "attention").contains("#1 a.md:3"));
}

#[test]
fn one_slip_in_a_sum_is_listed_once() {
    let book = Folder::book();
    book.replace(FARM, "54=216", "54=217");
    let page = written(&book, "", 1);
    let listed = list(&page, "attention");
    assert_eq!(listed.matches("farm.md:").count(), 1, "{listed}");
    assert!(listed.contains("it comes to 216, not 217; 217 "), "{listed}");
    assert_eq!(between(&page, "class=\"at-fault\">", "</mrow>"), "217");
}

#[test]
fn a_list_has_one_note_for_all_that_is_alike() {
    let items = (1..=20).map(|n| format!("- ${n}+1={}$\n", n + 1)).join("");
    let page = sheet("a.md", &format!("{items}- $2+2=5$\n\nAnd $3+3=6$."));
    assert_eq!(page.matches("worked out exactly").count(), 2);
    assert!(between(&page, "<ul class=\"notes\">", "</ul>").contains("and 16 more"));
    assert_eq!(page.matches("class=\"claim confirmed").count(), 21);
    assert!(page.contains("1 wrong, 21 confirmed."));
}

#[test]
fn the_cells_of_a_generated_table_are_marked_in_each_markup() {
    let book = Folder::book();
    for (name, markers) in [
        ("a.md", "<!-- verify: table farm -->\n<!-- verify: end -->\n"),
        ("a.tex", "% verify: table farm\n% verify: end\n"),
        ("a.typ", "// verify: table farm\n// verify: end\n"),
    ] {
        book.write(name, markers);
        assert!(
            list(&written(&book, name, 1), "attention").ends_with("not as the programs give it")
        );
        book.verify(&format!("update {name}")).is(0, "");
        book.replace(name, "Fair Shares", "Fair Shores");
        let page = written(&book, name, 1);
        assert_eq!(marked_text(&page), "Fair Shores✗", "{name}");
        assert!(list(&page, "attention").ends_with("has “Fair Shares” here"), "{name}");
        book.replace(name, "2916 square", "2961 square");
        assert!(written(&book, name, 1).contains("has “2916 square yards” here"), "{name}");
    }
}

#[test]
fn it_names_each_file_that_was_not_read() {
    let folder = Folder::empty();
    folder.write("a.tex", "$2+2=4$ \\input{gone}");
    folder.write("b.md", b"caf\xe9");
    let page = written(&folder, "a.tex b.md c.md", 2);
    assert!(between(&page, "<body>", "</p>").starts_with("Failed"));
    for name in ["gone", "b.md:1: this is not UTF-8", "cannot read c.md"] {
        assert!(list(&page, "not-read").contains(name), "{name}");
    }
    // An earlier sheet that passed is not left standing.
    let page = written(&folder, "c.md", 2);
    assert!(list(&page, "not-read").contains("c.md") && !page.contains("a.tex"));
}

#[test]
fn it_names_each_include_that_was_not_followed() {
    let folder = Folder::empty();
    for depth in 0..40 {
        folder.write(format!("deep{depth}.tex"), format!("\\input{{deep{}}}", depth + 1));
    }
    for (name, text, status, listed) in [
        ("a.md", "{% include b.html %}", 0, "`b.html` is not followed"),
        ("a.md", "{{< include a.md >}}", 1, "a.md includes itself"),
        ("a.tex", r"\input{deep0}", 1, "deep32.tex is not read"),
        ("a.typ", "#for n in (1, 2) { include str(n) + \".typ\" }", 0, "`str(n) + "),
        ("a.typ", "#include \"@preview/b:1.0.0\"", 0, "`@preview/b:1.0.0` is not followed"),
        ("a.typ", "#show: book.with(preface: include \"b.typ\")", 0, "`b.typ` is not followed"),
    ] {
        folder.write(name, text);
        let not_read = list(&written(&folder, name, status), "not-read");
        assert!(not_read.contains(listed), "{text}: {not_read}");
    }
}

#[test]
fn it_names_each_chapter_that_was_not_asked_for() {
    let book = Folder::book();
    assert_eq!(list(&written(&book, "", 0), "not-read"), "");
    let not_read = list(&written(&book, "--chapter farm", 0), "not-read");
    assert!(not_read.contains("chapters/road.md") && !not_read.contains("farm.md"), "{not_read}");
    let not_read = list(&written(&book, "chapters/farm.md --chapter road", 0), "not-read");
    assert!(not_read.contains("The Farmer's Field"), "{not_read}");
    assert!(list(&written(&Folder::empty(), "", 1), "not-read").contains("not a checkout"));
}

#[test]
fn only_the_links_that_were_checked_are_marked() {
    let page =
        sheet("a.tex", r"\begin{align} x &= y \\ z &= 2+2=4 \\ w &= \odd{3}+1=7 \end{align}");
    let marked = marked_maths(&page);
    assert!(
        matches!(&marked[..], [a, b] if a == "confirmed 2+2=4" && b.starts_with("unread")),
        "{marked:?}"
    );
}

#[test]
fn findings_are_listed_by_kind() {
    let page = sheet(
        "a.md",
        "$2+2=5$\n\n$\\odd{3}+1=7$\n\n$1+1=3$ <!-- verify: excuse 1+1=3: a joke -->\n\n$3+3=6$",
    );
    let lines = ["attention", "unread", "excused"].map(|id| list(&page, id));
    assert!(lines[0].ends_with("a.md:1 2+2=5 it comes to 4, not 5"), "{lines:?}");
    assert!(lines[1].contains("a.md:3") && lines[1].ends_with("so it is not checked"), "{lines:?}");
    assert!(lines[2].ends_with("a.md:5 1+1=3 a joke"), "{lines:?}");
    assert_eq!(lines.iter().map(|list| list.matches("a.md:").count()).collect_vec(), [1, 1, 1]);
}

#[test]
fn parameters_and_tables_are_named_in_words() {
    let page = sheet(
        "a.md",
        "# The Farmer's Field\n\nIt is 54<!-- verify: pin side --> yards, not 1<!-- verify: pin sides -->.\n\nAnswer: 2916",
    );
    let notes = between(&page, "<ul class=\"notes\">", "</ul>");
    assert!(notes.contains("54 the side of the field, in yards, as given"), "{notes}");
    assert!(notes.contains("1 in the table “sides”"), "{notes}");
    assert!(!page.contains("--side"));
}

#[test]
fn a_puzzle_with_no_second_method_says_why() {
    let page = written(&Folder::book(), "", 0);
    assert!(list(&page, "not-computed").contains("there is no second method: it is a fixture"));
    assert!(!list(&page, "not-computed").contains("a second method"));
}

#[test]
fn the_contents_count_what_needs_attention() {
    let page = sheet(
        "a.md",
        "# Book\n\n## One\n\n### Deep\n\n#### Deeper\n\n$2+2=5$\n\n## Two\n\n$2+2=4$",
    );
    assert!(list(&page, "contents").ends_with("a.mdBookOneDeep 1 to look atTwo"));
}

#[test]
fn the_fingerprint_follows_the_files_and_the_pictures() {
    let folder = Folder::empty();
    let fingerprint = |text: &str, picture: &str| {
        folder.write("a.md", format!("{text}![](a.svg)"));
        folder.write("a.svg", picture);
        between(&written(&folder, "a.md", 0), "Fingerprint", "</p>")
    };
    let signed = fingerprint("One\n\n$2^{10}$\n", SVG);
    assert_eq!(signed, fingerprint("\u{feff}One\r\n\r\n$2^{10}$\r\n", SVG));
    assert_ne!(signed, fingerprint("One\n\n$2^10$\n", SVG));
    assert_ne!(signed, fingerprint("One\n\n$2^{10}$\n", &SVG.replace("/>", "><g/></svg>")));
}

#[test]
fn a_mark_leaves_out_the_remarks_and_labels_that_it_reaches_over() {
    for formula in [
        r"\begin{align*}2+3&=5 && \text{as 7 is even}\\&=4+1\end{align*}",
        r"\begin{align*}2+3&=5 && \text{as } x=7\\&=4+1\end{align*}",
        r"$\underbrace{3\cdot3}_{=7}+1=10$",
        r"$\frac{\overbrace{2+2}^{7}}{2}=2$",
    ] {
        let page = sheet("a.tex", formula);
        assert!(page.contains("Passed:") && marked_text(&page).contains('='), "{formula}");
        assert!(!marked_text(&page).contains('7'), "{formula}: {}", marked_text(&page));
        assert!(!between(&page, "<ul class=\"notes\">", "</ul>").contains('7'), "{formula}");
    }
}

#[test]
fn it_names_the_manuscripts_in_a_folder_that_it_cannot_read() {
    let folder = Folder::empty();
    for name in ["book/a.md", "book/b.Rnw", "book/c.bib"] {
        folder.write(name, "$2+2=4$");
    }
    let not_read = list(&written(&folder, "book", 0), "not-read");
    assert!(not_read.contains("book/b.Rnw is not read") && !not_read.contains("c.bib"));
}

#[test]
fn pictures_are_found_as_their_typesetters_find_them() {
    let folder = Folder::empty();
    folder.write("a.md", "![](my%20pic.png) ![](drawn.svg)");
    folder.write("b.tex", r"\includegraphics{pic} \includegraphics{both}");
    for name in ["my pic.png", "pic.png", "both.png"] {
        folder.write(name, PNG);
    }
    folder.write("both.pdf", "%PDF-1.5");
    folder.write(
        "drawn.svg",
        "\u{feff}<?xml version=\"1.0\"?><!DOCTYPE svg [<!ENTITY a \"http://www.w3.org/2000/svg\">]><s:svg xmlns:s=\"&a;\"/>",
    );
    let page = written(&folder, "a.md b.tex", 0);
    assert_eq!(page.matches("data:image/png;base64,iVBOR").count(), 1);
    assert_eq!(page.matches("<span class=\"shared-0\"").count(), 3);
    assert_eq!(page.matches("<img src=\"data:image/svg+xml").count(), 1);
    assert!(page.contains("both.png is shown for both") && list(&page, "pictures").is_empty());
}

#[test]
fn what_is_no_picture_is_listed_and_not_embedded() {
    let folder = Folder::empty();
    folder.write(
        "a.md",
        "![](secret.png) ![](page.svg) ![](gone.png) ![](gone.png) ![](https://example.com/a.png) \
         ![](bare.svg) ![](print.pdf) ![](huge.png) <svg></svg>",
    );
    folder.write("bare.svg", r#"<svg><g xmlns="http://www.w3.org/2000/svg"/></svg>"#);
    folder.write("print.pdf", "%PDF-1.5");
    std::fs::File::create(folder.path("huge.png")).unwrap().set_len(65 << 20).unwrap();
    folder.write("secret.png", "a password");
    folder.write("page.svg", "<html><svg/></html>");
    folder.write("gone.svg", SVG);
    let page = written(&folder, "a.md", 0);
    assert!(!page.contains("<img"));
    for why in [
        "secret.png is not a picture",
        "page.svg is not a picture",
        "gone.png: there is no such file",
        "a.png: it is on the web",
        "bare.svg lacks xmlns",
        "print.pdf is in the PDF format",
        "huge.png is past the limit of 64 MiB",
        "it is given by code",
    ] {
        assert_eq!(list(&page, "pictures").matches(why).count(), 1, "{why}");
    }
}

#[test]
fn outside_a_checkout_a_figure_is_drawn_from_its_report() {
    let folder = Folder::empty();
    folder.real("proof --output sheet.html").is(0, "Wrote");
    let page = folder.read("sheet.html");
    assert!(page.contains("data:image/svg+xml") && !page.contains("Picture not shown"));
}

#[test]
fn a_figure_is_shown_as_it_is_on_disk() {
    let book = Folder::book();
    book.write("chapters/figures/farm/field.svg", SVG);
    let encoded = "PHN2ZyB4bWxucz0iaHR0cDovL3d3dy53My5vcmcvMjAwMC9zdmciLz4=";
    assert!(written(&book, "", 1).contains(&format!("data:image/svg+xml;base64,{encoded}\"")));
    std::fs::remove_file(book.path("chapters/figures/farm/field.svg")).unwrap();
    assert!(list(&written(&book, "", 1), "pictures").contains("field.svg: there is no such file"));
}

#[test]
fn markup_in_a_manuscript_stays_text() {
    let text = "<script>alert(1)</script>\n\nA <img src=x onerror=alert(1)> and [b](javascript:alert(1)) ![<u>](http://example.com/a.png)\n\n\
                $\\text{<script>alert(1)</script>}$ $a<b$ $\\operatorname{<u>}$ $\\def\\a{\\a}\\a$";
    for name in ["<u>.md", "a.tex"] {
        let page = sheet(name, text);
        let (page, own_script) = page.rsplit_once("<script>").unwrap();
        assert!(!own_script.contains("alert"));
        for forbidden in ["<script", "<img", "href=\"javascript", "<u>", "src=\"http"] {
            assert!(!page.contains(forbidden), "{name}: {forbidden}");
        }
        assert!(page.contains("&lt;script&gt;alert(1)"));
    }
}

#[test]
fn maths_is_typeset_as_authors_write_it() {
    let page = sheet(
        "a.md",
        r"$\tfrac67$ $\binom83=56$ $\left(\frac12\right)^2={1 \over 4}$ $\num{1000}=1{,}000$ $\boxed{3}$",
    );
    assert!(!page.contains("class=\"unknown"), "{page}");
    assert!(
        page.contains("<mn>1,000</mn>")
            && !page.contains("<mn>83</mn>")
            && !page.contains("<mn>67</mn>")
    );
}
