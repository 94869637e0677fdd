//! Mending an EPUB for pandoc.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use percent_encoding::percent_decode_str;

use super::archive::Archive;
use super::xml::{self, Change, attribute, name};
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
        |part| part == package || pages.contains(Path::new(part)),
        |part, text| match part == package {
            true => xml::rewrite(text, |node| match attribute(node, "idref") {
                // pandoc skips a chapter that is marked as out of the main flow.
                Some(id) if name(node) == "itemref" => {
                    Change::Replace(maud::html! { itemref idref=(id) {} }.into_string())
                }
                _ => Change::Keep,
            }),
            false => Ok(web::mend(&web::from_xhtml(text), inventory)),
        },
    )
}

/// Every page but the table of contents, whether or not it is in the spine.
fn pages(package: &str, folder: &Path) -> Result<HashSet<PathBuf>> {
    let package = xml::parse(package)?;
    let pages = package.descendants().filter(|&item| {
        let properties = attribute(item, "properties").unwrap_or_default();
        attribute(item, "media-type") == Some("application/xhtml+xml")
            && !properties.split(' ').any(|property| property == "nav")
    });
    let addresses = pages.filter_map(|item| attribute(item, "href"));
    Ok(addresses
        .map(|it| tidy(&folder.join(&*percent_decode_str(it).decode_utf8_lossy())))
        .collect())
}
