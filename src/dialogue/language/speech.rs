//! Parses what a speaker says: several sentences in a row, and short answers such as "neither do
//! I".

use itertools::Itertools;

use super::knowledge::{ADVERBS, AUXILIARIES, DENIALS, PAST};
use super::parser::Parser;
use super::subjects::is_first_person;
use super::suggestions::SPEECHES;
use super::syntax::{Connective, Expression, Form, Knowledge, Object};
use crate::dialogue::error::{Result, Span};

/// Words that lead into a sentence, and claim nothing.
#[rustfmt::skip]
const LEAD_INS: &[&str] = &[
    "in that case", "of course", "thank you", "thanks", "ah", "aha", "oh", "hmm", "well", "ok", "okay",
    "sorry", "alas", "actually", "however", "therefore", "and", "but", "so", "then", "now", "yes", "no",
];

/// What may end a sentence, or stand after a lead-in.
pub const STOPS: &[&str] = &[".", ".."];

/// Something that was said to be known, or not known.
#[derive(Clone)]
pub struct Topic {
    object: Object,
    past: bool,
    pub negated: bool,
    /// Whether it was inside another claim to know.
    pub nested: bool,
}

/// A short answer, which leaves out what is known.
#[derive(Clone, Copy)]
enum Echo {
    /// "So do I", or "Neither do I".
    Likewise { negated: bool, past: bool },
    /// "Me too".
    Same,
    /// "Now I do", or "I still don't".
    Update { negated: bool, past: bool },
}

impl Parser {
    /// The sentences up to the end of the line, as one claim.
    pub fn speech(&mut self) -> Result<Expression> {
        let start = self.here();
        self.said.clear();
        let mut sentences = vec![self.sentence()?];
        while self.eat(STOPS) {
            sentences.push(self.sentence()?);
        }
        self.statements = self.statements.map(|count| count + 1);
        self.heard = std::mem::take(&mut self.said);
        Ok(match <[Expression; 1]>::try_from(sentences) {
            Ok([only]) => only,
            Err(sentences) => self.finish(&start, Form::Joined(Connective::And, sentences)),
        })
    }

    /// News from outside. Unless it is about knowledge, a short answer echoes what came before it.
    pub fn news(&mut self) -> Result<Expression> {
        let earlier = self.heard.clone();
        let news = self.speech()?;
        if self.heard.is_empty() {
            self.heard = earlier;
        }
        Ok(news)
    }

    /// Passes over "Aha!", "In that case," and the like.
    fn lead_in(&mut self) {
        while let Some(length) = self.phrase_at(0, LEAD_INS) {
            let pause = self.peek(length) == "," || STOPS.contains(&self.peek(length));
            let is_subject = self.verb(0).is_some() || self.is_short_answer();
            // "No, Sam knows" is not "no Sam knows".
            if self.peek(0) == "no" && !pause {
                return;
            }
            let goes_on = self.verb(length).is_some()
                || (self.is_name(length) && !["is", "isnt", "mod"].contains(&self.peek(length)))
                || ["and", "but"].contains(&self.peek(length));
            if self.is_name(0) && (self.is_known(0) || is_subject || !(pause || goes_on)) {
                return;
            }
            self.skip(length + usize::from(pause));
        }
    }

    pub fn is_short_answer(&self) -> bool {
        self.short_answer().is_some_and(|(_, _, length)| self.clause_end(length).is_some())
    }

    fn sentence(&mut self) -> Result<Expression> {
        self.lead_in();
        // A short answer can only fail for want of something to echo, and its error says so.
        let words = self.plain_words().filter(|_| !self.is_short_answer());
        let sentence = self.expression().and_then(|sentence| match self.peek(0) {
            stop if stop == "\n" || STOPS.contains(&stop) => Ok(sentence),
            "|" => Err(self.here().error("write `or` for a choice, and `|a - b|` for a distance")),
            _ => Err(self.expected("the end of the line")),
        });
        sentence.map_err(|error| SPEECHES.suggest(error, words))
    }

    pub fn remember_topic(&mut self, &Knowledge { ref object, past, negated, .. }: &Knowledge) {
        self.said.push(Topic { object: object.clone(), past, negated, nested: false });
    }

