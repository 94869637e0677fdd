//! A [`Quantity`] is a number, truth, symbol or tuple that depends on the world, held as the
//! engine's terms.

use crate::dialogue::Value;
use crate::dialogue::engine::{Arithmetic, Term};

/// What an atom's tag can be. Declared symbols count up from the last of these.
pub mod tag {
    pub const NUMBER: i64 = 0;
    pub const NONE: i64 = 1;
    pub const FALSE: i64 = 2;
    pub const TRUE: i64 = 3;
    pub const FIRST_SYMBOL: i64 = 4;
}

/// The kinds of value that an atom may be, as bits.
pub mod kind {
    pub const NUMBER: u8 = 1;
    pub const SYMBOL: u8 = 2;
    pub const TRUTH: u8 = 4;
    pub const NONE: u8 = 8;
}

#[derive(Clone)]
pub enum Quantity {
    Truth(Term),
    Atom(Atom),
    Tuple(Vec<Quantity>),
}

/// A card's rank is a number in some worlds and a symbol in others, so an atom has a term for each.
/// Usually one of the two is constant, and costs nothing.
#[derive(Clone)]
pub struct Atom {
    pub kinds: u8,
    pub tag: Term,
    /// Zero, unless the tag says that this is a number.
    pub number: Term,
}

impl Quantity {
    pub fn number(number: Term) -> Quantity {
        Quantity::Atom(Atom { kinds: kind::NUMBER, tag: Term::number(tag::NUMBER), number })
    }

    pub fn tagged(kinds: u8, tag: i64) -> Quantity {
        Quantity::Atom(Atom { kinds, tag: Term::number(tag), number: Term::number(0) })
    }

    /// Anything but a tuple, as an atom.
    pub fn atom(&self) -> Option<Atom> {
        match self {
            Quantity::Atom(atom) => Some(atom.clone()),
            Quantity::Truth(truth) => {
                let tag = truth.indicator().apply(Arithmetic::Add, &Term::number(tag::FALSE));
                Some(Atom { kinds: kind::TRUTH, tag, number: Term::number(0) })
            }
            Quantity::Tuple(_) => None,
        }
    }

    /// Whether it is always true or false.
    pub fn is_truth(&self) -> bool {
        self.atom().is_some_and(|atom| atom.kinds == kind::TRUTH)
    }

    /// Integers that tell its values apart, and that sort as they should be listed.
    pub fn parts(&self) -> Vec<Term> {
        match self {
            Quantity::Tuple(members) => members.iter().flat_map(Quantity::parts).collect(),
            _ => self.atom().into_iter().flat_map(|atom| [atom.tag, atom.number]).collect(),
        }
    }

    /// The value that has these [`parts`](Self::parts).
    pub fn read(&self, parts: &mut dyn Iterator<Item = i64>, symbols: &[String]) -> Value {
        if let Quantity::Tuple(members) = self {
            return Value::Tuple(
                members.iter().map(|member| member.read(parts, symbols)).collect(),
            );
        }
        let mut next = || parts.next().expect("an atom has two parts");
        match (next(), next()) {
            (tag::NUMBER, number) => Value::Number(number),
            (tag::NONE, _) => Value::None,
            (truth @ (tag::FALSE | tag::TRUE), _) => Value::Truth(truth == tag::TRUE),
            (symbol, _) => Value::Symbol(symbols[(symbol - tag::FIRST_SYMBOL) as usize].clone()),
        }
    }

    /// Every term that it is made of.
    pub fn terms_mut(&mut self) -> Vec<&mut Term> {
        match self {
            Quantity::Truth(truth) => vec![truth],
            Quantity::Atom(atom) => vec![&mut atom.tag, &mut atom.number],
            Quantity::Tuple(members) => members.iter_mut().flat_map(Quantity::terms_mut).collect(),
        }
    }

    /// How many atoms and tuples it is made of.
    pub fn size(&self) -> usize {
        match self {
            Quantity::Tuple(members) => 1 + members.iter().map(Quantity::size).sum::<usize>(),
            _ => 1,
        }
    }

    /// Where the two are equal, unless their types never could be.
    pub fn equals(&self, other: &Quantity) -> Option<Term> {
        if let (Quantity::Tuple(these), Quantity::Tuple(those)) = (self, other) {
            let start = (these.len() == those.len()).then(|| Term::truth(true))?;
            return these
                .iter()
                .zip(those)
                .try_fold(start, |all, (a, b)| Some(all.and(&a.equals(b)?)));
        }
        let (a, b) = (self.atom()?, other.atom()?);
        (a.kinds & b.kinds != 0).then(|| a.tag.equals(&b.tag).and(&a.number.equals(&b.number)))
    }

    /// Its type, in words.
    pub fn description(&self) -> String {
        const NAMES: [(u8, &str); 4] = [
            (kind::NUMBER, "a number"),
            (kind::SYMBOL, "a symbol"),
            (kind::TRUTH, "a truth value"),
            (kind::NONE, "`none`"),
        ];
        if let Quantity::Tuple(members) = self {
            let members: Vec<String> = members.iter().map(Quantity::description).collect();
            return format!("a tuple ({})", members.join(", "));
        }
        let kinds = self.atom().map_or(0, |atom| atom.kinds);
        let names = NAMES.iter().filter(|(kind, _)| kinds & kind != 0).map(|(_, name)| *name);
        names.collect::<Vec<_>>().join(" or ")
    }
}
