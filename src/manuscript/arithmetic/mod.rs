//! Relations such as `a = b ≈ c`, decided link by link, and the numbers that they mention.

mod chain;
mod context;
mod decide;
mod evaluate;
mod identity;
mod mention;

use std::ops::Range;

use chain::Chain;
use decide::Decision;
pub use decide::{Fit, fit, is_round_figure};
pub use mention::Mention;

use super::notation::{extend_by_prose, formula_tokens, prose_runs};
use super::read::Layout;
use super::{Claim, ClaimKind, Markup, Problem, Source, Verdict};

/// All the arithmetic in a file. Claims and mentions are in the order of the text.
#[derive(Default)]
pub struct Arithmetic {
    pub claims: Vec<Claim>,
    pub mentions: Vec<Mention>,
    pub problems: Vec<Problem>,
}

impl Arithmetic {
    /// When `strict`, nothing false is excused by a guess from its context.
    pub fn of(source: &Source, layout: &Layout, strict: bool) -> Self {
        let in_formulas = || {
            let mut found = Self::default();
            for formula in &layout.formulas {
                let comments = source.markup == Markup::Latex;
                let mut tokens = formula_tokens(source.text(), formula.inner.clone(), comments);
                extend_by_prose(&mut tokens, &layout.prose, formula.outer.end);
                Chain::all_in(&tokens, false)
                    .iter()
                    .for_each(|chain| found.read(chain, source, strict));
            }
            found
        };
        // Formulas and prose are about equal work, and know nothing of each other.
        let mut found = Self::default();
        let mut more = std::thread::scope(|scope| {
            let helper =
                std::thread::Builder::new().stack_size(8 << 20).spawn_scoped(scope, in_formulas);
            prose_runs(&layout.prose, |run| {
                Chain::all_in(run, true).iter().for_each(|chain| found.read(chain, source, strict))
            });
            match helper {
                Ok(helper) => {
                    helper.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
                }
                Err(_) => in_formulas(),
            }
        });
        found.claims.append(&mut more.claims);
        found.mentions.append(&mut more.mentions);
        found.problems.append(&mut more.problems);
        found.claims.sort_by_key(|claim| claim.range.start);
        found.mentions.sort_by_key(|mention| mention.range.start);
        found
    }

    fn read(&mut self, chain: &Chain, source: &Source, strict: bool) {
        let decisions: Vec<Decision> =
            (0..chain.relations.len()).map(|link| decide::link(chain, link)).collect();
        let mut last_wrong = None;
        for (link, decision) in decisions.iter().enumerate() {
            let range = chain.sides[link].range.start..chain.sides[link + 1].range.end;
            let (verdict, computed, note) = match decision {
                Decision::Undecided => {
                    if strict && chain.looks_closed(link) {
                        let problem =
                            Problem::note(range, "this is not understood, so it is not checked");
                        self.problems.push(Problem { excusable: true, ..problem });
                    }
                    continue;
                }
                Decision::TooLarge(limit) => {
                    self.too_large(range, limit, strict);
                    continue;
                }
                Decision::True { computed, how } => (Verdict::Confirmed, computed, how.to_string()),
                Decision::False { .. } if context::is_label(chain, link) && chain.in_prose => {
                    continue;
                }
                Decision::False { computed, why } => {
                    match context::excuse(chain, link, &decisions, source).filter(|_| !strict) {
                        Some(guess) => {
                            (Verdict::Excused, computed, format!("false as it stands, but {guess}"))
                        }
                        None => (Verdict::Wrong, computed, why.clone()),
                    }
                }
            };
            // One wrong middle term breaks two links, and is one mistake.
            if verdict == Verdict::Wrong
                && last_wrong.replace(link).is_some_and(|last| last + 1 == link)
            {
                if let Some(claim) = self.claims.last_mut() {
                    (claim.range.end, claim.focus) = (range.end, chain.sides[link].range.clone());
                }
                last_wrong = None;
                continue;
            }
            self.claims.push(Claim::new(
                ClaimKind::Arithmetic,
                range,
                verdict,
                Some(computed.clone()),
                note,
            ));
        }
        self.mentions.extend(mention::all_in(chain, &decisions, source.text()));
    }

    fn too_large(&mut self, range: Range<usize>, limit: &str, strict: bool) {
        let message = format!("this is too large to check: {limit}");
        let problem =
            Problem { is_error: strict, excusable: true, ..Problem::error(range, message) };
        self.problems.push(problem.help("if it is right, excuse it with a marker"));
    }
}
