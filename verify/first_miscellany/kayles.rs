//! No. 73, The Game of Kayles.
//!
//! Each unbroken row of pins plays like a heap in Nim, so a throw wins if the rows' values cancel.

use verify::{prelude::*, toolbox::*};

#[derive(Parser)]
pub struct Kayles {
    /// Pins in the row, counting the fallen one.
    #[arg(long, default_value_t = 13, within = 1..=500)]
    pins: u32,
    /// The pin that has fallen already.
    #[arg(long, default_value_t = 2, within = 1..=500)]
    down: u32,
}

impl Puzzle for Kayles {
    const TITLE: &str = "The Game of Kayles";
    const NUMBER: Option<u32> = Some(73);
    const KNOWN: &[Known] = &[
        Known::answer("--pins 4 --down 1", "3"),
        Known::answer("--pins 4 --down 2", "3, 4"),
        Known::refusal("--down 14", "not in the row"),
    ];

    fn solve(&self) -> Result<Report> {
        let Self { pins, down } = *self;
        ensure!(down <= pins, "pin {down} is not in the row of {pins}");
        let (rows, mut grundy) = ([down - 1, pins - down], Grundy::new(|&row: &u32| splits(row)));
        let (mut throws, mut leaves) = (Vec::new(), None);
        for (start, row, other) in [(1, rows[0], rows[1]), (down + 1, rows[1], rows[0])] {
            for [left, right] in splits(row) {
                if grundy.of([other, left, right])? == 0 {
                    throws.push((start + left..start + row - right).collect_vec());
                    leaves.get_or_insert([other, left, right]);
                }
            }
        }
        let values: Vec<_> =
            (1..=rows[0].max(rows[1])).map(|row| grundy.of([row])).try_collect()?;
        let left_values: Vec<_> = leaves.iter().flatten().map(|&n| grundy.of([n])).try_collect()?;
        // Dudeney says that from rows of 2 and 7, any throw can be answered with one of these.
        let is_safe = |rows: &Vec<u32>| *rows == [3, 3] || *rows == [1, 2, 3];
        let missed = after(&[2, 7]).into_iter().filter(|rows| !after(rows).iter().any(is_safe));
        let missed = missed.collect_vec();
        let replies = missed.iter().flat_map(|rows| after(rows));
        let replies = replies.filter(|rows| matches!(grundy.of(rows.clone()), Ok(0))).collect_vec();

        Ok(Report::by("giving each row its value in Nim")
            .answer("winning throws", named(throws))
            .worded("the [winning] throws are at pins {winning throws}")
            .fact("rows at the start", rows)
            .fact("values of rows", values)
            .fact("rows left", leaves)
            .fact("values of the rows left", left_values)
            .fact("what Dudeney overlooks after rows of 2 and 7", missed)
            .fact("rows to leave in reply", replies)
            .found_again_if(pins <= 17, "playing out every game", "winning throws", || {
                self.by_play().ok().map(named)
            }))
    }
}

impl Kayles {
    /// A position has a bit for each standing pin.
    fn by_play(&self) -> Result<Vec<Vec<u32>>> {
        let hits = iproduct!([1, 3], 1..=self.pins).map(|(ball, pin)| ball << pin).collect_vec();
        let start: u32 = (1..=self.pins).filter(|&pin| pin != self.down).map(|pin| 1 << pin).sum();
        let throw = |&up: &u32| hits.iter().filter(move |&&h| up & h == h).map(move |h| up - h);
        let wins = Game::solve(start, |_| None, throw)?.winning_moves(&start);
        let fallen = |up: u32| (1..=self.pins).filter(|pin| (start - up) >> pin & 1 == 1).collect();
        Ok(wins.into_iter().map(fallen).collect())
    }
}

/// The pins that a throw at a row may leave on its left and on its right.
fn splits(row: u32) -> impl Iterator<Item = [u32; 2]> {
    (1..=row.min(2)).flat_map(move |hit| (0..=row - hit).map(move |left| [left, row - hit - left]))
}

/// Every set of rows that one throw can leave.
fn after(rows: &[u32]) -> Vec<Vec<u32>> {
    let leave = |at| splits(rows[at]).map(move |two| [&rows[..at], &two, &rows[at + 1..]].concat());
    let tidy = |rows: Vec<u32>| rows.into_iter().filter(|&row| row > 0).sorted().collect_vec();
    (0..rows.len()).flat_map(leave).map(tidy).unique().collect()
}

/// A throw is named by its pin, or by its pair of pins.
fn named(throws: Vec<Vec<u32>>) -> Value {
    let name = |hit: Vec<u32>| if let [pin] = hit[..] { Value::from(pin) } else { hit.into() };
    if throws.is_empty() { "none".into() } else { throws.into_iter().sorted().map(name).collect() }
}

puzzle!(Kayles);
