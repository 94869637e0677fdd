//! Records `#set` rules, as far as they change the characters that are printed.

use std::rc::Rc;

use typst_syntax::SyntaxKind as K;

use super::Reader;
use super::tree::Node;
use super::value::{Arguments, Kind, TypstValue};
use crate::document::Span;

/// Each function, with the parameter that is kept. The other rules only change how things look.
const KEPT: [(&str, &str); 7] = [
    ("math.mat", "delim"),
    ("math.vec", "delim"),
    ("math.cases", "delim"),
    ("enum", "start"),
    ("enum", "numbering"),
    ("heading", "numbering"),
    ("heading", "offset"),
];

/// Unlike a variable, a setting holds in the functions that are called and the files that are included.
pub type Settings = Rc<[Option<TypstValue>; KEPT.len()]>;

impl Reader<'_, '_> {
    pub(super) fn set_rule(&mut self, rule: &Node) {
        self.pass_over_includes(rule, "it stands in a set rule");
        let (Kind::Name(path), Some(list)) =
            (self.evaluate_part(rule, 0).kind, rule.child(K::Args))
        else {
            return;
        };
        // In a function, it also holds for content that was made before the call.
        self.printer.headings.is_lost |=
            &*path == "heading" && (self.calls > 0 || rule.child(K::If).is_some());
        let is_kept = KEPT.iter().any(|(function, _)| **function == *path);
        if !is_kept
            || rule.child(K::If).is_some() && self.evaluate_part(rule, 2).bool() != Some(true)
        {
            return;
        }
        let (mut arguments, _) = self.arguments(list);
        for ((function, name), setting) in KEPT.iter().zip(Rc::make_mut(&mut self.settings)) {
            if **function == *path
                && let Some(value) = arguments.take(name)
            {
                *setting = Some(value);
            }
        }
    }

    /// Adds what has been set for a function, unless the call gives it.
    pub(super) fn add_settings(&mut self, path: &str, arguments: &mut Arguments, span: Span) {
        for (index, (function, name)) in KEPT.into_iter().enumerate() {
            if function == path
                && arguments.get(name).is_none()
                && let Some(value) = self.settings[index].clone()
            {
                arguments.named.push((name.into(), self.used_at(value, span)));
            }
        }
    }
}
