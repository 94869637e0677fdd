//! Stands in for Typst's own functions for text and layout, such as `heading` and `list`.

use std::rc::Rc;

use super::content::{self, Element, Inset, Mark, Marks};
use super::numbering::Numbering;
use super::value::{Arguments, Kind, TypstValue};
use super::{Reader, maths, maths_library, operators};
use crate::document::{CellLook, Fault, Look, Maths, Role, Shape, Space, Span};

impl Reader<'_, '_> {
    /// The result of a function that is known. Otherwise the arguments are left as they were.
    pub(super) fn built_in(
        &mut self,
        path: &str,
        arguments: &mut Arguments,
        span: Span,
    ) -> Option<TypstValue> {
        self.add_settings(path, arguments, span);
        if let Some(name) = path.strip_prefix("calc.") {
            return Some(operators::calculate(name, arguments).unwrap_or(Kind::Unknown).at(span));
        }
        if let Some(name) = path.strip_prefix("math.").or(path.strip_prefix("sym.")) {
            return self.maths_function(name, arguments, span);
        }
        let first = arguments.positional.first();
        let marks = match path {
            "str" => {
                let text = first?.spelling().filter(|_| arguments.named.is_empty())?;
                return Some(Kind::Str(text.into()).at(first?.span));
            }
            "int" => {
                let int = first?.int().or_else(|| first?.str()?.parse().ok())?;
                return Some(Kind::Int(int).at(first?.span));
            }
            "eval" => {
                self.fault(Fault::NotRun("this call of `eval`".to_owned()), span);
                return Some(TypstValue::unknown(span));
            }
            "table.cell" | "grid.cell" => {
                let [columns, rows] = ["colspan", "rowspan"].map(|name| {
                    arguments.get(name).and_then(|span| span.int()?.try_into().ok()).unwrap_or(1)
                });
                let align = arguments.get("align").and_then(TypstValue::align);
                let look = CellLook { align, ..CellLook::default() };
                return Some(
                    Kind::Cell { body: Rc::new(arguments.body()), columns, rows, look }.at(span),
                );
            }
            "table.header" => {
                let cells = arguments.positional.drain(..).map(TypstValue::into_heading);
                return Some(TypstValue::array(cells.collect(), span));
            }
            "table.footer" | "grid.header" | "grid.footer" => {
                return Some(TypstValue::array(std::mem::take(&mut arguments.positional), span));
            }
            "table.hline" | "table.vline" | "grid.hline" | "grid.vline" => {
                return Some(TypstValue::array(Vec::new(), span));
            }
            "heading" => {
                let level = arguments.get("level").or(arguments.get("depth")).map(TypstValue::int);
                self.printer.headings.is_lost |= level == Some(None);
                let level = level.flatten().unwrap_or(1).try_into().unwrap_or(u8::MAX);
                content::within(self.heading(level, arguments, span), arguments.body(), span)
            }
            "table" | "grid" => self.table(arguments, span),
            "image" => {
                let path = first?.str();
                let places = path.map(|path| self.places(path, span.file)).unwrap_or_default();
                content::inset(Inset::Picture(places), path.unwrap_or("#image"), span)
            }
            _ => inline(path, arguments, span).or_else(|| layout(path, arguments, span))?,
        };
        Some(TypstValue::content(marks, span))
    }

    fn maths_function(
        &mut self,
        name: &str,
        arguments: &mut Arguments,
        span: Span,
    ) -> Option<TypstValue> {
        if name == "equation" {
            let display = arguments.get("block").and_then(TypstValue::bool) == Some(true);
            let maths = maths::splice(arguments.body());
            return Some(TypstValue::content(vec![(Mark::Formula { maths, display }, span)], span));
        }
        if !maths_library::knows(name) {
            return None;
        }
        if name == "mat" && arguments.positional.iter().all(|value| value.items().is_none()) {
            arguments.positional =
                vec![TypstValue::array(std::mem::take(&mut arguments.positional), span)];
        }
        let mut rows = Vec::new();
        for value in std::mem::take(&mut arguments.positional) {
            let mut cells = Arguments::default();
            match value.items() {
                Some(_) => drop(self.spread(value, span, &mut cells)),
                None => cells.positional.push(value),
            }
            rows.push(cells.positional.into_iter().map(TypstValue::into_row).collect());
        }
        Some(TypstValue::maths(maths_library::call(name, rows, arguments, span), span))
    }
}

