//! Whom a subject stands for. An agent's own name comes before "you" and "nobody".

use itertools::Itertools;

use super::translation::Translation;
use crate::dialogue::error::{Result, Span};
use crate::dialogue::language::syntax::Quantifier;

impl Translation<'_> {
    /// The agents that a subject speaks of, and how many of them must know.
    pub(super) fn subjects(&self, subject: &Span) -> Result<(Quantifier, Vec<String>)> {
        let agents = &self.scene.agents;
        let words = subject.quoted().to_lowercase();
        let of_two = ["we", "we both", "both of us", "neither of us"].contains(&words.as_str());
        match Quantifier::named(&words) {
            Some(_) if of_two && agents.len() > 2 && !agents.contains_key(subject.text()) => {
                Err(subject.error(
                    "it is not clear who is meant; name them, or say `everybody` or `nobody`",
                ))
            }
            Some(quantifier) if !agents.is_empty() && !agents.contains_key(subject.text()) => {
                Ok((quantifier, agents.keys().cloned().sorted().collect()))
            }
            _ => Ok((Quantifier::Everybody, vec![self.agent(subject)?])),
        }
    }

    /// The name of the one agent that a subject speaks of.
    pub(super) fn agent(&self, subject: &Span) -> Result<String> {
        let (name, agents) = (subject.text(), &self.scene.agents);
        let means = |word: &str| name.eq_ignore_ascii_case(word) && !agents.contains_key(name);
        let first_person = name == "I" || means("i") || means("me");
        let agent = match self.speaker {
            Some(speaker) if first_person => speaker,
            Some(speaker) if means("you") => return self.listener(speaker.text(), subject),
            None if means("you") || (first_person && !agents.contains_key("I")) => {
                return Err(subject.error(format!(
                    "nobody is speaking on this line, so name the agent instead of `{name}`"
                )));
            }
            _ => subject,
        };
        self.scene.sights(agent).map(|_| agent.text().to_owned())
    }

    /// The only other agent, or else the last other one to speak.
    fn listener(&self, speaker: &str, you: &Span) -> Result<String> {
        let other = self.scene.agents.keys().filter(|name| *name != speaker).exactly_one().ok();
        let last = || {
            let speakers = self.scene.speakers.iter().rfind(|names| **names != [speaker])?;
            speakers.iter().exactly_one().ok()
        };
        let unclear = || you.error("it is not clear who `you` is here, so name the agent");
        other.or_else(last).cloned().ok_or_else(unclear)
    }
}
