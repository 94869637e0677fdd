//! Evaluates Typst's code: literals, variables, blocks, conditions and loops.

use std::mem::replace;
use std::rc::Rc;

use typst_syntax::SyntaxKind as K;
use typst_syntax::ast::{self, BinOp, Unit};

use super::content::{self, Mark, Marks};
use super::tree::Node;
use super::value::{Kind, TypstValue};
use super::{Flow, Reader, markup, operators};
use crate::document::Span;

/// The methods that change the variable that they are called on.
const MUTATORS: [&str; 4] = ["push", "pop", "insert", "remove"];

impl Reader<'_, '_> {
    pub(super) fn evaluate(&mut self, node: &Node) -> TypstValue {
        let value = self.expression(node);
        match node.kind {
            K::Ident | K::FieldAccess => self.used_at(value, node.span),
            _ => value,
        }
    }

    pub(super) fn evaluate_part(&mut self, node: &Node, index: usize) -> TypstValue {
        node.parts().nth(index).map_or(TypstValue::unknown(node.span), |part| self.evaluate(part))
    }

    /// A value that was made elsewhere, as it is at a place where it is used.
    pub(super) fn used_at(&mut self, mut value: TypstValue, span: Span) -> TypstValue {
        if matches!(self.flow, Flow::Halted) || !self.spend(value.weight(), span) {
            return TypstValue::unknown(span);
        }
        if self.calls == 0 {
            value.point_at(span);
        }
        value
    }

    fn expression(&mut self, node: &Node) -> TypstValue {
        let span = node.span;
        let value = match node.kind {
            // These count their own depth.
            K::ContentBlock => {
                Some(TypstValue::content(self.scoped(|reader| reader.body(node)), span))
            }
            K::Equation => Some(self.equation(node)),
            _ if node.children.is_empty() => Some(self.leaf(node)),
            _ => self.descend(span, |reader| reader.compound(node)),
        };
        value.unwrap_or(TypstValue::unknown(span))
    }

    fn leaf(&mut self, node: &Node) -> TypstValue {
        match node.kind {
            K::Ident => {
                let name = || Kind::Name(node.text().into()).at(node.span);
                self.variable(node.text()).cloned().unwrap_or_else(name)
            }
            K::Error if node.is_too_deep() => {
                self.too_deep(node.span);
                TypstValue::unknown(node.span)
            }
            K::Label => Kind::Label.at(node.span),
            K::Str => self.used_at(string(node), node.span),
            _ => literal(node).unwrap_or(Kind::Unknown).at(node.span),
        }
    }

    fn compound(&mut self, node: &Node) -> TypstValue {
        let span = node.span;
        match node.kind {
            K::Raw => self.used_at(TypstValue::content(markup::raw(node), span), span),
            K::Parenthesized => self.evaluate_part(node, 0),
            K::CodeBlock => self.scoped(|reader| reader.statements(node)),
            K::Array | K::Dict => self.collection(node),
            K::Unary => {
                operators::unary(node.children[0].kind, &self.evaluate_part(node, 0)).at(span)
            }
            K::Binary => self.binary(node),
            K::FieldAccess => {
                let field = node.parts().next_back().map_or("", Node::text);
                self.evaluate_part(node, 0).field(field)
            }
            K::FuncCall => self.call(node),
            K::Closure => self.closure(node),
            K::Conditional => self.conditional(node),
            K::ForLoop | K::WhileLoop => self.repetition(node),
            K::Contextual => self.evaluate_part(node, 0),
            K::ModuleInclude => self.include(node),
            _ => {
                self.statement(node);
                Kind::None.at(span)
            }
        }
    }

