//! What the LaTeX reader finds on the page.

use verify::internal::{Content, Document, Fault, Shape};

use crate::support::pages::{numbers, outline, page, pages};

fn expect(cases: &[(&str, &str)]) {
    let failures: Vec<_> = cases
        .iter()
        .map(|&(tex, wanted)| (tex, wanted, outline(&page("a.tex", tex))))
        .filter(|(_, wanted, found)| wanted != found)
        .map(|(tex, wanted, found)| format!("{tex}\n  wanted {wanted:?}\n  found  {found:?}"))
        .collect();
    assert!(failures.is_empty(), "{}", failures.join("\n"));
}

fn shapes(document: &Document) -> Vec<&Shape> {
    let formulas = document.insets.iter().filter_map(|inset| match &inset.content {
        Content::Formula { maths, .. } => Some(maths),
        _ => None,
    });
    formulas.flatten().map(|maths| &maths.shape).collect()
}

#[test]
fn text_is_what_is_printed() {
    expect(&[
        ("One  two\nthree\n\nfour", "One two\nthree ¶ four"),
        ("One\r\ntwo % c\r\n\r\nthree", "One\ntwo ¶ three"),
        (r"``a''--b---c~d 5\% 1\,000", "“a”–b—c\u{a0}d 5% 1\u{2009}000"),
        (r#"\'el\`eve na\"{\i}ve Erd\H os"#, "élève naïve Erdős"),
        (r"2{,}9\textbf{2}\label{x}\index{y}6 \sout{511}", "2,926"),
        ("29%\n26 ways % c\nin all.%\nNext", "2926 ways\nin all.\nNext"),
        (r"\vspace{1em}{\bf So} \textcolor{red}{it} \href{http://a/%20}{is}", "So it is"),
        (r"a\hskip 2em plus 1fil b \parindent=0pt c\hrule height 2pt d\\[2pt]e", "a b cd\ne"),
        (r"\setlength\parskip{3pt}\newlength\gap \gap=2\parskip 7 ways", "7 ways"),
        (r"\odd[width=3cm]{12}{34} on", "odd12odd34 on"),
        (r"\answer{2916}", "Answer: 2916"),
        (r"\verb|%{| and \texttt{a\_1}", "%{ and a_1"),
        ("\\begin{lstlisting}[a=b]\n2+2=5 % {\n\\end{lstlisting}x", "Code 2+2=5 % { ¶ x"),
        (r"a\begin{tikzpicture}\draw (1,2);\end{tikzpicture}b", "atikzpictureb"),
        (r"\documentclass{book} no $\begin{document}yes\end{document}no", "yes"),
    ]);
}

#[test]
fn edits_overlays_and_layout_print_only_what_is_seen() {
    expect(&[
        (r"1\deleted[id=a]{2}\added{3}\replaced[id=a]{4}{5}\todo[inline]{6}", "134"),
        (r"$1+\replaced{2}{3}\deleted{4}$", "1+2"),
        (r"$\xcancel{12}+\cancelto{0}{3}$ \cancel{4}", "⟦12⟧+⟦3⟧^0 ⟦4⟧"),
        (r"\only<2>{7} \alert<2->{8} \onslide<3->9 \textbf<+->{1}", "7 8 9 1"),
        (r"$\visible<2>{1}+\uncover<2-| handout:0>{2}=\only<3>{3}$", "1+2=3"),
        (r"$\only<1>{7}\only<2>{8}$ \alt<2>{1}{2}", "7only8 if1if2if"),
        (
            r"\begin{itemize}\item<2-> a\item <5 or x>6\end{itemize}",
            r#"Item("•") a ¶ Item("•") <5 or x>6"#,
        ),
        (r"$\bbox[5px]{1}+\class{a2}{2}+\cssId{b}{3}+\style{c}{4}+\htmlClass{d}{5}$", "1+2+3+4+5"),
        (r"$1=1\eqlabel{a:2}\mytag{3}$ $2=2 (\#eq:a-1)$ $(\#A)$", "1=1 2=2 (#A)"),
        (r"\begin{turn}{90}a\end{turn} \begin{rotate}{45}b\end{rotate}", "a b"),
        (r"\begin{textblock}{50}(1,2)a\end{textblock}", "a"),
        (r"\begin{Spacing}{1.15}\begin{linenumbers}[77]a\end{linenumbers}\end{Spacing}", "a"),
        (r"\begin{odd}[7]{-1.5}{Area}{fig:77}{2cm}a\end{odd}", r#"Opening("odd") Area ¶ a"#),
        (r"\begin{odd}{$7$}a\end{odd}", r#"Opening("odd") 7 ¶ a"#),
        (r"\texttt{loan\_\hspace{0.3mm}amount\kern1em x}", "loan_amount x"),
        (r"$\begin{rcases}1\end{rcases}$", "1 }"),
        (r"\tikz{\node at ($(a)+(1,2)$) [x=1] {$3$};}", "tikz"),
        (r"\tikz\node{$3 \le 2$};", r#"tikz ¶ !NotRun("this drawing")"#),
        (
            r"\begin{tikzpicture}\node{$1+1=3$};\end{tikzpicture}",
            r#"tikzpicture ¶ !NotRun("this drawing")"#,
        ),
    ]);
}

#[test]
fn bare_letters_may_spell_a_name() {
    for (tex, wanted) in [
        (r"17 \equiv 3 (mod 5), 10\ mod\ 3, a mod b", "mod mod mod"),
        (r"lcm(4,6) + gcd\left(1,2\right) + min\{1\} + \mathit{max}{(1)}", "lcm gcd min max"),
        (r"30 min + model + amod + xmax(1)", ""),
    ] {
        let document = page("a.tex", &format!("${tex}$"));
        let names = shapes(&document).into_iter().filter_map(|shape| match shape {
            Shape::Name(name) => Some(&**name),
            _ => None,
        });
        assert_eq!(names.collect::<Vec<_>>().join(" "), wanted, "{tex}");
    }
}

#[test]
fn a_macro_that_ran_away_in_a_package_is_a_fault_where_it_is_used() {
    for (body, wanted) in [("b", "b"), (r"\a\a", r#"aa ¶ !Runaway { name: "\\a" }"#)] {
        let root = format!(r"\usepackage{{own}}\begin{{document}}{body}\end{{document}}");
        assert_eq!(outline(&pages(&[("a.tex", &root), ("own.sty", r"\def\a{\a}\a")])), wanted);
    }
}

#[test]
fn structure_is_kept() {
    expect(&[
        (r"\section* [S] {Long}\paragraph{Answer} 5", "Heading(2) Long ¶ Heading(5) Answer ¶ 5"),
        (
            "\\begin{enumerate}\\item\n\na\\item[(b)] b\\item[Answer]7\\end{enumerate}",
            r#"Item("1.") a ¶ Item("(b)") b ¶ Item("3.") Answer 7"#,
        ),
        (r"a\footnote{b} c\caption[s]{d}", "a† c ¶ Footnote(1) b ¶ Caption d"),
        (r"\begin{exercise}[Dyer] a\end{exercise}", r#"Opening("exercise") Dyer ¶ a"#),
        (r"\begin{worked}{Area}{a} {b}c\end{worked}", r#"Opening("worked") Area ¶ a ¶ b ¶ c"#),
        (r"\begin{box}[colback=red,title=T]a\end{box}", r#"Opening("box") T ¶ a"#),
        (r"\begin{answer}7\end{answer}", r#"Opening("answer") Answer ¶ 7"#),
        (r"\begin{answer}{7}\end{answer}", r#"Opening("answer") Answer ¶ 7"#),
        (r"\newtheorem{t}{Theorem}\begin{t}{\bf a}\end{t}", r#"Opening("theorem") ¶ a"#),
        (r"\begin{center}{\Large a}\end{center}", "a"),
        (
            r"\newenvironment{task}[1]{(#1) }{!}\begin{task}{Monk}a\end{task}",
            r#"Opening("task") Monk ¶ (Monk) a!"#,
        ),
        (
            r"\makeatletter\renewcommand\section{\@startsection{a}{1}}\def\emph{\@x}\section{\emph{A}}",
            "Heading(2) A",
        ),
    ]);
}

#[test]
fn tables_are_cells() {
    let tex = r"\begin{tabular}{l|rr}\toprule \multicolumn{2}{c}{a} & b\\ \cmidrule(lr){1-2}
        (1) & & \shortstack{2\\3} \\ [4] \\ \hline\end{tabular}";
    let document = page("a.tex", tex);
    let cells = document.blocks.iter().map(|block| &document.text[block.range.clone()]);
    assert_eq!(cells.collect::<Vec<_>>(), ["a", "", "b", "(1)", "", "2\n3", "[4]"]);
}

#[test]
fn macros_are_expanded() {
    expect(&[
        (r"\newcommand{\p}[2][x]{#1#2}\p a \p[y]{b}", "xa yb"),
        (r"\def\p(#1,#2){#2#1}\p(a,{b,c})", "b,ca"),
        (r"\def\n{1}{\def\n{2}\n}\n{\gdef\n{3}}\n", "213"),
        (r"\def\n{1}\let\m\n\edef\k{\n}\def\n{2}\m\k\n", "112"),
        (r"\def\n{1}\providecommand\n{2}\n", "1"),
        (r"\providecommand\lcm{L}\lcm", "L"),
        (r"\def\n{7\xspace}\n ways, \n.", "7 ways, 7."),
        (
            r"\NewDocumentCommand\p{s o m}{\IfBooleanT{#1}{*}\IfValueTF{#2}{#2}{-}#3}\p*a\p[b]c",
            "*-abc",
        ),
        (r"\expandafter\def\csname a1\endcsname{x}\csname a1\endcsname", "x"),
        (r"\def\be{\begin{equation}}\def\ee{\end{equation}}\be 1+1=2 \ee so", "1+1=2 so"),
        (r"\newenvironment{eq}{\equation}{\endequation}\begin{eq}1 = 1\end{eq}", "1=1"),
        (r"\DeclarePairedDelimiter\abs{\lvert}{\rvert}$\abs*{-2}$", "|-2|"),
        (r"\def\h{\ensuremath{\frac12}}\h, $\h$", "1/2, 1/2"),
        (r"\NewEnviron{s}{\textbf{\BODY}!}\begin{s}a\end{s}", r#"Opening("s") ¶ a!"#),
    ]);
}

#[test]
fn conditionals_are_decided_or_read_both_ways() {
    expect(&[
        (r"\iffalse \figurename \ifx ab \else \fi a\else b\fi c", "bc"),
        (r"\newif\ifkey \ifkey a\fi\keytrue \ifkey b\else c\fi", "b"),
        (r"\def\m{\ifmmode m\else t\fi}\m$\m$", "tm"),
        (r"\ifnum 2>1 a\else b\fi\ifcase 1 x\or y\or z\fi", "ay"),
        (r"\ifnum\value{page}>1 2\else 3\fi", "if2if3if"),
        (r"\ifthenelse{\isodd{\x}}{2}{3}", "if2if3if"),
        (r"\def\r{\ifnum\x>0 a\expandafter\r\fi}\r.", "ifaifr."),
        (r"\iffalse a", r#"!Unclosed("\\iffalse")"#),
    ]);
}

#[test]
fn formulas_follow_tex() {
    expect(
        &[
            (r"$2\times\textcolor{red}{3+4}$ $10-\mathbf{3+4}$", "2×3+4 10-3+4"),
            (r"$\frac12 + {a+1 \over b} + \left(5 \choose 2\right)$", "1/2+(a+1)/b+(C(5, 2))"),
            (r"\(90^\circ \not= \sqrt[3]8 \pmod 7\)", "90°≠[3]√8 (mod 7)"),
            (r"$(1, 200), 1,200$", "(1, 200), 1,200"),
            (r"$3 \text{ if $x > 1$}$", "3 if x>1"),
            (r"$\cancel{2}\odd{3}$", "⟦2⟧odd(3)"),
            (r"\begin{alignat*}{2} 1 &= 1 \\* 2 &= 2 \\[2pt]\end{alignat*}", "1 =1 2 =2 "),
            (r"\begin{align} a \\ \intertext{so $b$} c \end{align}", "a\nso b\nc"),
            (r"$\begin{aligned}[t] 5 \end{aligned}$", "5"),
            ("$1+1\n\nNext $2$", r#"1+1 ¶ Next 2 ¶ !Unclosed("$")"#),
            (r"\[ 1 \section{A}", r#"1 ¶ Heading(2) A ¶ !Unclosed("\\[")"#),
        ]
        .map(|(tex, printed)| (tex, printed.trim_end())),
    );
    for (tex, wanted) in [
        ("$2^10$", r#"Raised([Maths { shape: Symbols("1")"#),
        (r"$\mathrm{SE}$", r#"Name("SE")"#),
        (r"$1{,}000$", r#"Symbols("1,\u{2060}000")"#),
        (r"$\underbrace{1+1}_{2}$", "Aside"),
        (r"\begin{multline}1\\2\end{multline}", "Grid(Continued"),
    ] {
        let found = format!("{:?}", shapes(&page("a.tex", tex)));
        assert!(found.contains(wanted), "{tex}: {found}");
    }
}

#[test]
fn quantities_are_set_as_siunitx_sets_them() {
    expect(&[
        (r"\num{2,926} \num{18816} \num{2926} \num{.5}", "2.926 18\u{2009}816 2926 0.5"),
        (r"\num{1.5e3} \ang{30} \numrange{1}{5} \numlist{1;2;3}", "1.5×10^3 30° 1 to 5 1, 2 and 3"),
        (r"\SI{3}{\kilo\metre\squared} \qty{5}{\percent}", "3\u{2009}km² 5\u{2009}%"),
        (r"\sisetup{group-separator={,}}\num{18816}", "18,816"),
    ]);
}

#[test]
fn includes_are_followed() {
    let root = r"\documentclass{book}\usepackage{amsmath,own,more}\input{glyphtounicode}
        \newcommand\ch[1]{\include{parts/#1}}
        \begin{document}\ch{a}\subfile{parts/b}\import{parts/}{c}\input{gone}\input main \end{document}";
    let document = pages(&[
        ("main.tex", root),
        ("own.sty", r"junk \def\own@n{7}\newcommand\n{\own@n}"),
        ("more.sty", r"\def\m{8}"),
        ("parts/a.tex", "\\n\\m\\endinput\nno"),
        ("parts/b.tex", r"\documentclass[../main]{subfiles}no\begin{document}b\end{document}no"),
        ("parts/c.tex", r"\input{d}"),
        ("parts/d.tex", "d"),
    ]);
    let faults = r#"!Missing { path: "gone.tex", why: "there is no such file" } ¶ !Cycle { path: "main.tex" }"#;
    assert_eq!(outline(&document), format!("78 ¶ bd ¶ {faults}"));
    let alone = pages(&[("parts/a.tex", r"\input{parts/b}"), ("parts/b.tex", "b")]);
    assert_eq!(outline(&alone), "b");
}

#[test]
fn spans_lead_back_to_the_file() {
    let tex = r"\def\n{40}\def\b#1{(#1)} é \b{2926} \n{} $1+\frac{35}{7}$";
    let document = page("a.tex", tex);
    for (printed, typed) in [("2926", "2926"), ("40", r"\n"), ("(", r"\b{2926}"), ("35", "35")] {
        let start = document.text.find(printed).unwrap();
        assert_eq!(&tex[document.span(&(start..start + printed.len())).range()], typed);
    }
}

#[test]
fn each_comment_is_kept_once() {
    let tex = "%a\n\\def\\two#1{#1#1%b\n}\\two{x%c\n}\\label{%d\n}$1%e\n$ 216 % pin\r\nz";
    let document = page("a.tex", tex);
    let comments: Vec<_> = document.comments.iter().map(|comment| &*comment.item).collect();
    assert_eq!(comments, ["a", "b", "c", "d", "e", " pin"]);
    assert!(document.text[..document.comments[5].range.start].ends_with("216"));
}

#[test]
fn bad_input_is_a_fault_and_the_rest_is_read() {
    let nested = |open: &str, close: &str| format!("{}1{}", open.repeat(3000), close.repeat(3000));
    let cases = [
        r"\def\a{\a}\a\a".to_owned(),
        r"\def\a{\a\a}\a".to_owned(),
        r"\def\a#1{\a{#1#1}}\a x".to_owned(),
        r"\def\a#1{#1#1}\a\a".to_owned(),
        r"\def\a#1;{}\a x".to_owned(),
        r"\textbf{a".to_owned(),
        r"\begin{quote}".to_owned(),
        nested("{", "}"),
        nested(r"\texttt{", "}"),
        format!("${}$", nested(r"\text{$\frac{", "}2$}")),
        format!("${}$", nested(r"\sqrt", "")),
        format!("${}$", nested(r"\begin{matrix}", r"\end{matrix}")),
        nested(r"\begin{quote}", r"\end{quote}"),
    ];
    for tex in cases {
        let document = page("a.tex", &format!("{tex}\n\nThe end."));
        let faults: Vec<&Fault> = document.faults.iter().map(|fault| &fault.item).collect();
        assert!((1..=2).contains(&faults.len()), "{tex:.40}: {:?}", &faults[..faults.len().min(5)]);
        assert!(document.text.ends_with("The end."), "{tex:.40}");
    }
}

#[test]
fn text_within_a_display_may_hold_formulas() {
    for (tex, wanted) in [
        (
            r"\[ f = \begin{tabular}{ll} $n-1$ & if \(n>1\) \\ 0 & {\bf else} \end{tabular} \]",
            "f=n−1 if n>1 0 else",
        ),
        (
            r"\[ \begin{cases*} 1 & if $n>1$ \end{cases*} \begin{dcases*} 2 & or $m$ \end{dcases*} \]",
            "1 if n>1 2 or m",
        ),
        ("\\[ \\begin{minipage}[t]{3cm} So $a$.\n\nOr \\[b\\] \\end{minipage} \\]", "So a. Or b"),
        (r"\begin{tabbing} if \= $a$ \\ $b$ \' $c$ \end{tabbing} \=a", "if a b c ā"),
    ] {
        let document = page("a.tex", tex);
        assert!(document.faults.is_empty(), "{tex}: {:?}", document.faults);
        assert_eq!(
            document.quote(&(0..document.text.len())).replace('-', "−").replace("a\u{304}", "ā"),
            wanted
        );
    }
    let unclosed = page("a.tex", r"\[ \begin{tabular}{l} $a$ \] b");
    assert_eq!(unclosed.faults[0].item, Fault::Unclosed(r"\begin{tabular}".into()));
}

#[test]
fn a_column_pattern_prints_its_signs() {
    use crate::support::checking::check;
    use verify::internal::Verdict::{Confirmed, Wrong};
    for (tex, wanted) in [
        (
            r"\begin{tabular}{r@{ $\times$ }r@{ = }r} 6&7&43\\ 8&8&64 \end{tabular}",
            &[Wrong, Confirmed][..],
        ),
        (r"\begin{tabular}{r@{ + }l} 10 & 2 + 3 = 15 \end{tabular}", &[Confirmed]),
        (r"\begin{tabular}{r@{.}l!{+}r@{.}l!{=}l} 1 & 5 & 2 & 5 & 4 \end{tabular}", &[Confirmed]),
        (
            r"\begin{tabular}{r@{ + }l} \multicolumn{1}{c}{10} & 2 + 3 = 5 \end{tabular}",
            &[Confirmed],
        ),
        (
            r"\begin{tabular}{r@{\extracolsep{1pt}\quad}l} 10 & 2 + 3 = 5 \end{tabular}",
            &[Confirmed],
        ),
        (
            r"\[\begin{array}{r@{\times}r@{\;=\;}r} 6&7&43\\ 8&8&64 \end{array}\]",
            &[Wrong, Confirmed],
        ),
    ] {
        let found: Vec<_> = check("a.tex", tex, false).claims.iter().map(|it| it.verdict).collect();
        assert_eq!(found, wanted, "{tex}");
    }
}

#[test]
fn numbers_and_references_are_those_of_the_book_or_else_names() {
    for (class, tex, wanted) in [
        (
            "book",
            r"\ref{b} \frontmatter\chapter{P}\mainmatter\chapter{A}\section*{S}\label{s}\section{B}\label{b}\subsubsection{C} \Cref{b,s} \pageref{b} \appendix\chapter{D}\section{E}",
            "1, 1.1, A, A.1 | 1.1, Section 1.1, [s], [b]",
        ),
        (
            "article",
            r"\newtheorem{t}{Theorem}[section]\newtheorem{l}[t]{Lemma}\newtheorem*{r}{Remark}\section{A}\begin{t}\end{t}\begin{r}\end{r}\begin{l}\label{l}\end{l}\label{a}\section{B}\begin{t}\end{t}\cref{l} \autoref{a}",
            "1, 1.1, 1.2, 2, 2.1 | lemma 1.2, section 1",
        ),
        (
            "article",
            r"\begin{align}a\\b\notag\\\label{c}c\end{align}\[x\]\begin{equation}\tag{x}\label{x}x\end{equation}\begin{equation}\begin{split}d\\d\end{split}\label{d}\end{equation}\eqref{c}\eqref{x}\eqref{d}",
            " | (2), [x], (3)",
        ),
        (
            "book",
            r"\newcounter{ex}[chapter]\renewcommand\theex{\thechapter-\alph{ex}}\setcounter{chapter}{4}\chapter{A}\refstepcounter{ex}\label{e}\arabic{ex} \ref{e}",
            "5 | 1, 5-a",
        ),
        (
            "article",
            r"\section{A}\begin{odd}\label{o}\end{odd}\begin{enumerate}\item\label{i}\end{enumerate}\begin{figure}\caption{C}\label{f}\end{figure}\ref{o}\ref{i}\ref{f}",
            "1 | [o], [i], [f]",
        ),
        ("article", r"\section{A}\input{gone}\section{B}\label{b}\ref{b}", "1 | [b]"),
        ("article", r"\section{A}\setcounter{section}{\odd}\section{B}", "1 | "),
        (
            "article",
            r"\let\old\section\def\section{\newpage\old}\section{A}\def\section{\old*}\section{B}",
            "1 | ",
        ),
        ("odd", r"\section{A}\label{a}\ref{a}", " | [a]"),
    ] {
        let document = page(
            "a.tex",
            &format!(r"\documentclass{{{class}}}\begin{{document}}{tex}\end{{document}}"),
        );
        assert_eq!(numbers(&document), wanted, "{tex}");
    }
    expect(&[(
        r"\documentclass{article}\begin{document}\section{A}\label{a}See \ref{a}.",
        "Heading(2) A ¶ See [ref].",
    )]);
}

#[test]
fn a_sum_in_a_table_within_a_display_is_checked() {
    let tex = r"\[ \begin{tabular}{r} 12\\ +13 \\ \hline 26 \end{tabular} \]";
    let claims = crate::support::checking::check("a.tex", tex, false).claims;
    let verdicts: Vec<_> = claims.iter().map(|claim| claim.verdict).collect();
    assert_eq!(verdicts, [verify::internal::Verdict::Wrong]);
}
