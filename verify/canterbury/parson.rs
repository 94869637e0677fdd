//! No. 25, The Parson's Puzzle.
//!
//! Walk from the parsonage to the church over each of eight bridges once.
//! As the plan is drawn the church is on an even bank; but the river has a source.

use std::collections::BTreeSet;

use verify::{prelude::*, toolbox::*};

#[derive(Parser)]
pub struct Parson {}

const ISLAND: usize = 0;
const WEST: usize = 1;
const EAST: usize = 2;
const SOUTH: usize = 3;

/// The lands that each bridge joins, and where its two ends are drawn.
const BRIDGES: [([usize; 2], [Place; 2]); 8] = [
    ([WEST, EAST], [(-0.5, 5.3), (0.5, 5.3)]),
    ([WEST, ISLAND], [(-1.9, 2.3), (-1.1, 1.7)]),
    ([ISLAND, EAST], [(0.65, 2.3), (1.45, 2.9)]),
    ([ISLAND, EAST], [(1.55, 1.1), (2.35, 1.7)]),
    ([ISLAND, SOUTH], [(-1.1, 0.5), (-1.1, -0.5)]),
    ([ISLAND, SOUTH], [(1.1, 0.5), (1.1, -0.5)]),
    ([WEST, SOUTH], [(-4.3, -0.9), (-3.5, -1.5)]),
    ([SOUTH, EAST], [(3.5, -1.5), (4.3, -0.9)]),
];

const BRIDGE_NAMES: [&str; 8] = [
    "top",
    "west",
    "upper east",
    "lower east",
    "left middle",
    "right middle",
    "south-west",
    "south-east",
];

type Place = (f64, f64);
type Walk = Vec<(usize, usize)>;

impl Puzzle for Parson {
    const TITLE: &str = "The Parson's Puzzle";
    const NUMBER: Option<u32> = Some(25);

    fn solve(&self) -> Result<Report> {
        let as_drawn = BRIDGES.map(|([a, b], _)| (a, b));
        let drawn = Network::new(as_drawn);
        let merge = |land: usize| if land == WEST { EAST } else { land };
        let joined = as_drawn.map(|(a, b)| (merge(a), merge(b)));
        let cases = [(as_drawn, EAST), (as_drawn, WEST), (joined, EAST)];
        let [to_church, to_west, round_source] = cases.map(|(bridges, end)| {
            let walks = Network::new(bridges).walks_from(ISLAND).into_iter();
            walks.filter(|walk| walk.last().is_some_and(|step| step.1 == end)).collect_vec()
        });
        let tidiest = round_source
            .iter()
            .min_by_key(|walk| length(&path(walk)))
            .context("there is no walk")?;

        Ok(Report::by("trying every walk")
            .worded("round the [source|spring|head] of the river")
            .worded("he walks round the [source|spring|head] of the river")
            .given("bridges", BRIDGES.len())
            .fact(
                "bridges at the island, west, east and south",
                [ISLAND, WEST, EAST, SOUTH].map(|land| drawn.degree(land)),
            )
            .fact("stretches of land with an odd number of bridges", drawn.odd_places().len())
            .fact("ends of bridges on the joined banks", Network::new(joined).degree(EAST))
            .fact("walks to the church, as drawn", to_church.len())
            .fact("walks to the west bank, as drawn", to_west.len())
            .fact("walks to the church, round the source", round_source.len())
            .fact(
                "walks round the source, if the top bridge's direction counts",
                2 * round_source.len(),
            )
            .fact(
                "bridges of the walk in the figure",
                tidiest.iter().map(|step| BRIDGE_NAMES[step.0]).collect_vec(),
            )
            .found_again(
                "tallying the sets of bridges crossed",
                [
                    "walks to the church, as drawn",
                    "walks to the west bank, as drawn",
                    "walks to the church, round the source",
                ],
                cases.map(|(bridges, end)| by_tally(&bridges, end)),
            )
            .holds(
                "the east and the south have as many bridges",
                drawn.degree(EAST) == drawn.degree(SOUTH),
            )
            .holds("as drawn, no walk reaches the church", to_church.is_empty())
            .holds(
                "once the banks are joined, the odd lands are the parsonage's and the church's",
                Network::new(joined).odd_places() == [ISLAND, EAST],
            )
            .figure("parish", plan(tidiest)))
    }
}

