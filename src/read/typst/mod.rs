//! Reads Typst, by running as much of it as can be run with certainty.
//!
//! [`parse`] gives a file's nodes. `markup`, `code` and `maths` evaluate them to [`value`]s, in
//! which anything that cannot be worked out is unknown. `library` and `maths_library` stand in for
//! Typst's own functions. [`print`] hands the resulting [`content`] to the document's builder.

mod calls;
mod code;
mod content;
mod files;
mod headings;
mod library;
mod markup;
mod maths;
mod maths_library;
mod numbering;
mod operators;
mod parse;
mod print;
mod repair;
mod row;
mod settings;
mod symbols;
mod tables;
mod tree;
mod unknown;
mod value;

use foldhash::{HashMap, HashSet};

use crate::document::{Builder, Fault, FileId, Piece, Span};
use calls::Closure;
use print::Printer;
use settings::Settings;
use value::{Scope, TypstValue};

/// How deep expressions, calls and values may nest.
const DEEPEST: usize = 100;
/// The steps that may be saved up for expanding functions and copying values.
const MOST_FUEL: usize = 500_000;
/// Each byte that is read earns more, so that the work stays in proportion to the text.
const FUEL_PER_BYTE: usize = 16;
/// How often the fuel is made up again after a runaway has burnt it.
const REFILLS: usize = 4;

pub fn read(page: &mut Builder, file: FileId) {
    let mut reader = Reader {
        page,
        printer: Printer::default(),
        scopes: Vec::new(),
        settings: Settings::default(),
        closures: Vec::new(),
        modules: HashMap::default(),
        faulted: HashSet::default(),
        packages: HashSet::default(),
        depth: 0,
        calls: 0,
        doubts: 0,
        fuel: MOST_FUEL,
        refills: REFILLS,
        flow: Flow::Onward,
        stands_alone: false,
    };
    reader.print_file(file);
}

struct Reader<'a, 'b> {
    page: &'a mut Builder<'b>,
    printer: Printer,
    /// Those of the file or the function under way, outermost first.
    scopes: Vec<Scope>,
    settings: Settings,
    closures: Vec<Closure>,
    modules: HashMap<FileId, TypstValue>,
    faulted: HashSet<Span>,
    /// Those that have been imported.
    packages: HashSet<String>,
    depth: usize,
    /// How many of the author's functions are under way.
    calls: usize,
    /// How many conditions that could not be decided stand over the code under way.
    doubts: usize,
    fuel: usize,
    refills: usize,
    flow: Flow,
    /// Whether the expression under way is a block of its own, and no part of a sentence.
    stands_alone: bool,
}

enum Flow {
    Onward,
    Returning(Option<TypstValue>),
    /// A limit is passed, and every call under way is being given up.
    Halted,
}

impl Reader<'_, '_> {
    /// Records a fault, unless one is already known at that place.
    fn fault(&mut self, fault: Fault, span: Span) {
        self.printer.headings.is_lost |=
            fault.leaves_out_a_file() || matches!(fault, Fault::NotRun(_));
        if self.faulted.insert(span) {
            self.page.add(Piece::Fault(fault), span);
        }
    }

    /// Takes a step inwards, unless that passes a limit.
    fn descend<T>(&mut self, span: Span, step: impl FnOnce(&mut Self) -> T) -> Option<T> {
        if self.depth >= DEEPEST {
            self.too_deep(span);
            return None;
        }
        if matches!(self.flow, Flow::Halted) || (self.calls > 0 && !self.spend(1, span)) {
            return None;
        }
        self.depth += 1;
        let result = step(self);
        self.depth -= 1;
        Some(result)
    }

    /// Whether there was fuel for so many steps.
    fn spend(&mut self, steps: usize, span: Span) -> bool {
        let left = self.fuel.checked_sub(steps);
        self.fuel = left.unwrap_or(self.fuel);
        if left.is_none() {
            self.halt(format!("a value takes more than {MOST_FUEL} steps to work out"), span);
        }
        left.is_some()
    }

    /// Inside a function, the outermost call takes the blame. Elsewhere a limit is told once a file.
    fn halt(&mut self, limit: String, span: Span) {
        if self.calls > 0 {
            self.flow = Flow::Halted;
        } else if self.faulted.insert(span.file.span(0..0)) {
            self.page.add(Piece::Fault(Fault::Limit(limit)), span);
            self.refill();
        }
    }

    fn too_deep(&mut self, span: Span) {
        self.halt(format!("Typst code is nested more than {DEEPEST} deep"), span);
    }

    fn refill(&mut self) {
        if self.fuel < MOST_FUEL / 2 && self.refills > 0 {
            self.refills -= 1;
            self.fuel = MOST_FUEL;
        }
    }

    fn scoped<T>(&mut self, step: impl FnOnce(&mut Self) -> T) -> T {
        self.scopes.push(Scope::default());
        let settings = self.settings.clone();
        let result = step(self);
        self.settings = settings;
        self.scopes.pop();
        result
    }

    fn bind(&mut self, name: &str, value: TypstValue) {
        if let Some(scope) = self.scopes.last_mut() {
            scope.insert(name.into(), value);
        }
    }

    fn variable(&self, name: &str) -> Option<&TypstValue> {
        self.scopes.iter().rev().find_map(|scope| scope.get(name))
    }
}
