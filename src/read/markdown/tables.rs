//! Tables: GitHub's with pipes, and pandoc's simple, multiline and grid tables.

use std::ops::Range;

use itertools::Itertools;

use super::blocks::Blocks;
use super::inline::Inline;
use super::lines::{Line, range_in};
use super::mark::{Kind, Mark};
use crate::document::{Align, CellLook, Role};

/// Each cell of a row is a slice of each of its lines.
type Row<'a> = Vec<Vec<&'a str>>;

struct ParsedTable<'a> {
    rows: Vec<Row<'a>>,
    /// How many of the rows are headings.
    headings: usize,
    columns: Vec<Option<Align>>,
}

impl<'a> Blocks<'a> {
    /// Reads a table, if one starts on this line.
    pub fn table(&mut self, line: Line<'a>, kept: usize) -> Option<usize> {
        // These open something else, which may in turn hold a table.
        if self.is_plain()
            || line.text.starts_with(['>', '#', '<'])
            || line.text.starts_with("- ") && !line.is_rule()
        {
            return None;
        }
        let second = self.lines_within(line.next, kept).next()?;
        let is_grid = is_border(line) && second.text.starts_with('|');
        let (ParsedTable { rows, headings, columns }, next) = if is_grid {
            self.grid_rows(line, kept)
        } else if is_delimiter(second) && line.text.contains('|') {
            self.pipe_rows(line, second, kept)
        } else if self.is_in_paragraph() || second.is_blank() {
            return None;
        } else {
            self.ruled_rows(line, second, kept)?
        };
        self.make_room(line, kept)?;
        self.add(Kind::StartTable, line.range());
        for (index, row) in rows.into_iter().enumerate() {
            self.add(Kind::Row, line.range());
            for (column, cell) in row.into_iter().enumerate() {
                let align = columns.get(column).copied().flatten();
                let look = CellLook { align, is_heading: index < headings, is_under_rule: false };
                self.add(Kind::Cell(look), line.range());
                self.cell(&cell, is_grid);
            }
        }
        self.add(Kind::EndTable, line.range());
        Some(self.caption(next).unwrap_or(next))
    }

    /// Reads the slices of a cell as if they stood one under another, with nothing beside them.
    fn cell(&mut self, slices: &[&str], holds_blocks: bool) {
        let joined = slices.join("\n");
        let starts: Vec<_> = slices
            .iter()
            .scan(0, |at, slice| Some(std::mem::replace(at, *at + slice.len() + 1)))
            .collect();
        let mut inline = Inline::new(&joined, self.inline.dialect, self.inline.targets);
        inline.raw_end = slices.first().map_or(0, |first| self.inline.raw_left(first));
        let marks = match holds_blocks {
            true => Blocks::new(inline, self.depth + self.containers.len() + 1).read(0),
            false => inline.all(),
        };
        let place = |at: usize| {
            let index = starts.partition_point(|&start| start <= at) - 1;
            range_in(self.text, slices[index]).start + at - starts[index]
        };
        let marks = marks.into_iter().map(|mark| mark.moved(place)).collect_vec();
        self.marks.extend(marks);
    }

    /// Reads pandoc's `: Caption` or `Table: Caption`.
    fn caption(&mut self, at: usize) -> Option<usize> {
        let line = self.lines_from(at).take(2).find(|line| !line.is_blank())?;
        let caption = [": ", "Table: "].iter().find_map(|lead| line.text.strip_prefix(lead))?;
        self.add(Kind::start(Role::Caption), line.range());
        Some(self.prose(line.after(line.text.len() - caption.len()), self.containers.len()))
    }

    fn pipe_rows(
        &self,
        head: Line<'a>,
        delimiter: Line<'a>,
        kept: usize,
    ) -> (ParsedTable<'a>, usize) {
        let is_row = |line: &Line| line.text.contains('|') && line.heading().is_none();
        let body = self.lines_within(delimiter.next, kept).take_while(is_row).collect_vec();
        let rows = std::iter::once(&head).chain(&body).map(|line| self.between_pipes(line.text));
        let rows = rows.map(|cells| cells.into_iter().map(|cell| vec![cell]).collect());
        let columns = by_colons(delimiter);
        (
            ParsedTable { rows: rows.collect(), headings: 1, columns },
            body.last().unwrap_or(&delimiter).next,
        )
    }

