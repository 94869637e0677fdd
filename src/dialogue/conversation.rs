//! A [`Conversation`] plays a dialogue one statement at a time, and tells which worlds survive
//! each.

use super::error::Result;
use super::explanation::{Explanation, Remark};
use super::language::parse_list;
use super::language::syntax::{Expression, Line, LineKind};
use super::meaning::{DryRun, ScriptStep, State};
use super::{Dialogue, Table, Value};

/// A statement that has been heard.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Step {
    /// Its line in the file, counted from 1.
    pub line: usize,
    /// Its text, without comments.
    pub text: String,
    /// How many worlds survive it.
    pub worlds: u64,
    /// Why the world being followed survives it, or does not.
    #[doc(hidden)]
    pub remarks: Vec<Remark>,
}

/// A dialogue at the start, or just after one of its statements.
pub struct Conversation<'a> {
    dialogue: &'a Dialogue,
    state: State,
    script: Vec<ScriptStep<'a>>,
    next: usize,
    /// For each round of `repeat until` under way, how things stood at its start.
    rounds: Vec<(u64, usize)>,
    /// How many lines those rounds have played again.
    replayed: u64,
    wanted: Vec<&'a Expression>,
    explanation: Option<Explanation>,
}

impl<'a> Conversation<'a> {
    pub(super) fn begin(dialogue: &'a Dialogue) -> Result<Self> {
        let mut dry_run = DryRun::new(dialogue)?;
        dry_run.find_worlds()?;
        let DryRun { state, script, wanted, .. } = dry_run;
        let mut conversation = Conversation {
            dialogue,
            state,
            script,
            next: 0,
            rounds: Vec::new(),
            replayed: 0,
            wanted,
            explanation: None,
        };
        conversation.prepare()?;
        Ok(conversation)
    }

    /// Hears the next statement, and plays the `let` and `sees` lines after it. Returns `None` at the end.
    pub fn advance(&mut self) -> Result<Option<Step>> {
        let Some(&ScriptStep::Play(line)) = self.script.get(self.next) else { return Ok(None) };
        self.next += 1;
        let claims = self.state.play(line)?.unwrap_or_default();
        let remarks =
            self.explanation.as_mut().map(|it| it.hear(&self.state, &claims)).unwrap_or_default();
        drop(claims);
        self.prepare()?;
        Ok(Some(Step {
            line: line.span.line,
            text: line.span.quoted(),
            worlds: self.worlds(),
            remarks,
        }))
    }

    /// Plays the lines up to the next statement.
    fn prepare(&mut self) -> Result<()> {
        while let Some(&step) = self.script.get(self.next) {
            match step {
                ScriptStep::Play(line) if is_statement(line) => return Ok(()),
                ScriptStep::Play(line) => drop(self.state.play(line)?),
                ScriptStep::OpenRound => self.rounds.push(self.state.progress()),
                ScriptStep::CloseRound(opening, span) => {
                    if self.rounds.pop() != Some(self.state.progress()) {
                        self.replayed += (self.next - opening - 1) as u64;
                        if self.replayed > self.dialogue.limits.repeats {
                            return Err(self.dialogue.limits.too_many_repeats().at(span));
                        }
                        self.next = opening;
                        continue;
                    }
                }
            }
            self.next += 1;
        }
        self.state.check_sights()
    }

    /// How many statements are still to come, if no `repeat until` goes round again.
    pub fn statements_left(&self) -> usize {
        let steps = self.script.iter().skip(self.next);
        steps.filter(|step| matches!(step, ScriptStep::Play(line) if is_statement(line))).count()
    }

    /// How many worlds survive.
    pub fn worlds(&self) -> u64 {
        self.state.worlds.count()
    }

    /// The surviving worlds, of which the first `most` are listed.
    pub fn survivors(&self, most: usize) -> Table {
        self.state.survivors(most)
    }

    /// The surviving worlds in which something, such as `"Peter knows"`, is true. The first `most` are listed.
    pub fn survivors_where(&mut self, condition: &str, most: usize) -> Result<Table> {
        let conditions = self.read(condition)?;
        self.state.survivors_where(&conditions, most)
    }

    /// The greatest number that an expression comes to in the surviving worlds, if there are any.
    pub fn greatest(&mut self, expression: &str) -> Result<Option<i64>> {
        // Rows ascend, and `-1 - n` turns the order round without ever overflowing.
        let least = self.find(&format!("-1 - ({expression})"), 1)?.rows.concat().pop();
        Ok(if let Some(Value::Number(least)) = least { Some(-1 - least) } else { None })
    }

    /// The different values that some expressions, such as `"x, x * y"`, take in the surviving
    /// worlds. The first `most` are listed.
    pub fn find(&mut self, expressions: &str, most: usize) -> Result<Table> {
        let expressions = self.read(expressions)?;
        self.state.find(&expressions.iter().collect::<Vec<_>>(), most)
    }

    fn read(&self, expressions: &str) -> Result<Vec<Expression>> {
        parse_list(expressions, self.state.names(), self.dialogue.limits)
    }

    /// Hears any statements that are left, and gives the solutions. The first `most` are listed.
    pub fn solutions(&mut self, most: usize) -> Result<Table> {
        while self.advance()?.is_some() {}
        if self.wanted.is_empty() {
            Ok(self.survivors(most))
        } else {
            self.state.find(&self.wanted, most)
        }
    }

    /// From now on, explains each statement for one world, given as `x = 4, y = 13`. Returns what
    /// there is to say about that world now.
    #[doc(hidden)]
    pub fn follow(&mut self, world: &str) -> Result<Remark> {
        let (explanation, remark) = Explanation::new(self.dialogue, &self.state, world)?;
        self.explanation = Some(explanation);
        Ok(remark)
    }
}

fn is_statement(line: &Line) -> bool {
    matches!(line.kind, LineKind::Statement { .. })
}
