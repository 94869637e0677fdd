//! How much work a dialogue may ask for.

use super::Error;

/// The sizes past which a dialogue is refused.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Limits {
    /// Worlds at the start. The search for them, and the tables about them, are held in proportion.
    pub worlds: u64,
    /// Lines that `repeat` plays, in all.
    pub repeats: u64,
    /// Levels of brackets, knowledge, `not` and `repeat` inside one another. Each takes stack.
    pub nesting: usize,
}

impl Default for Limits {
    fn default() -> Self {
        Limits { worlds: 500_000_000, repeats: 100_000, nesting: 100 }
    }
}

impl Limits {
    /// Stack enough for a thread that reads and solves dialogues within these limits.
    pub(crate) fn stack_bytes(&self) -> usize {
        self.nesting.saturating_mul(32 << 10).saturating_add(8 << 20)
    }

    pub(crate) fn too_many_worlds(&self, what: &str) -> Error {
        let limit = self.worlds;
        Error::new(format!("{what} for the limit of {limit} worlds; raise it with --max-worlds"))
    }

    pub(crate) fn too_many_repeats(&self) -> Error {
        let limit = self.repeats;
        Error::new(format!(
            "this is past the limit of {limit} repeated lines; raise it with --max-repeats"
        ))
    }

    pub(crate) fn too_deep(&self) -> Error {
        let limit = self.nesting;
        Error::new(format!(
            "this is past the limit of {limit} levels of nesting; raise it with --max-nesting"
        ))
    }
}
