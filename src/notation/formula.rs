//! Turns a formula's `Maths` nodes into tokens.

mod units;

use std::ops::Range;

use super::commas::commas_part_arguments;
use super::numeral::Setting;
use super::small_digits::small_digits;
use super::{
    Class, Expr, Function, Kind, Numeral, Reading, Relation, Token, parse, phrases, scale,
};
use crate::document::{BLANK, Font, GridKind, Look, Maths, Shape, Space};

/// Signs that lead from one statement to the next.
const BREAKS: &str = ".;?⇒⇔⟹⟺∴∧∨";
/// In tokens.
const LONGEST_SET: usize = 100;

/// `text` is the document's, in which the formula is laid out.
pub fn tokens(text: &str, maths: &[Maths]) -> Vec<Token> {
    let mut lexer = Lexer { text, tokens: Vec::new(), depth: 0 };
    lexer.row(maths);
    // A closing colon belongs to the sentence.
    if let Some(last) = lexer.tokens.last_mut().filter(|last| &text[last.range.clone()] == ":") {
        last.kind = Kind::Break;
    }
    units::with_units(text, lexer.tokens, maths)
}

/// The tokens of a superscript or a subscript that is set as prose.
pub fn script(text: &str, sign: char, range: Range<usize>) -> Vec<Token> {
    let mut lexer = Lexer { text, tokens: Vec::new(), depth: 0 };
    lexer.push(Kind::Sign(sign), range.clone());
    lexer.push(Kind::Sign('{'), range.clone());
    lexer.symbols(range.clone());
    lexer.push(Kind::Sign('}'), range);
    lexer.tokens
}

struct Lexer<'a> {
    text: &'a str,
    tokens: Vec<Token>,
    /// How many fractions, roots and scripts the lexer is in.
    depth: u32,
}

/// The pieces of a row, looking through the alphabets that only give emphasis.
fn flatten<'m>(row: &'m [Maths], pieces: &mut Vec<&'m Maths>) {
    for maths in row {
        match &maths.shape {
            Shape::Font(Font::Bold | Font::Upright, inner) => flatten(inner, pieces),
            _ => pieces.push(maths),
        }
    }
}

/// Whether a piece is symbols on the line, or a space that is too narrow to part them.
fn is_flat(maths: &Maths) -> bool {
    matches!(maths.shape, Shape::Symbols(_) | Shape::Space(Space::Thin | Space::Word))
}

/// Whether the brace that is open holds a list, or one number or letter. With no working to group,
/// and no script to mark, it makes a set.
pub(super) fn ends_set(text: &str, tokens: &[Token]) -> bool {
    let last = &tokens[tokens.len().saturating_sub(LONGEST_SET)..];
    let Some(open) = last.iter().rposition(|token| &text[token.range.clone()] == "{") else {
        return true;
    };
    let is_member = |member: Expr| {
        member.is_literal() || member.has_array() || matches!(member, Expr::Variable(_))
    };
    !last[..open].last().is_some_and(|token| token.kind.is_sign("^_√"))
        && parse(&last[open + 1..], Reading::Usual).is_none_or(is_member)
}

/// Whether the tokens of a fraction are those of d/dx, d²y/dx² or Δy/Δx.
fn is_derivative(fraction: &[Token]) -> bool {
    let Some((bottom, _)) = super::outermost(fraction).nth(2) else { return false };
    let letter = |at: usize| match &fraction.get(at)?.kind {
        Kind::Letter(name) => Some(&**name),
        _ => None,
    };
    let sign = letter(2).filter(|sign| ["d", "ⅆ", "D", "δ", "Δ"].contains(sign));
    sign.is_some() && letter(bottom + 1) == sign && letter(bottom + 2).is_some()
}

