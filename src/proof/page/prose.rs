//! Sets the text of one block as HTML, with its styles, formulas, references and highlights.

use std::ops::Range;

use itertools::Itertools;
use maud::{Markup, html};

use super::marks::{Cover, Run, Within};
use crate::document::{Content, Document, Inset, Role, Style};
use crate::proof::pictures::Pictures;
use crate::proof::{Article, maths};

/// A word of more bytes than this may be too long for a narrow column.
const LONGEST_WHOLE_WORD: usize = 24;

pub struct Prose<'a> {
    pub document: &'a Document,
    pub cover: &'a Cover<'a>,
    /// An excerpt has none, as it is set on one line.
    pub pictures: Option<(Article<'a>, &'a Pictures)>,
    /// A proofreader is shown what is not known, and a reader the nearest thing that is.
    pub is_for_readers: bool,
}

impl Prose<'_> {
    pub fn set(&self, range: &Range<usize>) -> Markup {
        let insets = &self.document.insets;
        let first = insets.partition_point(|inset| inset.range.end <= range.start);
        let (mut runs, mut at) = (Vec::new(), range.start);
        for inset in insets[first..].iter().take_while(|inset| inset.range.start < range.end) {
            let shown = inset.range.start.max(at)..inset.range.end.min(range.end);
            runs.extend(self.words(at..shown.start, None));
            at = shown.end;
            match &inset.content {
                Content::Formula { maths, .. } if self.is_excerpt() => {
                    runs.push(maths::excerpt(maths, shown, self.cover));
                }
                Content::Formula { maths, display } => {
                    runs.push(maths::formula(maths, *display, shown, self.cover));
                }
                content if content.has_words() => runs.extend(self.words(shown, Some(content))),
                _ => runs.push(self.cover.run(shown, self.stand_in(inset))),
            }
        }
        runs.extend(self.words(at..range.end, None));
        self.cover.painted(&runs, Within::Html)
    }

    fn is_excerpt(&self) -> bool {
        self.pictures.is_none()
    }

    /// Text, cut wherever its style or its mark changes.
    fn words(&self, range: Range<usize>, content: Option<&Content>) -> impl Iterator<Item = Run> {
        let parts = self
            .styles(range)
            .flat_map(|(range, style)| self.cover.cut(range).map(move |part| (part, style)));
        parts.map(move |(part, style)| {
            let text = &self.document.text[part.clone()];
            let mut markup = if self.is_excerpt() {
                breakable(&text.replace('\n', " "))
            } else {
                breakable(text)
            };
            markup = match content {
                Some(Content::Raised) => html! { sup { (markup) } },
                Some(Content::Lowered) => html! { sub { (markup) } },
                Some(_) => html! { code { (markup) } },
                None => markup,
            };
            if style.emphasis {
                markup = html! { em { (markup) } };
            }
            if style.strong {
                markup = html! { strong { (markup) } };
            }
            self.cover.run(part, markup)
        })
    }

    /// The parts of a range that are each in one style.
    fn styles(&self, mut rest: Range<usize>) -> impl Iterator<Item = (Range<usize>, Style)> {
        let styles = &self.document.styles;
        std::iter::from_fn(move || {
            let start = rest.clone().next()?;
            let (end, style) =
                match styles.get(styles.partition_point(|(range, _)| range.end <= start)) {
                    Some((range, style)) if range.start <= start => (range.end, *style),
                    Some((range, _)) => (range.start, Style::default()),
                    None => (rest.end, Style::default()),
                };
            rest.start = end.min(rest.end);
            Some((start..rest.start, style))
        })
    }

    /// A reference to a heading is a link, and gives its title if it has no number. A citation gives its key.
    fn reference(&self, inset: &Inset) -> Markup {
        let document = self.document;
        let target = document.labels.destination(inset).and_then(|at| document.block_at(at));
        let heading = target.map(|index| &document.blocks[index]);
        let heading =
            heading.filter(|it| matches!(it.role, Role::Heading(_)) && !it.range.is_empty());
        let words = match (document.labels.shown(inset), heading) {
            (Some(shown), None) => shown,
            (Some(shown), _) if !shown.starts_with('[') => shown,
            (_, Some(heading)) => format!("“{}”", document.words(&heading.range).trim()),
            (None, None) => {
                let (source, place) = document.place(inset.span);
                let typed = source.text().get(place).unwrap_or_default();
                let key = typed.rsplit('{').next().unwrap_or(typed);
                format!("[{}]", key.trim_matches(['}', '[', ']', '@']))
            }
        };
        match heading.zip(self.pictures) {
            Some((heading, (article, _))) => {
                html! { a href={ "#" (article.id_of("heading", heading.range.start)) } { (words) } }
            }
            None => html! { (words) },
        }
    }

    /// What is shown for an inset whose text is not what the book prints.
    fn stand_in(&self, inset: &Inset) -> Markup {
        let text = &self.document.text[inset.range.clone()];
        match (&inset.content, self.pictures) {
            (Content::FootnoteMark(number), _) => html! { sup.footnote-mark { (number) } },
            (Content::Reference, _) if self.is_for_readers => self.reference(inset),
            _ if let Some(shown) = self.document.labels.shown(inset) => {
                html! { span.resolved { (shown) } }
            }
            (Content::Reference, _) => html! { span.reference title=(text) { "[ref]" } },
            (Content::Picture(_), Some((article, pictures))) => pictures.set(article, inset),
            _ => html! { span.unknown { (text) } },
        }
    }
}

/// Text whose lines may break between numbers, and not at the thin spaces within one.
fn breakable(text: &str) -> Markup {
    let text = text.replace('\u{2009}', "\u{202f}");
    html! {
        @for word in text.split_inclusive([' ', '\n']) {
            @for (index, part) in unbroken_parts(word).enumerate() { @if index > 0 { wbr; } (part) }
        }
    }
}

/// A long word such as `12+345+…`, cut between its numbers. A browser would cut it anywhere.
pub fn unbroken_parts(word: &str) -> impl Iterator<Item = &str> {
    let is_long = word.len() > LONGEST_WHOLE_WORD;
    let signs = word.match_indices(move |c| is_long && "+-−×*÷=,;".contains(c));
    let cuts = signs.filter_map(|(at, sign)| {
        let end = at + sign.len();
        let digits = word[end..].bytes().take_while(u8::is_ascii_digit).count();
        let is_in_number = sign == "," && digits == 3;
        let follows_term = word[..at].ends_with(|c: char| c.is_alphanumeric() || c == ')');
        (follows_term && digits > 0 && !is_in_number).then_some(end)
    });
    itertools::chain!([0], cuts, [word.len()]).tuple_windows().map(|(start, end)| &word[start..end])
}
