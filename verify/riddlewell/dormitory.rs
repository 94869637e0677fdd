//! No. 42, The Riddle of the Pilgrims.
//!
//! A pilgrim in a corner counts on two sides, so the corners fix the total. Take each room with the
//! one above it, and share the sleepers between the floors afterwards.

use std::collections::{BTreeMap, BTreeSet, HashSet};

use verify::{prelude::*, toolbox::*};

#[derive(Parser)]
pub struct Dormitory {
    /// Sleepers on each side of the building.
    #[arg(long, default_value_t = 11, within = 1..=40)]
    side: i32,
    /// The most that a room may hold.
    #[arg(long, default_value_t = 3, within = 1..=40)]
    most: i32,
    /// How many more came than were announced.
    #[arg(long, default_value_t = 3, within = 0..=160)]
    extra: i32,
}

impl Puzzle for Dormitory {
    const TITLE: &str = "The Riddle of the Pilgrims";
    const NUMBER: Option<u32> = Some(42);
    const KNOWN: &[Known] = &[
        Known::answer("--side 9 --most 2 --extra 0", "24; 24"),
        Known::fact("--extra 6", "possible totals", "27, 30"),
        Known::refusal("--most 0", "from 1 to 40"),
    ];

    fn solve(&self) -> Result<Report> {
        let Self { side, most, extra } = *self;
        let plans = plans(side, 1, most);
        let totals = |least, most| self::plans(side, least, most).into_keys().collect_vec();
        let came = plans.keys().filter(|&total| plans.contains_key(&(total - extra))).collect_vec();
        let announced = came.iter().map(|&total| total - extra).collect_vec();
        let report = Report::by("filling the corners of both floors together")
            .fact("possible totals", plans.keys().collect_vec())
            .fact("totals if rooms may be empty", totals(0, most))
            .fact("totals if rooms may be crowded", totals(1, side))
            .fact("totals with no limits on a room", totals(0, side))
            .fact("sleepers on the four sides, added up", 4 * side)
            .fact("most sleepers in four rooms", 4 * most)
            .given("rooms on a floor", 8);
        let method = "matching every upper floor with a lower one";
        if came.is_empty() {
            let report = report.no_solution(format!("no two possible totals differ by {extra}"));
            return Ok(
                report.found_again_if(most <= 6, method, "possible totals", || self.by_floors())
            );
        }
        let mut figure = Figure::new("Both floors, as planned and as filled", 34.0);
        for (x, total) in [(0, announced[0]), (9, *came[0])] {
            for (shift, name, rooms) in
                [(0, "upper", plans[&total].0), (4, "lower", plans[&total].1)]
            {
                let cells = RING.map(|(row, column)| Cell(row, column));
                let (middle, foot) = Cell(3, 2).xy();
                figure.panel((x + shift, 0)).board(cells.into_iter().zip(rooms));
                figure.note((middle, foot - 1.0), format!("{total}: {name} floor"));
            }
        }
        let too_many = *came[came.len() - 1] + 3;
        let report = report
            .answer("pilgrims who came", came)
            .answer("pilgrims announced", announced)
            .worded(
                "{pilgrims who came} pilgrims [came], and {pilgrims announced} were [announced]",
            )
            .figure("dormitory", figure)
            .found_again_if(
                most <= 6,
                method,
                ["possible totals", "pilgrims who came", "pilgrims announced"],
                || {
                    let totals = self.by_floors();
                    let pairs = iproduct!(&totals, &totals).filter(|&(a, b)| a + extra == *b);
                    let (announced, came): (Vec<i32>, Vec<i32>) =
                        pairs.map(|(a, b)| (*a, *b)).unzip();
                    (totals, came, announced)
                },
            );
        // The steps of the printed argument mean nothing in another dormitory.
        if (side, most, extra) != (11, 3, 3) {
            return Ok(report);
        }
        Ok(report
            .fact("sleepers upstairs, in the barest plan", 2 * RING.len())
            .fact("sleepers on an upper side, in the barest plan", side - 3)
            .fact("sleepers in the upper corners, in the barest plan", 4 * (side - 3) - 16)
            .fact("next larger party", too_many)
            .fact("sleepers upstairs in the next larger party", too_many / 3 * 2)
            .fact(
                "fewest in the upper corners in the next larger party",
                too_many / 3 * 2 - 4 * most,
            )
            .fact("sleepers in all the corners in the next larger party", 4 * side - too_many))
    }
}

const RING: [(i32, i32); 8] = [(1, 1), (1, 2), (1, 3), (2, 3), (3, 3), (3, 2), (3, 1), (2, 1)];

/// Each total that can be housed, with the rooms of an upper and a lower floor that do it.
fn plans(side: i32, least: i32, most: i32) -> BTreeMap<i32, ([i32; 8], [i32; 8])> {
    let (mut plans, corner) = (BTreeMap::new(), 2 * least..=side.min(2 * most));
    for (a, b, c, d) in iproduct!(corner.clone(), corner.clone(), corner.clone(), corner.clone()) {
        let both = [a, side - a - b, b, side - b - c, c, side - c - d, d, side - d - a];
        let total = 4 * side - a - b - c - d;
        if total % 3 != 0 || both.iter().any(|&two| two < 2 * least || two > 2 * most) {
            continue;
        }
        let mut lower = both.map(|two| least.max(two - most));
        for room in 0..8 {
            let wanted = (total / 3 - lower.iter().sum::<i32>()).max(0);
            lower[room] = (lower[room] + wanted).min(most).min(both[room] - least);
        }
        if 3 * lower.iter().sum::<i32>() == total {
            plans.insert(total, (std::array::from_fn(|room| both[room] - lower[room]), lower));
        }
    }
    plans
}

impl Dormitory {
    fn by_floors(&self) -> Vec<i32> {
        let floors = (0..8).map(|_| 1..=self.most).multi_cartesian_product();
        let floors: HashSet<([i32; 4], i32)> = floors
            .map(|r| ([0, 2, 4, 6].map(|i| r[i] + r[i + 1] + r[(i + 2) % 8]), r.iter().sum()))
            .collect();
        let lower = floors.iter().filter(|(sides, sleepers)| {
            floors.contains(&(sides.map(|below| self.side - below), 2 * sleepers))
        });
        Vec::from_iter(lower.map(|(_, sleepers)| 3 * sleepers).collect::<BTreeSet<_>>())
    }
}

puzzle!(Dormitory);
