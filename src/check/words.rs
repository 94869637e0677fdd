//! Compares the words of a question or an answer with those that were accepted. It ignores line
//! breaks, markup, letter case, quotation marks, and the way in which a number is spelt.

use std::ops::Range;

use itertools::Itertools;
use similar::{Algorithm, DiffTag, capture_diff_slices};

use crate::document::{Content, Document, Maths, Role, Shape, starting_in};

/// Past this many words from the first change to the last, all of them are reported as one change.
const MOST_COMPARED: usize = 5_000;
/// A blank in a grid or a drawing, where its width matters.
const BLANK: char = '␣';
const SINGLE_QUOTES: [char; 5] = ['‘', '’', 'ʼ', '`', '´'];
const DOUBLE_QUOTES: [char; 5] = ['“', '”', '„', '«', '»'];

/// What stands between two spaces on the page.
#[derive(Clone, Debug)]
pub struct Word {
    pub range: Range<usize>,
    pub text: String,
}

#[derive(Clone, Debug, Default)]
pub struct Passage(pub Vec<Word>);

/// Some words that differ from those that were accepted. Either side may be empty.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Rewording {
    pub range: Range<usize>,
    pub was: String,
    pub now: String,
}

impl Passage {
    /// `numbers` are in order, each with the plain form that stands for it here.
    pub fn read(
        document: &Document,
        range: &Range<usize>,
        numbers: &[(Range<usize>, String)],
        is_left_out: impl Fn(usize) -> bool,
    ) -> Self {
        let first = document.block_at(range.start).unwrap_or_default();
        let blocks = document.blocks[first..].iter().take_while(|it| it.range.start < range.end);
        let mut words = Vec::new();
        for block in blocks.filter(|block| !is_left_out(block.range.start)) {
            let own = block.range.start.max(range.start)..block.range.end.min(range.end);
            if own.start > own.end {
                continue;
            }
            if let Role::Cell { starts_row, is_spanned: false, .. } = block.role {
                let text = if starts_row { "‖" } else { "|" }.to_owned();
                words.push(Word { range: own.start..own.start, text });
            }
            let is_drawn = block.role == Role::Code || document.laid_out(block).is_some();
            let rigid = if is_drawn { vec![own.clone()] } else { grids(document, &own) };
            words.extend(words_in(document, own, numbers, &rigid));
        }
        Self(words)
    }

    pub fn text(&self) -> String {
        self.0.iter().map(|word| &word.text).join(" ")
    }

    /// Whether it says just what a text says, to the last number.
    pub fn is(&self, text: &str) -> bool {
        let [own, other] = [&*self.text(), text].map(|text| punctuated(text.trim_end_matches('.')));
        own == other
    }

    /// Where it differs from an accepted text. Any number is as good as another, since numbers are
    /// held one by one.
    pub fn rewordings(&self, accepted: &str) -> Vec<Rewording> {
        let was = accepted.split_whitespace().collect_vec();
        let now = self.0.iter().map(|word| word.text.as_str()).collect_vec();
        if was == now {
            return Vec::new();
        }
        let [(old_words, old), (new_words, new)] = [&was, &now].map(|words| shapes(words));
        let quote = |words: &[&str], owners: &[usize]| {
            owners.iter().dedup().map(|&word| words[word]).join(" ")
        };
        let rewording = |(mut old, mut new): (Range<usize>, Range<usize>)| {
            // A change that starts or ends within a word is quoted with that word on both sides.
            let splits =
                |owners: &[usize], at: usize| at > 0 && owners.get(at) == Some(&owners[at - 1]);
            while old.start.min(new.start) > 0
                && (splits(&old_words, old.start) || splits(&new_words, new.start))
            {
                (old.start, new.start) = (old.start - 1, new.start - 1);
            }
            while old.end < old_words.len()
                && new.end < new_words.len()
                && (splits(&old_words, old.end) || splits(&new_words, new.end))
            {
                (old.end, new.end) = (old.end + 1, new.end + 1);
            }
            // What is gone is reported at the word after it, or failing that at the last.
            let last = new_words.len().saturating_sub(1);
            let ends = [new.start, new.end.max(new.start + 1) - 1].map(|at| {
                new_words.get(at.min(last)).map_or(0..0, |&word| self.0[word].range.clone())
            });
            let (was, now) = (quote(&was, &old_words[old]), quote(&now, &new_words[new]));
            Rewording { range: ends[0].start..ends[1].end, was, now }
        };
        changes(&old, &new).into_iter().map(rewording).collect()
    }
}

/// The stretches of two lists that differ.
fn changes(old: &[String], new: &[String]) -> Vec<(Range<usize>, Range<usize>)> {
    let start = old.iter().zip(new).take_while(|(a, b)| a == b).count();
    let ends = old[start..].iter().rev().zip(new[start..].iter().rev());
    let end = ends.take_while(|(a, b)| a == b).count();
    if old.len().max(new.len()) - start - end > MOST_COMPARED {
        return vec![(start..old.len() - end, start..new.len() - end)];
    }
    let steps = capture_diff_slices(Algorithm::Myers, old, new).into_iter();
    let steps = steps.map(|step| step.as_tag_tuple()).filter(|step| step.0 != DiffTag::Equal);
    steps.map(|(_, old, new)| (old, new)).collect()
}

/// The tokens of some words with all numbers made alike, and the word that each is in.
fn shapes(words: &[&str]) -> (Vec<usize>, Vec<String>) {
    // The last full stop is no part of what is said.
    let plain = |(i, word): (usize, &&str)| {
        punctuated(if i + 1 == words.len() { word.strip_suffix('.').unwrap_or(word) } else { word })
    };
    let all = words.iter().enumerate().map(plain).enumerate();
    let all = all.flat_map(|(word, tokens)| tokens.into_iter().map(move |token| (word, token)));
    all.map(|(word, token)| (word, if is_number(&token) { "0".into() } else { token })).unzip()
}

