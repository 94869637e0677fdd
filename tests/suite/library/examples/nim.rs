//! The toolbox manual's example of a game: the winning moves in Nim.

use verify::{prelude::*, toolbox::*};

#[derive(Parser)]
pub struct Nim {
    /// Counters in each heap. Take any from one heap; whoever takes the last wins.
    #[arg(long, default_value = "3,5,7", value_delimiter = ',', within = 0..=20)]
    heaps: Vec<u32>,
}

impl Puzzle for Nim {
    const TITLE: &str = "Nim";
    const KNOWN: &[Known] = &[
        Known::answer("--heaps 1,2,3", "0"),
        Known::answer("--heaps 3,4,5", "1"),
        Known::refusal("--heaps 1,1,1,1,1", "at most 4"),
    ];

    fn solve(&self) -> Result<Report> {
        ensure!(self.heaps.len() <= 4, "give at most 4 heaps");
        let game = Game::solve(self.heaps.clone(), |_| None, |heaps| moves(heaps))?;
        // A move wins if it leaves each power of two in an even number of heaps.
        let odd = self.heaps.iter().fold(0, |odd, heap| odd ^ heap);
        let by_binary = self.heaps.iter().filter(|&&heap| heap ^ odd < heap).count();
        Ok(Report::by("working back from the end of the game")
            .answer("winning moves", game.winning_moves(&self.heaps).len())
            .worded("{winning moves} winning [moves]")
            .fact("positions", game.positions().len())
            .found_again("writing the heaps in binary", "winning moves", by_binary))
    }
}

fn moves(heaps: &[u32]) -> Vec<Vec<u32>> {
    let leave = |at: usize, left| [&heaps[..at], &[left], &heaps[at + 1..]].concat();
    (0..heaps.len()).flat_map(|at| (0..heaps[at]).map(move |left| leave(at, left))).collect()
}

puzzle!(Nim);
