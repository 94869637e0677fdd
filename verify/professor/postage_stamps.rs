//! No. 68, The Postage Stamps Puzzles.
//!
//! A magic square of three is settled by its centre, which is a third of a line, and two corners.

use std::collections::{BTreeSet, HashMap};

use verify::{prelude::*, toolbox::*};

#[derive(Parser)]
pub struct PostageStamps {
    /// Pence in each line of the first square.
    #[arg(long, default_value = "9")]
    total: Rational,
    /// Stamps to add to Dudeney's list, in pence. One that is on it already adds nothing.
    #[arg(long, default_value = "9/2", value_delimiter = ',')]
    extra: Vec<Rational>,
}

/// All sums are worked in halfpence.
const LISTED: [i32; 17] = [1, 2, 3, 4, 5, 6, 8, 10, 12, 18, 20, 24, 60, 120, 240, 480, 2400];
const FOUND: [&str; 5] = [
    "amounts in the first square",
    "least line",
    "least line with the list alone",
    "first squares",
    "first squares with the list alone",
];
const DUDENEYS: Square = [14, 0, 22, 20, 12, 4, 2, 24, 10];
type Square = [i32; 9];

impl Puzzle for PostageStamps {
    const TITLE: &str = "The Postage Stamps Puzzles";
    const NUMBER: Option<u32> = Some(68);
    const KNOWN: &[Known] = &[
        Known::answer("--extra 1", "none; 18; 18"),
        Known::fact("--total 10", "first squares", "0"),
        Known::refusal("--total 1/3", "halfpence"),
    ];

    fn solve(&self) -> Result<Report> {
        let halfpence = |pence: &Rational| {
            (1..=120)
                .find(|&it| ratio(it, 2) == *pence)
                .context("give whole halfpence, from 1/2 to 60 pence")
        };
        ensure!(self.extra.len() <= 4, "give at most 4 extra stamps");
        let (line, extra): (_, Vec<_>) =
            (halfpence(&self.total)?, self.extra.iter().map(halfpence).try_collect()?);
        let stamps = LISTED.into_iter().chain(extra).sorted().dedup().collect_vec();
        let in_pence = |halfpence: i32| ratio(halfpence, 2);

        let first = |stamps: &[i32]| magic(line).filter(|it| takes_ten(it, stamps)).collect();
        let second = |stamps: &[i32]| (1..).flat_map(magic).find(|it| can_pay(*it, stamps));
        let (squares, least) = (first(&stamps), [&stamps[..], &LISTED].map(second));
        let grid =
            |square: Option<Square>| square.map(|it| Grid::from_rows_of(3, it.map(in_pence)));
        let [least_line, listed_line] = least.map(|it| it.map(|square| in_pence(3 * square[4])));
        let (amounts, count) = summary(&squares);
        let opening = if count == 0 {
            "first squares: {amounts in the first square}"
        } else {
            "the first square holds {amounts in the first square} pence"
        };

        let (again, listed_again) =
            (summary(&ten_stamps(line, &stamps)), summary(&ten_stamps(line, &LISTED)));
        let lines = [&stamps[..], &LISTED].map(|it| least_by_handfuls(it).map(in_pence));
        let rest = "the least line is {least line} pence, or {least line with the list alone}";
        let cheap = LISTED.iter().filter(|&&it| 3 * it < 2 * line).count();
        let his_is_fair = magic(36).contains(&DUDENEYS) && can_pay(DUDENEYS, &LISTED);
        let again = Value::from_iter([
            again.0.into(),
            Value::from(&lines[0]),
            Value::from(&lines[1]),
            again.1.into(),
            listed_again.1.into(),
        ]);
        Ok(Report::by("paying for each magic square in turn")
            .answer(FOUND[0], amounts)
            .answer(FOUND[1], least_line)
            .answer(FOUND[2], listed_line)
            .worded(format!("{opening}; {rest} without the extra stamp"))
            .given("listed stamps", LISTED.map(in_pence))
            .fact(FOUND[3], count)
            .fact(FOUND[4], summary(&first(&LISTED)).1)
            .fact("centre of the first square", &self.total / whole(3))
            .fact("first square", grid(squares.last().copied()))
            .fact("second square", grid(least[0]))
            .fact("sum of two opposite amounts", in_pence(line) * ratio(2, 3))
            .fact("listed stamps worth less than an opposite pair", cheap)
            .fact("Dudeney's second square", grid(Some(DUDENEYS)))
            .holds("his second square is magic, and needs only the list", his_is_fair)
            .found_again("sticking on handfuls, line by line", FOUND, again))
    }
}

