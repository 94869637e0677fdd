//! Counts the bytes that sets of worlds and dictionaries take, to keep a dialogue within its limit
//! on memory.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use super::space::Space;
use crate::dialogue::error::{Error, Result};

/// Between one question and the next, no more than this many new sets of worlds are made.
const SPARE_SETS: u64 = 3;

/// What a tile takes: itself, and its place in a question's plan.
const TILE_BYTES: u64 = 96;

/// The most that an entry of a hash table takes for each of its bytes: a table may be less than
/// half full, and has its old self beside it while it grows.
const HASH_TABLE_SLACK: u64 = 4;

/// How many bytes are held, by all who share the account.
#[derive(Clone, Default)]
pub struct MemoryInUse(Arc<AtomicU64>);

/// Bytes that count against an account until this is dropped.
#[derive(Default)]
pub struct Held {
    pub account: MemoryInUse,
    pub bytes: u64,
}

impl MemoryInUse {
    pub fn hold(&self, bytes: u64) -> Held {
        self.0.fetch_add(bytes, Ordering::Relaxed);
        Held { account: self.clone(), bytes }
    }

    pub fn held(&self) -> u64 {
        self.0.load(Ordering::Relaxed)
    }
}

impl Drop for Held {
    fn drop(&mut self) {
        self.account.0.fetch_sub(self.bytes, Ordering::Relaxed);
    }
}

/// The most bytes that one entry of this type takes in a hash table.
pub const fn entry_bytes<T>() -> u64 {
    HASH_TABLE_SLACK * size_of::<T>() as u64
}

/// What a finished hash table takes. An eighth of it stays empty, and each place has a byte besides.
pub fn table_bytes<T>(capacity: usize) -> u64 {
    (capacity * 8 / 7 * (size_of::<T>() + 1)) as u64
}

impl Space {
    /// The bytes that the limit on memory leaves for tables.
    pub(super) fn room(&self) -> Result<u64> {
        let taken = self.account.held()
            + SPARE_SETS * self.set_bytes
            + TILE_BYTES * self.tiles.len() as u64;
        let room = self.limits.memory_bytes().checked_sub(taken);
        room.ok_or_else(|| self.limits.too_much_memory("there are too many worlds to remember"))
    }

    /// How many entries a dictionary has room for.
    pub(super) fn most_entries(&self) -> Result<u64> {
        Ok(self.room()? / entry_bytes::<[i64; 2]>())
    }

    pub(super) fn too_many_values(&self) -> Error {
        self.limits.too_much_memory("there are too many different values to tell apart")
    }
}
