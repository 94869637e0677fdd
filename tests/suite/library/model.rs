//! Models, against trying every combination of values.

use std::rc::Rc;

use proptest::prelude::{Strategy, prop_assert_eq, prop_oneof, proptest};
use proptest::{collection::vec, sample::subsequence};
use verify::prelude::Itertools;
use verify::toolbox::*;

use crate::support::seeded;

/// A factor for each of four variables, and a constant.
type Factors = [i64; 5];

/// A constraint that can be both given to a model and worked out directly.
#[derive(Clone, Debug)]
enum Test {
    Compare(u8, Factors, Factors),
    Different(Vec<Factors>),
    Table([usize; 2], Vec<[i64; 2]>),
    Product([usize; 3]),
    Not(Rc<Test>),
    Join(u8, Rc<Test>, Rc<Test>),
    Count(Vec<Test>, usize),
    Any(Vec<Test>),
}

fn sum(factors: &Factors, vars: &[Var]) -> Sum {
    total(vars.iter().zip(factors).map(|(&var, &factor)| factor * var)) + factors[4]
}

fn number(factors: &Factors, values: &[i64]) -> i64 {
    (0..4).map(|i| factors[i] * values[i]).sum::<i64>() + factors[4]
}

impl Test {
    fn stated(&self, model: &Model, vars: &[Var]) -> Constraint {
        let stated = |test: &Test| test.stated(model, vars);
        match self {
            Self::Compare(way, a, b) => {
                let ways =
                    [Sum::is, Sum::is_not, Sum::below, Sum::at_most, Sum::above, Sum::at_least];
                ways[usize::from(*way)](&sum(a, vars), sum(b, vars))
            }
            Self::Different(sums) => all_different(sums.iter().map(|it| sum(it, vars))),
            Self::Table(columns, rows) => table(columns.map(|i| vars[i]), rows.clone()),
            Self::Product(places) => {
                model.such_that(places.map(|i| vars[i]), |[a, b, c]| a * b > c)
            }
            Self::Not(test) => !stated(test),
            Self::Join(0, a, b) => stated(a) & stated(b),
            Self::Join(1, a, b) => stated(a) | stated(b),
            Self::Join(2, a, b) => stated(a).implies(stated(b)),
            Self::Join(_, a, b) => stated(a).just_when(stated(b)),
            Self::Count(tests, var) => count(tests.iter().map(stated)).is(vars[*var]),
            Self::Any(tests) => any(tests.iter().map(stated)),
        }
    }

    fn holds(&self, values: &[i64]) -> bool {
        match self {
            Self::Compare(way, a, b) => {
                let (a, b) = (number(a, values), number(b, values));
                [a == b, a != b, a < b, a <= b, a > b, a >= b][usize::from(*way)]
            }
            Self::Different(sums) => sums.iter().map(|it| number(it, values)).all_unique(),
            Self::Table(columns, rows) => rows.contains(&columns.map(|i| values[i])),
            Self::Product([a, b, c]) => values[*a] * values[*b] > values[*c],
            Self::Not(test) => !test.holds(values),
            Self::Join(way, a, b) => {
                let (a, b) = (a.holds(values), b.holds(values));
                [a && b, a || b, !a || b, a == b][usize::from(*way)]
            }
            Self::Count(tests, var) => {
                tests.iter().filter(|test| test.holds(values)).count() as i64 == values[*var]
            }
            Self::Any(tests) => tests.iter().any(|test| test.holds(values)),
        }
    }
}

fn factors() -> impl Strategy<Value = Factors> {
    let lone = (0..4_usize).prop_map(|var| std::array::from_fn(|i| i64::from(i == var)));
    prop_oneof![lone, [-3..4_i64, -3..4, -1..2, -1..2, -4..5]]
}

