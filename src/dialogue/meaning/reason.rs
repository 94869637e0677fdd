//! Records the questions about knowledge that a statement depends on, so that it can be explained.

use std::rc::Rc;

use super::quantity::Quantity;
use crate::dialogue::engine::{Term, Worlds};
use crate::dialogue::error::Span;
use crate::dialogue::language::syntax::Connective;

#[derive(Clone)]
pub enum Reason {
    /// Clauses joined by `and` or `or`, each with its own truth and reasons.
    Joined(Connective, Rc<[(Span, Term, Vec<Reason>)]>),
    /// A name given by `let`.
    Named(Span, Quantity, Rc<[Reason]>),
    Knowledge(Rc<KnowledgeQuery>),
}

/// A question put to one agent's knowledge.
pub struct KnowledgeQuery {
    pub agent: String,
    pub sights: Vec<(Span, Quantity)>,
    /// The worlds that survived at the moment in question.
    pub worlds: Worlds,
    pub past: bool,
    pub question: Question,
}

#[derive(Clone)]
pub enum Question {
    World,
    Value(Span, Quantity),
    /// Without a span, it is the previous statement.
    That(Option<Span>, Term, Vec<Reason>),
    Likeliest(Quantity),
}
