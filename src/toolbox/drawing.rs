//! Figures of boards, paths, pieces and bars. A cell is one unit wide.

use std::collections::BTreeSet;

use itertools::Itertools;
use num_traits::ToPrimitive;

use super::Cell;
use crate::figure::{Figure, Fill, Pen, Side, Spot};

impl Figure {
    /// A square for each cell, with its text.
    pub fn board(&mut self, cells: impl IntoIterator<Item = (Cell, impl ToString)>) -> &mut Self {
        let cells = cells.into_iter().collect_vec();
        self.regions([cells.iter().map(|(cell, _)| *cell)]).labels(cells)
    }

    /// Text in some cells.
    pub fn labels(&mut self, cells: impl IntoIterator<Item = (Cell, impl ToString)>) -> &mut Self {
        let texts = cells.into_iter().map(|(cell, text)| (cell, text.to_string()));
        texts
            .filter(|(_, text)| !text.is_empty())
            .fold(self, |figure, (cell, text)| figure.label(cell, text))
    }

    /// Pieces that are made of cells, each shaded differently and with a heavy edge.
    pub fn regions(
        &mut self,
        pieces: impl IntoIterator<Item = impl IntoIterator<Item = Cell>>,
    ) -> &mut Self {
        let pieces = pieces.into_iter().map(BTreeSet::from_iter).collect_vec();

        for (piece, fill) in pieces.iter().zip(Fill::in_turn()) {
            piece.iter().for_each(|cell| _ = self.tile(corners(*cell), fill));
        }
        for piece in &pieces {
            let sides = piece.iter().flat_map(|&cell| {
                cell.sides().into_iter().zip(corners(cell).into_iter().circular_tuple_windows())
            });
            for (_, (from, to)) in sides.filter(|(beyond, _)| !piece.contains(beyond)) {
                self.line([from, to], Pen::Bold);
            }
        }
        self
    }

    /// A heavy line through some points, from a black disc to a white one.
    pub fn path(&mut self, points: impl IntoIterator<Item = impl Spot>) -> &mut Self {
        let points = points.into_iter().map(|point| point.xy()).collect_vec();
        self.line(&points, Pen::Bold);
        if let Some((first, last)) = points.first().zip(points.last()) {
            self.disc(first, 0.2, Fill::Black).disc(last, 0.2, Fill::White);
        }
        self
    }

    /// Bars at x = 1, 2, 3 and so on, each with its name below. The tallest is `height` units high.
    /// The values stand above them if there is room.
    pub fn bars(
        &mut self,
        bars: impl IntoIterator<Item = (impl ToString, u64)>,
        height: f64,
    ) -> &mut Self {
        let bars = bars.into_iter().collect_vec();
        let most = bars.iter().map(|(_, value)| *value).max().unwrap_or(0).max(1);
        let has_room = self.fits(&most.to_string(), 1.0);
        for (x, (name, value)) in (1..).map(f64::from).zip(&bars) {
            let top = height * *value as f64 / most as f64;
            self.rectangle((x - 0.38, 0), (x + 0.38, top), Fill::Pale);
            self.beside((x, 0), Side::Below, name.to_string());
            if has_room {
                self.beside((x, top), Side::Above, value);
            }
        }
        self.line([(0.4, 0), (bars.len() as f64 + 0.6, 0)], Pen::Plain)
    }
}

/// Clockwise from the top left.
fn corners(cell: Cell) -> [(f64, f64); 4] {
    let (x, y) = cell.xy();
    [(-0.5, 0.5), (0.5, 0.5), (0.5, -0.5), (-0.5, -0.5)].map(|(right, up)| (x + right, y + up))
}

/// A point of a circle round the origin, so many steps clockwise from the top, when a whole turn
/// takes `steps`. It is for drawing.
pub fn on_circle(step: impl ToPrimitive, steps: impl ToPrimitive, radius: f64) -> (f64, f64) {
    let turns = step.to_f64().zip(steps.to_f64()).map_or(0.0, |(step, steps)| step / steps);
    let (x, y) = (std::f64::consts::TAU * turns).sin_cos();
    (radius * x, radius * y)
}
