//! The proof sheet shows what TeX, Typst or Word would print.

use std::ops::Range;
use std::process::Command;

use crate::support::folder::{Folder, ROOT};
use crate::support::pages::{outline, page};

fn sheet_in(folder: &Folder, name: &str) -> String {
    let run = folder.verify(&format!("proof {name} --output sheet.html"));
    assert!(run.status <= 1 && !run.err.contains("panicked"), "{run:?}");
    folder.read("sheet.html").split_once("</style>").unwrap().1.to_owned()
}

fn sheet(name: &str, text: &str) -> String {
    let folder = Folder::empty();
    folder.write(name, text);
    sheet_in(&folder, name)
}

/// The MathML of a sheet in short, as `msup(x 2)`: its layout, with any class in place of a name.
fn layout(sheet: &str) -> String {
    let (mut short, mut open) = (String::new(), Vec::new());
    let formulas = sheet.split("<math").skip(1).map(|rest| rest.split_once("</math>").unwrap().0);
    for (tag, text) in
        formulas.flat_map(|it| it.split('<').skip(1)).flat_map(|it| it.split_once('>'))
    {
        let name = tag.split(' ').next().unwrap();
        let class = tag.split_once("class=\"").and_then(|(_, rest)| rest.split('"').next());
        let is_plain = ["mi", "mn", "mo", "mtext", "mrow", "mspace", "mtd"].contains(&name);
        if name.starts_with('/') {
            short += if open.pop().unwrap() { ")" } else { "" };
        } else {
            let shown = class.or((!is_plain).then_some(name));
            open.push(shown.is_some());
            short += &shown.map_or(String::new(), |shown| format!(" {shown}("));
        }
        short += &format!(" {text}");
    }
    let words: Vec<_> = short.split([' ', '\u{a0}']).filter(|word| !word.is_empty()).collect();
    words.join(" ").replace("( ", "(").replace(" )", ")")
}

#[track_caller]
fn expect(name: &str, cases: &[(&str, &str)]) {
    let missets = cases.iter().filter_map(|(text, expected)| {
        let found = layout(&sheet(name, text));
        (found != *expected).then(|| format!("{text}\n   gives {found}\n     not {expected}\n"))
    });
    let missets: String = missets.collect();
    assert!(missets.is_empty(), "{missets}");
}

#[test]
fn slips_are_set_as_tex_sets_them() {
    expect(
        "a.tex",
        &[
            ("$2^10$", "msup(2 1) 0"),
            (r"$\sqrt n \sqrt 12 \frac123$", "msqrt(n) msqrt(1) 2 mfrac(1 2) 3"),
            ("$1,000 a 1{,}000$", "1,\u{2009}000 a 1,000"),
            ("$sin x$", "s i n x"),
            (r"$$a \\ ^2$$", "a msup(2)"),
        ],
    );
    expect("a.md", &[(r"$$a \\ ^2$$", "a msup(2)"), ("$x_12$", "msub(x 1) 2")]);
    expect("a.typ", &[("$2^10$", "msup(2 10)")]);
}

#[test]
fn commands_of_text_do_not_leak_into_formulas() {
    expect(
        "a.tex",
        &[
            (r"$\texttt{a\_b} \textrm{c} \textbf{d}$", "typed(a_b) c bold(d)"),
            (
                r"$\text{a \emph{b} \% \'e $x^2$ \color{red}\small\bf c}$",
                "a italic(b) % é msup(x 2) c",
            ),
            (r"\[x \label{eq:x} \tag{A} \]", "x aside((A))"),
            (r"$x \text{ by \eqref{eq:x}}$", "x by undefined([ref])"),
            (r"${\rm d}x {\bf v} {\cal L}$", "d x 𝐯 ℒ"),
        ],
    );
}

