//! From files in each markup to the printed page.

mod fuzzed;
mod latex;
mod markdown;
mod pandoc;
mod projects;
mod properties;
mod typst;
