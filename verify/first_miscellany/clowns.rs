//! No. 81, The Eight Clowns.
//!
//! Three equal rows cannot total 44. But a juggler's balls make the 9 into .9 recurring, or 1.

use verify::{prelude::*, toolbox::*};

#[derive(Parser)]
pub struct Clowns {
    /// The figures that the eight clowns wear.
    #[arg(long, default_value = "2,3,4,5,6,7,8,9", value_delimiter = ',', within = 0..=30)]
    clowns: Vec<i64>,
}

const STATING: &str = "stating that the lines are equal";
const UNAIDED: &str = "squares with no juggling";

impl Puzzle for Clowns {
    const TITLE: &str = "The Eight Clowns";
    const NUMBER: Option<u32> = Some(81);
    const KNOWN: &[Known] = &[
        Known::fact("--clowns 1,2,3,4,5,6,7,8", UNAIDED, "8"),
        Known::answer("--clowns 2,4,6,8,10,12,14,16", "24"),
        Known::refusal("--clowns 1,2,3", "eight clowns"),
    ];

    fn solve(&self) -> Result<Report> {
        ensure!(self.clowns.len() == 8, "give the figures of eight clowns");
        let worn = self.clowns.iter().copied().chain([0]).collect_vec();
        let juggled = worn.iter().map(|&n| if n == 9 { 1 } else { n }).collect_vec();
        let (unaided, stated) = (squares(&worn), line_totals(&worn)?);
        let again = if stated.is_empty() { line_totals(&juggled)? } else { stated.clone() };
        let found = if unaided.is_empty() { squares(&juggled) } else { unaided.clone() };
        let report = Report::by("building the square from its centre and two corners");
        let Some(&square) = found.iter().min_by_key(|square| (square[1], square[2])) else {
            let report = report.no_solution("there is no magic square, even with a 9 read as 1");
            return Ok(report.none_found_again(STATING, again));
        };
        Ok(report
            .answer("total of each line", 3 * square[4])
            .worded("every [line] adds up to {total of each line}")
            .fact(UNAIDED, unaided.len())
            .fact("total as worn", worn.iter().sum::<i64>())
            .fact("magic square", Grid::from_rows_of(3, square))
            .given("nine tenths recurring", 1)
            .found_again(
                STATING,
                ["total of each line", UNAIDED],
                (again.first().copied(), stated.len()),
            )
            .not_computed("the balls may be read as dots", "that is the joke"))
    }
}

/// The centre is the average, and the top corners then settle every other place.
fn squares(figures: &[i64]) -> Vec<[i64; 9]> {
    let c = figures.iter().sum::<i64>() / 9;
    let steps = iproduct!(figures, figures).map(|(left, right)| (left - c, right - c)).unique();
    let built = steps.map(|(a, b)| [a, -a - b, b, b - a, 0, a - b, -b, a + b, -a].map(|n| c + n));
    built.filter(|square| square.iter().sorted().eq(figures.iter().sorted())).collect()
}

/// The total of a line, for each magic square.
fn line_totals(figures: &[i64]) -> Result<Vec<i64>> {
    let mut model = Model::new();
    let places: [Var; 9] = model.vars(figures.iter().copied().unique().collect_vec());
    for (clowns, &figure) in figures.iter().sorted().dedup_with_count() {
        model.require(count(places.map(|place| place.is(figure))).is(clowns as i64));
    }
    let add = |line: &Vec<Cell>| total(line.iter().map(|&at| places[Board::square(3).index(at)]));
    let lines = Board::square(3).lines();
    model.require(all(lines[1..].iter().map(|line| add(line).is(add(&lines[0])))));
    Ok(model.all()?.iter().map(|square| square.value(add(&lines[0]))).collect())
}

puzzle!(Clowns);
