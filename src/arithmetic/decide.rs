//! Whether a relation between two values holds, taken literally.

use num_traits::Zero;

use super::evaluate::{
    Convention, Evaluation, evaluate, evaluate_loosely, known, number_of, residue,
};
use super::rounding::{Fit, Printed, fit};
use super::value::{Evaluated, Shape};
use super::{Decision, Grounds, Rule, WhyUnread};
use crate::exact::{Number, ratio};
use crate::notation::{Expr, Function, Numeral, Precision, Relation};

const SHOWN_DIGITS: u32 = 10;

/// A relation whose sides have both been understood.
#[derive(Clone)]
pub struct Statement<'a> {
    pub sides: [&'a Expr; 2],
    pub values: [Evaluation; 2],
    pub relation: Relation,
    pub modulus: Option<&'a Expr>,
}

pub type Decided = Evaluation<Decision>;

impl<'a> Statement<'a> {
    pub fn new(sides: [&'a Expr; 2], relation: Relation, modulus: Option<&'a Expr>) -> Self {
        Self {
            sides,
            values: sides.map(|side| evaluate(side, Convention::Usual)),
            relation,
            modulus,
        }
    }

    pub fn under(&self, convention: Convention) -> Self {
        Self { values: self.sides.map(|side| evaluate(side, convention)), ..*self }
    }

    pub fn has(&self, test: impl Fn(&Expr) -> bool) -> bool {
        self.sides.iter().any(|side| side.any(&test))
    }

    pub fn equates(&self) -> bool {
        self.relation.equates() && self.modulus.is_none()
    }

    /// A side that is too large matters only if the other has a value.
    pub fn both(&self) -> Evaluation<[&Evaluated; 2]> {
        match &self.values {
            [Ok(left), Ok(right)] => Ok([left, right]),
            [Err(WhyUnread::Unknown), _] | [_, Err(WhyUnread::Unknown)] => Err(WhyUnread::Unknown),
            [Err(why), _] | [_, Err(why)] => Err(*why),
        }
    }

    pub fn numbers(&self) -> Evaluation<[&Number; 2]> {
        let [left, right] = self.both()?;
        Ok([known(left.number())?, known(right.number())?])
    }

    /// Whether it could hold if its decimals were all rounded.
    pub fn holds_loosely(&self) -> bool {
        let [left, right] = self.sides.map(|side| {
            let is_result = side.precision().is_some();
            evaluate_loosely(side, &|it: &Numeral| it.may_be_rounded() || is_result && it.decimal)
        });
        let is_rough = |side: &&Expr| side.precision().is_none() && side.has_decimal();
        self.sides.iter().any(is_rough) && left.zip(right).is_some_and(|(a, b)| a.overlaps(&b))
    }

    /// With no doubt of what its notation means.
    pub fn decide_as_valued(&self) -> Decided {
        match (self.relation, self.modulus) {
            (Relation::Congruent, _) | (Relation::Equal, Some(_)) => {
                return self.by_remainders(true);
            }
            (Relation::Incongruent, _) | (Relation::Unequal, Some(_)) => {
                return self.by_remainders(false);
            }
            (Relation::About, Some(_)) => return Err(WhyUnread::Unknown),
            _ => {}
        }
        if self.both()?.iter().any(|value| value.shape != Shape::Number) {
            return self.by_entries();
        }
        let [left, right] = self.numbers()?;
        let divides = || {
            let (divisor, n) = known(left.as_integer().zip(right.as_integer()))?;
            Ok(if divisor.is_zero() { n.is_zero() } else { (n % divisor).is_zero() })
        };
        let holds = match self.relation {
            Relation::Equal | Relation::About => return self.by_digits(),
            Relation::Divides => divides()?,
            Relation::DoesNotDivide => !divides()?,
            relation => relation.allows(known(left.compare(right))?),
        };
        self.exactly(Rule::Comparison, holds)
    }

    fn by_remainders(&self, claimed: bool) -> Decided {
        let modulus = known(self.modulus.and_then(number_of).and_then(|it| it.as_integer()))?;
        let (left, right) = (residue(self.sides[0], &modulus)?, residue(self.sides[1], &modulus)?);
        let grounds =
            Grounds::Remainders { modulus: modulus.to_string(), right: right.to_string() };
        Ok(Decision::new(Rule::Congruence, (left == right) == claimed, left, grounds))
    }

    /// If both sides are plain numbers, the result is on the right, or after `≈` the more coarsely printed.
    fn by_digits(&self) -> Decided {
        let (numbers, hedged) = (self.numbers()?, self.relation == Relation::About);
        let coarseness = |it: Precision| (it.exponent, it.rough_exponent);
        let (side, precision) = match self.sides.map(Expr::precision) {
            [Some(left), Some(right)] if left.cut && left.exponent > right.exponent => (0, left),
            [Some(left), Some(right)] if hedged && coarseness(left) > coarseness(right) => {
                (0, left)
            }
            [_, Some(right)] => (1, right),
            [Some(left), None] => (0, left),
            // With no last digit to go by, ≈ promises nothing that could be checked.
            [None, None] => {
                let order = numbers[0].compare(numbers[1]).filter(|it| it.is_eq() || !hedged);
                return self.exactly(Rule::Equality, known(order)?.is_eq());
            }
        };
        let order = numbers[0].compare(numbers[1]);
        if order.is_some_and(|order| order.is_eq()) {
            return self.exactly(Rule::Equality, true);
        }
        let (printed, worked) = (Printed::new(numbers[side], precision, hedged), numbers[1 - side]);
        let (rule, holds, computed) = match printed.fit(worked) {
            _ if !hedged && !precision.decimal => {
                (Rule::Equality, known(order)?.is_eq(), self.show(worked))
            }
            Fit::Unsure => return Err(WhyUnread::Unknown),
            fit => (Rule::Rounding, fit.holds(), printed.show(worked)),
        };
        let is_plain = self.sides.iter().any(|side| side.as_bare().is_some_and(|n| n.decimal));
        let rounded = printed.round(worked).filter(|_| is_plain && computed.ends_with('…'));
        let printed = printed.show(&(&printed.digits).into());
        let grounds = Grounds::Digits { printed, rounded: rounded.map(|it| it.to_string()) };
        Ok(Decision { rule, holds, computed, grounds })
    }

    /// Arrays, and the two ends or the shorter form that something with a ± comes to.
    fn by_entries(&self) -> Decided {
        let values = self.both()?;
        let is_left = values[0].shape == Shape::Either || entries(self.sides[0]).is_none();
        let (mut worked, side) = (values[usize::from(!is_left)].clone(), usize::from(is_left));
        let mut printed = values[side].clone();
        let written = entries(self.sides[side]).unwrap_or_default();
        let rule = if worked.shape == Shape::Either { Rule::Interval } else { Rule::Vectors };
        if printed.shape == Shape::Either {
            [&mut worked, &mut printed].into_iter().try_for_each(to_centre_and_margin)?;
        } else if rule == Rule::Interval && printed.entries.len() == 2 {
            let [a, b] = [&worked, &printed].map(|it| it.entries[0].compare(&it.entries[1]));
            worked.shape = Shape::Tuple;
            worked.entries.rotate_left(usize::from(a != b));
        }
        let are_lone =
            rule == Rule::Vectors && self.sides.iter().all(|side| entries(side).is_some());
        if !self.equates() || !worked.has_shape_of(&printed) || are_lone {
            return Err(WhyUnread::Unknown);
        }
        let hedged = self.relation == Relation::About;
        let pairs = printed.entries.iter().zip(&worked.entries).enumerate();
        let fits: Vec<Fit> =
            pairs.map(|(i, (it, truth))| fit(it, written.get(i).copied(), truth, hedged)).collect();
        // Ends are often rounded outwards.
        let worst = fits
            .iter()
            .max()
            .filter(|fit| **fit != Fit::Unsure && (rule, **fit) != (Rule::Interval, Fit::Near));
        let places =
            written.iter().filter_map(|it| Some(-it.precision()?.exponent)).max().unwrap_or(0);
        let places = self.has(Expr::is_decimal).then_some(places.clamp(0, 30) as u32 + 2);
        let grounds = Grounds::Entries { is_left, wrong: fits.iter().position(|fit| !fit.holds()) };
        Ok(Decision::new(rule, known(worst)?.holds(), worked.show(places), grounds))
    }

    /// A value as the author would write it: as a decimal, if the relation has any.
    fn show(&self, value: &Number) -> String {
        let has_decimals = self.has(|it| it.is_decimal() || it.is(|f| f == Function::Percent));
        match has_decimals && value.as_integer().is_none() {
            true => value.expansion(SHOWN_DIGITS),
            false => value.to_string(),
        }
    }

    /// The decision on two exact values, of which the one with the working is shown.
    fn exactly(&self, rule: Rule, holds: bool) -> Decided {
        let [left, right] = self.numbers()?;
        let is_reversed = self.sides[0].is_literal() && !self.sides[1].is_literal();
        let grounds = match holds {
            true => Grounds::Exact,
            false => Grounds::Sides { left: self.show(left), right: self.show(right) },
        };
        Ok(Decision::new(rule, holds, self.show(if is_reversed { right } else { left }), grounds))
    }
}

/// The numbers of a side that only lists them, as (2, 8) and 5 ± 3 do.
pub fn entries(side: &Expr) -> Option<Vec<&Expr>> {
    let listed: Vec<&Expr> = match side.unbracketed() {
        Expr::Apply(Function::Tuple | Function::Matrix(_), listed) => listed.iter().collect(),
        Expr::Sum(terms)
            if let [centre, Expr::Apply(Function::PlusOrMinus, margin)] = &terms[..] =>
        {
            vec![centre, &margin[0]]
        }
        _ => return None,
    };
    listed.iter().all(|entry| entry.is_literal()).then_some(listed)
}

fn to_centre_and_margin(value: &mut Evaluated) -> Evaluation<()> {
    let [a, b] = &value.entries[..] else { return Err(WhyUnread::Unknown) };
    let margin = (b - a) * known(b.compare(a))? as i32;
    value.entries = [a + b, margin].map(|twice| twice * ratio(1, 2)).into();
    Ok(())
}
