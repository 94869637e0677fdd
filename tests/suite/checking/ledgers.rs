//! How the numbers of a chapter are held to its ledger, on the sample book.

use itertools::Itertools;

use crate::support::checking::{BOOK, review};
use crate::support::folder::{FARM, Folder};

#[test]
fn each_printed_number_is_listed() {
    let sections = [
        ("One gate, two oaks and 1 elm.", "one 2 1"),
        ("$f(54) + 6 + g(216)$", "54 6 216"),
        (r"$x^3 + 4^{5} + \sqrt[3]{8}$", "3 4 5 3 8"),
        ("2/3 and 4/6", "2/3 =2/3 4 6"),
        (r"$\frac{2}{3}$ and $2^3$", "2/3 =8 2 3"),
        (r"2½ and $\frac{1}{2}\%$, in Figure 7 but not A4", "5/2 1/2% 7"),
        ("54\n\n<!-- verify: table -->\n\n216\n\n<!-- verify: end -->", "54"),
    ];
    for (section, expected) in sections {
        let text = format!("# The Farmer's Field\n\n{section}");
        let ledger = review(&BOOK, &[("a.md", &text)], true).accounts[0].ledger();
        assert_eq!(ledger.lines.iter().map(|line| &line.text).join(" "), expected, "{section}");
    }
}

