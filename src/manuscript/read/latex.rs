//! LaTeX, read as text with commands in it. Macros are not expanded.

use std::ops::Range;

use super::{Comment, Heading, OTHER, Reader, UNSEEN, environment, group_separator};

const HEADINGS: [&str; 7] =
    ["part", "chapter", "section", "subsection", "subsubsection", "paragraph", "subparagraph"];

/// Commands that only dress the text that follows.
const STYLES: [&str; 17] = [
    "textbf",
    "textit",
    "textsc",
    "textsf",
    "textrm",
    "textsl",
    "emph",
    "underline",
    "mbox",
    "bf",
    "it",
    "em",
    "sc",
    "bfseries",
    "itshape",
    "noindent",
    "num",
];

/// Commands whose arguments are names, code or lengths.
const NOT_PROSE: [&str; 34] = [
    "label",
    "ref",
    "eqref",
    "pageref",
    "autoref",
    "cref",
    "Cref",
    "cite",
    "citep",
    "citet",
    "index",
    "url",
    "texttt",
    "includegraphics",
    "includesvg",
    "input",
    "include",
    "usepackage",
    "hspace",
    "vspace",
    "rule",
    "setlength",
    "addtolength",
    "setcounter",
    "addtocounter",
    "newcommand",
    "renewcommand",
    "providecommand",
    "newenvironment",
    "cline",
    "cmidrule",
    "color",
    "bibitem",
    "end",
];

/// Commands of which only the last argument is prose, with how many come before it.
const PROSE_LAST: [(&str, usize); 8] = [
    ("href", 1),
    ("textcolor", 1),
    ("multicolumn", 2),
    ("multirow", 2),
    ("parbox", 1),
    ("raisebox", 1),
    ("scalebox", 1),
    ("resizebox", 2),
];

const NOT_TEXT: [&str; 9] = [
    "verbatim",
    "Verbatim",
    "lstlisting",
    "minted",
    "alltt",
    "comment",
    "tikzpicture",
    "picture",
    "asy",
];

/// An argument runs no further than this, which bounds the search for its end.
const LONGEST_ARGUMENT: usize = 5_000;

pub fn read(reader: &mut Reader) {
    let text = reader.text;
    let opens_line = |&at: &usize| text[..at].trim_end_matches([' ', '\t']).ends_with(['\n', '}']);
    let preamble = text.match_indices("\\begin{document}").map(|(at, _)| at).find(opens_line);
    let mut at = reader.mask(0..preamble.unwrap_or(0), UNSEEN);
    while let Some(c) = text[at..].chars().next() {
        let special = group_separator(text, at).or_else(|| match c {
            '%' => Some(comment(reader, at)),
            '$' if text[at + 1..].starts_with('$') => Some(reader.formula(at..at + 2, "$$")),
            '$' => Some(reader.formula(at..at + 1, "$")),
            '\\' => reader.backslash_formula(at).or_else(|| Some(command(reader, at))),
            '{' | '}' => Some(reader.mask(at..at + 1, UNSEEN)),
            '&' => Some(reader.mask(at..at + 1, OTHER)),
            '~' => Some(reader.rewrite(at..at + 1, " ")),
            _ => reader.url(at),
        });
        at = special.unwrap_or(at + c.len_utf8());
    }
}

fn comment(reader: &mut Reader, at: usize) -> usize {
    let end = at + reader.text[at..reader.line_end(at)].trim_end().len();
    reader.layout.comments.push(Comment { outer: at..end, inner: at + 1..end });
    reader.mask(at..end, UNSEEN)
}

