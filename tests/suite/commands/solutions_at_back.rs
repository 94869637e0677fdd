//! `new`, `move` and `remove` keep the solutions at the back, in order and under the right numbers.

use super::root_file::{by_number, by_reference, latex_book};
use crate::support::folder::Folder;

const SOLUTIONS: &str = "chapters/solutions.tex";

/// The LaTeX book, with the garden's manuscript as an empty chapter after the road.
fn book(heading: fn(usize) -> String) -> Folder {
    let book = latex_book(heading);
    for (old, new) in
        [("road.md", "questions.tex"), ("farm.md", "others.tex"), ("garden.md", "more.tex")]
    {
        book.replace("verify/main.rs", old, new);
    }
    book.write("chapters/more.tex", "\\part*{More}\n");
    book.replace(
        "book.tex",
        "{chapters/questions}\n",
        "{chapters/questions}\n\\input{chapters/more}\n",
    );
    book.commit();
    book
}

#[track_caller]
fn has(book: &Folder, heading: String, rest: &str) {
    let text = book.read(SOLUTIONS);
    assert!(text.contains(&format!("{heading}\n\n{rest}")), "{text}");
}

#[test]
fn a_new_solution_goes_to_the_back_in_the_style_of_the_others() {
    let by_label = "\\subsection*{Solution to \\ref{road:abbot}}".to_owned();
    for (book, heading) in [(book(by_number), by_number(8)), (book(by_reference), by_label)] {
        book.verify("new puzzle road/abbot").is(0, "wrote chapters/solutions.tex");
        has(&book, format!("Answer: 16.\n\n{heading}"), "It shows why.");
        assert!(!book.read("chapters/questions.tex").contains("Answer"));
    }
}

#[test]
fn a_moved_puzzle_keeps_its_solution_at_the_back() {
    for (heading, monk, dyer) in [(by_number as fn(usize) -> String, 7, 1), (by_reference, 1, 2)] {
        let book = book(heading);
        book.verify("move monk garden").is(0, "among the solutions");
        assert!(book.read("chapters/more.tex").contains("Monk"));
        assert!(!book.read("chapters/more.tex").contains("Answer"));
        has(&book, format!("Answer: 16.\n\n{}", heading(monk)), "Answer: 2926");
        has(&book, heading(dyer), "Answer: 18,816");
    }
}

#[test]
fn a_removal_takes_both_sections_and_renumbers_the_rest() {
    for (heading, parson) in [(by_number as fn(usize) -> String, 2), (by_reference, 3)] {
        let book = book(heading);
        book.verify("remove dyer").is(0, "removed chapters/solutions.tex:");
        assert!(!book.read(SOLUTIONS).contains("18,816"));
        assert!(!book.read("chapters/questions.tex").contains("Dyer"));
        has(&book, heading(parson), "Answer: he walks");
    }
}

#[test]
fn a_number_that_cannot_be_rewritten_stops_the_change() {
    let book = book(by_number);
    book.replace("book.tex", "\\begin", "\\newcommand{\\last}{7}\\begin");
    book.replace(SOLUTIONS, "Solution 7", "Solution \\last");
    let before = book.contents();
    for command in ["remove dyer", "move dyer garden"] {
        book.verify(command).is(2, "misnumbered");
    }
    assert!(before == book.contents());
}

#[test]
fn a_chapter_goes_with_its_solutions_if_git_holds_it() {
    let book = book(by_reference);
    book.write("verify/road/notes.txt", "Mine.");
    book.verify("remove road").is(2, "git could not give back verify/road/notes.txt");
    book.commit();
    book.verify("remove road").is(0, "removed chapters/questions.tex");
    assert_eq!(book.read(SOLUTIONS).trim(), "\\section*{Solutions}");
    for (file, name) in
        [("book.tex", "questions"), ("Cargo.toml", "road"), ("verify/main.rs", "road")]
    {
        assert!(!book.read(file).contains(name), "{file}");
    }
    book.verify("new chapter road").is(0, "created chapters/road.tex");
}
