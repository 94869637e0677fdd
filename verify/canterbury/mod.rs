//! The Road to Canterbury: Nos. 17 to 31 of Dudeney's *Canterbury Puzzles*, and their Reckoning.

verify::chapter! {
    monk,
    shipman,
    prioress,
    doctor,
    ploughman,
    franklin,
    squire,
    friar,
    parson,
    haberdasher,
    dyer,
    dispute,
    chaucer,
    canons_yeoman,
    manciple,
    reckoning,
}
