//! Sums of money, of measures and of things: 30 + 45 = $75, and 5 ft 9 in = 69 inches.
//!
//! Where the sides are of one dimension, they are compared after conversion. Where no conversion is
//! called for, the bare numbers decide.

mod clock;
mod conversion;
mod doubts;

use itertools::Itertools;

use super::{How, Rule};
use crate::arithmetic::chain::{Chain, Link, Side};
use crate::arithmetic::dimension::{PlainTerms, dimension};
use crate::arithmetic::{Finding, Passage};
use crate::document::Block;
use crate::notation::{self, Base, Dimension, Kind, Measure, Token, Unit};

pub const RULE: Rule =
    Rule { name: "units", example: r"5 ft 9 in = 69 inches", how: How::Passage(find) };

/// In tokens.
const LONGEST_RUN: usize = 400;

/// A link that has units, and where it stands.
struct Sum<'a> {
    passage: &'a Passage<'a>,
    block: &'a Block,
    link: Link<'a>,
    /// The side that is worked out, and the one that states the result.
    working: &'a Side,
    result: &'a Side,
}

fn find(passage: &Passage) -> Vec<Finding> {
    const CLUES: [&str; 9] = ["=", "≈", "<", ">", " plus ", " minus ", " times ", " by ", " + "];
    let (text, mut findings) = (&passage.document.text, Vec::new());
    for block in passage.blocks {
        if !CLUES.iter().any(|clue| text[block.range.clone()].contains(clue)) {
            continue;
        }
        notation::runs_with_units(passage.document, block, |run| {
            let relates = run.iter().any(|token| token.kind.is_relation());
            if !relates || run.len() > LONGEST_RUN || units(run).next().is_none() {
                return;
            }
            let reread = passage.decimal_comma.then(|| notation::with_decimal_commas(text, run));
            for chain in Chain::all_in(reread.as_deref().unwrap_or(run)) {
                let mut bare = passage.judge(block, &bare_chain(&chain));
                findings.extend(chain.links().filter_map(|link| {
                    let found = bare.iter().position(|it| it.range.start == link.range().start);
                    Sum::of(passage, block, link)?.judge(found.map(|at| bare.swap_remove(at)))
                }));
            }
        });
    }
    findings
}

fn units(tokens: &[Token]) -> impl Iterator<Item = (Unit, &Token)> {
    tokens.iter().filter_map(|token| match token.kind {
        Kind::Unit(unit) => Some((unit, token)),
        _ => None,
    })
}

fn is_unit(token: &Token) -> bool {
    matches!(token.kind, Kind::Unit(_))
}

/// The tokens without their units. A number takes in the range of its own.
fn bare(tokens: &[Token]) -> Vec<Token> {
    let mut bare: Vec<Token> = Vec::new();
    for token in tokens {
        match (&token.kind, bare.last_mut()) {
            (Kind::Unit(_), Some(last)) => last.range.end = token.range.end,
            _ => bare.push(token.clone()),
        }
    }
    bare
}

fn bare_chain(chain: &Chain) -> Vec<Token> {
    let mut tokens = bare(&chain.sides[0].tokens);
    for link in chain.links() {
        let range = link.left.range.end..link.right.range.start.max(link.left.range.end);
        tokens.push(Token {
            kind: Kind::Relation(link.relation),
            range,
            in_formula: !chain.in_prose,
        });
        tokens.extend(bare(&link.right.tokens));
    }
    tokens
}

/// Whether a side is one amount and no working.
fn is_amount(side: &Side) -> bool {
    let is_part = |kind: &Kind| kind.is_number() || kind.is_suffix();
    side.tokens.iter().all(|token| is_part(&token.kind))
}

fn is_measured(side: &Side) -> bool {
    units(&side.tokens).any(|(unit, _)| unit.factors().next().is_some())
}

impl<'a> Sum<'a> {
    fn of(passage: &'a Passage<'a>, block: &'a Block, link: Link<'a>) -> Option<Self> {
        let is_reversed = is_amount(link.left) && !is_amount(link.right);
        let (working, result) =
            if is_reversed { (link.right, link.left) } else { (link.left, link.right) };
        let sum = Self { passage, block, link, working, result };
        let is_read =
            link.sides().iter().all(|side| side.value.is_ok()) && link.modulus().is_none();
        (is_read && sum.units().next().is_some() && !sum.is_misread()).then_some(sum)
    }

