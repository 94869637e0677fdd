//! Stands in for Typst's own functions for maths, such as `mat` and `cases`.

use itertools::Itertools;

use super::row;
use super::value::{Arguments, Kind, TypstValue};
use crate::document::{Align, Font, GridKind, GridStyle, Look, Maths, Shape, Space, Span, spelt};

enum Function {
    /// Changes only the size, the spacing or the typeface.
    Transparent,
    Look(Look),
    Pair(fn([Vec<Maths>; 2]) -> Shape),
    SquareRoot,
    Fenced(&'static str, &'static str),
    Accent(char),
    AnyAccent,
    Font(Font),
    Operator,
    Attach,
    Primes,
    Cancel,
    Vector,
    Matrix,
    Cases,
    Text,
    Class,
}

fn function(name: &str) -> Option<Function> {
    use Function::*;
    Some(match name {
        "lr" | "mid" | "script" | "sscript" | "scripts" | "italic" | "serif" | "sans" => {
            Transparent
        }
        "display" => Look(self::Look::Display(true)),
        "inline" => Look(self::Look::Display(false)),
        "limits" | "stretch" => Look(self::Look::Limits),
        "mono" => Look(self::Look::Code),
        "underline" => Look(self::Look::Underlined),
        "frac" => Pair(Shape::Fraction),
        "binom" => Pair(Shape::Binomial),
        "root" => Pair(Shape::Root),
        "sqrt" => SquareRoot,
        "abs" => Fenced("|", "|"),
        "norm" => Fenced("‖", "‖"),
        "floor" | "floor.l" => Fenced("⌊", "⌋"),
        "ceil" | "ceil.l" => Fenced("⌈", "⌉"),
        "round" => Fenced("⌊", "⌉"),
        "overline" | "macron" | "dash" => Accent('‾'),
        "hat" => Accent('^'),
        "tilde" => Accent('~'),
        "dot" => Accent('˙'),
        "dot.double" | "diaer" => Accent('¨'),
        "dot.triple" => Accent('\u{20db}'),
        "dot.quad" => Accent('\u{20dc}'),
        "acute.double" => Accent('˝'),
        "harpoon" | "harpoon.rt" => Accent('⇀'),
        "harpoon.lt" => Accent('↼'),
        "arrow" | "arrow.r" => Accent('→'),
        "arrow.l" => Accent('←'),
        "arrow.l.r" => Accent('↔'),
        "acute" => Accent('´'),
        "grave" => Accent('`'),
        "breve" => Accent('˘'),
        "caron" => Accent('ˇ'),
        "circle" => Accent('˚'),
        "accent" => AnyAccent,
        "bold" => Font(self::Font::Bold),
        "upright" => Font(self::Font::Upright),
        "bb" => Font(self::Font::Blackboard),
        "cal" | "scr" => Font(self::Font::Script),
        "frak" => Font(self::Font::Fraktur),
        "op" => Operator,
        "attach" => Attach,
        "primes" => Primes,
        "cancel" => Cancel,
        "vec" => Vector,
        "mat" => Matrix,
        "cases" => Cases,
        "text" => Text,
        "class" => Class,
        _ => Look(self::Look::brace(name)?),
    })
}

pub fn knows(name: &str) -> bool {
    function(name).is_some()
}

/// Each positional argument is one cell, or the several cells that a semicolon has gathered.
pub fn call(
    name: &str,
    positional: Vec<Vec<Vec<Maths>>>,
    named: &mut Arguments,
    span: Span,
) -> Vec<Maths> {
    let one = |shape| vec![Maths::new(shape, span)];
    let function = function(name).unwrap_or(Function::Cancel);
    if let Function::Vector | Function::Matrix | Function::Cases = function {
        return grid(function, positional, named, span);
    }
    let mut rows = positional.into_iter().flatten();
    let mut next = || rows.next().unwrap_or_default();
    match function {
        Function::Pair(shape) => one(shape([next(), listed(rows, span)])),
        Function::SquareRoot => one(Shape::Root([Vec::new(), next()])),
        Function::Fenced(open, close) => fenced(open, listed(rows, span), close, span),
        Function::Accent(mark) => one(Shape::Accent(mark, next())),
        Function::AnyAccent => {
            let (base, mark) = (next(), next());
            let mark = match mark.first().and_then(|mark| row::symbols(mark).chars().next()) {
                Some('⋅' | '.' | '\u{307}') => '˙',
                Some('¯' | '-' | '–' | '\u{304}' | '\u{305}') => '‾',
                mark => mark.unwrap_or('^'),
            };
            one(Shape::Accent(mark, base))
        }
        Function::Font(font) => in_font(font, next(), span),
        Function::Operator => {
            let body = next();
            let name = spelt(&body).map_or(body, |name| one(Shape::Name(name)));
            if named.get("limits").and_then(TypstValue::bool) == Some(true) {
                Look::Limits.on(name)
            } else {
                name
            }
        }
        Function::Attach => {
            let mut script = |names: [&str; 2], shape: fn(Vec<Maths>) -> Shape| -> Vec<Maths> {
                let scripts = names.into_iter().filter_map(|name| named.take(name));
                scripts.flat_map(|script| one(shape(script.into_row()))).collect()
            };
            let before =
                [script(["bl"; 2], Shape::Lowered), script(["tl"; 2], Shape::Raised)].concat();
            // Scripts on the left need a base of their own, and are no power of what comes before.
            let nothing =
                if before.is_empty() { Vec::new() } else { one(Shape::Unknown(String::new())) };
            let after = [script(["b", "br"], Shape::Lowered), script(["t", "tr"], row::raised)];
            [nothing, before, next(), after.concat()].concat()
        }
        Function::Primes => {
            let count = spelt(&next()).and_then(|count| count.parse::<u8>().ok());
            one(Shape::Symbols("′".repeat(count.unwrap_or(1).into())))
        }
        Function::Look(look) => match look.side_of_label() {
            Some(side) => side.labelled(look.on(next()), next(), span),
            None => look.on(listed(rows, span)),
        },
        Function::Cancel => one(Shape::Struck(next())),
        Function::Text | Function::Class => rows.last().unwrap_or_default(),
        _ => listed(rows, span),
    }
}

