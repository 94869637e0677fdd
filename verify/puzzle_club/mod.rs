//! The Puzzle Club.

verify::chapter! {
    runaway_car,
    ravensdene,
    buried_treasure,
}
