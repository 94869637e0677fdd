//! The macros that turn files into programs, chapters and a book.

/// Makes a puzzle's file its own program, and lets its chapter list it.
///
/// The file is `verify/CHAPTER/NAME.rs`, which is where the puzzle gets its name.
#[macro_export]
macro_rules! puzzle {
    ($puzzle:ty) => {
        pub fn entry() -> $crate::internal::Entry {
            $crate::internal::Entry::puzzle::<$puzzle>(file!())
        }

        #[allow(dead_code)]
        fn main() -> std::process::ExitCode {
            $crate::internal::puzzle_main(entry())
        }
    };
}

/// Lets a chapter list its [`Reckoning`](crate::prelude::Reckoning).
#[macro_export]
macro_rules! reckoning {
    ($reckoning:ty) => {
        pub fn entry() -> $crate::internal::Entry {
            $crate::internal::Entry::reckoning::<$reckoning>(file!())
        }
    };
}

/// Lists a chapter's puzzles, in the book's order.
///
/// The file that holds the list is also the program of the chapter's Reckoning. That program
/// compiles none of the puzzles: it asks the book's `verify`, which has them all.
#[macro_export]
#[allow(clippy::crate_in_macro_def, reason = "the root of the crate decides what a chapter is")]
macro_rules! chapter {
    ($($puzzle:ident),* $(,)?) => {
        #[allow(unused_imports)]
        use $crate::chapter_as_program as chapter_here;

        crate::chapter_here! { $($puzzle)* }
    };
}

/// A chapter's list at the root of a crate.
#[doc(hidden)]
#[macro_export]
macro_rules! chapter_as_program {
    ($($puzzle:ident)*) => {
        fn main() -> std::process::ExitCode {
            $crate::internal::reckoning_main(file!(), env!("CARGO_MANIFEST_DIR"))
        }
    };
}

/// A chapter's list under [`book!`](crate::book!).
#[doc(hidden)]
#[macro_export]
macro_rules! chapter_as_module {
    ($($puzzle:ident)*) => {
        $(mod $puzzle;)*

        pub fn entries() -> Vec<$crate::internal::Entry> {
            vec![$(
                $puzzle::entry().compiled_from(include_str!(concat!(stringify!($puzzle), ".rs")))
            ),*]
        }
    };
}

/// Lists the book's chapters, each with its file in `chapters/`, and makes the `verify` command.
///
/// The chapters are built into the command, which can then check and build the book anywhere. Before
/// them, list any other files that the book needs, by their paths from `Cargo.toml`: its root file,
/// its solutions, its own pictures. Generated files need no listing.
///
/// ```text
/// verify::book! {
///     "book.md",
///     "chapters/solutions.md",
///     party: "party.md",
/// }
/// ```
#[macro_export]
macro_rules! book {
    ($($other:literal,)* $($chapter:ident: $file:literal),* $(,)?) => {
        #[allow(unused_imports)]
        use $crate::chapter_as_module as chapter_here;

        $(mod $chapter;)*

        pub fn book() -> $crate::internal::Book {
            let chapters = vec![$($crate::internal::Chapter {
                name: stringify!($chapter).replace('_', "-"),
                file: $file,
                text: include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/chapters/", $file)),
                entries: $chapter::entries(),
            }),*];
            let book = $crate::internal::Book::of_package(env!("CARGO_PKG_NAME"), chapters);
            let manifest = include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/Cargo.toml"));
            const OTHERS: &[(&str, &[u8])] =
                &[$(($other, include_bytes!(concat!(env!("CARGO_MANIFEST_DIR"), "/", $other)))),*];
            book.with_manifest(manifest).with_files(OTHERS).built_in(env!("CARGO_MANIFEST_DIR"))
        }

        fn main() -> std::process::ExitCode {
            $crate::internal::book_main(&book())
        }
    };
}
