//! What the Typst reader takes a page to show.

use verify::internal::{Content, Document, Fault, Role, Shape};

use crate::support::pages::{numbers, outline, page, pages};

fn typst(text: &str) -> Document {
    page("book.typ", text)
}

#[track_caller]
fn assert_outlines(cases: &[(&str, &str)]) {
    let misread = cases.iter().flat_map(|&(text, expected)| {
        let outlines =
            [text.to_owned(), text.replace('\n', "\r\n")].map(|text| outline(&typst(&text)));
        let found = outlines.into_iter().find(|found| found != expected)?;
        Some(format!("{text:?}\n   gives {found:?}\n     not {expected:?}\n"))
    });
    let misread: String = misread.collect();
    assert!(misread.is_empty(), "{misread}");
}

/// The source of the first place where something is printed.
fn origin<'a>(document: &'a Document, printed: &str) -> &'a str {
    let start = document.text.find(printed).unwrap();
    let span = document.span(&(start..start + printed.len()));
    &document.source(span.file).text()[span.range()]
}

#[test]
fn markup_prints_as_typst_sets_it() {
    assert_outlines(&[
        ("== Title <a>\nOne\ntwo \\\nthree\n\nFour", "Heading(2) Title ¶ One\ntwo \nthree ¶ Four"),
        ("*Answer:* _2_#strong[9]2/* c */6", "Answer: 2926"),
        ("\"a\" it's 5' -- --- ... -3 1~2 \\$4", "“a” it’s 5′ – — … −3 1\u{a0}2 $4"),
        ("- a\n  - b\n\nc", "Item(\"•\") a ¶ Item(\"•\") b ¶ c"),
        ("3. a\n+ b\n\nc\n+ d", "Item(\"3.\") a ¶ Item(\"4.\") b ¶ c ¶ Item(\"1.\") d"),
        ("/ Term: sense", "Item(\"\") Term sense"),
        ("a\n```rs\n1\n\n2\n```\nb `c`", "a ¶ Code 1\n\n2 ¶ b c"),
        ("7#strike[1] #text(red)[8] #link(\"u\")[9] #sym.times 2#super[3]", "7 8 9 × 23"),
        ("a#footnote[b] c", "a† c ¶ Footnote(1) b"),
        ("#figure(image(\"a.png\"), caption: [\n  b\n])", "a.png ¶ Caption b"),
        (
            "#heading(level: 3)[a] #enum([b], \"c\")",
            "Heading(3) a ¶ Item(\"1.\") b ¶ Item(\"2.\") c",
        ),
        ("#set text(9pt)\n#show: f.with(title: [a])\n#show \"x\": [y]\nb", "b"),
    ]);
}

