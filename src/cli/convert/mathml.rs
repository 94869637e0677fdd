//! Stops pandoc from giving a bar to a MathML fraction that has none, such as a binomial
//! coefficient.
//!
//! Its top is tagged with a word, by which it is found again in pandoc's TeX.

use anyhow::Result;
use roxmltree::Node;

use super::xml::{self, Repair};

const BINOMIAL: &str = "verifybinomial";
const STACK: &str = "verifystack";

pub fn mend(formula: &str) -> Result<String> {
    xml::rewrite(formula, |node| {
        let is_top = |stack: &Node| has_no_bar(*stack) && stack.first_element_child() == Some(node);
        let Some(stack) = node.parent().filter(is_top) else { return Repair::Keep };
        let tag = if is_in_brackets(stack) { BINOMIAL } else { STACK };
        Repair::Wrap(format!("<mrow><mtext>{tag}</mtext>"), "</mrow>".into())
    })
}

/// Lines keep their lengths, so that a table keeps its columns.
pub fn restore(markdown: &str) -> String {
    let commands = [(BINOMIAL, r"\binom{"), (STACK, r"\stacked{")];
    commands.iter().fold(markdown.to_owned(), |text, (tag, command)| {
        let tagged = format!(r"\frac{{\text{{{tag}}}");
        text.replace(&tagged, &format!("{command:0$}", tagged.len()))
    })
}

fn has_no_bar(node: Node) -> bool {
    let is_zero = |width: &str| {
        width.trim().trim_end_matches(|c: char| c.is_alphabetic() || c == '%').parse() == Ok(0.0)
    };
    xml::name(node) == "mfrac" && xml::attribute(node, "linethickness").is_some_and(is_zero)
}

fn is_in_brackets(stack: Node) -> bool {
    let is_sign = |node: Option<Node>, sign| node.is_some_and(|it| xml::text(it).trim() == sign);
    for node in stack.ancestors() {
        let (before, after) = (node.prev_sibling_element(), node.next_sibling_element());
        if before.or(after).is_some() {
            return is_sign(before, "(") && is_sign(after, ")");
        }
        if let Some(fence) = node.parent().filter(|&it| xml::name(it) == "mfenced") {
            return xml::attribute(fence, "open").is_none_or(|open| open == "(");
        }
    }
    false
}
