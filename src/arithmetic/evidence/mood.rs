//! Tells whether the text states a claim, asks it ("True or false?") or denies it ("which is
//! absurd").

use itertools::Itertools;

use super::TextEvidence;
use crate::arithmetic::Allowance;
use crate::arithmetic::sentence::{Sentence, introduction};
use crate::notation::Class::{Empty, False, Joint, Not, Refuting, Statement, True};
use crate::notation::{is_among, words};

/// No more copies of a claim than this are looked at.
const MOST_COPIES: usize = 12;
const SIGNS: [char; 8] = ['=', '≈', '≡', '<', '>', '≤', '≥', '≠'];

impl TextEvidence<'_> {
    /// Nothing, if the claim is simply stated.
    pub fn mood(&self) -> Option<Allowance> {
        let is_denied = self.is_denied();
        if !is_denied && self.is_asked() {
            return Some(Allowance::Asked);
        }
        (is_denied || self.copies().any(|copy| copy.is_denied())).then_some(Allowance::Denied)
    }

    /// The places in its section where the very same claim is printed.
    fn copies(&self) -> impl Iterator<Item = TextEvidence<'_>> {
        let (text, section) = (&self.document.text, self.section());
        let own = &text[self.range.clone()];
        let places = text[section.clone()].match_indices(own).take(MOST_COPIES);
        places.filter_map(move |(at, _)| {
            let range = section.start + at..section.start + at + own.len();
            let is_whole = !text[..range.start].ends_with(char::is_numeric)
                && !text[range.end..].starts_with(char::is_numeric);
            let block = &self.document.blocks[self.document.block_at(range.start)?];
            (is_whole && own.contains(SIGNS))
                .then(|| TextEvidence::of(self.document, block, &range))
        })
    }

    fn is_denied(&self) -> bool {
        let Sentence { before, after } = &self.sentence;
        let is_set_off = !after.trim_start().starts_with(char::is_alphabetic);
        // What was taken for the unit of its result may be the verb of a denial.
        let last = self.document.text[self.range.clone()].rsplit(' ').next().unwrap_or("");
        let is_verb = last.ends_with("n't") || last.ends_with("n’t");
        is_verb && denies_what_precedes(&format!("not {after}"), false)
            || denies_what_follows(before)
            || denies_what_precedes(after, is_set_off)
            || self.is_refuted()
    }

    /// Whether the next sentence answers it: "False, since …", or "This is absurd."
    fn is_refuted(&self) -> bool {
        let Sentence { before, after } = &self.sentence;
        let next = self.sentence.next(self.document, &self.range);
        let next = next.split(SIGNS).next().unwrap_or(&next);
        let has = |wanted: &str| words(next).take(15).any(|word| word == wanted);
        let is_label = |word: &str| word.len() == 1 || word.starts_with(char::is_numeric);
        // An exercise has no words of its own, and whatever its answer calls false is that.
        let is_exercise = words(before).chain(words(after)).all(is_label);
        let opening = words(next).find(|word| !["solution", "answer", "proof"].contains(word));
        let is_answered = is_exercise
            && (opening == Some("false") || matches!(opening, Some("it" | "this")) && has("false"));
        is_answered || (!after.contains(SIGNS) || has("these")) && denies_what_precedes(next, true)
    }

    fn is_asked(&self) -> bool {
        let Sentence { before, after } = &self.sentence;
        let said = words(before).collect_vec();
        let opens_question = said.iter().find(|word| word.len() > 1);
        let start = self.range.start.saturating_sub(before.len() + 1).max(self.block.range.start);
        let start = self.document.text.floor_char_boundary(start);
        let last = Sentence::around(self.document, self.block, &(start..start)).before;
        matches!(opens_question, Some(&("is" | "does" | "can"))) && after.ends_with('?')
            || said.first() == Some(&"if")
                && matches!(said.last(), Some(&("if" | "and")))
                && after.contains("what is")
                && after.ends_with('?')
            || said.iter().rfind(|word| !is_empty(word)) == Some(&"whether")
            || asks_for_truth(before)
            || said.iter().all(|word| is_empty(word)) && asks_for_truth(&last)
            || introduction(self.document, self.range.start).is_some_and(|it| asks_for_truth(&it))
    }
}

fn is_empty(word: &str) -> bool {
    Empty.has(word) || Statement.has(word) || Not.has(word)
}

/// "True or false?", or "Which of these are correct?", but not "which box holds the true coin".
fn asks_for_truth(text: &str) -> bool {
    let said = words(text).collect_vec();
    let chooses = said.iter().any(|word| ["which", "whether"].contains(word));
    let judges = |(verb, word): (&&str, &&str)| {
        ["is", "are"].contains(verb) && is_among(word, "true false correct incorrect")
    };
    let is_of_sums =
        said.iter().any(|word| is_among(word, "these following each below") || Statement.has(word));
    let asks = |three: &[&str]| {
        matches!(
            three,
            ["true", "or", "false"]
                | ["right", "or", "wrong"]
                | ["spot" | "find", "the", "error" | "mistake"]
                | ["make", "this" | "it", "correct" | "true"]
        )
    };
    said.windows(3).any(asks)
        || chooses && (is_of_sums || said.len() < 5) && said.iter().tuple_windows().any(judges)
}

/// Whether a word, with the empty words that lead up to it, says that something is false.
fn is_denial(lead: &[&str], word: &str) -> bool {
    match lead.iter().any(|word| Not.has(word)) {
        true => True.has(word),
        false => False.has(word) || Refuting.has(word),
    }
}

/// "It is not the case that", "the contradiction" or "This is wrong:", but not "she got wrong is".
fn denies_what_follows(before: &str) -> bool {
    let clause = before.trim_end().trim_end_matches(':').rsplit([',', ';']).next().unwrap_or("");
    let said = words(clause).collect_vec();
    let Some(at) = said.iter().rposition(|word| !is_empty(word)) else { return false };
    let start = said[..at].iter().rposition(|word| !is_empty(word)).map_or(0, |i| i + 1);
    let is_whole_clause = said[..start].iter().all(|word| Joint.has(word));
    is_denial(&said[start..at], said[at])
        && (Refuting.has(said[at])
            || said[at + 1..].iter().any(|word| Statement.has(word))
            || is_whole_clause && before.trim_end().ends_with(':')
            || said[..=at].ends_with(&["common", "error"]))
}

/// ", which is absurd" or "does not hold", but not "43 wrong turns" or "is impossible to beat".
fn denies_what_precedes(after: &str, is_set_off: bool) -> bool {
    let said = words(after).take(12).collect_vec();
    let leads = |word: &&str| is_empty(word) || ["and", "but", "so"].contains(word);
    let Some(at) = said.iter().position(|word| !leads(word)) else { return false };
    let rest = after.split_once(said[at]).map_or("", |(_, rest)| rest.trim_start());
    let ends_clause = !rest.starts_with(char::is_alphanumeric)
        || said.get(at + 1).is_some_and(|word| Joint.has(word) || Statement.has(word));
    // In "20 − 7 = 13 are wrong", thirteen things are.
    let is_counted = matches!(said[..], ["are", "wrong" | "incorrect", ..]);
    is_denial(&said[..at], said[at])
        && (is_set_off || at > 0 && !is_counted)
        && (ends_clause || Refuting.has(said[at]) || said[at] == "satisfy")
}
