//! The Tapiser's second method. Lay the square on the cloth twice, for the two large pieces. The
//! cells then fall into chains, and the small piece must take a cell from each chain of odd length.

use std::collections::BTreeSet;

use verify::{prelude::*, toolbox::*};

use super::Cut;

/// The square laid on the cloth. It pairs off nodes: first come the cloth's cells, then the square's.
type Overlay = Vec<Option<usize>>;
/// Nodes that the large pieces' overlays link by turns, each with the piece that links it onward.
type Chain = Vec<(usize, usize)>;

/// The smallest piece, the other two, and the number of best cuts.
pub fn by_chains(cloth: &[Cell], side: i32) -> Option<[usize; 3]> {
    let n = cloth.len();
    let mut overlays = [Vec::new(), Vec::new()];
    for laid in overlaps(cloth, &Board::square(side).cells().collect_vec(), Symmetry::turns()) {
        let overlay: Overlay = laid.to.iter().map(|&to| Some(n + to?)).chain(laid.from).collect();
        let (size, Cell(down, right)) = (laid.to.iter().flatten().count(), laid.shift);
        let is_upright = laid.way.of(Cell(0, 1)) == Cell(0, 1);
        overlays[(down + right).rem_euclid(2) as usize].push((overlay, size, is_upright));
    }
    let beside = cloth
        .iter()
        .map(|cell| cloth.iter().positions(|next| cell.sides().contains(next)).collect())
        .collect_vec();
    // Each pair of overlays for the large pieces, with a size that the small one must reach.
    let mut pairs = Vec::new();
    for all in &overlays {
        for (a, wide, _) in all.iter().filter(|a| a.2) {
            let bare = a.iter().positions(Option::is_none).collect_vec();
            for (b, ..) in all.iter().filter(|b| b.1 <= *wide && wide + b.1 + n / 3 >= n) {
                pairs.push((bare.iter().filter(|&&v| b[v].is_none()).count() / 2, [a, b], all));
            }
        }
    }
    (1..=n / 3).find_map(|small| {
        let mut cuts = BTreeSet::new();
        for (owed, large, all) in pairs.iter_mut().filter(|pair| pair.0 <= small) {
            let mut growth = Growth::new(cloth, &beside, *large);
            *owed = growth.surplus.iter().filter(|&&surplus| surplus > 0).count();
            if *owed <= small {
                growth.try_all(all, small, &mut cuts);
            }
        }
        (!cuts.is_empty()).then_some([small, n - small, cuts.len()])
    })
}

/// The large pieces pair off neighbours in a chain, so the small one must take up any surplus.
struct Growth<'a> {
    cloth: &'a [Cell],
    beside: &'a [Vec<usize>],
    large: [&'a Overlay; 2],
    chains: Vec<Chain>,
    chain_of: Vec<usize>,
    /// For each chain, its cells of the cloth less its cells of the square.
    surplus: Vec<i32>,
    taken: Vec<bool>,
    seen: Vec<bool>,
}

