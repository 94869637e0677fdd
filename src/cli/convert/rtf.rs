//! Prepares a copy of an RTF file for pandoc, and notes what the conversion will lose.

use super::{Inventory, OBJECT, TAB};

/// Control words that open what pandoc drops or flattens.
const LOST: [(&[&str], &str); 4] = [
    (
        &["header", "headerl", "headerr", "headerf", "footer", "footerl", "footerr", "footerf"],
        "a header or footer in RTF",
    ),
    (&["mmath"], "an equation in RTF"),
    (&["object"], OBJECT),
    (&["shptxt"], "a text box in RTF"),
];

pub fn mend(bytes: &[u8], inventory: &mut Inventory) -> Vec<u8> {
    let tab: String = TAB.chars().map(|c| format!(r"\u{} ", u32::from(c))).collect();
    let (mut mended, mut rest) = (Vec::new(), bytes);
    while let Some(at) = rest.iter().position(|&byte| byte == b'\\') {
        let letters = rest[at + 1..].iter().take_while(|it| it.is_ascii_alphabetic()).count();
        let (done, after) = rest.split_at(rest.len().min(at + 1 + letters.max(1)));
        let word = str::from_utf8(&done[at + 1..]).unwrap_or_default();
        rest = after;
        if word == "tab" {
            mended.extend(&done[..at]);
            mended.extend(format!(r"{{\uc0{tab}}}").bytes());
            rest = rest.strip_prefix(b" ").unwrap_or(rest);
            continue;
        }
        // The star lets a reader skip what follows, and pandoc does.
        let is_needless = word == "*" && rest.starts_with(br"\footnote");
        mended.extend(if is_needless { &done[..at] } else { done });
        // With no space after a character's number, pandoc swallows one character too many.
        if word == "u" {
            let sign = usize::from(rest.starts_with(b"-"));
            let digits = rest[sign..].iter().take_while(|it| it.is_ascii_digit()).count();
            let (number, after) = rest.split_at(sign + digits);
            mended.extend(number);
            mended.push(b' ');
            rest = after.strip_prefix(b" ").unwrap_or(after);
        }
        if let Some((_, what)) = LOST.iter().find(|(words, _)| words.contains(&word)) {
            inventory.lose(what);
        }
    }
    mended.extend(rest);
    mended
}
