//! The Squire's Christmas Party.

verify::chapter! {
    teacups,
    geese,
    chalked_numbers,
    plum_puddings,
    mistletoe,
    silver_cubes,
}
