//! A dialogue's results, for a person to read.

use itertools::Itertools;

use super::{FEW, Transcript};
use crate::cli::terminal::{DOUBTFUL, GOOD, STRONG};
use crate::dialogue::{Remark, Stretch, Summary, Table, Value};

/// Lists of worlds are wrapped to this many characters.
const WIDTH: usize = 80;

pub fn transcript(transcript: &Transcript) -> String {
    let last_line = transcript.steps.iter().map(|(step, _)| step.line).max().unwrap_or(0);
    let line_width = last_line.to_string().len().max("Line".len());
    let count_width = transcript.worlds.to_string().len().max("Worlds".len());
    let row = |line: &str, count: &str, text: &str| {
        format!("{line:>line_width$}  {count:>count_width$}  {text}")
    };
    let notes = |survivors: &Option<Table>, remarks: &[Remark]| {
        let listed = survivors.iter().flat_map(wrapped).map(|text| format!("  {text}"));
        let remarks = remarks.iter().map(|remark| "  ".repeat(remark.depth + 1) + &remark.text);
        listed.chain(remarks).map(|text| row("", "", &text)).collect_vec()
    };

    let mut lines = vec![format!("{STRONG}{}{STRONG:#}", row("Line", "Worlds", "After"))];
    lines.push(row("", &transcript.worlds.to_string(), "the start"));
    lines.extend(notes(&transcript.survivors, transcript.opening.as_slice()));
    for (step, survivors) in &transcript.steps {
        lines.push(row(&step.line.to_string(), &step.worlds.to_string(), &step.text));
        lines.extend(notes(survivors, &step.remarks));
    }
    lines.push(String::new());
    lines.extend(conclusion(transcript));
    lines.join("\n") + "\n"
}

fn conclusion(transcript: &Transcript) -> Vec<String> {
    let solutions = &transcript.solutions;
    match solutions.count {
        0 => {
            let why = match transcript.fatal_step() {
                Some((number, step)) => format!(
                    "statement {number}, on line {}, removed the last world: {}",
                    step.line, step.text
                ),
                None => "no world meets the conditions at the start".into(),
            };
            vec![format!("{DOUBTFUL}No solution{DOUBTFUL:#}: {why}")]
        }
        1 => vec![format!("{GOOD}Solution{GOOD:#}: {}", solutions.assignments().join(""))],
        count => {
            let heading = format!(
                "{DOUBTFUL}The answer is not unique{DOUBTFUL:#}: there are {count} solutions."
            );
            let listed = solutions.assignments().chain(unlisted(solutions));
            [heading].into_iter().chain(listed.map(|text| format!("  {text}"))).collect()
        }
    }
}

pub fn sweep(name: &str, summary: &Summary, most: usize) -> String {
    let Summary { stretches, lasting, partial, .. } = summary;
    let label = |Stretch { values, .. }: &Stretch| match (values.start(), values.end()) {
        (first, last) if first == last => format!("{name} = {first}"),
        (first, last) => format!("{name} = {first}..{last}"),
    };
    let width = stretches.iter().map(|stretch| label(stretch).chars().count()).max().unwrap_or(0);
    let mut lines = Vec::new();
    // False solutions move with the bound, and the true ones stay.
    if let Some(mut solutions) = lasting.clone().filter(|it| it.count > 0 && stretches.len() > 1) {
        let caveat = if *partial { ", among those compared" } else { "" };
        lines.push(format!("{STRONG}In every range{caveat}:{STRONG:#}"));
        solutions.rows.truncate(most.max(FEW));
        let listed = wrapped(&solutions).into_iter().chain(unlisted(&solutions));
        lines.extend(listed.map(|text| format!("  {text}")));
        lines.push(String::new());
    }
    for stretch in stretches {
        let solutions = &stretch.solutions;
        let count = match solutions.count {
            0 => "no solution".into(),
            1 => "1 solution".into(),
            count => format!("{count} solutions"),
        };
        lines.push(format!("{STRONG}{:width$}{STRONG:#}  {count}", label(stretch)));
        let listed = wrapped(solutions).into_iter().chain(unlisted(solutions));
        lines.extend(listed.map(|text| format!("{:width$}    {text}", "")));
    }
    lines.join("\n") + "\n"
}

fn unlisted(table: &Table) -> Option<String> {
    let more = table.count - table.rows.len() as u64;
    (more > 0).then(|| format!("and {more} more; --show lists them"))
}

/// The rows as `(x, y) = (1, 4), (1, 8), …`, over as many lines as they need.
fn wrapped(table: &Table) -> Vec<String> {
    let bracketed =
        |members: String| if table.names.len() == 1 { members } else { format!("({members})") };
    let heading = format!("{} =", bracketed(table.names.join(", ")));
    let mut lines: Vec<String> = Vec::new();
    for row in &table.rows {
        let row = bracketed(row.iter().map(Value::to_string).join(", "));
        match lines.last_mut() {
            None => lines.push(format!("{heading} {row}")),
            Some(line) if line.len() + row.len() < WIDTH - 2 => *line += &format!(", {row}"),
            Some(line) => {
                line.push(',');
                lines.push(format!("{:1$} {row}", "", heading.chars().count().min(WIDTH / 2)));
            }
        }
    }
    lines
}
