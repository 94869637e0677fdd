//! Evaluates calls of the author's own functions, and of methods.

use std::mem::replace;
use std::rc::Rc;

use typst_syntax::SyntaxKind as K;

use super::tree::Node;
use super::value::{Arguments, Kind, Scope, TypstValue};
use super::{Flow, Reader, code, headings, operators};
use crate::document::{Fault, Span};

pub struct Closure {
    node: Node,
    /// The variables that it names, and the defaults of its parameters, as they were where it stands.
    captured: Rc<Scope>,
    /// Once it has run away, it is treated as a function that is not known.
    is_runaway: bool,
    /// While it is under way, how many doubts there were when it was called.
    doubts: Option<usize>,
}

impl Reader<'_, '_> {
    pub(super) fn closure(&mut self, node: &Node) -> TypstValue {
        if !self.spend(node.span.range().len() / 4, node.span) {
            return TypstValue::unknown(node.span);
        }
        let function = Kind::Closure(self.closures.len()).at(node.span);
        let captured = Rc::default();
        let index = self.closures.len();
        self.closures.push(Closure {
            node: node.clone(),
            captured,
            is_runaway: false,
            doubts: None,
        });
        let names = node.descendants().filter(|name| matches!(name.kind, K::Ident | K::MathIdent));
        let mut captured: Scope = names
            .filter_map(|name| Some((name.text().into(), self.variable(name.text())?.clone())))
            .collect();
        if node.children[0].kind == K::Ident {
            captured.insert(node.children[0].text().into(), function.clone());
        }
        for named in parameters(node).filter(|parameter| parameter.kind == K::Named) {
            captured.insert(named.children[0].text().into(), self.evaluate_part(named, 1));
        }
        self.closures[index].captured = Rc::new(captured);
        function
    }

    /// The items of a call, an array or a dictionary, and whether it is sure that they are all there.
    pub(super) fn arguments(&mut self, list: &Node) -> (Arguments, bool) {
        let (mut arguments, mut is_whole) = (Arguments::default(), true);
        let outside = replace(&mut self.stands_alone, false);
        for item in list.parts() {
            match item.kind {
                K::Named => {
                    let value = self.evaluate_part(item, 1);
                    arguments.named.push((item.children[0].text().into(), value));
                }
                K::Keyed => match self.evaluate_part(item, 0).str() {
                    Some(key) => arguments.named.push((key.into(), self.evaluate_part(item, 1))),
                    None => is_whole = false,
                },
                K::Spread => {
                    let value = self.evaluate_part(item, 0);
                    is_whole &= self.spread(value, item.span, &mut arguments);
                }
                _ => arguments.positional.push(self.evaluate(item)),
            }
        }
        self.stands_alone = outside;
        (arguments, is_whole)
    }

    /// Adds the items of a value, and says whether they are known.
    pub(super) fn spread(
        &mut self,
        value: TypstValue,
        span: Span,
        arguments: &mut Arguments,
    ) -> bool {
        let items = match &value.kind {
            Kind::None => Some(Arguments::default()),
            _ if !self.spend(value.count(), span) => None,
            Kind::Array(items) => Some(Arguments::of(items.to_vec())),
            Kind::Applied(None, rest) => Some(Arguments::clone(rest)),
            Kind::Dict(fields) => {
                let mut named: Vec<_> = Scope::clone(fields).into_iter().collect();
                named.sort_by(|(a, _), (b, _)| a.cmp(b));
                Some(Arguments { positional: Vec::new(), named })
            }
            _ => None,
        };
        let Some(items) = items else {
            let is_content = matches!(value.kind, Kind::Content(_));
            arguments.positional.push(if is_content { value } else { TypstValue::unknown(span) });
            return false;
        };
        for item in items.positional {
            arguments.positional.push(self.used_at(item, span));
        }
        for (name, item) in items.named {
            arguments.named.push((name, self.used_at(item, span)));
        }
        true
    }

