//! Refuses the wordings that English reads in two ways, and offers a form for each.
//!
//! Only the text and its types decide, so the dry run finds them all, whatever the limits.

use itertools::Itertools;

use super::state::{Role, State};
use super::translation::Translation;
use crate::dialogue::error::{Error, Result, Span};
use crate::dialogue::language::syntax::{Expression, Form, Knowledge, Object};

/// The error for `I know p`, where `p` names something true or false.
pub(super) fn bare_truth(name: &Span) -> Error {
    let text = name.quoted();
    name.error(format!("`{text}` is true or false, so write `that {text}` or `whether {text}`"))
}

impl State {
    /// Refuses the declaration `A knows x > 6`. A variable is declared in order to vary, so it is seen.
    pub(super) fn refuse_bare_sight(&self, agents: &[Span], sight: &Expression) -> Result<()> {
        if let Form::Name(name) = &sight.form
            && self.names[name.text()].role == Role::Variable
        {
            return Ok(());
        }
        let (who, text) = (agents.iter().map(Span::text).join(", "), sight.span.quoted());
        let (know, see) = if agents.len() == 1 { ("knows", "sees") } else { ("know", "see") };
        Err(sight.span.error(format!(
            "this could mean `whether` or `that`; write `{who} {know} whether {text}` if it may be \
             false, or `fact: {text}` if it is known that it is true, with `{who} {see} nothing` for \
             one who is not yet declared"
        )))
    }

    /// Refuses a new agent who differs from another only in capitals.
    pub(super) fn refuse_namesake(&self, agent: &Span) -> Result<()> {
        let name = agent.text();
        match self.agents.keys().find(|other| other.to_lowercase() == name.to_lowercase()) {
            Some(other) => Err(agent.error(format!(
                "`{name}` differs from `{other}` only in capitals; write `{other}` for the same \
                 agent, or another name for a new one"
            ))),
            None => Ok(()),
        }
    }

    /// Refuses a short answer about something that its subject sees. After "I don't know b",
    /// "neither do I" from the one who holds b is probably about another number.
    pub(super) fn refuse_idle_echo(
        &self,
        answer: &Span,
        agent: &str,
        echo: &Knowledge,
    ) -> Result<()> {
        let (opener, value) = match &echo.object {
            Object::Value(value) | Object::Bare(value) => ("", value),
            Object::Whether(value) => ("whether ", value),
            _ => return Ok(()),
        };
        if !self.is_evident(value, agent) {
            return Ok(());
        }
        let know = match (echo.past, echo.negated) {
            (false, false) => "knows",
            (false, true) => "doesn't know",
            (true, false) => "knew",
            (true, true) => "didn't know",
        };
        let value = value.span.quoted();
        Err(answer.error(format!(
            "this would be about `{value}`, which {agent} sees; write `{agent} {know} {opener}{value}` \
             if that is meant, or name something else, as in `{agent} {know} the answer`"
        )))
    }
}

impl Translation<'_> {
    /// Refuses two joined clauses if the first ends in a `whether` or a `that` which may cover both.
    pub(super) fn refuse_unclear_reach(
        &self,
        first: &Expression,
        second: &Expression,
        asserted: bool,
    ) -> Result<()> {
        let Some((opener, asked)) = closing_question(first) else { return Ok(()) };
        let next = opening_clause(second);
        let between = Span { start: first.span.end, end: second.span.start, ..first.span.clone() };
        let word = between.quoted().trim_matches([' ', ',']).to_lowercase();
        if !["and", "or"].contains(&word.as_str())
            || self.stands_alone(next, word == "and" && !matches!(asked.form, Form::Knowledge(_)))
            || asserted && self.is_own_assurance(first)
        {
            return Ok(());
        }
        let (a, b, clause) = (asked.span.quoted(), next.span.quoted(), first.span.quoted());
        Err(asked.span.through(&next.span).error(format!(
            "it is not clear how far `{opener}` reaches; write `{opener} ({a} {word} {b})`, or \
             `({clause}) {word} {b}`"
        )))
    }

    /// Whether a clause is "I know that a". A speaker knows what he says, so "and b" after it comes
    /// to the same whether or not the `that` covers it.
    fn is_own_assurance(&self, clause: &Expression) -> bool {
        let Form::Knowledge(knowledge) = &clause.form else { return false };
        let Knowledge { agent, negated: false, past: false, object: Object::That(claim), .. } =
            &**knowledge
        else {
            return false;
        };
        self.is_speaker(agent) && closing_question(claim).is_none()
    }

    /// Whether a clause is plainly no part of the question before it. The speaker's own claim to
    /// know is not. Nor is another's, if it `adds` to the first clause and is no echo of it.
    fn stands_alone(&self, clause: &Expression, adds: bool) -> bool {
        match &clause.form {
            Form::Not(denied) => self.stands_alone(denied, adds),
            Form::Joined(_, clauses) => clauses.iter().any(|it| self.stands_alone(it, adds)),
            Form::Knowledge(knowledge) => adds || self.is_speaker(&knowledge.agent),
            Form::Name(name) => self.state.names[name.text()].notes.rests_on_knowledge,
            _ => false,
        }
    }
}

/// The `whether` or `that` with which a clause ends, and what it covers, unless brackets show that.
fn closing_question(clause: &Expression) -> Option<(&'static str, &Expression)> {
    let (opener, asked) = match &clause.form {
        Form::Not(denied) => closing_question(denied)?,
        Form::Joined(_, clauses) => closing_question(clauses.last()?)?,
        Form::Knowledge(knowledge) => match &knowledge.object {
            Object::Whether(asked) => ("whether", asked),
            Object::That(claim) => closing_question(claim).unwrap_or(("that", claim)),
            _ => return None,
        },
        _ => return None,
    };
    let is_open = asked.span.end == clause.span.end && !matches!(asked.form, Form::Joined(..));
    is_open.then_some((opener, asked))
}

fn opening_clause(clause: &Expression) -> &Expression {
    match &clause.form {
        Form::Joined(_, clauses) if clauses[0].span.start == clause.span.start => &clauses[0],
        _ => clause,
    }
}
