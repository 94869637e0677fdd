use proptest::prelude::*;
use verify::prelude::*;

use crate::seeded;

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
    assert_eq!((product - six + 5).floor(), 5.into());
    assert_eq!(Real::from(-1).sqrt(), None);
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
