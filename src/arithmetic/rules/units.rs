//! Sums of money, of measures and of things: 30 + 45 = $75, and 5 ft 9 in = 69 inches.
//!
//! Where a conversion is called for, sides of one dimension are compared after it. Where none is,
//! the bare numbers decide.

mod clock;
mod conversion;

use itertools::Itertools;
use num_traits::Zero;

use crate::arithmetic::allowances::FalseRelation;
use crate::arithmetic::chain::{Link, Side};
use crate::arithmetic::context::Context;
use crate::arithmetic::decide::Statement;
use crate::arithmetic::evaluate::Convention;
use crate::arithmetic::{Decision, Grounds, Rule, Ruling, WhyUnread};
use crate::exact::{Rational, whole};
use crate::notation::{
    Base, Class, Dimension, Expr, Kind, Measure, Reading, Token, Unit, parse, words,
};

/// In tokens.
const LONGEST_LINK: usize = 400;

/// A link that has units.
struct Quantities<'a> {
    context: &'a Context<'a>,
    link: Link<'a>,
    /// The side that is worked out, and the one that states the result.
    working: &'a Side,
    result: &'a Side,
    /// Those two, with their units.
    statement: Statement<'a>,
}

/// `bare` is the ruling on its numbers alone.
pub fn judge(context: &Context, link: Link, bare: Ruling) -> Ruling {
    if link.sides().iter().all(|side| side.with_units.is_none()) {
        // In 1/2 = 6 inches, the left side may be in feet.
        let is_share = || {
            link.left.expr.as_ref().is_some_and(Expr::is_literal)
                && link.left.number().and_then(|it| it.floor()) == Some(0.into())
        };
        let converts =
            |unit| factor(link.left, link.right).is_some_and(|it| converts_by(unit, &it));
        let is_unsure = bare.is_wrong()
            && link.is_last()
            && link.chain.unit.is_some_and(converts)
            && is_share();
        return if is_unsure { Ruling::UNKNOWN } else { bare };
    }
    let is_reversed = is_amount(link.left) && !is_amount(link.right);
    let [working, result] = if is_reversed { [link.right, link.left] } else { link.sides() };
    let [Some(worked), Some(printed)] =
        [working, result].map(|it| parse(it.written(), Reading::Usual))
    else {
        return Ruling::UNKNOWN;
    };
    let statement = Statement::new([&worked, &printed], link.relation, None);
    let sum = Quantities { context, link, working, result, statement };
    match sum.judge(bare).filter(|_| link.modulus().is_none()).unwrap_or(Ruling::UNKNOWN) {
        ruling if ruling.holds() == Some(false) && sum.is_label() => {
            Ruling::Unread(WhyUnread::Label)
        }
        ruling if ruling.is_wrong() && sum.may_be_misread() => Ruling::UNKNOWN,
        Ruling::Decided(mut decision, allowance) => {
            decision.rule = Rule::Units;
            Ruling::Decided(decision, allowance)
        }
        unread => unread,
    }
}

fn unit(token: &Token) -> Option<Unit> {
    if let Kind::Unit(unit) | Kind::Currency(unit) = token.kind { Some(unit) } else { None }
}

fn factors(side: &Side) -> Vec<(&'static Measure, i32)> {
    side.written().iter().filter_map(unit).flat_map(Unit::factors).collect()
}

/// Whether a side is one amount and no working.
fn is_amount(side: &Side) -> bool {
    side.tokens.iter().all(|token| token.kind.is_number() || token.kind.is_suffix())
}

/// The bare result over the bare working.
fn factor(working: &Side, result: &Side) -> Option<Rational> {
    let [working, result] =
        [working, result].map(|it| it.number()?.as_rational().filter(|it| !it.is_zero()));
    Some(result? / working?)
}

fn converts_by(unit: Unit, factor: &Rational) -> bool {
    unit.factors().any(|(measure, power)| power > 0 && measure.converts_by(factor))
}

impl<'a> Quantities<'a> {
    fn judge(&self, bare: Ruling) -> Option<Ruling> {
        match (self.is_mixed(), bare.holds()) {
            _ if self.link.tokens().nth(LONGEST_LINK).is_some() => None,
            _ if self.link.tokens().any(|token| token.kind == Kind::Clock) => self.on_the_clock(),
            (true, _) if self.agree(Convention::Usual) == Some(true) => self.converted(bare),
            (is_mixed, Some(true)) => {
                ((!is_mixed || self.cancels()) && self.units_agree()).then_some(bare)
            }
            _ => (!bare.is_wrong() || !self.may_hide_a_factor()).then_some(bare),
        }
    }

