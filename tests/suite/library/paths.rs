//! Paths, tours and the search from both ends, against trying every order.

use proptest::prelude::*;
use verify::prelude::Itertools;
use verify::toolbox::*;

use crate::support::seeded;

#[test]
fn a_rook_tastes_the_plum_puddings_in_21_strokes_by_14_routes() {
    let board = Graph::new(Board::square(8).cells(), |cell| cell.sides());
    let turn = |&a: &Cell, &b: &Cell, &c: &Cell| usize::from(b - a != c - b);
    let best = board.cheapest_full_paths(Cell(1, 1), Some(Cell(8, 7)), turn).unwrap().unwrap();
    assert_eq!((best.cost + 1, best.ways), (21, 14));
}

#[test]
fn a_rook_tours_a_board_of_six_in_1072_ways() {
    assert_eq!(Graph::new(Board::square(6).cells(), |cell| cell.sides()).tours().count(), 1072);
}

#[test]
fn what_cannot_be_counted_is_refused() {
    assert!(Graph::new(0..40, |_| 0..40).cheapest_full_paths(0, None, |_, _, _| 0).is_err());
    assert!(Graph::new(0..3, |n| [n + 1]).cheapest_full_paths(0, None, |_, _, _| 0).is_err());
    assert!(from_both_ends(0, 200, |n| [n + 1; 2], |n| [n - 1; 2]).is_err());
}

#[test]
fn two_million_states_are_searched_from_both_ends() {
    let flips = |&lamps: &u32| (0..21).map(move |lamp| lamps ^ (1 << lamp));
    let best = from_both_ends(0, (1 << 21) - 1, flips, flips).unwrap().unwrap();
    assert_eq!((best.moves, best.ways), (21, (1..=21).product()));
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn paths_are_those_of_a_full_search(
        size in 1..7_usize,
        roads in prop::collection::btree_set((0..6_usize, 0..6_usize), 0..24),
        (from, to, mirrored) in (0..6_usize, 0..6_usize, proptest::bool::ANY),
    ) {
        let (from, to) = (from % size, to % size);
        let has = |a, b| a != b && (roads.contains(&(a, b)) || mirrored && roads.contains(&(b, a)));
        let is_two_way = (0..size).tuple_combinations().all(|(a, b)| has(a, b) == has(b, a));
        let graph = Graph::new(0..size, |&a| (0..6).filter(move |&b| has(a, b)));
        let all = (1..=size).flat_map(|length| (0..size).permutations(length));
        let all = all.filter(|path| path.windows(2).all(|step| has(step[0], step[1]))).sorted().collect_vec();
        let those = |test: &dyn Fn(&[usize]) -> bool| all.iter().filter(|path| test(path)).cloned().collect_vec();

        let between = those(&|path| path[0] == from && path.last() == Some(&to));
        prop_assert_eq!(graph.paths(from, to).collect_vec(), between);
        let tours = those(&|path| {
            path.len() == size && path[0] == 0 && has(path[size - 1], 0) && (!is_two_way || path[1] < path[size - 1])
        });
        prop_assert_eq!(graph.tours().sorted().collect_vec(), tours);
        for to in [None, Some(to)] {
            let full = those(&|path| path.len() == size && path[0] == from && to.is_none_or(|to| path[size - 1] == to));
            prop_assert_eq!(&graph.full_paths(from, to).collect_vec(), &full);
            if is_two_way {
                let toll = |a: &usize, b: &usize, c: &usize| (a * c + b) % 3;
                let costs = full.iter().map(|path| path.windows(3).map(|it| toll(&it[0], &it[1], &it[2])).sum::<usize>());
                let ways = |cost| costs.clone().filter(|it| *it == cost).count() as u64;
                let found = graph.cheapest_full_paths(from, to, toll).unwrap();
                let tried = costs.clone().min().map(|cost| (cost, ways(cost), ways(cost + 1)));
                prop_assert_eq!(found.map(|it| (it.cost, it.ways, it.next_ways)), tried);
            }
        }
    }

    #[test]
    fn both_ends_find_what_one_end_does(roads in prop::collection::vec((0..12, 0..12), 0..40), goal in 0..12) {
        let onward = |from: &i32| roads.iter().filter(|road| road.0 == *from).map(|road| road.1).collect_vec();
        let back = |to: &i32| roads.iter().filter(|road| road.1 == *to).map(|road| road.0).collect_vec();
        let (found, tried) = (from_both_ends(0, goal, onward, back).unwrap(), shortest(0, |at| *at == goal, onward));
        let outline = |it: &Shortest<i32>| (it.moves, it.ways, it.route[0], it.route[it.moves]);
        prop_assert_eq!(found.as_ref().map(outline), tried.as_ref().map(outline));
        prop_assert!(found.iter().flat_map(|it| it.route.windows(2)).all(|step| roads.contains(&(step[0], step[1]))));
    }
}
