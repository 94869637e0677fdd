//! Checks totals: in `tables`, and in sums that are set out in `columns`. Both use `amount` to read
//! the figures and add them.

mod amount;
mod columns;
mod tables;

use crate::arithmetic::Outcome;
use crate::arithmetic::context::Context;
use crate::document::Block;

pub fn in_section(context: &Context, blocks: &[Block]) -> Vec<Outcome> {
    itertools::concat([tables::find(context, blocks), columns::find(context, blocks)])
}
