//! Translates calls of the built-in functions, and properties such as "is prime", into terms.

use itertools::Itertools;

use super::quantity::Quantity;
use super::state::MOST_VALUES;
use super::translation::{Translation, equal};
use crate::dialogue::engine::{Arithmetic, Measure, Term};
use crate::dialogue::error::{Result, Span};
use crate::dialogue::language::syntax::{Expression, Function};

impl Translation<'_> {
    fn distinct(&mut self, arguments: &[Expression], span: &Span) -> Result<Term> {
        if !(2..=MOST_VALUES).contains(&arguments.len()) {
            return Err(span.error(format!("`distinct` takes from 2 to {MOST_VALUES} values")));
        }
        let values: Vec<_> = arguments.iter().map(|it| self.quantity(it)).try_collect()?;
        let mut pairs = values.iter().zip(arguments.iter().map(|it| &it.span)).tuple_combinations();
        pairs.try_fold(Term::truth(true), |all, (a, b)| Ok(all.and(&equal(a, b)?.not())))
    }

    pub(super) fn call(
        &mut self,
        function: Function,
        arguments: &[Expression],
        span: &Span,
    ) -> Result<Quantity> {
        if function == Function::Distinct {
            return self.distinct(arguments, span).map(Quantity::Truth);
        }
        let mut argument = |argument| match function {
            Function::Count => Ok(self.truth(argument)?.indicator()),
            _ => self.number(argument),
        };
        let mut numbers: Vec<Term> = arguments.iter().map(&mut argument).try_collect()?;
        let zero = Term::number(0);
        let arithmetic = match function {
            Function::Prime => return Ok(Quantity::Truth(numbers[0].is_prime())),
            Function::Square => {
                let root = numbers[0].measure(Measure::Root);
                return Ok(Quantity::Truth(
                    root.apply(Arithmetic::Multiply, &root).equals(&numbers[0]),
                ));
            }
            Function::Multiple => {
                // The only multiple of zero is zero.
                let (n, k) = (&numbers[0], &numbers[1]);
                let divides = n.apply(Arithmetic::Remainder, k).is(0);
                return Ok(Quantity::Truth(divides.and(&k.is(0).not().or(&n.is(0)))));
            }
            Function::Divisors => {
                let problem = "`divisors` takes a positive number";
                self.fail_where(&zero.less(&numbers[0]).not(), span, problem);
                return Ok(Quantity::number(numbers[0].measure(Measure::Divisors)));
            }
            Function::DigitSum => {
                return Ok(Quantity::number(numbers[0].measure(Measure::DigitSum)));
            }
            Function::Abs => {
                let negated = self.calculate(&zero, Arithmetic::Subtract, &numbers[0], span);
                // The zero changes no value, and tells the bounds that none is negative.
                numbers.extend([negated, zero]);
                Arithmetic::Max
            }
            Function::Gcd => {
                numbers.resize(numbers.len().max(2), zero);
                Arithmetic::Gcd
            }
            Function::Min => Arithmetic::Min,
            Function::Max => Arithmetic::Max,
            Function::Count | Function::Distinct => Arithmetic::Add,
        };
        let combine = |result: Term, next| self.calculate(&result, arithmetic, next, span);
        Ok(Quantity::number(numbers[1..].iter().fold(numbers[0].clone(), combine)))
    }
}
