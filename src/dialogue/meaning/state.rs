//! The [`State`] of a dialogue between two lines: the surviving worlds, the names, and what each
//! agent sees. Playing a line updates it.

use std::collections::HashMap;

use itertools::Itertools;

use super::evidence::bare_text;
use super::faults::{Cause, Fault};
use super::listing::parts;
use super::quantity::{Quantity, kind};
use super::reason::Reason;
use super::translation::{Notes, Translation};
use crate::dialogue::engine::{Space, Term, Worlds};
use crate::dialogue::error::{Result, Span};
use crate::dialogue::language::syntax::{Connective, Expression, Form, Line, LineKind, Manner};

/// The most values in one tuple, or in one agent's sight.
pub const MOST_VALUES: usize = 1000;

/// An explanation follows no more than this many names that are defined by one another.
const MOST_LETS_EXPLAINED: usize = 6;

#[derive(Default)]
pub struct State {
    pub space: Space,
    pub worlds: Worlds,
    /// The worlds just before the previous statement.
    pub(super) before: Option<Worlds>,
    pub(super) statements_made: usize,
    /// Who has spoken, alone or together, with the latest last.
    pub(super) speakers: Vec<Vec<String>>,
    pub(super) names: HashMap<String, Binding>,
    pub(super) agents: HashMap<String, Vec<Sight>>,
    pub variables: Vec<(String, Quantity)>,
    pub(super) symbols: Vec<String>,
    pub(super) causes: Vec<Cause>,
}

#[derive(Clone)]
pub struct Binding {
    pub role: Role,
    pub line: usize,
    /// At the time when it got its value.
    pub statements_made: usize,
    pub quantity: Quantity,
    pub notes: Notes,
    /// The agents who are sure to know its value.
    pub evident_to: Vec<String>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Role {
    Parameter,
    Variable,
    Symbol,
    Let,
}

#[derive(Clone)]
pub struct Sight {
    pub span: Span,
    pub quantity: Quantity,
    pub fault: Fault,
    /// How many statements had been made when it came into sight.
    pub since: usize,
    /// The text that stands for it, until a name in that gets a new value.
    pub text: Option<String>,
}

/// Something that a statement announces.
pub struct Spoken {
    /// Whether it is the claim as it was worded, and not that its speaker knows it.
    pub is_claim: bool,
    pub truth: Term,
    pub reasons: Vec<Reason>,
}

impl State {
    /// Plays a line. If it is a statement, returns what it announced.
    pub fn play(&mut self, line: &Line) -> Result<Option<Vec<Spoken>>> {
        let played = match &line.kind {
            LineKind::Statement { speakers, claim } => self.hear(speakers, claim).map(Some),
            LineKind::Sees { agents, sights } => self.add_sights(agents, sights).map(|()| None),
            LineKind::Let(name, expression) => self.define(name, expression).map(|()| None),
            _ => Ok(None),
        };
        played.map_err(|error| error.at(&line.span))
    }

    fn hear(&mut self, speakers: &[Span], claim: &Expression) -> Result<Vec<Spoken>> {
        let mut speakers_or_none: Vec<Option<&Span>> = speakers.iter().map(Some).collect();
        speakers_or_none.resize(speakers.len().max(1), None);
        let mut claims = Vec::new();
        for speaker in speakers_or_none {
            speaker.map(|speaker| self.sights(speaker)).transpose()?;
            claims.extend(Translation::new(self, speaker).statement(claim)?);
        }
        let all = claims.iter().fold(Term::truth(true), |all, claim| all.and(&claim.truth));
        let survivors = self.space.filter(&self.worlds, &all);
        self.before = Some(std::mem::replace(&mut self.worlds, survivors));
        self.statements_made += 1;
        if !speakers.is_empty() {
            let names: Vec<_> = speakers.iter().map(|name| name.text().to_owned()).collect();
            self.speakers.retain(|earlier| *earlier != names);
            self.speakers.push(names);
        }
        Ok(claims)
    }

