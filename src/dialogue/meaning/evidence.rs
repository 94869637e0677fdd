//! Tells from the text alone that an agent knows a value, which saves a walk over the worlds.
//!
//! What an agent sees, and what it knows, is the same throughout each of its cells, and so is
//! anything made of those. Cells only ever shrink, so this stays true of a frozen `let`.

use super::state::{Role, State};
use crate::dialogue::error::Span;
use crate::dialogue::language::syntax::{Expression, Form};

impl State {
    /// Whether the agent is sure to know the value. If not, it may know it all the same.
    pub(super) fn is_evident(&self, value: &Expression, agent: &str) -> bool {
        let evident = |part: &Expression| self.is_evident(part, agent);
        let by_its_parts = match &value.form {
            Form::Number(_) | Form::Truth(_) | Form::None => true,
            Form::Name(name) => self.names.get(name.text()).is_some_and(|binding| {
                matches!(binding.role, Role::Parameter | Role::Symbol)
                    || binding.evident_to.iter().any(|it| it == agent)
            }),
            Form::Tuple(parts) | Form::Joined(_, parts) | Form::Call(_, parts) => {
                parts.iter().all(evident)
            }
            Form::Negative(part) | Form::Not(part) => evident(part),
            Form::Arithmetic(first, rest) => evident(first) && rest.iter().all(|it| evident(&it.1)),
            Form::Comparison(first, rest) => evident(first) && rest.iter().all(|it| evident(&it.1)),
            Form::Member(element, set) => {
                evident(element)
                    && set.iter().all(|item| evident(&item.first) && item.last.iter().all(evident))
            }
            Form::Likeliest(subject, _) => subject.text() == agent,
            Form::Knowledge(knowledge) => knowledge.agent.text() == agent,
        };
        by_its_parts || {
            let text = bare_text(&value.span);
            self.agents[agent].iter().any(|sight| sight.text.as_ref() == Some(&text))
        }
    }

    /// Once a name has a new value, the words of a sight that used it no longer say what is seen.
    pub(super) fn forget_texts_with(&mut self, name: &str) {
        for sight in self.agents.values_mut().flatten() {
            sight.text.take_if(|text| text.contains(name));
        }
    }
}

/// The text of a value, without spaces or outer brackets.
pub(super) fn bare_text(span: &Span) -> String {
    span.quoted().replace(' ', "").trim_start_matches('(').trim_end_matches(')').to_owned()
}
