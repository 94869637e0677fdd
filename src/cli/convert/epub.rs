//! Prepares a copy of an EPUB for pandoc, so that no page is skipped.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use itertools::Itertools;
use percent_encoding::percent_decode_str;
use roxmltree::Node;

use super::archive::Archive;
use super::xml::{self, Repair, attribute, name};
use super::{Inventory, web};
use crate::document::tidy;

pub fn mend(bytes: &[u8], inventory: &mut Inventory) -> Result<Vec<u8>> {
    let mut archive = Archive::open(bytes)?;
    let container = archive.text("META-INF/container.xml")?;
    let container = xml::parse(&container)?;
    let package = container.descendants().find_map(|node| attribute(node, "full-path"));
    let package = package.context("it names no package file")?;
    let folder = Path::new(package).parent().unwrap_or(Path::new(""));
    let pages = pages(&archive.text(package)?, folder)?;
    archive.mended(
        |part| part == package || pages.contains_key(Path::new(part)),
        |part, text| match part == package {
            true => xml::rewrite(text, |node| match name(node) {
                "spine" => Repair::Replace(whole_spine(node, pages.values())),
                _ => Repair::Keep,
            }),
            false => Ok(web::mend(&web::from_xhtml(text), inventory)),
        },
    )
}

/// pandoc skips a page that is marked as out of the main flow, or that only a link leads to.
fn whole_spine<'a>(spine: Node<'a, '_>, pages: impl Iterator<Item = &'a String>) -> String {
    let listed = spine.children().filter_map(|item| attribute(item, "idref"));
    let ids = listed.chain(pages.map(String::as_str)).unique();
    maud::html! { spine { @for id in ids { itemref idref=(id) {} } } }.into_string()
}

/// The path and the id of every page but the table of contents, whether or not it is in the spine.
fn pages(package: &str, folder: &Path) -> Result<BTreeMap<PathBuf, String>> {
    let package = xml::parse(package)?;
    let pages = package.descendants().filter(|&item| {
        let properties = attribute(item, "properties").unwrap_or_default();
        attribute(item, "media-type") == Some("application/xhtml+xml")
            && !properties.split(' ').any(|property| property == "nav")
    });
    let entry = |item| {
        let address = percent_decode_str(attribute(item, "href")?).decode_utf8_lossy();
        Some((tidy(&folder.join(&*address)), attribute(item, "id")?.to_owned()))
    };
    Ok(pages.filter_map(entry).collect())
}