fn listed(items: impl Iterator<Item = Vec<Maths>>, span: Span) -> Vec<Maths> {
    let comma = vec![Maths::symbols(",", span), Maths::new(Shape::Space(Space::Word), span)];
    itertools::intersperse(items, comma).flatten().collect()
}

fn fenced(open: &str, body: Vec<Maths>, close: &str, span: Span) -> Vec<Maths> {
    let bracket = |text: &str| (!text.is_empty()).then(|| Maths::symbols(text, span));
    bracket(open).into_iter().chain(body).chain(bracket(close)).collect()
}

/// A font changes the meaning of letters, but not of words, digits or signs.
fn in_font(font: Font, body: Vec<Maths>, span: Span) -> Vec<Maths> {
    let is_letter = |piece: &Maths| row::symbols(piece).starts_with(char::is_alphabetic);
    let is_nested = |piece: &Maths| matches!(piece.shape, Shape::Font(..) | Shape::Accent(..));
    let is_lone_word =
        matches!(&body[..], [Maths { shape: Shape::Words(word), .. }] if word.chars().count() == 1);
    let shape = match spelt(&body) {
        Some(name) if font == Font::Upright && body.len() > 1 && body.iter().all(is_letter) => {
            Shape::Name(name)
        }
        Some(letter) if is_lone_word && font != Font::Upright => {
            Shape::Font(font, vec![Maths::symbols(letter, body[0].span)])
        }
        _ if font == Font::Blackboard
            || body.iter().any(|piece| is_letter(piece) || is_nested(piece)) =>
        {
            Shape::Font(font, body)
        }
        _ if font == Font::Bold => return Look::Bold.on(body),
        _ => return body,
    };
    // Unlike TeX's `\mathbf`, `bold` leaves a letter its slant.
    let is_slanted = font == Font::Bold && !is_lone_word;
    let row = vec![Maths::new(shape, span)];
    if is_slanted { Look::Slanted.on(row) } else { row }
}

fn grid(
    function: Function,
    mut rows: Vec<Vec<Vec<Maths>>>,
    named: &Arguments,
    span: Span,
) -> Vec<Maths> {
    let (mut kind, mut usual) = (GridKind::Matrix, ["(", ")"]);
    if let Function::Cases = function {
        (kind, usual) = (GridKind::Cases, ["{", ""]);
        rows = rows.into_iter().flatten().flat_map(aligned_lines).collect();
    }
    let [open, close] = named.get("delim").map_or(usual.map(String::from), delimiters);
    let close = if kind == GridKind::Cases { "" } else { &close };
    let ruling = ruling(named, rows.len(), rows.iter().map(Vec::len).max().unwrap_or(0));
    fenced(&open, ruling.on(vec![Maths::new(Shape::Grid(kind, rows), span)]), close, span)
}

fn ruling(named: &Arguments, rows: usize, columns: usize) -> GridStyle {
    // A negative place is counted from the end.
    let places = |given: Option<&TypstValue>, count: usize| {
        let given = given.map_or(&[][..], |it| it.items().unwrap_or(std::slice::from_ref(it)));
        let from_start = |place: i64| if place < 0 { place + count as i64 } else { place };
        given.iter().filter_map(|place| from_start(place.int()?).try_into().ok()).sorted().collect()
    };
    let augment = named.get("augment");
    let (upright, level) = match augment.map(|augment| &augment.kind) {
        Some(Kind::Dict(rules)) => (rules.get("vline"), rules.get("hline")),
        _ => (augment, None),
    };
    let align = match named.get("align").map(|align| &align.kind) {
        Some(Kind::Name(name)) if &**name == "left" => vec![Align::Left; columns],
        Some(Kind::Name(name)) if &**name == "right" => vec![Align::Right; columns],
        _ => Vec::new(),
    };
    GridStyle { columns: align, upright: places(upright, columns), level: places(level, rows) }
}

fn aligned_lines(mut row: Vec<Maths>) -> Vec<Vec<Vec<Maths>>> {
    match &mut row[..] {
        [Maths { shape: Shape::Grid(GridKind::Aligned, lines), .. }] => std::mem::take(lines),
        _ => vec![vec![row]],
    }
}

fn delimiters(given: &TypstValue) -> [String; 2] {
    let text = |value: &TypstValue| match value.kind {
        Kind::None => String::new(),
        _ => spelt(&value.clone().into_row()).unwrap_or_default().replace("||", "‖"),
    };
    if let Some([open, close]) = given.items() {
        return [text(open), text(close)];
    }
    let open = text(given);
    let pairs = [("(", ")"), ("[", "]"), ("{", "}"), ("⟨", "⟩"), ("⌊", "⌋"), ("⌈", "⌉")];
    let close = pairs
        .iter()
        .find(|(left, _)| *left == open)
        .map_or(open.clone(), |(_, right)| (*right).to_owned());
    [open, close]
}
