//! What the tests share: temporary folders, a terminal, two browsers, and ways to read and check a
//! manuscript in memory. Nothing here is a test.

pub mod checking;
#[cfg(unix)]
pub mod chromium;
pub mod editor;
#[cfg(unix)]
pub mod firefox;
pub mod folder;
pub mod pages;
#[cfg(unix)]
pub mod terminal;

/// Property tests draw the same cases on every run.
pub fn seeded(cases: u32) -> proptest::test_runner::Config {
    proptest::test_runner::Config {
        cases,
        rng_seed: proptest::test_runner::RngSeed::Fixed(1400),
        failure_persistence: None,
        ..Default::default()
    }
}
