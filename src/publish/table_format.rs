//! [`TableFormat`], the choice of formats for a table, and the writing of CSV.

use super::sheet::{Row, Sheet};
use super::typeset::Rich;
use crate::document::Markup;
use crate::puzzles::Table;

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
    pub fn markup(self) -> Option<Markup> {
        match self {
            Self::Markdown => Some(Markup::Markdown),
            Self::Latex => Some(Markup::Latex),
            Self::Typst => Some(Markup::Typst),
            Self::Csv | Self::Json => None,
        }
    }

    /// A table whose values are printed as a report prints them.
    pub fn render(self, table: &Table) -> String {
        let Some(markup) = self.markup() else {
            return if self == Self::Csv {
                csv(table)
            } else {
                format!("{:#}\n", serde_json::Value::from(table.cells(str::to_owned)))
            };
        };
        let rows = table
            .rows
            .iter()
            .map(|row| Row::Cells(row.iter().map(|cell| Rich::text(cell.to_string())).collect()));
        Sheet {
            headings: table.headings.clone(),
            numeric: table.numeric_columns(),
            rows: rows.collect(),
        }
        .render(markup)
    }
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
