//! Sets a row of `Maths` nodes as MathML Core: symbols, scripts, fractions, roots and accents.

use std::ops::Range;

use maud::{Markup, html};

use super::atom::{Atom, Atoms, Kind, bracket, width};
use super::looks::Style;
use super::signs::{self, Class};
use crate::document::{Font, GridKind, Maths, Shape, Space};
use crate::proof::page::marks::{Cover, Within};

/// Longer words in a formula are set one by one, so that a line can break between them.
const LONGEST_PHRASE: usize = 24;
/// The size of a script beside that of its base.
pub const SCRIPT_SCALE: f32 = 0.75;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Level {
    Display,
    Text,
    Script,
}

#[derive(Clone, Copy)]
pub struct Setter<'a> {
    pub cover: &'a Cover<'a>,
    pub level: Level,
    font: Option<Font>,
    /// Whether any of the fonts round it is upright.
    is_upright: bool,
    pub style: Style,
}

impl<'a> Setter<'a> {
    pub fn new(cover: &'a Cover, level: Level) -> Self {
        Self { cover, level, font: None, is_upright: false, style: Style::default() }
    }

    pub fn row(self, row: &[Maths]) -> Vec<Atom> {
        self.row_after(Class::Open, row)
    }

    pub fn row_after(self, before: Class, row: &[Maths]) -> Vec<Atom> {
        let mut atoms = Atoms::new(self.cover, before);
        self.extend(&mut atoms, row, 0);
        atoms.finish()
    }

    /// Adds pieces whose looks have been seen to.
    pub fn shapes(self, atoms: &mut Atoms, row: &[Maths]) {
        let mut row = row.iter().peekable();
        while let Some(maths) = row.next() {
            let range = maths.range.clone();
            match &maths.shape {
                Shape::Symbols(text) => self.symbols(atoms, text, range),
                Shape::Words(text) => self.words(atoms, text, range),
                Shape::Font(font, inner) => {
                    let mut setter = Self { font: Some(*font), ..self };
                    setter.style.is_bold |= *font == Font::Bold;
                    setter.is_upright |= *font == Font::Upright;
                    setter.extend(atoms, inner, 0);
                }
                Shape::Raised(_) | Shape::Lowered(_) => {
                    let other = row.next_if(|next| {
                        matches!(
                            (&maths.shape, &next.shape),
                            (Shape::Raised(_), Shape::Lowered(_))
                                | (Shape::Lowered(_), Shape::Raised(_))
                        )
                    });
                    let scripted = self.scripted(atoms.take_base(), maths, other);
                    atoms.put_back(scripted);
                }
                Shape::Name(name) => atoms.push(self.name(name, range)),
                // The reader keeps it to tell a list from a number, but it adds nothing in print.
                Shape::Space(Space::Word) if atoms.ends_in_comma() => {
                    atoms.push(self.token(range, Class::Space, 0.0, html! { mspace {} }));
                }
                Shape::Space(space) => atoms.push(self.space(*space, range)),
                Shape::Fraction(parts) => atoms.push(self.fraction(parts, range, false)),
                Shape::Binomial(parts) => atoms.push(self.fraction(parts, range, true)),
                Shape::Root(parts) => atoms.push(self.root(parts, range)),
                Shape::Accent(mark, inner) => atoms.push(self.accent(*mark, inner, range)),
                Shape::Grid(grid, rows) => {
                    let needs_brace = *grid == GridKind::Cases && !atoms.ends_in_brace();
                    atoms.push(self.grid(*grid, rows, maths.ruling(), range, needs_brace));
                }
                Shape::Aside(inner) => atoms.push(self.aside(inner, range)),
                Shape::Struck(inner) => {
                    let inner = self.row(inner);
                    let struck = |[row]: [Markup; 1]| html! { mrow.struck { (row) } };
                    atoms.push(Atom::of(self.cover, range, [&inner], struck));
                }
                Shape::Unknown(name) => {
                    let markup = html! { mi.undefined mathvariant="normal" { (name) } };
                    atoms.push(self.token(range, Class::Name, signs::width(name), markup));
                }
            }
        }
    }

    fn alphabet(self) -> Option<Font> {
        let is_plain = matches!(self.font, None | Some(Font::Upright));
        if is_plain && self.style.is_bold { Some(Font::Bold) } else { self.font }
    }

    fn token(self, range: Range<usize>, class: Class, width: f32, markup: Markup) -> Atom {
        Atom::new(self.cover.run_within(range, markup, Within::MathMl), class, width)
    }

