//! Two Eggs.
//!
//! With two eggs to break, how few drops are sure to find the highest safe floor of a hundred?
//! Each drop that the first egg survives leaves one fewer for the second, so the strides shrink.

use verify::prelude::*;

#[derive(Parser)]
pub struct TwoEggs {
    /// Eggs that may be broken.
    #[arg(long, default_value_t = 2, within = 0..=1000)]
    eggs: u32,
    /// Floors in the building.
    #[arg(long, default_value_t = 100, within = 0..=1_000_000)]
    floors: usize,
}

/// More drops than any building needs.
const NEVER: usize = usize::MAX / 2;

impl Puzzle for TwoEggs {
    const TITLE: &str = "Two Eggs";
    const KNOWN: &[Known] = &[
        Known::answer("--floors 36", "8"),
        Known::answer("--eggs 1", "100"),
        Known::answer("--eggs 3", "9"),
        Known::answer("--eggs 50 --floors 1024", "11"),
        Known::answer("--eggs 0", "no solution"),
    ];

    fn solve(&self) -> Result<Report> {
        let Self { eggs, floors } = *self;
        let report = Report::by("a minimax table").fact("outcomes", floors + 1);
        if eggs == 0 && floors > 0 {
            return Ok(report
                .no_solution("nothing can be learnt without an egg to drop")
                .no_second_method("there is no drop to make, and so nothing to search"));
        }
        // The drops needed for each number of doubtful floors: with an egg fewer, and with them all.
        let mut broken = (0..=floors).map(|n| if n == 0 { 0 } else { NEVER }).collect_vec();
        let mut whole = with_one_more_egg(&broken);
        for _ in 1..eggs {
            if broken != whole {
                broken = whole;
                whole = with_one_more_egg(&broken);
            }
        }
        let drops = whole[floors];
        let openings = (1..=floors).filter(|&k| broken[k - 1].max(whole[floors - k]) < drops);
        // Go as high as the other eggs could search below, with the drops that would be left.
        let plan = (1..=drops).rev().scan(0, |floor, left| {
            *floor = floors.min(*floor + broken.partition_point(|&needed| needed < left));
            Some(*floor)
        });
        let (plan, reach) = (plan.dedup().collect_vec(), |drops| reach(eggs, drops));

        let report = report
            .answer("drops", drops)
            .worded("{drops} [drops|throws|trials]")
            .fact("lowest and highest first drop", openings.minmax().into_option())
            .fact("floors that the fewest drops can search", reach(drops))
            .fact("floors that a drop fewer can search", drops.checked_sub(1).map(reach))
            .fact("drops that are one too few", drops.checked_sub(1))
            .given("the first terms of each sum", [1, 2])
            .found_again(
                "sums of binomials",
                ["drops", "lowest and highest first drop"],
                by_binomials(eggs, floors),
            );
        let report =
            if plan.len() > 200 { report } else { report.fact("plan while no egg breaks", plan) };
        if floors > 1000 {
            return Ok(report);
        }
        Ok(report.fact("fewest drops summed over all outcomes", least_total(eggs, floors)))
    }
}

/// The first drop is paid for by every outcome, and each side of it then pays for its own.
fn least_total(eggs: u32, floors: usize) -> usize {
    let no_eggs = (0..=floors).map(|n| if n == 0 { 0 } else { NEVER }).collect_vec();
    // No good plan breaks more eggs than halving would.
    let useful = eggs.min(usize::BITS - floors.leading_zeros());
    let totals = (0..useful).fold(no_eggs, |broken, _| {
        let mut whole = vec![0];
        for n in 1..=floors {
            whole.push(
                n + 1 + (1..=n).map(|k| broken[k - 1] + whole[n - k]).fold(NEVER, usize::min),
            );
        }
        whole
    });
    totals[floors]
}

/// A drop from floor k leaves the floors below if the egg breaks, and those above if not. The
/// first case grows with k and the second shrinks, so the best k is where they cross.
fn with_one_more_egg(broken: &[usize]) -> Vec<usize> {
    let (mut whole, mut k) = (vec![0], 1);
    for floors in 1..broken.len() {
        while k < floors && broken[k] <= whole[floors - k - 1] {
            k += 1;
        }
        let worst = |k: usize| broken[k - 1].max(whole[floors - k]);
        whole.push(1 + worst(k).min(worst(floors.min(k + 1))));
    }
    whole
}

/// The fewest drops that reach the roof, and the range of first drops that leave few enough floors
/// above and below for the rest.
fn by_binomials(eggs: u32, floors: usize) -> (usize, Option<(usize, usize)>) {
    let covered = |eggs, drops| reach(eggs, drops).to_usize().map_or(floors, |n| n.min(floors));
    let drops = (0..).take_while(|&drops| covered(eggs, drops) < floors).count();
    let openings = drops
        .checked_sub(1)
        .map(|left| (floors - covered(eggs, left), floors.min(covered(eggs - 1, left) + 1)));
    (drops, openings)
}

/// Each floor is told apart by which of the drops break an egg, and at least one does.
fn reach(eggs: u32, drops: usize) -> BigUint {
    (1..=u64::from(eggs).min(drops as u64)).map(|breaks| binomial(drops as u64, breaks)).sum()
}

puzzle!(TwoEggs);
