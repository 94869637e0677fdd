//! The meaning of a dialogue, spelt out world by world. It shares nothing with the engine.

use std::collections::{BTreeMap, BTreeSet};

use itertools::Itertools;
use verify::dialogue::Value;

#[derive(Clone, Debug)]
pub enum Formula {
    Literal(Value),
    Name(String),
    Tuple(Vec<Formula>),
    Not(Box<Formula>),
    Binary(Box<Formula>, &'static str, Box<Formula>),
    Call(&'static str, Vec<Formula>),
    In(Box<Formula>, Vec<Formula>),
    Likeliest(&'static str, Vec<Formula>),
    Knows { agent: &'static str, past: bool, known: Known },
}

#[derive(Clone, Debug)]
pub enum Known {
    World,
    Value(Box<Formula>),
    That(Box<Formula>),
    Whether(Box<Formula>),
    PreviousStatement,
}

#[derive(Clone, Debug)]
pub enum Line {
    Sees(&'static str, Vec<Formula>),
    Let(String, Formula),
    Says(Vec<&'static str>, Formula),
}

#[derive(Clone, Debug)]
pub struct Script {
    /// Some variables, and the rows of values that they can take together.
    pub domains: Vec<(Vec<&'static str>, Vec<Vec<Value>>)>,
    pub condition: Formula,
    pub lines: Vec<Line>,
    pub wanted: Formula,
}

/// A value for each world, or `None` where there is an error.
type Column = Vec<Option<Value>>;

/// Who saw what, and which worlds survived, at some time.
#[derive(Clone, Default)]
struct Moment {
    alive: Vec<usize>,
    sights: BTreeMap<&'static str, Vec<Column>>,
}

#[derive(Default)]
struct Evaluator {
    size: usize,
    names: BTreeMap<String, Column>,
    now: Moment,
    before: Moment,
    previous_statement: Column,
    speaker: &'static str,
}

/// The number of worlds at each stage and the solutions, unless a surviving world meets an error.
pub fn solve(script: &Script) -> Option<(Vec<u64>, BTreeSet<Value>)> {
    let worlds = script.domains.iter().map(|(_, rows)| rows.clone()).multi_cartesian_product();
    let worlds = worlds.map(|rows| rows.concat()).collect_vec();
    let mut it = Evaluator { size: worlds.len(), ..Evaluator::default() };
    for (at, name) in script.domains.iter().flat_map(|(names, _)| names).enumerate() {
        it.names.insert(name.to_string(), worlds.iter().map(|w| Some(w[at].clone())).collect());
    }
    it.now.alive = (0..it.size).collect();
    it.keep(&it.sound(&script.condition)?);
    let mut counts = vec![it.now.alive.len() as u64];
    for line in &script.lines {
        match line {
            Line::Sees(agent, sights) => {
                let columns = sights.iter().map(|sight| it.column(sight, false)).collect_vec();
                it.now.sights.entry(agent).or_default().extend(columns);
            }
            Line::Let(name, formula) => drop(it.names.insert(name.clone(), it.sound(formula)?)),
            Line::Says(speakers, claim) => {
                let mut all = vec![Some(Value::Truth(true)); it.size];
                for speaker in if speakers.is_empty() { &[""] } else { &speakers[..] } {
                    it.speaker = speaker;
                    let said = it.sound(claim)?;
                    all = all.into_iter().zip(said).map(|(a, b)| binary(a, "and", b)).collect();
                }
                it.before = it.now.clone();
                it.keep(&all);
                it.previous_statement = all;
                counts.push(it.now.alive.len() as u64);
            }
        }
    }
    let found = it.sound(&script.wanted)?;
    Some((counts, it.now.alive.iter().flat_map(|&world| found[world].clone()).collect()))
}

impl Evaluator {
    fn keep(&mut self, truths: &Column) {
        self.now.alive.retain(|&world| truths[world] == Some(Value::Truth(true)));
    }

    /// A column with no error in a surviving world.
    fn sound(&self, formula: &Formula) -> Option<Column> {
        let column = self.column(formula, false);
        self.now.alive.iter().all(|&world| column[world].is_some()).then_some(column)
    }

    fn column(&self, formula: &Formula, past: bool) -> Column {
        let map = |rows: Vec<Option<Vec<Value>>>, rule: &dyn Fn(Vec<Value>) -> Option<Value>| {
            rows.into_iter().map(|row| rule(row?)).collect()
        };
        match formula {
            Formula::Literal(value) => vec![Some(value.clone()); self.size],
            Formula::Name(name) => self.names[name].clone(),
            Formula::Tuple(members) => {
                map(self.rows(members, past), &|row| Some(Value::Tuple(row)))
            }
            Formula::Not(denied) => map(self.rows([&**denied], past), &|row| {
                Some(Value::Truth(row[0] == Value::Truth(false)))
            }),
            Formula::Binary(a, sign, b) => {
                let pairs = self.column(a, past).into_iter().zip(self.column(b, past));
                pairs.map(|(a, b)| binary(a, sign, b)).collect()
            }
            Formula::Call(function, arguments) => {
                map(self.rows(arguments, past), &|row| call(function, &row))
            }
            Formula::In(element, set) => {
                let rows = self.rows([&**element].into_iter().chain(set), past);
                map(rows, &|row| Some(Value::Truth(row[1..].contains(&row[0]))))
            }
            Formula::Likeliest(agent, candidates) => {
                self.by_cell(agent, past, self.rows(candidates, past), |cell| {
                    let counts = cell.into_iter().flat_map(|row| row.into_iter().unique()).counts();
                    let leaders = counts.into_iter().max_set_by_key(|(_, count)| *count);
                    leaders.into_iter().exactly_one().map_or(Value::None, |(value, _)| value)
                })
            }
            Formula::Knows { agent, past: knew, known } => {
                let past = past || *knew;
                let rows = match known {
                    Known::World => vec![Some(Vec::new()); self.size],
                    Known::Value(it) | Known::That(it) | Known::Whether(it) => {
                        self.rows([&**it], past)
                    }
                    Known::PreviousStatement => {
                        self.previous_statement.iter().map(|it| Some(vec![it.clone()?])).collect()
                    }
                };
                self.by_cell(agent, past, rows, |cell| {
                    Value::Truth(match known {
                        Known::World => cell.len() == 1,
                        Known::Value(_) | Known::Whether(_) => cell.iter().all_equal(),
                        _ => cell.iter().all(|row| row[0] == Value::Truth(true)),
                    })
                })
            }
        }
    }

    /// Several columns side by side. An error in one spoils the row.
    fn rows<'a>(
        &self,
        formulas: impl IntoIterator<Item = &'a Formula>,
        past: bool,
    ) -> Vec<Option<Vec<Value>>> {
        let columns = formulas.into_iter().map(|formula| self.column(formula, past)).collect_vec();
        (0..self.size).map(|world| columns.iter().map(|it| it[world].clone()).collect()).collect()
    }

    /// Gives each world the verdict on the rows of all the worlds that the agent confuses with it.
    fn by_cell(
        &self,
        agent: &str,
        past: bool,
        rows: Vec<Option<Vec<Value>>>,
        verdict: impl Fn(Vec<Vec<Value>>) -> Value,
    ) -> Column {
        let moment = if past { &self.before } else { &self.now };
        let sights = &moment.sights[if agent == "I" { self.speaker } else { agent }];
        let view = |&world: &usize| sights.iter().map(|sight| &sight[world]).collect_vec();
        let mut column = vec![None; self.size];
        for cell in moment.alive.iter().copied().into_group_map_by(view).into_values() {
            let rows: Option<Vec<_>> = cell.iter().map(|&world| rows[world].clone()).collect();
            let value = rows.map(&verdict);
            cell.into_iter().for_each(|world| column[world] = value.clone());
        }
        column
    }
}

fn number(value: &Value) -> Option<i128> {
    if let Value::Number(number) = value { Some((*number).into()) } else { None }
}

fn fitting(number: i128) -> Option<Value> {
    number.try_into().ok().map(Value::Number)
}

fn binary(a: Option<Value>, sign: &str, b: Option<Value>) -> Option<Value> {
    let a = a?;
    match sign {
        "and" => return if a == Value::Truth(true) { b } else { Some(a) },
        "or" => return if a == Value::Truth(false) { b } else { Some(a) },
        "==" | "!=" => return Some(Value::Truth((a == b?) == (sign == "=="))),
        _ => {}
    }
    let (a, b) = (number(&a)?, number(&b?)?);
    let quotient = || (a * b.signum()).checked_div_euclid(b.abs());
    match sign {
        "+" => fitting(a + b),
        "-" => fitting(a - b),
        "*" => fitting(a * b),
        "/" => fitting(quotient()?),
        "%" => fitting(a - b * quotient()?),
        "<" => Some(Value::Truth(a < b)),
        "<=" => Some(Value::Truth(a <= b)),
        ">" => Some(Value::Truth(a > b)),
        _ => Some(Value::Truth(a >= b)),
    }
}

fn call(function: &str, arguments: &[Value]) -> Option<Value> {
    fn euclid(a: i128, b: i128) -> i128 {
        if b == 0 { a.abs() } else { euclid(b, a % b) }
    }
    if function == "count" {
        return fitting(arguments.iter().filter(|&it| *it == Value::Truth(true)).count() as i128);
    }
    let (first, last) = (number(arguments.first()?)?, number(arguments.last()?)?);
    match function {
        "abs" => fitting(first.abs()),
        "min" => fitting(first.min(last)),
        "max" => fitting(first.max(last)),
        "gcd" => fitting(euclid(first, last)),
        _ => Some(Value::Truth(is_prime(first as i64))),
    }
}

pub fn is_prime(n: i64) -> bool {
    n > 1 && (2..=n.isqrt()).all(|divisor| n % divisor != 0)
}
