//! What a puzzle's program can call.

mod dissections;
mod equations;
mod exact_numbers;
mod examples;
mod games;
mod geometry;
mod model;
mod paths;
mod polyominoes;
mod reports;
mod toolbox;
