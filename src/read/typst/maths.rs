//! Evaluates a Typst formula into `Maths` nodes: rows, scripts, fractions and calls, with the
//! spaces that matter.

use std::mem::{replace, take};

use typst_syntax::{SyntaxKind as K, ast};

use super::content::{self, Element, Inset, Mark, Marks};
use super::row::{self, Row};
use super::tree::Node;
use super::value::{Arguments, Kind, TypstValue};
use super::{Reader, code, maths_library, symbols};
use crate::document::{Look, Maths, Shape, Space, Span};

impl Reader<'_, '_> {
    pub(super) fn equation(&mut self, node: &Node) -> TypstValue {
        let is_space = |child: Option<&Node>| child.is_some_and(|child| child.kind == K::Space);
        let display = is_space(node.children.get(1)) && is_space(node.children.iter().rev().nth(1));
        let outside = replace(&mut self.stands_alone, false);
        let maths = self.scoped(|reader| reader.row(node.parts()));
        self.stands_alone = outside;
        TypstValue::content(vec![(Mark::Formula { maths, display }, node.span)], node.span)
    }

    fn row<'n>(&mut self, nodes: impl IntoIterator<Item = &'n Node>) -> Vec<Maths> {
        let mut row = Row::default();
        nodes.into_iter().for_each(|node| self.add_to(&mut row, node));
        row.finish()
    }

    fn add_to(&mut self, row: &mut Row, node: &Node) {
        if self.calls > 0 && !self.spend(content::text_weight(node.text()), node.span) {
            return;
        }
        if node.children.is_empty() || node.kind == K::MathFieldAccess {
            return self.add_leaf(row, node);
        }
        let added = self.descend(node.span, |reader| match node.kind {
            K::Math | K::MathDelimited => node.children.iter().for_each(|child| {
                // The parser retypes the brackets that are not printed.
                if !matches!(child.kind, K::LeftParen | K::RightParen) {
                    reader.add_to(row, child);
                }
            }),
            K::MathAttach => reader.attach(row, node),
            K::MathFrac | K::MathRoot => reader.fraction_or_root(row, node),
            K::MathCall => reader.maths_call(row, node),
            _ => row.extend(reader.evaluate(node).into_row()),
        });
        if added.is_none() {
            row.push(Shape::Unknown("…".to_owned()), node.span);
        }
    }

    fn add_leaf(&mut self, row: &mut Row, node: &Node) {
        let (text, span) = (node.text(), node.span);
        let shorthand = node.cast::<ast::MathShorthand>().map(ast::MathShorthand::get);
        let symbols = match node.kind {
            K::Hash | K::Semicolon | K::Math => return,
            K::Space => return row.space(span),
            K::MathAlignPoint => return row.next_cell(span),
            K::Linebreak => return row.next_line(span),
            K::Escape if text == "\\," => return row.escaped_comma(span),
            K::Escape => node.cast::<ast::Escape>().map(|escape| escape.get().into()),
            K::MathShorthand if !matches!(text, "-" | "*") => shorthand.map(String::from),
            K::MathText | K::MathShorthand | K::Comma => Some(text.to_owned()),
            K::MathPrimes => Some("′".repeat(text.len())),
            _ => None,
        };
        match symbols {
            Some(symbols) => row.push(symbols::of_characters(symbols), span),
            None => row.extend(self.maths_value(node).into_row()),
        }
    }

    fn attach(&mut self, row: &mut Row, node: &Node) {
        let mut sign = None;
        for child in node
            .children
            .iter()
            .filter(|child| !matches!(child.kind, K::Space | K::Hash | K::Semicolon))
        {
            match (child.kind, sign.take()) {
                (K::Hat | K::Underscore, _) => {
                    row.limit_relation();
                    sign = Some(child);
                }
                (_, Some(sign)) => {
                    let script = self.row([child]);
                    let shape = if sign.kind == K::Hat {
                        row::raised(script)
                    } else {
                        Shape::Lowered(script)
                    };
                    row.push(shape, sign.span.through(child.span));
                }
                (_, None) => self.add_to(row, child),
            }
        }
    }

    fn fraction_or_root(&mut self, row: &mut Row, node: &Node) {
        let (sign, mut parts) = (&node.children[0], node.parts());
        let mut next = || self.row(parts.next());
        let shape = match sign.text() {
            _ if node.kind == K::MathFrac => Shape::Fraction([next(), next()]),
            "∛" => Shape::Root([vec![Maths::symbols("3", sign.span)], next()]),
            "∜" => Shape::Root([vec![Maths::symbols("4", sign.span)], next()]),
            _ => Shape::Root([Vec::new(), next()]),
        };
        row.push(shape, node.span);
    }

    /// What a node is worth as an argument, where a name or a string is not yet maths.
    fn maths_value(&mut self, node: &Node) -> TypstValue {
        let span = node.span;
        match node.kind {
            K::MathIdent | K::MathFieldAccess => {
                let mut names =
                    node.descendants().filter(|name| name.kind == K::MathIdent).map(Node::text);
                let first = names.next().unwrap_or_default();
                let is_module = matches!(first, "std" | "sym");
                let path = || if is_module { first.to_owned() } else { format!("math.{first}") };
                let root = self
                    .variable(first)
                    .cloned()
                    .unwrap_or_else(|| Kind::Name(path().into()).at(span));
                self.used_at(names.fold(root, |value, name| value.field(name)), span)
            }
            K::Str => code::string(node),
            K::Math
            | K::MathText
            | K::MathShorthand
            | K::MathAlignPoint
            | K::MathCall
            | K::MathDelimited
            | K::MathAttach
            | K::MathPrimes
            | K::MathFrac
            | K::MathRoot
            | K::Linebreak => TypstValue::maths(self.row([node]), span),
            K::Escape if node.cast::<ast::Escape>().is_some() => {
                TypstValue::maths(self.row([node]), span)
            }
            _ => self.evaluate(node),
        }
    }

    fn maths_call(&mut self, row: &mut Row, node: &Node) {
        let [callee, list] = &node.children[..] else { return };
        let function = self.maths_value(callee);
        let name = callee.children.last().unwrap_or(callee).text();
        let head = match &function.kind {
            Kind::Closure(_) | Kind::Applied(..) => None,
            Kind::Name(path) => match path.strip_prefix("math.").or(path.strip_prefix("sym.")) {
                Some(known) if maths_library::knows(known) => None,
                Some(symbol) => Some(
                    symbols::shape(symbol, callee.span).unwrap_or(Shape::Name(name.to_owned())),
                ),
                None => None,
            },
            Kind::Unknown => Some(Shape::Name(name.to_owned())),
            _ => {
                row.extend(function.into_row());
                return self.brackets(row, list);
            }
        };
        if let Some(head) = head {
            row.push(head, callee.span);
            return self.brackets(row, list);
        }
        let arguments = self.maths_arguments(list);
        row.extend(self.apply(&function, name, arguments, node.span).into_row());
        if list.child(K::Error).is_some() {
            row.push(Shape::Unknown(name.to_owned()), node.span);
        }
    }

    /// Prints the arguments of something that is not a function, as they stand.
    fn brackets(&mut self, row: &mut Row, list: &Node) {
        let mut follows_code = false;
        for child in list.children.iter() {
            match child.kind {
                K::Semicolon if follows_code => {}
                K::LeftParen | K::RightParen | K::Semicolon => {
                    row.push(Shape::Symbols(child.text().to_owned()), child.span);
                }
                K::Named | K::Spread => row.push(Shape::Unknown("…".to_owned()), child.span),
                _ => self.add_to(row, child),
            }
            follows_code = matches!(child.kind, K::Ident | K::FuncCall | K::FieldAccess);
        }
    }

    /// A semicolon gathers the arguments before it into an array, as the row of a matrix.
    fn maths_arguments(&mut self, list: &Node) -> Arguments {
        let (mut arguments, mut rows) = (Arguments::default(), Vec::new());
        for child in list.children.iter() {
            let last = child.parts().next_back().unwrap_or(child);
            match child.kind {
                K::LeftParen | K::RightParen | K::Comma | K::Space | K::Hash | K::Error => {}
                K::Semicolon => {
                    rows.push(TypstValue::array(take(&mut arguments.positional), list.span))
                }
                K::Named => arguments
                    .named
                    .push((child.children[0].text().into(), self.maths_argument(last))),
                K::Spread => {
                    let value = self.maths_argument(last);
                    self.spread(value, child.span, &mut arguments);
                }
                _ => arguments.positional.push(self.maths_argument(child)),
            }
        }
        if !rows.is_empty() {
            let last = replace(&mut arguments.positional, rows);
            arguments
                .positional
                .extend((!last.is_empty()).then(|| TypstValue::array(last, list.span)));
        }
        arguments
    }

    fn maths_argument(&mut self, node: &Node) -> TypstValue {
        match &node.children[..] {
            [hash, code] if hash.kind == K::Hash && node.kind == K::Math => self.evaluate(code),
            _ => self.maths_value(node),
        }
    }
}

