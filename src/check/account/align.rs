//! Pairs each printed number with its line in the ledger, by its value and the words round it, so
//! that ties survive edits to the text.

use itertools::{EitherOrBoth, Itertools};

use crate::check::ledger::{Kind, Line};
use crate::check::words::{is_number, tokens};

/// Past this many numbers from the first change to the last, they are paired in order, which takes linear time.
const MOST_ALIGNED: usize = 2_000;
/// What it is worth that two numbers have the same word next to them, and then the same second and third.
const NEIGHBOURS: [u32; 3] = [2, 1, 1];
const SAME_VALUE: u32 = 6;
const STOPS: [char; 4] = ['.', '?', '!', ';'];

/// A line of the ledger, a number on the page, or one that is the other.
pub type Step = EitherOrBoth<usize>;

pub struct Side<'l> {
    line: &'l Line,
    /// The nearest first, before it and after it.
    neighbours: Option<[Vec<String>; 2]>,
    /// The same as far as a stop or another number, and no more than a few.
    phrases: [Vec<String>; 2],
}

impl<'l> Side<'l> {
    pub fn new(line: &'l Line) -> Self {
        let neighbours = line
            .context
            .as_ref()
            .map(|[before, after]| [tokens(before).into_iter().rev().collect(), tokens(after)]);
        let [before, after] = line.context.as_ref().map_or(["", ""], |[before, after]| {
            [before.rsplit(STOPS).next(), after.split(STOPS).next()].map(Option::unwrap_or_default)
        });
        let phrases = [tokens(before).into_iter().rev().collect(), tokens(after)].map(|words| {
            words.into_iter().take_while(|word| !is_number(word)).take(NEIGHBOURS.len()).collect()
        });
        Self { line, neighbours, phrases }
    }

    /// Whether it may come or go unremarked.
    pub fn is_optional(&self) -> bool {
        self.line.kind == Kind::Compound
            || self.line.kind == Kind::One && self.line.link.tie().is_none()
    }

    /// Whether the words round the two show that they are one number of the text: the same word on
    /// each side, or for the same value, a few on one side. A line of version 1 has only its value.
    pub fn stands_as(&self, other: &Self) -> bool {
        let is_same = self.line.value == other.line.value;
        let Some((own, others)) = self.neighbours.as_ref().zip(other.neighbours.as_ref()) else {
            return is_same;
        };
        own.iter().zip(others).all(|(a, b)| a.first() == b.first())
            || is_same && self.shared_context(other) >= NEIGHBOURS.iter().sum()
    }

    /// The few words before it, and those after it, if there are at least two.
    pub fn phrases(&self) -> impl Iterator<Item = (usize, &[String])> {
        self.phrases.iter().map(Vec::as_slice).enumerate().filter(|(_, words)| words.len() > 1)
    }

    /// Whether they have the same word or sign, or a number, next to them on one side, or any longer word nearby.
    pub fn shares_a_word(&self, other: &Self) -> bool {
        let Some((own, others)) = self.neighbours.as_ref().zip(other.neighbours.as_ref()) else {
            return true;
        };
        let is_shared = |word: &String| word.len() > 3 && others.iter().any(|it| it.contains(word));
        own == others
            || own.iter().zip(others).any(|(a, b)| {
                a.first()
                    .zip(b.first())
                    .is_some_and(|(a, b)| a == b || is_number(a) && is_number(b))
            })
            || own.iter().flatten().any(is_shared)
    }

    fn shared_context(&self, other: &Self) -> u32 {
        let sides = self.neighbours.iter().flatten().zip(other.neighbours.iter().flatten());
        let each =
            sides.flat_map(|(a, b)| (0..).zip(NEIGHBOURS).filter(|(i, _)| a.get(*i) == b.get(*i)));
        each.map(|(_, worth)| worth).sum()
    }

    /// How likely it is that one is the other. Zero means that it cannot be.
    fn likeness(&self, other: &Self) -> u32 {
        let (is_same, context) = (self.line.value == other.line.value, self.shared_context(other));
        match self.is_optional() || other.is_optional() {
            _ if (self.line.kind == Kind::Compound) != (other.line.kind == Kind::Compound) => 0,
            false if is_same => SAME_VALUE + context,
            false => context.max(1),
            true if is_same => 1 + context,
            true => context.saturating_sub(NEIGHBOURS.iter().sum()),
        }
    }

    fn is_plainly(&self, other: &Self) -> bool {
        let is_alike = self.neighbours.is_none() || self.neighbours == other.neighbours;
        self.line.value == other.line.value && self.line.kind == other.line.kind && is_alike
    }
}

/// Every line and every number is in one step, in order.
pub fn align(old: &[Side], new: &[Side]) -> Vec<Step> {
    let start = old.iter().zip(new).take_while(|(a, b)| a.is_plainly(b)).count();
    let ends = old[start..].iter().rev().zip(new[start..].iter().rev());
    let end = ends.take_while(|(a, b)| a.is_plainly(b)).count();
    let (old_end, new_end) = (old.len() - end, new.len() - end);
    let (old_middle, new_middle) = (&old[start..old_end], &new[start..new_end]);
    let values = |sides: &[Side]| sides.iter().map(|it| it.line.value.clone()).collect_vec();
    let is_long = old_middle.len().max(new_middle.len()) > MOST_ALIGNED;
    let middle = match is_long || values(old_middle) == values(new_middle) {
        true => in_order(old_middle, new_middle),
        false => likeliest(old_middle, new_middle),
    };
    itertools::chain!(
        (0..start).zip_longest(0..start),
        middle.into_iter().map(|step| step.map_any(|line| start + line, |at| start + at)),
        (old_end..old.len()).zip_longest(new_end..new.len())
    )
    .collect()
}

/// The pairing with the greatest total of likeness.
fn likeliest(old: &[Side], new: &[Side]) -> Vec<Step> {
    let mut best = vec![vec![0; new.len() + 1]; old.len() + 1];
    for (i, j) in itertools::iproduct!((0..old.len()).rev(), (0..new.len()).rev()) {
        let paired = old[i].likeness(&new[j]) + best[i + 1][j + 1];
        best[i][j] = paired.max(best[i + 1][j]).max(best[i][j + 1]);
    }
    let (mut steps, mut i, mut j) = (Vec::new(), 0, 0);
    while i < old.len() || j < new.len() {
        let likeness = old.get(i).zip(new.get(j)).map_or(0, |(a, b)| a.likeness(b));
        let step = if likeness > 0 && best[i][j] == likeness + best[i + 1][j + 1] {
            Step::Both(i, j)
        } else if i < old.len() && best[i][j] == best[i + 1][j] {
            Step::Left(i)
        } else {
            Step::Right(j)
        };
        (i, j) = (i + usize::from(step.has_left()), j + usize::from(step.has_right()));
        steps.push(step);
    }
    steps
}

fn in_order(old: &[Side], new: &[Side]) -> Vec<Step> {
    let (mut steps, mut i, mut j) = (Vec::new(), 0, 0);
    while i < old.len() || j < new.len() {
        let step = match (old.get(i), new.get(j)) {
            (Some(a), Some(b)) if a.likeness(b) > 0 => Step::Both(i, j),
            (Some(a), b) if b.is_none() || a.is_optional() => Step::Left(i),
            _ => Step::Right(j),
        };
        (i, j) = (i + usize::from(step.has_left()), j + usize::from(step.has_right()));
        steps.push(step);
    }
    steps
}
