//! No. 86, The English Tour.
//!
//! The map is a chequered grid, on which A and Z have one colour. Only a voyage between two towns of
//! the other colour can put that right.

use verify::{prelude::*, toolbox::*};

#[derive(Parser)]
pub struct EnglishTour {}

const MAP: &str = "ACDBEHFGKIJMOLNQPSRTWVUZ";
const LINES: &str = "CDB EHFG KIJM OLNQ PSRT WVUZ AEKOPW CHILSV DFJNRU BGMQTZ";

impl Puzzle for EnglishTour {
    const TITLE: &str = "The English Tour";
    const NUMBER: Option<u32> = Some(86);

    fn solve(&self) -> Result<Report> {
        let (board, [a, c, b, w, z]) =
            (Board::new(6, 4), [(1, 1), (1, 2), (1, 4), (6, 1), (6, 4)].map(|(r, c)| Cell(r, c)));
        let is_open = |ends: [Cell; 2]| ends != [a, c] && ends != [c, a];
        let by_rail = |&town: &Cell| board.sides(town).filter(move |&to| is_open([town, to]));
        let by_sea = |&town: &Cell| (town == b).then_some(w).or((town == w).then_some(b));
        let rail = Graph::new(board.cells(), by_rail);
        let both = Graph::new(board.cells(), |town| by_rail(town).chain(by_sea(town)));
        let [overland, tours] = [rail, both].map(|map| map.full_paths(a, Some(z)).count());

        let mut figure = Figure::new("The towns and their railways", 52.0);
        for town in board.cells() {
            for to in by_rail(&town).filter(|&to| town < to) {
                figure.line([town, to], Pen::Plain);
            }
        }
        for (town, name) in board.cells().zip(MAP.chars()) {
            figure.disc(town, 0.28, Fill::White).label(town, name);
        }
        let with_voyage = format!("{LINES} BW");
        let again = (count_tours(LINES)?, count_tours(&with_voyage)?);
        Ok(Report::by("following every route on the grid")
            .answer("tours", tours)
            .worded("he must go by [sea], and then has {tours} [tours|routes]")
            .fact("tours by rail", overland)
            .fact("towns", MAP.len())
            .fact("stages", MAP.len() - 1)
            .figure("english-tour", figure)
            .found_again("counting part-built routes", ["tours by rail", "tours"], again)
            .replay("Tour", move |steps| {
                let towns = std::iter::from_fn(|| steps.read::<char>().transpose());
                let tour: String = towns.try_collect()?;
                let gap = tour.chars().tuple_windows().find(|&(a, b)| !joins(&with_voyage, a, b));
                gap.map_or(Ok(()), |(a, b)| bail!("he cannot get from {a} to {b}"))?;
                ensure!(tour.starts_with('A') && tour.ends_with('Z'), "he must go from A to Z");
                ensure!(tour.chars().sorted().eq(MAP.chars().sorted()), "he must see each once");
                Ok(())
            }))
    }
}

fn joins(lines: &str, a: char, b: char) -> bool {
    lines.chars().tuple_windows().any(|(x, y)| [(a, b), (b, a)].contains(&(x, y)))
}

fn count_tours(lines: &str) -> Result<u64> {
    let map = Graph::new(MAP.chars(), |&a| MAP.chars().filter(move |&b| joins(lines, a, b)));
    let tours = map.cheapest_full_paths('A', Some('Z'), |_, _, _| 0)?;
    Ok(tours.map_or(0, |tours| tours.ways))
}

puzzle!(EnglishTour);
