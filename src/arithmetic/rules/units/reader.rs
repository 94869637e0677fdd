//! Reading amounts, and the runs of arithmetic that they stand in.

use super::amounts::{Amount, Item, Part};
use super::measures::{Base, Measure};
use super::pieces::{Piece, power};
use crate::arithmetic::sentence::is_among;
use crate::notation::{Kind, Token, scale, spelled_number};

/// In words.
const LONGEST_PHRASE: usize = 7;

/// Words that do arithmetic of their own, so that the number beside them is not the whole story.
const OPERATIONS: &str = "plus minus times twice thrice double triple half halves third thirds \
    fourths fifths sixths eighths tenths hundredths divided multiplied over squared cubed root \
    dozen dozens score gross hundred hundreds thousand thousands tens millions mod modulo \
    remainder rem base factorial choose sin cos tan log ln exp sqrt pi pm am bn negative";
/// Words that start another clause.
const CLAUSES: &str = "is are was were be so then if when where while because since but or \
    which gives give get gets has have had thus hence therefore with as we rounded roughly approximately";
/// Words that tie one number to the next, as in "2 bags of 5".
const TIES: &str = "of at and by for per from less than";

struct Reader<'p, 'a> {
    pieces: &'p [Piece<'a>],
    at: usize,
    /// Whether `s` is a shilling.
    old_money: bool,
}

