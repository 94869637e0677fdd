//! Large dialogues, cut into shares by the threads and by the limit on memory.

use verify::dialogue::{Dialogue, Error, Limits, Strategy};

fn counts(lines: &str, memory: u64, threads: usize) -> Result<Vec<u64>, Error> {
    let mut limits = Limits::default();
    limits.memory = Some(memory);
    let dialogue = Dialogue::parse_within(&lines.replace("; ", "\n"), limits)?;
    let strategy = Strategy { threads, least_job: 4096, ..Strategy::default() };
    let dialogue = dialogue.with_strategy(strategy);
    let mut conversation = dialogue.begin()?;
    std::iter::from_fn(|| conversation.advance().transpose()).map(|it| Ok(it?.worlds)).collect()
}

/// Each of these tells the same worlds apart as `x * y` does.
const PRODUCTS: [&str; 5] = [
    "x * y",
    "7 - x * y * 1000003",
    "x * y * (x * y + 1000003)",
    "x * y * 1000000007 % 9999999999971",
    "x * y % 1009, x * y / 1009",
];

#[test]
fn neither_the_memory_nor_the_threads_change_a_count() {
    let (width, height) = (40, 4000);
    let mut ways = vec![0; width * height + 1];
    itertools::iproduct!(1..=width, 1..=height).for_each(|(x, y)| ways[x * y] += 1);
    let shared: u64 = ways.iter().filter(|&&ways| ways > 1).sum();
    for product in PRODUCTS {
        let lines = format!(
            "x in 1..{width}; y in 1..{height}; A sees {product}; A: I don't know; \
             A: I don't know x; A: I know that x * y > 1"
        );
        for (memory, threads) in [(1024, 1), (1024, 3), (1, 2)] {
            assert_eq!(counts(&lines, memory, threads), Ok(vec![shared; 3]), "{product}, {memory}");
        }
    }
}

#[test]
fn the_likeliest_value_is_counted_in_shares() {
    // In each cell 7 is always a candidate, and then the odd x is one in a world more than the even.
    let lines = "x in 0..1999; z in 1..50; A sees x / 2; fact: likeliest(A, x, 7) == 7; \
                 fact: likeliest(A, x, x + z / 50) == x";
    for (memory, threads) in [(1024, 1), (2, 2)] {
        assert_eq!(counts(lines, memory, threads), Ok(vec![100_000, 50_000]));
    }
}

#[test]
fn what_would_not_fit_is_refused() {
    let start = "x, y in 1..1000; A sees x";
    let hoard: String =
        (0..99).map(|n| format!("; let k{n} = (A knows that y != x + {n}) or x > 500")).collect();
    for (lines, cause) in [
        ("x, y in 1..10000".to_owned(), "too many worlds to remember"),
        (format!("{start}{hoard}"), "too many worlds to remember"),
        (
            format!("{start} * 99999999999 + y, y * 99999999999 + x; A: I know"),
            "values to tell apart",
        ),
        (format!("{start} * y * 1000000007 % 9999999999971; A: I know"), "values to tell apart"),
        (format!("{start} * 1000 + y; fact: likeliest(A, x) == x"), "values to tell apart"),
    ] {
        let message = counts(&lines, 1, 2).unwrap_err().message;
        assert!(message.contains(cause) && message.contains("1 MiB; raise it"), "{message}");
    }
}

#[test]
fn a_lone_variable_takes_a_bit_for_each_world() {
    let lines = "x in 5..1000003; A sees x / 2; fact: x % 3 == 0 or x > 1000000; A: I know";
    assert_eq!(counts(lines, 2, 2), Ok(vec![333_335, 333_333]));
}
