//! Constraints that the book prints as sentences.

use anyhow::Result;

use super::{Constraint, Model};
use crate::puzzles::{CLUES, Report};

impl Model {
    /// Adds a constraint, with the sentence that tells it to the reader.
    pub fn clue(&mut self, sentence: impl Into<String>, constraint: Constraint) {
        self.constraints.push((Some(sentence.into()), constraint));
    }

    /// The clues, counted from 1, without which there is still just one solution. Each is left
    /// out alone, so two of them may not both be spared.
    pub fn needless_clues(&self) -> Result<Vec<usize>> {
        let places = (0..self.constraints.len()).filter(|&at| self.constraints[at].0.is_some());
        let mut needless = Vec::new();
        for (number, place) in (1..).zip(places) {
            let mut rest = self.clone();
            drop(rest.constraints.remove(place));
            needless.extend((rest.up_to(2)?.len() == 1).then_some(number));
        }
        Ok(needless)
    }
}

impl Report {
    /// Adds a model's clues as the list "clues", which the chapter can print. It also checks that
    /// they have just one solution, and adds the fact "needless clues".
    pub fn clues(self, model: &Model) -> Self {
        let sentences = model.constraints.iter().filter_map(|(sentence, _)| sentence.as_ref());
        let report = self.list(CLUES, sentences);
        let claim = "the clues have just one solution";
        match model.only().and_then(|_| model.needless_clues()) {
            Ok(needless) => report.holds(claim, true).fact("needless clues", needless),
            Err(flaw) => report.proves(claim, Err(flaw)),
        }
    }
}