pub fn is_number(token: &str) -> bool {
    token.starts_with(|c: char| c.is_ascii_digit())
}

/// The names, numbers and signs of a text, without the marks that end its clauses.
pub fn tokens(text: &str) -> Vec<String> {
    let mut tokens = punctuated(text);
    tokens.retain(|token| ![",", ".", ";", ":", "?"].contains(&&**token));
    tokens
}

/// The same with those marks. Only a lone letter keeps its case.
fn punctuated(text: &str) -> Vec<String> {
    let plain = text.replace(['\u{2060}', '\u{ad}'], "").replace('…', "...");
    let plain = plain.replace(['−', '–', '—', '‐', '‑'], "-").replace(SINGLE_QUOTES, "'");
    let plain = plain.replace(DOUBLE_QUOTES, "\"").replace("''", "\"");
    let mut tokens: Vec<String> = Vec::new();
    for mut rest in plain.split_whitespace() {
        let mut last = "";
        while let Some(first) = rest.chars().next() {
            let (token, after) = rest.split_at(token_length(rest).max(first.len_utf8()));
            match token {
                // After a digit, a quotation mark may stand for feet or inches.
                "'" | "\"" if !is_number(last) => {}
                "-" if last == "-" => {}
                _ if token.eq_ignore_ascii_case("one") => tokens.push("1".to_owned()),
                _ if token.len() == first.len_utf8() && last != "'" => {
                    tokens.push(token.to_owned())
                }
                _ => tokens.push(token.to_lowercase()),
            }
            (rest, last) = (after, token);
        }
    }
    tokens
}

/// That of the name or the number with which a text opens, such as `A4`, `0.5`, `17/7` or `39%`.
fn token_length(text: &str) -> usize {
    if !is_number(text) {
        return text.find(|c: char| !c.is_alphanumeric()).unwrap_or(text.len());
    }
    let goes_on = |(at, c): &(usize, char)| {
        c.is_ascii_digit() || "./".contains(*c) && is_number(&text[at + 1..])
    };
    let digits = text.char_indices().take_while(goes_on).count();
    digits + usize::from(text[digits..].starts_with('%'))
}

fn words_in(
    document: &Document,
    range: Range<usize>,
    numbers: &[(Range<usize>, String)],
    rigid: &[Range<usize>],
) -> Vec<Word> {
    let mut numbers = starting_in(numbers, &range, |number| number.0.start).iter().peekable();
    let (mut words, mut at): (Vec<Word>, usize) = (Vec::new(), range.start);
    while let Some(next) = document.text[at.min(range.end)..range.end].chars().next() {
        let is_silent =
            |content: &Content| !content.has_words() && !matches!(content, Content::Unknown);
        let follows_space = at == range.start || document.text[..at].ends_with(char::is_whitespace);
        while numbers.next_if(|number| number.0.start < at).is_some() {}
        let (end, text) = match numbers.next_if(|number| number.0.start == at) {
            Some((number, plain)) => (number.end, plain.clone()),
            None => match document.inset_at(at).filter(|inset| is_silent(&inset.content)) {
                Some(inset) => (inset.range.end, String::new()),
                None if next == ' ' && follows_space && super::is_in_any(rigid, at) => {
                    (at + 1, BLANK.to_string())
                }
                None if next.is_whitespace() => (at + next.len_utf8(), String::new()),
                None => (at + next.len_utf8(), next.to_string()),
            },
        };
        // A footnote's mark does not part a word from its full stop.
        match words.last_mut().filter(|last| last.range.end == at) {
            _ if text.is_empty() && next.is_whitespace() => {}
            Some(last) => {
                (last.range.end, last.text) = (end, std::mem::take(&mut last.text) + &text)
            }
            None => words.push(Word { range: at..end, text }),
        }
        at = end;
    }
    words.retain(|word| !word.text.is_empty());
    words
}

/// The arrays in the formulas of a range, in order. Each of their cells ends with a space.
fn grids(document: &Document, range: &Range<usize>) -> Vec<Range<usize>> {
    fn within(row: &[Maths]) -> Vec<Range<usize>> {
        let own = |maths: &Maths| match &maths.shape {
            Shape::Grid(..) => vec![maths.range.clone()],
            shape => shape.rows().flat_map(|row| within(row)).collect(),
        };
        row.iter().flat_map(own).collect()
    }
    let formulas = document.insets_in(range).iter().filter_map(|inset| match &inset.content {
        Content::Formula { maths, .. } => Some(within(maths)),
        _ => None,
    });
    formulas.flatten().collect()
}

/// The sentence that holds a position, or as much of it as is within `reach` bytes.
pub fn sentence(document: &Document, at: usize, reach: usize) -> Range<usize> {
    let Some(block) = document.block_at(at).map(|block| &document.blocks[block].range) else {
        return at..at;
    };
    let text = &document.text;
    let start = text.ceil_char_boundary(at.saturating_sub(reach).max(block.start));
    let end = text.floor_char_boundary((at + reach).min(block.end).max(at));
    let stops = text[start..end].match_indices(['.', '?', '!']).map(|(i, _)| start + i + 1);
    let stops = stops.filter(|&after| text[after..].starts_with(char::is_whitespace)).collect_vec();
    let (before, after) = stops.split_at(stops.partition_point(|&stop| stop <= at));
    before.last().map_or(start, |stop| *stop)..after.first().map_or(end, |stop| *stop)
}
