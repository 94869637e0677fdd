//! [`Expr`], the tree that one side of a relation is parsed into.

use std::collections::BTreeSet;
use std::rc::Rc;

use num_traits::{ToPrimitive, Zero};

use super::{Numeral, Unit};
use crate::exact::{Rational, whole};

#[derive(Clone, Debug, PartialEq)]
pub enum Expr {
    Numeral(Rc<Numeral>),
    /// A number with only one reading, such as ½ or 110₂.
    Exact(Rational),
    Pi,
    Variable(Rc<str>),
    /// Terms, of which some may be negated.
    Sum(Vec<Expr>),
    Product(Vec<Expr>, Times),
    Negative(Box<Expr>),
    Quotient(Box<[Expr; 2]>),
    Power(Box<[Expr; 2]>),
    Apply(Function, Vec<Expr>),
    /// A letter before a bracket: a function that is not known, or else a product.
    Call(Rc<str>, Vec<Expr>),
    /// `∑` or `∏`: the index, then its first and last values and the term.
    Series {
        product: bool,
        index: Rc<str>,
        parts: Box<[Expr; 3]>,
    },
    /// The dots in `1 + 2 + … + 9`.
    Dots,
}

/// The signs between the factors of a product, which matter only to vectors.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Times {
    None,
    Each(char),
    Several,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Function {
    /// Brackets that only group.
    Brackets,
    /// A whole number and a fraction, or the parts of an amount such as 5 ft 9 in.
    Mixed,
    Percent,
    Degrees,
    /// Times a power of ten that is written as a word.
    Scale(i32),
    /// So many of a unit.
    Unit(Unit),
    /// Hours and minutes.
    Clock,
    /// Its argument, and the negative of that.
    PlusOrMinus,
    /// Numbers in brackets, which serve as a row or as a column.
    Tuple,
    /// Two numbers in square brackets.
    Interval,
    /// With so many columns. Its entries come row by row.
    Matrix(usize),
    Determinant,
    Factorial,
    Binomial,
    /// Of its second argument; the first is the index.
    Root,
    Floor,
    Ceiling,
    Abs,
    Remainder,
    Gcd,
    Lcm,
    Min,
    Max,
    Ln,
    /// Of its second argument; the first is the base. With one argument, the base is not stated.
    Log,
    Exp,
    Sin,
    Cos,
    Tan,
    Cot,
    Sec,
    Csc,
    Arcsin,
    Arccos,
    Arctan,
    /// Euler's φ.
    Totient,
    /// Its argument, which was written with places after the point in some base.
    Radix {
        base: u32,
        places: u32,
    },
}

impl Function {
    pub fn named(name: &str) -> Option<Self> {
        Some(match name {
            "gcd" | "hcf" | "GCD" | "HCF" => Self::Gcd,
            "lcm" | "LCM" => Self::Lcm,
            "min" => Self::Min,
            "max" => Self::Max,
            "ln" => Self::Ln,
            "log" => Self::Log,
            "det" => Self::Determinant,
            _ => return None,
        })
    }

    /// The functions of one argument whose names may also be words or units, as "sec" is.
    pub fn elementary(name: &str) -> Option<Self> {
        Some(match name {
            "exp" => Self::Exp,
            "sin" => Self::Sin,
            "cos" => Self::Cos,
            "tan" => Self::Tan,
            "cot" => Self::Cot,
            "sec" => Self::Sec,
            "csc" | "cosec" => Self::Csc,
            "arcsin" => Self::Arcsin,
            "arccos" => Self::Arccos,
            "arctan" => Self::Arctan,
            _ => return None,
        })
    }

    /// Whether it takes an angle.
    pub fn is_circular(self) -> bool {
        matches!(self, Self::Sin | Self::Cos | Self::Tan | Self::Cot | Self::Sec | Self::Csc)
    }

    /// Whether it gives an angle.
    pub fn is_arc(self) -> bool {
        matches!(self, Self::Arcsin | Self::Arccos | Self::Arctan)
    }

    /// What sin⁻¹ and the like stand for. Books differ on the range of the other three.
    pub fn inverse(self) -> Option<Self> {
        match self {
            Self::Sin => Some(Self::Arcsin),
            Self::Cos => Some(Self::Arccos),
            Self::Tan => Some(Self::Arctan),
            _ => None,
        }
    }

    pub fn takes_a_list(self) -> bool {
        matches!(self, Self::Gcd | Self::Lcm | Self::Min | Self::Max)
    }
}

/// How finely a number is printed.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Precision {
    /// The power of ten that the last digit stands for.
    pub exponent: i32,
    /// The same, if closing zeros are only there to fill, as in "about 1200".
    pub rough_exponent: i32,
    /// Whether it has a decimal point, and so may have been rounded.
    pub decimal: bool,
    /// Whether an ellipsis follows.
    pub cut: bool,
}

impl Precision {
    /// What 1 in the last digit is worth.
    pub fn unit(self) -> Rational {
        whole(10).pow(self.exponent)
    }

    /// The precision of the number times a power of ten.
    pub fn scaled(self, power: i32) -> Self {
        Self {
            exponent: self.exponent + power,
            rough_exponent: self.rough_exponent + power,
            ..self
        }
    }
}

