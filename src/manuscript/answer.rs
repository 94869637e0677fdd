//! Answer lines: finding them, and comparing them with the computed answer.

use std::ops::Range;

use itertools::Itertools;

use super::arithmetic::Mention;
use super::facts::{Facts, Match};
use super::read::{OTHER, UNSEEN, is_blank_line};
use super::{Claim, ClaimKind, Source, Verdict};
use crate::exact::{Number, whole};
use crate::puzzles::{Atom, Solved};

/// An answer is not followed over more lines than this.
const MOST_LINES: usize = 12;

/// Nor is a number followed over more spaced groups of digits than this.
const MOST_GROUPS: usize = 20;

pub struct AnswerLine {
    /// From the label to the end of the line, or of the next line if the label stands alone.
    pub range: Range<usize>,
    /// Where its sentence ends, if that is on a later line.
    wraps_to: usize,
}

/// The Answer lines in a stretch of a file.
pub fn lines_in(source: &Source, prose: &str, body: &Range<usize>) -> Vec<AnswerLine> {
    let line_at = |start: usize| {
        (start < body.end).then(|| start..source.line_around(start).end.min(body.end))
    };
    let lines =
        std::iter::successors(line_at(body.start), |line| line_at(line.end + 1)).collect_vec();
    let seen =
        |i: usize| prose[lines[i].clone()].trim_matches(|c: char| c.is_whitespace() || c == UNSEEN);
    let trimmed_end = |i: usize| {
        lines[i].start
            + prose[lines[i].clone()]
                .trim_end_matches(|c: char| c.is_whitespace() || c == UNSEEN)
                .len()
    };
    let answer_at = |i: usize| {
        let rest = after_label(&prose[lines[i].clone()], i == 0 || is_blank_line(seen(i - 1)))?;
        let alone = rest.chars().all(|c| !c.is_alphanumeric() && c != OTHER);
        let first = if alone {
            (i + 1..lines.len()).find(|&next| !seen(next).is_empty()).unwrap_or(i)
        } else {
            i
        };
        let is_last = |&j: &usize| {
            let goes_on = j + 1 < lines.len()
                && !seen(j + 1).is_empty()
                && after_label(seen(j + 1), false).is_none();
            seen(j).ends_with('.') || !goes_on || j >= first + MOST_LINES
        };
        let last = (first..).find(is_last)?;
        let start = lines[i].end - source.text()[lines[i].clone()].trim_start().len();
        let up_to_footnote = |end: usize| {
            start
                + source.text()[start..end.max(start)]
                    .split("\\footnote")
                    .next()
                    .map_or(0, str::len)
        };
        Some(AnswerLine {
            range: start..up_to_footnote(trimmed_end(first)),
            wraps_to: up_to_footnote(trimmed_end(last)),
        })
    };
    (0..lines.len()).filter_map(answer_at).collect()
}

/// What follows the label, if the line opens with it. "Answer the question" does not, and nor
/// does a wrapped sentence that happens to go on with the word.
fn after_label(line: &str, starts_paragraph: bool) -> Option<&str> {
    let dress = |c: char| c.is_whitespace() || [UNSEEN, OTHER, '*', '_', '#', '>'].contains(&c);
    let (label, rest) = line.trim_start_matches(dress).split_at_checked("answer".len())?;
    let plural = rest.starts_with(['s', 'S']);
    let rest = &rest[usize::from(plural)..];
    let punctuated = rest.trim_start_matches(|c| dress(c) && c != OTHER).starts_with(':');
    let orders = [" the ", " these ", " this ", " each ", " all "]
        .iter()
        .any(|words| rest.starts_with(words));
    let instruction = orders
        && (rest.starts_with(" the following")
            || !rest.contains(|c: char| c.is_ascii_digit() || c == OTHER)
                && rest.trim_end().ends_with(['.', ':']));
    let is_label = label.eq_ignore_ascii_case("answer")
        && !rest.starts_with(char::is_alphabetic)
        && !instruction;
    (is_label && (punctuated || !plural && (starts_paragraph || label.starts_with('A'))))
        .then_some(rest)
}

impl AnswerLine {
    /// `mentions` are those from this line onwards.
    pub fn judge(
        &self,
        source: &Source,
        mentions: &[Mention],
        solved: &Solved,
        facts: &Facts,
    ) -> Claim {
        let judge = |end: usize| {
            let mentions =
                &mentions[..mentions.partition_point(|mention| mention.range.start < end)];
            let end = mentions.last().map_or(end, |last| end.max(last.range.end));
            judge(source, self.range.start..end, mentions, solved, facts)
        };
        let claim = judge(self.range.end);
        let wrapped = (claim.verdict == Verdict::Wrong && self.wraps_to > self.range.end)
            .then(|| judge(self.wraps_to));
        wrapped.filter(|wrapped| wrapped.verdict == Verdict::Confirmed).unwrap_or(claim)
    }
}

