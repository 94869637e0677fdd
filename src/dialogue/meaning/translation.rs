//! Translates an expression's syntax into a quantity, and checks its types on the way.

use itertools::Itertools;

use super::faults::Fault;
use super::quantity::{Atom, Quantity, kind, tag};
use super::reason::Reason;
use super::state::{MOST_VALUES, State};
use crate::dialogue::engine::{Arithmetic, Term};
use crate::dialogue::error::{Error, Result, Span, unknown};
use crate::dialogue::language::syntax::{Connective, Expression, Form, Item, Object, Relation};

/// In a set of more constants than this, a number is looked up and not compared with each.
const FEW_MEMBERS: usize = 8;

/// What comes with a quantity, besides its value.
#[derive(Clone, Default)]
pub struct Notes {
    pub fault: Fault,
    pub reasons: Vec<Reason>,
    /// Whether it rests on knowledge, and so has no value in the worlds already removed.
    pub rests_on_knowledge: bool,
    /// How many `let` names deep its reasons go.
    pub lets: usize,
}

pub struct Translation<'a> {
    pub state: &'a mut State,
    pub speaker: Option<&'a Span>,
    /// Whether this is inside a "knew".
    pub past: bool,
    /// Whether the next expression is a whole statement, or is joined to the rest by `and` alone.
    pub asserted: bool,
    pub notes: Notes,
}

impl<'a> Translation<'a> {
    pub fn new(state: &'a mut State, speaker: Option<&'a Span>) -> Self {
        Translation { state, speaker, past: false, asserted: false, notes: Notes::default() }
    }

    /// Translates something, and returns its fault and reasons instead of adding them to the notes.
    pub fn separately<T>(
        &mut self,
        translate: impl FnOnce(&mut Self) -> Result<T>,
    ) -> Result<(T, Notes)> {
        let outer = std::mem::take(&mut self.notes);
        let translated = translate(self)?;
        let inner = std::mem::replace(&mut self.notes, outer);
        self.notes.rests_on_knowledge |= inner.rests_on_knowledge;
        self.notes.lets = self.notes.lets.max(inner.lets);
        Ok((translated, inner))
    }

    pub fn add_fault(&mut self, fault: &Fault) {
        self.notes.fault = self.notes.fault.or(fault);
    }

    pub(super) fn fail_where(&mut self, truth: &Term, span: &Span, problem: &str) {
        let fault = self.state.fault(truth, span, problem);
        self.add_fault(&fault);
    }

    pub fn quantity(&mut self, expression: &Expression) -> Result<Quantity> {
        let (span, asserted) = (&expression.span, std::mem::take(&mut self.asserted));
        Ok(match &expression.form {
            Form::Number(number) => Quantity::number(Term::number(*number)),
            Form::Truth(truth) => Quantity::Truth(Term::truth(*truth)),
            Form::None => Quantity::tagged(kind::NONE, tag::NONE),
            Form::Name(name) => self.name(name)?,
            Form::Tuple(members) => self.tuple(members, span)?,
            Form::Negative(operand) => {
                let operand = self.number(operand)?;
                Quantity::number(self.calculate(
                    &Term::number(0),
                    Arithmetic::Subtract,
                    &operand,
                    span,
                ))
            }
            Form::Arithmetic(first, rest) => Quantity::number(self.arithmetic(first, rest)?),
            Form::Comparison(first, rest) => Quantity::Truth(self.comparison(first, rest)?),
            Form::Member(element, set) => Quantity::Truth(self.member(element, set)?),
            Form::Not(denied) => Quantity::Truth(self.truth(denied)?.not()),
            Form::Joined(connective, clauses) => {
                Quantity::Truth(self.joined(*connective, clauses, asserted)?)
            }
            Form::Call(function, arguments) => self.call(*function, arguments, span)?,
            Form::Likeliest(agent, candidates) => self.likeliest(agent, candidates)?,
            Form::Knowledge(knowledge) => Quantity::Truth(self.knowledge(knowledge, span)?),
        })
    }

    pub fn number(&mut self, expression: &Expression) -> Result<Term> {
        let quantity = self.quantity(expression)?;
        self.as_number(&quantity, &expression.span)
    }

