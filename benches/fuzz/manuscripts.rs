//! The fuzz target for whole manuscripts, which puts one through all that the commands do with it.

use std::io;
use std::path::Path;
use std::sync::LazyLock;

use verify::internal::ledger::{Ledger, Ledgers};
use verify::internal::*;
use verify::prelude::*;
use verify::toolbox::Cell;

use crate::sample;
use crate::targets::{CANARY, NEXT_FILE};
use crate::worker::{Trial, begin};

pub const FARM: &str = include_str!("../../tests/suite/sample/farm.md");
const FIELD: &str = "farm/field";

static BOOK: LazyLock<Book> = LazyLock::new(sample::book);
static REVISED: LazyLock<Book> = LazyLock::new(|| {
    Book::new(vec![sample::chapter("farm", FARM, vec![Entry::puzzle::<Revised>("farm/field.rs")])])
});

/// The sample book's field with another side, so that every fact has moved, and with a route to replay.
#[derive(Parser)]
struct Revised {
    #[arg(long, default_value_t = 108)]
    side: u32,
}

impl Puzzle for Revised {
    const TITLE: &str = "The Farmer's Field";

    fn solve(&self) -> Result<Report> {
        let side = self.side;
        Ok(Report::by("squaring")
            .answer("area", side * side)
            .fact("fence", 4 * side)
            .fact("diagonal", Real::root(2) * side)
            .fact("share of a hectare", ratio(side * side, 10_000))
            .fact("strips", side / 9)
            .fact("posts", (1..=side / 18).map(|n| 500 * n).collect_vec())
            .replay("Route", |steps| {
                while steps.read::<Cell>()?.is_some() {}
                Ok(())
            })
            .no_second_method("it is a fixture"))
    }
}

/// Sections of the sample book with each marker, in a markup whose forms have `@` for their text.
pub fn samples(heading: &str, marker: &str, include: &str) -> Vec<String> {
    let markers = [
        "pin fence",
        "excuse 216: so",
        "puzzle shares",
        "decimal comma",
        "table field: sides",
        "table farm columns number, answer",
    ];
    let marked = |text: &str| marker.replace('@', text) + "\n";
    let sections =
        [FARM, include_str!("../../tests/suite/sample/road.md")].into_iter().flat_map(|chapter| {
            let sections = chapter.split("\n## ").filter_map(|section| section.split_once('\n'));
            sections
                .map(|(title, body)| heading.replace('@', title) + "\n" + &body.replace("**", ""))
        });
    let sections = sections.collect_vec();
    let (field, answer) = sections[1].split_at(sections[1].find("Answer:").unwrap_or_default());
    let with_markers = markers.map(|text| {
        let end = if text.starts_with("table") { marked("end") } else { String::new() };
        format!("{field}Route: (1, 2), (3, 4).\n\nIt is 216.\n{}{end}\n{answer}", marked(text))
    });
    let [one, two] = ["a", "bc"].map(|name| include.replace('@', name));
    let including = format!("{one}\n\n{two}\n{NEXT_FILE}{field}{NEXT_FILE}{one}\n\n$2+2=5$\n");
    itertools::chain!(sections.clone(), with_markers, vec![including; 4]).collect()
}

/// The field's ledger, alone and with its chapter.
pub fn ledgers() -> Vec<String> {
    let review = review(&BOOK, document("md", FARM), &Ledgers::new());
    let ledger = recorded(&review).expect("the sample chapter has the field");
    vec![ledger.to_string(), format!("{ledger}{NEXT_FILE}{FARM}")]
}

/// The files of a case. The length of a name chooses among them, so that most includes find one.
struct Files<'a>(Vec<&'a str>);

impl Loader for Files<'_> {
    fn load(&self, path: &Path) -> io::Result<Source> {
        let name = path.file_stem().unwrap_or_default().to_string_lossy().replace('\r', "");
        match name.len() % self.0.len() {
            0 => Err(io::ErrorKind::NotFound.into()),
            file => {
                let mut source = Source::new(path.to_string_lossy(), self.0[file]);
                source.identity = file.to_string().into();
                Ok(source)
            }
        }
    }
}

pub fn document(ending: &str, case: &str) -> Document {
    let files = Files(case.split(NEXT_FILE).collect());
    read(Source::new(format!("main.{ending}"), files.0[0]), &files)
}

pub fn review<'a>(book: &'a Book, document: Document, ledgers: &Ledgers) -> Review<'a> {
    let scope = Scope { strict: true, ..Scope::default() };
    let manuscripts = vec![Manuscript::new(document, book, None)];
    let reports = book.reports(&scope.puzzles(book, &manuscripts));
    Review::new(check(manuscripts, &reports, Some(ledgers), true), reports, scope)
}

fn recorded(review: &Review) -> Option<Ledger> {
    let account = review.accounts.iter().find(|account| account.entry.id() == FIELD)?;
    let mut ledger = account.ledger();
    for doubt in (0..account.numbers.len()).filter_map(|at| account.doubt(at, &review.files)) {
        doubt.settle(doubt.choices[0].as_ref(), &mut ledger);
    }
    Some(ledger)
}

