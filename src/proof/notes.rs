//! What the sheet says of each claim and problem, and the order in which the findings are gone through.

use std::cmp::Reverse;
use std::ops::Range;

use itertools::Itertools;
use maud::{Markup, html};

use super::Article;
use super::holes::Holes;
use super::page::{self, Grade, Mark};
use crate::check::{Checked, Claim, ClaimKind, Review, Severity, Verdict};
use crate::document::{Document, Span};
use crate::puzzles::Solved;
use crate::wording;

/// A note repeats no more than this many bytes of the text that it is about.
const LONGEST_EXCERPT: usize = 300;

pub struct Note {
    pub grade: Grade,
    text: Markup,
    /// What is said of the whole run has none.
    place: Option<Place>,
    /// Whether the terminal shows it too.
    pub needs_attention: bool,
    pub is_unread: bool,
    /// Every note but that on a confirmed claim is a finding. They count from 1.
    number: Option<usize>,
}

struct Place {
    article: usize,
    range: Range<usize>,
    parts: Vec<Range<usize>>,
    /// As `file:line`.
    name: String,
}

/// The findings, most urgent first, and then the confirmed claims.
pub struct Notes {
    all: Vec<Note>,
    findings: usize,
}

impl Notes {
    pub fn of(review: &Review) -> Self {
        let mut all = on_the_run(review).collect_vec();
        for (article, file) in Article::all(review).zip(&review.files) {
            let holes = Holes::of(article.document);
            let placed = on_a_file(review, article, file, &holes);
            all.extend(placed.sorted_by_key(|note| note.place.as_ref().map(|it| it.range.start)));
        }
        all.sort_by_key(|note| Reverse((note.needs_attention, note.grade)));
        let findings = all.partition_point(|note| note.grade != Grade::Confirmed);
        all[..findings].iter_mut().zip(1..).for_each(|(note, number)| note.number = Some(number));
        Self { all, findings }
    }

    pub fn findings(&self) -> &[Note] {
        &self.all[..self.findings]
    }

    /// The marks on one manuscript, in the order of its text.
    pub fn marks(&self, article: Article) -> Vec<Mark> {
        let marks = self.all.iter().filter_map(|note| {
            Some(Mark {
                range: note.range_in(article)?.clone(),
                parts: note.place.as_ref()?.parts.clone(),
                grade: note.grade,
                anchor: note.number.map(anchor),
                note: html! { (note.text) (self.steps(note)) },
            })
        });
        marks.sorted_by_key(|mark| mark.range.start).collect()
    }

    /// A finding as the summary lists it.
    pub fn listed(&self, note: &Note) -> Markup {
        let place = note.place.as_ref().zip(note.number);
        html! {
            li.(note.grade.name()) {
                (note.grade.badge()) " "
                @if let Some((place, number)) = place { a href=(self.link(number)) { (place.name) } " " }
                (note.text)
            }
        }
    }

    /// The same, among those that need attention. Links lead here if it has no place in the text.
    pub fn listed_first(&self, note: &Note) -> Markup {
        let (None, Some(number)) = (&note.place, note.number) else { return self.listed(note) };
        html! {
            li.(note.grade.name()) id=(anchor(number)) {
                (note.grade.badge()) " " (note.text) (self.steps(note))
            }
        }
    }

    /// The link to a finding. Before the first and after the last comes the summary.
    pub fn link(&self, number: usize) -> String {
        let is_finding = (1..=self.findings).contains(&number);
        format!("#{}", if is_finding { anchor(number) } else { "summary".into() })
    }

    fn steps(&self, note: &Note) -> Markup {
        html! {
            @if let Some(number) = note.number {
                " " span.steps {
                    a rel="prev" href=(self.link(number - 1)) { "previous" } " "
                    a rel="next" href=(self.link(number + 1)) { "next" }
                }
            }
        }
    }

    /// The bar at the foot of the window, which only the script can keep up to date.
    pub fn bar(&self) -> Markup {
        html! {
            nav #bar hidden aria-label="Findings" data-findings=(self.findings) {
                ul.lit-notes aria-live="polite" {}
                div {
                    a href="#summary" { "Summary" }
                    @if self.findings > 0 {
                        a rel="prev" href=(self.link(self.findings)) { "Previous " kbd { "p" } }
                        output {}
                        a rel="next" href=(self.link(1)) { "Next " kbd { "n" } }
                    }
                }
            }
        }
    }
}

