//! The grammar of "know": who knows, when, and what.

use super::parser::Parser;
use super::speech::STOPS;
use super::syntax::{Expression, Form, Knowledge, Object};
use crate::dialogue::error::{Result, Span};

/// Words that a speaker adds around "know" without changing what is said.
pub const ADVERBS: &[&str] = &[
    "now",
    "still",
    "also",
    "already",
    "then",
    "too",
    "either",
    "yet",
    "finally",
    "really",
    "certainly",
    "definitely",
    "before",
];

/// The same, in two words, at the end of a clause.
const CLOSINGS: &[&str] = &["as well", "for sure", "for certain"];

pub const AUXILIARIES: &[&str] = &["do", "does", "did", "can", "could", "would"];
pub const DENIALS: &[&str] =
    &["dont", "doesnt", "didnt", "cant", "cannot", "couldnt", "wouldnt", "not"];
pub const PAST: &[&str] = &["knew", "did", "didnt", "could", "couldnt", "would", "wouldnt"];

/// After "the", these stand for the whole world.
const WHOLES: &[&str] =
    &["number", "numbers", "answer", "solution", "pair", "values", "two numbers", "three numbers"];

/// After "can", these mean "know".
#[rustfmt::skip]
const FINDING_OUT: &[&str] = &[
    "tell", "say", "determine", "deduce", "find", "name", "be sure of", "be sure", "work out",
    "figure out", "work it out", "work them out", "figure it out", "figure them out",
];

/// These mean "know".
const CERTAINTY: &[&str] = &["am sure of", "am sure", "are sure of", "are sure"];

/// These mean "don't know".
const IGNORANCE: &[&str] = &[
    "have no idea",
    "has no idea",
    "had no idea",
    "am not sure of",
    "am not sure",
    "is not sure",
    "are not sure",
];

/// The words from a subject to its "know".
pub struct Verb {
    /// How many of the words are the subject.
    subject: usize,
    words: usize,
    negated: bool,
    past: bool,
}

impl Parser {
    /// Looks for a subject so many places ahead, and a form of "know" after it.
    pub fn verb(&self, at: usize) -> Option<Verb> {
        let subject = self.subject_length(at)?;
        let mut verb = Verb { subject, words: subject, negated: false, past: false };
        let mut able = false;
        while verb.words < subject + 5 {
            let next = at + verb.words;
            let word = self.peek(next);
            if let Some(length) = self.phrase_at(next, IGNORANCE).filter(|_| !verb.negated) {
                let (words, past) = (verb.words + length, verb.past || word == "had");
                return Some(Verb { subject, words, negated: true, past });
            }
            let finding_out = self.phrase_at(next, FINDING_OUT).filter(|_| able);
            if let Some(length) = finding_out.or(self.phrase_at(next, CERTAINTY)) {
                return Some(Verb { words: verb.words + length, ..verb });
            }
            verb.words += 1;
            verb.past |= PAST.contains(&word);
            able |= ["can", "cant", "cannot", "could", "couldnt"].contains(&word);
            match word {
                "know" | "knows" | "knew" => return Some(verb),
                _ if DENIALS.contains(&word) && !verb.negated => verb.negated = true,
                _ if AUXILIARIES.contains(&word) || ADVERBS.contains(&word) => {}
                _ => break,
            }
        }
        None
    }

    /// Takes "at first", which is the past tense as long as only one statement has been made.
    pub fn at_first(&mut self) -> Result<Option<Expression>> {
        let start = self.here();
        let Some(length) = self.phrase_at(0, &["at first ,", "at first"]) else { return Ok(None) };
        let Some(verb) = self.verb(length) else { return Ok(None) };
        self.skip(length);
        if self.statements != Some(1) {
            return Err(self.since(&start).error(
                "`at first` is only understood in the second statement; elsewhere, freeze the \
                 moment with a line like `let unsure = A doesn't know`",
            ));
        }
        let claim = self.knowledge(Verb { past: true, ..verb })?;
        Ok(Some(self.finish(&start, claim.form)))
    }

    pub fn knowledge(
        &mut self,
        Verb { subject, words, negated, past }: Verb,
    ) -> Result<Expression> {
        let agent = self.here().through(&self.ahead(subject - 1).span);
        self.skip(words);
        let earlier = self.said.len();
        let object = self.nested(|parser| parser.object(past))?;
        self.end_clause();
        self.said[earlier..].iter_mut().for_each(|topic| topic.nested = true);
        Ok(self.claim(&agent.clone(), Knowledge { agent, negated, past, object, is_echo: false }))
    }

    /// Finishes a clause about knowledge, which a later one may echo.
    pub fn claim(&mut self, start: &Span, knowledge: Knowledge) -> Expression {
        self.remember_topic(&knowledge);
        self.finish(start, Form::Knowledge(Box::new(knowledge)))
    }

