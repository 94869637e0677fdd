//! The tokens of a formula in TeX notation.

use std::ops::Range;

use super::{Function, Kind, Numeral, Relation, Token, in_argument_list, script_tokens, words};

/// Commands that stand for one character.
const SYMBOLS: [(&str, char); 39] = [
    ("times", '×'),
    ("cdot", '×'),
    ("div", '÷'),
    ("pi", 'π'),
    ("sqrt", '√'),
    ("sum", '∑'),
    ("prod", '∏'),
    ("ldots", '…'),
    ("cdots", '…'),
    ("dots", '…'),
    ("dotsb", '…'),
    ("dotsc", '…'),
    ("%", '%'),
    ("degree", '°'),
    ("lfloor", '⌊'),
    ("rfloor", '⌋'),
    ("lceil", '⌈'),
    ("rceil", '⌉'),
    ("lbrack", '['),
    ("rbrack", ']'),
    ("ne", '≠'),
    ("neq", '≠'),
    ("approx", '≈'),
    ("simeq", '≈'),
    ("doteq", '≈'),
    ("approxeq", '≈'),
    ("lt", '<'),
    ("le", '≤'),
    ("leq", '≤'),
    ("leqslant", '≤'),
    ("leqq", '≤'),
    ("gt", '>'),
    ("ge", '≥'),
    ("geq", '≥'),
    ("geqslant", '≥'),
    ("geqq", '≥'),
    ("equiv", '≡'),
    ("mid", '∣'),
    ("nmid", '∤'),
];

/// Commands that change only the look of a formula.
const LOOKS: [&str; 35] = [
    ",",
    ";",
    ":",
    "!",
    " ",
    "\n",
    "\r",
    "left",
    "right",
    "big",
    "Big",
    "bigg",
    "Bigg",
    "bigl",
    "bigr",
    "Bigl",
    "Bigr",
    "biggl",
    "biggr",
    "Biggl",
    "Biggr",
    "displaystyle",
    "textstyle",
    "limits",
    "nolimits",
    "nonumber",
    "notag",
    "boxed",
    "mathbf",
    "boldsymbol",
    "bm",
    "num",
    "hline",
    "midrule",
    "qedhere",
];
const WORDS: [&str; 7] = ["text", "textrm", "textit", "textbf", "mbox", "mathrm", "operatorname"];
const BREAKS: [&str; 9] = [
    "implies",
    "iff",
    "Rightarrow",
    "Leftrightarrow",
    "Longrightarrow",
    "Longleftrightarrow",
    "therefore",
    "land",
    "lor",
];
const GREEK: [&str; 14] = [
    "alpha", "beta", "gamma", "delta", "epsilon", "theta", "lambda", "mu", "rho", "sigma", "tau",
    "phi", "varphi", "omega",
];
const ALIGNMENTS: [&str; 10] = [
    "aligned",
    "align",
    "alignedat",
    "gathered",
    "gather",
    "split",
    "eqnarray",
    "equation",
    "multline",
    "array",
];

/// The tokens of `text[range]`. Where `comments` is set, `%` starts one.
pub fn formula_tokens(text: &str, range: Range<usize>, comments: bool) -> Vec<Token> {
    let mut lexer =
        Lexer { text: &text[..range.end], at: range.start, tokens: Vec::new(), owed: vec![0] };
    while let Some(c) = lexer.rest().chars().next() {
        if c == '%' && comments {
            lexer.at += lexer.rest().find('\n').unwrap_or(lexer.rest().len());
        } else {
            lexer.next(c);
        }
    }
    lexer.tokens
}

/// Adds what the prose after a formula says of its last number: "million", "%" or "(mod 7)".
pub fn extend_by_prose(tokens: &mut Vec<Token>, prose: &str, at: usize) {
    let rest = &prose[at..];
    if let Some(Token { kind: Kind::Numeral(last), .. }) = tokens.last_mut() {
        if let Some((power, _)) = words::scale(rest) {
            *last = last.clone().scaled(power);
        } else if words::percent(rest).is_some() {
            tokens.push(Token { kind: Kind::Sign('%'), range: at..at });
        }
    }
    if rest.starts_with(" (mod ")
        && let Some(length) = rest.bytes().take(40).position(|byte| byte == b')')
    {
        tokens.extend(modulus(prose, at..at + length + 1));
    }
}

