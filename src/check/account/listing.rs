//! Lists every number in a section with the words round it, whether or not it is a claim.

use std::cmp::Reverse;
use std::ops::Range;

use itertools::Itertools;

use super::pins;
use crate::arithmetic::{Form, Mention};
use crate::check::answer::Answer;
use crate::check::exhibits::Exhibits;
use crate::check::facts::{Facts, Tie};
use crate::check::ledger::{self, Kind, Line, Link};
use crate::check::sections::Section;
use crate::check::words::{Passage, tokens};
use crate::check::{Findings, Manuscript, TiedBy, is_in_any, quantities};
use crate::document::{Block, Content, Document, Role, starting_in};
use crate::exact::Decimal;
use crate::puzzles::{Solved, Value};

/// A ledger quotes about this many bytes on each side of a number.
const CONTEXT: usize = 24;
/// And gives a value that is no fraction to this many places.
const PLACES: u32 = 6;

#[derive(Clone, Debug)]
pub struct Listed {
    /// Which of the manuscripts it is in.
    pub file: usize,
    pub mention: Mention,
    /// What a new ledger would say of it.
    pub line: Line,
    /// Its place in the ledger that it was held to.
    pub place: Option<usize>,
    pub part: Part,
    /// Whether it only names something, as the 2 of "Figure 2" does.
    pub(super) is_label: bool,
    /// The fact that the page itself says it is.
    pub(super) said: Option<(Tie, TiedBy)>,
    /// Whether it is tied to a fact that it is not equal to.
    pub is_stale: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Part {
    Question,
    Solution,
    /// The verdict on the Answer line stands for its numbers.
    Answer,
}

/// One section, with its numbers and Answer lines.
#[derive(Default)]
pub struct PrintedSection {
    pub file: usize,
    pub title: Range<usize>,
    pub body: Range<usize>,
    pub numbers: Vec<Listed>,
    pub answers: Vec<Answer>,
    pub(super) exhibits: Exhibits,
    /// The numbers as a reader takes them, where 54√2 is one.
    mentions: Vec<Mention>,
    /// The numerals, each with whether it is a constant.
    numerals: Vec<(Mention, bool)>,
    /// The copies of the report's own tables, grids and lists, in order.
    tables: Vec<Range<usize>>,
}

impl PrintedSection {
    pub(in crate::check) fn new(file: usize, section: &Section, exhibits: Exhibits) -> Self {
        let (title, body) = (section.title.clone(), section.body.clone());
        Self { file, title, body, exhibits, ..Self::default() }
    }

    pub fn add(&mut self, mentions: Vec<Mention>, numerals: Vec<(Mention, bool)>) {
        let start = self.body.start;
        self.mentions.extend(mentions.into_iter().filter(|it| it.range.start >= start));
        self.numerals.extend(numerals.into_iter().filter(|it| it.0.range.start >= start));
    }

    /// `value_names` gives the fact that each name in a file of values stands for.
    pub fn finish(
        &mut self,
        manuscript: &Manuscript,
        (solved, facts): (&Solved, &Facts),
        value_names: &[(String, String)],
        replayed: &[Range<usize>],
        findings: &mut Findings,
    ) {
        let document = &manuscript.document;
        quantities::join(document, facts, &mut self.mentions, &mut self.numerals);
        self.mentions.sort_by_key(|mention| mention.range.start);
        self.tables = copied_tables(document, &self.body, solved);
        self.tables
            .extend(self.exhibits.taken().filter_map(|(it, is_apart)| is_apart.then_some(it)));
        self.tables.sort_by_key(|range| range.start);
        self.list(document, facts, |at| manuscript.is_generated(at) || is_in_any(replayed, at));
        pins::apply(manuscript, self, (solved, facts), findings);
        pins::tie_named_values(document, &mut self.numbers, value_names);

        for line in manuscript.answers_in(&self.body) {
            let line = &line.before_grid(document, &self.exhibits.grids);
            let mentions = starting_in(&self.mentions, &line.says, |it| it.range.start);
            let words = self.words(manuscript, &line.says);
            let answer = Answer::read(document, (solved, facts), line, mentions, words).with_grids(
                document,
                solved,
                line,
                &self.exhibits.grids,
            );
            let first = self.numbers.partition_point(|it| it.mention.range.start < line.says.start);
            let within = self.numbers[first..].iter_mut();
            for number in within.take_while(|it| it.mention.range.start < answer.range.end) {
                let slot = answer.tie_at(&number.mention.range);
                number.said = number.said.take().or(slot.map(|tie| (tie, TiedBy::Wording)));
                number.part = Part::Answer;
            }
            self.answers.push(answer);
        }
        self.mentions = Vec::new();
    }