    fn ruling(&self, holds: bool, computed: String) -> Ruling {
        let (link, evidence) = (self.link, self.context.evidence(&self.link.range()));
        let relation = FalseRelation { link, statement: &self.statement, run: &[], evidence };
        let allowance = if holds { None } else { relation.allowance_in_words() };
        Ruling::Decided(Decision::new(Rule::Units, holds, computed, Grounds::Value), allowance)
    }

    fn units(&self) -> impl Iterator<Item = Unit> {
        self.link.tokens().filter_map(unit)
    }

    fn has_measure(&self, test: impl Fn(&Measure) -> bool) -> bool {
        self.units().flat_map(Unit::factors).any(|(measure, _)| test(measure))
    }

    fn has_rate(&self) -> bool {
        self.working.written().iter().filter_map(unit).any(|unit| unit.is_rate)
    }

    fn works_with(&self, signs: &str) -> bool {
        self.working.tokens.iter().any(|token| token.kind.is_sign(signs))
    }

    fn multiplies(&self) -> bool {
        self.works_with("×·*÷/({")
    }

    /// Those of the working and the result. A side that adds unlike quantities has none.
    fn dimensions(&self, convention: Convention) -> [Option<Dimension>; 2] {
        self.statement.under(convention).values.map(|value| Some(value.ok()?.dimension))
    }

    fn agree(&self, convention: Convention) -> Option<bool> {
        let [working, result] = self.dimensions(convention);
        Some(working? == result?)
    }

    /// Whether it calls for a conversion: it has two units of one kind, or works in dozens.
    fn is_mixed(&self) -> bool {
        let is_pair = |a: &Measure, b: &Measure| {
            a != b && a.family() == b.family() || a.base == Base::Litre && b.base == Base::Length
        };
        let is_uniform = self.units().filter(|unit| unit.factors().count() > 0).all_equal();
        self.has_measure(|a| {
            a.base == Base::Count || !is_uniform && self.has_measure(|b| is_pair(a, b))
        })
    }

    /// Whether rates take up every measure of the working, but for those of the result.
    fn cancels(&self) -> bool {
        let (working, result) = (factors(self.working), factors(self.result));
        let is_taken_up =
            |it: &(_, i32)| it.1 < 0 || result.contains(it) || working.contains(&(it.0, -it.1));
        result.iter().all(|factor| working.contains(factor))
            && working.iter().any(|(_, power)| *power < 0)
            && working.iter().all(is_taken_up)
    }