/// Content as it is inside a formula: its own formulas run on, and its text becomes words.
pub fn splice(marks: Marks) -> Vec<Maths> {
    let mut row = Row::default();
    splice_into(&mut row, marks);
    row.finish()
}

fn splice_into(row: &mut Row, marks: Marks) {
    let mut marks = marks.into_iter();
    while let Some((mark, span)) = marks.next() {
        match mark {
            Mark::Formula { maths, .. } => row.extend(maths),
            Mark::Text(text) if matches!(text.as_str(), " " | "\n") => row.space(span),
            Mark::Text(text) => words(row, text, span),
            Mark::Inset(Inset::Code, text) => {
                row.extend(Look::Code.on(splice(content::text(text, span))))
            }
            Mark::Quote { double } => words(row, if double { "”" } else { "’" }.to_owned(), span),
            Mark::Space(space) => row.push(Shape::Space(space), span),
            Mark::Apart => row.push(Shape::Space(Space::Wide), span),
            Mark::Inset(Inset::Raised, text) => {
                row.push(Shape::Raised(splice(content::text(text, span))), span)
            }
            Mark::Inset(Inset::Lowered, text) => {
                row.push(Shape::Lowered(splice(content::text(text, span))), span)
            }
            Mark::Inset(Inset::Reference(_), _) => {
                row.push(Shape::Aside(splice(content::text("[ref]", span))), span)
            }
            Mark::Inset(_, text) => row.push(Shape::Unknown(text.replace(['#', ' '], "")), span),
            Mark::Open(Element::Footnote) => {
                let mut open = 1;
                let note = marks.by_ref().take_while(|(mark, _)| {
                    open += i32::from(matches!(mark, Mark::Open(_)))
                        - i32::from(matches!(mark, Mark::Close));
                    open > 0
                });
                let note = note.filter(|(mark, _)| !matches!(mark, Mark::Open(_) | Mark::Close));
                row.push(Shape::Aside(splice(note.collect())), span);
            }
            Mark::Open(
                Element::Block(_)
                | Element::Heading(..)
                | Element::Bulleted(_)
                | Element::Numbered(_),
            ) => {
                row.push(Shape::Unknown("…".to_owned()), span);
            }
            Mark::Included(marks) => splice_into(row, marks),
            Mark::Break => row.space(span),
            Mark::Open(_) | Mark::Close | Mark::Comment(_) | Mark::Label(_) => {}
        }
    }
}

/// Text in a formula is prose, unless it is only a number or a sign.
fn words(row: &mut Row, text: String, span: Span) {
    let is_number = text.chars().all(|c| c.is_ascii_digit() || ".,−-".contains(c));
    let is_sign = text.chars().count() == 1 && !text.starts_with(char::is_alphanumeric);
    match text {
        _ if text.is_empty() => {}
        _ if is_number || is_sign => row.push(symbols::of_characters(text), span),
        _ => row.push(Shape::Words(text), span),
    }
}
