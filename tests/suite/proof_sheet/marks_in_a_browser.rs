//! What the marks and the notes show in a real browser.

use itertools::Itertools;
use serde_json::{Value, json};

use crate::support::chromium::Browser;
use crate::support::folder::{FARM, Folder};

fn open(folder: &Folder, arguments: &str, status: i32) -> Browser {
    folder.verify(&format!("proof {arguments} --output sheet.html")).is(status, "Wrote");
    Browser::open(&folder.path("sheet.html"), 1200, true)
}

/// An expression in `it`, for each element that a selector finds.
fn each(browser: &mut Browser, selector: &str, expression: &str) -> Value {
    browser
        .evaluate(&format!("[...document.querySelectorAll({selector:?})].map(it => {expression})"))
}

fn texts(browser: &mut Browser, selector: &str) -> Value {
    each(browser, selector, "it.textContent.replace(/\\s/g, '')")
}

#[test]
#[ignore = "it needs Chromium; .ci/run installs that, and runs it"]
fn a_matrix_is_marked_and_quoted_whole_and_its_wrong_entry_stands_out() {
    let folder = Folder::empty();
    let columns = r"\[\begin{pmatrix}1\\2\\3\end{pmatrix}+\begin{pmatrix}4\\5\\6\end{pmatrix}=\begin{pmatrix}5\\7\\10\end{pmatrix}\]";
    for (name, text, whole, entry) in [
        ("a.tex", columns, "(123)+(456)=(5710)", "10"),
        ("a.typ", "$ mat(2, 5; 6, 8) = 2 mat(1, 2; 3, 4) $", "(2568)=2(1234)", "5"),
        ("a.md", "So $(1, 2) + (3, 4) = (4, 7)$.", "(1,2)+(3,4)=(4,7)", "7"),
    ] {
        folder.write(name, text);
        let browser = &mut open(&folder, name, 1);
        assert_eq!(texts(browser, ".claim"), json!([format!("{whole}✗")]));
        assert_eq!(texts(browser, ".notes .quoted"), json!([whole]));
        assert_eq!(texts(browser, ".claim .at-fault"), json!([entry]));
        assert_eq!(
            each(browser, ".at-fault", "getComputedStyle(it).color"),
            json!(["rgb(255, 255, 255)"])
        );
        let claim = &folder.verify(&format!("check {name}")).out;
        assert!(claim.contains(&format!(" {} the ", "^".repeat(entry.len()))), "{claim}");
    }
}

#[test]
#[ignore = "it needs Chromium; .ci/run installs that, and runs it"]
fn whatever_fails_the_book_is_red_counted_and_explained() {
    for (old, new, marked, why) in [
        (
            "| Fair Shares",
            "| Fair Shores",
            "FairShores",
            "the computed table has “Fair Shares” here",
        ),
        ("two oaks", "3 oaks", "3", "changed number: printed 3, but"),
        ("long walk", "walk of 7 hours", "7", "added number"),
    ] {
        let book = Folder::book();
        book.replace(FARM, old, new);
        let browser = &mut open(&book, "", 1);
        let red = each(browser, ".notes li", "getComputedStyle(it.querySelector('.badge')).color");
        let red = red.as_array().unwrap().iter().filter(|it| *it == "rgb(179, 18, 27)").count();
        let headline = browser.evaluate("document.querySelector('.outcome').innerText");
        assert!(
            headline.as_str().unwrap().starts_with(&format!("Failed: {red} wrong,")),
            "{headline}"
        );
        let marks = texts(browser, ".claim.wrong").to_string();
        assert!(marks.contains(marked), "{marks}");
        let listed = browser.evaluate("document.getElementById('attention').innerText").to_string();
        assert!(listed.contains(why), "{listed}");
        assert_eq!(browser.evaluate("document.body.innerText.includes('`verify ')"), false);
    }
}

#[test]
#[ignore = "it needs Chromium; .ci/run installs that, and runs it"]
fn no_badge_reads_as_a_sign() {
    let folder = Folder::empty();
    folder.write("a.md", r"$\odd{3}+9=100$");
    let browser = &mut open(&folder, "a.md", 0);
    assert_eq!(texts(browser, "article .unread .badge"), json!(["⚑", "⚑"]));
    let is_sign = r"/[\p{Dash}\p{Math_Symbol}\p{Number}]/u.test(it.textContent)";
    assert_eq!(each(browser, ".legend .badge", is_sign), json!(vec![false; 6]));
}

#[test]
#[ignore = "it needs Chromium; .ci/run installs that, and runs it"]
fn a_long_formula_in_a_note_can_be_read_in_print() {
    let folder = Folder::empty();
    let fraction = |last: u32| format!("$\\frac{{{}}}{{2}}=1$", (1..=last).join("+"));
    folder.write("a.md", [9, 12, 15, 40].map(fraction).join("\n\n"));
    let browser = &mut open(&folder, "a.md", 1);
    browser.resize(700);
    browser.call("Emulation.setEmulatedMedia", json!({"media": "print"}));
    let sizes = each(browser, ".notes math", "parseFloat(getComputedStyle(it).fontSize)");
    let least = sizes.as_array().unwrap().iter().filter_map(Value::as_f64).reduce(f64::min);
    assert!(least >= Some(8.0), "{sizes}");
    assert_eq!(
        each(browser, ".notes", "it.scrollWidth > it.clientWidth + 1"),
        json!(vec![false; 4])
    );
}
