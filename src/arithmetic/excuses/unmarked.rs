//! Excuses for a scale or a base that is marked on one side and meant for both.

use itertools::Itertools;

use super::{Excuse, Suspect};
use crate::arithmetic::evaluate::evaluate;
use crate::arithmetic::rounding::Printed;
use crate::exact::{BigInt, whole};
use crate::notation::{Expr, Function, Kind};

pub static EXCUSES: &[Excuse] = &[Excuse {
    name: "marked-once",
    reason: "it is true if the scale or base of one side is meant for both",
    example: "6 + 9 = 15 million",
    applies: |suspect| shares_a_scale(suspect).or_else(|| shares_a_base(suspect)).is_some(),
}];

fn shares_a_scale(Suspect { link, .. }: &Suspect) -> Option<()> {
    let Some(Expr::Apply(Function::Scale(_), number)) = &link.right.expr else { return None };
    let is_scaled = link.left.tokens.iter().any(|token| matches!(token.kind, Kind::Scale(_)));
    let printed = Printed::new(&evaluate(&number[0]).ok()?, number[0].precision()?, false);
    let fits = printed.fit(link.left.value.as_ref().ok()?).holds();
    (fits && !is_scaled && link.relation.equates()).then_some(())
}

fn shares_a_base(suspect: &Suspect) -> Option<()> {
    let kinds = suspect.link.left.tokens.iter().map(|token| &token.kind);
    let bases = kinds.filter(|kind| **kind != Kind::Sign('{')).tuple_windows().filter_map(|pair| {
        let (Kind::Sign('_'), Kind::Numeral(base)) = pair else { return None };
        base.digits.parse::<u32>().ok().filter(|base| (2..=36).contains(base))
    });
    let base = bases.dedup().exactly_one().ok()?;
    let Some(Expr::Numeral(result)) = &suspect.link.right.expr else { return None };
    let value = whole(BigInt::parse_bytes(result.digits.as_bytes(), base)?);
    (!result.decimal && suspect.equated()?.0 == value).then_some(())
}
