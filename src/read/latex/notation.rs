//! Reads `\frac{1}{2}`, `\sqrt{2}` and the other commands of maths into `Maths` nodes.

use super::commands::{self, Action};
use super::symbols::{self, Symbol};
use super::token::{Kind, Name, Token, spelling};
use super::{Reader, grids, lengths, quantities};
use crate::document::{Font, GridKind, Look, Maths, Shape, Side, Space, Span, spelt};

/// Whether a command, met in text, is a formula by itself.
pub fn makes_formula(name: &str) -> bool {
    let names =
        ["ensuremath", "nicefrac", "sfrac", "frac", "dfrac", "tfrac", "sqrt", "binom", "boxed"];
    names.contains(&name) || is_cancelling(name)
}

fn is_cancelling(name: &str) -> bool {
    matches!(name, "cancel" | "bcancel" | "xcancel")
}

/// The look that a command gives to its argument.
fn look(name: &str) -> Option<Look> {
    Some(match name {
        "boxed" => Look::Boxed,
        "underline" | "uline" | "underbar" => Look::Underlined,
        "underrightarrow" => Look::Spanned(Side::Under, '→'),
        "underleftarrow" => Look::Spanned(Side::Under, '←'),
        "underleftrightarrow" => Look::Spanned(Side::Under, '↔'),
        "utilde" => Look::Spanned(Side::Under, '˜'),
        _ => return Look::brace(name),
    })
}

/// The arrow that a command such as `\xrightarrow` stretches under its label.
fn long_arrow(name: &str) -> Option<&'static str> {
    let is_arrow = |sign: &&str| sign.starts_with(|c| ('←'..='⇿').contains(&c));
    let name = name.strip_prefix('x')?;
    (name == "longequal").then_some("=").or(symbols::in_text(name).filter(is_arrow))
}

fn accent(name: &str) -> Option<char> {
    Some(match name {
        "bar" | "overline" | "widebar" => '‾',
        "dot" => '˙',
        "ddot" => '¨',
        "dddot" => '\u{20db}',
        "ddddot" => '\u{20dc}',
        "overparen" | "wideparen" | "overarc" => '⏜',
        "hat" | "widehat" => '^',
        "tilde" | "widetilde" => '~',
        "vec" | "vv" | "overrightarrow" => '→',
        "overleftarrow" => '←',
        "overleftrightarrow" => '↔',
        "check" | "widecheck" => 'ˇ',
        "breve" => '˘',
        "acute" => '´',
        "grave" => '`',
        "mathring" => '˚',
        _ => return None,
    })
}

fn font(name: &str) -> Option<Font> {
    Some(match name {
        "mathbf" | "boldsymbol" | "bm" | "pmb" | "symbf" | "bold" | "mathbfit" | "symbfit"
        | "mathbfup" | "mathbold" | "hm" => Font::Bold,
        "mathrm" | "mathsf" | "mathtt" | "mathup" | "mathsfit" | "symup" | "symrm" | "symsf" => {
            Font::Upright
        }
        "mathbb" | "Bbb" | "mathbbm" | "mathds" | "symbb" => Font::Blackboard,
        "mathcal" | "mathscr" | "mathbfcal" | "mathbfscr" | "symcal" | "EuScript" => Font::Script,
        "mathfrak" | "symfrak" | "frak" => Font::Fraktur,
        _ => return None,
    })
}

/// The alphabet that an old command such as `\bf` sets the letters after it in.
fn font_switch(name: &str) -> Option<Font> {
    Some(match name {
        "bf" => Font::Bold,
        "rm" | "sf" | "tt" => Font::Upright,
        "cal" => Font::Script,
        _ => return None,
    })
}

fn space(name: &str) -> Option<Space> {
    Some(match name {
        "," | ":" | ">" | "thinspace" | "medspace" => Space::Thin,
        " " | ";" | "thickspace" | "enspace" | "enskip" | "nobreakspace" => Space::Word,
        "quad" | "qquad" | "hfill" | "newline" => Space::Wide,
        _ => return None,
    })
}