pub fn run(ending: &str, case: &str, trial: &mut Trial) -> Result<()> {
    let review = examine(&BOOK, ending, case, &Ledgers::new(), trial)?;
    if trial.compares && !case.contains('\r') {
        begin("comparing");
        let windows = format!("\u{feff}{}", case.replace('\n', "\r\n"));
        let again = self::review(&BOOK, document(ending, &windows), &Ledgers::new());
        let [plain, windows] = [&review, &again].map(|review| {
            let Findings { claims, unread, problems, .. } = &review.files[0].findings;
            let verdicts = claims.iter().map(|claim| (claim.verdict, claim.rule())).collect_vec();
            (verdicts, unread.len(), problems.len())
        });
        ensure!(
            plain == windows,
            "CRLF and a BOM change the verdicts\n{plain:?}, then {windows:?}"
        );
    }
    begin("recording");
    let Some(ledger) = recorded(&review) else { return Ok(()) };
    survives(&ledger)?;
    hold_and_fix(ending, case, ledger, trial)
}

pub fn survives(ledger: &Ledger) -> Result<()> {
    let again = Ledger::parse(&ledger.to_string());
    ensure!(again.as_ref() == Ok(ledger), "a ledger changes when written\n{:?}", again.err());
    Ok(())
}

/// Holds a manuscript to the field's ledger after the side has changed, and writes in the new values.
pub fn hold_and_fix(ending: &str, case: &str, ledger: Ledger, trial: &mut Trial) -> Result<()> {
    let review = examine(&REVISED, ending, case, &[(FIELD.to_owned(), ledger)].into(), trial)?;
    begin("fixing");
    let document = &review.files[0].manuscript.document;
    let numbers = review.accounts.iter().flat_map(|it| &it.numbers);
    let speller = Speller::new(&review.files[0].manuscript, numbers);
    let moves = review.accounts.iter().flat_map(|it| it.moves.iter().map(move |step| (it, step)));
    let parts =
        moves.filter_map(|(it, step)| speller.spell(&it.numbers[step.numbers.clone()], step));
    for (span, _) in parts.flat_map(|respelt| respelt.parts) {
        trial.reach("respelt");
        in_its_file(document, span, "a respelt number")?;
    }
    Ok(())
}

/// Does what `verify check`, `update` and `proof` do.
fn examine(
    book: &'static Book,
    ending: &str,
    case: &str,
    ledgers: &Ledgers,
    trial: &mut Trial,
) -> Result<Review<'static>> {
    begin("reading");
    let document = document(ending, case);
    begin("checking");
    let review = review(book, document, ledgers);
    let file @ Checked { manuscript, findings } = &review.files[0];
    spans_are_sound(file)?;
    for claim in &findings.claims {
        trial.reach("claims");
        trial.reach(format!("claims by {}", claim.rule()));
    }
    let (stale, _) = stale_fences(book, manuscript, book);
    let features = [
        ("an included file", manuscript.document.files.len() > 1),
        ("a fault in the markup", !manuscript.document.faults.is_empty()),
        ("a fence to fill", !stale.is_empty()),
    ];
    features.into_iter().filter(|(_, has)| *has).for_each(|(label, _)| trial.reach(label));

    begin("wording");
    for message in on_claims(&review).chain(on_the_rest(&review)) {
        std::hint::black_box(message.place.map(|(source, range)| source.locate(range.start)));
    }
    begin("rendering");
    let sheet = proof_sheet(&review, |_| None);
    let escaped = CANARY.iter().find(|canary| sheet.contains(**canary));
    ensure!(escaped.is_none(), "the author's markup is live in the proof sheet\n{escaped:?}");
    Ok(review)
}

fn spans_are_sound(Checked { manuscript, findings }: &Checked) -> Result<()> {
    let document = &manuscript.document;
    let claims = findings.claims.iter().flat_map(|claim| [&claim.range, &claim.focus]);
    let places = itertools::chain!(
        document.blocks.iter().map(|block| ("a block", &block.range, None)),
        document.insets.iter().map(|it| ("an inset", &it.range, Some(it.span))),
        document.comments.iter().map(|it| ("a comment", &it.range, Some(it.span))),
        claims.map(|range| ("a claim", range, None)),
        findings.unread.iter().map(|it| ("something unread", &it.range, Some(it.span))),
        findings.problems.iter().map(|it| ("a problem", &it.range, Some(it.span))),
    );
    for (what, range, span) in places {
        let is_in_text = document.text.get(range.clone()).is_some();
        ensure!(is_in_text, "the range of {what} is not in the text\n{range:?}");
        in_its_file(document, span.unwrap_or_else(|| document.span(range)), what)?;
    }
    Ok(())
}

fn in_its_file(document: &Document, span: Span, what: &str) -> Result<()> {
    let text = document.files.get(span.file.index()).and_then(|file| file.text().get(span.range()));
    ensure!(text.is_some(), "the span of {what} is not in its file\n{span:?}");
    Ok(())
}
