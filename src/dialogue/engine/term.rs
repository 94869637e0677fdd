//! A [`Term`] is an expression for an integer or a truth that depends on the world, such as
//! `x * y`.

use std::sync::Arc;

use super::arithmetic::Arithmetic;
use super::bounds::Bounds;
use super::measure::Measure;
use super::memory::{Held, MemoryInUse, table_bytes};
use super::worlds::Worlds;
use crate::exact::primes::is_prime;

pub type Dictionary = foldhash::HashMap<i64, i64>;

pub struct Entries {
    pub dictionary: Dictionary,
    /// They cover zero and every entry.
    bounds: Bounds,
    _held: Held,
}

#[derive(Clone)]
pub enum Operation {
    Number(i64),
    /// How far along one dimension of the grid the world lies.
    Position(usize),
    /// The entry of a list at a position.
    Entry(Arc<[i64]>),
    /// The entry of a dictionary, or zero.
    LookUp(Arc<Entries>),
    Arithmetic(Arithmetic),
    Measure(Measure),
    /// 1 for a truth that holds, and otherwise 0.
    Indicator,

    Truth(bool),
    Among(Worlds),
    Overflows(Arithmetic),
    Less,
    Equal,
    Prime,
    Not,
    And,
    Or,
}

impl Operation {
    pub fn look_up(dictionary: Dictionary, account: &MemoryInUse) -> Operation {
        let bounds = Bounds::around(dictionary.values().copied().chain([0]));
        let _held = account.hold(table_bytes::<[i64; 2]>(dictionary.capacity()));
        Operation::LookUp(Arc::new(Entries { dictionary, bounds, _held }))
    }

    pub fn gives_truth(&self) -> bool {
        use Operation::{Arithmetic, Entry, Indicator, LookUp, Measure, Number, Position};
        !matches!(
            self,
            Number(_) | Position(_) | Entry(_) | LookUp(_) | Arithmetic(_) | Measure(_) | Indicator
        )
    }

    /// Bounds on the result, from those on the operands. A position's operand is the position.
    pub fn bounds(&self, a: Bounds, b: Bounds) -> Bounds {
        match self {
            Operation::Number(value) => Bounds::exactly(*value),
            Operation::Truth(truth) => Bounds::exactly((*truth).into()),
            Operation::Position(_) | Operation::Indicator => a,
            Operation::Entry(list) => {
                Bounds::around(list[a.low as usize..=a.high as usize].iter().copied())
            }
            Operation::LookUp(entries) => entries.bounds,
            Operation::Arithmetic(arithmetic) => arithmetic.bounds(a, b),
            Operation::Measure(measure) => measure.bounds(a),
            Operation::Overflows(arithmetic) => arithmetic.overflow_bounds(a, b),
            Operation::Among(_) => Bounds::EITHER,
            Operation::Less => Bounds::truth(a.high < b.low, a.low >= b.high),
            Operation::Equal => {
                Bounds::truth(a == b && a.only().is_some(), a.high < b.low || b.high < a.low)
            }
            Operation::Prime => {
                a.only().map_or(Bounds::EITHER, |n| Bounds::exactly(is_prime(n).into()))
            }
            Operation::Not => Bounds { low: 1 - a.high, high: 1 - a.low },
            Operation::And => Bounds { low: a.low & b.low, high: a.high & b.high },
            Operation::Or => Bounds { low: a.low | b.low, high: a.high | b.high },
        }
    }
}

/// Terms share their parts, and keep alive the sets and dictionaries that they mention.
#[derive(Clone)]
pub struct Term(Arc<Node>);

struct Node {
    operation: Operation,
    operands: Vec<Term>,
    bounds: Bounds,
    depth: usize,
}

/// A long sum is a deep term, which must not be dropped by recursion.
impl Drop for Node {
    fn drop(&mut self) {
        while let Some(Term(operand)) = self.operands.pop() {
            if let Some(mut orphan) = Arc::into_inner(operand) {
                self.operands.append(&mut orphan.operands);
            }
        }
    }
}

impl Term {
    /// Whatever its bounds pin down becomes a constant.
    fn new(operation: Operation, operands: Vec<Term>, bounds: Bounds) -> Term {
        let (operation, operands) = match bounds.only() {
            Some(value) if operation.gives_truth() => (Operation::Truth(value == 1), Vec::new()),
            Some(value) => (Operation::Number(value), Vec::new()),
            None => (operation, operands),
        };
        let depth = operands.iter().map(|operand| operand.depth() + 1).max().unwrap_or(0);
        Term(Arc::new(Node { operation, operands, bounds, depth }))
    }