#[test]
fn set_rules_give_brackets_and_numbers_until_their_block_ends() {
    assert_outlines(&[
        ("#set math.mat(delim: \"[\")\n$mat(1) mat(delim: \"|\", 2) vec(3)$", "[1 ]|2 |(3 )"),
        ("#[#set math.vec(delim: \"[\");$vec(1)$] $vec(2)$", "[1 ] (2 )"),
        ("#let f() = $mat(1)$\n#set math.mat(delim: \"[\")\n#f()", "[1 ]"),
        (
            "#set math.mat(delim: \"[\") if false\n#set math.vec(delim: \"[\") if true\n$mat(1) vec(2)$",
            "(1 )[2 ]",
        ),
        (
            "#enum(start: 3, numbering: \"(i)\")[a][b]#enum[c]",
            r#"Item("(iii)") a ¶ Item("(iv)") b ¶ Item("1.") c"#,
        ),
        ("#set enum(start: 0)\n+ a\n+ b", r#"Item("0.") a ¶ Item("1.") b"#),
        (
            "#set enum(numbering: \"1.A)\")\n+ a\n  + b\n+ c",
            r#"Item("1)") a ¶ Item("A)") b ¶ Item("2)") c"#,
        ),
    ]);
}

#[test]
fn tables_fill_their_rows() {
    for (text, expected) in [
        ("#table(columns: 2, table.header([a]), table.hline(), \"1\", 2)", "/a|/1|2"),
        ("#grid(columns: (1fr,) * 2, ..(1, 2, 3).map(n => [#(n * n)]))", "/1|4/9"),
        (
            "#table(columns: 2, table.cell(rowspan: 2)[a], [b], [c], table.cell(colspan: 2)[d])",
            "/a|b/|c/d|",
        ),
        ("#table([a\n\nb], \"1/\\u{200b}2\")", "/a\nb/1/2"),
    ] {
        let document = typst(text);
        let cells = document.blocks.iter().flat_map(|block| {
            let starts_row = matches!(block.role, Role::Cell { starts_row: true, .. });
            [if starts_row { "/" } else { "|" }, &document.text[block.range.clone()]]
        });
        assert_eq!(cells.collect::<String>(), expected, "{text}");
    }
}

#[test]
fn simple_code_is_run_and_the_rest_is_unknown() {
    assert_outlines(&[
        ("#let n = 6\n#n #(n * 7) #(n / 2) #(n / 4) #calc.pow(2, n)", "6 42 3 #… 64"),
        ("#(9223372036854775807 + 1) #(1 / 0) #nobody", "#… #… #nobody"),
        ("#let d = (a: (1, 2), b: \"x\")\n#d.a.at(1) #d.b #d.c", "2 x #…"),
        ("#let n = 1\n#let f() = n\n#let n = 2\n#[#let n = 3;#n] #f() #n", "3 1 2"),
        ("#let f(a, b: 2, ..c) = [#a #b #c.pos().len()]\n#f(1) #f.with(b: 3)(1, 0)", "1 2 0 1 3 1"),
        ("#let f(n) = { if n < 2 { return 1 }; n * f(n - 1) }\n#f(5)", "120"),
        ("#let f(n) = { if u { return 1 }; n }\n#f(5)", "#…"),
        ("#let (a, b) = (1, 2)\n#(a += b)\n#if a == 3 [yes] else [no]", "yes"),
        ("#let f(n) = { if n < 2 { return 1 }; n * f(n - 1) }\n#f(u) #f(3)", "#… 6"),
        ("#if u [a] else [b]", "a ¶ b"),
        ("1 = #if u [1] else [2].", "1 = #… ¶ 1 ¶ 2 ¶ #…."),
        ("#let n = 0\n#for i in (1, 2) { n += i; [#i and #n] }\n#n", "#… and #… ¶ #…"),
        ("#let a = (1,)\n#a.push(2)\n#a.len()", "#…"),
        ("#context [page #here().page()]", "page #…"),
        ("#let i = 5\n#for i in u [a]\n#i", "a ¶ 5"),
    ]);
}

#[test]
fn unknown_functions_are_read_through() {
    assert_outlines(&[
        ("#theorem(title: [T])[a]\nb", "Opening(\"theorem\") T ¶ a ¶ b"),
        (
            "#puzzle(\"T\")[a]\n\n#puzzle[U][b]",
            "Opening(\"puzzle\") T ¶ a ¶ Opening(\"puzzle\") U ¶ b",
        ),
        ("#answer[7]", "Opening(\"answer\") Answer ¶ 7"),
        ("It is\n#boxed[7]\nin all, or #num(7).", "It is\n7\nin all, or #…."),
        ("So #half[1][2].", "So #half 1 #half 2."),
        ("#let ex(body) = task(title: \"T\", body)\n#ex[a]", "Opening(\"task\") T ¶ a"),
    ]);
}

#[test]
fn maths_follows_typsts_rules() {
    assert_outlines(&[
        ("$2^10 + (1 + 2)/3 - x_(i + 1)^2 + (a)^2$", "2^10+(1+2)/3-x_(i+1)^2+(a)^2"),
        (
            "$2 dot lambda != 1 eq.not 0 <= dots.c.h RR angle.l 30 degree 9^compose$",
            "2⋅λ≠1≠0≤⋯ℝ⟨30°9°",
        ),
        (
            "$binom(8, 3) root(3, 8) sqrt(2) abs(-1) floor(x) frac(1, 2) f'$",
            "C(8, 3)[3]√8√2|-1|⌊x⌋1/2f′",
        ),
        (
            "$5 \"cm\" = 2 926 = 2 thin 926 (1, 200) (1,200)$",
            "5 cm =2 926=2\u{2009}926(1, 200)(1,200)",
        ),
        (
            "$894\\,348 + 1 \\, 000 + \\(20\\,4\\) + gcd\\(9\\,120\\)$",
            "894,\u{2060}348+1,\u{2060}000+(20,4)+gcd(9,120)",
        ),
        ("$1 pm 2 #qedhere$", "1±2"),
        ("$a equiv 3 (mod 7)$", "a≡3 (mod 7)"),
        ("$bf(v) + sin(x, y) + #boxed[$ 1 + 2 $]$", "bf(v)+sin(x, y)+1+2"),
        ("$mat(delim: \"[\", 1, 2; 3, 4) vec(1, 2)$", "[1 2 3 4 ](1 2 )"),
        ("$cancel(2) underbrace(1 + 1, 2) overline(3)$", "⟦2⟧1+1 2 3‾"),
        ("#let nn = 12\n#let sq(x) = $#x^2$\n$nn + sq(3) = #nn/#4$", "12+3^2=12/4"),
    ]);
}

#[test]
fn maths_has_the_right_shapes() {
    type Test = fn(&Shape) -> bool;
    let cases: [(&str, Test); 8] = [
        ("$ a &= 1 \\ &= 2 \\ $", |shape| matches!(shape, Shape::Grid(_, rows) if rows.len() == 2)),
        ("$mat(1, 2)$", |shape| matches!(shape, Shape::Grid(_, rows) if rows.len() == 1)),
        (
            "$cases(1 & a, 2 & b)$",
            |shape| matches!(shape, Shape::Grid(_, rows) if rows[1].len() == 2),
        ),
        ("$op(\"lcm\") 2$", |shape| matches!(shape, Shape::Name(name) if name == "lcm")),
        ("$upright(S E)$", |shape| matches!(shape, Shape::Name(name) if name == "SE")),
        ("$upright(\"a b\")$", |shape| matches!(shape, Shape::Words(_))),
        ("$bold(v)$", |shape| matches!(shape, Shape::Font(..))),
        ("$nobody$", |shape| matches!(shape, Shape::Unknown(name) if name == "nobody")),
    ];
    for (text, test) in cases {
        let document = typst(text);
        let Content::Formula { maths, display } = &document.insets[0].content else {
            panic!("{text}")
        };
        assert_eq!(*display, text.starts_with("$ "), "{text}");
        assert!(maths.iter().any(|maths| test(&maths.shape)), "{text}: {maths:?}");
    }
}

#[test]
fn values_point_at_their_use_and_arguments_at_themselves() {
    let document =
        typst("#let n = 11\n#let f(x) = [22 #x]\n#n #f[33] #strong(\"44\") $55 + #n^66$");
    let origins = ["11", "22", "33", "44", "55", "66"].map(|printed| origin(&document, printed));
    assert_eq!(origins, ["n", "f[33]", "33", "44", "55", "66"]);
}

#[test]
fn each_comment_is_given_once_at_its_place() {
    let document =
        typst("#let f() = [x/* a */]\n#f()#f() 7// b\n#table([8/* c */], [9]) $1 /* d */$");
    let places = document.comments.iter().map(|comment| {
        format!(
            "{}{}",
            document.text[..comment.range.start].chars().last().unwrap_or('^'),
            comment.item
        )
    });
    assert_eq!(places.collect::<Vec<_>>(), ["^ a ", "7 b", "8 c ", "1 d "]);
}

#[test]
fn includes_and_local_imports_are_followed() {
    let document = pages(&[
        (
            "book/main.typ",
            "#import \"@preview/x:1.0.0\": *\n#let part(n) = include n + \".typ\"\n#part(\"a/one\")\n#include \"gone.typ\"\n#include u",
        ),
        (
            "book/a/one.typ",
            "#import \"/v.typ\": n as m\n#import \"../../v.typ\"\nOne #m #v.n\n#include \"../main.typ\"",
        ),
        ("v.typ", "#let n = 7\nHidden"),
    ]);
    assert_eq!(document.text.trim(), "One 7 7");
    assert_eq!([origin(&document, "One"), origin(&document, "7")], ["One", "m"]);
    let faults: Vec<_> = document.faults.iter().map(|fault| &fault.item).collect();
    assert!(matches!(
        faults[..],
        [Fault::Cycle { .. }, Fault::Missing { .. }, Fault::NotFollowed { .. }]
    ));
}

#[test]
fn a_mistake_gives_one_fault_and_the_rest_is_read() {
    assert_outlines(&[
        ("a $1\n\nb $2^2$ c $3$", "a $1 ¶ b 2^2 c 3 ¶ !Unclosed(\"$\")"),
        ("a $5 and $2 dot 2$\nb $3$", "a $5 and 2⋅2\nb 3 ¶ !Unclosed(\"$\")"),
        ("$ x\n\n$ y $\n\n$ z $", "$ x ¶ y ¶ z ¶ !Unclosed(\"$\")"),
        ("#block[a $1\n\nb $2$]\nc", "a $1 ¶ b 2 ¶ c ¶ !Unclosed(\"$\")"),
        ("$ 1\n\n+ 2 $ and $approx $3", "1+2 and ≈3"),
        ("a /* b\n\n$1$", "a b ¶ 1 ¶ !Unclosed(\"/*\")"),
        ("a `b\n\n$1$", "a b ¶ 1 ¶ !Unclosed(\"`\")"),
        ("2 * 3\n\nb", "2 * 3 ¶ b ¶ !Unclosed(\"*\")"),
        ("#box[a\n\n$1$", "#box a ¶ 1 ¶ !Unclosed(\"[\")"),
        ("#let f(x) = f(x) + f(x)\n#f(1) #f(2) b", "#… #… b ¶ !Runaway { name: \"f\" }"),
    ]);
}

#[test]
fn limits_hold_and_the_rest_is_read() {
    let nested = |open: &str, close: &str| open.repeat(2000) + "1" + &close.repeat(2000);
    for text in [
        nested("#box[", "]"),
        nested("#box[", ""),
        nested("- ", ""),
        format!("#{}", nested("(", ")")),
        format!("#({})", nested("1+", "")),
        format!("${}$", nested("sqrt(", ")")),
        format!("${}$", nested("1/", "!")),
        "#let a = [ab]\n".to_owned() + &"#let a = a + a\n".repeat(80),
        "#let a = $1$\n".to_owned() + &"#let a = $sqrt(#a)$\n".repeat(300),
        "#let f(n) = if n > 0 [#f(n - 1)#f(n - 1)]\n#f(25)".to_owned(),
        "#let f(n) = strong[$sqrt(#f(n))$]\n#f(1)".to_owned(),
    ] {
        let document = typst(&format!("{text}\n\nThe end."));
        assert!(document.text.ends_with("The end."), "{text:.40}");
        assert!((1..=2).contains(&document.faults.len()), "{text:.40}: {:?}", document.faults);
    }
}

#[test]
fn a_long_file_is_read_like_a_short_one() {
    let part = "#block[\n$ 1\n+ 2 $\n\n/* a\nb */ *c\nd*\n]\n- e\n\n  f\n\n";
    let expected = vec![outline(&typst(part)); 2000].join(" ¶ ");
    assert!(outline(&typst(&part.repeat(2000))) == expected);
}

#[test]
fn headings_are_numbered_where_that_is_certain() {
    for (text, wanted) in [
        (
            "@b\n= P\n#set heading(numbering: \"1.\")\n= A\n== B <b>\n$x$ <x>\n@b[Part] @x",
            "1., 1.1. | Section 1.1, 1.1, [x]",
        ),
        (
            "#set heading(numbering: \"I.a)\")\n= A\n#heading(numbering: none)[N]\n= B\n== C\n=== D <d>\n@d",
            "I), II), II.a), II.a.a) | Section II.a.a",
        ),
        (
            "#set heading(numbering: \"1\")\n= A\n#counter(heading).update(5)\n= B <b>\n@b",
            "1 | [b]",
        ),
        ("#show: book\n= A\n#set heading(numbering: \"1\")\n= B", " | "),
        ("#show: book\n#set heading(numbering: \"1\")\n= B", "1 | "),
        ("#set heading(numbering: \"1\")\n= A\n#for x in y [= B]\n= C", "1 | "),
        ("= A <a>\n@a", " | [a]"),
    ] {
        assert_eq!(numbers(&typst(text)), wanted, "{text}");
    }
}

#[test]
fn a_package_that_is_not_loaded_is_noted_once() {
    let text = "#import \"@preview/a:1.0.0\": x\n#import \"@preview/a:1.0.0\": y";
    let problems = crate::support::checking::check("a.typ", text, true).problems;
    let [only] = &problems[..] else { panic!("{} problems", problems.len()) };
    assert!(
        matches!(&only.item, verify::internal::Problem::PackageNotLoaded(name) if name == "@preview/a:1.0.0")
    );
    assert!(!only.item.is_error());
}