    /// The words of a stretch of the section.
    pub(super) fn words(&self, manuscript: &Manuscript, range: &Range<usize>) -> Passage {
        let numbers = starting_in(&self.numbers, range, |number| number.mention.range.start);
        let numerals = numbers.iter().filter(|number| number.line.kind == Kind::Numeral);
        let plain = numerals.map(|Listed { mention, line, .. }| {
            let unit = mention.measure().map(|unit| format!(" {}", unit.symbol()));
            (mention.range.clone(), ledger::plain(&line.value, mention) + &unit.unwrap_or_default())
        });
        let is_left_out = |at: usize| manuscript.is_generated(at) || is_in_any(&self.tables, at);
        Passage::read(&manuscript.document, range, &plain.collect_vec(), is_left_out)
    }

    fn list(&mut self, document: &Document, facts: &Facts, is_left_out: impl Fn(usize) -> bool) {
        let mut numerals = std::mem::take(&mut self.numerals);
        numerals.sort_by_key(|(mention, _)| mention.range.start);
        let ranges = numerals.iter().map(|(mention, _)| mention.range.clone()).collect_vec();
        let others =
            other_digits(document, &self.body, |at| is_in_any(&ranges, at) || is_left_out(at));
        numerals.extend(others.map(|mention| (mention, true)));
        let mut all = numerals
            .into_iter()
            .map(|(mention, is_constant)| {
                self.listed(document, Mention { is_claim: false, ..mention }, is_constant, false)
            })
            .collect_vec();
        all.sort_by_key(|number| number.mention.range.start);

        let mut compounds = Vec::new();
        let as_read = self.mentions.iter().flat_map(|mention| as_read(mention, facts));
        for claim in as_read.filter(|mention| mention.is_claim) {
            let first = all.partition_point(|it| it.mention.range.start < claim.range.start);
            match all.get_mut(first).filter(|it| it.mention.range == claim.range) {
                Some(numeral) if numeral.mention.value == claim.value => {
                    numeral.mention = claim.clone()
                }
                _ => compounds.push(self.listed(document, claim.clone(), false, true)),
            }
        }
        all.extend(compounds);
        all.retain(|number| !is_in_any(&self.tables, number.mention.range.start));
        all.sort_by_key(|Listed { mention, line, .. }| {
            (mention.range.start, Reverse(line.kind == Kind::Compound))
        });
        self.numbers = all;
    }

