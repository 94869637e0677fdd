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
        let jumped = |to: &[i32]| to.iter().zip(frogs).filter(|(is, was)| is != was).count();
        let orders = (1..=size as i32).permutations(size);
        let tries = orders.filter(|to| jumped(to) == self.jump).collect_vec();
        let in_line = |to: &[i32], a: usize, b: usize| to[a].abs_diff(to[b]) as usize == b - a;
        let is_clear = |to: &[i32]| !(0..size).tuple_combinations().any(|(a, b)| in_line(to, a, b));
        let placings = tries.iter().filter(|to| is_clear(to)).cloned().collect_vec();

        let mut model = Model::new();
        let columns = model.list(size, 1..=size as i64);
        for slant in [-1_i64, 0, 1] {
            model.require(all_different((0..size).map(|row| columns[row] + slant * row as i64)));
        }
        let moved = columns.iter().zip(frogs).map(|(it, &was)| it.is_not(i64::from(was)));
        model.require(count(moved).is(self.jump as i64));
        let again = model.all()?.iter().map(|it| it.values(&columns)).sorted().collect_vec();

        Ok(Report::by("trying every order of the columns")
            .answer("ways", placings.len())
            .worded("{ways} [ways]")
            .fact("placings", &placings)
            .fact("choices of frogs", binomial(size as u64, self.jump as u64))
            .fact("arrangements tried", tries.len())
            .fact("tumblers to a side", size)
            .figure("tumblers", draw(frogs, std::slice::from_ref(frogs)))
            .figure("tumblers-after", (!placings.is_empty()).then(|| draw(frogs, &placings)))
            .found_again("stating the rules", ["ways", "placings"], (again.len(), again)))
    }
}

fn draw(frogs: &[i32], placings: &[Vec<i32>]) -> Figure {
    let (size, mut figure) = (frogs.len() as i32, Figure::new("Frogs on tumblers", 30.0));
    for ((panel, placing), at) in iproduct!((0..2).zip(placings), Board::square(size).cells()) {
        let [was, is] = [frogs, placing].map(|it| it[at.0 as usize - 1] == at.1);
        let frog = if was { Fill::Black } else { Fill::Dark };
        figure.panel((panel * (size + 2), 0)).disc(at, 0.38, if is { frog } else { Fill::White });
    }
    figure
}

puzzle!(Tumblers);
