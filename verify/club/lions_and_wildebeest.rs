//! Lions and Wildebeest.
//!
//! Three of each must cross on a raft for two, and the lions must never outnumber the wildebeest
//! on a bank. Unless the wildebeest are all together, each bank must hold equal numbers.

use verify::prelude::*;
use verify::search::{breadth_first, iterative_deepening};

#[derive(Parser)]
pub struct LionsAndWildebeest {
    /// Lions, and also wildebeest.
    #[arg(long, default_value_t = 3, within = 1..=200)]
    pairs: u32,
    /// Animals that the raft holds. It cannot cross empty.
    #[arg(long, default_value_t = 2, within = 0..=100)]
    boat: u32,
}

/// The animals on the bank where the raft lies.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Bank {
    lions: u32,
    wildebeest: u32,
    is_far: bool,
}

impl Puzzle for LionsAndWildebeest {
    const TITLE: &str = "Lions and Wildebeest";

    fn solve(&self) -> Result<Report> {
        let Self { pairs, boat } = *self;
        let all = |pairs, is_far| Bank { lions: pairs, wildebeest: pairs, is_far };
        let search = |pairs| {
            breadth_first(all(pairs, false), all(pairs, true), |bank| landings(pairs, boat, bank))
        };
        let survey = search(pairs);
        let again = iterative_deepening(all(pairs, false), all(pairs, true), |bank| {
            landings(pairs, boat, bank)
        });

        let report = Report::by("a breadth-first search")
            .fact("positions that can be reached", survey.reachable)
            .agrees("iterative deepening", &survey.shortest, again);
        let Some((fewest, solutions)) = survey.shortest else {
            return Ok(report.no_solution("no safe series of crossings gets them all over"));
        };
        let rows = (1_u32..).zip(survey.route.iter().tuple_windows()).map(|(trip, (from, to))| {
            let way = Value::from(if to.is_far { "over" } else { "back" });
            let lions = from.lions + to.lions - pairs;
            [trip.into(), way, lions.into(), (from.wildebeest + to.wildebeest - pairs).into()]
        });
        Ok(report
            .answer("crossings", fewest)
            .answer("shortest solutions", solutions)
            .fact("can be done with one more pair", search(pairs + 1).shortest.is_some())
            .table("route", Table::new(["Crossing", "Way", "Lions", "Wildebeest"], rows)))
    }
}

/// The opposite bank after each crew that can safely cross to it.
fn landings(pairs: u32, boat: u32, here: &Bank) -> Vec<Bank> {
    let is_safe = |lions: u32, wildebeest: u32| wildebeest == 0 || lions <= wildebeest;
    let crews = iproduct!(0..=here.lions.min(boat), 0..=here.wildebeest.min(boat));
    crews
        .filter(|(lions, wildebeest)| (1..=boat).contains(&(lions + wildebeest)))
        .map(|(lions, wildebeest)| (here.lions - lions, here.wildebeest - wildebeest))
        .filter(|&(lions, wildebeest)| is_safe(lions, wildebeest))
        .map(|(lions, wildebeest)| (pairs - lions, pairs - wildebeest))
        .filter(|&(lions, wildebeest)| is_safe(lions, wildebeest))
        .map(|(lions, wildebeest)| Bank { lions, wildebeest, is_far: !here.is_far })
        .collect()
}

puzzle!(LionsAndWildebeest);
