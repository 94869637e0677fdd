//! Finds a book's title, subtitle and author in its root file, whether or not its text prints them.

use std::io;
use std::path::Path;

use itertools::Itertools;
use serde_json::Value;
use typst_syntax::{SyntaxKind, SyntaxNode, ast};

use super::{markdown, read};
use crate::document::{Document, Loader, Markup, Role, Source};

/// The title, the subtitle and the author, as plain text.
pub fn title_page(document: &Document) -> [Option<String>; 3] {
    let root = document.root();
    ["title", "subtitle", "author"].map(|key| {
        let mut files = document.files.iter().filter(|file| file.markup == root.markup);
        let text = match root.markup {
            Markup::Latex => files.find_map(|file| in_latex(file.text(), key)),
            Markup::Typst => {
                files.find_map(|file| in_typst(&typst_syntax::parse(file.text()), key))
            }
            Markup::Markdown | Markup::Plain => in_markdown(root.text(), key),
        };
        text.filter(|text| !text.trim().is_empty())
    })
}

fn in_markdown(text: &str, key: &str) -> Option<String> {
    let (settings, _) = markdown::front_matter::read(text)?;
    let plain = |value: &Value| match value {
        Value::Null => String::new(),
        Value::String(text) => text.clone(),
        other => other.to_string(),
    };
    Some(match &settings.iter().find(|setting| setting.key == key)?.value {
        Value::Array(values) => values.iter().map(plain).join(", "),
        value => plain(value),
    })
}

/// The argument is read after the preamble that stands before it, for the sake of the macros there.
fn in_latex(text: &str, key: &str) -> Option<String> {
    let command = format!("\\{key}");
    let (at, _) = text.match_indices(&command).find(|(at, _)| {
        let line = text[..*at].rsplit('\n').next().unwrap_or_default();
        text[at + command.len()..].trim_start().starts_with(['{', '['])
            && !line.replace("\\%", "").contains('%')
    })?;
    let rest = &text[at + text[at..].find('{')?..];
    let (mut depth, mut is_escaped) = (0, false);
    let end = rest.find(|c| {
        depth += i32::from(c == '{' && !is_escaped) - i32::from(c == '}' && !is_escaped);
        is_escaped = c == '\\' && !is_escaped;
        depth == 0
    })?;
    let preamble = text.split_once("\\begin{document}").map_or("", |(preamble, _)| preamble);
    let page = format!(
        "{preamble}\\def\\and{{\\par}}\\begin{{document}}{}\\end{{document}}",
        &rest[..=end]
    );
    let page = read(Source::new("title.tex", page), &NoFiles);
    let blocks = page.blocks.iter().filter(|block| !matches!(block.role, Role::Footnote(_)));
    Some(blocks.map(|block| page.words(&block.range).split_whitespace().join(" ")).join(", "))
}

struct NoFiles;

impl Loader for NoFiles {
    fn load(&self, _: &Path) -> io::Result<Source> {
        Err(io::ErrorKind::NotFound.into())
    }
}

/// An argument of `set document(…)`, or of a template as in `show: book.with(…)`.
fn in_typst(node: &SyntaxNode, key: &str) -> Option<String> {
    let is_document = node.kind() == SyntaxKind::SetRule
        && node
            .children()
            .any(|child| child.cast::<ast::Ident>().is_some_and(|it| it.as_str() == "document"));
    let is_template = node.cast::<ast::ShowRule>().is_some_and(|rule| rule.selector().is_none());
    if !is_document && !is_template {
        return node.children().find_map(|child| in_typst(child, key));
    }
    let parts = node.children().chain(node.children().flat_map(SyntaxNode::children));
    let mut arguments =
        parts.filter(|it| it.kind() == SyntaxKind::Args).flat_map(SyntaxNode::children);
    let named =
        arguments.find(|it| it.cast::<ast::Named>().is_some_and(|it| it.name().as_str() == key));
    Some(literal(named?.children().last()?)).filter(|text| !text.is_empty())
}

/// The words of a string, of some content, or of a list of them.
fn literal(node: &SyntaxNode) -> String {
    if let Some(string) = node.cast::<ast::Str>() {
        return string.get().into();
    }
    let parts = node.children().map(literal);
    match node.cast::<ast::Expr>() {
        Some(ast::Expr::Text(text)) => text.get().to_string(),
        Some(ast::Expr::Escape(sign)) => sign.get().into(),
        Some(ast::Expr::Shorthand(sign)) => sign.get().into(),
        Some(ast::Expr::SmartQuote(quote)) => if quote.double() { "\"" } else { "’" }.into(),
        Some(ast::Expr::Array(_)) => parts.filter(|part| !part.trim().is_empty()).join(", "),
        _ if matches!(node.kind(), SyntaxKind::Space | SyntaxKind::Linebreak) => " ".into(),
        _ => parts.collect(),
    }
}
