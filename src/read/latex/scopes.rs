//! The groups and environments that are open in text, and what happens as each one ends.

use super::printer::Gap;
use super::token::{Kind, Name, Token};
use super::{DEEPEST, Reader, too_deep};
use crate::document::{Content, Fault, Piece, Span, Style, Target};

/// Both braces and environments may be nested to the limit.
const DEEPEST_SCOPE: usize = 2 * DEEPEST;

pub struct Scope {
    /// A group in braces has none.
    environment: Option<Name>,
    span: Span,
    ending: Ending,
    style: Style,
    was_confined: bool,
    is_doubtful: bool,
    /// What a label outside it stands on.
    target: Option<Target>,
}

#[derive(Clone, PartialEq)]
pub enum Ending {
    Nothing,
    Space,
    Block,
    Footnote,
    Outdent,
    List,
    Table,
    /// An argument of an unknown command, which must not run into the next.
    Argument(Name),
    /// An argument of an unknown environment, which may have more.
    Paragraph,
}

impl Reader<'_, '_> {
    pub(super) fn open(&mut self, environment: Option<Name>, ending: Ending, span: Span) {
        if self.scopes.len() == DEEPEST_SCOPE && environment.is_some() {
            self.fault(too_deep(), span);
        }
        let (style, was_confined) = (self.printer.style(), self.printer.is_confined);
        let is_doubtful = self.is_in_doubt() || self.scopes.len() >= DEEPEST_SCOPE;
        let target = self.counters.current.clone();
        self.scopes.push(Scope {
            environment,
            span,
            ending,
            style,
            was_confined,
            is_doubtful,
            target,
        });
        self.macros.open_group();
    }

    /// Opens a group for the argument that comes next, which is then read like any text.
    pub(super) fn open_argument(&mut self, ending: Ending) {
        if !self.input.comes_to(&Kind::Open) {
            let argument = self.input.argument();
            self.put_back_group(argument);
        }
        self.input.next();
        self.open(None, ending, self.input.last);
    }

    pub(super) fn innermost_environment(&self) -> Option<Name> {
        self.scopes.iter().rev().take(DEEPEST_SCOPE).find_map(|scope| scope.environment.clone())
    }

    pub(super) fn is_within(&self, environment: &str) -> bool {
        self.scopes
            .iter()
            .rev()
            .take(DEEPEST_SCOPE)
            .any(|it| it.environment.as_deref() == Some(environment))
    }

    /// Closes the innermost group, or environment of this name, with all that is open inside it.
    pub(super) fn close(&mut self, environment: Option<&Name>, span: Span) {
        let mut inner = self.scopes.iter().rev().take(DEEPEST_SCOPE);
        if let Some(within) = inner.position(|scope| scope.environment.as_ref() == environment) {
            // An argument that is read as a group may well open an environment for later.
            self.close_all_but(self.scopes.len() - within, environment.is_some(), span);
            self.close_innermost(span);
        }
    }

    pub(super) fn close_all_but(&mut self, kept: usize, is_faulty: bool, span: Span) {
        while let Some(scope) = self.scopes.get(kept..).and_then(<[Scope]>::last) {
            if let Some(name) =
                scope.environment.as_ref().filter(|_| is_faulty && !scope.is_doubtful)
            {
                self.fault(Fault::Unclosed(format!("\\begin{{{name}}}")), scope.span);
            }
            self.close_innermost(span);
        }
    }

    fn close_innermost(&mut self, span: Span) {
        let Some(scope) = self.scopes.pop() else { return };
        self.macros.close_group();
        if scope.ending == Ending::Table {
            self.end_table(span);
        }
        self.printer.set_style(scope.style, span);
        self.printer.is_confined = scope.was_confined;
        self.counters.current = scope.target;
        match scope.ending {
            Ending::Nothing => {}
            Ending::Space => self.printer.gap(Gap::Space, span.at_end()),
            Ending::Block | Ending::Table => self.printer.block(Piece::End, span),
            Ending::Footnote => self.printer.end_footnote(span),
            Ending::Outdent => self.printer.block(Piece::Outdent, span),
            Ending::List => {
                self.lists.pop();
                self.printer.block(Piece::Outdent, span);
            }
            Ending::Argument(name) if self.input.is_at(&Kind::Open) => {
                self.input.pending.push(Token::new(Kind::Builtin(name), span));
            }
            Ending::Argument(_) => {}
            Ending::Paragraph => {
                self.printer.block(Piece::End, span);
                if self.input.comes_to(&Kind::Open) && scope.environment.is_none() {
                    self.is_argument_next = true;
                }
            }
        }
    }

    /// Prints a command that is not known, and reads any arguments as text.
    pub(super) fn unknown(&mut self, name: &Name, span: Span) {
        self.printer.inset(Content::Unknown, name, span);
        self.refer(self.value_of(name));
        self.input.discard("s");
        if self.input.is_at(&Kind::Char('[')) {
            self.input.enclosed('[', ']', super::environments::is_setting);
        }
        if self.input.is_at(&Kind::Open) {
            self.open_argument(Ending::Argument(name.clone()));
        }
    }
}
