//! What a typesetter knows about single characters: their spacing, widths and alphabets.

use crate::document::{Font, TIGHT_COMMA};

/// The unseen character that makes a comma tight.
pub const JOINER: char = '\u{2060}';
pub const NAMES_WITH_LIMITS: &[&str] = &[
    "lim", "liminf", "limsup", "lim inf", "lim sup", "max", "min", "sup", "inf", "gcd", "det",
    "Pr", "argmax", "argmin", "arg max", "arg min",
];
/// A longer number is set in parts, between which a line can break.
const MOST_DIGITS: usize = 60;

/// The part that something plays in a row, much as TeX sees it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Class {
    Ordinary,
    Name,
    /// Prose that ends in a space.
    Words,
    /// A sum, an integral or the like.
    Large,
    Binary,
    /// A binary sign with nothing to its left, as in a negative number.
    Prefix,
    Relation,
    Open,
    Close,
    /// It may open or close.
    Bar,
    Punctuation,
    ThinSpace,
    Space,
}

impl Class {
    pub fn of(sign: char) -> Self {
        match sign {
            '(' | '[' | '{' | '⌊' | '⌈' | '⟨' | '⟦' | '⟪' | '⟮' | '⌜' | '⌞' => {
                Self::Open
            }
            ')' | ']' | '}' | '⌋' | '⌉' | '⟩' | '⟧' | '⟫' | '⟯' | '⌝' | '⌟' => {
                Self::Close
            }
            '|' | '‖' => Self::Bar,
            ',' | ';' => Self::Punctuation,
            '∏'..='∑' | '∫'..='∳' | '⋀'..='⋃' | '⨀'..='⨆' => Self::Large,
            '+'
            | '−'
            | '±'
            | '∓'
            | '×'
            | '÷'
            | '·'
            | '∖'..='∙'
            | '∧'..='∪'
            | '⊎'
            | '⊓'..='⊛'
            | '⊝'..='⊡'
            | '⊺'..='⊽'
            | '⋄'..='⋌' => Self::Binary,
            '=' | '<' | '>' | ':' | '∈'..='∍' | '∝' | '∣'..='∦' | '∴'..='⊒' | '⊢'..='⊯' | '⟂' => {
                Self::Relation
            }
            '⊲'..='⊸' | '⋍' | '⋐' | '⋑' | '⋔'..='⋭' | '←'..='⇿' | '⟵'..='⟿' | '⩴'..='⫌' => {
                Self::Relation
            }
            _ => Self::Ordinary,
        }
    }

    /// The space before and after a sign, in ems.
    pub fn spaces(self) -> [f32; 2] {
        match self {
            Self::Relation => [0.28, 0.28],
            Self::Binary => [0.22, 0.22],
            Self::Large | Self::Punctuation => [0.0, 0.17],
            _ => [0.0, 0.0],
        }
    }

    /// About how wide a sign is, in ems.
    pub fn width(self) -> f32 {
        match self {
            Self::Large => 1.3,
            Self::Punctuation => 0.3,
            _ => 0.8,
        }
    }

    pub fn is_space(self) -> bool {
        matches!(self, Self::ThinSpace | Self::Space)
    }

    pub fn ends_term(self) -> bool {
        matches!(self, Self::Ordinary | Self::Close | Self::Name | Self::Words)
    }

    /// Whether a thin space must be added between two neighbours, as in `2 sin x`.
    pub fn is_parted_from(self, next: Self) -> bool {
        matches!(
            (self, next),
            (Self::Ordinary | Self::Close | Self::Name, Self::Name | Self::Large)
                | (Self::Name, Self::Ordinary)
        )
    }
}

/// Whether a display sets limits under and over a sign, as it does not for an integral.
pub fn takes_limits(sign: char) -> bool {
    Class::of(sign) == Class::Large && !('∫'..='∳').contains(&sign)
}

