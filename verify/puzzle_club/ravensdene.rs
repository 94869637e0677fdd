//! No. 65, The Mystery of Ravensdene Park.
//!
//! No two tracks cross. However it winds, a track from wall to wall cuts the park in two.

use verify::{prelude::*, toolbox::*};

#[derive(Parser)]
pub struct Ravensdene {}

/// Clockwise. A walker is named for the gate where he came in, and leaves by its double.
const GATES: [&str; 7] = ["B", "A", "BB", "C", "D", "E", "CC"];
const SUSPECTS: [&str; 4] = ["A", "B", "C", "E"];
const VICTIM: &str = "D";
const IN_BED: &str = "E";
const NEAR: &str = "those who could reach the victim";

impl Puzzle for Ravensdene {
    const TITLE: &str = "The Mystery of Ravensdene Park";
    const NUMBER: Option<u32> = Some(65);
    const KNOWN: &[Known] = &[Known::answer("", "C")];

    fn solve(&self) -> Result<Report> {
        let place = |gate: &str| GATES.iter().position(|&name| name == gate);
        let fenced_off = |man: &str, by: &str| {
            let (entry, exit) = (place(by), place(&by.repeat(2)));
            let side = |gate| (entry < place(gate)) == (exit < place(gate));
            by != man && exit.is_some() && side(man) != side(VICTIM)
        };
        let near =
            SUSPECTS.into_iter().filter(|man| !SUSPECTS.iter().any(|by| fenced_off(man, by)));
        let near = near.collect_vec();
        let guilty = near.iter().copied().filter(|&man| man != IN_BED).exactly_one().ok();
        let again = SUSPECTS.into_iter().filter(|man| untangles(man)).collect_vec();
        let awake = again.iter().copied().filter(|&man| man != IN_BED).join(" or ");
        Ok(Report::by("seeing which side of each track a gate is on")
            .answer("murderer", guilty.context("the tracks do not point to one man")?)
            .worded("the man who came in at {murderer}")
            .fact(NEAR, near)
            .found_again("lifting the tracks one by one", ["murderer", NEAR], (awake, again))
            .not_computed("there are two ways to draw the tracks", "they may wind without limit")
            .figure("ravensdene", plan()))
    }
}

/// Joins a man's track to the victim's. If none cross, some track has all its gates side by side,
/// and can be lifted away; and so on until the snow is clean.
fn untangles(man: &str) -> bool {
    let mut wall = GATES.map(|gate| if gate == VICTIM { man } else { &gate[..1] }).to_vec();
    loop {
        let runs = wall.iter().copied().dedup().collect_vec();
        let free = runs.iter().find(|&track| runs.iter().filter(|&run| run == track).count() == 1);
        let Some(free) = free else { return wall.is_empty() };
        wall.retain(|track| track != free);
    }
}

fn plan() -> Figure {
    let at = |turn, out: f64| (on_circle(turn, 1, 4.0 + out).0, on_circle(turn, 1, 3.0 + out).1);
    let mut figure = Figure::new("The park and its gates", 40.0);
    figure.shape((0..90).map(|step| at(f64::from(step) / 90.0, 0.0)), Fill::White);
    for (turn, gate) in (0..).map(|k| f64::from(2 * k - 1) / 14.0).zip(GATES) {
        figure.dot(at(turn, 0.0), Fill::White).label(at(turn, 0.45), gate);
    }
    figure.rectangle((0.9, 0.9), (1.9, 1.6), Fill::Pale).note((1.4, 1.25), "EE");
    figure.rectangle((-2.1, -1.5), (-1.1, -0.8), Fill::Pale).note((-1.6, -1.15), "AA");
    figure.line([at(0.5, -0.1), (0.5, 0.0)], Pen::Dashed).dot((0.5, 0.0), Fill::Black);
    figure
}

puzzle!(Ravensdene);
