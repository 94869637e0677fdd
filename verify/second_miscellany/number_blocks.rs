//! No. 93, The Number Blocks.
//!
//! Each group of blocks makes only a few hundred products. List them, and look for each among
//! those of the blocks that are left.

use std::collections::{BTreeMap, BTreeSet};

use verify::{prelude::*, toolbox::*};

#[derive(Parser)]
pub struct NumberBlocks {
    /// The figures on the blocks: 4, 6, 8 or 10 of them.
    #[arg(long, default_value = "0123456789")]
    blocks: String,
}

impl Puzzle for NumberBlocks {
    const TITLE: &str = "The Number Blocks";
    const NUMBER: Option<u32> = Some(93);
    const KNOWN: &[Known] = &[
        Known::answer("--blocks 2346", "12"),
        Known::answer("--blocks 111111", "11"),
        Known::refusal("--blocks 123", "4, 6, 8 or 10 figures"),
    ];

    fn solve(&self) -> Result<Report> {
        let blocks = self.blocks.bytes().map(|it| it.wrapping_sub(b'0')).collect_vec();
        let are_figures = [4, 6, 8, 10].contains(&blocks.len()) && blocks.iter().all(|&it| it < 10);
        ensure!(are_figures, "give 4, 6, 8 or 10 figures");
        let (half, mut equal) = (blocks.len() / 2, BTreeSet::new());
        for group in (0..blocks.len()).combinations(half).filter(|group| group[0] == 0) {
            let these = sums(group.iter().map(|&i| blocks[i]).collect());
            let those =
                sums((0..2 * half).filter(|i| !group.contains(i)).map(|i| blocks[i]).collect());
            for &(product, a) in &these {
                let same = those.range((product, [0; 2])..(product + 1, [0; 2]));
                equal.extend(same.map(|&(_, b)| (product, a.min(b), a.max(b))));
            }
        }
        let (report, again) =
            (Report::by("trying every two groups"), "tallying the figures of factors");
        let products = by_tallies(&blocks);
        let Some((least, most)) = equal.first().zip(equal.last()) else {
            return Ok(report
                .no_solution("the products always differ")
                .none_found_again(again, products));
        };
        let best = equal.iter().filter(|it| it.0 == most.0).map(|it| [it.1, it.2].concat());
        Ok(report
            .answer("largest product", most.0)
            .worded("the [largest] product is {largest product}")
            .unprinted("--blocks", "the question says that each figure is there once")
            .given("blocks", blocks.len())
            .fact("least product", least.0)
            .fact("factors of the least product", [least.1, least.2].concat())
            .fact("factors of the largest product", best.collect_vec())
            .found_again(
                again,
                ["least product", "largest product"],
                (products.first(), products.last()),
            ))
    }
}

/// Every product that a group can make, with its factors.
fn sums(group: Vec<u8>) -> BTreeSet<(u64, [u64; 2])> {
    let (n, mut sums) = (group.len(), BTreeSet::new());
    for row in group.into_iter().permutations(n) {
        for cut in (1..n).filter(|&cut| row[0] > 0 && row[cut] > 0) {
            let (a, b) = (from_digits(&row[..cut]), from_digits(&row[cut..]));
            sums.insert((a * b, [a.max(b), a.min(b)]));
        }
    }
    sums
}

/// The products, in order, that have two pairs of factors whose figures tally with the blocks.
fn by_tallies(blocks: &[u8]) -> Vec<usize> {
    let half = blocks.len() as u32 / 2;
    let wanted: u64 = blocks.iter().map(|block| 1 << (4 * block)).sum();
    let mut tally = vec![0_u64];
    (1..10_usize.pow(half - 1)).for_each(|n| tally.push(tally[n / 10] + (1 << (4 * (n % 10)))));
    let figures = |n| 10_usize.pow(n - 1)..10_usize.pow(n);
    let mut made = BTreeMap::<_, Vec<_>>::new();
    for (a, b) in (1..=half / 2).flat_map(|n| iproduct!(figures(n), figures(half - n))) {
        made.entry(a * b).or_default().push(tally[a] + tally[b]);
    }
    made.retain(|_, pairs| iproduct!(&*pairs, &*pairs).any(|(a, b)| a + b == wanted));
    made.into_keys().collect()
}

puzzle!(NumberBlocks);