    fn symbols(self, atoms: &mut Atoms, text: &str, range: Range<usize>) {
        for part in self.cover.cut(range.clone()) {
            let (mut rest, mut at) =
                (&text[part.start - range.start..part.end - range.start], part.start);
            while let Some(first) = rest.chars().next() {
                let number = signs::number(rest);
                let end = at + number.map_or(first.len_utf8(), str::len);
                if let Some(number) = number {
                    let digits = signs::in_font(&signs::spaced(number), self.alphabet());
                    let width = signs::width(&digits);
                    atoms.push(self.token(
                        at..end,
                        Class::Ordinary,
                        width,
                        html! { mn { (digits) } },
                    ));
                } else if first != signs::JOINER {
                    atoms.push(self.sign(signs::printed(first), at..end, atoms));
                }
                (rest, at) = (&rest[end - at..], end);
            }
        }
    }

    /// Spaces are given outright: a browser would guess them from a sign's place in its element,
    /// which marks and line breaks change.
    fn sign(self, sign: char, range: Range<usize>, atoms: &Atoms) -> Atom {
        let class = match Class::of(sign) {
            Class::Binary if !atoms.last_class().ends_term() => Class::Prefix,
            class => class,
        };
        let [left, right] = if self.level == Level::Script { [0.0; 2] } else { class.spaces() };
        let (kind, width, markup) = match class {
            Class::Open | Class::Close | Class::Bar => {
                (Kind::Bracket(sign), 0.4, bracket(sign, false))
            }
            Class::Ordinary => {
                let upright = self.font == Some(Font::Upright) || signs::is_upright(sign);
                let leans = self.style.is_slanted
                    && !self.is_upright
                    && self.alphabet() == Some(Font::Bold);
                let letter = match signs::bold_italic(sign).filter(|_| leans) {
                    Some(letter) => letter.to_string(),
                    None => signs::in_font(&sign.to_string(), self.alphabet()),
                };
                let markup = html! { mi mathvariant=[upright.then_some("normal")] { (letter) } };
                (Kind::Plain, signs::width(&letter), markup)
            }
            _ => {
                let kind = if signs::takes_limits(sign) { Kind::TakesLimits } else { Kind::Plain };
                let moves = (class == Class::Large).then_some("false");
                let markup = html! {
                    mo lspace={ (left) "em" } rspace={ (right) "em" } movablelimits=[moves] { (sign) }
                };
                (kind, class.width() + left + right, markup)
            }
        };
        let is_tall = class == Class::Large && self.level == Level::Display;
        Atom { kind, is_tall, ..self.token(range, class, width, markup) }
    }

    fn words(self, atoms: &mut Atoms, text: &str, range: Range<usize>) {
        let is_long = text.len() > LONGEST_PHRASE;
        for part in self.cover.cut(range.clone()) {
            let mut at = part.start;
            let phrase = &text[part.start - range.start..part.end - range.start];
            for word in phrase.split_inclusive(|letter| is_long && letter == ' ') {
                let class = if word.ends_with(' ') { Class::Words } else { Class::Ordinary };
                // A browser drops plain spaces from the ends of an element.
                let markup =
                    html! { mtext class=[self.style.classes()] { (word.replace(' ', "\u{a0}")) } };
                atoms.push(self.token(at..at + word.len(), class, self.style.width(word), markup));
                at += word.len();
            }
        }
    }

    fn name(self, name: &str, range: Range<usize>) -> Atom {
        let is_letter = name.chars().nth(1).is_none();
        let letters = match name {
            "liminf" | "limsup" => name.replace("lim", "lim\u{2009}"),
            _ => signs::in_font(name, self.alphabet()),
        };
        let markup = html! { mi mathvariant=[is_letter.then_some("normal")] { (letters) } };
        let kind =
            if signs::NAMES_WITH_LIMITS.contains(&name) { Kind::TakesLimits } else { Kind::Plain };
        Atom { kind, ..self.token(range, Class::Name, signs::width(name), markup) }
    }

    fn space(self, space: Space, range: Range<usize>) -> Atom {
        let (class, width) = match space {
            // No line may break between the groups of a number's digits.
            Space::Thin => (Class::ThinSpace, 0.17),
            Space::Word => (Class::Space, 0.25),
            Space::Wide => (Class::Space, 1.0),
        };
        self.token(range, class, width, html! { mspace width={ (width) "em" } {} })
    }

