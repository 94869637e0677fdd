//! Keeps LaTeX's counters, such as `section` and `equation`. One whose value is not certain gives
//! no number.

use foldhash::HashMap;

use super::macros::{Macros, Meaning};
use super::token::Kind;
use crate::document::Target;
use crate::read::numerals::exact_numeral;

/// Each style's command, and its first value, by which the enumerate package names it.
pub const STYLES: [(&str, char); 5] =
    [("arabic", '1'), ("alph", 'a'), ("Alph", 'A'), ("roman", 'i'), ("Roman", 'I')];
const HEADINGS: [&str; 6] =
    ["chapter", "section", "subsection", "subsubsection", "paragraph", "subparagraph"];
/// These bound the work of one step, and of writing one number.
const MOST_COUNTERS: usize = 200;
const MOST_TOKENS: usize = 100;

pub struct Counter {
    pub value: Option<i64>,
    /// A step of any of these resets it.
    pub within: Vec<String>,
    /// The counter whose number comes before its own.
    pub prefix: Option<String>,
    pub style: char,
}

#[derive(Default)]
pub struct Counters {
    all: HashMap<String, Counter>,
    /// Whether the class is one whose ways are known.
    has_class: bool,
    /// Whether this is front or back matter, whose chapters have no numbers.
    pub is_outer_matter: bool,
    /// The counter of each numbered theorem.
    pub theorems: HashMap<String, String>,
    /// What a `\label` would stand on.
    pub current: Option<Target>,
    pub equation: Option<Equation>,
}

/// The row of a display that is under way.
pub struct Equation {
    pub labels: Vec<String>,
    pub is_numbered: bool,
}

impl Counters {
    pub fn load_class(&mut self, class: &str) {
        let (first, depth) = match class {
            _ if self.has_class => return,
            "article" | "extarticle" | "scrartcl" | "amsart" => (1, 3),
            "book" | "report" | "extbook" | "extreport" | "scrbook" | "scrreprt" => (0, 2),
            _ => return,
        };
        self.has_class = true;
        let mut above = None;
        for heading in &HEADINGS[first..] {
            self.declare(heading, above.replace(*heading), true);
        }
        self.declare("equation", (first == 0).then_some("chapter"), true);
        self.declare("part", None, false);
        self.change("part", |part| part.style = if class == "amsart" { '1' } else { 'I' });
        self.declare("secnumdepth", None, false);
        self.change("secnumdepth", |counter| counter.value = Some(depth));
    }

    /// A file with no known class may be one chapter of a book, so none of its counters is kept.
    pub fn declare(&mut self, name: &str, within: Option<&str>, shows_it: bool) {
        let is_known = within.is_none_or(|outer| self.all.contains_key(outer));
        if self.has_class && is_known && self.all.len() < MOST_COUNTERS {
            let within = within.map(str::to_owned);
            let prefix = within.clone().filter(|_| shows_it);
            let counter =
                Counter { value: Some(0), within: Vec::from_iter(within), prefix, style: '1' };
            self.all.insert(name.to_owned(), counter);
        }
    }

    pub fn change(&mut self, name: &str, change: impl FnOnce(&mut Counter)) {
        if let Some(counter) = self.all.get_mut(name) {
            change(counter);
        }
    }

    pub fn value(&self, name: &str) -> Option<i64> {
        self.all.get(name)?.value
    }

    pub fn step(&mut self, name: &str, is_certain: bool) {
        self.change(name, |it| {
            it.value = it.value.filter(|_| is_certain).and_then(|it| it.checked_add(1))
        });
        for inner in self.inside(name) {
            self.change(&inner, |it| it.value = is_certain.then_some(0));
        }
    }

    /// Stops keeping a counter that is worked by means that are not followed.
    pub fn give_up(&mut self, name: &str) {
        for inner in self.inside(name) {
            self.all.remove(&inner);
        }
        self.all.remove(name);
    }

    /// Text that is not read may have stepped any counter.
    pub fn lose_count(&mut self) {
        for (_, counter) in self.all.iter_mut().filter(|(name, _)| *name != "secnumdepth") {
            counter.value = None;
        }
    }

    /// The counter of the highest headings below parts.
    pub fn top(&self) -> &'static str {
        let is_in_chapter = self.all.get("section").is_none_or(|it| !it.within.is_empty());
        if is_in_chapter { "chapter" } else { "section" }
    }

    /// The counters that a step of this one resets.
    fn inside(&self, name: &str) -> Vec<String> {
        let (mut found, mut next) = (vec![name.to_owned()], 0);
        while let Some(outer) = found.get(next).cloned() {
            for (inner, counter) in &self.all {
                if counter.within.contains(&outer) && !found.contains(inner) {
                    found.push(inner.clone());
                }
            }
            next += 1;
        }
        found.split_off(1)
    }

    pub fn in_style(&self, name: &str, command: &str) -> Option<String> {
        let (_, style) = STYLES.iter().find(|it| it.0 == command)?;
        exact_numeral(*style, self.value(name)?.try_into().ok()?)
    }

    /// What `\the…` prints for a counter.
    pub fn number(&self, name: &str, macros: &Macros) -> Option<String> {
        self.written(name, macros, &mut { MOST_TOKENS })
    }

    fn written(&self, name: &str, macros: &Macros, budget: &mut usize) -> Option<String> {
        *budget = budget.checked_sub(1)?;
        let counter = self.all.get(name)?;
        let mut body = match macros.get(&format!("the{name}")) {
            Some(Meaning::Macro(own)) => {
                *budget = budget.checked_sub(own.body.len())?;
                own.body.iter()
            }
            Some(_) => return None,
            None => {
                let own = exact_numeral(counter.style, counter.value?.try_into().ok()?)?;
                return match counter.prefix.as_deref() {
                    None => Some(own),
                    // Before the first chapter, classes differ on whether they print its 0.
                    Some("chapter") if self.value("chapter") == Some(0) => None,
                    Some(outer) => Some(format!("{}.{own}", self.written(outer, macros, budget)?)),
                };
            }
        };
        let mut number = String::new();
        while let Some(kind) = body.next() {
            match kind {
                Kind::Char(c) => number.push(*c),
                Kind::Space => number.push(' '),
                Kind::Open | Kind::Close => {}
                Kind::Command(command) if let Some(other) = command.strip_prefix("the") => {
                    number += &self.written(other, macros, budget)?;
                }
                Kind::Command(style) => {
                    let argument = body.by_ref().take_while(|kind| **kind != Kind::Close);
                    let letters = argument
                        .filter_map(|it| if let Kind::Char(c) = it { Some(c) } else { None });
                    number += &self.in_style(&letters.collect::<String>(), style)?;
                }
                _ => return None,
            }
        }
        Some(number)
    }
}
