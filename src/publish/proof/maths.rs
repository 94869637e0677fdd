//! TeX as MathML, which browsers typeset with no script.

use itertools::Itertools;
use maud::{Markup, PreEscaped, html};
use pulldown_latex::config::DisplayMode;
use pulldown_latex::{Parser, RenderConfig, Storage, push_mathml};

/// Stands for `<` while the converter works, so that nothing in a formula can become a tag.
const LESS: &str = "⋖";
/// Stands for the comma of `1{,}000`, which the converter would set as punctuation.
const GROUP: &str = "0.0.0";

/// Browsers never break a line inside a formula, so one longer than this is set in pieces.
const LONGEST_PIECE: usize = 24;

/// A formula, or its source if it cannot be typeset.
pub fn typeset(tex: &str, display: bool) -> Markup {
    let pieces = pieces(tex);
    let style = if display { "\\displaystyle" } else { "" };
    let set = match pieces[..] {
        [whole] => mathml(whole, display),
        _ => pieces
            .iter()
            .map(|piece| Some(mathml(&format!("{style}{{}}{piece}"), false)? + "<wbr>"))
            .collect(),
    };
    set.map_or_else(|| html! { code { (tex) } }, PreEscaped)
}

/// Cuts before a `=` or `+` that no bracket or environment encloses.
fn pieces(tex: &str) -> Vec<&str> {
    if ["\\begin", "\\\\", "&", "\\over", "\\choose", "%"].iter().any(|whole| tex.contains(whole)) {
        return vec![tex];
    }
    let (mut pieces, mut start, mut depth) = (Vec::new(), 0, 0);
    for (at, c) in tex.char_indices() {
        depth += i32::from("{([".contains(c)) - i32::from("})]".contains(c));
        let attached = tex[..at].ends_with(['^', '_', '=']) || tex[..at].ends_with("\\not");
        if depth == 0 && "=+".contains(c) && at - start > LONGEST_PIECE && !attached {
            pieces.push(&tex[start..at]);
            start = at;
        }
    }
    pieces.push(&tex[start..]);
    pieces
}

fn mathml(tex: &str, display: bool) -> Option<String> {
    // Macros could recurse for ever, and nesting could exhaust the stack.
    let defines =
        ["\\def", "\\let", "\\futurelet", "command"].iter().any(|word| tex.contains(word));
    let mut depths = tex.split_inclusive(['{', '}', '\\']).scan(0, |depth, piece| {
        *depth += i32::from(piece.ends_with('{') || piece.starts_with("left"))
            - i32::from(piece.ends_with('}') || piece.starts_with("right"));
        Some(*depth)
    });
    if defines || tex.len() > 5_000 || depths.any(|depth| depth > 30) {
        return None;
    }
    let mut tex = digits_in_braces(&infix_as_prefix(tex));
    for (written, understood) in [
        ("<", LESS),
        ("\"", "”"),
        ("{,}", GROUP),
        ("\\num{", "{"),
        ("\\boxed{", "{"),
        ("\\mbox", "\\text"),
        ("\\nicefrac", "\\tfrac"),
        ("\\sfrac", "\\tfrac"),
    ] {
        tex = tex.replace(written, understood);
    }
    if !tex.contains("\\begin") && (tex.contains("\\\\") || tex.contains('&')) {
        tex = format!("\\begin{{aligned}}{tex}\\end{{aligned}}");
    }
    // The converter panics on a backslash before a character outside ASCII, and is trusted no further.
    if tex.split('\\').skip(1).any(|command| command.starts_with(|c: char| !c.is_ascii())) {
        return None;
    }
    std::panic::catch_unwind(|| convert(&tex, display)).ok()?
}

fn convert(tex: &str, display: bool) -> Option<String> {
    let storage = Storage::new();
    let events: Vec<_> = Parser::new(tex, &storage).take_while_inclusive(Result::is_ok).collect();
    if events.iter().any(Result::is_err) {
        return None;
    }
    let display_mode = if display { DisplayMode::Block } else { DisplayMode::Inline };
    let mut mathml = String::new();
    push_mathml(
        &mut mathml,
        events.into_iter(),
        RenderConfig { display_mode, ..RenderConfig::default() },
    )
    .ok()?;
    Some(mathml.replace(LESS, "&lt;").replace(GROUP, ","))
}

/// Rewrites `\frac67` as `\frac{6}{7}`, since the converter would read sixty-seven.
fn digits_in_braces(tex: &str) -> String {
    let mut pieces = tex.split('\\');
    let mut rewritten = pieces.next().unwrap_or_default().to_owned();
    for piece in pieces {
        let (name, rest) =
            piece.split_at(piece.bytes().take_while(u8::is_ascii_alphabetic).count());
        let arguments = if name.ends_with("frac") || name.ends_with("binom") {
            2
        } else {
            usize::from(name == "sqrt")
        };
        let rest = if arguments > 0 { rest.trim_start() } else { rest };
        let (digits, rest) =
            rest.split_at(rest.bytes().take(arguments).take_while(u8::is_ascii_digit).count());
        rewritten += &format!(
            "\\{name}{}{rest}",
            digits.chars().format_with("", |digit, show| show(&format_args!("{{{digit}}}")))
        );
    }
    rewritten
}

/// Rewrites `{a \over b}` and `{n \choose k}`, which the converter does not know.
fn infix_as_prefix(tex: &str) -> String {
    let mut tex = tex.to_owned();
    for (infix, prefix) in [("\\over", "\\frac"), ("\\choose", "\\binom")] {
        let is_whole_name =
            |tex: &str, at: usize| !tex[at + infix.len()..].starts_with(char::is_alphabetic);
        while let Some(at) =
            tex.match_indices(infix).map(|(at, _)| at).find(|&at| is_whole_name(&tex, at))
        {
            let unmatched = |opener: char, closer: char| {
                let mut depth = 0;
                move |c: char| {
                    depth += i32::from(c == opener) - i32::from(c == closer);
                    depth < 0
                }
            };
            let start = tex[..at].rfind(unmatched('}', '{')).map_or(0, |brace| brace + 1);
            let end = tex[at..].find(unmatched('{', '}')).map_or(tex.len(), |brace| at + brace);
            let rewritten =
                format!("{prefix}{{{}}}{{{}}}", &tex[start..at], &tex[at + infix.len()..end]);
            tex.replace_range(start..end, &rewritten);
        }
    }
    tex
}
