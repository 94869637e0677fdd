//! Logicians: puzzles in which saying what one knows, or does not, gives the answer away.

verify::chapter! {
    sam_and_polly,
    peter_and_sandy,
    three_logicians,
    apples,
}
