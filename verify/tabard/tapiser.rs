//! No. 8, The Tapiser's Puzzle.
//!
//! Cut two joined, chequered squares into three pieces that make one, with a piece as small as can
//! be. Cuts are too many to try, but motions are few, and three motions all but force the cut.

#[path = "tapiser_chains.rs"]
mod chains;

use std::collections::BTreeSet;

use chains::by_chains;
use verify::{prelude::*, toolbox::*};

#[derive(Parser)]
pub struct Tapiser {
    /// Sides of the left and right squares. They must make a square of side at most 20.
    #[arg(long, default_value = "12,5", value_delimiter = ',', within = 1..=100)]
    squares: Vec<i32>,
}

type Cut = BTreeSet<BTreeSet<Cell>>;
/// Each piece's cells, before and after it is moved.
type Assembly = [Vec<(Cell, Cell)>; 3];

impl Puzzle for Tapiser {
    const TITLE: &str = "The Tapiser's Puzzle";
    const NUMBER: Option<u32> = Some(8);
    const KNOWN: &[Known] = &[
        Known::fact("--squares 4,3", "side of the new square", "5"),
        Known::refusal("--squares 21,20", "at most 20"),
        Known::refusal("--squares 5,5", "not a square"),
    ];

    fn solve(&self) -> Result<Report> {
        let &[a, b] = &self.squares[..] else { bail!("give two sides, such as 12,5") };
        let (area, side) = (a * a + b * b, (a * a + b * b).isqrt());
        ensure!(side * side == area, "{a}² + {b}² = {area}, which is not a square");
        ensure!(side <= 20, "the new square's side may be at most 20, and this is {side}");
        let left = Board::square(a).cells().map(|cell| cell + Cell((b - a).max(0), 0));
        let right = Board::square(b).cells().map(|cell| cell + Cell((a - b).max(0), a));
        let cloth = left.chain(right).sorted().collect_vec();

        let report = Report::by("choosing three motions, and following what they force");
        let best = by_forcing(&cloth, side);
        let (second, can_chain) =
            ("chaining the two large pieces, and growing the small one", side <= 17);
        let Some(shown) = best.first() else {
            let report = report.no_solution("no cut will do");
            return Ok(if can_chain {
                report.none_found_again(second, by_chains(&cloth, side))
            } else {
                report.no_second_method("the cloth is too large to grow every small piece")
            });
        };
        let cut =
            |pieces: &Assembly| pieces.iter().map(|p| p.iter().map(|m| m.0).collect()).collect();
        let cuts: BTreeSet<Cut> = best.iter().map(cut).collect();
        let least = shown[2].len();
        Ok(report
            .answer("smallest piece", least)
            .answer("other two pieces", shown[0].len() + shown[1].len())
            .worded(
                "{smallest piece} [cells] in the smallest piece, and \
                 {other two pieces} in the other two",
            )
            .carry(least)
            .given("pieces", 3)
            .fact("cells", area)
            .fact("side of the new square", side)
            .fact("cells in each piece", shown.iter().map(Vec::len).sorted().rev().collect_vec())
            .fact("best cuts", cuts.len())
            .found_again_if(
                can_chain,
                second,
                ["smallest piece", "other two pieces", "best cuts"],
                || by_chains(&cloth, side),
            )
            .figure("tapiser", draw(shown, a + b + 2)))
    }
}

fn draw(pieces: &Assembly, gap: i32) -> Figure {
    let mut figure = Figure::new("The tapestry, cut and made square", 19.0);
    figure.regions(pieces.iter().map(|piece| piece.iter().map(|moved| moved.0)));
    figure.panel((gap, 0)).regions(pieces.iter().map(|piece| piece.iter().map(|moved| moved.1)));
    for (from, to) in pieces.iter().flatten().filter(|(from, _)| (from.0 + from.1) % 2 == 1) {
        figure.panel((0, 0)).disc(from, 0.13, Fill::Black);
        figure.panel((gap, 0)).disc(to, 0.13, Fill::Black);
    }
    figure
}

/// The best assemblies. What two motions both miss, the small piece must supply.
fn by_forcing(cloth: &[Cell], side: i32) -> Vec<Assembly> {
    let (n, square, mut pairs) = (cloth.len(), Board::square(side).cells().collect_vec(), vec![]);
    // The three motions must all keep the colours, or all swap them.
    let (keep, swap): (Vec<_>, Vec<_>) = overlaps(cloth, &square, Symmetry::turns())
        .into_iter()
        .partition(|motion| (motion.shift.0 + motion.shift.1) % 2 == 0);
    let missed = |a: &[Option<usize>], b: &[Option<usize>]| {
        (0..n).filter(|&i| a[i].is_none() && b[i].is_none()).collect_vec()
    };
    for all in [&keep, &swap] {
        let sized = all.iter().map(|motion| (motion, motion.to.iter().flatten().count()));
        let sized = sized.collect_vec();
        // Turning the whole square changes nothing, so the wider of the two may stay upright.
        for &(a, wide) in sized.iter().filter(|a| Symmetry::turns().next() == Some(a.0.way)) {
            for &(b, _) in sized.iter().filter(|b| b.1 <= wide && wide + b.1 + n / 3 >= n) {
                let at_least = missed(&a.to, &b.to).len().max(missed(&a.from, &b.from).len());
                pairs.push((at_least, a, b, all));
            }
        }
    }
    pairs.sort_by_key(|pair| pair.0);
    let (cutter, mut least, mut best) = (Cutter::new(cloth), n / 3, Vec::<Assembly>::new());
    for (at_least, a, b, all) in pairs {
        if at_least > least {
            break;
        }
        let (spare, holes) = (missed(&a.to, &b.to), missed(&a.from, &b.from));
        let takes_spare = all.iter().filter(|c| spare.iter().all(|&i| c.to[i].is_some()));
        for c in takes_spare.filter(|c| holes.iter().all(|&i| c.from[i].is_some())) {
            let mut cuts = cutter.cuts([a, b, c]);
            while let Some(cut) = cuts.next_within([n, n, least]) {
                least = cut[2].len();
                best.retain(|other| other[2].len() == least);
                let moved = |p: usize, i: usize| Some((cloth[i], square[[a, b, c][p].to[i]?]));
                best.push([0, 1, 2].map(|p| cut[p].iter().flat_map(|&i| moved(p, i)).collect()));
            }
        }
    }
    best
}

puzzle!(Tapiser);
