//! Reads the blocks between fences of backticks, tildes or colons: code, maths, divs, directives
//! and chunks.

use super::blocks::Blocks;
use super::includes::Include;
use super::lines::{Container, Line, Shape, range_in, run};
use super::links::attribute;
use super::mark::{Kind, Wrap};
use super::{callouts, edits, maths};
use crate::document::{Fault, Role};

/// The directives and chunks that hold prose, besides callouts. Between backticks, others hold code.
const PROSE: &str = "=html asis block block2 card container div epigraph exercise-end \
    exercise-start figure figure-md glossary grid grid-item grid-item-card image include \
    list-table only pull-quote solution-end solution-start subfigure tab-set table toggle";
/// The directives that hold code. Between colons, others hold prose.
const CODE: &str = "bibliography code code-block code-cell csv-table eval-rst literalinclude \
    mermaid raw sourcecode toctree";

/// What follows an opening fence: `{name attributes} argument`, or `name argument`.
struct Info<'a> {
    name: &'a str,
    /// With the name.
    attributes: &'a str,
    argument: &'a str,
    is_braced: bool,
}

impl<'a> Info<'a> {
    fn of(text: &'a str) -> Self {
        let text = text.trim_end_matches(':').trim();
        let braced = text.strip_prefix('{').and_then(|rest| {
            let is_directive = rest.split([' ', ',']).next()?.contains('}');
            if is_directive { rest.split_once('}') } else { rest.rsplit_once('}') }
        });
        let (attributes, argument) = braced.unwrap_or(text.split_at(run(text, |c| c != ' ')));
        let name = attributes.trim_start().split([' ', ',']).next().unwrap_or_default();
        Self { name, attributes, argument: argument.trim(), is_braced: braced.is_some() }
    }

    fn is_among(&self, names: &str) -> bool {
        self.is_braced && names.split(' ').any(|name| name == self.name)
    }

    fn title(&self) -> Option<&'a str> {
        if self.name == "admonish" {
            let quoted = self.argument.split('"').nth(1).filter(|_| !self.argument.contains('='));
            return attribute(self.argument, "title").or(quoted);
        }
        let named = ["title", "name"].iter().find_map(|key| attribute(self.attributes, key));
        named.or(Some(self.argument).filter(|title| !title.is_empty() && !title.starts_with('{')))
    }

    fn callout(&self) -> Option<&'a str> {
        if self.name == "admonish" {
            let is_kind = |word: &&str| word.chars().all(char::is_alphabetic);
            return self.argument.split_whitespace().next().filter(is_kind).or(Some("note"));
        }
        let unquoted = self.attributes.split('"').step_by(2);
        let known = unquoted.flat_map(|part| part.split([' ', ','])).find_map(callouts::kind);
        known.or(attribute(self.attributes, "title").map(|_| self.name.trim_matches(['.', '#'])))
    }
}

impl<'a> Blocks<'a> {
    /// Reads a fence, if this line is one.
    pub fn fence(&mut self, line: Line<'a>, kept: usize) -> Option<usize> {
        let fence = line.fence().filter(|fence| !self.is_plain() || fence.starts_with('`'))?;
        let (info, is_div) = (Info::of(&line.text[fence.len()..]), fence.starts_with(':'));
        if fence == line.text && (self.close_fence(fence, kept) || is_div) {
            return Some(line.next);
        }
        let is_raw_maths = info.is_among("=latex =tex")
            && self
                .lines_within(line.next, kept)
                .next()
                .is_some_and(|first| maths::opens(first.text));
        let is_callout =
            info.is_braced && callouts::kind(info.name).is_some() || info.name == "admonish";
        let is_prose = is_div && !info.is_among(CODE) || info.is_among(PROSE) || is_callout;
        if info.name.trim_start_matches('.') == "math" {
            Some(self.fenced_formula(line, fence, &info, kept))
        } else if is_prose || is_raw_maths {
            self.make_room(line, kept)?;
            Some(self.fenced_prose(line, fence, &info))
        } else {
            self.fenced_code(line, fence, &info, kept)
        }
    }

    /// Closes the innermost fence, if this one matches it. Any colons close a div.
    fn close_fence(&mut self, fence: &str, kept: usize) -> bool {
        let mut containers = self.containers[..kept].iter().enumerate().rev();
        let innermost = containers.find_map(|(index, container)| match &container.shape {
            Shape::Fenced(opener) => Some((index, &self.text[opener.clone()])),
            _ => None,
        });
        let matches = |opener: &str| {
            fence.starts_with(opener) || fence.starts_with(':') && opener.starts_with(':')
        };
        let Some((index, _)) = innermost.filter(|(_, opener)| matches(opener)) else {
            return false;
        };
        self.close(index + 1);
        self.leave();
        true
    }

    /// The lines before the first that is `last`, and that one if it closes the fence.
    fn body(
        &self,
        at: usize,
        kept: usize,
        fence: &str,
        is_last: impl Fn(Line) -> bool,
    ) -> (Vec<Line<'a>>, Option<Line<'a>>) {
        let mut body = Vec::new();
        for line in self.lines_within(at, kept) {
            if line.text.starts_with(fence) && is_last(line) {
                return (body, Some(line).filter(|line| line.fence() == Some(line.text)));
            }
            body.push(line);
        }
        (body, None)
    }