/// Capital Greek letters are, though a browser would slant them.
pub fn is_upright(sign: char) -> bool {
    matches!(sign, 'Α'..='Ω' | '∇')
}

/// The character that is printed for one that a keyboard has.
pub fn printed(sign: char) -> char {
    match sign {
        '-' => '−',
        '*' => '∗',
        '\'' => '′',
        _ => sign,
    }
}

/// The form of an accent that maths fonts set above a letter.
pub fn accent(mark: char) -> char {
    match mark {
        '^' => 'ˆ',
        '~' => '˜',
        '¯' => '‾',
        _ => mark,
    }
}

/// About how wide some text is, in ems.
pub fn width(text: &str) -> f32 {
    let one = |letter: char| match letter {
        ' ' | '.' | ',' => 0.3,
        '0'..='9' | 'a'..='z' => 0.52,
        _ => 0.78,
    };
    text.chars().map(one).sum()
}

/// The number that a text starts with. A plain comma is part of it only before three digits.
pub fn number(text: &str) -> Option<&str> {
    let digits = |text: &str| text.bytes().take(MOST_DIGITS).take_while(u8::is_ascii_digit).count();
    let mut end = digits(text);
    while end < MOST_DIGITS {
        let rest = &text[end..];
        let Some(mark) = [TIGHT_COMMA, ",", "."].into_iter().find(|mark| rest.starts_with(mark))
        else {
            break;
        };
        let more = digits(&rest[mark.len()..]);
        if more == 0 || mark == "," && (end == 0 || more != 3) {
            break;
        }
        end += mark.len() + more;
    }
    (end > 0).then(|| &text[..end])
}

/// A number as it is printed. TeX and Typst both leave a space after a plain comma, even here.
pub fn spaced(number: &str) -> String {
    let groups = number.split(TIGHT_COMMA).map(|group| group.replace(',', ",\u{2009}"));
    itertools::join(groups, ",")
}

/// Some text in one of Unicode's maths alphabets, which is how MathML Core changes font.
pub fn in_font(text: &str, font: Option<Font>) -> String {
    text.chars()
        .map(|letter| font.and_then(|font| styled(letter, font)).unwrap_or(letter))
        .collect()
}

/// Greek capitals stay upright.
pub fn bold_italic(letter: char) -> Option<char> {
    let (from, to) = match letter {
        'A'..='Z' => ('A', '𝑨'),
        'a'..='z' => ('a', '𝒂'),
        'α'..='ω' => ('α', '𝜶'),
        _ => return None,
    };
    char::from_u32(to as u32 + (letter as u32 - from as u32))
}

fn styled(letter: char, font: Font) -> Option<char> {
    // Some letters were in Unicode before their alphabets, which have holes in their places.
    let (capital_a, plain, older) = match font {
        Font::Upright => return None,
        Font::Bold => ('𝐀', "", ""),
        Font::Blackboard => ('𝔸', "CHNPQRZ", "ℂℍℕℙℚℝℤ"),
        Font::Script => ('𝒜', "BEFHILMRego", "ℬℰℱℋℐℒℳℛℯℊℴ"),
        Font::Fraktur => ('𝔄', "CHIRZ", "ℭℌℑℜℨ"),
    };
    if let Some(place) = plain.find(letter) {
        return older.chars().nth(place);
    }
    let (from, to) = match (letter, font) {
        ('A'..='Z', _) => ('A', capital_a as u32),
        ('a'..='z', _) => ('a', capital_a as u32 + 26),
        ('0'..='9', Font::Bold) => ('0', '𝟎' as u32),
        ('0'..='9', Font::Blackboard) => ('0', '𝟘' as u32),
        ('Α'..='Ω', Font::Bold) => ('Α', '𝚨' as u32),
        ('α'..='ω', Font::Bold) => ('α', '𝛂' as u32),
        _ => return None,
    };
    char::from_u32(to + (letter as u32 - from as u32))
}
