//! `verify lsp`: the language server. It decides nothing that `verify check` does not.
//!
//! The main thread only reads messages and keeps the `open_files`. Each text is checked as a `job` on
//! a thread of its own, which then keeps the review and answers `requests` from that `page`: `facts`,
//! `actions` and `completion`. Only `record` writes to the disk.

mod actions;
mod checks;
mod completion;
mod excuses;
mod facts;
mod job;
mod open_files;
mod page;
mod progress;
mod record;
mod requests;
mod saved;
mod text;
mod uri;
mod watch;
mod wire;

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::LazyLock;
use std::sync::atomic::Ordering;
use std::sync::mpsc::{self, Sender};
use std::time::{Duration, Instant};

use anyhow::{Result, anyhow};
use gen_lsp_types::{
    DidChangeTextDocumentParams, DidOpenTextDocumentParams, ExecuteCommandParams,
    LspNotificationMethod as Notice, LspRequestMethod as Method, MessageType, Uri,
};
use lsp_server::{ErrorCode, Message, Notification, RequestId};
use serde_json::{Value, from_value};

use super::terminal::{self, Status};
use super::writes;
use crate::puzzles::Book;
use crate::threads;
use checks::Check;
use open_files::OpenFiles;
use record::Order;
use requests::Request;
use text::Text;
use wire::Refusal;

/// How often the disk is looked at. Not every editor will watch files for a server.
const WATCH: Duration = Duration::from_secs(1);

pub enum Event {
    Message(Message),
    Checked(Uri, i32, Check),
    /// A command has ended, and may have written a ledger.
    Recorded,
    EndOfInput,
}

/// What the editor has said that it can do.
#[derive(Default)]
pub struct Editor {
    refreshes_hints: bool,
    knows_versions: bool,
}

#[derive(PartialEq)]
enum Stage {
    New,
    Serving,
    ShutDown,
}

struct Server {
    stage: Stage,
    files: OpenFiles,
    events: Sender<Event>,
}

/// As the protocol asks, the exit status is 1 if the editor leaves without `shutdown`.
pub fn serve(book: &Book) -> Result<Status> {
    wire::claim_output()?;
    LazyLock::force(&saved::STARTED);
    LazyLock::force(&saved::BUILT);
    let (sender, events) = mpsc::channel();
    let files = OpenFiles::new(book, sender.clone());
    let mut server = Server { stage: Stage::New, files, events: sender.clone() };
    threads::spawn(move || {
        let mut input = std::io::stdin().lock();
        let messages = std::iter::from_fn(|| wire::receive(&mut input)).map(Event::Message);
        messages.chain([Event::EndOfInput]).for_each(|event| drop(sender.send(event)));
    });
    let mut next_look = Instant::now() + WATCH;
    loop {
        if next_look <= Instant::now() {
            server.files.look_at_disk();
            next_look = Instant::now() + WATCH;
        }
        let wake = server.files.start_checks().map_or(next_look, |due| due.min(next_look));
        match events.recv_timeout(wake.saturating_duration_since(Instant::now())) {
            Ok(Event::EndOfInput) => break,
            Ok(Event::Message(Message::Notification(it))) if it.method == "exit" => break,
            Ok(Event::Message(Message::Notification(notification))) => {
                let method = notification.method.clone();
                if let Err(error) = server.note(notification) {
                    terminal::complain(&format!("{method}: {error}"));
                }
            }
            Ok(Event::Message(Message::Request(request))) => {
                let id = request.id.clone();
                if let Err(refusal) = server.answer(request) {
                    wire::reply(id, Err(refusal));
                }
            }
            Ok(Event::Checked(uri, ticket, check)) => server.files.checked(&uri, ticket, check),
            Ok(Event::Recorded) => server.files.look_at_disk(),
            Ok(Event::Message(Message::Response(_))) | Err(_) => {}
        }
    }
    // A ledger that is being written is finished first, and no other is begun.
    std::mem::forget(writes::pause());
    Ok(Status::passed_if(server.stage != Stage::Serving))
}

