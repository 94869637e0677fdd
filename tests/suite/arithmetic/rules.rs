//! The manual has an example of each rule and each allowance, and each does what it shows.

use verify::internal::{Allowance, Rule, Verdict};

use crate::support::checking::check;

const MANUAL: &str = include_str!("../../../docs/arithmetic.md");

#[track_caller]
fn first_claim(name: &str, strict: bool) -> (&'static str, Verdict) {
    let (_, row) = MANUAL.split_once(&format!("\n| `{name}` | `")).expect(name);
    let example = row.split_once("` |").unwrap().0.replace("\\|", "|").replace('⏎', "\n");
    let findings = check("a.md", &example, strict);
    findings.claims.first().map(|claim| (claim.rule(), claim.verdict)).expect(name)
}

#[test]
fn each_rule_confirms_its_example() {
    for name in Rule::ALL.iter().map(|rule| rule.name()) {
        assert_eq!(first_claim(name, false), (name, Verdict::Confirmed));
    }
}

#[test]
fn each_excuse_excuses_its_example_unless_strict() {
    for name in Allowance::ALL.iter().map(|allowance| allowance.name()) {
        assert_eq!(first_claim(name, false), (name, Verdict::Excused));
        assert_eq!(first_claim(name, true).1, Verdict::Wrong, "{name}");
    }
}
