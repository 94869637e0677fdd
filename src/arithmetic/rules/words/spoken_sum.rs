//! Turns words such as "twice the sum of 3 and 4" into an expression.

use crate::arithmetic::phrase::{Cursor, may_be_a_label};
use crate::notation::{Kind, Numeral, Token, outermost};

const DEEPEST: usize = 3;
const MOST_OPERANDS: usize = 12;

/// Phrases, and their signs. Each `#` is an operand.
const PREFIXES: [(&str, &str); 16] = [
    ("twice|double", "2×#"),
    ("thrice", "3×#"),
    ("minus|negative", "-#"),
    ("half of|half|a half of", "#÷2"),
    ("a third of", "#÷3"),
    ("a quarter of", "#÷4"),
    ("a fifth of", "#÷5"),
    ("two - thirds of", "#×2÷3"),
    ("the square of", "#^2"),
    ("the cube of", "#^3"),
    ("the fourth power of", "#^4"),
    ("the square root of|the positive square root of", "√#"),
    ("the cube root of", "√[3]#"),
    ("the fourth root of", "√[4]#"),
    ("the reciprocal of", "1÷#"),
    ("the factorial of", "#!"),
];
const SUFFIXES: [(&str, &str); 4] =
    [("squared", "#^2"), ("cubed", "#^3"), ("factorial", "#!"), ("and a half", "#+1÷2")];
const INFIXES: [(&str, char); 5] = [
    ("plus|added to", '+'),
    ("minus|less", '-'),
    ("times|multiplied by", '×'),
    ("divided by", '÷'),
    ("to the power of|to the power|raised to the power of|raised to the power", '^'),
];
const LISTS: [(&str, char); 2] = [("the sum of", '+'), ("the product of", '×')];
/// What one of these makes of "one" or "three" before it.
const PARTS: [(&str, &str); 5] = [
    ("half", "#÷2"),
    ("third|thirds", "#÷3"),
    ("quarter|quarters", "#÷4"),
    ("fifth|fifths", "#÷5"),
    ("tenth|tenths", "#÷T"),
];

pub struct SpokenSum {
    pub tokens: Vec<Token>,
    /// Whether some of it was in words.
    pub is_worded: bool,
    /// Whether it is one number.
    pub is_literal: bool,
    /// Whether it can be read in another way.
    pub is_doubtful: bool,
    /// Whether it opens with words whose reach is not marked, as "the square of" does.
    is_open: bool,
}

pub fn lookup<T: Copy>(cursor: &mut Cursor, table: &[(&str, T)]) -> Option<T> {
    table.iter().find(|(phrases, _)| cursor.skip(phrases)).map(|(_, meaning)| *meaning)
}

impl SpokenSum {
    pub fn read(cursor: &mut Cursor) -> Option<Self> {
        let mut operands = vec![Self::operand(cursor, 0)?];
        let mut signs = Vec::new();
        while operands.len() < MOST_OPERANDS
            && let Some((sign, next)) = cursor
                .attempt(|cursor| Some((lookup(cursor, &INFIXES)?, Self::operand(cursor, 0)?)))
        {
            signs.push(sign);
            operands.push(next);
        }
        if signs.is_empty() {
            return operands.pop();
        }
        // Speech has no brackets: "3 plus 4 times 5" may be 35, and "half of 6 plus 4" may be 5.
        let adds = |sign: &char| "+-".contains(*sign);
        let is_doubtful = signs.windows(2).any(|pair| adds(&pair[0]) && !adds(&pair[1]))
            || signs.len() > 1 && signs.contains(&'^')
            || operands.windows(2).any(|pair| pair[0].is_open && !pair[1].is_open)
            || operands.iter().any(|operand| !operand.is_literal && !operand.is_worded)
            || signs.iter().any(adds) && operands.iter().any(|operand| operand.has('%'));
        let pattern: String = signs.iter().flat_map(|sign| ['#', *sign]).chain(['#']).collect();
        let whole = Self::fill(&pattern, operands);
        Some(Self { is_doubtful: whole.is_doubtful || is_doubtful, ..whole })
    }

