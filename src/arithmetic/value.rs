//! The value of an expression, which may be a number or an array, with or without a unit; and the
//! arithmetic on such values.

use itertools::{Itertools, iproduct};
use num_traits::ToPrimitive;

use super::rounding::in_decimals;
use crate::exact::{Number, Rational, whole};
use crate::notation::{Dimension, Times};

const MOST_ENTRIES: usize = 100;
/// In an entry of an array.
const MOST_BITS: u64 = 1_000;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Shape {
    Number,
    /// The two values of something with a ±: with minus, and with plus.
    Either,
    /// It serves as a row or as a column.
    Tuple,
    /// With so many columns.
    Matrix(usize),
}

#[derive(Clone, Debug, PartialEq)]
pub struct Evaluated {
    pub shape: Shape,
    /// Row by row, in base units.
    pub entries: Vec<Number>,
    pub dimension: Dimension,
}

impl From<Number> for Evaluated {
    fn from(number: Number) -> Self {
        Self { shape: Shape::Number, entries: vec![number], dimension: Dimension::default() }
    }
}

fn inner_product<'a>(a: &[Number], b: impl Iterator<Item = &'a Number>) -> Number {
    a.iter().zip(b).fold(0.into(), |total: Number, (a, b)| total + a * b)
}

impl Evaluated {
    /// Nothing, if it is too large to work with.
    pub fn array(shape: Shape, entries: Vec<Number>) -> Option<Self> {
        let is_simple = |entry: &Number| {
            entry.bits() <= MOST_BITS && !matches!(entry, Number::Exact(it) if it.root_count() > 3)
        };
        let fits = entries.len() <= MOST_ENTRIES && entries.iter().all(is_simple);
        fits.then(|| Self { shape, entries, dimension: Dimension::default() })
    }

    /// Itself, if it is one number with no dimension.
    pub fn number(&self) -> Option<&Number> {
        (self.shape == Shape::Number && self.is_plain()).then(|| &self.entries[0])
    }

    pub fn is_plain(&self) -> bool {
        self.dimension == Dimension::default()
    }

    fn columns(&self) -> usize {
        if let Shape::Matrix(columns) = self.shape { columns } else { self.entries.len() }
    }

    fn is_vector(&self) -> bool {
        self.entries.len() > 1 && [1, self.entries.len()].contains(&self.columns())
    }

    pub fn has_shape_of(&self, other: &Self) -> bool {
        let has_tuple = [self.shape, other.shape].contains(&Shape::Tuple);
        self.entries.len() == other.entries.len()
            && (self.shape == other.shape || has_tuple && self.is_vector() && other.is_vector())
    }

    /// Whether it may be a permutation, as a cycle or in two rows.
    pub fn is_shuffle(&self) -> bool {
        let has_all = |row: &[Number]| (1..=row.len() as i32).all(|n| row.contains(&n.into()));
        self.entries.chunks(self.columns()).all(has_all)
    }

    /// Whether bounds allow the two to be equal.
    pub fn overlaps(&self, other: &Self) -> bool {
        let mut pairs = self.entries.iter().zip(&other.entries);
        self.has_shape_of(other) && pairs.all(|(a, b)| a.compare(b).is_none_or(|it| it.is_eq()))
    }

    pub fn scaled(mut self, factor: impl Into<Number>) -> Self {
        let factor = factor.into();
        self.entries.iter_mut().for_each(|entry| *entry = &*entry * &factor);
        self
    }

    pub fn plus(mut self, other: &Self) -> Option<Self> {
        let is_alike = self.has_shape_of(other) && self.dimension == other.dimension;
        self.entries.iter_mut().zip(&other.entries).for_each(|(a, b)| *a = &*a + b);
        is_alike.then_some(self)
    }

    pub fn times(self, other: Self, sign: Times) -> Option<Self> {
        let dimension = std::array::from_fn(|i| self.dimension[i] + other.dimension[i]);
        let (a, b) = (&self.entries, &other.entries);
        let are_vectors = self.is_vector() && self.has_shape_of(&other);
        let product = match (self.shape, other.shape, sign) {
            (_, Shape::Number, _) => self.scaled(&b[0]),
            (Shape::Number, ..) => other.scaled(&a[0]),
            (.., Times::Each('·')) if are_vectors => inner_product(a, b.iter()).into(),
            (.., Times::Each('×')) if are_vectors => {
                let is_meant = a.len() == 3 && !(self.is_shuffle() && other.is_shuffle());
                let entry = |(i, j): (usize, usize)| &a[i] * &b[j] - &a[j] * &b[i];
                Self::array(
                    self.shape,
                    is_meant.then(|| [(1, 2), (2, 0), (0, 1)].map(entry))?.into(),
                )?
            }
            // A star may multiply entry by entry.
            (Shape::Tuple, Shape::Tuple, _) | (.., Times::Each('*')) => return None,
            _ => self.matrix_product(&other)?,
        };
        Some(Self { dimension, ..product })
    }

