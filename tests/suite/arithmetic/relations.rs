//! Fixed cases of arithmetic, each with the verdicts that it must get. See [`verdicts`] for the
//! letters.

use crate::support::checking::{check, expect, verdicts};

#[test]
fn each_misprint_is_reported_once_and_its_correction_is_confirmed() {
    for row in include_str!("misprints.tsv").lines().skip(1) {
        let [wrong, right, kind] = row.split('\t').collect::<Vec<_>>()[..] else { panic!("{row}") };
        for name in ["a.md", "a.tex", "a.txt"] {
            assert_eq!(verdicts(&check(name, wrong, false)), "W", "{kind}");
            assert_eq!(verdicts(&check(name, right, false)).replace("CC", "C"), "C", "{kind}");
        }
    }
}

/// Each relation is true with the first ending and false with the second.
#[test]
fn notation_is_read_both_when_true_and_when_false() {
    let formulas = [
        (r"9-(4-1)=", "6", "4"),
        (r"6\cdot -2=", "-12", "12"),
        (r"2^{10}=", "1{,}024", "1\\,042"),
        (r"\frac12+\frac13=", r"\frac56", r"\tfrac25"),
        (r"{6 \choose 2}=", "15", "30"),
        (r"{1 \over 2}+1=", "1.5", "1.6"),
        (r"\binom83=", "56", "65"),
        (r"3(4+1)=", "15", "13"),
        (r"\sqrt[3]{27}+\sqrt{49}=", "10", "11"),
        (r"\sqrt2\sqrt3=", r"\sqrt6", r"\sqrt5"),
        (r"8^{2/3}=", "4", "2"),
        (r"\frac{10!}{7!\,3!}=", "120", "210"),
        (r"\lfloor 7/2\rfloor+\lceil 7/2\rceil=", "7", "8"),
        (r"|3-8|=", "5", "-5"),
        (r"\gcd(9,120)=", "3", "9"),
        (r"\text{lcm}(4, 6)=", "12", "24"),
        (r"\sum_{k=1}^{100}k^2=", "338350", "338351"),
        (r"\prod_{k=1}^4(k+1)=", "120", "24"),
        (r"1+2+\cdots+9=", "45", "55"),
        (r"110_2=", "6", "5"),
        (r"(21)_3=", "7", "8"),
        (r"17\bmod5=", "2", "3"),
        (r"2^{1000000}\equiv", r"1\pmod3", r"2\pmod3"),
        (r"17\equiv", r"2\ (\text{mod }5)", r"3\ (\text{mod }5)"),
        (r"2^5>", "30", "32"),
        (r"2+1\mid", "12", "13"),
        (r"2\frac12+1=", "3.5", "3.6"),
        (r"0.\overline{3}\times3=", "1", "2"),
        (r"\sqrt3=", r"1.73\ldots", r"1.75\ldots"),
        (r"2/3=", "0.667", "0.666"),
        (r"2/3\approx", "0.666", "0.668"),
        (r"\pi^2\approx", "9.87", "9.89"),
        (r"\log_2 1024=", "10", "11"),
        (r"\ln 2\approx", "0.693", "0.639"),
        (r"2^{10}\approx", "1000", "3000"),
        (r"1/1600=", r"6.25\times10^{-4}", r"6.25\times10^{-3}"),
        (r"1/8=", r"12.5\%", r"12.7\%"),
        (r"(x+1)^3=", "x^3+3x^2+3x+1", "x^3+3x^2+2x+1"),
        (r"n(n+1)(n+2)=", "n^3+3n^2+2n", "n^3+3n^2+3n"),
        (r"(a-b)(a+b)=", "a^2-b^2", "a^2+b^2"),
        (r"\boxed{6\times7=", "42}", "43}"),
    ];
    let prose = [
        ("22 x 19 = ", "418", "481"),
        ("7² + 2³ = ", "57", "58"),
        ("120 × ½ = ", "60", "61"),
        ("3 1/4 + 1 = ", "4.25", "4.5"),
        ("(so 6 * 7 = ", "**42**)", "**43**)"),
        ("10 +\n27 = ", "37", "38"),
        ("√49 = ", "7", "8"),
        ("2<sup>10</sup> = ", "1024", "1025"),
        ("17 ≡ ", "2 (mod 5)", "3 (mod 5)"),
        ("- 3 + 4 = ", "7", "1"),
        ("1/3 = ", "33⅓%", "33⅔%"),
        ("1/8 = ", "12.5 per cent", "13.5 per cent"),
        ("2^10 = ", "1 mod 11", "2 mod 11"),
        (r"$2^{32}\approx", "4.3$ billion", "4.5$ billion"),
        (r"$2^{10}\equiv", "1$ (mod 11)", "3$ (mod 11)"),
        ("A set of $2^{10}=", "1024$", "1042$"),
        ("```math\n2+2=", "4\n```", "5\n```"),
        ("5! = ", "120", "125"),
        ("500 × 5,000 = ", "2.5 million", "3.5 million"),
    ];
    let formulas = formulas
        .map(|(start, right, wrong)| [format!("${start} {right}$"), format!("${start} {wrong}$")]);
    let prose =
        prose.map(|(start, right, wrong)| [format!("{start}{right}"), format!("{start}{wrong}")]);
    let cases = formulas
        .iter()
        .chain(&prose)
        .flat_map(|[right, wrong]| [(right.as_str(), "C"), (wrong.as_str(), "W")]);
    expect("a.md", "", &cases.collect::<Vec<_>>());
}

