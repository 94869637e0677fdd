//! A table in each markup. Whatever a cell holds stays text.

use itertools::Itertools;

use crate::puzzles::Table;

/// About how many characters fit across a page.
const PAGE_WIDTH: usize = 84;
/// A LaTeX table can break across pages only between pieces of this many rows.
const ROWS_TO_A_PIECE: usize = 2;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum)]
pub enum TableFormat {
    #[default]
    #[value(alias = "md")]
    Markdown,
    #[value(alias = "tex")]
    Latex,
    Typst,
    Csv,
    Json,
}

impl TableFormat {
    pub fn render(self, table: &Table) -> String {
        match self {
            Self::Markdown => markdown(table),
            Self::Latex => latex(table),
            Self::Typst => typst(table),
            Self::Csv => csv(table),
            Self::Json => format!("{:#}\n", serde_json::Value::from(table.cells(str::to_owned))),
        }
    }
}

/// Text on one line, with some characters replaced.
fn escaped(text: &str, escape: impl Fn(char) -> Option<String>) -> String {
    text.chars()
        .map(|c| if c.is_control() { " ".to_owned() } else { escape(c).unwrap_or(c.into()) })
        .collect()
}

fn markdown(table: &Table) -> String {
    let mut rows = table
        .cells(|text| escaped(text, |c| "\\|*_$<>[]&`~".contains(c).then(|| format!("\\{c}"))));
    let rule = table
        .numeric_columns()
        .into_iter()
        .map(|numeric| if numeric { "---:" } else { "---" }.to_owned());
    rows.insert(1, rule.collect());
    rows.iter().map(|row| format!("| {} |\n", row.join(" | "))).collect()
}

fn latex_text(text: &str) -> String {
    let escaped = escaped(text, |c| {
        let command = match c {
            '&' | '%' | '$' | '#' | '_' | '{' | '}' => return Some(format!("\\{c}")),
            // After the end of a row, these would be read as its options.
            '[' | '*' => return Some(format!("{{{c}}}")),
            '\\' => "\\textbackslash{}",
            '~' => "\\textasciitilde{}",
            '^' => "\\textasciicircum{}",
            '<' => "\\textless{}",
            '>' => "\\textgreater{}",
            '|' => "\\textbar{}",
            '/' => "\\slash{}",
            '√' => "$\\surd$",
            'π' => "$\\pi$",
            '≈' => "$\\approx$",
            '≤' => "$\\le$",
            '≥' => "$\\ge$",
            '≠' => "$\\ne$",
            '−' => "$-$",
            _ => return None,
        };
        Some(command.to_owned())
    });
    escaped.replace("--", "-{}-")
}

/// It needs no package. A table too large for a page gets fixed widths, and is set in pieces.
fn latex(table: &Table) -> String {
    let (shares, numeric) = (shares(table), table.numeric_columns());
    let column = |(i, &numeric): (usize, &bool)| match &shares {
        Some(shares) => format!("p{{\\dimexpr{:.3}\\linewidth-2\\tabcolsep}}", shares[i]),
        None => if numeric { "r" } else { "l" }.to_owned(),
    };
    let columns: String = numeric.iter().enumerate().map(column).collect();
    let row = |(i, cells): (usize, &Vec<String>)| {
        let mut cells = cells.iter().zip(&numeric).map(|(cell, &numeric)| {
            let ragged = shares
                .as_ref()
                .map_or("", |_| if numeric { "\\raggedleft " } else { "\\raggedright " });
            if i == 0 { format!("{ragged}\\textbf{{{cell}}}") } else { format!("{ragged}{cell}") }
        });
        let [above, below] = [i == 0, i == 0 || i == table.rows.len()]
            .map(|rule| if rule { "\\hline\n" } else { "" });
        format!("{above}{} \\tabularnewline\n{below}", cells.join(" & "))
    };
    let rows = table.cells(latex_text).iter().enumerate().map(row).collect_vec();
    let pieces = rows.chunks(if shares.is_some() { ROWS_TO_A_PIECE } else { rows.len() });
    let mut pieces = pieces.map(|piece| {
        format!(
            "\\noindent\\begin{{tabular}}{{{columns}}}\n{}\\end{{tabular}}\\par",
            piece.concat()
        )
    });
    let setting = "\\footnotesize\\setlength{\\parskip}{0pt}\\setlength{\\tabcolsep}{4pt}\\renewcommand{\\arraystretch}{1.4}";
    format!("{{\\par\\medskip{setting}\n{}\\medskip}}\n", pieces.join("\\nointerlineskip\n"))
}

