//! The verdict on some manuscripts as a whole: their claims, their tables and their puzzles.

use itertools::Itertools;

use crate::manuscript::{Claim, ClaimKind, Findings, Manuscript, Problem, Verdict};
use crate::publish;
use crate::puzzles::{Book, Entry};

/// What is being checked, and how severely.
#[derive(Clone, Copy, Debug, Default)]
pub struct Scope<'a> {
    /// Whether the files are the book itself, which is strict and must answer every puzzle.
    pub whole_book: bool,
    pub strict: bool,
    /// Only this chapter's puzzles.
    pub chapter: Option<&'a str>,
}

impl Scope<'_> {
    fn includes(&self, entry: &Entry) -> bool {
        self.chapter.is_none_or(|chapter| chapter == entry.chapter)
    }

    /// The puzzles that checking these files involves, in the book's order.
    pub(crate) fn puzzles<'b>(&self, book: &'b Book, manuscripts: &[Manuscript]) -> Vec<&'b Entry> {
        let mentioned =
            manuscripts.iter().flat_map(Manuscript::puzzles).map(Entry::id).collect_vec();
        book.entries()
            .filter(|entry| {
                self.includes(entry) && (self.whole_book || mentioned.contains(&entry.id()))
            })
            .collect()
    }
}

pub struct Review<'a> {
    pub(crate) book: &'a Book,
    pub files: Vec<(Manuscript<'a>, Findings)>,
    pub(crate) puzzles: Vec<&'a Entry>,
    pub(crate) whole_book: bool,
    pub(crate) strict: bool,
    /// Generated files that are missing or out of date.
    pub(crate) stale_files: Vec<String>,
}

impl<'a> Review<'a> {
    pub fn new(book: &'a Book, manuscripts: Vec<Manuscript<'a>>, scope: Scope) -> Self {
        let (puzzles, strict) =
            (scope.puzzles(book, &manuscripts), scope.strict || scope.whole_book);
        let files = manuscripts.into_iter().map(|manuscript| {
            let mut findings = manuscript.check_puzzles(strict, |entry| scope.includes(entry));
            let (stale, mistakes) = publish::stale_fences(book, &manuscript);
            findings.problems.extend(mistakes);
            findings.problems.extend(stale.into_iter().map(|stale| {
                Problem::error(stale.marker, "this table is stale").help("run `verify update`")
            }));
            (manuscript, findings)
        });
        Self {
            book,
            files: files.collect(),
            puzzles,
            whole_book: scope.whole_book,
            strict,
            stale_files: Vec::new(),
        }
    }

    /// The review of one puzzle of the book, which solves no other.
    pub(crate) fn of_puzzle(
        book: &'a Book,
        manuscripts: Vec<Manuscript<'a>>,
        entry: &'a Entry,
    ) -> Self {
        let is_it = |other: &Entry| other.id() == entry.id();
        let files = manuscripts
            .into_iter()
            .filter(|manuscript| manuscript.puzzles().into_iter().any(is_it))
            .map(|manuscript| {
                let mut findings = manuscript.check_puzzles(true, is_it);
                findings.claims.retain(|claim| claim.puzzle.is_some());
                findings
                    .problems
                    .retain(|problem| manuscript.puzzle_at(problem.range.start).is_some_and(is_it));
                (manuscript, findings)
            });
        Self {
            book,
            files: files.collect(),
            puzzles: vec![entry],
            whole_book: true,
            strict: true,
            stale_files: Vec::new(),
        }
    }

    pub fn claims(&self) -> impl Iterator<Item = &Claim> {
        self.files.iter().flat_map(|(_, findings)| &findings.claims)
    }

    pub(crate) fn claims_of(&self, entry: &Entry) -> impl Iterator<Item = &Claim> {
        let id = Some(entry.id());
        self.claims().filter(move |claim| claim.puzzle == id)
    }

    pub(crate) fn count(&self, verdict: Verdict) -> usize {
        self.claims().filter(|claim| claim.verdict == verdict).count()
    }

    /// Whether a claim fails the check.
    pub(crate) fn fails(&self, claim: &Claim) -> bool {
        claim.verdict == Verdict::Wrong || self.strict && claim.is_doubtful()
    }

    pub(crate) fn has_answer_line(&self, entry: &Entry) -> bool {
        self.claims_of(entry).any(|claim| claim.kind == ClaimKind::Answer)
    }

    /// What is amiss with no one line, each with whether it is an error.
    pub(crate) fn remarks(&self) -> Vec<(bool, String)> {
        let stale = self
            .stale_files
            .iter()
            .map(|name| (true, format!("{name} is stale; run `verify update`")));
        self.puzzles.iter().flat_map(|entry| self.remarks_on(entry)).chain(stale).collect()
    }

    fn remarks_on(&self, entry: &Entry) -> Vec<(bool, String)> {
        let solved = self.book.solved(entry);
        let mut remarks = solved
            .failures()
            .iter()
            .map(|failure| (true, format!("{}: {failure}", solved.id)))
            .collect_vec();
        if !solved.stopped && !self.has_answer_line(entry) {
            let section = self.files.iter().flat_map(|(manuscript, _)| {
                let own =
                    manuscript.sections.iter().filter(|section| section.entry.id() == solved.id);
                own.map(|section| {
                    format!(
                        "{}:{}",
                        manuscript.source.name,
                        manuscript.source.line_number(section.title.start)
                    )
                })
            });
            let place = match section.last() {
                Some(place) => format!("in its section at {place}"),
                None => format!("and no section: give it the heading “{}”", entry.title),
            };
            remarks.push((self.whole_book, format!("{} has no Answer line {place}", solved.id)));
        }
        remarks
    }

    pub fn is_well(&self) -> bool {
        let problems = self
            .files
            .iter()
            .flat_map(|(_, findings)| &findings.problems)
            .map(|problem| problem.is_error);
        let remarks = self.remarks().into_iter().map(|(is_error, _)| is_error);
        !problems.chain(remarks).any(|is_error| is_error)
            && !self.claims().any(|claim| self.fails(claim))
    }
}
