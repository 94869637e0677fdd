//! `verify lsp`, through its protocol.

mod actions;
mod completion;
mod diagnostics;
mod facts;
mod mishaps;
mod neovim;

use std::ops::Range;
use std::process::Command;

use itertools::Itertools;
use serde_json::Value;

use crate::support::editor::{Editor, cursor};
use crate::support::folder::{Folder, SAMPLE};

/// The sample book's server in a folder, as if its field had this side.
fn editor(folder: &Folder, side: u32) -> Editor {
    let mut program = Command::new(SAMPLE);
    program.env("SIDE", side.to_string());
    Editor::start(program, &folder.path(""))
}

/// The bytes of a text that a range of the protocol means.
fn bytes(text: &str, range: &Value) -> Range<usize> {
    let [start, end] = ["start", "end"].map(|end| {
        let [line, character] =
            ["line", "character"].map(|key| range[end][key].as_u64().unwrap() as usize);
        let start: usize = text.split_inclusive('\n').take(line).map(str::len).sum();
        let units = text[start..].encode_utf16().take(character).collect_vec();
        start + String::from_utf16(&units).unwrap().len()
    });
    start..end
}

impl Editor {
    /// Types a text, and gives each diagnostic as `«what it marks» message`.
    fn type_in(&mut self, name: &str, text: &str) -> Vec<String> {
        self.send_text(name, text);
        self.marks_when(name, |_| true)
    }

    fn marks_when(&mut self, name: &str, is_it: impl Fn(&[Value]) -> bool) -> Vec<String> {
        let text = self.text(name);
        let mark = |it: &Value| {
            format!("«{}» {}", &text[bytes(&text, &it["range"])], it["message"].as_str().unwrap())
        };
        self.wait_for(name, is_it).iter().map(mark).collect()
    }

    #[track_caller]
    fn replace(&mut self, name: &str, old: &str, new: &str) -> Vec<String> {
        let text = self.text(name);
        assert!(text.contains(old), "{name} does not hold {old}");
        self.type_in(name, &text.replacen(old, new, 1))
    }

    /// The result of a request at the `‸` of some words in a file.
    #[track_caller]
    fn at(&mut self, method: &str, name: &str, words: &str) -> Value {
        let text = self.text(name);
        let start = text.find(&words.replace('‸', "")).expect(words);
        self.ask(method, name, &cursor(&text, start + words.find('‸').unwrap()))
    }

    fn titles(&mut self, name: &str, words: &str) -> Vec<String> {
        let actions = self.at("codeAction", name, words);
        actions
            .as_array()
            .unwrap()
            .iter()
            .map(|it| it["title"].as_str().unwrap().to_owned())
            .collect()
    }

    /// The first action there whose title begins so.
    #[track_caller]
    fn action(&mut self, name: &str, words: &str, title: &str) -> Value {
        let actions = self.at("codeAction", name, words);
        let is_it = |it: &&Value| it["title"].as_str().unwrap().starts_with(title);
        actions
            .as_array()
            .unwrap()
            .iter()
            .find(is_it)
            .unwrap_or_else(|| panic!("{actions}"))
            .clone()
    }

    /// The text after an action's edits.
    fn edited(&self, name: &str, action: &Value) -> String {
        let mut text = self.text(name);
        for edit in action["edit"]["changes"][self.uri(name)].as_array().unwrap().iter().rev() {
            text.replace_range(bytes(&text, &edit["range"]), edit["newText"].as_str().unwrap());
        }
        text
    }

    #[track_caller]
    fn apply(&mut self, name: &str, words: &str, title: &str) -> Vec<String> {
        let action = self.action(name, words, title);
        self.type_in(name, &self.edited(name, &action))
    }

    /// Runs an action's command, and gives what the server says of it.
    fn run(&mut self, action: &Value) -> String {
        self.request("workspace/executeCommand", action["command"].clone());
        let said = self.heard.iter().rfind(|it| it["method"] == "window/showMessage").unwrap();
        said["params"]["message"].as_str().unwrap().to_owned()
    }

    #[track_caller]
    fn order(&mut self, name: &str, words: &str, title: &str) -> String {
        let action = self.action(name, words, title);
        self.run(&action)
    }
}

const NONE: [&str; 0] = [];
