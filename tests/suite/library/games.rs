//! Games, against looking a fixed number of moves ahead.

use proptest::prelude::*;
use verify::prelude::Itertools;
use verify::toolbox::{Outcome::*, *};

use crate::support::seeded;

fn kayles(&row: &u32) -> Vec<[u32; 2]> {
    let throws = (1..=row.min(2)).flat_map(|hit| (0..=row - hit).map(move |left| (hit, left)));
    throws.map(|(hit, left)| [left, row - hit - left]).collect()
}

#[test]
fn kayles_has_its_known_values() {
    let mut grundy = Grundy::new(kayles);
    let values = (0..13).map(|row| grundy.of([row]).unwrap()).collect_vec();
    assert_eq!(values, [0, 1, 2, 3, 1, 4, 3, 2, 1, 4, 2, 6, 4]);
}

#[test]
fn a_long_game_needs_no_stack_and_an_endless_one_has_no_grundy_value() {
    let mut countdown = Grundy::new(|n: &u32| n.checked_sub(1).map(|n| [n]));
    assert_eq!(countdown.of([100_001]).unwrap(), 1);
    assert!(Grundy::new(|n: &u32| [[(n + 1) % 3]]).of([0]).is_err());
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn a_game_ends_as_looking_ahead_says(
        moves in prop::collection::vec(prop::collection::vec(0..8_usize, 0..4), 8),
        ends in prop::collection::vec(0..14_usize, 8),
    ) {
        let finished = |&at: &usize| [Win, Lose, Draw].get(ends[at]).copied();
        let game = Game::solve(0, finished, |&at| moves[at].clone()).unwrap();
        // What can be forced within 0 moves, 1 move, and so on.
        let end = |at: usize| finished(&at).or(moves[at].is_empty().then_some(Lose));
        let mut within = vec![(0..8).map(|at| end(at).unwrap_or(Draw)).collect_vec()];
        for depth in 0..9 {
            let ahead = |at: usize| match moves[at].iter().map(|&to| within[depth][to]).collect_vec() {
                next if next.contains(&Lose) => Win,
                next if next.contains(&Draw) => Draw,
                _ => Lose,
            };
            within.push((0..8).map(|at| end(at).unwrap_or_else(|| ahead(at))).collect());
        }
        let onward = |&at: &usize| if end(at).is_some() { vec![] } else { moves[at].clone() };
        prop_assert_eq!(game.positions().len(), verify::search::breadth_first(0, 0, onward).reachable);
        for at in game.positions() {
            prop_assert_eq!(game.outcome(at), within[9][*at]);
            prop_assert_eq!(game.length(at), within.iter().position(|forced| forced[*at] != Draw));
            let leaving = |it| onward(at).into_iter().unique().filter(|&to| within[9][to] == it).collect_vec();
            prop_assert_eq!(game.winning_moves(at), leaving(Lose));
            prop_assert_eq!(game.drawing_moves(at), leaving(Draw));
        }
    }

    #[test]
    fn a_grundy_value_is_the_heap_that_balances_the_game(
        takes in prop::collection::btree_set(1..4_u32, 1..3),
        rows in prop::collection::vec(0..5_u32, 0..3),
    ) {
        let splits = |&row: &u32| {
            let takes = takes.iter().filter(move |&&hit| hit <= row);
            takes.flat_map(move |hit| (0..=row - hit).map(move |left| [left, row - hit - left]))
        };
        let value = Grundy::new(splits).of(rows.clone()).unwrap();
        let moves = |(rows, heap): &(Vec<u32>, usize)| {
            let mut next = (0..*heap).map(|heap| (rows.clone(), heap)).collect_vec();
            for (at, left) in (0..).zip(rows).flat_map(|(at, row)| splits(row).map(move |left| (at, left))) {
                let rows = [&rows[..at], &left, &rows[at + 1..]].concat();
                next.push((rows.into_iter().filter(|row| *row > 0).sorted().collect(), *heap));
            }
            next
        };
        let start = (rows, value);
        prop_assert_eq!(Game::solve(start.clone(), |_| None, moves).unwrap().outcome(&start), Lose);
    }
}
