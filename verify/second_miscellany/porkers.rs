//! No. 92, The Four Porkers.
//!
//! The pigs are queens that command the board and leave one another alone. Turned and reflected,
//! a pattern makes eight placings, unless it has some symmetry of its own.

use std::collections::BTreeSet;

use verify::{prelude::*, toolbox::*};

#[derive(Parser)]
pub struct Porkers {
    /// Sties along each side.
    #[arg(long, default_value_t = 6, within = 1..=8)]
    size: i32,
    /// Pigs to be placed.
    #[arg(long, default_value_t = 4, within = 1..=8)]
    pigs: u32,
}

/// Dudeney's patterns A to Q, as the pig's row in each column.
const PRINTED: &str = "104603 136002 140502 140520 160025 160304 201405 201605 205104 206104 \
    241005 250014 250630 260015 261005 261040 306104";

type Pigs = BTreeSet<Cell>;

impl Puzzle for Porkers {
    const TITLE: &str = "The Four Porkers";
    const NUMBER: Option<u32> = Some(92);
    const KNOWN: &[Known] = &[
        Known::answer("--size 3 --pigs 1", "1"),
        Known::answer("--size 5 --pigs 5", "2"),
        Known::fact("--size 8 --pigs 8", "placings", "92"),
        Known::refusal("--size 9", "from 1 to 8"),
    ];

    fn solve(&self) -> Result<Report> {
        let (size, sties) = (self.size, Board::square(self.size).cells().collect_vec());
        let images = |pigs: &Pigs| -> BTreeSet<Pigs> {
            Symmetry::all()
                .map(|way| pigs.iter().map(|&at| way.on_square(size, at)).collect())
                .collect()
        };
        let placings = place(&sties, self.pigs, true);
        let patterns: BTreeSet<_> = placings.iter().map(images).collect();
        let mut figure = Figure::new("Every pattern of pigs", 14.0);
        for (i, pigs) in (0..).zip(patterns.iter().filter_map(|it| it.first())) {
            figure.panel((i % 6 * (size + 1), -(i / 6) * (size + 1))).regions([sties.clone()]);
            pigs.iter().for_each(|pig| _ = figure.disc(pig, 0.33, Fill::Black));
        }
        let making = |n| patterns.iter().filter(|it| it.len() == n).count();
        let mut report = Report::by("placing the pigs one by one")
            .answer("patterns", patterns.len())
            .worded("{patterns} [ways|patterns]")
            .fact("placings", placings.len())
            .fact("patterns that make eight, four and two placings", [8, 4, 2].map(making))
            .found_again_if(size <= 7, "stating the rules", ["patterns", "placings"], || {
                self.by_model()
            })
            .figure("porkers", figure);
        if (size, self.pigs) == (6, 4) {
            let read = |code: &str| {
                let pigs = code.bytes().zip(1..).map(|(row, at)| Cell(i32::from(row - b'0'), at));
                images(&pigs.filter(|pig| pig.0 > 0).collect())
            };
            let his = PRINTED.split(' ').map(read).collect_vec();
            report = report
                .holds("Dudeney lists them all", his.iter().sorted().eq(&patterns))
                .holds(
                    "H makes four, and N and Q two",
                    [7, 13, 16].map(|i| his[i].len()) == [4, 2, 2],
                )
                .holds(
                    "three pigs that may be in line have only 105030",
                    BTreeSet::from_iter(place(&sties, 3, false)) == read("105030"),
                );
        }
        Ok(report)
    }
}

impl Porkers {
    /// The patterns, as the mean number of placings that a symmetry leaves alone; and the placings.
    fn by_model(&self) -> Option<Vec<usize>> {
        let (board, mut model) = (Board::square(self.size), Model::new());
        let sty = model.list(board.cells().count(), 0..=1);
        let pig = |at| sty[board.index(at)];
        model.require(total(sty.clone()).is(i64::from(self.pigs)));
        let lines = |Cell(r, c)| [r, c, r + c, r - c];
        for at in board.cells() {
            let seen =
                board.cells().filter(|&b| b != at && (0..4).any(|i| lines(b)[i] == lines(at)[i]));
            model.require(pig(at).is(0).just_when(any(seen.map(|b| pig(b).is(1)))));
        }
        let found = model.all().ok()?;
        let unmoved = iproduct!(&found, Symmetry::all()).filter(|(it, way)| {
            board.cells().all(|at| it[pig(at)] == it[pig(way.on_square(self.size, at))])
        });
        Some(vec![unmoved.count() / 8, found.len()])
    }
}

/// Every placing that commands all the sties. If `apart`, no pig is in line with another.
fn place(sties: &[Cell], pigs: u32, apart: bool) -> Vec<Pigs> {
    let sight = |&from: &Cell| {
        let steps = sties.iter().map(|&to| to - from).enumerate();
        steps.filter(|&(_, Cell(r, c))| r * c == 0 || r.abs() == c.abs()).map(|(i, _)| 1 << i).sum()
    };
    let sights: Vec<u64> = sties.iter().map(sight).collect();
    let (mut open, mut found) = (vec![(0_u64, 0_u64, 0)], Vec::new());
    while let Some((taken, seen, from)) = open.pop() {
        if taken.count_ones() < pigs {
            let free = (from..sties.len()).filter(|i| !apart || (seen >> i) & 1 == 0);
            open.extend(free.map(|i| (taken | 1 << i, seen | sights[i], i + 1)));
        } else if seen.count_ones() as usize == sties.len() {
            found.push((0..from).filter(|i| (taken >> i) & 1 == 1).map(|i| sties[i]).collect());
        }
    }
    found
}

puzzle!(Porkers);
