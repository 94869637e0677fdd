//! Exact numbers, decimals and bounds, against known values and on random inputs.

use proptest::prelude::*;
use verify::prelude::*;

use crate::support::seeded;

fn fraction() -> impl Strategy<Value = Rational> {
    (-50..50, 1..12).prop_map(|(top, bottom)| ratio(top, bottom))
}

/// Small radicands make roots that depend on one another, which is the hard case.
fn real() -> impl Strategy<Value = Real> {
    let surd = || (fraction(), fraction(), 0..13_u64).prop_map(|(a, b, n)| Real::root(n) * b + a);
    prop_oneof![surd(), (surd(), fraction()).prop_map(|(inner, a)| inner.abs().sqrt().unwrap() + a)]
}

proptest! {
    #![proptest_config(seeded(48))]

    #[test]
    fn reals_form_a_field(a in real(), b in real(), c in real()) {
        prop_assert_eq!((&a + &b) * &c, &a * &c + &b * &c);
        prop_assert_eq!((&a * &b) * &c, &a * (&b * &c));
        match (&a + &b).recip() {
            Some(inverse) => prop_assert_eq!(inverse * (&a + &b), Real::from(1)),
            None => prop_assert_eq!(a, -b),
        }
    }

    #[test]
    fn roots_are_positive_and_multiply(a in real(), b in fraction()) {
        let (a, b) = (a.abs(), Real::from(b.abs()));
        let root = a.sqrt().unwrap();
        prop_assert!(root.sign().is_ge());
        prop_assert_eq!(&root * &root, a.clone());
        prop_assert_eq!((&a * &b).sqrt().unwrap(), root * b.sqrt().unwrap());
    }

    #[test]
    fn signs_see_the_smallest_difference(a in real()) {
        let again = (&a * &a).sqrt().unwrap();
        let hair = ratio(1, BigInt::from(10).pow(60));
        prop_assert!(&again - &hair < a.abs() && a.abs() < &again + hair);
    }

    #[test]
    fn bounds_and_floors_enclose_the_number(a in real(), bits in 4..200_u32) {
        let bounds = a.bounds(bits).rounded(bits);
        prop_assert!(Real::from(bounds.low()) <= a && a <= Real::from(bounds.high()));
        prop_assert!(Real::from(a.floor()) <= a && a < Real::from(a.floor() + 1));
    }

    #[test]
    fn a_rounded_decimal_is_within_half_a_unit_and_reads_back(a in real(), places in 0..40_u32) {
        let decimal = Decimal::rounded(&a, places).unwrap();
        prop_assert!((a - decimal.value()).abs() * BigInt::from(10).pow(places) <= ratio(1, 2).into());
        prop_assert_eq!(decimal.to_string().parse::<Decimal>().unwrap(), decimal);
    }

    #[test]
    fn logarithms_add(a in 1..10_000_i64, b in 1..10_000_i64) {
        let ln = |x: Rational| Interval::from(x).ln(80).unwrap();
        prop_assert!((ln(whole(a)) - ln(whole(b))).overlaps(&ln(ratio(a, b))));
        prop_assert!(ln(whole(a)).is_below(ln(whole(a) + ratio(1, 1_000_000_000))));
    }
}

#[test]
fn dependent_roots_are_no_trap() {
    let (product, six) = (Real::root(2) * Real::root(3), Real::root(6));
    assert_eq!((&product - &six).recip(), None);
    assert_eq!((&product + &six).recip(), Some(&six / 12));
    assert_eq!((product - &six + 5).floor(), 5.into());
    assert_eq!(Real::from(-1).sqrt(), None);
    assert_eq!((Real::root(2) * Real::root(3) - &six).sqrt().unwrap().to_string(), "0");
}

#[test]
fn known_constants_come_out() {
    let digits = |number: Number| Decimal::rounded(number, 30).unwrap().to_string();
    assert_eq!(digits(Real::root(2).into()), "1.414213562373095048801688724210");
    assert_eq!(digits(Interval::pi(128).into()), "3.141592653589793238462643383280");
    assert_eq!(
        digits(Interval::from(10).ln(128).unwrap().into()),
        "2.302585092994045684017991454684"
    );
    assert_eq!(Decimal::rounded(Interval::pi(8), 30), None);
}

#[test]
fn decimals_are_strict() {
    assert_eq!("-.125".parse::<Decimal>().unwrap().value(), ratio(-1, 8));
    assert!(
        ["1_0", "", "-", "1.2.3", "+1", "1e3"].iter().all(|text| text.parse::<Decimal>().is_err())
    );
    assert_eq!(Decimal::rounded(ratio(-1, 8), 2).unwrap().to_string(), "-0.13");
    assert_eq!(Decimal::truncated(ratio(-1, 8), 2).unwrap().to_string(), "-0.12");
}

#[test]
fn a_decimal_remembers_its_places() {
    for (text, places) in [("12", 0), ("0.5", 1), ("2.50", 2), ("-0.001", 3)] {
        let decimal: Decimal = text.parse().unwrap();
        assert_eq!((decimal.places(), decimal.to_string()), (places, text.to_owned()));
    }
}

#[test]
fn choices_are_counted_as_in_pascals_triangle() {
    let row = (0..=6_u32).map(|k| binomial(5_u32, k)).join(" ");
    assert_eq!(row, "1 5 10 10 5 1 0");
    assert_eq!(binomial(52_u32, 5_u32), 2_598_960_u32.into());
    assert_eq!([0_u32, 1, 6].map(|n| factorial(n).to_string()), ["1", "1", "720"]);
}

