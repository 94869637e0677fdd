//! A number written in digits: `2926`, `894{,}347.98`, `.25`, `1.73\ldots`, `0.\overline{3}`.

use crate::exact::{BigInt, Decimal, Rational, ratio, whole};

/// What may part groups of three digits. The comma must come first.
const SEPARATORS: [&str; 10] =
    [",", "{,}", ",\\!", "\\,", "\\ ", "\\;", "~", "\u{a0}", "\u{2009}", "\u{202f}"];
const ELLIPSES: [&str; 5] = ["…", "...", "\\ldots", "\\dots", "\\cdots"];

/// Longer strings of digits are not read as numbers.
pub const MOST_DIGITS: usize = 10_000;

#[derive(Clone, Debug, PartialEq)]
pub struct Numeral {
    pub value: Rational,
    /// The digits before the point, as written. They are empty for a number in words.
    pub digits: String,
    /// The power of ten that the last digit stands for: −2 in 3.14.
    pub exponent: i32,
    /// Whether it was written with a decimal point, and so may have been rounded.
    pub decimal: bool,
    /// Whether an ellipsis says that more digits follow.
    pub cut: bool,
}

impl Numeral {
    pub fn spelled(value: u64) -> Self {
        Self { value: whole(value), digits: String::new(), exponent: 0, decimal: false, cut: false }
    }

    pub fn is_spelled(&self) -> bool {
        self.digits.is_empty() && !self.decimal
    }

    /// Whether it has leading zeros.
    pub fn is_padded(&self) -> bool {
        self.digits.len() > 1 && self.digits.starts_with('0')
    }

    /// The numeral times a power of ten, as in "2.5 million".
    pub fn scaled(self, power: i32) -> Self {
        Self { value: self.value * whole(10).pow(power), exponent: self.exponent + power, ..self }
    }

    /// Reads the numeral that starts at `at`, and gives the position after it. In a `list`, a bare
    /// comma parts numbers and not groups of digits.
    pub fn read(text: &str, at: usize, list: bool) -> Option<(Self, usize)> {
        let digits_at =
            |at: usize| &text[at..at + text[at..].bytes().take_while(u8::is_ascii_digit).count()];
        let mut digits = digits_at(at).to_owned();
        let mut end = at + digits.len();

        let follows_comma = text[..at]
            .strip_suffix(',')
            .is_some_and(|before| before.ends_with(|c: char| c.is_ascii_digit()));
        let may_group = (1..=3).contains(&digits.len()) && !digits.starts_with('0');
        for separator in SEPARATORS.into_iter().filter(|_| may_group) {
            let (mut groups, mut next) = (Vec::new(), end);
            while text[next..].starts_with(separator)
                && !digits_at(next + separator.len()).is_empty()
            {
                groups.push(digits_at(next + separator.len()));
                next += separator.len() + groups[groups.len() - 1].len();
                if separator == "," && follows_comma {
                    break;
                }
            }
            let listed =
                separator == "," && (follows_comma || list && !text[end..].starts_with(",0"));
            if !groups.is_empty() && !listed && groups.iter().all(|group| group.len() == 3) {
                digits.extend(groups);
                end = next;
                break;
            }
        }

        let (mut places, mut period) = (String::new(), "");
        if text[end..].starts_with('.') {
            let mut next = end + 1 + digits_at(end + 1).len();
            places += digits_at(end + 1);
            while !places.is_empty()
                && text[next..].starts_with("\\,")
                && !digits_at(next + 2).is_empty()
            {
                places += digits_at(next + 2);
                next += 2 + digits_at(next + 2).len();
            }
            if let Some((repeating, length)) = recurring(&text[next..]) {
                (period, next) = (repeating, next + length);
            }
            if next > end + 1 {
                end = next;
            }
        }
        if end == at || digits.len() + places.len() + period.len() > MOST_DIGITS {
            return None;
        }

        let shown: Decimal = format!("0{digits}.{places}").parse().ok()?;
        let mut numeral = Self {
            value: shown.value(),
            digits,
            exponent: -(shown.places() as i32),
            decimal: !places.is_empty() && period.is_empty(),
            cut: false,
        };
        if !period.is_empty() {
            let nines = BigInt::from(10).pow(period.len() as u32) - 1;
            numeral.value +=
                ratio(period.parse::<BigInt>().ok()?, nines) * whole(10).pow(numeral.exponent);
            numeral.digits.insert_str(0, if numeral.digits.is_empty() { "0" } else { "" });
        }
        let rest = text[end..]
            .strip_prefix(' ')
            .filter(|rest| rest.starts_with('\\'))
            .unwrap_or(&text[end..]);
        if let Some(rest) =
            ELLIPSES.iter().find_map(|dots| rest.strip_prefix(dots)).filter(|_| numeral.decimal)
        {
            (numeral.cut, end) = (true, text.len() - rest.len());
        }
        Some((numeral, end))
    }
}

/// The digits of `\overline{142857}` or `\dot6`, and the length of that notation.
fn recurring(text: &str) -> Option<(&str, usize)> {
    let rest = ["\\overline", "\\bar", "\\dot"]
        .iter()
        .find_map(|mark| text.strip_prefix(mark))?
        .trim_start_matches(' ');
    let (digits, after) = match rest.strip_prefix('{') {
        Some(braced) => {
            let (digits, after) = braced.split_at(braced.find(|c: char| !c.is_ascii_digit())?);
            (digits, after.strip_prefix('}')?)
        }
        None => rest.split_at_checked(1)?,
    };
    let plain = !digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit());
    plain.then_some((digits, text.len() - after.len()))
}

pub fn vulgar_fraction(symbol: char) -> Option<Rational> {
    let families = [
        (2, "½"),
        (3, "⅓⅔"),
        (4, "¼ ¾"),
        (5, "⅕⅖⅗⅘"),
        (6, "⅙   ⅚"),
        (7, "⅐"),
        (8, "⅛ ⅜ ⅝ ⅞"),
        (9, "⅑"),
    ];
    families.into_iter().filter(|_| !symbol.is_ascii()).find_map(|(bottom, family)| {
        family.chars().position(|c| c == symbol).map(|i| ratio(i + 1, bottom))
    })
}
