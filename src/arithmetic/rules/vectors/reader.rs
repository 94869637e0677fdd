//! The value of a side that has arrays in it. Entries and scalars go to the usual parser.

use num_traits::ToPrimitive;

use super::array::{Array, Form};
use crate::arithmetic::evaluate::evaluate;
use crate::arithmetic::lists::{group_length, items};
use crate::exact::{BigInt, binomial};
use crate::notation::{Expr, Kind, Reading, Token, parse};

const MOST_TOKENS: usize = 2_000;
const DEEPEST: u32 = 6;

pub struct Reader<'a> {
    pub text: &'a str,
    /// Whether a column of two is taken for a binomial coefficient.
    pub binomials: bool,
}

/// The edges of a matrix and its cells are tokens without text. Those that open it or part its
/// columns stand at its start, and those that end a row stand at its end.
fn is_edge(token: &Token) -> bool {
    token.kind == Kind::Unknown && token.range.is_empty()
}

pub fn separates_entries(token: &Token) -> bool {
    is_edge(token) || token.kind == Kind::Sign(',')
}

fn of_entries(form: Form, columns: usize, entries: &[&[Token]]) -> Option<Array> {
    let exprs: Vec<Expr> =
        entries.iter().map(|entry| parse(entry, Reading::Usual)).collect::<Option<_>>()?;
    let values = exprs.iter().map(|expr| evaluate(expr).ok()).collect::<Option<_>>()?;
    Some(Array {
        precisions: exprs.iter().map(Expr::precision).collect(),
        is_worked: !exprs.iter().all(Expr::is_literal),
        ..Array::new(form, columns, values)?
    })
}

fn scalar(tokens: &[Token]) -> Option<Array> {
    of_entries(Form::Scalar, 1, &[tokens])
}

