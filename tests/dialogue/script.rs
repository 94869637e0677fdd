//! A generated dialogue, and how it is written out.

use std::fmt;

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
    Knows {
        agent: &'static str,
        past: bool,
        known: Known,
    },
    /// Words, and the formula that they should mean.
    Worded(String, Box<Formula>),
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
    /// An agent, a verb and the sights.
    Sees(&'static str, &'static str, Vec<Formula>),
    Let(String, Formula),
    Says(Vec<&'static str>, Formula),
    Settle(Vec<Line>),
}

#[derive(Clone, Debug)]
pub struct Script {
    /// Some variables, and the rows of values that they can take together.
    pub domains: Vec<(Vec<&'static str>, Vec<Vec<Value>>)>,
    pub condition: Formula,
    pub lines: Vec<Line>,
    pub wanted: Formula,
}

impl fmt::Display for Script {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (names, rows) in &self.domains {
            if let [name] = names[..] {
                writeln!(f, "{name} in {}..{}", rows[0][0], rows[rows.len() - 1][0])?;
            } else {
                let rows = rows.iter().cloned().map(Value::Tuple).format(", ");
                writeln!(f, "({}) in {{{rows}}}", names.join(", "))?;
            }
        }
        writeln!(f, "where {}", self.condition)?;
        self.lines.iter().try_for_each(|line| writeln!(f, "{line}"))?;
        writeln!(f, "find {}", self.wanted)
    }
}

impl fmt::Display for Line {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Line::Sees(agent, verb, sights) if sights.is_empty() => {
                write!(f, "{agent} {verb} nothing")
            }
            Line::Sees(agent, verb, sights) => {
                let worded = |sight: &Formula| match sight {
                    Formula::Binary(_, "<", _) if *verb == "knows" => format!("whether {sight}"),
                    _ => sight.to_string(),
                };
                write!(f, "{agent} {verb} {}", sights.iter().map(worded).format(", "))
            }
            Line::Let(name, formula) => write!(f, "let {name} = {formula}"),
            Line::Says(speakers, claim) if speakers.is_empty() => write!(f, "fact: {claim}"),
            Line::Says(speakers, claim) => write!(f, "{}: {claim}", speakers.join(", ")),
            Line::Settle(body) => {
                write!(f, "repeat until nothing changes\n{}\nend", body.iter().format("\n"))
            }
        }
    }
}

impl fmt::Display for Formula {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let list = |formulas: &[Formula]| formulas.iter().join(", ");
        match self {
            Formula::Literal(value) => write!(f, "{value}"),
            Formula::Worded(words, _) => write!(f, "{words}"),
            Formula::Name(name) => write!(f, "{name}"),
            Formula::Tuple(members) => write!(f, "({})", list(members)),
            Formula::Not(denied) => write!(f, "(not {denied})"),
            Formula::Binary(a, sign, b) => write!(f, "({a} {sign} {b})"),
            Formula::Call(function, arguments) => write!(f, "{function}({})", list(arguments)),
            Formula::In(element, set) => write!(f, "({element} in {{{}}})", list(set)),
            Formula::Likeliest(agent, values) => write!(f, "likeliest({agent}, {})", list(values)),
            Formula::Knows { agent, past, known } => {
                write!(f, "({agent} {}", if *past { "knew" } else { "knows" })?;
                match known {
                    Known::World => write!(f, ")"),
                    Known::Value(value) => write!(f, " {value})"),
                    Known::That(claim) => write!(f, " that {claim})"),
                    Known::Whether(claim) => write!(f, " whether {claim})"),
                    Known::PreviousStatement => write!(f, " that)"),
                }
            }
        }
    }
}
