//! `verify values`, and the manuscripts that use them.

use crate::support::folder::Folder;

#[test]
fn every_answer_fact_and_parameter_has_a_name() {
    let book = Folder::book();
    let values = book.verify("values --format json").is(0, "").json();
    let names = ["monkWays", "monkOthers", "farmFieldSide", "sharesLeft"];
    assert_eq!(names.map(|name| &values[name]), ["2926", "1, 511", "54", "2/3"]);
    book.verify("values --format latex").is(0, "\\newcommand{\\monkWays}{2926}");
    book.verify("values --format typst").is(0, "#let monkWays = ");
}

#[test]
fn a_manuscript_that_uses_them_is_kept_fresh_and_is_checked() {
    let manuscripts = [
        (
            "a.tex",
            "\\input{values}\n\\section{The Farmer's Field}\nAnswer: \\farmFieldArea{} square yards\n",
        ),
        (
            "a.typ",
            "#import \"values.typ\": *\n== The Farmer's Field\n\nAnswer: #farmFieldArea square yards\n",
        ),
    ];
    for (name, text) in manuscripts {
        let folder = Folder::empty();
        folder.write(name, text);
        folder.verify(&format!("update {name}")).is(0, "created values.");
        folder.verify(&format!("check --strict {name}")).is(0, "1 confirmed");
        folder.at_side(20, &format!("check {name}")).is(1, "printed 2916, computed 400");
        folder.at_side(20, &format!("update {name}")).is(0, "wrote values.");
        folder.at_side(20, &format!("check --strict {name}")).is(0, "1 confirmed");
    }
}
