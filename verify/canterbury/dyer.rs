//! No. 27, The Dyer's Puzzle.
//!
//! In how many ways can six of 64 flowers be unpicked, leaving an even number in every row and
//! column? All that one row need know of those above it is how many columns they have left odd.

use std::collections::HashMap;

use verify::prelude::*;

#[derive(Parser)]
pub struct Dyer {
    /// Flowers along each side of the silk.
    #[arg(long, default_value_t = 8, within = 1..=16)]
    size: u32,
    /// Flowers to take away.
    #[arg(long, default_value_t = 6, within = 0..=256)]
    remove: u32,
}

impl Puzzle for Dyer {
    const TITLE: &str = "The Dyer's Puzzle";
    const NUMBER: Option<u32> = Some(27);
    const KNOWN: &[Known] = &[
        Known::answer("--size 10 --remove 6", "86400"),
        Known::answer("--size 5 --remove 5", "120"),
        Known::answer("--size 7", "no solution"),
        Known::refusal("--size 2", "only 4 flowers"),
    ];

    fn solve(&self) -> Result<Report> {
        let Self { size, remove } = *self;
        ensure!(
            remove <= size * size,
            "there are only {} flowers, so {remove} cannot be removed",
            size * size
        );
        let ways = row_by_row(size, remove);
        let report = Report::by("a count row by row, over the columns left odd")
            .answer("ways", &ways)
            .worded("{ways} [ways|arrangements]")
            .carry(&ways)
            .fact("flowers", size * size);
        let (method, again) = ("a character sum", by_characters(size, remove));

        if ways.is_zero() {
            return Ok(report
                .no_solution("some line is always left odd")
                .none_found_again(method, (!again.is_zero()).then_some(again)));
        }
        let report = report.found_again(method, "ways", again);
        if remove != 6 || size % 2 == 1 {
            return Ok(report);
        }
        let lines = remove / 2;
        let (choices, patterns) = (binomial(size, lines), patterns(lines));
        Ok(report
            .fact("rows that lose flowers, and as many columns", lines)
            .fact("flowers where those rows and columns cross", lines * lines)
            .fact("choices of three lines", &choices)
            .fact("ways to unpick the flowers where the lines cross", patterns)
            .holds("the book's product gives the same", choices.pow(2) * patterns == ways))
    }
}

/// The ways to unpick two flowers from every row and column of a small square.
fn patterns(lines: u32) -> usize {
    let two_from_each = |unpicked: &Vec<(u32, u32)>| {
        let (rows, columns): (Vec<u32>, Vec<u32>) = unpicked.iter().copied().unzip();
        [rows, columns].iter().all(|lost| lost.iter().counts().values().all(|&count| count == 2))
    };
    iproduct!(0..lines, 0..lines).combinations(2 * lines as usize).filter(two_from_each).count()
}

fn row_by_row(size: u32, remove: u32) -> BigUint {
    let choose = (0..=size).map(|n| (0..=n).map(|k| binomial(n, k)).collect_vec()).collect_vec();
    // By the columns that hold an odd number so far, and the flowers removed.
    let mut ways = HashMap::from([((0, 0), BigUint::one())]);
    for _ in 0..size {
        let mut next: HashMap<(u32, u32), BigUint> = HashMap::new();
        for (&(odd, removed), count) in &ways {
            // The row keeps some flowers in odd columns and some in even ones.
            for (in_odd, in_even) in
                iproduct!(0..=odd, 0..=size - odd).filter(|(a, b)| (a + b) % 2 == 0)
            {
                let removed = removed + size - in_odd - in_even;
                if removed <= remove {
                    let choices = &choose[odd as usize][in_odd as usize]
                        * &choose[(size - odd) as usize][in_even as usize];
                    *next.entry((odd - in_odd + in_even, removed)).or_default() += count * choices;
                }
            }
        }
        ways = next;
    }
    ways.remove(&(0, remove)).unwrap_or_default()
}

/// Give each line a sign, and each flower the product of its two. Averaged over all the signs, the
/// product of the flowers kept is 1 if every line is even and otherwise 0.
fn by_characters(size: u32, remove: u32) -> BigInt {
    let (flowers, keep) = (size * size, size * size - remove);
    let signed = iproduct!(0..=size, 0..=size).map(|(rows, columns)| {
        let negative = rows * (size - columns) + columns * (size - rows);
        let terms = (0..=keep.min(negative)).map(|k| {
            BigInt::from(binomial(negative, k) * binomial(flowers - negative, keep - k))
                * (-1_i32).pow(k)
        });
        terms.sum::<BigInt>() * BigInt::from(binomial(size, rows) * binomial(size, columns))
    });
    signed.sum::<BigInt>() >> (2 * size)
}

puzzle!(Dyer);
