//! The grammar of "is": `n is even`, `n is not a square`, `hat is red`.

use super::parser::Parser;
use super::syntax::{Expression, Form, Function, Relation};
use crate::dialogue::error::Result;

const PROPERTIES: &str = "`even`, `odd`, `prime`, `a square`, `a multiple of 3` or a value";

impl Parser {
    /// What is said of a subject, from its "is" or "isn't".
    pub fn property(&mut self, subject: Expression) -> Result<Expression> {
        let start = subject.span.clone();
        let mut negated = self.peek(0) == "isnt";
        self.skip(1);
        negated = negated || self.eat(&["not"]);
        let form = if self.phrase(&["even", "an even number"]) {
            self.even(subject)
        } else if self.phrase(&["odd", "an odd number"]) {
            negated = !negated;
            self.even(subject)
        } else if self.phrase(&["prime", "a prime number", "a prime"]) {
            Form::Call(Function::Prime, vec![subject])
        } else if self.phrase(&["square", "a square number", "a square", "a perfect square"]) {
            Form::Call(Function::Square, vec![subject])
        } else if self.phrase(&["a multiple of", "divisible by"]) {
            Form::Call(Function::Multiple, vec![subject, self.sum()?])
        } else if self.eat(&["in"]) {
            Form::Member(Box::new(subject), self.set()?)
        } else {
            Form::Comparison(Box::new(subject), vec![(self.relation()?, self.sum()?)])
        };
        let property = self.finish(&start, form);
        Ok(if negated { self.finish(&start, Form::Not(Box::new(property))) } else { property })
    }

    fn even(&self, subject: Expression) -> Form {
        let two = self.finish(&subject.span, Form::Number(2));
        Form::Call(Function::Multiple, vec![subject, two])
    }

    fn relation(&mut self) -> Result<Relation> {
        if self.phrase(&["less than", "smaller than"]) {
            Ok(Relation::Less)
        } else if self.phrase(&["greater than", "more than", "larger than", "bigger than"]) {
            Ok(Relation::Greater)
        } else if self.phrase(&["at least"]) {
            Ok(Relation::AtLeast)
        } else if self.phrase(&["at most"]) {
            Ok(Relation::AtMost)
        } else if self.phrase(&["equal to"]) {
            Ok(Relation::Equal)
        } else if self.is_name(0) && !self.is_known(0) && self.peek(1) != "(" {
            Err(self.expected(PROPERTIES))
        } else {
            Ok(Relation::Equal)
        }
    }
}
