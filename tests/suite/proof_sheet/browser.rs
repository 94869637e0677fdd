//! The proof sheet in a real browser: for this book, and for a manuscript that is awkward to show.

use std::process::Command;

use itertools::Itertools;
use serde_json::{Value, json};

use crate::support::chromium::Browser;
use crate::support::firefox::Firefox;
use crate::support::folder::Folder;

const PHONE: u32 = 390;
const DESK: u32 = 1200;
/// The text of an A4 page, in CSS pixels.
const PAPER: u32 = 700;

/// Whether the place that the address names is on the screen, and under nothing else.
const TARGET_IS_IN_VIEW: &str = "{
    const target = document.querySelector(':target');
    const box = (target.closest('.claim') ?? target).getClientRects()[0];
    const foot = document.getElementById('bar').getClientRects()[0]?.top ?? innerHeight;
    box.top >= 0 && box.top + 10 < foot && box.right >= 0 && box.left < innerWidth
}";

fn awkward() -> Folder {
    let folder = Folder::empty();
    let long_sum = (1..=60).join(" + ");
    let text = include_str!("awkward.tex")
        .replace("LONG-SUM", &long_sum)
        .replace("LONG-WORD", &"9".repeat(150))
        .replace("LONG-PROSE", &"Words that fill a phone's screen. ".repeat(80));
    folder.write("awkward.tex", text);
    folder.write("wide.svg", r#"<svg xmlns="http://www.w3.org/2000/svg" width="3000" height="90"><image href="elsewhere.png"/></svg>"#);
    folder.write("other.md", "# Other\n\n![](absent.png) <img src=absent.png> <script src=absent.js></script>\n\n$7 \\times 8 = 54$");
    folder.verify("proof awkward.tex other.md gone.md --output sheet.html").is(2, "Wrote");
    folder
}

fn our_book() -> Folder {
    let folder = Folder::with(&["Cargo.toml", "chapters", "snapshots", "verify"]);
    folder.real("proof --output sheet.html").is(0, "Passed");
    folder
}

fn open(folder: &Folder, width: u32, scripts: bool) -> Browser {
    Browser::open(&folder.path("sheet.html"), width, scripts)
}

/// Each element that a selector finds and that meets a condition on `it`.
fn offenders(browser: &mut Browser, selector: &str, condition: &str) -> Value {
    browser.evaluate(&format!(
        "[...document.querySelectorAll({selector:?})].filter(it => {condition}).map(it => it.outerHTML.slice(0, 300))"
    ))
}

#[test]
#[ignore = "it needs Chromium; .ci/run installs that, and runs it"]
fn links_have_targets_nothing_overflows_and_nothing_is_fetched() {
    for folder in [awkward(), our_book()] {
        let browser = &mut open(&folder, PHONE, true);
        browser.evaluate("document.querySelectorAll('details').forEach(it => it.open = true)");
        assert!(browser.evaluate("document.links.length").as_u64() > Some(30));
        let leads_nowhere = "!it.getAttribute('href').startsWith('#') || !document.getElementById(it.hash.slice(1))";
        assert_eq!(offenders(browser, "a", leads_nowhere), json!([]));
        assert_eq!(offenders(browser, "[id]", "document.getElementById(it.id) != it"), json!([]));
        assert_eq!(offenders(browser, "img", "it.naturalWidth == 0"), json!([]));

        // Only a table, code or a formula that cannot be broken may scroll, within its own block.
        let is_cut = "it.scrollWidth > it.clientWidth + 1";
        assert_eq!(
            offenders(
                browser,
                "html, #bar, .listed, .notes, .text:not(:has(table, pre, mtable))",
                is_cut
            ),
            json!([])
        );
        browser.resize(PAPER);
        browser.call("Emulation.setEmulatedMedia", json!({"media": "print"}));
        assert_eq!(offenders(browser, "html, .listed, .notes, .text", is_cut), json!([]));

        let requests = browser
            .events("Network.requestWillBeSent")
            .map(|it| it["request"]["url"].as_str().unwrap());
        let requests = requests.filter(|address| !address.starts_with("data:")).collect_vec();
        assert!(matches!(requests[..], [page] if page.ends_with("/sheet.html")), "{requests:?}");
        // A request that the page's policy refused would be logged.
        assert_eq!(
            browser
                .events("Log.entryAdded")
                .chain(browser.events("Runtime.exceptionThrown"))
                .next(),
            None
        );
    }
}

#[test]
#[ignore = "it needs Chromium; .ci/run installs that, and runs it"]
fn next_and_previous_visit_every_finding() {
    let folder = awkward();
    let json = folder.verify("check awkward.tex other.md gone.md --format json").json();
    let claims =
        json["claims"].as_array().unwrap().iter().filter(|claim| claim["verdict"] != "confirmed");
    let needless_marker = 1;
    let findings = claims.count() + json["unread"].as_array().unwrap().len() + needless_marker;
    assert!(findings > 12);

    for (scripts, direction, key) in
        [(true, "next", "n"), (true, "prev", "p"), (false, "next", ""), (false, "prev", "")]
    {
        let browser = &mut open(&folder, PHONE, scripts);
        let mut expected = (1..=findings).map(|number| format!("#finding-{number}")).collect_vec();
        if direction == "prev" {
            expected.reverse();
        }
        for (step, address) in expected.iter().enumerate() {
            match step {
                _ if scripts => browser.press(key),
                0 => drop(browser.evaluate(&format!(
                    "document.querySelector('header a[href={address:?}]').click()"
                ))),
                _ => follow(browser, direction),
            }
            assert_eq!(browser.evaluate("location.hash"), **address);
            assert_eq!(
                browser.evaluate(TARGET_IS_IN_VIEW),
                true,
                "{address}, with scripts: {scripts}"
            );
            assert_eq!(
                browser.evaluate("document.querySelectorAll('#bar li').length"),
                usize::from(scripts)
            );
        }
        follow(browser, direction);
        assert_eq!(browser.evaluate("location.hash"), "#summary");
    }
}

/// Clicks the link in the note of the finding that the address names.
fn follow(browser: &mut Browser, direction: &str) {
    browser.evaluate(&format!(
        "{{ const id = location.hash.slice(1);
            document.querySelector(`:is([data-anchor=${{id}}], li#${{id}}) [rel={direction}]`).click() }}"
    ));
}

