//! What a puzzle's program can call.

mod dissections;
mod equations;
mod exact_numbers;
mod games;
mod geometry;
mod paths;
mod polyominoes;
mod reports;
mod toolbox;
