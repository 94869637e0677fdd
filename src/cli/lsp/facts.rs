//! Showing what a number is: hovers, inlay hints, and the way to the program that computes it.

use std::ops::Range;

use gen_lsp_types::{self as lsp, Hover, InlayHint, Location, MarkupContent, MarkupKind};
use itertools::Itertools;

use super::page::{Number, Page, touch};
use super::text::Text;
use super::uri;
use crate::check::ledger::Link;
use crate::check::{ClaimKind, Evidence, Lookup, Tie};
use crate::cli::files;
use crate::wording::{self, hover};

impl<'a> Number<'a> {
    pub fn link(&self) -> &'a Link {
        &self.account.numbers[self.index].line.link
    }
}

/// It is plain text, so that no fact's name is taken for markup. The narrowest finding comes first.
/// If the page is not current, the hover says so, and marks no range.
pub fn hover(page: &Page, offset: usize, is_current: bool) -> Option<Hover> {
    let (at, claims) = (offset..offset, page.claims_at(&(offset..offset)));
    let numbers = page.numbers_at(&at);
    let tie = |place: &Range<usize>| numbers.iter().find(|it| it.place == *place)?.link().tie();
    let solved = |entry| page.review.reports.get(entry);
    let on_claims = claims.iter().map(|(_, claim, place)| {
        (place.clone(), hover::on_claim(claim, claim.puzzle.and_then(solved), tie(place)))
    });
    let on_numbers = numbers.iter().filter_map(|number| {
        let has_claim = claims.iter().any(|(_, claim, _)| claim.kind() != ClaimKind::Arithmetic);
        let words = match number.link() {
            _ if has_claim => return None,
            Link::Tied(tie) => hover::on_tie(number.account.entry, number.account.solved, tie),
            Link::NoFact => "no claim: a review has said that it is no fact".into(),
            _ => "no claim, and tied to no fact".into(),
        };
        Some((number.place.clone(), words))
    });
    let on_unread = page.review.files.iter().flat_map(|file| {
        file.findings.unread.iter().filter_map(|unread| {
            let place = page.place_of_span(&file.manuscript.document, unread.span)?;
            touch(&place, &at)
                .then(|| (place, format!("unread: {}", wording::reason(&unread.item))))
        })
    });
    let all = itertools::chain!(on_claims, on_numbers, on_unread).sorted_by_key(|it| it.0.len());
    let (places, words): (Vec<_>, Vec<_>) = all.unzip();
    let caveat = (!is_current).then_some("(This is from before the last change.)");
    let value = words.iter().map(String::as_str).unique().chain(caveat).join("\n\n");
    Some(Hover {
        range: Some(page.text().range(places.first()?)).filter(|_| is_current),
        contents: MarkupContent { kind: MarkupKind::PlainText, value }.into(),
    })
}

/// The name of each tied number's fact, and with a question mark that of one which is only matched.
/// The members of a list share one hint where they follow each other.
pub fn hints(page: &Page, within: &Range<usize>) -> Vec<InlayHint> {
    let numbers = page.numbers_at(&(0..usize::MAX));
    let follows = |a: &Number, b: &Number| {
        let next = a.link().tie().map(|tie| Tie { item: tie.item + 1, ..tie.clone() });
        next.is_some() && next.as_ref() == b.link().tie()
    };
    let tied = numbers.chunk_by(follows).filter_map(|run| {
        Some((run.last()?.place.end, hover::members(run[0].link().tie()?, run.len())))
    });
    let matched = page.claims_at(within).into_iter().filter_map(|(_, claim, place)| {
        let Evidence::Number(Lookup::Matched(names)) = &claim.evidence else { return None };
        let label = match &names[..] {
            [name] => format!("{name}?"),
            _ => format!("one of {} facts?", names.len()),
        };
        claim.excused.is_none().then_some((place.end, label))
    });
    let all = tied.chain(matched).filter(|(at, _)| touch(&(*at..*at), within));
    let hints = all.sorted_by_key(|(at, _)| *at).unique().map(|(at, label)| InlayHint {
        position: page.text().position(at),
        label: label.into(),
        padding_left: Some(true),
        kind: None,
        text_edits: None,
        tooltip: None,
        padding_right: None,
        data: None,
    });
    hints.collect()
}

/// The program of the puzzle whose section this is. From a tied number, it is at the line that
/// names its fact, if one plainly does.
pub fn definition(page: &Page, offset: usize) -> Option<Location> {
    let path = page.checkout?.root.join(page.puzzle_at(offset)?.path());
    let program = Text::new(files::read(&path).ok()?, 0);
    let numbers = page.numbers_at(&(offset..offset));
    let names = numbers.iter().filter_map(|number| number.link().tie()).map(|tie| {
        match tie.fact.strip_prefix("--") {
            Some(flag) => format!(" {}:", flag.replace('-', "_")),
            None => format!("{:?}", tie.fact),
        }
    });
    let mut landmarks = names.chain(["fn solve", "fn reckon"].map(str::to_owned));
    let found =
        landmarks.find_map(|it| Some(program.body().find(&it)? + usize::from(it.starts_with(' '))));
    let position = program.position(found.unwrap_or(0));
    Some(Location { uri: uri::of(&path), range: lsp::Range::new(position, position) })
}
