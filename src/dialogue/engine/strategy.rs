//! The engine's choices of method. None changes a result, and tests force each to show it.

use crate::threads::CORES;

/// One choice of each kind.
#[derive(Clone, Copy, Debug)]
pub struct Strategy {
    /// How worlds are put into batches.
    pub evaluation: Evaluation,
    /// How observations are tallied.
    pub tables: Tables,
    /// Whether bounds may settle `where` for a whole region of the grid.
    pub prune: bool,
    /// The last variables become columns, until there are this many.
    pub least_columns: u64,
    /// A named term any deeper is replaced by a table of its values.
    pub deepest: usize,
    /// How many threads work at once. At least one.
    pub threads: usize,
    /// Fewer worlds than this are not worth handing to a thread.
    pub least_job: u64,
    /// No table of observations has more slots, whatever the memory would allow.
    pub most_slots: u64,
}

impl Default for Strategy {
    fn default() -> Self {
        Strategy {
            evaluation: Evaluation::Adaptive,
            tables: Tables::Adaptive,
            prune: true,
            least_columns: 48,
            deepest: 200,
            threads: *CORES,
            least_job: 1 << 17,
            most_slots: u32::MAX.into(),
        }
    }
}

/// How worlds are put into batches.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Evaluation {
    /// Each tile as its density suggests, or by lines where a term is linear.
    Adaptive,
    /// A strip of the grid at a time, survivors or not.
    Strips,
    /// Survivors only, from wherever they are.
    Gathered,
}

/// How observations are tallied.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tables {
    /// As their range suggests.
    Adaptive,
    /// Four to a byte, however few they are.
    Packed,
    /// Always renumbered through a hash table first.
    Hashed,
}