/// Moves all the walks on together, keeping only how many have each position and bridges left.
fn by_tally(bridges: &[(usize, usize)], end: usize) -> u128 {
    let onward = |(land, left): &(usize, BTreeSet<usize>)| {
        let at_hand = left.iter().filter(|&&i| bridges[i].0 == *land || bridges[i].1 == *land);
        at_hand.map(|&i| (bridges[i].0 + bridges[i].1 - land, left - &[i].into())).collect_vec()
    };
    let start = (ISLAND, (0..bridges.len()).collect());
    shortest(start, |(land, left)| *land == end && left.is_empty(), onward)
        .map_or(0, |all| all.ways)
}

const PARSONAGE: Place = (-0.2, 1.5);
const CHURCH: Place = (4.2, 4.2);

/// A place measured from the middle of a bridge, in lengths of it.
fn on_bridge(bridge: usize, along: f64, across: f64) -> Place {
    let [(x0, y0), (x1, y1)] = BRIDGES[bridge].1;
    let (dx, dy, along) = (x1 - x0, y1 - y0, along + 0.5);
    (x0 + along * dx - across * dy, y0 + along * dy + across * dx)
}

/// Each land is convex, so a walk is drawn from bridge to bridge, except round the source.
fn path(walk: &Walk) -> Vec<Place> {
    let (mut land, mut points) = (ISLAND, vec![PARSONAGE]);
    let round_source = |from: usize| {
        [(-1.3, 6.9), (0.0, 7.7), (1.3, 6.9)].map(|(x, y)| (if from == WEST { x } else { -x }, y))
    };
    for &(bridge, _) in walk {
        let lands = BRIDGES[bridge].0;
        if !lands.contains(&land) {
            points.extend(round_source(land));
            land = WEST + EAST - land;
        }
        let (way, to) = if land == lands[0] { (1.0, lands[1]) } else { (-1.0, lands[0]) };
        points.extend([-0.75, -0.25, 0.25, 0.75].map(|t| on_bridge(bridge, way * t, 0.0)));
        land = to;
    }
    points.extend(round_source(land).into_iter().filter(|_| land == WEST));
    points.into_iter().chain([CHURCH]).collect()
}

/// In thousandths, to choose a tidy walk for the figure.
fn length(path: &[Place]) -> i64 {
    let step = |(a, b): (&Place, &Place)| ((a.0 - b.0).powi(2) + (a.1 - b.1).powi(2)).sqrt();
    path.iter().tuple_windows().map(|ends| (step(ends) * 1000.0).round() as i64).sum()
}

fn plan(walk: &Walk) -> Figure {
    let mut figure = Figure::new("The Parson's walk, round the source of the river", 46.0);
    figure.line([(0.0, 6.3), (0.0, 4.0), (-4.8, -2.4)], Pen::Band);
    figure.line([(0.0, 4.0), (4.8, -2.4)], Pen::Band);
    figure.line([(-3, 0), (3, 0)], Pen::Band).beside((0, 6.35), Side::Above, "source");
    figure.curve(path(walk), Pen::Dashed);
    for (order, &(bridge, _)) in (1..).zip(walk) {
        let deck = [(0.36, 0.216), (0.36, -0.216), (-0.36, -0.216), (-0.36, 0.216)];
        figure.shape(deck.map(|(along, across)| on_bridge(bridge, along, across)), Fill::White);
        figure.note(on_bridge(bridge, 0.0, 0.0), order);
    }
    figure.dot(PARSONAGE, Fill::Black).beside(PARSONAGE, Side::Below, "parsonage");
    figure.dot(CHURCH, Fill::Black).beside(CHURCH, Side::Right, "church");
    figure.label((-4.3, 4.2), "west bank").label((5, 2.4), "east bank").label((0, -2.4), "south");
    figure
}

puzzle!(Parson);
