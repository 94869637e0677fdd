//! The summary at the top of the sheet: the outcome, all that was not checked, and links to the
//! findings.

use itertools::Itertools;
use maud::{Markup, html};

use super::notes::{Notes, Subject};
use super::page::Grade;
use super::parts::PuzzleParts;
use super::pictures::Pictures;
use super::{Article, contents};
use crate::check::{Review, Severity, Verdict};
use crate::wording::{self, Standing};

/// On a screen, a longer list that needs no attention starts folded.
const LONGEST_OPEN: usize = 12;

pub fn render(
    review: &Review,
    names: &str,
    notes: &Notes,
    pictures: &Pictures,
    parts: &PuzzleParts,
) -> Markup {
    let outcome = wording::outcome(review);
    let grade = match () {
        () if !review.passed() => Grade::Wrong,
        () if review.count(Verdict::Matched) > 0 => Grade::Matched,
        () if review.confirms_something() => Grade::Confirmed,
        () => Grade::Unaccounted,
    };
    let graded = |grade: Grade, title: &str| {
        let own = notes.findings().iter().filter(|note| note.grade == grade);
        let lines = own.map(|note| notes.listed(note)).collect_vec();
        let total = notes.count(|note| note.grade == grade);
        folding(grade.name(), title, &lines, total, lines.len() <= LONGEST_OPEN)
    };
    let urgent = notes.findings().iter().filter(|note| note.needs_attention);
    let not_read = wording::not_read(review).map(|why| html! { li { (why) } }).collect_vec();
    let contents =
        Article::all(review).flat_map(|it| contents::lines(it, notes, parts)).collect_vec();
    html! {
        header #summary {
            p.outcome.(grade.name()) { strong { (outcome) ":" } " " (tally(notes)) }
            h1 { "Proof sheet of " span.files { (names) } }
            p {
                "Only what has a mark was checked. " (scope(review))
                @if has_fresh_tables(review) { " Generated tables and figures have no marks: they were compared whole." }
                @if !notes.findings().is_empty() { " " a href=(notes.link(1)) { "Go to the first finding" } "." }
            }
            (legend())
            (open_list("not-read", "Files and chapters not read", &not_read))
            (open_list("attention", "Needs attention", &urgent.map(|note| notes.listed_first(note)).collect_vec()))
            (list("pictures", "Pictures not shown", &pictures.not_shown(review)))
            (graded(Grade::Matched, "Only matched"))
            (graded(Grade::Unread, "Unread"))
            (graded(Grade::Excused, "Excused"))
            (list("not-computed", "Not computed", &not_computed(review)))
            (list("puzzles", "Puzzles", &puzzles(review, parts)))
            (list("contents", "Contents", &contents))
            p.fingerprint { "Fingerprint of the files: " code { (fingerprint(review, pictures)) } }
            p.signature { span { "Read by" } span { "Date" } }
        }
    }
}

/// It counts the sheet's own notes, worst first, so that it cannot disagree with them.
fn tally(notes: &Notes) -> String {
    let counts = Grade::ALL.into_iter().rev().filter_map(|grade| {
        let count = notes.count(|note| note.grade == grade);
        let unread = notes.count(|note| note.grade == grade && note.subject == Subject::Unread);
        let aside = match grade {
            Grade::Wrong if unread > 0 => format!(" ({unread} for being unread)"),
            _ => String::new(),
        };
        (count > 0).then(|| format!("{count} {}{aside}", grade.name()))
    });
    counts.pad_using(1, |_| "no claim was found".into()).join(", ") + "."
}

fn scope(review: &Review) -> &'static str {
    match (review.scope.is_strict(), review.has_ledgers) {
        (true, true) => "The check was strict, and held the numbers to their ledgers.",
        (true, false) => "The check was strict.",
        (false, true) => "The check held the numbers to their ledgers, and was not strict.",
        (false, false) => "The check was not strict, so it may pass with things to look at.",
    }
}

fn has_fresh_tables(review: &Review) -> bool {
    let is_all_read = review.scope.chapter.is_none() && review.left_out.is_empty();
    review.scope.whole_book && is_all_read && review.passed()
}

fn legend() -> Markup {
    let meaning = |grade| match grade {
        Grade::Confirmed => "see its note",
        Grade::Matched => "equal to a computed value, but nobody has said that it means it",
        Grade::Excused => "let pass, with a reason",
        Grade::Unread => "not checked",
        Grade::Unaccounted => "in doubt",
        Grade::Wrong => "fails the check",
    };
    html! {
        ul.legend {
            @for grade in Grade::ALL {
                li.(grade.name()) { (grade.badge()) " " b { (grade.name()) } ": " (meaning(grade)) }
            }
        }
    }
}

fn list(id: &str, title: &str, lines: &[Markup]) -> Markup {
    folding(id, title, lines, lines.len(), lines.len() <= LONGEST_OPEN)
}

fn open_list(id: &str, title: &str, lines: &[Markup]) -> Markup {
    folding(id, title, lines, lines.len(), true)
}

fn folding(id: &str, title: &str, lines: &[Markup], total: usize, is_open: bool) -> Markup {
    html! {
        @if !lines.is_empty() {
            details id=(id) open[is_open] {
                summary { (title) " " span.total { (total) } }
                ul.listed { @for line in lines { (line) } }
            }
        }
    }
}

fn not_computed(review: &Review) -> Vec<Markup> {
    let lines = review.reports.iter().flat_map(|(entry, solved)| {
        wording::not_computed(solved, "")
            .map(|claim| html! { li { i { (entry.title) } ": " (claim) } })
    });
    lines.collect()
}

fn puzzles(review: &Review, parts: &PuzzleParts) -> Vec<Markup> {
    let lines = wording::standings(review).map(|Standing { entry, severity, text, .. }| {
        let grade =
            if severity == Severity::Quiet { Grade::Confirmed } else { Grade::of(severity) };
        let name = match parts.apart(entry) {
            Some((question, _)) => question.link(&entry.heading()),
            None => html! { (entry.heading()) },
        };
        html! { li.(grade.name()) { (grade.badge()) " " i { (name) } ": " (text) (parts.onward(entry)) } }
    });
    lines.collect()
}

/// It ties a signature to one version of the files that were read and the pictures that are shown.
fn fingerprint(review: &Review, pictures: &Pictures) -> String {
    let files = Article::all(review).flat_map(|article| &article.document.files);
    let lines = files.flat_map(|file| file.text().lines());
    let mut hash = hmac_sha256::Hash::new();
    for piece in lines.chain(pictures.addresses()) {
        hash.update(piece);
        hash.update("\n");
    }
    hash.finalize()[..8].chunks(2).map(|pair| format!("{:02x}{:02x}", pair[0], pair[1])).join(" ")
}
