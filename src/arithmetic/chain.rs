//! Cuts tokens at their relation signs into a [`Chain`]: a = b ≈ c has three sides and two links.

use std::cell::OnceCell;
use std::ops::Range;

use itertools::Itertools;

use super::WhyUnread;
use super::decide::Statement;
use super::evaluate::{Convention, Evaluation, evaluate};
use super::layout::clauses;
use crate::exact::Number;
use crate::notation::{
    DEEPEST, Expr, Function, Kind, Reading, Relation, Token, Unit, outermost, parse, span,
};

/// In tokens. Every congruence in a list works out the modulus that they share.
const LONGEST_MODULUS: usize = 100;

/// Sides with a relation between each and the next. A lone expression is a chain of one side.
pub struct Chain {
    pub sides: Vec<Side>,
    pub relations: Vec<Relation>,
    pub in_prose: bool,
    /// A unit that stands only after the last side, and so is no part of it.
    pub unit: Option<Unit>,
    /// The modulus of a later chain in the same formula, as in `a ≡ b, c ≡ d (mod m)`.
    later_modulus: Option<Expr>,
}

/// Its tokens, expression and value are those of its bare numbers.
pub struct Side {
    pub tokens: Vec<Token>,
    /// The tokens with their units, if there are any.
    pub with_units: Option<Vec<Token>>,
    pub range: Range<usize>,
    pub expr: Option<Expr>,
    value: OnceCell<Evaluation>,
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
        let is_claim = |token: &Token| token.kind.is_number() || token.kind.is_relation();
        for clause in clauses(tokens).iter().rev().filter(|clause| clause.iter().any(is_claim)) {
            let chain = Self::new(clause, later_modulus.clone());
            later_modulus =
                chain.sides.iter().find_map(|side| side.modulus.clone()).or(later_modulus);
            chains.push(chain);
        }
        chains.reverse();
        chains
    }

    pub fn new(clause: &[Token], later_modulus: Option<Expr>) -> Self {
        let (clause, unit) = match clause {
            [rest @ .., Token { kind: Kind::Unit(unit), .. }]
                if !rest.is_empty() && !rest.iter().any(|it| it.kind.is_unit()) =>
            {
                (rest, Some(*unit))
            }
            _ => (clause, None),
        };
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
        Self { sides: sides.collect(), relations, in_prose, unit, later_modulus }
    }

    pub fn links(&self) -> impl Iterator<Item = Link<'_>> {
        (0..self.relations.len()).filter_map(|index| self.link(index))
    }

    pub fn link(&self, index: usize) -> Option<Link<'_>> {
        let relation = *self.relations.get(index)?;
        let (left, right) = (&self.sides[index], &self.sides[index + 1]);
        Some(Link { chain: self, index, left, right, relation })
    }

    /// The chains that stand in brackets, as remarks or in a system of equations.
    pub fn bracketed(&self) -> Vec<Self> {
        let mut chains = Vec::new();
        for tokens in self.sides.iter().filter(|side| side.expr.is_none()).map(Side::written) {
            let tops = outermost(tokens).map(|(i, _)| i).chain([tokens.len()]);
            let mut follows_name = false;
            for (start, end) in tops.tuple_windows() {
                let [open, inside @ ..] = &tokens[start..end] else { continue };
                // The bracket of P(3 | 7) or P₁(3 | 7) holds an argument, which claims nothing.
                let is_argument = follows_name;
                follows_name = open.kind.is_letter() || follows_name && open.kind.is_sign("_^{");
                let is_closed =
                    tokens[start..end].iter().map(|token| token.kind.nesting()).sum::<i32>() == 0;
                let inside = &inside[..inside.len().saturating_sub(usize::from(is_closed))];
                let relates = inside.iter().any(|token| token.kind.is_relation());
                if open.kind.is_sign("([") && relates && !is_argument {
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

    pub fn tokens(&self) -> impl Iterator<Item = &'a Token> + Clone + use<'a> {
        self.left.written().iter().chain(self.right.written())
    }

    /// On the bare numbers.
    pub fn statement(&self) -> Evaluation<Statement<'a>> {
        let [left, right] =
            self.sides().map(|side| side.expr.as_ref().ok_or_else(|| side.why_not_parsed()));
        let (sides, values) = ([left?, right?], self.sides().map(|side| side.value().clone()));
        Ok(Statement { sides, values, relation: self.relation, modulus: self.modulus() })
    }

    pub fn is_last(&self) -> bool {
        self.index + 1 == self.chain.relations.len()
    }

    /// Whether it is either true or false: it has a derivative, or numbers on both sides and no
    /// free variable.
    pub fn is_closed(&self) -> bool {
        // Working that runs into words, as in 2 + 2 = five, is a claim too.
        let is_working = self.left.expr.as_ref().is_some_and(|expr| !expr.is_literal());

        self.left.is_closed()
            && (self.right.is_closed()
                || self.chain.in_prose && is_working && self.right.tokens.is_empty())
            || self.tokens().any(|token| token.kind == Kind::Derivative)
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

fn is_too_deep(tokens: &[Token]) -> bool {
    let mut depth = 0;
    tokens.iter().any(|token| {
        depth += token.kind.nesting();
        depth > DEEPEST as i32
    })
}

/// Whether a side such as "3 mod 7" has nothing left to reduce, and so is part of a congruence.
fn is_residue(tokens: &[Token]) -> bool {
    let kinds: Vec<&Kind> = tokens.iter().take(5).map(|token| &token.kind).collect();
    let ([Kind::Sign('-'), rest @ ..] | rest) = &kinds[..];
    matches!(rest, [Kind::Numeral(residue), Kind::Mod, Kind::Numeral(modulus)] if residue.value < modulus.value)
}

impl Side {
    pub fn written(&self) -> &[Token] {
        self.with_units.as_ref().unwrap_or(&self.tokens)
    }

    pub fn value(&self) -> &Evaluation {
        let value = |expr| evaluate(expr, Convention::Usual);
        self.value.get_or_init(|| self.expr.as_ref().map_or(Err(WhyUnread::Unknown), value))
    }

    pub fn number(&self) -> Option<&Number> {
        self.value().as_ref().ok()?.number()
    }

    fn why_not_parsed(&self) -> WhyUnread {
        if is_too_deep(&self.tokens) { WhyUnread::TooDeep } else { WhyUnread::Unknown }
    }

    fn is_closed(&self) -> bool {
        let kinds = || self.tokens.iter().map(|token| &token.kind);
        let indices: Vec<&Kind> = kinds()
            .tuple_windows()
            .filter_map(|(name, next)| (*next == Kind::Relation(Relation::Equal)).then_some(name))
            .take(20)
            .collect();
        let has_series = kinds().any(|kind| kind.is_sign("∑∏"));
        // A function is no variable, though a lone f(3) only names a value, as x does.
        let is_name = matches!(&self.expr, Some(Expr::Call(name, _)) if name.is_ascii());
        let is_free = |(kind, next): (&Kind, &Kind)| {
            kind.is_letter()
                && !(has_series && indices.contains(&kind))
                && (is_name || !next.is_sign("(["))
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
        // A modulus that cannot be read is still a modulus, and leaves its links undecided.
        let modulus = written.map(|(_, modulus)| {
            parse(modulus, Reading::Usual)
                .filter(|_| modulus.len() <= LONGEST_MODULUS)
                .unwrap_or(Expr::Dots)
        });
        let own = &tokens[..written.map_or(tokens.len(), |(i, _)| i)];
        let with_units = own.iter().any(|token| token.kind.is_unit()).then(|| own.to_vec());
        let is_bare = |token: &&Token| !matches!(token.kind, Kind::Unit(_) | Kind::Currency(_));
        let tokens = own.iter().filter(is_bare).cloned().collect_vec();
        let expr = parse(&tokens, Reading::Usual).filter(|_| !is_too_deep(&tokens));
        Self { tokens, with_units, range, expr, value: OnceCell::new(), modulus, modulus_tokens }
    }
}
