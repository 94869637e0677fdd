//! Tests of the readers, which turn files into the printed page: a file for each markup, and others
//! for manuscripts of many files, conversions and random input.

mod fuzzed;
mod latex;
mod markdown;
mod pandoc;
mod projects;
mod properties;
mod typst;
