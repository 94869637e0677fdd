//! Sets the boxes, braces, labels and other decorations of a formula as MathML.

use std::mem::{replace, take};

use maud::{Markup, html};

use super::atom::{Atom, Atoms, Kind, hull, width};
use super::row::{Level, SCRIPT_SCALE, Setter};
use super::signs::{self, Class};
use crate::document::{Look, Maths, Side};

/// The type in which words are set.
#[derive(Clone, Copy, Default)]
pub struct Style {
    pub is_bold: bool,
    is_italic: bool,
    pub is_slanted: bool,
    is_code: bool,
}

impl Style {
    pub fn classes(self) -> Option<String> {
        classes([(self.is_bold, "bold"), (self.is_italic, "italic"), (self.is_code, "typed")])
    }

    /// About how wide some words are, in ems.
    pub fn width(self, words: &str) -> f32 {
        signs::width(words) * if self.is_bold || self.is_code { 1.15 } else { 1.0 }
    }
}

/// The value of a `class` attribute, from the names that apply.
pub fn classes<const N: usize>(names: [(bool, &str); N]) -> Option<String> {
    let names = names.into_iter().filter_map(|(applies, name)| applies.then_some(name));
    Some(itertools::join(names, " ")).filter(|names| !names.is_empty())
}

fn stacked(side: Side, is_accent: bool, base: Markup, other: Markup) -> Markup {
    match side {
        Side::Over => html! { mover accent=(is_accent) { (base) (other) } },
        Side::Under => html! { munder accentunder=(is_accent) { (base) (other) } },
    }
}

impl Setter<'_> {
    /// Adds some pieces, whose outermost `done` looks have been seen to.
    pub fn extend(self, atoms: &mut Atoms, row: &[Maths], done: usize) {
        fn look(maths: &Maths, done: usize) -> Option<&Look> {
            maths.looks.iter().nth_back(done)
        }
        let begins =
            |maths: &Maths| maths.begins[..maths.looks.len()].iter().nth_back(done) == Some(&true);
        let mut is_grouped = false;
        for run in row.chunk_by(|a, b| look(a, done) == look(b, done) && !begins(b)) {
            let mut setter = self;
            let mut has_base =
                replace(&mut is_grouped, look(&run[0], done) == Some(&Look::Grouped));
            match look(&run[0], done) {
                None => {
                    self.shapes(atoms, run);
                    continue;
                }
                Some(Look::Label(side)) => {
                    for label in run {
                        self.label(atoms, *side, label, take(&mut has_base));
                    }
                    continue;
                }
                Some(Look::Bold) => setter.style.is_bold = true,
                Some(Look::Italic) => setter.style.is_italic = true,
                Some(Look::Slanted) => setter.style.is_slanted = true,
                Some(Look::Code) => setter.style.is_code = true,
                Some(Look::Ruled(_)) => {}
                Some(look) => {
                    atoms.push(self.enclosed(look, atoms.last_class(), run, done + 1));
                    continue;
                }
            }
            setter.extend(atoms, run, done + 1);
        }
    }

    /// One atom for all that shares a look.
    fn enclosed(mut self, look: &Look, before: Class, run: &[Maths], done: usize) -> Atom {
        if let Look::Display(is_display) = look
            && self.level != Level::Script
        {
            self.level = if *is_display { Level::Display } else { Level::Text };
        }
        let mut inner = Atoms::new(self.cover, before);
        self.extend(&mut inner, run, done);
        let inner = inner.finish();
        let range = run[0].range.start..run[run.len() - 1].range.end;
        let mut atom = Atom::of(self.cover, range, [&inner], |[row]| match look {
            Look::Boxed => html! { mrow.boxed { (row) } },
            Look::Underlined => html! { mrow.underline { (row) } },
            Look::Spanned(side, sign) => {
                stacked(*side, true, row, html! { mo stretchy="true" { (sign) } })
            }
            Look::Display(is_display) => html! { mrow displaystyle=(is_display) { (row) } },
            _ => row,
        });
        if let [
            Atom {
                class: class @ (Class::Relation | Class::Binary | Class::Large | Class::Name),
                ..
            },
        ] = inner[..]
        {
            atom.class = class;
        }
        match look {
            Look::Boxed => (atom.width, atom.is_tall) = (atom.width + 0.8, true),
            Look::Spanned(..) => atom.is_tall = true,
            Look::Limits => atom.kind = Kind::HasLimits,
            _ => {}
        }
        atom
    }

    /// Centres a label on the last atom, or on nothing if that is not its base.
    fn label(mut self, atoms: &mut Atoms, side: Side, label: &Maths, has_base: bool) {
        self.level = Level::Script;
        let base = Vec::from_iter(has_base.then(|| atoms.take_base()).flatten());
        let text: Vec<Atom> = label.shape.rows().flat_map(|row| self.row(row)).collect();
        let start = if base.is_empty() { label.range.start } else { hull(&base).start };
        let atom = Atom::of(self.cover, start..label.range.end, [&base, &text], |[base, text]| {
            stacked(side, false, base, text)
        });
        atoms.put_back(Atom {
            class: base.first().map_or(Class::Ordinary, |base| base.class),
            width: width(&base).max(SCRIPT_SCALE * width(&text)),
            is_tall: true,
            ..atom
        });
    }
}
