//! No. 89, The Primrose Puzzle.
//!
//! Thread the flowers in the order of the jumps, and the letters must spread outwards from the
//! first. They land out of order, so the word needs some of its letters alike.

use verify::{prelude::*, toolbox::*};

#[derive(Parser)]
pub struct Primrose {
    /// The word, of 2 to 9 letters. The garland has one flower more.
    #[arg(long, default_value = "BLUEBELL")]
    word: String,
}

const FREE: &str = "ways if the jumps need not alternate";

/// The flowers that it leaves and reaches, counted from 0, and whether it goes forwards.
type Jump = (usize, usize, bool);

impl Puzzle for Primrose {
    const TITLE: &str = "The Primrose Puzzle";
    const NUMBER: Option<u32> = Some(89);
    const KNOWN: &[Known] = &[
        Known::answer("--word PEARTREE", "1"),
        Known::answer("--word MARITIMA", "1"),
        Known::answer("--word PRIMROSE", "0"),
        Known::refusal("--word SNAPDRAGON", "2 to 9 letters"),
    ];

    fn solve(&self) -> Result<Report> {
        let name = self.word.to_ascii_uppercase();
        let word = name.as_bytes();
        let is_word = (2..=9).contains(&word.len()) && word.iter().all(u8::is_ascii_uppercase);
        ensure!(is_word, "give a word of 2 to 9 letters, from A to Z");
        let free = series(word, &[]);
        let ways = free.iter().filter(|it| it.windows(2).all(|w| w[0].2 != w[1].2)).collect_vec();
        let landings = ways.first().map(|way| way.iter().map(|jump| jump.1 + 1).collect_vec());
        let launches = ways.first().map(|way| way.iter().map(|jump| jump.0 + 1).collect_vec());
        let flowers = word.len() + 1;
        let mut garland = Figure::new("A garland of numbered flowers", 90.0);
        let spot = |i: usize| on_circle(i, flowers, 1.0);
        garland.disc((0, 0), 1.0, Fill::White);
        (1..=flowers).for_each(|i| _ = garland.disc(spot(i), 0.2, Fill::Pale).label(spot(i), i));
        Ok(Report::by("trying every jump")
            .answer("ways", ways.len())
            .worded(format!("{name}, in {{ways}} [ways]"))
            .unprinted("--word", "the reader is to think of it")
            .given("letters", word.len())
            .given("flowers", flowers)
            .given("first flower", 1)
            .fact(FREE, free.len())
            .fact("flowers that the jumps start from", launches)
            .fact("flowers that the letters land on", landings)
            .fact(
                "flowers in the order of the thread",
                (1..flowers).map(|i| 2 * i % flowers).collect_vec(),
            )
            .found_again("trying every order of filling", ["ways", FREE], by_orders(word))
            .not_computed("which words name a flower or a tree", "that is not for a program")
            .figure("primrose", garland))
    }
}

fn series(word: &[u8], made: &[Jump]) -> Vec<Vec<Jump>> {
    let Some(letter) = word.get(made.len()) else { return vec![made.to_vec()] };
    let (ring, mut found) = (word.len() + 1, Vec::new());
    let is_empty = |flower| made.iter().all(|jump| jump.1 != flower);
    for (from, forwards) in iproduct!(0..ring, [true, false]) {
        let to = (from + if forwards { 2 } else { ring - 2 }) % ring;
        if word.get(to) == Some(letter) && is_empty(from) && is_empty(to) {
            found.extend(series(word, &[made, &[(from, to, forwards)]].concat()));
        }
    }
    found
}

/// Gives each flower its turn. It can be reached from either side whose turn comes later.
fn by_orders(word: &[u8]) -> (usize, usize) {
    let (n, mut alternate, mut free) = (word.len(), 0, 0);
    for turns in (0..n).permutations(n).filter(|it| (0..n).all(|at| word[it[at]] == word[at])) {
        let later = |at: usize, side: usize| {
            turns.get((at + [2, n - 1][side]) % (n + 1)).is_none_or(|&turn| turn > turns[at])
        };
        alternate += (0..2).filter(|s| (0..n).all(|at| later(at, (turns[at] + s) % 2))).count();
        free += (0..n).map(|at| (0..2).filter(|&side| later(at, side)).count()).product::<usize>();
    }
    (alternate, free)
}

puzzle!(Primrose);
