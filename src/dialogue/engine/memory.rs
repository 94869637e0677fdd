//! The account of the memory that sets of worlds and dictionaries take.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

/// The most that an entry of a hash table takes for each of its bytes: a table may be less than
/// half full, and has its old self beside it while it grows.
const HASH_TABLE_SLACK: u64 = 4;

/// How many bytes are held, by all who share the account.
#[derive(Clone, Default)]
pub struct Account(Arc<AtomicU64>);

/// Bytes that count against an account until this is dropped.
#[derive(Default)]
pub struct Held {
    pub account: Account,
    pub bytes: u64,
}

impl Account {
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
