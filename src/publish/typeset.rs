//! Writes text and exact values, such as √2/2, in Markdown, LaTeX or Typst. Text is escaped, so
//! none of it is taken for markup.

use itertools::Itertools;

use crate::document::Markup;
use crate::exact::{Number, Rational, Real};
use crate::notation::in_groups;
use crate::puzzles::{Part, Phrase, Value};

/// Shorter numbers, such as years, are not grouped.
const LEAST_GROUPED: usize = 5;

const GREEK: &str = "\\alpha \\beta \\gamma \\delta \\varepsilon \\zeta \\eta \\theta \\iota \\kappa \\lambda \\mu \\nu \\xi o \
    \\pi \\rho \\varsigma \\sigma \\tau \\upsilon \\varphi \\chi \\psi \\omega";

/// Some text and maths, not yet in any markup.
#[derive(Clone, Debug, Default)]
pub struct Rich(Vec<TextOrMaths>);

#[derive(Clone, Debug)]
enum TextOrMaths {
    Text(String),
    /// A fraction, a root or a negative number.
    Maths(Real),
}

impl Rich {
    pub fn text(text: impl Into<String>) -> Self {
        Self(vec![TextOrMaths::Text(text.into())])
    }

    pub fn phrase(phrase: &Phrase) -> Self {
        let mut rich = Self::default();
        for part in &phrase.0 {
            match part {
                Part::Text(text) => rich.push_text(text),
                Part::Key(words) => rich.push_text(&words[0]),
                Part::Value { value, .. } => rich.push_value(value, " and ", false),
            }
        }
        rich
    }

    pub fn value(value: &Value) -> Self {
        let mut rich = Self::default();
        rich.push_value(value, ", ", false);
        rich
    }

    fn push_text(&mut self, text: &str) {
        match self.0.last_mut() {
            Some(TextOrMaths::Text(last)) => *last += text,
            _ => self.0.push(TextOrMaths::Text(text.to_owned())),
        }
    }

    fn push_value(&mut self, value: &Value, last_joint: &str, is_inner: bool) {
        match (value.members().filter(|members| !members.is_empty()), value.as_number()) {
            (Some(members), _) => {
                self.push_text(if is_inner { "(" } else { "" });
                for (i, member) in members.iter().enumerate() {
                    self.push_text(if i == 0 {
                        ""
                    } else if i + 1 == members.len() {
                        last_joint
                    } else {
                        ", "
                    });
                    self.push_value(member, ", ", true);
                }
                self.push_text(if is_inner { ")" } else { "" });
            }
            (_, Some(Number::Exact(real))) if value.to_string().contains(['/', '√']) => {
                self.0.push(TextOrMaths::Maths(real.clone()))
            }
            (_, Some(_)) if value.is_ungrouped() => {
                self.push_text(&value.to_string().replace('-', "−"))
            }
            (_, Some(_)) => self.push_text(&grouped(&value.to_string(), ",").replace('-', "−")),
            _ => self.push_text(&value.to_string()),
        }
    }

    /// About what it looks like, for measuring. A fraction is as wide as its longer part.
    pub fn as_measured(&self) -> String {
        let pieces = self.0.iter().map(|piece| match piece {
            TextOrMaths::Text(text) => text.clone(),
            TextOrMaths::Maths(real) => real
                .to_string()
                .split('/')
                .map(|part| grouped(part, ","))
                .max_by_key(String::len)
                .unwrap_or_default(),
        });
        pieces.collect()
    }

    pub fn in_markup(&self, markup: Markup) -> String {
        let mut pieces = self.0.iter().map(|piece| match (piece, markup) {
            (TextOrMaths::Text(text), Markup::Latex) => latex_text(text),
            (TextOrMaths::Text(text), Markup::Typst) => typst_string(text),
            (TextOrMaths::Text(text), _) => {
                escaped(text, |c| "\\|*_$<>[]&`~^@".contains(c).then(|| format!("\\{c}")))
            }
            (TextOrMaths::Maths(real), Markup::Latex) => {
                format!("\\ensuremath{{{}}}", formula(real, markup))
            }
            (TextOrMaths::Maths(real), _) => format!("${}$", formula(real, markup)),
        });
        match markup {
            Markup::Typst if self.0.is_empty() => typst_string(""),
            Markup::Typst => pieces.join(" + "),
            _ => pieces.collect(),
        }
    }

    /// Whether it has a fraction whose digits would be too small to read at the size of a script.
    pub fn has_long_fraction(&self) -> bool {
        let is_long =
            |real: &Real| real.to_string().split('/').nth(1).is_some_and(|bottom| bottom.len() > 3);
        self.0.iter().any(|piece| matches!(piece, TextOrMaths::Maths(real) if is_long(real)))
    }
}

