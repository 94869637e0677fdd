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
    const KNOWN: &[Known] = &[
        // The missionaries and cannibals.
        Known::answer("--pairs 4", "no solution"),
        Known::answer("--pairs 5 --boat 3", "11; 25"),
        Known::answer("--pairs 6 --boat 3", "no solution"),
    ];

    fn solve(&self) -> Result<Report> {
        let Self { pairs, boat } = *self;
        let all = |pairs, is_far| Bank { lions: pairs, wildebeest: pairs, is_far };
        let search =
            |pairs, from| breadth_first(from, all(pairs, true), |bank| landings(pairs, boat, bank));
        let survey = search(pairs, all(pairs, false));
        let method = "iterative deepening over the balanced banks";
        let again = by_balance(pairs, boat);

        let report = Report::by("a breadth-first search")
            .fact("positions that can be reached", survey.reachable);
        let Some((fewest, solutions)) = survey.shortest else {
            return Ok(report
                .no_solution("no safe series of crossings gets them all over")
                .none_found_again(method, again));
        };
        let crew = |(from, to): (&Bank, &Bank)| {
            (from.lions + to.lions - pairs, from.wildebeest + to.wildebeest - pairs)
        };
        let crews = survey.route.iter().tuple_windows().map(crew).collect_vec();
        let rows = (1_u32..).zip(&crews).map(|(trip, &(lions, wildebeest))| {
            let way = Value::from(if trip % 2 == 1 { "over" } else { "back" });
            [trip.into(), way, lions.into(), wildebeest.into()]
        });
        let larger = search(pairs + 1, all(pairs + 1, false));
        let loads = crews.iter().step_by(2).filter(|(lions, _)| *lions == 0).count();

        let report = report
            .answer("crossings", fewest)
            .answer("shortest solutions", solutions)
            .worded("{crossings} [crossings|trips], in {shortest solutions} [ways|solutions]")
            .fact("loads of wildebeest alone that go over", loads)
            .fact("lions and wildebeest on the middle crossing", crews[crews.len() / 2])
            .fact("animals of each kind with one more pair", pairs + 1)
            .fact("can be done with one more pair", larger.shortest.is_some())
            .found_again(method, ["crossings", "shortest solutions"], again)
            .found_again(
                "the balanced banks with one more pair",
                "can be done with one more pair",
                by_balance(pairs + 1, boat).is_some(),
            )
            .table("route", Table::new(["Crossing", "Way", "Lions", "Wildebeest"], rows));
        if boat > 10 {
            return Ok(report);
        }
        // A solution played backwards is another, so there are as many last crews as first.
        let openings = landings(pairs, boat, &all(pairs, false)).into_iter();
        let rests = openings.filter_map(|bank| search(pairs, bank).shortest);
        Ok(report
            .fact("choices of first or last crew", rests.filter(|rest| rest.0 < fewest).count()))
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

/// Follows the near bank, which must hold no wildebeest, or all of them, or as many as it has lions.
/// Any two such banks are a crossing apart if they differ by a raftload.
fn by_balance(pairs: u32, boat: u32) -> Option<(usize, BigUint)> {
    let (pairs, boat) = (i64::from(pairs), i64::from(boat));
    let banks = (0..=pairs).flat_map(|lions| [(lions, 0), (lions, pairs), (lions, lions)]);
    let banks = banks.unique().collect_vec();
    // The sign is 1 when animals are about to leave the near bank, and −1 when they are to return.
    iterative_deepening(((pairs, pairs), 1), ((0, 0), -1), |&(before, sign)| {
        let is_raftload = |after: &&(i64, i64)| {
            let (lions, wildebeest) = (sign * (before.0 - after.0), sign * (before.1 - after.1));
            lions >= 0 && wildebeest >= 0 && 0 < lions + wildebeest && lions + wildebeest <= boat
        };
        banks.iter().filter(is_raftload).map(|&after| (after, -sign)).collect()
    })
}

puzzle!(LionsAndWildebeest);
