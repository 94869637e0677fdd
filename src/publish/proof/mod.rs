//! The proof sheet: one self-contained page of the manuscript, with each claim's verdict beside it.

mod draft;
mod maths;
mod page;

use base64::prelude::{BASE64_STANDARD, Engine};
use itertools::Itertools;
use maud::{DOCTYPE, Markup, PreEscaped, html};

use super::generated::figure_path;
use crate::manuscript::{Source, Verdict};
use crate::review::Review;

/// Nothing on the page may run or be fetched, whatever a manuscript holds.
const POLICY: &str = "default-src 'none'; style-src 'unsafe-inline'; img-src data:";

/// The page. `load` gives the bytes of a picture that a source refers to; the puzzles' own figures
/// come from their reports.
pub fn proof_sheet(review: &Review, load: impl Fn(&Source, &str) -> Option<Vec<u8>>) -> String {
    let picture = |source: &Source, address: &str| {
        let figures = review.puzzles.iter().flat_map(|entry| {
            review
                .book
                .solved(entry)
                .report
                .figures
                .iter()
                .map(|(name, figure)| (figure_path(entry, name), figure))
        });
        // LaTeX names a figure without its extension, or by the PDF that was made from it.
        let (stem, extension) =
            address.rsplit_once('.').filter(|(_, end)| !end.contains('/')).unwrap_or((address, ""));
        if let Some((_, figure)) =
            figures.into_iter().find(|(path, _)| format!("{stem}.svg").ends_with(path))
        {
            return Some(data_address("svg+xml", figure.to_svg().as_bytes()));
        }
        let kinds = [
            ("svg", "svg+xml"),
            ("png", "png"),
            ("jpg", "jpeg"),
            ("jpeg", "jpeg"),
            ("gif", "gif"),
            ("webp", "webp"),
        ];
        let (_, kind) =
            kinds.into_iter().find(|(known, _)| known.eq_ignore_ascii_case(extension))?;
        Some(data_address(kind, &load(source, address)?))
    };
    let names = review.files.iter().map(|(manuscript, _)| &manuscript.source.name).join(", ");
    let page = html! {
        (DOCTYPE)
        html lang="en" {
            head {
                meta charset="utf-8";
                meta http-equiv="Content-Security-Policy" content=(POLICY);
                meta name="viewport" content="width=device-width, initial-scale=1";
                title { "Proof sheet: " (names) }
                style { (PreEscaped(include_str!("proof.css"))) }
            }
            body {
                header { h1 { "Proof sheet" } p.files { (names) } (summary(review)) }
                @for (file, (manuscript, findings)) in review.files.iter().enumerate() {
                    article {
                        p.files { (manuscript.source.name) }
                        (page::render(file, manuscript, findings, |address| picture(&manuscript.source, address)))
                    }
                }
            }
        }
    };
    page.into_string() + "\n"
}

fn data_address(kind: &str, bytes: &[u8]) -> String {
    format!("data:image/{kind};base64,{}", BASE64_STANDARD.encode(bytes))
}

fn summary(review: &Review) -> Markup {
    let mut items = Vec::new();
    for (file, (manuscript, findings)) in review.files.iter().enumerate() {
        let source = &manuscript.source;
        let link = |at: usize| html! { a href={ "#" (anchor(file, at)) } { (source.name) ":" (source.line_number(at)) } };
        for claim in findings.claims.iter().filter(|claim| claim.is_doubtful()) {
            let shown = page::claim_text(manuscript, claim);
            items.push((
                claim.verdict,
                html! { (link(claim.range.start)) " " b { (shown) } ": " (claim.note) },
            ));
        }
        for problem in &findings.problems {
            items.push((
                page::severity(problem),
                html! { (link(problem.range.start)) " " (problem.message) },
            ));
        }
    }
    for (is_error, remark) in review.remarks() {
        items.push((
            if is_error { Verdict::Wrong } else { Verdict::Unaccounted },
            html! { (remark) },
        ));
    }
    items.sort_by_key(|(verdict, _)| std::cmp::Reverse(*verdict));
    let left = review.puzzles.iter().flat_map(|entry| {
        review.book.solved(entry).not_computed().map(|claim| (entry.title, claim))
    });
    let left = left.collect_vec();
    html! {
        p.totals {
            @for verdict in Verdict::ALL {
                span.(verdict.name()) { (badge(verdict)) " " b { (review.count(verdict)) } " " (verdict.name()) } " "
            }
        }
        @if items.is_empty() { p { "Nothing needs attention." } }
        ul.attention { @for (verdict, item) in items { li.(verdict.name()) { (badge(verdict)) " " (item) } } }
        @if !left.is_empty() {
            p { "Not computed:" }
            ul { @for (title, claim) in left { li { i { (title) } ": " (claim) } } }
        }
    }
}

fn anchor(file: usize, at: usize) -> String {
    format!("at-{file}-{at}")
}

/// Each verdict has its own sign, so that none depends on colour.
fn badge(verdict: Verdict) -> Markup {
    let sign = match verdict {
        Verdict::Confirmed => "✓",
        Verdict::Excused => "○",
        Verdict::Unaccounted => "?",
        Verdict::Wrong => "✗",
    };
    html! { span.badge role="img" aria-label=(verdict.name()) { (sign) } }
}
