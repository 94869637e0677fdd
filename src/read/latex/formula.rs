//! Reads a formula into `Maths` nodes: finds where it starts and ends, and reads its groups and
//! scripts.

use super::columns::Columns;
use super::commands::{self, Action};
use super::grids::{self, Rows, joined};
use super::macros::Meaning;
use super::printer::Gap;
use super::token::{Kind, Name, Token};
use super::typed::with_names;
use super::{DEEPEST, Reader};
use crate::document::{
    Align, Fault, GridKind, LONGEST_FORMULA, Look, Maths, Shape, Space, Span, TIGHT_COMMA,
    TIGHT_DOT,
};

pub enum Closer {
    Dollar,
    Dollars,
    Parenthesis,
    Bracket,
    End(Name),
    /// A formula in another markup runs to the end of its text.
    Foreign {
        display: bool,
    },
}

/// A stretch of a row that `\over` can divide: all of it, or what stands in `\left` and `\right`.
#[derive(Default)]
struct Stretch {
    start: usize,
    division: Option<(usize, Token)>,
}

impl Reader<'_, '_> {
    pub(super) fn formula(&mut self, closer: Closer, opener: Span) {
        let display = closer.is_display();
        let is_foreign = matches!(closer, Closer::Foreign { .. });
        let (mut grid, mut start, mut rows) = (GridKind::Aligned, opener, Rows::default());
        let mut columns = Columns::default();
        if let Closer::End(name) = &closer {
            grid = self.grid_of(name);
            columns.numbers_rows = self.start_equations(name);
        }
        if !is_foreign {
            self.macros.open_group();
        }
        loop {
            self.is_in_maths = true;
            self.printer.held.get_or_insert_default();
            self.formula_length = 0;
            let (mut more, end) = self.rows(&columns);
            if std::mem::take(&mut self.formula_length) > LONGEST_FORMULA {
                more.cells.clear();
                self.fault(Fault::long_formula(), opener);
            }
            self.is_in_maths = false;
            rows.cells.extend(more.cells);
            if matches!(&closer, Closer::End(name) if name.starts_with("eqnarray")) {
                rows.ruling.columns = vec![Align::Right, Align::Centre, Align::Left];
            }
            let is_prose = end.as_ref().is_some_and(is_intertext);
            if let Some(end) = end.as_ref().filter(|_| is_foreign && !is_prose) {
                match &end.kind {
                    Kind::Begin(name) => grid = self.grid_of(name),
                    Kind::End(_) => {}
                    // What would end a formula in LaTeX must not pass for the end of a row.
                    _ => rows.cells.last_mut().and_then(|row| row.last_mut()).into_iter().for_each(
                        |cell| {
                            cell.push(Maths::new(
                                Shape::Unknown(end.name().map_or("stray", |it| it).into()),
                                end.span,
                            ));
                        },
                    ),
                }
                continue;
            }
            let mut span = if is_foreign { opener } else { start.through(self.input.last) };
            if !is_prose && !is_foreign && !self.closes(&closer, end.as_ref()) {
                self.fault(Fault::Unclosed(closer.opener()), opener);
                span = rows
                    .cells
                    .iter()
                    .flatten()
                    .flatten()
                    .fold(start, |span, maths| span.through(maths.span));
                self.input.pending.extend(end);
            } else if !is_foreign {
                span = span.through(self.input.last);
            }
            let is_apart = display && !is_foreign;
            if is_apart {
                self.printer.gap(Gap::Space, span.at_end());
            }
            self.printer.formula(joined(grid, std::mem::take(&mut rows), span), display, span);
            if is_apart {
                self.printer.gap(Gap::Space, span.at_end());
            }
            if !is_prose {
                break;
            }
            let prose = self.input.argument();
            self.printer.gap(Gap::Line, span.at_end());
            self.apart(prose, Self::text);
            start = self.input.last.at_end();
            self.printer.gap(Gap::Line, start);
        }
        if !is_foreign {
            self.macros.close_group();
        }
        if matches!(closer, Closer::End(_)) {
            self.end_equations();
        }
        self.input.put_back(std::mem::take(&mut self.footnotes));
    }

    fn grid_of(&mut self, environment: &str) -> GridKind {
        grids::find(environment).map_or(GridKind::Aligned, |known| {
            self.input.discard(known.arguments);
            known.grid
        })
    }

    fn closes(&mut self, closer: &Closer, end: Option<&Token>) -> bool {
        end.is_some_and(|end| match closer {
            Closer::Dollar | Closer::Parenthesis => end.kind == Kind::Dollar || end.is(")"),
            Closer::Dollars | Closer::Bracket => {
                end.is("]") || end.kind == Kind::Dollar && self.input.take(&Kind::Dollar)
            }
            Closer::End(name) => matches!(&end.kind, Kind::End(ended) if ended == name),
            Closer::Foreign { .. } => false,
        })
    }