/// Calls `found` with each stretch of amounts and signs.
pub fn runs<'a>(pieces: &[Piece<'a>], mut found: impl FnMut(&[Item<'a>])) {
    let old_money = pieces.iter().any(|piece| {
        piece.text == "£" || piece.text.starts_with("shilling") || piece.text == "d" && piece.glued
    });
    let mut reader = Reader { pieces, at: 0, old_money };
    let mut run = Vec::new();
    while let Some(piece) = reader.peek(0) {
        let unknown = || Item::Sign(Token { kind: Kind::Unknown, ..piece.token.clone() });
        let start = reader.at;
        let mut ends = false;
        if reader.is_times(0) && !run.is_empty() {
            run.push(Item::Sign(Token { kind: Kind::Sign('×'), ..piece.token.clone() }));
            reader.at += 1;
        } else if let Some(mut amount) = reader.amount() {
            if run.is_empty() && is_governed(&pieces[..start]) {
                run.push(unknown());
            }
            let (goes_on, is_sound) = reader.phrase(&mut amount);
            run.push(Item::Amount(amount));
            run.extend((!is_sound).then(unknown));
            ends = !goes_on;
        } else {
            reader.at += 1;
            ends = piece.is_word() || piece.token.kind == Kind::Break;
            let follows_word = start > 0 && pieces[start - 1].is_word();
            let dangles = piece.token.kind.is_operator() || piece.glued && follows_word;
            let opens = piece.is('(') && is_governed(&pieces[..start]);
            let is_relation = piece.token.kind.is_relation();
            if !ends && run.is_empty() && (dangles || opens) && !is_relation
                || piece.is_word() && (piece.glued || is_among(piece.text, OPERATIONS))
            {
                run.push(unknown());
            }
            run.extend((!ends).then(|| Item::Sign(piece.token.clone())));
        }
        if ends {
            found(&run);
            run.clear();
        }
    }
    found(&run);
}

/// Whether what comes before a number works on it, as "half of" does.
fn is_governed(before: &[Piece]) -> bool {
    let [earlier @ .., last] = before else { return false };
    let is_count = |piece: &Piece| {
        piece.token.kind.is_number()
            || is_among(piece.text, OPERATIONS)
            || is_among(piece.text, "% ) } quarter fifth tenth square cube average mean")
            || spelled_number(piece.text).is_some()
    };
    let near = earlier.iter().rev().take(2).take_while(|piece| piece.token.kind != Kind::Break);
    let is_letter = last.text.len() == 1 && !is_among(last.text, "a i s");
    last.is_word()
        && (is_letter
            || is_among(last.text, OPERATIONS)
            || is_among(last.text, TIES) && near.into_iter().any(is_count))
}

impl<'p, 'a> Reader<'p, 'a> {
    fn peek(&self, ahead: usize) -> Option<&'p Piece<'a>> {
        self.pieces.get(self.at + ahead)
    }

    fn take(&mut self, test: impl Fn(&Piece) -> bool) -> Option<&'p Piece<'a>> {
        self.peek(0).filter(|piece| test(piece)).inspect(|_| self.at += 1)
    }

    fn opens_operand(&self, ahead: usize) -> bool {
        self.peek(ahead).is_some_and(|next| next.token.kind.starts_operand() || next.is_currency())
    }

    fn is_times(&self, ahead: usize) -> bool {
        self.peek(ahead).is_some_and(|piece| piece.is_word() && is_among(piece.text, "x"))
            && self.opens_operand(ahead + 1)
    }

    /// Whether the arithmetic goes on here.
    fn operates(&self, ahead: usize) -> bool {
        let goes_on = |next: &Piece| next.token.kind.is_operator() || next.token.kind.nesting() < 0;
        self.is_times(ahead) || self.peek(ahead).is_some_and(goes_on)
    }

    fn amount(&mut self) -> Option<Amount<'a>> {
        let start = self.peek(0)?.token.range.start;
        let mut parts = vec![self.part()?];
        loop {
            let (back, last) = (self.at, &parts[parts.len() - 1]);
            self.take(|piece| piece.text == "," || piece.text == "and");
            let is_smaller = |next: &Part| {
                let pair = last.measure.zip(next.measure).filter(|_| next.power == last.power);
                pair.is_some_and(|(a, b)| a.base == b.base && b.size() < a.size())
            };
            let Some(next) = self.part().filter(is_smaller) else {
                self.at = back;
                break;
            };
            parts.push(next);
        }
        let range = start..self.pieces[self.at - 1].token.range.end;
        Some(Amount { parts, per: Vec::new(), is_rate: false, words: Vec::new(), range })
    }

    fn part(&mut self) -> Option<Part<'a>> {
        let back = self.at;
        let currency = self.take(|piece| piece.is_currency());
        let Some(number) = self.number() else {
            self.at = back;
            return None;
        };
        let name = currency.map_or("", |sign| sign.text);
        let measure = Measure::named(name);
        let mut part = Part { number, measure, power: 1, name, may_be_variable: false };
        let back = self.at;
        if currency.is_none() && self.unit(&mut part).is_none() {
            self.at = back;
        }
        Some(part)
    }

    /// With any fraction, and any "million" or "%".
    fn number(&mut self) -> Option<Vec<Token>> {
        let mut number = vec![self.take(|piece| piece.token.kind.is_number())?.token.clone()];
        let vulgar = self.take(|piece| matches!(piece.token.kind, Kind::Vulgar(_)));
        number.extend(vulgar.map(|piece| piece.token.clone()));
        if let [top, stroke, bottom, ..] = &self.pieces[self.at..]
            && let (Kind::Numeral(a), Kind::Numeral(b)) = (&top.token.kind, &bottom.token.kind)
            && stroke.is('/')
            && bottom.glued
            && a.value < b.value
        {
            let range = top.token.range.start..bottom.token.range.end;
            let kind = Kind::Vulgar(&a.value / &b.value);
            number.push(Token { kind, range, ..top.token.clone() });
            self.at += 3;
        }
        let (kind, length) = match self.peek(0).map_or("", |piece| piece.text) {
            "%" | "percent" => (Kind::Sign('%'), 1),
            "per" if self.peek(1).is_some_and(|next| next.text == "cent") => (Kind::Sign('%'), 2),
            word => match scale(word) {
                Some(power) => (Kind::Scale(power), 1),
                None => return Some(number),
            },
        };
        self.at += length;
        number.push(Token { kind, ..self.pieces[self.at - 1].token.clone() });
        Some(number)
    }

    fn unit(&mut self, part: &mut Part<'a>) -> Option<()> {
        let prefix = self.take(|piece| is_among(piece.text, "square sq cubic"));
        if prefix.is_some() {
            self.take(|piece| piece.text == ".");
        }
        let word = self.take(|piece| piece.is_word())?;
        let named = if self.old_money { Measure::in_old_money } else { Measure::named };
        let is_new_pence = word.text == "pence" && !self.nearby("shilling");
        let is_weight = word.text.starts_with("pound") && !self.nearby("shilling");
        let measure = if is_new_pence || is_weight { Measure::named } else { named }(word.text)?;
        let is_preposition = word.text == "in"
            && !self.operates(0)
            && (self.opens_operand(0) || self.peek(0).is_some_and(Piece::is_word));
        if is_preposition || word.is_currency() && self.opens_operand(0) {
            return None;
        }
        let raised = self.take(|piece| piece.is_word() && power(piece.text).is_some());
        let is_dotted = word.text.len() <= 3
            && self.peek(0).is_some_and(|next| next.text == ".")
            && (self.operates(1) || self.opens_operand(1) && self.has_unit(2, measure));
        self.at += usize::from(is_dotted);
        part.power = match prefix {
            Some(prefix) => 2 + i32::from(prefix.text == "cubic"),
            None => raised.and_then(|piece| power(piece.text)).unwrap_or(1),
        };
        part.may_be_variable = word.glued && word.text.len() == 1 && !is_dotted;
        (part.measure, part.name) = (Some(measure), word.text);
        Some(())
    }

    fn nearby(&self, word: &str) -> bool {
        let around = self.pieces[self.at.saturating_sub(20)..].iter().take(40);
        around.into_iter().any(|piece| piece.text.starts_with(word))
    }

    /// Whether a smaller unit of the same kind comes next, so that a dot has not ended the sentence.
    fn has_unit(&self, ahead: usize, larger: &Measure) -> bool {
        let word = (ahead..ahead + 4).filter_map(|i| self.peek(i)).find(|piece| piece.is_word());
        let named =
            if larger.base == Base::Sterling { Measure::in_old_money } else { Measure::named };
        let next = word.and_then(|word| named(word.text));
        next.is_some_and(|next| next.base == larger.base && next.size() < larger.size())
    }

    /// Reads the words after an amount. Says whether the run goes on after them, and whether they
    /// leave the number as it is.
    fn phrase(&mut self, amount: &mut Amount<'a>) -> (bool, bool) {
        let (mut is_sound, mut is_short) = (true, true);
        while let Some(piece) = self.peek(0).filter(|_| !self.is_times(0)) {
            let next = self.peek(1).filter(|next| next.is_word() && !next.is_currency());
            let is_per = (piece.is('/') || piece.text == "per") && next.is_some();
            if !is_per && (!piece.is_word() || piece.is_currency()) {
                break;
            }
            let place = amount.words.len();
            let is_article = is_among(piece.text, "a an each every") && place <= 1;
            let measure = next.and_then(|next| Measure::named(next.text));
            if is_short && (is_per || is_article && measure.is_some()) {
                let raised = self.peek(2).filter(|p| p.is_word()).and_then(|p| power(p.text));
                amount.per.extend(measure.map(|measure| (measure, raised.unwrap_or(1))));
                amount.is_rate = true;
                // "25 per hundred" is a share, and no rate.
                let is_noun =
                    |word: &str| word.len() > 1 && !is_among(word, "hundred thousand million");
                is_sound &= measure.is_some() || next.is_some_and(|next| is_noun(next.text));
                self.at += 2 + usize::from(raised.is_some());
                amount.range.end = self.pieces[self.at - 1].token.range.end;
                continue;
            }
            let is_letter = piece.text.chars().count() == 1 && (place == 0 || piece.text != "a");
            let is_factor = |next: &Piece| {
                is_among(next.text, "the that as") || spelled_number(next.text).is_some()
            };
            let counts =
                piece.text == "times" && !self.opens_operand(1) && !next.is_some_and(is_factor);
            let lasts = piece.text == "over" && place == 0 && next.is_some();
            let works = is_among(piece.text, OPERATIONS) && !counts && !lasts;
            let is_and_a_half = piece.text == "and" && next.is_some_and(|next| next.text == "a");
            if place == 0 && (piece.glued || is_letter || works) || place <= 1 && is_and_a_half {
                is_sound = false;
            }
            is_sound &= !(place == 1 && works && self.opens_operand(1));
            is_short &= place < LONGEST_PHRASE && !is_among(piece.text, CLAUSES) && !works;
            is_short &= !is_letter;
            if is_short {
                amount.words.push(piece.text);
            }
            if is_short && place == 0 && (counts || piece.text.len() > 4) {
                amount.range.end = piece.token.range.end;
            }
            self.at += 1;
        }
        let is_tied = matches!(amount.words[..], [tie] | [_, tie] if is_among(tie, "of and"));
        is_sound &= !(is_short && is_tied && self.opens_operand(0));
        let is_bare = amount.words.is_empty() && !amount.is_rate;
        // A remark in brackets may follow a result, but a bracket that touches it is a factor.
        let is_apart = self.peek(0).is_none_or(|next| !next.glued && next.is('('));
        (is_short && (self.operates(0) || is_bare && !is_apart), is_sound)
    }
}
