//! Generates random, well-typed dialogues for the property tests, each from a string of choices.

use itertools::Itertools;
use verify::dialogue::Value;

use crate::naive;
use crate::script::{Formula, Known, Line, Script};

const AGENTS: [&str; 3] = ["A", "B", "C"];
const VERBS: [&str; 3] = ["sees", "knows", "is told"];

/// A variable that is always 0, and that no agent sees.
pub const UNSEEN: &str = "w";

/// Small numbers, and others that give each width of table and each kind of overflow.
const NUMBERS: [i64; 16] =
    [2, 1, 0, 3, -1, 5, -3, 7, 2, 4, 100, 9973, 1_000_003, 1 << 32, i64::MAX, i64::MIN];

#[derive(Clone, Copy, PartialEq)]
pub enum Type {
    Number,
    Truth,
    Colour,
}

pub struct Generator<'a> {
    choices: std::slice::Iter<'a, u8>,
    /// Each name, and how many statements had been made when it got its value.
    names: Vec<(String, Type, usize)>,
    pub agents: &'static [&'static str],
    /// The speakers of each statement so far.
    pub statements: Vec<Vec<&'static str>>,
    pub knowledge: bool,
    /// Those of the statement being built.
    pub speakers: Vec<&'static str>,
    pub past: bool,
}

pub fn script(choices: &[u8]) -> Script {
    let mut it = Generator {
        choices: choices.iter(),
        names: Vec::new(),
        agents: &AGENTS,
        statements: Vec::new(),
        knowledge: false,
        speakers: Vec::new(),
        past: false,
    };
    let domains = it.domains();
    let condition = if it.below(3) == 0 {
        it.formula(Type::Truth, 2)
    } else {
        Formula::Literal(Value::Truth(true))
    };
    it.agents = &AGENTS[..it.pick(&[3, 3, 2])];
    let lines =
        it.agents.iter().map(|agent| Line::Sees(agent, it.pick(&VERBS), it.sights())).collect();
    let mut script = Script { domains, condition, lines, wanted: literal(0) };
    it.knowledge = true;
    let (mut patience, errors_welcome) = (12, it.below(5) == 1);
    while script.lines.len() < it.agents.len() + 6 {
        let (names, statements, lines) = (it.names.len(), it.statements.len(), script.lines.len());
        script.lines.extend(match it.below(8) {
            1 | 2 => it.exchange(),
            3 => vec![it.rounds()],
            _ => vec![it.line()],
        });
        // Most random lines meet an error, or remove every world or none, and leave little to test.
        let dull = match naive::solve(&script).as_ref().map(|(counts, ..)| &counts[..]) {
            None => !errors_welcome,
            Some(counts @ &[.., after]) if it.statements.len() > statements => {
                let before = counts[counts.len() - 1 - (it.statements.len() - statements)];
                after == before || after < before.min(3)
            }
            Some(_) => false,
        };
        if dull && patience > 0 {
            script.lines.truncate(lines);
            it.names.truncate(names);
            it.statements.truncate(statements);
            patience -= 1;
        }
    }
    it.speakers.clear();
    let names = it.names.iter().map(|(name, ..)| Formula::Name(name.clone())).collect();
    let wanted = if it.below(2) == 0 {
        names
    } else {
        it.several(Type::Number, 2, usize::from(errors_welcome))
    };
    Script { wanted: Formula::Tuple(wanted), ..script }
}

pub fn binary(a: Formula, sign: &'static str, b: Formula) -> Formula {
    Formula::Binary(a.into(), sign, b.into())
}

pub fn literal(number: i64) -> Formula {
    Formula::Literal(Value::Number(number))
}