impl Reader<'_, '_> {
    pub(super) fn notation(&mut self, name: &Name, token: &Token, row: &mut Vec<Maths>) {
        if let Some(shape) = self.shape(name) {
            let piece = vec![Maths::new(shape, self.since(token))];
            return row.extend(match &**name {
                "dfrac" | "cfrac" | "dbinom" => Look::Display(true).on(piece),
                "tfrac" | "tbinom" => Look::Display(false).on(piece),
                _ => piece,
            });
        }
        match &**name {
            "big" | "Big" | "bigg" | "Bigg" | "bigl" | "Bigl" | "biggl" | "Biggl" | "bigr"
            | "Bigr" | "biggr" | "Biggr" | "bigm" | "Bigm" | "biggm" | "Biggm" | "middle"
            | "mleft" | "mright" | "left" | "right" => self.delimiter(row),
            "ensuremath" | "mathit" | "mathnormal" | "mathop" | "mathbin" | "mathrel"
            | "mathord" | "mathpunct" | "mathopen" | "mathclose" | "mathinner" | "mathclap"
            | "mathllap" | "mathrlap" | "lefteqn" | "shoveleft" | "shoveright" | "vcenter" => {
                row.extend(self.operand());
            }
            "genfrac" => self.general_fraction(token, row),
            "xspace" | "unskip" | "MoveEqLeft" | "IEEEnonumber" | "IEEEyesnumber" => {}
            "sisetup" => self.set_up_numbers(),
            "pmod" | "pod" | "mod" => self.modulus(name, token, row),
            "not" => self.negation(token, row),
            "overset" | "stackrel" | "underset" => {
                let side = if &**name == "underset" { Side::Under } else { Side::Over };
                let (label, base) = (self.operand(), self.operand());
                row.extend(self.labelled(side, base, label, token));
            }
            "bbox" => self.input.discard("o"),
            "class" | "cssId" | "style" | "htmlClass" | "htmlId" | "htmlStyle" | "htmlData" => {
                self.input.discard("m");
            }
            "pmatrix" | "matrix" | "bordermatrix" | "cases" | "substack"
                if self.input.comes_to(&Kind::Open) =>
            {
                self.input.next();
                let grid = grids::find(name).map_or(GridKind::Matrix, |known| known.grid);
                let inner = self.group(grid);
                self.bracketed(
                    if &**name == "pmatrix" { ["(", ")"] } else { ["", ""] },
                    inner,
                    token.span,
                    row,
                );
            }
            _ if let Some(look) = look(name) => self.with_look(look, row),
            _ if let Some(sign) = long_arrow(name) => {
                let (under, over) = (self.optional_row(), self.operand());
                let arrow =
                    self.labelled(Side::Over, vec![Maths::symbols(sign, token.span)], over, token);
                row.extend(Side::Under.labelled(arrow, under, self.since(token)));
            }
            _ if let Some(font) = font(name) => self.lettering(font, token, row),
            _ if let Some(font) = font_switch(name) => {
                self.input.skip_blanks();
                let is_letter =
                    |next: &Token| matches!(next.kind, Kind::Char(c) if c.is_alphabetic());
                let mut letters = Vec::new();
                while self.input.peek().is_some_and(is_letter) {
                    letters.extend(self.input.next());
                }
                self.put_back_group(letters);
                self.lettering(font, token, row);
            }
            _ if quantities::is_quantity(name) => row.extend(self.quantity_in_maths(name, token)),
            _ if let Some(known) = commands::find(name) => {
                self.input.discard(known.arguments);
                self.text_command(known.action, token, row);
            }
            _ if name.ends_with("label") || name.ends_with("tag") => {
                let has_argument = self.input.is_at(&Kind::Open);
                self.input.discard(if has_argument { "m" } else { "" });
            }
            _ => self.unknown_in_maths(name, token.span, row),
        }
    }

    /// What a command prints, if that is one piece.
    fn shape(&mut self, name: &str) -> Option<Shape> {
        Some(match name {
            "frac" | "dfrac" | "tfrac" | "cfrac" | "nicefrac" | "sfrac" => {
                self.input.discard(if name.starts_with(['c', 'n', 's']) { "o" } else { "" });
                Shape::Fraction([self.operand(), self.operand()])
            }
            "binom" | "dbinom" | "tbinom" => Shape::Binomial([self.operand(), self.operand()]),
            "sqrt" => Shape::Root([self.optional_row(), self.operand()]),
            "bmod" => Shape::Name("mod".into()),
            "operatorname" => {
                self.input.discard("s");
                spelt(&self.operand()).map_or(Shape::Unknown(name.into()), Shape::Name)
            }
            "tag" => {
                let brackets = if self.input.flag('*') { ["", ""] } else { ["(", ")"] };
                let (start, label, mut tag) = (self.input.last, self.prose(), Vec::new());
                self.bracketed(brackets, label, start, &mut tag);
                Shape::Aside(tag)
            }
            "eqno" | "leqno" => {
                let (label, end) = self.row();
                self.input.pending.extend(end);
                Shape::Aside(label)
            }
            _ if is_cancelling(name) || matches!(name, "sout" | "st" | "xout") => {
                self.input.discard("o");
                Shape::Struck(self.operand())
            }
            _ if let Some(space) = space(name) => Shape::Space(space),
            _ if let Some(mark) = accent(name) => Shape::Accent(mark, self.operand()),
            _ => match symbols::find(name)? {
                Symbol::Sign(sign) => Shape::Symbols(sign.into()),
                Symbol::Word(word) => Shape::Words(word.into()),
                Symbol::Name(name) => Shape::Name(name.into()),
            },
        })
    }

