//! The limits on a dialogue's worlds, memory, repeats and depth, and the errors for passing them.

use super::Error;

/// The sizes past which a dialogue is refused.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Limits {
    /// Worlds at the start. The search for them is held in proportion.
    pub worlds: u64,
    /// Lines that `repeat` plays, in all.
    pub repeats: u64,
    /// Levels of brackets, knowledge, `not` and `repeat` inside one another. Each takes stack.
    pub nesting: usize,
    /// Mebibytes for sets of worlds and for tables. By default it is 1024, or more in proportion
    /// if the limit on worlds is raised.
    pub memory: Option<u64>,
}

impl Default for Limits {
    fn default() -> Self {
        Limits { worlds: 500_000_000, repeats: 100_000, nesting: 100, memory: None }
    }
}

impl Limits {
    /// Stack enough for a thread that reads and solves dialogues within these limits.
    pub(crate) fn stack_bytes(&self) -> usize {
        self.nesting.saturating_mul(32 << 10).saturating_add(8 << 20)
    }

    pub(crate) fn mebibytes(&self) -> u64 {
        let by_default = Limits::default().worlds;
        self.memory.unwrap_or(self.worlds.div_ceil(by_default).max(1).saturating_mul(1024))
    }

    pub(crate) fn memory_bytes(&self) -> u64 {
        self.mebibytes().saturating_mul(1 << 20)
    }

    pub(crate) fn too_much_memory(&self, what: &str) -> Error {
        let limit = self.mebibytes();
        Error::new(format!("{what} within the limit of {limit} MiB; raise it with --max-memory"))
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
