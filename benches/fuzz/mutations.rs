//! Makes a new case for the fuzzer by mutating the seeds.

use std::ops::Range;

use itertools::Itertools;

use crate::seeds::{LONGEST_SEED, Seeds, tokens};
use crate::targets::{CANARY, NEXT_FILE, Target};

/// No input of this size has an excuse for taking seconds.
const LONGEST_CASE: usize = 20_000;
const CHARACTERS: &str = "\0\t\r\n\u{b}\u{1b}\u{85}\u{a0}\u{ad}\u{301}\u{200b}\u{2009}\u{2028}\u{202e}\u{2060}\u{3000}\
    \u{feff}\u{fffd}\u{10ffff}éßİﬁK½²⁻₂Ⅷ٣３𝟗𝔁−×√…’“€😀";
const NUMBERS: &str = "0 1 -1 00 0.0 1/0 64 255 256 65536 2147483647 2147483648 -2147483648 4294967295 4294967296 \
    9223372036854775807 -9223372036854775808 18446744073709551615 18446744073709551616 \
    170141183460469231731687303715884105727 1e308 1e-999999999 9^9^9 99999! 0.000000000000000000001 1,000,000";

/// SplitMix64.
struct Random(u64);

impl Random {
    fn below(&mut self, bound: usize) -> usize {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mixed = (self.0 ^ (self.0 >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let mixed = (mixed ^ (mixed >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
        ((mixed ^ (mixed >> 31)) % bound.max(1) as u64) as usize
    }

    fn pick<'a, T>(&mut self, items: &'a [T]) -> &'a T {
        &items[self.below(items.len())]
    }

    /// Mostly a few. Thousands are rare, as such a case takes the time of a hundred others.
    fn times(&mut self) -> usize {
        let most = match self.below(50) {
            0 => 5000,
            1..4 => 300,
            4..12 => 20,
            _ => 2,
        };
        2 + self.below(most)
    }

    fn place(&mut self, text: &str) -> usize {
        text.floor_char_boundary(self.below(text.len() + 1))
    }

    /// A few tokens, or else a line.
    fn stretch(&mut self, text: &str) -> Range<usize> {
        let at = self.place(text);
        if self.below(4) == 0 {
            let start = text[..at].rfind('\n').map_or(0, |newline| newline + 1);
            return start..text[at..].find('\n').map_or(text.len(), |newline| at + newline + 1);
        }
        let start = text[..at].trim_end_matches(char::is_alphanumeric).len();
        start..self.after_tokens(text, start)
    }

    /// The place that is a few tokens on.
    fn after_tokens(&mut self, text: &str, start: usize) -> usize {
        let count = *self.pick(&[1, 1, 1, 2, 2, 3, 4, 6, 12]);
        start + tokens(&text[start..]).take(count).map(str::len).sum::<usize>()
    }

    /// Any one run of characters of some kind.
    fn run(&mut self, text: &str, kind: fn(char) -> bool) -> Option<Range<usize>> {
        let from = self.place(text);
        let at = text[from..].find(kind).map(|at| from + at).or_else(|| text.find(kind))?;
        let (before, after) = text.split_at(at);
        Some(before.trim_end_matches(kind).len()..text.len() - after.trim_start_matches(kind).len())
    }
}

pub struct Mutator<'a> {
    target: &'a Target,
    seeds: Seeds,
    /// The cases that reached something new.
    kept: Vec<String>,
    random: Random,
}

impl<'a> Mutator<'a> {
    pub fn new(target: &'a Target, seeds: Seeds, seed: u64) -> Self {
        Self { target, seeds, kept: Vec::new(), random: Random(seed) }
    }

    pub fn keep(&mut self, case: String) {
        self.kept.extend((case.len() <= LONGEST_SEED).then_some(case));
    }

    pub fn case(&mut self) -> String {
        let mut case = self.seed();
        for _ in 0..*self.random.pick(&[1, 1, 1, 2, 2, 3, 5, 10]) {
            self.mutate(&mut case);
            case.truncate(case.floor_char_boundary(LONGEST_CASE));
        }
        case
    }

    fn seed(&mut self) -> String {
        let group = match self.random.below(4) {
            0 if !self.kept.is_empty() => &self.kept,
            _ => self.random.pick(&self.seeds.groups),
        };
        self.random.pick(group).clone()
    }

    fn mutate(&mut self, case: &mut String) {
        let other = self.seed();
        let Self { target, seeds, random, .. } = self;
        let here = random.stretch(case);
        let (point, end) = (here.start..here.start, case.len()..case.len());
        let (borrowed, word) = (&other[random.stretch(&other)], random.pick(&seeds.dictionary));
        let (range, new) = match random.below(17) {
            0 | 1 => (here, String::new()),
            2 => (here, borrowed.to_owned()),
            3 => (point, borrowed.to_owned()),
            4 => (point, other),
            5 => (end, format!("\n{other}")),
            6 => (end, format!("{NEXT_FILE}{other}")),
            7 => (point, repeated(&case[here], random.times())),
            // To repeat what stands on both sides of something is to nest it.
            8 => {
                let inner = here.end..random.after_tokens(case, here.end);
                let (closer, times) =
                    (inner.end..random.after_tokens(case, inner.end), random.times());
                let sides = [here, closer].map(|side| repeated(&case[side], times));
                (inner.clone(), sides.join(&case[inner]))
            }
            9 => {
                let later = random.stretch(&case[here.end..]);
                let later = here.end + later.start..here.end + later.end;
                let parts = [later.clone(), here.end..later.start, here.clone()];
                (here.start..later.end, parts.map(|part| &case[part]).concat())
            }
            10 => (point, format!("{}{word}", random.pick(&["", " ", target.sigil]))),
            11 => (random.run(case, char::is_alphabetic).unwrap_or(point), word.clone()),
            12 => (point, random.pick(&CHARACTERS.chars().collect_vec()).to_string()),
            13 | 14 => {
                let number = match random.below(4) {
                    0 => random.below(20).to_string(),
                    1 => random.below(1000).to_string().repeat(random.times()),
                    _ => random.pick(&NUMBERS.split(' ').collect_vec()).to_string(),
                };
                (random.run(case, |first| first.is_ascii_digit()).unwrap_or(point), number)
            }
            15 => (point, CANARY.concat()),
            _ => (0..0, target.opening.to_owned()),
        };
        case.replace_range(range, &new);
    }
}

fn repeated(text: &str, times: usize) -> String {
    text.repeat(times.min(LONGEST_CASE / 3 / text.len().max(1)))
}