#[test]
#[ignore = "it needs Chromium; .ci/run installs that, and runs it"]
fn a_mark_and_its_note_light_up_together() {
    let folder = Folder::empty();
    folder.write("a.md", "So 2 + 2 = 4 and 3 + 3 = 7.");
    folder.verify("proof a.md --output sheet.html").is(1, "Wrote");
    let browser = &mut open(&folder, DESK, true);
    let lit = "[...document.querySelectorAll('article *')]
        .filter(it => getComputedStyle(it).outlineStyle == 'solid').map(it => it.localName + ' ' + it.textContent.match(/\\d.*?= \\d/))";
    for (selector, sum) in [(".claim.wrong", "3 + 3 = 7"), (".notes .confirmed", "2 + 2 = 4")] {
        browser.hover(selector);
        assert_eq!(browser.evaluate(lit), json!([format!("span {sum}"), format!("li {sum}")]));
    }
}

/// What a test can ask of either browser.
trait Window {
    fn evaluate(&mut self, expression: &str) -> Value;
    fn press(&mut self, key: &str);
}

impl Window for Browser {
    fn evaluate(&mut self, expression: &str) -> Value {
        self.evaluate(expression)
    }
    fn press(&mut self, key: &str) {
        self.press(key);
    }
}

impl Window for Firefox {
    fn evaluate(&mut self, expression: &str) -> Value {
        self.evaluate(expression)
    }
    fn press(&mut self, key: &str) {
        self.press(key);
    }
}

/// Prints the sheet, and runs one of Poppler's programs on `sheet.pdf`.
fn on_paper(folder: &Folder, program: &str, arguments: &str) -> String {
    folder.write("sheet.pdf", open(folder, DESK, false).print());
    folder.run(Command::new(program).args(arguments.split(' '))).is(0, "").out
}

#[test]
#[ignore = "it needs Chromium and Poppler; .ci/run installs those, and runs it"]
fn in_print_numbers_are_whole_and_pages_are_numbered() {
    let folder = Folder::empty();
    let row = |cell: &str| format!("|{}\n", format!("{cell}|").repeat(12));
    let table = row("median_household_income") + &row("-") + &row("212628").repeat(70);
    let (sum, spaced) = (["7654321"; 40].join("+"), "in 98\u{2009}765\u{2009}432 ".repeat(40));
    folder.write("a.md", format!("{table}\n{sum}\n\n{spaced}"));
    folder.verify("proof a.md --output sheet.html").is(0, "Wrote");
    let text = on_paper(&folder, "pdftotext", "-raw sheet.pdf -");
    let text = text.replace(['\u{2009}', '\u{202f}', ' '], "");
    for (number, times) in [("212628", 12 * 70), ("7654321", 40), ("98765432", 40)] {
        assert_eq!(text.matches(number).count(), times, "{number} in {text}");
    }
    let pages = text.split_terminator('\u{c}').collect_vec();
    assert!(pages.len() > 1);
    for (page, number) in pages.iter().zip(1..) {
        assert!(page.contains(&format!("Page{number}of{}", pages.len())), "{page}");
    }
}