fn inline(name: &str, arguments: &mut Arguments, span: Span) -> Option<Marks> {
    let first = arguments.positional.first();
    Some(match name {
        "strong" => content::within(Element::Strong, arguments.body(), span),
        "emph" => content::within(Element::Emphasis, arguments.body(), span),
        "text" => styled(arguments, span),
        "footnote" => content::within(Element::Footnote, arguments.body(), span),
        "super" => script(Inset::Raised, Shape::Raised, arguments.body(), span),
        "sub" => script(Inset::Lowered, Shape::Lowered, arguments.body(), span),
        "link" if arguments.positional.len() == 1 => {
            content::inset(Inset::Code, first?.str().unwrap_or("#link"), first?.span)
        }
        "box" if has_frame(arguments, false) => boxed(arguments.body()),
        "link" | "box" | "underline" | "overline" | "highlight" | "smallcaps" | "scale"
        | "rotate" | "move" | "skew" | "repeat" => arguments.body(),
        "upper" | "lower" => {
            let mut marks = arguments.body();
            for (mark, _) in &mut marks {
                if let Mark::Text(text) = mark {
                    *text = if name == "upper" { text.to_uppercase() } else { text.to_lowercase() };
                }
            }
            marks
        }
        "raw" => {
            let (text, at) = (first?.str()?, first?.span);
            match arguments.get("block").and_then(TypstValue::bool) {
                Some(true) => {
                    content::within(Element::Block(Role::Code), content::text(text, at), span)
                }
                _ => content::inset(Inset::Code, text, at),
            }
        }
        "cite" | "ref" => {
            let mut marks = printed(arguments, "supplement");
            if !marks.is_empty() {
                marks.extend(content::text("\u{a0}", span));
            }
            [marks, content::inset(Inset::Reference(None), format!("#{name}"), span)].concat()
        }
        "linebreak" => content::text("\n", span),
        "smartquote" => {
            let double = arguments.get("double").and_then(TypstValue::bool) != Some(false);
            vec![(Mark::Quote { double }, span)]
        }
        "h" => match first?.kind {
            Kind::Length(..=0.0) => Vec::new(),
            Kind::Length(..0.21) => vec![(Mark::Space(Space::Thin), span)],
            Kind::Length(1.0..) => vec![(Mark::Space(Space::Wide), span)],
            _ => vec![(Mark::Space(Space::Word), span)],
        },
        "strike" | "hide" | "metadata" | "assert" | "assert.eq" | "assert.ne" => Vec::new(),
        _ => return None,
    })
}

fn layout(name: &str, arguments: &mut Arguments, span: Span) -> Option<Marks> {
    Some(match name {
        "title" => content::within(Element::Block(Role::Heading(0)), arguments.body(), span),
        "figure" => {
            let mut marks = arguments.body();
            let caption = arguments.take("caption").map(TypstValue::into_marks).unwrap_or_default();
            if !content::is_blank(&caption) {
                marks.extend(content::within(Element::Block(Role::Caption), caption, span));
            }
            content::block(marks, span)
        }
        "figure.caption" | "list.item" | "enum.item" => arguments.body(),
        "quote" => quotation(arguments, span),
        "list" | "enum" | "stack" => {
            let numbering = Numbering::new(arguments);
            let mut start = Some(numbering.start);
            let items =
                arguments.positional.drain(..).filter(|item| !matches!(item.kind, Kind::Length(_)));
            let items = items.flat_map(|item| {
                let (span, body) = (item.span, item.into_marks());
                match name {
                    "list" => content::within(Element::Bulleted("•"), body, span),
                    "enum" => {
                        content::within(Element::Numbered(numbering.at(start.take())), body, span)
                    }
                    _ => content::block(body, span),
                }
            });
            items.collect()
        }
        "terms.item" => term(std::mem::take(&mut arguments.positional), span),
        "terms" => {
            let items = arguments.positional.drain(..).flat_map(|item| match item.items() {
                Some(parts) => term(parts.to_vec(), item.span),
                None => item.into_marks(),
            });
            items.collect()
        }
        "rect" | "square" | "block" if has_frame(arguments, name != "block") => {
            content::block(boxed(arguments.body()), span)
        }
        "page" => {
            let [header, background, foreground, footer] =
                ["header", "background", "foreground", "footer"].map(|it| printed(arguments, it));
            let parts = [header, background, arguments.body(), foreground, footer];
            parts.into_iter().flat_map(|part| content::block(part, span)).collect()
        }
        "outline" | "bibliography" => content::block(printed(arguments, "title"), span),
        "rect" | "square" | "block" | "align" | "pad" | "par" | "place" | "columns" | "circle"
        | "ellipse" => content::block(arguments.body(), span),
        "v" | "parbreak" | "pagebreak" | "colbreak" | "line" | "polygon" | "curve" | "divider" => {
            vec![(Mark::Break, span)]
        }
        _ => return None,
    })
}

