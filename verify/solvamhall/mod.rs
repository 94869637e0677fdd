//! Solvamhall Castle.

verify::chapter! {
    bandy_ball,
    tilting,
    demoiselle,
    archery_butt,
    donjon_window,
    amulet,
    flagstaff,
    casket,
}