    pub fn has(&self, sign: char) -> bool {
        self.tokens.iter().any(|token| token.kind == Kind::Sign(sign))
    }

    pub fn has_unit(&self) -> bool {
        self.tokens.iter().any(|token| token.kind.is_unit())
    }

    pub fn notation(cursor: &mut Cursor) -> Option<Self> {
        let (tokens, expr) = cursor.notation()?;
        Some(Self {
            tokens: tokens.to_vec(),
            is_worded: false,
            is_literal: expr.is_literal()
                || tokens.iter().all(|it| it.kind.is_number() || it.kind.is_unit()),
            is_doubtful: may_be_a_label(tokens),
            is_open: false,
        })
    }

    pub fn joined(sign: char, operands: Vec<Self>) -> Self {
        Self::fill(&vec!["#"; operands.len()].join(&sign.to_string()), operands)
    }

    fn operand(cursor: &mut Cursor, depth: usize) -> Option<Self> {
        if depth > DEEPEST {
            return None;
        }
        // "Twice 3 + 4" may be 10 or 14.
        let inner = |cursor: &mut Cursor| {
            let operand = Self::operand(cursor, depth + 1)?;
            let is_sum = outermost(&operand.tokens).any(|(at, kind)| at > 0 && kind.is_sign("+-"));
            Some(Self { is_doubtful: operand.is_doubtful || is_sum, ..operand })
        };
        cursor.attempt(|cursor| {
            let open = if let Some(number) = Self::notation(cursor) {
                let part = cursor.attempt(|cursor| {
                    cursor.skip("-");
                    lookup(cursor, &PARTS).filter(|_| cursor.sees("of"))
                });
                let is_share = part.is_some() || number.has('%') || number.is_fraction();
                if !(is_share && cursor.skip("of")) {
                    return Some(match lookup(cursor, &SUFFIXES) {
                        Some(pattern) => {
                            let is_doubtful = !number.is_literal || number.has('-');
                            Self { is_doubtful, ..Self::fill(pattern, vec![number]) }
                        }
                        None => number,
                    });
                }
                Self::fill(&format!("{}×#", part.unwrap_or("#")), vec![number, inner(cursor)?])
            } else if let Some(pattern) = lookup(cursor, &PREFIXES) {
                Self::fill(pattern, vec![inner(cursor)?])
            } else {
                let sign = lookup(cursor, &LISTS)?;
                let operands = cursor.list(Self::notation).filter(|list| list.len() > 1)?;
                Self::joined(sign, operands)
            };
            Some(Self { is_open: true, ..open })
        })
    }

    fn is_fraction(&self) -> bool {
        let divides =
            |token: &Token| matches!(token.kind, Kind::Vulgar(_) | Kind::Frac | Kind::Sign('/'));
        self.is_literal && self.tokens.iter().any(divides)
    }

    /// A pattern with its operands in brackets. Its digits are numbers, and `T` is ten.
    fn fill(pattern: &str, operands: Vec<Self>) -> Self {
        let is_doubtful = operands.iter().any(|operand| operand.is_doubtful);
        let mut at = operands[0].tokens[0].range.start;
        let sign = |kind, at| Token { kind, range: at..at, in_formula: true };
        let (mut operands, mut tokens) = (operands.into_iter(), Vec::new());
        for symbol in pattern.chars() {
            if let Some(operand) = (symbol == '#').then(|| operands.next()).flatten() {
                tokens.push(sign(Kind::Sign('('), at));
                at = operand.tokens.iter().map(|token| token.range.end).fold(at, usize::max);
                tokens.extend(operand.tokens);
                tokens.push(sign(Kind::Sign(')'), at));
            } else {
                let number = if symbol == 'T' { Some(10) } else { symbol.to_digit(10) };
                let number = number.map(|n| Kind::number(Numeral::spelled(n.into())));
                tokens.push(sign(number.unwrap_or(Kind::Sign(symbol)), at));
            }
        }
        Self { tokens, is_worded: true, is_literal: false, is_doubtful, is_open: false }
    }
}
