//! Highlights each stretch of text that has a note. Where marks overlap, the worst gives the
//! colour.

use std::cell::RefCell;
use std::collections::BTreeSet;
use std::ops::Range;

use itertools::Itertools;
use maud::{Markup, PreEscaped, html};

use crate::check::{Severity, Verdict};

/// A stretch of the text that a note is about.
pub struct Mark {
    pub range: Range<usize>,
    /// What is coloured: the range, less any remarks and labels that it reaches over.
    pub parts: Vec<Range<usize>>,
    /// The very entries or numbers that are at fault, if that is known.
    pub faults: Vec<Range<usize>>,
    pub grade: Grade,
    /// The id by which links lead to it.
    pub anchor: Option<String>,
    pub note: Markup,
}

/// Best first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Grade {
    Confirmed,
    Matched,
    Excused,
    Unread,
    Unaccounted,
    Wrong,
}

/// Text that shows one grade: the worst of the marks on it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Stretch {
    /// Its place among the stretches, by which its notes find it.
    number: usize,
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
    /// Those of all the marks, in order.
    faults: Vec<Range<usize>>,
    /// The anchors that are yet to be set, each after the start of its mark.
    anchors: RefCell<BTreeSet<(usize, String)>>,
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
    pub const ALL: [Self; 6] = [
        Self::Confirmed,
        Self::Matched,
        Self::Excused,
        Self::Unread,
        Self::Unaccounted,
        Self::Wrong,
    ];

    /// That of trouble which is no claim.
    pub fn of(severity: Severity) -> Self {
        if severity == Severity::Error { Self::Wrong } else { Self::Unaccounted }
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Confirmed => "confirmed",
            Self::Matched => "matched",
            Self::Excused => "excused",
            Self::Unread => "unread",
            Self::Unaccounted => "unaccounted",
            Self::Wrong => "wrong",
        }
    }

    /// Each grade has its own sign, so that none depends on colour. None may pass for part of a sum.
    pub fn badge(self) -> Markup {
        let sign = match self {
            Self::Confirmed => "✓",
            Self::Matched => "◇",
            Self::Excused => "○",
            Self::Unread => "⚑",
            Self::Unaccounted => "?",
            Self::Wrong => "✗",
        };
        html! { span.badge role="img" aria-label=(self.name()) { (sign) } }
    }
}

impl From<Verdict> for Grade {
    fn from(verdict: Verdict) -> Self {
        match verdict {
            Verdict::Confirmed => Self::Confirmed,
            Verdict::Matched => Self::Matched,
            Verdict::Excused => Self::Excused,
            Verdict::Unaccounted => Self::Unaccounted,
            Verdict::Wrong => Self::Wrong,
        }
    }
}