    pub(super) fn call(&mut self, node: &Node) -> TypstValue {
        let (callee, span) = (&node.children[0], node.span);
        let name = callee.children.last().unwrap_or(callee).text();
        let is_method = callee.kind == K::FieldAccess;
        self.printer.headings.is_lost |=
            matches!(name, "update" | "step") && headings::changes_count(callee);
        let target = if is_method { self.evaluate_part(callee, 0) } else { self.evaluate(callee) };
        let (arguments, is_whole) = self.arguments(node.child(K::Args).unwrap_or(node));
        if let Some(changed) = code::assigned(node) {
            self.forget(changed);
            let gives_item = matches!(name, "pop" | "remove");
            return if gives_item { Kind::Unknown } else { Kind::None }.at(span);
        }
        match target.kind {
            _ if is_method => self.method(target, name, arguments, span),
            Kind::Closure(_) if !is_whole => self.unknown_call(name, arguments, span),
            _ => self.apply(&target, name, arguments, span),
        }
    }

    fn method(
        &mut self,
        target: TypstValue,
        name: &str,
        arguments: Arguments,
        span: Span,
    ) -> TypstValue {
        let is_large = matches!(target.kind, Kind::Applied(..));
        if is_large && !self.spend(target.count(), span) {
            return TypstValue::unknown(span);
        }
        if let Some(value) = operators::method(&target, name, &arguments, span) {
            return self.used_at(value, span);
        }
        match (&target.kind, name) {
            (_, "with") => Kind::Applied(Some(Rc::new(target)), Rc::new(arguments)).at(span),
            (Kind::Unknown, "update" | "step") => Kind::None.at(span),
            (Kind::Array(_), "map" | "flatten" | "join" | "sum") => {
                self.gather(target, name, &arguments, span).unwrap_or(TypstValue::unknown(span))
            }
            // Its content is still read, though it cannot be said what becomes of it.
            (Kind::Content(_), _) => {
                TypstValue::content(code::apart(vec![target.into_marks()], true, span), span)
            }
            _ => self.apply(&target.field(name), name, arguments, span),
        }
    }

    /// A method that goes through all of an array.
    fn gather(
        &mut self,
        array: TypstValue,
        name: &str,
        given: &Arguments,
        span: Span,
    ) -> Option<TypstValue> {
        let mut items = Arguments::default();
        if !self.spread(array, span, &mut items) {
            return None;
        }
        let (items, first) = (items.positional, given.positional.first());
        match name {
            "map" => {
                let each = |item| Some(self.apply(first?, name, Arguments::of(vec![item]), span));
                Some(TypstValue::array(items.into_iter().map(each).collect::<Option<_>>()?, span))
            }
            "flatten" => {
                let mut flat = Arguments::default();
                for item in items {
                    match item.items() {
                        Some(_) => {
                            let inner = self
                                .descend(span, |reader| reader.gather(item, name, given, span))??;
                            self.spread(inner, span, &mut flat);
                        }
                        None => flat.positional.push(item),
                    }
                }
                Some(TypstValue::array(flat.positional, span))
            }
            "sum" => {
                let sum = items.iter().try_fold(0i64, |sum, item| sum.checked_add(item.int()?));
                Some(Kind::Int(sum?).at(span))
            }
            _ => {
                let (mut joined, count) = (Kind::None.at(span), items.len());
                for (index, item) in items.into_iter().enumerate() {
                    let last = given.get("last").filter(|_| index + 1 == count);
                    if let Some(separator) = last.or(first).filter(|_| index > 0) {
                        joined = operators::join(joined, self.used_at(separator.clone(), span));
                    }
                    joined = operators::join(joined, item);
                }
                Some(joined)
            }
        }
    }

