//! Weighing what the bare numbers say against what the conversions say.

use itertools::Itertools;
use num_traits::{One, Signed, Zero};

use super::amounts::{Amount, Item};
use super::conversion::{Quantity, in_form_of};
use super::measures::{Base, Measure};
use crate::arithmetic::evaluate::rational_of;
use crate::arithmetic::rules::Stated;
use crate::arithmetic::{Finding, Passage};
use crate::document::Block;
use crate::exact::{Rational, ratio, whole};
use crate::notation::{Expr, Kind, Reading, Relation, Token, parse, span};

/// In amounts and signs. Conversion is not bounded by the evaluator's limit on work.
const LONGEST_RUN: usize = 200;

struct LinkWithUnits<'r, 'a> {
    sides: [&'r [Item<'a>]; 2],
    relation: Relation,
}

fn relation(item: &Item) -> Option<Relation> {
    let Item::Sign(Token { kind: Kind::Relation(relation), .. }) = item else { return None };
    Some(*relation)
}

fn amounts<'r, 'a>(items: &'r [Item<'a>]) -> impl Iterator<Item = &'r Amount<'a>> {
    items
        .iter()
        .filter_map(|item| if let Item::Amount(amount) = item { Some(amount) } else { None })
}

/// The tokens without their units. A number takes in the range of its own.
fn bare(items: &[Item]) -> Vec<Token> {
    let mut tokens = Vec::new();
    for item in items {
        match item {
            Item::Sign(token) => tokens.push(token.clone()),
            Item::Amount(amount) => {
                let first = tokens.len();
                tokens.extend(amount.parts[0].number.iter().cloned());
                if amount.parts.len() > 1 {
                    tokens.push(Token { kind: Kind::Unknown, ..tokens[first].clone() });
                }
                let last = tokens.len() - 1;
                tokens[first].range.start = amount.range.start;
                tokens[last].range.end = amount.range.end;
            }
        }
    }
    tokens
}

/// Whether a side adds a percentage to something that is none, or takes one from it.
fn adds_a_share(side: &[Item]) -> bool {
    let is_share =
        |amount: &Amount| amount.parts[0].number.iter().any(|token| token.kind == Kind::Sign('%'));
    let is_sign =
        |item: &Item| matches!(item, Item::Sign(Token { kind: Kind::Sign('+' | '-'), .. }));
    let mut terms = side.split(is_sign);
    terms.clone().any(|term| matches!(term, [Item::Amount(amount)] if is_share(amount)))
        && terms.any(|term| matches!(term, [Item::Amount(amount)] if !is_share(amount) && !amount.is_plain()))
}

/// A run may open with the bracket of a remark, or close with it.
fn unbracketed<'r, 'a>(run: &'r [Item<'a>]) -> &'r [Item<'a>] {
    let nesting = |item: &Item| if let Item::Sign(token) = item { token.kind.nesting() } else { 0 };
    let depth: i32 = run.iter().map(nesting).sum();
    let opens =
        run.iter().take_while(|item| relation(item).is_none()).map(nesting).sum::<i32>() > 0;
    let start = usize::from(opens && nesting(&run[0]) > 0);
    let closes = depth < start as i32 && run.last().is_some_and(|last| nesting(last) < 0);
    &run[start..run.len() - usize::from(closes)]
}

pub fn on(passage: &Passage, block: &Block, run: &[Item]) -> Vec<Finding> {
    let relations = run.iter().filter_map(relation).collect_vec();
    if relations.is_empty() || run.len() > LONGEST_RUN || amounts(run).all(Amount::is_plain) {
        return Vec::new();
    }
    let run = unbracketed(run);
    let mut judged = passage.judge(block, &bare(run));
    let sides = run.split(|item| relation(item).is_some()).tuple_windows();
    let links = sides
        .zip(relations)
        .map(|((left, right), relation)| LinkWithUnits { sides: [left, right], relation });
    let findings = links.filter_map(|link| {
        let [left, right] = link.sides.map(bare);
        let range = left.first()?.range.start..span(right.get(..).filter(|r| !r.is_empty())?).end;
        let found = judged.iter().position(|finding| finding.range.start == range.start);
        let plain = found.map(|i| judged.swap_remove(i));
        let converted = link.converted().map(|(holds, computed)| {
            let note = format!("it comes to {computed}");
            passage.finding(block, range, holds, computed, note)
        });
        let found = link.weigh(plain, converted)?;
        let stated = || Stated::of(&passage.sentence(block, &found.range));
        let rounded = (!found.decision.holds).then(stated).flatten().and_then(|stated| {
            let (worked, printed) = link.worked_and_printed()?;
            stated.confirm(passage, block, found.range.clone(), &worked.into(), &printed)
        });
        rounded.or(Some(found))
    });
    findings.collect()
}

impl<'r, 'a> LinkWithUnits<'r, 'a> {
    fn amounts(&self) -> impl Iterator<Item = &'r Amount<'a>> {
        self.sides.into_iter().flat_map(amounts)
    }

