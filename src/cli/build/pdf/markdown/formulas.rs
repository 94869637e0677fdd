//! Has pandoc translate a Markdown book's formulas from TeX to Typst.

use std::collections::HashMap;

use anyhow::{Result, ensure};
use itertools::Itertools;

use crate::cli::convert::pandoc;
use crate::document::{Document, Span};

const SEPARATOR: &str = "VerifyNextFormula";
/// pandoc would put a space after the comma of `1{,}000`.
const COMMA: &str = "VerifyComma";

/// Each formula of a document as Typst, on one line and without its dollars.
pub fn translate(document: &Document) -> Result<HashMap<Span, String>> {
    if document.tex.is_empty() {
        return Ok(HashMap::new());
    }
    let mut input = String::new();
    for (_, tex) in &document.tex {
        let (definitions, formula) = without_definitions(tex);
        let formula = formula.replace("{,}", &format!("\\text{{{COMMA}}}"));
        input += &format!("{definitions}\n\\[{{}}{formula}%\n\\]\n\n{SEPARATOR}\n\n");
    }
    let output = pandoc::translate("latex", "typst", input.as_bytes())?;
    let mut translated = output.split(SEPARATOR);
    let mut formulas = HashMap::new();
    for (span, tex) in &document.tex {
        let typst = translated.next().unwrap_or_default().trim();
        let inner = typst.strip_prefix('$').and_then(|rest| rest.strip_suffix('$'));
        let source = document.source(span.file);
        ensure!(
            inner.is_some() || document.insets.iter().all(|inset| inset.span != *span),
            "{}:{}: pandoc cannot set the formula `{}`",
            source.name,
            source.line_number(span.range().start),
            tex.trim()
        );
        let inner = inner.unwrap_or_default().lines().join(" ");
        let comma = format!("upright(\"{COMMA}\")");
        // What is left of it stands within some words.
        let inner = inner.replace(&comma, "class(\"normal\", \\,)").replace(COMMA, ",");
        formulas.insert(*span, inner);
    }
    Ok(formulas)
}

/// The macros that a formula opens by defining, which hold for the rest of the book, and the rest.
fn without_definitions(tex: &str) -> (&str, &str) {
    const DEFINERS: [&str; 5] =
        ["\\newcommand", "\\renewcommand", "\\providecommand", "\\def\\", "\\DeclareMathOperator"];
    let mut rest = tex.trim();
    while DEFINERS.iter().any(|name| rest.starts_with(name)) {
        let mut depth = 0;
        let mut ends = rest.char_indices().filter(|&(at, c)| {
            depth += i32::from(c == '{') - i32::from(c == '}');
            c == '}' && depth == 0 && !rest[at + 1..].trim_start().starts_with(['{', '['])
        });
        let Some((end, _)) = ends.next() else { break };
        rest = rest[end + 1..].trim_start();
    }
    tex.trim().split_at(tex.trim().len() - rest.len())
}
