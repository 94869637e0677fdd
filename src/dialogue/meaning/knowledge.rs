//! Translates expressions about what an agent knows. Each is worked out at once, so a `let` keeps
//! what was known at its own line.

use std::rc::Rc;

use itertools::Itertools;

use super::ambiguity::bare_truth;
use super::quantity::{Atom, Quantity, kind, tag};
use super::reason::{KnowledgeQuery, Question, Reason};
use super::state::{Sight, Spoken, State};
use super::translation::{Notes, Translation, mismatch};
use crate::dialogue::engine::Term;
use crate::dialogue::error::{Result, Span, unknown};
use crate::dialogue::language::subjects::Quantifier;
use crate::dialogue::language::syntax::{Expression, Form, Knowledge, Object};

impl State {
    pub(super) fn sights(&self, agent: &Span) -> Result<&[Sight]> {
        let name = agent.text();
        self.agents.get(name).map(Vec::as_slice).ok_or_else(|| {
            let unknown = unknown("agent", name, self.agents.keys().map(String::as_str));
            agent.error(format!("{unknown} (a line like `{name} sees x` declares one)"))
        })
    }
}

impl KnowledgeQuery {
    /// Integers that are the same in two worlds exactly when the agent cannot tell them apart.
    pub fn view(&self) -> Vec<Term> {
        self.sights.iter().flat_map(|(_, quantity)| quantity.parts()).collect()
    }
}

