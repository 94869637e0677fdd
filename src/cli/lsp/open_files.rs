//! The files that the editor has open, and when each is checked.
//!
//! A file has at most one check under way. If it changes meanwhile, the next starts when that ends.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::mpsc::Sender;
use std::time::{Duration, Instant};

use gen_lsp_types::{
    Diagnostic, InlayHintRefreshRequest, PublishDiagnosticsNotification, PublishDiagnosticsParams,
    TextDocumentContentChangeEvent as Change, Uri,
};
use lsp_server::{ErrorCode, RequestId};
use serde_json::Value;

use super::checks::Check;
use super::job::Job;
use super::requests::Request;
use super::text::Text;
use super::wire::{self, Refusal};
use super::{Editor, Event, watch};
use crate::puzzles::Book;

/// The other files of a book are checked when the typing has paused for this long.
const PAUSE: Duration = Duration::from_millis(400);
/// A long file waits a little too, since the check that one key starts holds up that of the next.
const SHORT_PAUSE: Duration = Duration::from_millis(200);
const LONG_FILE: usize = 200_000;

pub struct OpenFiles {
    book: Arc<Book>,
    events: Sender<Event>,
    pub editor: Editor,
    files: HashMap<Uri, Open>,
}

struct Open {
    path: PathBuf,
    text: Arc<Text>,
    /// When it is to be checked again.
    due: Option<Instant>,
    /// The ticket of the check that is under way.
    running: Option<i32>,
    last: Option<Check>,
    /// The requests that the last check cannot answer.
    waiting: Vec<(RequestId, Request)>,
}

impl OpenFiles {
    pub fn new(book: &Book, events: Sender<Event>) -> Self {
        Self {
            book: Arc::new(book.clone()),
            events,
            editor: Editor::default(),
            files: HashMap::new(),
        }
    }

    pub fn open(&mut self, uri: Uri, path: PathBuf, text: Text) {
        self.files.remove(&uri).into_iter().for_each(|mut old| old.refuse_waiting());
        self.check_those_that_read(&path);
        let (text, due) = (Arc::new(text), Some(Instant::now()));
        self.files
            .insert(uri, Open { path, text, due, running: None, last: None, waiting: Vec::new() });
    }

    /// We ask for whole texts, but take parts too.
    pub fn change(&mut self, uri: &Uri, version: i32, changes: Vec<Change>) {
        let Some(open) = self.files.get_mut(uri) else { return };
        for change in changes {
            let whole = match change {
                Change::TextDocumentContentChangePartial(it) => {
                    open.text.replaced(it.range, &it.text)
                }
                Change::TextDocumentContentChangeWholeDocument(it) => it.text,
            };
            open.text = Arc::new(Text::new(whole, version));
        }
        open.refuse_waiting();
        let wait = if open.text.whole.len() > LONG_FILE { SHORT_PAUSE } else { Duration::ZERO };
        open.due = Some(Instant::now() + wait);
        let path = open.path.clone();
        self.check_those_that_read(&path);
    }

    pub fn close(&mut self, uri: &Uri) {
        if let Some(mut open) = self.files.remove(uri) {
            open.refuse_waiting();
            publish(uri, None, Vec::new());
            self.check_those_that_read(&open.path);
        }
    }

    fn check_those_that_read(&mut self, path: &Path) {
        for open in self.files.values_mut().filter(|open| open.path != path) {
            let reads = |check: &Check| check.stamps.iter().any(|(it, _)| path.starts_with(it));
            let is_edited = open.last.as_ref().is_none_or(|it| !Arc::ptr_eq(&it.text, &open.text));
            if open.last.as_ref().is_none_or(reads) && !(is_edited && open.due.is_some()) {
                open.due = Some(Instant::now() + PAUSE);
            }
        }
    }

