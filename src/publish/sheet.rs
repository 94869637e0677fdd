//! Writes a table in Markdown, LaTeX or Typst, with column widths that fit the page.

use itertools::Itertools;

use super::typeset::Rich;
use crate::document::Markup;

/// About how many characters fit across a page.
const PAGE_WIDTH: usize = 64;
/// What a column's margins take of that.
const PADDING: usize = 3;
const NEEDS_TYPST: &str = "/* This table needs Typst 0.14 or later. */\n";

/// A table as it is to be printed.
pub struct Sheet {
    pub headings: Vec<String>,
    /// Whether each column is set to the right.
    pub numeric: Vec<bool>,
    pub rows: Vec<Row>,
}

pub enum Row {
    Cells(Vec<Rich>),
    /// The title of the rows that follow.
    Title(String),
}

impl Row {
    /// A generous guess at its height, when its columns have these shares of the page.
    fn most_lines(&self, shares: &[f64]) -> usize {
        let Self::Cells(cells) = self else { return 2 };
        let lines = cells.iter().zip(shares).map(|(cell, share)| {
            let width = (share * PAGE_WIDTH as f64 - PADDING as f64).max(1.0);
            let lines = (cell.as_measured().chars().count() as f64 / width).ceil() as usize;
            if cell.has_long_fraction() { 3 * lines } else { lines }
        });
        lines.max().unwrap_or(0) + 1
    }
}

impl Sheet {
    pub fn render(&self, markup: Markup) -> String {
        match markup {
            Markup::Latex => self.latex(),
            Markup::Typst => self.typst(),
            Markup::Markdown | Markup::Plain => self.markdown(),
        }
    }

    fn headings(&self, markup: Markup) -> impl Iterator<Item = String> {
        self.headings.iter().map(move |heading| Rich::text(heading).in_markup(markup))
    }

    /// pandoc gives each column the share of the page that it has of the rule's dashes.
    fn markdown(&self) -> String {
        let shares = self.shares();
        let rule = self.numeric.iter().enumerate().map(|(i, numeric)| {
            let dashes =
                shares.as_ref().map_or(3, |shares| ((shares[i] * 40.0).round() as usize).max(3));
            "-".repeat(dashes) + if *numeric { ":" } else { "" }
        });
        let title_column = self.numeric.iter().position(|numeric| !numeric).unwrap_or(0);
        let rows = self.rows.iter().map(|row| match row {
            Row::Cells(cells) => {
                cells.iter().map(|cell| cell.in_markup(Markup::Markdown)).collect_vec()
            }
            Row::Title(title) => {
                let mut cells = vec![String::new(); self.headings.len()];
                cells[title_column] =
                    format!("**{}**", Rich::text(title).in_markup(Markup::Markdown));
                cells
            }
        });
        let all =
            [self.headings(Markup::Markdown).collect(), rule.collect()].into_iter().chain(rows);
        all.map(|row: Vec<String>| format!("| {} |\n", row.join(" | "))).collect()
    }

    /// It needs no package. A table too large for a page gets fixed widths and is set a row at a
    /// time, so that the page can break anywhere but after a heading or a title. A row that
    /// may not fit starts a new page, under the heading again.
    fn latex(&self) -> String {
        let shares = self.shares();
        let column = |(i, &numeric): (usize, &bool)| match &shares {
            Some(shares) => format!("p{{\\dimexpr{:.3}\\linewidth-2\\tabcolsep}}", shares[i]),
            None => if numeric { "r" } else { "l" }.to_owned(),
        };
        let columns: String = self.numeric.iter().enumerate().map(column).collect();
        let line = |cells: Vec<String>| {
            let ragged = |numeric: bool| {
                shares
                    .as_ref()
                    .map_or("", |_| if numeric { "\\raggedleft " } else { "\\raggedright " })
            };
            cells
                .iter()
                .zip(&self.numeric)
                .map(|(cell, &numeric)| format!("{}{cell}", ragged(numeric)))
                .join(" & ")
                + " \\tabularnewline\n"
        };
        let headings = line(
            self.headings(Markup::Latex).map(|heading| format!("\\textbf{{{heading}}}")).collect(),
        );
        let tabular = |rows: &str| {
            format!("\\noindent\\begin{{tabular}}{{{columns}}}\n{rows}\\end{{tabular}}\\par")
        };
        let heading = format!("\\hline\n{headings}\\hline\n");
        // Each has its rows, and the lines that they may take.
        let mut pieces = vec![(heading.clone(), 0)];
        for (i, row) in self.rows.iter().enumerate() {
            if shares.is_some() && i > 0 && matches!(self.rows[i - 1], Row::Cells(_)) {
                pieces.push((String::new(), 0));
            }
            let cells = match row {
                Row::Cells(cells) => cells.iter().map(latex_cell).collect(),
                Row::Title(title) => {
                    let mut cells = vec![String::new(); self.headings.len()];
                    cells[0] = latex_title(title, shares.is_some());
                    cells
                }
            };
            let last = pieces.len() - 1;
            pieces[last].0 += &line(cells);
            pieces[last].1 += row.most_lines(shares.as_deref().unwrap_or_default());
        }
        pieces.last_mut().into_iter().for_each(|(rows, _)| *rows += "\\hline\n");
        let mut body = String::new();
        if pieces.len() > 1 {
            body = format!(
                "\\def\\verifyRoom#1{{\\ifdim\\pagetotal>\\dimexpr\\pagegoal-#1\\baselineskip\\relax\
                 \\ifinner\\else\\newpage\n{}\\nointerlineskip\\fi\\fi}}\n",
                tabular(&heading)
            );
        }
        for (i, (rows, lines)) in pieces.iter().enumerate() {
            if i > 0 {
                body += &format!("\\nointerlineskip\\verifyRoom{{{lines}}}\n");
            }
            body += &tabular(rows);
        }
        let size = if self.headings.len() > 3 { "\\footnotesize" } else { "\\small" };
        let setting = "\\setlength{\\parskip}{0pt}\\setlength{\\tabcolsep}{4pt}\\renewcommand{\\arraystretch}{1.3}";
        format!("{{\\par\\medskip{size}{setting}\n{body}\\medskip}}\n")
    }

