//! A First Miscellany.

verify::chapter! {
    kayles,
    broken_chessboard,
    spider_and_fly,
    cellarman,
    making_a_flag,
    hogs,
    thirty_one,
    clowns,
    wizard,
    ribbon,
    carpet,
    bears,
    english_tour,
}