#[test]
fn bounds_that_touch_settle_nothing() {
    let between = |low: i32, high: i32| Interval::between(whole(low), whole(high));
    assert!(between(1, 2).is_below(3) && !between(1, 2).is_below(2) && !between(4, 5).is_below(3));
    assert!(between(1, 2).overlaps(&between(2, 3)));
    assert!(!between(1, 2).overlaps(&between(3, 4)) && !between(3, 4).overlaps(&between(1, 2)));
    assert_eq!((between(0, 1).sign(), between(-1, 1).recip()), (None, None));
    assert_eq!(between(0, 1).ln(20), None);
    assert_eq!(Number::from(between(1, 2)).floor(), None);
    assert_eq!(Number::from(between(1, 3)).compare(&2.into()), None);
}

#[test]
fn powers_and_roots_of_bounds_are_close_and_certain() {
    let is_close_to = |bounds: Interval, value: Rational| {
        let is_narrow = (bounds.high() - bounds.low()) * whole(1_u64 << 56) < value.abs();
        is_narrow && bounds.overlaps(&value.into())
    };
    let million = || whole(1_000_000);
    for base in [ratio(2, 3), ratio(1000, 7), million().pow(3) / whole(7), million().pow(-3)] {
        for n in 0..6 {
            let power = base.pow(n);
            assert!(is_close_to(Interval::from(&base).pow(n as u64, 64), power.clone()));
            if n > 0 {
                assert!(is_close_to(Interval::from(power).root(n as u32, 64), base.clone()));
            }
        }
    }
    assert!(is_close_to(Interval::from(ratio(-2, 3)).pow(3, 64), ratio(-8, 27)));
    assert_eq!(Interval::from(0).root(3, 64), 0.into());
}

#[test]
fn rough_bounds_on_a_constant_hold_the_fine_ones() {
    let holds =
        |rough: Interval, fine: &Interval| rough.low() <= fine.low() && fine.high() <= rough.high();
    let (pi, ln_3) = (Interval::pi(300), Interval::from(3).ln(300).unwrap());
    for bits in (0..100).step_by(9) {
        assert!(holds(Interval::pi(bits), &pi), "{bits}");
        assert!(holds(Interval::from(3).ln(bits).unwrap(), &ln_3), "{bits}");
    }
}

#[test]
fn a_large_factor_does_not_widen_the_bounds() {
    let bounds = (Real::root(2) * BigInt::from(10).pow(15)).bounds(64);
    assert!((bounds.high() - bounds.low()) * whole(1_u64 << 60) < whole(1));
}

#[test]
fn a_number_is_written_as_by_hand() {
    let root = Real::root;
    let sqrt = |real: Real| real.sqrt().unwrap();
    let exact = [
        (Real::from(0), "0"),
        (Real::from(-1), "-1"),
        (root(8) - 2, "2√2 - 2"),
        ((-root(5) + 3) / 2, "3/2 - √5/2"),
        (root(75), "5√3"),
        (root(101 * 101), "101"),
        (sqrt(ratio(9, 8).into()), "3√2/4"),
        (sqrt(root(2) + 2), "√(2 + √2)"),
        (sqrt(root(2) * 2 + 3), "1 + √2"),
        (sqrt(root(5) * -4 + 9), "√5 - 2"),
    ];
    for (real, written) in exact {
        assert_eq!(Number::from(real).to_string(), written);
    }
    let bounded = [
        (Interval::pi(64), "3.141592653…"),
        (Interval::pi(64) * -100, "-314.1592653…"),
        (Interval::pi(64) * ratio(1, 1000), "0.003141592653…"),
        (Interval::pi(64) * 1_000_000_000, "3141592653.589…"),
        (Interval::between(ratio(1231, 1000), ratio(1239, 1000)), "1.23…"),
        (Interval::between(ratio(69, 10), ratio(71, 10)), "about 7"),
    ];
    for (bounds, written) in bounded {
        assert_eq!(Number::from(bounds).to_string(), written);
    }
    assert_eq!(Real::from(ratio(-5, 2)).to_f64().to_string(), "-2.5");
}

/// If p² − 2q² = ±1, then p − q√2 has that sign, and is smaller than 1/p.
#[test]
fn a_hair_either_side_of_a_whole_number_is_told_apart() {
    let (mut p, mut q) = (BigInt::from(1), BigInt::from(1));
    for step in 0..70 {
        let hair = Real::from(p.clone()) - Real::root(2) * q.clone();
        let is_above = step % 2 == 1;
        assert_eq!((hair.sign().is_gt(), (-&hair).sign().is_lt()), (is_above, is_above));
        assert_eq!(Number::from(&hair + 5).compare(&5.into()), Some(hair.sign()));
        assert_eq!((hair + 5).floor(), if is_above { 5 } else { 4 }.into());
        (p, q) = (&p + &q * 2, p + q);
    }
}

#[test]
fn walks_use_every_link_once() {
    let koenigsberg = Network::new([(0, 1), (0, 1), (0, 2), (0, 2), (0, 3), (1, 3), (2, 3)]);
    assert_eq!([0, 1, 2, 3].map(|place| koenigsberg.degree(place)), [5, 3, 3, 3]);
    assert_eq!(koenigsberg.odd_places(), [0, 1, 2, 3]);
    assert!(koenigsberg.walks_from(0).is_empty());

    let triangle_with_a_tail = Network::new([(0, 1), (1, 2), (2, 3), (3, 1)]);
    assert_eq!(triangle_with_a_tail.odd_places(), [0, 1]);
    assert_eq!(
        triangle_with_a_tail.walks_from(0),
        [[(0, 1), (1, 2), (2, 3), (3, 1)], [(0, 1), (3, 3), (2, 2), (1, 1)]]
    );
    assert!(triangle_with_a_tail.walks_from(2).is_empty());
}