    fn add_sights(&mut self, agents: &[Span], listed: &[(Manner, Expression)]) -> Result<()> {
        let mut seen = Vec::new();
        for (manner, sight) in listed {
            if *manner == Manner::Whether {
                let (truth, notes) =
                    Translation::new(self, None).separately(|it| it.truth(sight))?;
                seen.push((sight, Quantity::Truth(truth), notes));
                continue;
            }
            for part in self.parts_of_sight(sight) {
                let (quantity, notes) = self.translate(part)?;
                if *manner == Manner::Bare && quantity.is_truth() {
                    self.refuse_bare_sight(agents, part)?;
                }
                seen.push((part, quantity, notes));
            }
        }
        for agent in agents {
            let newcomer = !self.agents.contains_key(agent.text());
            if newcomer {
                self.refuse_namesake(agent)?;
            }
            let sights = self.agents.entry(agent.text().to_owned()).or_default();
            for (expression, quantity, notes) in &seen {
                // One who is introduced late has been listening, with these sights, all along.
                let since =
                    if newcomer && !notes.rests_on_knowledge { 0 } else { self.statements_made };
                let (span, quantity) = (expression.span.clone(), quantity.clone());
                // What was known then may not be what is known now.
                let text = (!notes.rests_on_knowledge).then(|| bare_text(&span));
                sights.push(Sight { span, quantity, fault: notes.fault.clone(), since, text });
            }
            if sights.iter().map(|sight| sight.quantity.size()).sum::<usize>() > MOST_VALUES {
                return Err(agent.error(format!("an agent can see at most {MOST_VALUES} values")));
            }
        }
        Ok(())
    }

    /// In `A sees b and c`, "and" makes a list, unless it could be joining truths.
    fn parts_of_sight<'a>(&mut self, sight: &'a Expression) -> &'a [Expression] {
        let mut is_value = |part: &Expression| {
            let translated = self.translate(part);
            translated.is_ok_and(|(it, _)| it.atom().is_none_or(|it| it.kinds & kind::TRUTH == 0))
        };
        match &sight.form {
            Form::Joined(Connective::And, parts) if parts.iter().all(&mut is_value) => parts,
            _ => std::slice::from_ref(sight),
        }
    }

    fn define(&mut self, name: &Span, expression: &Expression) -> Result<()> {
        let (mut quantity, mut notes) = self.translate(expression)?;
        self.check(&self.worlds, &notes.fault)?;
        // A "knew" can still reach back to the worlds before the previous statement.
        let reachable = self.before.as_ref().unwrap_or(&self.worlds);
        for term in quantity.terms_mut().into_iter().chain([&mut notes.fault.0]) {
            *term = self.space.shorten(reachable, &parts(&self.variables), term)?;
        }
        notes.lets += 1;
        if notes.lets > MOST_LETS_EXPLAINED {
            (notes.lets, notes.reasons) = (0, Vec::new());
        }
        notes.reasons = vec![Reason::Named(name.clone(), quantity.clone(), notes.reasons.into())];
        let agents = self.agents.keys().filter(|agent| self.is_evident(expression, agent));
        let evident_to = agents.cloned().collect();
        if self.names.contains_key(name.text()) {
            self.forget_texts_with(name.text());
        }
        self.bind(name, Role::Let, quantity, notes)?;
        self.names.entry(name.text().to_owned()).and_modify(|it| it.evident_to = evident_to);
        Ok(())
    }

    /// How many worlds are left, and how many different sights the agents have.
    pub fn progress(&self) -> (u64, usize) {
        let different = |sights: &Vec<Sight>| sights.iter().unique_by(|it| it.span.start).count();
        (self.worlds.count(), self.agents.values().map(different).sum())
    }

    /// Every name that has a value.
    pub fn names(&self) -> Vec<String> {
        self.names.keys().cloned().collect()
    }

    pub(super) fn bind(
        &mut self,
        name: &Span,
        role: Role,
        quantity: Quantity,
        notes: Notes,
    ) -> Result<()> {
        let binding = Binding {
            role,
            line: name.line,
            statements_made: self.statements_made,
            quantity,
            notes,
            evident_to: Vec::new(),
        };
        let Some(old) = self.names.insert(name.text().to_owned(), binding) else { return Ok(()) };
        let what = match old.role {
            Role::Let if role == Role::Let => return Ok(()),
            Role::Let => "defined",
            Role::Parameter => "a parameter",
            Role::Variable => "a variable",
            Role::Symbol => "a symbol",
        };
        Err(name.error(format!("`{}` is already {what}, on line {}", name.text(), old.line)))
    }

    pub(super) fn translate(&mut self, expression: &Expression) -> Result<(Quantity, Notes)> {
        Translation::new(self, None).separately(|it| it.quantity(expression))
    }

    /// A truth about the variables alone, which means the same at any point of the dialogue.
    pub fn truth_of_variables(&mut self, expression: &Expression) -> Result<Term> {
        let (truth, notes) = Translation::new(self, None).separately(|it| it.truth(expression))?;
        if notes.rests_on_knowledge || notes.fault.occurs().constant() != Some(0) {
            return Err(expression
                .span
                .error(format!("`{}` is not a plain value", expression.span.quoted())));
        }
        Ok(truth)
    }

    /// An error if what some agent sees has no value in a surviving world, asked about or not.
    pub fn check_sights(&self) -> Result<()> {
        let mut sights = self.agents.values().flatten().sorted_by_key(|sight| sight.span.start);
        sights.try_for_each(|sight| self.check(&self.worlds, &sight.fault))
    }
}