    fn listed(
        &self,
        document: &Document,
        mention: Mention,
        is_constant: bool,
        is_compound: bool,
    ) -> Listed {
        let rounded = || Decimal::rounded(mention.value.bounds().middle(), PLACES);
        let (value, text) = match mention.value.as_rational() {
            Some(value) => (value.clone(), ledger::plain(&value, &mention)),
            None => rounded().map(|it| (it.value(), it.to_string())).unwrap_or_default(),
        };
        let (kind, text) = match mention.form {
            _ if is_compound => (Kind::Compound, format!("={text}")),
            Form::Words if text == "1" => (Kind::One, "one".to_owned()),
            _ => (Kind::Numeral, text),
        };
        let at = mention.range.start;
        let is_code =
            || document.block_at(at).is_some_and(|it| document.blocks[it].role == Role::Code);
        let is_label = is_constant && document.inset_at(at).is_none() && !is_code();
        let context = Some(context(document, &mention.range));
        let line = Line { value, text, kind, link: Link::Open, context };
        let (file, part) = (self.file, Part::Solution);
        Listed { file, mention, line, place: None, part, is_label, said: None, is_stale: false }
    }
}

/// The numbers that a mention is in running text. A size such as 4 × 4 is its sides, if they are facts.
fn as_read<'m>(mention: &'m Mention, facts: &Facts) -> &'m [Mention] {
    match mention.form {
        Form::Loose => &mention.parts,
        Form::Dimensions if mention.parts.iter().all(|part| facts.has(part)) => &mention.parts,
        _ => std::slice::from_ref(mention),
    }
}

/// A few whole words from each side of a number, within its block.
fn context(document: &Document, number: &Range<usize>) -> [String; 2] {
    let text = &document.text;
    let block = document.block_at(number.start).map_or(number, |at| &document.blocks[at].range);
    let start = text.ceil_char_boundary(number.start.saturating_sub(CONTEXT).max(block.start));
    let end = text.floor_char_boundary((number.end + CONTEXT).min(block.end).max(number.end));
    let [before, after] = [start..number.start, number.end..end].map(|it| document.words(&it));
    let before = match start > block.start {
        true => before.trim_start_matches(char::is_alphanumeric),
        false => &before,
    };
    let after =
        if end < block.end { after.trim_end_matches(char::is_alphanumeric) } else { &after };
    [before, after]
        .map(|side| side.replace(['«', '»', '\u{2060}'], "").split_whitespace().join(" "))
}

/// The digits that are in no sum, such as those of "Figure 2" or of code.
fn other_digits(
    document: &Document,
    body: &Range<usize>,
    is_taken: impl Fn(usize) -> bool,
) -> impl Iterator<Item = Mention> {
    let bytes = &document.text.as_bytes()[body.clone()];
    let runs = bytes.chunk_by(|a, b| a.is_ascii_digit() == b.is_ascii_digit());
    let runs = runs.scan(body.start, |at, run| {
        *at += run.len();
        Some(run[0].is_ascii_digit().then(|| *at - run.len()..*at))
    });
    let is_read = move |run: &Range<usize>| {
        let in_name = document.text[..run.start].ends_with(char::is_alphabetic);
        match document.inset_at(run.start).map(|inset| &inset.content) {
            _ if is_taken(run.start) => false,
            Some(Content::Formula { .. }) => true,
            None | Some(Content::Code) => !in_name,
            Some(_) => false,
        }
    };
    runs.flatten().filter(is_read).filter_map(|run| Mention::of_digits(&document.text, run))
}

/// A report's table has no markers round it in a typesetter's copy, and is known by its cells.
fn copied_tables(document: &Document, body: &Range<usize>, solved: &Solved) -> Vec<Range<usize>> {
    let plain = |cell: &str| tokens(cell).concat();
    let known = solved.report.tables.iter().map(|(_, table)| {
        let values = table.rows.iter().flatten().map(Value::to_string);
        table.headings.iter().cloned().chain(values).map(|cell| plain(&cell)).collect_vec()
    });
    let known = known.collect_vec();
    let blocks = starting_in(&document.blocks, body, |block| block.range.start);
    let goes_on = |a: &Block, b: &Block| {
        matches!((&a.role, &b.role), (Role::Cell { .. }, Role::Cell { starts_table: false, .. }))
    };
    let tables = blocks.chunk_by(goes_on).filter(|it| matches!(it[0].role, Role::Cell { .. }));
    let copies = tables.filter(|cells| {
        known
            .contains(&cells.iter().map(|cell| plain(&document.text[cell.range.clone()])).collect())
    });
    copies.map(|cells| cells[0].range.start..cells[cells.len() - 1].range.end).collect()
}
