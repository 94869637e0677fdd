//! Finds the wordings that deserve a warning.
//!
//! A search that meets a limit or a fault is given up, so that a warning never becomes an error.

use std::collections::BTreeMap;

use super::state::State;
use super::translation::Translation;
use crate::dialogue::engine::{Term, Worlds};
use crate::dialogue::error::Span;
use crate::dialogue::language::syntax::{Connective, Expression, Form, Object};
use crate::dialogue::warning::{Trap, Warning};

#[derive(Default)]
pub struct Traps {
    /// Off in a dry run, which has no worlds to show, and for text that is not in the file.
    pub watching: bool,
    /// By where each starts in the text.
    found: BTreeMap<(usize, Trap), Warning>,
}

impl Traps {
    pub fn warnings(&self) -> Vec<Warning> {
        self.found.values().cloned().collect()
    }

    fn watches(&self, trap: Trap, span: &Span) -> bool {
        self.watching && !self.found.contains_key(&(span.start, trap))
    }

    fn warn(&mut self, trap: Trap, span: &Span, world: Option<String>, words: [String; 2]) {
        let [message, advice] = words;
        let warning = Warning { message, place: span.place(), world, advice, trap };
        self.found.insert((span.start, trap), warning);
    }
}

impl State {
    /// Does something without looking for traps in it.
    pub fn unwatched<T>(&mut self, action: impl FnOnce(&mut State) -> T) -> T {
        let watching = std::mem::replace(&mut self.traps.watching, false);
        let result = action(self);
        self.traps.watching = watching;
        result
    }

    /// Warns if a claim, which is about to be heard, leaves a world where its speaker did not know it.
    pub(super) fn watch_speaker(
        &mut self,
        speaker: &Span,
        (claim, truth): (&Expression, &Term),
        survivors: &Worlds,
    ) {
        let name = speaker.text();
        if self.speakers_know
            || survivors.is_empty()
            || !self.traps.watches(Trap::Unknowable, &claim.span)
            || self.is_evident(claim, name, true)
        {
            return;
        }
        let sights = &self.agents[name];
        if sights.iter().any(|sight| self.check(&self.worlds, &sight.fault).is_err()) {
            return;
        }
        let view: Vec<_> = sights.iter().flat_map(|sight| sight.quantity.parts()).collect();
        let Ok(knowing) = self.space.knows_that(&self.worlds, &view, truth) else { return };
        let Some(world) = survivors.without(&knowing).first() else { return };
        let message = format!("{name} says this, but could not always have known it");
        let advice = "add the line `speakers know what they say`, or write `I know that (…)`; \
                      for news from outside, write `fact:`";
        let world = Some(self.describe(&world));
        self.traps.warn(Trap::Unknowable, &claim.span, world, [message, advice.into()]);
    }

    /// Warns if a short answer is taken to be about something that its subject cannot fail to know.
    pub(super) fn watch_echo(&mut self, answer: &Span, agent: &str, object: &Object) {
        let (Object::Value(value) | Object::Whether(value)) = object else { return };
        if self.traps.watches(Trap::IdleEcho, answer) && self.is_evident(value, agent, false) {
            let value = value.span.quoted();
            let message = format!("this is taken to be about `{value}`, which {agent} sees");
            let advice = "say in full what is known, as in `I know x` or `I know the answer`";
            self.traps.warn(Trap::IdleEcho, answer, None, [message, advice.into()]);
        }
    }

    /// Warns if an agent, who is about to be declared, differs from another only in capitals.
    pub(super) fn watch_newcomer(&mut self, agent: &Span) {
        let name = agent.text();
        let namesakes = self.agents.keys().filter(|it| it.to_lowercase() == name.to_lowercase());
        if let Some(other) = namesakes.min().filter(|_| self.traps.watches(Trap::Namesake, agent)) {
            let message = format!("this declares a new agent, since `{name}` is not `{other}`");
            let advice = format!("write `{other}` if they are the same");
            self.traps.warn(Trap::Namesake, agent, None, [message, advice]);
        }
    }
}

