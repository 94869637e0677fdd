//! The numbers of one section: its Answer lines, its pinned numbers, and all the rest.

use std::collections::{HashMap, HashSet};
use std::ops::Range;

use itertools::Itertools;

use super::answer::AnswerJudge;
use super::answer_lines::AnswerLine;
use super::facts::Facts;
use super::judge::is_in_any;
use super::ledger::Listed;
use super::markers::{Instruction, Marker};
use super::sections::Section;
use super::{Findings, Manuscript, Problem};
use crate::arithmetic::{Form, Mention};
use crate::document::{FileId, Placed, Span, starting_in};
use crate::puzzles::Solved;
use crate::spelling::nearest;

/// Most numbers are judged as they come, so that a long section takes no more memory than its claims.
pub struct Numbers<'m> {
    judge: AnswerJudge<'m>,
    start: usize,
    answers: &'m [AnswerLine],
    pins: Vec<(&'m Marker, &'m str)>,
    pinned_lines: HashSet<(FileId, usize)>,
    /// Those that an Answer line or a pin may need.
    held: Vec<Mention>,
    /// Every number, if a ledger needs them.
    pub listed: Vec<Listed>,
}

impl<'m> Numbers<'m> {
    pub fn new(
        manuscript: &'m Manuscript,
        section: &Section,
        solved: &'m Solved,
        facts: &'m Facts,
    ) -> Self {
        let judge = AnswerJudge { document: &manuscript.document, solved, facts };
        // A pin stands just after its number.
        let markers = starting_in(
            &manuscript.markers,
            &(section.title.start + 1..section.body.end + 1),
            |marker| marker.range.start,
        );
        let pins = markers.iter().filter_map(|marker| match &marker.item {
            Instruction::Pin(name) => Some((marker, name.as_str())),
            _ => None,
        });
        let (start, answers) = (section.body.start, manuscript.answers_in(&section.body));
        let mut numbers = Self {
            judge,
            start,
            answers,
            pins: pins.collect(),
            pinned_lines: HashSet::new(),
            held: Vec::new(),
            listed: Vec::new(),
        };
        numbers.pinned_lines = numbers.pins.iter().map(|(pin, _)| numbers.line(pin.span)).collect();
        numbers
    }

    /// The file and the line on which a span ends.
    fn line(&self, span: Span) -> (FileId, usize) {
        (span.file, self.judge.document.source(span.file).line_number(span.range().end))
    }

    pub fn add(&mut self, mentions: Vec<Mention>, findings: &mut Findings) {
        for mention in mentions.into_iter().filter(|mention| mention.range.start >= self.start) {
            let at = mention.range.start;
            let answer = self.answers.get(self.answers.partition_point(|line| line.wraps_to <= at));
            let is_pinned =
                || self.pinned_lines.contains(&self.line(self.judge.document.span(&mention.range)));
            if answer.is_some_and(|line| line.range.start <= at)
                || !self.pins.is_empty() && is_pinned()
            {
                self.held.push(mention);
            } else {
                let claimed = as_read(&mention).iter().filter(|number| number.is_claim);
                findings.claims.extend(claimed.map(|number| self.judge.facts.judge(number, false)));
            }
        }
    }

    /// Judges what was held, and gives the listed numbers with their pins.
    pub fn finish(mut self, findings: &mut Findings) -> Vec<Listed> {
        self.held.sort_by_key(|mention| mention.range.start);
        self.listed.sort_by_key(|listed| listed.mention.range.start);

        let answered = self.judge_answers(findings);
        let numbers = self.held.iter().flat_map(as_read).collect_vec();
        let pinned = self.pinned(&numbers, findings);
        for number in numbers {
            let at = number.range.start;

            match pinned.get(&at) {
                Some((name, named)) => {
                    findings.claims.push(named.judge(number, true));
                    let first =
                        self.listed.partition_point(|listed| listed.mention.range.start < at);
                    if let Some(listed) = self
                        .listed
                        .get_mut(first)
                        .filter(|listed| listed.mention.range == number.range)
                    {
                        listed.pin = Some((*name).to_owned());
                    }
                }
                None if !number.is_claim || is_in_any(&answered, at) => {}
                None => findings.claims.push(self.judge.facts.judge(number, false)),
            }
        }
        self.listed
    }

    /// Gives the text that each Answer line was read over.
    fn judge_answers(&self, findings: &mut Findings) -> Vec<Range<usize>> {
        let mut answered = Vec::new();
        for line in self.answers {
            let mentions = starting_in(&self.held, &(line.range.start..line.wraps_to), |mention| {
                mention.range.start
            });
            match self.judge.line(line, mentions) {
                Ok(claim) => {
                    answered.push(claim.range.clone());
                    findings.claims.push(claim);
                }
                Err((range, unread)) => {
                    answered.push(range.clone());
                    findings.unread.push(Placed::on(self.judge.document, range, unread));
                }
            }
        }
        answered
    }

    /// Each pin's name and facts, by the start of the number before it on its line.
    fn pinned(
        &self,
        numbers: &[&Mention],
        findings: &mut Findings,
    ) -> HashMap<usize, (&'m str, Facts)> {
        let AnswerJudge { document, solved, facts } = self.judge;
        let by_line = numbers
            .iter()
            .filter(|number| {
                !self.pins.is_empty() && (number.is_claim || number.form == Form::Words)
            })
            .map(|number| (document.span(&number.range), number.range.start))
            .into_group_map_by(|(span, _)| self.line(*span));
        let mut pinned = HashMap::new();
        for (pin, name) in &self.pins {
            let on_line =
                by_line.get(&self.line(pin.span.at_start())).map_or(&[][..], Vec::as_slice);
            let before =
                on_line[..on_line.partition_point(|(span, _)| span.start < pin.span.start)].last();
            match (before, facts.named(name)) {
                (Some((_, start)), Some(named)) => drop(pinned.insert(*start, (*name, named))),
                (None, _) => findings.problems.push(pin.with(Problem::PinWithoutNumber)),
                (_, None) => findings.problems.push(pin.with(Problem::UnknownFact {
                    puzzle: solved.id.clone(),
                    name: (*name).to_owned(),
                    nearest: nearest(name, facts.names()),
                })),
            }
        }
        pinned
    }
}

/// The numbers that a mention is in running text.
fn as_read(mention: &Mention) -> &[Mention] {
    if mention.form == Form::Loose { &mention.parts } else { std::slice::from_ref(mention) }
}