    /// Reads a command that makes a formula where it stands in text, as `\ensuremath` does.
    pub(super) fn lone_formula(&mut self, token: &Token) {
        let mut row = Vec::new();
        (self.is_in_maths, self.formula_length) = (true, 0);
        self.printer.held.get_or_insert_default();
        self.atom(token.clone(), &mut row);
        self.is_in_maths = false;
        self.printer.formula(row, false, self.since(token));
        self.input.put_back(std::mem::take(&mut self.footnotes));
    }

    fn ends_row(&self, token: &Token) -> bool {
        match &token.kind {
            Kind::Close | Kind::Ampersand | Kind::Dollar | Kind::Par | Kind::End(_) => true,
            Kind::Begin(name) => grids::find(name).is_some_and(|known| known.is_display),
            Kind::Builtin(name) => {
                let action = commands::find(name).map(|known| known.action);
                matches!(&**name, "(" | ")" | "[" | "]")
                    || is_intertext(token)
                    || matches!(action, Some(Action::Row | Action::Item | Action::Heading(1..)))
            }
            _ => false,
        }
    }

    /// Reads one cell's worth, and gives the token that ends it.
    pub(super) fn row(&mut self) -> (Vec<Maths>, Option<Token>) {
        let (mut row, mut outer, mut stretch) = (Vec::new(), Vec::new(), Stretch::default());
        let end = loop {
            let Some(token) = self.next() else { break None };
            if self.ends_row(&token) {
                break Some(token);
            }
            self.formula_length += 1;
            if self.formula_length > LONGEST_FORMULA {
                (row, outer, stretch) = Default::default();
            }
            match token.name().map(|name| &**name) {
                Some("over" | "choose" | "atop")
                    if stretch.division.is_none() && outer.len() < DEEPEST =>
                {
                    stretch.division = Some((row.len(), token));
                }
                Some("left") => {
                    self.delimiter(&mut row);
                    outer.push(std::mem::replace(
                        &mut stretch,
                        Stretch { start: row.len(), division: None },
                    ));
                }
                Some("right") => {
                    if let Some(around) = outer.pop() {
                        std::mem::replace(&mut stretch, around).divide(&mut row);
                    }
                    self.delimiter(&mut row);
                }
                Some("limits") => {
                    let sign = Vec::from_iter(row.pop());
                    row.extend(Look::Limits.on(sign));
                }
                _ => self.atom(token, &mut row),
            }
        };
        outer.into_iter().chain([stretch]).rev().for_each(|stretch| stretch.divide(&mut row));
        (with_names(row), end)
    }

    /// Reads the bracket after `\left`, `\big` or the like.
    pub(super) fn delimiter(&mut self, row: &mut Vec<Maths>) {
        self.input.skip_blanks();
        let Some(token) = self.next() else { return };
        match &token.kind {
            Kind::Char('.') => {}
            Kind::Char('<') => row.push(Maths::symbols("⟨", token.span)),
            Kind::Char('>') => row.push(Maths::symbols("⟩", token.span)),
            _ if self.ends_row(&token) => self.input.pending.push(token),
            _ => self.atom(token, row),
        }
    }

    /// Adds what one token prints, with any arguments that it takes.
    pub(super) fn atom(&mut self, token: Token, row: &mut Vec<Maths>) {
        let span = token.span;
        match &token.kind {
            Kind::Char(',') => {
                let is_tight = self.input.take(&Kind::Command("!".into()));
                row.push(Maths::symbols(if is_tight { TIGHT_COMMA } else { "," }, span));
                if let Some(space) = self
                    .input
                    .peek()
                    .filter(|next| matches!(next.kind, Kind::Space | Kind::Newline))
                {
                    row.extend(
                        (!is_tight).then(|| Maths::new(Shape::Space(Space::Word), space.span)),
                    );
                }
            }
            Kind::Char('(') if self.passes_label() => {}
            Kind::Char('~') => row.push(Maths::new(Shape::Space(Space::Word), span)),
            Kind::Char('\'') => row.push(Maths::symbols("′", span)),
            Kind::Hash => row.push(Maths::symbols("#", span)),
            Kind::Char(c) if !matches!(c, '^' | '_') => push_character(row, *c, &token),
            Kind::Unknown(name) => row.push(Maths::new(Shape::Unknown(name.to_string()), span)),
            Kind::Code(code) => row.push(Maths::new(Shape::Words(code.to_string()), span)),
            Kind::Char(_) | Kind::Open | Kind::Begin(_) | Kind::Builtin(_) => {
                let is_read =
                    self.nested(DEEPEST, span, |reader| reader.compound(&token, row)).is_some();
                if !is_read {
                    row.push(Maths::new(Shape::Unknown("nested".into()), span));
                    self.skip_what_is_opened(&token);
                }
            }
            _ => {}
        }
    }