    fn statement(&mut self, node: &Node) {
        let (first, second) = (node.parts().next(), node.parts().nth(1));
        match (node.kind, first) {
            (K::LetBinding, Some(closure)) if closure.kind == K::Closure => {
                let function = self.closure(closure);
                self.bind(closure.children[0].text(), function);
            }
            (K::LetBinding, Some(pattern)) => {
                let outside = replace(&mut self.stands_alone, false);
                let value = second.map_or(Kind::None.at(node.span), |value| self.evaluate(value));
                self.stands_alone = outside;
                self.destructure(pattern, value);
            }
            (K::DestructAssignment, Some(pattern)) => self.forget(pattern),
            (K::ShowRule, _) => {
                self.heed_show_rule(node);
                self.pass_over_includes(node, "show rules are not applied");
            }
            (K::SetRule, _) => self.set_rule(node),
            (K::ModuleImport, _) => self.import(node),
            (K::FuncReturn, _) => {
                let value = first.map(|value| self.evaluate(value));
                if matches!(self.flow, Flow::Onward) {
                    self.flow = Flow::Returning(value);
                }
            }
            _ => {}
        }
    }

    pub(super) fn destructure(&mut self, pattern: &Node, value: TypstValue) {
        if pattern.kind == K::Ident {
            return self.bind(pattern.text(), value);
        }
        let is_flat = pattern.kind == K::Destructuring
            && pattern.parts().all(|part| matches!(part.kind, K::Ident | K::Underscore));
        let names =
            pattern.descendants().filter(|node| matches!(node.kind, K::Ident | K::Underscore));
        for (index, name) in names.enumerate() {
            let item = match &value.kind {
                Kind::Array(items) if is_flat => items.get(index).cloned(),
                Kind::Dict(fields) if is_flat => fields.get(name.text()).cloned(),
                _ => None,
            };
            self.bind(name.text(), item.unwrap_or(TypstValue::unknown(name.span)));
        }
    }

    fn statements(&mut self, block: &Node) -> TypstValue {
        let mut joined = Kind::None.at(block.span);
        for statement in block.child(K::Code).iter().flat_map(|code| code.parts()) {
            if matches!(self.flow, Flow::Onward) {
                joined = operators::join(joined, self.evaluate(statement));
            }
        }
        joined
    }

    fn collection(&mut self, node: &Node) -> TypstValue {
        let (items, is_whole) = self.arguments(node);
        match node.kind {
            _ if !is_whole => TypstValue::unknown(node.span),
            K::Array if items.named.is_empty() => TypstValue::array(items.positional, node.span),
            _ => Kind::Dict(Rc::new(items.named.into_iter().collect())).at(node.span),
        }
    }

    fn binary(&mut self, node: &Node) -> TypstValue {
        let Some(operator) = operator(node) else { return TypstValue::unknown(node.span) };
        let left = self.evaluate_part(node, 0);
        if let (BinOp::And, Some(false)) | (BinOp::Or, Some(true)) = (operator, left.bool()) {
            return left;
        }
        let right = self.evaluate_part(node, 1);
        if !self.spend(operators::cost(operator, &left, &right), node.span) {
            return TypstValue::unknown(node.span);
        }
        let value = operators::binary(operator, left, right, node.span);
        match assigned(node) {
            Some(target) if target.kind == K::Ident => self.assign(target.text(), value),
            Some(target) => self.forget(target),
            None => return value,
        }
        Kind::None.at(node.span)
    }

    fn assign(&mut self, name: &str, value: TypstValue) {
        if let Some(variable) = self.scopes.iter_mut().rev().find_map(|scope| scope.get_mut(name)) {
            *variable = value;
        }
    }

    /// Makes unknown every variable that is named in a node.
    pub(super) fn forget(&mut self, target: &Node) {
        for name in target.descendants().filter(|node| node.kind == K::Ident) {
            self.assign(name.text(), TypstValue::unknown(name.span));
        }
    }

    fn conditional(&mut self, node: &Node) -> TypstValue {
        let branches: Vec<_> = node.parts().skip(1).collect();
        match self.evaluate_part(node, 0).bool() {
            Some(holds) => match branches.get(usize::from(!holds)) {
                Some(branch) => self.evaluate(branch),
                None => Kind::None.at(node.span),
            },
            None => self.in_doubt(node, &branches),
        }
    }