    fn typst(&self) -> String {
        let columns = match self.shares() {
            Some(shares) => {
                format!("({},)", shares.iter().map(|share| format!("{share:.3}fr")).join(", "))
            }
            None => self.headings.len().to_string(),
        };
        let align =
            self.numeric.iter().map(|&numeric| if numeric { "right" } else { "left" }).join(", ");
        let header =
            self.headings(Markup::Typst).map(|heading| format!("strong({heading})")).join(", ");
        let may_break = self.shares().is_some();
        let rows = self.rows.iter().map(|row| match row {
            Row::Cells(cells) => {
                let cells = cells.iter().enumerate();
                cells.map(|(i, cell)| typst_cell(cell, i == 0 && may_break)).join(", ")
            }
            Row::Title(title) => typst_title(title, self.headings.len()),
        });
        let body: String = rows.map(|row| format!("  {row},\n")).collect();
        let has_titles = self.rows.iter().any(|row| matches!(row, Row::Title(_)));
        let needs = if has_titles { NEEDS_TYPST } else { "" };
        format!(
            "{needs}#table(\n  columns: {columns},\n  align: ({align},),\n  stroke: none,\n  \
             table.header(table.hline(), {header}, table.hline(stroke: 0.5pt)),\n{body}  table.hline(),\n)\n"
        )
    }

    /// Each column's share of the page, if the table is too large to take its natural size: room for
    /// the column's longest word, and of what is left, a part that grows with its text.
    fn shares(&self) -> Option<Vec<f64>> {
        let column = |i: usize| {
            let cells = self.rows.iter().filter_map(|row| {
                if let Row::Cells(cells) = row { Some(cells[i].as_measured()) } else { None }
            });
            cells.chain([self.headings[i].clone()]).collect_vec()
        };
        let columns = (0..self.headings.len()).map(column).collect_vec();
        let length = |text: &str| text.chars().count();
        let natural: usize = columns
            .iter()
            .map(|column| column.iter().map(|cell| length(cell)).max().unwrap_or(0) + PADDING)
            .sum();
        if natural <= PAGE_WIDTH && self.rows.len() < 20 {
            return None;
        }
        let longest_word =
            |cell: &String| cell.split_inclusive([' ', '/']).map(length).max().unwrap_or(0);
        let least = columns
            .iter()
            .map(|column| (column.iter().map(longest_word).max().unwrap_or(0) + PADDING) as f64)
            .collect_vec();
        let wrapped = columns
            .iter()
            .map(|column| {
                column.iter().map(|cell| length(cell) - longest_word(cell)).sum::<usize>() as f64
            })
            .collect_vec();
        let spare = (PAGE_WIDTH as f64 - least.iter().sum::<f64>()).max(0.0)
            / wrapped.iter().sum::<f64>().max(1.0);
        let widths = least
            .iter()
            .zip(&wrapped)
            .map(|(least, wrapped)| least + spare * wrapped)
            .collect_vec();
        Some(widths.iter().map(|width| width / widths.iter().sum::<f64>() * 0.995).collect())
    }
}

/// A table with no repeated heading and no word of Typst's version. Users have stored them so, and
/// such a one is still right.
pub fn plain_form(table: &str) -> String {
    let mut table = table.replace(NEEDS_TYPST, "");
    for (opener, closer) in [("\\def\\verifyRoom#1{", "\\fi\\fi}\n"), ("\\verifyRoom{", "}")] {
        while let Some((before, rest)) = table.split_once(opener)
            && let Some((_, after)) = rest.split_once(closer)
        {
            table = [before, after].concat();
        }
    }
    table
}

fn latex_cell(cell: &Rich) -> String {
    let strut = if cell.has_long_fraction() { "\\rule[-2.6ex]{0pt}{6.4ex}" } else { "" };
    [strut, &cell.in_markup(Markup::Latex), strut].concat()
}

/// It is no wider than its column, so that it cannot push the others out of line.
fn latex_title(title: &str, has_fixed_widths: bool) -> String {
    let title = Rich::text(title).in_markup(Markup::Latex);
    let boxed =
        |width: &str| format!("\\makebox[{width}][l]{{\\rule{{0pt}}{{4ex}}\\textbf{{{title}}}}}");
    if has_fixed_widths {
        boxed("\\linewidth")
    } else {
        format!("\\multicolumn{{1}}{{l}}{{{}}}", boxed("0pt"))
    }
}

/// As a header of the second level, it stays with its first row.
fn typst_title(title: &str, columns: usize) -> String {
    let title = Rich::text(title).in_markup(Markup::Typst);
    format!(
        "table.header(level: 2, table.cell(colspan: {columns}, align: left, inset: (top: 1.1em), strong({title})))"
    )
}

/// One cell that may not be broken keeps its whole row on a page.
fn typst_cell(cell: &Rich, holds_row: bool) -> String {
    let mut text = cell.in_markup(Markup::Typst);
    if cell.has_long_fraction() {
        text = format!("pad(y: 0.6em, par(leading: 1.7em, {text}))");
    }
    if holds_row { format!("table.cell(breakable: false, {text})") } else { text }
}
