//! Reads LaTeX as TeX does: a file is cut into tokens, the author's macros are expanded, and what
//! is left is set as text or as maths.
//!
//! `lexer` and `input` supply the tokens. `expand` expands the `macros` that `define` has recorded.
//! `text` and `environments` read prose, `formula` and `notation` read maths, and `printer` hands
//! the result to the document's builder. Most other files each deal with one family of commands.

mod columns;
mod commands;
mod conditions;
mod counters;
mod define;
mod environments;
mod expand;
mod files;
mod formula;
mod grids;
mod input;
mod labels;
mod lengths;
mod lexer;
mod lists;
mod macros;
mod notation;
mod numbering;
mod packages;
mod printer;
mod quantities;
mod scopes;
mod symbols;
mod text;
mod token;
mod typed;

use std::path::PathBuf;
use std::rc::Rc;

use foldhash::HashSet;

use crate::document::{Builder, Fault, FileId, Piece, Span};
use conditions::Conditionals;
use counters::Counters;
use expand::ExpansionBudget;
use formula::Closer;
use input::Input;
use lexer::Lexer;
use lists::{List, OpenTable};
use macros::Macros;
use packages::Packages;
use printer::Printer;
use quantities::NumberStyle;
use scopes::Scope;
use token::Token;

/// How deeply braces, and the parts of a formula, may be nested.
const DEEPEST: usize = 100;

pub fn read(page: &mut Builder, file: FileId) {
    let lexer = Lexer::of_file(page.source(file), file, false);
    let mut reader = Reader::new(page, lexer, Formulas::default(), Packages::common());
    reader.text();
    let end = reader.input.last.at_end();
    reader.close_all_but(0, true, end);
    reader.printer.force(Piece::End, end);
}

/// TeX's maths in a file that is not LaTeX, where `%` starts no comment. Macros that one formula
/// defines hold in the later ones.
#[derive(Default)]
pub struct Formulas {
    macros: Macros,
    budget: ExpansionBudget,
}

impl Formulas {
    /// Adds the formula whose TeX is these stretches, with a line break between each and the next.
    /// It may be a whole environment, such as `align`. `outer` includes its delimiters.
    pub fn read(&mut self, page: &mut Builder, tex: &[Span], display: bool, outer: Span) {
        self.run(page, tex, outer, |reader| reader.formula(Closer::Foreign { display }, outer));
    }

    /// Makes the definitions of a formula that is hidden, and prints nothing.
    pub fn define(&mut self, page: &mut Builder, tex: &[Span], outer: Span) {
        self.run(page, tex, outer, |reader| {
            reader.input.is_silent = true;
            reader.text();
        });
    }

    fn run(&mut self, page: &mut Builder, tex: &[Span], outer: Span, read: impl Fn(&mut Reader)) {
        let stretches = tex.iter().map(|span| span.range()).collect();
        let lexer = Lexer::of_formula(page.source(outer.file), outer.file, stretches);
        let mut reader = Reader::new(page, lexer, std::mem::take(self), Packages::common());
        reader.is_foreign = true;
        read(&mut reader);
        reader.close_all_but(0, true, outer.at_end());
        reader.printer.flush();
        *self = Self { macros: reader.macros, budget: reader.budget };
    }
}

struct Reader<'p, 'l> {
    printer: Printer<'p, 'l>,

    input: Input,
    outer_files: Vec<Input>,
    packages: HashSet<String>,
    picture_folders: Vec<String>,
    failed_include: Option<(Span, Vec<PathBuf>)>,
    /// Whether this is one formula in another markup.
    is_foreign: bool,
    /// How many tokens the formula under way has had. Past the limit, they are not kept.
    formula_length: usize,

    macros: Macros,
    /// What a name means if the author has not defined it.
    common_packages: Rc<Packages>,
    budget: ExpansionBudget,
    /// Whether `\global` has just been read.
    is_global: bool,
    conditionals: Conditionals,
    /// How many conditionals have been left undecided so far.
    doubts: usize,
    /// Whether a list of tokens is being read by itself.
    is_apart: bool,
    /// The files that `\includeonly` lets a book print.
    only_included: Option<Vec<String>>,
    /// Whether the tokens are being kept for later, as in `\edef`.
    is_expanding_only: bool,
    /// How many calls that may recur are under way.
    depth: usize,
    /// Whether this paragraph has been faulted for its nesting.
    reported_too_deep: bool,
    last_fault: Option<(Fault, Span)>,

    is_in_maths: bool,
    /// The footnotes of the formula under way, which are read after it.
    footnotes: Vec<Token>,
    scopes: Vec<Scope>,
    /// Whether the next group is an argument of an unknown environment.
    is_argument_next: bool,
    lists: Vec<List>,
    table: Option<OpenTable>,
    /// How often `\multicolumn` has been met in formulas.
    column_spans: usize,
    counters: Counters,
    number_style: NumberStyle,
}

impl<'p, 'l> Reader<'p, 'l> {
    fn new(
        page: &'p mut Builder<'l>,
        lexer: Lexer,
        Formulas { macros, budget }: Formulas,
        common_packages: Rc<Packages>,
    ) -> Self {
        Self {
            printer: Printer::new(page),
            input: Input::new(lexer),
            outer_files: Vec::new(),
            packages: HashSet::default(),
            picture_folders: Vec::new(),
            failed_include: None,
            is_foreign: false,
            formula_length: 0,
            macros,
            common_packages,
            budget,
            is_global: false,
            conditionals: Conditionals::default(),
            doubts: 0,
            is_apart: false,
            only_included: None,
            is_expanding_only: false,
            depth: 0,
            reported_too_deep: false,
            last_fault: None,
            is_in_maths: false,
            footnotes: Vec::new(),
            scopes: Vec::new(),
            is_argument_next: false,
            lists: Vec::new(),
            table: None,
            column_spans: 0,
            counters: Counters::default(),
            number_style: NumberStyle::default(),
        }
    }

    /// Whether this is a preamble or a package, which prints nothing.
    fn is_silent(&self) -> bool {
        self.input.is_silent || self.input.lexer.is_in_preamble()
    }

    /// Reports a fault, but only once if one use of a macro makes it many times.
    fn fault(&mut self, fault: Fault, span: Span) {
        let latest = Some((fault.clone(), span));
        if std::mem::replace(&mut self.last_fault, latest) != self.last_fault {
            self.printer.remark(Piece::Fault(fault), span);
        }
    }
}

fn too_deep() -> Fault {
    Fault::Limit(format!("groups are nested more than {DEEPEST} deep"))
}
