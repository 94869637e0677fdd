//! Writes a report's grids and numbered lists in Markdown, LaTeX or Typst.

use itertools::Itertools;

use super::typeset::Rich;
use crate::document::Markup;
use crate::puzzles::Grid;

pub fn grid(grid: &Grid, markup: Markup) -> String {
    match markup {
        _ if grid.height() == 0 => String::new(),
        Markup::Latex => latex_grid(grid),
        Markup::Typst => typst_grid(grid),
        Markup::Markdown | Markup::Plain => markdown_grid(grid),
    }
}

pub fn list(items: &[String], markup: Markup) -> String {
    let texts = items.iter().map(|item| Rich::text(item).in_markup(markup));
    match markup {
        _ if items.is_empty() => String::new(),
        Markup::Latex => {
            let body = texts.map(|text| format!("\\item {text}\n")).join("");
            format!("\\begin{{enumerate}}\n{body}\\end{{enumerate}}\n")
        }
        Markup::Typst => format!("#enum(\n{})\n", texts.map(|it| format!("  {it},\n")).join("")),
        Markup::Markdown | Markup::Plain => {
            (1..).zip(texts).map(|(number, text)| format!("{number}. {}\n", inert(text))).collect()
        }
    }
}

/// Markdown that cannot open a heading, a rule or a list of its own. pandoc's lists may be
/// lettered, as in "A." or "(iv)".
fn inert(mut text: String) -> String {
    let label = text.find(|c: char| !c.is_ascii_alphanumeric()).unwrap_or(text.len());
    let marks: &[char] = if label == 0 { &['#', '-', '+', '(', ':'] } else { &['.', ')'] };
    let rest = &text[label..];
    if rest.starts_with(marks) && (label == 0 || rest.len() == 1 || rest[1..].starts_with(' ')) {
        text.insert(label, '\\');
    }
    text
}

/// Markdown has no rules or shades, and every table has a row of headings.
fn markdown_grid(grid: &Grid) -> String {
    let rows = grid.shown(|text, is_shaded| {
        match (text.map(|text| Rich::text(text).in_markup(Markup::Markdown)), is_shaded) {
            (Some(text), true) => format!("**{text}**"),
            (Some(text), false) => text,
            (None, true) => "■".into(),
            // An empty row would have no height.
            (None, false) => "·".into(),
        }
    });
    let head = [" ", ":-:"].map(|cell| vec![cell.to_owned(); grid.width()]);
    head.into_iter().chain(rows).map(|row| format!("| {} |\n", row.join(" | "))).collect()
}

/// It needs no package, so boxes have double rules and a shaded cell has a frame.
fn latex_grid(grid: &Grid) -> String {
    let rows = grid.shown(|text, is_shaded| {
        match (text.map(|text| Rich::text(text).in_markup(Markup::Latex)), is_shaded) {
            (Some(text), true) => format!("\\fbox{{{text}}}"),
            (Some(text), false) => text,
            (None, true) => "\\rule{0.7em}{0.7em}".into(),
            (None, false) => "\\hspace{0.5em}".into(),
        }
    });
    let [level, upright] = grid.box_rules();
    let columns =
        (1..=grid.width()).map(|i| if upright.contains(&i) { "c||" } else { "c|" }).join("");
    let lines = (1..).zip(rows).map(|(i, row)| {
        let rules = "\\hline".repeat(1 + usize::from(level.contains(&i)));
        format!("{} \\\\ {rules}\n", row.join(" & "))
    });
    format!(
        "\\begin{{center}}\\renewcommand{{\\arraystretch}}{{1.4}}\n\
         \\begin{{tabular}}{{|{columns}}}\n\\hline\n{}\\end{{tabular}}\n\\end{{center}}\n",
        lines.collect::<String>()
    )
}

fn typst_grid(grid: &Grid) -> String {
    let rows = grid.shown(|text, is_shaded| {
        let text = Rich::text(text.unwrap_or_default()).in_markup(Markup::Typst);
        if is_shaded { format!("table.cell(fill: luma(200), {text})") } else { text }
    });
    let longest = grid.cells().filter_map(|it| grid.text(it)).map(|it| it.chars().count()).max();
    let side = if longest > Some(2) { "auto" } else { "2em" };
    let [level, upright] = grid.box_rules();
    let heavy = |line: &str, within: Vec<usize>, last: usize| {
        let places = itertools::chain!([0], within, [last]);
        places.map(|at| format!("table.{line}: {at}, stroke: 1.5pt)")).join(", ")
    };
    format!(
        "#align(center, block(breakable: false, table(\n  columns: ({},),\n  rows: 2em,\n  \
         align: center + horizon,\n  stroke: 0.5pt,\n  {},\n  {},\n{})))\n",
        vec![side; grid.width()].join(", "),
        heavy("hline(y", level, grid.height()),
        heavy("vline(x", upright, grid.width()),
        rows.iter().map(|row| format!("  {},\n", row.join(", "))).join(""),
    )
}
