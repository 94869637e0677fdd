//! The commands of common packages that are no more than macros, and so are written in TeX.
//!
//! They hold in every file, since a chapter may be checked without its preamble, and give way to
//! the author's own. So a name that authors often use for something else, such as `\var` or `\set`,
//! does not belong among them.

use std::io;
use std::path::Path;
use std::rc::Rc;

use super::lexer::Lexer;
use super::macros::{Macro, Macros, Meaning};
use super::{Formulas, Reader};
use crate::document::{Builder, FileId, Loader, Source};

struct NoFiles;

impl Loader for NoFiles {
    fn load(&self, _: &Path) -> io::Result<Source> {
        Err(io::ErrorKind::NotFound.into())
    }
}

#[derive(Default)]
pub struct Packages {
    maths: Macros,
    text: Macros,
}

impl Packages {
    pub fn common() -> Rc<Self> {
        thread_local! {
            static COMMON: Rc<Packages> = Rc::new(Packages {
                maths: read(include_str!("packages/maths.tex")),
                text: read(include_str!("packages/text.tex")),
            });
        }
        COMMON.with(Rc::clone)
    }

    pub fn find(&self, name: &str, is_in_maths: bool) -> Option<Rc<Macro>> {
        match self.maths.get(name).filter(|_| is_in_maths).or_else(|| self.text.get(name))? {
            Meaning::Macro(found) => Some(Rc::clone(found)),
            _ => None,
        }
    }
}

fn read(definitions: &str) -> Macros {
    let mut page = Builder::new(Source::new("packages.tex", definitions), &NoFiles);
    let lexer = Lexer::of_file(page.source(FileId::ROOT), FileId::ROOT, false);
    let mut reader = Reader::new(&mut page, lexer, Formulas::default(), Rc::default());
    reader.text();
    reader.macros
}