    fn repetition(&mut self, node: &Node) -> TypstValue {
        self.scoped(|reader| {
            if let (K::ForLoop, Some(pattern)) = (node.kind, node.parts().next()) {
                reader.destructure(pattern, TypstValue::unknown(pattern.span));
            }
            reader.in_doubt(node, node.parts().next_back().as_slice())
        })
    }

    /// Reads each of some bodies once, not knowing how often it is run.
    fn in_doubt(&mut self, whole: &Node, bodies: &[&Node]) -> TypstValue {
        let (mut contents, mut has_value, mut may_return) = (Vec::new(), false, false);
        self.doubts += 1;
        for body in bodies {
            self.forget_changes(whole);
            let mut values = vec![self.evaluate(body)];
            match replace(&mut self.flow, Flow::Onward) {
                Flow::Returning(value) => {
                    values.extend(value);
                    may_return = true;
                }
                flow => self.flow = flow,
            }
            for value in values {
                has_value |= !matches!(value.kind, Kind::None | Kind::Content(_));
                if let Kind::Content(_) = value.kind {
                    contents.push(value.into_marks());
                }
            }
        }
        self.forget_changes(whole);
        // After a return that may have been taken, the rest of the function is in doubt too.
        self.doubts -= usize::from(!may_return);
        contents.retain(|marks| !content::is_blank(marks));
        match (contents.is_empty(), has_value || may_return) {
            (true, true) => TypstValue::unknown(whole.span),
            (true, false) => Kind::None.at(whole.span),
            (false, is_partial) => {
                let is_fenced = is_partial || !self.stands_alone;
                TypstValue::content(apart(contents, is_fenced, whole.span), whole.span)
            }
        }
    }

    fn forget_changes(&mut self, code: &Node) {
        if self.calls == 0 || self.spend(code.span.range().len() / 8, code.span) {
            code.descendants().filter_map(assigned).for_each(|target| self.forget(target));
        }
    }
}

/// Sets contents apart. A fence of unknowns keeps the sentence round them from seeming whole.
pub fn apart(contents: Vec<Marks>, is_fenced: bool, span: Span) -> Marks {
    let fence = |span| if is_fenced { content::unknown("…", span) } else { Vec::new() };
    let mut marks = fence(span);
    for content in contents {
        marks.push((Mark::Apart, span));
        marks.extend(content);
    }
    marks.push((Mark::Apart, span));
    marks.extend(fence(span));
    marks
}

fn operator(binary: &Node) -> Option<BinOp> {
    binary.children.iter().find_map(|child| match child.kind {
        K::Not => Some(BinOp::NotIn),
        kind => BinOp::from_kind(kind),
    })
}

/// What a node changes, if it is an assignment or a call such as `list.push(1)`.
pub fn assigned(node: &Node) -> Option<&Node> {
    let first = node.children.first()?;
    match node.kind {
        K::DestructAssignment => Some(first),
        K::Binary => (operator(node)?.precedence() == BinOp::Assign.precedence()).then_some(first),
        K::FuncCall if MUTATORS.contains(&first.children.last()?.text()) => first.children.first(),
        _ => None,
    }
}

/// A string, whose span leaves out its quotation marks.
pub fn string(node: &Node) -> TypstValue {
    let text = node.cast::<ast::Str>().map(ast::Str::get).unwrap_or_default();
    let inside = Span { start: node.span.start + 1, end: node.span.end - 1, ..node.span };
    Kind::Str(text.as_str().into()).at(inside)
}

fn literal(node: &Node) -> Option<Kind> {
    Some(match node.kind {
        K::None => Kind::None,
        K::Auto => Kind::Auto,
        K::Bool => Kind::Bool(node.text() == "true"),
        K::Int => Kind::Int(node.cast::<ast::Int>()?.get()),
        K::Float => Kind::Float(node.cast::<ast::Float>()?.get()),
        K::Numeric => Kind::Length(match node.cast::<ast::Numeric>()?.get() {
            (points, Unit::Pt) => points / 11.0,
            (millimetres, Unit::Mm) => millimetres / 4.0,
            (size, Unit::Em) => size,
            (size, _) => size * 2.5,
        }),
        _ => return None,
    })
}