    pub(super) fn apply(
        &mut self,
        function: &TypstValue,
        name: &str,
        given: Arguments,
        span: Span,
    ) -> TypstValue {
        match &function.kind {
            Kind::Closure(index) if !self.closures[*index].is_runaway => {
                self.expand(*index, name, given, span)
            }
            Kind::Applied(Some(inner), bound) => {
                let mut arguments = Arguments::default();
                self.spread(Kind::Applied(None, Rc::clone(bound)).at(span), span, &mut arguments);
                arguments.extend(given);
                let applied =
                    self.descend(span, |reader| reader.apply(inner, name, arguments, span));
                applied.unwrap_or(TypstValue::unknown(span))
            }
            Kind::Name(path) => {
                let mut arguments = given;
                let known = self.built_in(path, &mut arguments, span);
                known.unwrap_or_else(|| self.unknown_call(name, arguments, span))
            }
            _ => self.unknown_call(name, given, span),
        }
    }

    fn expand(&mut self, index: usize, name: &str, arguments: Arguments, span: Span) -> TypstValue {
        let Closure { node, captured, doubts, .. } = &self.closures[index];
        // Recursion that hangs on an undecided condition would never be seen to end.
        let recurs_in_doubt = doubts.is_some_and(|doubts| doubts < self.doubts);
        let (node, captured) = (node.clone(), Rc::clone(captured));
        if recurs_in_doubt || matches!(self.flow, Flow::Halted) {
            return TypstValue::unknown(span);
        }
        let spare = (self.calls == 0).then(|| arguments.clone());
        let scopes = replace(&mut self.scopes, vec![Scope::clone(&captured)]);
        let flow = replace(&mut self.flow, Flow::Onward);
        let doubts = (self.doubts, self.closures[index].doubts.replace(self.doubts));
        self.calls += 1;
        self.spend(node.span.range().len() / 16 + 1, span);
        self.bind_parameters(&node, arguments, span);
        let body =
            node.parts().next_back().map_or(TypstValue::unknown(span), |body| self.evaluate(body));
        let mut value = match replace(&mut self.flow, Flow::Onward) {
            // What came before an early return may stand for a branch that was not decided.
            Flow::Returning(Some(value)) if matches!(body.kind, Kind::None) => value,
            Flow::Returning(Some(value)) => operators::join(body, value),
            Flow::Halted => {
                self.flow = Flow::Halted;
                body
            }
            _ => body,
        };
        (self.doubts, self.closures[index].doubts) = doubts;
        let is_paid = self.spend(value.weight(), span);
        (self.calls, self.scopes) = (self.calls - 1, scopes);
        if is_paid && !matches!(self.flow, Flow::Halted) {
            self.flow = flow;
            if self.calls == 0 {
                value.point_at(span);
            }
            return value;
        }
        let Some(arguments) = spare else { return TypstValue::unknown(span) };
        (self.flow, self.closures[index].is_runaway) = (flow, true);
        self.fault(Fault::Runaway { name: name.to_owned() }, span);
        self.refill();
        self.unknown_call(name, arguments, span)
    }

    fn bind_parameters(&mut self, closure: &Node, mut arguments: Arguments, span: Span) {
        let is_single = |parameter: &&Node| !matches!(parameter.kind, K::Named | K::Spread);
        let extra = arguments
            .positional
            .len()
            .saturating_sub(parameters(closure).filter(is_single).count());
        for named in parameters(closure).filter(|parameter| parameter.kind == K::Named) {
            let name = named.children[0].text();
            if let Some(value) = arguments.take(name) {
                self.bind(name, value);
            }
        }
        let mut positional = arguments.positional.into_iter();
        for parameter in parameters(closure) {
            match parameter.kind {
                K::Named => {}
                K::Spread => {
                    let positional = positional.by_ref().take(extra).collect();
                    let rest =
                        Arguments { positional, named: std::mem::take(&mut arguments.named) };
                    let name = parameter.parts().next().map_or("", Node::text);
                    self.bind(name, Kind::Applied(None, Rc::new(rest)).at(span));
                }
                _ => self
                    .destructure(parameter, positional.next().unwrap_or(TypstValue::unknown(span))),
            }
        }
    }
}

fn parameters(closure: &Node) -> impl Iterator<Item = &Node> {
    closure.child(K::Params).into_iter().flat_map(Node::parts)
}
