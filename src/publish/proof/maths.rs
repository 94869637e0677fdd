//! TeX as MathML, which browsers typeset with no script.

use maud::{Markup, PreEscaped, html};
use pulldown_latex::config::DisplayMode;
use pulldown_latex::{Parser, RenderConfig, Storage, push_mathml};

/// Stands for `<` while the converter works, so that nothing in a formula can become a tag.
const LESS: &str = "⋖";
/// Stands for the comma of `1{,}000`, which the converter would set as punctuation.
const GROUP: &str = "0.0.0";

/// A formula, or its source if it cannot be typeset.
pub fn typeset(tex: &str, display: bool) -> Markup {
    mathml(tex, display).map_or_else(|| html! { code { (tex) } }, PreEscaped)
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
    let mut tex = infix_as_prefix(tex);
    for (written, understood) in [
        ("<", LESS),
        ("\"", "”"),
        ("{,}", GROUP),
        ("\\num{", "{"),
        ("\\nicefrac", "\\tfrac"),
        ("\\sfrac", "\\tfrac"),
    ] {
        tex = tex.replace(written, understood);
    }
    if !tex.contains("\\begin") && (tex.contains("\\\\") || tex.contains('&')) {
        tex = format!("\\begin{{aligned}}{tex}\\end{{aligned}}");
    }
    let storage = Storage::new();
    let events: Vec<_> = Parser::new(&tex, &storage).collect();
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
