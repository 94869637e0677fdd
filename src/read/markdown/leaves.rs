//! Reads the text of a heading, and recognises lines that print nothing, such as a link's
//! definition.

use super::lines::Line;
use super::links;

/// What a heading says, without its hashes and attributes.
pub fn heading_text(line: Line<'_>) -> &str {
    let text = line.text.trim_start_matches('#');
    let attributes =
        text.rfind('{').filter(|&at| links::attributes(&text[at..]) == Some(text.len() - at));
    let text = text[..attributes.unwrap_or(text.len())].trim_end();
    let unhashed = text.trim_end_matches('#');
    if unhashed.ends_with(' ') { unhashed.trim() } else { text.trim() }
}

/// A link's definition, a MyST target or break between cells, or a page break.
pub fn prints_nothing(line: &str) -> bool {
    let is_target = line.starts_with('(')
        && line.ends_with(")=")
        && line[1..].starts_with(char::is_alphabetic)
        && !line.contains([' ', '+']);
    let is_break = ["+++", "\\newpage", "\\pagebreak", "\\clearpage"].contains(&line);
    is_target || is_break || links::definition(line).is_some()
}
