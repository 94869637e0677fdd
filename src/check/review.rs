//! Gathers all the findings into a [`Review`], which decides what fails. `--strict` and the choice
//! of puzzles apply only here.

use std::collections::HashSet;
use std::ops::Range;
use std::path::Path;

use itertools::Itertools;

use super::ledger::Ledgers;
use super::{
    Account, Claim, ClaimKind, Evidence, Excused, Findings, Lookup, Manuscript, Problem, TiedBy,
    Unread, Verdict,
};
use crate::arithmetic::WhyUnread;
use crate::document::{Fault, Placed, Span};
use crate::puzzles::{Book, Entry, Reports};

/// What is being checked, and how severely.
#[derive(Clone, Copy, Default)]
pub struct Scope<'a> {
    /// Whether the files are the book itself, which is strict and must answer every puzzle.
    pub whole_book: bool,
    pub strict: bool,
    /// Whether 3,4 is a decimal in every file.
    pub decimal_comma: bool,
    /// Only this chapter's puzzles.
    pub chapter: Option<&'a str>,
    /// Only these puzzles' sections.
    pub puzzles: Option<&'a [&'a Entry]>,
    /// Only this file of the book, by its identity, with all the sections of its puzzles.
    pub file: Option<&'a Path>,
    /// Whether the programs are not to be trusted, so that none is run, and only the arithmetic is judged.
    pub only_sums: bool,
}

/// Least first. Only an error fails the check.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Severity {
    /// It is counted, and listed in JSON and on the proof sheet.
    Quiet,
    Note,
    Warning,
    Error,
}

pub struct Checked<'a> {
    pub manuscript: Manuscript<'a>,
    pub findings: Findings<'a>,
}

