//! The code actions that add an `excuse` marker.

use std::ops::Range;

use gen_lsp_types::TextEdit;
use itertools::Itertools;

use super::actions::{Action, MOST};
use super::page::{Page, touch};
use crate::check::{Checked, Claim, ClaimKind, Unread};
use crate::document::{Document, Markup, Role};

const NO_SUM: &str = "it is not meant as a sum";
/// A title quotes no more characters of a claim than this.
const LONGEST_QUOTE: usize = 40;

pub fn of_claim(page: &Page, file: &Checked, claim: &Claim) -> Vec<Action> {
    let reasons: &[&str] = match claim.kind() {
        ClaimKind::Number => &["it is a date", "it is no part of the puzzle"],
        ClaimKind::Arithmetic => &["it is false on purpose", NO_SUM],
        ClaimKind::Solution | ClaimKind::Answer => &["it is false on purpose"],
    };
    markers(page, file, &claim.range, reasons).unwrap_or_default()
}

pub fn of_what_is_unread(page: &Page, at: &Range<usize>) -> Vec<Action> {
    let each = page.review.files.iter().flat_map(|file| {
        let relations =
            file.findings.unread.iter().filter(|it| matches!(it.item, Unread::Relation(_)));
        let here =
            relations.filter(|it| page.place(file, &it.range).is_some_and(|it| touch(&it, at)));
        here.filter_map(|unread| markers(page, file, &unread.range, &[NO_SUM]))
    });
    each.take(MOST).concat()
}

/// A marker for each reason, and one with none, which is an error until the author types one.
fn markers(
    page: &Page,
    file: &Checked,
    range: &Range<usize>,
    reasons: &[&str],
) -> Option<Vec<Action>> {
    let document = &file.manuscript.document;
    let (claim, (at, [open, close])) = (document.quote(range), setting(page, document, range)?);
    // A marker need not have the claim's spaces, so they can keep it from ending early.
    let breaks = [(": ", ":"), ("*/", "* /"), ("/*", "/ *"), ("--", "- -"), ("--", "- -")];
    let quoted = claim.replace(['$', '{', '}'], "");
    let quoted = breaks.iter().fold(quoted, |text, (old, new)| text.replace(old, new));
    let shown: String = claim.chars().take(LONGEST_QUOTE).collect();
    let stock = reasons.iter().map(|reason| (format!("Excuse {shown}: {reason}"), *reason));
    let own = (format!("Excuse {shown}, for a reason that you type"), "");
    let actions = stock.chain([own]).map(|(title, reason)| {
        let new_text = format!("{open}verify: excuse {quoted}: {reason}{close}");
        let edits = vec![TextEdit { range: page.text().range(&(at..at)), new_text }];
        Action::Edit { title, edits, is_preferred: false }
    });
    Some(actions.collect())
}

/// Where a comment about a claim changes nothing that is printed, and what opens and closes it there.
fn setting(page: &Page, document: &Document, range: &Range<usize>) -> Option<(usize, [String; 2])> {
    let (text, span) = (page.text(), document.span(range));
    let place = page.place_of_span(document, span)?;
    let newline = if text.whole.contains("\r\n") { "\r\n" } else { "\n" };
    let formula = document.inset_at(range.end.saturating_sub(1));
    let formula = formula.and_then(|inset| page.place_of_span(document, inset.span));
    let end = formula.map_or(place.end, |formula| formula.end.max(place.end));
    Some(match document.source(span.file).markup {
        Markup::Latex => (text.line_around(place.start).start, ["% ".into(), newline.into()]),
        Markup::Typst => (end, ["/* ".into(), " */".into()]),
        Markup::Markdown | Markup::Plain => {
            let role = &document.blocks[document.block_at(range.start)?].role;
            if matches!(role, Role::Cell { .. }) && document.text[range.clone()].contains('|') {
                return None;
            }
            // The line that closes a display must hold nothing else.
            let line = &text.body()[text.line_around(end)];
            let lead = &line[..line.len() - line.trim_start_matches([' ', '\t', '>']).len()];
            let closes = line[lead.len()..].trim_end().chars().all(|c| "$`~".contains(c));
            let own_line = if closes { format!("{newline}{lead}") } else { String::new() };
            (end, [own_line + "<!-- ", " -->".into()])
        }
    })
}
