//! The `verify` command: the book's chapters, each with its manuscript in `chapters/`.

verify::book! {
    canterbury: "canterbury.md",
    club: "club.md",
}
