//! The chains of relations in a formula, and the sides of each.

use std::ops::Range;

use itertools::Itertools;

use super::evaluate::{Evaluation, Stop, evaluate};
use super::layout::clauses;
use crate::notation::{
    DEEPEST, Expr, Function, Kind, Reading, Relation, Token, outermost, parse, span,
};

/// In tokens. Every congruence in a list works out the modulus that they share.
const LONGEST_MODULUS: usize = 100;

/// Sides with a relation between each and the next. A lone expression is a chain of one side.
pub struct Chain {
    pub sides: Vec<Side>,
    pub relations: Vec<Relation>,
    pub in_prose: bool,
    /// The modulus of a later chain in the same formula, as in `a ≡ b, c ≡ d (mod m)`.
    later_modulus: Option<Expr>,
}

pub struct Side {
    pub tokens: Vec<Token>,
    pub range: Range<usize>,
    pub expr: Option<Expr>,
    pub value: Evaluation,
    /// The modulus written after it.
    pub modulus: Option<Expr>,
    pub modulus_tokens: Vec<Token>,
}

/// One relation of a chain, with the sides on either hand.
#[derive(Clone, Copy)]
pub struct Link<'a> {
    pub chain: &'a Chain,
    pub index: usize,
    pub left: &'a Side,
    pub right: &'a Side,
    pub relation: Relation,
}

impl Chain {
    pub fn all_in(tokens: &[Token]) -> Vec<Self> {
        let mut later_modulus = None;
        let mut chains = Vec::new();
        for clause in clauses(tokens).iter().rev() {
            let chain = Self::new(clause, later_modulus.clone());
            later_modulus =
                chain.sides.iter().find_map(|side| side.modulus.clone()).or(later_modulus);
            chains.push(chain);
        }
        chains.reverse();
        chains
    }

    fn new(clause: &[Token], later_modulus: Option<Expr>) -> Self {
        let links: Vec<(usize, Relation)> = outermost(clause)
            .filter_map(|(i, kind)| {
                if let Kind::Relation(relation) = kind { Some((i, *relation)) } else { None }
            })
            .collect();
        let relations: Vec<Relation> = links.iter().map(|link| link.1).collect();
        let congruence = relations.iter().any(|relation| relation.is_congruence());
        let starts = std::iter::once(0).chain(links.iter().map(|link| link.0 + 1));
        let ends = links.iter().map(|link| link.0).chain([clause.len()]);
        let sides = starts.zip(ends).map(|(start, end)| {
            let nothing_here = clause[start.min(clause.len() - 1)].range.clone();
            let tokens = &clause[start..end];
            Side::new(tokens, nothing_here, start > 0 && (congruence || is_residue(tokens)))
        });
        let is_prose = |token: &Token| !token.in_formula && !token.kind.is_suffix();
        let modulus = clause.iter().position(|token| token.kind == Kind::Mod);
        let in_prose = clause[..modulus.map_or(clause.len(), |at| at.saturating_sub(1).max(1))]
            .iter()
            .any(is_prose);
        Self { sides: sides.collect(), relations, in_prose, later_modulus }
    }

    pub fn links(&self) -> impl Iterator<Item = Link<'_>> {
        self.relations.iter().enumerate().map(|(index, &relation)| Link {
            chain: self,
            index,
            left: &self.sides[index],
            right: &self.sides[index + 1],
            relation,
        })
    }

    /// The chains that stand in brackets, as remarks or in a system of equations.
    pub fn bracketed(&self) -> Vec<Self> {
        let mut chains = Vec::new();
        for tokens in self.sides.iter().filter(|side| side.expr.is_none()).map(|side| &side.tokens)
        {
            let tops = outermost(tokens).map(|(i, _)| i).chain([tokens.len()]);
            let mut follows_name = false;
            for (start, end) in tops.tuple_windows() {
                let [open, inside @ ..] = &tokens[start..end] else { continue };
                // The bracket of P(3 | 7) or P₁(3 | 7) holds an argument, which claims nothing.
                let is_argument = follows_name;
                follows_name = matches!(open.kind, Kind::Letter(_))
                    || follows_name && matches!(open.kind, Kind::Sign('_' | '^' | '{'));
                let is_closed =
                    tokens[start..end].iter().map(|token| token.kind.nesting()).sum::<i32>() == 0;
                let inside = &inside[..inside.len().saturating_sub(usize::from(is_closed))];
                let relates = inside.iter().any(|token| token.kind.is_relation());
                if matches!(open.kind, Kind::Sign('(' | '[')) && relates && !is_argument {
                    chains.extend(Self::all_in(inside));
                }
            }
        }
        chains
    }

    /// The modulus that governs a link: the next one written in its chain, or for a congruence,
    /// in its formula. Where `≡` stands before that modulus, `=` means equal.
    fn modulus(&self, link: usize) -> Option<&Expr> {
        let mut later = self.sides[link + 1..].iter().take(100);
        let own = later.position(|side| side.modulus.is_some()).map(|distance| link + 1 + distance);
        match own {
            _ if self.relations[link].is_congruence() => {
                own.map_or(&self.later_modulus, |side| &self.sides[side].modulus).as_ref()
            }
            Some(side) if !self.relations[link..side].iter().any(|other| other.is_congruence()) => {
                self.sides[side].modulus.as_ref()
            }
            _ => None,
        }
    }
}