    /// Takes a short answer, if one comes next, and fills in what it leaves out.
    pub fn echo(&mut self) -> Result<Option<Expression>> {
        let Some((echo, subject, length)) = self.short_answer() else { return Ok(None) };
        let Some(end) = self.clause_end(length) else { return Ok(None) };
        let (start, agent) = (self.here(), self.ahead(subject).span.clone());
        self.skip(end);
        let topic = self.topic(echo, &agent, &self.since(&start))?;
        let (negated, past) = match echo {
            Echo::Likewise { negated, past } | Echo::Update { negated, past } => (negated, past),
            Echo::Same => (topic.negated, topic.past),
        };
        let object = topic.object.clone();
        let knowledge = Knowledge { agent, negated, past, object, is_echo: true };
        Ok(Some(self.claim(&start, knowledge)))
    }

    /// The kind of short answer ahead, the place of its subject, and its length.
    fn short_answer(&self) -> Option<(Echo, usize, usize)> {
        let adverbs =
            |from| from + (from..).take_while(|&at| ADVERBS.contains(&self.peek(at))).count();
        let at = adverbs(0);
        let [first, second] = [at, at + 1].map(|at| self.peek(at));
        match (first, second) {
            ("so" | "neither" | "nor", _)
                if AUXILIARIES.contains(&second) && self.is_name(at + 2) =>
            {
                let echo = Echo::Likewise { negated: first != "so", past: PAST.contains(&second) };
                (!self.peek(at + 2).starts_with("know")).then_some((echo, at + 2, at + 3))
            }
            ("me", "too") if !self.is_known(at) => Some((Echo::Same, at, at + 2)),
            ("me", ",") if !self.is_known(at) && self.peek(at + 2) == "too" => {
                Some((Echo::Same, at, at + 3))
            }
            ("me", "neither") => Some((Echo::Likewise { negated: true, past: false }, at, at + 2)),
            _ => {
                let verb = adverbs(at + 1);
                let word = self.peek(verb);
                let (plain, denial) = (AUXILIARIES.contains(&word), DENIALS.contains(&word));
                let not = plain && self.peek(verb + 1) == "not";
                let echo = Echo::Update { negated: denial || not, past: PAST.contains(&word) };
                let found = self.is_name(at) && (plain || denial) && word != "not";
                found.then_some((echo, at, verb + 1 + usize::from(not)))
            }
        }
    }

    /// What a short answer is about. Where there is a choice, it is refused and never guessed.
    fn topic(&self, echo: Echo, subject: &Span, span: &Span) -> Result<&Topic> {
        let fits = |topic: &&Topic| match echo {
            Echo::Likewise { negated, .. } => !topic.nested && topic.negated == negated,
            Echo::Same => !topic.nested,
            // After "I know that you don't know", it is the inner claim that is brought up to date.
            Echo::Update { .. } => match &topic.object {
                Object::That(claim) => topic.negated && !matches!(claim.form, Form::Knowledge(_)),
                object => !matches!(object, Object::PreviousStatement),
            },
        };
        // "Now I do" and "neither do you" may answer the speaker's own words; "neither do I" cannot.
        let may_be_own = match echo {
            Echo::Update { .. } => true,
            Echo::Likewise { .. } => !subject.text().eq_ignore_ascii_case("i"),
            Echo::Same => false,
        };
        let own = may_be_own && self.said.iter().any(|it| fits(&it));
        let topics = if own { &self.said } else { &self.heard };
        let meaning = |topic: &&Topic| {
            let manner = matches!(echo, Echo::Same).then_some((topic.negated, topic.past));
            (manner, self.question_text(&topic.object))
        };
        let problem = match topics.iter().filter(fits).unique_by(meaning).at_most_one() {
            Ok(Some(topic)) if !self.is_personal(&topic.object) => return Ok(topic),
            Ok(None) => "echoes nothing in the statement above",
            _ => "could mean more than one thing here",
        };
        Err(span.error(format!("`{}` {problem}; say it in full, as in `I know x`", span.quoted())))
    }

    /// The same for two objects that are the same question.
    fn question_text(&self, object: &Object) -> String {
        match object {
            Object::Value(value) | Object::Bare(value)
                if value.is_pronoun() && !self.declared.contains(value.span.text()) =>
            {
                String::new()
            }
            Object::World => String::new(),
            Object::Value(value) | Object::Bare(value) | Object::Whether(value) => {
                value.span.quoted()
            }
            Object::That(claim) => format!("that {}", claim.span.quoted()),
            Object::PreviousStatement => "that".into(),
        }
    }

    /// Whether it would mean something else in another mouth, or a statement later.
    fn is_personal(&self, object: &Object) -> bool {
        let text = self.question_text(object);
        let personal = |word: &str| {
            (is_first_person(word) || word.eq_ignore_ascii_case("you"))
                && !self.declared.contains(word)
        };
        text == "that" || text.split(|c: char| !c.is_alphanumeric()).any(personal)
    }
}
