//! No. 16, The Sompnour's Puzzle.
//!
//! What is the least count, and from whom, that puts all the men out of a ring before any woman?
//! Only the count's remainders by the sizes of the shrinking ring matter.

use verify::{prelude::*, toolbox::on_circle};

#[derive(Parser)]
pub struct Sompnour {
    /// The ring, clockwise from place 1. W is a woman and M a man, of at most 26 pilgrims.
    #[arg(long, default_value = "WMWMMWMWMW")]
    ring: String,
}

impl Puzzle for Sompnour {
    const TITLE: &str = "The Sompnour's Puzzle";
    const NUMBER: Option<u32> = Some(16);
    const KNOWN: &[Known] = &[
        Known::answer("--ring wwmm", "1; 3"),
        Known::fact("--ring MWW", "pairs of count and place in a period", "3"),
        Known::refusal("--ring WWW", "at least one man"),
    ];

    fn solve(&self) -> Result<Report> {
        ensure!(self.ring.chars().all(|c| "WMwm".contains(c)), "write the ring in W and M only");
        let ring = self.ring.chars().map(|c| "Mm".contains(c)).collect_vec();
        let (size, men) = (ring.len(), ring.iter().filter(|&&man| man).count());
        ensure!(size <= 26, "the ring can have at most 26 pilgrims");
        ensure!(men > 0, "the ring needs at least one man");
        let period = (size - men + 1..=size).fold(1, |period, n| period * repeat(period, n));
        let report = Report::by("trying each count from each place");
        let solved = by_congruences(&ring);
        if solved.is_some_and(|(pairs, _)| pairs == 0) {
            return Ok(Report::by("solving congruences")
                .no_solution("every count puts a woman out too soon")
                .no_second_method("a period may hold too many counts to try"));
        }
        let mut working =
            (1..=2 * period).filter_map(|count| Some((count, starts(&ring, men, count)?)));
        let (count, places) = working.next().context("no count works")?;
        let order = |count, place: usize, leavers| {
            leaving(size, count).take(leavers).map(|at| (at + place - 1) % size + 1).collect_vec()
        };
        let (mistake, men_out) = (11, order(count, places[0], men));
        let least = solved.map(|(_, least)| least);

        let report = report
            .answer("count", count)
            .answer("starting place", places[0])
            .worded("count {count}, from place {starting place}")
            .carry(count)
            .fact("pilgrims", size)
            .fact("men", men)
            .fact("beds, one for each woman", size - men)
            .fact("places from which the least count works", &places)
            .fact("order of leaving", &men_out)
            .fact("sizes of the ring", (size - men + 1..=size).rev().collect_vec())
            .fact(
                "remainders of the count",
                (0..men).map(|gone| count % (size - gone)).collect_vec(),
            )
            .fact("period of the counts", period)
            .fact("next count, and its places", working.next())
            .given("the Wife of Bath's count and place", (mistake, 1))
            .fact("order of leaving by the Wife of Bath's count", order(mistake, 1, size - men))
            .figure("sompnour", draw(&ring, &men_out, places[0]))
            .found_again_if(
                least.is_some(),
                "solving congruences",
                ["count", "starting place"],
                || least,
            );
        let name = "pairs of count and place in a period";
        Ok(match solved {
            Some((pairs, _)) => report.fact(name, pairs),
            None => report.not_computed(name, "there are too many orders of leaving to follow"),
        })
    }
}

/// Who leaves, in order, as so many places on from where the count began.
fn leaving(size: usize, count: usize) -> impl Iterator<Item = usize> {
    let (mut standing, mut at) = ((0..size).collect_vec(), 0);
    (0..size).map(move |_| {
        at = (at + count - 1) % standing.len();
        standing.remove(at)
    })
}

/// The places from which a count puts out the men first, if there are any.
fn starts(ring: &[bool], men: usize, count: usize) -> Option<Vec<usize>> {
    let mut places = (1..=ring.len()).collect_vec();
    for at in leaving(ring.len(), count).take(men) {
        places.retain(|place| ring[(place - 1 + at) % ring.len()]);
        places.first()?;
    }
    Some(places)
}

/// How many strides of this length it takes to come back to the same place in a ring.
fn repeat(stride: usize, size: usize) -> usize {
    (1..size).find(|strides| (strides * stride).is_multiple_of(size)).unwrap_or(size)
}

/// The pairs of count and place in a period, and the least; or nothing if that takes too long.
/// Each man who might go next narrows the count to one remainder by a longer stride.
fn by_congruences(ring: &[bool]) -> Option<(u64, (usize, usize))> {
    let (mut pairs, mut least) = (0, (usize::MAX, 0));
    // The ring, as seen from whoever is counted first, is a number with a binary 1 for each man.
    let seen_from =
        |first| (0..ring.len()).map(|i| u32::from(ring[(first + i) % ring.len()]) << i).sum();
    let mut open: Vec<(u32, _, _, _, _)> =
        (0..ring.len()).map(|at| (seen_from(at), ring.len(), 0, 1, at + 1)).collect();
    for _ in 0..50_000_000 {
        let Some((men, size, skipped, stride, place)) = open.pop() else {
            return Some((pairs, least));
        };
        if men == 0 {
            (pairs, least) = (pairs + 1, least.min((skipped + 1, place)));
            continue;
        }
        let choices = repeat(stride, size);
        for skipped in (0..choices).map(|strides| skipped + strides * stride) {
            let at = skipped % size;
            let (passed, ahead) = (men % (1 << at), men >> at);
            if ahead % 2 == 1 {
                let rest = (ahead >> 1) | (passed << (size - 1 - at));
                open.push((rest, size - 1, skipped, stride * choices, place));
            }
        }
    }
    None
}

fn draw(ring: &[bool], order: &[usize], start: usize) -> Figure {
    let mut figure = Figure::new("The ring, and the order in which the men leave it", 30.0);
    let radius = (ring.len() as f64 / 4.0).max(2.8);
    for (place, &man) in (1..).zip(ring) {
        let at = |out: f64| on_circle(place - 1, ring.len(), radius + out);
        figure.disc(at(0.0), 0.5, if man { Fill::Grey } else { Fill::White }).label(at(0.0), place);
        if let Some(turn) = order.iter().position(|&gone| gone == place) {
            figure.note(at(-0.95), char::from(b'a' + turn as u8));
        }
        if place == start {
            figure.note(at(1.2), "start");
        }
    }
    figure
}

puzzle!(Sompnour);
