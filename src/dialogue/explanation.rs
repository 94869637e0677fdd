//! Explains, for one chosen world, why it survives each statement or is ruled out by it.

use itertools::Itertools;

use super::Dialogue;
use super::engine::{Term, Worlds};
use super::error::{Error, Result, unknown};
use super::language::parse_list;
use super::language::syntax::{Connective, Form, Relation};
use super::meaning::{DryRun, KnowledgeQuery, Question, Reason, Spoken, State};

/// A statement's explanation stops after this many remarks.
const MOST_REMARKS: usize = 40;

/// One sentence of an explanation. It gives a reason for the last one that is less deep.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Remark {
    /// How far it is indented.
    pub depth: usize,
    /// The sentence.
    pub text: String,
}

pub struct Explanation {
    /// The set of the one world being followed, while it survives.
    world: Option<Worlds>,
}

impl Explanation {
    /// Finds the world that some assignments name, or says why there is no such world.
    pub fn new(dialogue: &Dialogue, state: &State, assignments: &str) -> Result<(Self, Remark)> {
        let mut dry_run = DryRun::new(dialogue)?;
        // A place in the assignments would be taken for a place in the dialogue.
        let named =
            named(dialogue, &mut dry_run.state, assignments).map_err(|e| Error::new(e.message))?;
        let matching = state.space.filter(&state.worlds, &named);
        let text = match matching.count() {
            0 => exclusion(&mut dry_run, &named, assignments)?,
            1 => format!("following {}", state.describe(&matching)),
            count => {
                let names = state.variables.iter().map(|(name, _)| name).join(", ");
                return Err(Error::new(format!(
                    "{count} worlds have {assignments}; give a value to each of {names}"
                )));
            }
        };
        Ok((Explanation { world: matching.first() }, Remark { depth: 0, text }))
    }

    /// Explains the statement that has just been heard.
    pub fn hear(&mut self, state: &State, claims: &[Spoken]) -> Vec<Remark> {
        let Some(world) = self.world.take() else { return Vec::new() };
        let survives = !world.within(&state.worlds).is_empty();
        let mut explainer = Explainer { state, remarks: Vec::new() };
        let deciding = |claim: &&Spoken| state.space.holds_in(&world, &claim.truth) == survives;
        let verdict = if survives {
            "survives: this is true there"
        } else if claims.iter().filter(deciding).any(|claim| claim.is_claim) {
            "is removed: this is false there"
        } else {
            "is removed: the speaker does not know this there"
        };
        explainer.say(0, format!("{} {verdict}", state.describe(&world)));
        for claim in claims.iter().filter(deciding) {
            explainer.reasons(&claim.reasons, &world, 1);
        }
        self.world = survives.then_some(world);
        explainer.remarks
    }
}

/// The truth that all the assignments hold.
fn named(dialogue: &Dialogue, state: &mut State, assignments: &str) -> Result<Term> {
    let mut all = Term::truth(true);
    for assignment in parse_list(assignments, Vec::new(), dialogue.limits)? {
        let name = match &assignment.form {
            Form::Comparison(name, rest) if matches!(rest[..], [(Relation::Equal, _)]) => {
                name.span.text()
            }
            _ => return Err(Error::new("expected a world like `x=4,y=13`")),
        };
        let variables = || state.variables.iter().map(|(name, _)| name.as_str());
        if !variables().contains(&name) {
            return Err(Error::new(unknown("variable", name, variables())));
        }
        all = all.and(&state.truth_of_variables(&assignment)?);
    }
    Ok(all)
}

/// Why no world has these values.
fn exclusion(dry_run: &mut DryRun, named: &Term, assignments: &str) -> Result<String> {
    dry_run.populate(named)?;
    let State { space, worlds, .. } = &dry_run.state;
    let mut left = worlds.clone();
    let excluding =
        dry_run.conditions.iter().filter(|_| !worlds.is_empty()).find(|(_, condition)| {
            left = space.filter(&left, condition);
            left.is_empty()
        });
    Ok(match excluding {
        Some((line, _)) => format!(
            "no world has {assignments}: line {} rules it out, `{}`",
            line.line,
            line.quoted()
        ),
        None => format!("no world has {assignments}: it lies outside the variables' values"),
    })
}

