//! Sections, Answer lines, numbers and markers. The field has sides of 54, so an area of 2916.

use crate::sample::puzzles::book;
use crate::support::checking::{BOOK, check, expect, review, verdicts};

const FIELD: &str = "## The Farmer's Field\n<!-- verify: puzzle farm/field -->\n\n";

#[test]
fn answer_lines_are_read_as_authors_write_them() {
    let right = [
        "Answer 2916",
        "Answer - 2916",
        "Answer: two thousand, nine hundred and sixteen",
        "**Answer:** 2,916 square yards.",
        r"*Answer.* $2{,}916$",
        "ANSWER: 2 916",
        "answer: 2\u{202f}916",
        "> __Answer__ — **2916**",
        "Answer: two thousand nine hundred and sixteen",
        "### Answer\n\n2916",
        "Answer: 2916\nsquare yards.",
        "Answer $54^2$",
    ];
    expect("a.md", FIELD, &right.map(|text| (text, "C")));
    let wrong = [
        "Answer 2917",
        "Answer: 2,961",
        "Answer: lots",
        "Answer: 2916 or 17",
        "Answer: 216",
        "Answer: -2916",
        "Answer: 2916.4",
        "Answer: 29160",
        "Answer: about 2900",
        r"Answer: $2916\times54$",
        "Answer: 54\nThe old edition had it so.",
    ];
    expect("a.md", FIELD, &wrong.map(|text| (text, "W")));
    expect(
        "a.md",
        FIELD,
        &[
            ("Answer the question.", ""),
            ("## The Farmers Feild\n\nAnswer 1", "?!"),
            ("## No. 3. Notes\n", ""),
            ("Find the\nanswer now.", ""),
            ("Answer: $54\\times54=2916$", "CC"),
        ],
    );
    let latex = [
        r"\textbf{Answer:} 2{,}916",
        r"\paragraph{Answer} \num{2916}",
        r"\answer{$2\,916$}",
        r"\item[Answer] 2916",
        "\\begin{answer}\n2916\n\\end{answer}",
    ];
    expect(
        "a.tex",
        "\\section{The Farmer's Field}\\label{sec:12}\n",
        &latex.map(|text| (text, "C")),
    );
}

#[test]
fn an_answer_keeps_its_order() {
    expect(
        "a.md",
        "Fair Shares\n\n",
        &[
            (r"Answer seven to one, leaving $\tfrac{2}{3}$, and A wins", "M"),
            ("Answer 7, 1, 2/3, A", "C"),
            ("Answer 1 to 7, so one has 2/3, A", "W"),
            (r"Answer one to seven, leaving $\tfrac{2}{3}$, and A wins", "W"),
            (r"Answer seven to one, leaving $\tfrac{3}{2}$, and A wins", "W"),
            ("Answer 7, 1, 2/3, and B wins a prize", "W"),
        ],
    );
}

#[test]
fn numbers_must_be_facts() {
    expect(
        "a.md",
        FIELD,
        &[
            ("It needs 216 yards, not 217.", "MU"),
            ("Fifty-four yards, twelve cows and thirteen sheep.", "MU"),
            ("See No. 17, Figure 2.1 and pages 30 to 40 of A4.", ""),
            ("$f(54)=2916$ but $g(x)=x^2+99$", "MM"),
            ("$53\\times4=212$", "CU"),
            ("a 54 × 54 field, or $54\\times54$", "MMMM"),
            ("76.37, or 76.36…, or about 76, or $54\\sqrt2$", "MMMM"),
            (r"$\begin{pmatrix}54&55\end{pmatrix}$", "MU"),
            ("about 3000, about 100", "MU"),
            ("054", "U"),
            ("76.36 and 76.39 and 76", "WUU"),
            ("29% or 0.2916 or 729/2500", "MMM"),
            ("## Another heading\n\n217", ""),
            ("### A lower heading\n\n217", "U"),
        ],
    );
    let findings = check("a.md", &format!("{FIELD}9916"), false);
    assert_eq!(findings.claims[0].computed.as_deref(), Some("2916"));
}

#[test]
fn titles_are_known_however_they_are_dressed() {
    let titles = [
        "# No. 17. THE FARMER’S FIELD",
        "17.--_The Farmer's Field._",
        "**the farmers field**",
        "The Farmer's Field\n---",
        "\u{feff}# The Farmer's Field",
    ];
    for title in titles {
        assert_eq!(
            verdicts(&check("a.md", &format!("{title}\n\nAnswer 2916\n"), false)),
            "C",
            "{title}"
        );
    }
    expect(
        "a.md",
        "",
        &[
            ("- [The Farmer's Field](#a)\n\nAnswer 1", "?"),
            ("We came to\nthe farmer's field.\n\nAnswer 1", "?"),
        ],
    );
}

#[test]
fn a_shared_title_goes_to_the_chapter_of_the_other_sections() {
    expect(
        "a.md",
        "",
        &[
            ("# The Farmer's Field\n# The Reckoning\nAnswer 2917", "C"),
            ("# The Plot\n# The Reckoning\nAnswer 10", "C"),
            ("# The Reckoning\nAnswer 10", "?!"),
            ("# The Reckoning\n<!-- verify: puzzle garden/reckoning -->\nAnswer 10", "C"),
        ],
    );
    expect("a.tex", "", &[("\\section{The Plot}\n\\section{The Reckoning}\nAnswer 2917", "W")]);
}

#[test]
fn a_shared_title_on_its_own_goes_to_the_puzzle_whose_binary_has_the_plain_name() {
    let manifest = r#"bin = [{ name = "reckoning", path = "verify/garden/mod.rs" }]"#;
    let book = book().with_manifest(manifest);
    let review = review(&book, &[("a.md", "# The Reckoning\nAnswer 10")], false);
    assert_eq!(verdicts(&review.files[0].findings), "C");
}

