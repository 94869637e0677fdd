//! Reads each dialect's way to include a file or a part of one, such as `{% include "file" %}`.

use std::ops::Range;
use std::path::{Path, PathBuf};

use itertools::Itertools;
use pulldown_cmark::{Event, Parser, Tag};

use super::blocks::Blocks;
use super::inline::Inline;
use super::lines::{Line, range_in};
use super::links::attribute;
use super::mark::{Kind, Mark};
use crate::document::{Builder, FileId, Markup, Piece};

pub struct Include {
    pub path: String,
    /// Whether the path may start from the project's folder, which is the root file's or above it.
    from_project: bool,
    /// What may be left off the path of a file that is followed only if it is Markdown.
    endings: &'static [&'static str],
    part: Extract,
}

enum Extract {
    /// Counted from 0.
    Lines(Range<usize>),
    /// What stands between two texts, or between the whole lines that hold them.
    Between { after: Option<String>, before: Option<String>, whole_lines: bool },
}

impl Include {
    /// Quarto's and knitr's.
    pub fn whole(path: &str) -> Box<Self> {
        let path = path.trim().trim_matches(['"', '\'']).to_owned();
        Box::new(Self {
            path,
            from_project: true,
            endings: &[],
            part: Extract::Lines(0..usize::MAX),
        })
    }

    /// A whole file, which may be in any markup.
    pub fn any(path: &str, endings: &'static [&'static str]) -> Box<Self> {
        Box::new(Self { endings, ..*Self::whole(path) })
    }

    /// `file`, `file:2`, `file:2:10` or `file:anchor`.
    pub fn mdbook(target: &str) -> Box<Self> {
        let (path, part) = target.trim().split_once(':').unwrap_or((target.trim(), ":"));
        let part = match part.parse::<usize>() {
            Ok(line) => Extract::Lines(line.saturating_sub(1)..line),
            Err(_) => Extract::of(part, [format!("ANCHOR: {part}"), format!("ANCHOR_END: {part}")]),
        };
        Box::new(Self { path: path.to_owned(), from_project: false, endings: &[], part })
    }

    /// `file`, `file:2`, `file:2:10` or `file:section`.
    fn mkdocs(target: &str) -> Box<Self> {
        let (path, part) =
            target.split_once(':').filter(|_| !target.contains("://")).unwrap_or((target, ":"));
        let part = Extract::of(part, [format!("[start:{part}]"), format!("[end:{part}]")]);
        Box::new(Self { path: path.to_owned(), from_project: true, endings: &[], part })
    }

    pub fn myst(path: &str, options: &[(&str, &str)]) -> Box<Self> {
        let option = |key| options.iter().find(|(name, _)| *name == key).map(|(_, value)| *value);
        let [after, before] = ["start-after", "end-before"]
            .map(|key| Some(option(key)?.trim_matches(['"', '\'']).to_owned()));
        let [start, end] = ["start-line", "end-line"].map(|key| option(key)?.parse().ok());
        let part = match start.or(end) {
            Some(_) => Extract::Lines(start.unwrap_or(0)..end.unwrap_or(usize::MAX)),
            None => Extract::Between { after, before, whole_lines: false },
        };
        Box::new(Self { path: path.to_owned(), from_project: false, endings: &[], part })
    }

    /// Where to look for the file, unless it is not Markdown.
    pub fn paths(&self, folder: &Path, page: &Builder) -> Option<Vec<PathBuf>> {
        let root = page.source(FileId::ROOT);
        let places = |path: &str| match self.from_project || path.starts_with('/') {
            true => places(path, folder, root.folder()),
            false => vec![folder.join(path)],
        };
        if self.endings.is_empty() {
            return Some(places(&self.path));
        }
        let names = self.endings.iter().map(|ending| format!("{}{ending}", self.path));
        let jekyll = format!("_includes/{}", self.path);
        let mut paths = names.chain([jekyll]).flat_map(|name| places(&name));
        let found = paths.find(|path| page.has_any(std::slice::from_ref(path)));
        let path = found.unwrap_or_else(|| folder.join(&self.path));
        (Markup::of(&path) == Some(Markup::Markdown)).then(|| vec![path])
    }

    /// The range of the file that is wanted, or the anchor that it lacks.
    pub fn part(&self, text: &str) -> Result<Range<usize>, &str> {
        match &self.part {
            Extract::Lines(lines) => {
                let offset = |count| text.split_inclusive('\n').take(count).map(str::len).sum();
                Ok(offset(lines.start)..offset(lines.end.max(lines.start)))
            }
            Extract::Between { after, before, whole_lines } => {
                let find = |anchor: &str, from: usize| {
                    let mut stretches = text[from..].split_inclusive('\n').flat_map(|line| {
                        line.match_indices(anchor).filter_map(move |(at, found)| {
                            let goes_on = line[at + found.len()..]
                                .starts_with(|c: char| c.is_alphanumeric() || "_-".contains(c));
                            if *whole_lines { (!goes_on).then_some(line) } else { Some(found) }
                        })
                    });
                    stretches.next().map(|stretch| range_in(text, stretch))
                };
                let start = match after {
                    Some(anchor) => find(anchor, 0).ok_or(anchor.as_str())?.end,
                    None => 0,
                };
                let end = before.as_ref().and_then(|anchor| find(anchor, start));
                Ok(start..end.map_or(text.len(), |end| end.start))
            }
        }
    }
}

