//! Making a case from the seeds.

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

    /// Mostly a few, and now and then thousands.
    fn times(&mut self) -> usize {
        let most = *self.pick(&[2, 2, 2, 2, 2, 10, 10, 100, 500, 5000]);
        2 + self.below(most)
    }

    /// A few tokens, or else a whole line.
    fn stretch(&mut self, text: &str) -> Range<usize> {
        let parts = match self.below(4) {
            0 => text.split_inclusive('\n').collect_vec(),
            _ => tokens(text).collect_vec(),
        };
        let (before, after) = parts.split_at(self.below(parts.len()));
        let count = *self.pick(&[1, 1, 1, 2, 2, 3, 4, 6, 12]);
        let start = before.iter().map(|part| part.len()).sum();
        start..start + after.iter().take(count).map(|part| part.len()).sum::<usize>()
    }

    /// Any one token of some kind.
    fn token(&mut self, text: &str, kind: fn(char) -> bool) -> Option<Range<usize>> {
        let ranges = tokens(text).scan(0, |end, token| {
            *end += token.len();
            Some(*end - token.len()..*end)
        });
        let ranges = ranges.filter(|range| text[range.clone()].starts_with(kind)).collect_vec();
        ranges.get(self.below(ranges.len())).cloned()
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
                let inner = here.end..here.end + random.stretch(&case[here.end..]).start.min(12);
                let inner = inner.start..case.floor_char_boundary(inner.end);
                let closer = tokens(&case[inner.end..]).take(1 + random.below(5)).join("");
                let times = random.times();
                let sides = [repeated(&case[here], times), repeated(&closer, times)];
                (inner.clone(), sides.join(&case[inner]))
            }
            9 => {
                let later = random.stretch(&case[here.end..]);
                let later = here.end + later.start..here.end + later.end;
                let parts = [later.clone(), here.end..later.start, here.clone()];
                (here.start..later.end, parts.map(|part| &case[part]).concat())
            }
            10 => (point, format!("{}{word}", random.pick(&["", " ", target.sigil]))),
            11 => (random.token(case, char::is_alphabetic).unwrap_or(point), word.clone()),
            12 => (point, random.pick(&CHARACTERS.chars().collect_vec()).to_string()),
            13 | 14 => {
                let number = match random.below(4) {
                    0 => random.below(20).to_string(),
                    1 => random.below(1000).to_string().repeat(random.times()),
                    _ => random.pick(&NUMBERS.split(' ').collect_vec()).to_string(),
                };
                (random.token(case, |first| first.is_ascii_digit()).unwrap_or(point), number)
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
