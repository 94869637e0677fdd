//! No. 69, The Frogs and Tumblers.
//!
//! The frogs that jump must fill the rows and the columns that they left, in a new order.

use verify::{prelude::*, toolbox::*};

#[derive(Parser)]
pub struct Tumblers {
    /// The column of the frog in each row.
    #[arg(long, default_value = "3,5,2,8,1,7,4,6", value_delimiter = ',', within = 1..=9)]
    frogs: Vec<i32>,
    /// Frogs that jump.
    #[arg(long, default_value_t = 3, within = 0..=9)]
    jump: usize,
}

impl Puzzle for Tumblers {
    const TITLE: &str = "The Frogs and Tumblers";
    const NUMBER: Option<u32> = Some(69);
    const KNOWN: &[Known] = &[
        Known::answer("--jump 1", "0"),
        Known::answer("--frogs 2,4,1,3 --jump 4", "1"),
        Known::refusal("--frogs 1,1", "each column once"),
    ];

    fn solve(&self) -> Result<Report> {
        let (frogs, size) = (&self.frogs, self.frogs.len());
        ensure!(frogs.iter().copied().sorted().eq(1..=size as i32), "give each column once");
        let (mut tries, mut placings) = (0_usize, Vec::new());
        for rows in (0..size).combinations(self.jump) {
            for from in rows
                .iter()
                .permutations(self.jump)
                .filter(|from| rows.iter().zip(from).all(|(a, b)| a != *b))
            {
                let mut after = frogs.clone();
                rows.iter().zip(from).for_each(|(&row, &from)| after[row] = frogs[from]);
                let is_clear =
                    |(a, b): (usize, usize)| after[a].abs_diff(after[b]) as usize != b - a;
                tries += 1;
                if (0..size).tuple_combinations().all(is_clear) {
                    placings.push(after);
                }
            }
        }
        placings.sort();

        let mut model = Model::new();
        let columns = model.list(size, 1..=size as i64);
        for slant in [-1_i64, 0, 1] {
            model.require(all_different(
                columns.iter().zip(0_i64..).map(|(&it, row)| it + slant * row),
            ));
        }
        let moved = columns.iter().zip(frogs).map(|(it, &was)| it.is_not(i64::from(was)));
        model.require(count(moved).is(self.jump as i64));
        let again = model.all()?.iter().map(|it| it.values(&columns)).sorted().collect_vec();

        Ok(Report::by("sharing out the empty rows and columns")
            .answer("ways", placings.len())
            .worded("{ways} [ways]")
            .fact("placings", &placings)
            .fact("choices of frogs", binomial(size as u64, self.jump as u64))
            .fact(
                "ways to share the crossings",
                tries.checked_div((0..size).combinations(self.jump).count()),
            )
            .fact("tries", tries)
            .fact("side", size)
            .fact("lines of two or more glasses", (6 * size).saturating_sub(6))
            .figure("tumblers", self.draw(std::slice::from_ref(frogs)))
            .figure("tumblers-after", (!placings.is_empty()).then(|| self.draw(&placings)))
            .found_again("stating the rules", ["ways", "placings"], (again.len(), again)))
    }
}

impl Tumblers {
    fn draw(&self, placings: &[Vec<i32>]) -> Figure {
        let (size, mut figure) = (self.frogs.len() as i32, Figure::new("Frogs on tumblers", 30.0));
        for (panel, placing) in (0..2).zip(placings) {
            figure.panel((panel * (size + 2), 0));
            for at in Board::square(size).cells() {
                let [was, is] = [&self.frogs, placing].map(|it| it[at.0 as usize - 1] == at.1);
                let frog = if was { Fill::Black } else { Fill::Dark };
                figure.disc(at, 0.38, if is { frog } else { Fill::White });
                if was && !is {
                    figure.dot(at, Fill::Black);
                }
            }
        }
        figure
    }
}

puzzle!(Tumblers);