impl Extract {
    /// Lines counted from 1, or else what stands between these anchors.
    fn of(part: &str, [after, before]: [String; 2]) -> Self {
        if !part.chars().all(|c| c.is_ascii_digit() || c == ':') {
            return Self::Between { after: Some(after), before: Some(before), whole_lines: true };
        }
        let (first, last) = part.split_once(':').unwrap_or((part, ""));
        Self::Lines(
            first.parse().unwrap_or(1_usize).saturating_sub(1)..last.parse().unwrap_or(usize::MAX),
        )
    }
}

/// Where a path may lead from a file's folder or from the project's, likeliest first.
pub fn places(path: &str, folder: &Path, root: &Path) -> Vec<PathBuf> {
    let projects = [root.to_owned(), root.join(".."), root.join("../..")];
    let from_project =
        projects.into_iter().map(|project| project.join(path.trim_start_matches('/')));
    let near = folder.join(path);
    match path.starts_with('/') {
        true => from_project.chain([near]).collect(),
        false => std::iter::once(near).chain(from_project).unique().collect(),
    }
}

/// The chapters that mdBook's `SUMMARY.md` links to.
pub fn chapters(summary: &str) -> impl Iterator<Item = Mark> {
    let links = Parser::new(summary).into_offset_iter().filter_map(|(event, range)| {
        let Event::Start(Tag::Link { dest_url, .. }) = event else { return None };
        let path = dest_url.split('#').next()?.replace("%20", " ");
        (!path.is_empty() && !path.contains(':')).then_some((path, range))
    });
    links.flat_map(|(path, range)| {
        [
            Kind::Piece(Piece::End).at(range.clone()),
            Kind::Include(Include::any(&path, &[""])).at(range),
        ]
    })
}

impl Inline<'_> {
    /// Reads `{% include "file" %}` and its kin.
    pub fn include_tag(&mut self, at: usize) -> Option<usize> {
        self.text[at..].strip_prefix("{%")?;
        let limit = self.reach(at).min(self.find("{%", at + 2).unwrap_or(usize::MAX));
        let close = self.find("%}", at + 2).filter(|&close| close < limit)?;
        let call = self.text[at + 2..close].trim_matches('-').trim();
        let (name, rest) = call.split_once(char::is_whitespace)?;
        if !["include", "include_relative", "include-markdown"].contains(&name) {
            return None;
        }
        let path = match rest.trim_start().strip_prefix(['"', '\'']) {
            Some(quoted) => quoted.split(['"', '\'']).next()?,
            None => rest.split_whitespace().next()?,
        };
        let [after, before] = ["start", "end"].map(|key| attribute(rest, key).map(str::to_owned));
        let part = Extract::Between { after, before, whole_lines: false };
        let include = Box::new(Include { part, ..*Include::any(path, &[""]) });
        Some(self.add(Kind::Include(include), at..close + 2))
    }
}

impl<'a> Blocks<'a> {
    /// Reads the entries of MyST's `{toctree}`: `file` or `Title <file>`.
    pub fn toctree(&mut self, entries: &[Line]) {
        for line in entries.iter().filter(|line| !line.text.starts_with(':')) {
            let titled = line.text.strip_suffix('>').and_then(|rest| rest.rsplit_once('<'));
            let path = titled.map_or(line.text, |(_, path)| path);
            if !["", "self", "---"].contains(&path) && !path.contains(':') {
                self.add(Kind::Include(Include::any(path, &[".md", ""])), line.range());
                self.add(Kind::Gap, line.range());
            }
        }
    }

    /// Reads MkDocs' `--8<-- "file"`, or a list of files between two such scissors.
    pub fn snippets(&mut self, line: Line<'a>, kept: usize) -> Option<usize> {
        let rest = line.text.strip_prefix("--8<--")?.trim();
        let (mut files, mut next) = (Vec::new(), line.next);
        if rest.is_empty() {
            let lines = self
                .lines_within(next, kept)
                .take_while_inclusive(|line| !line.text.starts_with("--8<--"));
            files.extend(lines.map(|line| (line.text, line)));
            next = files.pop().filter(|(last, _)| *last == line.text)?.1.next;
        } else if !rest.starts_with('[') {
            files.push((rest.strip_prefix(['"', '\''])?.strip_suffix(['"', '\''])?, line));
        }
        self.close(kept);
        for (file, line) in
            files.into_iter().filter(|(file, _)| !file.is_empty() && !file.starts_with(';'))
        {
            self.add(Kind::Include(Include::mkdocs(file)), line.range());
            self.add(Kind::Gap, line.range());
        }
        Some(next)
    }
}
