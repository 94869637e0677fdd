//! Replaying the solution that a section prints.

use verify::internal::{Book, Entry, Manuscript, Source, check, read};
use verify::prelude::*;
use verify::toolbox::{Cell, Steps};

use crate::sample::puzzles::chapter;

#[derive(Parser)]
struct Walk {}

impl Puzzle for Walk {
    const TITLE: &str = "A Short Walk";

    fn solve(&self) -> Result<Report> {
        Ok(Report::by("looking")
            .answer("steps", 2)
            .no_second_method("it is a fixture")
            .replay("Route", walk))
    }
}

fn walk(steps: &mut Steps) -> Result<()> {
    let mut at = Cell(1, 1);
    while at != Cell(2, 2) {
        let next = steps.read()?.context("it stops short")?;
        ensure!(at.sides().contains(&next), "it is too far");
        at = next;
    }
    Ok(())
}

/// The text and the evidence of all but the Answer line, and any problems.
fn findings(name: &str, section: &str) -> String {
    let book = Book::new(vec![chapter("walks", "", vec![Entry::puzzle::<Walk>("walks/walk.rs")])]);
    let heading = match name {
        "a.tex" => "\\section{A Short Walk}",
        "a.typ" => "== A Short Walk",
        _ => "## A Short Walk",
    };
    let document = read(Source::new(name, format!("{heading}\n\n{section}\n\nAnswer: 2\n")), &book);
    let reports = book.reports(&book.entries().collect_vec());
    let file =
        check(vec![Manuscript::new(document, &book, None)], &reports, None, true).0.remove(0);
    let claims = file.findings.claims.iter().dropping_back(1);
    let claims = claims.map(|claim| {
        format!("{} {:?}", &file.manuscript.document.text[claim.range.clone()], claim.evidence)
    });
    claims
        .chain(file.findings.problems.iter().map(|problem| format!("{:?}", problem.item)))
        .join("\n")
}

#[test]
fn any_right_solution_is_confirmed_however_it_is_set_out() {
    let sections = [
        ("a.md", "**Route:** (1, 2), (2, 2)."),
        ("a.md", "ROUTE: (2,1) and then\r\n(2,2). That is all."),
        ("a.md", "**Route:**\n\n1. (1, 2)\n2. (2, 2)"),
        ("a.md", "Route: (1, 2) - (2, 2)."),
        ("a.md", "Route: (1, 2)...then (2, 2)."),
        ("a.md", "Route:\n\n| (1, 2) | (2, 2) |\n|-|-|\n\n| Notes |\n|-|"),
        ("a.md", "Route:\n\n    (1,2) (2,2)"),
        ("a.md", "*Route.* $(1,2) \\to (2,2)$"),
        ("a.tex", "\\textbf{Route:} $(2,1)$--$(2,2)$."),
        ("a.typ", "*Route:* $(2,1) -> (2,2)$."),
    ];
    for (name, section) in sections {
        let found = findings(name, section);
        assert!(
            found.ends_with("Replay(Ok(2))") && found.matches("Replay").count() == 1,
            "{section}: {found}"
        );
    }
}

#[test]
fn a_bad_step_is_reported_where_it_stands() {
    let slips = [
        ("Route: (1, 2), (2, 3), (2, 2).", "(2, 3) Replay(Err(\"it is too far\"))"),
        ("Route: (1, 2), (2, 2), (2, 3).", "(2, 3) Replay(Err(\"it is over before this\"))"),
        ("Route: (1, 2), not (2, 2).", "not Replay(Err(\"“not” is not a step\"))"),
        ("Route: (1, 2), (1, 1).", "(1, 2), (1, 1) Replay(Err(\"it stops short\"))"),
        ("Route: (1, 2) ← (2, 2).", "← Replay(Err(\"“←” is not a step\"))"),
        ("Route: (1, 2), (2, 2). (2, 3).", "(2, 3) Replay(Err(\"it is over before this\"))"),
        ("Route: (1, 2), -2.", "-2 Replay(Err(\"“-2” is not a step\"))"),
        ("It is left to the reader.", "NoSolutionPrinted(\"Route\")"),
    ];
    for (section, expected) in slips {
        assert_eq!(findings("a.md", section), expected);
    }
}