    fn judge(&self, bare: Option<Finding>) -> Option<Finding> {
        if self.tokens().any(|token| self.is_colon(token)) {
            return self.on_the_clock();
        }
        let holds = bare.as_ref().map(|bare| bare.decision.holds);
        let found = match (
            self.is_mixed() || self.is_bracketed(),
            self.dimensions(PlainTerms::Refused),
            holds,
        ) {
            (true, [Some(left), Some(right)], _) if left == right => self.converted(bare),
            (is_mixed, _, Some(true)) => {
                bare.filter(|_| (!is_mixed || self.cancels()) && self.units_agree())
            }
            _ => bare.filter(|bare| bare.excuse.is_some() || !self.may_hide_a_factor()),
        }?;
        if found.decision.holds {
            return Some(found);
        }
        self.rounded_as_stated().or_else(|| (!self.may_be_no_claim()).then_some(found))
    }

    fn text(&self, token: &Token) -> &'a str {
        &self.passage.document.text[token.range.clone()]
    }

    fn tokens(&self) -> impl Iterator<Item = &'a Token> + Clone + use<'a> {
        self.working.tokens.iter().chain(&self.result.tokens)
    }

    fn units(&self) -> impl Iterator<Item = (Unit, &'a Token)> + use<'a> {
        units(&self.working.tokens).chain(units(&self.result.tokens))
    }

    fn factors(&self) -> Vec<(&'static Measure, i32)> {
        self.units().flat_map(|(unit, _)| unit.factors()).collect()
    }

    fn has_measure(&self, test: impl Fn(&Measure) -> bool) -> bool {
        self.factors().iter().any(|(measure, _)| test(measure))
    }

    /// Whether it has an amount in brackets, which then can only group, as in (7 kg)(4 m/s²).
    fn is_bracketed(&self) -> bool {
        self.working.tokens.windows(3).any(|three| {
            is_unit(&three[0])
                && three[1].kind == Kind::Sign(')')
                && three[2].kind == Kind::Sign('(')
        })
    }

    fn has_rate(&self) -> bool {
        units(&self.working.tokens).any(|(unit, _)| unit.is_rate)
    }

    fn works_with(&self, signs: &str) -> bool {
        self.working
            .tokens
            .iter()
            .any(|it| matches!(it.kind, Kind::Sign(sign) if signs.contains(sign)))
    }

    /// Those of the working and the result.
    fn dimensions(&self, plain: PlainTerms) -> [Option<Dimension>; 2] {
        [self.working, self.result].map(|side| dimension(side.expr.as_ref()?, plain))
    }

    /// Whether it calls for a conversion: it has two units of one kind, or works in dozens.
    fn is_mixed(&self) -> bool {
        let is_pair = |a: &Measure, b: &Measure| {
            a != b && a.family() == b.family() || a.base == Base::Litre && b.base == Base::Length
        };
        let mut measured = self.units().map(|it| it.0).filter(|it| it.factors().count() > 0);
        let mut own = units(&self.working.tokens).flat_map(|(unit, _)| unit.factors());
        own.any(|(measure, _)| measure.base == Base::Count)
            || !measured.all_equal()
                && self.factors().iter().any(|(a, _)| self.has_measure(|b| is_pair(a, b)))
    }

    /// Whether rates take up every measure of the working, but for those of the result.
    fn cancels(&self) -> bool {
        let factors = |side: &Side| units(&side.tokens).flat_map(|it| it.0.factors()).collect_vec();
        let (working, result) = (factors(self.working), factors(self.result));
        result.iter().all(|factor| working.contains(factor))
            && working.iter().any(|(_, power)| *power < 0)
            && working.iter().all(|&(measure, power)| {
                power < 0
                    || result.contains(&(measure, power))
                    || working.contains(&(measure, -power))
            })
    }

    /// Whether true numbers make the claim true. One side may leave its unit unsaid, and a price
    /// may leave unsaid what it is for.
    fn units_agree(&self) -> bool {
        let [Some(working), Some(result)] = self.dimensions(PlainTerms::ShareTheUnit) else {
            return false;
        };
        let is_price = units(&self.result.tokens)
            .filter_map(|(unit, _)| unit.factors().next())
            .any(|(measure, _)| {
                measure.family() == Base::Dollar
                    && (0..=1).contains(&working[measure.base as usize])
            });
        let is_unsaid = !is_measured(self.working) || !is_measured(self.result);
        !self.link.sides().into_iter().all(is_amount)
            && (working == result || is_unsaid || is_price)
    }
}
