//! A Third Miscellany.

verify::chapter! {
    three_cars,
    reversible_square,
    tube_railway,
    sea_serpent,
    dorcas,
    adventurous_snail,
    four_princes,
    plato,
    noughts_and_crosses,
    ovid,
    oxen,
    grangemoor,
    wood_block,
    tramps,
}
