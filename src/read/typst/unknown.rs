//! Calls of functions that are not known, such as a package's theorems and boxes.

use super::content::{self, Element, Inset, Mark, Marks};
use super::value::{Arguments, Kind, TypstValue};
use super::{Reader, code};
use crate::document::{Role, Span};

/// The most bytes of content that are taken for a title rather than for a body.
const LONGEST_TITLE: usize = 120;

impl Reader<'_, '_> {
    /// Reads the content that is handed to a function, since it is almost sure to be printed.
    pub(super) fn unknown_call(
        &mut self,
        name: &str,
        mut arguments: Arguments,
        span: Span,
    ) -> TypstValue {
        let referred = match &arguments.positional[..] {
            [only] => reference(only, name),
            _ => None,
        };
        let title = if self.stands_alone { take_title(&mut arguments, name) } else { None };
        let has_number = arguments.positional.iter().any(|value| value.int().is_some());
        let mut contents = Vec::new();
        for (_, value) in arguments.named {
            self.find_content(value, span, &mut contents);
        }
        for value in arguments.positional {
            match value.kind {
                Kind::Closure(_) if self.calls == 0 => {
                    let made = self.apply(&value, name, Arguments::default(), span);
                    let mut found = Vec::new();
                    self.find_content(made, span, &mut found);
                    contents.extend(
                        (!found.is_empty()).then(|| code::apart(found, !self.stands_alone, span)),
                    );
                }
                _ => self.find_content(value, span, &mut contents),
            }
        }
        if contents.is_empty() && title.is_none() {
            return referred
                .map_or(TypstValue::unknown(span), |marks| TypstValue::content(marks, span));
        }
        contents.extend(referred);
        if self.stands_alone {
            return TypstValue::content(opening(name, title, contents, span), span);
        }
        let is_plain = contents.len() == 1 && !has_number;
        let marks = contents.into_iter().flat_map(|marks| {
            let gap =
                [content::text(" ", span), content::unknown(name, span), content::text(" ", span)];
            gap.into_iter().flatten().filter(|_| !is_plain).chain(marks)
        });
        TypstValue::content(marks.collect(), span)
    }

    fn find_content(&mut self, value: TypstValue, span: Span, found: &mut Vec<Marks>) {
        match value.kind {
            Kind::Content(_) | Kind::Cell { .. } => found.push(value.into_marks()),
            Kind::Array(_) | Kind::Dict(_) => {
                let mut items = Arguments::default();
                self.spread(value, span, &mut items);
                for item in items.named.into_iter().map(|(_, item)| item).chain(items.positional) {
                    self.descend(span, |reader| reader.find_content(item, span, found));
                }
            }
            _ => {}
        }
    }
}

/// A function whose one unnamed argument is a label or a web address is taken to refer to it.
fn reference(argument: &TypstValue, name: &str) -> Option<Marks> {
    let (inset, text) = match &argument.kind {
        Kind::Label => (Inset::Reference(None), name),
        Kind::Str(text) if text.starts_with("http") && text.contains("://") => {
            (Inset::Code, &**text)
        }
        _ => return None,
    };
    Some(content::inset(inset, text, argument.span))
}

fn take_title(arguments: &mut Arguments, name: &str) -> Option<Marks> {
    let printed = |title: TypstValue| reference(&title, name).unwrap_or_else(|| title.into_marks());
    if let Some(title) = arguments.take("title") {
        return Some(printed(title));
    }
    let [first, .., last] = &arguments.positional[..] else { return None };
    let is_title = match &first.kind {
        Kind::Str(_) => true,
        Kind::Content(marks) => {
            first.span.range().len() <= LONGEST_TITLE
                && !marks.iter().any(|(mark, _)| matches!(mark, Mark::Break))
        }
        _ => false,
    };
    (is_title && matches!(last.kind, Kind::Content(_)))
        .then(|| printed(arguments.positional.remove(0)))
}

fn opening(kind: &str, title: Option<Marks>, contents: Vec<Marks>, span: Span) -> Marks {
    let mut title = title.unwrap_or_default();
    if kind.eq_ignore_ascii_case("answer") && content::is_blank(&title) {
        title = content::text("Answer", span);
    }
    let end = title.last().map_or(span.start, |(_, last)| last.end.clamp(span.start, span.end));
    let mut marks =
        content::within(Element::Block(Role::Opening(kind.into())), title, Span { end, ..span });
    let body =
        contents.into_iter().flat_map(|marks| marks.into_iter().chain([(Mark::Break, span)]));
    marks.extend(content::within(Element::Indented, body.collect(), span));
    marks
}
