//! Parses each kind of line: `param N = 9`, `x, y in 1..N`, `Peter sees x * y`, `Peter: I know` and
//! the rest.

use super::parser::Parser;
use super::subjects::Group;
use super::suggestions::LINES;
use super::syntax::{Expression, Line, LineKind, Manner};
use crate::dialogue::Limits;
use crate::dialogue::error::{Error, Result, Span};
use crate::spelling::closest;

const OPENINGS: [&str; 7] = ["param", "where", "let", "repeat", "end", "find", "fact"];

const TOLD: &[&str] = &["is told", "are told", "was told", "were told", "can see"];

#[rustfmt::skip]
const KNOWS: &[&str] =
    &["knows", "know", "is given", "are given", "was given", "were given", "learns", "learn"];

pub fn parse_dialogue(text: &str, limits: Limits) -> Result<Vec<Line>> {
    let mut parser = Parser::new(text, limits)?;
    let lines = parser.lines()?;
    if !parser.finished() {
        return Err(parser.here().error("this `end` has no `repeat`"));
    }
    Ok(lines)
}

/// Expressions between commas, as they would follow `find` once these names are declared.
pub fn parse_list(text: &str, names: Vec<String>, limits: Limits) -> Result<Vec<Expression>> {
    let mut parser = Parser::new(text, limits)?;
    parser.declared.extend(names);
    if parser.finished() {
        return Err(Error::new("expected an expression, but found nothing"));
    }
    let list = parser.list(Parser::expression)?;
    parser.expect("\n")?;
    if parser.finished() { Ok(list) } else { Err(parser.expected("a single line")) }
}

impl Parser {
    /// The lines up to an `end`, or to the end of the text.
    fn lines(&mut self) -> Result<Vec<Line>> {
        let mut lines = Vec::new();
        while !self.finished() && !self.at_end() {
            // Stored files have this line, which says only what holds anyway.
            if self.phrase(&["speakers know what they say"]) {
                self.expect("\n")?;
                continue;
            }
            let start = self.here();
            let kind = self.line()?;
            let span = self.since(&start);
            if !(matches!(kind, LineKind::Sees { .. }) && self.eat(&["."])) {
                self.expect("\n")?;
            }
            lines.push(Line { span, kind });
        }
        Ok(lines)
    }

    fn at_end(&self) -> bool {
        self.peek(0) == "end" && ["\n", "repeat"].contains(&self.peek(1))
    }

    fn line(&mut self) -> Result<LineKind> {
        let opening = self.peek(0).to_owned();
        let is_a_name = ["in", ",", "sees"].contains(&self.peek(1));
        if is_a_name || opening == "end" || !OPENINGS.contains(&opening.as_str()) {
            return self.line_of_names();
        }
        let start = self.here();
        self.skip(1);
        self.eat(&[":"]);
        Ok(match opening.as_str() {
            "param" => LineKind::Parameter(self.defined_name()?, self.expression()?),
            "let" => LineKind::Let(self.defined_name()?, self.expression()?),
            "where" => LineKind::Where(self.expression()?),
            "find" => LineKind::Find(self.list(Parser::expression)?),
            "fact" => LineKind::Statement { speakers: Vec::new(), claim: self.news()? },
            _ => self.nested(|parser| parser.repeat(&start))?,
        })
    }

    fn defined_name(&mut self) -> Result<Span> {
        let name = self.name()?;
        self.declared.insert(name.text().to_owned());
        self.expect("=")?;
        Ok(name)
    }

    fn repeat(&mut self, start: &Span) -> Result<LineKind> {
        self.statements = None;
        let times = if self.phrase(&["until nothing changes"]) {
            None
        } else if self.peek(0) == "until" && !self.is_known(0) {
            return Err(self.here().error("write `repeat until nothing changes`, or `repeat 3`"));
        } else {
            Some(self.expression()?)
        };
        self.eat(&["times"]);
        self.eat(&[":"]);
        self.expect("\n")?;
        let body = self.lines()?;
        if self.finished() {
            return Err(start.error("this `repeat` has no `end`"));
        }
        self.skip(1);
        self.eat(&["repeat"]);
        let misplaced = |line: &&Line| {
            use LineKind::{Find, Parameter, Variables, Where};
            matches!(line.kind, Parameter(..) | Variables { .. } | Where(_) | Find(_))
        };
        match body.iter().find(misplaced) {
            Some(line) => Err(line.span.error("this line cannot be repeated; move it outside")),
            None => Ok(match times {
                Some(times) => LineKind::Repeat(times, body),
                None => LineKind::RepeatUntilSettled(body),
            }),
        }
    }

    /// A line that opens with variables or agents.
    fn line_of_names(&mut self) -> Result<LineKind> {
        let start = self.here();
        let words = self.plain_words();
        let mut patterns = vec![self.pattern()?];
        while self.eat(&[",", "and"]) {
            patterns.push(self.pattern()?);
        }
        if self.eat(&["in"]) {
            self.declared.extend(patterns.iter().flatten().map(|name| name.text().to_owned()));
            return Ok(LineKind::Variables { patterns, domain: self.set()? });
        }
        let names = patterns.concat();
        if self.eat(&[":"]) {
            return Ok(LineKind::Statement { speakers: names, claim: self.speech()? });
        }
        let manner = if self.phrase(KNOWS) { Manner::Bare } else { Manner::Value };
        let told = manner == Manner::Bare || self.phrase(TOLD);
        if told && self.is_a_claim(&start) {
            let message =
                "a claim needs a speaker, as in `A: I know that x > 1` or `fact: nobody knows`";
            return Err(self
                .since(&start)
                .error(format!("{message}; to declare an agent, write `A knows x`")));
        }
        if told && ["what", "the"].contains(&self.peek(0)) && !self.is_known(0) {
            return Err(LINES.suggest(self.expected("a value such as `x + y`"), words));
        }
        if told || self.eat(&["sees", "see"]) {
            let blind = self.eat(&["nothing"]);
            let sights = if blind { Vec::new() } else { self.list(|it| it.sight(manner))? };
            return Ok(LineKind::Sees { agents: names, sights });
        }
        let word = start.text().to_lowercase();
        Err(match closest(&word, OPENINGS).filter(|&(_, slips)| slips == 1) {
            Some((opening, _)) => {
                start.error(format!("no line opens with `{word}`; is it `{opening}`?"))
            }
            None => {
                let wanted = format!("`:`, `sees` or `in` after `{}`", self.since(&start).quoted());
                LINES.suggest(self.expected(&wanted), words)
            }
        })
    }

    fn sight(&mut self, manner: Manner) -> Result<(Manner, Expression)> {
        let whether = self.eat(&["whether"]);
        Ok((if whether { Manner::Whether } else { manner }, self.expression()?))
    }

    /// Whether a line like `A knows …` is a statement that lacks its speaker.
    fn is_a_claim(&self, subject: &Span) -> bool {
        ["that", "\n"].contains(&self.peek(0))
            || self.verb(0).is_some()
            || Group::named(subject.text()).is_some()
    }

    fn pattern(&mut self) -> Result<Vec<Span>> {
        if self.peek(0) == "(" { self.bracketed(")", Parser::name) } else { Ok(vec![self.name()?]) }
    }
}
