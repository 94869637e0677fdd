//! No. 91, The Five Tea Tins.
//!
//! A row of pictures is counted twice only if tins C and D both show pictures that they share,
//! and may change places.

use verify::prelude::*;

#[derive(Parser)]
pub struct TeaTins {
    /// Pictures on each tin.
    #[arg(long, default_value_t = 6, within = 1..=12)]
    faces: u32,
    /// Pictures that tin D shares with tin A, and others that it shares with tin C.
    #[arg(long, default_value = "1,2", value_delimiter = ',', within = 0..=12)]
    shared: Vec<u32>,
}

impl Puzzle for TeaTins {
    const TITLE: &str = "The Five Tea Tins";
    const NUMBER: Option<u32> = Some(91);
    const KNOWN: &[Known] = &[
        Known::answer("--shared 0,0", "93312"),
        Known::answer("--faces 1 --shared 0,1", "10"),
        Known::refusal("--shared 3,4", "only 6"),
    ];

    fn solve(&self) -> Result<Report> {
        let (faces, [with_first, with_third]) = (self.faces, exactly("--shared", &self.shared)?);
        ensure!(with_first + with_third <= faces, "a tin has only {faces} pictures");
        // Four tins can move. Tied together either way round, C and E would move as one.
        let (free, touching) = (4 * 3 * 2, 2 * (3 * 2));
        let orders = free - touching;
        // For C and D to change places, E must be at one end of the four, with B beside it.
        let twice = 2 * with_third.pow(2) * faces.pow(3);
        // Here the tins A to E are 1 to 5.
        let picture = |tin: u32, face: u32| match tin {
            4 if face < with_first => faces + face,
            4 if face < with_first + with_third => 3 * faces + face,
            _ => tin * faces + face,
        };
        let mut rows = Vec::new();
        for order in (2..=5).permutations(4) {
            if !order.windows(2).any(|two| matches!(two, [3, 5] | [5, 3])) {
                rows.extend([1].iter().chain(&order).fold(vec![0], |rows, &tin| {
                    let longer = iproduct!(rows, 0..faces);
                    longer.map(|(row, face)| row << 8 | u64::from(picture(tin, face))).collect()
                }));
            }
        }
        rows.sort_unstable();
        rows.dedup();
        Ok(Report::by("taking away the rows that are counted twice")
            .answer("rows", orders * faces.pow(5) - twice)
            .worded("{rows} [rows|ways]")
            .fact("orders of four tins", free)
            .fact("orders in which C and E touch", touching)
            .fact("orders allowed", orders)
            .fact("rows if all the pictures differed", orders * faces.pow(5))
            .fact("rows counted twice", twice)
            .found_again("listing every row", "rows", rows.len()))
    }
}

puzzle!(TeaTins);
