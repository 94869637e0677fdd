//! Divides a question among the threads, in shares whose tables fit the cache and the memory.
//!
//! No cell's answer depends on another's. So the cells' numbers are cut into ranges, and each range
//! is answered alone, from the tiles whose bounds let them hold its cells.

use std::sync::OnceLock;

use itertools::Itertools;

use super::bounds::Bounds;
use super::memory::entry_bytes;
use super::program::Program;
use super::shares::{CellQuery, CellRange, Share};
use super::space::Space;
use super::strategy::Tables;
use crate::dialogue::error::Result;
use crate::threads::in_parallel;

/// A share is this many times as wide as one tile's cells, so that few tiles are walked for two.
const TILES_WIDE: u128 = 12;

/// A hash table is so much slower out of the cache that it pays to walk a tile for this many shares.
const HASHED_OVERLAP: u128 = 6;

/// A direct table may take this many bits for each world. A hash table would take about as many.
const BITS_PER_WORLD: u128 = 512;

/// A direct table this small is always cheap.
const FREE_BITS: u128 = 1 << 16;

/// A part too large for the memory is cut into at most this many for each thread, since each piece
/// may have to walk all its tiles. So what is refused does not depend on the threads.
const PIECES_PER_THREAD: u64 = 32;

/// What all the shares of a question have in common.
pub struct Plan<'a> {
    pub space: &'a Space,
    pub query: &'a CellQuery<'a>,
    pub program: Program,
    /// Bounds on the cells in each tile of the space.
    pub extents: Vec<Bounds>,
    /// The tiles with worlds, in the order of their cells, so that a table is swept from end to end.
    route: Vec<usize>,
    /// The bytes that each thread may take.
    room: u64,
    pub most_pieces: u64,
}

impl Space {
    /// Has each share of a question answered. Their tables take at most half of the `room`.
    pub(super) fn share_out(
        &self,
        query: &CellQuery,
        answer: impl Fn(&Share) -> Result<()> + Sync,
    ) -> Result<()> {
        if query.worlds.is_empty() {
            return Ok(());
        }
        let (plan, failure) = (Plan::new(self, query)?, OnceLock::new());
        let mut parts = plan.parts();
        while !parts.is_empty() && failure.get().is_none() {
            let leftovers = in_parallel(self.strategy.threads, &parts, |part| {
                let mut leftovers = Vec::new();
                if failure.get().is_none()
                    && let Some(share) = plan.share(part, &mut leftovers).transpose()
                    && let Err(error) = share.and_then(|share| answer(&share))
                {
                    failure.get_or_init(|| error);
                }
                leftovers
            });
            parts = leftovers.concat();
        }
        failure.into_inner().map_or(Ok(()), Err)
    }
}

impl<'a> Plan<'a> {
    fn new(space: &'a Space, query: &'a CellQuery) -> Result<Self> {
        let threads = space.strategy.threads.next_power_of_two() as u64;
        let (room, most_pieces) = (space.room()? / 2 / threads, PIECES_PER_THREAD * threads);
        let cell = Program::new(std::slice::from_ref(query.cell), &space.grid);
        let (mut extents, mut scratch) = (vec![Bounds::EITHER; space.tiles.len()], Vec::new());
        let mut route = query.worlds.tiles().collect_vec();
        for &tile in &route {
            extents[tile] = cell.bounds(&space.grid, &space.region(tile), &mut scratch);
        }
        route.sort_by_key(|&tile| extents[tile].middle());
        let program = Program::new(&query.terms(), &space.grid);
        Ok(Plan { space, query, program, extents, route, room, most_pieces })
    }

    /// Cuts the cells wherever both enough worlds and enough cells have gone by.
    fn parts(&self) -> Vec<CellRange> {
        let worlds = self.query.worlds;
        let mut rest = Bounds::covering(self.route.iter().map(|&tile| self.extents[tile]));
        let (mut cuts, mut count) = (Vec::new(), 0);
        for &tile in &self.route {
            let extent = self.extents[tile];
            let cells = Bounds { low: rest.low, high: extent.middle() };
            count += worlds.patches()[tile].count;
            if count >= self.space.job_size(worlds)
                && (rest.low..rest.high).contains(&cells.high)
                && cells.width() * u128::from(self.query.keys_per_cell)
                    >= TILES_WIDE * extent.width()
            {
                cuts.push(cells);
                (rest.low, count) = (cells.high + 1, 0);
            }
        }
        cuts.into_iter().chain([rest]).map(CellRange::from).collect()
    }

    /// The share that a part makes, unless it is better cut again. The rest goes to the leftovers.
    fn share(&self, part: &CellRange, leftovers: &mut Vec<CellRange>) -> Result<Option<Share<'_>>> {
        let CellQuery { worlds, keys_per_cell, slot_bits, cell_bits, .. } = *self.query;
        let strategy = self.space.strategy;
        let route = self.route.iter().copied();
        let route = route.filter(|&tile| self.extents[tile].meets(part.cells)).collect_vec();
        let count: u64 = route.iter().map(|&tile| worlds.patches()[tile].count).sum();
        let most_slots =
            |bits: u64| (self.room.saturating_mul(8) / bits).clamp(1, strategy.most_slots);

        let width = part.cells.width();
        let bits = width * u128::from(keys_per_cell) * u128::from(slot_bits);
        let most_cells =
            u128::from(most_slots(slot_bits + cell_bits.div_ceil(keys_per_cell)) / keys_per_cell);
        let direct = strategy.tables != Tables::Hashed
            && part.has_every_class()
            && bits <= FREE_BITS.max(BITS_PER_WORLD * u128::from(count))
            && width <= most_cells * u128::from(self.most_pieces);
        let widest = route.iter().map(|&tile| self.extents[tile].width()).max().unwrap_or(width);
        let pieces = match direct {
            true => width.div_ceil(most_cells),
            // Where one tile can reach the whole part, every piece would walk every tile.
            false if widest >= width => 1,
            false => (HASHED_OVERLAP * width / widest)
                .min((count / strategy.least_job).into())
                .min(width),
        };
        if pieces > 1 && part.has_every_class() {
            leftovers.extend(part.cells.pieces(pieces).map(CellRange::from));
            return Ok(None);
        }
        let mut share = Share::new(self, part.clone(), route);
        if !direct {
            share.number(
                most_slots(8 * entry_bytes::<[i64; 2]>() + slot_bits + cell_bits),
                leftovers,
            )?;
        }
        Ok(Some(share))
    }
}
