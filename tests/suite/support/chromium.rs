//! A headless Chromium, driven by its DevTools protocol over a pipe. `CHROMIUM` may name the program.

use std::io::{BufRead, BufReader, Write};
use std::os::unix::fs::MetadataExt;
use std::path::Path;
use std::process::{Child, ChildStdout, Command, Stdio};

use base64::prelude::{BASE64_STANDARD, Engine};
use serde_json::{Value, json};

const FLAGS: &str = "--headless --remote-debugging-pipe --disable-gpu --disable-quic --no-first-run \
                     --disable-background-networking --disable-component-update --disable-sync \
                     --enable-smooth-scrolling";

pub struct Browser {
    process: Child,
    replies: BufReader<ChildStdout>,
    /// That of the one tab.
    session: Option<Value>,
    events: Vec<Value>,
    _profile: tempfile::TempDir,
}

impl Browser {
    /// Shows a file in a window of some width, with the page's scripts on or off.
    pub fn open(file: &Path, width: u32, scripts: bool) -> Self {
        let mut browser = Self::start();
        let tab = browser.call("Target.createTarget", json!({"url": "about:blank"}));
        let tab = json!({"targetId": tab["targetId"], "flatten": true});
        browser.session = Some(browser.call("Target.attachToTarget", tab)["sessionId"].take());
        for domain in ["Page", "Network", "Log", "Runtime"] {
            browser.call(&format!("{domain}.enable"), json!({}));
        }
        browser.resize(width);
        browser.call("Emulation.setScriptExecutionDisabled", json!({"value": !scripts}));
        browser.events.clear();
        let went =
            browser.call("Page.navigate", json!({"url": format!("file://{}", file.display())}));
        assert!(went["errorText"].is_null(), "{went}");
        let is_loaded = "location.protocol == 'file:' && document.readyState == 'complete'";
        while browser.evaluate(is_loaded) != true {
            std::thread::sleep(std::time::Duration::from_millis(20));
        }
        browser
    }

    fn start() -> Self {
        let profile = tempfile::tempdir().unwrap();
        // Chromium will not start its sandbox for root.
        let is_root = profile.path().metadata().unwrap().uid() == 0;
        // It listens on descriptor 3, and answers on 4. If it hangs, it is stopped and the test fails.
        let mut process = Command::new("sh")
            .args([
                "-c",
                r#"exec timeout 600 "${CHROMIUM:-chromium}" "$@" 3<&0 4>&1 >/dev/null 2>&1"#,
                "sh",
            ])
            .args(FLAGS.split_whitespace().chain(is_root.then_some("--no-sandbox")))
            .arg(format!("--user-data-dir={}", profile.path().display()))
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .spawn()
            .unwrap();
        let replies = BufReader::new(process.stdout.take().unwrap());
        Self { process, replies, session: None, events: Vec::new(), _profile: profile }
    }

    pub fn call(&mut self, method: &str, parameters: Value) -> Value {
        let mut request = json!({"id": 1, "method": method, "params": parameters});
        if let Some(session) = &self.session {
            request["sessionId"] = session.clone();
        }
        let gone = "Chromium does not answer; is it installed?";
        write!(self.process.stdin.as_ref().unwrap(), "{request}\0").expect(gone);
        loop {
            let mut bytes = Vec::new();
            self.replies.read_until(0, &mut bytes).unwrap();
            let mut message: Value =
                serde_json::from_slice(bytes.strip_suffix(&[0]).expect(gone)).unwrap();
            if message["id"] == 1 {
                assert!(message["error"].is_null(), "{method}: {message}");
                return message["result"].take();
            }
            self.events.push(message);
        }
    }

    /// The value of some JavaScript, which runs even where the page's own may not. A promise is waited for.
    pub fn evaluate(&mut self, expression: &str) -> Value {
        let mut reply = self.call(
            "Runtime.evaluate",
            json!({"expression": expression, "returnByValue": true, "awaitPromise": true}),
        );
        assert!(reply["exceptionDetails"].is_null(), "{expression}: {reply}");
        reply["result"]["value"].take()
    }

    pub fn resize(&mut self, width: u32) {
        let size = json!({"width": width, "height": 700, "deviceScaleFactor": 1, "mobile": false});
        self.call("Emulation.setDeviceMetricsOverride", size);
    }

    pub fn press(&mut self, key: &str) {
        // What the browser itself does with a key goes by its code.
        let code = match key {
            "Tab" => 9,
            " " => 32,
            "End" => 35,
            _ => 0,
        };
        for kind in ["keyDown", "keyUp"] {
            self.call(
                "Input.dispatchKeyEvent",
                json!({"type": kind, "key": key, "windowsVirtualKeyCode": code}),
            );
        }
    }

    /// The page on A4 paper, as a PDF.
    pub fn print(&mut self) -> Vec<u8> {
        let printed =
            self.call("Page.printToPDF", json!({"paperWidth": 8.27, "paperHeight": 11.69}));
        BASE64_STANDARD.decode(printed["data"].as_str().unwrap()).unwrap()
    }

    /// Moves the mouse onto the first element that a selector finds.
    pub fn hover(&mut self, selector: &str) {
        let mut event = self.evaluate(&format!(
            "{{ const it = document.querySelector({selector:?}); it.scrollIntoView({{block: 'center'}});
                const box = it.getClientRects()[0]; ({{x: box.x + box.width / 2, y: box.y + box.height / 2}}) }}"
        ));
        event["type"] = "mouseMoved".into();
        self.call("Input.dispatchMouseEvent", event);
    }

    /// The parameters of each event of a kind, since the file was opened.
    pub fn events(&self, method: &str) -> impl Iterator<Item = &Value> {
        self.events
            .iter()
            .filter(move |event| event["method"] == method)
            .map(|event| &event["params"])
    }
}

impl Drop for Browser {
    fn drop(&mut self) {
        // It quits when its pipe is closed, which waiting does.
        let _ = self.process.wait();
    }
}
