//! No. 98, The Nelson Column.
//!
//! Roll the column along the ground, and the garland unwinds into the long side of a right-angled
//! triangle.

use verify::prelude::*;

#[derive(Parser)]
pub struct NelsonColumn {
    /// The height of the shaft, in inches.
    #[arg(long, default_value_t = 2400, within = 1..=1_000_000)]
    height: u64,
    /// The distance round it, in inches.
    #[arg(long, default_value_t = 200, within = 1..=10_000)]
    girth: u64,
    /// Times that the garland goes round.
    #[arg(long, default_value_t = 5, within = 0..=100)]
    turns: u64,
}

impl Puzzle for NelsonColumn {
    const TITLE: &str = "The Nelson Column";
    const NUMBER: Option<u32> = Some(98);
    const KNOWN: &[Known] = &[
        Known::answer("--height 4 --girth 1 --turns 3", "5"),
        Known::answer("--height 70 --turns 0", "70"),
        Known::refusal("--girth 0", "from 1 to"),
    ];

    fn solve(&self) -> Result<Report> {
        let across = self.turns * self.girth;
        let garland = Real::root(self.height.pow(2) + across.pow(2));
        let mut figure =
            Figure::new("The garland, unrolled", 260.0 / self.height.max(across) as f64);
        let (x, y) = (across as f64, self.height as f64);
        for turn in 0..self.turns {
            let [left, right] = [turn, turn + 1].map(|n| (n * self.girth) as f64);
            figure.rectangle((left, 0), (right, y), Fill::Pale);
        }
        figure.line([(0.0, 0.0), (x, y)], Pen::Bold).beside((x / 2.0, 0), Side::Below, across);
        figure.beside((x, y / 2.0), Side::Right, self.height);
        let mut report = Report::by("unrolling the column")
            .answer("inches", &garland)
            .worded("{inches} [inches]")
            .fact("inches rolled along the ground", across)
            .fact(
                "whether the garland is the height plus the girth",
                garland == Real::from(self.height + self.girth),
            )
            .no_second_method("measuring it in short chords only repeats the same triangle")
            .figure("nelson-column", figure);
        if let Some(inches) = garland.as_rational().map(|it| it.to_integer()) {
            report =
                report.fact("the garland in feet and inches", [&inches / 12_u8, &inches % 12_u8]);
        }
        Ok(report)
    }
}

puzzle!(NelsonColumn);
