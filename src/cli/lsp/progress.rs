//! Solving puzzles, with the editor's progress bar.

use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering};

use gen_lsp_types::{
    ProgressNotification, ProgressParams, ProgressToken, WorkDoneProgressCreateParams,
    WorkDoneProgressCreateRequest,
};
use itertools::Itertools;
use serde_json::{Value, json};

use super::wire;
use crate::puzzles::{Book, Entry, Reports};

/// Whether the editor has said that it can show progress.
pub static IS_SHOWN: AtomicBool = AtomicBool::new(false);

/// The book keeps each report, so a puzzle is solved once however often it is asked for.
pub fn solve<'a>(book: &'a Book, entries: &[&'a Entry]) -> Reports<'a> {
    let unsolved = entries.iter().copied().filter(|it| !it.is_solved() && !it.is_riddle());
    let unsolved = unsolved.collect_vec();
    let is_shown = IS_SHOWN.load(Ordering::Relaxed) && !unsolved.is_empty();
    let token = ProgressToken::Int(wire::fresh_number());
    let report = |value: Value| {
        if is_shown {
            wire::notify::<ProgressNotification>(ProgressParams { token: token.clone(), value });
        }
    };
    if is_shown {
        wire::ask::<WorkDoneProgressCreateRequest>(WorkDoneProgressCreateParams {
            token: token.clone(),
        });
    }
    report(json!({ "kind": "begin", "title": "Solving puzzles", "percentage": 0 }));
    let solved = Mutex::new(0);
    book.solve_all(&unsolved, |entry| {
        if let Ok(mut solved) = solved.lock() {
            *solved += 1;
            let percentage = 100 * *solved / unsolved.len();
            report(json!({ "kind": "report", "message": entry.id(), "percentage": percentage }));
        }
    });
    report(json!({ "kind": "end" }));
    book.reports(entries)
}
