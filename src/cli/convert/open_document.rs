//! Prepares a copy of an OpenDocument file for pandoc, and notes what the conversion will lose.

use std::collections::HashSet;

use anyhow::Result;
use roxmltree::Node;

use super::archive::Archive;
use super::xml::{self, Repair, attribute, child, is_within, name};
use super::{Inventory, OBJECT, TAB, mathml};

pub fn mend(bytes: &[u8], inventory: &mut Inventory) -> Result<Vec<u8>> {
    let mut archive = Archive::open(bytes)?;
    let mut hidden = HashSet::new();
    for text in ["styles.xml", "content.xml"].into_iter().flat_map(|part| archive.text(part)) {
        for node in xml::parse(&text)?.descendants() {
            match name(node) {
                "style" if hides(node, &hidden) => {
                    hidden.extend(attribute(node, "name").map(String::from));
                }
                "p" if is_within(node, "master-page") => {
                    inventory.lose_margin(&xml::text(node), xml::holds(node, "page-number"));
                }
                _ => {}
            }
        }
    }
    archive.mended(
        |part| part == "content.xml" || part.ends_with("/content.xml"),
        |part, text| match part {
            "content.xml" => xml::rewrite(text, |node| mend_text(node, &hidden, inventory)),
            _ => mathml::mend(text),
        },
    )
}

fn hides(style: Node, hidden: &HashSet<String>) -> bool {
    match child(style, "text-properties").and_then(|it| attribute(it, "display")) {
        Some(display) => display == "none",
        None => attribute(style, "parent-style-name").is_some_and(|it| hidden.contains(it)),
    }
}

fn mend_text(node: Node, hidden: &HashSet<String>, inventory: &mut Inventory) -> Repair {
    let is_hidden = attribute(node, "style-name").is_some_and(|style| hidden.contains(style));
    match name(node) {
        "p" | "h" | "span" if is_hidden => Repair::Remove,
        "section" if attribute(node, "display") == Some("none") => Repair::Remove,
        "tracked-changes" | "annotation" => Repair::Remove,
        "desc" | "title" if is_within(node, "frame") => Repair::Remove,
        "tab" => Repair::Replace(TAB.into()),
        // pandoc drops a field, and with it the value that it shows.
        "variable-set" | "variable-get" | "user-field-get" | "expression" | "text-input"
        | "user-defined" => {
            if attribute(node, "display") == Some("none") {
                Repair::Remove
            } else {
                Repair::Unwrap
            }
        }
        "object-ole" => {
            inventory.lose(OBJECT);
            Repair::Keep
        }
        _ => {
            if node.is_text() && is_within(node, "body") && !is_within(node, "note-citation") {
                inventory.texts.push(xml::text(node));
            }
            Repair::Keep
        }
    }
}
