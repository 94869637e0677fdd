//! Grids and lists: as values, between markers, and as an author types them.

use verify::internal::{Book, Entry, Evidence, Manuscript, Source, read, stale_fences};
use verify::prelude::*;

use crate::sample::puzzles::chapter;
use crate::support::checking::{review, verdicts};
use crate::support::pages::Files;

#[derive(Parser)]
struct Square {
    #[arg(long, default_value = "1./..")]
    givens: Grid,
}

impl Puzzle for Square {
    const TITLE: &str = "A Square";

    fn solve(&self) -> Result<Report> {
        let first = self.givens.number((1, 1)).context("the corner must be given")?;
        let square = Grid::new([[first, 3 - first], [3 - first, first]]);
        Ok(Report::by("looking")
            .answer("square", square.with_boxes(1, 1).shaded([(2, 1)]))
            .found_again("counting", "square", Grid::from_rows_of(2, [1, 2, 2, 1])))
    }
}

#[derive(Parser)]
struct Clues {}

impl Puzzle for Clues {
    const TITLE: &str = "Some Clues";

    fn solve(&self) -> Result<Report> {
        let clues =
            ["Ann's 17 is *not* 5% of $x_1 & #2.", "1. [Bob] <b> \\ \"so\"", "# 2 + 2 = 5", "- a"];
        let plan: Grid = "53..7./6..195/.98.../....../4..8.3/7...2.".parse().unwrap();
        Ok(Report::by("looking")
            .answer("ways", 1)
            .fact("plan", plan.with_boxes(2, 3).shaded([(1, 1), (4, 4)]))
            .list("clues", clues)
            .no_second_method("it is a fixture"))
    }
}

fn book() -> Book {
    let entries =
        vec![Entry::puzzle::<Square>("g/square.rs"), Entry::puzzle::<Clues>("g/clues.rs")];
    Book::new(vec![chapter("g", "", entries)])
}

fn heading(name: &str, title: &str) -> String {
    match name {
        "a.tex" => format!("\\section{{{title}}}"),
        "a.typ" => format!("== {title}"),
        _ => format!("## {title}"),
    }
}

fn marker(name: &str, says: &str) -> String {
    match name {
        "a.tex" => format!("% verify: {says}\n"),
        "a.typ" => format!("// verify: {says}\n"),
        _ => format!("<!-- verify: {says} -->\n"),
    }
}

fn fence(name: &str, asks: &str) -> String {
    marker(name, &format!("table {asks}")) + &marker(name, "end")
}

fn square(name: &str, question: &str, solution: &str) -> String {
    let heading = heading(name, "A Square");
    format!(
        "{heading}\n\nFill it in.\n\n{question}\n\nSolution. Look.\n\nAnswer: the grid below.\n\n{solution}\n"
    )
}

fn checked(name: &str, text: &str) -> String {
    verdicts(&review(&book(), &[(name, text)], true).files[0].findings)
}

fn updated(name: &str, text: &str) -> String {
    let (book, mut text) = (book(), text.to_owned());
    let manuscript = Manuscript::new(read(Source::new(name, &text), &book), &book, None);
    let (stale, problems) = stale_fences(&book, &manuscript, &Files(&[]));
    assert!(problems.is_empty(), "{problems:?}");
    stale.into_iter().rev().for_each(|it| text.replace_range(it.inside, &it.fresh));
    text
}

/// Each way to type a grid, with `A` to `D` for its cells, and its blank.
const TYPED: [(&str, &str, &str); 10] = [
    ("a.md", "| A | B |\n|-|-|\n| C | D |", ""),
    ("a.md", "| | |\n|-|-|\n| A | B |\n| C | D |", "."),
    ("a.md", "```\nAB\nCD\n```", "."),
    ("a.md", "```\nA | B\n--+--\nC | D\n```", "_"),
    ("a.md", "$$\\begin{pmatrix} A & B \\\\ C & D \\end{pmatrix}$$", "\\cdot"),
    (
        "a.tex",
        "\\begin{tabular}{|c|c|}\\hline A & B \\\\ \\hline C & D \\\\ \\hline\\end{tabular}",
        "",
    ),
    ("a.tex", "\\[\\begin{array}{cc} A & B \\\\ C & D \\end{array}\\]", "."),
    ("a.tex", "\\begin{verbatim}\nA B\nC D\n\\end{verbatim}", "."),
    ("a.typ", "#table(columns: 2, [A], [B], [C], [D])", ""),
    ("a.typ", "$ mat(A, B; C, D) $", "dot"),
];

fn filled((_, form, blank): (&str, &str, &str), cells: &str) -> String {
    "ABCD".chars().zip(cells.chars()).fold(form.to_owned(), |form, (place, cell)| {
        form.replace(place, &cell.to_string().replace('.', blank))
    })
}

