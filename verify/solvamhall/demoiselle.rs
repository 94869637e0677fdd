//! No. 34, The Noble Demoiselle.
//!
//! A walk from an outside cell passes once through every door of a dungeon. Where does it end?
//! A visit uses two doors, so only the first cell and the last can have an odd number.

use verify::{prelude::*, toolbox::*};

#[derive(Parser)]
pub struct Demoiselle {}

const DOORS: &str = "1-2 1-10 2-6 3-4 3-7 4-14 5-6 5-10 6-7 6-11 7-8 7-12 8-9 8-13 9-14 10-11 \
    10-16 11-12 11-17 12-13 12-18 13-14 13-19 14-20 15-16 15-22 16-17 16-23 17-18 17-24 18-19 \
    18-25 19-20 19-26 20-21 20-27 21-28 22-23 23-24 23-29 24-25 24-30 25-26 25-31 26-27 26-32 \
    27-28 27-33 29-30 29-34 30-31 30-34 31-32 31-34 32-33 32-35 34-35";
const OUTSIDE: [u8; 12] = [1, 2, 3, 4, 15, 21, 22, 28, 29, 33, 34, 35];

impl Puzzle for Demoiselle {
    const TITLE: &str = "The Noble Demoiselle";
    const NUMBER: Option<u32> = Some(34);
    const KNOWN: &[Known] = &[Known::fact("", "cells", "35")];

    fn solve(&self) -> Result<Report> {
        let doors: Vec<(u8, u8)> = DOORS.split([' ', '-']).flat_map(str::parse).tuples().collect();
        let cells = doors.iter().flat_map(|&(a, b)| [a, b]).unique().collect_vec();
        let dungeon = Network::new(doors.iter().map(|&(a, b)| (a.into(), b.into())));
        let odd = dungeon.odd_places().into_iter().map(|cell| cell as u8);
        let odd = odd.sorted_by_key(|cell| !OUTSIDE.contains(cell)).collect_tuple();
        let (start, end) = odd.context("there must be two odd cells")?;
        let ends = by_arrows(&cells, &doors)?.into_iter().exactly_one().ok();

        Ok(Report::by("counting the doors of each cell")
            .answer("her cell", end)
            .worded("she is in [cell] {her cell}")
            .fact("starting cell", start)
            .fact("cells", cells.len())
            .fact("doors", doors.len())
            .fact(
                "doors of a cell",
                cells.iter().map(|&c| dungeon.degree(c.into())).sorted().dedup().collect_vec(),
            )
            .found_again("giving every door a direction", ["starting cell", "her cell"], ends)
            .figure("dungeon", plan(&cells, &doors))
            .replay("Route", move |steps| {
                let (mut at, mut unused) = (start, doors.clone());
                ensure!(steps.read()? == Some(at), "it must start in cell {start}");
                while let Some(next) = steps.read::<u8>()? {
                    let door = unused.iter().position(|&door| door == (at.min(next), at.max(next)));
                    unused.remove(door.context("no unused door leads there")?);
                    at = next;
                }
                ensure!(unused.is_empty(), "it must pass through every door");
                Ok(())
            }))
    }
}

/// Every start and end for which arrows on the doors lead out of each cell as often as into it.
fn by_arrows(cells: &[u8], doors: &[(u8, u8)]) -> Result<Vec<[i64; 2]>> {
    let mut model = Model::new();
    let (start, end) = (model.var(OUTSIDE), model.var(cells.to_vec()));
    let arrows = doors.iter().map(|&(a, b)| ([a, b], model.var([a, b]))).collect_vec();
    for &cell in cells {
        let own = arrows.iter().filter(|(door, _)| door.contains(&cell));
        let cell = i64::from(cell);
        let entries = count(own.clone().map(|(_, to)| to.is(cell)).chain([start.is(cell)]));
        model.require(entries.is(count(own.map(|(_, to)| to.is_not(cell)).chain([end.is(cell)]))));
    }
    let mut found = Vec::new();
    while let Some(walk) = model.one()? {
        found.push([walk[start], walk[end]]);
        model.require(start.is_not(walk[start]) | end.is_not(walk[end]));
    }
    Ok(found)
}

fn plan(cells: &[u8], doors: &[(u8, u8)]) -> Figure {
    let place = |cell: u8| match i32::from(cell) {
        cell @ 1..=4 => [(0, 4), (1, 5), (5, 5), (6, 4)][cell as usize - 1],
        cell @ 5..=14 => (cell % 5 + 1, 5 - cell / 5),
        cell @ 15..=28 => ((cell - 15) % 7, 2 - (cell - 15) / 7),
        cell @ 29..=33 => (cell - 28, 0),
        cell => (2 * (cell - 33), -1),
    };
    let mut figure = Figure::new("The cells of the dungeon, with a line for each door", 54.0);
    for &(a, b) in doors {
        figure.line([place(a), place(b)], Pen::Plain);
    }
    for &cell in cells {
        let fill = if OUTSIDE.contains(&cell) { Fill::Grey } else { Fill::White };
        figure.disc(place(cell), 0.28, fill).label(place(cell), cell);
    }
    figure
}

puzzle!(Demoiselle);
