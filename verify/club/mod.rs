//! The Maths Club.

verify::chapter! {
    origami,
    russian_multiplication,
    magic_cards,
    poisoned_wine,
    lattice_paths,
    wolf_goat_cabbage,
    lions_and_wildebeest,
    benford,
    mastermind,
    voting,
    gabriel,
    polygons,
    ninety_one,
    taxicab,
    two_eggs,
}
