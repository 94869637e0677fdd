//! Relations with notation that has more than one meaning. An angle may be in degrees or radians,
//! e and φ may be any variable or map, and a fraction in another base may have been cut short.

use num_traits::{Pow, Signed};

use super::decide::{Decided, Statement};
use super::evaluate::{
    Convention, angle_power, is_e, is_in_degrees, is_plain_log, number_of, totient_argument,
};
use super::rounding::gap;
use super::{Decision, Grounds, WhyUnread};
use crate::exact::{Rational, whole};
use crate::notation::{Expr, Function, Relation};

/// Below this, φ(n) is too likely to agree with some other map by chance.
const LEAST_CONFIRMED_TOTIENT: i32 = 5;
/// Other maps are seldom shown at work on a number as large as this.
const LEAST_REFUTED_TOTIENT: i32 = 25;

const UNKNOWN: Decided = Err(WhyUnread::Unknown);

impl Statement<'_> {
    /// Decides a relation only as far as its meaning is certain.
    pub fn decide(&self) -> Decided {
        let applies = |test: fn(Function) -> bool| self.has(|expr| expr.is(test));
        let (has_arc, degrees) = (applies(Function::is_arc), self.sides.map(is_in_degrees));
        let has_degrees = degrees.contains(&true);
        let are_angles = || self.sides.map(angle_power) == [Some(1); 2];
        let has_bare_angle =
            |it: &Expr| it.is(Function::is_circular) && angle_power(&it.children()[0]) != Some(1);
        match () {
            () if self.has(is_plain_log) => {
                if has_arc || has_degrees || applies(Function::is_circular) {
                    UNKNOWN
                } else {
                    self.in_any_base()
                }
            }
            () if (has_arc || has_degrees && self.has(|it| *it == Expr::Pi)) && are_angles() => {
                self.between_angles()
            }
            () if degrees[0] != degrees[1] || has_arc && has_degrees => UNKNOWN,
            () if has_arc || self.has(has_bare_angle) => self.in_either_unit(),
            () if self.has(is_e) => self.with_e(),
            () if self.has(|expr| totient_argument(expr).is_some()) => self.with_phi(),
            () => self.unless(|| self.is_cut_short()).or_else(|why| {
                are_angles().then(|| self.as_multiples_of_pi()).flatten().ok_or(why)
            }),
        }
    }

    pub fn holds(&self) -> bool {
        self.decide().is_ok_and(|decision| decision.holds)
    }

    fn verdict(&self) -> Option<bool> {
        self.decide_as_valued().ok().map(|decision| decision.holds)
    }

    /// Withdraws a finding of falsehood if there is a doubt.
    fn unless(&self, doubt: impl FnOnce() -> bool) -> Decided {
        self.decide_as_valued().and_then(|it| if !it.holds && doubt() { UNKNOWN } else { Ok(it) })
    }

    fn gap(&self) -> Option<Rational> {
        self.numbers().ok().map(|[left, right]| gap(left, right))
    }

    /// Whether its sides differ by no more than one part in so many.
    fn is_within(&self, parts: i32) -> bool {
        self.numbers().is_ok_and(|[a, b]| gap(a, b) * whole(parts) <= a.bounds().middle().abs())
    }

    /// Where π is a factor of every term, any other number may stand for it, and the sum is exact.
    fn as_multiples_of_pi(&self) -> Option<Decision> {
        let computed = self.numbers().ok()?[0].to_string();
        let decision = self.under(Convention::HalfTurnIs180).decide_as_valued().ok()?;
        matches!(decision.grounds, Grounds::Exact).then_some(Decision { computed, ..decision })
    }

    /// A plain log is common or natural. It is false only if it fails in base 2 as well, and gives a
    /// decimal, since log 9 = 2 has a base of its own.
    fn in_any_base(&self) -> Decided {
        let [common, natural, binary] =
            [Some(10), None, Some(2)].map(|base| self.under(Convention::LogBase(base)));
        let verdicts = [&common, &natural].map(Statement::verdict);
        if verdicts.contains(&None) || verdicts[0] != verdicts[1] && !self.equates() {
            return UNKNOWN;
        }
        let nearer = if verdicts[0] != Some(true) && natural.gap() < common.gap() {
            natural
        } else {
            common
        };
        nearer.unless(|| binary.verdict() != Some(false) || !self.has(Expr::is_decimal))
    }

    /// Both sides are angles, whatever their units. An inverse may be of a rounded ratio, or be meant
    /// on another branch, as in arctan(−1) = 135°.
    fn between_angles(&self) -> Decided {
        let in_degrees = self.under(Convention::HalfTurnIs180);
        let [a, b] = in_degrees.numbers()?;
        let has_arc = self.has(|it| it.is(Function::is_arc));
        let is_cosine = !self.has(|it| it.is(|f| f.is_arc() && f != Function::Arccos));
        let period = whole(if is_cosine { 360 } else { 180 });
        let is_other_branch = [a - b, a + b].iter().any(|angle| {
            let angle = angle.bounds().middle();
            let nearest = (&angle / &period).round() * &period;
            nearest != whole(0) && (angle - nearest).abs() < whole(1)
        });
        let is_whole = self.sides.iter().all(|side| side.precision().is_none_or(|it| !it.decimal));
        let is_rounded = is_whole && [a, b].iter().any(|angle| angle.as_rational().is_none());
        in_degrees.unless(|| {
            has_arc && is_other_branch
                || is_rounded && gap(a, b) < whole(1)
                || self.verdict() == Some(true)
        })
    }

    /// An angle with no unit is in radians, but a relation is false only if it is so in degrees too.
    fn in_either_unit(&self) -> Decided {
        if self.verdict() == Some(true) && self.equates() || self.has(is_e) {
            return self.unless(|| true);
        }
        let in_degrees = self.under(Convention::BareDegrees);
        match (self.numbers()?, in_degrees.gap()) {
            _ if self.verdict() != in_degrees.verdict() => UNKNOWN,
            ([a, b], Some(other)) if other < gap(a, b) => {
                in_degrees.unless(|| in_degrees.is_within(50))
            }
            _ => self.decide_as_valued(),
        }
    }

    /// Euler's number is irrational, so it is meant only where a decimal is given for it. In e² = 0.64
    /// the letter is some variable, which shows in how far the result is from what Euler's would give.
    fn with_e(&self) -> Decided {
        let has_decimal = self.has(Expr::is_decimal);
        let is_raised = |expr: &Expr| matches!(expr, Expr::Power(parts) if is_e(&parts[0]));
        if self.both().is_ok() {
            let is_inverse = |side: &&Expr| {
                is_raised(side) && side.children()[1].as_bare().is_some_and(|n| n.value == whole(1))
            };
            let is_approximate = self.relation == Relation::About || has_decimal;
            return self.unless(|| {
                !is_approximate || self.sides.iter().any(is_inverse) && !self.is_within(2)
            });
        }
        let euler = Some(self.under(Convention::Euler)).filter(|_| self.equates() && has_decimal);
        euler.map_or(UNKNOWN, |it| {
            it.unless(|| !it.is_within(if self.has(is_raised) { 5 } else { 40 }))
        })
    }

    /// Nothing nearby says that φ is Euler's, so only its arguments and its values can.
    fn with_phi(&self) -> Decided {
        let reaches = |least: i32| {
            self.has(|it| {
                totient_argument(it).and_then(number_of).and_then(|n| n.as_integer())
                    >= Some(least.into())
            })
        };
        let euler = Some(self.under(Convention::Euler))
            .filter(|_| self.equates() && reaches(LEAST_CONFIRMED_TOTIENT));
        let is_sure = !self.has(Expr::is_decimal) && reaches(LEAST_REFUTED_TOTIENT);
        euler.map_or(UNKNOWN, |it| it.unless(|| !(is_sure && it.is_within(2))))
    }

    /// Whether one side is the first places, in some base, of a number that has more of them.
    fn is_cut_short(&self) -> bool {
        let Ok([left, right]) = self.numbers() else { return false };
        self.sides.iter().zip([right, left]).any(|(side, other)| {
            let Expr::Apply(Function::Radix { base, places }, _) = side else { return false };
            let scale: Rational = Pow::pow(whole(*base), *places);
            // A number that ends a few places later would have been written out.
            let ends = (other * &scale * whole(*base).pow(3)).as_integer().is_some();
            self.equates() && !ends && gap(left, right) * scale < whole(1)
        })
    }
}
