//! Cuts a block into words and stretches of notation, and gives the rules a [`Cursor`] with which
//! to match phrases such as "221 is prime".

use std::ops::Range;

use super::evaluate::number_of;
use crate::exact::BigInt;
use crate::notation::{Class, Expr, Kind, Reading, Token, is_among, outermost, parse};

/// In tokens, and in numbers.
const LONGEST_OPERAND: usize = 100;
const LONGEST_LIST: usize = 64;
/// In words.
const LONGEST_LEAD: usize = 10;

/// What may stand before a clause, and what may stand after one.
const OPENERS: &str = ". , ; : ? ! ( — \" “ that so since because then thus hence therefore but \
    and as now while whereas although though indeed clearly also yet here know however";
const CLOSERS: &str = ".|,|;|:|?|!|)|—|\"|”|and|so|since|because|but|which|while|whereas|as|too";
/// Words that make what follows them part of a longer phrase.
const HOLDING: &str = "the and nor for with without after before into onto upon above below under \
    between beyond within about mod modulo base its his her their each every another";

/// A word, a mark of punctuation, a relation's sign, or the notation between those.
pub struct WordOrNotation<'a> {
    range: Range<usize>,
    text: &'a str,
    /// Empty unless it is notation.
    tokens: &'a [Token],
}

/// `stretch` is the text that holds the runs.
pub fn pieces<'a>(
    text: &'a str,
    stretch: &Range<usize>,
    runs: &'a [Vec<Token>],
) -> Vec<WordOrNotation<'a>> {
    let (mut pieces, mut at) =
        (Vec::new(), if runs.is_empty() { stretch.end } else { stretch.start });
    for run in runs {
        let parts = |kind: &Kind| {
            matches!(kind, Kind::Worded | Kind::Break | Kind::Sign(',') | Kind::Relation(_))
        };
        let cuts = outermost(run).filter(|(_, kind)| parts(kind)).map(|(i, _)| i);
        let mut first = 0;
        for cut in cuts.chain([run.len()]) {
            let tokens = &run[std::mem::replace(&mut first, cut + 1)..cut];
            let Some(end) = tokens.iter().map(|token| token.range.end).max() else { continue };
            let start = tokens[0].range.start.max(at);
            push_words(text, at..start, &mut pieces);
            at = end.max(start);
            pieces.push(WordOrNotation { range: start..at, text: "", tokens });
        }
    }
    push_words(text, at..stretch.end.max(at), &mut pieces);
    pieces
}

fn push_words<'a>(text: &'a str, range: Range<usize>, pieces: &mut Vec<WordOrNotation<'a>>) {
    let mut rest = &text[range.clone()];
    while let Some(first) = rest.chars().next() {
        let letters = rest.find(|c: char| !c.is_alphanumeric()).unwrap_or(rest.len());
        let start = range.end - rest.len();
        let word;
        (word, rest) = rest.split_at(letters.max(first.len_utf8()));
        if !first.is_whitespace() && !"_*".contains(first) {
            pieces.push(WordOrNotation {
                range: start..start + word.len(),
                text: word,
                tokens: &[],
            });
        }
    }
}

fn is_operand(tokens: &[Token]) -> bool {
    let is_open = |token: &Token| matches!(token.kind, Kind::Letter(_) | Kind::Mod);
    (1..=LONGEST_OPERAND).contains(&tokens.len()) && !tokens.iter().any(is_open)
}

/// A method that finds nothing leaves the cursor where it was.
#[derive(Clone, Copy)]
pub struct Cursor<'a> {
    pieces: &'a [WordOrNotation<'a>],
    at: usize,
    /// Where the last claim ended.
    settled: usize,
}