    fn scripted(self, base: Option<Atom>, script: &Maths, other: Option<&Maths>) -> Atom {
        let (mut below, mut above) = (None, None);
        for script in std::iter::once(script).chain(other) {
            let set = |inner| Some(Self { level: Level::Script, ..self }.row(inner));
            match &script.shape {
                Shape::Lowered(inner) => below = set(inner),
                Shape::Raised(inner) => above = set(inner),
                _ => {}
            }
        }
        let start = base.as_ref().map_or(script.range.start, |base| base.run.range.start);
        let range = start..other.unwrap_or(script).range.end;
        let has_limits = base.as_ref().is_some_and(|base| {
            base.kind == Kind::HasLimits
                || base.kind == Kind::TakesLimits && self.level == Level::Display
        });
        let [low, high] = [&below, &above].map(|script| script.as_deref().unwrap_or_default());
        let atom =
            Atom::of(self.cover, range, [base.as_slice(), low, high], |[base, low, high]| {
                match (has_limits, below.is_some(), above.is_some()) {
                    (false, true, true) => html! { msubsup { (base) (low) (high) } },
                    (false, true, false) => html! { msub { (base) (low) } },
                    (false, false, _) => html! { msup { (base) (high) } },
                    (true, true, true) => html! { munderover { (base) (low) (high) } },
                    (true, true, false) => html! { munder { (base) (low) } },
                    (true, false, _) => html! { mover { (base) (high) } },
                }
            });
        let [own, scripts] = [width(base.as_slice()), SCRIPT_SCALE * width(low).max(width(high))];
        Atom {
            class: base.as_ref().map_or(Class::Ordinary, |base| base.class),
            width: if has_limits { own.max(scripts) } else { own + scripts },
            is_tall: atom.is_tall || has_limits,
            kind: Kind::Scripted,
            run: atom.run,
        }
    }

    /// The setter for the parts of a fraction or a matrix, where limits stand beside their signs.
    pub fn compact(self) -> Self {
        if self.level == Level::Display { Self { level: Level::Text, ..self } } else { self }
    }

    fn fraction(self, parts: &[Vec<Maths>; 2], range: Range<usize>, is_binomial: bool) -> Atom {
        let [top, bottom] = parts.each_ref().map(|part| self.compact().row(part));
        let atom =
            Atom::of(self.cover, range, [&top, &bottom], |[top, bottom]| match is_binomial {
                true => {
                    let stack = html! { mfrac linethickness="0" { (top) (bottom) } };
                    html! { mrow { (bracket('(', true)) (stack) (bracket(')', true)) } }
                }
                false => html! { mfrac { (top) (bottom) } },
            });
        let scale = if self.level == Level::Display { 1.0 } else { SCRIPT_SCALE };
        let width = scale * atom.width + if is_binomial { 1.5 } else { 0.2 };
        Atom { width, is_tall: self.level != Level::Script, ..atom }
    }

    fn root(self, [index, radicand]: &[Vec<Maths>; 2], range: Range<usize>) -> Atom {
        let rows = [Self { level: Level::Script, ..self }.row(index), self.row(radicand)];
        let atom =
            Atom::of(self.cover, range, [&rows[0], &rows[1]], |[above, radicand]| {
                match index.is_empty() {
                    true => html! { msqrt { (radicand) } },
                    false => html! { mroot { (radicand) (above) } },
                }
            });
        Atom { width: atom.width + 1.0, ..atom }
    }

    fn accent(self, mark: char, inner: &[Maths], range: Range<usize>) -> Atom {
        let inner = self.row(inner);
        Atom::of(self.cover, range, [&inner], |[base]| match signs::accent(mark) {
            // Few fonts can stretch a bar, so the style sheet draws it.
            '‾' => html! { mrow.overline { (base) } },
            '←'..='↔' | '↼' | '⇀' if inner.len() == 1 => {
                html! { mover accent="true" { (base) mtext.arrow { (mark) } } }
            }
            '\u{20db}' | '\u{20dc}' => {
                let dots = if mark == '\u{20db}' { "..." } else { "...." };
                html! { mover accent="true" { (base) mtext.arrow { (dots) } } }
            }
            mark => {
                html! { mover accent="true" { (base) mo stretchy=(inner.len() > 1) { (mark) } } }
            }
        })
    }

    fn aside(self, inner: &[Maths], range: Range<usize>) -> Atom {
        let atom = Atom::of(
            self.cover,
            range,
            [&self.compact().row(inner)],
            |[row]| html! { mrow.aside { (row) } },
        );
        Atom { width: atom.width + 1.0, ..atom }
    }
}