#[test]
fn markers_apply_or_are_errors() {
    expect(
        "a.md",
        FIELD,
        &[
            ("216<!-- verify: pin fence --> and 54<!-- verify: pin side -->", "CC"),
            ("54<!-- verify: pin fence --> and 216<!-- verify: pin side -->", "WW"),
            ("216<!-- verify: pin fnece -->", "M!"),
            ("In 1907 and 1919. <!-- verify: excuse 1907: a date -->", "EU"),
            ("In 1907.\n\n<!-- verify: excuse 1907: a date -->", "E"),
            ("In 1908. <!-- verify: excuse 1907: a date -->", "U!"),
            ("In 1907. <!-- verify: excuse 1907 -->", "U!"),
            (
                "<!-- verify: excuse passage: a fallacy -->\n$2+2=5$ and 99\n<!-- verify: end -->\n98",
                "EEU",
            ),
            ("<!-- verify: excuse passage: no reason -->\nAnswer 1\n<!-- verify: end -->", "W!"),
            ("<!-- verify: table -->\n99\n<!-- verify: end -->", "!"),
            ("<!-- verify: table -->", "!"),
            (
                "<!-- verify: end --><!-- verify: tabel --><!-- verfy: table --><!-- verify: puzzle nobody -->",
                "!!!!",
            ),
            ("<!-- verify this with the printer -->", ""),
        ],
    );
    expect(
        "a.tex",
        "",
        &[(
            "\\section{Acres} % verify: puzzle farm/field\n216 % verify: pin fence\n\nAnswer 2916",
            "CC",
        )],
    );
}

#[test]
fn an_answer_has_the_words_that_matter() {
    let monk = [
        ("2926", "C"),
        ("there are exactly 2,926 of them", "U"),
        ("there are exactly 2,926 in all", "U"),
        ("2926 different arrangements, or 511 patterns", "M"),
        ("the number of ways is 2926, not 511", "M"),
        ("2926\nways", "C"),
        ("2926 dogs", "U"),
        ("2926\ndogs", "U"),
        ("the number of dogs is 2926", "U"),
        ("511, not 2926", "U"),
        ("511 ways, or 2926", "U"),
        ("2926 or 511", "U"),
        ("more than 2926 ways", "M"),
        ("$n \\ne 2926$", "U"),
        ("2926k", "U"),
        ("2926 and a half ways", "W"),
    ];
    expect("a.md", "# The Monk's Puzzle\n\nAnswer: ", &monk);
    let coins = [
        ("7 and 1", "C"),
        ("seven coins to the Miller, one to the Weaver", "C"),
        ("the Miller gets 7 and the Weaver 1", "U"),
        ("\n\n- 7 coins to the Miller\n- 1 to the Weaver", "C"),
        ("7 coins to the Weaver and 1 to the Miller", "M"),
        ("7 loaves to the Miller and 1 to the Weaver", "U"),
        ("7 coins to the Cook and 1 to the Weaver", "U"),
        ("7 coins to the Miller and 1 to the Miller", "U"),
    ];
    expect("a.md", "# The Manciple's Puzzle\n\nAnswer: ", &coins);
    let walk = [
        ("go round the river's source", "M"),
        ("it cannot be done", "U"),
        ("not by the source", "M"),
    ];
    expect("a.md", "# The Parson's Puzzle\n\nAnswer: ", &walk);
    expect("a.md", "# The Squire's Puzzle\n\nAnswer: ", &[("anything", "?")]);
    expect(
        "a.md",
        "# The Dyer's Puzzle\n\nAnswer: ",
        &[("18816 dogs", "M"), ("not 18816", "M"), ("18816%", "M")],
    );
}

#[test]
fn a_footnote_stands_where_its_mark_does() {
    let (open, end, note) =
        ("% verify: excuse passage: so\n", "% verify: end\n", "a\\footnote{$2+2=5$}\n");
    let cases = [
        (format!("{open}{note}{end}"), "E"),
        (format!("{note}{open}b\n\n$1+1=3$\n{end}"), "WE"),
        (format!("{note}% verify: table\n\n99\n{end}"), "W!"),
    ];
    expect("a.tex", "", &cases.each_ref().map(|(text, verdicts)| (text.as_str(), *verdicts)));
}

#[test]
fn a_file_gives_the_same_verdicts_however_it_was_saved() {
    let text =
        "# The Farmer's Field\n\nSo $$4\\times54\n=216$$ and 10 +\n44 = 54.\n\nAnswer 2916\n";
    let saved = [
        text.to_owned(),
        text.replace('\n', "\r\n"),
        text.replace('\n', "\r"),
        format!("\u{feff}{text}"),
        text.replace('\'', "’"),
        text.replace(' ', "\u{a0}").replace("#\u{a0}", "# "),
    ];
    for saved in saved {
        assert_eq!(verdicts(&check("a.md", &saved, true)), "CMCMC", "{saved:?}");
    }
}

#[test]
fn a_wrong_answer_is_marked_at_the_number_that_differs() {
    let text = "# The Manciple's Puzzle\n\n**Answer:** 7 coins and seventeen.";
    let file = review(&BOOK, &[("a.md", text)], false).files.remove(0);
    assert_eq!(&file.manuscript.document.text[file.findings.claims[0].focus.clone()], "seventeen");
}

#[test]
fn an_excuse_after_an_include_keeps_to_its_own_paragraph() {
    let text = "$2+2=5$\n\n{{< include b.md >}}\n\n<!-- verify: excuse 2+2=5: a joke -->\n$2+2=5$";
    let files = [("a.md", text), ("b.md", "Words")];
    assert_eq!(verdicts(&review(&BOOK, &files, false).files[0].findings), "WE");
}