    fn matrix_product(&self, other: &Self) -> Option<Self> {
        let (shape, columns) = match (self.shape, other.shape) {
            (Shape::Matrix(_), Shape::Matrix(columns)) => (other.shape, columns),
            (_, Shape::Matrix(columns)) => (Shape::Tuple, columns),
            _ => (Shape::Tuple, 1),
        };
        if other.entries.len() != self.columns() * columns {
            return None;
        }
        let entries = iproduct!(self.entries.chunks(self.columns()), 0..columns)
            .map(|(row, j)| inner_product(row, other.entries[j..].iter().step_by(columns)));
        Self::array(
            if self.entries.len() * columns == self.columns() { Shape::Number } else { shape },
            entries.collect(),
        )
    }

    /// The dimension of a power of it.
    pub fn dimension_to(&self, exponent: &Rational) -> Option<Dimension> {
        let mut dimension = self.dimension;
        for power in dimension.iter_mut().filter(|power| **power != 0) {
            *power = Some(exponent * whole(*power)).filter(Rational::is_integer)?.to_i8()?.into();
        }
        Some(dimension)
    }

    pub fn transposed(&self) -> Option<Self> {
        let (columns, rows) = (self.columns(), self.entries.len() / self.columns());
        let entries = iproduct!(0..columns, 0..rows).map(|(j, i)| &self.entries[i * columns + j]);
        Self::array(Shape::Matrix(rows), entries.cloned().collect())
    }

    pub fn matrix_power(&self, exponent: i8) -> Option<Self> {
        let (_, inverse) = self.eliminate().filter(|_| exponent != 0)?;
        let base = if exponent < 0 { inverse? } else { self.clone() };
        (1..exponent.unsigned_abs()).try_fold(base.clone(), |power, _| power.matrix_product(&base))
    }

    /// The determinant and any inverse, by Gauss–Jordan elimination beside the identity.
    pub fn eliminate(&self) -> Option<(Number, Option<Self>)> {
        let n = Some(self.columns())
            .filter(|n| self.shape == Shape::Matrix(*n) && self.entries.len() == n * n)?;
        let widened = |(i, row): (usize, &[Number])| {
            row.iter().cloned().chain((0..n).map(|j| i32::from(i == j).into())).collect_vec()
        };
        let mut rows = self.entries.chunks(n).enumerate().map(widened).collect_vec();
        let mut determinant = Number::from(1);
        for k in 0..n {
            let Some(pivot) = (k..n).find(|&i| rows[i][k] != Number::from(0)) else {
                return Some((0.into(), None));
            };
            rows.swap(k, pivot);
            determinant = determinant * &rows[k][k] * if pivot == k { 1 } else { -1 };
            let unit =
                Self::array(Shape::Tuple, rows[k].clone())?.scaled(rows[k][k].recip()?).entries;
            for row in &mut rows {
                *row = row.iter().zip(&unit).map(|(a, b)| a - b * &row[k]).collect();
            }
            rows[k] = unit;
        }
        let inverse = rows.iter().flat_map(|row| row[n..].to_vec()).collect();
        Some((determinant, Self::array(self.shape, inverse)))
    }

    /// With so many decimal places, or else exactly.
    pub fn show(&self, places: Option<u32>) -> String {
        let entry = |x: &Number| places.map_or_else(|| x.to_string(), |it| in_decimals(x, it));
        let row = |row: &[Number]| row.iter().map(entry).join(", ");
        match self.shape {
            Shape::Number => row(&self.entries),
            Shape::Either => self.entries.iter().map(entry).join(" ± "),
            Shape::Tuple => format!("({})", row(&self.entries)),
            Shape::Matrix(columns) => {
                format!("[{}]", self.entries.chunks(columns).map(row).join("; "))
            }
        }
    }
}
