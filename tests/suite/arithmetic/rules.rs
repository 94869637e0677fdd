//! Each rule and each excuse does what its example shows, and the manual lists it.

use verify::internal::{RULES, Verdict, excuses};

use crate::support::checking::check;

const MANUAL: &str = include_str!("../../../docs/manuscripts.md");

#[track_caller]
fn decides(name: &str, example: &str, verdict: Verdict) {
    let first =
        check("a.md", example, false).claims.first().map(|claim| (claim.rule(), claim.verdict));
    assert_eq!(first, Some((name, verdict)), "{example}");
    let example = example.replace('|', "\\|").replace('\n', "⏎");
    assert!(MANUAL.contains(&format!("| `{name}` | `{example}` |")), "the manual lacks {name}");
}

#[test]
fn each_rule_confirms_its_example() {
    RULES.iter().for_each(|rule| decides(rule.name, rule.example, Verdict::Confirmed));
}

#[test]
fn each_excuse_excuses_its_example_unless_strict() {
    for excuse in excuses() {
        decides(excuse.name, excuse.example, Verdict::Excused);
        assert_eq!(
            check("a.md", excuse.example, true).claims[0].verdict,
            Verdict::Wrong,
            "{}",
            excuse.name
        );
    }
}
