//! Rewriting some elements of an XML file, and leaving the rest as it is.

use std::ops::Range;

use anyhow::{Result, ensure};
use roxmltree::{Document, Node, ParsingOptions};
use xmlparser::{ElementEnd, Token, Tokenizer};

const DEEPEST: usize = 256;

pub enum Repair {
    Keep,
    /// Drops its tags, and keeps what is between them.
    Unwrap,
    /// Puts some markup before it and after it.
    Wrap(String, String),
    Replace(String),
    Remove,
}

pub fn parse(text: &str) -> Result<Document<'_>> {
    let mut depth = 0_usize;
    for token in Tokenizer::from(text).map_while(Result::ok) {
        match token {
            Token::ElementEnd { end: ElementEnd::Open, .. } => depth += 1,
            Token::ElementEnd { end: ElementEnd::Close(..), .. } => depth = depth.saturating_sub(1),
            _ => {}
        }
        ensure!(depth <= DEEPEST, "elements are nested more than {DEEPEST} deep");
    }
    let options = ParsingOptions { allow_dtd: true, ..ParsingOptions::default() };
    Ok(Document::parse_with_options(text, options)?)
}

/// `change` is asked about each node in order, but for those inside one that it did away with.
pub fn rewrite(text: &str, mut change: impl FnMut(Node) -> Repair) -> Result<String> {
    let mut rewritten = String::new();
    let document = parse(text)?;
    copy_children(document.root(), 0..text.len(), &mut change, &mut rewritten);
    Ok(rewritten)
}

fn copy_children(
    parent: Node,
    range: Range<usize>,
    change: &mut impl FnMut(Node) -> Repair,
    out: &mut String,
) {
    let (text, mut at) = (parent.document().input_text(), range.start);
    for node in parent.children() {
        let (change_made, whole) = (change(node), node.range());
        // An element that an entity made stands elsewhere in the file.
        if !node.is_element() || whole.start < at || whole.end > range.end {
            continue;
        }
        *out += &text[at..whole.start];
        at = whole.end;
        match change_made {
            Repair::Keep => copy_children(node, whole, change, out),
            Repair::Unwrap => {
                if let (Some(first), Some(end)) = (node.first_child(), text[..whole.end].rfind('<'))
                {
                    copy_children(node, first.range().start..end, change, out);
                }
            }
            Repair::Wrap(before, after) => {
                *out += &before;
                copy_children(node, whole, change, out);
                *out += &after;
            }
            Repair::Replace(markup) => *out += &markup,
            Repair::Remove => {}
        }
    }
    *out += &text[at..range.end];
}

/// Names are compared without their prefixes, here and below.
pub fn name<'a>(node: Node<'a, '_>) -> &'a str {
    node.tag_name().name()
}

pub fn attribute<'a>(node: Node<'a, '_>, name: &str) -> Option<&'a str> {
    node.attributes().find(|it| it.name() == name).map(|it| it.value())
}

pub fn child<'a, 'i>(node: Node<'a, 'i>, called: &str) -> Option<Node<'a, 'i>> {
    node.children().find(|&it| name(it) == called)
}

pub fn is_within(node: Node, called: &str) -> bool {
    node.ancestors().any(|it| name(it) == called)
}

pub fn holds(node: Node, called: &str) -> bool {
    node.descendants().any(|it| name(it) == called)
}

pub fn text(node: Node) -> String {
    node.descendants().filter(Node::is_text).filter_map(|it| it.text()).collect()
}
