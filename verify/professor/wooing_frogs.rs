//! No. 72, The Frogs who would a-wooing go.
//!
//! Ten frogs in five rows of four sit at the crossings of five lines. So four frogs of one row stay,
//! and two of the other, and each of those two is in line with two of the four.

use std::collections::BTreeSet;

use verify::prelude::*;

#[derive(Parser)]
pub struct WooingFrogs {
    /// The five places along the upper row, where y is 1.
    #[arg(long, default_value = "0,1,2,3,4", value_delimiter = ',', within = 0..=1000)]
    upper: Vec<i64>,
    /// The five places along the lower row, where y is 0.
    #[arg(long, default_value = "0,1,2,3,4", value_delimiter = ',', within = 0..=1000)]
    lower: Vec<i64>,
}

type Frog = (Rational, Rational);
type Position = BTreeSet<Frog>;

impl Puzzle for WooingFrogs {
    const TITLE: &str = "The Frogs who would a-wooing go";
    const NUMBER: Option<u32> = Some(72);
    const KNOWN: &[Known] = &[
        Known::answer("--lower 0,10,20,30,40", "600"),
        Known::answer("--upper 7,8,9,10,11", "280"),
        Known::refusal("--upper 0,1,2,3,3", "five different"),
    ];

    fn solve(&self) -> Result<Report> {
        let rows = [&self.lower, &self.upper];
        ensure!(
            rows.iter().all(|it| it.len() == 5 && it.iter().all_unique()),
            "give each row five different places"
        );
        let frog = |x: i64, y: usize| (whole(x), whole(y));
        let start: Position =
            (0..2).flat_map(|y| rows[y].iter().map(move |&x| frog(x, y))).collect();
        let (mut cases, mut positions) = (0, BTreeSet::new());
        for y in 0..2 {
            let pairs = rows[1 - y].iter().copied().tuple_combinations().collect_vec();
            let fours =
                rows[y].iter().copied().permutations(4).filter(|it| it[0] < it[1] && it[2] < it[3]);
            for (four, &(a, b)) in iproduct!(fours, &pairs) {
                // The line from u through a meets the line from v through b, if they are not parallel.
                let landings = iproduct!(&four[..2], &four[2..]).map(|(&u, &v)| {
                    let along = (a - u != b - v).then(|| ratio(v - u, a - u - b + v))?;
                    Some((
                        whole(u) + &along * whole(a - u),
                        if y == 0 { along } else { whole(1) - along },
                    ))
                });
                let stay = four.iter().map(|&x| frog(x, y)).chain([frog(a, 1 - y), frog(b, 1 - y)]);
                positions.extend(landings.chain(stay.map(Some)).collect::<Option<Position>>());
                cases += 1;
            }
        }
        let width = start.first().into_iter().chain(start.last()).map(|it| &it.0).sum::<Rational>();
        let reflect = |position: &Position, (across, down): (bool, bool)| -> Position {
            let flip = |is_flipped, span: &Rational, it: &Rational| {
                if is_flipped { span - it } else { it.clone() }
            };
            position
                .iter()
                .map(|(x, y)| (flip(across, &width, x), flip(down, &whole(1), y)))
                .collect()
        };
        let mirrors = iproduct!([false, true], [false, true])
            .filter(|&it| reflect(&start, it) == start)
            .collect_vec();
        let patterns =
            positions.iter().filter(|&it| mirrors.iter().all(|&way| *it <= reflect(it, way)));
        let his: Position =
            [(-1, 4), (5, 4), (2, 1), (2, -2)].map(|(x, y)| (whole(x), ratio(y, 2))).into();
        let his = positions.iter().find(|it| it.is_superset(&his));

        Ok(Report::by("choosing the frogs that stay")
            .answer("positions", positions.len())
            .worded("{positions} [positions]")
            .fact("choices of the frogs that stay", cases)
            .fact("choices that give parallel lines", cases - positions.len())
            .fact("positions but for reflections", patterns.count())
            .fact("Dudeney's landings", his.map(|it| it.difference(&start).cloned().collect_vec()))
            .figure("wooing-frogs", his.map(|it| draw(&start, it)))
            .found_again("choosing five lines", "positions", by_lines(rows)))
    }
}

/// Tries every five of the lines that join two frogs, for ten crossings of which six have a frog.
fn by_lines(rows: [&Vec<i64>; 2]) -> usize {
    // A line [a, b, c] is ax + by + c = 0, and a point [x, y, w] is (x/w, y/w).
    let slants = iproduct!(rows[0], rows[1]).map(|(&low, &high)| [1, low - high, -low]);
    let lines = slants.chain([[0, 1, 0], [0, 1, -1]]).collect_vec();
    let meet = |p: [i64; 3], q: [i64; 3]| {
        [p[1] * q[2] - p[2] * q[1], p[2] * q[0] - p[0] * q[2], p[0] * q[1] - p[1] * q[0]]
    };
    let is_frog = |&&[x, y, w]: &&[i64; 3]| {
        (y == 0 || y == w) && rows[usize::from(y == w)].iter().any(|it| it * w == x)
    };
    let is_position = |five: &Vec<[i64; 3]>| {
        let points = five.iter().tuple_combinations().map(|(&p, &q)| meet(p, q)).collect_vec();
        points.iter().all(|it| it[2] != 0)
            && points.iter().filter(is_frog).count() == 6
            && points.iter().tuple_combinations().all(|(&p, &q)| meet(p, q) != [0; 3])
    };
    lines.into_iter().combinations(5).filter(is_position).count()
}

fn draw(start: &Position, end: &Position) -> Figure {
    let mut figure = Figure::new("Ten frogs in five rows of four", 60.0);
    let spot = |(x, y): &Frog| (x.to_f64().unwrap_or(0.0), y.to_f64().unwrap_or(0.0));
    for (a, b, c, d) in end.iter().tuple_combinations() {
        if [b, c].iter().all(|it| (&it.0 - &a.0) * (&d.1 - &a.1) == (&it.1 - &a.1) * (&d.0 - &a.0))
        {
            figure.line([spot(a), spot(d)], Pen::Plain);
        }
    }
    for frog in start.union(end) {
        let sitter = if start.contains(frog) { Fill::Black } else { Fill::Dark };
        figure.disc(spot(frog), 0.13, if end.contains(frog) { sitter } else { Fill::White });
    }
    figure
}

puzzle!(WooingFrogs);
