//! Reads the pattern of a table's or an array's columns, such as `r|*{2}{c}@{ = }l`.

use super::Reader;
use super::token::{Kind, Token, spelling};
use crate::document::{Align, GridStyle, Span};

/// Any further columns are centred.
const MOST_COLUMNS: usize = 100;
/// Each row repeats a joint, so a longer one is ignored.
const LONGEST_JOINT: usize = 40;

#[derive(Default)]
pub struct Columns {
    pub ruling: GridStyle,
    /// For each column, what `@{…}` or `!{…}` prints after it.
    joints: Vec<Vec<Token>>,
    /// In a formula, the first column that holds text.
    pub text_from: Option<usize>,
    /// Whether each row is an equation with a number of its own.
    pub numbers_rows: bool,
    /// Whether it looks like a list of `key=value`.
    pub has_keys: bool,
}

impl Columns {
    /// What is printed after a column, as if it were typed at a place.
    pub fn joint(&self, column: usize, at: Span) -> Option<Vec<Token>> {
        let joint = self.joints.get(column).filter(|joint| !joint.is_empty())?;
        Some(joint.iter().map(|token| Token { span: at, ..token.clone() }).collect())
    }

    fn add(&mut self, pattern: &[Token], may_repeat: bool) {
        let mut depth = 0;
        let parts = pattern.split_inclusive(|token| {
            depth += i32::from(token.kind == Kind::Open) - i32::from(token.kind == Kind::Close);
            depth == 0
        });
        let mut parts = parts.filter(|part| !part[0].is_blank());
        let mut declared = None;
        while let Some(part) = parts.next().filter(|_| self.joints.len() < MOST_COLUMNS) {
            match part[0].character() {
                Some('>') => {
                    let code = parts.next().unwrap_or_default();
                    let known = [("centering", Align::Centre), ("raggedleft", Align::Right)];
                    let is_used =
                        |(name, _): &(&str, Align)| code.iter().any(|token| token.is(name));
                    declared = known.into_iter().find(is_used).map(|(_, align)| align);
                }
                Some('[') => drop(parts.find(|part| part[0].character() == Some(']'))),
                Some(letter) if letter.is_alphabetic() => {
                    self.push(declared.take().unwrap_or(match letter {
                        'l' | 'p' | 'm' | 'b' | 'L' | 'J' | 'X' => Align::Left,
                        'r' | 'R' => Align::Right,
                        _ => Align::Centre,
                    }))
                }
                Some('|') => self.ruling.upright.push(self.joints.len()),
                Some(sign @ ('@' | '!')) => {
                    let ([_, inner @ .., _] | inner) = parts.next().unwrap_or_default();
                    let space = (sign == '!').then(|| part[0].with(Kind::Space));
                    let fits = |it: &&mut Vec<_>| it.len() + inner.len() <= LONGEST_JOINT;
                    if let Some(joint) = self.joints.last_mut().filter(fits) {
                        joint.extend(space.iter().chain(inner).chain(&space).cloned());
                    }
                }
                Some('*') if may_repeat => {
                    let count = parts.next().and_then(|count| spelling(count).parse().ok());
                    let ([_, repeated @ .., _] | repeated) = parts.next().unwrap_or_default();
                    for _ in 0..count.unwrap_or(1).min(MOST_COLUMNS) {
                        self.add(repeated, false);
                    }
                }
                _ => {}
            }
        }
    }

    fn push(&mut self, align: Align) {
        self.ruling.columns.push(align);
        self.joints.push(Vec::new());
    }
}

impl Reader<'_, '_> {
    /// Reads an environment's arguments, of which the last mandatory one is the pattern.
    pub(super) fn pattern(&mut self, arguments: &str) -> Columns {
        let (before, after) = arguments.rsplit_once('m').unwrap_or_default();
        self.input.discard(before);
        let pattern = self.input.argument();
        self.input.discard(after);
        self.columns(&pattern)
    }

    pub(super) fn columns(&mut self, pattern: &[Token]) -> Columns {
        let mut columns =
            Columns { has_keys: spelling(pattern).contains('='), ..Columns::default() };
        columns.add(pattern, true);
        for joint in &mut columns.joints {
            // One that is only a space or a rule leaves its columns apart.
            if self.plain_text(joint.clone()).trim().is_empty() {
                joint.clear();
            }
        }
        columns
    }
}