    fn optional_row(&mut self) -> Vec<Maths> {
        let Some(tokens) = self.input.optional() else { return Vec::new() };
        self.put_back_group(tokens);
        self.field()
    }

    fn modulus(&mut self, name: &str, token: &Token, row: &mut Vec<Maths>) {
        let piece = |shape| Maths::new(shape, token.span);
        let mut inner = match name {
            "pod" => Vec::new(),
            _ => vec![piece(Shape::Name("mod".into())), piece(Shape::Space(Space::Word))],
        };
        row.push(piece(Shape::Space(Space::Word)));
        if name == "mod" {
            return row.append(&mut inner);
        }
        inner.extend(self.operand());
        self.bracketed(["(", ")"], inner, token.span, row);
    }

    fn negation(&mut self, token: &Token, row: &mut Vec<Maths>) {
        let relation = self.field();
        match spelt(&relation).as_deref().and_then(symbols::negated) {
            Some(negated) => row.push(Maths::symbols(negated, self.since(token))),
            None => row.push(Maths::new(Shape::Struck(relation), self.since(token))),
        }
    }

    /// A question mark over a relation makes it a question, and no claim.
    fn labelled(
        &self,
        side: Side,
        base: Vec<Maths>,
        label: Vec<Maths>,
        token: &Token,
    ) -> Vec<Maths> {
        let span = self.since(token);
        if spelt(&base).as_deref() == Some("=") && spelt(&label).is_some_and(|it| it.trim() == "?")
        {
            return vec![Maths::symbols("≟", span)];
        }
        side.labelled(base, label, span)
    }

    /// The script of a brace is its label.
    fn with_look(&mut self, look: Look, row: &mut Vec<Maths>) {
        let brace = look.side_of_label();
        self.input.discard(if brace.is_some() { "ll" } else { "" });
        let base = self.operand();
        let base = look.on(self.or_space(base));
        match brace {
            Some(side) if self.input.flag(if side == Side::Under { '_' } else { '^' }) => {
                let (start, label) = (self.input.last, self.field());
                row.extend(side.labelled(base, label, start.through(self.input.last)));
            }
            _ => row.extend(base),
        }
    }

    /// A box or a rule round nothing is printed all the same.
    fn or_space(&self, row: Vec<Maths>) -> Vec<Maths> {
        if row.is_empty() {
            vec![Maths::new(Shape::Space(Space::Word), self.input.last)]
        } else {
            row
        }
    }

    fn general_fraction(&mut self, token: &Token, row: &mut Vec<Maths>) {
        let [open, close] = [(); 2].map(|()| self.word());
        let thickness = self.input.argument();
        self.input.discard("m");
        // A thickness that is a command, such as `\z@`, may be none.
        let has_rule = thickness.iter().all(Token::is_blank)
            || thickness.iter().all(|token| token.name().is_none())
                && lengths::space_of(&spelling(&thickness)).is_some();
        let parts = [self.operand(), self.operand()];
        let shape = match has_rule {
            true => Shape::Fraction(parts),
            false => Shape::Grid(GridKind::Matrix, parts.map(|part| vec![part]).into()),
        };
        let brackets = [&open, &close].map(|bracket| bracket.trim_matches('.'));
        self.bracketed(brackets, vec![Maths::new(shape, self.since(token))], token.span, row);
    }

    /// Another alphabet changes what a letter is, but not what a digit or a sign is.
    fn lettering(&mut self, font: Font, token: &Token, row: &mut Vec<Maths>) {
        let inner = self.operand();
        let is_letter = |maths: &Maths| matches!(&maths.shape, Shape::Symbols(text) if text.chars().all(char::is_alphabetic));
        if font == Font::Blackboard {
            return row.push(Maths::new(Shape::Font(font, inner), self.since(token)));
        }
        for run in inner.chunk_by(|a, b| is_letter(a) == is_letter(b)) {
            let span = run.iter().fold(run[0].span, |span, maths| span.through(maths.span));
            match spelt(run).filter(|_| is_letter(&run[0])) {
                Some(name) if font == Font::Upright && run.len() > 1 => {
                    row.push(Maths::new(Shape::Name(name), span))
                }
                Some(_) => row.push(Maths::new(Shape::Font(font, run.to_vec()), span)),
                None if font == Font::Bold => row.extend(Look::Bold.on(run.to_vec())),
                None => row.extend_from_slice(run),
            }
        }
    }

