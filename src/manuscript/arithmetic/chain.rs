//! Cutting a formula into chains of relations, and each chain into its sides.

use std::ops::Range;

use super::evaluate::{Evaluation, evaluate};
use crate::manuscript::notation::{Expr, Kind, Reading, Relation, Token, parse, span};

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
}

impl Chain {
    pub fn all_in(tokens: &[Token], in_prose: bool) -> Vec<Self> {
        let mut later_modulus = None;
        let mut chains = Vec::new();
        for clause in clauses(tokens).iter().rev() {
            let chain = Self::new(clause, in_prose, later_modulus.clone());
            later_modulus =
                chain.sides.iter().find_map(|side| side.modulus.clone()).or(later_modulus);
            chains.push(chain);
        }
        chains.reverse();
        chains
    }

    fn new(mut clause: &[Token], in_prose: bool, later_modulus: Option<Expr>) -> Self {
        // \boxed{2 + 2 = 4} leaves braces round the whole.
        while let [first, inner @ .., _] = clause
            && first.kind == Kind::Sign('{')
            && !inner.is_empty()
            && outermost(clause).count() == 1
        {
            clause = inner;
        }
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
            Side::new(&clause[start..end], nothing_here, congruence && start > 0)
        });
        Self { sides: sides.collect(), relations, in_prose, later_modulus }
    }

    /// Whether a link in a formula has numbers on both sides, and no variable on either.
    pub fn looks_closed(&self, link: usize) -> bool {
        let has = |side: &Side, test: fn(&Kind) -> bool| {
            side.tokens.iter().any(|token| test(&token.kind))
        };
        let closed = |side: &Side| {
            has(side, |kind| matches!(kind, Kind::Numeral(_)))
                && !has(side, |kind| matches!(kind, Kind::Letter(_)))
        };
        !self.in_prose && self.sides[link..=link + 1].iter().all(closed)
    }

    /// The modulus that governs a link: the next one written in its chain, or for a congruence,
    /// in its formula. Where `≡` stands before that modulus, `=` means equal.
    pub fn modulus(&self, link: usize) -> Option<&Expr> {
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

impl Side {
    fn new(tokens: &[Token], if_empty: Range<usize>, congruence: bool) -> Self {
        let range = if tokens.is_empty() { if_empty } else { span(tokens) };
        let written = outermost(tokens).find_map(|(i, kind)| match (kind, &tokens[i + 1..]) {
            (Kind::Modulus, modulus) => Some((i, modulus)),
            (Kind::Mod, modulus) if congruence => Some((i, modulus)),
            (Kind::Sign('('), [word, modulus @ .., _]) if word.kind == Kind::Mod => {
                Some((i, modulus))
            }
            _ => None,
        });
        let (tokens, modulus) = match written {
            // A modulus that cannot be read is still a modulus, and leaves its links undecided.
            Some((i, modulus)) => {
                (&tokens[..i], Some(parse(modulus, Reading::Usual).unwrap_or(Expr::Dots)))
            }
            None => (tokens, None),
        };
        let expr = parse(tokens, Reading::Usual);
        let value = expr.as_ref().map_or(Err(super::evaluate::Stop::Unknown), evaluate);
        Self { tokens: tokens.to_vec(), range, expr, value, modulus }
    }
}

/// The tokens outside all brackets, and the brackets that open there, with their positions.
pub fn outermost(tokens: &[Token]) -> impl Iterator<Item = (usize, &Kind)> {
    let mut depth = 0;
    tokens.iter().map(|token| &token.kind).enumerate().filter(move |(_, kind)| {
        let outside = depth == 0;
        depth = (depth + kind.nesting()).max(0);
        outside
    })
}

/// Cuts at commas and words, and at rows and columns unless an operator carries on across them.
fn clauses(tokens: &[Token]) -> Vec<Vec<Token>> {
    let mut clauses = vec![Vec::new()];
    let (mut depth, mut spacing) = (0, Vec::new());
    // Where a note beside a row ends, and whether that row held more than one column.
    let (mut note_end, mut columns) = (0, false);
    for (i, token) in tokens.iter().enumerate() {
        let kind = &token.kind;
        if *kind == Kind::Break && spacing.last() == Some(&&Kind::Gap) {
            note_end = i + tokens[i..]
                .iter()
                .take(50)
                .position(|token| token.kind == Kind::Row)
                .filter(|&length| {
                    tokens[i..i + length]
                        .iter()
                        .all(|token| !matches!(token.kind, Kind::Relation(_)))
                })
                .unwrap_or(0);
        }
        if i < note_end {
            continue;
        }
        if matches!(kind, Kind::Gap | Kind::Row) {
            spacing.push(kind);
            continue;
        }
        let clause = clauses.last_mut().expect("there is always a clause under way");
        let carries_on = match kind {
            // A minus carries on if it is indented, or if its row says nothing by itself.
            Kind::Sign('-') => {
                let mut row = tokens[i..]
                    .iter()
                    .map(|token| &token.kind)
                    .take_while(|kind| **kind != Kind::Row);
                spacing.contains(&&Kind::Row)
                    && (spacing.last() == Some(&&Kind::Gap)
                        || !row.any(|kind| matches!(kind, Kind::Relation(_))))
            }
            Kind::Relation(_)
                if columns && spacing.contains(&&Kind::Row) || spacing == [&Kind::Gap; 2] =>
            {
                false
            }
            Kind::Sign('(') => tokens.get(i + 1).is_some_and(|next| next.kind == Kind::Mod),
            _ => kind.is_operator() || *kind == Kind::Modulus,
        };
        let left_open = clause.last().is_none_or(|last: &Token| last.kind.is_operator());
        let parted = !spacing.is_empty() && !carries_on && !left_open;
        let is_break = matches!(kind, Kind::Break | Kind::Sign(','));
        columns =
            if spacing.contains(&&Kind::Row) { false } else { columns || parted && !is_break };
        if depth == 0 && (is_break || parted) {
            clauses.push(Vec::new());
        }
        if depth > 0 || !is_break {
            clauses.last_mut().into_iter().for_each(|clause| clause.push(token.clone()));
        }
        depth = (depth + kind.nesting()).max(0);
        spacing.clear();
    }
    clauses.retain(|clause| !clause.is_empty());
    clauses
}
