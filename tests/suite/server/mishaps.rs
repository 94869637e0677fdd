//! Nothing but `exit`, or the end of its input, ends the server.

use std::fs::File;
use std::process::Command;

use itertools::Itertools;
use serde_json::json;

use super::{NONE, editor};
use crate::support::editor::{Editor, cursor};
use crate::support::folder::{FARM, Folder, ROOT, SAMPLE};

#[test]
fn a_malformed_message_is_refused_and_the_next_is_served() {
    let folder = Folder::empty();
    let mut editor = editor(&folder, 54);
    for (body, id, code) in [
        ("{ not JSON", json!(null), -32700),
        (&"[".repeat(100_000), json!(null), -32700),
        ("[1, 2]", json!(null), -32600),
        (r#"{"id": 7}"#, json!(7), -32600),
        (r#"{"id": 1.5, "method": "shutdown"}"#, json!(1.5), -32600),
        (r#"{"id": "a", "method": "make/tea"}"#, json!("a"), -32601),
        (r#"{"id": 8, "method": "initialize"}"#, json!(8), -32600),
        (r#"{"id": 9, "method": "textDocument/hover", "params": 3}"#, json!(9), -32602),
        (
            r#"{"id": 10, "method": "workspace/executeCommand", "params": {"command": "verify.record"}}"#,
            json!(10),
            -32602,
        ),
    ] {
        editor.send(body);
        let reply = editor.next_reply();
        assert_eq!((&reply["id"], &reply["error"]["code"]), (&id, &json!(code)), "{reply}");
    }
    editor.send_bytes(b"Content-Length: many\r\n\r\n\xff\xfe no header at all");
    editor.notify("textDocument/didChange", json!({ "textDocument": 3 }));
    editor.notify("textDocument/didClose", json!(null));
    assert_eq!(editor.type_in("a.md", "So 2 + 2 = 5.").len(), 1);

    let far = json!({ "line": 99, "character": u32::MAX });
    let backwards = json!({ "start": far, "end": { "line": 0, "character": 0 } });
    for name in ["a.md", "never opened.md"] {
        for method in ["hover", "definition", "completion", "inlayHint", "codeAction"] {
            editor.ask(method, name, &backwards);
        }
    }
    editor.request("shutdown", json!(null));
    editor.notify("exit", json!(null));
    assert_eq!(editor.server.wait().unwrap().code(), Some(0));
}

#[test]
fn a_message_past_the_limit_is_refused_at_once() {
    let folder = Folder::empty();
    let mut editor = editor(&folder, 54);
    editor.send_bytes(b"Content-Length: 999999999999999\r\n\r\n");
    assert_eq!(editor.next_reply()["error"]["message"], "a message is past the limit of 128 MiB");
}

#[test]
fn half_typed_markup_gets_an_answer_to_every_request() {
    let book = Folder::book();
    let mut editor = editor(&book, 54);
    let sheet = |name: &str| {
        std::fs::read_to_string(format!("{ROOT}/tests/suite/proof_sheet/{name}")).unwrap()
    };
    for (name, whole) in
        [(FARM, book.read(FARM)), ("a.tex", sheet("awkward.tex")), ("a.typ", sheet("formulas.typ"))]
    {
        for (at, _) in whole.char_indices().step_by(whole.len() / 70) {
            let marks = editor.type_in(name, &whole[..at]);
            assert!(!marks.concat().contains("fault of its own"), "{}", &whole[..at]);
            for method in ["hover", "definition", "completion", "inlayHint", "codeAction"] {
                editor.ask(method, name, &cursor(&whole, at));
            }
        }
    }
}

/// The field prints on standard output when its side is 1001, and panics when it is 102.
fn with_errors(book: &Folder, side: u32) -> Editor {
    let mut program = Command::new(SAMPLE);
    program.env("SIDE", side.to_string()).stderr(File::create(book.path("errors")).unwrap());
    Editor::start(program, &book.path(""))
}

#[test]
fn a_puzzle_is_solved_once_with_progress_and_what_it_prints_is_kept_out() {
    let book = Folder::book();
    let mut editor = with_errors(&book, 1001);
    editor.type_in(FARM, &book.read(FARM));
    editor.replace(FARM, "long walk", "short walk");
    assert_eq!(book.read("errors"), "thinking\n");
    assert_eq!(editor.heard[0]["method"], "window/workDoneProgress/create");
    let kinds = editor.heard[1..].iter().map(|it| it["params"]["value"]["kind"].as_str().unwrap());
    assert_eq!(kinds.dedup().collect_vec(), ["begin", "report", "end"]);
}

#[test]
fn a_puzzle_that_panics_is_reported_at_its_title() {
    let book = Folder::book();
    let mut editor = with_errors(&book, 1002);
    let marks = editor.type_in(FARM, &book.read(FARM));
    assert!(
        marks[0].starts_with("«No. 17. The Farmer's Field» farm/field: it panicked: assertion"),
        "{marks:?}"
    );
    assert_eq!(editor.type_in("chapters/road.md", &book.read("chapters/road.md")), NONE);
}