    pub(super) fn unary(&self, operation: Operation) -> Term {
        let bounds = operation.bounds(self.bounds(), self.bounds());
        Term::new(operation, vec![self.clone()], bounds)
    }

    fn binary(&self, operation: Operation, other: &Term) -> Term {
        let bounds = operation.bounds(self.bounds(), other.bounds());
        Term::new(operation, vec![self.clone(), other.clone()], bounds)
    }

    pub fn number(value: i64) -> Term {
        Term::new(Operation::Number(value), Vec::new(), Bounds::exactly(value))
    }

    pub fn truth(truth: bool) -> Term {
        Term::new(Operation::Truth(truth), Vec::new(), Bounds::exactly(truth.into()))
    }

    /// The position along a dimension, from zero to `last`.
    pub fn position(dimension: usize, last: i64) -> Term {
        Term::new(Operation::Position(dimension), Vec::new(), Bounds { low: 0, high: last })
    }

    pub fn among(worlds: Worlds) -> Term {
        Term::new(Operation::Among(worlds), Vec::new(), Bounds::EITHER)
    }

    pub fn entry_of(&self, list: Vec<i64>) -> Term {
        self.unary(Operation::Entry(list.into()))
    }

    /// For a dictionary that the text spells out, and so is too small to account for.
    pub fn look_up(&self, dictionary: Dictionary) -> Term {
        self.unary(Operation::look_up(dictionary, &MemoryInUse::default()))
    }

    pub fn apply(&self, arithmetic: Arithmetic, other: &Term) -> Term {
        match (self.constant(), arithmetic, other.constant()) {
            (Some(0), Arithmetic::Add, _) | (Some(1), Arithmetic::Multiply, _) => other.clone(),
            (_, Arithmetic::Add | Arithmetic::Subtract, Some(0)) => self.clone(),
            (_, Arithmetic::Multiply, Some(1)) => self.clone(),
            (_, Arithmetic::Max, _) if self.bounds().low >= other.bounds().high => self.clone(),
            (_, Arithmetic::Max, _) if other.bounds().low >= self.bounds().high => other.clone(),
            _ => self.binary(Operation::Arithmetic(arithmetic), other),
        }
    }

    pub fn overflows(&self, arithmetic: Arithmetic, other: &Term) -> Term {
        self.binary(Operation::Overflows(arithmetic), other)
    }

    pub fn indicator(&self) -> Term {
        self.unary(Operation::Indicator)
    }

    pub fn less(&self, other: &Term) -> Term {
        self.binary(Operation::Less, other)
    }

    pub fn equals(&self, other: &Term) -> Term {
        self.binary(Operation::Equal, other)
    }

    pub fn is(&self, value: i64) -> Term {
        self.equals(&Term::number(value))
    }

    pub fn measure(&self, measure: Measure) -> Term {
        self.unary(Operation::Measure(measure))
    }

    pub fn is_prime(&self) -> Term {
        self.unary(Operation::Prime)
    }

    pub fn not(&self) -> Term {
        match self.operation() {
            Operation::Not => self.operands()[0].clone(),
            _ => self.unary(Operation::Not),
        }
    }

    pub fn and(&self, other: &Term) -> Term {
        match (self.constant(), other.constant()) {
            (Some(1), _) => other.clone(),
            (_, Some(1)) => self.clone(),
            _ => self.binary(Operation::And, other),
        }
    }

    pub fn or(&self, other: &Term) -> Term {
        match (self.constant(), other.constant()) {
            (Some(0), _) => other.clone(),
            (_, Some(0)) => self.clone(),
            _ => self.binary(Operation::Or, other),
        }
    }

    /// The value, if it is the same in every world.
    pub fn constant(&self) -> Option<i64> {
        self.bounds().only()
    }

    /// The least and the greatest value that it could have.
    pub fn extremes(&self) -> (i64, i64) {
        (self.bounds().low, self.bounds().high)
    }

    /// The same for two terms exactly when one is a clone of the other.
    pub(super) fn identity(&self) -> usize {
        Arc::as_ptr(&self.0).addr()
    }

    pub(super) fn depth(&self) -> usize {
        self.0.depth
    }

    pub(super) fn bounds(&self) -> Bounds {
        self.0.bounds
    }

    pub(super) fn operation(&self) -> &Operation {
        &self.0.operation
    }

    pub(super) fn operands(&self) -> &[Term] {
        &self.0.operands
    }
}