    fn as_number(&mut self, quantity: &Quantity, span: &Span) -> Result<Term> {
        match quantity {
            Quantity::Atom(atom) if atom.kinds & kind::NUMBER != 0 => {
                if atom.kinds != kind::NUMBER {
                    let problem = format!("`{}` is not a number", span.quoted());
                    self.fail_where(&atom.tag.is(tag::NUMBER).not(), span, &problem);
                }
                Ok(atom.number.clone())
            }
            other => Err(mismatch(span, "a number", other)),
        }
    }

    pub fn truth(&mut self, expression: &Expression) -> Result<Term> {
        match self.quantity(expression)? {
            Quantity::Truth(truth) => Ok(truth),
            Quantity::Atom(Atom { kinds, tag, .. }) if kinds & kind::TRUTH != 0 => {
                if kinds != kind::TRUTH {
                    let problem =
                        format!("`{}` is neither true nor false", expression.span.quoted());
                    self.fail_where(
                        &tag.is(tag::TRUE).or(&tag.is(tag::FALSE)).not(),
                        &expression.span,
                        &problem,
                    );
                }
                Ok(tag.is(tag::TRUE))
            }
            other => Err(mismatch(&expression.span, "something true or false", &other)),
        }
    }

    fn name(&mut self, span: &Span) -> Result<Quantity> {
        let name = span.text();
        let Some(binding) = self.state.names.get(name) else {
            if self.state.agents.contains_key(name) || name == "I" {
                return Err(
                    span.error(format!("`{name}` is an agent, so a form of `know` must follow"))
                );
            }
            return Err(span.error(unknown(
                "name",
                name,
                self.state.names.keys().map(String::as_str),
            )));
        };
        if self.past
            && binding.notes.rests_on_knowledge
            && binding.statements_made == self.state.statements_made
        {
            let message = format!("`{name}` had no value before the previous statement");
            return Err(span.error(message));
        }
        self.notes.fault = self.notes.fault.or(&binding.notes.fault);
        self.notes.reasons.extend_from_slice(&binding.notes.reasons);
        self.notes.rests_on_knowledge |= binding.notes.rests_on_knowledge;
        self.notes.lets = self.notes.lets.max(binding.notes.lets);
        Ok(binding.quantity.clone())
    }

    fn tuple(&mut self, members: &[Expression], span: &Span) -> Result<Quantity> {
        let tuple =
            Quantity::Tuple(members.iter().map(|member| self.quantity(member)).try_collect()?);
        if tuple.size() > MOST_VALUES {
            return Err(span.error(format!("a tuple can hold at most {MOST_VALUES} values")));
        }
        Ok(tuple)
    }

    fn arithmetic(
        &mut self,
        first: &Expression,
        rest: &[(Arithmetic, Expression)],
    ) -> Result<Term> {
        rest.iter().try_fold(self.number(first)?, |result, (arithmetic, next)| {
            let operand = self.number(next)?;
            Ok(self.calculate(&result, *arithmetic, &operand, &first.span.through(&next.span)))
        })
    }

    pub(super) fn calculate(
        &mut self,
        a: &Term,
        arithmetic: Arithmetic,
        b: &Term,
        span: &Span,
    ) -> Term {
        if matches!(arithmetic, Arithmetic::Divide | Arithmetic::Remainder) {
            self.fail_where(&b.is(0), span, "division by zero");
        }
        if arithmetic == Arithmetic::Power {
            self.fail_where(&b.less(&Term::number(0)), span, "the exponent is negative");
        }
        self.fail_where(
            &a.overflows(arithmetic, b),
            span,
            "overflow: the result does not fit in 64 bits",
        );
        a.apply(arithmetic, b)
    }

    /// `a < b < c` is `a < b and b < c`.
    fn comparison(&mut self, first: &Expression, rest: &[(Relation, Expression)]) -> Result<Term> {
        let (mut left, mut all) = ((self.quantity(first)?, &first.span), Term::truth(true));
        for (relation, next) in rest {
            let ((right, truth), notes) = self.separately(|it| {
                let right = (it.quantity(next)?, &next.span);
                let (a, b) = ((&left.0, left.1), (&right.0, right.1));
                let truth = match relation {
                    Relation::Equal => equal(a, b)?,
                    Relation::Unequal => equal(a, b)?.not(),
                    Relation::Less => it.less(a, b)?,
                    Relation::Greater => it.less(b, a)?,
                    Relation::AtMost => it.less(b, a)?.not(),
                    Relation::AtLeast => it.less(a, b)?.not(),
                };
                Ok((right, truth))
            })?;
            self.add_fault(&notes.fault.only_where(&all));
            self.notes.reasons.extend(notes.reasons);
            (left, all) = (right, all.and(&truth));
        }
        Ok(all)
    }

