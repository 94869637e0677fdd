//! The toolbox, against slow and plain ways to the same results.

use std::collections::BTreeSet;

use proptest::prelude::*;
use verify::prelude::{BigUint, Itertools};
use verify::search::{breadth_first, iterative_deepening};
use verify::toolbox::*;

use crate::support::seeded;

#[test]
fn the_symmetries_differ_and_agree_on_cells_and_corners() {
    let corners = [Cell(1, 1), Cell(1, 5), Cell(5, 5), Cell(5, 1)];
    assert_eq!(Symmetry::all().map(|way| way.of_corners(corners)).unique().count(), 8);
    for way in Symmetry::all() {
        assert_eq!(way.of_corners(corners).map(|cell| way.on_square(5, cell)), corners);
    }
    assert_eq!(Symmetry::turns().nth(1).unwrap().on_square(5, Cell(1, 2)), Cell(2, 5));
}

#[test]
fn eight_queens_stand_in_92_ways() {
    let lines =
        |&Cell(row, column): &Cell| [(0, row), (1, column), (2, row + column), (3, row - column)];
    let rows = (1..=8).map(|row| (0, row));
    assert_eq!(exact_covers(rows, Board::square(8).cells(), lines).count(), 92);
}

#[test]
fn a_survey_counts_more_ways_than_a_machine_word_holds() {
    let survey = breadth_first(0, 200, |&n| vec![200.min(n + 1); 2]);
    assert_eq!(survey.shortest, Some((200, BigUint::from(2_u32).pow(200))));
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn a_cell_is_read_as_it_is_printed(row in -99..99, column in -99..99, junk in ".{0,8}") {
        prop_assert_eq!(Cell(row, column).to_string().parse(), Ok(Cell(row, column)));
        prop_assert!(junk.parse::<Cell>().is_err() || junk.contains(','));
    }

    #[test]
    fn regions_hold_every_cell_and_never_touch(cells in prop::collection::btree_set((1..6, 1..6), 0..16)) {
        let cells: BTreeSet<Cell> = cells.into_iter().map(|(row, column)| Cell(row, column)).collect();
        let parts = regions(cells.clone());
        prop_assert!(parts.iter().flatten().sorted().eq(&cells));
        for part in &parts {
            let onward = |cell: &Cell| cell.sides().into_iter().filter(|next| cells.contains(next));
            let is_reached = |goal: &Cell| shortest(*part.first().unwrap(), |cell| cell == goal, onward).is_some();
            prop_assert!(cells.iter().all(|cell| is_reached(cell) == part.contains(cell)));
        }
    }

    #[test]
    fn two_searches_find_the_same_shortest_ways(roads in prop::collection::btree_set((0..7, 0..7), 0..20)) {
        let onward = |from: &i32| roads.iter().filter(|road| road.0 == *from).map(|road| road.1).collect_vec();
        let best = shortest(0, |town| *town == 6, onward);
        let found = best.as_ref().map(|best| (best.moves, BigUint::from(best.ways)));
        let survey = breadth_first(0, 6, onward);
        prop_assert_eq!(&survey.shortest, &found);
        prop_assert_eq!(survey.route, best.clone().map_or(Vec::new(), |best| best.route));
        let is_reached = |town: &i32| iterative_deepening(0, *town, onward).is_some();
        prop_assert_eq!(survey.reachable, (0..7).filter(is_reached).count());
        prop_assert_eq!(found, iterative_deepening(0, 6, onward));
        prop_assert!(best.iter().flat_map(|best| best.route.windows(2)).all(|step| roads.contains(&(step[0], step[1]))));
    }

    #[test]
    fn exact_covers_are_those_of_a_full_search(
        needed in 0..4,
        options in prop::collection::vec(prop::collection::btree_set(0..6, 0..4), 0..8),
    ) {
        let is_cover = |chosen: &Vec<usize>| {
            let items = chosen.iter().flat_map(|i| &options[*i]).collect_vec();
            items.iter().all_unique()
                && (0..needed).all(|item| items.contains(&&item))
                && chosen.iter().all(|i| options[*i].iter().any(|item| *item < needed))
        };
        let expected = (0..options.len()).powerset().filter(is_cover).sorted().collect_vec();
        let found = exact_covers(0..needed, 0..options.len(), |i| options[*i].clone());
        prop_assert_eq!(found.sorted().collect_vec(), expected);
    }

    #[test]
    fn digits_and_divisors_make_the_number(n in 0..5000_u64) {
        prop_assert_eq!(from_digits(&digits(n)), n);
        prop_assert_eq!(divisors(n), (1..=n).filter(|d| n % d == 0).collect_vec());
    }
}

#[test]
fn a_route_is_told_by_its_corners() {
    let turns = [Cell(1, 1), Cell(1, 4), Cell(3, 2), Cell(1, 4), Cell(2, 4)];
    let route = through(&turns).unwrap();
    assert_eq!((route.len(), corners(&route)), (9, turns.to_vec()));
    assert!(through(&[Cell(1, 1), Cell(2, 3)]).is_err() && through(&[Cell(1, 1); 2]).is_err());
    assert_eq!((corners(&[]), corners(&[Cell(1, 1)]).len()), (vec![], 1));
}

#[test]
fn only_a_square_board_has_long_diagonals() {
    assert_eq!(Board::square(3).lines()[7], [Cell(1, 3), Cell(2, 2), Cell(3, 1)]);
    assert_eq!(Board::new(2, 3).lines().len(), 5);
}

#[test]
fn the_primes_are_those_with_two_divisors() {
    assert!((0..500).all(|n| is_prime(n) == ((1..=n).filter(|d| n % d == 0).count() == 2)));
}