/// The tokens of "(mod 7)" written as words.
fn modulus(text: &str, range: Range<usize>) -> [Token; 2] {
    let number = text[range.clone()].trim().trim_start_matches("(mod").trim_end_matches(')').trim();
    let numeral = Numeral::read(number, 0, false).filter(|(_, end)| *end == number.len());
    [Kind::Modulus, numeral.map_or(Kind::Unknown, |(numeral, _)| Kind::Numeral(numeral))]
        .map(|kind| Token { kind, range: range.clone() })
}

struct Lexer<'a> {
    text: &'a str,
    at: usize,
    tokens: Vec<Token>,
    /// How many arguments are awaited at each level of braces. An unbraced one is a single digit.
    owed: Vec<u8>,
}

impl<'a> Lexer<'a> {
    fn rest(&self) -> &'a str {
        &self.text[self.at..]
    }

    fn next(&mut self, c: char) {
        let start = self.at;
        if let Some(script) = script_tokens(self.text, start) {
            self.at = script[0].range.end;
            return self.tokens.extend(script);
        }
        let one_digit = c.is_ascii_digit() && self.owed.last().is_some_and(|&owed| owed > 0);
        let text = if one_digit { &self.text[..=start] } else { self.text };
        if c.is_ascii_digit() || c == '.' && !self.rest().starts_with("...") {
            if let Some((numeral, end)) = Numeral::read(text, start, in_argument_list(&self.tokens))
            {
                self.at = end;
                return self.push(Kind::Numeral(numeral), start);
            }
            self.at += self.rest().bytes().skip(1).take_while(u8::is_ascii_digit).count();
        }
        self.at += c.len_utf8();
        let kind = match c {
            '\\' => return self.command(start),
            '~' | '`' => return,
            _ if c.is_whitespace() => return,
            '&' => Kind::Gap,
            '{' if self.skip(",}") => Kind::Unknown,
            '{' | '}' | '|' | ',' => Kind::Sign(c),
            '.' if self.skip("..") => Kind::Sign('…'),
            '.' | ';' | '?' => Kind::Break,
            '^' if self.skip("\\circ") || self.skip("{\\circ}") => Kind::Sign('°'),
            '<' if self.skip("=") => Kind::Relation(Relation::AtMost),
            '>' if self.skip("=") => Kind::Relation(Relation::AtLeast),
            _ => Kind::of_symbol(c).unwrap_or(if c.is_alphabetic() {
                Kind::Letter(c.into())
            } else {
                Kind::Unknown
            }),
        };
        self.push(kind, start);
    }

    fn command(&mut self, start: usize) {
        let letters = self.rest().bytes().take_while(u8::is_ascii_alphabetic).count();
        let name =
            &self.rest()[..letters.max(self.rest().chars().next().map_or(0, char::len_utf8))];
        self.at += name.len();
        let kind = match name {
            _ if LOOKS.contains(&name) => {
                if ["left", "right"].contains(&name) {
                    self.skip(".");
                }
                return;
            }
            _ if WORDS.contains(&name) => return self.words(start),
            _ if BREAKS.contains(&name) => Kind::Break,
            _ if GREEK.contains(&name) => Kind::Letter(name.into()),
            "intertext" | "label" | "tag" | "color" | "textcolor" | "phantom" | "hphantom"
            | "vphantom" => {
                self.skip("*");
                self.braced();
                return;
            }
            "\\" | "cr" => {
                if self.rest().starts_with('[')
                    && let Some((length, _)) = self.rest().split_once(']')
                    && length.ends_with(char::is_alphabetic)
                {
                    self.at += length.len() + 1;
                }
                Kind::Row
            }
            "begin" => return self.environment(start),
            "end" => self.braced().map_or(Kind::Unknown, |_| Kind::Break),
            "hspace" => self.braced().map_or(Kind::Unknown, |_| Kind::Gap),
            "quad" | "qquad" => Kind::Gap,
            "frac" | "dfrac" | "tfrac" | "cfrac" | "nicefrac" | "sfrac" => Kind::Frac,
            "binom" | "dbinom" | "tbinom" => Kind::Binom,
            "over" => Kind::Over,
            "choose" => Kind::Choose,
            "bmod" | "mod" => Kind::Mod,
            "pmod" => Kind::Modulus,
            "lvert" | "rvert" | "vert" => Kind::Sign('|'),
            "{" => Kind::Sign('('),
            "}" => Kind::Sign(')'),
            "not" if self.skip("=") => Kind::Relation(Relation::Unequal),
            "not" if self.skip("\\equiv") => Kind::Relation(Relation::Incongruent),
            "not" if self.skip("\\mid") || self.skip("|") => {
                Kind::Relation(Relation::DoesNotDivide)
            }
            _ => {
                let symbol = SYMBOLS
                    .iter()
                    .find(|(known, _)| *known == name)
                    .and_then(|(_, c)| Kind::of_symbol(*c));
                symbol
                    .or_else(|| Function::named(name).map(Kind::Function))
                    .unwrap_or(Kind::Unknown)
            }
        };
        self.push(kind, start);
    }

    /// Rows that are lined up are read through. A matrix or the like is not understood, but the
    /// numbers in it are still numbers.
    fn environment(&mut self, start: usize) {
        let Some(name) = self.braced() else { return self.push(Kind::Unknown, start) };
        if ALIGNMENTS.contains(&name.trim_end_matches('*')) {
            if ["array", "alignedat"].contains(&name) {
                self.braced();
            }
            return self.push(Kind::Break, start);
        }
        self.push(Kind::Unknown, start);
        let closer = format!("\\end{{{name}}}");
        let (inside, after) = self.rest().split_once(&closer).unwrap_or((self.rest(), ""));
        if !inside.contains("\\begin") {
            for mut token in formula_tokens(self.text, self.at..self.at + inside.len(), false) {
                if matches!(
                    token.kind,
                    Kind::Relation(_) | Kind::Break | Kind::Gap | Kind::Row | Kind::Sign(',')
                ) {
                    token.kind = Kind::Unknown;
                }
                self.tokens.push(token);
            }
        }
        self.at = self.text.len() - after.len();
    }

    /// `\text{…}` holds a function's name, a variable's name, a number, or words that end a claim.
    fn words(&mut self, start: usize) {
        let Some(words) = self.braced() else { return self.push(Kind::Unknown, start) };
        let (end, inner) = (self.at, self.at - 1 - words.len());
        let name = words.trim_matches([' ', '~']);
        let is_name = name == words && !name.is_empty() && name.chars().all(char::is_alphabetic);
        let kind = match Function::named(name) {
            Some(function) => Kind::Function(function),
            None if name.is_empty() => return,
            None if name == "mod" => Kind::Mod,
            None if name.starts_with("(mod") => {
                return self.tokens.extend(modulus(self.text, inner..end - 1));
            }
            None if is_name && self.rest().starts_with(['(', '_']) => Kind::Letter(name.into()),
            None if self.owed.last().is_some_and(|&owed| owed > 0) => Kind::Unknown,
            None => {
                let wordy = name.contains(char::is_alphabetic)
                    || !name.contains(|c: char| c.is_ascii_digit());
                let mut inside = formula_tokens(self.text, inner..end - 1, false);
                if !wordy {
                    return self.tokens.append(&mut inside);
                }
                inside.retain(|token| matches!(token.kind, Kind::Numeral(_)));
                for token in inside {
                    self.tokens
                        .extend([Token { kind: Kind::Break, range: token.range.clone() }, token]);
                }
                Kind::Break
            }
        };
        self.push(kind, start);
    }

    /// Passes over a group in braces, if one is next, and gives what it holds.
    fn braced(&mut self) -> Option<&'a str> {
        let inside = self.rest().trim_start().strip_prefix('{')?;
        let mut depth = 1;
        let length = inside.bytes().position(|byte| {
            depth += i32::from(byte == b'{') - i32::from(byte == b'}');
            depth == 0 || depth > 8
        });
        let length = length.filter(|_| depth == 0)?;
        self.at = self.text.len() - inside.len() + length + 1;
        Some(&inside[..length])
    }

    fn skip(&mut self, expected: &str) -> bool {
        let rest = self.rest().trim_start().strip_prefix(expected);
        rest.inspect(|rest| self.at = self.text.len() - rest.len()).is_some()
    }

    fn push(&mut self, kind: Kind, start: usize) {
        let in_index = self.tokens.last().is_some_and(|last| last.kind == Kind::Sign('√'));
        let owed = self.owed.pop().unwrap_or(0);
        match kind {
            Kind::Frac | Kind::Binom => self.owed.push(2),
            Kind::Sign('^' | '_') | Kind::Modulus => self.owed.push(1),
            Kind::Sign('√') => self.owed.push(u8::from(self.text[start..].starts_with('\\'))),
            Kind::Sign('[') => self.owed.extend([if in_index { owed } else { 0 }, 0]),
            Kind::Sign('{') => self.owed.extend([owed.saturating_sub(1), 0]),
            Kind::Sign('}' | ']') => {}
            _ => self.owed.push(owed.saturating_sub(1)),
        }
        self.tokens.push(Token { kind, range: start..self.at });
    }
}
