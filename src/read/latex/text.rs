//! Reads the text outside formulas, one token at a time, and carries out its commands.

use super::commands::{self, Action, Command};
use super::formula::Closer;
use super::lengths::space_of;
use super::printer::Gap;
use super::scopes::Ending;
use super::token::{Kind, Name, Token, spelling};
use super::{Reader, notation, quantities, symbols};
use crate::document::{Content, Fault, Piece, Role, Space, Span, Style};

impl Reader<'_, '_> {
    pub(super) fn text(&mut self) {
        while let Some(token) = self.next() {
            let span = token.span;
            match &token.kind {
                Kind::Open => {
                    if self.is_silent() {
                        self.input.lexer.leave_open(span);
                    }
                    let is_argument = std::mem::take(&mut self.is_argument_next);
                    self.open(
                        None,
                        if is_argument { Ending::Paragraph } else { Ending::Nothing },
                        span,
                    );
                }
                Kind::Close => self.close(None, span),
                Kind::Builtin(name) if &**name == "sisetup" => self.set_up_numbers(),
                Kind::End(name) if &**name == "document" => self.end_document(),
                _ if self.is_silent() => {}
                Kind::Char(c) => self.character(*c, &token),
                Kind::Hash => self.character('#', &token),
                Kind::Space => self.printer.gap(Gap::Space, span),
                Kind::Newline => self.printer.gap(Gap::Line, span),
                Kind::Seam => self.printer.gap(Gap::Seam, span),
                Kind::Par => {
                    self.reported_too_deep = false;
                    self.printer.block(Piece::End, span);
                }
                Kind::Dollar if self.input.take(&Kind::Dollar) => {
                    self.formula(Closer::Dollars, self.since(&token));
                }
                Kind::Dollar => self.formula(Closer::Dollar, span),
                Kind::Ampersand => self.next_cell(span),
                Kind::Code(code) => self.printer.inset(Content::Code, code, span),
                Kind::Listing(code) => self.listing(code, span),
                Kind::Begin(name) => self.environment(name, &token),
                Kind::Enter(name, title) => self.authors_environment(name, title.as_deref(), span),
                Kind::End(name) | Kind::Leave(name) => self.close(Some(name), span),
                Kind::Unknown(name) => self.printer.inset(Content::Unknown, name, span),
                Kind::Builtin(name) => self.command(name, &token),
                _ => {}
            }
        }
    }

    /// An included file's `\end{document}` ends only that file.
    fn end_document(&mut self) {
        if !self.is_in_doubt() && !self.is_apart {
            self.input.lexer.stop_at(0);
            self.input.pending.clear();
        }
    }

    fn character(&mut self, c: char, token: &Token) {
        match self.ligature(c) {
            printed if printed == c && token.made_by.is_none() => self.printer.typed(c, token.span),
            printed => self.printer.text(printed.encode_utf8(&mut [0; 4]), self.since(token)),
        }
    }

    /// What a character prints, together with any that it takes in.
    pub(super) fn ligature(&mut self, c: char) -> char {
        let mut again = || self.input.take(&Kind::Char(c));
        match c {
            '~' => '\u{a0}',
            '-' if again() => ['–', '—'][usize::from(again())],
            '`' => ['‘', '“'][usize::from(again())],
            '\'' => ['’', '”'][usize::from(again())],
            _ => c,
        }
    }

    /// A drawing is not read, which is reported if one of its labels may state something.
    pub(super) fn drawing(&mut self, name: &str, code: &[Token], span: Span) {
        let has = |label: &[Token], signs: &str| {
            label.iter().any(|token| {
                let named = token.name().and_then(|name| symbols::in_text(name)?.chars().next());
                token.character().or(named).is_some_and(|c| signs.contains(c))
            })
        };
        let parts = code.split(|it| it.kind == Kind::Dollar || it.is("(") || it.is(")"));
        if parts.skip(1).step_by(2).any(|it| has(it, "0123456789") && has(it, "=≠≈≡≢<>≤≥⩽⩾"))
        {
            self.fault(Fault::NotRun("this drawing".into()), span);
        }
        self.printer.inset(Content::Picture(Vec::new()), name, span);
    }