/// A problem that has no line number.
pub enum Remark<'a> {
    /// One of a puzzle's own checks failed.
    Failure(&'a Entry, String),
    /// It holds the file and line of the puzzle's last section, if it has one.
    NoAnswerLine(&'a Entry, Option<(String, usize)>),
    /// The root file leaves out the file that has a question or a solution, at this line.
    NotPrinted {
        root: String,
        puzzle: String,
        file: String,
        line: usize,
    },
    StaleFile(String),
    /// Why a file that should be generated cannot be.
    FileInTheWay(String),
    /// These puzzles have no ledger yet.
    NoLedger(Vec<&'a Entry>),
    /// So many tied numbers are as they were accepted, and their facts are not.
    Moved(usize),
}

pub struct Review<'a> {
    pub files: Vec<Checked<'a>>,
    pub accounts: Vec<Account<'a>>,
    pub reports: Reports<'a>,
    pub remarks: Vec<Remark<'a>>,
    /// The name of each file that could not be read at all, and why.
    pub unreadable: Vec<(String, String)>,
    /// The name of each that was not meant to be read, and why.
    pub left_out: Vec<(String, String)>,
    pub scope: Scope<'a>,
    /// Whether any section was held to a ledger.
    pub has_ledgers: bool,
}

impl<'a> Scope<'a> {
    pub fn is_strict(&self) -> bool {
        self.strict || self.whole_book
    }

    pub(crate) fn includes(&self, entry: &Entry) -> bool {
        self.chapter.is_none_or(|chapter| chapter == entry.chapter)
            && self.puzzles.is_none_or(|only| only.contains(&entry))
    }

    /// Whether a title is more likely someone else's heading than the puzzle's.
    fn is_namesake(&self, manuscript: &Manuscript, entry: &Entry) -> bool {
        !self.is_strict() && self.chapter.is_none() && manuscript.has_only_title(entry)
    }

    /// The puzzles that checking these manuscripts involves, in the book's order.
    pub fn puzzles(&self, book: &'a Book, manuscripts: &[Manuscript]) -> Vec<&'a Entry> {
        let mentioned: HashSet<&Entry> = manuscripts
            .iter()
            .flat_map(|manuscript| {
                manuscript
                    .puzzles()
                    .into_iter()
                    .filter(|entry| !self.is_namesake(manuscript, entry))
            })
            .collect();
        book.entries()
            .filter(|entry| self.includes(entry) && (self.whole_book || mentioned.contains(entry)))
            .collect()
    }

    fn narrow(&self, Checked { manuscript, findings }: &mut Checked) {
        let namesakes = manuscript
            .puzzles()
            .into_iter()
            .filter(|entry| self.is_namesake(manuscript, entry))
            .collect_vec();
        let in_scope = |at: usize| {
            manuscript.puzzle_at(at).map_or(self.puzzles.is_none(), |entry| self.includes(entry))
        };
        findings.claims.retain_mut(|claim| {
            if self.is_strict() && matches!(claim.excused, Some(Excused::Allowance(_))) {
                (claim.verdict, claim.excused) = (Verdict::Wrong, None);
            }
            claim.puzzle = claim.puzzle.filter(|entry| !namesakes.contains(entry));
            in_scope(claim.range.start)
                && (claim.puzzle.is_some() || claim.kind() == ClaimKind::Arithmetic)
        });
        // The book's generated files are compared whole.
        let is_compared = |unread: &Unread| self.whole_book && *unread == Unread::GeneratedFile;
        findings.unread.retain(|unread| in_scope(unread.range.start) && !is_compared(&unread.item));
        // A file of solutions has no questions, and someone else's riddle is in none of our tables.
        let is_moot = |problem: &Problem| {
            let is_guess = matches!(
                problem,
                Problem::Unprinted { has_label: false, .. }
                    | Problem::NoListPrinted { has_label: false, .. }
            );
            !self.whole_book && (is_guess || *problem == Problem::RiddleWithoutPlace)
        };
        findings.problems.retain(|it| in_scope(it.range.start) && !is_moot(&it.item));
        for entry in namesakes {
            let title = manuscript.sections_of(entry).take(1).map(|section| section.title.clone());
            let problem = |title| {
                Placed::on(&manuscript.document, title, Problem::LoneTitle { puzzle: entry.id() })
            };
            findings.problems.extend(title.map(problem));
        }
        findings.problems.sort_by_key(|problem| problem.range.start);
    }
}

impl<'a> Review<'a> {
    pub fn new(
        (mut files, accounts): (Vec<Checked<'a>>, Vec<Account<'a>>),
        reports: Reports<'a>,
        scope: Scope<'a>,
    ) -> Self {
        files.iter_mut().for_each(|file| scope.narrow(file));
        drop_repeats(&mut files);
        let mut remarks = Vec::new();
        for (entry, solved) in reports.iter() {
            remarks.extend(
                solved.failures().into_iter().map(|failure| Remark::Failure(entry, failure)),
            );
            if !solved.stopped && !files.iter().any(|file| file.manuscript.has_answer_line(entry)) {
                let places = files.iter().flat_map(|Checked { manuscript, .. }| {
                    manuscript.sections_of(entry).map(|section| manuscript.line_of(&section.title))
                });
                remarks.push(Remark::NoAnswerLine(entry, places.last()));
            }
        }
        let moved: usize = accounts.iter().map(|account| account.moves.len()).sum();
        remarks.extend((moved > 0 && scope.whole_book).then_some(Remark::Moved(moved)));
        Self {
            files,
            accounts,
            reports,
            remarks,
            unreadable: Vec::new(),
            left_out: Vec::new(),
            scope,
            has_ledgers: false,
        }
    }

    pub fn claims(&self) -> impl Iterator<Item = &Claim<'a>> {
        self.files.iter().flat_map(|file| &file.findings.claims)
    }

    pub(crate) fn count(&self, verdict: Verdict) -> usize {
        self.claims().filter(|claim| claim.verdict == verdict).count()
    }

    /// A file that could not be read counts as one.
    pub(crate) fn count_unread(&self) -> usize {
        self.unreadable.len()
            + self.files.iter().map(|file| file.findings.unread.len()).sum::<usize>()
    }

    pub(crate) fn has_answer_line(&self, entry: &Entry) -> bool {
        self.files.iter().any(|file| file.manuscript.has_answer_line(entry))
    }

    /// A complaint that is no wrong result fails only the book itself.
    fn error_in_book(&self) -> Severity {
        if self.scope.whole_book { Severity::Error } else { Severity::Warning }
    }

    /// A gap in what was checked also fails a named file that is checked strictly.
    fn error_when_strict(&self) -> Severity {
        if self.scope.is_strict() { Severity::Error } else { Severity::Warning }
    }

    pub(crate) fn severity_of_claim(&self, claim: &Claim) -> Severity {
        match claim.verdict {
            Verdict::Confirmed | Verdict::Matched | Verdict::Excused => Severity::Quiet,
            _ if matches!(claim.evidence, Evidence::Ledger(_)) => Severity::Error,
            Verdict::Unaccounted if claim.kind() == ClaimKind::Answer => Severity::Error,
            Verdict::Unaccounted if !self.scope.is_strict() => Severity::Warning,
            Verdict::Unaccounted | Verdict::Wrong => Severity::Error,
        }
    }

    pub(crate) fn severity_of_unread(&self, manuscript: &Manuscript, unread: &Unread) -> Severity {
        let strict = self.scope.is_strict();
        match unread {
            Unread::Excused
            | Unread::Relation(WhyUnread::Phrase)
            | Unread::NothingToCompare
            | Unread::NotComputed(_)
            | Unread::GeneratedFile => Severity::Quiet,
            Unread::Relation(WhyUnread::Unknown | WhyUnread::Label) if strict => {
                self.error_in_book()
            }
            Unread::Relation(WhyUnread::Unknown | WhyUnread::Label) => Severity::Quiet,
            Unread::Relation(WhyUnread::TooLong | WhyUnread::TooSlow) if !strict => {
                Severity::Warning
            }
            Unread::Relation(_) => Severity::Error,
            // Someone else's book has answers of its own.
            Unread::StrayAnswer if !strict && manuscript.sections.is_empty() => Severity::Quiet,
            Unread::StrayAnswer => self.error_when_strict(),
            Unread::Fault(
                Fault::Missing { .. }
                | Fault::NotFollowed { .. }
                | Fault::Lost(_)
                | Fault::NotRun(_)
                | Fault::Syntax(_),
            ) => self.error_when_strict(),
            Unread::Fault(_) => Severity::Error,
        }
    }

    pub(crate) fn severity_of_problem(&self, problem: &Problem) -> Severity {
        match problem {
            _ if problem.is_error() => Severity::Error,
            Problem::NeedlessExcuse | Problem::LoneTitle { .. } | Problem::PackageNotLoaded(_) => {
                Severity::Note
            }
            Problem::NearTitle { .. } => Severity::Warning,
            Problem::Unprinted { .. } => self.error_when_strict(),
            _ => self.error_in_book(),
        }
    }

    pub(crate) fn severity_of_remark(&self, remark: &Remark) -> Severity {
        match remark {
            Remark::NoLedger(_) | Remark::Moved(_) => Severity::Note,
            Remark::NoAnswerLine(..) if !self.scope.whole_book => Severity::Note,
            _ => Severity::Error,
        }
    }

    /// The puzzle, if any, that each error is about.
    fn errors(&self) -> impl Iterator<Item = Option<&'a Entry>> {
        let in_files = self.files.iter().flat_map(move |Checked { manuscript, findings }| {
            let placed = itertools::chain!(
                findings.claims.iter().map(|claim| (self.severity_of_claim(claim), &claim.range)),
                findings.unread.iter().map(|unread| (
                    self.severity_of_unread(manuscript, &unread.item),
                    &unread.range
                )),
                findings
                    .problems
                    .iter()
                    .map(|problem| (self.severity_of_problem(&problem.item), &problem.range)),
            );
            placed
                .filter(|(severity, _)| *severity == Severity::Error)
                .map(|(_, range)| manuscript.puzzle_at(range.start))
        });
        let remarks =
            self.remarks.iter().filter(|remark| self.severity_of_remark(remark) == Severity::Error);
        in_files.chain(remarks.map(|remark| match remark {
            Remark::Failure(entry, _) | Remark::NoAnswerLine(entry, _) => Some(*entry),
            _ => None,
        }))
    }

    pub fn confirms_something(&self) -> bool {
        self.count(Verdict::Confirmed) > 0
            || self.scope.whole_book && self.reports.iter().next().is_some()
    }

    pub fn passed(&self) -> bool {
        self.unreadable.is_empty() && self.errors().next().is_none()
    }

    pub(crate) fn passed_for(&self, entry: &Entry) -> bool {
        self.unreadable.is_empty() && self.errors().all(|about| about != Some(entry))
    }

    /// Whether all that is wrong with a puzzle is what a review can settle: a tie that does not
    /// hold, or a parameter that is not printed.
    pub(crate) fn can_be_settled(&self, entry: &Entry) -> bool {
        let in_files = self.files.iter().map(|Checked { manuscript, findings }| {
            let is_stale = |it: &&Claim| {
                matches!(it.evidence, Evidence::Number(Lookup::Differs { by: TiedBy::Ledger, .. }))
            };
            let unprinted =
                findings.problems.iter().filter(|it| matches!(it.item, Problem::Unprinted { .. }));
            let places = findings
                .claims
                .iter()
                .filter(is_stale)
                .map(|it| &it.range)
                .chain(unprinted.map(|it| &it.range));
            places.filter(|range| manuscript.puzzle_at(range.start) == Some(entry)).count()
        });
        let errors = self.errors().filter(|about| *about == Some(entry)).count();
        self.unreadable.is_empty() && errors == in_files.sum::<usize>()
    }

    /// Forgets every finding that depends on a puzzle's program.
    pub(crate) fn keep_only_sums(&mut self) {
        for Checked { findings, .. } in &mut self.files {
            findings.claims.retain(|claim| claim.kind() == ClaimKind::Arithmetic);
            findings.unread.retain(|it| matches!(it.item, Unread::Relation(_) | Unread::Fault(_)));
            findings.problems.retain(|it| it.item.is_of_spelling());
        }

        self.remarks.clear();
    }

    pub(crate) fn note_missing_ledgers(&mut self, ledgers: &Ledgers) {
        let lacking = self
            .reports
            .iter()
            .map(|(entry, _)| entry)
            .filter(|entry| !ledgers.contains_key(&entry.id()))
            .collect_vec();
        self.has_ledgers = lacking.len() < self.reports.iter().count();
        self.remarks.extend((!lacking.is_empty()).then_some(Remark::NoLedger(lacking)));
    }
}

/// A file that is included twice is reported once, unless it reads differently the second time.
fn drop_repeats(files: &mut [Checked]) {
    let sources = || files.iter().flat_map(|file| &file.manuscript.document.files);
    if sources().map(|source| &source.identity).all_unique()
        && !files.iter().any(|file| file.manuscript.document.repeats_a_file)
    {
        return;
    }
    let mut seen: HashSet<(&Path, Range<usize>, &str, String)> = HashSet::new();
    for Checked { manuscript, findings } in files {
        let document = &manuscript.document;
        let mut is_new = |range: &Range<usize>, span: Span, finding: String| {
            seen.insert((
                &document.source(span.file).identity,
                span.range(),
                &document.text[range.clone()],
                finding,
            ))
        };
        findings.claims.retain(|claim| {
            let finding = format!("{:?} {:?}", claim.verdict, claim.puzzle.map(Entry::id));
            is_new(&claim.range, document.span(&claim.range), finding)
        });
        findings
            .unread
            .retain(|unread| is_new(&unread.range, unread.span, format!("{:?}", unread.item)));
        findings
            .problems
            .retain(|problem| is_new(&problem.range, problem.span, format!("{:?}", problem.item)));
    }
}
