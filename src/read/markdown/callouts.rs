//! Reads callouts and theorems in each dialect, such as GitHub's `[!NOTE]` and MkDocs' `!!! note`.

use super::blocks::Blocks;
use super::leaves::heading_text;
use super::lines::{Line, Shape, run};
use super::mark::Kind;
use crate::document::{Piece, Role};

const KINDS: &str = "admonition algorithm answer attention axiom callout caution conjecture \
    corollary danger definition dropdown error example exercise hint hypothesis important info \
    lemma margin note problem proof proposition puzzle question remark seealso sidebar solution \
    tab-item theorem tip topic warning";

/// The kinds that Quarto knows by how their labels start.
const LABELS: [(&str, &str); 11] = [
    ("#thm-", "theorem"),
    ("#lem-", "lemma"),
    ("#cor-", "corollary"),
    ("#prp-", "proposition"),
    ("#cnj-", "conjecture"),
    ("#def-", "definition"),
    ("#exm-", "example"),
    ("#exr-", "exercise"),
    ("#sol-", "solution"),
    ("#rem-", "remark"),
    ("#alg-", "algorithm"),
];

/// The kind of callout that a class, a label or a directive's name stands for.
pub fn kind(word: &str) -> Option<&str> {
    let name = word.trim_start_matches('.');
    let prefixed = ["callout-", "prf:"].iter().find_map(|prefix| name.strip_prefix(prefix));
    let labelled = LABELS.iter().find(|(prefix, _)| word.starts_with(prefix));
    prefixed
        .or(labelled.map(|(_, kind)| *kind))
        .or_else(|| KINDS.split(' ').find(|kind| kind.eq_ignore_ascii_case(name)))
}

impl<'a> Blocks<'a> {
    /// Opens a callout on this line. The title is a slice of the text.
    pub fn callout(&mut self, line: Line, shape: Shape, kind: &str, title: Option<&str>) {
        let kind = kind.to_lowercase();
        self.add(Kind::start(Role::Opening(kind.as_str().into())), line.range());
        match title.filter(|title| !title.is_empty()) {
            Some(title) => self.title(title),
            None if kind == "answer" => self.add(Kind::Print("Answer".into()), line.range()),
            None => {}
        }
        self.add(Kind::Piece(Piece::End), line.range());
        self.open(shape, true, Some(&kind));
    }

    /// The heading that is the first thing from a position on, and where it ends.
    pub fn first_heading(&self, at: usize) -> Option<(&'a str, usize)> {
        let line = self.lines_from(at).find(|line| !line.is_blank())?;
        line.heading().map(|_| (heading_text(line), line.next))
    }

    /// Reads GitHub's `[!NOTE]` at the start of a quotation, and returns the blank that is left.
    pub fn alert(&mut self, line: Line<'a>) -> Option<Line<'a>> {
        let rest = line.text.strip_prefix("[!")?;
        let (kind, rest) = rest.split_at(run(rest, char::is_alphabetic));
        let title = rest.strip_prefix(']').filter(|_| !kind.is_empty())?;
        let title = title.strip_prefix(['+', '-']).unwrap_or(title).trim();
        self.callout(line, Shape::Quotation, kind, Some(title));
        Some(line.after(line.text.len()))
    }

    /// Reads MkDocs' `!!! note "Title"`, `??? note` or `=== "Tab"`.
    pub fn admonition(&mut self, line: Line<'a>, kept: usize) -> Option<usize> {
        let rest = ["!!!", "???", "==="].iter().find_map(|sign| line.text.strip_prefix(sign))?;
        let rest = rest.trim_start_matches(['+', '!']).trim_start();
        let (words, title) = match rest.split_once('"') {
            Some((words, title)) => (words, Some(title.strip_suffix('"')?)),
            None => (rest, None),
        };
        let is_word = |c: char| c.is_alphabetic() || " -_".contains(c);
        let (kind, title) = match words.split_whitespace().next() {
            None if line.text.starts_with('=') => ("tab", Some(title?)),
            Some(kind) if !line.text.starts_with('=') && words.chars().all(is_word) => {
                (kind, title)
            }
            _ => return None,
        };
        self.make_room(line, kept)?;
        self.callout(line, Shape::Admonition(line.indent + 4), kind, title);
        Some(line.next)
    }
}
