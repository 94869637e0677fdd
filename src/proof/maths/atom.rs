//! An [`Atom`] is one MathML element. This gathers atoms into a row, and pairs their brackets.

use std::ops::Range;

use maud::{Markup, html};

use super::signs::Class;
use crate::proof::page::marks::{Cover, Run, Within};

/// Each pair of brackets copies what it holds, so deeper ones are left unpaired.
const DEEPEST_BRACKETS: usize = 32;
/// Brackets that hold more ems than this are no group, so that a line can break inside them.
const WIDEST_GROUP: f32 = 14.0;

/// One MathML element.
pub struct Atom {
    pub run: Run,
    pub class: Class,
    /// An estimate, in ems.
    pub width: f32,
    /// Whether brackets must grow to hold it.
    pub is_tall: bool,
    pub kind: Kind,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    Plain,
    /// It may yet have to stretch.
    Bracket(char),
    /// In a display its scripts go under and over it.
    TakesLimits,
    /// They always do.
    HasLimits,
    /// It has its scripts, and takes no more.
    Scripted,
    /// A bracket beside it stretches even if it has no partner.
    Grid,
}

/// Atoms that are being gathered into a row.
pub struct Atoms<'a> {
    cover: &'a Cover<'a>,
    atoms: Vec<Atom>,
    /// Where the brackets that are still open stand.
    openers: Vec<usize>,
    /// What the first atom counts as following.
    before: Class,
}

pub fn width(atoms: &[Atom]) -> f32 {
    atoms.iter().map(|atom| atom.width).sum()
}

pub fn hull(atoms: &[Atom]) -> Range<usize> {
    atoms
        .first()
        .zip(atoms.last())
        .map_or(0..0, |(first, last)| first.run.range.start..last.run.range.end)
}

impl Atom {
    pub fn new(run: Run, class: Class, width: f32) -> Self {
        Self { run, class, width, is_tall: false, kind: Kind::Plain }
    }

    /// An element made of some rows, as tall and as wide as the largest. It is marked as a whole
    /// if one stretch holds it, and otherwise in its parts.
    pub fn of<const N: usize>(
        cover: &Cover,
        range: Range<usize>,
        rows: [&[Atom]; N],
        element: impl FnOnce([Markup; N]) -> Markup,
    ) -> Self {
        let stretch = cover.holding(&range);
        let markup = element(rows.map(|row| joined(cover, row, stretch.is_none())));
        let widest = rows.into_iter().map(width).fold(0.0, f32::max);
        let is_tall = rows.into_iter().flatten().any(|atom| atom.is_tall);
        Self { is_tall, ..Self::new(Run { range, stretch, markup }, Class::Ordinary, widest) }
    }

    fn stretch(&mut self) {
        if let Kind::Bracket(sign) = self.kind {
            self.run.markup = bracket(sign, true);
            self.width += 0.3;
        }
    }

    fn is_bar(&self) -> bool {
        matches!(self.kind, Kind::Bracket(sign) if Class::of(sign) == Class::Bar)
    }
}

/// Some atoms as one element.
pub fn joined(cover: &Cover, atoms: &[Atom], with_marks: bool) -> Markup {
    let runs = atoms.iter().map(|atom| &atom.run);
    let inner = match with_marks {
        true => cover.painted(runs, Within::MathMl),
        false => html! { @for run in runs { (run.markup) } },
    };
    if atoms.len() == 1 {
        inner
    } else {
        html! { mrow { (inner) } }
    }
}

pub fn bracket(sign: char, stretches: bool) -> Markup {
    let symmetric = stretches.then_some("true");
    html! { mo stretchy=(stretches) symmetric=[symmetric] lspace="0" rspace="0" { (sign) } }
}

impl<'a> Atoms<'a> {
    pub fn new(cover: &'a Cover, before: Class) -> Self {
        Self { cover, atoms: Vec::new(), openers: Vec::new(), before }
    }

    pub fn finish(mut self) -> Vec<Atom> {
        // The brace of a system of equations is never closed.
        while let Some(opener) = self.openers.pop() {
            if self.atoms.get(opener + 1).is_some_and(|atom| atom.kind == Kind::Grid) {
                let rest = self.atoms.split_off(opener + 2);
                self.group(opener);
                self.atoms.extend(rest);
            }
        }
        self.atoms
    }

    /// The class of the last atom that is not a space.
    pub fn last_class(&self) -> Class {
        let mut classes = self.atoms.iter().rev().map(|atom| atom.class);
        classes.find(|class| !class.is_space()).unwrap_or(self.before)
    }

    pub fn ends_in_brace(&self) -> bool {
        self.atoms.last().is_some_and(|atom| atom.kind == Kind::Bracket('{'))
    }

    pub fn ends_in_comma(&self) -> bool {
        self.atoms.last().is_some_and(|atom| atom.class == Class::Punctuation)
    }

    /// Takes back the last atom, if scripts can be put on it.
    pub fn take_base(&mut self) -> Option<Atom> {
        self.atoms.pop_if(|atom| {
            atom.kind != Kind::Scripted && atom.class != Class::Open && !atom.class.is_space()
        })
    }

    /// Puts back a base with its scripts.
    pub fn put_back(&mut self, atom: Atom) {
        self.atoms.push(atom);
    }

    pub fn push(&mut self, mut atom: Atom) {
        if atom.class == Class::Bar {
            atom.class = if self.is_in_bars() { Class::Close } else { Class::Open };
        }
        if let Some(last) = self.atoms.last().filter(|last| last.class.is_parted_from(atom.class)) {
            let stretch = last.run.stretch.filter(|_| last.run.stretch == atom.run.stretch);
            let range = last.run.range.end..last.run.range.end;
            let gap = Run { range, stretch, markup: html! { mspace width="0.17em" {} } };
            self.atoms.push(Atom::new(gap, Class::Ordinary, 0.17));
        }
        let (class, is_bar) = (atom.class, atom.is_bar());
        self.atoms.push(atom);
        match class {
            Class::Open if self.openers.len() < DEEPEST_BRACKETS => {
                self.openers.push(self.atoms.len() - 1)
            }
            Class::Close => self.close(is_bar),
            _ => {}
        }
    }

    fn is_in_bars(&self) -> bool {
        self.openers.last().is_some_and(|&opener| self.atoms[opener].is_bar())
    }

    /// Any bracket closes any other, as in an interval, but passes over the lone bar of `P(A|B)`.
    fn close(&mut self, is_bar: bool) {
        while !is_bar && self.is_in_bars() {
            self.openers.pop();
        }
        match (self.openers.pop(), self.atoms.as_slice()) {
            (Some(opener), atoms) => {
                let held = &atoms[opener..];
                if width(held) < WIDEST_GROUP || held.iter().any(|atom| atom.is_tall) {
                    self.group(opener);
                }
            }
            (None, [.., Atom { kind: Kind::Grid, .. }, _]) => self.group(self.atoms.len() - 2),
            (None, _) => {}
        }
    }

    /// Makes one atom of all from a place onwards.
    fn group(&mut self, start: usize) {
        let mut held = self.atoms.split_off(start);
        if held.iter().any(|atom| atom.is_tall)
            && let [first, .., last] = held.as_mut_slice()
        {
            first.stretch();
            last.stretch();
        }
        let group = Atom::of(self.cover, hull(&held), [&held], |[row]| row);
        self.atoms.push(Atom { class: Class::Close, ..group });
    }
}