impl Expr {
    pub fn children(&self) -> &[Expr] {
        match self {
            Self::Sum(parts)
            | Self::Product(parts, _)
            | Self::Apply(_, parts)
            | Self::Call(_, parts) => parts,
            Self::Negative(inner) => std::slice::from_ref(inner),
            Self::Quotient(parts) | Self::Power(parts) => &parts[..],
            Self::Series { parts, .. } => &parts[..],
            Self::Numeral(_) | Self::Exact(_) | Self::Pi | Self::Variable(_) | Self::Dots => &[],
        }
    }

    /// Whether this, or anything inside it, passes a test.
    pub fn any(&self, test: &impl Fn(&Expr) -> bool) -> bool {
        test(self) || self.children().iter().any(|child| child.any(test))
    }

    pub fn is_decimal(&self) -> bool {
        matches!(self, Self::Numeral(numeral) if numeral.decimal)
    }

    pub fn has_decimal(&self) -> bool {
        self.any(&Self::is_decimal)
    }

    /// Whether it applies a function that passes a test.
    pub fn is(&self, test: impl Fn(Function) -> bool) -> bool {
        matches!(self, Self::Apply(function, _) if test(*function))
    }

    /// The same, for anything inside it too.
    pub fn has(&self, test: impl Fn(Function) -> bool) -> bool {
        self.any(&|expr| expr.is(&test))
    }

    pub fn has_array(&self) -> bool {
        self.has(|function| matches!(function, Function::Tuple | Function::Matrix(_)))
    }

    /// What is inside any brackets round it.
    pub fn unbracketed(&self) -> &Self {
        if let Self::Apply(Function::Brackets, inner) = self {
            inner[0].unbracketed()
        } else {
            self
        }
    }

    /// Its terms, which are only itself unless it is a sum.
    pub fn terms(&self) -> &[Self] {
        if let Self::Sum(terms) = self { terms } else { std::slice::from_ref(self) }
    }

    pub fn has_sum(&self) -> bool {
        self.any(&|expr| matches!(expr, Self::Sum(_)))
    }

    /// A numeral with nothing but a sign.
    pub fn as_bare(&self) -> Option<&Numeral> {
        match self {
            Self::Numeral(numeral) => Some(numeral),
            Self::Negative(inner) if matches!(**inner, Self::Numeral(_)) => inner.as_bare(),
            _ => None,
        }
    }

    /// Whether this is one number and no working: `-17/7`, `2½`, `39%`, `6.27 × 10⁻⁴`.
    pub fn is_literal(&self) -> bool {
        match self {
            Self::Numeral(_)
            | Self::Exact(_)
            | Self::Apply(Function::Mixed | Function::Radix { .. }, _) => true,
            Self::Negative(inner) => inner.is_literal(),
            Self::Apply(Function::Percent | Function::Degrees | Function::Scale(_), inner) => {
                inner[0].is_literal()
            }
            Self::Quotient(parts) => parts.iter().all(|part| part.as_bare().is_some()),
            _ => self.precision().is_some(),
        }
    }

    /// How finely this is printed, if it is one number in decimal notation.
    pub fn precision(&self) -> Option<Precision> {
        let scaled = |inner: &Expr, power: i32| Some(inner.precision()?.scaled(power));
        match self {
            Self::Numeral(numeral) if !numeral.recurs => {
                let Numeral { value, digits, exponent, decimal, cut, .. } = &**numeral;
                let zeros = digits.len() - digits.trim_end_matches('0').len();
                let fillers = if *decimal || value.is_zero() { 0 } else { zeros as i32 };
                let (exponent, rough_exponent) = (*exponent, exponent + fillers);
                Some(Precision { exponent, rough_exponent, decimal: *decimal, cut: *cut })
            }
            Self::Apply(Function::Scale(power), inner) => scaled(&inner[0], *power),
            Self::Negative(inner) => inner.precision(),
            Self::Apply(Function::Degrees, inner) => inner[0].precision(),
            Self::Apply(Function::Percent, inner) => scaled(&inner[0], -2),
            Self::Product(factors, _) => {
                let [mantissa, Self::Power(power)] = &factors[..] else { return None };
                let small = |expr: &Expr| match expr {
                    Self::Negative(inner) => inner.small_integer().map(|n| -n),
                    _ => expr.small_integer(),
                };
                let scientific = mantissa.as_bare().is_some() && small(&power[0])? == 10;
                scaled(mantissa, small(&power[1]).filter(|_| scientific)?)
            }
            _ => None,
        }
    }

    fn small_integer(&self) -> Option<i32> {
        let Self::Numeral(numeral) = self else { return None };
        numeral.value.to_i32().filter(|n| numeral.value.is_integer() && *n < 10_000)
    }
}

/// The variables of some expressions, with the letters that stand before brackets.
pub fn letters<'a>(exprs: impl IntoIterator<Item = &'a Expr>) -> BTreeSet<&'a str> {
    let (mut found, mut pending) = (BTreeSet::new(), Vec::from_iter(exprs));
    while let Some(expr) = pending.pop() {
        if let Expr::Variable(name) | Expr::Call(name, _) = expr {
            found.insert(&**name);
        }
        pending.extend(expr.children());
    }
    found
}
