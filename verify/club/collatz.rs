//! The Collatz Conjecture.
//!
//! Halve an even number, and treble an odd one and add 1. Which start up to a million takes longest
//! to reach 1? Once a number falls below where it began, it joins a journey that is already known.

use verify::prelude::*;

#[derive(Parser)]
pub struct Collatz {
    /// The largest start to try.
    #[arg(long, default_value_t = 1_000_000, within = 1..=30_000_000)]
    limit: u64,
}

const SHORT_EXAMPLE: u64 = 6;
const LONG_EXAMPLE: u64 = 27;

/// A record, after the first start to reach it.
type Record = (u64, u64);

impl Puzzle for Collatz {
    const TITLE: &str = "The Collatz Conjecture";
    const KNOWN: &[Known] = &[
        Known::answer("--limit 1", "1; 0"),
        Known::answer("--limit 100000", "77031; 350"),
        Known::fact("--limit 1000", "highest peak", "250504"),
    ];

    fn solve(&self) -> Result<Report> {
        let (longest, highest) = by_memo(self.limit);
        let next = |&n: &u64| (n > 1).then(|| if n % 2 == 0 { n / 2 } else { 3 * n + 1 });
        let [short, long] = [SHORT_EXAMPLE, LONG_EXAMPLE]
            .map(|start| std::iter::successors(Some(start), next).collect_vec());

        Ok(Report::by("a table of the odd starts")
            .answer("slowest start", longest.0)
            .answer("steps", longest.1)
            .worded("{slowest start}, which takes {steps} [steps]")
            .fact("highest peak", highest.1)
            .fact("first start to reach the highest peak", highest.0)
            .fact("journey of the short example", &short)
            .fact("steps of the short example", short.len() - 1)
            .given("start of the long example", LONG_EXAMPLE)
            .fact("steps of the long example", long.len() - 1)
            .fact("peak of the long example", long.iter().max())
            .found_again(
                "following every start all the way",
                ["slowest start", "steps", "first start to reach the highest peak", "highest peak"],
                {
                    let (longest, highest) = directly(self.limit);
                    [longest.0, longest.1, highest.0, highest.1]
                },
            )
            .found_again(
                "taking the examples' halvings in runs",
                [
                    "steps of the short example",
                    "steps of the long example",
                    "peak of the long example",
                ],
                {
                    let (steps, peak) = journey(LONG_EXAMPLE);
                    [journey(SHORT_EXAMPLE).0, steps, peak]
                },
            )
            .not_computed("that every start reaches 1", "that is the conjecture, and it is open"))
    }
}

/// An even start is an odd one after some halvings, and an odd one need be followed only until it
/// falls below itself. Any peak after that has been seen before.
fn by_memo(limit: u64) -> (Record, Record) {
    let (mut longest, mut highest) = ((1, 0), (1, 1));
    let mut odd_starts: Vec<u16> = vec![0];
    for start in 2..=limit {
        let (mut n, mut steps, mut peak) = (start, 0, start);
        while n >= start || n % 2 == 0 {
            n = if n % 2 == 0 { n / 2 } else { 3 * n + 1 };
            (steps, peak) = (steps + 1, peak.max(n));
        }
        steps += odd_starts[n as usize / 2];
        if start % 2 == 1 {
            odd_starts.push(steps);
        }
        if u64::from(steps) > longest.1 {
            longest = (start, steps.into());
        }
        if peak > highest.1 {
            highest = (start, peak);
        }
    }
    (longest, highest)
}

fn directly(limit: u64) -> (Record, Record) {
    let better = |old: Record, new: Record| if new.1 > old.1 { new } else { old };
    (1..=limit).fold(((1, 0), (1, 1)), |(longest, highest), start| {
        let (steps, peak) = journey(start);
        (better(longest, (start, steps)), better(highest, (start, peak)))
    })
}

/// The steps to 1 and the highest term, taking each run of halvings at once.
fn journey(mut n: u64) -> (u64, u64) {
    let (mut steps, mut peak) = (0, n);
    loop {
        steps += u64::from(n.trailing_zeros());
        n >>= n.trailing_zeros();
        if n == 1 {
            return (steps, peak);
        }
        n = 3 * n + 1;
        (steps, peak) = (steps + 1, peak.max(n));
    }
}

puzzle!(Collatz);
