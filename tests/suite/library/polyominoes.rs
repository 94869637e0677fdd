//! Polyominoes, against their known numbers and trying every motion.

use std::collections::BTreeSet;

use proptest::prelude::*;
use verify::prelude::{Itertools, iproduct};
use verify::toolbox::*;

use crate::support::seeded;

#[test]
fn there_are_as_many_as_is_known() {
    let count = |size, ways| Polyomino::all(size, Symmetry::all().take(ways)).unwrap().len();
    assert_eq!([1, 4, 8].map(|ways| count(7, ways)), [760, 196, 108]);
    assert!(
        Polyomino::all(0, Symmetry::all()).is_err() && Polyomino::all(13, Symmetry::all()).is_err()
    );
}

#[test]
fn a_picture_is_read_or_refused() {
    let shape: Polyomino = "...\n  ..#/.##".parse().unwrap();
    assert_eq!(shape.cells(), [Cell(1, 2), Cell(2, 1), Cell(2, 2)]);
    assert!("#x".parse::<Polyomino>().is_err() && "..".parse::<Polyomino>().is_err());
}

fn cells(most: usize) -> impl Strategy<Value = Vec<Cell>> {
    let cell = (-1..3, -1..3).prop_map(|(row, column)| Cell(row, column));
    prop::collection::btree_set(cell, 1..most).prop_map(Vec::from_iter)
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn placings_and_overlaps_are_those_of_every_motion(piece in cells(5), board in cells(13)) {
        let (mut placings, mut touching) = (BTreeSet::new(), Vec::new());
        let normal = Polyomino::new(piece.clone()).normal(Symmetry::all());
        for (way, down, right) in iproduct!(Symmetry::all(), -4..=4, -4..=4) {
            let moved = piece.iter().map(|&cell| way.of(cell) + Cell(down, right)).collect_vec();
            prop_assert_eq!(&Polyomino::new(moved.clone()).normal(Symmetry::all()), &normal);
            let among = |these: &[Cell], those: &[Cell]| {
                these.iter().map(|cell| those.iter().position(|it| it == cell)).collect_vec()
            };
            if moved.iter().any(|cell| board.contains(cell)) {
                touching.push((among(&moved, &board), among(&board, &moved)));
            }
            if moved.iter().all(|cell| board.contains(cell)) {
                placings.insert(moved.into_iter().sorted().collect_vec());
            }
        }
        prop_assert!(normal.placings(board.clone(), Symmetry::all()).into_iter().sorted().eq(placings));
        prop_assert!(overlaps(&piece, &board, Symmetry::all()).into_iter().map(|it| (it.to, it.from)).eq(touching));
    }

    #[test]
    fn cuts_are_those_of_every_sharing(shuffled in Just(Board::new(2, 4).cells().collect_vec()).prop_shuffle(), most in 1..5_usize) {
        let (shape, target) = (&shuffled[..5], &shuffled[3..]);
        let (cutter, motions) = (Cutter::new(shape), overlaps(shape, target, Symmetry::turns()));
        let sharings = (0..5).map(|_| 0..3).multi_cartesian_product();
        let cuts = sharings.map(|owners| [0, 1, 2].map(|p| owners.iter().positions(|it| *it == p).collect_vec()));
        let cuts = cuts.filter(|cut| cut.iter().all(|piece| regions(piece.iter().map(|&i| shape[i])).len() == 1));
        let cuts = cuts.filter(|cut| cut[2].len() <= most).sorted().collect_vec();
        let wide = motions.iter().sorted_by_key(|it| it.to.iter().flatten().count()).rev().take(10);
        for (a, b, c) in wide.tuple_combinations() {
            let fills = |cut: &&[Vec<usize>; 3]| {
                let places = cut.iter().zip([a, b, c]).flat_map(|(piece, it)| piece.iter().flat_map(|&i| it.to[i]));
                places.sorted().eq(0..5)
            };
            let mut search = cutter.cuts([a, b, c]);
            let found = std::iter::from_fn(|| search.next_within([5, 5, most]));
            prop_assert!(found.sorted().eq(cuts.iter().filter(fills).cloned()));
        }
    }
}
