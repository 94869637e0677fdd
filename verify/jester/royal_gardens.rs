//! No. 53, The Royal Gardens.
//!
//! Cross from corner to corner, entering each garden once. Chequer them: every gate changes colour.

use verify::{prelude::*, toolbox::*};

#[derive(Parser)]
pub struct RoyalGardens {
    /// Rows and columns of gardens.
    #[arg(long, default_value = "4,4", value_delimiter = ',', within = 1..=18)]
    size: Vec<i32>,
}

/// Dudeney's route, which misses the garden below the last.
const DODGE: [(i32, i32); 10] =
    [(4, 4), (3, 4), (3, 3), (4, 3), (4, 1), (3, 1), (3, 2), (2, 2), (2, 4), (1, 4)];

impl Puzzle for RoyalGardens {
    const TITLE: &str = "The Royal Gardens";
    const NUMBER: Option<u32> = Some(53);
    const KNOWN: &[Known] = &[
        Known::answer("--size 3,3", "2"),
        Known::answer("--size 2,3", "1"),
        Known::refusal("--size 7,7", "at most 36"),
    ];

    fn solve(&self) -> Result<Report> {
        let [rows, columns] = exactly("--size", &self.size)?;
        ensure!(rows * columns <= 36, "there may be at most 36 gardens");
        let (long, wide) = (rows.max(columns), rows.min(columns));
        let gardens = Graph::new(Board::new(long, wide).cells(), |cell| cell.sides());
        let counted =
            gardens.cheapest_full_paths(Cell(long, wide), Some(Cell(1, 1)), |_, _, _| 0)?;
        let all_but_first = (1 << (rows * columns - 1)) - 1;
        let routes = walks(rows * columns - 1, all_but_first, columns);
        let excuse = if routes == 0 { "; he put only a foot into one garden" } else { "" };
        Ok(Report::by("trying every walk")
            .answer("routes", routes)
            .worded(format!("{{routes}} fair [routes]{excuse}"))
            .fact("gardens", rows * columns)
            .fact("gates passed", rows * columns - 1)
            .found_again("deciding gate by gate", "routes", counted.map_or(0, |all| all.ways))
            .not_computed("a foot in a gateway enters a garden", "it is a quibble")
            .figure("gardens-dodge", ((rows, columns) == (4, 4)).then(dodge)))
    }
}

/// The gardens are numbered row by row from the last, 0, and each has a bit in `unseen`.
fn walks(at: i32, unseen: u64, columns: i32) -> u64 {
    if at == 0 {
        return u64::from(unseen == 0);
    }
    let (left, right) = (at % columns > 0, (at + 1) % columns > 0);
    let gates = [(at >= columns, -columns), (true, columns), (left, -1), (right, 1)];
    let open = gates.iter().filter(|&&(gate, step)| gate && unseen >> (at + step) & 1 == 1);
    open.map(|(_, step)| walks(at + step, unseen ^ 1 << (at + step), columns)).sum()
}

fn dodge() -> Figure {
    let mut figure = Figure::new("The chequered gardens, and the jester's route", 50.0);
    for (x, y) in Board::square(4).cells().map(|cell| cell.xy()) {
        let fill = if (x - y) % 2.0 == 0.0 { Fill::Grey } else { Fill::White };
        figure.rectangle((x - 0.5, y - 0.5), (x + 0.5, y + 0.5), fill);
    }
    figure.line([(1.0, -1.0), (1.0, -1.8)], Pen::Dashed).dot((1.0, -1.8), Fill::Black);
    figure.path(DODGE.into_iter().chain([(1, 1)]).map(|(row, column)| Cell(row, column)));
    figure
}

puzzle!(RoyalGardens);
