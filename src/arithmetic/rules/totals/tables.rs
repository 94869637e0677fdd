//! Finds and checks each row or column of a table that is headed Total or Sum.

use std::ops::Range;

use itertools::Itertools;
use num_traits::Signed;

use super::amount::{Amount, ColumnSum};

use crate::arithmetic::context::Context;
use crate::arithmetic::{Outcome, Ruling, WhyUnread};
use crate::document::{Block, Markup, Role};
use crate::notation::{Class, has_any};

/// A total looks no further back than this.
const MOST_ENTRIES: usize = 500;
/// So many whole numbers may miss their total by one, if they were rounded.
const MANY: usize = 6;

struct Cell<'a> {
    block: &'a Block,
    text: &'a str,
    amount: Option<Amount>,
}

/// A row, or a column. A cell is missing where its row is shorter than the others.
type Line<'a> = Vec<Option<&'a Cell<'a>>>;

/// A word keeps its apostrophe here, so that “Ann's” is no heading for shillings.
fn has_heading_word(text: &str, class: Class) -> bool {
    let mut words = text.split(|c: char| !c.is_alphabetic() && !"'’".contains(c));
    words.any(|word| class.has(word))
}

fn names_a_total(text: &str) -> bool {
    let name = text.split('(').next().unwrap_or(text).trim_end_matches([':', '.', ' ']);
    let names = ["total", "totals", "sum", "grand total", "subtotal", "sub-total", "total due"];
    names.iter().any(|total| total.eq_ignore_ascii_case(name))
}

pub fn find(context: &Context, blocks: &[Block]) -> Vec<Outcome> {
    let text = |block: &Block| context.document.text[block.range.clone()].trim();
    let goes_on = |a: &Block, b: &Block| {
        matches!((&a.role, &b.role), (Role::Cell { .. }, Role::Cell { starts_table: false, .. }))
    };
    let mut outcomes = Vec::new();
    for table in blocks.chunk_by(goes_on).filter(|table| table.len() > 2) {
        let is_partial = |block: &Block| ["…", "...", "⋮", "⋯"].contains(&text(block));
        if !table.iter().any(|block| names_a_total(text(block))) || table.iter().any(is_partial) {
            continue;
        }
        let cell = |block| {
            let amount = Amount::read(text(block), context.decimal_comma);
            Cell { block, text: text(block), amount }
        };
        let cells = table.iter().map(cell).collect_vec();
        let rows = cells
            .chunk_by(|_, next| matches!(next.block.role, Role::Cell { starts_row: false, .. }))
            .collect_vec();
        let width = rows.iter().map(|row| row.len()).max().unwrap_or(0);
        if width * rows.len() > 4 * cells.len() {
            continue;
        }
        let rows: Vec<Line> = (rows.iter())
            .map(|row| (0..width).map(|i| row.get(i).filter(|_| row.len() == width)).collect())
            .collect();
        let columns: Vec<Line> =
            (0..width).map(|i| rows.iter().map(|row| row[i]).collect()).collect();
        let carries =
            cells.iter().take(2 * width).any(|cell| has_heading_word(cell.text, Class::Carried));
        let is_rough = cells.iter().any(|cell| has_heading_word(cell.text, Class::Rough));
        // Markdown has no table without a row of headings.
        let (source, start) =
            context.document.place(context.document.span(&table[table.len() - 1].range));
        let is_piped = source.markup == Markup::Markdown
            && !source.converted
            && source.text()[source.line_around(start.start)].contains('|');
        let has_words = |cell: &Cell| cell.text.contains(char::is_alphabetic);
        let has_headings = is_piped || rows[0].iter().flatten().skip(1).any(|cell| has_words(cell));
        for (lines, across, is_headed) in
            [(&rows, &columns, has_headings), (&columns, &rows, false)]
        {
            let found = TurnedTable { context, lines, across, is_rough, is_headed }.outcomes();
            outcomes.extend(
                found.into_iter().map(|found| found.unless(WhyUnread::Unknown, || carries)),
            );
        }
    }
    outcomes
}

/// A table that is turned so that its totals are rows.
struct TurnedTable<'a> {
    context: &'a Context<'a>,
    lines: &'a [Line<'a>],
    across: &'a [Line<'a>],
    is_rough: bool,
    /// Whether its first line is known to be headings.
    is_headed: bool,
}

/// The first words of a line, if no figure but a serial number comes before them.
fn label<'a>(line: &Line<'a>) -> &'a str {
    let mut filled = line.iter().flatten().filter(|cell| !cell.text.is_empty()).take(2);
    filled.find(|cell| cell.amount.is_none()).map_or("", |cell| cell.text)
}

