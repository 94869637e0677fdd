//! Finds the moduli and rings that the words near a relation name: "modulo 7", "in ℤ_7".

use std::ops::Range;

use itertools::Itertools;

use crate::arithmetic::sentence::Sentence;
use crate::document::{Block, Document, Role};
use crate::exact::BigInt;
use crate::notation::{is_among, words};

/// Each is followed by its modulus.
const NAMES: &str = "modulo,modulus,mod,characteristic,z_,ℤ_,f_,𝔽_,z/,ℤ/,gf,clock of";
/// Words that set a modulus for more than one sentence.
const SETTINGS: &str = "work,throughout,all ,from now,section,everything,arithmetic,compute";
/// How far back a paragraph, or a section, is followed, in bytes and in blocks.
const REACH: usize = 3000;
const MOST_BLOCKS: usize = 40;

pub struct Moduli {
    /// Named earlier in the sentence, and not as the close of another congruence.
    opening: Vec<BigInt>,
    /// Set in an earlier sentence of the section, latest last.
    set: Vec<BigInt>,
    /// Named anywhere in the paragraph or the one before, or in the heading.
    pub nearby: Vec<BigInt>,
}

impl Moduli {
    pub(super) fn near(document: &Document, block: &Block, range: &Range<usize>) -> Self {
        let text = &document.text;
        let own = document.block_at(range.start).unwrap_or(0);
        let mut earlier = document.blocks[..=own].iter().rev().take(MOST_BLOCKS);
        let heading = earlier.clone().find(|block| matches!(block.role, Role::Heading(_)));
        let part = |start: usize, end: usize| {
            let start = text.ceil_char_boundary(start.max(range.start.saturating_sub(REACH)));
            &text[start..text.floor_char_boundary(end.min(range.end + REACH)).max(start)]
        };
        let first = heading.or(earlier.clone().next_back()).map_or(0, |block| block.range.start);
        let section = part(first, range.start).to_lowercase();
        let sentences = section.split(". ").flat_map(|part| part.split(".\n"));
        let settings =
            sentences.filter(|sentence| SETTINGS.split(',').any(|word| sentence.contains(word)));
        let mut set = settings.flat_map(|sentence| named(sentence, true)).collect_vec();

        let before = earlier.nth(1).map_or(block.range.start, |block| block.range.start).max(first);
        // A capital Z with a subscript is a ring, and a small one is a variable.
        let rings = |text: &str| named(&text.replace('Z', "ℤ").to_lowercase(), false);
        let mut nearby = rings(part(before, block.range.end));
        nearby.extend(heading.iter().flat_map(|heading| rings(&text[heading.range.clone()])));
        nearby.extend(set.iter().cloned());
        let sentence = Sentence::around(document, block, range);
        // A modulus at the close of its sentence may be meant for the whole of it.
        nearby.extend(
            sentence.after.find("(mod").into_iter().flat_map(|at| rings(&sentence.after[at..])),
        );
        let names_a_clock =
            |it: &[&str]| matches!(it, ["on", _, "clock"] | [_, "clock", "arithmetic" | "face"]);
        if [vec![""], sentence.said()].concat().windows(3).any(names_a_clock) {
            nearby.extend([12, 24].map(BigInt::from));
        }
        let closing = Some(sentence.after.trim_start_matches([' ', '\n', ','])).filter(|after| {
            after
                .strip_prefix("modulo")
                .is_some_and(|rest| rest.trim_start().starts_with(char::is_numeric))
        });
        // Any later word of a modulus may have changed it.
        let latest = section.rfind("mod").map(|at| named(&section[at..], false));
        if sentence.after.contains("mod")
            || latest.is_some_and(|latest| latest.first() != set.last())
        {
            set.clear();
        }
        let closing = closing
            .into_iter()
            .flat_map(|after| named(after, true).into_iter().take(1))
            .collect_vec();
        Self {
            opening: if closing.is_empty() { named(&sentence.before, true) } else { closing },
            set,
            nearby,
        }
    }

    /// The one modulus that governs, and whether the relation's own sentence names it.
    pub fn in_force(&self) -> Option<(&BigInt, bool)> {
        match &self.opening[..] {
            [] => Some((self.set.last()?, false)),
            own => Some((own.iter().all_equal_value().ok()?, true)),
        }
    }
}

fn follows_ring_word(before: &str) -> bool {
    words(before).next_back().is_some_and(|word| is_among(word, "in over ring field group"))
}

/// Whether some text in lower case says "in ℤ_7" or the like.
pub fn names_a_ring(text: &str) -> bool {
    let mut places = ["z_", "f_", "z/"].into_iter().flat_map(|name| text.match_indices(name));
    places.any(|(at, _)| follows_ring_word(&text[..at]))
}

/// The moduli that some text in lower case names. `in_words` leaves out those such as "(mod 7)".
fn named(text: &str, in_words: bool) -> Vec<BigInt> {
    let places = NAMES.split(',').flat_map(|name| text.match_indices(name)).sorted();
    let moduli = places.filter_map(|(at, name)| {
        let before = text[..at].trim_end();
        let is_attached = before.ends_with(|c: char| c == '(' || c.is_ascii_digit());
        // The "mod" of 100 mod 7, or of another congruence, speaks only of its own sum.
        let is_operator = name == "mod"
            && before.trim_end_matches(['(', ' ']).ends_with(|c: char| c.is_numeric() || c == ')');
        let is_word =
            !(text[..at].ends_with(char::is_alphabetic) || is_operator || in_words && is_attached);
        let rest = text[at + name.len()..]
            .trim_start_matches(|c: char| c.is_whitespace() || "({".contains(c));
        let after = rest.trim_start_matches(|c: char| c.is_ascii_digit());
        let mut next = after.chars();
        let goes_on = match (next.next(), next.next()) {
            (Some(',' | '.'), second) => {
                second.is_some_and(|c| c.is_ascii_digit() || c == '\u{2060}')
            }
            (first, _) => first
                .is_some_and(|c| "^+-−×⋅!²³".contains(c) || c.is_ascii_alphabetic() && c != 'z'),
        };
        let modulus: BigInt = Some(&rest[..rest.len() - after.len()])
            .filter(|digits| digits.len() < 40)?
            .parse()
            .ok()?;
        // A plain letter with a subscript names a ring only after a word such as "in".
        let is_ring = !["z_", "f_", "z/"].contains(&name) || follows_ring_word(before);
        (is_word && is_ring && !goes_on && modulus > BigInt::from(1)).then_some(modulus)
    });
    moduli.collect()
}