    /// Tuples are ordered as words are in a dictionary.
    fn less(&mut self, a: (&Quantity, &Span), b: (&Quantity, &Span)) -> Result<Term> {
        let (Quantity::Tuple(these), Quantity::Tuple(those)) = (a.0, b.0) else {
            return Ok(self.as_number(a.0, a.1)?.less(&self.as_number(b.0, b.1)?));
        };
        equal(a, b)?;
        these.iter().zip(those).try_rfold(Term::truth(false), |later, (this, that)| {
            let (this, that) = ((this, a.1), (that, b.1));
            Ok(self.less(this, that)?.or(&equal(this, that)?.and(&later)))
        })
    }

    fn member(&mut self, element: &Expression, set: &[Item]) -> Result<Term> {
        let quantity = self.quantity(element)?;
        let (mut any, mut constants) = (Term::truth(false), Vec::new());
        let plain = |quantity: &Quantity| quantity.atom().filter(|atom| atom.kinds == kind::NUMBER);
        let looked_up =
            plain(&quantity).filter(|_| set.len() > FEW_MEMBERS).map(|atom| atom.number);
        for Item { first, last } in set {
            if let Some(last) = last {
                let number = self.as_number(&quantity, &element.span)?;
                let outside =
                    number.less(&self.number(first)?).or(&self.number(last)?.less(&number));
                any = any.or(&outside.not());
                continue;
            }
            let member = self.quantity(first)?;
            match plain(&member).and_then(|atom| atom.number.constant()) {
                Some(constant) if looked_up.is_some() => constants.push((constant, 1)),
                _ => any = any.or(&equal((&quantity, &element.span), (&member, &first.span))?),
            }
        }
        Ok(match looked_up {
            Some(number) => any.or(&number.look_up(constants.into_iter().collect()).is(1)),
            None => any,
        })
    }

    /// A clause is only reached, and can only be at fault, where those before it leave the matter open.
    fn joined(
        &mut self,
        connective: Connective,
        clauses: &[Expression],
        asserted: bool,
    ) -> Result<Term> {
        let asserted = asserted && connective == Connective::And;
        let (mut open, mut parts) = (Term::truth(true), Vec::new());
        for (at, clause) in clauses.iter().enumerate() {
            self.asserted = asserted;
            let translated = self.separately(|it| it.truth(clause));
            let (truth, notes) = translated.map_err(|error| offer_list(error, &clauses[..=at]))?;
            self.add_fault(&notes.fault.only_where(&open));
            open =
                open.and(&if connective == Connective::And { truth.clone() } else { truth.not() });
            parts.push((clause.span.clone(), truth, notes.reasons));
        }
        for (first, second) in clauses.iter().tuple_windows() {
            self.refuse_unclear_reach(first, second, asserted)?;
        }
        self.notes.reasons.push(Reason::Joined(connective, parts.into()));
        Ok(if connective == Connective::And { open } else { open.not() })
    }
}

/// Adds to the error in the last clause of `I know x and y` the way to say it.
fn offer_list(mut error: Error, clauses: &[Expression]) -> Error {
    if let [.., Expression { form: Form::Knowledge(known), .. }, last] = clauses
        && let (Object::Value(first) | Object::Bare(first), Form::Name(_)) =
            (&known.object, &last.form)
    {
        let both = format!("{}, {}", first.span.quoted(), last.span.quoted());
        error.message += &format!("; to speak of knowing both, write `{both}`");
    }
    error
}

pub fn equal((a, a_span): (&Quantity, &Span), (b, b_span): (&Quantity, &Span)) -> Result<Term> {
    a.equals(b).ok_or_else(|| {
        let (first, second) = (a_span.quoted(), b_span.quoted());
        let (this, that) = (a.description(), b.description());
        b_span.error(format!("type mismatch: `{first}` is {this}, but `{second}` is {that}"))
    })
}

pub fn mismatch(span: &Span, expected: &str, found: &Quantity) -> Error {
    let (text, found) = (span.quoted(), found.description());
    span.error(format!("type mismatch: expected {expected}, but `{text}` is {found}"))
}
