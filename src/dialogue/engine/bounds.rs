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
        Bounds::covering(values.into_iter().map(Bounds::exactly))
    }

    /// The tightest bounds that cover all of some others, or zero if there are none.
    pub fn covering(others: impl IntoIterator<Item = Bounds>) -> Self {
        let widen =
            |a: Bounds, b: Bounds| Bounds { low: a.low.min(b.low), high: a.high.max(b.high) };
        others.into_iter().reduce(widen).unwrap_or(Bounds::exactly(0))
    }

    pub fn covers(self, other: Bounds) -> bool {
        self.low <= other.low && other.high <= self.high
    }

    pub fn meets(self, other: Bounds) -> bool {
        self.low <= other.high && other.low <= self.high
    }

    pub fn middle(self) -> i64 {
        self.low.midpoint(self.high)
    }

    /// The same values, in so many even pieces. There must be a value for each.
    pub fn pieces(self, count: u128) -> impl Iterator<Item = Bounds> {
        let start =
            move |piece: u128| i128::from(self.low) + (self.width() * piece / count) as i128;
        (0..count).map(move |at| Bounds { low: start(at) as i64, high: (start(at + 1) - 1) as i64 })
    }

    pub fn only(self) -> Option<i64> {
        (self.low == self.high).then_some(self.low)
    }

    /// How many values lie within.
    pub fn width(self) -> u128 {
        u128::from(self.high.abs_diff(self.low)) + 1
    }

    /// The bounds of a result that could overflow are clamped to an extreme.
    pub fn is_unclamped(self) -> bool {
        self.low > i64::MIN && self.high < i64::MAX
    }

    pub fn fits_u32(self) -> bool {
        self.low >= 0 && self.high <= u32::MAX.into()
    }
}
