//! No. 103, The Tube Railway.
//!
//! Settle the order of the stations first. Then each trip between two stations may take any of
//! their lines that has not been used yet.

use std::collections::BTreeMap;

use verify::{prelude::*, toolbox::*};

#[derive(Parser)]
pub struct TubeRailway {
    /// Lines between B and C, and likewise between D and E.
    #[arg(long, default_value_t = 3, within = 1..=8)]
    parallel: usize,
}

impl Puzzle for TubeRailway {
    const TITLE: &str = "The Tube Railway";
    const NUMBER: Option<u32> = Some(103);
    const KNOWN: &[Known] =
        &[Known::answer("--parallel 1", "4"), Known::refusal("--parallel 9", "from 1 to 8")];

    fn solve(&self) -> Result<Report> {
        let n = self.parallel;
        let links = [("BC", n), ("DE", n), ("CD", 1), ("BD", 1), ("CE", 1)];
        // Each order of stations from B, with the number of routes that follow it.
        let (mut open, mut orders) = (vec![("B".to_owned(), 1)], Vec::new());
        while let Some((order, routes)) = open.pop() {
            for (link, lines) in links {
                let back: String = link.chars().rev().collect();
                let left = lines - order.matches(link).count() - order.matches(&back).count();
                let way = [link, &back].into_iter().find(|way| order.ends_with(&way[..1]));
                open.extend(
                    way.filter(|_| left > 0).map(|way| (order.clone() + &way[1..], routes * left)),
                );
            }
            orders.extend(order.ends_with('E').then_some((order.len() - 1, routes)));
        }
        let mut by_length = BTreeMap::new();
        for &(length, routes) in &orders {
            *by_length.entry(length).or_insert(0) += routes;
        }
        let rows = orders
            .iter()
            .sorted()
            .dedup_with_count()
            .map(|(count, &(length, each))| (count, length, each));
        let his = [
            (2, 2, 3),
            (1, 3, 1),
            (1, 3, 9),
            (2, 4, 6),
            (2, 4, 18),
            (6, 5, 6),
            (2, 5, 18),
            (2, 6, 36),
            (12, 7, 36),
        ];

        let mut lines =
            [[(1, 2), (3, 4)].repeat(n), vec![(0, 1), (2, 3), (1, 3), (2, 4), (4, 5)]].concat();
        let report = Report::by("listing the orders of the stations")
            .answer("routes", by_length.values().sum::<usize>())
            .worded("{routes} [routes]")
            .fact("orders of stations", orders.len())
            .fact("routes through BCDE", n * n)
            .fact("most lines from B to E", by_length.keys().max())
            .fact("routes by length", by_length.values().collect_vec())
            .found_again_if(n <= 5, "riding every route", "routes", || ride(0, &mut lines))
            .figure("tube-railway", plan(n));
        Ok(if n == 3 { report.holds("Dudeney's table is right", rows.eq(his)) } else { report })
    }
}

/// The routes to F along these unused lines. Stations are numbered from 0.
fn ride(at: u8, lines: &mut Vec<(u8, u8)>) -> u64 {
    let mut routes = u64::from(at == 5);
    for line in 0..lines.len() {
        let (a, b) = lines.remove(line);
        routes += if at == a || at == b { ride(a + b - at, lines) } else { 0 };
        lines.insert(line, (a, b));
    }
    routes
}

fn plan(parallel: usize) -> Figure {
    let mut figure = Figure::new("Six stations and the lines between them", 85.0);
    let bulges = (0..parallel).map(|line| 0.3 * (line as f64 - (parallel - 1) as f64 / 2.0));
    let short = iproduct!([1.0, 3.0], bulges).map(|(from, bulge)| (from, 1.0, bulge));
    let rest =
        [(0.0, 1.0, 0.0), (2.0, 1.0, 0.0), (4.0, 1.0, 0.0), (1.0, 2.0, -0.85), (2.0, 2.0, 0.85)];
    for (from, span, bulge) in short.chain(rest) {
        let arc = (-12..=12).map(|step| on_circle(step, 48, 1.0));
        figure.line(arc.map(|(x, y)| (from + span * (1.0 + x) / 2.0, bulge * y)), Pen::Plain);
    }
    for (x, station) in (0..).zip('A'..='F') {
        figure.disc((x, 0), 0.16, Fill::White).label((x, 0), station);
    }
    figure
}

puzzle!(TubeRailway);
