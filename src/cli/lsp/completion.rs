//! Completing a marker, the name of a fact in one, and the name of a value.

use gen_lsp_types::{CompletionItem, CompletionItemKind, CompletionList, Position, TextEdit};
use itertools::Itertools;

use super::page::Page;
use super::progress;
use super::text::Text;
use crate::check::markers::FORMS;
use crate::document::Markup;
use crate::puzzles::{Entry, named_values, value_names};

/// Typing one of these may open a name.
pub const TRIGGERS: [&str; 4] = [" ", ":", "\\", "#"];
/// A value that is shown beside its name is cut after so many characters.
const LONGEST_DETAIL: usize = 80;

/// A name, and what is shown beside it.
type Offer = (String, String);

/// `text` may be later than the page's, in which `near` is the same place or one close to it.
pub fn at(page: &Page, text: &Text, position: Position, near: Position) -> CompletionList {
    let cursor = text.offset(position);
    let line = &text.body()[text.line_around(cursor).start..cursor];
    let markup = Markup::of(&page.job.file).unwrap_or(Markup::Plain);
    let puzzle = || page.puzzle_at(page.text().offset(near));
    let (typed, kind, offers) = match (in_marker(line, markup), in_value_name(line, markup)) {
        (Some(Marker::Opening(typed)), _) => {
            (typed, CompletionItemKind::Keyword, keywords("verify: "))
        }
        (Some(Marker::Keyword(typed)), _) => (typed, CompletionItemKind::Keyword, keywords("")),
        (Some(Marker::Name { keyword, typed }), _) => {
            (typed, CompletionItemKind::Reference, names(page, &keyword.to_lowercase(), puzzle()))
        }
        (None, Some(typed)) => (typed, CompletionItemKind::Constant, values(page, typed, puzzle())),
        (None, None) => return CompletionList::default(),
    };
    // A name is the end of its marker. Some editors have typed a > for the < of its comment.
    let rest = &text.body()[cursor..text.line_around(cursor).end.max(cursor)];
    let is_open = kind == CompletionItemKind::Reference
        && line.contains("<!--")
        && ["", ">"].contains(&rest.trim());
    let (end, closing) = if is_open { (cursor + rest.len(), " -->") } else { (cursor, "") };
    let range = text.range(&(cursor - typed.len()..end));
    let items = offers.into_iter().unique().map(|(name, detail)| CompletionItem {
        label: name.trim_end().to_owned(),
        kind: Some(kind),
        detail: Some(detail.chars().take(LONGEST_DETAIL).collect()),
        text_edit: Some(TextEdit { range, new_text: name + closing }.into()),
        ..CompletionItem::default()
    });
    CompletionList { is_incomplete: true, items: items.collect(), ..CompletionList::default() }
}

/// How far a marker has been typed.
enum Marker<'a> {
    Opening(&'a str),
    Keyword(&'a str),
    Name { keyword: &'a str, typed: &'a str },
}

fn in_marker(line: &str, markup: Markup) -> Option<Marker<'_>> {
    let comments: &[(&str, &str)] = match markup {
        Markup::Latex => &[("%", "\n"), ("\\verify{", "}")],
        Markup::Typst => &[("//", "\n"), ("/*", "*/")],
        Markup::Markdown | Markup::Plain => &[("<!--", "-->")],
    };
    let (opening, comment) = comments.iter().find_map(|(opening, end)| {
        let (before, comment) = line.rsplit_once(opening)?;
        (!comment.contains(end) && !before.ends_with('\\')).then(|| (opening, comment.trim_start()))
    })?;
    let body = match comment.split_once(':') {
        _ if opening.contains("verify") => comment,
        Some((word, body)) if word.trim_end().eq_ignore_ascii_case("verify") => body.trim_start(),
        _ => {
            return "verify"
                .starts_with(&comment.to_lowercase())
                .then_some(Marker::Opening(comment));
        }
    };
    Some(match body.split_once(' ') {
        Some((keyword, typed)) => Marker::Name { keyword, typed: typed.trim_start() },
        None => Marker::Keyword(body),
    })
}