    fn compound(&mut self, token: &Token, row: &mut Vec<Maths>) {
        match &token.kind {
            Kind::Open => {
                let group = self.group(GridKind::Aligned);
                let is_script = |next: &Token| matches!(next.kind, Kind::Char('^' | '_'));
                // The scripts of `{}^1_2` are not those of whatever comes before.
                if group.is_empty() && !row.is_empty() && self.input.peek().is_some_and(is_script) {
                    row.push(Maths::new(Shape::Space(Space::Thin), self.since(token)));
                }
                row.extend(group);
            }
            Kind::Begin(name) => self.inner_environment(name, token, row),
            Kind::Builtin(name) => self.notation(name, token, row),
            sign => {
                let mut script = self.field();
                let is_only = |signs: &[&str]| {
                    !script.is_empty() && script.iter().all(|it| matches!(&it.shape, Shape::Symbols(text) if signs.contains(&&**text)))
                };
                let shape = match sign {
                    Kind::Char('_') => Shape::Lowered(script),
                    _ if is_only(&["∘", "°"]) => Shape::Symbols("°".into()),
                    _ if is_only(&["′"]) => return row.append(&mut script),
                    _ => Shape::Raised(script),
                };
                row.push(Maths::new(shape, self.since(token)));
            }
        }
    }

    /// Reads the rest of a group, which prints nothing of its own.
    pub(super) fn group(&mut self, grid: GridKind) -> Vec<Maths> {
        let opener = self.input.last;
        self.macros.open_group();
        let (rows, end) = self.rows(&Columns::default());
        self.macros.close_group();
        self.input.pending.extend(end.filter(|end| end.kind != Kind::Close));
        let mut row = joined(grid, rows, opener.through(self.input.last));
        if let [Maths { shape: Shape::Symbols(only), span, .. }] = &mut row[..]
            && let Some(tight) = [TIGHT_COMMA, TIGHT_DOT]
                .into_iter()
                .find(|it| it.strip_prefix(&**only) == Some("\u{2060}"))
        {
            (*only, *span) = (tight.into(), opener.through(self.input.last));
        }
        row
    }

    /// Reads a script: a group, or else the first thing that is printed once macros are expanded.
    pub(super) fn field(&mut self) -> Vec<Maths> {
        let mut row = Vec::new();
        while row.is_empty()
            && let Some(token) = self.next()
        {
            if self.ends_row(&token) {
                self.input.pending.push(token);
                break;
            }
            let is_group = token.kind == Kind::Open;
            self.atom(token, &mut row);
            if is_group {
                break;
            }
        }
        row
    }

    /// Reads a command's argument. Unlike a script, it takes the whole of a macro.
    pub(super) fn operand(&mut self) -> Vec<Maths> {
        self.input.skip_blanks();
        if let Some(next) = self.input.peek().cloned()
            && matches!(self.meaning_of(&next), Meaning::Macro(it) if it.parameters.is_empty())
        {
            let argument = self.input.argument();
            self.put_back_group(argument);
        }
        self.field()
    }
}

impl Closer {
    fn is_display(&self) -> bool {
        match self {
            Self::Dollar | Self::Parenthesis => false,
            Self::Dollars | Self::Bracket => true,
            Self::End(name) => &**name != "math",
            Self::Foreign { display } => *display,
        }
    }

    fn opener(&self) -> String {
        match self {
            Self::Dollar | Self::Foreign { .. } => "$".to_owned(),
            Self::Dollars => "$$".to_owned(),
            Self::Parenthesis => "\\(".to_owned(),
            Self::Bracket => "\\[".to_owned(),
            Self::End(name) => format!("\\begin{{{name}}}"),
        }
    }
}

impl Stretch {
    fn divide(self, row: &mut Vec<Maths>) {
        let Some((at, sign)) = self.division else { return };
        let bottom = row.split_off(at);
        let parts = [row.split_off(self.start), bottom].map(with_names);
        let span = parts.iter().flatten().fold(sign.span, |span, maths| span.through(maths.span));
        let shape = match sign.name().map(|name| &**name) {
            Some("over") => Shape::Fraction(parts),
            Some("choose") => Shape::Binomial(parts),
            _ => Shape::Grid(GridKind::Matrix, parts.map(|part| vec![part]).into()),
        };
        row.push(Maths::new(shape, span));
    }
}

fn is_intertext(token: &Token) -> bool {
    token.is("intertext") || token.is("shortintertext")
}

/// Digits that stand together in the file share one piece, which saves memory in a long book.
fn push_character(row: &mut Vec<Maths>, c: char, token: &Token) {
    if let Some(Maths { shape: Shape::Symbols(run), span, .. }) = row.last_mut()
        && c.is_ascii_digit()
        && token.made_by.is_none()
        && (span.file, span.end, span.range().len())
            == (token.span.file, token.span.start, run.len())
        && run.ends_with(|last: char| last.is_ascii_digit())
    {
        run.push(c);
        span.end = token.span.end;
    } else {
        row.push(Maths::symbols(c, token.span));
    }
}
