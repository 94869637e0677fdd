//! The web edition, and the proof sheet of a book whose solutions are at the back.

use dom_query::Document;

use super::root_file::{ROAD, by_number, by_reference, latex_book};
use crate::support::folder::Folder;

fn edition(book: &Folder) -> Document {
    book.verify("build --format html").is(0, "Wrote book.html");
    let page = Document::from(book.read("book.html"));
    assert!(!page.select("script, details[open], .claim, .notes").exists());
    assert_links_land(&page);
    page
}

fn assert_links_land(page: &Document) {
    for link in page.select("a").iter() {
        let address = link.attr("href").unwrap();
        assert_eq!(page.select(&address).length(), 1, "{address}");
    }
}

fn text(page: &Document, selector: &str) -> String {
    page.select(selector).text().to_string()
}

/// What can be read with everything folded.
fn unfolded(page: &Document) -> String {
    let page = Document::from(page.html());
    page.select("details").remove();
    text(&page, "body")
}

/// The fold that holds some words.
fn fold(page: &Document, words: &str) -> String {
    let mut folds = page.select("details.solution").iter().map(|it| it.text().to_string());
    folds.find(|it| it.contains(words)).expect(words)
}

#[test]
fn a_failing_book_makes_nothing_and_keeps_the_old_page() {
    let book = Folder::book();
    book.at_side(55, "build --format html").is(1, "Nothing was built");
    assert!(!book.path("book.html").exists());
    edition(&book);
    let old = book.read("book.html");
    book.replace("chapters/road.md", "18,816", "18,861");
    book.verify("build --format html").is(1, "Nothing was built");
    assert_eq!(book.read("book.html"), old);
}

#[test]
fn only_a_web_edition_is_written_over() {
    let book = Folder::book();
    edition(&book);
    edition(&book);
    book.verify("proof --output book.html").is(2, "not written over");
    book.write("book.html", "<!DOCTYPE html><p>Mine");
    book.verify("build --format html").is(2, "not written over");
    assert_eq!(book.read("book.html"), "<!DOCTYPE html><p>Mine");
}

#[test]
fn solutions_and_tables_of_answers_are_folded() {
    let book = Folder::book();
    book.replace(
        "chapters/road.md",
        "**Answer:** 18,816.",
        "How many lilies?\n**Solution.** Count.\n\n**Answer:** 18,816.",
    );
    let riddle = "\n## A Knot\n<!-- verify: not computed: a pun -->\nWhy?\n\nAnswer: frayed.\n";
    let table = "\n## Answers\n\n<!-- verify: table -->\n<!-- verify: end -->\n";
    book.write("chapters/road.md", book.read("chapters/road.md") + riddle + table);
    std::fs::remove_dir_all(book.path("snapshots")).unwrap();
    book.verify("update").is(0, "");
    let page = edition(&book);
    let open = unfolded(&page);
    assert!(open.contains("How many lilies?") && open.contains("Why?"), "{open}");
    for secret in ["18,816", "18816", "Count.", "2926", "frayed", "Answer:"] {
        assert!(!open.contains(secret), "{secret} in {open}");
    }
    assert!(text(&page, "details.answers").contains("2926"));
    assert!(fold(&page, "frayed").ends_with("Not computed: a pun."));
    assert!(fold(&page, "2926").contains("Found once, by a program: stating it."));
    assert!(fold(&page, "2,916").contains("more than one way: squaring; and adding odd numbers."));
    assert_eq!(text(&page, "header"), "Puzzles");
}

#[test]
fn a_markdown_book_has_the_title_page_of_its_front_matter() {
    let book = Folder::book();
    let chapters =
        ["farm", "garden", "road"].map(|it| format!("{{{{< include chapters/{it}.md >}}}}\n\n"));
    let front = "---\ntitle: Odds & Ends\nsubtitle: A *few*\nauthor: [Ann, <script>]\n---\n\n";
    book.write("book.md", front.to_owned() + &chapters.concat());
    book.verify("update").is(0, "");
    let page = edition(&book);
    assert_eq!(text(&page, "header"), "Odds & EndsA fewAnn, <script>");
    assert!(!text(&page, "main, nav").contains("Odds"));
}

