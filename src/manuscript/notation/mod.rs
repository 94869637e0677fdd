//! Arithmetic as authors write it. Formulas and prose become the same tokens, and those an [`Expr`].

mod expression;
mod formula;
mod numeral;
mod parser;
mod prose;
mod words;

use std::ops::Range;

pub use expression::{Expr, Function, Precision};
pub use formula::{extend_by_prose, formula_tokens};
pub use numeral::Numeral;
pub use parser::{Reading, parse};
pub use prose::prose_runs;

use crate::exact::Rational;

#[derive(Clone, Debug, PartialEq)]
pub struct Token {
    pub kind: Kind,
    pub range: Range<usize>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Kind {
    Numeral(Numeral),
    /// A fraction in one piece, such as ½.
    Vulgar(Rational),
    /// A variable, or a function that is not known.
    Letter(String),
    Function(Function),
    /// An operator or a bracket, in one spelling: `+ - × / ÷ ^ _ ! % ° √ π ∑ ∏ … | ,` and the like.
    Sign(char),
    Relation(Relation),
    /// `\frac`, `\binom`, and the `\over` and `\choose` that stand between their arguments.
    Frac,
    Binom,
    Over,
    Choose,
    /// `mod` as an operator.
    Mod,
    /// `\pmod`.
    Modulus,
    /// Ends whatever is being said.
    Break,
    /// `&` or `\quad`, which is a break only between two operands.
    Gap,
    /// `\\`.
    Row,
    /// Something that is not understood. It spoils the side that it stands in.
    Unknown,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Relation {
    Equal,
    Unequal,
    About,
    Less,
    AtMost,
    Greater,
    AtLeast,
    Congruent,
    Incongruent,
    Divides,
    DoesNotDivide,
}

impl Relation {
    pub fn is_congruence(self) -> bool {
        matches!(self, Self::Congruent | Self::Incongruent)
    }
}

impl Kind {
    /// What a character means, in a formula or in prose.
    fn of_symbol(symbol: char) -> Option<Self> {
        Some(match symbol {
            '-' | '−' | '–' | '‑' => Self::Sign('-'),
            '×' | '·' | '⋅' | '∙' | '∗' | '*' => Self::Sign('×'),
            '/' | '⁄' | '∕' => Self::Sign('/'),
            '…' | '⋯' => Self::Sign('…'),
            '+' | '÷' | '^' | '_' | '!' | '%' | '°' | '√' | 'π' | '∑' | '∏' => {
                Self::Sign(symbol)
            }
            '(' | ')' | '[' | ']' | '⌊' | '⌋' | '⌈' | '⌉' => Self::Sign(symbol),
            '=' => Self::Relation(Relation::Equal),
            '≠' => Self::Relation(Relation::Unequal),
            '≈' | '≃' => Self::Relation(Relation::About),
            '<' => Self::Relation(Relation::Less),
            '≤' | '⩽' => Self::Relation(Relation::AtMost),
            '>' => Self::Relation(Relation::Greater),
            '≥' | '⩾' => Self::Relation(Relation::AtLeast),
            '≡' => Self::Relation(Relation::Congruent),
            '≢' => Self::Relation(Relation::Incongruent),
            '∣' => Self::Relation(Relation::Divides),
            '∤' => Self::Relation(Relation::DoesNotDivide),
            _ => return numeral::vulgar_fraction(symbol).map(Self::Vulgar),
        })
    }

    /// 1 for an opening bracket, −1 for a closing one, and otherwise 0.
    pub fn nesting(&self) -> i32 {
        match self {
            Self::Sign('(' | '[' | '{' | '⌊' | '⌈') => 1,
            Self::Sign(')' | ']' | '}' | '⌋' | '⌉') => -1,
            _ => 0,
        }
    }

    /// Whether this stands between two operands.
    pub fn is_operator(&self) -> bool {
        matches!(
            self,
            Self::Sign('+' | '-' | '×' | '/' | '÷' | '^' | '_') | Self::Mod | Self::Relation(_)
        )
    }

    pub fn ends_operand(&self) -> bool {
        self.is_atom() || self.nesting() < 0 || matches!(self, Self::Sign('!' | '%' | '°'))
    }

    pub fn starts_operand(&self) -> bool {
        let prefix = matches!(
            self,
            Self::Sign('√' | '∑' | '∏') | Self::Function(_) | Self::Frac | Self::Binom
        );
        self.is_atom() || self.nesting() > 0 || prefix
    }

    fn is_atom(&self) -> bool {
        matches!(self, Self::Numeral(_) | Self::Vulgar(_) | Self::Letter(_) | Self::Sign('π'))
    }
}

/// The text that some tokens cover. There must be at least one.
pub fn span(tokens: &[Token]) -> Range<usize> {
    tokens[0].range.start..tokens[tokens.len() - 1].range.end
}

/// Reads raised or lowered digits, as in 2¹⁰ or 110₂, as the tokens of `^{10}` or `_{2}`.
fn script_tokens(text: &str, at: usize) -> Option<Vec<Token>> {
    let scripts = [('^', "⁰¹²³⁴⁵⁶⁷⁸⁹⁻"), ('_', "₀₁₂₃₄₅₆₇₈₉₋")];
    let first = text[at..].chars().next().filter(|c| !c.is_ascii())?;
    let (sign, script) = scripts.into_iter().find(|(_, script)| script.contains(first))?;
    let end = text.len() - text[at..].trim_start_matches(|c| script.contains(c)).len();
    let lowered = |c: char| script.chars().zip("0123456789-".chars()).find(|pair| pair.0 == c);
    let plain: String = text[at..end].chars().filter_map(lowered).map(|pair| pair.1).collect();
    let digits = plain.strip_prefix('-').unwrap_or(&plain);
    let numeral = Numeral::read(digits, 0, true).filter(|(_, end)| *end == digits.len());
    let kinds = itertools::chain!(
        [Kind::Sign(sign), Kind::Sign('{')],
        plain.starts_with('-').then_some(Kind::Sign('-')),
        [numeral.map_or(Kind::Unknown, |(numeral, _)| Kind::Numeral(numeral)), Kind::Sign('}')],
    );
    Some(kinds.map(|kind| Token { kind, range: at..end }).collect())
}

/// Whether a comma here would part the arguments of a function, as in gcd(9,120).
fn in_argument_list(tokens: &[Token]) -> bool {
    let mut depth = 0;
    let mut back = tokens.iter().rev().take(50).skip_while(|token| {
        depth += token.kind.nesting();
        depth <= 0
    });
    back.next().is_some()
        && back
            .next()
            .is_some_and(|token| matches!(token.kind, Kind::Function(f) if f.takes_a_list()))
}
