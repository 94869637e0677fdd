//! No. 41, The Riddle of the Fish-pond.
//!
//! Pair off the fish by carrying each over two others. Once every fourth basket holds a pair, the
//! fish just before each pair can hop over it.

use verify::{prelude::*, toolbox::*};

#[derive(Parser)]
pub struct FishPond {
    /// Baskets round the pond, each with one fish.
    #[arg(long, default_value_t = 12, within = 4..=18)]
    baskets: usize,
}

const WALK: &str = "shortest walk from the first lifting to the last laying";

impl Puzzle for FishPond {
    const TITLE: &str = "The Riddle of the Fish-pond";
    const NUMBER: Option<u32> = Some(41);
    const KNOWN: &[Known] = &[
        Known::answer("--baskets 4", "3"),
        Known::fact("--baskets 4", WALK, "9"),
        Known::refusal("--baskets 7", "even"),
    ];

    fn solve(&self) -> Result<Report> {
        let n = self.baskets;
        ensure!(n.is_multiple_of(2), "the fish end in pairs, so --baskets must be even");
        let mut fish = vec![1; n];
        fish[0] = 0;
        let paired = |(fish, _, passed): &Angler| passed.is_none() && !fish.contains(&1);
        let again = by_orders(&(0..n).map(|basket| (basket, 1)).collect_vec(), None, n);
        let report = Report::by("walking a basket at a time");
        let Some(best) = shortest((fish, 0, Some(0)), paired, walk_on) else {
            let report = report.no_solution("some fish are always left single");
            return Ok(report.none_found_again("trying every order of carries", again));
        };
        let again = again.map(|walk| [walk.div_ceil(n), walk]);
        Ok(report
            .answer("revolutions", best.moves.div_ceil(n))
            .worded("{revolutions} [revolutions]")
            .fact(WALK, best.moves)
            .fact("carries", n / 2)
            .given("fish passed over", 2)
            .found_again("trying every order of carries", ["revolutions", WALK], again)
            .figure("fish-pond", pond(n))
            .replay("Carries", move |steps| {
                let mut angler: Angler = (vec![1; n], 0, None);
                let mut walk = 0;
                while let Some(from) = steps.read::<usize>()? {
                    ensure!((1..=n).contains(&from) && angler.0[from - 1] == 1, "no lone fish");
                    walk += (from - 1 + n - angler.1) % n;
                    angler.0[from - 1] = 0;
                    angler = (angler.0, from - 1, Some(0));
                    while angler.2.is_some() {
                        angler = walk_on(&angler).pop().context("this fish cannot be laid")?;
                        walk += 1;
                    }
                    ensure!(steps.read()? == Some(angler.1 + 1), "it lands in {}", angler.1 + 1);
                }
                ensure!(paired(&angler) && walk == best.moves, "it is not a shortest solution");
                Ok(())
            }))
    }
}

/// The fish in each basket, where he stands, and how many the fish in his hand has passed over.
type Angler = (Vec<u8>, usize, Option<u8>);

fn walk_on((fish, at, passed): &Angler) -> Vec<Angler> {
    let at = (at + 1) % fish.len();
    let leaving = |left, passed| ([&fish[..at], &[left], &fish[at + 1..]].concat(), at, passed);
    match (*passed, fish[at]) {
        (None, 1) => vec![leaving(1, None), leaving(0, Some(0))],
        (None, here) => vec![leaving(here, None)],
        (Some(2), 1) => vec![leaving(2, None)],
        (Some(passed), here) if passed + here <= 2 => vec![leaving(here, Some(passed + here))],
        _ => vec![],
    }
}

/// The shortest walk that finishes the task. Only the baskets that hold fish are listed.
fn by_orders(held: &[(usize, u8)], at: Option<usize>, n: usize) -> Option<usize> {
    if held.len() == n / 2 {
        return Some(0);
    }
    let walks = (0..at.map_or(1, |_| held.len())).filter_map(|first| {
        let mut rest = [&held[first + 1..], &held[..first]].concat();
        let ((from, 1), [(_, 2), (to, 1), ..] | [(_, 1), (_, 1), (to, 1), ..]) =
            (held[first], &rest[..])
        else {
            return None;
        };
        let to = *to;
        rest.iter_mut().find(|basket| basket.0 == to)?.1 = 2;
        let walk = (from + n - at.unwrap_or(from)) % n + (to + n - from) % n;
        Some(walk + by_orders(&rest, Some(to), n)?)
    });
    walks.min()
}

fn pond(baskets: usize) -> Figure {
    let mut figure = Figure::new("Numbered baskets round a pond", 30.0);
    figure.disc((0, 0), 2.5, Fill::Pale).label((0, 0), "pond");
    for basket in 1..=baskets {
        let at = on_circle(basket, baskets, 3.3);
        figure.disc(at, 0.5, Fill::White).label(at, basket);
    }
    figure
}

puzzle!(FishPond);