impl Lexer<'_> {
    fn push(&mut self, kind: Kind, range: Range<usize>) {
        self.tokens.push(Token { kind, range, in_formula: true });
    }

    fn row(&mut self, row: &[Maths]) {
        let mut pieces = Vec::new();
        flatten(row, &mut pieces);

        // The space of a blank is a part of it, and parts nothing.
        let is_blank = |piece: &&Maths| self.text[piece.range.clone()].ends_with(BLANK);
        if pieces.iter().any(is_blank) {
            pieces
                .retain(|piece| piece.looks.is_empty() || !matches!(piece.shape, Shape::Space(_)));
        }

        // A number may run through several pieces, so those on the line are read together.
        for stretch in pieces.chunk_by(|a, b| is_flat(a) && is_flat(b)) {
            let range = stretch[0].range.start..stretch[stretch.len() - 1].range.end;
            if is_flat(stretch[0]) { self.symbols(range) } else { self.piece(stretch[0]) }
        }
    }

    fn symbols(&mut self, range: Range<usize>) {
        let (text, mut at) = (&self.text[..range.end], range.start);
        while let Some(c) = text[at..].chars().next() {
            let (start, rest) = (at, &text[at..]);
            let glued = self.tokens.last().is_some_and(|last| last.kind.ends_operand());
            if let Some((kinds, end)) = small_digits(text, start, glued) {
                kinds.into_iter().for_each(|kind| self.push(kind, start..end));
                at = end;
                continue;
            }
            if c.is_ascii_digit() || c == '.' && !rest.starts_with("...") {
                let setting = Setting {
                    in_list: commas_part_arguments(&self.tokens, text),
                    in_formula: true,
                };
                if let Some((numeral, end)) = Numeral::read(text, start, setting) {
                    self.push(Kind::number(numeral), start..end);
                    at = end;
                    continue;
                }
                at += rest.bytes().skip(1).take_while(u8::is_ascii_digit).count();
            }
            let pair = [
                ("...", Kind::Sign('…')),
                ("<=", Kind::Relation(Relation::AtMost)),
                (">=", Kind::Relation(Relation::AtLeast)),
                (crate::document::TIGHT_COMMA, Kind::Unknown),
            ];
            let pair = pair.into_iter().find(|(typed, _)| rest.starts_with(typed));
            at += pair.as_ref().map_or(c.len_utf8(), |(typed, _)| typed.len());
            let kind = match (pair, c) {
                (Some((_, kind)), _) => kind,
                _ if c.is_whitespace() || c == '\u{2060}' => continue,
                _ if c.is_ascii_digit() => Kind::Unreadable,
                (_, '|' | ',') => Kind::Sign(c),
                (_, '{') => Kind::Sign('('),
                (_, '}') => {
                    if ends_set(self.text, &self.tokens) {
                        self.push(Kind::Unknown, start..at);
                    }
                    Kind::Sign(')')
                }
                (_, '⟨') => Kind::Sign('('),
                (_, '⟩') => {
                    // Angle brackets hold a vector, or mean more than grouping.
                    let inside =
                        self.tokens.iter().rev().take_while(|it| &text[it.range.clone()] != "⟨");
                    if !inside.take(50).any(|token| token.kind.is_sign(",")) {
                        self.push(Kind::Unknown, start..at);
                    }
                    Kind::Sign(')')
                }
                (_, '⊤' | '⊺') => Kind::Letter("T".into()),
                _ if BREAKS.contains(c) => Kind::Break,
                _ if phrases::is_totient(self.text, at) => Kind::Function(Function::Totient),
                _ if c.is_alphabetic() && c != 'π' => Kind::Letter(rest[..c.len_utf8()].into()),
                _ => Kind::of_symbol(c).unwrap_or(Kind::Unknown),
            };
            self.join_words_to(&kind);
            self.push(kind, start..at);
        }
    }

    fn piece(&mut self, maths: &Maths) {
        let range = maths.range.clone();
        let printed = &self.text[range.clone()];
        match &maths.shape {
            Shape::Symbols(_) => self.symbols(range),
            Shape::Space(_) => self.push(Kind::Gap, range),
            Shape::Name(name) => self.name(name, range),
            Shape::Words(_) => self.words(range),
            Shape::Fraction(parts) => {
                let first = self.tokens.len();
                self.construct(Kind::Frac, parts, range.clone());
                if is_derivative(&self.tokens[first..]) {
                    let mark = Token { kind: Kind::Derivative, range, in_formula: true };
                    self.tokens.insert(first, mark);
                }
            }
            Shape::Binomial(parts) => self.construct(Kind::Binom, parts, range),
            Shape::Root([index, radicand]) => {
                self.push(Kind::Sign('√'), range.clone());
                if !index.is_empty() {
                    self.enclosed(['[', ']'], index, &range);
                }
                self.enclosed(['{', '}'], radicand, &range);
            }
            // A falling factorial is written so.
            Shape::Raised(inner) if inner.iter().any(|it| it.looks.contains(&Look::Underlined)) => {
                self.push(Kind::Unreadable, range)
            }
            Shape::Raised(inner) => {
                self.construct(Kind::Sign('^'), std::slice::from_ref(inner), range)
            }
            Shape::Lowered(inner) => {
                self.construct(Kind::Sign('_'), std::slice::from_ref(inner), range)
            }
            Shape::Accent(mark @ ('‾' | '¯' | '˙'), _)
                if self.make_recurring(printed.trim_end_matches(*mark), &range).is_some() => {}
            Shape::Accent(_, inner) | Shape::Font(_, inner) => {
                if printed.contains(char::is_alphabetic) {
                    return self.push(Kind::Letter(format!("{printed}′").into()), range);
                }
                self.push(Kind::Unknown, range);
                self.row(inner);
            }
            Shape::Grid(grid, rows) => self.grid(*grid, rows, range),
            Shape::Aside(_) => {}
            Shape::Struck(_) if printed.contains(char::is_numeric) => {
                self.push(Kind::Unreadable, range)
            }
            Shape::Unknown(_) | Shape::Struck(_) => self.push(Kind::Unknown, range),
        }
    }

    fn construct(&mut self, kind: Kind, parts: &[Vec<Maths>], range: Range<usize>) {
        self.push(kind, range.clone());
        parts.iter().for_each(|part| self.enclosed(['{', '}'], part, &range));
    }

    fn enclosed(&mut self, [open, close]: [char; 2], inner: &[Maths], range: &Range<usize>) {
        self.push(Kind::Sign(open), range.clone());
        self.depth += 1;
        self.row(inner);
        self.depth -= 1;
        self.push(Kind::Sign(close), range.clone());
    }

    /// Makes the decimal just read go on for ever with the digits under a bar or a dot.
    fn make_recurring(&mut self, period: &str, range: &Range<usize>) -> Option<()> {
        let after_point = self.text[..range.start].ends_with('.');
        let kept = self.tokens.len().checked_sub(1 + usize::from(after_point))?;
        let Token { kind: Kind::Numeral(numeral), range: digits, .. } = &self.tokens[kept] else {
            return None;
        };
        let touches = digits.end + usize::from(after_point) == range.start;
        if !touches || numeral.decimal == after_point || numeral.recurs {
            return None;
        }
        let (numeral, start) = ((**numeral).clone().recurring(period)?, digits.start);
        self.tokens.truncate(kept);
        self.push(Kind::number(numeral), start..range.end);
        Some(())
    }

    fn name(&mut self, name: &str, range: Range<usize>) {
        let kind = match (Function::named(name).or(Function::elementary(name)), scale(name)) {
            (Some(function), _) => Kind::Function(function),
            (_, Some(power)) => Kind::Scale(power),
            _ if name == "mod" => Kind::Mod,
            _ if Class::Function.has(name) => Kind::Worded,
            _ => Kind::Letter(name.into()),
        };
        self.push(kind, range);
    }

    /// Text in a formula is a name, a number, a modulus, or words that end a claim.
    fn words(&mut self, range: Range<usize>) {
        let (all, after) = (&self.text[range.clone()], &self.text[range.end..]);
        let words = all.trim();
        let is_name = all.chars().all(char::is_alphabetic) && after.starts_with(['(', '_']);
        let is_known = Function::named(words).is_some() || scale(words).is_some();
        let word_at = all.find("mod").filter(|&at| matches!(all[..at].trim(), "" | "("));
        match word_at.map(|at| range.start + at) {
            _ if words.is_empty() => {}
            _ if is_name || is_known => self.name(words, range),
            Some(at) if phrases::first_word(&self.text[at..range.end]) == "mod" => {
                self.symbols(range.start..at);
                self.push(Kind::Mod, at..at + "mod".len());
                self.symbols(at + "mod".len()..range.end);
            }
            _ if !words.contains(char::is_alphabetic) => self.symbols(range),
            _ if self.depth > 0 => self.push(Kind::Letter(words.into()), range),
            _ => self.remark(range),
        }
    }

    /// Words end a claim, though the numbers among them are still numbers.
    fn remark(&mut self, range: Range<usize>) {
        let first = self.tokens.len();
        self.symbols(range.clone());
        if self.tokens[first..].iter().any(|token| token.kind.is_relation()) {
            let words = self.tokens[first..].iter_mut().filter(|token| token.kind.is_letter());
            return words.for_each(|token| token.kind = Kind::Break);
        }
        for token in self.tokens.split_off(first).into_iter().filter(|token| token.kind.is_number())
        {
            self.push(Kind::Break, token.range.clone());
            self.tokens.push(token);
        }
        self.push(Kind::Break, range);
    }

    /// Words before an operator are a quantity or a unit, and so part of the side.
    fn join_words_to(&mut self, next: &Kind) {
        let mut clause =
            self.tokens.iter().rev().skip(1).take(50).take_while(|token| token.kind != Kind::Break);
        let goes_on = next.is_sign("+-×·*/÷")
            || next.is_relation() && !clause.any(|token| token.kind.is_relation());
        if let Some(last) = self.tokens.last_mut()
            && last.kind == Kind::Break
            && goes_on
            && !phrases::is_link(&self.text[last.range.clone()])
        {
            last.kind = Kind::Unknown;
        }
    }

    /// Some printers repeat the sign that ends one row at the `start` of the next.
    fn drop_repeated_sign(&mut self, first: usize, start: usize) {
        let is_printed = |token: &Token| !matches!(token.kind, Kind::Gap | Kind::Row);
        let before = self.tokens[first..start]
            .iter()
            .rfind(|it| is_printed(it))
            .filter(|it| it.kind.is_operator());
        if let Some(at) = self.tokens[start..].iter().position(is_printed)
            && before.is_some_and(|before| before.kind == self.tokens[start + at].kind)
        {
            self.tokens.remove(start + at);
        }
    }

    /// Rows of equations are read through. With no relation, they are a matrix if they are in
    /// brackets. Otherwise they are not understood, but their numbers are numbers.
    fn grid(&mut self, grid: GridKind, rows: &[Vec<Vec<Maths>>], range: Range<usize>) {
        let first = self.tokens.len();
        let is_matrix = grid == GridKind::Matrix
            && self
                .tokens
                .last()
                .is_some_and(|it| ["(", "[", "|"].contains(&&self.text[it.range.clone()]));
        self.push(Kind::Break, range.start..range.start);
        for row in rows.iter().filter(|row| !is_matrix || row.iter().any(|cell| !cell.is_empty())) {
            let start = self.tokens.len();
            for (i, cell) in row.iter().enumerate() {
                if i > 0 && grid != GridKind::Continued {
                    self.push(Kind::Gap, range.start..range.start);
                }
                self.row(cell);
            }
            self.drop_repeated_sign(first, start);
            if grid != GridKind::Continued {
                self.push(Kind::Row, range.end..range.end);
            }
        }
        self.push(Kind::Break, range.end..range.end);
        let tokens = &mut self.tokens[first..];
        if matches!(grid, GridKind::Matrix | GridKind::Cases)
            && !tokens.iter().any(|token| token.kind.is_relation())
        {
            for (i, token) in tokens.iter_mut().enumerate() {
                token.kind = match (&token.kind, is_matrix && token.range.is_empty()) {
                    (Kind::Break, true) => Kind::Sign(if i == 0 { '⟦' } else { '⟧' }),
                    (Kind::Gap, true) => Kind::Sign('&'),
                    (Kind::Row, true) => Kind::Sign(';'),
                    (Kind::Break | Kind::Gap | Kind::Row | Kind::Sign(','), _) => Kind::Unknown,
                    _ => continue,
                };
            }
        }
    }
}
