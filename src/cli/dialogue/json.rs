//! A dialogue's results as JSON. Counts are numbers, and values are strings.

use serde_json::{Map, Value, json};

use super::Transcript;
use crate::cli::terminal;
use crate::dialogue::{Remark, Step, Stretch, Summary, Table};

pub fn transcript(transcript: &Transcript) -> Value {
    let steps: Vec<Value> = transcript.steps.iter().map(|(heard, _)| step(heard)).collect();
    let mut json = json!({ "worlds": transcript.worlds, "steps": steps });
    add_solutions(&mut json, &transcript.solutions);
    if let Some((number, step)) = transcript.fatal_step() {
        json["emptied_by"] = json!({ "step": number, "line": step.line, "text": step.text });
    }
    if let Some(opening) = &transcript.opening {
        json["explanation"] = remarks(std::slice::from_ref(opening));
    }
    json
}

pub fn sweep(name: &str, Summary { stretches, lasting, .. }: &Summary) -> Value {
    let range = |Stretch { values, solutions }: &Stretch| {
        let mut json =
            json!({ "from": values.start().to_string(), "to": values.end().to_string() });
        add_solutions(&mut json, solutions);
        json
    };
    let ranges: Vec<Value> = stretches.iter().map(range).collect();
    json!({ "parameter": name, "in_every_range": lasting.as_ref().map(solutions), "ranges": ranges })
}

fn step(step: &Step) -> Value {
    let mut json = json!({ "line": step.line, "text": step.text, "worlds": step.worlds });
    if !step.remarks.is_empty() {
        json["explanation"] = remarks(&step.remarks);
    }
    json
}

fn remarks(remarks: &[Remark]) -> Value {
    remarks.iter().map(|remark| json!({ "depth": remark.depth, "text": remark.text })).collect()
}

fn add_solutions(json: &mut Value, table: &Table) {
    if !table.is_complete() {
        let (listed, count) = (table.rows.len(), table.count);
        terminal::remark(&format!(
            "note: {listed} of {count} solutions are listed; --show lists more"
        ));
    }
    json["solutions"] = solutions(table);
    json["solution_count"] = table.count.into();
}

fn solutions(table: &Table) -> Value {
    let solution = |row: &Vec<_>| {
        let values = row.iter().map(ToString::to_string).map(Value::String);
        Value::Object(table.names.iter().cloned().zip(values).collect::<Map<_, _>>())
    };
    table.rows.iter().map(solution).collect()
}
