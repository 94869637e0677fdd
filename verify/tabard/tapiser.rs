//! No. 8, The Tapiser's Puzzle.
//!
//! Cut two joined, chequered squares into three pieces that make one, with a piece as small as can
//! be. Cuts are too many to try, but motions are few, and three motions all but force the cut.

use std::collections::BTreeSet;

use verify::{prelude::*, toolbox::*};

#[derive(Parser)]
pub struct Tapiser {
    /// Sides of the left and right squares. They must make a square of side at most 20.
    #[arg(long, default_value = "12,5", value_delimiter = ',', within = 1..=100)]
    squares: Vec<i32>,
}

type Cut = BTreeSet<BTreeSet<Cell>>;
/// Each piece's cells, before and after it is moved.
type Assembly = [Vec<(Cell, Cell)>; 3];

impl Puzzle for Tapiser {
    const TITLE: &str = "The Tapiser's Puzzle";
    const NUMBER: Option<u32> = Some(8);
    const KNOWN: &[Known] = &[
        Known::fact("--squares 4,3", "side of the new square", "5"),
        Known::refusal("--squares 21,20", "at most 20"),
        Known::refusal("--squares 5,5", "not a square"),
    ];

    fn solve(&self) -> Result<Report> {
        let &[a, b] = &self.squares[..] else { bail!("give two sides, such as 12,5") };
        let (area, side) = (a * a + b * b, (a * a + b * b).isqrt());
        ensure!(side * side == area, "{a}² + {b}² = {area}, which is not a square");
        ensure!(side <= 20, "the new square's side may be at most 20, and this is {side}");
        let left = Board::square(a).cells().map(|cell| cell + Cell((b - a).max(0), 0));
        let right = Board::square(b).cells().map(|cell| cell + Cell((a - b).max(0), a));
        let cloth = left.chain(right).sorted().collect_vec();

        let report = Report::by("choosing three motions, and following what they force");
        let best = by_forcing(&cloth, side);
        let (second, can_chain) =
            ("chaining the two large pieces, and growing the small one", side <= 17);
        let Some(shown) = best.first() else {
            let report = report.no_solution("no cut will do");
            return Ok(if can_chain {
                report.none_found_again(second, by_chains(&cloth, side))
            } else {
                report.no_second_method("the cloth is too large to grow every small piece")
            });
        };
        let cut =
            |pieces: &Assembly| pieces.iter().map(|p| p.iter().map(|m| m.0).collect()).collect();
        let cuts: BTreeSet<Cut> = best.iter().map(cut).collect();
        let least = shown[2].len();
        Ok(report
            .answer("smallest piece", least)
            .answer("other two", shown[0].len() + shown[1].len())
            .worded(
                "{smallest piece} [cells] in the smallest piece, and {other two} in the other two",
            )
            .carry(least)
            .given("pieces", 3)
            .fact("cells", area)
            .fact("side of the new square", side)
            .fact("cells in each piece", shown.iter().map(Vec::len).sorted().rev().collect_vec())
            .fact("best cuts", cuts.len())
            .found_again_if(can_chain, second, ["smallest piece", "other two", "best cuts"], || {
                by_chains(&cloth, side)
            })
            .figure("tapiser", draw(shown, a + b + 2)))
    }
}

fn draw(pieces: &Assembly, gap: i32) -> Figure {
    let mut figure = Figure::new("The tapestry, cut and made square", 19.0);
    figure.regions(pieces.iter().map(|piece| piece.iter().map(|moved| moved.0)));
    figure.panel((gap, 0)).regions(pieces.iter().map(|piece| piece.iter().map(|moved| moved.1)));
    for (from, to) in pieces.iter().flatten().filter(|(from, _)| (from.0 + from.1) % 2 == 1) {
        figure.panel((0, 0)).disc(from, 0.13, Fill::Black);
        figure.panel((gap, 0)).disc(to, 0.13, Fill::Black);
    }
    figure
}

/// The best assemblies. What two motions both miss, the small piece must supply.
fn by_forcing(cloth: &[Cell], side: i32) -> Vec<Assembly> {
    let (n, square, mut pairs) = (cloth.len(), Board::square(side).cells().collect_vec(), vec![]);
    // The three motions must all keep the colours, or all swap them.
    let (keep, swap): (Vec<_>, Vec<_>) = overlaps(cloth, &square, Symmetry::turns())
        .into_iter()
        .partition(|motion| (motion.shift.0 + motion.shift.1) % 2 == 0);
    let missed = |a: &[Option<usize>], b: &[Option<usize>]| {
        (0..n).filter(|&i| a[i].is_none() && b[i].is_none()).collect_vec()
    };
    for all in [&keep, &swap] {
        let sized = all.iter().map(|motion| (motion, motion.to.iter().flatten().count()));
        let sized = sized.collect_vec();
        // Turning the whole square changes nothing, so the wider of the two may stay upright.
        for &(a, wide) in sized.iter().filter(|a| Symmetry::turns().next() == Some(a.0.way)) {
            for &(b, _) in sized.iter().filter(|b| b.1 <= wide && wide + b.1 + n / 3 >= n) {
                let at_least = missed(&a.to, &b.to).len().max(missed(&a.from, &b.from).len());
                pairs.push((at_least, a, b, all));
            }
        }
    }
    pairs.sort_by_key(|pair| pair.0);
    let (cutter, mut least, mut best) = (Cutter::new(cloth), n / 3, Vec::<Assembly>::new());
    for (at_least, a, b, all) in pairs {
        if at_least > least {
            break;
        }
        let (spare, holes) = (missed(&a.to, &b.to), missed(&a.from, &b.from));
        let takes_spare = all.iter().filter(|c| spare.iter().all(|&i| c.to[i].is_some()));
        for c in takes_spare.filter(|c| holes.iter().all(|&i| c.from[i].is_some())) {
            let mut cuts = cutter.cuts([a, b, c]);
            while let Some(cut) = cuts.next_within([n, n, least]) {
                least = cut[2].len();
                best.retain(|other| other[2].len() == least);
                let moved = |p: usize, i: usize| Some((cloth[i], square[[a, b, c][p].to[i]?]));
                best.push([0, 1, 2].map(|p| cut[p].iter().flat_map(|&i| moved(p, i)).collect()));
            }
        }
    }
    best
}

/// The square laid on the cloth. It pairs off nodes: first come the cloth's cells, then the square's.
type Overlay = Vec<Option<usize>>;
/// Nodes that the large pieces' overlays link by turns, each with the piece that links it onward.
type Chain = Vec<(usize, usize)>;

/// The smallest piece, the other two, and the number of best cuts.
fn by_chains(cloth: &[Cell], side: i32) -> Option<[usize; 3]> {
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

puzzle!(Tapiser);
