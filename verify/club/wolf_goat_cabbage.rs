//! Wolf, Goat and Cabbage.
//!
//! A farmer must ferry three things over a river, and each would eat the next if left with it.
//! How few crossings will do? The one in the middle of the food chain has to come back once.

use verify::prelude::*;
use verify::search::{breadth_first, iterative_deepening};

#[derive(Parser)]
pub struct WolfGoatCabbage {
    /// Items in the food chain, each of which would eat the next.
    #[arg(long, default_value_t = 3, within = 0..=16)]
    items: u32,
    /// Items that the boat holds besides the farmer.
    #[arg(long, default_value_t = 1, within = 0..=100)]
    boat: u32,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Scene {
    farmer_is_across: bool,
    /// The items on the bank where the farmer is not, one to a bit.
    unguarded: u32,
}

impl Puzzle for WolfGoatCabbage {
    const TITLE: &str = "Wolf, Goat and Cabbage";

    fn solve(&self) -> Result<Report> {
        let everything: u32 = (1 << self.items) - 1;
        let peaceful = (0..=everything).filter(|bank| bank & (bank >> 1) == 0).collect_vec();
        // Whatever the farmer neither leaves behind nor finds waiting is in the boat.
        let cargo = |waiting: u32, left: u32| everything & !waiting & !left;
        let crossings = |&Scene { farmer_is_across, unguarded: waiting }: &Scene| {
            let fits =
                |left: u32| left & waiting == 0 && cargo(waiting, left).count_ones() <= self.boat;
            let scene = |unguarded| Scene { farmer_is_across: !farmer_is_across, unguarded };
            peaceful.iter().copied().filter(|&left| fits(left)).map(scene).collect_vec()
        };
        let [start, goal] =
            [false, true].map(|farmer_is_across| Scene { farmer_is_across, unguarded: 0 });
        let survey = breadth_first(start, goal, crossings);

        let report = Report::by("a breadth-first search")
            .fact("positions that can be reached", survey.reachable)
            .agrees(
                "iterative deepening",
                &survey.shortest,
                iterative_deepening(start, goal, crossings),
            );
        let Some((fewest, solutions)) = survey.shortest else {
            return Ok(report.no_solution("the boat is too small to get everything over uneaten"));
        };
        let trips = survey.route.iter().tuple_windows();
        let cargoes = trips.map(|(from, to)| cargo(from.unguarded, to.unguarded)).collect_vec();
        let rows = (1_u32..).zip(&cargoes).map(|(trip, &cargo)| {
            let way = if trip % 2 == 1 { "over" } else { "back" };
            [trip.into(), way.into(), self.named(cargo)]
        });
        Ok(report
            .answer("crossings", fewest)
            .answer("shortest solutions", solutions)
            .fact("crossings with cargo", cargoes.iter().filter(|&&cargo| cargo != 0).count())
            .fact("empty crossings", cargoes.iter().filter(|&&cargo| cargo == 0).count())
            .table("route", Table::new(["Crossing", "Way", "Cargo"], rows)))
    }
}

impl WolfGoatCabbage {
    fn named(&self, cargo: u32) -> Value {
        let name = |item: u32| match self.items {
            3 => ["wolf", "goat", "cabbage"][item as usize].to_owned(),
            _ => format!("item {}", item + 1),
        };
        (0..self.items).filter(|item| cargo >> item & 1 == 1).map(name).collect()
    }
}

puzzle!(WolfGoatCabbage);
