//! Reads the YAML or TOML with which a file opens. Of that, only the titles and the abstract are
//! printed.

use super::blocks::Blocks;
use super::inline::Inline;
use super::lines::Line;
use super::mark::Kind;
use super::settings::{self, Setting};
use crate::document::{Fault, Role};

/// The settings in the YAML or TOML with which a text opens, and where the body starts. What does
/// not parse is no front matter, and so is read with the body.
pub fn read(text: &str) -> Option<(Vec<Setting>, usize)> {
    let mut lines = std::iter::successors(Line::at(text, 0), |line| Line::at(text, line.next));
    let opener = lines.next().filter(|line| ["---", "+++"].contains(&line.text))?;
    let is_yaml = opener.text == "---";
    // Prose between two rules may happen to be valid YAML, but does not open with a key of one word.
    let first = lines.find(|line| !line.text.starts_with('#'))?;
    let (key, _) = first.text.split_once(if is_yaml { ':' } else { '=' })?;
    if key.trim_end().contains(' ') {
        return None;
    }
    let closer =
        lines.find(|line| line.indent == 0 && [opener.text, "..."].contains(&line.text))?;
    let matter = &text[opener.next..closer.start];
    let mut settings = if is_yaml { settings::yaml(matter) } else { settings::toml(matter) }?;
    for Setting { range, .. } in &mut settings {
        *range = opener.next + range.start..opener.next + range.end;
    }
    Some((settings, closer.next))
}

impl Blocks<'_> {
    /// Where the body goes on after a block of YAML, which pandoc prints nowhere. A capital, as in
    /// "Answer: 5", shows it to be prose between two rules.
    pub fn later_settings(&self, line: Line) -> Option<usize> {
        let has_key = self.text[line.next..].starts_with(|c: char| c.is_ascii_lowercase());
        let rest = (line.text == "---" && has_key).then(|| &self.text[line.start..])?;
        Some(line.start + read(rest)?.1)
    }

    /// Reads any front matter, and returns where the body starts.
    pub fn front_matter(&mut self) -> usize {
        let Some((settings, end)) = read(self.text).filter(|_| !self.is_plain()) else { return 0 };
        for key in ["title", "subtitle", "abstract"] {
            let Some(setting) = settings.iter().find(|setting| setting.key == key) else {
                continue;
            };
            let (range, text) = (setting.range.clone(), &self.text[setting.range.clone()]);
            if setting.is_encoded {
                // Its escapes would be misread as TeX's.
                self.add(Kind::fault(Fault::NotRun(format!("this {key}"))), range);
            } else if key == "title" && !text.is_empty() {
                self.add(Kind::start(Role::Heading(0)), range);
                self.title(text);
            } else {
                let Inline { dialect, targets, .. } = self.inline;
                let mut inline = Inline::new(&self.text[..range.end], dialect, targets);
                // As within an element, an indent is only layout.
                inline.open_elements = 1;
                self.marks.append(&mut Blocks::new(inline, 0).read(range.start));
            }
        }
        end
    }
}
