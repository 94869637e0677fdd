//! No. 57, The Christmas Geese.
//!
//! Four sales each take a share of the flock and part of a goose. Undo them, the last first.

use verify::prelude::*;

#[derive(Parser)]
pub struct Geese {
    /// Geese brought home.
    #[arg(long, default_value_t = 19, within = 0..=100_000)]
    left: i64,
}

/// For (n, k), he parts with an nth of the flock and k nths of a goose.
const SALES: [(i64, i64); 4] = [(2, 1), (3, 1), (4, 3), (5, 1)];

impl Puzzle for Geese {
    const TITLE: &str = "The Christmas Geese";
    const NUMBER: Option<u32> = Some(57);
    const KNOWN: &[Known] = &[
        Known::answer("--left 7", "41"),
        Known::answer("--left 31", "161"),
        Known::refusal("--left 20", "divide a goose"),
    ];

    fn solve(&self) -> Result<Report> {
        let (mut flock, mut flocks) = (whole(self.left), Vec::new());
        for (n, k) in SALES.into_iter().rev() {
            flock = (flock + ratio(k, n)) / ratio(n - 1, n);
            ensure!(flock.is_integer(), "to leave {} he would have to divide a goose", self.left);
            flocks.push(flock.clone());
        }
        let sell = |geese: i64, &(n, k): &(i64, i64)| {
            ((geese + k) % n == 0).then(|| geese - (geese + k) / n)
        };
        let sent =
            (0..1_000_000).find(|&sent| SALES.iter().try_fold(sent, sell) == Some(self.left));
        Ok(Report::by("undoing the sales")
            .answer("geese", flock)
            .worded("{geese} [geese/goose]")
            .fact("flocks before each sale, the last first", flocks)
            .found_again("sending every flock to market", "geese", sent))
    }
}

puzzle!(Geese);
