//! No. 6, The Host's Puzzle.
//!
//! From a cask, put a pint in each of two measures. Once it is run dry, the cask is a third vessel.

use verify::prelude::*;
use verify::search::{Survey, breadth_first, iterative_deepening};

#[derive(Parser)]
pub struct Host {
    /// Pints that the two measures hold. Each holds up to 300.
    #[arg(long, default_value = "5,3", value_delimiter = ',', within = 1..=300)]
    measures: Vec<u32>,
    /// Pints wanted in each measure. At most 300.
    #[arg(long, default_value_t = 1, within = 0..=300)]
    want: u32,
}

/// The pints in the two measures, and in the cask, which are unknown until it has been run dry.
type Ale = (u32, u32, Option<u32>);

impl Puzzle for Host {
    const TITLE: &str = "The Host's Puzzle";
    const NUMBER: Option<u32> = Some(6);
    const KNOWN: &[Known] = &[
        Known::answer("--measures 2,2 --want 2", "2"),
        Known::answer("--measures 60,40", "no solution"),
        Known::fact("--measures 6,4", "reason", "no steps leave 1 in each measure"),
    ];

    fn solve(&self) -> Result<Report> {
        let (&[a, b], want) = (&self.measures[..], self.want) else { bail!("give two measures") };
        let (all, thrifty) = (survey([a, b], want, true), survey([a, b], want, false));
        let (report, can_deepen) = (Report::by("breadth-first search"), a + b <= 60);
        let Some((_, ways)) = all.shortest else {
            let report = report.no_solution(format!("no steps leave {want} in each measure"));
            return Ok(if can_deepen {
                report.none_found_again("iterative deepening", deepen([a, b], want))
            } else {
                report.no_second_method("the measures are too large for iterative deepening")
            });
        };
        let route = all.route.into_iter().flatten().collect_vec();
        let fewest = route.len() - 1;
        let tapped = route.iter().take_while(|ale| ale.2.is_none()).map(|ale| ale.0 + ale.1);
        let drawn: u32 = tapped.tuple_windows().map(|(was, is)| is.saturating_sub(was)).sum();
        let without_waste = thrifty.shortest.is_some();
        Ok(report
            .answer("steps", fewest)
            .worded("{steps} [steps]")
            .carry(fewest)
            .fact("shortest solutions", ways)
            .fact("states", all.reachable - 1)
            .fact("states without running dry", thrifty.reachable - usize::from(without_waste))
            .fact("possible without running dry", if without_waste { "yes" } else { "no" })
            .fact("pints that the cask must hold for the first solution", drawn)
            .found_again_if(can_deepen, "iterative deepening", NAMES, || deepen([a, b], want))
            .not_computed("it is fair to waste the ale", "that is for the company to judge")
            .figure("host", (fewest <= 15).then(|| draw([a, b], &route)))
            .replay("Steps", move |printed| {
                let (mut ale, mut taken) = ((0, 0, None), 0);
                while let Some(text) = printed.read::<String>()? {
                    let next = parse(&text).context("write a state like (5, 0, full)")?;
                    ensure!(next.0 <= a && next.1 <= b, "the measures hold only {a} and {b}");
                    if taken > 0 || next != ale {
                        ensure!(steps([a, b], ale).contains(&next), "no one step leads to {text}");
                        (ale, taken) = (next, taken + 1);
                    }
                }
                ensure!((ale.0, ale.1) == (want, want), "it must end with {want} in each measure");
                ensure!(taken == fewest, "it takes {taken} steps, but {fewest} are enough");
                Ok(())
            }))
    }
}

const NAMES: [&str; 2] = ["steps", "shortest solutions"];

fn steps([a, b]: [u32; 2], (x, y, cask): Ale) -> Vec<Ale> {
    let draw = |room: u32| cask.map_or(room, |left| left.min(room));
    let (into_x, into_y) = (draw(a - x), draw(b - y));
    let (across, back) = (x.min(b - y), y.min(a - x));
    let after = [
        (x + into_x, y, cask.map(|left| left - into_x)),
        (x, y + into_y, cask.map(|left| left - into_y)),
        (x - across, y + across, cask),
        (x + back, y - back, cask),
        (0, y, cask),
        (x, 0, cask),
        (x, y, Some(0)),
        (0, y, cask.map(|left| left + x)),
        (x, 0, cask.map(|left| left + y)),
    ];
    after.into_iter().filter(|&next| next != (x, y, cask)).unique().collect()
}

/// The search needs a single goal, so every state that will do leads on to `None`.
fn survey(measures: [u32; 2], want: u32, may_waste: bool) -> Survey<Option<Ale>> {
    breadth_first(Some((0, 0, None)), None, |&state| {
        let Some(ale) = state else { return vec![] };
        let next = steps(measures, ale).into_iter().filter(|next| may_waste || next.2.is_none());
        next.map(Some).chain(((ale.0, ale.1) == (want, want)).then_some(None)).collect()
    })
}

/// Here every step pours one vessel into another: the measures, the cask, and a bottomless drain.
fn deepen([a, b]: [u32; 2], want: u32) -> Option<(usize, BigUint)> {
    const PLENTY: u32 = 1_000_000;
    let (sizes, done) = ([a, b, 2 * PLENTY, 2 * PLENTY], [want, want, 0, 0]);
    let pour = |mut pints: [u32; 4], (from, to): (usize, usize)| {
        let flow = pints[from].min(sizes[to] - pints[to]);
        pints[from] -= flow;
        pints[to] += flow;
        let cask = if pints[2] > a + b { PLENTY } else { pints[2] };
        if pints[..2] == done[..2] { done } else { [pints[0], pints[1], cask, 0] }
    };
    iterative_deepening(pour([0, 0, PLENTY, 0], (0, 1)), done, |&pints| {
        let after = iproduct!(0..3, 0..4).map(|vessels| pour(pints, vessels));
        after.filter(|next| *next != pints).unique().collect()
    })
}

fn parse(text: &str) -> Option<Ale> {
    let (x, y, cask) = text.trim_matches(['(', ')']).split(',').map(str::trim).collect_tuple()?;
    let cask =
        if ["full", "plenty", "∞"].contains(&cask) { None } else { Some(cask.parse().ok()?) };
    Some((x.parse().ok()?, y.parse().ok()?, cask))
}

fn draw([a, b]: [u32; 2], route: &[Ale]) -> Figure {
    let mut figure = Figure::new("The two measures and the cask after each step", 36.0);
    let height = |pints: u32| 2.0 * f64::from(pints) / f64::from(a.max(b));
    figure.note((0, -0.4), "pints").note((0, -1), "cask");
    for (step, &(x, y, cask)) in (1..).zip(&route[1..]) {
        figure.panel((1.15 * f64::from(step), 0));
        for (left, size, pints) in [(-0.4, a, x), (0.0, b, y)] {
            figure.rectangle((left, 0), (left + 0.4, height(size)), Fill::White);
            figure.rectangle((left, 0), (left + 0.4, height(pints)), Fill::Dark);
            figure.note((left + 0.2, -0.4), pints);
        }
        figure.note((0, -1), cask.map_or("full".into(), |left| left.to_string()));
    }
    figure
}

puzzle!(Host);
