//! A headless Firefox, driven by its Marionette protocol on loopback. `FIREFOX` may name the program.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::{Ipv4Addr, TcpStream};
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::time::Duration;

use serde_json::{Value, json};

/// Given port 0, it takes a free one, and writes its number into the profile.
const PREFERENCES: &str = r#"user_pref("marionette.port", 0);"#;

pub struct Firefox {
    process: Child,
    socket: BufReader<TcpStream>,
    _profile: tempfile::TempDir,
}

impl Firefox {
    pub fn open(file: &Path) -> Self {
        let profile = tempfile::tempdir().unwrap();
        std::fs::write(profile.path().join("user.js"), PREFERENCES).unwrap();
        // If it hangs, it is stopped and the test fails.
        let mut process = Command::new("timeout")
            .arg("600")
            .arg(std::env::var_os("FIREFOX").unwrap_or("firefox-esr".into()))
            .args(["--headless", "--marionette", "--no-remote", "--profile"])
            .arg(profile.path())
            .env("HOME", profile.path())
            .stdout(Stdio::null())
            .stderr(Stdio::null())
            .spawn()
            .unwrap();
        let port = loop {
            let written = std::fs::read_to_string(profile.path().join("MarionetteActivePort"));
            if let Some(port) = written.ok().and_then(|text| text.trim().parse().ok()) {
                break port;
            }
            assert!(
                process.try_wait().unwrap().is_none(),
                "Firefox does not start; is it installed?"
            );
            std::thread::sleep(Duration::from_millis(50));
        };
        let socket = BufReader::new(TcpStream::connect((Ipv4Addr::LOCALHOST, port)).unwrap());
        let mut firefox = Self { process, socket, _profile: profile };
        let _greeting = firefox.receive();
        firefox.call("WebDriver:NewSession", json!({}));
        firefox.call("WebDriver:Navigate", json!({"url": format!("file://{}", file.display())}));
        firefox
    }

    fn send(&mut self, command: &str, parameters: Value) -> std::io::Result<()> {
        let request = json!([0, 1, command, parameters]).to_string();
        self.socket.get_mut().write_all(format!("{}:{request}", request.len()).as_bytes())
    }

    /// Each message comes after its length and a colon.
    fn receive(&mut self) -> Value {
        let mut length = Vec::new();
        self.socket.read_until(b':', &mut length).unwrap();
        length.pop().expect("Firefox does not answer");
        let mut message = vec![0; String::from_utf8(length).unwrap().parse().unwrap()];
        self.socket.read_exact(&mut message).unwrap();
        serde_json::from_slice(&message).unwrap()
    }

    fn call(&mut self, command: &str, parameters: Value) -> Value {
        self.send(command, parameters).unwrap();
        let mut reply = self.receive();
        assert!(reply[2].is_null(), "{command}: {reply}");
        reply[3]["value"].take()
    }

    /// The value of a JavaScript expression, which is waited for if it is a promise.
    pub fn evaluate(&mut self, expression: &str) -> Value {
        self.call(
            "WebDriver:ExecuteScript",
            json!({"script": format!("return ({expression})"), "args": []}),
        )
    }

    pub fn press(&mut self, key: &str) {
        let key = match key {
            "Tab" => "\u{e004}",
            "End" => "\u{e010}",
            letter => letter,
        };
        let actions = ["keyDown", "keyUp"].map(|kind| json!({"type": kind, "value": key}));
        let keyboard = json!({"type": "key", "id": "keyboard", "actions": actions});
        self.call("WebDriver:PerformActions", json!({"actions": [keyboard]}));
    }
}

impl Drop for Firefox {
    fn drop(&mut self) {
        let _ = self.send("Marionette:Quit", json!({}));
        let _ = self.process.wait();
    }
}