impl Note {
    fn new(severity: Severity, grade: Grade, text: Markup, place: Option<Place>) -> Self {
        let needs_attention = severity > Severity::Quiet;
        Self { grade, text, place, needs_attention, is_unread: false, number: None }
    }

    /// The text that it is about, if that is in this manuscript.
    pub fn range_in(&self, article: Article) -> Option<&Range<usize>> {
        self.place.as_ref().filter(|place| place.article == article.index).map(|place| &place.range)
    }
}

fn anchor(number: usize) -> String {
    format!("finding-{number}")
}

fn on_the_run(review: &Review) -> impl Iterator<Item = Note> {
    let unreadable = review.unreadable.iter().map(|(_, why)| Note {
        is_unread: true,
        ..Note::new(Severity::Error, Grade::Wrong, html! { (why) }, None)
    });
    unreadable.chain(review.remarks.iter().map(|remark| {
        let severity = review.severity_of_remark(remark);
        Note::new(severity, Grade::of(severity), html! { (wording::remark_text(remark)) }, None)
    }))
}

fn on_a_file(
    review: &Review,
    article: Article,
    file: &Checked,
    holes: &Holes,
) -> impl Iterator<Item = Note> {
    let (document, findings) = (article.document, &file.findings);
    let place = move |range: &Range<usize>, span: Span| {
        let (source, within) = document.place(span);
        let name = format!("{}:{}", source.name, source.line_number(within.start));
        Some(Place {
            article: article.index,
            range: range.clone(),
            parts: holes.around(range),
            name,
        })
    };
    let claims = findings.claims.iter().map(move |claim| {
        let solved = claim.puzzle.and_then(|entry| review.reports.get(entry));
        let text = html! { (label(document, claim, holes)) (on_a_claim(document, claim, solved)) };
        let place = place(&claim.range, document.span(&claim.focus));
        Note::new(review.severity_of_claim(claim), claim.verdict.into(), text, place)
    });
    let unread = findings.unread.iter().map(move |unread| {
        let severity = review.severity_of_unread(&file.manuscript, &unread.item);
        let grade = if severity == Severity::Error { Grade::Wrong } else { Grade::Unread };
        let text = html! { (quoted(document, &holes.around(&unread.range))) (wording::reason(&unread.item)) };
        Note {
            is_unread: true,
            ..Note::new(severity, grade, text, place(&unread.range, unread.span))
        }
    });
    let problems = findings.problems.iter().map(move |problem| {
        let severity = review.severity_of_problem(&problem.item);
        let text = html! { (wording::problem_message(&problem.item).on_one_line()) };
        Note::new(severity, Grade::of(severity), text, place(&problem.range, problem.span))
    });
    itertools::chain!(claims, unread, problems)
}

fn label(document: &Document, claim: &Claim, holes: &Holes) -> Markup {
    match claim.kind() {
        ClaimKind::Answer => html! { b.quoted { "Answer" } " " },
        _ => quoted(document, &holes.around(&claim.range)),
    }
}

fn on_a_claim(document: &Document, claim: &Claim, solved: Option<&Solved>) -> Markup {
    let note = wording::note_for_a_reader(claim, solved);
    if claim.kind() == ClaimKind::Answer {
        let caveats = solved.map(wording::caveats).unwrap_or_default();
        return html! { (note) @for caveat in caveats { " " i { "(" (caveat) ")" } } };
    }
    let printed = || document.text[claim.range.clone()].replace([',', '\u{2060}'], "");
    let is_news =
        |computed: &&String| **computed != printed() && !note.ends_with(&format!(" {computed}"));
    let against =
        claim.computed.as_ref().filter(|_| claim.verdict == Verdict::Confirmed).filter(is_news);
    html! { (note) @if let Some(computed) = against { ": " (computed) } }
}

fn quoted(document: &Document, parts: &[Range<usize>]) -> Markup {
    let mut room = LONGEST_EXCERPT;
    let shown = parts.iter().map(|part| {
        let end = document.text.floor_char_boundary(part.end.min(part.start + room));
        room = room.saturating_sub(part.len());
        part.start..end
    });
    let shown = shown.filter(|part| !part.is_empty()).collect_vec();
    html! {
        @if let Some(last) = shown.last() {
            b.quoted {
                @for part in &shown { (page::excerpt(document, part)) @if part != last { " " } }
                @if Some(last) != parts.last() { " …" }
            } " "
        }
    }
}
