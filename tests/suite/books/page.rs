//! Reads a page of the manual as a list of things to do.
//!
//! - Each line of an `sh` block is a command, and so is inline code that starts with a lower-case
//!   word and has a space in it.
//! - In a `console` block, a line that starts with `$` is a command, and the rest is its output.
//! - Any other block is text to type into the file that the page named last.

use pulldown_cmark::{CodeBlockKind, Event, Options, Parser, Tag};

use crate::support::folder::ROOT;

#[derive(Debug, PartialEq)]
pub enum Step {
    Run { command: String, shown: String },
    Type { file: String, language: String, text: String },
}

pub fn read(page: &str) -> String {
    std::fs::read_to_string(format!("{ROOT}/{page}")).unwrap()
}

pub fn steps(page: &str) -> Vec<Step> {
    let run = |command: &str, shown: &str| {
        let command = command.split(" #").next().unwrap().trim().into();
        Step::Run { command, shown: shown.into() }
    };
    let (mut steps, mut file) = (Vec::new(), String::new());
    let mut events = Parser::new_ext(page, Options::ENABLE_TABLES);
    while let Some(event) = events.next() {
        match event {
            Event::Code(code) if code.starts_with(char::is_lowercase) && code.contains(' ') => {
                steps.push(run(&code, ""));
            }
            Event::Code(code) if code.contains('/') => file = code.to_string(),
            Event::Start(Tag::CodeBlock(kind)) => {
                let CodeBlockKind::Fenced(language) = kind else { panic!("a block has no fence") };
                let mut text = String::new();
                while let Some(Event::Text(part)) = events.next() {
                    text += &part;
                }
                match &*language {
                    "sh" => steps.extend(text.lines().map(|line| run(line, ""))),
                    "console" => {
                        let text = text.strip_prefix("$ ").expect("output needs its command");
                        steps.extend(text.split("\n$ ").map(|part| {
                            let (command, shown) = part.split_once('\n').unwrap_or((part, ""));
                            run(command, shown)
                        }));
                    }
                    _ => {
                        let (file, language) = (file.clone(), language.to_string());
                        steps.push(Step::Type { file, language, text });
                    }
                }
            }
            _ => {}
        }
    }
    steps
}

#[test]
fn commands_are_found_in_prose_tables_and_blocks() {
    let page = "`verify` has `--format json`: `verify list`\n\n| A |\n|---|\n| `cargo run` |\n\n\
        ```sh\ncd a  # why\nls\n```\n\n```console\n$ true\n$ echo b\nb\n```\n\nIn `a/c.rs`:\n\n```rust\nd\n```\n";
    let runs = [("verify list", ""), ("cargo run", ""), ("cd a", ""), ("ls", ""), ("true", "")];
    let runs = runs.into_iter().chain([("echo b", "b\n")]);
    let expected = runs
        .map(|(command, shown)| Step::Run { command: command.into(), shown: shown.into() })
        .chain([Step::Type { file: "a/c.rs".into(), language: "rust".into(), text: "d\n".into() }]);
    assert_eq!(steps(page), expected.collect::<Vec<_>>());
}
