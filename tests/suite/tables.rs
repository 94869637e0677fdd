use verify::internal::TableFormat;
use verify::prelude::*;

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
