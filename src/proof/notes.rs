//! Makes the note that the sheet shows for each claim and problem, and puts the most urgent first.

use std::cmp::Reverse;
use std::ops::Range;

use itertools::Itertools;
use maud::{Markup, html};

use super::Article;
use super::holes::Holes;
use super::merging;
use super::page::{self, Grade, Mark};
use crate::arithmetic::Grounds;
use crate::check::{Checked, Claim, ClaimKind, Evidence, Problem, Review, Severity, Verdict};
use crate::document::{Document, Span};
use crate::puzzles::Solved;
use crate::wording::{self, editor};

/// A note repeats no more than this many bytes of the text that it is about.
const LONGEST_EXCERPT: usize = 300;

pub struct Note {
    pub grade: Grade,
    /// What it is about, and what it says of that.
    pub quote: Markup,
    pub text: Markup,
    /// What is said of the whole run has none.
    pub place: Option<Place>,
    /// Whether the terminal shows it too.
    pub needs_attention: bool,
    pub subject: Subject,
    /// How many things it says the same of.
    pub count: usize,
    /// Every note but that on a confirmed claim is a finding. They count from 1.
    number: Option<usize>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Subject {
    Claim(ClaimKind),
    Unread,
    Problem,
}

pub struct Place {
    article: usize,
    pub range: Range<usize>,
    pub parts: Vec<Range<usize>>,
    pub faults: Vec<Range<usize>>,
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
            let placed = placed.sorted_by_key(|note| note.place.as_ref().map(|it| it.range.start));
            all.extend(merging::merged(article.document, placed));
        }
        all.sort_by_key(|note| Reverse((note.needs_attention, note.grade)));
        let findings = all.partition_point(|note| note.grade != Grade::Confirmed);
        all[..findings].iter_mut().zip(1..).for_each(|(note, number)| note.number = Some(number));
        Self { all, findings }
    }

    pub fn findings(&self) -> &[Note] {
        &self.all[..self.findings]
    }

    /// How many things have notes of some sort.
    pub fn count(&self, is_wanted: impl Fn(&Note) -> bool) -> usize {
        self.all.iter().filter(|note| is_wanted(note)).map(|note| note.count).sum()
    }

    /// The marks on one manuscript, in the order of its text.
    pub fn marks(&self, article: Article) -> Vec<Mark> {
        let marks = self.all.iter().filter_map(|note| {
            let (range, place) = (note.range_in(article)?.clone(), note.place.as_ref()?);
            let cited = note.number.map(|number| format!("#{number} {}", place.name));
            let cited = html! { @if let Some(cited) = cited { " " span.cited { (cited) } } };
            let text = html! { (note.quote) (note.text) (cited) (self.steps(note)) };
            let (parts, faults, anchor) =
                (place.parts.clone(), place.faults.clone(), note.number.map(anchor));
            Some(Mark { range, parts, faults, grade: note.grade, anchor, note: text })
        });
        marks.sorted_by_key(|mark| mark.range.start).collect()
    }

    /// A finding as the summary lists it.
    pub fn listed(&self, note: &Note) -> Markup {
        let place = note.place.as_ref().zip(note.number);
        html! {
            li.(note.grade.name()) {
                (note.grade.badge()) " "
                (note.cited())
                @if let Some((place, number)) = place { a href=(self.link(number)) { (place.name) } " " }
                (note.quote) (note.text)
            }
        }
    }

    /// The same, among those that need attention. Links lead here if it has no place in the text.
    pub fn listed_first(&self, note: &Note) -> Markup {
        let (None, Some(number)) = (&note.place, note.number) else { return self.listed(note) };
        html! {
            li.(note.grade.name()) id=(anchor(number)) {
                (note.grade.badge()) " " (note.cited()) (note.text) (self.steps(note))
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
    /// Whatever fails the check is graded as wrong, whatever else it is.
    fn new(subject: Subject, severity: Severity, grade: Grade, text: Markup) -> Self {
        Self {
            grade: if severity == Severity::Error { Grade::Wrong } else { grade },
            quote: html! {},
            text,
            place: None,
            needs_attention: severity > Severity::Quiet,
            subject,
            count: 1,
            number: None,
        }
    }

    fn on_problem(severity: Severity, text: &str) -> Self {
        Self::new(Subject::Problem, severity, Grade::Unaccounted, html! { (text) })
    }

    fn at(self, place: Place, quote: Markup) -> Self {
        Self { place: Some(place), quote, ..self }
    }

    fn cited(&self) -> Markup {
        html! { @if let Some(number) = self.number { span.cited { "#" (number) } " " } }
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
    let unreadable = review.unreadable.iter().map(|(_, why)| {
        Note::new(Subject::Unread, Severity::Error, Grade::Unread, html! { (why) })
    });
    unreadable.chain(
        review.remarks.iter().map(|remark| {
            Note::on_problem(review.severity_of_remark(remark), &editor::remark(remark))
        }),
    )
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
        let (range, parts) = (range.clone(), holes.around(range));
        Place { article: article.index, range, parts, faults: Vec::new(), name }
    };
    let quote = move |range: &Range<usize>| quoted(document, &holes.around(range));
    let claims = findings.claims.iter().map(move |claim| {
        let solved = claim.puzzle.and_then(|entry| review.reports.get(entry));
        let (severity, text) =
            (review.severity_of_claim(claim), on_a_claim(document, claim, solved));
        let mut place = place(&claim.range, document.span(&claim.focus));
        place.faults.extend(wrong_entry(claim));
        Note::new(Subject::Claim(claim.kind()), severity, claim.verdict.into(), text)
            .at(place, label(document, claim, holes))
    });
    let unread = findings.unread.iter().map(move |unread| {
        let severity = review.severity_of_unread(&file.manuscript, &unread.item);
        Note::new(
            Subject::Unread,
            severity,
            Grade::Unread,
            html! { (wording::reason(&unread.item)) },
        )
        .at(place(&unread.range, unread.span), quote(&unread.range))
    });
    let problems = findings.problems.iter().flat_map(move |problem| {
        let severity = review.severity_of_problem(&problem.item);
        let note = |text: String| match problem.item {
            Problem::PackageNotLoaded(_) => {
                Note::new(Subject::Problem, severity, Grade::Unread, html! { (text) })
            }
            _ => Note::on_problem(severity, &text),
        };
        let cells = findings
            .misprints
            .iter()
            .filter(|it| problem.item.is_wrong_table() && it.table == problem.span);
        let cells = cells.map(|it| {
            note(editor::misprint(it))
                .at(place(&it.range, document.span(&it.range)), quote(&it.range))
        });
        let whole = |_| {
            note(editor::problem(&problem.item)).at(place(&problem.range, problem.span), html! {})
        };
        cells.pad_using(1, whole).collect_vec()
    });
    itertools::chain!(claims, unread, problems)
}

/// The entry of a vector or a matrix at which a claim fails.
fn wrong_entry(claim: &Claim) -> Option<Range<usize>> {
    let has_entries =
        matches!(claim.evidence, Evidence::Relation { grounds: Grounds::Entries { .. }, .. });
    (has_entries && claim.is_doubtful() && claim.focus != claim.range).then(|| claim.focus.clone())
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
    let is_news = |computed: &&String| {
        printed().split('=').all(|side| side.trim() != **computed)
            && !note.ends_with(&format!(" {computed}"))
    };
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
