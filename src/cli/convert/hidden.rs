//! Works out which elements a web page's CSS hides, and takes them out.
//!
//! Rules are not ranked. Where they disagree about an element, or hide it only on some condition,
//! its text is counted as unread.

use std::collections::{HashMap, HashSet};

use cssparser::{ParseError, Parser, Token};
use dom_query::{Document, Matcher, NodeId, NodeRef};

use super::{Inventory, excerpt};

const DEEPEST_NESTING: usize = 8;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Property {
    Display,
    Visibility,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Sight {
    Shown,
    Hidden,
    Doubtful,
}

#[derive(Clone, Copy)]
struct Setting {
    property: Property,
    sight: Sight,
    is_important: bool,
}

pub struct StyleRule(Matcher, Vec<Setting>);

/// The rules of the `style` elements that show or hide something.
pub fn rules(page: &Document) -> Vec<StyleRule> {
    let mut rules = Vec::new();
    for sheet in page.select("style").nodes() {
        let is_conditional = sheet.attr("media").is_some_and(|media| &*media != "all");
        read_sheet(&sheet.text(), usize::from(is_conditional), &mut rules);
    }
    rules
}

/// Takes out what is hidden.
pub fn remove(page: &Document, rules: &[StyleRule], inventory: &mut Inventory) {
    let (Some(body), sights) = (page.body(), sights(page, rules)) else { return };
    let sight = |node: &NodeRef, property| sights.get(&(node.id, property)).map(|it| it.sight);
    // An element can be visible within one that is not.
    let mut holders = HashSet::new();
    for node in body.descendants_it() {
        if sight(&node, Property::Visibility).is_some_and(|it| it != Sight::Hidden) {
            node.ancestors_it(None).all(|it| holders.insert(it.id));
        }
    }
    let mut pending = vec![(body, Sight::Shown)];
    while let Some((node, inherited)) = pending.pop() {
        // Wikipedia hides the MathML of a formula, and shows a picture of it.
        if node.attr_or("class", "").contains("mathml") && inherited == Sight::Shown {
            continue;
        }
        let visibility = sight(&node, Property::Visibility).unwrap_or(inherited);
        let whole = match sight(&node, Property::Display) {
            Some(display) if display != Sight::Shown => display,
            _ if holders.contains(&node.id) => Sight::Shown,
            _ => visibility,
        };
        match whole {
            Sight::Shown => {
                forget_hiding(&node);
                pending.extend(node.children_it(true).map(|it| (it, visibility)));
            }
            Sight::Doubtful if !node.text().trim().is_empty() => {
                let what = format!("“{}”, which a style may hide", excerpt(&node.text()));
                node.replace_with_html(inventory.lose(&what));
            }
            _ => node.remove_from_parent(),
        }
    }
}

/// pandoc passes a style on, and the Markdown reader would hide all that is within it.
fn forget_hiding(node: &NodeRef) {
    if let Some(style) = node.attr("style") {
        let kept: Vec<_> = style.split(';').filter(|it| settings(it).is_empty()).collect();
        node.set_attr("style", &kept.join(";"));
    }
}

fn sights(page: &Document, rules: &[StyleRule]) -> HashMap<(NodeId, Property), Setting> {
    let mut sights = HashMap::<_, Setting>::new();
    for StyleRule(matcher, settings) in rules {
        for node in page.select_matcher(matcher).nodes() {
            for &new in settings {
                let old = sights.entry((node.id, new.property)).or_insert(new);
                if new.is_important && !old.is_important {
                    *old = new;
                } else if new.is_important == old.is_important && new.sight != old.sight {
                    old.sight = Sight::Doubtful;
                }
            }
        }
    }
    for node in page.select("[style]").nodes() {
        for new in settings(&node.attr_or("style", "")) {
            let old = sights.entry((node.id, new.property)).or_insert(new);
            if new.is_important || !old.is_important {
                *old = new;
            }
        }
    }
    sights
}

/// `depth` counts the conditions, such as `@media`, that the rules stand within.
fn read_sheet(css: &str, depth: usize, rules: &mut Vec<StyleRule>) {
    let mut parser = Parser::new(css);
    let (mut start, mut selectors) = (parser.position(), Vec::new());
    while let Ok(token) = parser.next().cloned() {
        let before = parser.slice_from(start);
        match token {
            Token::Comma => selectors.push(before.trim_end_matches(',')),
            Token::Semicolon | Token::CDO | Token::CDC => selectors.clear(),
            Token::CurlyBracketBlock => {
                selectors.push(before.trim_end_matches('{'));
                let block = parser.parse_nested_block(|inner| {
                    let start = inner.position();
                    while inner.next().is_ok() {}
                    Ok::<_, ParseError<()>>(inner.slice_from(start))
                });
                let block = block.unwrap_or_default();
                if matches!(Parser::new(selectors[0]).next(), Ok(Token::AtKeyword(_))) {
                    if depth < DEEPEST_NESTING {
                        read_sheet(block, depth + 1, rules);
                    }
                } else {
                    add_rules(&selectors, settings(block), depth > 0, rules);
                }
                selectors.clear();
            }
            _ => continue,
        }
        start = parser.position();
    }
}

fn add_rules(
    selectors: &[&str],
    mut settings: Vec<Setting>,
    is_conditional: bool,
    rules: &mut Vec<StyleRule>,
) {
    for setting in settings.iter_mut().filter(|it| is_conditional && it.sight == Sight::Hidden) {
        setting.sight = Sight::Doubtful;
    }
    if !settings.is_empty() {
        let matchers = selectors.iter().filter_map(|it| Matcher::new(it).ok());
        rules.extend(matchers.map(|matcher| StyleRule(matcher, settings.clone())));
    }
}

fn settings(declarations: &str) -> Vec<Setting> {
    let (mut parser, mut words) = (Parser::new(declarations), String::new());
    while let Ok(token) = parser.next() {
        match token {
            Token::Ident(word) => words += &format!("{} ", word.to_lowercase()),
            Token::Semicolon => words.push(';'),
            _ => {}
        }
    }
    let setting = |declaration: &str| {
        let words: Vec<_> = declaration.split_whitespace().collect();
        let (property, sight) = match words[..] {
            ["display", "none", ..] => (Property::Display, Sight::Hidden),
            ["display", _, ..] => (Property::Display, Sight::Shown),
            ["visibility", "hidden" | "collapse", ..] => (Property::Visibility, Sight::Hidden),
            ["visibility", "visible" | "initial", ..] => (Property::Visibility, Sight::Shown),
            _ => return None,
        };
        Some(Setting { property, sight, is_important: words.last() == Some(&"important") })
    };
    words.split(';').filter_map(setting).collect()
}
