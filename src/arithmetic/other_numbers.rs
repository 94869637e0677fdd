//! Words that warn a rule that the numbers may not be the ordinary ones.

use itertools::Itertools;

use super::Passage;
use super::evidence::names_a_ring;
use super::sentence::has_any;
use crate::document::Block;

const FOR_ALL: &str = "mod modulo modulus ring field binary ℤ 𝔽";
const FOR_LETTERS: &str =
    "congruence group characteristic boolean xor nim matrix matrices permutation";
const FOR_PRIMES: &str = "gaussian residue residues base";
const FOR_VECTORS: &str = "Z GF gcd divisor divisors elliptic group boolean tropical permutation \
    permutations cycle cycles ideal ideals parity cipher projective homogeneous quaternion \
    quaternions hadamard elementwise entrywise";
/// In bytes, each way.
const NEAR: usize = 300;

/// Whether, after some text in lower case, letters may stand for something other than numbers.
pub fn may_be_other_numbers(text: &str) -> bool {
    has_any(text, FOR_ALL)
        || has_any(text, FOR_LETTERS)
        || text.contains(['ℤ', '𝔽'])
        || names_a_ring(text)
}

/// Whether a prime or a factor at some position may be of something other than the integers.
pub fn may_be_other_integers(passage: &Passage, block: &Block, at: usize) -> bool {
    let text = &passage.document.text;
    let start = text.ceil_char_boundary(at.saturating_sub(NEAR)).max(block.range.start);
    let near = &text[start..text.floor_char_boundary(at + NEAR).min(block.range.end)];
    near.contains("Z[") || has_any(near, FOR_ALL) || has_any(near, FOR_PRIMES)
}

/// Whether a pair in a passage may be a gcd, a point on a curve or a list of residues.
pub fn may_be_other_pairs(passage: &Passage) -> bool {
    let text = &passage.document.text;
    let listed = FOR_ALL.split(' ').chain(FOR_VECTORS.split(' ')).collect_vec();
    let words = |block: &&Block| text[block.range.clone()].split(|c: char| !c.is_alphabetic());
    let mut words = passage.blocks.iter().flat_map(words);
    // Z is a ring, and z is not.
    words.any(|word| listed.contains(&word) || listed.contains(&&*word.to_lowercase()))
}
