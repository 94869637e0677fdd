//! The commands of common packages that are no more than macros, and so are written in TeX.

use std::io;
use std::path::Path;
use std::rc::Rc;

use super::lexer::Lexer;
use super::macros::Macros;
use super::{Formulas, Reader};
use crate::document::{Builder, FileId, Loader, Source};

struct NoFiles;

impl Loader for NoFiles {
    fn load(&self, _: &Path) -> io::Result<Source> {
        Err(io::ErrorKind::NotFound.into())
    }
}

pub fn macros() -> Rc<Macros> {
    thread_local! {
        static MACROS: Rc<Macros> = Rc::new(read());
    }
    MACROS.with(Rc::clone)
}

fn read() -> Macros {
    let mut page =
        Builder::new(Source::new("packages.tex", include_str!("packages.tex")), &NoFiles);
    let lexer = Lexer::of_file(page.source(FileId::ROOT), FileId::ROOT, false);
    let mut reader = Reader::new(&mut page, lexer, Formulas::default(), Rc::default());
    reader.text();
    reader.macros
}
