//! A command at a real pseudo-terminal.

use std::fs::File;
use std::io::{Read, Write};
use std::process::{Child, Command};

use rustix::pty::{OpenptFlags, grantpt, openpt, ptsname, unlockpt};

use super::folder::{Folder, Run, SAMPLE};

/// Every question ends so.
const PROMPT: &str = "q stop and keep";

pub struct Terminal {
    screen: File,
    program: Child,
}

impl Terminal {
    /// Starts the sample book's `verify`.
    pub fn run(book: &Folder, side: u32, arguments: &str) -> Self {
        let mut command = Command::new(SAMPLE);
        command.args(arguments.split(' ')).current_dir(book.path("")).env("SIDE", side.to_string());
        Self::start(command)
    }

    pub fn start(mut command: Command) -> Self {
        let master =
            openpt(OpenptFlags::RDWR | OpenptFlags::NOCTTY | OpenptFlags::CLOEXEC).unwrap();
        grantpt(&master).and_then(|()| unlockpt(&master)).unwrap();
        let name = ptsname(&master, Vec::new()).unwrap().into_string().unwrap();
        let end = || File::options().read(true).write(true).open(&name).unwrap();
        command.env("NO_COLOR", "1").env("TERM", "dumb");
        let program = command.stdin(end()).stdout(end()).stderr(end()).spawn().unwrap();
        Self { screen: master.into(), program }
    }

    /// What is shown up to the next question, or up to the end.
    fn read(&mut self) -> String {
        let (mut shown, mut byte) = (Vec::new(), [0]);
        while !shown.ends_with(PROMPT.as_bytes()) && self.screen.read_exact(&mut byte).is_ok() {
            shown.push(byte[0]);
        }
        String::from_utf8(shown).unwrap().replace('\r', "")
    }

    /// Waits for a question that has some text, and presses a key.
    #[track_caller]
    pub fn asks(mut self, text: &str, key: char) -> Self {
        let shown = self.read();
        assert!(
            shown.contains(text) && shown.ends_with(PROMPT),
            "expected {text:?}, found:\n{shown}"
        );
        self.screen.write_all(&[key as u8]).unwrap();
        self
    }

    /// Presses Enter at every question, and gives all that was shown.
    pub fn enter_to_the_end(mut self) -> Run {
        let mut out = self.read();
        while out.ends_with(PROMPT) {
            self.screen.write_all(b"\r").unwrap();
            out = out + "\n" + &self.read();
        }
        Run { status: self.program.wait().unwrap().code().unwrap(), out, err: String::new() }
    }

    #[track_caller]
    pub fn ends(mut self, status: i32, text: &str) {
        let shown = self.read();
        assert!(
            shown.contains(text) && !shown.ends_with(PROMPT),
            "expected {text:?}, found:\n{shown}"
        );
        assert_eq!(self.program.wait().unwrap().code(), Some(status), "{shown}");
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        let _ = self.program.kill();
        let _ = self.program.wait();
    }
}
