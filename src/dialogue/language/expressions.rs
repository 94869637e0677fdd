//! The grammar of expressions, from the loosest operator to the tightest.

use super::knowledge::ADVERBS;
use super::parser::Parser;
use super::syntax::{Connective, Expression, Form, Function, Item, Relation};
use crate::dialogue::engine::Arithmetic;
use crate::dialogue::error::{Result, Span, unknown};

const RELATIONS: &[(&str, Relation)] = &[
    ("=", Relation::Equal),
    ("!=", Relation::Unequal),
    ("<", Relation::Less),
    ("<=", Relation::AtMost),
    (">", Relation::Greater),
    (">=", Relation::AtLeast),
];
const SUMS: &[(&str, Arithmetic)] = &[("+", Arithmetic::Add), ("-", Arithmetic::Subtract)];
const PRODUCTS: &[(&str, Arithmetic)] = &[
    ("*", Arithmetic::Multiply),
    ("/", Arithmetic::Divide),
    ("%", Arithmetic::Remainder),
    ("mod", Arithmetic::Remainder),
];
const FUNCTIONS: &[(&str, Function)] = &[
    ("abs", Function::Abs),
    ("min", Function::Min),
    ("max", Function::Max),
    ("gcd", Function::Gcd),
    ("prime", Function::Prime),
    ("count", Function::Count),
    ("distinct", Function::Distinct),
    ("divisors", Function::Divisors),
    ("digitsum", Function::DigitSum),
];

type Rule = fn(&mut Parser) -> Result<Expression>;

impl Parser {
    pub fn expression(&mut self) -> Result<Expression> {
        self.joined(Connective::Or, &["or"], |parser| {
            parser.joined(Connective::And, &["and", "but"], Parser::clause)
        })
    }

    /// `{…}`, or a range on its own.
    pub fn set(&mut self) -> Result<Vec<Item>> {
        if self.peek(0) == "{" {
            return self.bracketed("}", |parser| parser.item(Parser::expression));
        }
        let range = self.item(Parser::sum)?;
        match range.last {
            Some(_) => Ok(vec![range]),
            None => {
                Err(range.first.span.error("expected a range like `1..9` or a set like `{1, 2}`"))
            }
        }
    }

    fn item(&mut self, first: Rule) -> Result<Item> {
        let first = first(self)?;
        Ok(Item { first, last: self.eat(&[".."]).then(|| self.sum()).transpose()? })
    }

    pub fn finish(&self, start: &Span, form: Form) -> Expression {
        Expression { span: self.since(start), form }
    }

    fn joined(&mut self, connective: Connective, words: &[&str], part: Rule) -> Result<Expression> {
        let start = self.here();
        let first = part(self)?;
        if !words.contains(&self.peek(0)) {
            return Ok(first);
        }
        let mut parts = vec![first];
        while self.eat(words) {
            parts.push(part(self)?);
        }
        Ok(self.finish(&start, Form::Joined(connective, parts)))
    }

    pub fn clause(&mut self) -> Result<Expression> {
        let start = self.here();
        if self.eat(&["not"]) {
            let earlier = self.said.len();
            let denied = self.nested(Parser::clause)?;
            self.said[earlier..].iter_mut().for_each(|topic| topic.negated = !topic.negated);
            return Ok(self.finish(&start, Form::Not(Box::new(denied))));
        }
        if let Some(claim) = self.at_first()? {
            return Ok(claim);
        }
        if ADVERBS.contains(&self.peek(0)) && self.verb(0).is_none() && self.verb(1).is_some() {
            self.skip(1);
        }
        match self.verb(0) {
            Some(verb) => self.knowledge(verb),
            None => self.echo()?.map_or_else(|| self.comparison(), Ok),
        }
    }

    fn comparison(&mut self) -> Result<Expression> {
        let start = self.here();
        let first = self.sum()?;
        if ["is", "isnt"].contains(&self.peek(0)) {
            return self.property(first);
        }
        let negated = self.peek(0) == "not" && self.peek(1) == "in";
        self.skip(usize::from(negated));
        if self.eat(&["in"]) {
            let form = Form::Member(Box::new(first), self.set()?);
            let member = self.finish(&start, form);
            return Ok(if negated {
                self.finish(&start, Form::Not(Box::new(member)))
            } else {
                member
            });
        }
        let rest = self.run(RELATIONS, Parser::sum)?;
        if rest.windows(2).any(|pair| pair.iter().all(|link| link.0 == Relation::Unequal)) {
            let message = "`a != b != c` would let a equal c; write out each pair that must differ";
            return Err(self.since(&start).error(message));
        }
        Ok(if rest.is_empty() {
            first
        } else {
            self.finish(&start, Form::Comparison(Box::new(first), rest))
        })
    }

    pub fn sum(&mut self) -> Result<Expression> {
        self.arithmetic(SUMS, |parser| parser.arithmetic(PRODUCTS, Parser::power))
    }

    fn arithmetic(&mut self, signs: &[(&str, Arithmetic)], operand: Rule) -> Result<Expression> {
        let start = self.here();
        let first = operand(self)?;
        let rest = self.run(signs, operand)?;
        Ok(if rest.is_empty() {
            first
        } else {
            self.finish(&start, Form::Arithmetic(Box::new(first), rest))
        })
    }