    fn object(&mut self, past: bool) -> Result<Object> {
        if self.clause_end(0).is_none()
            && let Some(length) = self.adverb_length(0)
            && (length > 1 || ["that", "whether", "if", "what"].contains(&self.peek(1)))
        {
            self.skip(length);
        }
        if self.end_clause() {
            Ok(Object::World)
        } else if self.eat(&["that"]) {
            let bare = past && self.end_clause();
            Ok(if bare { Object::PreviousStatement } else { Object::That(self.clause()?) })
        } else if self.eat(&["whether", "if"]) {
            self.phrase(&["or not"]);
            let asked = self.clause()?;
            if self.phrase_at(0, &["or not"]).is_some() && self.clause_end(2).is_some() {
                self.skip(2);
            }
            Ok(Object::Whether(asked))
        } else if self.verb(0).is_some() || self.is_short_answer() {
            Ok(Object::That(self.clause()?))
        } else if self.phrase(&[
            "both numbers",
            "both of them",
            "which numbers they are",
            "which it is",
        ]) {
            Ok(Object::World)
        } else if ["my", "your", "his", "her"].contains(&self.peek(0)) && !self.is_known(0) {
            Err(self
                .here()
                .error("nothing says whose each variable is, so name it, as in `I know x`"))
        } else if self.peek(0) == "what" && self.is_name(1) && !self.is_known(0) {
            self.what()
        } else if self.peek(0) == "the" && self.is_name(1) && !self.is_known(0) {
            self.the()
        } else {
            self.bare_object()
        }
    }

    /// A condition, with its "that" left out, or one or more values.
    fn bare_object(&mut self) -> Result<Object> {
        let start = self.here();
        let mut values = vec![self.clause()?];
        while !self.in_list && !self.end_clause_after_comma() && self.eat(&[","]) {
            values.push(self.clause()?);
        }
        match <[Expression; 1]>::try_from(values) {
            Ok([only]) if only.is_condition() => Ok(Object::That(only)),
            Ok([only]) => Ok(Object::Bare(only)),
            Err(values) => match values.iter().find(|value| value.is_condition()) {
                None => Ok(Object::Value(self.tuple(&start, values))),
                Some(Expression { span, .. }) => Err(span.error(format!(
                    "a list after `know` is of values; make this a claim of its own, with \
                     `that {0}` or `whether {0}`",
                    span.quoted()
                ))),
            },
        }
    }

    /// "What they are", "what the number is" or "what x is".
    fn what(&mut self) -> Result<Object> {
        self.skip(1);
        let object = match self.peek(0) {
            "the" if !self.is_known(0) => self.the()?,
            "they" if !self.is_known(0) => self.name().map(|_| Object::World)?,
            _ => Object::Value(self.sum()?),
        };
        if self.eat(&["is", "are", "was", "were"]) {
            Ok(object)
        } else {
            Err(self.expected("`is` or `are`"))
        }
    }

    /// "The month" is a variable if there is one of that name, and so is "the number".
    fn the(&mut self) -> Result<Object> {
        self.skip(1);
        if self.declared.contains(self.here().text()) {
            Ok(Object::Value(self.sum()?))
        } else if self.phrase(WHOLES) {
            Ok(Object::World)
        } else {
            Err(self.expected("`numbers`, `number`, `answer` or a variable after `the`"))
        }
    }

    fn end_clause_after_comma(&mut self) -> bool {
        self.peek(0) == "," && self.is_adverb(1) && !self.is_known(1) && self.end_clause()
    }

    fn is_adverb(&self, at: usize) -> bool {
        ADVERBS.contains(&self.peek(at)) && !self.is_known(at)
    }

    /// "All along" and "at first" are the past tense only while there is just one statement to look back past.
    fn adverb_length(&self, at: usize) -> Option<usize> {
        let long_ago =
            self.phrase_at(at, &["all along", "at first"]).filter(|_| self.statements == Some(1));
        self.phrase_at(at, CLOSINGS).or(long_ago).or(self.is_adverb(at).then_some(1))
    }

    /// If the clause ends so many places ahead, the place after any closing adverbs.
    pub fn clause_end(&self, at: usize) -> Option<usize> {
        let at = at + usize::from(!self.in_list && self.peek(at) == "," && self.is_adverb(at + 1));
        let mut end = at;
        while let Some(length) = self.adverb_length(end) {
            end += length;
        }
        let next = self.peek(end);
        (STOPS.contains(&next) || ["\n", ")", "}", ",", "and", "but", "or"].contains(&next))
            .then_some(end)
    }

    /// Whether the clause ends here, after any closing adverbs, which are then taken.
    fn end_clause(&mut self) -> bool {
        self.clause_end(0).map(|end| self.skip(end)).is_some()
    }
}
