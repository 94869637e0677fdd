//! Finds formulas, and tells their delimiters from dollar signs and escaped brackets.

use std::ops::Range;

use itertools::Itertools;

use super::Dialect;
use super::inline::Inline;
use super::lines::run;
use super::mark::Kind;

const ENVIRONMENTS: &str = "align alignat aligned displaymath eqnarray equation flalign gather \
    gathered IEEEeqnarray math multline split array cases matrix pmatrix bmatrix vmatrix";
const DEFINERS: &str = "newcommand renewcommand providecommand DeclareMathOperator def let";
/// How many dollars a formula may hold in its braces, as in `\text{if $x$}`.
const MOST_INNER_DOLLARS: usize = 16;

/// Whether a text starts with maths that needs no delimiters.
pub fn opens(text: &str) -> bool {
    environment(text).is_some() || is_definition(text)
}

fn environment(text: &str) -> Option<&str> {
    let rest = text.strip_prefix("\\begin{")?;
    let (name, after) = rest.split_at(run(rest, |c| c.is_ascii_alphabetic() || c == '*'));
    let is_maths = ENVIRONMENTS.split(' ').contains(&name.strip_suffix('*').unwrap_or(name));
    (is_maths && after.starts_with('}')).then_some(name)
}

fn is_definition(text: &str) -> bool {
    text.strip_prefix('\\').is_some_and(|rest| {
        let (name, after) = rest.split_at(run(rest, |c| c.is_ascii_alphabetic()));
        DEFINERS.split(' ').contains(&name)
            && after.trim_start_matches(['*', ' ']).starts_with(['{', '\\'])
    })
}

