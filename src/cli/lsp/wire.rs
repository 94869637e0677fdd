//! Messages on standard input and output.

use std::io::{self, BufRead, Read, Write};
use std::sync::atomic::{AtomicI32, Ordering};
use std::sync::{Mutex, PoisonError};

use anyhow::Result;
use filedescriptor::{FileDescriptor, StdioDescriptor};
use gen_lsp_types::{MessageType, ShowMessageNotification, ShowMessageParams};
use lsp_server::{ErrorCode, Message, Notification, Request, RequestId, Response};
use serde_json::{Value, json};

use crate::cli::files::MOST_MEBIBYTES;

/// A message holds a whole file, which JSON may make longer.
const MOST_BYTES: u64 = (2 * MOST_MEBIBYTES) << 20;
const LENGTH: &str = "content-length:";

static OUTPUT: Mutex<Option<FileDescriptor>> = Mutex::new(None);

/// Why a request gets no result.
pub struct Refusal(pub ErrorCode, pub String);

pub type Reply = Result<Value, Refusal>;

impl From<serde_json::Error> for Refusal {
    fn from(error: serde_json::Error) -> Self {
        Self(ErrorCode::InvalidParams, error.to_string())
    }
}

/// Keeps standard output for the protocol. Whatever a puzzle prints then goes to standard error.
pub fn claim_output() -> Result<()> {
    let output = FileDescriptor::redirect_stdio(&io::stderr(), StdioDescriptor::Stdout)?;
    *OUTPUT.lock().unwrap_or_else(PoisonError::into_inner) = Some(output);
    Ok(())
}

/// The next message that can be read, or nothing at the end of the input. Any other is refused.
pub fn receive(input: &mut impl BufRead) -> Option<Message> {
    loop {
        let length = header(input)?;
        let mut body = Vec::new();
        let mut rest = input.take(length);
        if length > MOST_BYTES {
            let why = format!("a message is past the limit of {} MiB", MOST_BYTES >> 20);
            refuse(&Value::Null, ErrorCode::InvalidRequest, &why);
            io::copy(&mut rest, &mut io::sink()).ok()?;
            continue;
        }
        rest.read_to_end(&mut body).ok()?;
        match serde_json::from_str::<Value>(&String::from_utf8_lossy(&body)) {
            Err(error) => refuse(&Value::Null, ErrorCode::ParseError, &error.to_string()),
            Ok(value) => {
                let id = value["id"].clone();
                match serde_json::from_value(value) {
                    Ok(Message::Notification(_)) if !id.is_null() => {}
                    Ok(message) => return Some(message),
                    Err(_) => {}
                }
                refuse(
                    &id,
                    ErrorCode::InvalidRequest,
                    "this is no request, response or notification",
                );
            }
        }
    }
}

/// The length that the next header gives. Whatever stands before it is passed over, so that a broken
/// message does not take the later ones with it, as it would in `Message::read`.
fn header(input: &mut impl BufRead) -> Option<u64> {
    let mut length = None;
    loop {
        let mut line = Vec::new();
        input.take(MOST_BYTES).read_until(b'\n', &mut line).ok().filter(|read| *read > 0)?;
        let line = String::from_utf8_lossy(&line).to_ascii_lowercase();
        match (line.rsplit_once(LENGTH), length) {
            (Some((_, number)), _) => length = number.trim().parse().ok(),
            (None, Some(length)) if line.trim().is_empty() => return Some(length),
            (None, _) => {}
        }
    }
}

/// If the editor has gone, the input is about to end too.
fn send(write: impl FnOnce(&mut FileDescriptor) -> io::Result<()>) {
    if let Some(output) = &mut *OUTPUT.lock().unwrap_or_else(PoisonError::into_inner) {
        let _ = write(output);
    }
}

/// A `Response` must have an id, which a broken request may lack.
fn refuse(id: &Value, code: ErrorCode, why: &str) {
    let error = json!({ "code": code as i32, "message": why });
    let text = json!({ "jsonrpc": "2.0", "id": id, "error": error }).to_string();
    send(|output| write!(output, "Content-Length: {}\r\n\r\n{text}", text.len()));
}

pub fn reply(id: RequestId, reply: Reply) {
    let response = match reply {
        Ok(result) => Response { id, response_result: Ok(result) },
        Err(Refusal(code, why)) => Response::new_err(id, code as i32, why),
    };
    send(|output| Message::from(response).write(output));
}

pub fn notify<N: gen_lsp_types::Notification>(params: N::Params) {
    send(|output| Message::from(Notification::new(N::METHOD.to_string(), params)).write(output));
}

/// Asks the editor for something, and needs no answer.
pub fn ask<R: gen_lsp_types::Request>(params: R::Params) {
    let request = Request::new(fresh_number().into(), R::METHOD.to_string(), params);
    send(|output| Message::from(request).write(output));
}

pub fn show(kind: MessageType, message: String) {
    notify::<ShowMessageNotification>(ShowMessageParams { kind, message });
}

/// A number for a request or a report of progress, which no other has.
pub fn fresh_number() -> i32 {
    static LAST: AtomicI32 = AtomicI32::new(0);
    LAST.fetch_add(1, Ordering::Relaxed)
}