    pub(super) fn listing(&mut self, code: &str, span: Span) {
        if self.printer.is_confined {
            return self.printer.inset(Content::Code, code, span);
        }
        self.printer.block(Piece::Start(Role::Code), span);
        self.printer.text(code, span);
        self.printer.block(Piece::End, span);
    }

    fn command(&mut self, name: &Name, token: &Token) {
        let span = token.span;
        match &**name {
            "(" => self.formula(Closer::Parenthesis, span),
            "[" => self.formula(Closer::Bracket, span),
            ")" | "]" => {}
            " " => self.printer.gap(Gap::Space, span),
            "unskip" => self.printer.unskip(),
            "xspace" if self.wants_space() => self.printer.gap(Gap::Space, span),
            "xspace" => {}
            "maketitle" => self.title_page(token),
            "enquote" => {
                let quoted = self.input.argument();
                self.input.pending.push(Token::new(Kind::Char('”'), self.input.last.at_end()));
                self.put_back_group(quoted);
                self.printer.text("“", span);
            }
            "part" | "subpart" | "question" | "choice" | "task" if self.is_in_questions() => {
                self.input.discard("o");
                self.item(span);
            }
            _ if let Some(known) = commands::find(name) => {
                self.note_rule(name);
                self.act(name, known, token);
            }
            _ if let Some(text) = self.printed(name) => self.printer.text(&text, self.since(token)),
            _ if quantities::is_quantity(name) => self.quantity_in_text(name, token),
            _ if notation::makes_formula(name) => self.lone_formula(token),
            _ => self.unknown(name, span),
        }
    }

    /// What a symbol or an accent prints.
    pub(super) fn printed(&mut self, name: &str) -> Option<String> {
        if symbols::is_accent(name) {
            return Some(symbols::accented(name, &self.word()));
        }
        symbols::in_text(name).map(str::to_owned)
    }

    pub(super) fn wants_space(&mut self) -> bool {
        self.input.peek().is_some_and(|next| match next.kind {
            Kind::Char(c) => !",.'/?;:!~-)".contains(c),
            _ => next.kind != Kind::Close && !next.is("footnote"),
        })
    }

    fn title_page(&mut self, token: &Token) {
        for part in ["@date", "@author", "@subtitle", "@title"] {
            if self.macros.get(part).is_some() {
                let kinds = [Kind::Par, Kind::Command(part.into()), Kind::Par];
                self.input.pending.extend(kinds.map(|kind| token.with(kind)));
            }
        }
    }

