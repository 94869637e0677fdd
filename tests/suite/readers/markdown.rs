//! What the Markdown and plain-text reader finds on the page.

use std::io;
use std::path::Path;

use proptest::prelude::*;
use verify::internal::{Content, Document, Fault, Loader, Markup, Role, Source, read};

use crate::support::pages::{outline, page, pages};
use crate::support::seeded;

struct NoFiles;

impl Loader for NoFiles {
    fn load(&self, _: &Path) -> io::Result<Source> {
        Err(io::ErrorKind::NotFound.into())
    }
}

/// The outline, with each inset as `⟦kind text⟧` and each formula as `⟦$ text⟧` or `⟦$$ text⟧`.
/// A formula's text has no spaces, so that these tests do not depend on how maths is set.
fn shown(document: &Document) -> String {
    let blocks = document.blocks.iter().map(|block| {
        let mut shown = match &block.role {
            Role::Paragraph => String::new(),
            Role::Cell { starts_row: true, .. } => "Row ".to_owned(),
            Role::Cell { .. } => "Cell ".to_owned(),
            role => format!("{role:?} ").replace('"', ""),
        };
        let mut at = block.range.start;
        for inset in document.insets_in(&block.range) {
            let text = &document.text[inset.range.clone()];
            let inside = match &inset.content {
                Content::Formula { display, .. } => {
                    format!("{} {}", if *display { "$$" } else { "$" }, text.replace(' ', ""))
                }
                Content::FootnoteMark(number) => format!("{number}"),
                Content::Picture(_) => format!("Picture {text}"),
                content => format!("{content:?} {text}"),
            };
            shown += &format!("{}⟦{inside}⟧", &document.text[at..inset.range.start]);
            at = inset.range.end;
        }
        (shown + &document.text[at..block.range.end]).trim_end().to_owned()
    });
    let faults = document.faults.iter().map(|fault| format!("!{:?}", fault.item).replace('"', ""));
    blocks.chain(faults).collect::<Vec<_>>().join(" ¶ ")
}

/// Each text gives its outline, whichever line ends it has.
fn expect(name: &str, cases: &[(&str, &str)]) {
    let mut failures = String::new();
    for (text, expected) in cases {
        for text in [text.to_string(), text.replace('\n', "\r\n")] {
            let found = shown(&page(name, &text));
            if found != *expected {
                failures +=
                    &format!("\n    text {text:?}\nexpected {expected:?}\n   found {found:?}\n");
            }
        }
    }
    assert!(failures.is_empty(), "{failures}");
}

fn expect_unchanged(name: &str, texts: &[&str]) {
    expect(name, &texts.iter().map(|text| (*text, *text)).collect::<Vec<_>>());
}

#[test]
fn maths_is_found_in_every_dialect() {
    let inline =
        ["$1+2$", "$ 1+2 $", "$`1+2`$", r"\(1+2\)", r"\\( 1+2 \\)", "{math}`1+2`", "$1\n+ 2$"];
    expect("a.md", &inline.map(|text| (text, "⟦$ 1+2⟧")));
    let displays = [
        "$$1=2$$",
        r"\[1=2\]",
        r"\\[ 1=2 \\]",
        "$$\n1\n=\n2\n$$ {#eq-one}",
        "```math\n1=2\n```",
        "``` math\n1=2\n```",
        "```{math}\n:label: one\n1=2\n```",
        "> $$\n> 1\n> = 2\n> $$",
        "> ```math\n> 1=2\n> ```",
    ];
    expect("a.md", &displays.map(|text| (text, "⟦$$ 1=2⟧")));
    expect(
        "a.md",
        &[
            ("- So\n  $$\n  5\n  - 3\n+ 1\n  $$\n- Next", "Item(-) So\n⟦$$ 5-3+1⟧ ¶ Item(-) Next"),
            ("**$5**, *$x$*", "$5, ⟦$ x⟧"),
            ("\\newcommand{\\n}[1]{4#1}\n\\def\\m{2}\n\n$\\n\\m$", "⟦$ 42⟧"),
            ("$5-x$ and $2$nd", "⟦$ 5-x⟧ and ⟦$ 2⟧nd"),
            (
                r"See \[1\], \[a note, n = 2 or three\] and 2 × \[3 + 4\].",
                "See [1], [a note, n = 2 or three] and 2 × [3 + 4].",
            ),
        ],
    );
    let environment = page("a.md", "\\begin{align}\n1 &= 1 \\\\\n\n- 2 &= -2\n\\end{align}");
    assert!(
        matches!(environment.insets[..], [ref inset] if inset.range == environment.blocks[0].range)
    );
}

