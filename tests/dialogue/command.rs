//! `verify dialogue`, run as a user would.

use std::process::Command;

use serde_json::{Value, json};

const CHERYL: &str = "docs/dialogues/cheryl.dialogue";
const GARDNER: &str = "docs/dialogues/gardner.dialogue";

/// The exit status, the output and the error output.
pub fn verify(arguments: &[&str]) -> (i32, String, String) {
    let output = Command::new(env!("CARGO_BIN_EXE_verify"))
        .arg("dialogue")
        .args(arguments)
        .output()
        .unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    (output.status.code().unwrap(), text(output.stdout), text(output.stderr))
}

pub fn verify_text(text: &str, options: &[&str]) -> (i32, String, String) {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, text).unwrap();
    verify(&[&[file.path().to_str().unwrap()], options].concat())
}

#[test]
fn the_manual_shows_real_files_and_real_output() {
    let manual = include_str!("../../docs/dialogues.md");
    assert!(manual.contains(&std::fs::read_to_string(CHERYL).unwrap()));
    let examples: Vec<&str> = manual.split("```console\n$ verify dialogue ").skip(1).collect();
    assert!(examples.len() >= 3);
    for example in examples {
        let (arguments, shown) = example.split("```").next().unwrap().split_once('\n').unwrap();
        let arguments: Vec<&str> = arguments.split(' ').collect();
        let (status, output, error) = verify(&arguments);
        assert_eq!((status, error + &output), (0, shown.into()));
    }
}

#[test]
fn a_sweep_leads_with_the_solutions_that_hold_throughout() {
    let (_, output, _) =
        verify_text("param N = 1\nx in N..9", &["--sweep", "N=1..8", "--show", "1"]);
    assert!(output.starts_with("In every range:\n  x = 8, 9\n\nN = 1 "), "{output}");
}

#[test]
fn no_solution_and_several_solutions_are_answers_too() {
    for (arguments, words) in [
        (
            &[GARDNER][..],
            "No solution: statement 3, on line 10, removed the last world: S: And now I know x * y\n",
        ),
        (&[GARDNER, "--set", "N=1"], "No solution: no world meets the conditions at the start\n"),
        (
            &["docs/dialogues/three-foreheads.dialogue"],
            "not unique: there are 330 solutions.\n  a = 1, b = 3, c = 2\n",
        ),
        (
            &["docs/dialogues/three-foreheads.dialogue", "--show", "2"],
            "c = 4\n  and 328 more; --show lists them\n",
        ),
    ] {
        let (status, output, _) = verify(arguments);
        assert!(status == 0 && output.contains(words), "{output}");
    }
}

#[test]
fn json_has_counts_as_numbers_and_values_as_strings() {
    let parsed = |options: &[&str]| -> Value {
        let text = "param N = 3\nx in 1..N\nfact: x > 2 # large\n";
        serde_json::from_str(&verify_text(text, &[options, &["--format", "json"]].concat()).1)
            .unwrap()
    };
    let step = json!({ "line": 3, "text": "fact: x > 2", "worlds": 1 });
    assert_eq!(
        parsed(&[]),
        json!({ "worlds": 3, "steps": [step], "solutions": [{ "x": "3" }], "solution_count": 1 })
    );
    assert_eq!(parsed(&["--set", "N=1,000"])["worlds"], 1000);
    assert_eq!(parsed(&["--set", "N=2"])["emptied_by"]["line"], 3);
    assert_eq!(
        parsed(&["--explain", "x=1"])["steps"][0]["explanation"][0]["text"],
        "x = 1 is removed: this is false there"
    );
    let range = json!({ "from": "-1", "to": "2", "solutions": [], "solution_count": 0 });
    assert_eq!(parsed(&["--sweep", "N=-1..3"])["ranges"][0], range);
    assert_eq!(parsed(&["--sweep", "N=-1..3"])["in_every_range"], json!([]));
}

#[test]
fn an_explanation_names_the_other_world_or_the_condition() {
    let polly = "tests/dialogue/released/sam-and-polly.dialogue";
    for (file, world, words) in [
        (
            polly,
            "x=2,y=6",
            "Sam saw x + y = 8, which fitted 2 worlds; the previous statement is false at x = 3, y = 5",
        ),
        (polly, "x=2, y=9", "Sam sees x + y = 11, which fits 3 worlds; another is x = 3, y = 8"),
        (polly, "x=13,y=4", "line 4 rules it out"),
        (polly, "x=1,y=4", "outside the variables' values"),
        (GARDNER, "x=2,y=9", "`x * y` is 18 here, but 24 at x = 3, y = 8"),
        (
            "tests/dialogue/released/cheryl.dialogue",
            "month=July,day=16",
            "unsure_at_first is true, from line 9",
        ),
    ] {
        let (status, output, _) = verify(&[file, "--explain", world]);
        assert!(status == 0 && output.contains(words), "{output}");
    }
}

#[test]
fn a_mistake_is_shown_in_its_line() {
    let (status, output, error) = verify_text("\u{feff}x in 1..9\r\nfact: é > 1\r\n", &[]);
    assert_eq!((status, output.as_str()), (2, ""));
    assert!(error.starts_with("error: unknown name `é`"), "{error}");
    assert!(error.ends_with(":2:7\n  |\n2 | fact: é > 1\n  |       ^\n"), "{error}");
}

#[test]
fn bad_options_are_refused() {
    for (options, words) in [
        (&["--set", "M=3"][..], "--set: unknown parameter `M`; the nearest known one is `N`"),
        (&["--set", "N=many"], "not a whole number"),
        (&["--sweep", "M=1..2"], "unknown parameter `M`"),
        (&["--sweep", "N=9..1"], "the range is empty"),
        (&["--sweep", "N=1..9000000000"], "limit of 1000000 values"),
        (&["--sweep", "N=2..20", "--max-worlds", "10"], "with N = 6, there are too many worlds"),
        (&["--explain", "x=2"], "19 worlds have x=2; give a value to each of x, y"),
        (&["--explain", "z=2"], "unknown variable `z`"),
        (&["--explain", "2,3"], "expected a world like"),
    ] {
        let (status, _, error) = verify(&[&[GARDNER], options].concat());
        assert!(status == 2 && error.contains(words), "{error}");
    }
}

#[test]
fn each_limit_can_be_raised_as_its_message_says() {
    let deep = format!("x in 1..2\nfact: {}x == 1{}", "(true and ".repeat(5000), ")".repeat(5000));
    for (text, option, low, high) in [
        ("x in 1..9", "--max-worlds", "8", "9"),
        ("x in 1..9\nrepeat 5\nfact: x > 1\nend", "--max-repeats", "4", "5"),
        ("x in 1..9\ny in 1..99999", "--max-memory", "0", "9"),
        (&deep, "--max-nesting", "4999", "5000"),
    ] {
        let world = if text.contains("y in") { "x=1,y=1" } else { "x=1" };
        let (status, _, error) = verify_text(text, &[option, low]);
        assert!(status == 2 && error.contains(option) && error.contains(low), "{error}");
        assert_eq!(verify_text(text, &[option, high, "--explain", world]).0, 0);
    }
}
