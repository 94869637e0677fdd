//! The text of an open file, and the editor's positions in it: lines from 0, and columns in UTF-16.

use std::ops::Range;

use gen_lsp_types::{self as lsp, Position};

/// Its offsets are those of a `Source`, which counts from after any byte-order mark.
pub struct Text {
    pub whole: String,
    pub version: i32,
    mark: usize,
    line_starts: Vec<usize>,
    /// The end of each character outside ASCII, with how many more bytes than units there are up to there.
    surplus: Vec<(usize, usize)>,
}

impl Text {
    pub fn new(whole: String, version: i32) -> Self {
        let bytes = whole.as_bytes();
        let ends_line = |&at: &usize| {
            bytes[at] == b'\n' || bytes[at] == b'\r' && bytes.get(at + 1) != Some(&b'\n')
        };
        let breaks = (0..bytes.len()).filter(ends_line).map(|at| at + 1);
        let line_starts = std::iter::once(0).chain(breaks).collect();
        let wide = whole.char_indices().filter(|(_, c)| !c.is_ascii());
        let surplus = wide.scan(0, |surplus, (at, c)| {
            *surplus += c.len_utf8() - c.len_utf16();
            Some((at + c.len_utf8(), *surplus))
        });
        let mark = whole.len() - whole.trim_start_matches('\u{feff}').len();
        Self { mark, line_starts, surplus: surplus.collect(), whole, version }
    }

    pub fn body(&self) -> &str {
        &self.whole[self.mark..]
    }

    pub fn position(&self, offset: usize) -> Position {
        let at = (offset + self.mark).min(self.whole.len());
        let line = self.line_starts.partition_point(|&start| start <= at) - 1;
        let units = |at: usize| {
            let before = &self.surplus[..self.surplus.partition_point(|&(end, _)| end <= at)];
            at - before.last().map_or(0, |(_, surplus)| *surplus)
        };
        let own = self.line(line);
        Position::new(line as u32, (units(at.min(own.end)) - units(own.start)) as u32)
    }

    pub fn range(&self, offsets: &Range<usize>) -> lsp::Range {
        lsp::Range::new(self.position(offsets.start), self.position(offsets.end))
    }

    /// A position past the end of its line, or of the text, means that end.
    pub fn offset(&self, Position { line, character }: Position) -> usize {
        let (line, mut units) = (self.line(line as usize), 0);
        let found = self.whole[line.clone()].char_indices().find(|(_, c)| {
            units += c.len_utf16();
            units > character as usize
        });
        found.map_or(line.end, |(at, _)| line.start + at).saturating_sub(self.mark)
    }

    pub fn offsets(&self, lsp::Range { start, end }: lsp::Range) -> Range<usize> {
        self.offset(start.min(end))..self.offset(start.max(end))
    }

    /// The line that holds an offset, without its line end.
    pub fn line_around(&self, offset: usize) -> Range<usize> {
        let Range { start, end } = self.line(self.position(offset).line as usize);
        start.saturating_sub(self.mark)..end - self.mark
    }

    fn line(&self, number: usize) -> Range<usize> {
        let start_of =
            |number: usize| self.line_starts.get(number).map_or(self.whole.len(), |it| *it);
        let start = start_of(number);
        start..start + self.whole[start..start_of(number + 1)].trim_end_matches(['\r', '\n']).len()
    }

    /// The whole text, with one stretch replaced.
    pub fn replaced(&self, range: lsp::Range, new: &str) -> String {
        let Range { start, end } = self.offsets(range);
        [&self.whole[..self.mark + start], new, &self.body()[end..]].concat()
    }

    /// Where a position was in an earlier text. If its line is among those that have changed, the
    /// error is where they begin.
    pub fn position_in(&self, earlier: &Self, position: Position) -> Result<Position, Position> {
        let (lines, old_lines) = (self.line_starts.len(), earlier.line_starts.len());
        let is_same =
            |new: usize, old: usize| self.whole[self.line(new)] == earlier.whole[earlier.line(old)];
        let shared = lines.min(old_lines);
        let above = (0..shared).take_while(|&line| is_same(line, line)).count();
        let below = (1..=shared - above).take_while(|back| is_same(lines - back, old_lines - back));
        match position.line as usize {
            line if line < above => Ok(position),
            line if line >= lines - below.count() => {
                Ok(Position { line: (line + old_lines - lines) as u32, ..position })
            }
            _ => Err(Position::new(above as u32, 0)),
        }
    }
}