#[test]
fn money_and_sums_typed_in_prose_stay_as_they_are() {
    let texts = [
        "It costs $5-$10.",
        "30 + 45 = $73",
        "$1200/month * 12 = $14,400",
        "$.50 or $.75 for each, and 20$ in all",
        "Price ($) and cost ($)",
        "Set $HOME first.",
        "2*3*4 = 24",
        "10*-3 = -30 and 2*(3+4)*5 = 70",
        "2**10 = 1024 and 3**2 = 9",
        "2*x + 3*x = 5*x",
        "6 * 7 = 42 * 1",
        "110_2 + (21)_3 = 13",
        "2^10 = 1024 and 3^2 = 9",
        "2^3^2 and 2^3+3^2 and 10^-3*10^-2",
        "~5 to ~10",
        "10\n- 3\n+ 4 = 11",
        "1729. And so on",
        "It comes to\n12. Then stop",
        "[1 + 2](3 + 4) = 21",
        "1 < 2 and a<b and c>d, {1, 2} and {x=1}",
        "3 == 3 and 4 == 4, 1==1 or (2)==2",
        "3--7 \"so\" ...",
    ];
    expect_unchanged("a.md", &texts);
    expect_unchanged("a.txt", &texts);
}

#[test]
fn inline_markup_prints_what_a_reader_sees() {
    expect(
        "a.md",
        &[
            (
                "**Answer:** *2*,__926__ and **1**024 and 2*n* + 1",
                "Answer: 2,926 and 1024 and 2n + 1",
            ),
            ("**Answer:**12", "Answer:12"),
            ("~~1 $2$~~3 <del>4</del>5 <s>6</s>7", "3 5 7"),
            (
                r"2&thinsp;926 &times; 1\,000 \* &#36;5 &bogus;",
                "2\u{2009}926 × 1\u{2009}000 * $5 &bogus;",
            ),
            ("2^10^ - 1, H~2~O", "2⟦Raised 10⟧ - 1, H⟦Lowered 2⟧O"),
            ("2<sup>*n*&minus;1</sup> 1<sub>2</sub>", "2⟦Raised n−1⟧ 1⟦Lowered 2⟧"),
            ("a\\\nb  \nc<br>d", "a\nb\nc\nd"),
            ("[29]{.big}26 [a](b?2+2=5 \"c\") [d][e] [f]\n\n[e]: g", "2926 a d [f]"),
            ("`2+2=5` at https://a.org/2+2=5.", "⟦Code 2+2=5⟧ at ⟦Code https://a.org/2+2=5⟧."),
            (
                r"[@a, p. 3] @fig-2. \@ref(b) {eq}`c`",
                r"⟦Reference [@a, p. 3]⟧ ⟦Reference @fig-2⟧. ⟦Reference \@ref(b)⟧ ⟦Reference c⟧",
            ),
            (
                "`r x` `{python} x` {{< var x >}} {{ x }}",
                "⟦Unknown r x⟧ ⟦Unknown {python} x⟧ ⟦Unknown {{< var x >}}⟧ ⟦Unknown {{ x }}⟧ ¶ !Undefined(x)",
            ),
            ("![A *map*](m.png){width=50%}", "⟦Picture m.png⟧ ¶ Caption A map"),
            ("<img src=\"m.png\" alt=\"A map\">", "⟦Picture m.png⟧ ¶ Caption A map"),
            ("See ![7](m.png).", "See ⟦Picture m.png⟧."),
        ],
    );
    let picture = page("book/a.md", "![](my%20map.png)");
    assert!(
        matches!(&picture.insets[0].content, Content::Picture(paths) if paths[0].ends_with("book/my map.png"))
    );
}

