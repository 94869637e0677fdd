//! The answer table: its layout, its columns, and the escaping of its text.

use verify::internal::TableFormat;
use verify::prelude::*;

use crate::support::folder::Folder;

fn rendered(format: TableFormat, text: &str) -> String {
    format.render(&Table::new(["Text"], [[text]]))
}

#[test]
fn text_stays_text() {
    assert!(rendered(TableFormat::Markdown, "a|b *c* <i>\n$").contains(r"| a\|b \*c\* \<i\> \$ |"));
    assert!(
        rendered(TableFormat::Latex, r"[1] 5% & \x_{y}")
            .contains(r"{[}1] 5\% \& \textbackslash{}x\_\{y\}")
    );
    assert!(rendered(TableFormat::Typst, r#"#a "b" \"#).contains(r##""#a \"b\" \\""##));
    assert_eq!(rendered(TableFormat::Csv, "=1+1, \"so\""), "Text\n\"'=1+1, \"\"so\"\"\"\n");
    assert_eq!(rendered(TableFormat::Csv, "-17/7"), "Text\n-17/7\n");
}

#[test]
fn the_appendix_is_set_out_by_chapter_and_in_words() {
    let appendix = Folder::book().read("chapters/tables/answers.md");
    for row in [
        "| No. | Puzzle | Answer |\n",
        "**The Farm**",
        "| 2916 square yards |",
        "\\frac{2}{3}",
        "18,816",
    ] {
        assert!(appendix.contains(row), "{row}\n{appendix}");
    }
}

#[test]
fn a_flag_or_a_fence_chooses_the_columns() {
    let book = Folder::book();
    book.verify("table --columns answer,title").is(0, "| Answer | Puzzle |\n");
    book.verify("table --format csv").is(0, "No.,Puzzle,Answer,Carried,Confirmed by,Wording\n");
    book.replace("chapters/farm.md", "verify: table", "verify: table columns title, carried");
    book.verify("update").is(0, "+| Puzzle | Carried |\n");
    book.replace("chapters/farm.md", "title, carried", "weight");
    book.verify("update").is(1, "`weight` is no column");
}
