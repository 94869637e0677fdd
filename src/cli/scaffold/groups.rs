//! Finds the stretches of a file that must not be cut in two, such as an environment or a `<div>`.

use std::ops::Range;

use typst_syntax::{LinkedNode, SyntaxKind};

use crate::document::{Markup, Source};

/// Something that is never closed makes no group.
pub fn of(source: &Source) -> Vec<Range<usize>> {
    let (text, mut groups) = (source.text(), Groups::default());
    match source.markup {
        Markup::Latex => groups.latex(text),
        Markup::Typst => groups.typst(text),
        Markup::Markdown | Markup::Plain => groups.markdown(text),
    }
    groups.closed
}

#[derive(Default)]
struct Groups<'a> {
    open: Vec<(&'a str, usize)>,
    closed: Vec<Range<usize>>,
}

/// The start of a text, up to the first character that fails a test.
fn run(text: &str, test: impl Fn(char) -> bool) -> &str {
    &text[..text.find(|c| !test(c)).unwrap_or(text.len())]
}

fn lines(text: &str) -> impl Iterator<Item = (usize, &str)> {
    text.split_inclusive('\n').scan(0, |at, line| {
        *at += line.len();
        Some((*at - line.len(), line))
    })
}

impl<'a> Groups<'a> {
    /// `last` is the place of a character of the closer.
    fn close(&mut self, name: &str, last: usize) {
        if let Some(i) = self.open.iter().rposition(|(open, _)| open.eq_ignore_ascii_case(name)) {
            self.closed.push(self.open.remove(i).1..last + 1);
        }
    }

    fn latex(&mut self, text: &'a str) {
        for (start, line) in lines(text) {
            let mut characters = line.char_indices();
            while let Some((i, c)) = characters.next() {
                let (at, rest) = (start + i, &line[i + c.len_utf8()..]);
                let command = run(rest, |c| c.is_ascii_alphabetic());
                let argument = rest[command.len()..].trim_start().trim_start_matches('{');
                match (c, command) {
                    ('%', _) => break,
                    ('{', _) => self.open.push(("{", at)),
                    ('}', _) => self.close("{", at),
                    ('\\', "") => _ = characters.next(),
                    ('\\', "begin") => self.open.push((run(argument, |c| c != '}'), at)),
                    ('\\', "end") => self.close(run(argument, |c| c != '}'), at),
                    ('\\', "begingroup") => self.open.push(("\\group", at)),
                    ('\\', "endgroup") => self.close("\\group", at),
                    ('\\', "fi") => self.close("\\if", at),
                    ('\\', "iff" | "ifthenelse") => {}
                    ('\\', _) if command.starts_with("if") => self.open.push(("\\if", at)),
                    _ => {}
                }
            }
        }
    }

    fn typst(&mut self, text: &str) {
        let root = typst_syntax::parse(text);
        let mut nodes = vec![LinkedNode::new(&root)];
        while let Some(node) = nodes.pop() {
            let is_compound = node.children().next().is_some();
            if is_compound && node.kind() != SyntaxKind::Markup && !node.range().is_empty() {
                self.closed.push(node.range());
            }
            nodes.extend(node.children());
        }
    }

    fn markdown(&mut self, text: &'a str) {
        let mut code: Option<&str> = None;
        for (at, line) in lines(text) {
            let bare = line.trim_start_matches([' ', '\t', '>']).trim_end();
            let mark = bare.chars().next().filter(|c| "`~:".contains(*c));
            let fence = run(bare, |c| Some(c) == mark);
            let rest = &bare[fence.len()..];
            match code {
                Some(opener) if fence.starts_with(opener) && rest.is_empty() => {
                    self.close(opener, at);
                    code = None;
                }
                Some(_) => {}
                None if fence.len() < 3 || rest.contains('`') => self.tags(at, line),
                None if mark == Some(':') && rest.is_empty() => self.close(":::", at),
                None if mark == Some(':') => self.open.push((":::", at)),
                None => {
                    self.open.push((fence, at));
                    code = Some(fence);
                }
            }
        }
    }

    fn tags(&mut self, start: usize, line: &'a str) {
        for (i, _) in line.match_indices('<') {
            let tag = &line[i + 1..];
            match run(tag.trim_start_matches('/'), |c| c.is_ascii_alphanumeric()) {
                "" => {}
                name if tag.starts_with('/') => self.close(name, start + i),
                name => self.open.push((name, start + i)),
            }
        }
    }
}
