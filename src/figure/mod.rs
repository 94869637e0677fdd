//! Figures, drawn from the same data as the proofs and all in one black-and-white style.
//!
//! A puzzle draws on a [`Figure`]. `svg` writes it out, and `outline` has the geometry for curves
//! and labels.

mod outline;
mod svg;

use outline::{roomiest, rounded};

use crate::exact::{Point, Polygon};

/// A position in a figure's own units, with y upwards. Floats are for drawing only.
pub trait Spot {
    /// The coordinates.
    fn xy(&self) -> (f64, f64);
}

impl<X: Into<f64> + Copy, Y: Into<f64> + Copy> Spot for (X, Y) {
    fn xy(&self) -> (f64, f64) {
        (self.0.into(), self.1.into())
    }
}

impl Spot for Point {
    fn xy(&self) -> (f64, f64) {
        (self.x.to_f64(), self.y.to_f64())
    }
}

impl<T: Spot> Spot for &T {
    fn xy(&self) -> (f64, f64) {
        T::xy(self)
    }
}

/// How a line is drawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Pen {
    /// Thin and grey, for grids and axes.
    Faint,
    /// The ordinary line.
    Plain,
    /// Heavy, for what the figure is about.
    Bold,
    /// Dashed, for construction lines.
    Dashed,
    /// A broad grey band, such as a river.
    Band,
}

/// How a shape is filled. The greys stay apart in print, and black text can be read on them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Fill {
    /// Paper.
    White,
    /// The lightest grey.
    Pale,
    /// The middle grey.
    Grey,
    /// The darkest grey.
    Dark,
    /// Ink.
    Black,
}

impl Fill {
    /// The fills for one piece after another.
    pub(crate) fn in_turn() -> impl Iterator<Item = Self> {
        [Self::White, Self::Grey, Self::Pale, Self::Dark].into_iter().cycle()
    }
}

/// Where a label stands, seen from the point that it names.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs)]
#[non_exhaustive]
pub enum Side {
    Above,
    Below,
    Left,
    Right,
}

/// Positions here are on the page: in pixels, with y downwards.
#[derive(Clone, Debug, PartialEq)]
enum Mark {
    Line { points: Vec<(f64, f64)>, pen: Pen },
    Shape { points: Vec<(f64, f64)>, fill: Fill },
    Tile { points: Vec<(f64, f64)>, fill: Fill },
    Disc { centre: (f64, f64), radius: f64, fill: Fill },
    Text { centre: (f64, f64), text: String, size: f64 },
}

const LABEL_SIZE: f64 = 16.0;
const NOTE_SIZE: f64 = 13.0;

/// A drawing. Later marks cover earlier ones, and the page is cut to fit them all.
///
/// ```
/// use verify::prelude::*;
/// let mut figure = Figure::new("A right-angled triangle", 40.0);
/// figure.shape([(0, 0), (4, 0), (0, 3)], Fill::Pale).beside((2, 0), Side::Below, 4);
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Figure {
    description: String,
    scale: f64,
    origin: (f64, f64),
    marks: Vec<Mark>,
}

impl Figure {
    /// An empty figure, with `scale` pixels to the unit. A page is about 640 pixels wide.
    pub fn new(description: impl Into<String>, scale: f64) -> Self {
        Self { description: description.into(), scale, origin: (0.0, 0.0), marks: Vec::new() }
    }

    /// Moves the origin for all that follows, to start another panel.
    pub fn panel(&mut self, origin: impl Spot) -> &mut Self {
        self.origin = origin.xy();
        self
    }

    /// A line through some points.
    pub fn line(&mut self, points: impl IntoIterator<Item = impl Spot>, pen: Pen) -> &mut Self {
        self.mark(Mark::Line { points: self.on_page(points), pen })
    }

    /// A line from the first point to the last, which rounds off the corners between.
    pub fn curve(&mut self, points: impl IntoIterator<Item = impl Spot>, pen: Pen) -> &mut Self {
        self.mark(Mark::Line { points: rounded(self.on_page(points)), pen })
    }

