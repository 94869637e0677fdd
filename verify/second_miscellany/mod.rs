//! A Second Miscellany.

verify::chapter! {
    chifu_chemulpo,
    market_woman,
    primrose,
    round_table,
    tea_tins,
    porkers,
    number_blocks,
    foxes_and_geese,
    orchards,
    plumber,
    nelson_column,
    errand_boys,
    ramsgate,
}