fn tests() -> impl Strategy<Value = Test> {
    let plain = prop_oneof![
        3 => (0..6_u8, factors(), factors()).prop_map(|(way, a, b)| Test::Compare(way, a, b)),
        2 => vec(factors(), 0..5).prop_map(Test::Different),
        1 => ([0..4_usize, 0..4], vec([-2..4_i64, -2..4], 0..20)).prop_map(|(a, b)| Test::Table(a, b)),
        1 => [0..4_usize, 0..4, 0..4].prop_map(Test::Product),
    ];
    plain.prop_recursive(2, 8, 3, |test| {
        prop_oneof![
            test.clone().prop_map(|it| Test::Not(it.into())),
            (0..4_u8, test.clone(), test.clone()).prop_map(|(way, a, b)| Test::Join(
                way,
                a.into(),
                b.into()
            )),
            (vec(test.clone(), 0..4), 0..4_usize).prop_map(|(tests, var)| Test::Count(tests, var)),
            vec(test, 0..3).prop_map(Test::Any),
        ]
    })
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn a_model_has_the_solutions_that_trying_everything_finds(
        domains in vec(subsequence((-2..4_i64).collect_vec(), 1..=5), 4),
        tests in vec(tests(), 0..4),
        aim in factors(),
    ) {
        let mut model = Model::new();
        let vars = domains.iter().map(|values| model.var(values.clone())).collect_vec();
        for test in &tests {
            model.require(test.stated(&model, &vars));
        }
        let tried = domains.into_iter().multi_cartesian_product();
        let tried = tried.filter(|values| tests.iter().all(|test| test.holds(values))).collect_vec();
        let found = model.all().unwrap().iter().map(|it| it.values(&vars)).collect_vec();
        prop_assert_eq!(&found, &tried);
        prop_assert_eq!(model.one().unwrap().is_some(), !tried.is_empty());
        prop_assert_eq!(model.only().is_ok(), tried.len() == 1);
        let scores = tried.iter().map(|values| number(&aim, values));
        let score = |best: Option<(i64, Solution)>| best.map(|(score, _)| score);
        prop_assert_eq!(score(model.least(sum(&aim, &vars)).unwrap()), scores.clone().min());
        prop_assert_eq!(score(model.greatest(sum(&aim, &vars)).unwrap()), scores.max());
    }
}

#[test]
fn variables_of_many_values_take_just_one() {
    let mut model = Model::new();
    let [men, women, children] = model.vars(0..=100);
    model.require((men + women + children).is(100));
    model.require((6 * men + 4 * women + children).is(200));
    assert_eq!(model.count().unwrap(), 7);
    model.require(women.is(5 * men));
    assert_eq!(model.only().unwrap().values([men, women, children]), [5, 25, 70].map(i64::from));
}

#[test]
fn a_variable_with_no_values_or_too_few_leaves_no_solution() {
    let mut model = Model::new();
    let [a, b] = [model.var(0..0), model.var(0..3)];
    model.require((a + b).is_not(1) & all_different([a + b, b + 1]));
    assert_eq!(model.least(a + b).unwrap(), None);

    let mut model = Model::new();
    let pigeons = model.list(40, 1..=39);
    model.require(all_different(pigeons));
    assert_eq!(model.one().unwrap(), None);
}

#[test]
fn what_cannot_be_answered_is_refused_with_the_reason() {
    let refusal = |build: fn(&mut Model) -> Constraint| {
        let mut model = Model::new();
        let constraint = build(&mut model);
        model.require(constraint);
        model.only().unwrap_err().to_string()
    };
    assert!(refusal(|model| model.var(1..=5_000_000_000_i64).is(1)).contains("5000000000 values"));
    assert!(refusal(|model| total(model.list(3, 0..9000)).is(9000)).contains("3 variables"));
    let closure = refusal(|model| {
        let vars = model.vars(1..=200);
        model.such_that(vars, |[a, b, c]| a * b == c)
    });
    assert!(closure.contains("200 × 200 × 200"));
    assert!(refusal(|model| model.choice(&["cat"]).is("cta")).contains("\"cta\" is not among"));
    assert!(refusal(|model| table([model.var(0..2)], [[1, 2]])).contains("1 columns"));
    assert!(refusal(|model| model.var(0..2).below(2)).contains("several solutions: (0), and (1)"));
    assert!(refusal(|model| model.var(0..2).above(2)).contains("no solution"));
}

#[test]
#[should_panic(expected = "another model")]
fn a_variable_serves_only_its_own_model() {
    let (stranger, mut model) = (Model::new().var(0..2), Model::new());
    model.var(0..2);
    model.require(stranger.is(1));
    drop(model.one());
}

#[test]
fn a_clue_is_needless_if_the_others_settle_it() {
    let mut model = Model::new();
    let age = model.var(1..=20);
    model.require(age.above(4));
    model.clue("It is a square.", model.such_that([age], |[n]| n.isqrt().pow(2) == n));
    model.clue("It is odd.", model.such_that([age], |[n]| n % 2 == 1));
    model.clue("It is under 16.", age.below(16));
    assert_eq!(model.needless_clues().unwrap(), [2, 3]);
}