    fn act(&mut self, name: &str, Command { action, arguments }: Command, token: &Token) {
        if !matches!(action, Action::Heading(_) | Action::Reference) {
            self.input.discard(arguments);
        }
        let (span, style) = (self.since(token), self.printer.style());
        match action {
            Action::Nothing | Action::Boxed | Action::Register | Action::Rule => {
                self.pass(action, token)
            }
            Action::Space => self.printer.gap(Gap::Space, span),
            Action::Skip => match self.skip(token) {
                Some(Space::Thin) => self.printer.text(Space::Thin.text(), self.since(token)),
                Some(_) => self.printer.gap(Gap::Space, span),
                None => {}
            },
            Action::Line => self.printer.gap(Gap::Line, span),
            Action::Row => self.next_row(span),
            Action::Paragraph => self.printer.block(Piece::End, span),
            Action::Heading(level) => {
                let number = self.count_heading(name, level);
                self.input.discard("so");
                self.block_of_argument(Role::Heading(level), number, self.since(token));
            }
            Action::Caption => self.caption(span),
            Action::Item => self.item(span),
            Action::Footnote => {
                self.printer.start_footnote(span);
                self.open_argument(Ending::Footnote);
                self.printer.is_confined = false;
                self.counters.current = None;
            }
            Action::Apart => {
                self.printer.block(Piece::End, span);
                self.open_argument(Ending::Block);
            }
            Action::Strong | Action::Emphasis => {
                self.open_argument(Ending::Nothing);
                let strong = style.strong || action == Action::Strong;
                let emphasis = style.emphasis || action == Action::Emphasis;
                self.printer.set_style(Style { strong, emphasis }, span);
            }
            Action::Switch { strong, emphasis } => {
                let (strong, emphasis) =
                    (strong.unwrap_or(style.strong), emphasis.unwrap_or(style.emphasis));
                self.printer.set_style(Style { strong, emphasis }, span);
            }
            Action::Code => self.inset_of_argument(Content::Code, token),
            Action::Raised => self.inset_of_argument(Content::Raised, token),
            Action::Lowered => self.inset_of_argument(Content::Lowered, token),
            Action::Reference => {
                let reference = self.reference(name, arguments);
                self.printer.inset(Content::Reference, "[ref]", self.since(token));
                self.refer(reference);
            }
            Action::Picture => self.picture(token),
            Action::Drawing => {
                let code = if self.input.comes_to(&Kind::Open) {
                    self.input.argument()
                } else {
                    self.input.until(&[Kind::Char(';')], 500).unwrap_or_default()
                };
                self.drawing("tikz", &code, self.since(token));
            }
            Action::Columns => self.span_columns(),
            Action::Answer => {
                self.printer.text("Answer:", span);
                self.printer.gap(Gap::Space, span);
            }
        }
    }

    /// Passes what a command that prints nothing takes without braces.
    pub(super) fn pass(&mut self, action: Action, token: &Token) {
        match action {
            Action::Register => {
                self.keyword("by");
                let is_set =
                    |next: &Token| matches!(next.kind, Kind::Char('=' | '-' | '.' | '0'..='9'));
                if token.is("vskip") || self.input.peek().is_some_and(is_set) {
                    self.quantity();
                }
                if token.is("vskip") {
                    self.input.pending.push(token.with(Kind::Newline));
                }
            }
            Action::Rule => {
                while ["width", "height", "depth"].iter().any(|word| self.keyword(word)) {
                    self.quantity();
                }
            }
            Action::Boxed if (token.is("hbox") || token.is("vbox")) && self.keyword("to") => {
                self.quantity();
            }
            _ => {}
        }
    }

    pub(super) fn skip(&mut self, token: &Token) -> Option<Space> {
        let is_braced = token.is("hspace") || token.is("mspace");
        space_of(&if is_braced { self.word() } else { self.quantity() })
    }

    pub(super) fn block_of_argument(&mut self, role: Role, number: Option<String>, span: Span) {
        self.printer.block(Piece::Start(role), span);
        self.printer.number(number, span);
        self.open_argument(Ending::Block);
        self.printer.is_confined = true;
    }

    fn inset_of_argument(&mut self, content: Content, token: &Token) {
        let text = self.word();
        self.printer.inset(content, &text, self.since(token));
    }

    /// An argument that is a name or a path.
    pub(super) fn word(&mut self) -> String {
        let tokens = self.input.argument();
        self.plain_text(tokens)
    }

    /// What some tokens print, without their styles.
    pub(super) fn plain_text(&mut self, tokens: Vec<Token>) -> String {
        if tokens.iter().all(|token| token.name().is_none()) {
            return spelling(&tokens);
        }
        let text = self.apart(tokens, |reader| {
            let mut text = String::new();
            while let Some(token) = reader.next() {
                text.extend(token.character());
                if let Some(name) = token.name() {
                    if let Some(known) = commands::find(name) {
                        reader.input.discard(known.arguments);
                        reader.pass(known.action, &token);
                        let space = (known.action == Action::Skip).then(|| reader.skip(&token));
                        text.extend(space.flatten().filter(|it| *it != Space::Thin).map(|_| ' '));
                    }
                    text += symbols::in_text(name).unwrap_or_default();
                }
            }
            text.trim().to_owned()
        });
        text.unwrap_or_default()
    }
}
