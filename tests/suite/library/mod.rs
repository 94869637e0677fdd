//! Tests of what a puzzle's program can call, with a file for each tool. Most compare it with a
//! slow and plain method.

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