struct Explainer<'a> {
    state: &'a State,
    remarks: Vec<Remark>,
}

impl Explainer<'_> {
    fn say(&mut self, depth: usize, text: String) {
        match self.remarks.len() {
            ..MOST_REMARKS => self.remarks.push(Remark { depth, text }),
            MOST_REMARKS => self.remarks.push(Remark { depth, text: "and so on".into() }),
            _ => {}
        }
    }

    fn reasons(&mut self, reasons: &[Reason], world: &Worlds, depth: usize) {
        for reason in reasons {
            if self.remarks.len() <= MOST_REMARKS {
                self.reason(reason, world, depth);
            }
        }
    }

    fn reason(&mut self, reason: &Reason, world: &Worlds, depth: usize) {
        match reason {
            Reason::Knowledge(query) => self.knowledge(query, world, depth),
            Reason::Named(name, quantity, reasons) => {
                let value = self.state.value_in(world, quantity);
                self.say(depth, format!("{} is {value}, from line {}", name.text(), name.line));
                self.reasons(reasons, world, depth + 1);
            }
            Reason::Joined(connective, clauses) => {
                // One clause can settle the matter. Otherwise it takes them all.
                let settling = *connective == Connective::Or;
                let first = clauses
                    .iter()
                    .position(|(_, truth, _)| self.state.space.holds_in(world, truth) == settling);
                let truth = first.is_some() == settling;
                for (span, _, reasons) in first.map_or(&clauses[..], |at| &clauses[at..=at]) {
                    self.say(depth, format!("`{}` is {truth}", span.quoted()));
                    self.reasons(reasons, world, depth + 1);
                }
            }
        }
    }

    fn knowledge(&mut self, query: &KnowledgeQuery, world: &Worlds, depth: usize) {
        let state = self.state;
        let same = |parts: &[Term]| {
            let values = state.space.values_in(world, parts);
            parts
                .iter()
                .zip(values)
                .fold(Term::truth(true), |all, (part, value)| all.and(&part.is(value)))
        };
        let cell = state.space.filter(&query.worlds, &same(&query.view()));
        let unlike = |truth: &Term| state.space.filter(&cell, &truth.not()).first();
        let mut sights = query.sights.iter().map(|(span, quantity)| {
            let (text, value) = (span.quoted(), state.value_in(world, quantity));
            if text.contains(['=', '<', '>']) {
                format!("({text}) = {value}")
            } else {
                format!("{text} = {value}")
            }
        });
        let sights = if query.sights.is_empty() { "nothing".into() } else { sights.join(", ") };
        let (sees, fits) = if query.past { ("saw", "fitted") } else { ("sees", "fits") };
        let worlds = match cell.count() {
            1 => "only this world".into(),
            count => format!("{count} worlds"),
        };
        let opening = format!("{} {sees} {sights}, which {fits} {worlds}", query.agent);
        let closing = match &query.question {
            Question::World => cell
                .without(world)
                .first()
                .map(|other| format!("another is {}", state.describe(&other))),
            Question::Likeliest(likeliest) => {
                Some(format!("the likeliest value is {}", state.value_in(world, likeliest)))
            }
            Question::Value(span, quantity) => {
                let here = format!("`{}` is {}", span.quoted(), state.value_in(world, quantity));
                Some(match unlike(&same(&quantity.parts())) {
                    Some(other) => format!(
                        "{here} here, but {} at {}",
                        state.value_in(&other, quantity),
                        state.describe(&other)
                    ),
                    None => format!("{here} throughout"),
                })
            }
            Question::That(span, truth, reasons) => {
                let claim = span
                    .as_ref()
                    .map_or("the previous statement".into(), |it| format!("`{}`", it.quoted()));
                if let Some(other) = unlike(truth) {
                    self.say(
                        depth,
                        format!("{opening}; {claim} is false at {}", state.describe(&other)),
                    );
                    return self.reasons(reasons, &other, depth + 1);
                }
                Some(format!("{claim} is true throughout"))
            }
        };
        self.say(depth, [opening].into_iter().chain(closing).join("; "));
    }
}
