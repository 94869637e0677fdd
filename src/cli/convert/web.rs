//! Prepares a copy of a web page for pandoc, so that it sees what a browser shows.

use dom_query::{Document, NodeRef};
use xmlparser::{ElementEnd, Token, Tokenizer};

use super::{Inventory, excerpt, has_digit, hidden, mathml};

/// Never printed. KaTeX draws a formula beside its MathML, and MathJax beside its TeX.
const UNSEEN: &str = "title, style, template, script:not([type^='math/tex']), [hidden], \
    .katex-mathml ~ .katex-html, .MathJax_Preview, \
    [class^=MathJax]:has(+ script[type^='math/tex']), mjx-container:has(math) > :not(mjx-assistive-mml)";
/// Text that is not prose, or whose spelling pandoc may change.
const NOT_PROSE: [&str; 5] = ["math", "svg", "script", "a", "sup"];
const VOID: &str = "area base br col embed hr img input link meta source track wbr";

pub fn mend(html: &str, inventory: &mut Inventory) -> String {
    let page = Document::from(html);
    let rules = hidden::rules(&page);
    page.select(UNSEEN).remove();
    hidden::remove(&page, &rules, inventory);
    // A formula that opens a page is parsed into its head, which pandoc skips.
    for formula in page.select("head > script").nodes().iter().rev() {
        page.body().inspect(|body| body.prepend_child(formula));
    }
    for drawing in page.select("svg:not(svg svg)").iter() {
        let text = drawing.select("text, foreignObject").text();
        if has_digit(&text) {
            inventory.lose(&format!("the text of a drawing, “{}”", excerpt(&text)));
        }
    }
    // pandoc keeps nothing outside `main`, and nothing inside a title page.
    page.select("main, noscript, mjx-container, mjx-assistive-mml").nodes().iter().for_each(
        |node| {
            node.rename(if node.has_name("main") { "div" } else { "span" });
        },
    );
    page.select("[role=main]").remove_attr("role");
    page.select("#title-block-header").remove_attr("id");
    page.select(".titlepage").remove_class("titlepage");
    for node in page.select("section, div, body").nodes() {
        if node.attr("epub:type").is_some_and(|kind| kind.contains("titlepage")) {
            node.remove_attr("epub:type");
        }
    }
    page.select(".math").nodes().iter().for_each(delimit);
    for formula in page.select("math:has(mfrac[linethickness])").nodes() {
        let mended = mathml::mend(&formula.html().replace("&nbsp;", "&#160;"));
        formula.replace_with_html(mended.unwrap_or_else(|_| inventory.lose("a formula").into()));
    }
    for frame in page.select("iframe").nodes() {
        frame.replace_with_html(inventory.lose("a page that is shown within this one"));
    }
    let is_prose = |node: &NodeRef| {
        node.is_text()
            && !node.ancestors_it(None).any(|it| NOT_PROSE.iter().any(|name| it.has_name(name)))
    };
    let root = page.root();
    inventory.texts.extend(root.descendants_it().filter(is_prose).map(|it| it.text().to_string()));
    page.html().to_string()
}

/// KaTeX is given bare TeX, which pandoc would take for prose.
fn delimit(span: &NodeRef) {
    let text = span.text();
    let is_delimited = [r"\(", r"\[", "$"].iter().any(|opener| text.contains(opener));
    if span.first_element_child().is_none() && text.contains(['\\', '^', '_', '{']) && !is_delimited
    {
        let kind = if span.has_class("display") { "math/tex; mode=display" } else { "math/tex" };
        span.set_html(format!(r#"<script type="{kind}">{}</script>"#, text.replace("</", "< /")));
    }
}

/// HTML has no CDATA, and would take `<title/>` for the start of a title that never ends.
pub fn from_xhtml(xhtml: &str) -> String {
    let (mut html, mut at, mut name) = (String::new(), 0, "");
    for token in Tokenizer::from(xhtml).map_while(Result::ok) {
        let (span, new) = match token {
            Token::ElementStart { span, .. } => {
                name = &span.as_str()[1..];
                continue;
            }
            Token::ElementEnd { end: ElementEnd::Empty, span }
                if !VOID.split(' ').any(|it| it == name) =>
            {
                (span, format!("></{name}>"))
            }
            Token::Cdata { text, span } if name != "script" => {
                (span, maud::html! { (text.as_str()) }.into_string())
            }
            Token::Declaration { span, .. } => (span, String::new()),
            _ => continue,
        };
        html += &xhtml[at..span.start()];
        html += &new;
        at = span.end();
    }
    html + &xhtml[at..]
}
