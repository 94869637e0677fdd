//! Checks the solutions of equations: `steps` for those worked line by line, and `roots` for those
//! that are only stated.

mod roots;
mod steps;

use std::ops::Range;

use crate::arithmetic::Outcome;
use crate::arithmetic::clause::Clause;
use crate::arithmetic::context::Context;
use crate::arithmetic::evidence::may_be_other_numbers;

pub fn in_clauses(context: &Context, stretch: &Range<usize>, clauses: &[Clause]) -> Vec<Outcome> {
    let has_unknown = |it: &Clause| it.equates() && it.tokens().any(|token| token.kind.is_letter());
    if clauses.len() < 2
        || !clauses.iter().any(has_unknown)
        || may_be_other_numbers(context.text(stretch))
    {
        return Vec::new();
    }
    itertools::concat([steps::find(context, clauses), roots::find(context, clauses)])
}