    /// Whether true numbers make the claim true. One side may leave its unit unsaid, and a price
    /// may leave unsaid what it is for.
    fn units_agree(&self) -> bool {
        let [Some(working), Some(result)] = self.dimensions(Convention::SharedUnits) else {
            return false;
        };
        let is_price = factors(self.result).first().is_some_and(|(measure, _)| {
            measure.family() == Base::Dollar && (0..=1).contains(&working[measure.base as usize])
        });
        let is_unsaid = factors(self.working).is_empty() || factors(self.result).is_empty();
        // A symbol that is not known, such as kPa or MB, may differ from the working's by any factor.
        let symbols = |side: &'a Side| {
            side.written()
                .iter()
                .filter(|it| it.kind.is_unit())
                .map(|it| self.context.text(&it.range))
        };
        let is_symbol = |name: &str| {
            name.len() <= 3 && name.contains(char::is_uppercase) && Unit::named(name).is_none()
        };
        let is_foreign = [[self.working, self.result], [self.result, self.working]]
            .into_iter()
            .any(|[own, other]| {
                symbols(own).any(|it| {
                    is_symbol(it)
                        && symbols(other).next().is_some()
                        && !symbols(other).contains(&it)
                })
            });
        !is_foreign
            && !self.link.sides().into_iter().all(is_amount)
            && (working == result || is_unsaid || is_price)
    }

    /// "For 3 people the cost = $4 × 5", or "3 cats = 2 dogs".
    fn is_label(&self) -> bool {
        let is_counted = !factors(self.link.left).iter().any(|(_, power)| *power > 0);
        is_amount(self.link.left) && (is_counted || is_amount(self.link.right) && !self.is_mixed())
    }

    /// In 3 m + 4 = 28 the letter may be an unknown, and in "2 bags of 3 kg + 1 kg = 7 kg" the sum
    /// begins earlier.
    fn may_be_misread(&self) -> bool {
        let is_letter = |token: &Token| matches!(self.context.text(&token.range).as_bytes(), [c] if c.is_ascii_alphabetic());
        let mut pairs =
            self.link.tokens().tuple_windows().filter(|(_, it)| matches!(it.kind, Kind::Unit(_)));
        let may_be_unknown = pairs.any(|(number, it)| {
            is_letter(it)
                && !it.in_formula
                && (number.touches(it) || factors(self.link.right).is_empty())
        });
        let sentence = self.context.evidence(&self.link.range()).sentence.before;
        let before = sentence.rsplit([',', ':', ';', '\n', '=']).next().unwrap_or("").trim_end();
        let mut back = words(before).rev().filter(|_| before.ends_with(char::is_alphanumeric));
        let is_count = |word: &str| word.starts_with(char::is_numeric) || Class::Number.has(word);
        let is_governed = back
            .next()
            .is_some_and(|last| Class::Preposition.has(last) && back.take(2).any(is_count));
        may_be_unknown && self.agree(Convention::Usual) != Some(true)
            || self.link.index == 0
                && (is_governed || before.contains(['+', '×', '*', '÷']) || before.contains(" x "))
    }

    /// Whether the numbers may differ by a conversion that goes unsaid, as in 25 × 4 = $1.
    fn may_hide_a_factor(&self) -> bool {
        // Only a rate or the result can take up a second unit of one kind.
        let is_stray =
            |a: &Measure| self.units().flat_map(Unit::factors).filter(|it| it.0 == a).count() == 1;
        let is_loose = |a: &Measure, b: &Measure| match a.base == b.base {
            true => a != b && factors(self.result).is_empty(),
            false => a.family() == b.family(),
        };
        let has_stray = self.has_measure(|a| is_stray(a) && self.has_measure(|b| is_loose(a, b)));
        let adds_unlike = self.dimensions(Convention::SharedUnits)[0].is_none() && !self.has_rate();
        let are_measured = !factors(self.working).is_empty() && !factors(self.result).is_empty();
        let changes_kind = are_measured
            && !self.multiplies()
            && !self.has_rate()
            && self.agree(Convention::SharedUnits) == Some(false)
            && !self.result.written().iter().filter_map(unit).any(|it| it.is_rate);
        if adds_unlike || changes_kind || self.is_mixed() && (has_stray || !self.multiplies()) {
            return true;
        }
        let Some(factor) = factor(self.working, self.result) else { return false };
        let (own, wanted) = (self.names(self.working), self.names(self.result));
        let changes =
            !self.has_rate() && !own.concat().iter().any(|it| wanted.concat().contains(it));
        // In "2 cars + 3 bikes = 14 wheels", each thing counts for several.
        let are_unlike = !self.multiplies()
            && factor >= whole(2)
            && own.len() > 1
            && own.iter().flatten().all_unique();
        let counts_parts = !own.is_empty()
            && !wanted.is_empty()
            && (factors(self.working).is_empty() || !self.works_with("÷/"))
            && (factor.is_integer() || factor.recip().is_integer() || are_unlike);
        changes && counts_parts
            || (changes || self.is_mixed()) && self.units().any(|it| converts_by(it, &factor))
    }

    /// What each amount of a side is an amount of: its measure, or else the stems of its words.
    fn names(&self, side: &Side) -> Vec<Vec<String>> {
        let name = |token: &Token| match unit(token)?.factors().next() {
            Some((measure, 1..)) => Some(vec![format!("{measure:?}")]),
            _ => {
                let rest = self.context.text(&(token.range.start..self.context.block.range.end));
                let phrase =
                    rest.split(|c: char| !c.is_alphabetic() && !" -".contains(c)).next()?;
                let own = words(phrase).take(3).take_while(|word| word.len() > 2 && *word != "the");
                Some(
                    own.map(|word| word.trim_end_matches(['s', 'e', 'i', 'y']).to_owned())
                        .collect(),
                )
            }
        };
        side.written().iter().filter_map(name).filter(|name| !name.is_empty()).collect()
    }
}
