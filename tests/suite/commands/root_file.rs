//! The root file decides what the book is, and the pages decide its order and its numbers.

use crate::support::folder::Folder;

const PREAMBLE: &str = "\\documentclass{article}\\input{values}\\begin{document}\n";
const OTHERS: &str = "\\input{chapters/others}\n";

/// The titles and answers of the road, which come first in the LaTeX book.
pub const ROAD: [(&str, &str); 7] = [
    ("The Monk's Puzzle", "2926 ways"),
    ("The Dyer's Puzzle", "18,816"),
    ("The Parson's Puzzle", "he walks round the source"),
    ("The Squire's Puzzle", "by the eye"),
    ("The Manciple's Puzzle", "7 coins to the Miller and 1 to the Weaver"),
    ("Five Ways to Vote", "A, B, C, D and E"),
    ("Quadrilaterals", "16"),
];

/// The sample book in LaTeX. The road's solutions are at the back, each under a heading that is
/// made from its number.
pub fn latex_book(heading: fn(usize) -> String) -> Folder {
    let book = Folder::book();
    for chapter in ["farm", "garden", "road"] {
        std::fs::remove_file(book.path(format!("chapters/{chapter}.md"))).unwrap();
    }
    std::fs::remove_dir_all(book.path("snapshots")).unwrap();
    let (mut questions, mut solutions) = (String::new(), "\\section*{Solutions}\n".to_owned());
    for (number, (title, answer)) in (1..).zip(ROAD) {
        questions += &format!("\\section{{{title}}}\\label{{p{number}}}\nWhat is it?\n\n");
        solutions += &format!("{}\n\nAnswer: {answer}.\n\n", heading(number));
    }
    book.write("chapters/questions.tex", questions);
    book.write("chapters/solutions.tex", solutions);
    book.write(
        "chapters/others.tex",
        "\\section*{The Farmer's Field}\nIt is 54 each way.\n\nAnswer: 2916.\n\n\
         \\section*{Fair Shares}\nAnswer: 7, 1, 2/3 and A.\n\n\\section*{The Reckoning}\nAnswer: 2917.\n\n\
         \\section*{The Plot}\nAnswer: 9.\n\n\\section*{The Reckoning}\nAnswer: 10.\n",
    );
    let body = format!("\\input{{chapters/questions}}\n{OTHERS}\\input{{chapters/solutions}}\n");
    book.write("book.tex", format!("{PREAMBLE}{body}\\end{{document}}\n"));
    book.verify("update").is(0, "values.tex");
    book.verify("check").is(0, "Passed");
    book
}

pub fn by_number(number: usize) -> String {
    format!("\\subsection*{{Solution {number}}}")
}

pub fn by_reference(number: usize) -> String {
    format!("\\subsection*{{Solution to \\ref{{p{number}}}}}")
}

fn swap_the_first_two(book: &Folder) {
    let questions = book.read("chapters/questions.tex");
    let mut sections: Vec<&str> = questions.split_inclusive("\n\n").collect();
    sections.swap(0, 1);
    book.write("chapters/questions.tex", sections.concat());
}

#[test]
fn the_values_of_the_root_file_are_kept_fresh() {
    let book = latex_book(by_number);
    book.replace("chapters/others.tex", "54 each", "\\farmFieldSide{} each");
    book.replace("chapters/others.tex", "2916", "\\farmFieldArea{}");
    book.verify("check").is(0, "Passed");
    book.at_side(55, "check").is(1, "values.tex is stale");
    book.at_side(55, "update").is(0, "wrote values.tex");
    assert!(book.read("values.tex").contains("3025"));
}

#[test]
fn a_question_or_a_solution_that_is_not_printed_is_an_error() {
    let book = latex_book(|number| format!("\\subsection*{{{}}}", ROAD[number - 1].0));
    let root = book.read("book.tex");
    for part in ["questions", "solutions"] {
        book.write("book.tex", root.replace(&format!("\\input{{chapters/{part}}}"), ""));
        let complaint = format!("does not print the section of road/dyer at chapters/{part}.tex");
        book.verify("check").is(1, &complaint);
    }
    book.write("book.tex", root);
    book.write("chapters/draft.tex", "\\section{The Dyer's Puzzle}\nAnswer: 5.\n");
    book.verify("check").is(0, "Passed");
    book.write("chapters/road.md", "# A Knot\n<!-- verify: not computed: a pun -->\nAnswer: no.\n");
    book.verify("check").is(1, "does not print the section of road/a-knot");
}

#[test]
fn a_book_has_one_root_file() {
    let book = latex_book(by_number);
    book.write("book.typ", "");
    book.verify("check").is(2, "book.tex and book.typ");
}

#[test]
fn the_tables_follow_the_order_and_the_numbers_of_the_page() {
    let book = latex_book(by_reference);
    book.verify("accept").is(0, "");
    let rows = |book: &Folder| book.read("chapters/tables/answers.md");
    assert!(
        rows(&book).find("| 2 | The Dyer").unwrap() < rows(&book).find("| 17 | The Far").unwrap()
    );
    swap_the_first_two(&book);
    book.verify("check").is(1, "answers.tex is stale");
    book.verify("update").is(0, "wrote");
    assert!(
        rows(&book).find("| 1 | The Dyer").unwrap() < rows(&book).find("| 2 | The Monk").unwrap()
    );
    book.verify("check").is(0, "Passed");
    book.verify("accept").is(0, "nothing new");
    book.verify("run 1").is(0, "18816");
}

