//! Marks, and how they colour the text where they overlap.

use std::ops::Range;

use itertools::Itertools;
use maud::{Markup, PreEscaped, html};

/// A stretch of the text that a note is about.
pub struct Mark {
    pub range: Range<usize>,
    pub grade: Grade,
    pub id: Option<String>,
    pub note: Markup,
}

/// Best first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Grade {
    Confirmed,
    Excused,
    Unread,
    Unaccounted,
    Wrong,
}

/// Text that shows one grade: the worst of the marks on it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Stretch {
    start: usize,
    end: usize,
    grade: Grade,
    /// One that a worse mark cuts short has no badge, which would seem to vouch for half a claim.
    has_badge: bool,
}

/// The marked stretches of a text, in order. They never overlap.
pub struct Cover<'a> {
    text: &'a str,
    stretches: Vec<Stretch>,
}

/// Something that has been set, and the stretch in which it has yet to be wrapped.
pub struct Run {
    pub range: Range<usize>,
    pub stretch: Option<Stretch>,
    pub markup: Markup,
}

/// What a mark stands in.
#[derive(Clone, Copy)]
pub enum Within {
    Html,
    MathMl,
}

impl Grade {
    pub const ALL: [Self; 5] =
        [Self::Confirmed, Self::Excused, Self::Unread, Self::Unaccounted, Self::Wrong];

    pub fn name(self) -> &'static str {
        match self {
            Self::Confirmed => "confirmed",
            Self::Excused => "excused",
            Self::Unread => "unread",
            Self::Unaccounted => "unaccounted",
            Self::Wrong => "wrong",
        }
    }

    /// Each grade has its own sign, so that none depends on colour.
    pub fn badge(self) -> Markup {
        let sign = match self {
            Self::Confirmed => "✓",
            Self::Excused => "○",
            Self::Unread => "–",
            Self::Unaccounted => "?",
            Self::Wrong => "✗",
        };
        html! { span.badge role="img" aria-label=(self.name()) { (sign) } }
    }
}

impl<'a> Cover<'a> {
    pub fn new(text: &'a str, marks: &[Mark]) -> Self {
        let edges = marks.iter().filter_map(|mark| {
            let range = inked(text, &mark.range)?;
            Some([(range.start, 1, mark.grade), (range.end, -1, mark.grade)])
        });
        let mut stretches: Vec<Stretch> = Vec::new();
        let (mut open, mut start) = ([0_isize; Grade::ALL.len()], 0);
        for (at, step, grade) in edges.flatten().sorted_unstable() {
            let worst = Grade::ALL.into_iter().rfind(|grade| open[*grade as usize] > 0);
            if let Some(grade) = worst.filter(|_| start < at) {
                match stretches.last_mut() {
                    Some(last)
                        if (last.end, last.grade, last.has_badge) == (start, grade, false) =>
                    {
                        last.end = at;
                    }
                    _ => stretches.push(Stretch { start, end: at, grade, has_badge: false }),
                }
            }
            start = at;
            open[grade as usize] += step;
            if let Some(last) = stretches.last_mut() {
                last.has_badge |=
                    (last.end, last.grade) == (at, grade) && open[grade as usize] == 0;
            }
        }
        Self { text, stretches }
    }

    fn touching(&self, range: &Range<usize>) -> impl Iterator<Item = Stretch> + use<'_> {
        let first = self.stretches.partition_point(|stretch| stretch.end <= range.start);
        let end = range.end;
        self.stretches[first..].iter().copied().take_while(move |stretch| stretch.start < end)
    }

    /// The stretch that holds all that a range prints.
    pub fn holding(&self, range: &Range<usize>) -> Option<Stretch> {
        let range = inked(self.text, range).unwrap_or(range.clone());
        let first = self.touching(&range).next();
        first.filter(|stretch| stretch.start <= range.start && range.end <= stretch.end)
    }

    /// A run for something that cannot be cut, and so shows the worst grade of any part of it.
    pub fn run(&self, range: Range<usize>, markup: Markup) -> Run {
        Run { stretch: self.touching(&range).max_by_key(|stretch| stretch.grade), range, markup }
    }

    /// Joins some runs, with one mark round all the neighbours that are in one stretch.
    pub fn painted<'r>(&self, runs: impl IntoIterator<Item = &'r Run>, within: Within) -> Markup {
        let mut all = String::new();
        for (stretch, runs) in &runs.into_iter().chunk_by(|run| run.stretch) {
            let (mut inner, mut end) = (PreEscaped(String::new()), 0);
            for run in runs {
                inner.0 += &run.markup.0;
                end = run.range.end;
            }
            all += &match stretch {
                Some(stretch) => stretch.around(inner, end, within).0,
                None => inner.0,
            };
        }
        PreEscaped(all)
    }

    /// The parts of a range, cut wherever a stretch starts or ends.
    pub fn cut(&self, range: Range<usize>) -> impl Iterator<Item = Range<usize>> {
        let edges = self.touching(&range).flat_map(|stretch| [stretch.start, stretch.end]);
        let Range { start, end } = range;
        let edges = itertools::chain!([start], edges.map(move |at| at.clamp(start, end)), [end]);
        edges.dedup().tuple_windows().map(|(start, end)| start..end)
    }
}

impl Stretch {
    fn around(self, inner: Markup, end: usize, within: Within) -> Markup {
        let badge = (self.has_badge && self.end <= end).then(|| self.grade.badge());
        match within {
            Within::Html => html! {
                span.claim.(self.grade.name()) { (inner) @if let Some(badge) = badge { (badge) } }
            },
            Within::MathMl => html! {
                mrow.claim.(self.grade.name()) {
                    (inner) @if let Some(badge) = badge { mtext { (badge) } }
                }
            },
        }
    }
}

/// A range without the white space at its ends, unless that is all there is.
fn inked(text: &str, range: &Range<usize>) -> Option<Range<usize>> {
    let rest = text.get(range.clone())?.trim_start();
    let start = range.end - rest.len();
    (!rest.is_empty()).then(|| start..start + rest.trim_end().len())
}