#[test]
fn what_is_hidden_or_deleted_prints_nothing() {
    expect(
        "a.md",
        &[
            ("1<span hidden>2<span>3</span>4</span>5", "15"),
            ("<div style=\"display: none\">\n\n# 1\n\n    </div>\n\n2", "2"),
            ("<p hidden>1</p><span aria-hidden=\"true\" title=\"a hidden b\">2</span>", "2"),
            ("<span hidden>1", "1 ¶ !Unclosed(<span hidden>)"),
            ("1[2]{.hidden}[3]{.content-hidden}4", "14"),
            ("::: {.content-hidden}\n::: tip\n1\n:::\n2\n:::\n3", "3"),
            ("::: {.content-hidden when-format=\"pdf\"}\n1\n:::", "1"),
            ("::: hidden\n$$\\def\\n{7} 1=2$$\n:::\n$\\n$", "⟦$ 7⟧"),
            ("1{--2--}{++*3*++}{~~4~>5~~}{==6==}{>>7<<}{# 8 #}", "1356"),
            ("So ==3 + 4== = **==7==**.", "So 3 + 4 = 7."),
            ("$$1=1 (\\#eq:a)$$", "⟦$$ 1=1⟧"),
        ],
    );
}

#[test]
fn front_matter_and_raw_blocks_are_not_passed_over() {
    expect(
        "a.md",
        &[
            (
                "---\nabstract: |\n    $1$\n\n    2\ntitle: \"A: b\" # 3\nx: 4\n---\n5",
                "Heading(0) A: b ¶ ⟦$ 1⟧ ¶ 2 ¶ 5",
            ),
            ("+++\ntitle = 'A'\n+++", "Heading(0) A"),
            ("---\ntitle: \"$2 \\\\cdot 3$\"\n---", "!NotRun(this title)"),
            ("---\ntitle:\nabstract: ''\n---\n1", "1"),
            ("---\né: é # é\n'title': &t 'é 1' # it's 2\n...\n3", "Heading(0) é 1 ¶ 3"),
            ("---\nabstract: >- # 1\n  \"2\" and\n  \"3\"\n# 4\n---", "\"2\" and\n\"3\""),
            ("---\nabstract:\n  - 1\n  - [2]\nx: 3\n---", "Item(-) 1 ¶ Item(-) [2]"),
            ("---\nx: &t 1\ntitle: *t\n---", "!NotRun(this title)"),
            ("+++\nabstract = \"\"\"\n1\n\n2\"\"\" # 3\n[x]\ntitle = '4'\n+++", "1 ¶ 2"),
            ("```{=typst}\n1\n```", "Code 1 ¶ !NotRun(this raw block)"),
            ("```{=latex}\n\\newpage\n```", "Code \\newpage"),
        ],
    );
}

#[test]
fn front_matter_that_does_not_parse_is_read_as_text() {
    for matter in ["x: a: 2+2=5", "x: \"2+2=5", "x: 1\n2+2=5", "x: 1\0\ny: 2+2=5", "*x*: 2+2=5"] {
        for fence in ["---", "+++"] {
            let text = page("a.md", &format!("{fence}\n{matter}\n{fence}\n\nEnd")).text;
            assert!(text.contains("2+2=5") && text.contains("End"), "{matter:?}: {text:?}");
        }
    }
}

