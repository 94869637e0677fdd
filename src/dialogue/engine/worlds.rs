//! A set of worlds, as one word for each strip of the tiles that it occupies.

use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, OnceLock};

use super::memory::{Held, MemoryInUse};

/// It is cheap to clone.
#[derive(Clone, Default)]
pub struct Worlds(Arc<Set>);

#[derive(Default)]
struct Set {
    patches: Vec<Patch>,
    count: u64,
    held: Held,
}

/// The worlds of a set that lie in one tile. If there are none, it has no words either.
/// Sets share a patch where they can, since fresh memory is slow to come by.
#[derive(Clone, Default)]
pub struct Patch {
    pub words: Arc<[u64]>,
    pub count: u64,
}

/// One row of one tile: 64 times the number of the tile, plus that of the strip within it.
pub type Strip = usize;

impl Patch {
    pub fn new(words: &[u64]) -> Patch {
        match words.iter().map(|word| u64::from(word.count_ones())).sum() {
            0 => Patch::default(),
            count => Patch { words: words.into(), count },
        }
    }

    fn keeping(&self, other: &Patch, keep: impl Fn(u64, u64) -> u64) -> Patch {
        let mut words = [0; 64];
        let pairs = self.words.iter().zip(other.words.iter());
        words.iter_mut().zip(pairs).for_each(|(word, (&ours, &theirs))| *word = keep(ours, theirs));
        match &words[..self.words.len()] {
            kept if kept == &*self.words => self.clone(),
            kept if kept == &*other.words => other.clone(),
            kept => Patch::new(kept),
        }
    }

    pub fn bytes(&self) -> u64 {
        /// What `Arc` and the allocator add to each block.
        const HEADER: usize = 40;
        (size_of::<Patch>() + size_of_val(&*self.words) + HEADER * self.words.len().min(1)) as u64
    }
}

impl Worlds {
    pub(super) fn new(patches: Vec<Patch>, account: &MemoryInUse) -> Self {
        let count = patches.iter().map(|patch| patch.count).sum();
        let held = account.hold(patches.iter().map(Patch::bytes).sum());
        Worlds(Arc::new(Set { patches, count, held }))
    }

    pub fn count(&self) -> u64 {
        self.0.count
    }

    pub fn is_empty(&self) -> bool {
        self.count() == 0
    }

    pub fn within(&self, others: &Worlds) -> Worlds {
        self.beside(others, |ours, theirs| ours.keeping(theirs, |a, b| a & b))
    }

    pub fn without(&self, others: &Worlds) -> Worlds {
        self.beside(others, |ours, theirs| match theirs.count {
            0 => ours.clone(),
            _ => ours.keeping(theirs, |a, b| a & !b),
        })
    }

    fn beside(&self, others: &Worlds, sift: impl Fn(&Patch, &Patch) -> Patch) -> Worlds {
        let pairs = self.patches().iter().zip(others.patches());
        let patches = pairs.map(|(a, b)| if a.count == 0 { a.clone() } else { sift(a, b) });
        Worlds::new(patches.collect(), &self.0.held.account)
    }

    /// The set of just one of these worlds, always the same one, if there is any.
    pub fn first(&self) -> Option<Worlds> {
        let tile = self.tiles().next()?;
        let words = &self.patches()[tile].words;
        let strip = words.iter().position(|&word| word != 0)?;
        let marks = Marks::on(self);
        marks.add(64 * tile + strip, 1 << words[strip].trailing_zeros());
        Some(marks.into_worlds())
    }

    /// One for each tile of the space.
    pub(super) fn patches(&self) -> &[Patch] {
        &self.0.patches
    }

    /// The tiles that hold any of these worlds.
    pub(super) fn tiles(&self) -> impl Iterator<Item = usize> {
        (0..self.patches().len()).filter(|&tile| self.patches()[tile].count > 0)
    }

    #[inline]
    pub(super) fn word(&self, strip: Strip) -> u64 {
        *self.patches()[strip / 64].words.get(strip % 64).unwrap_or(&0)
    }
}

/// Some worlds of a set, as several threads pick them out.
pub struct Marks<'a> {
    among: &'a Worlds,
    patches: Vec<OnceLock<Vec<AtomicU64>>>,
}

impl<'a> Marks<'a> {
    pub fn on(among: &'a Worlds) -> Self {
        Marks { among, patches: among.patches().iter().map(|_| OnceLock::new()).collect() }
    }

    #[inline]
    pub fn add(&self, strip: Strip, worlds: u64) {
        let blank = || self.among.patches()[strip / 64].words.iter().map(|_| 0.into()).collect();
        if worlds != 0 {
            self.patches[strip / 64].get_or_init(blank)[strip % 64]
                .fetch_or(worlds, Ordering::Relaxed);
        }
    }

    pub fn into_worlds(self) -> Worlds {
        let patch = |words: OnceLock<Vec<AtomicU64>>| {
            let words = words.into_inner().unwrap_or_default();
            Patch::new(&words.into_iter().map(AtomicU64::into_inner).collect::<Vec<_>>())
        };
        Worlds::new(self.patches.into_iter().map(patch).collect(), &self.among.0.held.account)
    }
}

/// The places of a word's set bits, lowest first.
#[inline]
pub fn ones(mut word: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let place = (word != 0).then(|| word.trailing_zeros() as usize % 64);
        word &= word.wrapping_sub(1);
        place
    })
}

/// A word whose lowest `count` bits are set, or all of them.
pub fn lowest(count: u64) -> u64 {
    if count >= 64 { u64::MAX } else { (1 << count) - 1 }
}
