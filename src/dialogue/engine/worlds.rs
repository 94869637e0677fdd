//! A set of worlds, as one word for each strip of a space.

#[derive(Clone, Default)]
pub struct Worlds {
    pub(super) words: Vec<u64>,
    count: u64,
}

impl Worlds {
    pub(super) fn new(words: Vec<u64>) -> Self {
        let count = words.iter().map(|word| u64::from(word.count_ones())).sum();
        Worlds { words, count }
    }

    pub fn count(&self) -> u64 {
        self.count
    }

    pub fn is_empty(&self) -> bool {
        self.count == 0
    }

    pub fn within(&self, others: &Worlds) -> Worlds {
        Worlds::new(self.words.iter().zip(&others.words).map(|(a, b)| a & b).collect())
    }

    pub fn without(&self, others: &Worlds) -> Worlds {
        Worlds::new(self.words.iter().zip(&others.words).map(|(a, b)| a & !b).collect())
    }

    /// The set of just one of these worlds, always the same one, if there is any.
    pub fn first(&self) -> Option<Worlds> {
        let strip = self.words.iter().position(|&word| word != 0)?;
        let mut words = vec![0; self.words.len()];
        words[strip] = 1 << self.words[strip].trailing_zeros();
        Some(Worlds { words, count: 1 })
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
