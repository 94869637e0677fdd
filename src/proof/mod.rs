//! The proof sheet: one self-contained web page of the manuscript, with each claim's verdict beside
//! it.
//!
//! `notes` turns the findings into notes, and `page` sets the text beside them, with its `maths`
//! and `pictures`. The `summary` and `contents` come first. `edition` uses the same renderer for
//! the readers' web edition.

mod contents;
mod edition;
mod holes;
mod maths;
mod merging;
mod notes;
mod page;
mod parts;
mod pictures;
mod summary;

use base64::prelude::{BASE64_STANDARD, Engine};
pub use edition::{is_web_edition, web_edition};
use itertools::Itertools;
use maud::{DOCTYPE, PreEscaped, html};
use notes::Notes;
use parts::PuzzleParts;
use pictures::{Load, Pictures};

use crate::check::Review;
use crate::document::Document;

const STYLE: &str = concat!(
    include_str!("text.css"),
    include_str!("proof.css"),
    include_str!("maths.css"),
    include_str!("notes.css")
);
const SCRIPT: &str = include_str!("proof.js");

/// One manuscript on the sheet.
#[derive(Clone, Copy)]
struct Article<'a> {
    /// Its place among the review's files.
    index: usize,
    document: &'a Document,
}

impl<'a> Article<'a> {
    fn all(review: &'a Review) -> impl Iterator<Item = Self> {
        let documents = review.files.iter().map(|file| &file.manuscript.document);
        documents.enumerate().map(|(index, document)| Self { index, document })
    }

    fn id(self) -> String {
        format!("file-{}", self.index)
    }

    /// The id of the heading or the picture that starts at a position.
    fn id_of(self, kind: &str, at: usize) -> String {
        format!("{kind}-{}-{at}", self.index)
    }
}

/// Whether a page that opens so is a proof sheet.
pub fn is_proof_sheet(opening: &str) -> bool {
    opening.starts_with("<!DOCTYPE html>")
        && opening.contains("Content-Security-Policy")
        && opening.contains("<title>Proof sheet: ")
}

/// The page. `load` gives the bytes of a picture, or nothing if there is no such file.
pub fn proof_sheet(review: &Review, load: impl Load) -> String {
    let (notes, pictures) = (Notes::of(review), Pictures::find(review, load));
    let parts = PuzzleParts::of(review);
    let read = Article::all(review).map(|article| &article.document.root().name);
    let names = read.chain(review.unreadable.iter().map(|(name, _)| name)).join(", ");
    let page = html! {
        (DOCTYPE)
        html lang="en" {
            head {
                meta charset="utf-8";
                meta http-equiv="Content-Security-Policy" content=(policy());
                title { "Proof sheet: " (names) }
                meta name="viewport" content="width=device-width, initial-scale=1";
                style { (PreEscaped(STYLE)) (pictures.style()) }
            }
            body {
                (summary::render(review, &names, &notes, &pictures, &parts))
                @for article in Article::all(review) {
                    article id=(article.id()) {
                        p.files { (article.document.root().name) }
                        (page::render(article, &notes.marks(article), &pictures, &parts))
                    }
                }
                (notes.bar())
                script { (PreEscaped(script())) }
            }
        }
    };
    page.into_string() + "\n"
}

/// A browser hashes a script with plain newlines, however git has checked it out.
fn script() -> String {
    SCRIPT.replace('\r', "")
}

/// Nothing may be fetched, and nothing may run but our own script, whatever a manuscript holds.
fn policy() -> String {
    let hash = BASE64_STANDARD.encode(hmac_sha256::Hash::hash(script().as_bytes()));
    format!(
        "default-src 'none'; style-src 'unsafe-inline'; img-src data:; script-src 'sha256-{hash}'"
    )
}