#[test]
fn a_typed_grid_is_checked_cell_by_cell() {
    let cases = [("1...", "1221", "CCC"), (".1..", "1221", "WWCC"), ("1...", "1222", "CWW")];
    let wrong = iproduct!(TYPED, cases).filter_map(|(form, (givens, answer, expected))| {
        let text = square(form.0, &filled(form, givens), &filled(form, answer));
        let found = checked(form.0, &text);
        (found != expected).then(|| format!("{form:?} {givens} {answer}: {found}"))
    });
    assert_eq!(wrong.collect_vec(), [""; 0]);
}

#[test]
fn a_wrong_cell_is_pointed_at_and_no_cell_is_in_the_ledger() {
    let (book, text) =
        (book(), square("a.md", &filled(TYPED[0], "1..7"), &filled(TYPED[4], "1221")));
    let review = review(&book, &[("a.md", &text)], true);
    let file = &review.files[0];
    let claim = &file.findings.claims[0];
    assert_eq!(&file.manuscript.document.text[claim.range.clone()], "7");
    let Evidence::Grid { fault, .. } = &claim.evidence else { panic!("{:?}", claim.evidence) };
    assert_eq!(fault.as_deref(), Some("row 2, column 2: printed 7, computed a blank"));
    assert!(review.accounts[0].ledger().lines.is_empty());
}

#[test]
fn no_guess_ties_a_grid() {
    let [givens, answer, other] = ["1...", "1221", "...."].map(|cells| filled(TYPED[2], cells));
    let mark = |says: &str| marker("a.md", says);
    let cases = [
        ("", answer.clone(), "CC!"),
        (&givens, String::new(), "CW"),
        (&answer, givens.clone(), "WWWWWWW"),
        (&givens, format!("{other}\n\n{answer}"), "CW"),
        (&givens, format!("{other}\n\n{}{answer}", mark("grid square")), "CCC"),
        (&givens, format!("{}```\n122\n```", mark("grid square")), "CWW"),
        (&givens, format!("{}{answer}", mark("grid sqare")), "CCC!"),
        ("", format!("{}{givens}\n\n{answer}", mark("grid givens")), "CCC!"),
    ];
    for (question, solution, expected) in cases {
        let text = square("a.md", question, &solution);
        assert_eq!(checked("a.md", &text), expected, "{text}");
    }
}

#[test]
fn an_answer_line_must_point_to_its_grid() {
    let text = square("a.md", &filled(TYPED[0], "1..."), &filled(TYPED[0], "1221"));
    let lines =
        [("the grid below:", "CCC"), ("", "CCC"), ("the grid above.", "CWC"), ("none.", "CMC")];
    for (line, expected) in lines {
        assert_eq!(checked("a.md", &text.replace("the grid below.", line)), expected, "{line}");
    }
}

#[test]
fn grids_and_lists_are_written_between_markers() {
    for name in ["a.md", "a.tex", "a.typ"] {
        let clues = format!(
            "\n{}\n\nWho?\n\nSolution. Look.\n\nAnswer: 1\n\n",
            heading(name, "Some Clues")
        );
        assert_eq!(checked(name, &clues), "C!", "{name}");
        let empty = square(name, &fence(name, "square: givens"), &fence(name, "square: square"))
            + &clues
            + &fence(name, "clues: clues")
            + &fence(name, "clues: plan");
        assert_eq!(checked(name, &empty), "WC!!!!", "{name}");
        let text = updated(name, &empty);
        assert_eq!(checked(name, &text), "CC", "{text}");
        assert_eq!(updated(name, &text), text);
        assert_eq!(checked(name, &text.replace("17 is", "18 is")), "CC!", "{name}");
        // Without its markers, each must read back as just what the report has.
        let copy = text.lines().filter(|line| !line.contains("verify")).join("\n");
        assert_eq!(checked(name, &copy), "CCCCC", "{copy}");
    }
}

#[test]
fn a_grid_is_typed_as_it_is_shown() {
    for text in ["53./6.A", "10 . / -3 ab", "10, / 20,"] {
        assert_eq!(text.parse::<Grid>().unwrap().to_string(), text);
    }
    assert_eq!(
        "1,,3/4 5, 6".parse(),
        Ok(Grid::new([[Some(1), None, Some(3)], [4, 5, 6].map(Some)]))
    );
    assert_eq!("12/3".parse::<Grid>(), Err("row 2 is 1 wide, but row 1 is 2 wide".into()));
    assert!("".parse::<Grid>().is_err());
    assert_eq!(Grid::new([[1]]).number((0, i32::MIN)), None);
}

#[test]
fn a_report_shows_and_compares_them() {
    let book = book();
    let shown = book.entries().map(|entry| book.solved(entry).to_string()).join("");
    for part in
        ["a grid, 2 by 2\n", "[2] |  1\n", "List: clues\n  1. Ann's 17", "found twice  square"]
    {
        assert!(shown.contains(part), "{part}\n{shown}");
    }
    let first = || Report::by("a").answer("g", Grid::new([[1, 2]]));
    for other in [Grid::new([[2, 1]]), Grid::new([[1], [2]]), Grid::new([[Some(1), None]])] {
        assert!(format!("{:?}", first().found_again("b", "g", other)).contains("Failed"));
    }
}