impl Reader<'_> {
    pub fn side(&self, tokens: &[Token]) -> Option<Array> {
        self.sum(tokens, 0)
    }

    fn printed(&self, token: &Token) -> &str {
        &self.text[token.range.clone()]
    }

    fn sum(&self, mut tokens: &[Token], depth: u32) -> Option<Array> {
        (depth <= DEEPEST && tokens.len() <= MOST_TOKENS).then_some(())?;
        if !tokens.iter().any(separates_entries) {
            return scalar(tokens);
        }
        let mut total: Option<Array> = None;
        while let Some(first) = tokens.first() {
            let is_negative = first.kind == Kind::Sign('-');
            if is_negative || total.is_some() {
                tokens = &tokens[1..];
            }
            let term = self.term(&mut tokens, depth)?;
            let term = if is_negative { term.scaled(&(-1).into())? } else { term };
            total = Some(if let Some(total) = total { total.plus(&term)? } else { term });
        }
        total
    }

    /// Reads up to the next plus or minus.
    fn term(&self, tokens: &mut &[Token], depth: u32) -> Option<Array> {
        let mut product = self.factor(tokens, depth)?;
        // In a · b × c, the order is not that of the page.
        let mut has_vector_product = false;
        while let Some(next) = tokens.first().filter(|t| !matches!(t.kind, Kind::Sign('+' | '-'))) {
            let divides = matches!(next.kind, Kind::Sign('/' | '÷'));
            let sign = if next.kind == Kind::Sign('×') { self.printed(next) } else { "" };
            *tokens = &tokens[usize::from(divides || !sign.is_empty())..];
            let before = *tokens;
            let factor = self.factor(tokens, depth)?;
            let are_vectors = product.is_vector() && factor.is_vector();
            (!has_vector_product || factor.form == Form::Scalar).then_some(())?;
            has_vector_product |= are_vectors && !sign.is_empty();
            let are_alike = are_vectors && product.has_shape_of(&factor);
            product = match sign {
                _ if divides => {
                    let divisor = parse(&before[..before.len() - tokens.len()], Reading::Usual)?;
                    (!matches!(divisor, Expr::Product(_) | Expr::Quotient(_))).then_some(())?;
                    product.scaled(&evaluate(&divisor).ok()?.recip()?)?
                }
                "×" if are_alike => product.cross(&factor)?,
                "·" | "⋅" | "∙" if are_alike => product.dot(&factor)?,
                "*" | "∗" if product.form != Form::Scalar && factor.form != Form::Scalar => {
                    return None;
                }
                _ => product.times(&factor)?,
            };
        }
        Some(product)
    }

    /// How many tokens make the array, or the bracket with arrays in it, that opens these.
    fn array_length(&self, tokens: &[Token]) -> Option<usize> {
        match tokens {
            [det, rest @ ..] if self.printed(det) == "det" => {
                rest.first().filter(|next| self.printed(next) != "det")?;
                Some(1 + self.array_length(rest)?)
            }
            [angle, rest @ ..] if angle.kind == Kind::Unknown && self.printed(angle) == "⟨" => {
                Some(1 + group_length(rest))
            }
            [bar, edge, ..] if bar.kind == Kind::Sign('|') && is_edge(edge) => {
                let closes = |pair: &[Token]| is_edge(&pair[0]) && pair[1].kind == bar.kind;
                Some(tokens.windows(2).position(closes)? + 2)
            }
            [Token { kind: Kind::Sign('(' | '['), .. }, ..] => Some(group_length(tokens))
                .filter(|&length| tokens[..length].iter().any(separates_entries)),
            _ => None,
        }
    }

    /// An array with its exponent, or all the scalars up to the next array.
    fn factor(&self, tokens: &mut &[Token], depth: u32) -> Option<Array> {
        if let Some(length) = self.array_length(tokens) {
            let written = tokens.split_off(..length)?;
            let array = self.array(written, depth)?;
            let [Token { kind: Kind::Sign('^'), .. }, rest @ ..] = *tokens else {
                return Some(array);
            };
            let (exponent, rest) = rest.split_at(group_length(rest));
            *tokens = rest;
            let letter = match exponent {
                [_, letter, _] | [letter] => self.printed(letter),
                _ => "",
            };
            if ["T", "t", "⊤", "⊺"].contains(&letter) {
                return if array.form == Form::Scalar { Some(array) } else { array.transposed() };
            }
            return array.power(scalar(exponent)?.entries[0].as_integer()?.to_i32()?);
        }
        let mut end = 0;
        while let Some(next) = tokens.get(end) {
            let is_sign = end == 0 || tokens[end - 1].kind.is_operator();
            let at = end + usize::from(next.kind == Kind::Sign('×'));
            if matches!(next.kind, Kind::Sign('+' | '-')) && !is_sign
                || self.array_length(&tokens[at..]).is_some()
            {
                break;
            }
            end += group_length(&tokens[end..]);
        }
        scalar(tokens.split_off(..end)?)
    }

    fn array(&self, tokens: &[Token], depth: u32) -> Option<Array> {
        let [open, inside @ .., close] = tokens else { return None };
        if self.printed(open) == "det" {
            let matrix = self.array(&tokens[1..], depth)?;
            return matrix.determinant().filter(|_| matrix.form == Form::Matrix);
        }
        let brackets = match (&open.kind, &close.kind) {
            (Kind::Unknown, _) => return self.array(&tokens[1..], depth),
            _ => [self.printed(open), self.printed(close)],
        };
        matches!(brackets, ["(", ")"] | ["[", "]"] | ["⟨", "⟩"] | ["|", "|"]).then_some(())?;
        if inside.first().is_some_and(is_edge) {
            let matrix = self.matrix(inside)?;
            return if brackets[0] == "|" { matrix.determinant() } else { Some(matrix) };
        }
        match items(self.text, inside) {
            // This is an interval or an lcm.
            Some(items) if items.len() == 2 && brackets[0] == "[" => None,
            Some(items) => of_entries(Form::Tuple, items.len(), &items),
            None => self.sum(inside, depth + 1),
        }
    }

    fn matrix(&self, tokens: &[Token]) -> Option<Array> {
        let (first, cells) = tokens.split_first()?;
        cells.last().filter(|last| is_edge(last))?;
        let ends_row = |token: &Token| is_edge(token) && token.range != first.range;
        let rows = cells.split(ends_row).filter(|row| !row.is_empty());
        let rows: Vec<Vec<&[Token]>> = rows.map(|row| row.split(is_edge).collect()).collect();
        let columns = rows.first()?.len();
        rows.iter().all(|row| row.len() == columns).then_some(())?;
        let matrix = of_entries(Form::Matrix, columns, &rows.concat())?;
        if let (true, 1, [n, k]) = (self.binomials, columns, &matrix.entries[..]) {
            let [n, k] = [n.as_integer()?.to_u8()?, k.as_integer()?.to_u8()?];
            return Array::scalar(BigInt::from(binomial(n, k)).into()).filter(|_| k <= n);
        }
        Some(matrix)
    }
}