fn command(reader: &mut Reader, at: usize) -> usize {
    let text = reader.text;
    let length = text[at + 1..].bytes().take_while(u8::is_ascii_alphabetic).count();
    let (name, mut end) = (&text[at + 1..at + 1 + length], at + 1 + length);
    if name.is_empty() {
        return match text[end..].chars().next() {
            Some('\\') => reader.mask(at..arguments(text, end + 1, 0), OTHER),
            Some(',' | ';' | ':' | ' ') => reader.rewrite(at..end + 1, " "),
            Some('%' | '$' | '&' | '#' | '_' | '{' | '}') => reader.mask(at..end, UNSEEN) + 1,
            Some(accent) if accent.is_ascii() => reader.mask(at..end + 1, UNSEEN),
            _ => reader.mask(at..end, UNSEEN),
        };
    }
    end += usize::from(text[end..].starts_with('*'));
    let through = |closer: &str| text[end..].find(closer).map(|length| end + length + closer.len());
    if let Some(level) = HEADINGS.iter().position(|heading| *heading == name) {
        let range = at..arguments(text, end, 1);
        reader.layout.headings.push(Heading { range, level: level as u8 });
        return reader.mask(at..arguments(text, end, 0), UNSEEN);
    }
    let end = match name {
        "answer" | "Answer" => return reader.rewrite(at..end, "Answer:"),
        "ldots" | "dots" => return reader.rewrite(at..end, "…"),
        "textsuperscript" if text[end..].starts_with(['{']) => return reader.rewrite(at..end, "^"),
        _ if STYLES.contains(&name) => return reader.mask(at..end, UNSEEN),
        "label" | "index" => return reader.mask(at..arguments(text, end, 1), UNSEEN),
        "end" if text[end..].starts_with("{document}") => {
            return reader.mask(at..text.len(), UNSEEN);
        }
        "begin" => match environment(&text[at..]) {
            Some("answer") => return reader.rewrite(at..arguments(text, end, 1), "Answer: "),
            Some(name) if NOT_TEXT.contains(&name.trim_end_matches('*')) => {
                through(&format!("\\end{{{name}}}"))
                    .unwrap_or_else(|| swallows(reader, at..arguments(text, end, 1)))
            }
            _ => arguments(text, end, usize::MAX),
        },
        "iffalse" => match through("\\fi") {
            Some(fi) => text[end..fi].find("\\else").map_or(fi, |length| end + length),
            None => swallows(reader, at..end),
        },
        "verb" | "lstinline" => {
            let mut code = text[end..].char_indices();
            let fence = code.next().map(|(_, c)| if c == '{' { '}' } else { c });
            code.find(|&(_, c)| Some(c) == fence || c == '\n')
                .map_or(text.len(), |(i, c)| end + i + c.len_utf8())
        }
        "def" => {
            arguments(text, text[end..].find(['{', '\n']).map_or(end, |length| end + length), 1)
        }
        "item" if text[end..].starts_with("[Answer") => end + 1,
        "item" => arguments(text, end, 0),
        _ if NOT_PROSE.contains(&name) => arguments(text, end, usize::MAX),
        _ => PROSE_LAST
            .iter()
            .find(|(known, _)| *known == name)
            .map_or(end, |(_, count)| arguments(text, end, *count)),
    };
    reader.mask(at..end, OTHER)
}

/// Reports an opener that hides all the rest of the file.
fn swallows(reader: &mut Reader, opener: Range<usize>) -> usize {
    reader.unclosed(opener);
    reader.text.len()
}

/// The position after up to `most` arguments in braces, and any optional ones before or among them.
fn arguments(text: &str, mut at: usize, mut most: usize) -> usize {
    loop {
        let closer = match text.as_bytes().get(at) {
            Some(b'[') => b']',
            Some(b'{') if most > 0 => b'}',
            _ => return at,
        };
        let mut depth = 0;
        let length = text[at + 1..].bytes().take(LONGEST_ARGUMENT).position(|byte| {
            let closes = byte == closer && depth == 0;
            depth += i32::from(byte == b'{') - i32::from(byte == b'}');
            closes
        });
        let Some(length) = length else { return at };
        most -= usize::from(closer == b'}');
        at += length + 2;
    }
}
