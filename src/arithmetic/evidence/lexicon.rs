//! The words that can be evidence, by what they say.

use crate::arithmetic::sentence::is_among;
use crate::notation::spelled_number;

#[derive(Clone, Copy)]
pub enum Class {
    /// It says that something is false, but may be about the story: "she got three wrong".
    False,
    /// It can only be about a statement.
    Refuting,
    True,
    /// "Doesn't" is two words, of which the second is "t".
    Not,
    /// A noun for a relation, or a word that brings one in.
    Statement,
    /// It speaks of nothing, and so may stand between a relation and what is said of it.
    Link,
    /// It opens a new clause.
    Joint,
    /// It makes what follows an approximation.
    Hedge,
    /// A value is chosen, and not worked out.
    Adopting,
    /// A value was found by working or measuring, and so is printed to only so many places.
    Derived,
    Remainder,
    Nothing,
    /// A thing that is known by its number, as a page or a step is.
    Numbered,
}

impl Class {
    pub fn has(self, word: &str) -> bool {
        let list = match self {
            Self::False => {
                "false wrong untrue incorrect impossible erroneous mistaken mistake error fails"
            }
            Self::Refuting => {
                "absurd absurdity contradiction contradicts contradict contradicting \
                contradictory fallacy fallacious nonsense falsely wrongly mistakenly \
                incorrectly erroneously"
            }
            Self::True => "true hold holds right correct possible case satisfy work valid",
            Self::Not => "not no never cannot t",
            Self::Statement => {
                "that say says saying write writes wrote writing claim claims claimed conclude \
                concludes concluded think thinks believe statement statements equation equations \
                inequality result results sum conclusion"
            }
            Self::Link => {
                "a an the this these which it is are was would be to of we get have gives giving \
                leads clearly obviously plainly certainly simply just also course does do doesn \
                isn can longer both common obvious following include"
            }
            Self::Joint => "and but so because since as for in when again",
            Self::Hedge => "about approximately roughly nearly around",
            Self::Adopting => {
                "take takes took taking use uses used using assume assuming estimate estimated \
                estimates approximation"
            }
            Self::Derived => "compute computed calculate calculated estimate estimated measured",
            Self::Remainder => "remainder rem r remaining remain remains left leftover spare",
            Self::Nothing => "no none nothing without exactly evenly",
            Self::Numbered => {
                "age aged page row line year day week step stage part question problem exercise \
                example chapter grade level round item option case method"
            }
        };
        is_among(word, list)
            || matches!(self, Self::Numbered)
                && word.strip_suffix('s').is_some_and(|one| is_among(one, list))
    }
}

/// A whole number, in figures or as a word.
pub fn number(word: &str) -> Option<u64> {
    word.parse().ok().or_else(|| Some(spelled_number(word)?.0))
}
