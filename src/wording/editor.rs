//! Trouble in words for an editor, who has the proof sheet and cannot run a command.

use itertools::Itertools;

use super::{problems, remark_text};
use crate::check::{Misprint, Problem, Remark};

pub fn problem(problem: &Problem) -> String {
    if problem.is_wrong_table() {
        return "this table is not as the programs give it".into();
    }
    let (title, help) = problems::describe(problem);
    match without_commands(&help) {
        help if help.is_empty() => title,
        help => format!("{title}: {help}"),
    }
}

pub fn misprint(Misprint { is_omission, right, .. }: &Misprint) -> String {
    match (is_omission, right.is_empty()) {
        (true, true) => "the computed table has an empty cell beside this".into(),
        (true, false) => format!("the computed table has “{right}” beside this"),
        (false, true) => "the computed table has nothing here".into(),
        (false, false) => format!("the computed table has “{right}” here"),
    }
}

pub fn remark(remark: &Remark) -> String {
    match remark {
        Remark::StaleFile(name) => format!("{name} is missing, or is not as the programs give it"),
        _ => without_commands(&remark_text(remark)),
    }
}

/// A message, less each clause that tells the author what to run.
pub(super) fn without_commands(message: &str) -> String {
    message.split("; ").filter(|clause| !clause.contains("`verify ")).join("; ")
}
