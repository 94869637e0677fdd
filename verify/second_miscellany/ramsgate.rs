//! No. 100, On the Ramsgate Sands.
//!
//! Every ring uses up two of a child's neighbours. One zigzag, turned a step at a time about a
//! child in the middle, makes as many rings as that allows.

use verify::{prelude::*, toolbox::*};

#[derive(Parser)]
pub struct Ramsgate {
    /// Children in the ring.
    #[arg(long, default_value_t = 13, within = 3..=200)]
    children: usize,
}

impl Puzzle for Ramsgate {
    const TITLE: &str = "On the Ramsgate Sands";
    const NUMBER: Option<u32> = Some(100);
    const KNOWN: &[Known] = &[
        Known::answer("--children 4", "1"),
        Known::answer("--children 9", "4"),
        Known::refusal("--children 2", "from 3 to 200"),
    ];

    fn solve(&self) -> Result<Report> {
        let (n, others) = (self.children, self.children - 1);
        let swing = |k: usize| if k % 2 == 1 { k.div_ceil(2) } else { others - k / 2 };
        let zigzag = |from| (0..others).map(move |k| (from + swing(k)) % others).chain([others]);
        let turned = (0..others).map(|from: usize| zigzag(from).collect_vec()).collect_vec();
        let rings = (1..=others).take_while(|&rings| are_new(&turned[..rings])).count();
        let mut figure = Figure::new("A ring that zigzags across a circle", 120.0);
        let spot = |&i: &usize| if i < others { on_circle(i, others, 1.0) } else { (0.4, 0.33) };
        figure.line(turned[0][..others].iter().map(spot), Pen::Bold);
        figure.line([turned[0][others - 1], others, 0].iter().map(spot), Pen::Dashed);
        (0..n).for_each(|child| _ = figure.disc(spot(&child), 0.06, Fill::Pale));
        let report = Report::by("turning a zigzag")
            .answer("rings", rings)
            .worded("{rings} [rings]")
            .fact("neighbours for one child", others)
            .holds("no child has two new neighbours left", others < 2 * rings + 2)
            .figure("ramsgate", figure)
            .replay("Rings", move |steps| {
                let mut danced = Vec::new();
                while let Some(ring) = steps.read::<String>()? {
                    ensure!(ring.chars().sorted().eq(('A'..).take(n)), "each must dance once");
                    danced.push(ring.bytes().map(usize::from).collect());
                    ensure!(are_new(&danced), "two of these have held hands before");
                }
                ensure!(danced.len() == rings, "there must be {rings} rings");
                Ok(())
            });
        if !is_prime(n as u64) {
            return Ok(report.no_second_method("counting off needs a prime number of children"));
        }
        Ok(report.found_again("counting off by ones, twos and so on", "rings", by_strides(n)))
    }
}

fn are_new(rings: &[Vec<usize>]) -> bool {
    let hands = rings.iter().flat_map(|ring| ring.iter().circular_tuple_windows());
    hands.map(|(a, b)| (a.min(b), a.max(b))).all_unique()
}

/// Makes a ring of every child, of every second, and so on, until two meet again.
fn by_strides(n: usize) -> usize {
    let mut met = std::collections::BTreeSet::new();
    let mut are_strangers = |a, b| met.insert((a, b)) && met.insert((b, a));
    (1..n).take_while(|by| (0..n).all(|child| are_strangers(child, (child + by) % n))).count()
}

puzzle!(Ramsgate);
