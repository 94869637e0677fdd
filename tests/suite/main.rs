//! The library and the commands. The book's own tests come from `verify/main.rs`.

mod arithmetic;
mod commands;
mod dissections;
mod exact;
mod manuscripts;
mod newcomer;
mod proof;
mod puzzles;
mod reports;
mod robustness;
mod scaffolding;
mod tables;
mod test_book;
mod workshop;

/// Property tests draw the same cases on every run.
fn seeded(cases: u32) -> proptest::test_runner::Config {
    proptest::test_runner::Config {
        cases,
        rng_seed: proptest::test_runner::RngSeed::Fixed(1400),
        failure_persistence: None,
        ..Default::default()
    }
}
