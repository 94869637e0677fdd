//! One chapter in each form that pandoc can give it.

use std::io::{Cursor, Write};
use std::process::Command;

use crate::support::folder::{Folder, ROOT};

/// The verdict on each Answer line and relation, and what it was compared with.
fn verdicts(folder: &Folder, name: &str) -> Vec<String> {
    let result = folder.real(&format!("check {name} --format json")).is(1, "").json();
    let claims =
        result["claims"].as_array().unwrap().iter().filter(|claim| claim["kind"] != "number");
    claims
        .map(|claim| format!("{} {} {}", claim["kind"], claim["verdict"], claim["computed"]))
        .collect()
}

#[test]
#[ignore = "it needs pandoc 3; .ci/run installs that, and runs it"]
fn a_chapter_gets_the_same_verdicts_in_every_form() {
    let folder = Folder::empty();
    let chapter = std::fs::read_to_string(format!("{ROOT}/chapters/canterbury.md")).unwrap();
    folder.write("a.md", chapter.split("## Answers").next().unwrap());
    folder.replace("a.md", "**Answer:** ", "**Answer:** 9");
    folder.replace("a.md", "&= ", "&= 1+");
    let expected = verdicts(&folder, "a.md");
    assert_eq!(expected.iter().filter(|verdict| verdict.contains("wrong")).count(), 2);
    let forms = [
        ("latex", "b.tex"),
        ("typst", "b.typ"),
        ("gfm", "b.md"),
        ("docx", "b.docx"),
        ("epub", "b.epub"),
        ("html", "b.html"),
    ];
    for (form, name) in forms {
        folder
            .run(Command::new("pandoc").args([
                "a.md",
                "--standalone",
                "--mathml",
                "--to",
                form,
                "--output",
                name,
            ]))
            .is(0, "");
        assert_eq!(verdicts(&folder, name), expected, "{form}");
    }
}

