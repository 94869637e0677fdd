//! The Professor's Puzzles.

verify::chapter! {
    coinage,
    postage_stamps,
    tumblers,
    romeo,
    second_journey,
    wooing_frogs,
}
