//! The four macros that turn files into programs, chapters and a book.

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
            $crate::internal::puzzle_main(vec![entry()], &entry().name)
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

/// Lists a chapter's puzzles, in the book's order, and gives each one its test.
///
/// A Reckoning needs the whole list, so the file that holds it is also the Reckoning's program.
#[macro_export]
macro_rules! chapter {
    ($($puzzle:ident),* $(,)?) => {
        $(mod $puzzle;)*

        pub fn entries() -> Vec<$crate::internal::Entry> {
            vec![$($puzzle::entry()),*]
        }

        #[allow(dead_code)]
        fn main() -> std::process::ExitCode {
            $crate::internal::puzzle_main(entries(), "reckoning")
        }

        #[cfg(test)]
        mod confirm {$(
            #[test]
            fn $puzzle() {
                super::super::confirm(&super::$puzzle::entry());
            }
        )*}
    };
}

/// Lists the book's chapters, each with its file in `chapters/`, and makes the `verify` command.
#[macro_export]
macro_rules! book {
    ($($chapter:ident: $file:literal),* $(,)?) => {
        $(mod $chapter;)*

        static BOOK: std::sync::LazyLock<$crate::internal::Book> = std::sync::LazyLock::new(|| {
            $crate::internal::Book::new(vec![$($crate::internal::Chapter {
                name: stringify!($chapter).replace('_', "-"),
                file: $file,
                text: include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/chapters/", $file)),
                entries: $chapter::entries(),
            }),*])
        });

        fn main() -> std::process::ExitCode {
            $crate::internal::book_main(&BOOK)
        }

        /// The snapshot comes last, so that no insta setting can wave a wrong answer through.
        #[cfg(test)]
        fn confirm(entry: &$crate::internal::Entry) {
            let root = env!("CARGO_MANIFEST_DIR");
            let report = $crate::internal::audit::puzzle(&BOOK, root, entry).expect_well();
            insta::with_settings!({
                snapshot_path => format!("{root}/snapshots/{}", entry.chapter),
                prepend_module_to_snapshot => false,
                omit_expression => true,
            }, {
                insta::assert_snapshot!(entry.name.as_str(), report);
            });
        }

        #[cfg(test)]
        mod book {
            use $crate::internal::audit;

            const ROOT: &str = env!("CARGO_MANIFEST_DIR");

            #[test]
            fn every_claim_in_the_chapters_holds() {
                audit::chapters(&super::BOOK, ROOT).expect_well();
            }

            #[test]
            fn tables_and_figures_are_fresh() {
                audit::generated_files(&super::BOOK, ROOT).expect_well();
            }

            #[test]
            fn every_puzzle_file_is_registered() {
                audit::registration(&super::BOOK, ROOT).expect_well();
            }

            #[test]
            fn no_snapshot_is_an_orphan() {
                audit::snapshots(&super::BOOK, ROOT).expect_well();
            }
        }
    };
}
