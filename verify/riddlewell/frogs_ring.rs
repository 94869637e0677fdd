//! No. 48, The Riddle of the Frogs' Ring.
//!
//! Frogs of one colour never pass each other. So if the first is to end last, all the others must
//! go right round the ring.

use std::collections::HashMap;

use verify::{prelude::*, toolbox::*};

#[derive(Parser)]
pub struct FrogsRing {
    /// Frogs of each colour.
    #[arg(long, default_value_t = 6, within = 2..=7)]
    frogs: usize,
}

const MIDDLE: &str = "moves if the two beside the gap change places";

impl Puzzle for FrogsRing {
    const TITLE: &str = "The Riddle of the Frogs' Ring";
    const NUMBER: Option<u32> = Some(48);
    const KNOWN: &[Known] = &[
        Known::answer("--frogs 2", "14"),
        Known::fact("--frogs 3", MIDDLE, "23"),
        Known::refusal("--frogs 8", "from 2 to 7"),
    ];

    fn solve(&self) -> Result<Report> {
        let n = self.frogs;
        let mut start: Ring = [0; 15];
        (0..n).for_each(|at| (start[at], start[n + 1 + at]) = (at as u8 + 1, (n + at) as u8 + 1));
        let crossed =
            move |ring: &Ring| ring[..n].iter().all(|&frog| frog > n as u8) && ring[n] == 0;
        let swapped = move |ring: &Ring, a: usize, b: usize| {
            crossed(ring) && (ring[a], ring[b]) == (start[b], start[a])
        };
        let search = |a, b| shortest(start, |ring| swapped(ring, a, b), |ring| hops(ring, n));
        let (best, middle) = search(0, 2 * n).zip(search(n - 1, n + 1)).context("the frogs jam")?;
        let (moves, again) = (best.moves, by_colours(n, n - 1));
        let (short, long) = (2 * n, 3 * n + 1);
        let (travel, leaps) = (2 * (short + (n - 1) * long), 1 + 4 * (n - 1) + 3 * (n - 1).pow(2));
        Ok(Report::by("searching the rings of numbered frogs")
            .answer("moves", moves)
            .worded("{moves} [moves]")
            .fact("shortest solutions", best.ways)
            .fact(MIDDLE, middle.moves)
            .fact("finish, with 0 for the gap", best.route[moves][..=2 * n].to_vec())
            .fact("places in the ring", 2 * n + 1)
            .fact("white frogs, first and last", [1, n])
            .fact("black frogs, first and last", [n + 1, 2 * n])
            .fact("places that a hindmost frog travels", short)
            .fact("places that any other frog travels", long)
            .fact("places travelled in all", travel)
            .fact("leaps", leaps)
            .found_again(
                "following only the colours",
                ["moves", "shortest solutions", MIDDLE],
                [again.0, again.1, by_colours(n, 1).0],
            )
            .holds("the moves are the places travelled less the leaps", moves == travel - leaps)
            .holds(
                "Dudeney's formulas give the same",
                [moves, middle.moves] == [3 * n * n + 2 * n - 2, n * n + 4 * n + 2],
            )
            .figure("frogs-ring", chalked(&start[..=2 * n]))
            .replay("Moves", move |steps| {
                let (mut ring, mut made) = (start, 0);
                while let Some(frog) = steps.read::<u8>()? {
                    let gap = ring.iter().position(|&place| place == 0).context("no gap")?;
                    let next = hops(&ring, n).into_iter().find(|next| next[gap] == frog);
                    (ring, made) = (next.context("this frog cannot move")?, made + 1);
                }
                ensure!(
                    swapped(&ring, 0, 2 * n) && made == moves,
                    "it must finish in {moves} moves"
                );
                Ok(())
            }))
    }
}

/// The frog in each place, with 0 for the gap and for places beyond the ring.
type Ring = [u8; 15];

fn hops(ring: &Ring, n: usize) -> Vec<Ring> {
    let (size, gap) = (2 * n + 1, ring.iter().take_while(|&&frog| frog > 0).count());
    let (is_white, mut rings) = (|at: usize| ring[at % size] <= n as u8, Vec::new());
    for (white, back) in [(true, size - 1), (false, 1)] {
        if let Some(from) =
            [gap + back, gap + 2 * back].into_iter().find(|&at| is_white(at) == white)
        {
            let mut next = *ring;
            next.swap(gap, from % size);
            rings.push(next);
        }
    }
    rings
}

/// The moves and ways until the colours have changed sides, and `laps` frogs of each have crossed
/// the join between the last place and the first. A position is the whites as bits, the gap, and
/// the crossings of each colour, which are counted modulo `n`.
fn by_colours(n: usize, laps: usize) -> (u128, u128) {
    let (size, whites) = (2 * n as i32 + 1, (1_u32 << n) - 1);
    let goal = (whites << (n + 1), n as i32, [laps; 2]);
    let (mut moves, mut now) = (0, HashMap::from([((whites, n as i32, [0; 2]), 1)]));
    while !now.is_empty() && !now.contains_key(&goal) {
        let mut next = HashMap::new();
        for ((whites, gap, crossings), ways) in now {
            let colour = |at: i32| whites >> at.rem_euclid(size) & 1;
            for (stride, mover) in [(1, 1), (2, 1), (-1, 0), (-2, 0)] {
                let (from, mut crossings) = ((gap - stride).rem_euclid(size), crossings);
                if colour(from) == mover && (stride % 2 != 0 || colour(gap - stride / 2) != mover) {
                    let crossed = &mut crossings[mover as usize];
                    *crossed = (*crossed + usize::from(from + stride != gap)) % n;
                    let whites = whites ^ (mover << from) ^ (mover << gap);
                    *next.entry((whites, from, crossings)).or_default() += ways;
                }
            }
        }
        (moves, now) = (moves + 1, next);
    }
    (moves, now.get(&goal).copied().unwrap_or(0))
}

fn chalked(ring: &[u8]) -> Figure {
    let mut figure = Figure::new("The frogs in their ring, with the gap at the top", 30.0);
    let (n, spot) = (ring.len() / 2, |at: f64, out| on_circle(at, ring.len(), out));
    figure.disc((0, 0), 4.0, Fill::White).disc((0, 0), 2.6, Fill::White);
    for (place, &frog) in ring.iter().enumerate() {
        let (at, fill) =
            (place as f64 - n as f64, if place < n { Fill::White } else { Fill::Dark });
        figure.line([spot(at + 0.5, 2.6), spot(at + 0.5, 4.0)], Pen::Plain);
        if frog > 0 {
            figure.disc(spot(at, 3.3), 0.5, fill).label(spot(at, 3.3), frog);
        }
    }
    figure
}

puzzle!(FrogsRing);
