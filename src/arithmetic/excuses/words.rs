//! Excuses that come from the words about a relation.

use std::ops::Range;

use num_integer::Integer;

use super::{Excuse, Suspect};
use crate::arithmetic::evaluate::rational_of;
use crate::arithmetic::moduli::Moduli;
use crate::arithmetic::sentence::{Sentence, introduction, is_among, words};
use crate::document::{Block, Document};
use crate::exact::{BigInt, Rational, whole};
use crate::notation::{Kind, Relation, spelled_number};

const DENIED: Excuse = Excuse {
    name: "denied",
    reason: "the text says so itself",
    example: r"Then $3 \cdot 3 \le 7$, which is absurd.",
    applies: is_denied,
};
const ASKED: Excuse = Excuse {
    name: "asked",
    reason: "it is asked, and not stated",
    example: r"Is $91 = 7 \times 12$?",
    applies: is_asked,
};

pub static EXCUSES: &[Excuse] = &[
    DENIED,
    ASKED,
    Excuse {
        name: "goes-on",
        reason: "it seems to go on from what stands before it",
        example: "her age, less 4 + 6 = 5",
        applies: goes_on,
    },
    Excuse {
        name: "runs-on",
        reason: "it seems to run on into what follows it",
        example: "3 × 4 = 2 times the rest",
        applies: runs_on,
    },
    Excuse {
        name: "named-base",
        reason: "it is true in the base named nearby",
        example: "In binary, $101 + 11 = 1000$.",
        applies: holds_in_named_base,
    },
    Excuse {
        name: "named-ring",
        reason: "it is true for the modulus or ring named nearby",
        example: "Modulo 7, $3^2 = 2$.",
        applies: holds_for_named_modulus,
    },
    Excuse {
        name: "other-arithmetic",
        reason: "its sentence speaks of another kind of arithmetic",
        example: "In Boolean algebra, $1 + 1 = 1$.",
        applies: |suspect| {
            words(&suspect.sentence.before)
                .any(|word| ["boolean", "clock", "nim", "tropical", "xor"].contains(&word))
        },
    },
];

/// How the words that call something false begin.
const DENIALS: [&str; 13] = [
    "false",
    "wrong",
    "contradict",
    "absurd",
    "impossib",
    "untrue",
    "incorrect",
    "fallac",
    "nonsens",
    "mistak",
    "erroneous",
    "whether",
    "cannot",
];
/// The only words that may stand between a denial and the relation that it denies.
const BETWEEN: &str = "a an the this that which it is are was would be and but so to of we get have gives giving leads \
    clearly obviously plainly certainly simply just also course does no not longer say says saying write writes wrote writing \
    claim claims claimed conclude concludes concluded think thinks believe statement equation inequality result sum conclusion";

/// Whether the words, read away from a relation, deny it before they speak of anything else. They
/// do not in "43 wrong turns", "43 is impossible to beat" or "the standard error is".
fn denies<'a>(words: impl Iterator<Item = &'a str>, is_set_off: bool) -> bool {
    let words: Vec<&str> = words.take(8).collect();

    let (between, rest) =
        words.split_at(words.iter().take_while(|word| is_among(word, BETWEEN)).count());
    let is_negated = between.iter().any(|word| ["not", "no"].contains(word));
    let is_linked = is_set_off || !between.is_empty();
    match rest {
        ["whether", ..] => true,
        [] | [_, "to" | "be", ..] => false,
        ["true" | "hold" | "holds" | "right" | "correct" | "possible", ..] => {
            is_negated || rest.get(1).is_some_and(|word| ["not", "longer"].contains(word))
        }
        ["error", "common", ..] => true,
        [word, ..] => {
            is_linked && !is_negated && DENIALS.iter().any(|denial| word.starts_with(denial))
        }
    }
}

/// The excuse for any false claim that the text denies, or only asks.
pub fn excuse_in_words(
    document: &Document,
    block: &Block,
    range: &Range<usize>,
) -> Option<&'static Excuse> {
    let sentence = Sentence::around(document, block, range);
    if denies_it(&sentence) {
        Some(&DENIED)
    } else {
        asks_it(&sentence, document, range.start).then_some(&ASKED)
    }
}

fn is_denied(suspect: &Suspect) -> bool {
    // What is said of a chain is said of each of its links.
    let sides = &suspect.link.chain.sides;
    let chain = sides[0].range.start..sides[sides.len() - 1].range.end;
    denies_it(&Sentence::around(suspect.document, suspect.block, &chain))
}

fn denies_it(Sentence { before, after }: &Sentence) -> bool {
    denies(words(before).rev(), before.trim_end().ends_with([':', ',']))
        || denies(words(after), !after.trim_start().starts_with(char::is_alphabetic))
}

fn is_asked(suspect: &Suspect) -> bool {
    asks_it(&suspect.sentence, suspect.document, suspect.link.range().start)
}