impl Generator<'_> {
    pub fn below(&mut self, bound: usize) -> usize {
        self.choices.next().map_or(0, |&choice| usize::from(choice) % bound)
    }

    pub fn pick<T: Clone>(&mut self, options: &[T]) -> T {
        options[self.below(options.len())].clone()
    }

    fn domains(&mut self) -> Vec<(Vec<&'static str>, Vec<Vec<Value>>)> {
        // The long ranges cross the edges of tiles.
        let sizes = self.pick(&[[3, 4], [5, 6], [7, 3], [1, 8], [4, 8], [2, 67], [66, 2]]);
        let mut range = |name, size| {
            let low = self.pick(&[1, 0, -3, 2]);
            (vec![name], (low..low + size).map(|number| vec![Value::Number(number)]).collect())
        };
        let mut domains = vec![range("x", sizes[0]), range("y", sizes[1])];
        let mut row = |colour: &str| {
            vec![Value::Symbol(colour.into()), Value::Number(self.pick(&NUMBERS[..13]))]
        };
        let rows = ["red", "blue", "red"].map(&mut row).into_iter().unique().collect();
        domains.insert(self.below(3), (vec!["hat", "z"], rows));
        domains.push((vec![UNSEEN], vec![vec![Value::Number(0)]]));
        let names =
            [("x", Type::Number), ("y", Type::Number), ("z", Type::Number), ("hat", Type::Colour)];
        self.names = names.map(|(name, kind)| (name.into(), kind, 0)).into();
        domains
    }

    /// Sights that always have a value.
    fn sights(&mut self) -> Vec<Formula> {
        let mut sight = |_| {
            let [a, b] = [(); 2].map(|()| Formula::Name(self.pick(&["x", "y", "z"]).into()));
            match self.below(6) {
                0 => a,
                1 => Formula::Name("hat".into()),
                2 => binary(
                    binary(a, "+", b),
                    "*",
                    literal(self.pick(&[30_011, 1_000_003, 1 << 41])),
                ),
                _ => binary(a, self.pick(&["+", "*", "-", "<"]), b),
            }
        };
        let sights = (0..3).map(&mut sight).collect_vec();
        sights[..self.pick(&[1, 1, 2, 2, 3, 0])].to_vec()
    }

    fn line(&mut self) -> Line {
        let choice = self.below(8);
        self.speakers.clear();
        match choice {
            5 => Line::Sees(self.pick(self.agents), self.pick(&VERBS), self.sights()),
            6 | 7 => {
                let kind = self.pick(&[Type::Number, Type::Truth, Type::Colour]);
                let (name, formula) = (format!("v{}", self.names.len()), self.formula(kind, 2));
                self.names.push((name.clone(), kind, self.statements.len()));
                Line::Let(name, formula)
            }
            _ => {
                self.speakers = match choice {
                    3 => vec!["A", "B"],
                    4 => Vec::new(),
                    _ => vec![self.pick(self.agents)],
                };
                let claim =
                    if self.below(2) == 0 { self.knows(2) } else { self.formula(Type::Truth, 3) };
                let claim = if self.below(2) == 0 { Formula::Not(claim.into()) } else { claim };
                let claim = if self.below(5) == 1 { self.sentences(claim) } else { claim };
                self.say(claim)
            }
        }
    }

    pub fn formula(&mut self, kind: Type, depth: usize) -> Formula {
        let deeper = depth.saturating_sub(1);
        match (kind, if depth == 0 { 0 } else { self.below(15) }) {
            (Type::Truth, 0) if self.below(2) > 0 => {
                binary(self.leaf(Type::Number), "<", self.leaf(Type::Number))
            }
            (_, 0) | (Type::Number, 1..3) => self.leaf(kind),
            (Type::Number | Type::Colour, 3 | 4) if self.knowledge => {
                Formula::Likeliest(self.agent(), self.several(kind, 2, deeper))
            }
            (Type::Colour, _) => self.leaf(kind),
            (Type::Number, 12..) => self.measure(deeper),
            (Type::Truth, 12..) => self.property(deeper),
            (Type::Number, 5) => {
                Formula::Call(self.pick(&["min", "max", "gcd"]), self.several(kind, 2, deeper))
            }
            (Type::Number, 6) if self.below(2) == 0 => {
                Formula::Call("abs", self.several(kind, 1, deeper))
            }
            (Type::Number, 6) => Formula::Call("count", self.several(Type::Truth, 2, deeper)),
            (Type::Number, _) => self.joined(&["+", "-", "*", "/", "%"], kind, deeper),
            (Type::Truth, 1..4) if self.knowledge => self.knows(deeper),
            (Type::Truth, 4 | 5) => self.joined(&["and", "or", "and", "or", "=="], kind, deeper),
            (Type::Truth, 6) => {
                let mut pair = || {
                    Formula::Tuple(vec![
                        self.formula(Type::Number, deeper),
                        self.formula(Type::Colour, deeper),
                    ])
                };
                binary(pair(), "!=", pair())
            }
            (Type::Truth, 7) => {
                let mut set = self.several(Type::Number, 2, 0);
                set.extend((0..self.pick(&[0, 9])).map(|n| literal(n * n - 4)));
                Formula::In(self.formula(Type::Number, deeper).into(), set)
            }
            (Type::Truth, 8) => Formula::Call(
                "prime",
                vec![binary(self.formula(Type::Number, deeper), "%", literal(1_000_000))],
            ),
            (Type::Truth, 9) => {
                let divisor = self.leaf(Type::Number);
                let guard = binary(divisor.clone(), "!=", literal(0));
                let quotient = binary(self.leaf(Type::Number), "/", divisor);
                let mut guarded = binary(quotient, ">", literal(0));
                if self.knowledge && self.below(2) == 0 {
                    guarded = Formula::Knows {
                        agent: self.agent(),
                        past: false,
                        known: Known::That(guarded.into()),
                    };
                }
                binary(guard, "and", guarded)
            }
            (Type::Truth, _) => {
                self.joined(&["<", "<=", ">", ">=", "==", "!="], Type::Number, deeper)
            }
        }
    }

    pub fn several(&mut self, kind: Type, count: usize, depth: usize) -> Vec<Formula> {
        (0..count).map(|_| self.formula(kind, depth)).collect()
    }

    fn joined(&mut self, signs: &[&'static str], kind: Type, depth: usize) -> Formula {
        binary(self.formula(kind, depth), self.pick(signs), self.formula(kind, depth))
    }

    fn leaf(&mut self, kind: Type) -> Formula {
        let usable = |(_, its, made): &&(String, Type, usize)| {
            *its == kind && !(self.past && *made == self.statements.len())
        };
        let names = self.names.iter().filter(usable).map(|(name, ..)| name.clone()).collect_vec();
        if !names.is_empty() && self.below(3) < 2 {
            return Formula::Name(self.pick(&names));
        }
        Formula::Literal(match kind {
            Type::Number => Value::Number(self.pick(&NUMBERS)),
            Type::Truth => Value::Truth(self.below(2) == 0),
            Type::Colour => Value::Symbol(self.pick(&["red", "blue"]).into()),
        })
    }

    pub fn agent(&mut self) -> &'static str {
        match self.below(4) {
            0 | 1 if !self.speakers.is_empty() => "I",
            2 if self.has_listener() => "you",
            _ => self.pick(self.agents),
        }
    }

    pub fn knows(&mut self, depth: usize) -> Formula {
        let (agent, past) = (self.subject(), !self.statements.is_empty() && self.below(4) == 1);
        let outer = self.past;
        self.past |= past;
        let known = match self.below(6) {
            0 if past => Known::PreviousStatement,
            0 | 1 => Known::World,
            2 => Known::Value(self.formula(Type::Number, depth).into()),
            3 => Known::Value(
                Formula::Tuple(vec![self.formula(Type::Number, depth), self.leaf(Type::Colour)])
                    .into(),
            ),
            4 => Known::That(self.formula(Type::Truth, depth).into()),
            _ => Known::Whether(self.formula(Type::Truth, depth).into()),
        };
        self.past = outer;
        match self.below(3) {
            0 => Formula::Knows { agent, past, known },
            choice => self.spoken(agent, past, known, choice == 1),
        }
    }
}
