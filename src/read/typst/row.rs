//! Gathers the pieces of a formula, and decides its spaces, commas and alignment.

use std::mem::take;

use crate::document::{GridKind, Look, Maths, Shape, Space, Span, TIGHT_COMMA};

/// Between the brackets of these, a comma is likelier to part arguments than thousands.
const TAKE_LISTS: [&str; 4] = ["gcd", "lcm", "max", "min"];

#[derive(Default)]
pub struct Row {
    lines: Vec<Vec<Vec<Maths>>>,
    cells: Vec<Vec<Maths>>,
    pieces: Vec<Maths>,
    /// White space since the last piece, which prints only between certain neighbours.
    space: Option<Span>,
    /// The place of a `\,` after a digit, which is how pandoc writes every comma.
    comma: Option<usize>,
    in_list: bool,
    span: Option<Span>,
}

impl Row {
    pub fn space(&mut self, span: Span) {
        self.space = Some(span);
    }

    pub fn next_cell(&mut self, span: Span) {
        self.reach(span);
        self.cells.push(take(&mut self.pieces));
        (self.space, self.comma) = (None, None);
    }

    pub fn next_line(&mut self, span: Span) {
        self.next_cell(span);
        self.lines.push(take(&mut self.cells));
    }

    pub fn escaped_comma(&mut self, span: Span) {
        let may_group = self.pieces.last().is_some_and(ends_with_digit) && !self.in_list;
        self.push(Shape::Symbols(",".to_owned()), span);
        self.comma = may_group.then(|| self.pieces.len() - 1);
    }

    /// Typst sets the scripts of a relation over and under it.
    pub fn limit_relation(&mut self) {
        let is_relation = |c| matches!(c, '=' | '<' | '>' | '←'..='⇿' | '∼'..='⊒' | '⟵'..='⟿');
        let relation = self.pieces.pop_if(|last| symbols(last).starts_with(is_relation));
        self.pieces.extend(Look::Limits.on(Vec::from_iter(relation)));
    }

    pub fn extend(&mut self, pieces: Vec<Maths>) {
        pieces.into_iter().for_each(|piece| self.add(piece));
    }

    pub fn push(&mut self, shape: Shape, span: Span) {
        self.add(Maths::new(shape, span));
    }

    fn add(&mut self, next: Maths) {
        self.reach(next.span);
        if let Some(comma) = self.comma.take().filter(|_| is_group_of_three(&next)) {
            self.pieces[comma].shape = Shape::Symbols(TIGHT_COMMA.to_owned());
        }
        if let Some(space) = self.space.take().filter(|_| self.is_spaced(&next)) {
            self.pieces.push(Maths::new(Shape::Space(Space::Word), space));
        }
        match (symbols(&next), self.pieces.last_mut().map(|last| &mut last.shape)) {
            ("(", Some(last)) => {
                // A word with brackets hard against it is a function.
                if let Shape::Words(word) = last
                    && word.chars().all(char::is_alphabetic)
                {
                    *last = Shape::Name(take(word));
                }
                self.in_list |=
                    matches!(last, Shape::Name(name) if TAKE_LISTS.contains(&name.as_str()));
            }
            (")", _) => self.in_list = false,
            _ => {}
        }
        if is_mod(&next)
            && let [.., before, bracket] = &self.pieces[..]
            && symbols(bracket) == "("
            && !matches!(before.shape, Shape::Space(_))
        {
            let space = Maths::new(Shape::Space(Space::Word), bracket.span);
            self.pieces.insert(self.pieces.len() - 1, space);
        }
        self.pieces.push(next);
    }

    pub fn finish(mut self) -> Vec<Maths> {
        let span = self.span.unwrap_or_default();
        if self.lines.is_empty() && self.cells.is_empty() {
            return self.pieces;
        }
        if !(self.pieces.is_empty() && self.cells.is_empty()) {
            self.next_line(span);
        }
        vec![Maths::new(Shape::Grid(GridKind::Aligned, self.lines), span)]
    }

    fn reach(&mut self, span: Span) {
        self.span = Some(self.span.map_or(span, |so_far| so_far.through(span)));
    }

    fn is_spaced(&self, next: &Maths) -> bool {
        let Some((last, earlier)) = self.pieces.split_last() else { return false };
        match (&last.shape, &next.shape) {
            (Shape::Space(_), _) | (_, Shape::Space(_)) => false,
            (Shape::Words(_), _) | (_, Shape::Words(_)) => true,
            _ if is_mod(last) => earlier.last().is_some_and(|before| symbols(before) == "("),
            _ => {
                symbols(last) == ","
                    || ends_with_digit(last)
                        && symbols(next).starts_with(|c: char| c.is_ascii_digit())
            }
        }
    }
}

/// A superscript, or a degree sign if it is only a ring.
pub fn raised(script: Vec<Maths>) -> Shape {
    match &script[..] {
        [ring] if matches!(symbols(ring), "∘" | "°" | "⚬" | "◦" | "○") => {
            Shape::Symbols("°".to_owned())
        }
        _ => Shape::Raised(script),
    }
}

/// The characters of a run of symbols, or none for any other piece.
pub fn symbols(piece: &Maths) -> &str {
    if let Shape::Symbols(text) = &piece.shape { text } else { "" }
}

fn is_mod(piece: &Maths) -> bool {
    matches!(&piece.shape, Shape::Name(name) if name == "mod")
}

fn ends_with_digit(piece: &Maths) -> bool {
    symbols(piece).ends_with(|c: char| c.is_ascii_digit())
}

fn is_group_of_three(piece: &Maths) -> bool {
    symbols(piece).bytes().take_while(u8::is_ascii_digit).count() == 3
}