    /// Any number of these signs, each with the operand after it.
    fn run<T: Copy>(&mut self, signs: &[(&str, T)], operand: Rule) -> Result<Vec<(T, Expression)>> {
        let mut run = Vec::new();
        while let Some(&(_, operator)) = signs.iter().find(|(sign, _)| *sign == self.peek(0)) {
            self.skip(1);
            run.push((operator, operand(self)?));
        }
        Ok(run)
    }

    /// Powers group from the right, and bind tighter than a minus sign: `-2 ^ 2` is -4.
    fn power(&mut self) -> Result<Expression> {
        let start = self.here();
        let base = self.atom()?;
        if !self.eat(&["^"]) {
            return Ok(base);
        }
        let exponent = vec![(Arithmetic::Power, self.nested(Parser::power)?)];
        Ok(self.finish(&start, Form::Arithmetic(Box::new(base), exponent)))
    }

    /// Whether a `^` follows the number after this minus sign.
    fn negates_a_power(&self) -> bool {
        let group = |&at: &usize| !self.in_list && self.peek(at) == "," && self.peek(at + 1) == "0";
        self.peek(2 + 2 * (2..).step_by(2).take_while(group).count()) == "^"
    }

    fn atom(&mut self) -> Result<Expression> {
        let start = self.here();
        let form = match self.peek(0) {
            "0" => self.number("")?,
            "-" if self.peek(1) == "0" && !self.negates_a_power() => {
                self.skip(1);
                self.number("-")?
            }
            "-" => {
                self.skip(1);
                Form::Negative(Box::new(self.nested(Parser::power)?))
            }
            "|" => {
                self.skip(1);
                let inside = self.nested(Parser::sum)?;
                self.expect("|")?;
                Form::Call(Function::Abs, vec![inside])
            }
            "(" => {
                let members = self.bracketed(")", Parser::expression)?;
                return Ok(self.tuple(&start, members));
            }
            word @ ("true" | "false" | "none") => {
                let form = if word == "none" { Form::None } else { Form::Truth(word == "true") };
                self.skip(1);
                form
            }
            _ if !self.is_name(0) => return Err(self.expected("a value")),
            _ if self.peek(1) == "(" => self.call()?,
            _ => {
                self.mentioned.insert(start.text().to_owned());
                Form::Name(self.name()?)
            }
        };
        Ok(self.finish(&start, form))
    }

    /// A tuple, unless there is only one member.
    pub fn tuple(&self, start: &Span, members: Vec<Expression>) -> Expression {
        match <[Expression; 1]>::try_from(members) {
            Ok([only]) => self.finish(start, only.form),
            Err(members) => self.finish(start, Form::Tuple(members)),
        }
    }

    fn call(&mut self) -> Result<Form> {
        let word = self.peek(0).to_owned();
        let name = self.name()?;
        let mut arguments = self.bracketed(")", Parser::expression)?;
        if word == "likeliest" {
            return match arguments.remove(0).form {
                Form::Name(agent) if !arguments.is_empty() => {
                    Ok(Form::Likeliest(Box::new(agent), arguments))
                }
                _ => Err(name.error("`likeliest` takes an agent and values: `likeliest(A, x, y)`")),
            };
        }
        let Some(&(_, function)) = FUNCTIONS.iter().find(|(known, _)| *known == word) else {
            let known = FUNCTIONS.iter().map(|(known, _)| *known).chain(["likeliest"]);
            return Err(name.error(unknown("function", name.text(), known)));
        };
        use Function::{Abs, DigitSum, Divisors, Prime};
        if matches!(function, Abs | Prime | Divisors | DigitSum) && arguments.len() != 1 {
            return Err(self.since(&name).error(format!("`{word}` takes one number")));
        }
        Ok(Form::Call(function, arguments))
    }

    fn number(&mut self, sign: &str) -> Result<Form> {
        let start = self.here();
        self.skip(1);
        // In a list, `1,200` is two numbers. Nobody means that by `1,000`.
        while let Some(group) = self.digits_after(",").filter(|group| group.len() == 3) {
            match (self.in_list, group.starts_with('0')) {
                (false, _) => self.skip(2),
                (true, false) => break,
                (true, true) => {
                    let message = "inside brackets or a list, write thousands as `1000` or `1_000`";
                    return Err(start.through(&self.ahead(1).span).error(message));
                }
            }
        }
        if self.digits_after(".").is_some() {
            return Err(start.through(&self.ahead(1).span).error("only whole numbers are allowed"));
        }
        let span = self.since(&start);
        let digits = span.text().replace([',', '_'], "");
        let too_large = |_| span.error("overflow: this number does not fit in 64 bits");
        format!("{sign}{digits}").parse().map(Form::Number).map_err(too_large)
    }

    /// The digits that follow the last token, with only this sign between.
    fn digits_after(&self, sign: &str) -> Option<&str> {
        let (mark, digits) = (&self.ahead(0).span, &self.ahead(1).span);
        let touching = mark.end == digits.start
            && mark.source[..mark.start].ends_with(|c: char| c.is_ascii_digit());
        (self.peek(0) == sign && self.peek(1) == "0" && touching).then(|| digits.text())
    }
}
