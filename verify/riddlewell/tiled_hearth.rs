//! No. 43, The Riddle of the Tiled Hearth.
//!
//! The tiles of one design stand like queens that do not attack. Two full sets leave only the long
//! diagonals, so it pays to lay just one.

use verify::{prelude::*, toolbox::*};

#[derive(Parser)]
pub struct TiledHearth {
    /// Tiles along a side of the hearth.
    #[arg(long, default_value_t = 4, within = 1..=5)]
    size: usize,
    /// Designs to choose from.
    #[arg(long, default_value_t = 4, within = 1..=6)]
    designs: usize,
}

impl Puzzle for TiledHearth {
    const TITLE: &str = "The Riddle of the Tiled Hearth";
    const NUMBER: Option<u32> = Some(43);
    const KNOWN: &[Known] = &[
        Known::answer("--size 2 --designs 3", "1"),
        Known::answer("--size 5 --designs 5", "0"),
        Known::refusal("--size 6", "from 1 to 5"),
    ];

    fn solve(&self) -> Result<Report> {
        let (plain, layouts) = self.best(self.designs);
        let shares = layouts.iter().map(|tiles| {
            tiles
                .iter()
                .filter(|&&tile| tile > 0)
                .counts()
                .into_values()
                .sorted()
                .rev()
                .collect_vec()
        });
        let letters = layouts[0].iter().map(|&tile| [".", "C", "F", "L", "S", "R", "O"][tile]);
        let cells = Board::square(self.size as _).cells();
        let bare = cells.zip(&layouts[0]).filter(|(_, tile)| **tile == 0).map(|(cell, _)| cell);
        let hearth = Grid::from_rows_of(self.size, letters).shaded(bare);
        Ok(Report::by("laying tile after tile, with ever more plain ones allowed")
            .answer("plain tiles", plain)
            .worded("{plain tiles} plain [tiles]")
            .fact("tiles", self.size.pow(2))
            .fact("patterned tiles", self.size.pow(2) - plain)
            .fact("best layouts, designs not told apart", layouts.len())
            .fact("tiles of each design", shares.unique().collect_vec())
            .fact("ways to lay the most of one design", self.best(1).1.len())
            .figure("tiled-hearth", Figure::grid(&hearth))
            .found_again("stating the rule for each line", "plain tiles", self.by_lines()?))
    }
}

impl TiledHearth {
    /// The fewest plain tiles, and every layout that has so few. A plain tile is 0.
    fn best(&self, designs: usize) -> (usize, Vec<Vec<usize>>) {
        let (mut plain, mut layouts) = (0, Vec::new());
        loop {
            self.lay(&mut Vec::new(), designs, plain, &mut layouts);
            if !layouts.is_empty() {
                return (plain, layouts);
            }
            plain += 1;
        }
    }

    fn lay(
        &self,
        laid: &mut Vec<usize>,
        designs: usize,
        plain: usize,
        found: &mut Vec<Vec<usize>>,
    ) {
        let (n, at) = (self.size, laid.len());
        if at == n * n {
            return found.push(laid.clone());
        }
        // Each row to come has room for only one tile of a design.
        if plain < (n * n - at) / n * n.saturating_sub(designs) {
            return;
        }
        let newest = laid.iter().max().map_or(1, |design| design + 1);
        for tile in usize::from(plain == 0)..=newest.min(designs) {
            let in_line = |other: usize| {
                let (down, across) = (at / n - other / n, (at % n).abs_diff(other % n));
                down == 0 || across == 0 || down == across
            };
            if tile == 0 || !(0..at).any(|other| laid[other] == tile && in_line(other)) {
                laid.push(tile);
                self.lay(laid, designs, plain - usize::from(tile == 0), found);
                laid.pop();
            }
        }
    }

    fn by_lines(&self) -> Result<Option<i64>> {
        let (mut model, cells) = (Model::new(), Board::square(self.size as _).cells());
        let tiles = model.list(self.size.pow(2), 0..=self.designs as i64);
        for (down, across) in [(1, 0), (0, 1), (1, 1), (1, -1)] {
            let keyed = cells.clone().map(|Cell(r, c)| down * r + across * c).zip(&tiles);
            let lines = keyed.into_group_map().into_iter().sorted_by_key(|line| line.0);
            for ((_, line), design) in iproduct!(lines, 1..=self.designs as i64) {
                model.require(count(line.iter().map(|tile| tile.is(design))).at_most(1));
            }
        }
        Ok(model.least(count(tiles.iter().map(|tile| tile.is(0))))?.map(|(plain, _)| plain))
    }
}

puzzle!(TiledHearth);