fn judge(
    source: &Source,
    range: Range<usize>,
    mentions: &[Mention],
    solved: &Solved,
    facts: &Facts,
) -> Claim {
    let expected = solved.report.answer.iter().flat_map(|(_, value)| value.atoms()).collect_vec();
    let is_expected = |mention: &Mention| {
        expected.iter().any(|atom| matches!(atom, Atom::Number(n) if states(mention, n)))
    };
    let printed = regroup(source, mentions, is_expected);

    // If digits give every value, a word such as "one" is only a word.
    let in_digits = |atom: &Atom| match atom {
        Atom::Number(n) => printed.iter().any(|mention| !mention.spelled && states(mention, n)),
        Atom::Text(_) => true,
    };
    let repeats = expected.iter().filter(|atom| matches!(atom, Atom::Number(_))).count()
        > printed.iter().filter(|mention| !mention.spelled).count();
    let words_count = repeats || !expected.iter().all(in_digits);

    let mut at = range.start;
    let missing = expected.iter().find(|atom| {
        let found = match atom {
            Atom::Text(text) => {
                find_text(&source.text()[at..range.end], text).map(|length| at + length)
            }
            Atom::Number(number) => {
                let mut later = printed.iter().filter(|mention| {
                    mention.range.start >= at && (words_count || !mention.spelled)
                });
                later.find(|mention| states(mention, number)).map(|mention| mention.range.end)
            }
        };
        found.map(|end| at = end).is_none()
    });
    let stray =
        printed.iter().find(|mention| !mention.spelled && facts.judge(mention).is_doubtful());

    let computed = solved.answer();
    let listed = if printed.is_empty() {
        "no number".to_owned()
    } else {
        printed.iter().map(|mention| source.quote(&mention.range)).join("; ")
    };
    let (verdict, note) = match (missing, stray) {
        (Some(Atom::Text(text)), _) => {
            (Verdict::Wrong, format!("“{text}” is not printed in its place; computed {computed}"))
        }
        (Some(_), _) => (Verdict::Wrong, format!("printed {listed}, computed {computed}")),
        (None, Some(stray)) => (
            Verdict::Wrong,
            format!("{} is not one of the puzzle's numbers", source.quote(&stray.range)),
        ),
        (None, None) if expected.is_empty() => {
            (Verdict::Confirmed, "it has no value, and stands on the puzzle's checks".to_owned())
        }
        (None, None) => (
            Verdict::Confirmed,
            solved.report.answer.iter().map(|(name, value)| format!("{name}: {value}")).join("; "),
        ),
    };
    let culprit = stray
        .or_else(|| printed.iter().find(|mention| !is_expected(mention)))
        .filter(|_| !matches!(missing, Some(Atom::Text(_))));
    let mut claim = Claim::new(
        ClaimKind::Answer,
        range,
        verdict,
        (!expected.is_empty()).then_some(computed),
        note,
    );
    claim.focus = culprit.map_or(claim.focus, |mention| mention.range.clone());
    claim
}

/// A whole number must be printed in full, and any other may be rounded.
fn states(mention: &Mention, value: &Number) -> bool {
    let found = Match::of(mention, value);
    found == Match::Exact || found.holds() && value.as_integer().is_none()
}

/// The numbers of the line as the answer would have them. Working is opened up into its operands,
/// and digits in groups of three are joined across a space or an apostrophe, if that gives a value
/// of the answer.
fn regroup(
    source: &Source,
    mentions: &[Mention],
    is_expected: impl Fn(&Mention) -> bool,
) -> Vec<Mention> {
    let join = |left: &Mention, right: &Mention| {
        let joint = source.text().get(left.range.end..right.range.start)?;
        let grouped = [" ", "'", "’"].contains(&joint) && right.range.len() == 3 && !right.spelled;
        let value =
            left.value.as_integer().filter(|_| grouped)? * 1000 + right.value.as_integer()?;
        Some(Mention {
            range: left.range.start..right.range.end,
            value: Number::from(whole(value)),
            ..left.clone()
        })
    };
    let (mut printed, mut rest) = (Vec::new(), mentions);
    while let [first, others @ ..] = rest {
        let longer = others.iter().take(MOST_GROUPS).scan(first.clone(), |sum, next| {
            join(sum, next).inspect(|joined| *sum = joined.clone())
        });
        let (taken, mention) =
            (1..).zip(longer).find(|(_, joined)| is_expected(joined)).unwrap_or((0, first.clone()));
        let twice = others.iter().any(|other| other.value == first.value && other.parts.is_empty());
        let is_product = mention.dimensions && !mention.parts.iter().all(&is_expected);
        if mention.parts.is_empty() || is_product || is_expected(&mention) && !twice {
            printed.push(mention);
        } else {
            printed.extend(mention.parts);
        }
        rest = &others[taken..];
    }
    printed
}

/// Where `wanted` ends in `line`, as whole words, whatever the case, spacing and markup. A lone
/// capital must be printed as one, so that the article is not taken for candidate A.
fn find_text(line: &str, wanted: &str) -> Option<usize> {
    let words = |text: &'_ str| -> Vec<(usize, String)> {
        let pieces = text.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty());
        pieces
            .map(|word| (word.as_ptr().addr() - text.as_ptr().addr() + word.len(), word.to_owned()))
            .collect()
    };
    let same = |(a, b): (&(usize, String), &(usize, String))| {
        if b.1.chars().count() == 1 && wanted.len() == 1 {
            a.1 == b.1
        } else {
            a.1.to_lowercase() == b.1.to_lowercase()
        }
    };
    let (printed, wanted) = (words(line), words(wanted));
    if wanted.is_empty() {
        return Some(0);
    }
    printed
        .windows(wanted.len())
        .find(|window| window.iter().zip(&wanted).all(same))
        .map(|window| window[window.len() - 1].0)
}
