//! The numbers, signs and relations that a formula or a line of prose is read as.

use std::ops::Range;
use std::rc::Rc;

use super::{CURRENCIES, Function, Numeral, Unit, numeral};
use crate::exact::Rational;

#[derive(Clone, Debug, PartialEq)]
pub struct Token {
    pub kind: Kind,
    pub range: Range<usize>,
    pub in_formula: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Kind {
    Numeral(Rc<Numeral>),
    /// A fraction in one piece, such as ½.
    Vulgar(Rc<Rational>),
    /// A variable, or a function that is not known.
    Letter(Rc<str>),
    Function(Function),
    /// An operator or a bracket, in one spelling: `+ - ± × · * / ÷ ^ _ ! % ° √ π ∑ ∏ … | ,` and the like.
    /// Braces are not printed, and enclose the parts of a fraction, a root or a script. Nor are the `⟦ & ; ⟧`
    /// of a matrix.
    Sign(char),
    Relation(Relation),
    /// Each is followed by its two parts.
    Frac,
    Binom,
    /// A word such as "million", with its power of ten.
    Scale(i32),
    /// What the number before it is a number of.
    Unit(Unit),
    /// The same for the number after it.
    Currency(Unit),
    /// The colon of a time of day.
    Clock,
    /// A `!` that ends a sentence.
    Exclamation,
    Mod,
    /// Ends whatever is being said.
    Break,
    /// A new column or a wide space, which is a break only between two operands.
    Gap,
    /// A new row.
    Row,
    /// A word such as "minus" or "sin", whose sum is not worked out. It spoils its side.
    Worded,
    /// Something that is not understood. It spoils the side that it stands in.
    Unknown,
    /// It stands before a fraction such as d/dx, and spoils its side.
    Derivative,
    /// Digits that make no one number, being too many or having two readings.
    Unreadable,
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
    /// Whether it is `=` or `≈`.
    pub fn equates(self) -> bool {
        matches!(self, Self::Equal | Self::About)
    }

    /// Whether it holds between two numbers that are in some order.
    pub fn allows(self, order: std::cmp::Ordering) -> bool {
        match self {
            Self::Unequal => order.is_ne(),
            Self::Less => order.is_lt(),
            Self::AtMost => order.is_le(),
            Self::Greater => order.is_gt(),
            Self::AtLeast => order.is_ge(),
            _ => order.is_eq(),
        }
    }

    pub fn is_congruence(self) -> bool {
        matches!(self, Self::Congruent | Self::Incongruent)
    }
}

impl Kind {
    pub fn number(numeral: Numeral) -> Self {
        Self::Numeral(numeral.into())
    }

    /// What a character means, in a formula or in prose.
    pub fn of_symbol(symbol: char) -> Option<Self> {
        Some(match symbol {
            '-' | '−' | '–' | '‑' => Self::Sign('-'),
            '·' | '⋅' | '∙' => Self::Sign('·'),
            '∗' | '*' => Self::Sign('*'),
            '/' | '⁄' | '∕' => Self::Sign('/'),
            '…' | '⋯' => Self::Sign('…'),
            '+' | '±' | '×' | '÷' | '^' | '_' | '!' | '%' | '°' | '√' | 'π' | '∑' | '∏' => {
                Self::Sign(symbol)
            }
            '(' | ')' | '[' | ']' | '⌊' | '⌋' | '⌈' | '⌉' => Self::Sign(symbol),
            '=' | '＝' => Self::Relation(Relation::Equal),
            '≠' => Self::Relation(Relation::Unequal),
            '≈' | '≃' | '≐' | '≊' => Self::Relation(Relation::About),
            '<' | '≱' | '⪇' | '≨' => Self::Relation(Relation::Less),
            '≤' | '⩽' | '≦' | '≯' => Self::Relation(Relation::AtMost),
            '>' | '≰' | '⪈' | '≩' => Self::Relation(Relation::Greater),
            '≥' | '⩾' | '≧' | '≮' => Self::Relation(Relation::AtLeast),
            '≡' => Self::Relation(Relation::Congruent),
            '≢' => Self::Relation(Relation::Incongruent),
            '∣' => Self::Relation(Relation::Divides),
            '∤' => Self::Relation(Relation::DoesNotDivide),
            _ if CURRENCIES.contains(&symbol) => Self::Currency(Unit::named(&symbol.to_string())?),
            _ => Self::Vulgar(numeral::vulgar_fraction(symbol)?.into()),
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
        self.is_sign("+-×·*/÷^_") || matches!(self, Self::Mod | Self::Relation(_))
    }

    pub fn is_sign(&self, signs: &str) -> bool {
        matches!(self, Self::Sign(sign) if signs.contains(*sign))
    }

    pub fn ends_operand(&self) -> bool {
        self.is_atom() || self.nesting() < 0 || self.is_suffix() || *self == Self::Sign('!')
    }

    pub fn starts_operand(&self) -> bool {
        let is_prefix =
            matches!(self, Self::Function(_) | Self::Frac | Self::Binom | Self::Currency(_));
        self.is_atom() || self.nesting() > 0 || is_prefix || self.is_sign("√∑∏")
    }

    /// Whether this only says what a number is a number of.
    pub fn is_suffix(&self) -> bool {
        matches!(self, Self::Sign('%' | '°') | Self::Scale(_) | Self::Unit(_))
    }

    /// Whether it makes its side a quantity.
    pub fn is_unit(&self) -> bool {
        matches!(self, Self::Unit(_) | Self::Currency(_) | Self::Clock)
    }

    pub fn is_letter(&self) -> bool {
        matches!(self, Self::Letter(_))
    }

    pub fn is_relation(&self) -> bool {
        matches!(self, Self::Relation(_))
    }

    pub fn is_number(&self) -> bool {
        matches!(self, Self::Numeral(_) | Self::Vulgar(_))
    }

    fn is_atom(&self) -> bool {
        matches!(self, Self::Numeral(_) | Self::Vulgar(_) | Self::Letter(_) | Self::Sign('π'))
    }
}

impl Token {
    /// Another kind of token in the same place.
    pub fn as_kind(&self, kind: Kind) -> Self {
        Self { kind, range: self.range.clone(), in_formula: self.in_formula }
    }

    /// Whether no space parts it from the next.
    pub fn touches(&self, next: &Self) -> bool {
        self.range.end == next.range.start
    }
}

/// The text that some tokens cover. There must be at least one.
pub fn span(tokens: &[Token]) -> Range<usize> {
    tokens[0].range.start..tokens[tokens.len() - 1].range.end
}

/// The tokens outside all brackets, and the brackets that open there, with their positions.
pub fn outermost(tokens: &[Token]) -> impl Iterator<Item = (usize, &Kind)> {
    let mut depth = 0;
    tokens.iter().map(|token| &token.kind).enumerate().filter(move |(_, kind)| {
        let outside = depth == 0;
        depth = (depth + kind.nesting()).max(0);
        outside
    })
}
