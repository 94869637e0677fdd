//! Works out the labels of a numbered list, from its depth or from options such as `[(a)]`.

use super::counters::STYLES;
use super::token::{Kind, Token, option};
use crate::read::numerals::numeral;

/// LaTeX's own, from the outermost list inwards.
const USUAL: [(&str, char, &str); 4] =
    [("", '1', "."), ("(", 'a', ")"), ("", 'i', "."), ("", 'A', ".")];
/// A label with more tokens is machinery, rather than a pattern.
const LONGEST_PATTERN: usize = 40;

pub struct Numbering {
    before: String,
    first: char,
    after: String,
}

impl Numbering {
    /// From options such as `[(a)]` or `[label=\roman*.]`, or else from the depth of the list.
    pub fn new(options: &[Token], depth: usize) -> Self {
        let named = option(options, "label").and_then(|label| {
            Self::of(label, |token| Some(STYLES.iter().find(|it| token.is(it.0))?.1))
        });
        let is_pattern =
            options.iter().filter_map(Token::character).filter(|c| c.is_alphanumeric()).count()
                == 1;
        let shown = || {
            Self::of(options, |token| {
                token.character().filter(|c| is_pattern && STYLES.iter().any(|it| it.1 == *c))
            })
        };
        named.or_else(shown).unwrap_or_else(|| {
            let (before, first, after) = USUAL[depth % USUAL.len()];
            Self { before: before.into(), first, after: after.into() }
        })
    }

    fn of(pattern: &[Token], counter: impl Fn(&Token) -> Option<char>) -> Option<Self> {
        let pattern = Some(pattern).filter(|it| it.len() <= LONGEST_PATTERN)?;
        let (at, first) =
            pattern.iter().enumerate().find_map(|(at, it)| Some((at, counter(it)?)))?;
        let text = |tokens: &[Token]| {
            tokens
                .iter()
                .filter(|it| it.kind != Kind::Char('*'))
                .filter_map(Token::character)
                .collect()
        };
        Some(Self { before: text(&pattern[..at]), first, after: text(&pattern[at + 1..]) })
    }

    pub fn label(&self, number: usize) -> String {
        let value = numeral(self.first, number);
        format!("{}{value}{}", self.before, self.after).trim().to_owned()
    }
}
