//! Prepares a copy of a Word file for pandoc, and notes what the conversion will lose.

use std::collections::{HashMap, HashSet};

use anyhow::Result;
use roxmltree::Node;

use super::archive::Archive;
use super::xml::{self, Repair, attribute, child, is_within, name};
use super::{Inventory, OBJECT, TAB, UNKNOWN};

const STYLES: &str = "word/styles.xml";
/// pandoc moves paragraphs in these styles into its metadata.
const TITLE_PAGE: [&str; 5] = ["title", "subtitle", "author", "date", "abstract"];

pub fn mend(bytes: &[u8], inventory: &mut Inventory) -> Result<Vec<u8>> {
    let mut archive = Archive::open(bytes)?;
    let hidden = archive.text(STYLES).map_or(Ok(HashSet::new()), |text| hidden_styles(&text))?;
    let is_among = |part: &str, stems: &[&str]| {
        let stem = part.strip_prefix("word/").and_then(|it| it.strip_suffix(".xml"));
        stem.is_some_and(|stem| stems.contains(&stem.trim_end_matches(char::is_numeric)))
    };
    for part in archive.names().iter().filter(|part| is_among(part, &["header", "footer"])) {
        let markup = archive.text(part)?;
        let margin = xml::parse(&markup)?;
        let texts = margin.descendants().filter(|&node| name(node) == "t");
        inventory.lose_margin(&texts.map(xml::text).collect::<String>(), markup.contains("PAGE"));
    }
    archive.mended(
        |part| is_among(part, &["document", "footnotes", "endnotes", "styles"]),
        |part, text| match part {
            STYLES => xml::rewrite(text, mend_style),
            _ => xml::rewrite(text, |node| mend_text(node, &hidden, inventory)),
        },
    )
}

fn mend_style(node: Node) -> Repair {
    let value = attribute(node, "val").unwrap_or_default().to_lowercase();
    match name(node) {
        "name" if TITLE_PAGE.contains(&&*value) => {
            Repair::Replace(format!(r#"<w:name w:val="printed {value}"/>"#))
        }
        "dstrike" if is_on(node) => Repair::Replace("<w:strike/>".into()),
        _ => Repair::Keep,
    }
}

fn mend_text(node: Node, hidden: &HashSet<String>, inventory: &mut Inventory) -> Repair {
    let run = |text: &str| format!("<w:r><w:t>{text}</w:t></w:r>");
    let in_run = node.parent().is_some_and(|parent| name(parent) == "r");
    match name(node) {
        "r" if is_hidden(node, hidden) => Repair::Remove,
        "r" if is_shifted(node) => Repair::Wrap(run(UNKNOWN), run(UNKNOWN)),
        "dstrike" => mend_style(node),
        "tab" | "ptab" if in_run => Repair::Replace(format!("<w:t>{TAB}</w:t>")),
        "object" => Repair::Replace(format!("<w:t>{}</w:t>", inventory.lose(OBJECT))),
        "instrText" if xml::text(node).trim_start().to_uppercase().starts_with("EQ ") => {
            inventory.lose("an EQ field");
            Repair::Keep
        }
        "altChunk" => {
            Repair::Replace(format!("<w:p>{}</w:p>", run(inventory.lose("an embedded document"))))
        }
        "oMathPara" | "oMath" if node.descendants().any(is_half_struck) => {
            Repair::Replace(run(inventory.lose("an equation that is partly struck out")))
        }
        "del" | "moveFrom" if node.has_children() => Repair::Remove,
        "customXml" | "dir" | "bdo" => Repair::Unwrap,
        "ins" | "moveTo" if is_within(node, "oMath") => Repair::Unwrap,
        _ if is_deleted_structure(node) => Repair::Remove,
        "t" if !is_within(node, "oMath") && !is_within(node, "Fallback") => {
            inventory.texts.push(xml::text(node));
            Repair::Keep
        }
        _ => Repair::Keep,
    }
}

/// Whether this is a fraction, a pair of brackets or the like, whose deletion is tracked.
fn is_deleted_structure(node: Node) -> bool {
    let control = node.first_element_child().and_then(|properties| child(properties, "ctrlPr"));
    let is_own = node.first_element_child().is_some_and(|it| name(it).ends_with("Pr"));
    is_own && control.is_some_and(|control| child(control, "del").is_some())
}

/// Whether part of an equation is printed with a line through it, or outlives its structure.
fn is_half_struck(node: Node) -> bool {
    let is_left = |it: Node| name(it) == "t" && !is_within(it, "del");
    matches!(name(node), "strike" | "dstrike") && is_on(node)
        || is_deleted_structure(node) && node.descendants().any(is_left)
}

/// Whether digits are moved off the line by hand, and so may or may not be a power.
fn is_shifted(run: Node) -> bool {
    let half_points = property(run, "position").and_then(|it| attribute(it, "val")?.parse().ok());
    half_points.is_some_and(|shift: i32| shift.unsigned_abs() >= 4)
        && super::has_digit(&xml::text(run))
        && !is_within(run, "oMath")
}

fn is_hidden(run: Node, styles: &HashSet<String>) -> bool {
    let paragraph = run.ancestors().find(|&it| name(it) == "p");
    let named =
        [property(run, "rStyle"), paragraph.and_then(|it| child(child(it, "pPr")?, "pStyle"))];
    let by_style =
        || named.into_iter().filter_map(|it| attribute(it?, "val")).any(|it| styles.contains(it));
    property(run, "vanish").map_or_else(by_style, is_on)
}

fn hidden_styles(text: &str) -> Result<HashSet<String>> {
    let document = xml::parse(text)?;
    let styles = || document.root_element().children().filter(|&node| name(node) == "style");
    let by_id: HashMap<_, _> =
        styles().filter_map(|it| Some((attribute(it, "styleId")?, it))).collect();
    let base = |style: &Node| by_id.get(attribute(child(*style, "basedOn")?, "val")?).copied();
    let hides = |style: &Node| {
        let mut lineage = std::iter::successors(Some(*style), |it| base(it)).take(32);
        lineage.find_map(|it| property(it, "vanish")).is_some_and(is_on)
    };
    Ok(styles().filter(hides).filter_map(|it| attribute(it, "styleId")).map(String::from).collect())
}

fn property<'a, 'i>(node: Node<'a, 'i>, called: &str) -> Option<Node<'a, 'i>> {
    node.children().filter(|&it| name(it) == "rPr").find_map(|it| child(it, called))
}

fn is_on(property: Node) -> bool {
    !matches!(attribute(property, "val"), Some("0" | "false" | "off"))
}
