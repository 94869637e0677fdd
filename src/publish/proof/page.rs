//! One manuscript on the proof sheet: each block of text, and beside it the notes on its claims.

use std::ops::Range;

use itertools::Itertools;
use maud::{Markup, PreEscaped, html};
use pulldown_cmark::{Event, Options, Parser, Tag, TagEnd};

use super::draft::{SLOT, with_slots};
use super::{anchor, badge, maths};
use crate::manuscript::read::{Formula, OTHER, UNSEEN};
use crate::manuscript::{self, Claim, ClaimKind, Findings, Manuscript, Problem, Verdict};

/// A stretch of text that gets one mark, with a note for each claim or problem in it.
struct Marked {
    range: Range<usize>,
    verdict: Verdict,
    notes: Vec<Markup>,
}

enum Slot<'a> {
    Open(&'a Marked),
    Close(&'a Marked),
    Formula(&'a Formula),
}

pub fn render(
    file: usize,
    manuscript: &Manuscript,
    findings: &Findings,
    picture: impl Fn(&str) -> Option<String>,
) -> Markup {
    let marked = marked(file, manuscript, findings);
    let marks = marked.iter().flat_map(|mark| {
        [
            (mark.range.start..mark.range.start, Slot::Open(mark)),
            (mark.range.end..mark.range.end, Slot::Close(mark)),
        ]
    });
    let formulas = manuscript
        .layout
        .formulas
        .iter()
        .map(|formula| (formula.outer.clone(), Slot::Formula(formula)));
    let (ranges, slots): (Vec<_>, Vec<_>) =
        marks.merge_by(formulas, |mark, formula| mark.0.start <= formula.0.start).unzip();

    let draft = with_slots(manuscript, &ranges);
    let blocks = blocks(&draft, &picture).into_iter().map(|block| {
        let mut notes = Vec::new();
        let mut pieces = block.split(SLOT);
        let mut text = pieces.next().unwrap_or_default().to_owned();
        for (number, rest) in pieces.tuples() {
            match number.parse().ok().and_then(|i: usize| slots.get(i)) {
                Some(Slot::Open(mark)) => {
                    notes.extend(&mark.notes);
                    text += &format!("<span class=\"claim {}\">", mark.verdict.name());
                }
                Some(Slot::Close(mark)) => text += &format!("&NoBreak;{}</span>", badge(mark.verdict).0),
                Some(Slot::Formula(formula)) => text += &typeset(manuscript, formula).0,
                None => {}
            }
            text += rest;
        }
        html! {
            div.block {
                div.text { (PreEscaped(text)) }
                @if !notes.is_empty() { ul.notes { @for note in notes.into_iter().unique_by(|note| &note.0) { (note) } } }
            }
        }
    });
    html! { @for block in blocks { (block) } }
}

/// Claims that overlap, or share a formula, share a mark: the worst of their verdicts.
fn marked(file: usize, manuscript: &Manuscript, findings: &Findings) -> Vec<Marked> {
    let text = manuscript.source.text();
    let claims = findings.claims.iter().map(|claim| {
        let id = claim.is_doubtful().then(|| anchor(file, claim.range.start));
        let against = claim.computed.as_ref().filter(|computed| {
            let as_printed = **computed == text[claim.range.clone()].replace(['{', '}', ','], "");
            claim.verdict == Verdict::Confirmed && claim.kind != ClaimKind::Answer && !as_printed
        });
        let note = html! {
            li.(claim.verdict.name()) id=[id] {
                (badge(claim.verdict)) " " b { (claim_text(manuscript, claim)) } " " (claim.note)
                @if let Some(computed) = against { ": " (computed) }
            }
        };
        (claim.range.clone(), claim.verdict, note)
    });
    let problems = findings.problems.iter().map(|problem| {
        let verdict = severity(problem);
        let note = html! { li.(verdict.name()) id=(anchor(file, problem.range.start)) { (badge(verdict)) " " (problem.message) } };
        (problem.range.clone(), verdict, note)
    });

    let mut marked: Vec<Marked> = Vec::new();
    for (range, verdict, note) in claims.chain(problems).sorted_by_key(|item| item.0.start) {
        // A mark stays within one paragraph, and after the signs that make a line a heading or item.
        let start =
            text[range.clone()].rfind("\n\n").map_or(range.start, |blank| range.start + blank + 2);
        let lead = ["#", "> ", "- ", "* "].iter().any(|lead| text[start..].starts_with(lead));
        let start = if lead {
            start + text[start..range.end].find(' ').map_or(0, |space| space + 1)
        } else {
            start
        };
        let start = formula_at(manuscript, start).map_or(start, |formula| formula.outer.start);
        let end = formula_at(manuscript, range.end.saturating_sub(1))
            .map_or(range.end, |formula| formula.outer.end);
        match marked.last_mut().filter(|last| start < last.range.end) {
            Some(last) => {
                (last.range.end, last.verdict) =
                    (last.range.end.max(end), last.verdict.max(verdict));
                last.notes.push(note);
            }
            None => marked.push(Marked { range: start..end, verdict, notes: vec![note] }),
        }
    }
    marked
}

/// The HTML of each top-level block. Raw HTML becomes text, and only links to the web stay links.
fn blocks(draft: &str, picture: &impl Fn(&str) -> Option<String>) -> Vec<String> {
    let (mut blocks, mut events, mut depth) = (Vec::new(), Vec::new(), 0);
    for event in Parser::new_ext(draft, Options::ENABLE_TABLES | Options::ENABLE_STRIKETHROUGH) {
        depth +=
            i32::from(matches!(event, Event::Start(_))) - i32::from(matches!(event, Event::End(_)));
        let raw = |html: String| Event::InlineHtml(html.into());
        events.push(match event {
            Event::Html(text) | Event::InlineHtml(text) => Event::Text(text),
            Event::Start(Tag::HtmlBlock) => Event::Start(Tag::Paragraph),
            Event::End(TagEnd::HtmlBlock) => Event::End(TagEnd::Paragraph),
            Event::Start(Tag::Link { dest_url, .. }) => {
                let on_the_web = ["http://", "https://"].iter().any(|scheme| dest_url.starts_with(scheme));
                let address = html! { (dest_url.replace(SLOT, "")) }.0;
                raw(if on_the_web { format!("<a href=\"{address}\">") } else { "<a>".to_owned() })
            }
            Event::Start(Tag::Image { dest_url, .. }) => {
                let image = html! {
                    @if let Some(data) = picture(&dest_url) { img src=(data) alt=""; } @else { code { "picture not found: " (dest_url) } }
                };
                raw(format!("<span class=\"figure\">{}<span class=\"caption\">", image.0))
            }
            Event::End(TagEnd::Image) => raw("</span></span>".to_owned()),
            other => other,
        });
        if depth == 0 {
            let mut block = String::new();
            pulldown_cmark::html::push_html(&mut block, events.drain(..));
            blocks.push(block);
        }
    }
    blocks
}

fn typeset(manuscript: &Manuscript, formula: &Formula) -> Markup {
    let mut tex = manuscript.source.text()[formula.inner.clone()].to_owned();
    if manuscript.source.markup != manuscript::Markup::Latex {
        tex = tex.replace("\\%", "%").replace('%', "\\%");
    }
    html! { span.formula.display[formula.display] { (maths::typeset(&tex, formula.display)) } }
}

fn formula_at<'a>(manuscript: &'a Manuscript, at: usize) -> Option<&'a Formula> {
    let formulas = &manuscript.layout.formulas;
    formulas
        .get(formulas.partition_point(|formula| formula.outer.end <= at))
        .filter(|formula| formula.outer.contains(&at))
}

/// A claim as its note repeats it.
pub fn claim_text(manuscript: &Manuscript, claim: &Claim) -> Markup {
    match formula_at(manuscript, claim.range.start) {
        _ if claim.kind == ClaimKind::Answer => html! { "Answer" },
        Some(_) => {
            // A claim may start or end between a `\left` and its `\right`, or run across rows.
            let layout = ["\\left", "\\right", "\\\\", "&"];
            let tex = layout
                .iter()
                .fold(manuscript.source.quote(&claim.range), |tex, sign| tex.replace(sign, " "));
            maths::typeset(&tex, false)
        }
        None => {
            html! { (manuscript.layout.prose[claim.range.clone()].replace([UNSEEN, OTHER, '{', '}'], "").replace("**", "")) }
        }
    }
}

/// The verdict whose sign a problem borrows.
pub fn severity(problem: &Problem) -> Verdict {
    if problem.is_error { Verdict::Wrong } else { Verdict::Unaccounted }
}
