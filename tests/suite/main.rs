//! The library and the commands. The book's own tests are in `tests/book/`.

mod accepting;
mod arithmetic;
#[cfg(unix)]
mod browser;
mod cases;
mod chores;
#[cfg(unix)]
mod chromium;
mod commands;
mod dissections;
mod exact;
mod fuzzed;
mod geometry;
mod latex;
mod ledgers;
mod legibility;
mod manuscripts;
mod markdown;
mod newcomer;
mod notations;
mod our_book;
mod pages;
mod pandoc;
mod projects;
mod proof;
mod released;
mod reports;
mod robustness;
mod rules;
#[macro_use]
mod sample {
    #[macro_use]
    pub mod puzzles;
}
mod scaffolding;
mod solutions;
mod tables;
mod test_book;
mod toolbox;
mod typst;
mod values;
mod wordings;
mod workshop;
mod writes;

/// Property tests draw the same cases on every run.
fn seeded(cases: u32) -> proptest::test_runner::Config {
    proptest::test_runner::Config {
        cases,
        rng_seed: proptest::test_runner::RngSeed::Fixed(1400),
        failure_persistence: None,
        ..Default::default()
    }
}
