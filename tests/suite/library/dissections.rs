//! The dissection checker must be able to fail, by each of its two methods.

use verify::prelude::*;

fn block(left: i32, bottom: i32, right: i32, top: i32) -> Polygon {
    Polygon::new([(left, bottom), (right, bottom), (right, top), (left, top)])
}

/// A 4 by 1 strip, cut in two and stacked.
fn stacked() -> Dissection {
    Dissection {
        from: block(0, 0, 4, 1),
        before: vec![block(0, 0, 2, 1), block(2, 0, 4, 1)],
        to: block(0, 0, 2, 2),
        after: vec![block(0, 0, 2, 1), block(0, 1, 2, 2)],
    }
}

fn verdict(change: impl FnOnce(&mut Dissection)) -> (Result<(), Flaw>, bool) {
    let mut dissection = stacked();
    change(&mut dissection);
    (dissection.makes_a_square(), dissection.edges_cancel())
}

#[test]
fn a_true_dissection_passes_both_methods() {
    assert_eq!(verdict(|_| ()), (Ok(()), true));
}

#[test]
fn a_flipped_piece_is_rejected_though_it_fits() {
    assert_eq!(
        verdict(|d| d.after[1] = d.after[1].map(|p| Point::new(-&p.x + 2, &p.y))).0,
        Err(Flaw::Flipped(2))
    );
}

#[test]
fn an_overlap_with_a_gap_of_equal_area_is_rejected() {
    let hair = ratio(1, BigInt::from(10).pow(30));
    assert_eq!(
        verdict(|d| d.after[1] = d.after[1].map(|p| p - (0, &hair))),
        (Err(Flaw::Overlap(1, 2)), false)
    );
    assert_eq!(verdict(|d| d.after[1] = d.after[0].clone()), (Err(Flaw::Overlap(1, 2)), false));
}

#[test]
fn every_other_flaw_is_named() {
    assert_eq!(verdict(|d| d.after[1] = block(0, 2, 2, 3)), (Err(Flaw::Outside(2)), false));
    assert_eq!(verdict(|d| d.to = block(0, 0, 3, 3)), (Err(Flaw::Gap), false));
    assert_eq!(verdict(|d| d.after[1] = block(0, 1, 1, 3)).0, Err(Flaw::Distorted(2)));
    assert_eq!(verdict(|d| drop(d.after.pop())).0, Err(Flaw::Distorted(2)));
    assert_eq!(
        verdict(|d| (d.to, d.after) = (d.from.clone(), d.before.clone())).0,
        Err(Flaw::NotSquare)
    );
    assert_eq!(
        verdict(|d| d.to = Polygon::new([(0, 0), (3, 3), (3, 0), (0, 2)])).0,
        Err(Flaw::Tangled)
    );
}

/// A 4 by 4 square, cut into a dart and the three triangles that surround it.
#[test]
fn slanting_and_hollow_pieces_are_measured_rightly() {
    let square = block(0, 0, 4, 4);
    let pieces = vec![
        Polygon::new([(0, 0), (2, 1), (4, 0), (2, 4)]),
        Polygon::new([(0, 0), (2, 4), (0, 4)]),
        Polygon::new([(4, 0), (4, 4), (2, 4)]),
        Polygon::new([(0, 0), (4, 0), (2, 1)]),
    ];
    let turned = |piece: &Polygon| piece.map(|corner| corner.quarter_turn() + (4, 0));
    let after = pieces.iter().map(turned).collect();
    let mut dissection = Dissection { from: square.clone(), before: pieces, to: square, after };
    assert_eq!((dissection.makes_a_square(), dissection.edges_cancel()), (Ok(()), true));

    // It is all one from which corner a piece is drawn.
    for _ in 0..4 {
        for piece in dissection.before.iter_mut().chain(&mut dissection.after) {
            let corners = piece.corners();
            *piece = Polygon::new(corners[1..].iter().chain(&corners[..1]).cloned());
        }
        dissection.before.rotate_left(1);
        dissection.after.rotate_left(1);
        assert_eq!((dissection.makes_a_square(), dissection.edges_cancel()), (Ok(()), true));
    }

    dissection.before[3] = dissection.before[3].map(|corner| corner + (0, ratio(1, 2)));
    let flaw = dissection.makes_a_square().unwrap_err();
    assert_eq!(flaw.to_string(), "pieces 1 and 4 overlap");
    assert!(!dissection.edges_cancel());
}
