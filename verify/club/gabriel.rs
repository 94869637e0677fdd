//! Gabriel's Problem.
//!
//! The digits 1 to 9 stood in a square, and only the products of the rows and columns are left.
//! Where was each? A digit must divide both its row's product and its column's.

use verify::prelude::*;

#[derive(Parser)]
pub struct Gabriel {
    /// The products of the three rows.
    #[arg(long, default_value = "24,40,378", value_delimiter = ',', within = 1..=1_000_000)]
    rows: Vec<u32>,
    /// The products of the three columns.
    #[arg(long, default_value = "60,21,288", value_delimiter = ',', within = 1..=1_000_000)]
    columns: Vec<u32>,
}

type Grid = [[u32; 3]; 3];

impl Puzzle for Gabriel {
    const TITLE: &str = "Gabriel's Problem";
    const KNOWN: &[Known] = &[
        Known::answer("--rows 6,120,504 --columns 28,80,162", "(1, 2, 3), (4, 5, 6), (7, 8, 9)"),
        Known::answer("--rows 24,40,377", "no solution"),
    ];

    fn solve(&self) -> Result<Report> {
        let (rows, columns) =
            (exactly("--rows", &self.rows)?, exactly("--columns", &self.columns)?);
        let clues = [rows, columns].concat();
        let (mut solutions, mut puzzles) = (Vec::new(), Vec::new());
        // How many grids fit just the clues in each subset of the six.
        let mut fitting = [0_u32; 64];
        for digits in (1..=9).permutations(9) {
            let grid: Grid = [0, 3, 6].map(|i| [digits[i], digits[i + 1], digits[i + 2]]);
            let products = products(&grid);
            fitting[(0..6).map(|i| usize::from(products[i] == clues[i]) << i).sum::<usize>()] += 1;
            if products[..] == clues {
                solutions.push(grid);
            }
            puzzles.push(products.iter().fold(0, |key, &product| key * 1000 + u64::from(product)));
        }
        puzzles.sort_unstable();
        let ambiguity = puzzles.chunk_by(u64::eq).map(<[u64]>::len).sorted().dedup_with_count();
        let ambiguity = ambiguity.map(|(puzzles, solutions)| [solutions, puzzles]).collect_vec();
        let grids_that_fit = |kept: usize| -> u32 {
            (0..64).filter(|fit| fit & kept == kept).map(|fit| fitting[fit]).sum()
        };
        let enough = (0..64).filter(|&kept| grids_that_fit(kept) == 1).map(usize::count_ones);
        let fewest = enough.min();
        let method = "crossing the factorisations";
        let again = by_factors(rows, columns);

        let report = Report::by("trying every grid")
            .given("lowest and highest digits", [1, 9])
            .given("side of the square", 3)
            .given("rows or columns that decide the last", 2)
            .fact("solutions", solutions.len())
            .fact("grids", puzzles.len())
            .fact("different sets of clues", ambiguity.iter().map(|row| row[1]).sum::<usize>())
            .fact("sets of clues with one solution", ambiguity[0][1])
            .found_again(
                "counting one order of the rows and columns",
                "sets of clues with one solution",
                lone_clues(),
            )
            .table("ambiguity", Table::new(["Solutions", "Sets of clues"], ambiguity));
        Ok(match solutions[..] {
            [] => report
                .no_solution("no grid of the digits 1 to 9 has these products")
                .none_found_again(method, again),
            [grid] => report
                .answer("grid", grid)
                .worded("the [rows] are {grid}")
                .worded("the [rows] are {grid.1}; then {grid.2}; then {grid.3}")
                .fact("fewest products that fix the grid", fewest)
                .fact(
                    "most products that are too few to fix the grid",
                    fewest.map(|fewest| fewest - 1),
                )
                .found_again(method, "grid", again.iter().exactly_one().ok()),
            _ => report
                .answer("grids that fit", solutions)
                .worded("the [rows] are any of {grids that fit}")
                .found_again(method, "grids that fit", again),
        })
    }
}

fn products(&[[a, b, c], [d, e, f], [g, h, i]]: &Grid) -> [u32; 6] {
    [a * b * c, d * e * f, g * h * i, a * d * g, b * e * h, c * f * i]
}

/// Splits the digits into rows, and again into columns. Each cell is what its two lines share.
fn by_factors(rows: [u32; 3], columns: [u32; 3]) -> Vec<Grid> {
    let factorisations = |product: u32| {
        (1..=9).combinations(3).filter(move |three| three.iter().product::<u32>() == product)
    };
    let splits = |lines: [u32; 3]| {
        let choices = lines.into_iter().map(factorisations).multi_cartesian_product();
        choices.filter(|split| split.iter().flatten().all_unique()).collect_vec()
    };
    let grids = iproduct!(splits(rows), splits(columns)).filter_map(|(rows, columns)| {
        let mut grid = Grid::default();
        for (r, c) in iproduct!(0..3, 0..3) {
            grid[r][c] = *rows[r].iter().find(|digit| columns[c].contains(digit))?;
        }
        Some(grid)
    });
    grids.sorted().collect()
}

/// The sets of clues with one solution. Shuffling whole rows or columns keeps a solution unique, so
/// take only the grids with 1 in the corner and the top row and left column rising: one in 36.
fn lone_clues() -> usize {
    let grids = (2..=9_u32).permutations(8).filter(|d| d[0] < d[1] && d[2] < d[5]);
    let clues = grids.map(|d| {
        let rows = [d[0] * d[1], d[2] * d[3] * d[4], d[5] * d[6] * d[7]];
        let columns = [d[2] * d[5], d[0] * d[3] * d[6], d[1] * d[4] * d[7]];
        [rows, columns].map(|products| products.into_iter().sorted().collect_vec())
    });
    // Two lines with the same product could change places.
    let is_lone = |(clue, grids): &([Vec<u32>; 2], usize)| {
        *grids == 1 && clue.iter().all(|lines| lines.iter().all_unique())
    };
    36 * clues.counts().into_iter().filter(is_lone).count()
}

puzzle!(Gabriel);
