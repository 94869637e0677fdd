//! No. 11, The Nun's Puzzle.
//!
//! Stack lettered cards so that laying one down and putting the next under, in turn, spells a
//! phrase. The deal takes no notice of the letters, so deal the places first and letter them after.

use std::collections::VecDeque;
use verify::prelude::*;

#[derive(Parser)]
pub struct Nun {
    /// What the cards must spell. At most 10,000 letters; spaces are dropped.
    #[arg(long, default_value = "CANTERBURY PILGRIMS")]
    phrase: String,
    /// Cards put beneath the pack after each is laid down. At most 50,000.
    #[arg(long, default_value_t = 1, within = 0..=50_000)]
    under: usize,
}

impl Puzzle for Nun {
    const TITLE: &str = "The Nun's Puzzle";
    const NUMBER: Option<u32> = Some(11);
    const KNOWN: &[Known] = &[
        Known::answer("--phrase ABCDE", "AEBDC"),
        Known::answer("--phrase 'AB CD' --under 0", "ABCD"),
        Known::refusal("--phrase ' '", "from 1 to 10000 letters"),
    ];

    fn solve(&self) -> Result<Report> {
        let letters = self.phrase.chars().filter(|letter| !letter.is_whitespace()).collect_vec();
        let cards = letters.len();
        ensure!((1..=10_000).contains(&cards), "the phrase must have from 1 to 10000 letters");
        let (mut vacant, mut at, mut places) = ((1..=cards).collect_vec(), 0, Vec::new());
        let (mut lap, mut laps) = (1, Vec::new());
        while !vacant.is_empty() {
            (lap, at) = (lap + at / vacant.len(), at % vacant.len());
            places.push(vacant.remove(at));
            laps.push(lap);
            at += self.under;
        }
        let pack: String = places.iter().zip(&letters).sorted().map(|(_, letter)| letter).collect();
        let [first, second] = [1, 2].map(|n| laps.partition_point(|&lap| lap <= n));
        Ok(Report::by("counting round the vacant places")
            .answer("pack", &pack)
            .worded("{pack}, from the top")
            .fact("cards", cards)
            .fact("places of the letters", &places)
            .fact(
                "places after the first lap's last letter",
                (places[first - 1] + 1..=cards).collect_vec(),
            )
            .fact("letters left after two laps", cards - second)
            .found_again("undoing the deal", "pack", undeal(&letters, self.under))
            .figure("nun", (cards <= 24).then(|| draw(&pack))))
    }
}

/// From the last card: bring back those that went under, and pick the card up on top of them.
fn undeal(letters: &[char], under: usize) -> String {
    let mut pack = VecDeque::new();
    for &letter in letters.iter().rev() {
        for _ in 0..under {
            let Some(bottom) = pack.pop_back() else { break };
            pack.push_front(bottom);
        }
        pack.push_front(letter);
    }
    pack.into_iter().collect()
}

fn draw(pack: &str) -> Figure {
    let mut figure = Figure::new("The places of the pack in a ring, with their letters", 110.0);
    for (place, letter) in pack.chars().enumerate() {
        let angle = std::f64::consts::TAU * place as f64 / pack.chars().count() as f64;
        let out = |radius: f64| (radius * angle.sin(), radius * angle.cos());
        figure.disc(out(1.0), 0.125, Fill::Pale).label(out(1.0), letter).note(out(1.24), place + 1);
    }
    figure
}

puzzle!(Nun);
