//! Puts the values of letters and functions into an expression: with x = 3, 2x + 1 becomes
//! 2 × 3 + 1.

use std::collections::BTreeMap;

use super::evaluate::is_transpose;
use crate::notation::{Expr, Function, Times};

/// In nodes, so that definitions built on each other cannot swell.
const LARGEST: usize = 500;

/// What a letter stands for. A value is a function without parameters.
#[derive(Clone)]
pub struct Meaning {
    pub parameters: Vec<String>,
    pub body: Expr,
}

#[derive(Clone, Default)]
pub struct Meanings(pub BTreeMap<String, Meaning>);

impl Meanings {
    pub fn set(&mut self, name: &str, body: Expr) {
        self.0.insert(name.to_owned(), Meaning { parameters: Vec::new(), body });
    }

    /// The expression without its letters, if each has a meaning.
    pub fn fill(&self, expr: &Expr) -> Option<Expr> {
        self.fill_within(expr, &Self::default(), &mut LARGEST.clone())
    }

    fn fill_within(&self, expr: &Expr, arguments: &Self, room: &mut usize) -> Option<Expr> {
        *room = room.checked_sub(1)?;
        if let Expr::Power(parts) = expr
            && is_transpose(&parts[1])
            && let Some(array) =
                self.fill_within(&parts[0], arguments, room).filter(Expr::has_array)
        {
            return Some(Expr::Power([array, parts[1].clone()].into()));
        }
        let parts = expr.children().iter().map(|part| self.fill_within(part, arguments, room));
        let mut parts: Vec<Expr> = parts.collect::<Option<_>>()?;
        let pair = |parts: Vec<Expr>| <Box<[Expr; 2]>>::try_from(parts).ok();
        Some(match expr {
            Expr::Variable(name) | Expr::Call(name, _) => {
                let Meaning { parameters, body } =
                    arguments.0.get(&**name).or(self.0.get(&**name))?;
                // f(2)² and f(2²) are parsed alike.
                let is_unsure =
                    matches!(parts[..], [Expr::Power(_) | Expr::Apply(Function::Factorial, _)]);
                if !parameters.is_empty() && (parameters.len() != parts.len() || is_unsure) {
                    return None;
                }
                let mut inner = Self::default();
                parameters
                    .iter()
                    .zip(parts.drain(..parameters.len()))
                    .for_each(|(name, part)| inner.set(name, part));
                let value =
                    Expr::Apply(Function::Brackets, vec![self.fill_within(body, &inner, room)?]);
                match parts.len() {
                    0 => value,
                    // In a[2] or P(3), the bracket may hold an index.
                    1 if !parts[0].is_literal() => {
                        Expr::Product(vec![value, parts.pop()?], Times::None)
                    }
                    _ => return None,
                }
            }
            Expr::Sum(_) => Expr::Sum(parts),
            Expr::Product(_, times) => Expr::Product(parts, *times),
            Expr::Negative(_) => Expr::Negative(parts.pop()?.into()),
            Expr::Quotient(_) => Expr::Quotient(pair(parts)?),
            Expr::Power(_) => Expr::Power(pair(parts)?),
            Expr::Apply(Function::PlusOrMinus, _) if let Some(sign) = self.0.get("±") => {
                Expr::Product(vec![sign.body.clone(), parts.pop()?], Times::None)
            }
            Expr::Apply(function, _) => Expr::Apply(*function, parts),
            Expr::Dots | Expr::Series { .. } => return None,
            _ => expr.clone(),
        })
    }
}
