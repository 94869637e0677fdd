//! Reads Unicode's superscript and subscript digits, as in 2¹⁰, 110₂ and ⁷⁄₂₀.

use num_traits::Signed;

use super::{Kind, Numeral};

/// Reads the raised or lowered digits of 2¹⁰, 110₂ or ⁷⁄₂₀, or a root's sign with its index.
pub fn small_digits(text: &str, at: usize, glued: bool) -> Option<(Vec<Kind>, usize)> {
    let first = text[at..].chars().next().filter(|c| !c.is_ascii())?;
    let root = |index: Kind| vec![Kind::Sign('√'), Kind::Sign('['), index, Kind::Sign(']')];
    if let Some(i) = ['∛', '∜'].iter().position(|sign| *sign == first) {
        return Some((root(Kind::number(Numeral::spelled(3 + i as u64))), at + first.len_utf8()));
    }
    let scripts = [('^', "⁰¹²³⁴⁵⁶⁷⁸⁹⁻"), ('_', "₀₁₂₃₄₅₆₇₈₉₋")];
    let (sign, script) = scripts.into_iter().find(|(_, script)| script.contains(first))?;
    let end = text.len() - text[at..].trim_start_matches(|c| script.contains(c)).len();
    let full_size = |c: char| script.chars().zip("0123456789-".chars()).find(|pair| pair.0 == c);
    let plain: String = text[at..end].chars().filter_map(full_size).map(|pair| pair.1).collect();
    let digits = plain.strip_prefix('-').unwrap_or(&plain);
    let numeral = Numeral::whole(digits).map_or(Kind::Unknown, Kind::number);
    if sign == '^' && text[end..].starts_with('√') {
        // Nobody can say whether 2³√8 is a cube or a cube root.
        let kinds = if glued || digits != plain { vec![Kind::Unknown] } else { root(numeral) };
        return Some((kinds, end + '√'.len_utf8()));
    }
    if let Kind::Numeral(top) = &numeral
        && let Some(under) = text[end..]
            .strip_prefix(['⁄', '/'])
            .filter(|it| sign == '^' && it.starts_with(|c| scripts[1].1.contains(c)))
        && let Some((kinds, end)) = small_digits(text, text.len() - under.len(), true)
        && let [Kind::Sign('_'), _, Kind::Numeral(bottom), _] = &kinds[..]
        && digits == plain
        && bottom.value.is_positive()
    {
        return Some((vec![Kind::Vulgar((&top.value / &bottom.value).into())], end));
    }
    let minus = (digits != plain).then_some(Kind::Sign('-'));
    let kinds =
        itertools::chain!([Kind::Sign(sign), Kind::Sign('{')], minus, [numeral, Kind::Sign('}')]);
    Some((kinds.collect(), end))
}
