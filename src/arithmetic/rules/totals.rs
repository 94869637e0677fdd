//! Totals in tables, and sums that are set out in a column.

mod amount;
mod columns;
mod tables;

use crate::arithmetic::Outcome;
use crate::arithmetic::context::Context;
use crate::document::Block;

pub fn in_section(context: &Context, blocks: &[Block]) -> Vec<Outcome> {
    itertools::concat([tables::find(context, blocks), columns::find(context, blocks)])
}
