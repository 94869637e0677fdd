//! Lets a puzzle give a dialogue's solutions as its answer, and put a dialogue's values in its
//! report.

use super::report::NOT_UNIQUE;
use super::{Report, Value};
use crate::dialogue;

/// When the answer is not unique, so many of the solutions are shown.
const MOST_SHOWN: usize = 20;

impl Report {
    /// Answers with a dialogue's one solution, or says that it has none or several.
    pub fn solutions(self, solutions: &dialogue::Table) -> Self {
        match &solutions.rows[..] {
            [only] if solutions.is_complete() => {
                let values = solutions.names.iter().zip(only);
                values.fold(self, |report, (name, value)| report.answer(name, value))
            }
            _ if solutions.count == 0 => self.no_solution("no world survives every statement"),
            rows => self
                .answer("outcome", NOT_UNIQUE)
                .fact("solutions", solutions.count)
                .fact("first solutions", &rows[..rows.len().min(MOST_SHOWN)]),
        }
    }
}

impl From<dialogue::Value> for Value {
    fn from(value: dialogue::Value) -> Self {
        match value {
            dialogue::Value::Number(number) => number.into(),
            dialogue::Value::Tuple(members) => members.into(),
            word => word.to_string().into(),
        }
    }
}