/// What a named argument prints, if it is text and not a setting such as `auto`.
fn printed(arguments: &mut Arguments, name: &str) -> Marks {
    arguments.take(name).filter(is_text).map(TypstValue::into_marks).unwrap_or_default()
}

fn is_text(value: &TypstValue) -> bool {
    matches!(value.kind, Kind::Content(_) | Kind::Str(_))
}

/// A shape, unlike a box, has a frame if it is not filled and no stroke is given.
fn has_frame(arguments: &Arguments, is_shape: bool) -> bool {
    let is_filled = arguments.get("fill").is_some_and(|fill| !matches!(fill.kind, Kind::None));
    match arguments.get("stroke").map(|stroke| &stroke.kind) {
        None | Some(Kind::Auto) => is_shape && !is_filled,
        Some(Kind::None | Kind::Length(..=0.0)) => false,
        Some(_) => true,
    }
}

/// A frame is drawn only round a lone formula.
fn boxed(mut body: Marks) -> Marks {
    let mut printed = body.iter_mut().filter(|mark| !content::is_blank(std::slice::from_ref(mark)));
    if let (Some((Mark::Formula { maths, .. }, _)), None) = (printed.next(), printed.next()) {
        *maths = Look::Boxed.on(std::mem::take(maths));
    }
    body
}

fn term(parts: Vec<TypstValue>, span: Span) -> Marks {
    let mut parts = parts.into_iter().map(TypstValue::into_marks);
    let term = content::within(Element::Strong, parts.next().unwrap_or_default(), span);
    let item = [term, content::text(" ", span), parts.flatten().collect()].concat();
    content::within(Element::Bulleted(""), item, span)
}

fn styled(arguments: &mut Arguments, span: Span) -> Marks {
    let is_bold = arguments.get("weight").is_some_and(|weight| {
        weight.int() >= Some(600)
            || weight.str().is_some_and(|name| name.ends_with("bold") || name == "black")
    });
    let is_slanted =
        matches!(arguments.get("style").and_then(TypstValue::str), Some("italic" | "oblique"));
    // A colour or a size may come after the text.
    if let Some(body) = arguments.positional.iter().rposition(is_text) {
        arguments.positional.truncate(body + 1);
    }
    let parts = [is_bold.then_some(Element::Strong), is_slanted.then_some(Element::Emphasis)];
    parts
        .into_iter()
        .flatten()
        .fold(arguments.body(), |body, part| content::within(part, body, span))
}

fn script(inset: Inset, shape: fn(Vec<Maths>) -> Shape, body: Marks, span: Span) -> Marks {
    let inside = body.iter().map(|(_, span)| *span).reduce(Span::through).unwrap_or(span);
    match content::plain(&body) {
        Some(text) => content::inset(inset, text, inside),
        None => {
            TypstValue::maths(vec![Maths::new(shape(maths::splice(body)), span)], span).into_marks()
        }
    }
}

fn quotation(arguments: &mut Arguments, span: Span) -> Marks {
    let mut body = arguments.body();
    if arguments.get("block").and_then(TypstValue::bool) != Some(true) {
        return [content::text("“", span), body, content::text("”", span)].concat();
    }
    if let Some(author) = arguments.take("attribution") {
        body.extend(content::block(
            [content::text("— ", span), author.into_marks()].concat(),
            span,
        ));
    }
    content::within(Element::Indented, body, span)
}
