//! What a puzzle's program can call.

mod dissections;
mod exact_numbers;
mod geometry;
mod reports;
mod toolbox;