#[test]
fn a_latex_solution_at_the_back_is_folded_and_linked_both_ways() {
    let book = latex_book(by_reference);
    let front = "\\newcommand{\\us}{Ann}\\title{Odds \\& Ends}\\author{\\us \\and Bo}\\begin{document}\\maketitle";
    book.replace("book.tex", "\\begin{document}", front);
    book.replace("chapters/others.tex", "Shares}", "Shares}\\label{fair}");
    book.replace(
        "chapters/others.tex",
        "each way.",
        "each way. See \\ref{fair} and \\cite{dudeney}.",
    );
    let page = edition(&book);
    assert_eq!(text(&page, "header h1"), "Odds & Ends");
    assert!(text(&page, ".author").starts_with("Ann") && text(&page, ".author").ends_with("Bo"));
    let open = text(&page, "main");
    assert!(!open.contains("Odds") && !open.contains("Ann"), "{open}");
    assert!(open.contains("See “Fair Shares” and [dudeney]."), "{open}");
    assert!(!unfolded(&page).contains("18,816"));
    assert_linked_both_ways(&page);
}

fn assert_linked_both_ways(page: &Document) {
    let ways: Vec<_> = page.select(".ways a").iter().collect();
    assert_eq!(ways.len(), 2 * ROAD.len());
    let under = |link: usize| {
        let target = page.select(&ways[link].attr("href").unwrap());
        target.next_sibling().text().to_string()
    };
    assert!(under(1).starts_with("Solution") && under(1).ends_with('2'), "{}", under(1));
    assert!(under(ROAD.len() + 1).contains("Dyer"));
    assert!(text(page, "#contents").contains("2 (The Dyer's Puzzle)"));
}

#[test]
fn the_proof_sheet_says_whose_solution_it_is() {
    for heading in [by_number, by_reference] {
        let book = latex_book(heading);
        book.verify("proof").is(0, "");
        let page = Document::from(book.read("proof.html"));
        assert_links_land(&page);
        assert_linked_both_ways(&page);
        assert_eq!(page.select("#puzzles a").length(), 2 * ROAD.len());
    }
}

#[test]
fn a_typst_book_has_an_edition() {
    let book = latex_book(by_number);
    for file in
        ["book.tex", "chapters/questions.tex", "chapters/solutions.tex", "chapters/others.tex"]
    {
        std::fs::remove_file(book.path(file)).unwrap();
    }
    let road =
        ROAD.map(|(title, answer)| format!("= {title}\nWhat is $x^2$?\n\nAnswer: {answer}.\n\n"));
    let others = "= The Farmer's Field\nIt is 54 each way.\n\nAnswer: 2916.\n\n\
        = Fair Shares\nAnswer: 7, 1, 2/3 and A.\n\n= The Reckoning\nAnswer: 2917.\n\n\
        = The Plot\nAnswer: 9.\n\n= The Reckoning\nAnswer: 10.\n\n= Answers\n#include \"chapters/tables/answers.typ\"\n";
    let front = "#set document(title: [Odds and Ends], author: (\"Ann\", \"Bo\"))\n";
    book.write("book.typ", format!("{front}{}{others}", road.concat()));
    book.verify("update").is(0, "");
    let page = edition(&book);
    assert_eq!(text(&page, "header"), "Odds and EndsAnn, Bo");
    assert!(page.select("math msup").exists() && text(&page, "details.answers").contains("2926"));
    assert!(!unfolded(&page).contains("2926"));
}

#[cfg(unix)]
#[test]
#[ignore = "needs Chromium and pdftotext"]
fn a_solution_opens_by_the_keyboard_on_a_phone_with_scripts_off() {
    let book = latex_book(by_number);
    edition(&book);
    let mut browser = crate::support::chromium::Browser::open(&book.path("book.html"), 390, false);
    book.write("printed.pdf", browser.print());
    let mut reader = std::process::Command::new("pdftotext");
    let printed = reader.arg(book.path("printed.pdf")).arg("-").output().unwrap().stdout;
    assert!(String::from_utf8_lossy(&printed).contains("2926 ways"));

    let is_shown = "document.body.innerText.includes('2916')";
    assert_eq!(browser.evaluate(is_shown), false);
    let reached = (0..100).any(|_| {
        browser.press("Tab");
        browser.evaluate("document.activeElement.tagName") == "SUMMARY"
    });
    assert!(reached);
    browser.press(" ");
    assert_eq!(browser.evaluate(is_shown), true);
    assert_eq!(browser.evaluate("document.documentElement.scrollWidth <= 390"), true);
}
