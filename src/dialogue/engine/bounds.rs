//! The range in which a term's values are sure to lie.

/// Both ends are included. A truth is 0 or 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Bounds {
    pub low: i64,
    pub high: i64,
}

impl Bounds {
    pub const EITHER: Bounds = Bounds { low: 0, high: 1 };

    pub fn exactly(value: i64) -> Self {
        Bounds { low: value, high: value }
    }

    /// The bounds of a truth that may be sure to hold, or sure to fail.
    pub fn truth(always: bool, never: bool) -> Self {
        Bounds { low: always.into(), high: (!never).into() }
    }

    /// The tightest bounds on some values, or zero if there are none.
    pub fn around(values: impl IntoIterator<Item = i64>) -> Self {
        let widen =
            |a: Bounds, b: Bounds| Bounds { low: a.low.min(b.low), high: a.high.max(b.high) };
        values.into_iter().map(Bounds::exactly).reduce(widen).unwrap_or(Bounds::exactly(0))
    }

    pub fn only(self) -> Option<i64> {
        (self.low == self.high).then_some(self.low)
    }

    /// How many values lie within.
    pub fn width(self) -> u128 {
        u128::from(self.high.abs_diff(self.low)) + 1
    }

    pub fn fits_u32(self) -> bool {
        self.low >= 0 && self.high <= u32::MAX.into()
    }
}