impl<'a> Link<'a> {
    pub fn sides(&self) -> [&'a Side; 2] {
        [self.left, self.right]
    }

    pub fn range(&self) -> Range<usize> {
        self.left.range.start..self.right.range.end
    }

    pub fn modulus(&self) -> Option<&'a Expr> {
        self.chain.modulus(self.index)
    }

    /// Whether it is either true or false: it has a derivative, or numbers on both sides and no
    /// free variable.
    pub fn is_closed(&self) -> bool {
        // Working that runs into words, as in 2 + 2 = five, is a claim too.
        let is_working = self.left.expr.as_ref().is_some_and(|expr| !expr.is_literal());
        let has_derivative = |side: &Side| side.tokens.iter().any(|it| it.kind == Kind::Derivative);
        self.left.is_closed()
            && (self.right.is_closed()
                || self.chain.in_prose && is_working && self.right.tokens.is_empty())
            || self.sides().into_iter().any(has_derivative)
    }

    /// Whether it sets one bare number equal to another, as a table or a list of moves does.
    pub fn is_label(&self) -> bool {
        let is_bare = |expr: &Expr| {
            expr.as_bare().is_some()
                || self.chain.in_prose && matches!(expr, Expr::Apply(Function::Mixed, _))
        };
        self.relation == Relation::Equal
            && self.modulus().is_none()
            && self.sides().iter().all(|side| side.expr.as_ref().is_some_and(is_bare))
    }
}

/// Whether a side such as "3 mod 7" has nothing left to reduce, and so is part of a congruence.
fn is_residue(tokens: &[Token]) -> bool {
    let kinds: Vec<&Kind> = tokens.iter().take(5).map(|token| &token.kind).collect();
    let ([Kind::Sign('-'), rest @ ..] | rest) = &kinds[..];
    matches!(rest, [Kind::Numeral(residue), Kind::Mod, Kind::Numeral(modulus)] if residue.value < modulus.value)
}

impl Side {
    fn is_closed(&self) -> bool {
        let kinds = || self.tokens.iter().map(|token| &token.kind);
        let indices: Vec<&Kind> = kinds()
            .tuple_windows()
            .filter_map(|(name, next)| (*next == Kind::Relation(Relation::Equal)).then_some(name))
            .take(20)
            .collect();
        let has_series = kinds().any(|kind| matches!(kind, Kind::Sign('∑' | '∏')));
        // A function is no variable, though a lone f(3) only names a value, as x does.
        let is_name = matches!(&self.expr, Some(Expr::Call(name, _)) if name.is_ascii());
        let is_free = |(kind, next): (&Kind, &Kind)| {
            matches!(kind, Kind::Letter(_))
                && !(has_series && indices.contains(&kind))
                && (is_name || !matches!(next, Kind::Sign('(' | '[')))
        };
        kinds().any(|kind| kind.is_number() || matches!(kind, Kind::Sign('π') | Kind::Unreadable))
            && !kinds().chain([&Kind::Break]).tuple_windows().any(is_free)
    }

    fn new(tokens: &[Token], if_empty: Range<usize>, congruence: bool) -> Self {
        let range = if tokens.is_empty() { if_empty } else { span(tokens) };
        let written = outermost(tokens).find_map(|(i, kind)| match (kind, &tokens[i + 1..]) {
            (Kind::Mod, modulus) if congruence => Some((i, modulus)),
            (Kind::Sign('('), [word, modulus @ .., _]) if word.kind == Kind::Mod => {
                Some((i, modulus))
            }
            _ => None,
        });
        let modulus_tokens = written.map_or_else(Vec::new, |(_, modulus)| modulus.to_vec());
        let (tokens, modulus) = match written {
            // A modulus that cannot be read is still a modulus, and leaves its links undecided.
            Some((i, modulus)) => (
                &tokens[..i],
                Some(
                    parse(modulus, Reading::Usual)
                        .filter(|_| modulus.len() <= LONGEST_MODULUS)
                        .unwrap_or(Expr::Dots),
                ),
            ),
            None => (tokens, None),
        };
        let mut depths = tokens.iter().scan(0, |depth, token| {
            *depth += token.kind.nesting();
            Some(*depth)
        });
        let is_too_deep = depths.any(|depth| depth > DEEPEST as i32);
        let expr = parse(tokens, Reading::Usual).filter(|_| !is_too_deep);
        let stop = if is_too_deep { Stop::TooDeep } else { Stop::Unknown };
        let value = expr.as_ref().map_or(Err(stop), evaluate);
        Self { tokens: tokens.to_vec(), range, expr, value, modulus, modulus_tokens }
    }
}