fn grouped(number: &str, separator: &str) -> String {
    let start = usize::from(number.starts_with('-'));
    let end = number[start..]
        .find(|c: char| !c.is_ascii_digit())
        .map_or(number.len(), |length| start + length);
    if end - start < LEAST_GROUPED {
        return number.to_owned();
    }
    let groups = in_groups(&number[start..end], separator);
    [&number[..start], &groups, &number[end..]].concat()
}

fn formula(real: &Real, markup: Markup) -> String {
    let is_typst = markup == Markup::Typst;
    let integer =
        |n: &dyn ToString| match grouped(&n.to_string(), if is_typst { "," } else { "{,}" }) {
            digits if is_typst && digits.contains(',') => format!("\"{digits}\""),
            digits => digits,
        };
    let term = |(i, (fraction, radicands)): (usize, (Rational, Vec<Real>))| {
        let size = fraction.numer().magnitude();
        let roots = radicands.iter().map(|radicand| match formula(radicand, markup) {
            inner if is_typst => format!("sqrt({inner})"),
            inner => format!("\\sqrt{{{inner}}}"),
        });
        let top = (radicands.is_empty() || *size != 1_u32.into())
            .then(|| integer(size))
            .into_iter()
            .chain(roots)
            .join(if is_typst { " " } else { "" });
        let sign = if fraction < Rational::default() {
            "-"
        } else if i > 0 {
            "+"
        } else {
            ""
        };
        match (fraction.is_integer(), integer(fraction.denom())) {
            (true, _) => format!("{sign}{top}"),
            (_, bottom) if is_typst && bottom.len() > 3 => {
                format!("{sign}display(frac({top}, {bottom}))")
            }
            (_, bottom) if is_typst => format!("{sign}frac({top}, {bottom})"),
            (_, bottom) if bottom.len() > 3 => {
                format!("{sign}{{\\displaystyle\\frac{{{top}}}{{{bottom}}}}}")
            }
            (_, bottom) => format!("{sign}\\frac{{{top}}}{{{bottom}}}"),
        }
    };
    real.terms().into_iter().enumerate().map(term).collect()
}

/// Text on one line, with some characters replaced.
fn escaped(text: &str, escape: impl Fn(char) -> Option<String>) -> String {
    text.chars()
        .map(|c| if c.is_control() { " ".to_owned() } else { escape(c).unwrap_or(c.into()) })
        .collect()
}

fn typst_string(text: &str) -> String {
    let text = escaped(text, |c| "\\\"".contains(c).then(|| format!("\\{c}")));
    // A string gets no curly apostrophes.
    let text = text.replace('\'', "’");
    format!("\"{text}\"")
}

fn latex_text(text: &str) -> String {
    let escaped = escaped(text, |c| {
        let command = match c {
            '&' | '%' | '$' | '#' | '_' | '{' | '}' => return Some(format!("\\{c}")),
            // After the end of a row, these would be read as its options.
            '[' | '*' => return Some(format!("{{{c}}}")),
            '\\' => "\\textbackslash{}",
            '~' => "\\textasciitilde{}",
            '^' => "\\textasciicircum{}",
            '<' => "\\textless{}",
            '>' => "\\textgreater{}",
            '|' => "\\textbar{}",
            '/' => "\\slash{}",
            '√' => "\\ensuremath{\\surd}",

            '≈' => "\\ensuremath{\\approx}",
            '≤' => "\\ensuremath{\\le}",
            '≥' => "\\ensuremath{\\ge}",
            '≠' => "\\ensuremath{\\ne}",
            '×' => "\\ensuremath{\\times}",
            '…' => "\\ldots{}",
            '−' => "\\ensuremath{-}",
            '∞' => "\\ensuremath{\\infty}",
            'α'..='ω' => {
                let name = GREEK.split(' ').nth(c as usize - 'α' as usize)?;
                return Some(format!("\\ensuremath{{{name}}}"));
            }
            _ => return None,
        };
        Some(command.to_owned())
    });
    // In a formula, a bare comma would be followed by a space.
    let pieces = escaped.split(',').tuple_windows().map(|(before, after)| {
        let groups = before.ends_with(|c: char| c.is_ascii_digit())
            && after.starts_with(|c: char| c.is_ascii_digit());
        [if groups { "{,}" } else { "," }, after].concat()
    });
    (escaped.split(',').next().unwrap_or_default().to_owned() + &pieces.collect::<String>())
        .replace("--", "-{}-")
}
