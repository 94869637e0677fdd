//! Renders tables in their oldest form, which has no seal, so that a stored one can be recognised
//! as ours by its text. Nothing here is ever written to a file, and none of it may change.

use itertools::Itertools;

use crate::publish::TableFormat;
use crate::puzzles::{Book, Entry, Outcome, Table, Value};

pub fn answers(book: &Book, entries: &[&Entry]) -> Table {
    const HEADINGS: [&str; 5] = ["No.", "Puzzle", "Answer", "Carried", "Confirmed by"];
    let row = |entry: &&Entry| -> [Value; 5] {
        let solved = book.solved(entry);
        let report = &solved.report;
        let again = report
            .checks
            .iter()
            .find(|check| check.second_method && check.outcome == Outcome::Held);
        let mut methods = itertools::chain!(
            [report.method.clone()],
            again.map(|check| check.name.clone()),
            solved.not_computed().map(|claim| format!("not computed: {claim}"))
        );
        let answer = report.answer.iter().map(|(_, value)| value).join("; ");
        [
            entry.number.map_or("".into(), Value::from),
            entry.title.into(),
            if report.answer.is_empty() { "no value".into() } else { answer.into() },
            report.carried.clone().unwrap_or("".into()),
            methods.join("; ").into(),
        ]
    };
    let rows = entries.iter().map(row).collect_vec();
    let is_used = |i: &usize| rows.is_empty() || rows.iter().any(|row| row[*i] != "".into());
    let used = (0..HEADINGS.len()).filter(is_used).collect_vec();
    let rows = rows.iter().map(|row| used.iter().map(|&i| row[i].clone()));
    Table::new(used.iter().map(|&i| HEADINGS[i]), rows)
}

/// That release read no Typst.
pub fn table(table: &Table, format: TableFormat) -> Option<String> {
    match format {
        TableFormat::Markdown => Some(markdown(table)),
        TableFormat::Latex => Some(latex(table)),
        _ => None,
    }
}

fn markdown(table: &Table) -> String {
    let escaped = |c: char| match c {
        _ if c.is_control() => " ".into(),
        _ if "\\|*_$<>[]&`~".contains(c) => format!("\\{c}"),
        _ => c.to_string(),
    };
    let mut rows = table.cells(|text| text.chars().map(escaped).collect());
    let rule = |numeric: bool| if numeric { "---:" } else { "---" }.to_owned();
    rows.insert(1, table.numeric_columns().into_iter().map(rule).collect());
    rows.iter().map(|row| format!("| {} |\n", row.join(" | "))).collect()
}

fn latex_text(text: &str) -> String {
    let escaped = |c: char| match c {
        _ if c.is_control() => " ".into(),
        '&' | '%' | '$' | '#' | '_' | '{' | '}' => format!("\\{c}"),
        '[' | '*' => format!("{{{c}}}"),
        '\\' => "\\textbackslash{}".into(),
        '~' => "\\textasciitilde{}".into(),
        '^' => "\\textasciicircum{}".into(),
        '<' => "\\textless{}".into(),
        '>' => "\\textgreater{}".into(),
        '|' => "\\textbar{}".into(),
        '/' => "\\slash{}".into(),
        '√' => "$\\surd$".into(),
        'π' => "$\\pi$".into(),
        '≈' => "$\\approx$".into(),
        '≤' => "$\\le$".into(),
        '≥' => "$\\ge$".into(),
        '≠' => "$\\ne$".into(),
        '−' => "$-$".into(),
        _ => c.to_string(),
    };
    text.chars().map(escaped).collect::<String>().replace("--", "-{}-")
}

fn latex(table: &Table) -> String {
    let (shares, numeric) = (shares(table), table.numeric_columns());
    let (columns, settings): (String, Vec<&str>) = (numeric.iter().enumerate())
        .map(|(i, &numeric)| match &shares {
            Some(shares) => (
                format!("p{{\\dimexpr{:.3}\\linewidth-2\\tabcolsep}}", shares[i]),
                if numeric { "\\raggedleft " } else { "\\raggedright " },
            ),
            None => (if numeric { "r" } else { "l" }.to_owned(), ""),
        })
        .unzip();
    let row = |(i, cells): (usize, &Vec<String>)| {
        let mut cells = cells.iter().zip(&settings).map(|(cell, setting)| match i {
            0 => format!("{setting}\\textbf{{{cell}}}"),
            _ => format!("{setting}{cell}"),
        });
        let rule = |is_ruled: bool| if is_ruled { "\\hline\n" } else { "" };
        let (above, below) = (rule(i == 0), rule(i == 0 || i == table.rows.len()));
        format!("{above}{} \\tabularnewline\n{below}", cells.join(" & "))
    };
    let rows = table.cells(latex_text).iter().enumerate().map(row).collect_vec();
    let mut pieces = rows.chunks(if shares.is_some() { 2 } else { rows.len() }).map(|rows| {
        format!("\\noindent\\begin{{tabular}}{{{columns}}}\n{}\\end{{tabular}}\\par", rows.concat())
    });
    format!(
        "{{\\par\\medskip\\footnotesize\\setlength{{\\parskip}}{{0pt}}\\setlength{{\\tabcolsep}}{{4pt}}\
         \\renewcommand{{\\arraystretch}}{{1.4}}\n{}\\medskip}}\n",
        pieces.join("\\nointerlineskip\n")
    )
}

/// Each column's share of the page, if the table is too large to take its natural size.
fn shares(table: &Table) -> Option<Vec<f64>> {
    const PAGE_WIDTH: usize = 84;
    const PADDING: usize = 4;
    let cells = table.cells(str::to_owned);
    let length = |text: &str| text.chars().count();
    let longest_word = |cell: &str| cell.split_inclusive([' ', '/']).map(length).max().unwrap_or(0);
    let (mut natural, mut least, mut wrapped) = (0, Vec::new(), Vec::new());
    for i in 0..table.headings.len() {
        let column = || cells.iter().map(|row| row[i].as_str());
        natural += column().map(length).max().unwrap_or(0) + PADDING;
        least.push((column().map(longest_word).max().unwrap_or(0) + PADDING) as f64);
        wrapped.push(column().map(|cell| length(cell) - longest_word(cell)).sum::<usize>() as f64);
    }
    if natural <= PAGE_WIDTH && cells.len() <= 30 {
        return None;
    }
    let spare = (PAGE_WIDTH as f64 - least.iter().sum::<f64>()).max(0.0)
        / wrapped.iter().sum::<f64>().max(1.0);
    let widths = least.iter().zip(&wrapped).map(|(least, wrapped)| least + spare * wrapped);
    let total: f64 = widths.clone().sum();
    Some(widths.map(|width| width / total * 0.995).collect())
}
