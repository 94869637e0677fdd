//! What kind of quantity an expression is: a length, a speed, a plain number.

use itertools::Itertools;
use num_traits::ToPrimitive;

use super::evaluate::evaluate;
use crate::exact::{Rational, whole};
use crate::notation::{Dimension, Expr, Function};

const NONE: Dimension = [0; _];

/// How to take a plain number that is added to a quantity, as in 30 + 45 cm.
#[derive(Clone, Copy, PartialEq)]
pub enum PlainTerms {
    Refused,
    ShareTheUnit,
}

/// Nothing, if it adds unlike quantities, or takes a function of one that has no meaning.
pub fn dimension(expr: &Expr, plain: PlainTerms) -> Option<Dimension> {
    let parts: Vec<Dimension> =
        expr.children().iter().map(|child| dimension(child, plain)).collect::<Option<_>>()?;
    let times = |a: Dimension, b: Dimension| std::array::from_fn(|i| a[i] + b[i]);
    let number = |at: usize| evaluate(&expr.children()[at]).ok()?.as_rational();
    match expr {
        Expr::Apply(Function::Unit(unit), _) => Some(times(parts[0], unit.dimension())),
        _ if parts.iter().all(|part| *part == NONE) => Some(NONE),
        Expr::Product(_) => parts.into_iter().reduce(times),
        Expr::Quotient(_) => Some(times(parts[0], parts[1].map(|power| -power))),
        Expr::Power(_) if parts[1] == NONE => raised(parts[0], &number(1)?),
        Expr::Apply(Function::Root, _) if parts[0] == NONE => {
            raised(parts[1], &number(0).filter(|index| *index > whole(0))?.recip())
        }
        Expr::Sum(_)
        | Expr::Negative(_)
        | Expr::Apply(
            Function::Brackets | Function::Mixed | Function::Abs | Function::Min | Function::Max,
            _,
        ) => {
            let terms = parts.into_iter().filter(|it| plain == PlainTerms::Refused || *it != NONE);
            terms.dedup().exactly_one().ok()
        }
        _ => None,
    }
}

fn raised(mut dimension: Dimension, exponent: &Rational) -> Option<Dimension> {
    for power in &mut dimension {
        let product = Some(exponent * whole(*power)).filter(Rational::is_integer)?;
        *power = product.to_i8()?.into();
    }
    Some(dimension)
}
