//! The code actions that add an `excuse` marker.

use std::ops::Range;

use gen_lsp_types::TextEdit;
use itertools::Itertools;

use super::actions::{Action, MOST};
use super::page::{Page, touch};
use crate::check::ledger::Link;
use crate::check::{Checked, Claim, ClaimKind, Drift, Evidence, Unread};
use crate::document::{Document, Markup, Role};
use crate::read::front_matter;

const NO_SUM: &str = "it is not meant as a sum";
/// A title quotes no more characters of a claim than this.
const LONGEST_QUOTE: usize = 40;

pub fn of_claim(page: &Page, file: &Checked, claim: &Claim, place: &Range<usize>) -> Vec<Action> {
    // A new number that equals no fact needs a marker before its section can be accepted.
    let is_no_fact = || {
        page.numbers_at(place).iter().any(|it| it.place == *place && *it.link() == Link::Excused)
    };
    let is_new = matches!(claim.evidence, Evidence::Ledger(Drift::Added | Drift::Changed { .. }));
    if !(claim.can_be_excused() || is_new && is_no_fact()) {
        return Vec::new();
    }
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
    let role = Some(&document.blocks[document.block_at(range.start)?].role)
        .filter(|it| **it != Role::Code)?;
    let newline = if text.whole.contains("\r\n") { "\r\n" } else { "\n" };
    let start = text.line_around(place.start).start;
    let rest = &text.body()[start..];
    let indent = &rest[..rest.len() - rest.trim_start_matches([' ', '\t']).len()];
    // A line of its own is in no string and in no other comment.
    let line_before = |sign: &str| (start, [format!("{indent}{sign} "), newline.to_owned()]);
    Some(match document.source(span.file).markup {
        Markup::Latex => line_before("%"),
        Markup::Typst => line_before("//"),
        Markup::Markdown | Markup::Plain => {
            let is_in_settings =
                front_matter(text.body()).iter().any(|it| touch(&it.range, &place));
            let ends_cell =
                matches!(role, Role::Cell { .. }) && document.text[range.clone()].contains('|');
            if is_in_settings || ends_cell {
                return None;
            }
            let formula = document.inset_at(range.end.saturating_sub(1));
            let formula = formula.and_then(|inset| page.place_of_span(document, inset.span));
            let mut end = formula.map_or(place.end, |formula| formula.end.max(place.end));
            // A label such as {#eq-sum} must follow its formula.
            let after = &text.body()[end..text.line_around(end).end.max(end)];
            if after.trim_start().starts_with("{#") {
                end += after.find('}').map_or(0, |at| at + 1);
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