impl Inline<'_> {
    pub fn formula(&mut self, inner: Range<usize>, display: bool, outer: Range<usize>) -> usize {
        let mut tex = Vec::new();
        for mut line in self.lines(inner) {
            while let Some(at) = self.text[line.clone()]
                .find("\\\\$")
                .filter(|at| is_escaped_twice(&self.text[line.start + at..]))
            {
                tex.push(line.start..line.start + at);
                line.start += at + 1;
            }
            tex.push(line);
        }
        self.add(Kind::Formula { tex, display }, outer)
    }

    pub fn unclosed(&mut self, opener: Range<usize>) -> usize {
        self.add(Kind::unclosed(&self.text[opener.clone()]), opener)
    }

    /// Tells maths from money: `$5 or $10` is prose, while `$5-x$` is a formula.
    pub fn dollar(&mut self, at: usize) -> Option<usize> {
        let rest = &self.text[at + 1..];
        if rest.starts_with('$') {
            return Some(self.double_dollar(at));
        }
        if rest.starts_with('`')
            && let Some(close) = self.find("`", at + 2).filter(|&close| close < self.reach(at))
            && self.text[close + 1..].starts_with('$')
        {
            return Some(self.formula(at + 2..close, false, at..close + 2));
        }
        if let Some(close) = self.closing_dollar(at) {
            return Some(self.formula(at + 1..close, false, at..close + 1));
        }
        let is_meant = !is_money(rest) && !self.text[..at].ends_with(|c: char| c.is_ascii_digit());
        is_meant.then(|| self.unclosed(at..at + 1))
    }

    fn double_dollar(&mut self, at: usize) -> usize {
        let dollars = run(&self.text[at..], |c| c == '$');
        if dollars > 2 {
            return at + dollars;
        }
        match self.find("$$", at + 2).filter(|&close| close < self.reach(at)) {
            Some(close) => self.formula(at + 2..close, true, at..close + 2),
            None => self.unclosed(at..at + 2),
        }
    }

    fn closing_dollar(&mut self, at: usize) -> Option<usize> {
        let rest = &self.text[at + 1..self.reach(at).max(at + 1)];
        let length = dollar_outside_braces(rest)?;
        let (inner, after) = (&rest[..length], &rest[length + 1..]);
        let is_padded = inner.starts_with(char::is_whitespace);
        let is_price = is_money(rest) && !inner.contains(['\\', '=']);
        let leads = if is_price { "(*_[/" } else { "(" };
        let opens_another = inner.ends_with(|c: char| c.is_whitespace() || leads.contains(c))
            && !is_padded
            && after.starts_with(|c: char| c.is_alphanumeric() || "\\$`".contains(c));
        let prices_another = after
            .strip_prefix('.')
            .filter(|_| inner.ends_with(' '))
            .unwrap_or(after)
            .starts_with(|c: char| c.is_ascii_digit());
        let leaves_cell =
            self.is_row && inner.contains(" | ") && (is_padded || inner.ends_with(' ') || is_price);
        // A price may be followed, much later, by a dollar that opens nothing either.
        let is_prose = is_price
            && (has_words(inner) || ["`", "<!--", "://"].iter().any(|sign| inner.contains(sign)));
        let strays = inner.starts_with([')', ',']) && inner.len() > 1 || self.leaves_item(inner);
        (!(opens_another || prices_another || leaves_cell || is_prose || strays))
            .then_some(at + 1 + length)
    }

    /// Reads a formula between backslashed brackets, an environment or a macro's definition.
    pub fn backslash_maths(&mut self, at: usize) -> Option<usize> {
        let rest = &self.text[at..];
        if self.dialect == Dialect::Converted {
            return self.escaped_environment(at);
        }
        if let Some(name) = environment(rest) {
            let (opener, closer) = (format!("\\begin{{{name}}}"), format!("\\end{{{name}}}"));
            let next = self.find(&opener, at + 1).unwrap_or(usize::MAX);
            return Some(match self.find(&closer, at).filter(|&close| close < next) {
                Some(close) => {
                    self.formula(at..close + closer.len(), name != "math", at..close + closer.len())
                }
                None => self.unclosed(at..at + opener.len()),
            });
        }
        if is_definition(rest) {
            let reach = self.reach(at);
            return Some(match definition_length(&self.text[at..reach]) {
                Some(length) => self.formula(at..at + length, false, at..at + length),
                None => self.unclosed(at..at + 1 + run(&rest[1..], |c| c.is_ascii_alphabetic())),
            });
        }
        let pairs = [("\\(", "\\)"), ("\\[", "\\]"), ("\\\\(", "\\\\)"), ("\\\\[", "\\\\]")];
        let (opener, closer) = pairs.into_iter().find(|(opener, _)| rest.starts_with(opener))?;
        (!self.text[..at].ends_with('\\')).then(|| self.bracketed(at, opener, closer))?
    }

    /// MathJax sets a bare environment in a web page, which pandoc takes for text, and escapes.
    fn escaped_environment(&mut self, at: usize) -> Option<usize> {
        let closer = format!("\\end{{{}}}", environment(&self.text[at + 1..])?);
        let end = self.find(&closer, at).filter(|&close| close < self.reach(at))? + closer.len();
        let tex = self.lines(at..end).into_iter().flat_map(|line| unescaped(self.text, line, true));
        Some(self.add(Kind::Formula { tex: tex.collect(), display: true }, at..end))
    }

    fn bracketed(&mut self, at: usize, opener: &str, closer: &str) -> Option<usize> {
        let (start, display, is_doubled) =
            (at + opener.len(), opener.ends_with('['), opener.len() == 3);
        let mut next = self.find(opener, start);
        // `\\[2pt]` ends a row, and opens nothing.
        while let Some(row) = next.filter(|&next| self.text[..next].ends_with('\\')) {
            next = self.find(opener, row + opener.len());
        }
        let limit = self.reach(at).min(next.unwrap_or(usize::MAX));
        let Some(close) = self.find(closer, start).filter(|&close| close < limit) else {
            let ahead = self.text[start..limit.max(start)].lines().next().unwrap_or_default();
            let is_meant = is_doubled || ahead.trim().is_empty() || has_tex(ahead);
            return (is_meant && !self.is_plain()).then(|| self.unclosed(at..start));
        };
        let (inner, outer) = (&self.text[start..close], at..close + closer.len());
        if is_doubled {
            let tex = self
                .lines(start..close)
                .into_iter()
                .flat_map(|line| unescaped(self.text, line, false));
            return Some(self.add(Kind::Formula { tex: tex.collect(), display }, outer));
        }
        // These are also how brackets are escaped, as in `\[1\]` and `2 × \[3 + 4\]`.
        let is_sum = !display
            || inner.contains(['=', '<', '>', '^', '_'])
            || inner.starts_with(char::is_whitespace);
        let is_maths =
            has_tex(inner) || is_sum && !has_words(inner) && inner.contains(char::is_alphanumeric);
        is_maths.then(|| self.formula(start..close, display, outer))
    }
}

