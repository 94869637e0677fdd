//! A small editor, which speaks to `verify lsp`. Anything on standard output but the protocol fails it.

use std::collections::HashMap;
use std::io::{BufRead, BufReader, Read, Write};
use std::path::{Path, PathBuf};
use std::process::{Child, ChildStdin, Command, Stdio};
use std::sync::mpsc::{self, Receiver};
use std::time::Duration;

use percent_encoding::{NON_ALPHANUMERIC, utf8_percent_encode};
use serde_json::{Value, json};

/// Only a server that has hung takes this long.
const PATIENCE: Duration = Duration::from_secs(120);

pub struct Editor {
    pub server: Child,
    input: ChildStdin,
    output: Receiver<Value>,
    folder: PathBuf,
    counter: i64,
    /// Each open file's text and version.
    files: HashMap<String, (String, i64)>,
    /// The last diagnostics of each file, by its URI.
    published: HashMap<String, Value>,
    /// All that the server has sent, but for those and replies.
    pub heard: Vec<Value>,
}

impl Editor {
    pub fn start(mut program: Command, folder: &Path) -> Self {
        let program = program.arg("lsp").current_dir(folder);
        let mut server = program.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let (input, mut stream) =
            (server.stdin.take().unwrap(), BufReader::new(server.stdout.take().unwrap()));
        let (sender, output) = mpsc::channel();
        std::thread::spawn(move || {
            let mut header = String::new();
            while stream.read_line(&mut header).unwrap() > 0 {
                stream.read_line(&mut header).unwrap();
                let length = header
                    .strip_prefix("Content-Length: ")
                    .and_then(|it| it.strip_suffix("\r\n\r\n"));
                let mut body = vec![0; length.expect(&header).parse().unwrap()];
                stream.read_exact(&mut body).unwrap();
                let _ = sender.send(serde_json::from_slice(&body).unwrap());
                header.clear();
            }
        });
        let (files, published, heard, folder) =
            (HashMap::new(), HashMap::new(), vec![], folder.into());
        let mut editor =
            Self { server, input, output, folder, counter: 0, files, published, heard };
        let capabilities = json!({ "window": { "workDoneProgress": true } });
        editor.request("initialize", json!({ "capabilities": capabilities }));
        editor.notify("initialized", json!({}));
        editor
    }

    pub fn uri(&self, name: &str) -> String {
        let path = self.folder.join(name).display().to_string();
        format!("file://{}", utf8_percent_encode(&path, NON_ALPHANUMERIC)).replace("%2F", "/")
    }

    pub fn send_bytes(&mut self, bytes: &[u8]) {
        self.input.write_all(bytes).unwrap();
    }

    pub fn send(&mut self, body: &str) {
        self.send_bytes(format!("Content-Length: {}\r\n\r\n{body}", body.len()).as_bytes());
    }

    pub fn notify(&mut self, method: &str, params: Value) {
        self.send(&json!({ "jsonrpc": "2.0", "method": method, "params": params }).to_string());
    }

    /// The next reply, if that is what comes.
    fn hear(&mut self) -> Option<Value> {
        let mut message = self.output.recv_timeout(PATIENCE).expect("the server has hung or gone");
        match message["method"].as_str() {
            None => return Some(message),
            Some("textDocument/publishDiagnostics") => {
                let uri = message["params"]["uri"].as_str().unwrap().to_owned();
                self.published.insert(uri, message["params"].take());
            }
            Some(_) => self.heard.push(message),
        }
        None
    }

    pub fn next_reply(&mut self) -> Value {
        std::iter::repeat_with(|| self.hear()).flatten().next().unwrap()
    }

    /// The whole reply, with its result or its error.
    pub fn request(&mut self, method: &str, params: Value) -> Value {
        self.counter += 1;
        let request =
            json!({ "jsonrpc": "2.0", "id": self.counter, "method": method, "params": params });
        self.send(&request.to_string());
        let reply = self.next_reply();
        assert_eq!(reply["id"], self.counter, "{reply}");
        reply
    }

    /// Opens a file with this text or gives it this text, and does not wait.
    pub fn send_text(&mut self, name: &str, text: &str) {
        self.counter += 1;
        let (uri, version) = (self.uri(name), self.counter);
        if self.files.insert(name.into(), (text.into(), version)).is_some() {
            let (document, changes) =
                (json!({ "uri": uri, "version": version }), json!([{ "text": text }]));
            self.notify(
                "textDocument/didChange",
                json!({ "textDocument": document, "contentChanges": changes }),
            );
        } else {
            let document =
                json!({ "uri": uri, "version": version, "languageId": "any", "text": text });
            self.notify("textDocument/didOpen", json!({ "textDocument": document }));
        }
    }

    pub fn close(&mut self, name: &str) {
        self.files.remove(name);
        self.notify("textDocument/didClose", json!({ "textDocument": { "uri": self.uri(name) } }));
    }

    pub fn text(&self, name: &str) -> String {
        self.files[name].0.clone()
    }

    /// Waits for diagnostics of the file's present text that pass a test.
    pub fn wait_for(&mut self, name: &str, is_it: impl Fn(&[Value]) -> bool) -> Vec<Value> {
        loop {
            let last = self
                .published
                .get(&self.uri(name))
                .filter(|it| it["version"] == self.files[name].1);
            match last.and_then(|it| it["diagnostics"].as_array()) {
                Some(diagnostics) if is_it(diagnostics) => return diagnostics.clone(),
                _ => assert_eq!(self.hear(), None),
            }
        }
    }

    /// The result of a request about a range of a file, or about its start.
    pub fn ask(&mut self, method: &str, name: &str, range: &Value) -> Value {
        let params = json!({
            "textDocument": { "uri": self.uri(name) },
            "position": range["start"],
            "range": range,
            "context": { "diagnostics": [] },
        });
        let mut reply = self.request(&format!("textDocument/{method}"), params);
        assert!(reply.get("result").is_some(), "{reply}");
        reply["result"].take()
    }
}

impl Drop for Editor {
    fn drop(&mut self) {
        let _ = self.server.kill();
        let _ = self.server.wait();
    }
}

/// The place of an offset, as an empty range.
pub fn cursor(text: &str, at: usize) -> Value {
    let line = text[..at].rsplit('\n').next().unwrap();
    let position = json!({ "line": text[..at].matches('\n').count(), "character": line.encode_utf16().count() });
    json!({ "start": position, "end": position })
}
