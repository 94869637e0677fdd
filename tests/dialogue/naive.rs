//! A slow, plain solver that goes through a dialogue world by world, to compare the engine with.
//! The two share nothing.

use std::collections::{BTreeMap, BTreeSet};

use itertools::Itertools;
use verify::dialogue::Value;

use crate::script::{Formula, Known, Line, Script};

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
    spoken: Vec<&'static str>,
    counts: Vec<u64>,
}

/// The number of worlds at each stage, and the solutions, unless a surviving world meets an error.
pub fn solve(script: &Script) -> Option<(Vec<u64>, BTreeSet<Value>)> {
    let worlds = script.domains.iter().map(|(_, rows)| rows.clone()).multi_cartesian_product();
    let worlds = worlds.map(|rows| rows.concat()).collect_vec();
    let mut it = Evaluator { size: worlds.len(), ..Evaluator::default() };
    for (at, name) in script.domains.iter().flat_map(|(names, _)| names).enumerate() {
        it.names.insert(name.to_string(), worlds.iter().map(|w| Some(w[at].clone())).collect());
    }
    it.now.alive = (0..it.size).collect();
    it.keep(&it.sound(&script.condition)?);
    it.counts.push(it.now.alive.len() as u64);
    script.lines.iter().try_for_each(|line| it.play(line))?;
    let found = it.sound(&script.wanted)?;
    let solutions = it.now.alive.iter().flat_map(|&world| found[world].clone()).collect();
    Some((it.counts, solutions))
}

impl Evaluator {
    fn play(&mut self, line: &Line) -> Option<()> {
        match line {
            Line::Sees(agent, _, sights) => {
                let columns = sights.iter().map(|sight| self.column(sight, false)).collect_vec();
                self.now.sights.entry(agent).or_default().extend(columns);
            }
            Line::Let(name, formula) => drop(self.names.insert(name.clone(), self.sound(formula)?)),
            Line::Says(speakers, claim) => self.hear(speakers, claim)?,
            Line::Settle(body) => loop {
                let before = self.now.alive.len();
                body.iter().try_for_each(|line| self.play(line))?;
                if self.now.alive.len() == before {
                    break;
                }
            },
        }
        Some(())
    }

    fn hear(&mut self, speakers: &[&'static str], claim: &Formula) -> Option<()> {
        let mut all = vec![Some(Value::Truth(true)); self.size];
        if speakers.is_empty() {
            all = self.sound(claim)?;
        }
        for speaker in speakers {
            self.speaker = speaker;
            let known = Known::That(claim.clone().into());
            let known = Formula::Knows { agent: "I", past: false, known };
            let said = self.sound(&known)?;
            all = all.into_iter().zip(said).map(|(a, b)| binary(a, "and", b)).collect();
        }
        self.before = self.now.clone();
        self.keep(&all);
        self.previous_statement = all;
        self.counts.push(self.now.alive.len() as u64);
        self.spoken.extend(speakers);
        Some(())
    }

    fn agent<'a>(&self, subject: &'a str) -> &'a str {
        let other = |name: &&&'static str| **name != self.speaker;
        match subject {
            "I" => self.speaker,
            "you" if self.now.sights.len() == 2 => self.now.sights.keys().find(other).unwrap(),
            "you" => self.spoken.iter().rfind(other).unwrap(),
            name => name,
        }
    }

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
            Formula::Worded(_, meaning) => self.column(meaning, past),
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
            Formula::Knows {
                agent: group @ ("nobody" | "someone" | "everybody"),
                past: knew,
                known,
            } => {
                let each = |&agent| Formula::Knows { agent, past: *knew, known: known.clone() };
                let each = self.now.sights.keys().map(each).collect_vec();
                map(self.rows(&each, past), &|row| {
                    let knowing = row.iter().filter(|it| **it == Value::Truth(true)).count();
                    Some(Value::Truth(match *group {
                        "nobody" => knowing == 0,
                        "someone" => knowing > 0,
                        _ => knowing == row.len(),
                    }))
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
        let sights = &moment.sights[self.agent(agent)];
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
        "^" if b < 0 => None,
        // Past 64 factors only 0, 1 and -1 still fit, and for those only the parity matters.
        "^" => fitting((0..b.min(64 + b % 2)).try_fold(1i128, |power, _| power.checked_mul(a))?),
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
    if function == "distinct" {
        return Some(Value::Truth(arguments.iter().all_unique()));
    }
    let (first, last) = (number(arguments.first()?)?, number(arguments.last()?)?);
    match function {
        "abs" => fitting(first.abs()),
        "min" => fitting(first.min(last)),
        "max" => fitting(first.max(last)),
        "divisors" if first < 1 => None,
        "divisors" => fitting((1..=first).filter(|it| first % it == 0).count() as i128),
        "digitsum" => {
            fitting(first.to_string().chars().filter_map(|c| c.to_digit(10)).sum::<u32>().into())
        }
        "even" => Some(Value::Truth(first % 2 == 0)),
        "odd" => Some(Value::Truth(first % 2 != 0)),
        "a square" => Some(Value::Truth(first >= 0 && first.isqrt().pow(2) == first)),
        "a multiple of" => Some(Value::Truth(first.checked_rem(last).unwrap_or(first) == 0)),
        "gcd" => fitting(euclid(first, last)),
        _ => Some(Value::Truth(is_prime(first as i64))),
    }
}

pub fn is_prime(n: i64) -> bool {
    n > 1 && (2..=n.isqrt()).all(|divisor| n % divisor != 0)
}