impl Translation<'_> {
    /// What making this claim announces: that it is true, and that its speaker knows so.
    pub(super) fn statement(mut self, claim: &Expression) -> Result<Vec<Spoken>> {
        self.asserted = true;
        let (truth, notes) = self.separately(|it| it.truth(claim))?;
        self.state.check(&self.state.worlds, &notes.fault)?;
        let mut spoken =
            vec![Spoken { is_claim: true, truth: truth.clone(), reasons: notes.reasons.clone() }];
        if let Some(speaker) = self.speaker.filter(|_| !self.is_introspective(claim)) {
            let query = self.query(speaker.text(), speaker)?;
            let question = Question::That(Some(claim.span.clone()), truth.clone(), Vec::new());
            let known = self.answer(query, question, &notes)?;
            // Where the claim is false, that alone is the explanation.
            let truth = known.or(&truth.not());
            spoken.push(Spoken { is_claim: false, truth, reasons: self.notes.reasons });
        }
        Ok(spoken)
    }

    /// Whether a claim is only about what its speaker knows. Such a claim is known wherever it is
    /// true, which saves two walks over the worlds.
    fn is_introspective(&self, claim: &Expression) -> bool {
        match &claim.form {
            Form::Not(denied) => self.is_introspective(denied),
            Form::Joined(_, clauses) => clauses.iter().all(|it| self.is_introspective(it)),
            Form::Knowledge(knowledge) => self.is_speaker(&knowledge.agent),
            _ => false,
        }
    }

    pub(super) fn knowledge(&mut self, knowledge: &Knowledge, span: &Span) -> Result<Term> {
        let outer = self.past;
        self.past |= knowledge.past;
        let (quantifier, agents) = self.subjects(&knowledge.agent)?;
        let queries = agents.iter().map(|agent| self.query(agent, &knowledge.agent));
        let queries: Vec<_> = queries.try_collect().map_err(|error| error.at(span))?;
        let (question, notes) = self.separately(|it| it.question(&knowledge.object))?;
        self.past = outer;
        if let ([agent], true) = (&agents[..], knowledge.is_echo) {
            self.state.refuse_idle_echo(span, agent, knowledge)?;
        }

        let (mut all, mut any) = (Term::truth(true), Term::truth(false));
        for query in queries {
            let knows = self.answer(query, question.clone(), &notes)?;
            let holds = if knowledge.negated { knows.not() } else { knows };
            (all, any) = (all.and(&holds), any.or(&holds));
        }
        Ok(match quantifier {
            Quantifier::Nobody => any.not(),
            Quantifier::Somebody => any,
            Quantifier::Everybody => all,
        })
    }

    /// Where one agent can answer a question.
    fn answer(
        &mut self,
        mut query: KnowledgeQuery,
        mut question: Question,
        notes: &Notes,
    ) -> Result<Term> {
        let (worlds, view) = (&query.worlds, query.view());
        let fault = self.state.spread(worlds, &view, &notes.fault)?;
        self.add_fault(&fault);
        let space = &self.state.space;
        let knowing = match &mut question {
            _ if worlds.is_empty() => worlds.clone(),
            Question::That(_, truth, reasons) => {
                reasons.clone_from(&notes.reasons);
                space.knows_that(worlds, &view, truth)?
            }
            Question::Value(_, value) => space.knows_value(worlds, &view, &value.parts())?,
            _ => space.knows_world(worlds, &view)?,
        };
        query.question = question;
        self.notes.reasons.push(Reason::Knowledge(Rc::new(query)));
        Ok(Term::among(knowing))
    }

    fn question(&mut self, object: &Object) -> Result<Question> {
        Ok(match object {
            Object::World => Question::World,
            Object::Value(value) | Object::Bare(value)
                if value.is_pronoun() && !self.state.names.contains_key(value.span.text()) =>
            {
                Question::World
            }
            Object::Value(value) => Question::Value(value.span.clone(), self.quantity(value)?),
            Object::Bare(value) => match self.quantity(value)? {
                quantity if quantity.is_truth() => return Err(bare_truth(&value.span)),
                quantity => Question::Value(value.span.clone(), quantity),
            },
            Object::Whether(claim) => {
                Question::Value(claim.span.clone(), Quantity::Truth(self.truth(claim)?))
            }
            Object::That(claim) => {
                Question::That(Some(claim.span.clone()), self.truth(claim)?, Vec::new())
            }
            // The previous statement was true in just the worlds that survived it.
            Object::PreviousStatement => {
                Question::That(None, Term::among(self.state.worlds.clone()), Vec::new())
            }
        })
    }

    pub(super) fn likeliest(
        &mut self,
        agent: &Span,
        candidates: &[Expression],
    ) -> Result<Quantity> {
        let mut query = self.query(&self.agent(agent)?, agent)?;
        let mut kinds = kind::NONE;
        let (pairs, notes) = self.separately(|it| {
            let pair = |candidate: &Expression| {
                let quantity = it.quantity(candidate)?;
                let atom = quantity
                    .atom()
                    .ok_or_else(|| mismatch(&candidate.span, "a single value", &quantity))?;
                kinds |= atom.kinds;
                Ok([atom.tag, atom.number])
            };
            candidates.iter().map(pair).collect::<Result<Vec<_>>>()
        })?;
        let (worlds, view) = (&query.worlds, query.view());
        let fault = self.state.spread(worlds, &view, &notes.fault)?;
        self.add_fault(&fault);
        let [tag, number] = self.state.space.likeliest(worlds, &view, &pairs, [tag::NONE, 0])?;
        let likeliest = Quantity::Atom(Atom { kinds, tag, number });
        query.question = Question::Likeliest(likeliest.clone());
        self.notes.reasons.push(Reason::Knowledge(Rc::new(query)));
        Ok(likeliest)
    }

    /// What an agent has to go on at the moment being spoken of.
    fn query(&mut self, agent: &str, subject: &Span) -> Result<KnowledgeQuery> {
        let state = &*self.state;
        let worlds = if self.past { state.before.as_ref() } else { Some(&state.worlds) };
        let worlds = worlds.ok_or_else(|| {
            subject
                .error("the past tense means \"before the previous statement\", and there is none")
        })?;
        let mut sights = Vec::new();
        for sight in state
            .agents
            .get(agent)
            .into_iter()
            .flatten()
            .filter(|sight| !self.past || sight.since < state.statements_made)
        {
            state.check(worlds, &sight.fault)?;
            sights.push((sight.span.clone(), sight.quantity.clone()));
        }
        self.notes.rests_on_knowledge = true;
        let (agent, worlds) = (agent.to_owned(), worlds.clone());
        Ok(KnowledgeQuery { agent, sights, worlds, past: self.past, question: Question::World })
    }
}