impl<'a> Cover<'a> {
    pub fn new(text: &'a str, marks: &[Mark]) -> Self {
        let edges = marks.iter().flat_map(|mark| {
            let parts = mark.parts.iter().filter_map(|part| inked(text, part));
            parts.map(|part| [(part.start, 1, mark.grade), (part.end, -1, mark.grade)])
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
                    _ => {
                        let number = stretches.len();
                        stretches.push(Stretch { number, start, end: at, grade, has_badge: false });
                    }
                }
            }
            start = at;
            open[grade as usize] += step;
            if let Some(last) = stretches.last_mut() {
                last.has_badge |=
                    (last.end, last.grade) == (at, grade) && open[grade as usize] == 0;
            }
        }
        let anchors = marks.iter().filter_map(|mark| {
            let start = inked(text, &mark.range).unwrap_or(mark.range.clone()).start;
            Some((start, mark.anchor.clone()?))
        });
        let faults = marks.iter().flat_map(|mark| mark.faults.clone());
        let faults = faults.sorted_by_key(|fault| fault.start).coalesce(|a, b| {
            if b.start < a.end { Ok(a.start..a.end.max(b.end)) } else { Err((a, b)) }
        });
        Self { text, stretches, faults: faults.collect(), anchors: RefCell::new(anchors.collect()) }
    }

    /// The numbers of the stretches that show a mark.
    pub fn showing(&self, mark: &Mark) -> impl Iterator<Item = usize> {
        let parts = mark.parts.iter().filter_map(|part| inked(self.text, part));
        parts.flat_map(|part| self.touching(&part)).map(|stretch| stretch.number)
    }

    /// Takes the anchors that have not been set, of the marks that start in a range.
    pub fn take_anchors(&self, range: Range<usize>) -> Vec<String> {
        let keys = (range.start, String::new())..(range.end.max(range.start), String::new());
        self.anchors.borrow_mut().extract_if(keys, |_| true).map(|(_, id)| id).collect()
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
        self.run_within(range, markup, Within::Html)
    }

    pub fn run_within(&self, range: Range<usize>, markup: Markup, within: Within) -> Run {
        let markup = match (self.faults_in(&range).next(), within) {
            (None, _) => markup,
            (Some(_), Within::Html) => html! { span.at-fault { (markup) } },
            (Some(_), Within::MathMl) => html! { mrow.at-fault { (markup) } },
        };
        Run { stretch: self.touching(&range).max_by_key(|stretch| stretch.grade), range, markup }
    }

    fn faults_in(&self, range: &Range<usize>) -> impl Iterator<Item = &Range<usize>> + use<'_> {
        let (first, end) =
            (self.faults.partition_point(|fault| fault.end <= range.start), range.end);
        self.faults[first..].iter().take_while(move |fault| fault.start < end)
    }

    /// Joins some runs, with one mark round all the neighbours that are in one stretch.
    pub fn painted<'r>(&self, runs: impl IntoIterator<Item = &'r Run>, within: Within) -> Markup {
        let mut all = String::new();
        for (stretch, runs) in &runs.into_iter().chunk_by(|run| run.stretch) {
            let (mut inner, mut range) = (PreEscaped(String::new()), None::<Range<usize>>);
            for run in runs {
                inner.0 += &run.markup.0;
                range = Some(range.map_or(run.range.start, |it| it.start)..run.range.end);
            }
            all += &match stretch.zip(range) {
                Some((stretch, range)) => self.wrapped(inner, stretch, range, within).0,
                None => inner.0,
            };
        }
        PreEscaped(all)
    }

    /// One piece of a stretch. The last has its badge, and each has the anchors of the marks that
    /// start in it, so that a link lands on the very claim.
    fn wrapped(
        &self,
        inner: Markup,
        stretch: Stretch,
        piece: Range<usize>,
        within: Within,
    ) -> Markup {
        let Stretch { number, grade, .. } = stretch;
        let badge = (stretch.has_badge && stretch.end <= piece.end).then(|| grade.badge());
        let anchors = self.take_anchors(stretch.start.min(piece.start)..piece.end);
        match within {
            Within::Html => html! {
                span.claim.(grade.name()) data-stretch=(number) {
                    @for id in anchors { span id=(id) {} }
                    (inner) @if let Some(badge) = badge { (badge) }
                }
            },
            Within::MathMl => html! {
                mrow.claim.(grade.name()) data-stretch=(number) {
                    @for id in anchors { mspace id=(id) {} }
                    (inner) @if let Some(badge) = badge { mtext { (badge) } }
                }
            },
        }
    }

    /// The parts of a range, cut wherever a stretch or a fault starts or ends.
    pub fn cut(&self, range: Range<usize>) -> impl Iterator<Item = Range<usize>> {
        let edges = self.touching(&range).flat_map(|stretch| [stretch.start, stretch.end]);
        let edges = edges.merge(self.faults_in(&range).flat_map(|fault| [fault.start, fault.end]));
        let Range { start, end } = range;
        let edges = itertools::chain!([start], edges.map(move |at| at.clamp(start, end)), [end]);
        edges.dedup().tuple_windows().map(|(start, end)| start..end)
    }
}

/// A range without the white space at its ends, unless that is all there is.
fn inked(text: &str, range: &Range<usize>) -> Option<Range<usize>> {
    let rest = text.get(range.clone())?.trim_start();
    let start = range.end - rest.len();
    (!rest.is_empty()).then(|| start..start + rest.trim_end().len())
}
