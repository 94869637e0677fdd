//! No. 4, The Knight's Puzzle.
//!
//! How many squares have a rose of the shield at every corner? Upright or tilted, a square has
//! just one side that, taken clockwise, runs to the right without climbing.

use verify::{prelude::*, toolbox::*};

#[derive(Parser)]
pub struct Knight {
    /// Roses in each centred row, from the top. There are at most 80 rows, all odd or all even.
    #[arg(long, default_value = "11,11,11,11,9,9,9,7,5,3,1", value_delimiter = ',', within = 0..=80)]
    rows: Vec<i32>,
}

impl Puzzle for Knight {
    const TITLE: &str = "The Knight's Puzzle";
    const NUMBER: Option<u32> = Some(4);
    const KNOWN: &[Known] =
        &[Known::answer("--rows 2,2,6,6,2,2", "21"), Known::refusal("--rows 3,2", "all odd")];

    fn solve(&self) -> Result<Report> {
        let rows = &self.rows;
        ensure!(rows.len() <= 80, "the shield can have at most 80 rows");
        let in_columns = rows.iter().filter(|&&n| n > 0).map(|n| n % 2).all_equal();
        ensure!(in_columns, "centred rows make a square lattice only if all odd or all even");
        let row = |(r, &n): (i32, &i32)| (0..n).map(move |c| Cell(r, c - n / 2));
        let roses = (1..).zip(rows).flat_map(row).collect_vec();
        let is_rose = |cell: &Cell| roses.binary_search(cell).is_ok();
        let turned = |Cell(down, across)| Cell(across, -down);
        let corners = |at: Cell, side| [at, at + side, at + side + turned(side), at + turned(side)];
        let (mut figure, mut classes) = (Figure::new("Two squares of side 5", 26.0), Vec::new());
        for (a, b) in (1..rows.len() as i32).flat_map(|a| (0..=a).map(move |b| (a, b))) {
            let sides = [Cell(a, b), Cell(b, a)].into_iter().unique().filter(|side| side.1 > 0);
            let squares = iproduct!(sides, &roses).map(|(side, &rose)| corners(rose, side));
            let squares = squares.filter(|square| square[1..].iter().all(is_rose)).collect_vec();
            let Some(example) = squares.first() else { continue };
            classes.push((a, b, squares.len()));
            let pen = if b == 0 { Pen::Dashed } else { Pen::Bold };
            if a * a + b * b == 25 {
                figure.line(example.iter().cycle().take(5), pen);
            }
        }
        roses.iter().for_each(|rose| _ = figure.dot(rose, Fill::Black));
        let (upright, tilted): (Vec<_>, Vec<_>) = classes.iter().partition(|class| class.1 == 0);
        let total = |classes: &[(i32, i32, usize)]| classes.iter().map(|c| c.2).sum::<usize>();
        let sizes = classes.iter().map(|&(a, b, _)| a * a + b * b).collect_vec();
        let shared = sizes.iter().duplicates().collect_vec();
        let alike = classes.iter().zip(&sizes).filter(|(_, size)| shared.contains(size));
        let alike = alike.map(|(&(a, b, _), _)| (a, b)).collect_vec();
        let table = classes.iter().map(|&(a, b, n)| [Value::from((a, b)), n.into()]);

        Ok(Report::by("trying each side from each rose")
            .answer("squares", total(&classes))
            .worded("{squares} [squares]")
            .carry(total(&classes))
            .fact("roses", roses.len())
            .fact("upright squares", total(&upright))
            .fact("tilted squares", total(&tilted))
            .fact("kinds of square", classes.len())
            .fact("sizes of square", sizes.iter().unique().count())
            .fact("areas that kinds share", shared)
            .fact("sides of the kinds that share an area", alike)
            .table("classes", Table::new(["Side", "Squares"], table))
            .figure("knight", figure)
            .found_again("taking each pair of roses as a diagonal", "squares", by_diagonals(rows)))
    }
}

/// Every square has two diagonals. Lengths are in quarters, with x measured from the centre line.
fn by_diagonals(rows: &[i32]) -> usize {
    let row = |(y, &n): (i32, &i32)| (0..n).map(move |i| (4 * i - 2 * (n - 1), 4 * y));
    let roses = (0..).zip(rows).flat_map(row).collect_vec();
    let is_rose = |x: i32, y: i32| {
        let row = rows.get((y / 4) as usize).filter(|_| y % 4 == 0);
        row.is_some_and(|n| x.abs() < 2 * n && (x + 2 * n) % 4 == 2)
    };
    let diagonals = roses.iter().tuple_combinations().filter(|&(p, q)| {
        let (x, y, dx, dy) = ((p.0 + q.0) / 2, (p.1 + q.1) / 2, (q.0 - p.0) / 2, (q.1 - p.1) / 2);
        is_rose(x - dy, y + dx) && is_rose(x + dy, y - dx)
    });
    diagonals.count() / 2
}

puzzle!(Knight);