#[test]
fn chains_and_rows_are_judged_link_by_link() {
    expect(
        "a.tex",
        "",
        &[
            (r"$f(3)=9+1=10$", "C"),
            (r"\begin{align*} a &= 2+3 \\ &= 5 \\ b &= 2\cdot3 \\ &= 7 \end{align*}", "CW"),
            (r"\begin{align} 10 &= 1+2+3 \\ &\quad + 4 \end{align}", "C"),
            (r"\[1+1=2, \quad 2+2=5 \text{ and } 3+3=6\]", "CWC"),
            (r"\begin{align} S &= 17\times23 && \text{(by 1)} \\ &= 381 \end{align}", "W"),
            (r"\begin{align} a &= 1+1 & b &= 2+3 \\ &= 2 & &= 5 \end{align}", "CC"),
            (r"\[1+1=2 \qquad -1+2=1\]", "CC"),
            (r"$8 \equiv 1,\ 9 \equiv 2 \pmod 7$", "CC"),
            (r"$3\times4=17\equiv2\pmod7$", "W"),
            (r"$\pi=3.15\ldots$, $100\sqrt2\approx100$, $\ln 1=1$", "WWW"),
            (r"$(1+5t)^3+(2-t)^3=9+54t^2+63t^3$", "W"),
            ("\\[2+2 % = 5\n= 4\\]", "C"),
        ],
    );
}

#[test]
fn a_relation_with_a_variable_is_no_claim() {
    let texts = [
        "$x^3+y^3=9$",
        "$(x+1)^2=x^2+5$",
        "$AB=BA$",
        "n - 4 = 9",
        "It costs $5-$10.",
        "2x + 3 = 7",
        "Set $HOME first.",
    ];
    expect("a.md", "", &texts.map(|text| (text, "")));
}

#[test]
fn what_is_not_understood_is_counted_as_unread() {
    let texts = [
        r"$\pi(20)=8$",
        r"$6/2(1+2)=9$",
        "$2^10=1024$",
        r"$3^2\equiv2$",
        r"$\pi\approx22/7$",
        r"$1+2+\cdots+64=127$",
        r"$\sum_{k=1}^\infty 2^{-k}=1$",
        r"$\begin{pmatrix}1&2\end{pmatrix}=3$",
        "$1/0=1$",
        r"$90^\circ=1.57$",
        "4 + 8 = 3y",
        "8 = 31 moves",
        "10:30 + 2 = 12:30",
        "2 cars + 3 bikes = 14 wheels",
    ];
    expect("a.md", "", &texts.map(|text| (text, "?")));
}

#[test]
fn code_comments_and_addresses_are_skipped() {
    let markdown = [
        "`2+2=5`",
        "```\n2+2=5\n```",
        "    2+2=5",
        "<!-- 2+2=5 -->",
        "https://example.com/?2+2=5",
        "[a](b?2+2=5)",
    ];
    expect("a.md", "", &markdown.map(|text| (text, "")));
    let latex = [
        "% 2+2=5",
        r"\verb|2+2=5|",
        r"\begin{verbatim}$2+2=5\end{verbatim}",
        r"\url{a?2+2=5}",
        "$2+2=5$\n\\begin{document}",
    ];
    expect("a.tex", "", &latex.map(|text| (text, "")));
    expect(
        "a.txt",
        "",
        &[("    2+2=5", "W"), ("2 × 3 = 6    (4 + 1) = 5", "CC"), ("1729. And 2+2=4", "C")],
    );
}

#[test]
fn context_excuses_a_false_relation_unless_strict() {
    let texts = [
        "her age, less 4 + 6 = 5",
        r"Then $3\cdot3 \le 7$, which is absurd.",
        "Rounding down, $9/2=4$.",
        "Modulo 7, $3^2=2$.",
        "$1=2$",
        "In binary, $101+11=1000$.",
        "Ages 5–12 = 40%",
        "3/12 × 100 = 25%",
        r"Is $91=7\times12$? No.",
        r"$2\frac12=2-1$",
        r"$(\frac37)=-1$",
        r"He took $\pi=3.16$.",
        "011 + 1 = 100",
        "True or false?\n\n1. $2+2=5$",
    ];
    for text in texts {
        assert_eq!(
            [false, true].map(|strict| verdicts(&check("a.md", text, strict))),
            ["E", "W"],
            "{text}"
        );
    }
    expect(
        "a.md",
        "",
        &[
            ("3 × 4 = 12 × 2 = 24", "EC"),
            ("In binary, $22+44+352=448$.", "W"),
            (r"$270196\div141=1916$", "W"),
            ("That is false. But $2+2=5$.", "W"),
            ("a total of 4 + 6 = 5", "W"),
            ("so 2 × 3 = 6!", "C"),
        ],
    );
}

#[test]
fn bad_input_is_reported_and_the_rest_is_still_checked() {
    expect(
        "a.md",
        "",
        &[
            ("$x+1 and so\n\n$2+2=5$", "W!"),
            ("Let $a and then $2+2=4$.", "C!"),
            ("```\n2+2=5", "!"),
            (r"$(\sqrt2+\sqrt3+\sqrt5+\sqrt7)^{500}=1$", "W"),
            ("$9^{9^{9^9}}=1$ and $2+2=4$", "C?"),
            (r"$1000000!=1$, $\binom{10^9}{10^8}=1$, $\sum_{k=1}^{10^{12}}k=1$", "???"),
        ],
    );
    expect(
        "a.tex",
        "",
        &[
            ("$x\n\n$2+2=4$", "C!"),
            (r"\begin{align} 2+2=5", "W!"),
            (r"\begin{verbatim} 1", "!"),
            ("\\iffalse 1+1=3 \\else\n\n2+2=5 \\fi", "W"),
        ],
    );
}