    /// Cuts a line at each `|` that is not in a formula or in code.
    fn between_pipes(&self, line: &'a str) -> Vec<&'a str> {
        let mut inline = Inline::new(line, self.inline.dialect, self.inline.targets);
        inline.is_row = true;
        inline.raw_end = self.inline.raw_left(line);
        let text = inline.all().into_iter().filter(|mark| matches!(mark.kind, Kind::Text));
        let pipes = text.flat_map(|Mark { range, .. }| {
            line[range.clone()].match_indices('|').map(move |(at, _)| range.start + at)
        });
        cut(line, pipes.map(|at| at..at + 1))
    }

    fn grid_rows(&self, top: Line<'a>, kept: usize) -> (ParsedTable<'a>, usize) {
        let lines = self.lines_within(top.next, kept);
        let lines = lines.take_while(|line| line.text.starts_with(['|', '+'])).collect_vec();
        let mut corners = vec![false; top.text.len()];
        for border in lines.iter().chain([&top]).filter(|line| is_border(**line)) {
            corners
                .iter_mut()
                .zip(border.text.bytes())
                .for_each(|(corner, byte)| *corner |= byte == b'+');
        }
        let cells = |line: &Line<'a>| {
            if line.text.chars().count() != corners.len() {
                return self.between_pipes(line.text);
            }
            let columns = line.text.char_indices().zip(&corners);
            let walls = columns.filter(|((_, c), corner)| **corner && "|+".contains(*c));
            let cells = cut(line.text, walls.map(|((at, _), _)| at..at + 1));
            // A border may run under only some of the cells.
            let is_border = |cell: &str| cell.len() > 2 && cell.chars().all(|c| "-=:".contains(c));
            cells.into_iter().map(|cell| if is_border(cell) { &cell[..0] } else { cell }).collect()
        };
        let rows = lines.split(|line| is_border(*line)).filter(|lines| !lines.is_empty());
        let rows = rows.map(|lines| stacked(lines.iter().map(cells)));
        // A double border ends the headings, unless it is the last line, which closes a foot.
        let borders = lines.iter().dropping_back(1).filter(|line| is_border(**line));
        let double = borders.copied().find_position(|line| line.text.contains('='));
        let (headings, ruler) = double.map_or((0, top), |(index, line)| (index + 1, line));
        (
            ParsedTable { rows: rows.collect(), headings, columns: by_colons(ruler) },
            lines.last().unwrap_or(&top).next,
        )
    }

    /// The rows of a table whose columns are shown by a line of dashes.
    fn ruled_rows(
        &self,
        first: Line<'a>,
        second: Line<'a>,
        kept: usize,
    ) -> Option<(ParsedTable<'a>, usize)> {
        let is_dashes = |line: &Line| line.is_all('-', 3);
        let is_ruler =
            |line: &Line| is_dashes(line) && line.text.contains("- ") && line.text.contains("--");
        let is_framed = is_dashes(&first);
        if !is_framed && !is_ruler(&second) {
            return None;
        }
        let from_first = || std::iter::once(first).chain(self.lines_within(first.next, kept));
        let ruler = from_first().take(4).take_while(|line| !line.is_blank()).find(is_ruler)?;
        let rest = || from_first().skip_while(|line| line.start <= ruler.start);
        // Only a table that ends with a rule may have blank lines, which then part its rows.
        let framed =
            is_framed.then(|| rest().take_while_inclusive(|line| !is_dashes(line)).collect_vec());
        let body = match framed.filter(|body| {
            body.last().is_some_and(|last| is_dashes(last) && last.text.len() >= ruler.text.len())
        }) {
            Some(body) => body,
            None => rest()
                .take_while(|line| !line.is_blank())
                .take_while_inclusive(|line| !is_dashes(line))
                .collect(),
        };
        let starts =
            ruler.text.match_indices(" -").map(|(at, _)| ruler.indent + at + 1).collect_vec();
        let row = |lines: &[Line<'a>]| {
            stacked(
                lines.iter().filter(|line| !is_dashes(line)).map(|line| at_columns(*line, &starts)),
            )
        };
        let head = from_first().take_while(|line| line.start < ruler.start).collect_vec();
        let mut rows = vec![row(&head)];
        match body.iter().any(|line| line.is_blank()) {
            true => rows.extend(body.split(|line| line.is_blank()).map(row)),
            false => rows.extend(body.chunks(1).map(row)),
        }
        let first = head.iter().chain(&body).find(|line| !is_dashes(line));
        let columns = first.map(|line| by_position(*line, ruler)).unwrap_or_default();
        Some((ParsedTable { rows, headings: 1, columns }, body.last().unwrap_or(&ruler).next))
    }
}

