//! Works out which agents a subject such as "I", "you" or "nobody" means. An agent's own name comes
//! first.

use itertools::Itertools;

use super::state::State;
use super::translation::Translation;
use crate::dialogue::error::{Result, Span};
use crate::dialogue::language::subjects::{Group, Quantifier, is_first_person};

impl State {
    /// "I" does even if an agent has that name.
    fn means_the_speaker(&self, name: &str) -> bool {
        name == "I" || is_first_person(name) && !self.agents.contains_key(name)
    }
}

impl Translation<'_> {
    /// The agents that a subject speaks of, and how many of them must know.
    pub(super) fn subjects(&self, subject: &Span) -> Result<(Quantifier, Vec<String>)> {
        let agents = &self.state.agents;
        let is_a_name = agents.is_empty() || agents.contains_key(subject.text());
        match Group::named(&subject.quoted()).filter(|_| !is_a_name) {
            Some(group) if group.is_of_two && agents.len() > 2 => Err(subject
                .error("it is not clear who is meant; name them, or say `everybody` or `nobody`")),
            Some(group) => Ok((group.quantifier, agents.keys().cloned().sorted().collect())),
            None => Ok((Quantifier::Everybody, vec![self.agent(subject)?])),
        }
    }

    /// The name of the one agent that a subject speaks of.
    pub(super) fn agent(&self, subject: &Span) -> Result<String> {
        let (name, agents) = (subject.text(), &self.state.agents);
        let first_person = self.state.means_the_speaker(name);
        let second_person = name.eq_ignore_ascii_case("you") && !agents.contains_key(name);
        let agent = match self.speaker {
            Some(speaker) if first_person => speaker,
            Some(speaker) if second_person => return self.listener(speaker.text(), subject),
            None if second_person || (first_person && !agents.contains_key("I")) => {
                return Err(subject.error(format!(
                    "nobody is speaking on this line, so name the agent instead of `{name}`"
                )));
            }
            _ => subject,
        };
        self.state.sights(agent).map(|_| agent.text().to_owned())
    }

    pub(super) fn is_speaker(&self, subject: &Span) -> bool {
        self.agent(subject).is_ok_and(|agent| Some(agent.as_str()) == self.speaker.map(Span::text))
    }

    /// The only other agent, or else the last other one to speak.
    fn listener(&self, speaker: &str, you: &Span) -> Result<String> {
        let other = self.state.agents.keys().filter(|name| *name != speaker).exactly_one().ok();
        let last = || {
            let speakers = self.state.speakers.iter().rfind(|names| **names != [speaker])?;
            speakers.iter().exactly_one().ok()
        };
        let unclear = || you.error("it is not clear who `you` is here, so name the agent");
        other.or_else(last).cloned().ok_or_else(unclear)
    }
}
