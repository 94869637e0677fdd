//! A run through the whole dialogue with no worlds at all.
//!
//! It finds every mistake of name or type before the long work starts, unrolls the repeats, and
//! collects the variables and conditions, which hold from the start wherever they are written.

use std::collections::HashMap;

use super::faults::Fault;
use super::quantity::Quantity;
use super::state::{Role, State};
use super::translation::{Notes, Translation};
use crate::dialogue::engine::{Space, Strategy, Term, WorldGrid};
use crate::dialogue::error::{Error, Result, Span};
use crate::dialogue::language::syntax::{Expression, Line, LineKind};
use crate::dialogue::{Dialogue, Limits};

/// One step of the script. How often a round is played is only found out by playing it.
#[derive(Clone, Copy)]
pub enum ScriptStep<'a> {
    Play(&'a Line),
    OpenRound,
    /// Goes back to this place in the script, unless the round changed nothing.
    CloseRound(usize, &'a Span),
}

pub struct DryRun<'a> {
    pub state: State,
    /// The lines to play, in order.
    pub script: Vec<ScriptStep<'a>>,
    pub wanted: Vec<&'a Expression>,
    pub conditions: Vec<(Span, Term)>,
    /// The size of each dimension of the grid.
    pub(super) sizes: Vec<u64>,
    pub(super) limits: Limits,
    strategy: Strategy,
    settings: &'a HashMap<String, i64>,
    /// Where all the conditions so far hold, and their fault.
    allowed: (Term, Fault),
    last_declaration: Option<&'a Span>,
    repeated: u64,
}

impl<'a> DryRun<'a> {
    pub fn new(dialogue: &'a Dialogue) -> Result<Self> {
        let mut dry_run = DryRun {
            state: State::default(),
            script: Vec::new(),
            wanted: Vec::new(),
            conditions: Vec::new(),
            sizes: Vec::new(),
            limits: dialogue.limits,
            strategy: dialogue.strategy,
            settings: &dialogue.settings,
            allowed: (Term::truth(true), Fault::default()),
            last_declaration: None,
            repeated: 0,
        };
        dry_run.lines(&dialogue.lines)?;
        dry_run.state.find(&dry_run.wanted, 0)?;
        Ok(dry_run)
    }

    /// Sets the state for the first line, with every world that meets the conditions.
    pub fn find_worlds(&mut self) -> Result<()> {
        let (allowed, fault) = self.allowed.clone();
        self.populate(&allowed.or(&fault.occurs()))?;
        let state = &mut self.state;
        state.check(&state.worlds, &fault)?;
        state.names.retain(|_, binding| binding.role != Role::Let);
        state.agents.clear();
        state.speakers.clear();
        (state.before, state.statements_made) = (None, 0);
        Ok(())
    }

    /// Fills the state with the combinations of values for which a truth holds.
    pub fn populate(&mut self, truth: &Term) -> Result<()> {
        let declaration = self.last_declaration.ok_or_else(|| {
            Error::new(
                "the dialogue has no variables; declare some with a line like `x, y in 1..9`",
            )
        })?;
        let grid = WorldGrid::new(&self.sizes, self.strategy.least_columns).ok_or_else(|| {
            declaration.error("there are too many combinations of values: the limit is 2^63, and cannot be raised")
        })?;
        (self.state.space, self.state.worlds) =
            Space::search(grid, truth, self.limits, self.strategy)
                .map_err(|error| error.at(declaration))?;
        Ok(())
    }

    fn lines(&mut self, lines: &'a [Line]) -> Result<()> {
        lines.iter().try_for_each(|line| self.line(line).map_err(|error| error.at(&line.span)))
    }

    fn line(&mut self, line: &'a Line) -> Result<()> {
        match &line.kind {
            LineKind::Parameter(name, default) => {
                let value = match self.settings.get(name.text()) {
                    Some(&value) => value,
                    None => self.constant(default)?,
                };
                let quantity = Quantity::number(Term::number(value));
                self.state.bind(name, Role::Parameter, quantity, Notes::default())
            }
            LineKind::Variables { patterns, domain } => {
                self.last_declaration = Some(&line.span);
                self.declare(&line.span, patterns, domain)
            }
            LineKind::Where(condition) => {
                let (truth, notes) =
                    Translation::new(&mut self.state, None).separately(|it| it.truth(condition))?;
                self.require(&line.span, truth, notes)
            }
            LineKind::Repeat(times, body) => self.repeat(times, body),
            LineKind::RepeatUntilSettled(body) => {
                let opening = self.script.len();
                self.script.push(ScriptStep::OpenRound);
                self.lines(body)?;
                self.script.push(ScriptStep::CloseRound(opening, &line.span));
                Ok(())
            }
            LineKind::Find(expressions) => {
                self.wanted.extend(expressions);
                Ok(())
            }
            LineKind::Statement { .. } | LineKind::Sees { .. } | LineKind::Let(..) => {
                self.script.push(ScriptStep::Play(line));
                self.state.play(line).map(drop)
            }
        }
    }

    fn repeat(&mut self, times: &Expression, body: &'a [Line]) -> Result<()> {
        let count = self.constant(times)?;
        let count = u64::try_from(count)
            .map_err(|_| times.span.error(format!("cannot repeat {count} times")))?;
        let lines = count.max(1).saturating_mul(body.len().max(1) as u64);
        self.repeated = self.repeated.saturating_add(lines);
        if self.repeated > self.limits.repeats {
            return Err(self.limits.too_many_repeats().at(&times.span));
        }
        if count > 0 {
            return (0..count).try_for_each(|_| self.lines(body));
        }
        // Lines that are never played are still checked, and must leave no trace.
        let state = &self.state;
        let kept = (
            state.names.clone(),
            state.agents.clone(),
            state.before.clone(),
            state.statements_made,
        );
        let (played, speakers) = (self.script.len(), state.speakers.clone());
        self.lines(body)?;
        self.script.truncate(played);
        self.state.speakers = speakers;
        (self.state.names, self.state.agents, self.state.before, self.state.statements_made) = kept;
        Ok(())
    }

    /// Adds a condition. Those before it guard it, as if all were joined by `and`.
    pub(super) fn require(&mut self, line: &Span, truth: Term, notes: Notes) -> Result<()> {
        if notes.rests_on_knowledge {
            return Err(line
                .error("this holds from the start, so it cannot rest on knowledge; use `fact:`"));
        }
        let (allowed, fault) = &self.allowed;
        self.allowed = (allowed.and(&truth), fault.or(&notes.fault.only_where(allowed)));
        self.conditions.push((line.clone(), truth));
        Ok(())
    }

    pub(super) fn constant(&mut self, expression: &Expression) -> Result<i64> {
        let (number, notes) =
            Translation::new(&mut self.state, None).separately(|it| it.number(expression))?;
        self.check_constant(&expression.span, std::slice::from_ref(&number), &notes)?;
        Ok(number.extremes().0)
    }

    pub(super) fn check_constant(&self, span: &Span, parts: &[Term], notes: &Notes) -> Result<()> {
        self.state.check_constant(&notes.fault)?;
        let varies = |term: &Term| term.constant().is_none();
        if notes.rests_on_knowledge || varies(&notes.fault.occurs()) || parts.iter().any(varies) {
            return Err(span.error(format!("`{}` must be a constant here", span.quoted())));
        }
        Ok(())
    }
}
