//! Looks up what a name such as `lt.eq`, `quad` or `sin` prints in a formula.

use codex::{Def, ModifierSet, Module};

use crate::document::{Font, Maths, Shape, Space, Span};

const OPERATORS: &str = "arccos arcsin arctan arg cos cosh cot coth csc csch ctg deg det dim exp \
    gcd lcm hom id im inf ker lg lim liminf limsup ln log max min mod Pr sec sech sin sinc sinh \
    sup tan tanh tg tr";

/// Names from earlier releases of Typst, which books still use, and their names now.
const RENAMED: [(&str, &str); 11] = [
    ("angle.l", "chevron.l"),
    ("angle.r", "chevron.r"),
    ("diff", "partial"),
    ("sect", "inter"),
    ("ohm", "Omega"),
    ("planck.reduce", "planck"),
    ("plus.circle", "plus.o"),
    ("minus.circle", "minus.o"),
    ("times.circle", "times.o"),
    ("dot.circle", "dot.o"),
    ("bracket.double", "bracket.stroked"),
];

/// Typst has none of these, but packages define them to mean what they do in TeX.
const BORROWED: [(&str, &str); 14] = [
    ("int", "∫"),
    ("iint", "∬"),
    ("iiint", "∭"),
    ("oint", "∮"),
    ("oiint", "∯"),
    ("pm", "±"),
    ("mp", "∓"),
    ("cdot", "⋅"),
    ("cdots", "⋯"),
    ("ldots", "…"),
    ("leq", "≤"),
    ("geq", "≥"),
    ("neq", "≠"),
    ("infty", "∞"),
];

/// What a name such as `lt.eq`, `quad` or `sin` prints in a formula.
pub fn shape(name: &str, span: Span) -> Option<Shape> {
    let borrowed = || Some(BORROWED.iter().find(|(known, _)| *known == name)?.1.to_owned());
    Some(match name {
        "thin" => Shape::Space(Space::Thin),
        "med" | "thick" => Shape::Space(Space::Word),
        "quad" | "wide" => Shape::Space(Space::Wide),
        "dif" | "Dif" => Shape::Font(Font::Upright, vec![Maths::symbols(&name[..1], span)]),
        _ => match symbol(codex::SYM, name).or_else(borrowed) {
            Some(text) => of_characters(text),
            None => Shape::Name(OPERATORS.split(' ').find(|known| *known == name)?.to_owned()),
        },
    })
}

/// Characters in a formula, which may be one of Unicode's spaces.
pub fn of_characters(text: String) -> Shape {
    match text.as_str() {
        "\u{2006}" | "\u{2009}" | "\u{200a}" | "\u{202f}" => Shape::Space(Space::Thin),
        "\u{2003}" => Shape::Space(Space::Wide),
        _ if text.trim().is_empty() => Shape::Space(Space::Word),
        _ => Shape::Symbols(text),
    }
}

/// The character at a whole path, such as `sym.arrow.r`.
pub fn character(path: &str) -> Option<String> {
    symbol(codex::ROOT, path)
}

fn symbol(module: Module, path: &str) -> Option<String> {
    let renamed = RENAMED.iter().find_map(|(old, new)| {
        let rest =
            path.strip_prefix(old).filter(|rest| rest.is_empty() || rest.starts_with('.'))?;
        Some(format!("{new}{rest}"))
    });
    let path = renamed.as_deref().unwrap_or(path);
    let (name, modifiers) = path.split_once('.').unwrap_or((path, ""));
    match module.get(name)?.def {
        Def::Module(inner) => symbol(inner, modifiers),
        Def::Symbol(symbol) => {
            let (text, _) = symbol.get(ModifierSet::from_raw_dotted(modifiers))?;
            // These only choose between the plain form and the emoji.
            Some(text.replace(['\u{fe0e}', '\u{fe0f}'], ""))
        }
    }
}
