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
type Cuts = BTreeSet<Cut>;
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
        let best = by_forcing(&cloth, Board::square(side), side + a + b);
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
        let cuts: Cuts = best.iter().map(cut).collect();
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

/// Where each cell of the cloth lands in the square, and where each of the square's comes from.
struct Motion {
    to: Vec<Option<usize>>,
    from: Vec<Option<usize>>,
    /// The cells that land outside, and the places that are left empty.
    spare: Vec<usize>,
    holes: Vec<usize>,
}

/// The motions that keep every colour, or that swap them all, with their quarter-turns.
fn motions(cloth: &[Cell], square: Board, reach: i32, swap: i32) -> Vec<(usize, Motion)> {
    let (n, mut motions) = (cloth.len(), Vec::new());
    let shifts = iproduct!(-reach..=reach, -reach..=reach).filter(|s| (s.0 + s.1 + swap) % 2 == 0);
    for (turns, turn) in Symmetry::turns().enumerate() {
        let turned = cloth.iter().map(|&cell| turn.of(cell)).collect_vec();
        for (down, right) in shifts.clone() {
            let (mut to, mut from) = (vec![None; n], vec![None; n]);
            for (i, cell) in turned.iter().map(|&cell| cell + Cell(down, right)).enumerate() {
                if square.contains(cell) {
                    (to[i], from[square.index(cell)]) = (Some(square.index(cell)), Some(i));
                }
            }
            if to.iter().any(Option::is_some) {
                let [spare, holes] =
                    [&to, &from].map(|m| m.iter().positions(Option::is_none).collect());
                motions.push((turns, Motion { to, from, spare, holes }));
            }
        }
    }
    motions
}

/// The best assemblies. What two motions both miss, the small piece must supply.
fn by_forcing(cloth: &[Cell], square: Board, reach: i32) -> Vec<Assembly> {
    let (n, mut pairs) = (cloth.len(), Vec::new());
    let motions = [0, 1].map(|swap| motions(cloth, square, reach, swap));
    for all in &motions {
        // Turning the whole square changes nothing, so the wider of the two may stay upright.
        for ((_, a), (_, b)) in iproduct!(all.iter().filter(|motion| motion.0 == 0), all) {
            if a.spare.len() <= b.spare.len() && a.spare.len() + b.spare.len() <= n + n / 3 {
                let spare = a.spare.iter().filter(|&&i| b.to[i].is_none()).count();
                let holes = a.holes.iter().filter(|&&i| b.from[i].is_none()).count();
                pairs.push((spare.max(holes), a, b, all));
            }
        }
    }
    pairs.sort_by_key(|pair| pair.0);
    let beside =
        cloth.iter().map(|c| c.sides().iter().flat_map(|c| cloth.binary_search(c)).collect());
    let (beside, square) = (beside.collect(), square.cells().collect());
    let mut search = Forcing { cloth, square, beside, least: n / 3, best: Vec::new() };
    for (at_least, a, b, all) in pairs {
        if at_least > search.least {
            break;
        }
        let spare = a.spare.iter().filter(|&&i| b.to[i].is_none()).collect_vec();
        let holes = a.holes.iter().filter(|&&i| b.from[i].is_none()).collect_vec();
        for (_, c) in all {
            let takes_spare = spare.iter().all(|&&i| c.to[i].is_some());
            if takes_spare && holes.iter().all(|&&i| c.from[i].is_some()) {
                let may = (0..n).map(|i| [a.to[i].is_some(), b.to[i].is_some(), c.to[i].is_some()]);
                search.choose([a, b, c], may.collect());
            }
        }
    }
    search.best
}

struct Forcing<'a> {
    cloth: &'a [Cell],
    square: Vec<Cell>,
    beside: Vec<Vec<usize>>,
    least: usize,
    best: Vec<Assembly>,
}

/// A cell that may belong to the first, the second or the third piece, and to no other.
const ONLY: [[bool; 3]; 3] = [[true, false, false], [false, true, false], [false, false, true]];

impl Forcing<'_> {
    fn choose(&mut self, motions: [&Motion; 3], mut may: Vec<[bool; 3]>) {
        let mut before = Vec::new();
        while before != may {
            before.clone_from(&may);
            let fits = fill(motions, &mut may)
                && may.iter().filter(|cell| **cell == ONLY[2]).count() <= self.least;
            if !fits || !(0..3).rev().all(|piece| self.join(piece, &mut may)) {
                return;
            }
        }
        if let Some(open) = may.iter().position(|cell| !ONLY.contains(cell)) {
            for piece in (0..3).filter(|&piece| before[open][piece]) {
                may[open] = ONLY[piece];
                self.choose(motions, may.clone());
            }
            return;
        }
        let pieces = [0, 1, 2].map(|p| {
            let cells = (0..may.len()).filter(|&i| may[i][p]);
            cells
                .filter_map(|i| Some((self.cloth[i], self.square[motions[p].to[i]?])))
                .collect_vec()
        });
        if pieces.iter().all(|piece| !piece.is_empty()) {
            self.least = pieces[2].len();
            self.best.retain(|other| other[2].len() == self.least);
            self.best.push(pieces);
        }
    }

    /// A piece loses the cells that are cut off from it. False if one of them has no other home.
    fn join(&self, piece: usize, may: &mut [[bool; 3]]) -> bool {
        let Some(root) = may.iter().position(|cell| *cell == ONLY[piece]) else { return true };
        let (mut reached, mut edge) = (vec![false; may.len()], vec![root]);
        while let Some(cell) = edge.pop() {
            for &next in &self.beside[cell] {
                if may[next][piece] && !std::mem::replace(&mut reached[next], true) {
                    edge.push(next);
                }
            }
        }
        (0..may.len()).for_each(|i| may[i][piece] = reached[i] || i == root);
        !may.contains(&[false; 3])
    }
}