    fn fenced_code(
        &mut self,
        line: Line<'a>,
        fence: &str,
        info: &Info,
        kept: usize,
    ) -> Option<usize> {
        let is_plain = self.is_plain();
        let (body, closer) = self.body(line.next, kept, fence, |last| {
            is_plain || last.fence() == Some(last.text) && last.indent < line.indent + 4
        });
        if is_plain && closer.is_none() {
            return None;
        }
        self.close(kept);
        if closer.is_none() {
            self.add(Kind::unclosed(fence), range_in(self.text, fence));
        }
        let has_digit = |line: &Line| line.text.contains(|c: char| c.is_ascii_digit());
        if info.is_among("=latex =tex =typst") && body.iter().any(has_digit) {
            self.add(Kind::fault(Fault::NotRun("this raw block".into())), line.range());
        }
        if info.is_among("toctree") {
            self.toctree(&body);
        } else {
            self.show(&body, line.indent);
        }
        if info.is_braced {
            self.chunk_output(line, info, &body);
        }
        Some(closer.or(body.last().copied()).unwrap_or(line).next)
    }

    /// Follows a chunk's children, and reports a chunk that writes part of the text.
    fn chunk_output(&mut self, line: Line, info: &Info, body: &[Line]) {
        let option = |key: &str| {
            let mut options = body.iter().map_while(|line| line.text.strip_prefix("#|"));
            let below =
                options.find_map(|option| option.trim().strip_prefix(key)?.strip_prefix(':'));
            attribute(info.attributes, key)
                .or(below.map(|value| value.trim().trim_matches(['"', '\''])))
        };
        let children: Vec<_> = match option("child") {
            Some(list) if list.starts_with("c(") => {
                let list = &self.text[range_in(self.text, list).start..];
                let list = list.split([')', '\n']).next().unwrap_or_default();
                list.split(['"', '\'']).skip(1).step_by(2).collect()
            }
            child => child.into_iter().collect(),
        };
        for child in children {
            self.add(Kind::Include(Include::whole(child)), line.range());
            self.add(Kind::Gap, line.range());
        }
        if ["results", "output"].into_iter().any(|key| option(key) == Some("asis")) {
            self.add(Kind::fault(Fault::NotRun("this chunk".into())), line.range());
        }
    }

    fn fenced_formula(&mut self, line: Line<'a>, fence: &str, info: &Info, kept: usize) -> usize {
        self.close(kept);
        let (_, start) = self.options(line.next);
        let (body, closer) = self.body(start, kept, fence, |_| true);
        let Some(closer) = closer else {
            self.add(Kind::unclosed(line.text), line.range());
            return start;
        };
        let argument =
            Some(info.argument).filter(|argument| info.is_braced && !argument.is_empty());
        let argument = argument.map(|argument| range_in(self.text, argument));
        let tex = argument.into_iter().chain(body.iter().map(|line| line.range())).collect();
        self.add(Kind::Formula { tex, display: true }, line.start..closer.end());
        self.add(Kind::Gap, closer.range());
        closer.next
    }

    fn fenced_prose(&mut self, line: Line<'a>, fence: &str, info: &Info<'a>) -> usize {
        let shape = Shape::Fenced(range_in(self.text, fence));
        let (options, start) = self.options(line.next);
        if edits::hides(info.attributes) {
            self.add(Kind::Open(Wrap::Struck), line.range());
            self.containers.push(Container {
                shape,
                indents: false,
                is_hidden: true,
                callout: None,
            });
            return start;
        }
        if let Some(kind) = info.callout() {
            let heading = self.first_heading(start).filter(|_| info.title().is_none());
            self.callout(line, shape, kind, info.title().or(heading.map(|(title, _)| title)));
            return heading.map_or(start, |(_, next)| next);
        }
        match info.name {
            _ if info.argument.is_empty() || !info.is_braced => {}
            "include" => {
                self.add(Kind::Include(Include::myst(info.argument, &options)), line.range())
            }
            "figure" | "image" => {
                self.add(Kind::Open(Wrap::Description), line.range());
                self.add(Kind::Picture(info.argument.to_owned()), line.range());
                if self
                    .lines_from(start)
                    .find(|line| !line.is_blank())
                    .is_some_and(|line| line.fence().is_none())
                {
                    self.add(Kind::start(Role::Caption), line.range());
                }
            }
            "table" | "list-table" | "card" | "grid-item-card" => {
                self.add(Kind::start(Role::Caption), line.range());
                self.title(info.argument);
            }
            _ => {}
        }
        self.add(Kind::Gap, line.range());
        self.open(shape, false, None);
        start
    }

    /// A directive's options, as `:key: value` or as YAML between rules, and where they end.
    fn options(&self, at: usize) -> (Vec<(&'a str, &'a str)>, usize) {
        let option = |text: &'a str| {
            let (key, value) = text.split_once(':')?;
            let is_key =
                !key.is_empty() && key.chars().all(|c| c.is_alphabetic() || "-_".contains(c));
            is_key.then_some((key, value.trim()))
        };
        let mut lines = self.lines_from(at).peekable();
        let is_yaml = lines.next_if(|line| line.text == "---").is_some();
        let (mut options, mut end) = (Vec::new(), at);
        for line in lines {
            match option(if is_yaml {
                line.text
            } else {
                line.text.strip_prefix(':').unwrap_or("")
            }) {
                Some(option) => options.push(option),
                None if is_yaml && line.text == "---" => return (options, line.next),
                None if is_yaml && line.indent > 0 && line.fence().is_none() => {}
                None => break,
            }
            end = line.next;
        }
        if is_yaml { (Vec::new(), at) } else { (options, end) }
    }
}