/// Each marker up to its first blank, such as `not computed: `.
fn keywords(lead: &str) -> Vec<Offer> {
    let forms = FORMS.iter().flat_map(|(_, forms)| forms.split('`').step_by(2));
    let offers = forms.map(|form| {
        let fixed = &form[..form.find(char::is_uppercase).unwrap_or(form.len())];
        (format!("{lead}{fixed}"), form.to_owned())
    });
    offers.unique_by(|(fixed, _)| fixed.trim_end_matches([':', ' ']).to_owned()).collect()
}

/// What may follow a marker's keyword.
fn names(page: &Page, keyword: &str, puzzle: Option<&Entry>) -> Vec<Offer> {
    let Some(account) = puzzle.and_then(|entry| page.account(entry)) else {
        return names_in_book(page, keyword);
    };
    let report = &account.solved.report;
    let grids = report.grids().map(|(name, _)| name);
    match keyword {
        "pin" => {
            let values = |name: &str| account.list(name).iter().take(LONGEST_DETAIL).join(", ");
            account.fact_names().map(|name| (name.to_owned(), values(name))).collect()
        }
        "grid" => grids.map(|name| (name.to_owned(), "a grid".to_owned())).collect(),
        "table" => {
            let tables = report.tables.iter().map(|(name, _)| name.as_str());
            let own = tables.chain(report.lists.iter().map(|(name, _)| name.as_str())).chain(grids);
            let own = own
                .map(|name| (format!("{}: {name}", account.entry.id()), account.entry.heading()));
            own.chain(names_in_book(page, keyword)).collect()
        }
        _ => names_in_book(page, keyword),
    }
}

fn names_in_book(page: &Page, keyword: &str) -> Vec<Offer> {
    match keyword {
        "puzzle" => page.book.entries().map(|entry| (entry.id(), entry.heading())).collect(),
        "table" => {
            page.book.chapters.iter().map(|it| (it.name.clone(), "its answers".into())).collect()
        }
        _ => Vec::new(),
    }
}

/// The letters after `\`, `#` or `{{< meta `.
fn in_value_name(line: &str, markup: Markup) -> Option<&str> {
    let (before, typed) =
        line.split_at(line.trim_end_matches(|c: char| c.is_ascii_alphabetic()).len());
    let openings: &[&str] = match markup {
        Markup::Latex => &["\\"],
        Markup::Typst => &["#"],
        Markup::Markdown => &["{{< meta ", "{{< var "],
        Markup::Plain => &[],
    };
    openings.iter().any(|opening| before.ends_with(opening)).then_some(typed)
}

/// The values of this section's puzzle, and of any other whose name has been begun, so that the
/// rest need not be solved. A manuscript that is not about the book gets none.
fn values(page: &Page, typed: &str, puzzle: Option<&Entry>) -> Vec<Offer> {
    if page.caveat.is_some() || page.ledgers.is_none() && page.review.accounts.is_empty() {
        return Vec::new();
    }
    let typed = typed.to_lowercase();
    let is_begun = |name: &str| {
        let letters = name.replace(|c: char| !c.is_ascii_alphabetic(), "");
        typed.len() >= 2 && (letters.starts_with(&typed) || typed.starts_with(&letters))
    };
    let is_wanted = |entry: &&Entry| {
        puzzle == Some(entry)
            || is_begun(&entry.name)
            || typed.len() > entry.chapter.len() && is_begun(&entry.id())
    };
    let reports = progress::solve(page.book, &page.book.entries().filter(is_wanted).collect_vec());
    let named = reports.iter().filter(|(_, solved)| solved.passed()).flat_map(|(entry, solved)| {
        value_names(page.book, entry, entry).into_iter().zip(named_values(solved))
    });
    named.map(|(name, (_, value))| (name, value.to_string())).collect()
}