/// Each place in the square takes just one cell. False if some place can take none, or must take two.
fn fill(motions: [&Motion; 3], may: &mut [[bool; 3]]) -> bool {
    for place in 0..may.len() {
        let offer = |p: usize| motions[p].from[place].filter(|&i| may[i][p]).map(|i| (i, p));
        let offers = [offer(0), offer(1), offer(2)];
        match offers {
            [None, None, None] => return false,
            [Some((i, p)), None, None]
            | [None, Some((i, p)), None]
            | [None, None, Some((i, p))] => may[i] = ONLY[p],
            _ => {
                if let Some(&sure) = offers.iter().flatten().find(|&&(i, p)| may[i] == ONLY[p]) {
                    offers.iter().flatten().for_each(|&(i, p)| may[i][p] &= (i, p) == sure);
                }
            }
        }
    }
    !may.contains(&[false; 3])
}

/// The square laid on the cloth. It pairs off nodes: first come the cloth's cells, then the square's.
type Overlay = Vec<Option<usize>>;
/// Nodes that the large pieces' overlays link by turns, each with the piece that links it onward.
type Chain = Vec<(usize, usize)>;

/// The smallest piece, the other two, and the number of best cuts.
fn by_chains(cloth: &[Cell], side: i32) -> Option<[usize; 3]> {
    let n = cloth.len();
    let mut overlays = [Vec::new(), Vec::new()];
    let shifts = iproduct!(-side..2 * side, -side..2 * side).map(|(down, right)| Cell(down, right));
    for (shift, (turns, turn)) in iproduct!(shifts, Symmetry::turns().enumerate()) {
        let (mut overlay, mut size, mut pattern) = (vec![None; 2 * n], 0, 0);
        for (i, &cell) in cloth
            .iter()
            .enumerate()
            .filter(|(_, cell)| Board::square(side).contains(**cell - shift))
        {
            let place = turn.on_square(side, cell - shift);
            let node = n + Board::square(side).index(place);
            (overlay[i], overlay[node], size) = (Some(node), Some(i), size + 1);
            pattern = (cell.0 + cell.1 + place.0 + place.1) as usize % 2;
        }
        overlays[pattern].extend((size > 0).then_some((overlay, size, turns)));
    }
    let beside = cloth
        .iter()
        .map(|cell| cloth.iter().positions(|next| cell.sides().contains(next)).collect())
        .collect_vec();
    // Each pair of overlays for the large pieces, with a size that the small one must reach.
    let mut pairs = Vec::new();
    for all in &overlays {
        for (a, wide, _) in all.iter().filter(|a| a.2 == 0) {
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
        Self {
            cloth,
            beside,
            large,
            chains,
            chain_of,
            surplus,
            taken: vec![false; 2 * n],
            seen: vec![false; n],
        }
    }

    /// The small piece must touch every odd chain, so it may be grown from the shortest.
    fn try_all(&mut self, overlays: &[(Overlay, usize, usize)], small: usize, cuts: &mut Cuts) {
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
        cuts: &mut Cuts,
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
                let fresh = self.beside[cell]
                    .iter()
                    .copied()
                    .filter(|&next| !self.seen[next])
                    .collect_vec();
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

    fn finish(&self, cuts: &mut Cuts) {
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
fn share(mut ways: Vec<Vec<BTreeSet<(Cell, usize)>>>, small: &BTreeSet<Cell>, cuts: &mut Cuts) {
    let mut cut = Cut::from([small.clone()]);
    for piece in 0..2 {
        let cells = |most| {
            ways.iter()
                .filter(move |w| w.len() <= most)
                .flatten()
                .flatten()
                .filter(|c| c.1 == piece)
                .map(|c| c.0)
        };
        let Some(region) = regions(cells(2))
            .into_iter()
            .find(|region| cells(1).all(|cell| region.contains(&cell)))
        else {
            return;
        };
        cut.insert(region);
    }
    let Some(ring) = ways.iter().position(|ways| ways.len() > 1) else { return cuts.extend([cut]) };
    for way in ways[ring].clone() {
        ways[ring] = vec![way];
        share(ways.clone(), small, cuts);
    }
}

puzzle!(Tapiser);
