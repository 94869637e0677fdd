//! Exact linear algebra on small arrays. What is undefined, or too large, has no value.

use itertools::{Itertools, iproduct};

use crate::arithmetic::rounding::in_decimals;
use crate::exact::Number;
use crate::notation::Precision;

const MOST_ENTRIES: usize = 100;
const MOST_BITS: u64 = 1_000;

#[derive(Clone, Copy, PartialEq)]
pub enum Form {
    Scalar,
    /// It serves as a row or as a column.
    Tuple,
    Matrix,
}

#[derive(Clone)]
pub struct Array {
    pub form: Form,
    pub columns: usize,
    /// Row by row.
    pub entries: Vec<Number>,
    /// How each entry is printed. It is empty for the result of an operation.
    pub precisions: Vec<Option<Precision>>,
    pub is_worked: bool,
}

fn inner_product<'a>(pairs: impl Iterator<Item = (&'a Number, &'a Number)>) -> Number {
    pairs.fold(0.into(), |total: Number, (a, b)| total + a * b)
}

impl Array {
    pub fn new(form: Form, columns: usize, entries: Vec<Number>) -> Option<Self> {
        let is_simple = |entry: &Number| {
            entry.bits() <= MOST_BITS
                && matches!(entry, Number::Exact(real) if real.root_count() <= 3)
        };
        ((1..=MOST_ENTRIES).contains(&entries.len()) && entries.iter().all(is_simple))
            .then_some(Self { form, columns, entries, precisions: Vec::new(), is_worked: true })
    }

    pub fn scalar(value: Number) -> Option<Self> {
        Self::new(Form::Scalar, 1, vec![value])
    }

    fn rows(&self) -> usize {
        self.entries.len() / self.columns
    }

    pub fn is_vector(&self) -> bool {
        self.entries.len() > 1 && (self.columns == 1 || self.rows() == 1)
    }

    pub fn has_shape_of(&self, other: &Self) -> bool {
        let has_tuple = self.form == Form::Tuple || other.form == Form::Tuple;
        self.entries.len() == other.entries.len()
            && (self.columns == other.columns || has_tuple && self.is_vector() && other.is_vector())
    }

    /// Whether it may be a permutation, as a cycle or in two rows.
    pub fn is_permutation(&self) -> bool {
        let is_shuffle = |row: &[Number]| (1..=row.len() as i32).all(|n| row.contains(&n.into()));
        self.entries.chunks(self.columns).all(is_shuffle)
    }

    pub fn scaled(&self, factor: &Number) -> Option<Self> {
        Self::new(self.form, self.columns, self.entries.iter().map(|x| x * factor).collect())
    }

    pub fn plus(&self, other: &Self) -> Option<Self> {
        self.has_shape_of(other).then_some(())?;
        let sums = self.entries.iter().zip(&other.entries).map(|(a, b)| a + b);
        Self::new(self.form, self.columns, sums.collect())
    }

    pub fn times(&self, other: &Self) -> Option<Self> {
        let (form, columns) = match (self.form, other.form) {
            (Form::Scalar, _) => return other.scaled(&self.entries[0]),
            (_, Form::Scalar) => return self.scaled(&other.entries[0]),
            (Form::Tuple, Form::Tuple) => return None,
            (_, Form::Tuple) => (Form::Tuple, 1),
            (form, _) => (form, other.columns),
        };
        (other.entries.len() == self.columns * columns).then_some(())?;
        let entries = iproduct!(self.entries.chunks(self.columns), 0..columns)
            .map(|(row, j)| {
                inner_product(row.iter().zip(other.entries[j..].iter().step_by(columns)))
            })
            .collect_vec();
        match entries.len() {
            1 => Self::new(Form::Scalar, 1, entries),
            length => Self::new(form, if form == Form::Tuple { length } else { columns }, entries),
        }
    }

    pub fn dot(&self, other: &Self) -> Option<Self> {
        (self.entries.len() == other.entries.len()).then_some(())?;
        Self::scalar(inner_product(self.entries.iter().zip(&other.entries)))
    }

    pub fn cross(&self, other: &Self) -> Option<Self> {
        let (a, b) = (&self.entries, &other.entries);
        (a.len() == 3 && b.len() == 3).then_some(())?;
        (!self.is_permutation() || !other.is_permutation()).then_some(())?;
        let entries = [(1, 2), (2, 0), (0, 1)].map(|(i, j)| &a[i] * &b[j] + &a[j] * &b[i] * -1);
        Self::new(self.form, self.columns, entries.into())
    }

    pub fn transposed(&self) -> Option<Self> {
        let entries = iproduct!(0..self.columns, 0..self.rows())
            .map(|(j, i)| self.entries[i * self.columns + j].clone());
        Self::new(Form::Matrix, self.rows(), entries.collect())
    }

    pub fn power(&self, exponent: i32) -> Option<Self> {
        (self.rows() == self.columns && (1..=64).contains(&exponent.unsigned_abs()))
            .then_some(())?;
        let base = if exponent < 0 { self.eliminate()?.1? } else { self.scaled(&1.into())? };
        (1..exponent.abs()).try_fold(base.clone(), |power, _| power.times(&base))
    }

    pub fn determinant(&self) -> Option<Self> {
        Self::scalar(self.eliminate()?.0)
    }

    /// The determinant and any inverse, by Gauss–Jordan elimination beside the identity.
    fn eliminate(&self) -> Option<(Number, Option<Self>)> {
        let n = self.columns;
        (self.rows() == n).then_some(())?;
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
            let row = Self::new(Form::Tuple, 2 * n, rows[k].clone())?;
            let unit = row.scaled(&rows[k][k].recip()?)?.entries;
            for row in &mut rows {
                let factor = &row[k] * -1;
                *row = row.iter().zip(&unit).map(|(a, b)| b * &factor + a).collect();
            }
            rows[k] = unit;
        }
        let inverse = rows.iter().flat_map(|row| row[n..].to_vec()).collect();
        Some((determinant, Self::new(self.form, n, inverse)))
    }

    pub fn show(&self, has_decimals: bool) -> String {
        let entry = |x: &Number| if has_decimals { in_decimals(x, 6) } else { x.to_string() };
        let row = |row: &[Number]| row.iter().map(entry).join(", ");
        match self.form {
            Form::Scalar => row(&self.entries),
            Form::Tuple => format!("({})", row(&self.entries)),
            Form::Matrix => format!("[{}]", self.entries.chunks(self.columns).map(row).join("; ")),
        }
    }
}