/// The amounts in one of the squares, and how many there are but for turns and reflections.
fn summary(squares: &BTreeSet<Square>) -> (Option<Vec<Rational>>, usize) {
    let corners = squares.iter().map(|it| [it[0], it[2], it[8], it[6]]);
    let count = corners.filter(|&it| Symmetry::all().all(|way| it <= way.of_corners(it))).count();
    (squares.last().map(|it| it.iter().sorted().map(|&sum| ratio(sum, 2)).collect()), count)
}

/// Every magic square with this line and nothing negative.
fn magic(line: i32) -> impl Iterator<Item = Square> {
    let c = line / 3;
    let corners =
        iproduct!(-c..=c, -c..=c).filter(move |(a, b)| 3 * c == line && a.abs() + b.abs() <= c);
    corners.map(move |(a, b)| [a, -a - b, b, b - a, 0, a - b, -b, a + b, -a].map(|it| c + it))
}

/// Whether splitting one amount in two can leave ten stamps of nine values.
fn takes_ten(square: &Square, stamps: &[i32]) -> bool {
    iproduct!(0..9, stamps).any(|(at, &part)| {
        let mut ten = [&square[..], &[part]].concat();
        ten[at] -= part;
        ten.iter().all(|it| stamps.contains(it)) && ten.iter().unique().count() == 9
    })
}

/// Whether these amounts can be made up, as the dearest stamp is left out or put in some place.
fn can_pay(owed: Square, stamps: &[i32]) -> bool {
    let Some((&dearest, rest)) = stamps.split_last() else { return owed == [0; 9] };
    let mut places = (0..9).filter(|&at| owed[at] >= dearest);
    owed.iter().sum::<i32>() <= stamps.iter().sum()
        && (places.any(|at| {
            can_pay(std::array::from_fn(|i| owed[i] - if i == at { dearest } else { 0 }), rest)
        }) || can_pay(owed, rest))
}

fn ten_stamps(line: i32, stamps: &[i32]) -> BTreeSet<Square> {
    let handfuls =
        (1..=2).flat_map(|size| stamps.iter().copied().combinations_with_replacement(size));
    let rule = |used: &[i32], filled: usize| {
        let values = used.iter().unique().count();
        used.len() <= filled.min(values) + 1 && (filled < 9 || (used.len(), values) == (10, 9))
    };
    stick(line, &handfuls.into_group_map_by(|it| it.iter().sum()), &rule, &[], &[])
}

fn least_by_handfuls(stamps: &[i32]) -> Option<i32> {
    (3..).step_by(3).find(|&line| {
        let handfuls = stamps.iter().copied().filter(|&it| it <= line).powerset();
        let rule = |used: &[i32], _| (1..used.len()).all(|i| !used[..i].contains(&used[i]));
        !stick(line, &handfuls.into_group_map_by(|it| it.iter().sum()), &rule, &[], &[]).is_empty()
    })
}

/// Fills the centre, the corners and then the sides, with handfuls of stamps that the rule allows.
fn stick(
    line: i32,
    handfuls: &HashMap<i32, Vec<Vec<i32>>>,
    rule: &dyn Fn(&[i32], usize) -> bool,
    sums: &[i32],
    used: &[i32],
) -> BTreeSet<Square> {
    let rest = |a: i32, b: i32| line - a - b..=line - a - b;
    let choices = match *sums {
        [] => line / 3..=line / 3,
        [_] | [_, _, _] => 0..=line,
        [c, corner] | [c, _, _, corner] => rest(c, corner),
        [_, nw, _, ne, _] => rest(nw, ne),
        [_, nw, _, _, sw, _] => rest(nw, sw),
        [_, _, se, ne, _, _, _] => rest(ne, se),
        [_, _, se, _, sw, _, _, _] => rest(sw, se),
        [c, nw, se, ne, sw, n, w, e, s] if n + c + s == line && w + c + e == line => {
            return [[nw, n, ne, w, c, e, sw, s, se]].into();
        }
        _ => return BTreeSet::new(),
    };
    let next = choices.flat_map(|sum| {
        handfuls.get(&sum).into_iter().flatten().map(move |it| (sum, [used, it].concat()))
    });
    let next = next.filter(|(_, used)| rule(used, sums.len() + 1));
    next.flat_map(|(sum, used)| stick(line, handfuls, rule, &[sums, &[sum]].concat(), &used))
        .collect()
}

puzzle!(PostageStamps);