fn typst(table: &Table) -> String {
    let string = |text: &str| {
        let text = escaped(text, |c| "\\\"".contains(c).then(|| format!("\\{c}")));
        // A long fraction may break after its stroke.
        format!("\"{}\"", if text.len() > 20 { text.replace('/', "/\\u{200b}") } else { text })
    };
    let rows = table.cells(string);
    let columns = match shares(table) {
        Some(shares) => {
            format!("({},)", shares.iter().map(|share| format!("{share:.3}fr")).join(", "))
        }
        None => table.headings.len().to_string(),
    };
    let align = table
        .numeric_columns()
        .into_iter()
        .map(|numeric| if numeric { "right" } else { "left" })
        .join(", ");
    let header = rows[0].iter().map(|heading| format!("strong({heading})")).join(", ");
    let body: String = rows[1..].iter().map(|row| format!("  {},\n", row.join(", "))).collect();
    format!(
        "#table(\n  columns: {columns},\n  align: ({align},),\n  stroke: none,\n  table.hline(),\n  \
         table.header({header}),\n  table.hline(stroke: 0.5pt),\n{body}  table.hline(),\n)\n"
    )
}

/// Each column's share of the page, if the table is too large to take its natural size: room for
/// the column's longest word, and of what is left, a part in proportion to its text.
fn shares(table: &Table) -> Option<Vec<f64>> {
    const PADDING: usize = 4;
    let cells = table.cells(str::to_owned);
    let columns =
        || (0..table.headings.len()).map(|i| cells.iter().map(move |row| row[i].as_str()));
    let length = |text: &str| text.chars().count();
    let natural: usize =
        columns().map(|column| column.map(length).max().unwrap_or(0) + PADDING).sum();
    if natural <= PAGE_WIDTH && cells.len() <= 30 {
        return None;
    }
    let longest_word = |cell: &str| cell.split_inclusive([' ', '/']).map(length).max().unwrap_or(0);
    let least = columns()
        .map(|column| (column.map(longest_word).max().unwrap_or(0) + PADDING) as f64)
        .collect_vec();
    let wrapped = columns()
        .map(|column| column.map(|cell| length(cell) - longest_word(cell)).sum::<usize>() as f64)
        .collect_vec();
    let spare = (PAGE_WIDTH as f64 - least.iter().sum::<f64>()).max(0.0)
        / wrapped.iter().sum::<f64>().max(1.0);
    let widths =
        least.iter().zip(&wrapped).map(|(least, wrapped)| least + spare * wrapped).collect_vec();
    Some(widths.iter().map(|width| width / widths.iter().sum::<f64>() * 0.995).collect())
}

fn csv(table: &Table) -> String {
    // A spreadsheet would run a cell that starts like a formula, so it gets the usual apostrophe.
    let inert = |text: &str| {
        let is_number =
            text.starts_with('-') && text.chars().all(|c| c.is_ascii_digit() || "-./".contains(c));
        let formula = text.starts_with(['=', '+', '-', '@', '\t', '\r']) && !is_number;
        if formula { format!("'{text}") } else { text.to_owned() }
    };
    let mut writer = csv::Writer::from_writer(Vec::new());
    let written = table.cells(inert).iter().try_for_each(|row| writer.write_record(row));
    let bytes = written
        .ok()
        .and(writer.into_inner().ok())
        .expect("rows of one length can be written to memory");
    String::from_utf8_lossy(&bytes).into_owned()
}