#[test]
fn a_solution_under_a_number_is_that_of_the_puzzle_which_has_the_number() {
    let book = latex_book(by_number);
    swap_the_first_two(&book);
    book.verify("check").is(1, "wrong answer in road/dyer");
}

#[test]
fn solutions_are_found_by_number_in_another_file_but_not_in_another_book() {
    let book = Folder::book();
    book.replace(
        "chapters/road.md",
        "## The Dyer's Puzzle\n\n**Answer:** 18,816.",
        "## 4. The Dyer's Puzzle\n\nWhat?",
    );
    book.write("chapters/back.md", "# Solutions\n\n## Solution 4\n\n**Answer:** 18,861.\n");
    book.verify("check").is(1, "wrong answer in road/dyer");
    book.write("other.md", book.read("chapters/back.md"));
    book.verify("check other.md").is(0, "0 wrong");
}

#[test]
fn a_second_solution_stays_with_its_puzzle() {
    let book = Folder::book();
    let second = "## 1. The Monk's Puzzle\n\n### Solution 17\n\n**Answer:** 2926 ways.";
    book.replace("chapters/road.md", "## The Monk's Puzzle\n\n**Answer:** 2926 ways.", second);
    let claims = book.verify("check --format json").json()["claims"].clone();
    let answer =
        claims.as_array().unwrap().iter().find(|claim| claim["text"].to_string().contains("2926"));
    assert_eq!(answer.unwrap()["puzzle"], "road/monk");
}

#[test]
fn a_number_that_disagrees_or_is_used_twice_is_an_error() {
    let book = Folder::book();
    let farm = book.read("chapters/farm.md");
    for number in ["7.", "Puzzle 7.", "7", "No. 7:", "Problem 7 –", "#7"] {
        book.write("chapters/farm.md", farm.replace("## No. 17.", &format!("## {number}")));
        book.verify("check").is(1, "farm/field is No. 17, not No. 7");
    }
    book.write("chapters/farm.md", farm.replace("## Fair", "## 17. Fair"));
    book.verify("check").is(1, "farm/shares cannot be No. 17, since farm/field is");

    let book = latex_book(|number| format!("\\subsection*{{{number}. {}}}", ROAD[number - 1].0));
    swap_the_first_two(&book);
    book.verify("check").is(1, "road/monk is No. 2, not No. 1");
    book.replace("chapters/others.tex", "\\section*{The Farmer", "\\section{The Farmer");
    book.verify("check").is(1, "farm/field is No. 17, not No. 8");
}

#[test]
fn a_typst_book_is_numbered_and_referred_to_in_the_same_way() {
    let book = Folder::book();
    let road =
        ROAD.iter().enumerate().map(|(i, (title, _))| format!("= {title} <p{i}>\nWhat?\n\n"));
    let back = ROAD.iter().enumerate().map(|(i, (_, answer))| {
        format!("#heading(numbering: none)[Solution to @p{i}]\nAnswer: {answer}.\n\n")
    });
    let text: String = road.chain(back).collect();
    book.write("book.typ", format!("#set heading(numbering: \"1.\")\n{text}"));
    book.verify("table --chapter road").is(0, "| 7 | Quadrilaterals");
    book.replace("book.typ", "Answer: 16", "Answer: 61");
    book.verify("check --chapter road")
        .is(1, "wrong answer in road/quadrilaterals")
        .is(1, "1 wrong");
}

#[test]
fn a_table_with_no_seal_is_still_ours_when_the_page_numbers_it_anew() {
    let book = Folder::book();
    let table = book.verify("table --chapter road --columns number,title").out;
    let fence = format!(
        "\n<!-- verify: table columns number, title -->\n\n{table}\n<!-- verify: end -->\n"
    );
    let road = book.read("chapters/road.md").replace("## The Dyer", "## 2. The Dyer");
    book.write("chapters/road.md", road + "\n# Answers\n" + &fence);
    book.verify("update").is(0, "| 2 | The Dyer");
}

#[test]
fn one_chapter_is_checked_without_the_others() {
    let book = Folder::book();
    let includes =
        ["farm", "garden", "road"].map(|it| format!("{{{{< include chapters/{it}.md >}}}}\n\n"));
    book.write("book.md", includes.concat());
    book.replace("chapters/farm.md", "# The Farm\n", "# The Farm\n\nSo 2 + 2 = 5.\n");
    // At this side the farm's table is stale, which only solving the farm would show.
    book.at_side(55, "check --chapter road").is(0, "Passed");
    book.at_side(55, "check --chapter farm").is(1, "it comes to 4").is(1, "table");
}

#[test]
fn what_includeonly_leaves_out_is_not_printed() {
    let book = latex_book(|number| format!("\\subsection*{{{}}}", ROAD[number - 1].0));
    let root = book.read("book.tex").replace("\\input{chapters", "\\include{chapters");
    let only = "\\includeonly{chapters/questions, chapters/others}\\begin{document}";
    book.write("book.tex", root.replace("\\begin{document}", only));
    book.verify("check").is(1, "does not print the section of road/dyer at chapters/solutions.tex");
}

#[test]
fn no_edition_loses_struck_text() {
    let book = Folder::book();
    book.replace("chapters/road.md", "# The Road\n", "# The Road\n\nIt is ~~long~~ short.\n");
    book.verify("build --format html").is(2, "chapters/road.md:3: struck-out text");
}