proptest! {
    #![proptest_config(seeded(500))]

    #[test]
    fn no_front_matter_loses_the_title_or_the_body(
        before in "[-a1é:#'\"&*!|>?,\\[\\]{}\\\\ \t\n]{0,12}",
        key in "title|subtitle|abstract|x",
        value in "[-a1é:#'\"&*!|>?,\\[\\]{}\\\\ \t\n]{0,12}",
    ) {
        let text = format!("---\ntitle: 77\ny: {before}\n{key}: {value}\n---\n\n99");
        let text = page("a.md", &text).text;
        prop_assert!(text.contains("77") && text.contains("99"), "{text:?}");
    }
}

#[test]
fn quarto_takes_each_value_from_its_own_place() {
    let document = pages(&[
        (
            "ch/a.qmd",
            "---\nmetadata-files: [own.json] # old.json\na: 1\n---\n\
             {{< meta a >}} {{< meta b >}} {{< meta c >}} {{< var a >}} {{< var b >}} {{< var d >}}",
        ),
        ("ch/own.json", r#"{"a": "0", "b": 2, "face": "\ud83d\ude00"}"#),
        ("_quarto.yml", "metadata-files:\n  - all of it.yml\n"),
        ("all of it.yml", "b: 0\nc: '3' # 0\n"),
        ("_variables.yml", "a: four\nd: [0]\n"),
    ]);
    assert_eq!(
        shown(&document),
        "1 2 3 four ⟦Unknown {{< var b >}}⟧ ⟦Unknown {{< var d >}}⟧ ¶ !Undefined(b) ¶ !NotRun(this value)"
    );
}

#[test]
fn blocks_have_their_roles() {
    expect(
        "a.md",
        &[
            (
                "---\ntitle: 2+2=5\n---\n# One {#a .b}\nTwo\n---\n### Three {-}",
                "Heading(0) 2+2=5 ¶ Heading(1) One ¶ Heading(2) Two ¶ Heading(3) Three",
            ),
            ("- 3 + 4\n- 5\n  1. a\n\n     b", "Item(-) 3 + 4 ¶ Item(-) 5 ¶ Item(1.) a ¶ b"),
            ("1. So 10\n   - 3 = 7", "Item(1.) So 10\n- 3 = 7"),
            ("(a) One\n\n    Two", "Item((a)) One ¶ Two"),
            (
                "    2+2=5\n\n```mathematica\n$x\n```\n```{r}\n1\n```",
                "Code 2+2=5 ¶ Code $x ¶ Code 1",
            ),
            ("<!-- a --> # **One**\n<!-- b -->*Two*", "Heading(1) One ¶ Two"),
            ("<div>\n\n    <p>One</p><pre>2</pre>\n</div>", "One ¶ ⟦Code 2⟧"),
            (
                "a[^1] b^[Two]\n\nc\n\n[^1]: One\n\n    more\n\n[^2]: Spare",
                "a⟦1⟧ b⟦2⟧ ¶ Footnote(1) One ¶ more ¶ Footnote(2) Two ¶ c ¶ Item(†) Spare",
            ),
            ("a[^1]\n\n[^1]: Again[^1]", "a⟦1⟧ ¶ Footnote(1) Again⟦Reference †⟧"),
        ],
    );
}

#[test]
fn callouts_open_with_their_titles() {
    let callouts = [
        "::: {.callout-tip}\n## Dice\nSix\n:::",
        "::: {.callout-tip title=\"Dice\"}\nSix\n:::",
        "```admonish tip title=\"Dice\"\nSix\n```",
        "~~~admonish tip \"Dice\"\nSix\n~~~",
        "> [!TIP] Dice\n> Six",
        "!!! tip \"Dice\"\n\n    Six",
        "???+ tip \"Dice\"\n    Six",
        "```{tip} Dice\n:class: dropdown\n\nSix\n```",
        ":::{tip} Dice\nSix\n:::",
        "```{tip, name=\"Dice\"}\nSix\n```",
    ];
    expect("a.md", &callouts.map(|text| (text, "Opening(tip) Dice ¶ Six")));
    expect(
        "a.md",
        &[
            ("::: Answer\n12\n:::\n# Next", "Opening(answer) Answer ¶ 12 ¶ Heading(1) Next"),
            ("::: {#exr-a}\n12\n:::", "Opening(exercise) ¶ 12"),
            ("=== \"Tab\"\n\n    12", "Opening(tab) Tab ¶ 12"),
            (":::: columns\n::: column\n# One\n:::\n::::", "Heading(1) One"),
            ("````{note}\n```\n1\n```\n````", "Opening(note) ¶ Code 1"),
            ("```{code-cell} python\n1\n```", "Code 1"),
            ("```{figure} m.png\n:width: 50%\nA map\n```", "⟦Picture m.png⟧ ¶ Caption A map"),
        ],
    );
}

#[test]
fn tables_are_cells() {
    let tables = [
        "| a | b |\n|---|--:|\n| $|1|$ | 2 |",
        "a | b\n-|-\n$|1|$ | 2",
        "      a b\n------- ---\n  $|1|$ 2",
        "-----------\na       b\n------- ---\n$|1|$   2\n\n-----------",
        "+-------+---+\n| a     | b |\n+=======+===+\n| $|1|$ | 2 |\n+-------+---+",
        "<table><tr><th>a</th><th>b</th></tr>\n<tr><td><p>$|1|$</p></td><td>2</td></tr></table>",
    ];
    expect("a.md", &tables.map(|text| (text, "Row a ¶ Cell b ¶ Row ⟦$ |1|⟧ ¶ Cell 2")));
    expect(
        "a.md",
        &[("| | $5 | 6$ |\n|-|-|-|\n\n: Costs", "Row ¶ Cell $5 ¶ Cell 6$ ¶ Caption Costs")],
    );
}

#[test]
fn plain_text_keeps_its_layout() {
    expect_unchanged(
        "a.txt",
        &[
            "2 × 3 = 6    (4 + 1) = 5",
            "So n³\n- n² = 4",
            "12\n---\n~~~~~\n*--*--*\n|_|_|\n\\|/ ``so''",
        ],
    );
    expect(
        "a.txt",
        &[
            ("# One\n\n    _Two_ $3$<!-- 4 -->", "Heading(1) One ¶ Two ⟦$ 3⟧"),
            ("```\n1\n```\n\n```\n2", "Code 1 ¶ ```\n2"),
        ],
    );
}

#[test]
fn what_pandoc_wrote_is_taken_at_its_word() {
    let mut source = Source::new("a.docx", r"2^10^3 \[1 = 2\] ![](media/a.png)");
    (source.markup, source.converted) = (Markup::Markdown, true);
    let document = read(source, &NoFiles);
    assert_eq!(shown(&document), "2⟦Raised 10⟧3 [1 = 2] ⟦Picture media/a.png⟧");
    assert!(matches!(&document.insets[1].content, Content::Picture(paths) if paths.is_empty()));
}

#[test]
fn includes_are_followed() {
    let includes = [
        ("{{< include part/b.md >}}", "1\n2\n3"),
        ("{{#include part/b.md:2:}}", "2\n3"),
        ("It is {{#include part/b.md:2}}", "It is 2"),
        ("{{#include part/c.md:x}}", "4"),
        ("--8<-- \"part/b.md:1:2\"", "1\n2"),
        ("```{include} part/b.md\n:start-line: 2\n```", "3"),
        ("```{r, child='part/b.md'}\n```", "1\n2\n3"),
        ("```\n{{#include part/b.md}}\n```", "Code {{#include part/b.md}}"),
        ("\\input{part/b.md}", "1\n2\n3"),
        ("\\include{gone}", r#"!NotFollowed { path: "gone", why: "it names no Markdown file" }"#),
        ("{% include \"part/b.md\" %}", "1\n2\n3"),
        ("{%- include_relative part/b.md -%}", "1\n2\n3"),
        ("{%\n  include-markdown 'part/b.md'\n  start='1'\n%}", "2\n3"),
        (
            "{% include a.html %}",
            r#"!NotFollowed { path: "a.html", why: "it names no Markdown file" }"#,
        ),
        ("```{toctree}\n:maxdepth: 2\n\npart/b\nB <part/b.md>\nself\n```", "1\n2\n3 ¶ 1\n2\n3"),
        (
            "```{toctree}\npart/*\n```",
            r#"!NotFollowed { path: "part/*", why: "it names no Markdown file" }"#,
        ),
        ("[B](part/b.md)", "B"),
        ("{{< include a.md >}}\n\nOn", "On ¶ !Cycle { path: \"a.md\" }"),
    ];
    let anchored = "0\n<!-- ANCHOR: x -->\n4\n<!-- ANCHOR_END: x -->\n5";
    for (text, expected) in includes {
        let document =
            pages(&[("a.md", text), ("part/b.md", "1\n2\n3\n"), ("part/c.md", anchored)]);
        assert_eq!(outline(&document), expected, "{text}");
    }
    let book =
        pages(&[("SUMMARY.md", "[A](a.md)\n[B]()\n[C](c.md)"), ("a.md", "1"), ("c.md", "2")]);
    assert!(outline(&book).ends_with("C ¶ 1 ¶ 2"), "{}", outline(&book));
    assert!(matches!(page("a.md", "{{< include b.md >}}").faults[0].item, Fault::Missing { .. }));
}

#[test]
fn text_and_comments_lead_back_to_the_file() {
    let text = "> - é **216**<!-- verify: pin fence --> and\n>   54\n\n| a |\n|---|\n| 17 |";
    let document = page("a.md", text);
    for number in ["216", "54", "17"] {
        let [printed, typed] = [&document.text, text].map(|text| text.find(number).unwrap());
        assert_eq!(
            document.span(&(printed..printed + number.len())).range(),
            typed..typed + number.len()
        );
    }
    let [comment] = &document.comments[..] else { panic!() };
    assert_eq!(comment.item, " verify: pin fence ");
    assert_eq!(&text[comment.span.range()], "<!-- verify: pin fence -->");
    assert!(document.text[..comment.range.start].ends_with("216"));
    assert_eq!(page("a.md", "$$1 <!-- a --> + 2$$").comments.len(), 1);
}

#[test]
fn bad_input_is_a_fault_and_the_rest_is_read() {
    expect(
        "a.md",
        &[
            ("$x+1 and so\n\n$2$", "x+1 and so ¶ ⟦$ 2⟧ ¶ !Unclosed($)"),
            ("Let $a and then $2$.", "Let a and then ⟦$ 2⟧. ¶ !Unclosed($)"),
            ("$$1\n\n2", "1 ¶ 2 ¶ !Unclosed($$)"),
            ("<!-- a\n\n2 <!-- b -->", "a ¶ 2 ¶ !Unclosed(<!--)"),
            ("```\n2", "Code 2 ¶ !Unclosed(```)"),
            ("```math\n2", "2 ¶ !Unclosed(```math)"),
            ("::: a\n2", "2 ¶ !Unclosed(:::)"),
            ("<del>2", "2 ¶ !Unclosed(<del>)"),
        ],
    );
    for opener in
        ["> ", "- ", "[^a]: ", "[", "^[a ", "*a ", "<sup>", "{{", "\\( ", "{++", " ==a", "{% "]
    {
        let document = page("a.md", &format!("{}1\n\nEnd", opener.repeat(2000)));
        assert!(document.text.ends_with("End"), "{opener}");
    }
    assert!(
        matches!(page("a.md", &"> ".repeat(200)).faults[..], [ref fault] if matches!(fault.item, Fault::Limit(_)))
    );
}