    /// Checks again each file whose ledgers, programs or includes have changed on disk.
    pub fn look_at_disk(&mut self) {
        let mut now: HashMap<PathBuf, u64> = HashMap::new();
        for open in self.files.values_mut().filter(|open| open.is_settled()) {
            let mut stamps = open.last.iter().flat_map(|check| &check.stamps);
            if stamps.any(|(path, was)| {
                now.entry(path.clone()).or_insert_with(|| watch::stamp(path)) != was
            }) {
                open.due = Some(Instant::now());
            }
        }
    }

    /// Starts the checks that are due, and gives the time of the next.
    pub fn start_checks(&mut self) -> Option<Instant> {
        let is_due =
            |open: &Open| open.running.is_none() && open.due.is_some_and(|it| it <= Instant::now());
        while let Some(uri) =
            self.files.iter().find(|(_, open)| is_due(open)).map(|(uri, _)| uri.clone())
        {
            let (job, ticket) = (self.job(&uri)?, wire::fresh_number());
            let open = self.files.get_mut(&uri)?;
            (open.due, open.running) = (None, Some(ticket));
            Check::start(job, uri, ticket, self.events.clone());
        }
        self.files.values().filter(|open| open.running.is_none()).filter_map(|open| open.due).min()
    }

    pub fn job(&self, uri: &Uri) -> Option<Job> {
        let Open { path, text, .. } = self.files.get(uri)?;
        let others = self.files.values().map(|open| (open.path.clone(), open.text.clone()));
        // Two names may lead to one file.
        let open = others.chain([(path.clone(), text.clone())]).collect();
        Some(Job {
            book: self.book.clone(),
            file: path.clone(),
            text: text.clone(),
            open,
            stamps: Default::default(),
        })
    }

    pub fn checked(&mut self, uri: &Uri, ticket: i32, check: Check) {
        let Some(open) = self.files.get_mut(uri).filter(|it| it.running == Some(ticket)) else {
            return;
        };
        let earlier = open.last.as_ref().filter(|last| Arc::ptr_eq(&last.text, &check.text));
        let is_news = earlier.is_none_or(|earlier| earlier.diagnostics != check.diagnostics);
        if is_news && Arc::ptr_eq(&check.text, &open.text) {
            publish(uri, Some(check.text.version), check.diagnostics.clone());
        }
        // The editor asks for hints by itself only when the text has changed.
        if earlier.is_some() && open.waiting.is_empty() && self.editor.refreshes_hints {
            wire::ask::<InlayHintRefreshRequest>(());
        }
        (open.running, open.last) = (None, Some(check));
        for (id, request) in std::mem::take(&mut open.waiting) {
            self.ask(uri, id, request);
        }
    }

    pub fn ask(&mut self, uri: &Uri, id: RequestId, request: Request) {
        let Some(open) = self.files.get_mut(uri) else { return wire::reply(id, Ok(Value::Null)) };
        let question = |check: &Check| {
            request.for_check(
                (uri, &open.text),
                &check.text,
                open.is_settled(),
                self.editor.knows_versions,
            )
        };
        match open.last.as_ref().and_then(|check| Some((check, question(check)?))) {
            Some((check, question)) => check.ask(id, question),
            None => open.waiting.push((id, request)),
        }
    }

    pub fn cancel(&mut self, id: &RequestId) {
        for open in self.files.values_mut() {
            for (id, _) in open.waiting.extract_if(.., |(own, _)| own == id) {
                wire::reply(
                    id,
                    Err(Refusal(ErrorCode::RequestCanceled, "it was cancelled".into())),
                );
            }
        }
    }
}

impl Open {
    /// Whether its last check still holds, as far as we know.
    fn is_settled(&self) -> bool {
        self.due.is_none() && self.running.is_none()
    }

    fn refuse_waiting(&mut self) {
        for (id, _) in self.waiting.drain(..) {
            wire::reply(
                id,
                Err(Refusal(ErrorCode::ContentModified, "the text has changed".into())),
            );
        }
    }
}

fn publish(uri: &Uri, version: Option<i32>, diagnostics: Vec<Diagnostic>) {
    let params = PublishDiagnosticsParams { uri: uri.clone(), version, diagnostics };
    wire::notify::<PublishDiagnosticsNotification>(params);
}