/// The alignments that a line such as `|:--|--:|` gives.
fn by_colons(ruler: Line) -> Vec<Option<Align>> {
    let columns = ruler.text.split(['|', '+']).map(str::trim).filter(|it| !it.is_empty());
    columns
        .map(|it| alignment(it.starts_with(':'), it.ends_with(':'), Some(Align::Centre), None))
        .collect()
}

/// The alignments that a line shows by where its words stand over, or under, the dashes of a ruler.
fn by_position(line: Line, ruler: Line) -> Vec<Option<Align>> {
    let inked = line.text.chars().map(|c| c != ' ').collect_vec();
    let is_inked = |at: usize| {
        (ruler.indent + at).checked_sub(line.indent).and_then(|at| inked.get(at)) == Some(&true)
    };
    let columns = ruler.text.split_whitespace().map(|dashes| {
        let start = range_in(ruler.text, dashes).start;
        alignment(is_inked(start), is_inked(start + dashes.len() - 1), None, Some(Align::Centre))
    });
    columns.collect()
}

/// That of a column which is held to its left, to its right, to both or to neither.
fn alignment(
    left: bool,
    right: bool,
    both: Option<Align>,
    neither: Option<Align>,
) -> Option<Align> {
    match (left, right) {
        (true, false) => Some(Align::Left),
        (false, true) => Some(Align::Right),
        (true, true) => both,
        (false, false) => neither,
    }
}

/// `|---|:-:|`
fn is_delimiter(line: Line) -> bool {
    line.text.chars().all(|c| "|-:+ \t".contains(c))
        && line.text.contains('|')
        && line.text.contains('-')
}

/// `+---+===+`
fn is_border(line: Line) -> bool {
    line.text.starts_with('+')
        && line.text.len() > 2
        && line.text.chars().all(|c| "+-=:".contains(c))
}

/// The cells between the walls of a line, which may have a wall at either end.
fn cut(line: &str, walls: impl Iterator<Item = Range<usize>>) -> Vec<&str> {
    let end = line.len()..line.len();
    let walls = std::iter::once(0..0).chain(walls).chain([end]);
    let cells = walls.tuple_windows().map(|(left, right)| left.end..right.start);
    cells
        .filter(|cell| cell.end > 0 && cell.start < line.len())
        .map(|cell| line[cell].trim())
        .collect()
}

/// Cuts a line at the last space before each of these columns, so that no word is split.
fn at_columns<'a>(line: Line<'a>, starts: &[usize]) -> Vec<&'a str> {
    let (mut cells, mut from, mut word) = (Vec::new(), 0, 0);
    let mut starts = starts.iter().peekable();
    for (column, (at, c)) in (line.indent..).zip(line.text.char_indices()) {
        if c == ' ' {
            word = at;
        }
        while starts.next_if(|&&start| start <= column).is_some() {
            cells.push(line.text[from..word].trim());
            from = word;
        }
    }
    cells.push(line.text[from..].trim());
    cells
}

/// Turns the cells of each line into the lines of each cell.
fn stacked<'a>(lines: impl Iterator<Item = Vec<&'a str>>) -> Row<'a> {
    let mut row = Row::new();
    for cells in lines {
        row.resize(row.len().max(cells.len()), Vec::new());
        row.iter_mut().zip(cells).for_each(|(cell, slice)| cell.push(slice));
    }
    row
}
