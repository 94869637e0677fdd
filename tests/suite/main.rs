//! Tests of the library and the commands. The book's own tests are in `tests/book/`.
//!
//! Each folder tests one area. Most use the small book in `sample`, and all share `support`.

// It comes first, since the others use its macro.
#[macro_use]
mod sample {
    #[macro_use]
    pub mod puzzles;
}

mod arithmetic;
mod books;
mod checking;
mod commands;
mod layers;
mod library;
mod proof_sheet;
mod readers;
mod server;
mod support;