impl Translation<'_> {
    /// Warns if `A knows F` differs as it was read, with `whether`, from how it would be with `that`.
    pub(super) fn watch_bare_truth(&mut self, claim: &Span, whether: &Term, that: &Term) {
        if !self.state.traps.watches(Trap::BareTruth, claim) {
            return;
        }
        let sound = self.notes.fault.occurs().not();
        let Some(world) = self.example(&differ(whether, that).and(&sound)) else { return };
        let text = claim.quoted();
        let message = format!("this is read as `whether {text}`, so knowing it to be false counts");
        let advice = format!("write `that {text}`, or `whether {text}` if that is meant");
        self.state.traps.warn(Trap::BareTruth, claim, Some(world), [message, advice]);
    }

    /// Warns if the first of two joined clauses ends in a `whether` or a `that` which may be meant for
    /// both. A `that` is common, so it is only warned of where the two readings differ.
    pub(super) fn watch_reach(
        &mut self,
        connective: Connective,
        [first, second]: [&Expression; 2],
        truths: [&Term; 2],
    ) {
        let Some((opener, asked)) = closing_question(first) else { return };
        let next = opening_clause(second);
        let span = asked.span.through(&next.span);
        let word = span.source[first.span.end..second.span.start].trim_matches([' ', '\t', ',']);
        let word = word.trim().to_lowercase();
        if !["and", "or"].contains(&word.as_str())
            || !self.state.traps.watches(Trap::ShortReach, &span)
            || self.stands_alone(next, asked)
        {
            return;
        }
        let read = match connective {
            Connective::And => truths[0].and(truths[1]),
            Connective::Or => truths[0].or(truths[1]),
        };
        let world = (next.span.end == second.span.end)
            .then(|| self.wide_reading(first, connective, next))
            .flatten()
            .and_then(|wide| self.example(&differ(&read, &wide)));
        if opener == "that" && world.is_none() {
            return;
        }
        let (a, b) = (asked.span.quoted(), next.span.quoted());
        let message = format!("`{opener}` covers only `{a}`, and `{b}` is a claim of its own");
        let advice = format!(
            "write `{opener} ({a} {word} {b})` for both, or else put `({})` in brackets",
            first.span.quoted()
        );
        self.state.traps.warn(Trap::ShortReach, &span, world, [message, advice]);
    }

    /// Whether a clause is plainly no part of the question before it. A claim to know is not,
    /// unless it reads like the second half of "whether A knows or B knows".
    fn stands_alone(&self, clause: &Expression, asked: &Expression) -> bool {
        match &clause.form {
            Form::Not(denied) => self.stands_alone(denied, asked),
            Form::Joined(_, clauses) => clauses.iter().any(|it| self.stands_alone(it, asked)),
            Form::Knowledge(knowledge) => {
                let speaker = self.speaker.map(Span::text);
                !matches!(asked.form, Form::Knowledge(_))
                    || self.agent(&knowledge.agent).is_ok_and(|it| Some(it.as_str()) == speaker)
            }
            Form::Name(name) => {
                self.state.names.get(name.text()).is_some_and(|it| it.notes.rests_on_knowledge)
            }
            _ => false,
        }
    }

    /// The truth of a clause, if its closing question took in the next one too.
    fn wide_reading(
        &mut self,
        clause: &Expression,
        connective: Connective,
        next: &Expression,
    ) -> Option<Term> {
        let mut wide = clause.clone();
        widen(&mut wide, connective, next);
        let (speaker, past) = (self.speaker, self.past);
        self.state.unwatched(|state| {
            let mut translation = Translation { past, ..Translation::new(state, speaker) };
            let (truth, notes) = translation.separately(|it| it.truth(&wide)).ok()?;
            state.check(&state.worlds, &notes.fault).ok().map(|()| truth)
        })
    }

    /// A world, of those being spoken of, in which a truth holds.
    fn example(&self, truth: &Term) -> Option<String> {
        let state = &*self.state;
        let worlds = if self.past { state.before.as_ref()? } else { &state.worlds };
        state.space.filter(worlds, truth).first().map(|world| state.describe(&world))
    }
}

fn differ(a: &Term, b: &Term) -> Term {
    a.and(&b.not()).or(&b.and(&a.not()))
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

/// Joins another clause to the question that [`closing_question`] finds.
fn widen(clause: &mut Expression, connective: Connective, next: &Expression) {
    match &mut clause.form {
        Form::Not(denied) => widen(denied, connective, next),
        Form::Joined(_, clauses) => {
            clauses.last_mut().into_iter().for_each(|last| widen(last, connective, next));
        }
        Form::Knowledge(knowledge) => match &mut knowledge.object {
            Object::That(claim) if closing_question(claim).is_some() => {
                widen(claim, connective, next);
            }
            Object::Whether(asked) | Object::That(asked) => {
                asked.form = Form::Joined(connective, vec![asked.clone(), next.clone()]);
            }
            _ => {}
        },
        _ => {}
    }
}

fn opening_clause(clause: &Expression) -> &Expression {
    match &clause.form {
        Form::Joined(_, clauses) if clauses[0].span.start == clause.span.start => &clauses[0],
        _ => clause,
    }
}