impl<'a> Cursor<'a> {
    /// Tries `read` at each piece that is not part of a claim already read.
    pub fn scan(pieces: &'a [WordOrNotation<'a>], mut read: impl FnMut(&mut Self) -> Option<()>) {
        let mut cursor = Self { pieces, at: 0, settled: 0 };
        while cursor.at < pieces.len() {
            let WordOrNotation { text, tokens, .. } = &pieces[cursor.at];
            let may_open =
                if tokens.is_empty() { Class::Opening.has(text) } else { is_operand(tokens) };
            // A claim has both a number and a word, or a percentage in brackets, near its start.
            let has = |test: fn(&WordOrNotation) -> bool| {
                pieces[cursor.at..].iter().take(LONGEST_LEAD).any(test)
            };
            let is_word = |it: &WordOrNotation| {
                it.text.starts_with(|c: char| c.is_alphabetic() || c == ',')
                    || it.tokens.iter().any(|it| it.kind.is_sign("%"))
            };
            let may_open = may_open && has(is_word) && has(|it| is_operand(it.tokens));
            match may_open.then(|| cursor.attempt(&mut read)).flatten() {
                Some(()) => cursor.settled = cursor.at,
                None => cursor.at += 1,
            }
        }
    }

    pub fn attempt<T>(&mut self, read: impl FnOnce(&mut Self) -> Option<T>) -> Option<T> {
        let mut ahead = *self;
        read(&mut ahead).inspect(|_| *self = ahead)
    }

    /// Reads the first of some phrases that stands here. They are parted by `|`.
    pub fn take<'p>(&mut self, phrases: &'p str) -> Option<&'p str> {
        let first = self.pieces.get(self.at)?.text.bytes().next()?.to_ascii_lowercase();
        let mut starts = phrases
            .bytes()
            .enumerate()
            .filter(|&(at, it)| it == first && (at == 0 || phrases.as_bytes()[at - 1] == b'|'));
        let phrase = starts.find_map(|(at, _)| {
            let mut pieces = self.pieces[self.at..].iter();
            let is_next = |word| pieces.next().is_some_and(|it| it.text.eq_ignore_ascii_case(word));
            let phrase = phrases[at..].split('|').next()?;
            phrase.split(' ').all(is_next).then_some(phrase)
        })?;
        self.at += phrase.split(' ').count();
        Some(phrase)
    }

    pub fn skip(&mut self, phrases: &str) -> bool {
        self.take(phrases).is_some()
    }

    pub fn sees(mut self, phrases: &str) -> bool {
        self.skip(phrases)
    }

    /// Notation that is understood and has no variable.
    pub fn notation(&mut self) -> Option<(&'a [Token], Expr)> {
        let tokens = Some(self.pieces.get(self.at)?.tokens).filter(|tokens| is_operand(tokens))?;
        let expr = parse(tokens, Reading::Usual)?;
        self.at += 1;
        Some((tokens, expr))
    }

    /// A whole number that is not negative.
    pub fn natural(&mut self) -> Option<BigInt> {
        self.attempt(|cursor| {
            if cursor.skip("nought|nothing") {
                return Some(BigInt::ZERO);
            }
            let (tokens, expr) = cursor.notation()?;
            let is_other = |it: &Token| {
                it.kind.is_unit() || matches!(it.kind, Kind::Function(f) if !f.takes_a_list())
            };
            let is_plain = !may_be_a_label(tokens) && !tokens.iter().any(is_other);
            is_plain.then(|| number_of(&expr))??.as_integer().filter(|n| *n >= BigInt::ZERO)
        })
    }

    /// "a", "a and b" or "a, b and c". It ends with the item after "and".
    pub fn list<T>(&mut self, mut item: impl FnMut(&mut Self) -> Option<T>) -> Option<Vec<T>> {
        let mut items = vec![item(self)?];
        while items.len() < LONGEST_LIST
            && let Some((joint, next)) =
                self.attempt(|cursor| Some((cursor.take(", and|,|and")?, item(cursor)?)))
        {
            items.push(next);
            if joint != "," {
                break;
            }
        }
        Some(items)
    }

    /// The text from an earlier cursor to this one. Something must have been read.
    pub fn since(self, start: Self) -> Range<usize> {
        self.pieces[start.at].range.start..self.pieces[self.at - 1].range.end
    }

    fn behind(self, distance: usize) -> Option<&'a WordOrNotation<'a>> {
        self.pieces.get(self.at.checked_sub(distance)?)
    }

    /// Whether the piece before is one of some words, which are parted by spaces.
    pub fn follows(self, words: &str) -> bool {
        self.behind(1).is_some_and(|piece| is_among(piece.text, words))
    }

    /// The cursor before the `n =` of `n = 7`.
    pub fn before_name(self) -> Self {
        let is_named = self.follows("=") && self.behind(2).is_some_and(|p| !p.tokens.is_empty());
        Self { at: self.at - if is_named { 2 } else { 0 }, ..self }
    }

    /// Whether a clause starts here, so that what follows is not the tail of a phrase or a list.
    pub fn opens_clause(self) -> bool {
        let joints = (1..=2).take_while(|&distance| {
            self.behind(distance).is_some_and(|piece| is_among(piece.text, ", and :"))
        });
        let joints = joints.count();
        let is_item =
            |piece: &WordOrNotation| !piece.tokens.is_empty() || piece.text.chars().count() == 1;
        let in_list = joints > 0
            && self.at - joints != self.settled
            && self.behind(joints + 1).is_some_and(is_item);
        self.at == 0 || self.follows(OPENERS) && !in_list
    }

    /// Whether a word stands before this that takes no hold of it, as in "In this way".
    pub fn follows_phrase(self) -> bool {
        let is_word = |piece: &WordOrNotation| {
            piece.text.len() > 2 && piece.text.chars().all(char::is_alphabetic)
        };
        self.behind(1).is_some_and(is_word) && !self.follows(HOLDING)
    }

    /// Whether a clause ends here.
    pub fn closes_clause(mut self) -> bool {
        self.at == self.pieces.len()
            || !self.sees(". . .|, . .|, …|, etc|, and so on|and so on|and a|as much|as many")
                && self.skip(CLOSERS)
    }
}

/// Whether this may be a range, a score or a date, as 10-12 may, or a mixed number, as 61+5/7 may.
pub fn may_be_a_label(tokens: &[Token]) -> bool {
    tokens.windows(2).any(|pair| {
        pair[0].kind.is_number()
            && pair[1].kind.is_sign("+-")
            && !pair[1].in_formula
            && pair[0].touches(&pair[1])
    })
}