#[test]
#[ignore = "it needs pandoc 3; .ci/run installs that, and runs it"]
fn the_title_page_of_a_word_file_is_read() {
    let folder = Folder::empty();
    let styles =
        ["Title", "Subtitle", "Author", "Author", "Date", "Abstract", "Abstract", "Normal"];
    let paragraphs = styles.iter().zip(1..).map(|(style, number)| {
        format!("::: {{custom-style={style}}}\nSo ${number} \\times 1 = 9$.\n:::\n\n")
    });
    folder.write("a.md", paragraphs.collect::<String>());
    folder.run(Command::new("pandoc").args(["a.md", "--output", "b.docx"])).is(0, "");
    let expected = (1..=styles.len()).map(|number| format!(r#""arithmetic" "wrong" "{number}""#));
    assert_eq!(verdicts(&folder, "b.docx"), expected.collect::<Vec<_>>());
}

#[test]
#[ignore = "it needs pandoc 3; .ci/run installs that, and runs it"]
fn an_open_document_file_is_read() {
    let folder = Folder::empty();
    folder.write("a.md", "So 2^10^ = 1024, ~~1 + 1 = 3~~ and $\\frac12 + \\frac13 = \\frac25$.");
    folder.run(Command::new("pandoc").args(["a.md", "--output", "b.odt"])).is(0, "");
    assert_eq!(
        verdicts(&folder, "b.odt"),
        [r#""arithmetic" "confirmed" "1024""#, r#""arithmetic" "wrong" "5/6""#]
    );
}

/// Each verdict with the value that was computed, and then "unread" for each thing that is.
fn outcome(folder: &Folder, name: &str) -> String {
    let result = folder.verify(&format!("check {name} --format json")).json();
    let list = |key: &str| result[key].as_array().unwrap().iter();
    let claims = list("claims").map(|it| format!("{} {}", it["verdict"], it["computed"]));
    let all: Vec<_> = claims.chain(list("unread").map(|_| "unread".into())).collect();
    all.join(", ").replace('"', "")
}

/// The outcome for what pandoc makes of some Markdown, after replacements in its parts. A part that
/// is not there is added.
fn edited(markdown: &str, name: &str, edits: &[(&str, &str, &str)]) -> String {
    let folder = Folder::empty();
    folder.write("a.md", markdown);
    folder.run(Command::new("pandoc").args(["a.md", "--mathml", "-o", name])).is(0, "");
    let mut old = zip::ZipArchive::new(std::fs::File::open(folder.path(name)).unwrap()).unwrap();
    let mut parts = std::collections::BTreeMap::new();
    for index in 0..old.len() {
        let part = old.by_index(index).unwrap();
        parts.insert(part.name().unwrap().to_string(), std::io::read_to_string(part).unwrap());
    }
    for &(part, from, to) in edits {
        let text = parts.entry(part.to_owned()).or_default();
        assert!(text.contains(from), "{part} lacks {from}");
        *text = text.replacen(from, to, 1);
    }
    let mut new = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (part, text) in parts {
        new.start_file(part, zip::write::SimpleFileOptions::default()).unwrap();
        new.write_all(text.as_bytes()).unwrap();
    }
    folder.write(name, new.finish().unwrap().into_inner());
    outcome(&folder, name)
}

#[test]
#[ignore = "it needs pandoc 3; .ci/run installs that, and runs it"]
fn a_word_file_is_judged_by_what_it_prints() {
    let run = |text: &str| format!(r#"<w:r><w:t xml:space="preserve">{text}</w:t></w:r>"#);
    let with = |property: &str, text: &str| {
        run(text).replace("<w:r>", &format!("<w:r><w:rPr>{property}</w:rPr>"))
    };
    let maths = |text: &str| format!("<m:r><m:t>{text}</m:t></m:r>");
    let equation = |middle: String| format!("<m:oMath>{}{middle}</m:oMath>", maths("2+2=4"));
    let title = r#"<w:pPr><w:pStyle w:val="Title"/></w:pPr>"#;
    let cases = [
        (run("1") + "<w:r><w:tab/></w:r>" + &run("200 + 300 = 500"), "confirmed 500"),
        (run("2 + 2") + "<w:r><w:tab/></w:r>" + &run("= 5"), "wrong 4"),
        (run("2 + 2 = ") + &with("<w:vanish/>", "1") + &run("4"), "confirmed 4"),
        (run("2 + 2 = ") + &with(r#"<w:vanish w:val="0"/>"#, "1") + &run("4"), "wrong 4"),
        (run("2") + &with(r#"<w:position w:val="8"/>"#, "3") + &run(" + 1 = 24"), "unread"),
        (equation(format!("<w:ins>{}</w:ins>", maths("1"))), "wrong 4"),
        (equation("<m:r><w:ins><m:t>1</m:t></w:ins></m:r>".into()), "wrong 4"),
        (equation("<m:r><w:del><m:t>1</m:t></w:del></m:r>".into()), "confirmed 4"),
        (equation("<m:r><w:rPr><w:strike/></w:rPr><m:t>+0</m:t></m:r>".into()), "unread"),
        (run("3 + 3 = 6") + "<w:dir>" + &run("1") + "</w:dir>", "wrong 6"),
        (run("So ") + "<w:r><w:object/></w:r>", "unread"),
        (
            format!("{title}{}</w:p><w:p>{title}{}", run("1 + 1 = 3"), run("2 + 2 = 5")),
            "wrong 2, wrong 4",
        ),
    ];
    let found = cases.iter().map(|(runs, _)| {
        let body = format!("<w:body><w:p>{runs}</w:p>");
        edited("End.", "b.docx", &[("word/document.xml", "<w:body>", &body)])
    });
    assert_eq!(found.collect::<Vec<_>>(), cases.map(|(_, expected)| expected));
    let footer = format!(r#"<w:ftr xmlns:w="w"><w:p>{}</w:p></w:ftr>"#, run("2 + 2 = 5"));
    assert_eq!(
        edited("1 + 1 = 2", "b.docx", &[("word/footer1.xml", "", &footer)]),
        "confirmed 2, unread"
    );
}

#[test]
#[ignore = "it needs pandoc 3; .ci/run installs that, and runs it"]
fn an_open_document_file_is_judged_by_what_it_prints() {
    let stacks = r"So $\binom{5}{2} = 2.5$ and $\binom{6}{2} = 15$.";
    assert_eq!(edited(stacks, "b.odt", &[]), "wrong 10, confirmed 15");
    let with = |text: &str| edited("HERE", "b.odt", &[("content.xml", "HERE", text)]);
    assert_eq!(with("1<text:tab/>200 + 300 = 500"), "confirmed 500");
    assert_eq!(with("2 + 2 = 4<text:variable-get>1</text:variable-get>"), "wrong 4");
    let text_box =
        "<draw:frame><draw:text-box><text:p>8 + 8 = 17</text:p></draw:text-box></draw:frame>";
    assert_eq!(with(text_box), "unread");
}

#[test]
#[ignore = "it needs pandoc 3; .ci/run installs that, and runs it"]
fn every_page_of_an_epub_is_read() {
    let book = "---\ntitle: So 1 + 1 = 3\n---\n# One\n\nSo 2 + 2 = 5.\n";
    let aside =
        ("EPUB/content.opf", r#"idref="ch001_xhtml""#, r#"idref="ch001_xhtml" linear="no""#);
    let empty = ("EPUB/text/ch001.xhtml", "<p>", r#"<p hidden=""/><p>"#);
    assert_eq!(edited(book, "b.epub", &[aside, empty]), "wrong 2, wrong 4");
    let unlisted = ("EPUB/content.opf", r#"<itemref idref="ch001_xhtml" />"#, "");
    assert_eq!(edited(book, "b.epub", &[unlisted]), "wrong 2, wrong 4");
}

#[test]
#[ignore = "it needs pandoc 3; .ci/run installs that, and runs it"]
fn a_web_page_or_an_rtf_file_is_judged_by_what_it_prints() {
    let folder = Folder::empty();
    let binomial = r#"<math><mo>(</mo><mfrac linethickness="0px"><mn>5</mn><mn>2</mn></mfrac><mo>)</mo><mo>=</mo><mn>2.5</mn></math>"#;
    let cases = [
        (
            "a.html",
            "<p hidden>So 2 + 2 = 5.<p>So 1 + 1 = <b style='display: none'>1</b>2.",
            "confirmed 2",
        ),
        (
            "a.html",
            "<main><p>So 2 + 2 = 4.</p></main><aside>So 3 + 3 = 7.</aside>",
            "confirmed 4, wrong 6",
        ),
        ("a.html", r#"<p>So <span class="math inline">6 \times 7 = 43</span>.</p>"#, "wrong 42"),
        (
            "a.html",
            r#"<p>So <span class="math inline">\(6 \times 7 = 43\)</span>.</p>"#,
            "wrong 42",
        ),
        ("a.html", r#"<header id="title-block-header"><h1>So 1 + 1 = 3</h1></header>"#, "wrong 2"),
        ("a.html", binomial, "wrong 10"),
        (
            "a.html",
            "<style>/* } */ a::after, .x { display: none }</style>So 1 + 1 = <b class=x>1</b>2.",
            "confirmed 2",
        ),
        (
            "a.html",
            "<style>b { display: none }</style>So 1 + 1 = <b style='display: inline'>1</b>2.",
            "wrong 2",
        ),
        ("a.html", "<style>@media print { p { display: none } }</style><p>So 1 + 1 = 2.", "unread"),
        (
            "a.html",
            "<style>p { display: none } .x { display: block }</style><p class=x>So 1 + 1 = 2.",
            "unread",
        ),
        (
            "a.html",
            "So 3 + 3 = <span style='visibility: hidden'>1<span style='visibility: visible'>6</span></span>.",
            "confirmed 6",
        ),
        ("a.html", "<svg><text>2+2=5</text></svg>", "unread"),
        ("a.html", "<script type='math/tex'>2+2=5</script>", "wrong 4"),
        ("a.html", &binomial.replace("<mo>(</mo>", "").replace("<mo>)</mo>", ""), "unread"),
        ("a.rtf", r"{\rtf1 1\tab 200 + 300 = 500\par}", "confirmed 500"),
        ("a.rtf", r"{\rtf1 So 2 + 2 \u61?14\par}", "wrong 4"),
        ("a.rtf", r"{\rtf1 So{\*\footnote\pard 3 + 3 = 7\par}\par}", "wrong 6"),
        ("a.rtf", r"{\rtf1{\footer 2 + 2 = 5}1 + 1 = 2\par}", "confirmed 2, unread"),
    ];
    let found = cases.map(|(name, text, _)| {
        folder.write(name, text);
        outcome(&folder, name)
    });
    assert_eq!(found, cases.map(|(.., expected)| expected));
}

#[test]
#[ignore = "it needs pandoc 3; .ci/run installs that, and runs it"]
fn the_unpacked_parts_of_an_archive_share_one_limit() {
    let folder = Folder::empty();
    folder.write("a.md", "So 1 + 1 = 2.");
    folder.run(Command::new("pandoc").args(["a.md", "-o", "b.docx"])).is(0, "");
    let part = format!("<hdr><!--{}--></hdr>", " ".repeat(33 << 20));
    let add = |name: &str| {
        let file = std::fs::File::options().read(true).write(true).open(folder.path("b.docx"));
        let mut zip = zip::ZipWriter::new_append(file.unwrap()).unwrap();
        zip.start_file(name, zip::write::SimpleFileOptions::default()).unwrap();
        zip.write_all(part.as_bytes()).unwrap();
        zip.finish().unwrap();
    };
    add("word/media/large.png");
    add("word/header1.xml");
    assert_eq!(outcome(&folder, "b.docx"), "confirmed 2");
    add("word/header2.xml");
    folder.verify("check b.docx").is(2, "unpacks to more than the limit of 64 MiB");
}

#[test]
#[ignore = "it needs pandoc 3; .ci/run installs that, and runs it"]
fn a_style_of_word_is_hidden_if_its_base_is() {
    let styles = r#"<w:style w:styleId="heir"><w:basedOn w:val="base"/></w:style>
        <w:style w:styleId="base"><w:rPr><w:vanish/></w:rPr></w:style></w:styles>"#;
    let edits = [
        ("word/styles.xml", "</w:styles>", styles),
        ("word/document.xml", "FirstParagraph", "heir"),
    ];
    assert_eq!(edited("# A\n\nSo 1 + 1 = 3.\n\nSo 2 + 2 = 4.", "b.docx", &edits), "confirmed 4");
}

#[test]
#[ignore = "it needs pandoc 3; .ci/run installs that, and runs it"]
fn each_of_many_missing_stretches_is_unread() {
    let boxes = (0..500).map(|number| {
        format!(
            "<draw:frame><draw:text-box><text:p>Box {number}</text:p></draw:text-box></draw:frame>"
        )
    });
    let edit = ("content.xml", "Here", &*boxes.collect::<String>());
    assert_eq!(edited("Here\n\nOnly Box 0.", "b.odt", &[edit]), ["unread"; 499].join(", "));
}