#[test]
fn a_generated_table_is_left_out_and_the_authors_own_is_not() {
    let fence = "<!-- verify: table garden -->\n<!-- verify: end -->";
    let copied = "| Side | Area |\n|---|---|\n| 1 | 1 |\n| 54 | 2,916 |";
    let own = "| Side | Fence |\n|---|---|\n| 54 | 216 |";
    let book = Folder::field(54, &format!("{fence}\n\nSome:\n\n{copied}\n\nOurs:\n\n{own}"), &[]);
    assert_eq!(book.links()[1..], ["54 ?", r#"216 "fence""#, r#"2916 "area""#]);
}

#[test]
fn a_number_is_confirmed_only_if_somebody_has_said_which_fact_it_is() {
    let book = Folder::field(54, "6 gates, 6 strips, six cows and $6-m$ pigs.", &[("6", "gates")]);
    let doubt = "6 matched: not tied, but equal to 2 facts";
    assert_eq!(book.claims_on(54, 4), ["6 confirmed: gates", doubt]);
    let book = Folder::field(
        54,
        "6 cows, and $6-m$ in six strips.",
        &[("6", "none"), ("6", "gates"), ("6", "strips")],
    );
    assert_eq!(book.claims_on(54, 4), ["6 confirmed: gates", "six confirmed: strips"]);
    assert_eq!(
        book.claims_on(72, 4),
        ["6 confirmed: gates", "six wrong: printed six, computed 8 (strips)"]
    );
}

#[test]
fn a_number_that_equalled_a_fact_is_reported_when_it_equals_none() {
    let book = Folder::field(36, "It has four strips.", &[]);
    assert_eq!(
        book.claims_on(72, 4),
        [
            "four unaccounted: it equalled a fact, and now equals none; mend it, or run `verify accept`"
        ]
    );
}

#[test]
fn an_excuse_is_still_needed_and_covers_no_change() {
    let [open, end] = ["<!-- verify: excuse passage: a tale -->", "<!-- verify: end -->"];
    let book = Folder::field(
        54,
        &format!("So {open}in 1907, 216<!-- verify: pin fence --> yards.{end}"),
        &[],
    );
    let sound = book.read(FARM);
    for (old, new, message) in [("1907", "1908", "changed number"), ("216", "261", "wrong number")]
    {
        book.replace(FARM, old, new);
        book.verify("check").is(1, message);
        book.write(FARM, &sound);
    }
    book.write(FARM, sound.replacen(open, "", 1).replacen(end, "", 1));
    book.verify("check").is(1, "error: unaccounted number in farm/field");
}

#[test]
fn rewording_a_solution_reflowing_and_respelling_pass() {
    let solution = "It has 6 gates, two oaks, one elm and 1 glass. No one knows why.";
    let book = Folder::field(54, solution, &[("6", "gates")]);
    book.replace(FARM, solution, "One counts six\n**gates**, $2$ ashes, 1 elm and one glass.");
    book.replace(FARM, "Answer: 2916", "**Answer.**\n$2{,}916$");
    book.verify("check").is(0, "Passed");
    assert_eq!(book.claims_on(54, 4), ["six confirmed: gates"]);
}

#[test]
fn a_number_that_is_changed_swapped_added_or_dropped_fails_where_it_stands() {
    let book = Folder::book();
    let sound = book.read(FARM);
    let slips = [
        (
            "is 54 yards",
            "is 216 yards",
            "5:12: error: changed number in farm/field: printed 216, but 54 stood here",
        ),
        (
            "two oaks",
            "three oaks",
            "5:39: error: changed number in farm/field: printed three, but 2 stood",
        ),
        ("two oaks", "one oaks", "5:39: error: changed number"),
        ("$55-m$", "$56-m$", "55 stood here"),
        (
            "500, 1,000",
            "1,000, 500",
            "10:27: error: changed number in farm/field: printed 500, but 1000 (posts)",
        ),
        (
            "1,500 inches",
            "1,600 inches",
            "10:35: error: wrong number in farm/field: printed 1,600, computed 1,500 (posts)",
        ),
        ("long walk", "walk of 216", "added number"),
        (", and $55-m$ stakes", "", "dropped number in farm/field: 55 stood next to this"),
        ("long walk", "long walk, as in Figure 9", "added number"),
        ("No. 17", "No. 71", "error: farm/field is No. 17, not No. 71"),
        ("field.svg", "feild.svg", "error: there is no picture at figures/farm/feild.svg"),
        ("long walk", "long walk: $1/0=1$", "error: this is not understood"),
    ];
    for (old, new, message) in slips {
        book.replace(FARM, old, new);
        book.verify("check --format short").is(1, message);
        book.write(FARM, &sound);
    }
}

#[test]
fn an_added_number_is_blamed_where_it_stands() {
    let book = Folder::field(54, "It has 6 gates.\nAnd it has two oaks.", &[]);
    book.replace(FARM, "6 gates", "6 gates and 2 fords");
    assert_eq!(book.claims_on(54, 4)[1], "2 unaccounted: no number stood here");
    assert_eq!(book.claims_on(54, 5), [""; 0]);
}

#[test]
fn a_slip_is_reported_once_and_its_neighbours_stay_confirmed() {
    let book = Folder::field(54, "Fence 216, area 2916, diagonal 76.4.", &[]);
    let sound = book.read(FARM);
    let [fence, area, diagonal] =
        ["216 confirmed: fence", "2916 confirmed: area", "76.4 confirmed: diagonal"];
    let slips: [(&str, &str, &[&str]); 4] = [
        ("2916,", "2961,", &[fence, "2961 wrong: printed 2961, computed 2916 (area)", diagonal]),
        ("76.4", "76.3", &[fence, area, "76.3 wrong: printed 76.3, computed 76.367… (diagonal)"]),
        (
            "76.4",
            "76.37",
            &[fence, area, "76.37 unaccounted: printed 76.37, but 76.4 (diagonal) stood here"],
        ),
        (" area 2916,", "", &["216 unaccounted: 2916 (area) stood next to this", fence, diagonal]),
    ];
    for (old, new, expected) in slips {
        book.replace(FARM, old, new);
        assert_eq!(book.claims_on(54, 4), expected);
        book.write(FARM, &sound);
    }
    book.replace(FARM, "Answer: 2916", "Answer: 2,961");
    assert_eq!(book.claims_on(54, 6), ["Answer: 2,961 wrong: printed 2,961, computed 2,916"]);
}

#[test]
fn one_number_added_to_a_very_long_section_is_one_error() {
    let book = Folder::field(
        54,
        &format!("First. {}Last 76.4, 216.", "Side 54, fence 216.\n".repeat(1010)),
        &[],
    );
    let sound = book.read(FARM);
    for word in ["First", "Last"] {
        book.replace(FARM, word, "It has 6 gates, and");
        let run = book.verify("check --format short").is(1, "added number");
        assert_eq!(run.out.matches("error: ").count(), 1, "{word}");
        book.write(FARM, &sound);
    }
}

#[test]
fn a_list_that_is_printed_whole_must_stay_whole() {
    let book = Folder::field(54, "Posts stand at 500, 1,000 and 1,500 inches.", &[]);
    let stale = "500, 1,000 and 1,500 wrong: printed 500, 1,000, 1,500, computed 500, 1,000, 1,500, 2,000 (posts)";
    assert_eq!(book.claims_on(72, 4), [stale]);
    let book = Folder::field(54, "The first post is at 500, and the third at 1,500.", &[]);
    assert_eq!(book.claims_on(72, 4), ["500 confirmed: posts", "1,500 confirmed: posts"]);
    assert_eq!(book.claims_on(36, 4)[1], "1,500 wrong: printed 1,500, computed 500, 1,000 (posts)");
}

#[test]
fn a_moved_value_may_be_typed_in_by_hand() {
    let book = Folder::field(54, "Its fence is 216 yards.", &[]);
    book.replace(FARM, "216", "288");
    assert_eq!(book.claims_on(72, 4), ["288 confirmed: fence"]);
    book.replace(FARM, "288", "72");
    assert_eq!(book.claims_on(72, 4), ["72 wrong: printed 72, computed 288 (fence)"]);
}

#[test]
fn in_a_book_with_no_ledgers_the_same_things_fail() {
    let book = Folder::book();
    std::fs::remove_dir_all(book.path("snapshots")).unwrap();
    book.replace(FARM, "No. 17", "No. 71");
    book.replace(FARM, "field.svg", "feild.svg");
    book.replace(FARM, "# The Farm\n", "# The Farm\n\nAnswer: 5\n\n{{< include gone.md >}}\n");
    let run = book.verify("check").is(1, "note: 12 puzzles have no ledger");
    assert_eq!(run.out.matches("error: ").count(), 4);
}

#[test]
fn a_typesetters_copy_is_held_to_the_ledger_on_request() {
    let book = Folder::book();
    let copy = book.read(FARM).replace("**Answer:**", "\\textbf{Answer:}").replace('%', "\\%");
    let copy = copy.replace(
        "![The field.](figures/farm/field.svg)",
        "\\includegraphics{field}\\caption{The field.}",
    );
    let section = copy.split("## ").nth(1).unwrap().replacen('\n', "}", 1);
    let table = "\\begin{tabular}{rr} Side & Area \\\\ 1 & 1 \\\\ 54 & 2916 \\end{tabular}";
    book.write("copy.tex", format!("\\section{{{section}{table}"));
    book.verify("check --ledger copy.tex").is(0, "Passed");
    book.replace("copy.tex", "is 54", "is 216");
    book.verify("check copy.tex").is(0, "Passed");
    book.verify("check --ledger copy.tex").is(1, "54 stood here");
}

#[test]
fn whole_copies_are_held_to_the_ledger_one_by_one_and_parts_together() {
    let book = Folder::field(54, "Its fence is 216 yards.", &[]);
    let (question, solution) = ("Its side is 54.\n\n", "Its fence is 216 yards.\n\nAnswer: 2916\n");
    let section =
        |text: &str| format!("## The Farmer's Field\n<!-- verify: puzzle farm/field -->\n\n{text}");
    book.write("question.md", section(question));
    book.write("answer.md", section(solution));
    book.write("copy.md", section(&format!("{question}{solution}")));
    book.verify("check --ledger question.md answer.md").is(0, "Passed");
    book.verify("check --ledger copy.md chapters/farm.md chapters/garden.md").is(0, "Passed");

    book.write("chapters/copy.md", book.read("copy.md"));
    book.verify("check").is(1, "added number");
}

#[test]
fn a_value_that_is_printed_by_name_or_pinned_within_a_line_is_tied() {
    let folder = Folder::empty();
    let text = "\\input{values}\\newcommand{\\verify}[1]{}\n\\section{The Farmer's Field}\n\
        \\farmFieldStrips{} strips, 6\\verify{pin gates} gates, 6 cows, $4\\times54\\verify{pin side}=216$.";
    folder.write("a.tex", text);
    folder.verify("update a.tex").is(0, "");
    let result = folder.verify("check --strict a.tex --format json").is(0, "").json();
    let numbers = result["claims"].as_array().unwrap().iter().filter(|it| it["kind"] == "number");
    let notes =
        numbers.map(|it| if it["verdict"] == "confirmed" { &it["note"] } else { &it["verdict"] });
    assert_eq!(notes.collect_vec(), ["strips", "gates", "matched", "--side", "matched"]);
}

#[test]
fn a_tie_does_not_pass_to_a_sentence_that_has_nothing_in_common() {
    let book = Folder::field(54, "A walk round it is 216 yards long.", &[]);
    book.replace(FARM, "A walk round it is 216 yards long", "The oak was planted 216 years ago");
    assert_eq!(book.claims_on(54, 4), ["216 matched: not tied, but equal to: fence"]);
    book.at_side(60, "fix").is(1, "unaccounted number");
    assert!(book.read(FARM).contains("216 years"));
}

#[test]
fn a_share_is_not_a_number_of_hundredths() {
    let book = Folder::field(54, "It is 29.16% of a hectare.", &[]);
    book.replace(FARM, "29.16%", "0.2916%");
    for command in ["check", "accept"] {
        book.verify(command).is(1, "wrong number");
    }
}

#[test]
fn a_table_is_the_reports_own_only_if_every_cell_is() {
    let book = Folder::field(54, "| Side | Area |\n|---|---|\n| 1 | 1 |\n| 54 | 2916 |", &[]);
    book.replace(FARM, "| 54 | 2916 |", "| 542 | 916 |");
    book.verify("check").is(1, "added number");
}

#[test]
fn a_tie_lapses_when_its_number_comes_among_the_words_of_another() {
    let book = Folder::field(
        54,
        "It has 6 gates. It is cut into 6 strips.",
        &[("6", "gates"), ("6", "strips")],
    );
    book.replace(
        FARM,
        "It has 6 gates. It is cut into 6 strips.",
        "It is cut into 6 strips. It has 6 gates.",
    );
    assert_eq!(book.claims_on(54, 4), ["6 matched: not tied, but equal to 2 facts"; 2]);

    let sound = "The fence is 216 yards. The area is 2916 yards.";
    let book = Folder::field(54, sound, &[]);
    book.replace(FARM, sound, "The area is 216 yards. The fence is 2916 yards.");
    assert!(book.claims_on(54, 4).iter().all(|claim| claim.contains(" matched")));
    book.replace(FARM, "216 yards. The fence is 2916", "2916 yards. The fence is 216");
    book.verify("accept farm/field").is(0, "wrote");
}