impl<'a> TurnedTable<'a> {
    fn outcomes(&self) -> Vec<Outcome> {
        let is_total =
            self.lines.iter().map(|line| has_any(label(line), "total totals subtotal sum"));
        let is_total = is_total.collect_vec();
        let first = usize::from(self.is_headed);
        let mut outcomes = Vec::new();
        for at in (0..self.lines.len()).filter(|&at| names_a_total(label(&self.lines[at]))) {
            let totals = (self.across.iter())
                .filter_map(|line| Some((line, readings(line, first..at, &is_total)?)))
                .collect_vec();
            let right = totals.iter().filter(|(_, sums)| sums.iter().any(ColumnSum::holds)).count();
            for (line, sums) in &totals {
                let Some(cell) = line[at] else { continue };
                // Where most totals are no sums, they are products, scores or running totals.
                let most_are_sums = 2 * right >= totals.len();
                let is_slip = most_are_sums && right > 1
                    || (most_are_sums || totals.len() == 1) && sums[0].is_near();
                let sum = sums.iter().find(|sum| sum.holds() && sum.entries.len() > 1);
                let sum = sum.or(sums.first()).filter(|sum| sum.entries.len() > 1);
                let range = cell.block.range.clone();
                let found = sum.and_then(|sum| sum.outcome(self.context, range));
                outcomes.extend(found.map(|it| {
                    match sums[0].is_mixed() || (first..at).any(|i| self.is_no_term(line, i)) {
                        true => Outcome::new(it.range, Ruling::UNKNOWN),
                        false => it.unless(WhyUnread::Unknown, || {
                            !is_slip || self.is_doubtful(line, sums)
                        }),
                    }
                }));
            }
        }
        outcomes
    }

    /// Whether a figure with no minus sign is labelled as one that is not to be added.
    fn is_no_term(&self, line: &Line, at: usize) -> bool {
        let label = label(&self.lines[at]);
        has_heading_word(label, Class::NoTerm)
            && !has_any(label, "than or")
            && line[at]
                .and_then(|cell| cell.amount.as_ref())
                .is_some_and(|it| it.value.is_positive())
    }

    fn is_doubtful(&self, line: &Line, sums: &[ColumnSum]) -> bool {
        let (sum, heading) = (&sums[0], label(line));
        let is_rough = self.is_rough || heading.contains('%');
        // What was taken for a year at its head may be an entry after all.
        let year = line[0].and_then(|cell| cell.amount.as_ref()).filter(|_| !self.is_headed);
        year.is_some_and(|year| sum.value() + &year.value == sum.total.value)
            || sum.may_be_a_mean()
            || sum.entries.len() >= MANY && sum.is_off_by_one()
            || has_heading_word(heading, Class::NotAdded)
            || sums.iter().any(|sum| sum.is_explained(is_rough))
    }
}

/// What the figure after some places in a line may be the sum of, likeliest first. There is no
/// reading if a cell among the entries is not understood.
fn readings<'a>(
    line: &Line<'a>,
    above: Range<usize>,
    is_total: &[bool],
) -> Option<Vec<ColumnSum<'a>>> {
    let at = above.end;
    let total = line[at]?.amount.as_ref()?;
    if at > MOST_ENTRIES {
        return None;
    }
    let is_entry = |i: usize, amount: &Amount| i >= above.start && (i > 0 || !amount.is_a_year());
    let amount = |i: usize| line[i]?.amount.as_ref().filter(|amount| is_entry(i, amount));
    let is_blank = |i: usize| line[i].is_some_and(|x| ["", "-", "–", "—"].contains(&x.text));
    let is_heading = |i: usize| {
        line[i]
            .is_none_or(|cell| i == 0 || !cell.text.contains(|c: char| c.is_numeric() || c == '?'))
    };
    let start = (0..at).rfind(|&i| amount(i).is_none() && !is_blank(i)).map_or(0, |i| i + 1);
    // Only a row's serial number, or a heading, may stand before the last words.
    let is_whole = (0..start).all(|i| is_heading(i) && (i == 0 || amount(i).is_none()))
        && (start <= 1 || line[start - 1].is_some_and(|cell| cell.text.chars().nth(1).is_some()));
    if !is_whole {
        return None;
    }
    let last_subtotal = (start..at).rfind(|&i| is_total[i]);
    let sum = |keep: &dyn Fn(usize) -> bool| ColumnSum {
        entries: (start..at).filter(|&i| keep(i)).filter_map(amount).collect(),
        total,
    };
    // A number in the first place may still be a heading, such as a serial number.
    let (headed, all) = (sum(&|i| i > 0 && !is_total[i]), sum(&|i| !is_total[i]));
    let mut sums =
        if headed.is_near() || !all.is_near() { vec![headed, all] } else { vec![all, headed] };
    if let Some(last) = last_subtotal {
        sums.extend([sum(&|i| i > last), sum(&|i| i >= last), sum(&|i| i > last || is_total[i])]);
        sums.sort_by_key(|sum| !sum.is_near());
    }
    sums.retain(|sum| !sum.entries.is_empty());
    (!sums.is_empty()).then_some(sums)
}
