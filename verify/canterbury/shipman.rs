//! No. 18, The Shipman's Puzzle.
//!
//! Every two of five islands are joined by a course. In how many orders can a ship, starting from
//! home, sail each course once? What she can still do depends only on where she is and what is left.

use verify::{prelude::*, toolbox::*};

#[derive(Parser)]
pub struct Shipman {
    /// Islands on the chart.
    #[arg(long, default_value_t = 5, within = 3..=7)]
    islands: usize,
}

type Course = (usize, usize);

const HOME: usize = 0;

impl Puzzle for Shipman {
    const TITLE: &str = "The Shipman's Puzzle";
    const NUMBER: Option<u32> = Some(18);
    const KNOWN: &[Known] = &[
        Known::answer("--islands 7", "389928960; 194964480"),
        Known::answer("--islands 4", "no solution"),
        Known::refusal("--islands 99999999999999999999", "from 3 to 7"),
        Known::answer("--islands 3", "2; 1"),
    ];

    fn solve(&self) -> Result<Report> {
        let courses: Vec<Course> = (0..self.islands).tuple_combinations().collect();
        let orders = u64::try_from(voyages(&courses))?;
        let charts = by_the_best_theorem(self.islands, &courses);
        let shares = charts.iter().map(|&(_, circuits)| circuits).collect_vec();
        // Of a tour and its reverse, just one sails the first course away from home.
        let outward = charts.iter().filter(|(directions, _)| directions & 1 == 0);
        let one_way: i64 = outward.map(|(_, circuits)| circuits).sum();

        let report = Report::by("a search over the voyages")
            .answer("orders", orders)
            .answer("with reverses as one", orders / 2)
            .worded(
                "{orders} [orders|ways|tours], \
                 or {with reverses as one} if [reverses|reversals] count as the same",
            )
            .worded(
                "{orders} [orders|ways|tours], \
                 or {with reverses as one} if [reverses|reversals] count as one",
            )
            .carry(orders)
            .fact("courses", courses.len())
            .fact("courses at each island", self.islands - 1)
            .fact("ways to mark the arrows on the chart", shares.len())
            .fact("tours on each marked chart", shares.iter().sorted().dedup().collect_vec())
            .found_again(
                "the BEST theorem",
                ["orders", "with reverses as one"],
                [shares.iter().sum(), one_way],
            )
            .figure("islands", chart(self.islands, &courses));
        Ok(match orders {
            0 => {
                // Only the two ends of a voyage can have an odd number of courses.
                let odd = Network::new(courses).odd_places();
                report
                    .no_solution("an odd number of courses meet at every island")
                    .none_found_again("counting the odd islands", (odd.len() <= 2).then_some(odd))
            }
            _ => report,
        })
    }
}

/// A position is an island and the courses sailed so far. Every way to sail them all is equally
/// long, so all are shortest.
fn voyages(courses: &[Course]) -> u128 {
    let onward = |&(here, sailed): &(usize, u32)| {
        let bits = courses.iter().enumerate().map(|(i, &course)| (1 << i, course));
        let open = bits.filter(move |&(bit, (a, b))| sailed & bit == 0 && [a, b].contains(&here));
        open.map(move |(bit, (a, b))| (if a == here { b } else { a }, sailed | bit))
    };
    let is_over = |(_, sailed): &(usize, u32)| sailed.count_ones() as usize == courses.len();
    shortest((HOME, 0), is_over, onward).map_or(0, |year| year.ways)
}

/// A year's sailing gives each course a direction, with as many leaving an island as arriving.
/// For each such choice, the BEST theorem counts the circuits: the trees that lead home, times the
/// orders in which each island's other departures can be taken. A choice has a bit to a course.
fn by_the_best_theorem(islands: usize, courses: &[Course]) -> Vec<(u32, i64)> {
    let departures = (islands as i64 - 1) / 2;
    let orders_at_each: i64 = (1..departures).product();
    let circuits = |directions: u32| {
        let directed = || {
            (0..)
                .zip(courses)
                .map(|(i, &(a, b))| if directions >> i & 1 == 0 { (a, b) } else { (b, a) })
        };
        let leaving = |island: usize| directed().filter(|&(from, _)| from == island).count();
        (0..islands).all(|island| 2 * leaving(island) == islands - 1).then(|| {
            let mut laplacian = vec![vec![0; islands]; islands];
            for (from, to) in directed() {
                laplacian[from][from] += 1;
                laplacian[from][to] -= 1;
            }
            determinant(&minor(&laplacian, HOME)) * orders_at_each.pow(islands as u32) * departures
        })
    };
    (0..1 << courses.len())
        .filter_map(|directions| Some((directions, circuits(directions)?)))
        .collect()
}

/// A matrix without its first row and one column.
fn minor(matrix: &[Vec<i64>], column: usize) -> Vec<Vec<i64>> {
    matrix[1..].iter().map(|row| [&row[..column], &row[column + 1..]].concat()).collect()
}

fn determinant(matrix: &[Vec<i64>]) -> i64 {
    let Some(top) = matrix.first() else { return 1 };
    let entries = top.iter().enumerate().filter(|(_, entry)| **entry != 0);
    entries.map(|(i, entry)| [1, -1][i % 2] * entry * determinant(&minor(matrix, i))).sum()
}

fn chart(islands: usize, courses: &[Course]) -> Figure {
    let place = |island: usize| on_circle(island, islands, 1.0);
    let mut figure = Figure::new("The islands, with a course between every two", 120.0);
    for &(a, b) in courses {
        figure.line([place(a), place(b)], Pen::Plain);
    }
    for (island, letter) in (0..islands).zip('A'..) {
        let fill = if island == HOME { Fill::Grey } else { Fill::White };
        figure.disc(place(island), 0.15, fill).label(place(island), letter);
    }
    figure.beside((0.14, 1), Side::Right, "home");
    figure
}

puzzle!(Shipman);
