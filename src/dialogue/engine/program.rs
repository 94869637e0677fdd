//! Compiles terms into a list of instructions for the `machine`. One that depends only on the row,
//! or on the column, is not run for every world.

use foldhash::{HashMap, HashSet};

use super::bounds::Bounds;
use super::grid::{ROWS, Region, WorldGrid};
use super::term::{Operation, Term};

/// What a value varies with. Within a tile, only `World` values are computed for every strip.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Stage {
    Constant,
    Row,
    Column,
    World,
}

/// An instruction's result goes to the register with its own number.
pub struct Instruction {
    /// Without an operation, it spreads one row's value across the strip.
    pub operation: Option<Operation>,
    pub operands: [usize; 2],
    pub gives_truth: bool,
    pub stage: Stage,
    pub bounds: Bounds,
}

#[derive(Default)]
pub struct Program {
    pub instructions: Vec<Instruction>,
    /// The register of each term that was asked for.
    pub outputs: Vec<usize>,
    spreads: HashMap<usize, usize>,
}

impl Program {
    pub fn new(terms: &[Term], grid: &WorldGrid) -> Program {
        let mut program = Program::default();
        let mut registers: HashMap<usize, usize> = HashMap::default();
        let mut pending: Vec<&Term> = terms.iter().collect();
        while let Some(&term) = pending.last() {
            let register = |term: &Term| registers.get(&term.identity()).copied();
            if register(term).is_some() {
                pending.pop();
            } else if let Some(unfolded) = grid.unfolded(term) {
                match register(unfolded) {
                    Some(at) => drop(registers.insert(term.identity(), at)),
                    None => pending.push(unfolded),
                }
            } else if let Some(operand) = term.operands().iter().find(|o| register(o).is_none()) {
                pending.push(operand);
            } else {
                let ends = [term.operands().first(), term.operands().last()];
                let operands = ends.map(|operand| operand.and_then(register).unwrap_or(0));
                registers.insert(term.identity(), program.add(term, operands, grid));
            }
        }
        program.outputs = terms.iter().map(|t| program.spread(registers[&t.identity()])).collect();
        program
    }

    fn add(&mut self, term: &Term, mut operands: [usize; 2], grid: &WorldGrid) -> usize {
        let operation = term.operation().clone();
        let stage = match operation {
            Operation::Number(_) | Operation::Truth(_) => Stage::Constant,
            Operation::Position(at) if grid.dimensions[at].axis == ROWS => Stage::Row,
            Operation::Position(_) => Stage::Column,
            Operation::Among(_) => Stage::World,
            _ => match operands.map(|operand| self.instructions[operand].stage) {
                [Stage::Constant, stage] | [stage, Stage::Constant] => stage,
                [first, second] if first == second => first,
                // Arithmetic takes a row's value as it is, and saves spreading it.
                _ if matches!(operation, Operation::Arithmetic(_)) => Stage::World,
                _ => {
                    operands = operands.map(|operand| self.spread(operand));
                    Stage::World
                }
            },
        };
        let (gives_truth, bounds) = (operation.gives_truth(), term.bounds());
        self.instructions.push(Instruction {
            operation: Some(operation),
            operands,
            gives_truth,
            stage,
            bounds,
        });
        self.instructions.len() - 1
    }

    /// A register that holds this one's value for each world of a strip.
    fn spread(&mut self, register: usize) -> usize {
        let Instruction { stage: Stage::Row, gives_truth, bounds, .. } =
            self.instructions[register]
        else {
            return register;
        };
        *self.spreads.entry(register).or_insert_with(|| {
            let (operands, stage) = ([register; 2], Stage::World);
            self.instructions.push(Instruction {
                operation: None,
                operands,
                gives_truth,
                stage,
                bounds,
            });
            self.instructions.len() - 1
        })
    }

    /// Truths about the row alone, each with the value that it must have for the first output to hold.
    pub fn row_conditions(&self) -> Vec<(usize, bool)> {
        let (mut conditions, mut pending) = (Vec::new(), vec![(self.outputs[0], true)]);
        let mut met = HashSet::default();
        while let Some((register, wanted)) = pending.pop() {
            let Instruction { operation, operands: [a, b], stage, .. } =
                &self.instructions[register];
            match (operation, wanted) {
                _ if !met.insert((register, wanted)) => {}
                _ if *stage == Stage::Row => conditions.push((register, wanted)),
                (None, _) => pending.push((*a, wanted)),
                (Some(Operation::Not), _) => pending.push((*a, !wanted)),
                (Some(Operation::And), true) | (Some(Operation::Or), false) => {
                    pending.extend([(*a, wanted), (*b, wanted)])
                }
                _ => {}
            }
        }
        conditions
    }

    pub fn stage(&self, stages: &[Stage]) -> Vec<usize> {
        let numbers = 0..self.instructions.len();
        numbers.filter(|&number| stages.contains(&self.instructions[number].stage)).collect()
    }

    /// Bounds on the first output within some rows and columns. `bounds` is room to work in.
    pub fn bounds(&self, grid: &WorldGrid, region: &Region, bounds: &mut Vec<Bounds>) -> Bounds {
        /// A stretch of a list any longer is not worth reading for its extremes.
        const MOST_ENTRIES: u128 = 256;
        bounds.clear();
        for instruction in &self.instructions {
            let [a, b] = instruction.operands.map(|at| *bounds.get(at).unwrap_or(&Bounds::EITHER));
            bounds.push(match &instruction.operation {
                None => a,
                Some(Operation::Position(dimension)) => grid.bounds(*dimension, region),
                Some(Operation::Entry(_)) if a.width() > MOST_ENTRIES => instruction.bounds,
                Some(operation) => operation.bounds(a, b),
            });
        }
        bounds[self.outputs[0]]
    }
}
