//! Words each puzzle's status after a review.

use itertools::Itertools;

use crate::check::{Claim, ClaimKind, Review, Severity, Verdict};
use crate::puzzles::{Entry, Outcome, Solved};

pub struct Standing<'a> {
    pub entry: &'a Entry,
    pub solved: &'a Solved,
    /// It is quiet only if the answer is confirmed and nothing in its section is in doubt.
    pub severity: Severity,
    pub text: String,
}

/// In the book's order.
pub fn standings<'a>(review: &'a Review) -> impl Iterator<Item = Standing<'a>> {
    let claims = review.claims().filter_map(|claim| Some((claim.puzzle?, claim))).into_group_map();
    review.reports.iter().map(move |(entry, solved)| {
        standing(review, entry, solved, claims.get(entry).map_or(&[], Vec::as_slice))
    })
}

/// What a reader of a confirmed Answer line should know besides.
pub fn caveats(solved: &Solved) -> Vec<String> {
    let once = solved.found_once().map(|name| format!("found only once: {name}"));
    itertools::chain!(once, not_computed(solved, "not computed: ")).collect()
}

/// Each claim that no program establishes, after a label, and why there is no second method.
pub fn not_computed(solved: &Solved, label: &str) -> impl Iterator<Item = String> {
    let left = solved.report.checks.iter().filter(|check| check.outcome == Outcome::NotComputed);
    left.map(move |check| match &check.detail {
        Some(why) if check.second_method => format!("there is no second method: {why}"),
        _ => format!("{label}{}", check.name),
    })
}

fn standing<'a>(
    review: &Review,
    entry: &'a Entry,
    solved: &'a Solved,
    claims: &[&Claim],
) -> Standing<'a> {
    let count = |verdict: Verdict, is_answer: bool| {
        let counts = |claim: &&&Claim| {
            claim.verdict == verdict && (claim.kind() == ClaimKind::Answer) == is_answer
        };
        claims.iter().filter(counts).count()
    };
    let is_confirmed = count(Verdict::Confirmed, true) > 0;
    let (headline, is_error) = match () {
        () if solved.stopped => ("not solved", true),
        () if !solved.passed() => ("fails its checks", true),
        () if count(Verdict::Wrong, true) > 0 => ("wrong Answer line", true),
        () if count(Verdict::Unaccounted, true) > 0 => ("answer not confirmed", false),
        () if count(Verdict::Matched, true) > 0 => ("answer only matched", false),
        () if is_confirmed => ("answer confirmed", false),
        () if !review.has_answer_line(entry) => ("no Answer line", review.scope.whole_book),
        () if solved.is_taken_on_trust() => ("answer not computed", false),
        () => ("Answer line not compared", false),
    };
    let tallies = [
        (count(Verdict::Wrong, false), "wrong elsewhere"),
        (count(Verdict::Unaccounted, false), "unaccounted"),
        (count(Verdict::Matched, false), "only matched"),
        (solved.found_once().count(), "found only once"),
        (solved.not_computed().filter(|_| !solved.is_taken_on_trust()).count(), "not computed"),
    ];
    let details: String = tallies
        .iter()
        .filter(|(count, _)| *count > 0)
        .map(|(count, what)| format!(", {count} {what}"))
        .collect();
    let worst = claims.iter().map(|claim| review.severity_of_claim(claim)).max();
    let severity = match () {
        () if is_error || worst == Some(Severity::Error) => Severity::Error,
        () if claims.iter().any(|claim| claim.verdict == Verdict::Matched) => Severity::Warning,
        () if !is_confirmed || worst == Some(Severity::Warning) => Severity::Warning,
        () => Severity::Quiet,
    };
    Standing { entry, solved, severity, text: format!("{headline}{details}") }
}
