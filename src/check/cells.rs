//! Joins the cells of a table that make one sum, such as `19² | = | 361`, so that it can be
//! checked.

use crate::document::{Block, Document, Role};

/// Some blocks, with the cells of a sum such as `19² | = | 361` joined into one.
pub fn joined(document: &Document, blocks: &[&Block]) -> Vec<Block> {
    const SIGNS: [char; 13] = ['=', '≈', '<', '>', '≤', '≥', '+', '-', '−', '×', '·', '⋅', '÷'];
    let text = |block: &Block| document.text[block.range.clone()].trim();
    let is_sign = |block: &Block| text(block).strip_prefix(SIGNS) == Some("");
    let is_later_cell = |block: &Block| matches!(block.role, Role::Cell { starts_row: false, .. });
    let goes_on = |a: &&Block, b: &&Block| {
        let is_joint =
            is_sign(a) || is_sign(b) || text(a).ends_with('=') || text(b).starts_with('=');
        let qualifies = ["mod", "(mod", "remainder"].iter().any(|word| text(b).starts_with(word));
        is_later_cell(b) && (is_joint || qualifies) && !text(a).is_empty() && !text(b).is_empty()
    };
    let join = |cells: &[&Block]| {
        let (first, last) = (cells[0], cells[cells.len() - 1]);
        // In `5 | −2 × 3 | = −1`, nobody can say where the sum begins.
        let is_tail = is_later_cell(first) && text(first).starts_with(SIGNS) || is_sign(first);
        if is_tail || !cells.iter().any(|cell| text(cell).contains(&SIGNS[..6])) {
            return cells.iter().copied().cloned().collect();
        }
        vec![Block { range: first.range.start..last.range.end, ..first.clone() }]
    };
    blocks.chunk_by(goes_on).flat_map(join).collect()
}
