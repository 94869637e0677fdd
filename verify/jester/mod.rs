//! The Escape of the King's Jester.

verify::chapter! {
    secret_lock,
    royal_gardens,
}
