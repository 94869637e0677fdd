//! Other readings of a sum with units, which leave it unread.

use itertools::Itertools;
use num_traits::Zero;

use super::{Sum, bare, is_amount, is_measured, is_unit, units};
use crate::arithmetic::chain::Side;
use crate::arithmetic::dimension::PlainTerms;
use crate::arithmetic::evaluate::rational_of;
use crate::arithmetic::phrase::is_supposed;
use crate::arithmetic::sentence::{is_among, words};
use crate::exact::whole;
use crate::notation::{Expr, Function, Kind, Token, is_operation, spelled_number};

impl Sum<'_> {
    /// Whether the tokens may not be the sum that is meant, so that it is neither right nor wrong.
    pub(super) fn is_misread(&self) -> bool {
        self.may_be_algebra() || self.adds_a_share() || self.link.index == 0 && self.is_governed()
    }

    /// In 3m + 4 = 28 and 2h = 30s, the letters are unknowns.
    fn may_be_algebra(&self) -> bool {
        let is_letter = |token: &Token| {
            !token.in_formula
                && matches!(self.text(token).as_bytes(), [c] if c.is_ascii_alphabetic())
        };
        let touches = |(number, unit): (&Token, &Token)| number.range.end == unit.range.start;
        let is_compound = self.tokens().tuple_windows().any(|(unit, next)| {
            unit.kind.is_suffix() && next.kind.is_number() && next.range.start <= unit.range.end + 1
        });
        let [left, right] = self.dimensions(PlainTerms::Refused);
        let are_letters = self.units().all(|(_, token)| is_letter(token));
        match left.is_some() && left == right {
            true => {
                are_letters
                    && !is_compound
                    && self
                        .tokens()
                        .tuple_windows::<(_, _)>()
                        .filter(|it| is_unit(it.1))
                        .all(touches)
            }
            false => {
                are_letters
                    || self
                        .tokens()
                        .tuple_windows()
                        .any(|it: (_, _)| is_unit(it.1) && is_letter(it.1) && touches(it))
            }
        }
    }

    /// In $80 − 25% = $60, the share is one of the price.
    fn adds_a_share(&self) -> bool {
        let is_share = |term: &Expr| {
            let term = if let Expr::Negative(inner) = term { inner } else { term };
            let term =
                if let Expr::Apply(Function::Unit(_), inner) = term { &inner[0] } else { term };
            matches!(term, Expr::Apply(Function::Percent, _))
        };
        let mixes = |expr: &Expr| matches!(expr, Expr::Sum(terms) if terms.iter().any(is_share) && !terms.iter().all(is_share) && expr.any(&|it| matches!(it, Expr::Apply(Function::Unit(_), _))));
        self.working.expr.as_ref().is_some_and(|expr| expr.any(&mixes))
    }

    /// Whether what comes before the sum works on its first number, as "half of" does.
    fn is_governed(&self) -> bool {
        let before = self.passage.sentence(self.block, &self.link.range()).before;
        let is_second = before.contains('=');
        let before =
            before.rsplit([',', ':', ';', '\n', '=']).next().unwrap_or_default().trim_end();
        let is_count = |word: &str| {
            word.starts_with(char::is_numeric)
                || is_operation(word)
                || is_among(word, "quarter fifth tenth square cube average mean")
                || spelled_number(word).is_some()
        };
        // The 4 of "= 4 and" ends another sum.
        let before = if is_second && before.ends_with(" and") { "" } else { before };
        let mut back = words(before).rev().filter(|_| before.ends_with(char::is_alphanumeric));
        let follows_words = back.next().is_some_and(|last| {
            is_operation(last)
                || is_among(last, "of at and by for per from less than")
                    && back
                        .take(2)
                        .enumerate()
                        .any(|(i, word)| is_count(word) && (i == 0 || !is_operation(word)))
        });
        let is_dash = matches!(&self.link.left.tokens[..], [sign, next, ..]
            if sign.kind == Kind::Sign('-') && sign.range.end < next.range.start);
        follows_words || is_dash || before.contains(['+', '×', '*', '÷']) || before.contains(" x ")
    }

    /// Whether a false relation may say something else: "for 3 people the cost = $4 × 5".
    pub(super) fn may_be_no_claim(&self) -> bool {
        let is_label = is_amount(self.link.left)
            && (!units(&self.link.left.tokens)
                .any(|it| matches!(it.0.factors().next(), Some((_, 1..))))
                || is_amount(self.link.right) && !self.is_mixed());
        let (text, range) = (&self.passage.document.text, self.link.range());
        let verb = text.get(self.link.left.range.end..self.link.right.range.start).unwrap_or("=");
        // Speech has no brackets, and "is 3 km more" gives no result.
        let is_open = || {
            let after = self.passage.sentence(self.block, &range).after;
            let goes_on = after.trim_start().starts_with(char::is_alphanumeric)
                && words(&after)
                    .next()
                    .is_some_and(|word| !is_among(word, "and so but in altogether"));
            goes_on || is_supposed(self.passage, self.block, &range) || !is_measured(self.result)
        };
        let is_spoken = self
            .working
            .tokens
            .iter()
            .any(|it| it.kind.is_operator() && self.text(it).len() > 3 && !it.in_formula);
        is_label
            || !verb.contains(|c| Kind::of_symbol(c).is_some_and(|it| it.is_relation()))
                && is_open()
            || is_spoken && self.works_with("+-") && self.works_with("×÷")
    }

    /// Whether the numbers may differ by a conversion that goes unsaid, as in 25 × 4 = $1.
    pub(super) fn may_hide_a_factor(&self) -> bool {
        let [Some(working), Some(result)] =
            [self.working, self.result].map(|side| rational_of(&bare(&side.tokens)))
        else {
            return self.is_mixed();
        };
        let is_sum = !self.works_with("×÷/{(");
        // Only a rate or the result can take up a second unit of one kind.
        let factors = self.factors();
        let is_stray = |(a, _): &(_, i32)| factors.iter().filter(|(b, _)| a == b).count() == 1;
        let crosses = factors
            .iter()
            .filter(|it| is_stray(it))
            .any(|(a, _)| self.has_measure(|b| a.base != b.base && a.family() == b.family()));
        let is_uniform = self.units().map(|(unit, _)| unit).all_equal();
        if self.is_mixed()
            && (crosses || !is_measured(self.result) && self.has_strays() || is_sum && !is_uniform)
        {
            return true;
        }
        if self.dimensions(PlainTerms::ShareTheUnit)[0].is_none() && !self.has_rate() {
            return true;
        }
        if working.is_zero() || result.is_zero() {
            return false;
        }
        let (own, wanted) = (self.names(self.working), self.names(self.result));
        let is_kept = own.iter().flatten().any(|name| wanted.iter().flatten().contains(name));
        let factor = result / working;
        // In "2 cars + 3 bikes = 14 wheels", each thing counts for several.
        let are_unlike = own.len() > 1 && own.iter().flatten().all_unique();
        let is_whole = factor.is_integer() || factor.recip().is_integer();
        let counts_parts = !is_kept
            && !own.is_empty()
            && !wanted.is_empty()
            && (!is_measured(self.working) || !self.works_with("÷/"))
            && (is_whole || is_sum && factor >= whole(2) && are_unlike);
        let converts = factors.iter().any(|(it, power)| *power > 0 && it.converts_by(&factor));
        !self.has_rate() && counts_parts
            || converts && (self.is_mixed() || !is_kept && !self.has_rate())
    }

    /// Whether the working has two units of one kind that no rate joins.
    fn has_strays(&self) -> bool {
        let factors = self.factors();
        let is_lone = |a| factors.iter().filter(|(b, _)| a == *b).count() == 1;
        factors
            .iter()
            .any(|(a, _)| is_lone(*a) && self.has_measure(|b| *a != b && a.base == b.base))
    }

    /// What each amount of a side is an amount of: its measure, or else the stems of its words.
    fn names(&self, side: &Side) -> Vec<Vec<String>> {
        let page = &self.passage.document.text[..self.block.range.end];
        let named =
            units(&side.tokens).filter(|(_, token)| !token.range.is_empty() || is_measured(side));
        let names = named.map(|(unit, token)| match unit.factors().next() {
            Some((measure, 1..)) => vec![format!("{measure:?}")],
            _ => (page[token.range.start..]
                .split(|c: char| !c.is_alphabetic() && !" -".contains(c)))
            .take(1)
            .flat_map(words)
            .take(3)
            .take_while(|word| word.len() > 2 && *word != "the")
            .map(|word| word.trim_end_matches(['s', 'e', 'i', 'y']).to_lowercase())
            .collect(),
        });
        names.filter(|name| !name.is_empty()).collect()
    }
}