    fn measures(&self) -> Vec<&'static Measure> {
        self.amounts().flat_map(Amount::measures).take(LONGEST_RUN).collect()
    }

    /// Whether it has two different units of one kind.
    fn is_mixed(&self) -> bool {
        let measures = self.measures();
        measures.iter().tuple_combinations().any(|(a, b)| a != b && a.is_akin(b))
    }

    /// Whether all that have units have the same, as in a sum of minutes per day.
    fn is_uniform(&self) -> bool {
        let units = self.amounts().map(|amount| amount.measures().collect_vec());
        units.filter(|units| !units.is_empty()).all_equal()
    }

    fn has_sign(&self, signs: &str) -> bool {
        self.sides.into_iter().flatten().any(|item| {
            matches!(item, Item::Sign(Token { kind: Kind::Sign(sign), .. }) if signs.contains(*sign))
        })
    }

    /// The side with the working, and the other if that is one amount.
    fn result(&self) -> Option<(&'r [Item<'a>], &'r Amount<'a>)> {
        match self.sides {
            [working, [Item::Amount(result)]] | [[Item::Amount(result)], working] => {
                Some((working, result))
            }
            _ => None,
        }
    }

    /// The value of the working in the unit of the result, and the result's number.
    fn worked_and_printed(&self) -> Option<(Rational, Expr)> {
        let (working, result) = self.result().filter(|_| self.relation.equates())?;
        let [part] = &result.parts[..] else { return None };
        let unit = Quantity::unit(result, part);
        let worked = match Quantity::of(working).filter(|worked| worked.powers == unit.powers) {
            Some(worked) => worked.value / unit.value,
            None => rational_of(&bare(working))?,
        };
        Some((worked, parse(&part.number, Reading::Usual)?))
    }

    fn weigh(&self, plain: Option<Finding>, converted: Option<Finding>) -> Option<Finding> {
        let holds = |finding: &Option<Finding>| finding.as_ref().map(|found| found.decision.holds);
        let is_sum = !self.has_sign("×/÷{(");
        // In $80 − 25% = $60, the share is one of the price.
        let adds_a_share = self.sides.into_iter().any(adds_a_share);
        if self.amounts().all(Amount::is_plain) || self.may_be_algebra() || adds_a_share {
            return None;
        }
        match (holds(&plain), holds(&converted)) {
            (_, Some(true)) => converted,
            (Some(true), Some(false)) if !self.states_a_factor() => None,
            (Some(true), _) => {
                let equates = self.is_mixed() || self.sides.iter().all(|side| side.len() == 1);
                plain.filter(|_| !(is_sum && equates))
            }
            (Some(false), _) if plain.as_ref()?.excuse.is_some() && converted.is_none() => plain,
            _ if self.may_be_a_label() || self.drops_a_scale() => None,
            (Some(false), Some(false)) if plain.as_ref()?.excuse.is_some() && !is_sum => plain,
            (_, Some(false)) if is_sum || plain.is_none() || !self.hides_a_factor() => {
                if is_sum || !self.cancels() { converted } else { plain.or(converted) }
            }
            (Some(false), None) => plain.filter(|_| {
                let is_sure = !self.is_mixed() || self.is_uniform() || !is_sum && self.cancels();
                is_sure && !self.hides_a_factor() && !(is_sum && self.adds_unlike_things())
            }),
            _ => None,
        }
    }

    /// Whether one of its numbers may do the converting, as in 5 hours × 60 = 300 minutes.
    fn states_a_factor(&self) -> bool {
        let measures = self.measures();
        let working = self.result().map_or(self.sides, |(working, _)| [working, &[]]);
        let mut numbers = (working.into_iter().flat_map(amounts))
            .filter_map(|amount| rational_of(&amount.parts[0].number));
        self.amounts().any(|amount| amount.is_rate)
            || numbers.any(|n| {
                n > whole(5)
                    && measures.iter().any(|a| {
                        measures.iter().any(|b| a.base == b.base && a.size() / b.size() == n)
                    })
            })
    }

    /// Whether every unit comes twice, as when a rate does the converting.
    fn cancels(&self) -> bool {
        let measures = self.measures();
        let is_paired = |a: &&Measure| {
            measures.iter().filter(|b| a == *b).count() > 1
                || measures.iter().all(|b| a == b || !a.is_akin(b))
        };
        let own = amounts(self.sides[0]).filter_map(|amount| amount.parts[0].measure);
        let mut stated = own.chain(amounts(self.sides[1]).flat_map(Amount::measures));
        self.amounts().any(|amount| amount.is_rate) && stated.all(|measure| is_paired(&measure))
    }

    /// In 3m + 4 = 28 and 2h = 30s, the letters are unknowns.
    fn may_be_algebra(&self) -> bool {
        let parts = || self.amounts().flat_map(|amount| &amount.parts);
        let is_letter = |name: &str| name.len() == 1 && name != "$";
        let is_sure = self.amounts().any(|amount| amount.parts.len() > 1)
            || parts().any(|part| part.measure.is_some() && !is_letter(part.name));
        let agree =
            matches!(self.sides.map(Quantity::of), [Some(a), Some(b)] if a.powers == b.powers);
        !is_sure
            && parts().any(|part| is_letter(part.name))
            && (!agree || parts().all(|part| part.may_be_variable || part.measure.is_none()))
    }

    /// In "for 3 people the cost = $4 × 5", the number on the left is no side.
    fn may_be_a_label(&self) -> bool {
        matches!(self.sides[0], [Item::Amount(left)] if !left.words.is_empty() || left.is_plain())
    }

    /// In 32 / 2 = $16 million, the working is in millions too.
    fn drops_a_scale(&self) -> bool {
        let is_scale = |token: &Token| matches!(token.kind, Kind::Scale(_));
        let [left, right] = self.sides.map(|side| bare(side).iter().any(is_scale));
        left != right
    }

    /// In "2 cars + 3 bikes = 14 wheels", each term may have a factor of its own.
    fn adds_unlike_things(&self) -> bool {
        let named = self.amounts().filter(|amount| amount.is_named()).collect_vec();
        let Some((last, others)) = named.split_last() else { return false };
        !others.iter().all(|amount| amount.is_like(last))
    }

    /// Whether the sides differ by a conversion that goes unsaid, as in 25 × 4 = $1.
    fn hides_a_factor(&self) -> bool {
        let [Some(left), Some(right)] = self.sides.map(|side| rational_of(&bare(side))) else {
            return false;
        };
        if left.is_zero() || right.is_zero() {
            return false;
        }
        let factor = right / left;
        let Some((working, result)) = self.result() else { return false };
        if amounts(working).any(|amount| amount.is_like(result))
            && (!self.is_mixed() || self.is_uniform())
        {
            return false;
        }
        let is_whole = factor.is_integer() || factor.recip().is_integer();
        let is_explained = !self.is_mixed() && amounts(working).any(|amount| amount.is_rate);
        let changes = result.is_named() && amounts(working).any(Amount::is_named) && !is_explained;
        is_whole && changes || self.measures().iter().any(|measure| measure.converts_by(&factor))
    }

    /// Whether it holds after conversion, and the right value. Nothing, if that is in doubt.
    fn converted(&self) -> Option<(bool, String)> {
        let is_equation = self.relation.equates();
        (is_equation && self.is_mixed()).then_some(())?;
        let [left, right] = self.sides.map(Quantity::of);
        let (left, right) = left.zip(right).filter(|(a, b)| a.powers == b.powers)?;
        let Some((working, result)) = self.result() else {
            let shown = amounts(self.sides[1])
                .find(|amount| Quantity::unit(amount, &amount.parts[0]).powers == left.powers)?;
            return (left.value == right.value).then(|| (true, in_form_of(shown, &left.value)));
        };
        let computed = Quantity::of(working)?.value;
        let shown = in_form_of(result, &computed);
        let error = (&left.value - &right.value).abs();
        let last = result.parts.last()?;
        let precision = parse(&last.number, Reading::Usual)?.precision();
        let step = precision.map_or(ratio(1, 4), |precision| precision.unit())
            * Quantity::unit(result, last).value;
        let is_hedged = self.relation == Relation::About;
        let rounds = is_hedged || precision.is_some_and(|precision| precision.decimal);
        if error.is_zero() || rounds && &error * whole(2) <= step {
            return Some((true, shown));
        }
        let is_near = error < step || error <= computed.abs() * self.leeway(working);
        (!is_near && !self.is_a_convention(working, &computed, &error)).then_some((false, shown))
    }

    /// Between metric and imperial units, people use round factors.
    fn leeway(&self, working: &[Item]) -> Rational {
        let measures = self.measures();
        let crosses = measures.iter().tuple_combinations().any(|(a, b)| {
            matches!(a.base, Base::Length | Base::Mass)
                && a.base == b.base
                && a.is_metric() != b.is_metric()
        });
        let has_decimals = bare(working)
            .iter()
            .any(|token| matches!(&token.kind, Kind::Numeral(n) if n.exponent < -1));
        match () {
            () if crosses || self.relation == Relation::About => ratio(1, 30),
            () if has_decimals => ratio(1, 1000),
            () => Rational::zero(),
        }
    }

    /// A map's "1 cm = 5 km", a working "5 days = 40 hours" and "£2 = 480 pence" are no mistakes.
    fn is_a_convention(&self, working: &[Item], computed: &Rational, error: &Rational) -> bool {
        let measures = self.measures();
        let has_days = measures.iter().any(|m| m.base == Base::Time && m.size() > whole(3600));
        let has_pence = self.amounts().any(|amount| amount.parts[0].name == "pence");
        let is_lone = matches!(working, [Item::Amount(amount)] if amount.parts.len() == 1);
        let is_one = is_lone && rational_of(&bare(working)).is_some_and(|n| n.is_one());
        let is_far = error * whole(4) > computed.abs();
        is_far && (has_days || has_pence || is_one)
            || is_lone && *error > computed.abs() * whole(20)
    }
}