impl Server {
    fn note(&mut self, Notification { method, params }: Notification) -> serde_json::Result<()> {
        match Notice::from(method.as_str()) {
            _ if self.stage != Stage::Serving => {}
            Notice::TextDocumentDidOpen => {
                let item = from_value::<DidOpenTextDocumentParams>(params)?.text_document;
                if let Some(path) = uri::manuscript(&item) {
                    self.files.open(item.uri, path, Text::new(item.text, item.version));
                }
            }
            Notice::TextDocumentDidChange => {
                let DidChangeTextDocumentParams { text_document: it, content_changes } =
                    from_value(params)?;
                self.files.change(&it.text_document_identifier.uri, it.version, content_changes);
            }
            Notice::TextDocumentDidClose => {
                self.files.close(&from_value(params["textDocument"]["uri"].clone())?);
            }
            Notice::TextDocumentDidSave | Notice::WorkspaceDidChangeWatchedFiles => {
                self.files.look_at_disk()
            }
            Notice::CancelRequest => self.files.cancel(&from_value(params["id"].clone())?),
            _ => {}
        }
        Ok(())
    }

    /// Replies, or sees to it that another thread will.
    fn answer(&mut self, request: lsp_server::Request) -> Result<(), Refusal> {
        let lsp_server::Request { id, method, params } = request;
        let refuse = |code: ErrorCode, why: &str| Err(Refusal(code, why.to_owned()));
        match (&self.stage, Method::from(method.as_str())) {
            (Stage::New, Method::Initialize) => {
                let can =
                    |what: &str| params["capabilities"].pointer(what) == Some(&Value::Bool(true));
                progress::IS_SHOWN.store(can("/window/workDoneProgress"), Ordering::Relaxed);
                self.files.editor = Editor {
                    refreshes_hints: can("/workspace/inlayHint/refreshSupport"),
                    knows_versions: can("/workspace/workspaceEdit/documentChanges"),
                };
                self.stage = Stage::Serving;
                wire::reply(id, Ok(requests::capabilities()));
            }
            (Stage::New, _) => {
                return refuse(ErrorCode::ServerNotInitialized, "`initialize` comes first");
            }
            (Stage::ShutDown, _) => {
                return refuse(ErrorCode::InvalidRequest, "the server is shut down");
            }
            (_, Method::Initialize) => {
                return refuse(ErrorCode::InvalidRequest, "it has been initialized");
            }
            (_, Method::Shutdown) => {
                self.stage = Stage::ShutDown;
                wire::reply(id, Ok(Value::Null));
            }
            (_, Method::WorkspaceExecuteCommand) => self.execute(id, from_value(params)?)?,
            _ => {
                let (uri, request) = Request::read(&method, &params)?;
                self.files.ask(&uri, id, request);
            }
        }
        Ok(())
    }

    /// It has a thread of its own, since it waits for any other `verify` that is writing in the book.
    fn execute(&self, id: RequestId, params: ExecuteCommandParams) -> Result<(), Refusal> {
        if params.command != record::COMMAND {
            return Err(Refusal(
                ErrorCode::InvalidParams,
                format!("there is no `{}`", params.command),
            ));
        }
        let (uri, version, order): (Uri, i32, Order) = from_value(params.arguments.into())?;
        let job = self.files.job(&uri).filter(|job| job.text.version == version);
        let events = self.events.clone();
        threads::spawn(move || {
            let run = || order.run(&job.ok_or(anyhow!(record::GONE))?);
            let outcome =
                catch_unwind(AssertUnwindSafe(run)).unwrap_or(Err(anyhow!(checks::PANICKED)));
            let _ = events.send(Event::Recorded);
            match outcome {
                Ok(said) => wire::show(MessageType::Info, said),
                Err(why) => wire::show(MessageType::Error, format!("Nothing was written: {why:#}")),
            }
            wire::reply(id, Ok(Value::Null));
        });
        Ok(())
    }
}
