//! A dialogue as it was written.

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
        sights: Vec<Expression>,
    },
    /// A `fact` has no speakers.
    Statement {
        speakers: Vec<Span>,
        claim: Expression,
    },
    Let(Span, Expression),
    Repeat(Expression, Vec<Line>),
    Find(Vec<Expression>),
}

/// A member of a set, or a range of them.
pub struct Item {
    pub first: Expression,
    pub last: Option<Expression>,
}

pub struct Expression {
    pub span: Span,
    pub form: Form,
}

/// Runs of one operator are lists, so that only brackets and prefixes make the tree deep.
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

pub struct Knowledge {
    pub agent: Span,
    /// "Knew" speaks of the moment before the previous statement.
    pub past: bool,
    pub object: Object,
}

/// What is known.
pub enum Object {
    World,
    Value(Expression),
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
}