impl<'a> Growth<'a> {
    fn new(cloth: &'a [Cell], beside: &'a [Vec<usize>], large: [&'a Overlay; 2]) -> Self {
        let n = cloth.len();
        let (mut chains, mut chain_of, mut surplus) =
            (Vec::new(), vec![usize::MAX; 2 * n], Vec::new());
        let ends = (0..2 * n).filter(|&node| large[0][node].is_none() || large[1][node].is_none());
        for start in ends.chain(0..n) {
            let (mut chain, mut next) = (Vec::new(), Some(start));
            let mut piece = usize::from(large[0][start].is_none());
            while let Some(node) = next.filter(|&node| chain_of[node] == usize::MAX) {
                chain_of[node] = chains.len();
                chain.push((node, piece));
                (next, piece) = (large[piece][node], 1 - piece);
            }
            if !chain.is_empty() {
                surplus.push(chain.iter().map(|link| if link.0 < n { 1 } else { -1 }).sum());
                chains.push(chain);
            }
        }
        let (taken, seen) = (vec![false; 2 * n], vec![false; n]);
        Self { cloth, beside, large, chains, chain_of, surplus, taken, seen }
    }

    /// The small piece must touch every odd chain, so it may be grown from the shortest.
    fn try_all(
        &mut self,
        overlays: &[(Overlay, usize, bool)],
        small: usize,
        cuts: &mut BTreeSet<Cut>,
    ) {
        let odd = self.chains.iter().filter(|chain| chain.len() % 2 == 1);
        let odd = odd.map(|chain| chain.iter().step_by(2).map(|link| link.0).collect_vec());
        let odd = odd.sorted_by_key(Vec::len).collect_vec();
        let seeds = odd.first().cloned().unwrap_or_else(|| (0..self.cloth.len()).collect());
        for (c, ..) in overlays {
            if odd.iter().all(|chain| chain.iter().any(|&node| c[node].is_some())) {
                self.seen.fill(false);
                for seed in seeds.iter().filter_map(|&node| Some(node.min(c[node]?))) {
                    self.seen[seed] = true;
                    self.grow(c, vec![seed], small, odd.len() / 2, cuts);
                }
            }
        }
    }

    /// Redelmeier's method meets each shape once. It adds `left` cells, and must add `owed`.
    fn grow(
        &mut self,
        c: &Overlay,
        mut untried: Vec<usize>,
        left: usize,
        owed: usize,
        cuts: &mut BTreeSet<Cut>,
    ) {
        if left == 0 {
            return self.finish(cuts);
        }
        while let Some(cell) = untried.pop() {
            let Some(place) = c[cell] else { continue };
            let (from, to) = (self.chain_of[cell], self.chain_of[place]);
            let paid = usize::from(self.surplus[from] > 0);
            self.surplus[from] -= 1;
            let owed = owed - paid + usize::from(self.surplus[to] >= 0);
            self.surplus[to] += 1;
            if owed < left {
                let mut fresh = self.beside[cell].clone();
                fresh.retain(|&next| !self.seen[next]);
                fresh.iter().for_each(|&next| self.seen[next] = true);
                (self.taken[cell], self.taken[place]) = (true, true);
                self.grow(c, [&untried[..], &fresh].concat(), left - 1, owed, cuts);
                (self.taken[cell], self.taken[place]) = (false, false);
                fresh.iter().for_each(|&next| self.seen[next] = false);
            }
            self.surplus[from] += 1;
            self.surplus[to] -= 1;
        }
    }

    /// Pairs off what is left of a chain, from its first node or, round a ring, from its second.
    fn pair_off(&self, chain: &Chain, skip: usize) -> Option<Vec<(Cell, usize)>> {
        let mut rest =
            chain[skip..].iter().chain(&chain[..skip]).filter(|link| !self.taken[link.0]);
        let mut cells = Vec::new();
        while let Some(&(node, piece)) = rest.next() {
            let other = self.large[piece][node]
                .filter(|&other| rest.next().is_some_and(|link| link.0 == other))?;
            cells.push((self.cloth[node.min(other)], piece));
        }
        Some(cells)
    }

    fn finish(&self, cuts: &mut BTreeSet<Cut>) {
        let ways = |chain| {
            let ways = (0..2)
                .filter_map(|skip| self.pair_off(chain, skip))
                .map(BTreeSet::from_iter)
                .dedup()
                .collect_vec();
            (!ways.is_empty()).then_some(ways)
        };
        if let Some(ways) = self.chains.iter().map(ways).collect() {
            let small =
                self.cloth.iter().zip(&self.taken).filter(|cell| *cell.1).map(|cell| *cell.0);
            share(ways, &small.collect(), cuts);
        }
    }
}

/// Settles the rings one by one, for as long as both large pieces can still hang together.
fn share(
    mut ways: Vec<Vec<BTreeSet<(Cell, usize)>>>,
    small: &BTreeSet<Cell>,
    cuts: &mut BTreeSet<Cut>,
) {
    let mut cut = Cut::from([small.clone()]);
    for piece in 0..2 {
        let cells = |most| {
            let links = ways.iter().filter(move |ways| ways.len() <= most).flatten().flatten();
            links.filter(|link| link.1 == piece).map(|link| link.0)
        };
        let is_whole = |region: &BTreeSet<Cell>| cells(1).all(|cell| region.contains(&cell));
        let Some(region) = regions(cells(2)).into_iter().find(is_whole) else { return };
        cut.insert(region);
    }
    let Some(ring) = ways.iter().position(|ways| ways.len() > 1) else { return cuts.extend([cut]) };
    for way in ways[ring].clone() {
        ways[ring] = vec![way];
        share(ways.clone(), small, cuts);
    }
}
