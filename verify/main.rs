//! The `verify` command: the book's root file, and its chapters, each with its manuscript in `chapters/`.

verify::book! {
    "book.md",
    tabard: "tabard.md",
    canterbury: "canterbury.md",
    solvamhall: "solvamhall.md",
    riddlewell: "riddlewell.md",
    jester: "jester.md",
    christmas: "christmas.md",
    puzzle_club: "puzzle-club.md",
    professor: "professor.md",
    first_miscellany: "first-miscellany.md",
    second_miscellany: "second-miscellany.md",
    third_miscellany: "third-miscellany.md",
    logicians: "logicians.md",
    club: "club.md",
}
