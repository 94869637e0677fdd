//! No. 51, The Secret Lock.
//!
//! Three dials spell a word, in some order. They have no vowel but Y, which leaves few to try.

use std::collections::BTreeSet;

use verify::prelude::*;

#[derive(Parser)]
pub struct SecretLock {}

const DIALS: [&str; 3] = ["CPQBTVWXYZ", "BCDFKTMNYZ", "BDMNPQKTVW"];
const VOWELS: [char; 6] = ['A', 'E', 'I', 'O', 'U', 'Y'];

impl Puzzle for SecretLock {
    const TITLE: &str = "The Secret Lock";
    const NUMBER: Option<u32> = Some(51);
    const KNOWN: &[Known] = &[Known::fact("", "settings", "1000")];

    fn solve(&self) -> Result<Report> {
        let settings = DIALS.map(str::chars).into_iter().multi_cartesian_product().collect_vec();
        let orders = settings.iter().flat_map(|letters| letters.iter().permutations(3));
        let dialled: BTreeSet<String> = orders.map(String::from_iter).collect();
        let sayable = dialled.iter().filter(|word| word.contains(VOWELS)).collect_vec();
        let middle = sayable.iter().filter(|word| word[1..].starts_with(VOWELS));
        let lines = middle.chunk_by(|word| &word[..1]);
        let lines = lines.into_iter().map(|(_, mut words)| words.join(" ")).collect_vec();

        // Letters can have a dial each unless some of them are confined to too few dials.
        let spellings = iproduct!('A'..='Z', 'A'..='Z', 'A'..='Z').map(<[char; 3]>::from);
        let again =
            spellings.filter(|word| word.iter().any(|c| VOWELS.contains(c))).filter(|word| {
                let dials = |some: &[char]| DIALS.iter().filter(|dial| dial.contains(some)).count();
                word.iter().copied().powerset().all(|some| dials(&some) >= some.len())
            });
        Ok(Report::by("reading every setting in every order")
            .answer("spellings", sayable.len())
            .worded(
                "{spellings} [spellings] have a vowel or Y, and Dudeney's word among them is PYX",
            )
            .fact("settings", settings.len())
            .fact("spellings with a vowel or Y", sayable.iter().join(" "))
            .list("spellings with Y in the middle", lines)
            .found_again("fitting every spelling to the dials", "spellings", again.count())
            .holds("PYX can be dialled", dialled.contains("PYX"))
            .holds("CWM, which has no vowel or Y, can be dialled", dialled.contains("CWM"))
            .not_computed("which of the spellings is a word", "that is for a dictionary"))
    }
}

puzzle!(SecretLock);
