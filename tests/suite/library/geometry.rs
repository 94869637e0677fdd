//! Points and polygons, on figures small enough to check on squared paper.

use verify::prelude::*;

fn at(x: i32, y: i32) -> Point {
    Point::new(x, y)
}

#[test]
fn constructions_land_where_they_should() {
    let (a, b) = (at(1, 2), at(7, 10));
    assert_eq!(a.midpoint(&b), at(4, 6));
    assert_eq!(a.quarter_turn(), at(-2, 1));
    assert_eq!(a.half_turn(&b), at(13, 18));
    assert_eq!([a.dot(&b), a.cross(&b), a.distance(&b)], [27, -4, 10].map(Real::from));
    assert_eq!(at(0, 9).foot_on(&a, &b), Some(at(4, 6)));
    assert_eq!(b.foot_on(&a, &a), None);
    assert_eq!(Point::crossing([&a, &b], [&at(0, 9), &at(8, 3)]), Some(at(4, 6)));
    assert_eq!(Point::crossing([&a, &b], [&at(0, 0), &at(3, 4)]), None);
    assert_eq!(a.to_string(), "(1, 2)");
}

#[test]
fn area_is_the_same_either_way_round() {
    let ell = [(1, 1), (4, 1), (4, 2), (2, 2), (2, 4), (1, 4)];
    assert_eq!(Polygon::new(ell).area(), 5.into());
    assert_eq!(Polygon::new(ell.into_iter().rev()).area(), 5.into());
}

#[test]
fn only_a_square_is_a_square() {
    let shapes = [
        ("tilted", [(1, 1), (4, 2), (3, 5), (0, 4)], true),
        ("clockwise", [(1, 1), (0, 4), (3, 5), (4, 2)], true),
        ("an oblong", [(0, 0), (3, 0), (3, 2), (0, 2)], false),
        ("a rhombus", [(0, 0), (5, 0), (8, 4), (3, 4)], false),
        ("a kite", [(0, 0), (2, 0), (3, 3), (0, 2)], false),
        ("a point", [(1, 1); 4], false),
    ];
    for (name, corners, is_square) in shapes {
        assert_eq!(Polygon::new(corners).is_square(), is_square, "{name}");
    }
}

#[test]
fn a_simple_outline_never_meets_itself_wherever_it_starts() {
    let shapes: [(_, &[_], _); 8] = [
        ("a triangle", &[(0, 0), (2, 0), (0, 2)], true),
        ("a dart", &[(0, 0), (4, 2), (0, 4), (1, 2)], true),
        ("a U", &[(0, 0), (3, 0), (3, 2), (2, 2), (2, 1), (1, 1), (1, 2), (0, 2)], true),
        ("a corner in mid-side", &[(0, 0), (1, 0), (2, 0), (3, 0), (0, 2)], true),
        ("a line", &[(0, 0), (1, 1), (2, 2)], false),
        ("a bow tie", &[(0, 0), (3, 3), (3, 0), (0, 2)], false),
        ("a corner on a side", &[(0, 0), (4, 0), (4, 3), (2, 0), (0, 3)], false),
        ("a whisker", &[(0, 0), (4, 0), (2, 0), (2, 2), (0, 2)], false),
    ];
    for (name, corners, is_simple) in shapes {
        let mut corners = corners.to_vec();
        for _ in 0..corners.len() {
            corners.rotate_left(1);
            assert_eq!(Polygon::new(corners.clone()).is_simple(), is_simple, "{name}: {corners:?}");
        }
    }
}
