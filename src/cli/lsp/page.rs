//! A review as it bears on one open file: where in that file's text each finding is.

use std::ops::Range;

use gen_lsp_types::{Diagnostic, DiagnosticSeverity, Position};
use itertools::Itertools;

use super::job::Job;
use super::text::Text;
use crate::check::ledger::Ledgers;
use crate::check::{Account, Checked, Claim, Remark, Review, Severity};
use crate::cli::checkout::Checkout;
use crate::document::{Document, Span};
use crate::puzzles::{Book, Entry};
use crate::wording;

pub struct Page<'a> {
    pub job: &'a Job,
    pub book: &'a Book,
    pub review: &'a Review<'a>,
    pub checkout: Option<&'a Checkout>,
    /// Only a file of the book is held to any.
    pub ledgers: Option<&'a Ledgers>,
    /// Why only the arithmetic is checked.
    pub caveat: Option<String>,
}

/// A number of a puzzle's section.
pub struct Number<'a> {
    pub account: &'a Account<'a>,
    /// Its place among the account's numbers.
    pub index: usize,
    pub place: Range<usize>,
}

/// Whether two stretches overlap or meet, as a cursor just after a number does.
pub fn touch(a: &Range<usize>, b: &Range<usize>) -> bool {
    a.start <= b.end && b.start <= a.end
}

impl<'a> Page<'a> {
    pub fn text(&self) -> &'a Text {
        &self.job.text
    }

    /// Where a span is, if it is in this file.
    pub fn place_of_span(&self, document: &Document, span: Span) -> Option<Range<usize>> {
        (document.source(span.file).identity == self.job.file).then(|| span.range())
    }

    /// The same for a stretch of the printed text.
    pub fn place(&self, file: &Checked, range: &Range<usize>) -> Option<Range<usize>> {
        self.place_of_span(&file.manuscript.document, file.manuscript.document.span(range))
    }

    /// The claims that touch a stretch of this file, each with its manuscript and its place.
    pub fn claims_at(
        &self,
        at: &Range<usize>,
    ) -> Vec<(&'a Checked<'a>, &'a Claim<'a>, Range<usize>)> {
        let claims = self
            .review
            .files
            .iter()
            .flat_map(|it| it.findings.claims.iter().map(move |claim| (it, claim)));
        let placed = claims.filter_map(|(file, it)| Some((file, it, self.place(file, &it.range)?)));
        placed.filter(|(.., place)| touch(place, at)).collect()
    }

    /// The same for the puzzles' numbers.
    pub fn numbers_at(&self, at: &Range<usize>) -> Vec<Number<'a>> {
        let all = self.review.accounts.iter().flat_map(|account| {
            account.numbers.iter().enumerate().filter_map(move |(index, number)| {
                let place = self.place(&self.review.files[number.file], &number.mention.range)?;
                Some(Number { account, index, place })
            })
        });
        all.filter(|number| touch(&number.place, at)).collect()
    }

    /// The puzzle whose section holds a line.
    pub fn puzzle_at(&self, offset: usize) -> Option<&'a Entry> {
        let end = self.text().line_around(offset).end;
        let starts = self.review.files.iter().flat_map(|file @ Checked { manuscript, .. }| {
            let titles = manuscript.sections.iter().map(|section| section.title.start);
            let starts = manuscript.document.blocks.iter().map(|it| it.range.start).chain(titles);
            starts.filter_map(move |at| {
                Some((self.place(file, &(at..at))?.start, manuscript.puzzle_at(at)))
            })
        });
        starts.filter(|(start, _)| *start <= end).max_by_key(|(start, _)| *start)?.1
    }

    pub fn account(&self, entry: &Entry) -> Option<&'a Account<'a>> {
        self.review.accounts.iter().find(|account| account.entry == entry)
    }

    /// The titles of some puzzles' sections, or failing those the top of the file.
    fn titles(&self, is_wanted: impl Fn(&Entry) -> bool) -> Vec<Range<usize>> {
        let sections = self.review.files.iter().flat_map(|file| {
            let wanted = file.manuscript.sections.iter().filter(|it| is_wanted(it.entry));
            wanted.filter_map(move |section| self.place(file, &section.title))
        });
        sections.pad_using(1, |_| self.text().line_around(0)).collect()
    }

    /// The messages of `verify check`. One that has no line there stands at its puzzle's title.
    pub fn diagnostics(&self) -> Vec<Diagnostic> {
        let (review, mut all) = (self.review, Vec::new());
        let mut add = |places: Vec<Range<usize>>, severity: Severity, text: &str| {
            all.extend(places.iter().map(|place| diagnostic(self.text(), place, severity, text)));
        };
        for message in wording::on_claims(review).chain(wording::on_the_rest(review)) {
            if let Some((_, range)) =
                message.place.as_ref().filter(|it| it.0.identity == self.job.file)
            {
                add(vec![range.clone()], message.severity, &message.on_one_line());
            }
        }
        for remark in &review.remarks {
            let severity = review.severity_of_remark(remark);
            let mut say = |entry: Option<&Entry>, remark: &Remark| {
                add(self.titles(|it| Some(it) == entry), severity, &wording::remark_text(remark));
            };
            match remark {
                Remark::Failure(entry, _) | Remark::NoAnswerLine(entry, _) => {
                    say(Some(entry), remark)
                }
                Remark::NoLedger(entries) => {
                    entries.iter().for_each(|it| say(Some(it), &Remark::NoLedger(vec![it])));
                }
                Remark::NotPrinted { line, .. } => {
                    let start = self.text().offset(Position::new(*line as u32 - 1, 0));
                    add(
                        vec![self.text().line_around(start)],
                        severity,
                        &wording::remark_text(remark),
                    );
                }
                _ => say(None, remark),
            }
        }
        for (_, why) in &review.unreadable {
            add(self.titles(|_| false), Severity::Error, why);
        }
        if let Some(caveat) = &self.caveat {
            add(self.titles(|_| true), Severity::Warning, caveat);
        }
        all.sort_by_key(|diagnostic| diagnostic.range.start);
        all
    }
}

pub fn diagnostic(text: &Text, place: &Range<usize>, severity: Severity, says: &str) -> Diagnostic {
    let severity = match severity {
        Severity::Error => DiagnosticSeverity::Error,
        Severity::Warning => DiagnosticSeverity::Warning,
        Severity::Note | Severity::Quiet => DiagnosticSeverity::Information,
    };
    Diagnostic {
        range: text.range(place),
        severity: Some(severity),
        source: Some("verify".into()),
        message: says.to_owned().into(),
        ..Diagnostic::default()
    }
}