/// Six findings and a true sum, far apart, under a picture that is used three times and one that is used once.
fn spread_out() -> Folder {
    let folder = Folder::empty();
    for (name, colour) in [("icon.svg", "#f0f"), ("copy.svg", "#f0f"), ("once.svg", "#0ff")] {
        folder.write(name, format!(r#"<svg xmlns="http://www.w3.org/2000/svg" width="96" height="48"><rect width="96" height="48" fill="{colour}"/></svg>"#));
    }
    let pictures = "![](icon.svg) ![](icon.svg) ![](copy.svg) ![](once.svg)";
    let sums = (1..=7).map(|n| format!("So {n} + {n} = 14.")).join(&"\n\nWords.\n\n".repeat(40));
    folder.write("a.md", format!("{pictures}\n\n{sums}"));
    folder.verify("proof a.md --output sheet.html").is(1, "Wrote");
    folder
}

fn assert_next_keeps_the_place(window: &mut impl Window) {
    let click = |selector: &str| format!("document.querySelector({selector:?}).click()");
    let settle = "new Promise(done => setTimeout(done, 800))";
    for (selector, key, number) in [
        (".claim:has(#finding-3)", "n", 4),
        ("#bar [href='#summary']", "n", 5),
        (".claim.confirmed", "p", 4),
        // This leads to the address that the window has already.
        (".claim:has(#finding-3)", "n", 4),
        ("[data-anchor=finding-6] [rel=next]", "n", 1),
    ] {
        window.evaluate(&click(selector));
        window.press(key);
        assert_eq!(window.evaluate("location.hash"), format!("#finding-{number}"), "{selector}");
    }

    window.press("End");
    window.press("n");
    window.evaluate(settle);
    let top = window
        .evaluate("document.getElementById('finding-2').getBoundingClientRect().top / innerHeight");
    assert!((0.0..0.7).contains(&top.as_f64().unwrap()), "{top}");

    for address in ["#finding-1", "#finding-3"] {
        window.press("Tab");
        let focus =
            "[document.activeElement.closest('li')?.dataset.anchor, document.activeElement.hash]";
        assert_eq!(window.evaluate(focus), json!(["finding-2", address]));
    }
}

#[test]
#[ignore = "it needs Chromium; .ci/run installs that, and runs it"]
fn next_keeps_the_place() {
    assert_next_keeps_the_place(&mut open(&spread_out(), DESK, true));
}

fn assert_pictures_have_their_size(window: &mut impl Window) {
    let sizes = "[...document.querySelectorAll('.figure > *')].map(it => [it.offsetWidth, it.offsetHeight])";
    assert_eq!(window.evaluate(sizes), json!(vec![[96, 48]; 4]));
}

#[test]
#[ignore = "it needs Firefox; .ci/run installs that, and runs it"]
fn firefox_shows_the_pictures_and_keeps_the_place() {
    let folder = spread_out();
    let firefox = &mut Firefox::open(&folder.path("sheet.html"));
    assert_pictures_have_their_size(firefox);
    assert_next_keeps_the_place(firefox);
}

#[test]
#[ignore = "it needs Chromium and Poppler; .ci/run installs those, and runs it"]
fn a_picture_is_embedded_once_and_is_shown_and_printed_without_scripts() {
    let folder = spread_out();
    assert_eq!(folder.read("sheet.html").matches("data:image/").count(), 2);
    assert_pictures_have_their_size(&mut open(&folder, PHONE, false));

    on_paper(&folder, "pdftoppm", "-r 96 -singlefile sheet.pdf page");
    let page = std::fs::read(folder.path("page.ppm")).unwrap();
    let pictures_in = |colour: [u8; 3]| {
        let pixels = page.rchunks(3).filter(|pixel| **pixel == colour).count();
        (pixels as f64 / (96.0 * 48.0)).round()
    };
    assert_eq!([[255, 0, 255], [0, 255, 255]].map(pictures_in), [3.0, 1.0]);
}
