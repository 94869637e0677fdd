//! A number written in digits: 2926, 894,347.98, .25, 1.73…

use itertools::Itertools;

use crate::document::TIGHT_COMMA;
use crate::exact::{BigInt, Decimal, Rational, ratio, whole};

/// What may part groups of three digits.
const SEPARATORS: [&str; 6] = [",", TIGHT_COMMA, "\u{a0}", "\u{2009}", "\u{202f}", " "];
const THIN_SPACES: [char; 2] = ['\u{2009}', '\u{202f}'];
const ELLIPSES: [&str; 3] = ["…", "...", "⋯"];

pub const CURRENCIES: [char; 5] = ['$', '£', '€', '¥', '₹'];

/// Longer strings of digits are not read as numbers.
const MOST_DIGITS: usize = 10_000;

#[derive(Clone, Debug, Default, PartialEq)]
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
    /// Whether its last digits recur, which makes it exact.
    pub recurs: bool,
    /// Whether bare commas part its groups of digits.
    pub is_grouped: bool,
}

/// What the surroundings say of a numeral's separators.
#[derive(Clone, Copy, Default)]
pub struct Setting {
    /// A bare comma parts numbers, and not groups of digits.
    pub in_list: bool,
    /// A full space was put there on purpose, and so may part groups of digits.
    pub in_formula: bool,
}

impl Numeral {
    pub fn spelled(value: u64) -> Self {
        Self { value: whole(value), ..Self::default() }
    }

    /// The numeral that is all of a text.
    pub fn whole(text: &str) -> Option<Self> {
        Self::read(text, 0, Setting::default())
            .filter(|(_, end)| *end == text.len())
            .map(|(numeral, _)| numeral)
    }

    pub fn is_spelled(&self) -> bool {
        self.digits.is_empty() && !self.decimal && !self.recurs
    }

    /// Whether it has leading zeros.
    pub fn is_padded(&self) -> bool {
        self.digits.len() > 1 && self.digits.starts_with('0')
    }

    /// What 1 in the last digit is worth.
    pub fn unit(&self) -> Rational {
        whole(10).pow(self.exponent)
    }

    /// Whether it is a decimal with digits enough to have been rounded, as 0.5 has not.
    pub fn may_be_rounded(&self) -> bool {
        self.decimal && &self.value / self.unit() >= whole(10)
    }

    /// The numeral times a power of ten, as in 2.5e6.
    pub fn scaled(self, power: i32) -> Self {
        Self { value: self.value * whole(10).pow(power), exponent: self.exponent + power, ..self }
    }

    /// The numeral followed for ever by these digits.
    pub fn recurring(self, period: &str) -> Option<Self> {
        let digits =
            period.len() <= MOST_DIGITS && period.bytes().all(|byte| byte.is_ascii_digit());
        let top: BigInt = period.parse().ok().filter(|_| digits)?;
        let tail = ratio(top, BigInt::from(10).pow(period.len() as u32) - 1);
        let value = tail * self.unit() + self.value;
        Some(Self { value, decimal: false, recurs: true, ..self })
    }

    /// Reads the numeral that starts at `at`, and gives the position after it.
    pub fn read(text: &str, at: usize, setting: Setting) -> Option<(Self, usize)> {
        let digits_at =
            |at: usize| &text[at..at + text[at..].bytes().take_while(u8::is_ascii_digit).count()];
        let mut digits = digits_at(at).to_owned();
        let mut end = at + digits.len();

        // The groups before it were refused, so it is one of a list.
        let follows = |separator: &str| {
            text[..at]
                .strip_suffix(separator)
                .is_some_and(|before| before.ends_with(|c: char| c.is_ascii_digit()))
        };
        let may_group = (1..=3).contains(&digits.len()) && !digits.starts_with('0');
        let allowed = |separator: &&str| {
            may_group && !follows(separator) && (*separator != " " || setting.in_formula)
        };
        for separator in SEPARATORS.into_iter().filter(allowed) {
            let (mut groups, mut next) = (Vec::new(), end);
            while text[next..].starts_with(separator)
                && !digits_at(next + separator.len()).is_empty()
            {
                groups.push(digits_at(next + separator.len()));
                next += separator.len() + groups[groups.len() - 1].len();
            }
            let listed = separator == "," && setting.in_list && !text[end..].starts_with(",0");
            if !groups.is_empty() && !listed && groups.iter().all(|group| group.len() == 3) {
                digits.extend(groups);
                end = next;
                break;
            }
        }

        let mut places = String::new();
        let mut joint = text[end..].starts_with('.').then_some(1);
        while let Some(start) = joint.map(|length| end + length)
            && !digits_at(start).is_empty()
        {
            places += digits_at(start);
            end = start + digits_at(start).len();
            joint = text[end..].starts_with(THIN_SPACES).then_some(THIN_SPACES[0].len_utf8());
        }
        if end == at || digits.len() + places.len() > MOST_DIGITS {
            return None;
        }

        let (decimal, exponent) = (!places.is_empty(), -(places.len() as i32));
        let dots = ELLIPSES.iter().find(|dots| decimal && text[end..].starts_with(**dots));
        let value = match decimal {
            true => format!("0{digits}.{places}").parse::<Decimal>().ok()?.value(),
            false => whole(digits.parse::<BigInt>().ok()?),
        };
        let is_grouped = text[at..end].contains(',') && !text[at..end].contains(TIGHT_COMMA);
        let (cut, recurs) = (dots.is_some(), false);
        let numeral = Self { value, digits, exponent, decimal, cut, recurs, is_grouped };
        Some((numeral, end + dots.map_or(0, |dots| dots.len())))
    }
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

/// Digits in groups of three, counted from the right.
pub fn in_groups(digits: &str, separator: &str) -> String {
    digits.as_bytes().rchunks(3).rev().map(String::from_utf8_lossy).join(separator)
}