    /// A filled and outlined shape with these corners.
    pub fn shape(&mut self, corners: impl IntoIterator<Item = impl Spot>, fill: Fill) -> &mut Self {
        self.mark(Mark::Shape { points: self.on_page(corners), fill })
    }

    /// A filled and outlined rectangle with these opposite corners.
    pub fn rectangle(&mut self, corner: impl Spot, opposite: impl Spot, fill: Fill) -> &mut Self {
        let ((x0, y0), (x1, y1)) = (corner.xy(), opposite.xy());
        self.shape([(x0, y0), (x1, y0), (x1, y1), (x0, y1)], fill)
    }

    /// The pieces of a dissection, each shaded differently and numbered.
    pub fn pieces(&mut self, pieces: &[Polygon]) -> &mut Self {
        for (number, (piece, fill)) in (1..).zip(pieces.iter().zip(Fill::in_turn())) {
            let corners: Vec<(f64, f64)> = piece.corners().iter().map(Spot::xy).collect();
            self.shape(&corners, fill).label(roomiest(&corners), number);
        }
        self
    }

    /// A filled and outlined circle, with its radius in the figure's units.
    pub fn disc(&mut self, centre: impl Spot, radius: f64, fill: Fill) -> &mut Self {
        self.mark(Mark::Disc { centre: self.place(centre), radius: radius * self.scale, fill })
    }

    /// A point, the same size in every figure.
    pub fn dot(&mut self, centre: impl Spot, fill: Fill) -> &mut Self {
        self.mark(Mark::Disc { centre: self.place(centre), radius: 3.6, fill })
    }

    /// Text centred on a point.
    pub fn label(&mut self, centre: impl Spot, text: impl ToString) -> &mut Self {
        self.mark(Mark::Text {
            centre: self.place(centre),
            text: text.to_string(),
            size: LABEL_SIZE,
        })
    }

    /// Smaller text centred on a point.
    pub fn note(&mut self, centre: impl Spot, text: impl ToString) -> &mut Self {
        self.mark(Mark::Text {
            centre: self.place(centre),
            text: text.to_string(),
            size: NOTE_SIZE,
        })
    }

    /// Smaller text just to one side of a point.
    pub fn beside(&mut self, point: impl Spot, side: Side, text: impl ToString) -> &mut Self {
        let ((x, y), text) = (self.place(point), text.to_string());
        let reach = 7.0 + half_width(&text, NOTE_SIZE);
        let centre = match side {
            Side::Above => (x, y - 14.0),
            Side::Below => (x, y + 15.0),
            Side::Left => (x - reach, y),
            Side::Right => (x + reach, y),
        };
        self.mark(Mark::Text { centre, text, size: NOTE_SIZE })
    }

    /// A filled shape with a faint outline.
    pub(crate) fn tile(&mut self, corners: [(f64, f64); 4], fill: Fill) -> &mut Self {
        self.mark(Mark::Tile { points: self.on_page(corners), fill })
    }

    /// Whether a note is no wider than so many units.
    pub(crate) fn fits(&self, note: &str, width: f64) -> bool {
        2.0 * half_width(note, NOTE_SIZE) <= width * self.scale
    }

    fn mark(&mut self, mark: Mark) -> &mut Self {
        self.marks.push(mark);
        self
    }

    fn place(&self, spot: impl Spot) -> (f64, f64) {
        let (x, y) = spot.xy();
        ((x + self.origin.0) * self.scale, -(y + self.origin.1) * self.scale)
    }

    fn on_page(&self, spots: impl IntoIterator<Item = impl Spot>) -> Vec<(f64, f64)> {
        spots.into_iter().map(|spot| self.place(spot)).collect()
    }
}

/// An estimate, since the reader's program chooses the font.
fn half_width(text: &str, size: f64) -> f64 {
    text.chars().count() as f64 * size * 0.27
}