#[test]
fn labels_boxes_and_strokes_are_where_they_belong() {
    let cases = [
        (r"$\underbrace{a+b}_n$", "$underbrace(a+b, n)$", "munder(munder(a + b ⏟) n)"),
        (r"$\overset{n}{\overbrace{a}}$", "$overbrace(a, n)$", "mover(mover(a ⏞) n)"),
        (r"$a \xrightarrow{f} b$", "$a stretch(->)^f b$", "a mover(→ f) b"),
        (r"$\overset{!}{=}$", "$=^!$", "mover(= !)"),
        (r"$\sum\limits_i$", "$limits(sum)_i$", "munder(∑ i)"),
        (r"$\boxed{x+y}z$", "$#box(stroke: 1pt)[$x+y$]z$", "boxed(x + y) z"),
        (r"$\boxed{1}\boxed{2}$", "$#rect($1$)#rect($2$)$", "boxed(1) boxed(2)"),
        (
            r"$\boxed{\boxed{1}\boxed{x}}$",
            "$#rect($#rect($1$)#rect($x$)$)$",
            "boxed(boxed(1) boxed(x))",
        ),
        (
            r"$\underbrace{a}\underbrace{b}$",
            "$underbrace(a) underbrace(b)$",
            "munder(a ⏟) munder(b ⏟)",
        ),
        (
            r"$\overbrace{a}\overbrace{b}^n$",
            "$overbrace(a) overbrace(b, n)$",
            "mover(a ⏞) mover(mover(b ⏞) n)",
        ),
        (r"$\cancel{x}\underline{y}$", "$cancel(x) underline(y)$", "struck(x) underline(y)"),
        (r"$\bm{2x}$", "$upright(bold(2 x))$", "𝟐 𝐱"),
        (
            r"$\left(\begin{array}{*{1}{r}|r}a&b\\ \hline c&d\end{array}\right)$",
            "$mat(a, b; c, d; align: #right, augment: #(vline: 1, hline: -1))$",
            "(matrix(mtr(flush-right rule-under rule-after(a) flush-right rule-under(b)) \
             mtr(flush-right rule-after(c) flush-right(d))))",
        ),
    ];
    expect("a.tex", &cases.map(|(tex, _, set)| (tex, set)));
    expect("a.typ", &cases.map(|(_, typst, set)| (typst, set)));
}

