//! The thread that checks one text, and then stays to answer questions about it.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;
use std::sync::mpsc::{self, Sender};

use gen_lsp_types::{Diagnostic, Uri};
use lsp_server::{ErrorCode, RequestId};
use serde_json::Value;

use super::Event;
use super::job::Job;
use super::page::{self, Page};
use super::text::Text;
use super::watch::Stamps;
use super::wire::{self, Refusal};
use crate::check::Severity;
use crate::threads;

pub const PANICKED: &str = "`verify` has met a fault of its own, and could not check this text";

pub type Question = Box<dyn FnOnce(&Page) -> Value + Send>;

/// A text that has been checked. Its thread ends, and frees the review, when this is dropped.
pub struct Check {
    pub text: Arc<Text>,
    pub diagnostics: Vec<Diagnostic>,
    pub stamps: Stamps,
    /// With none, the text could not be checked.
    questions: Option<Sender<(RequestId, Question)>>,
}

impl Check {
    /// The thread sends `Event::Checked` with the `ticket`, whatever becomes of the check.
    pub fn start(job: Job, uri: Uri, ticket: i32, events: Sender<Event>) {
        threads::spawn(move || {
            let finish = |diagnostics: Vec<Diagnostic>, questions| {
                let stamps = job.stamps.take();
                let check = Self { text: job.text.clone(), diagnostics, stamps, questions };
                let _ = events.send(Event::Checked(uri.clone(), ticket, check));
            };
            let serve = |page: &Page| {
                let (sender, questions) = mpsc::channel::<(RequestId, Question)>();
                finish(page.diagnostics(), Some(sender));
                for (id, question) in questions {
                    let answer = catch_unwind(AssertUnwindSafe(|| question(page)));
                    wire::reply(
                        id,
                        answer.map_err(|_| Refusal(ErrorCode::InternalError, PANICKED.into())),
                    );
                }
            };
            let why = match catch_unwind(AssertUnwindSafe(|| job.check(serve))) {
                Ok(Ok(())) => return,
                Ok(Err(error)) => format!("{error:#}"),
                Err(_) => PANICKED.to_owned(),
            };
            let top = job.text.line_around(0);
            finish(vec![page::diagnostic(&job.text, &top, Severity::Error, &why)], None);
        });
    }

    pub fn ask(&self, id: RequestId, question: Question) {
        match &self.questions {
            Some(questions) => drop(questions.send((id, question))),
            None => wire::reply(id, Ok(Value::Null)),
        }
    }
}
