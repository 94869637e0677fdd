//! The syntax tree of a dialogue: its lines and their expressions.

use crate::dialogue::engine::Arithmetic;
use crate::dialogue::error::Span;

pub struct Line {
    pub span: Span,
    pub kind: LineKind,
}

pub enum LineKind {
    Parameter(Span, Expression),
    /// Each pattern is one name, or the names in `(month, day)`, and ranges over the whole domain.
    Variables {
        patterns: Vec<Vec<Span>>,
        domain: Vec<Item>,
    },
    Where(Expression),
    Sees {
        agents: Vec<Span>,
        sights: Vec<(Manner, Expression)>,
    },
    /// A `fact` has no speakers.
    Statement {
        speakers: Vec<Span>,
        claim: Expression,
    },
    Let(Span, Expression),
    Repeat(Expression, Vec<Line>),
    /// `repeat until nothing changes`.
    RepeatUntilSettled(Vec<Line>),
    Find(Vec<Expression>),
}

/// How a declaration introduces a sight.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Manner {
    /// `A sees e`, or `A is told e`.
    Value,
    /// `A knows e`, which before a condition could also mean "knows that".
    Bare,
    Whether,
}

/// A member of a set, or a range of them.
#[derive(Clone)]
pub struct Item {
    pub first: Expression,
    pub last: Option<Expression>,
}

#[derive(Clone)]
pub struct Expression {
    pub span: Span,
    pub form: Form,
}

impl Expression {
    /// Whether it is "it" or "them", which stand for the whole world unless they are declared.
    pub fn is_pronoun(&self) -> bool {
        let pronoun = |name: &Span| ["it", "them"].contains(&name.text().to_lowercase().as_str());
        matches!(&self.form, Form::Name(name) if pronoun(name))
    }

    /// Whether it is worded as something true or false. A name is not, whatever it stands for.
    pub fn is_condition(&self) -> bool {
        use Function::{Distinct, Multiple, Prime, Square};
        matches!(
            self.form,
            Form::Truth(_)
                | Form::Comparison(..)
                | Form::Member(..)
                | Form::Not(_)
                | Form::Joined(..)
                | Form::Knowledge(_)
                | Form::Call(Distinct | Multiple | Prime | Square, _)
        )
    }
}

/// Runs of one operator are lists, so that only brackets and prefixes make the tree deep.
#[derive(Clone)]
pub enum Form {
    Number(i64),
    Truth(bool),
    None,
    Name(Span),
    Tuple(Vec<Expression>),
    Negative(Box<Expression>),
    Arithmetic(Box<Expression>, Vec<(Arithmetic, Expression)>),
    Comparison(Box<Expression>, Vec<(Relation, Expression)>),
    Member(Box<Expression>, Vec<Item>),
    Not(Box<Expression>),
    Joined(Connective, Vec<Expression>),
    Call(Function, Vec<Expression>),
    Likeliest(Box<Span>, Vec<Expression>),
    Knowledge(Box<Knowledge>),
}

#[derive(Clone)]
pub struct Knowledge {
    pub agent: Span,
    pub negated: bool,
    /// "Knew" speaks of the moment before the previous statement.
    pub past: bool,
    pub object: Object,
    /// Whether the object is left out, as in "so do I", and taken from what was said before.
    pub is_echo: bool,
}

/// What is known.
#[derive(Clone)]
pub enum Object {
    World,
    Value(Expression),
    /// `I know x`: a value, unless `x` turns out to be true or false.
    Bare(Expression),
    That(Expression),
    Whether(Expression),
    PreviousStatement,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Connective {
    And,
    Or,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Relation {
    Equal,
    Unequal,
    Less,
    AtMost,
    Greater,
    AtLeast,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Function {
    Abs,
    Min,
    Max,
    Gcd,
    Prime,
    Count,
    Distinct,
    Divisors,
    DigitSum,
    Square,
    /// Whether the first of two numbers is a multiple of the second.
    Multiple,
}
