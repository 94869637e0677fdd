//! The generator's spoken forms. Each is made as words, together with what they should mean.

use crate::generator::{Generator, Type, UNSEEN, binary, literal};
use crate::script::{Formula, Known, Line};

/// What must occur in the seeded dialogues that are solved.
#[rustfmt::skip]
pub const FORMS: &[&str] = &[
    "\nA knows ", "\nA is told ", "\nA knows whether ", "repeat until nothing changes",
    " the number)", " the numbers)", " the answer)", " it)", " them)", " what they are)",
    "can't tell", "don't know", "(you ", "I knew you didn't know", ": Neither do I", ": Nor can I",
    ": So do I", ": Me too", ": Now I do", ": I still don't", "). (", "(nobody ", "(someone ",
    "(everybody ", " is even", " is odd", " is prime", " is a square", " is a multiple of",
    " is not ", " isn't ", "|", " ^ ", "distinct(", "divisors(", "digitsum(",
];

const WHOLES: [&str; 7] =
    ["", " the number", " the numbers", " the answer", " it", " them", " what they are"];

fn worded(words: impl Into<String>, meaning: Formula) -> Formula {
    Formula::Worded(words.into(), meaning.into())
}

fn denied_if(negated: bool, claim: Formula) -> Formula {
    if negated { Formula::Not(claim.into()) } else { claim }
}

fn is_group(subject: &str) -> bool {
    ["nobody", "someone", "everybody"].contains(&subject)
}

impl Generator<'_> {
    pub fn say(&mut self, claim: Formula) -> Line {
        self.statements.push(self.speakers.clone());
        Line::Says(self.speakers.clone(), claim)
    }

    /// Whether "you" is sure to be one agent.
    pub fn has_listener(&self) -> bool {
        let mut others =
            self.statements.iter().filter(|it| !it.is_empty() && **it != self.speakers);
        self.speakers.len() == 1
            && (self.agents.len() == 2 || others.next_back().is_some_and(|it| it.len() == 1))
    }

    pub fn subject(&mut self) -> &'static str {
        if self.below(4) == 1 {
            self.pick(&["nobody", "someone", "everybody"])
        } else {
            self.agent()
        }
    }

    /// A claim to know, or not to know, in everyday words.
    pub fn spoken(
        &mut self,
        agent: &'static str,
        past: bool,
        known: Known,
        negated: bool,
    ) -> Formula {
        let negated = negated && !is_group(agent);
        let verb = self.pick(match (past, negated) {
            (false, false) => &["know", "can tell"],
            (false, true) => &["don't know", "can't tell"],
            (true, false) => &["knew", "could tell"],
            (true, true) => &["didn't know", "couldn't tell"],
        });
        let object = match &known {
            Known::World => self.pick(&WHOLES).to_owned(),
            Known::Value(value) => format!(" {value}"),
            Known::That(claim) if matches!(**claim, Formula::Name(_)) => format!(" that {claim}"),
            Known::That(claim) => format!("{} {claim}", self.pick(&[" that", ""])),
            Known::Whether(claim) => format!(" whether {claim}"),
            Known::PreviousStatement => " that".into(),
        };
        let meaning = denied_if(negated, Formula::Knows { agent, past, known });
        worded(format!("({agent} {verb}{object})"), meaning)
    }

    pub fn sentences(&mut self, first: Formula) -> Formula {
        let second = self.knows(1);
        worded(format!("{first}. {second}."), binary(first, "and", second))
    }

    /// A claim, and a short answer to it.
    pub fn exchange(&mut self) -> Vec<Line> {
        // A claim to know inside the question would give the answer two things to echo.
        self.knowledge = false;
        // An answer about nothing but what its speaker sees is refused.
        let unseen = Formula::Name(UNSEEN.into());
        let known = match self.below(4) {
            0 | 1 => Known::World,
            2 => Known::Value(binary(self.formula(Type::Number, 1), "+", unseen).into()),
            _ => {
                let always = binary(unseen, "==", literal(0));
                Known::Whether(binary(self.formula(Type::Truth, 1), "and", always).into())
            }
        };
        self.knowledge = true;
        let (negated, first) = (self.below(2) == 0, self.below(self.agents.len()));
        self.speakers = vec![self.agents[first]];
        let claim = self.spoken("I", false, known.clone(), negated);
        let opening = self.say(claim);

        self.speakers = vec![self.agents[(first + 1) % self.agents.len()]];
        let mine = Formula::Knows { agent: "I", past: false, known };
        let (words, denies) = match (self.below(6), negated) {
            (0, true) => ("Neither do I", true),
            (1, true) => ("Nor can I", true),
            (0 | 1, false) => ("So do I", false),
            (2, _) => ("Me too", negated),
            (3, _) => ("Now I do", false),
            (4, _) => ("I still don't", true),
            _ => {
                let yours = Formula::Knows { agent: "you", past: true, known: Known::World };
                let known = Known::That(Formula::Not(yours.into()).into());
                let meaning = Formula::Knows { agent: "I", past: true, known };
                return vec![opening, self.say(worded("I knew you didn't know", meaning))];
            }
        };
        vec![opening, self.say(worded(words, denied_if(denies, mine)))]
    }

    /// `repeat until nothing changes`, round admissions of ignorance, which can go on telling.
    pub fn rounds(&mut self) -> Line {
        let admission = |_| {
            self.speakers =
                (self.below(3) > 0).then(|| self.pick(self.agents)).into_iter().collect();
            let claim = Formula::Not(self.knows(0).into());
            self.say(claim)
        };
        Line::Settle((0..2).map(admission).collect())
    }

    pub fn measure(&mut self, depth: usize) -> Formula {
        let [a, b] = [(); 2].map(|()| self.formula(Type::Number, depth));
        match self.below(4) {
            0 => worded(format!("|{a} - {b}|"), Formula::Call("abs", vec![binary(a, "-", b)])),
            1 => worded(format!("(({a}) ^ {b})"), binary(a, "^", b)),
            2 => Formula::Call("divisors", vec![binary(a, "%", literal(1000))]),
            _ => Formula::Call("digitsum", vec![a]),
        }
    }

    pub fn property(&mut self, depth: usize) -> Formula {
        let property =
            self.pick(&["even", "odd", "prime", "a square", "a multiple of", "distinct"]);
        let mut numbers = self.several(Type::Number, 3, depth);
        let mut words = property.to_owned();
        match property {
            "distinct" => return Formula::Call(property, numbers),
            "a multiple of" => words += &format!(" {}", numbers[1]),
            "prime" => numbers[0] = binary(numbers[0].clone(), "%", literal(1_000_000)),
            _ => {}
        }
        numbers.truncate(if property == "a multiple of" { 2 } else { 1 });
        let verb = self.pick(&["is", "is", "is not", "isn't"]);
        let words = format!("({} {verb} {words})", numbers[0]);
        worded(words, denied_if(verb != "is", Formula::Call(property, numbers)))
    }
}
