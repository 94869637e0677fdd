//! The Monks of Riddlewell.

verify::chapter! {
    fish_pond,
    dormitory,
    tiled_hearth,
    sack_wine,
    cellarer,
    crusaders,
    edmondsbury,
    frogs_ring,
}