#[test]
fn typst_has_its_own_slants_and_frames() {
    expect(
        "a.typ",
        &[
            ("$bold(2 x alpha Gamma) bold(upright(y)) bold(\"z\")$", "𝟐 𝒙 𝜶 𝚪 𝐲 𝐳"),
            ("#box(stroke: none)[$a$] #box(stroke: 0pt)[$b$] #rect(stroke: none)[$c$]", "a b c"),
            ("#rect(fill: red)[$a$] #rect[$b$] #block(stroke: red)[$c$]", "a boxed(b) boxed(c)"),
        ],
    );
    assert!(sheet("a.typ", "$dif x$").contains(r#"<mi mathvariant="normal">d</mi><mi>x</mi>"#));
}

#[test]
fn a_label_on_nothing_is_not_stacked_on_its_neighbour() {
    expect(
        "a.tex",
        &[
            (r"$x\overset{a}{}\overset{b}{}$", "x mover(a) mover(b)"),
            (r"$\overset{a}{x}\underset{b}{}$", "mover(x a) munder(b)"),
            (r"$\overset{a}{\underset{b}{x}}$", "mover(munder(x b) a)"),
        ],
    );
}

#[test]
fn packages_print_what_their_manuals_show() {
    expect(
        "a.tex",
        &[
            (r"$\dv[2]{f}{x} \pdv{t}$", "mfrac(msup(d 2) f d msup(x 2)) mfrac(∂ ∂ t)"),
            (r"$\abs*{x} \braket{a}{b}$", "| x | ⟨ a | b ⟩"),
            (r"\def\abs#1{#1!}$\abs{x}$", "x !"),
            (r"\providecommand\grad{g}$\grad$", "g"),
            (r"\usepackage{physics}$\qty{a}\qty[b]$", "{ a } [ b ]"),
            (r"\DeclarePairedDelimiterX\pair[2]{(}{)}{#1;#2}$\pair*{a}{b}$", "(a ; b)"),
            (r"$\unit{\kilo\gram\square\metre\per\second}$", "kg m²/s"),
            (r"$x_i\prescript{1}{2}{C}$", "msub(x i) msubsup(2 1) C"),
            (r"$\cancelto{0}{x}$", "msup(struck(x) 0)"),
            (r"$\genfrac{[}{]}{0pt}{}{n}{k}$", "[ matrix(mtr(n) mtr(k)) ]"),
        ],
    );
}

#[test]
fn only_a_name_that_nothing_defines_is_shown_as_typed() {
    for name in ["formulas.tex", "formulas.typ"] {
        let sheet = sheet(
            name,
            &std::fs::read_to_string(format!("{ROOT}/tests/suite/proof_sheet/{name}")).unwrap(),
        );
        let formulas = layout(&sheet).replace("undefined()", "");
        assert!(formulas.len() > 1000 && !formulas.contains(['\\', '#']), "{formulas}");
        assert!(
            !formulas.contains("undefined") && !sheet.contains("class=\"unknown"),
            "{formulas}"
        );
    }
    expect("a.tex", &[(r"$\odd{x}$", "undefined(odd) (x)")]);
    expect("a.typ", &[("#import \"@local/a:1.0.0\": *\n$bf(x)$", "bf (x)")]);
}

#[test]
fn a_wide_display_is_cut_into_parts_that_wrap_or_says_how_far_to_shrink() {
    let sum = sheet("a.md", &format!("$${}z$$", "a b c + ".repeat(40)));
    assert_eq!(sum.matches("<math").count(), 41);
    let fraction = sheet("a.md", &format!("$$\\frac{{{}}}{{z}}$$", "x".repeat(100)));
    let width = fraction.split_once("--width:").unwrap().1.split('"').next().unwrap();
    assert!((50..70).contains(&width.parse::<u32>().unwrap()), "{width}");
}

#[test]
fn layout_does_not_leak_into_prose() {
    for (name, text, expected) in [
        ("a.tex", r"\subfigure[Left]{a\label{b}}\subfloat[]{c}", "a ¶ Left ¶ c"),
        ("a.tex", r"\begin{mdframed}[topline=false]a\end{mdframed}", r#"Panel("mdframed") ¶ a"#),
        (
            "a.tex",
            r"\newenvironment{subs}{\begin{enumerate}[(i)]}{\end{enumerate}}\begin{subs}\item a\item b\end{subs}",
            r#"Panel("subs") ¶ Item("(i)") a ¶ Item("(ii)") b"#,
        ),
        (
            "a.tex",
            r"\begin{enumerate}[label=\Alph*),start=2]\item a\begin{enumerate}\item b\end{enumerate}\end{enumerate}",
            r#"Item("B)") a ¶ Item("(a)") b"#,
        ),
        ("a.tex", r"So $x\footnote{A note.}$ holds.", "So x† holds. ¶ Footnote(1) A note."),
        ("a.typ", "At #url(\"https://a.example\").", "At https://a.example."),
        ("a.typ", "#terms(([A], [b]), terms.item[C][d])", r#"Item("") A b ¶ Item("") C d"#),
    ] {
        assert_eq!(outline(&page(name, text)), expected);
    }
}

const TABLE: &str = "| a | b |\n|---|---|\n| $x^2$ | d[^1] |\n\n[^1]: A note.\n";

#[track_caller]
fn assert_has_table_and_footnote(sheet: &str) {
    assert_eq!(
        [
            sheet.matches("<tr").count(),
            sheet.matches("</td>").count() + sheet.matches("</th>").count()
        ],
        [2, 4],
        "{sheet}"
    );
    let (table, after) = sheet.split_once("</table>").unwrap();
    assert!(table.contains("footnote-mark") && after.contains("A note."), "{sheet}");
    assert_eq!(layout(table), "msup(x 2)");
}

#[test]
fn tables_are_tables_and_footnotes_are_footnotes() {
    for (name, text) in [
        ("a.md", TABLE),
        (
            "a.tex",
            r"\begin{tabular}{l|p{2cm}}a&b\\[2pt]\hline $x^2$&d\footnote{A note.}\end{tabular}",
        ),
        ("a.typ", "#table(columns: 2, [a], [b], $x^2$, [d#footnote[A note.]])"),
    ] {
        assert_has_table_and_footnote(&sheet(name, text));
    }
}

#[test]
fn tables_keep_their_headings_and_alignment() {
    let expected = concat!(
        r#"<thead><tr><th>a</th><th class="centred">b</th><th class="flush-right">c</th></tr></thead>"#,
        r#"<tr><td>d</td><td class="centred">e</td><td class="flush-right">f</td></tr></table>"#,
    );
    for (name, text) in [
        ("a.md", "| a | b | c |\n|:--|:-:|--:|\n| d | e | f |"),
        ("a.md", "+---+---+---+\n| a | b | c |\n+===+:=:+==:+\n| d | e | f |\n+---+---+---+"),
        ("a.md", "a     b     c\n---  ---  ---\nd     e     f"),
        (
            "a.md",
            "<table><tr><th>a<th align=\"center\">b<th align=\"right\">c<tr><td>d<td style=\"text-align: center;\">e<td align=\"right\">f</table>",
        ),
        (
            "a.tex",
            r"\begin{tabular}{@{}l|cr}\toprule a&b&c\\\midrule d&e&f\\\bottomrule\end{tabular}",
        ),
        (
            "a.tex",
            r"\begin{tabularx}{9cm}{XS[table-format=1]>{\raggedleft}p{1cm}}a&b&c\\\hline d&e&f\end{tabularx}",
        ),
        (
            "a.tex",
            r"\begin{tabular}{llr}a&\multicolumn{1}{c}{b}&c\\\hline d&\multicolumn{1}{|c|}{e}&f\end{tabular}",
        ),
        (
            "a.typ",
            "#table(columns: 3, align: (left, center + horizon, right), table.header[a][b][c], [d], [e], [f])",
        ),
        (
            "a.typ",
            "#let l = table.cell.with(align: left)\n#table(columns: 3, align: (right, center), table.header(l[a], [b], [c]), l[d], [e], [f])",
        ),
    ] {
        let sheet = sheet(name, text).replace(r#" class="ruled""#, "");
        assert!(sheet.contains(expected), "{text}: {:?}", sheet.split_once("<table"));
    }
    let total = r"\begin{tabular}{l}a\\b\\\hline c\end{tabular}";
    assert!(!sheet("a.tex", total).contains("</th>"));
}

#[test]
fn a_wide_cell_spans_its_columns() {
    for (name, text) in [
        ("a.tex", r"\begin{tabular}{lll}\multicolumn{2}{l}{a}&b\\c&&d\end{tabular}"),
        ("a.typ", "#table(columns: 3, table.cell(colspan: 2)[a], [b], [c], [], [d])"),
    ] {
        let rows = r#"<td colspan="2">a</td><td>b</td></tr><tr><td>c</td><td></td><td>d</td>"#;
        assert!(sheet(name, text).contains(rows), "{name}");
    }
}

#[test]
fn the_text_of_a_footnote_prints_no_mark_of_its_own() {
    let sheet = sheet("a.tex", "One.\n\n\\footnotetext{A note.}\n\nTwo.");
    assert!(sheet.contains("A note.") && !sheet.contains("footnote-mark"), "{sheet}");
}

#[test]
#[ignore = "it needs pandoc 3; .ci/run installs that, and runs it"]
fn a_word_file_is_as_legible() {
    let through_word = |text: &str| {
        let folder = Folder::empty();
        folder.write("a.md", text);
        folder.run(Command::new("pandoc").args(["a.md", "--output", "a.docx"])).is(0, "");
        sheet_in(&folder, "a.docx")
    };
    assert_has_table_and_footnote(&through_word(TABLE));
    let formula = r"$\underbrace{a+b}_n \sqrt[3]{x} \boxed{y} \cancel{z} \dddot{u} \binom{n}{k}$";
    assert_eq!(layout(&through_word(formula)), layout(&sheet("a.md", formula)));
}

#[test]
fn a_table_or_a_drawing_in_plain_text_keeps_its_layout() {
    let text = "  a    1\n   b  22\n  ------\n\nSome words, that\n  only wrap.\n\n1 + 1";
    let laid_out = |name| {
        let document = page(name, text);
        let typed = |(indent, line): (usize, Range<usize>)| {
            format!("{:indent$}{}|", "", &document.text[line])
        };
        let blocks = document.blocks.iter().filter_map(|block| document.laid_out(block));
        blocks.flatten().map(typed).collect::<String>()
    };
    assert_eq!([laid_out("a.txt"), laid_out("a.tex")], ["a    1| b  22|------|", ""]);
}

#[test]
fn layout_is_counted_in_characters() {
    let document = page(
        "a.txt",
        "一二三四五，，\n六七八九十，，\n一二三四五。。\n\n\u{2003}1 + 1\n2 + 2\n3 + 3",
    );
    let indents = |block| Some(document.laid_out(block)?.iter().map(|line| line.0).collect());
    let found: Vec<Option<Vec<_>>> = document.blocks.iter().map(indents).collect();
    assert_eq!(found, [None, Some(vec![1, 0, 0])]);
}

#[test]
fn no_character_of_the_authors_stands_for_anything_else() {
    let sheet = sheet("a.md", "$x$ a&#x2e00;0&#x2e01; &#xe000; &#x2020; &#xfffc;b `c`");
    assert!(sheet.contains(" a\u{2e00}0\u{2e01} \u{e000} † \u{fffc}b "), "{sheet}");
    assert_eq!(layout(&sheet), "x");
}