    fn bracketed(
        &self,
        [open, close]: [&str; 2],
        inner: Vec<Maths>,
        start: Span,
        row: &mut Vec<Maths>,
    ) {
        let bracket = |text: &str, span| (!text.is_empty()).then(|| Maths::symbols(text, span));
        row.extend(
            bracket(open, start).into_iter().chain(inner).chain(bracket(close, self.input.last)),
        );
    }

    fn unknown_in_maths(&mut self, name: &str, span: Span, row: &mut Vec<Maths>) {
        row.push(Maths::new(Shape::Unknown(name.into()), span));
        while self.input.is_at(&Kind::Open) {
            let inner = self.operand();
            self.bracketed(["(", ")"], inner, span, row);
        }
    }

    /// A command of text, met in a formula.
    fn text_command(&mut self, action: Action, token: &Token, row: &mut Vec<Maths>) {
        self.pass(action, token);
        let shape = match action {
            Action::Boxed
                if ["fbox", "framebox", "fcolorbox"].iter().any(|name| token.is(name)) =>
            {
                let words = self.prose();
                return row.extend(Look::Boxed.on(self.or_space(words)));
            }
            Action::Boxed => return row.extend(self.prose()),
            Action::Strong => return row.extend(Look::Bold.on(self.prose())),
            Action::Emphasis => return row.extend(Look::Italic.on(self.prose())),
            Action::Code => return row.extend(Look::Code.on(self.prose())),
            Action::Reference => Some(Shape::Unknown("[ref]".into())),
            Action::Picture => {
                self.input.discard("m");
                Some(Shape::Unknown("[picture]".into()))
            }
            Action::Skip => self.skip(token).map(Shape::Space),
            Action::Space | Action::Row => Some(Shape::Space(Space::Word)),
            Action::Raised => Some(Shape::Raised(self.prose())),
            Action::Lowered => Some(Shape::Lowered(self.prose())),
            Action::Footnote if self.is_foreign => Some(Shape::Aside(self.prose())),
            Action::Footnote => {
                let note = self.input.argument();
                let close = Token::new(Kind::Close, self.input.last);
                self.footnotes
                    .extend([token.clone(), token.with(Kind::Open)].into_iter().chain(note));
                return self.footnotes.push(close);
            }
            Action::Columns => {
                self.column_spans += 1;
                return self.input.discard("mm");
            }
            Action::Nothing
            | Action::Switch { .. }
            | Action::Register
            | Action::Rule
            | Action::Line
            | Action::Paragraph => None,
            _ => {
                return self.unknown_in_maths(
                    token.name().map_or("", |name| name),
                    token.span,
                    row,
                );
            }
        };
        row.extend(shape.map(|shape| Maths::new(shape, self.since(token))));
    }

    /// Reads an argument that is text, with any maths in it.
    fn prose(&mut self) -> Vec<Maths> {
        let (tokens, mut row) = (self.input.argument(), Vec::new());
        self.is_in_maths = false;
        self.apart(tokens, |reader| {
            while let Some(token) = reader.next() {
                reader.prose_token(&token, &mut row);
            }
        });
        self.is_in_maths = true;
        row
    }

    pub(super) fn prose_token(&mut self, token: &Token, row: &mut Vec<Maths>) {
        let text = match &token.kind {
            Kind::Char(c) => self.ligature(*c).to_string(),
            Kind::Builtin(name) if let Some(text) = self.printed(name) => text,
            Kind::Builtin(name) if &**name == "xspace" && self.wants_space() => " ".to_owned(),
            Kind::Builtin(name) if font_switch(name).is_some() => return,
            Kind::Open | Kind::Close | Kind::Begin(_) => return,
            _ if let Some(c) = token.character() => c.to_string(),
            _ => {
                self.is_in_maths = true;
                if token.kind == Kind::Dollar || token.is("(") {
                    row.extend(self.row().0);
                } else {
                    self.atom(token.clone(), row);
                }
                self.is_in_maths = false;
                return;
            }
        };
        let span = self.since(token);
        match row.last_mut() {
            Some(Maths { shape: Shape::Words(words), span: before, looks, .. })
                if looks.is_empty() =>
            {
                *words += &text;
                *before = before.through(span);
            }
            _ => row.push(Maths::new(Shape::Words(text), span)),
        }
    }
}