fn asks_it(Sentence { before, after }: &Sentence, document: &Document, at: usize) -> bool {
    let opens_question =
        words(before).next().is_some_and(|word| ["is", "does", "can"].contains(&word));
    let asks_which = |text: String| {
        let has = |wanted: &str| words(&text).any(|word| word == wanted);
        has("whether") || has("true") && (has("false") || has("which"))
    };
    opens_question && after.ends_with('?') || introduction(document, at).is_some_and(asks_which)
}

/// Whether the chain follows a number, a word that a minus is taken from, or words for a sum.
fn goes_on(suspect: &Suspect) -> bool {
    const OPERATORS: [&str; 8] =
        ["half", "twice", "thrice", "double", "times", "plus", "minus", "less"];
    const SHARES: [&str; 10] =
        ["half", "third", "quarter", "fifth", "tenth", "square", "cube", "root", "double", "cent"];
    let (link, before) = (suspect.link, suspect.sentence.before.as_str());
    let lead = before.trim_end_matches(|c: char| c.is_whitespace() || c == '(');
    let mut back = words(lead).rev().filter(|_| lead.ends_with(char::is_alphanumeric));
    let is_share = |word: &str| {
        SHARES.contains(&word.trim_end_matches('s'))
            || word.ends_with(|c: char| c.is_numeric() || c == '%')
    };
    let in_prose = link.chain.in_prose;
    let follows_operator = match (back.next(), back.next()) {
        (Some("of"), Some(share)) => is_share(share),
        (Some("by" | "from" | "over"), Some(word)) => in_prose && word.ends_with(char::is_numeric),
        (word, _) => word.is_some_and(|word| OPERATORS.contains(&word)),
    };
    let spaced_minus = matches!(&link.left.tokens[..], [minus, next, ..]
        if minus.kind == Kind::Sign('-') && minus.range.end < next.range.start);
    let after_number =
        before.strip_suffix(' ').is_some_and(|lead| lead.ends_with(char::is_numeric));
    link.index == 0
        && (follows_operator || in_prose && (after_number || spaced_minus && !lead.is_empty()))
}

fn runs_on(suspect: &Suspect) -> bool {
    let link = suspect.link;
    let is_number =
        |word: &str| word.starts_with(char::is_numeric) || spelled_number(word).is_some();
    let goes_on = |rest: &str| {
        let mut next = words(rest);
        match next.next().filter(|word| rest.starts_with(word)) {
            // "6 times a year" and "6 per hour" end the sum.
            Some("times" | "per") => next.next().is_some_and(|word| {
                is_number(word) || is_among(word, "cent hundred thousand million the that as")
            }),
            word => word.is_some_and(|word| {
                word.starts_with(char::is_numeric) || ["plus", "minus"].contains(&word)
            }),
        }
    };
    link.chain.in_prose
        && link.index + 1 == link.chain.relations.len()
        && suspect.sentence.after.strip_prefix(' ').is_some_and(goes_on)
}

/// The digits that follow each use of a name, as in "base 3" or "ℤ_7".
fn numbers_after<'a>(text: &'a str, name: &'a str) -> impl Iterator<Item = &'a str> {
    text.split(name).skip(1).filter_map(|rest| {
        let rest = rest.trim_start_matches(|c: char| c.is_whitespace() || "-(".contains(c));
        rest.split(|c: char| !c.is_ascii_digit()).next()
    })
}

fn holds_in_named_base(suspect: &Suspect) -> bool {
    let around = format!("{} … {}", suspect.sentence.before, suspect.sentence.after);
    let named = [("binary", 2), ("ternary", 3), ("octal", 8), ("hexadecimal", 16)];
    let named = named.into_iter().filter(|(name, _)| around.contains(name)).map(|(_, base)| base);
    let numbered = numbers_after(&around, "base").filter_map(|digits| digits.parse().ok());
    let holds = |base: u32| {
        let [left, right] = suspect.link.sides().map(|side| -> Option<Rational> {
            let mut tokens = side.tokens.clone();
            for token in &mut tokens {
                if let Kind::Numeral(numeral) = &mut token.kind {
                    numeral.value = whole(BigInt::parse_bytes(numeral.digits.as_bytes(), base)?);
                }
            }
            rational_of(&tokens)
        });
        left.is_some() && left == right
    };
    suspect.link.relation == Relation::Equal
        && named.chain(numbered).filter(|base| (2..=36).contains(base)).any(holds)
}

fn holds_for_named_modulus(suspect: &Suspect) -> bool {
    let Some((a, b)) = suspect.equated() else { return false };
    let moduli = Moduli::near(suspect.document, suspect.block, &suspect.link.range());
    // A fraction is a division in the ring.
    let gap = a - b;
    moduli.nearby.iter().any(|modulus| gap.numer().is_multiple_of(modulus))
}
