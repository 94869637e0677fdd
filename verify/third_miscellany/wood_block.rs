//! No. 113, Cutting a Wood Block.
//!
//! Sawing right through gives 24 pieces. No packing gives more, since 98 marks can be hidden in the
//! block so that every piece takes at least four.

use verify::prelude::*;

#[derive(Parser)]
pub struct WoodBlock {
    /// The block's edges, in quarter inches.
    #[arg(long, default_value = "32,16,15", value_delimiter = ',', within = 1..=80)]
    block: Vec<usize>,
    /// A piece's edges, in quarter inches.
    #[arg(long, default_value = "10,6,5", value_delimiter = ',', within = 1..=80)]
    piece: Vec<usize>,
}

type Edges = [usize; 3];

/// The marked unit cubes of the book's block, as layers z, a row y and places x. A repeat counts twice.
const MARKS: [(&[usize], usize, &[usize]); 14] = [
    (&[0, 10], 0, &[5, 6, 15, 16, 22, 22, 26, 27]),
    (&[0, 10], 5, &[0, 6, 12, 17]),
    (&[0, 10], 6, &[0, 0, 10, 11, 20, 21, 27, 27]),
    (&[0, 10], 10, &[22, 27]),
    (&[0, 10], 11, &[0, 5, 6, 6, 12, 15, 16, 17, 23, 26]),
    (&[5], 0, &[0, 0, 10, 11, 20, 21, 27, 27]),
    (&[5], 6, &[5, 15, 16, 22, 26]),
    (&[5], 10, &[6]),
    (&[5], 11, &[0, 0, 11, 21, 27, 27]),
    (&[6], 0, &[0, 6, 12, 17]),
    (&[6], 5, &[22, 27]),
    (&[6], 6, &[6]),
    (&[6], 10, &[0, 12, 17]),
    (&[6], 11, &[10, 20, 22, 27]),
];

impl Puzzle for WoodBlock {
    const TITLE: &str = "Cutting a Wood Block";
    const NUMBER: Option<u32> = Some(113);
    const KNOWN: &[Known] = &[
        Known::answer("--block 30,16,5", "8"),
        Known::answer("--block 5,5,5 --piece 2,2,2", "8"),
        Known::refusal("--block 81,1,1", "from 1 to 80"),
    ];

    fn solve(&self) -> Result<Report> {
        let (block, piece): (Edges, Edges) =
            (exactly("--block", &self.block)?, exactly("--piece", &self.piece)?);
        let volume = |edges: Edges| edges.iter().product::<usize>();
        // Pushed towards one corner, every piece begins and ends at sums of its edges.
        let mut sums = vec![0];
        for length in 1..=80 {
            sums.extend(sums.iter().any(|sum| piece.contains(&(length - sum))).then_some(length));
        }
        let usable = block.map(|edge| sums[sums.partition_point(|&sum| sum <= edge) - 1]);
        let (pieces, bound) = (by_sawing(block, piece), volume(usable) / volume(piece));
        let report = Report::by("trying every cut right through")
            .answer("pieces", pieces)
            .worded("{pieces} [pieces]")
            .fact("most pieces by volume", volume(block) / volume(piece))
            .not_computed(
                "tilted pieces do no better",
                "only pieces square to the block are tried",
            );
        let in_order = |edges: Edges| edges.into_iter().sorted().collect_vec();
        if (in_order(block), in_order(piece)) != (vec![15, 16, 32], vec![5, 6, 10]) {
            let report = report
                .fact("upper bound", bound)
                .holds("the pieces are within the bound", pieces <= bound);
            let why = "cuts right through fall short of the upper bound";
            return Ok(if pieces < bound {
                report.not_computed("no packing has more", why)
            } else {
                report
            });
        }

        let marks = MARKS
            .iter()
            .flat_map(|&(zs, y, xs)| iproduct!(xs, zs).map(move |(&x, &z)| [x, y, z]))
            .collect_vec();
        let mut taken = Vec::new();
        for (&x, &y, &z, edges) in
            iproduct!(&sums[..30], &sums[..12], &sums[..12], piece.into_iter().permutations(3))
        {
            let spans = [x..x + edges[0], y..y + edges[1], z..z + edges[2]];
            if spans.iter().zip([32, 16, 15]).all(|(span, edge)| span.end <= edge) {
                taken.push(
                    marks.iter().filter(|mark| (0..3).all(|i| spans[i].contains(&mark[i]))).count(),
                );
            }
        }
        let fewest = *taken.iter().min().context("no piece fits")?;
        let mut slab = Figure::new("One slab, cut into eight pieces and a strip of waste", 11.0);
        slab.rectangle((30, 0), (32, 16), Fill::Dark);
        let rows = (0..5).map(|i| (6 * i, 6, 6, 10)).chain((0..3).map(|i| (10 * i, 0, 10, 6)));
        for (x, y, wide, high) in rows {
            slab.rectangle((x, y), (x + wide, y + high), Fill::Pale);
        }
        Ok(report
            .fact("pieces in a slab", by_sawing([32, 16, 5], piece))
            .fact("hidden marks", marks.len())
            .fact("placings of one piece", taken.len())
            .fact("fewest marks in a piece", fewest)
            .found_again("sharing out hidden marks", "pieces", marks.len().checked_div(fewest))
            .figure("wood-slab", slab))
    }
}

/// The most pieces from every smaller block in turn, if each cut goes right through.
fn by_sawing([long, wide, deep]: Edges, piece: Edges) -> usize {
    let turns = piece.into_iter().permutations(3).collect_vec();
    let strides = [(wide + 1) * (deep + 1), deep + 1, 1];
    let mut most: Vec<usize> = Vec::new();
    for (here, (x, y, z)) in iproduct!(0..=long, 0..=wide, 0..=deep).enumerate() {
        let mut best = usize::from(turns.iter().any(|it| it[0] <= x && it[1] <= y && it[2] <= z));
        for (edge, stride) in [x, y, z].into_iter().zip(strides) {
            for cut in 1..edge / 2 + 1 {
                best = best.max(most[here - cut * stride] + most[here - (edge - cut) * stride]);
            }
        }
        most.push(best);
    }
    most[most.len() - 1]
}

puzzle!(WoodBlock);