/// Whether what follows a dollar makes it a sign for money or a variable, and no delimiter.
fn is_money(rest: &str) -> bool {
    let number = rest.strip_prefix(['-', '.']).unwrap_or(rest);
    let after = number.trim_start_matches(|c: char| c.is_ascii_digit() || ",.".contains(c));
    let goes_on_as_maths = after.trim_start_matches(' ').starts_with(['\\', '^', '_', '{'])
        && !after.trim_start_matches(' ').starts_with("\\*")
        || after.strip_prefix(['+', '=']).is_some_and(|term| !term.starts_with('$'));
    let is_amount = number.starts_with(|c: char| c.is_ascii_digit()) && !goes_on_as_maths;
    let is_name = rest.bytes().take(3).filter(u8::is_ascii_alphabetic).count() == 3;
    is_amount
        || is_name
        || rest.chars().next().is_none_or(|c| c.is_whitespace() || "),./?\"'".contains(c))
}

/// Whether a text opens with a price whose sign is escaped for Jekyll's Markdown, and again for TeX.
fn is_escaped_twice(text: &str) -> bool {
    text.strip_prefix("\\\\$")
        .is_some_and(|rest| rest.starts_with(|c: char| c.is_ascii_digit() || c == '.'))
}

/// Whether two words stand side by side.
fn has_words(text: &str) -> bool {
    let is_word = |word: &str| word.len() > 1 && word.chars().all(char::is_alphabetic);
    text.split_whitespace()
        .map(|word| word.trim_end_matches([',', '.']))
        .tuple_windows()
        .any(|(a, b)| is_word(a) && is_word(b) && a.len() + b.len() > 5)
}

fn has_tex(text: &str) -> bool {
    text.split('\\').skip(1).any(|rest| rest.starts_with(|c: char| c.is_ascii_alphabetic()))
}

/// The first dollar outside braces, or the very first if the braces never close.
fn dollar_outside_braces(text: &str) -> Option<usize> {
    let (mut depth, mut first, mut inner) = (0, None, 0);
    let mut bytes = text.bytes().enumerate();
    while let Some((at, byte)) = bytes.next().filter(|_| inner <= MOST_INNER_DOLLARS) {
        match byte {
            b'\\' => _ = bytes.nth(is_escaped_twice(&text[at..]).into()),
            b'{' => depth += 1,
            b'}' => depth -= 1,
            b'$' if depth <= 0 => return Some(at),
            b'$' => (first, inner) = (first.or(Some(at)), inner + 1),
            _ => {}
        }
    }
    first
}

/// A definition ends with its last group, or with its line if it has none.
fn definition_length(text: &str) -> Option<usize> {
    let mut depth = 0;
    let mut bytes = text.bytes().enumerate();
    while let Some((at, byte)) = bytes.next() {
        match byte {
            b'\\' if at > 0 && is_definition(&text[at..]) => return (depth == 0).then_some(at),
            b'\\' => _ = bytes.next(),
            b'{' => depth += 1,
            b'}' if depth == 1 && !text[at + 1..].trim_start().starts_with(['{', '[']) => {
                return Some(at + 1);
            }
            b'}' => depth -= 1,
            b'\r' | b'\n' if depth == 0 && !text[..at].ends_with(['}', ']', '\r']) => {
                return Some(at);
            }
            _ => {}
        }
    }
    (depth == 0).then_some(text.trim_end().len())
}

/// A line of TeX without the backslashes that only got it past Markdown. pandoc escapes all
/// signs, but mdBook's authors only those that they must.
fn unescaped(text: &str, line: Range<usize>, is_thorough: bool) -> Vec<Range<usize>> {
    let (mut pieces, mut start, mut at) = (Vec::new(), line.start, line.start);
    while let Some(length) = text[at..line.end].find('\\') {
        at += length;
        let backslashes = run(&text[at..line.end], |c| c == '\\');
        let spare = match (backslashes, text[at + backslashes..line.end].chars().next()) {
            (1 | 2, _) if is_thorough => 1,
            (1, Some('_' | '*')) => 1,
            (2, Some(c)) if !c.is_whitespace() => 1,
            (3.., _) => backslashes - 2,
            _ => 0,
        };
        if spare > 0 {
            pieces.push(start..at);
            start = at + spare;
        }
        at += backslashes;
    }
    pieces.push(start..line.end);
    pieces
}
