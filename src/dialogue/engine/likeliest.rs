//! Evaluates `likeliest`: the value that occurs in more worlds of a cell than any other.

use std::cmp::Ordering;
use std::sync::Mutex;

use foldhash::HashMap;
use itertools::Itertools;

use super::arithmetic::Arithmetic;
use super::machine::{Machine, all_lanes};
use super::memory::entry_bytes;
use super::shares::{CellQuery, Share};
use super::space::Space;
use super::term::{Dictionary, Operation, Term};
use super::worlds::{Worlds, ones};
use crate::dialogue::error::Result;

/// A value, as a tag and a number.
type Pair = [i64; 2];

/// The value that has most worlds of a cell so far, unless two have as many.
#[derive(Clone, Copy, Default)]
struct Leader {
    value: Option<Pair>,
    worlds: u64,
}

impl Space {
    /// The pair that occurs, as any of the candidates, in more worlds of the cell than any other
    /// does. On a tie it is `tied`.
    pub fn likeliest(
        &self,
        worlds: &Worlds,
        view: &[Term],
        candidates: &[[Term; 2]],
        tied: Pair,
    ) -> Result<[Term; 2]> {
        let values = self.keys(worlds, &candidates.iter().map(|it| it.to_vec()).collect_vec())?;
        let (cells, values, keys_per_cell) =
            self.digits(worlds, vec![self.key(worlds, view)?], values)?;
        let cell = &cells[0];
        let first = cell.apply(Arithmetic::Multiply, &Term::number(keys_per_cell as i64));
        let keys = &values.iter().map(|value| first.apply(Arithmetic::Add, value)).collect_vec();
        let others = candidates.as_flattened();
        let (slot_bits, cell_bits) = (u64::BITS.into(), 8 * entry_bytes::<(i64, Leader)>());
        let query = CellQuery { worlds, cell, keys, keys_per_cell, others, slot_bits, cell_bits };

        // Each winner becomes an entry in two dictionaries.
        let most_winners = self.most_entries()? / 2;
        let winners: Mutex<Vec<(i64, Pair)>> = Mutex::default();
        self.share_out(&query, |share| {
            let leaders = leaders(worlds, share);
            let mut winners = winners.lock().expect("no thread panics");
            winners.extend(leaders.into_iter().filter_map(|(cell, it)| Some((cell, it.value?))));
            if winners.len() as u64 > most_winners { Err(self.too_many_values()) } else { Ok(()) }
        })?;

        let winners = winners.into_inner().expect("no thread panics");
        Ok([0, 1].map(|half| {
            let lead = |(cell, value): &(i64, Pair)| (*cell, value[half] - tied[half]);
            let leads: Dictionary = winners.iter().map(lead).collect();
            let lead = cell.unary(Operation::look_up(leads, &self.account));
            lead.apply(Arithmetic::Add, &Term::number(tied[half]))
        }))
    }
}

/// The leader of each cell of a share.
fn leaders(worlds: &Worlds, share: &Share) -> HashMap<i64, Leader> {
    let mut counts = vec![0u64; share.slots()];
    share.walk(worlds, |batch, slots| {
        ones(slots.live & !repeats(batch, slots.key)).for_each(|lane| counts[slots.of(lane)] += 1);
    });
    let mut leaders: HashMap<i64, Leader> = HashMap::default();
    share.walk(worlds, |batch, slots| {
        let [tags, numbers] = [0, 1].map(|half| share.other(batch, 2 * slots.key + half));
        for lane in ones(slots.live) {
            // Taking the count leaves none for the value's other worlds, so it stands only once.
            let worlds = std::mem::take(&mut counts[slots.of(lane)]);
            if worlds > 0 {
                let leader = leaders.entry(CellQuery::cells(batch)[lane]).or_default();
                match worlds.cmp(&leader.worlds) {
                    Ordering::Greater => {
                        *leader = Leader { value: Some([tags[lane], numbers[lane]]), worlds }
                    }
                    Ordering::Equal => leader.value = None,
                    Ordering::Less => {}
                }
            }
        }
    });
    leaders
}

/// The worlds in which a candidate is the same as an earlier one.
fn repeats(batch: &Machine, candidate: usize) -> u64 {
    let ours = CellQuery::keys(batch, candidate);
    (0..candidate)
        .map(|earlier| CellQuery::keys(batch, earlier))
        .fold(0, |repeats, theirs| repeats | all_lanes(|lane| ours[lane] == theirs[lane]))
}
