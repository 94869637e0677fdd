//! Hovers, inlay hints and definitions.

use itertools::Itertools;
use serde_json::json;

use super::{bytes, editor};
use crate::support::folder::{FARM, Folder};

const SOLUTION: &str = "Its 6 gates take $4 \\times 54 = 216$ yards, with posts at 500, 1000 and 1500. It is 76.4 across. So $x + 1 = y$.";

fn field() -> Folder {
    let book = Folder::field(54, SOLUTION, &[("6", "\"gates\"")]);
    book.write(
        "verify/farm/field.rs",
        "struct Field {\n    side: u32,\n}\nfn solve() {\n    \"é\", \"fence\"\n}\n",
    );
    book
}

#[test]
fn a_hover_gives_the_fact_and_how_it_was_found_or_the_working() {
    let book = field();
    let mut editor = editor(&book, 54);
    editor.type_in(FARM, &book.read(FARM));
    for (words, says) in [
        ("is ‸54", "confirmed: --side = 54\na parameter: the side of the field, in yards"),
        ("6‸ gates", "confirmed: gates = 6\ngiven, and not computed"),
        (
            "2‸16",
            "confirmed: fence = 216\nfound once\n\nconfirmed: worked out exactly\nthe working comes to 216",
        ),
        ("\\ti‸mes", "confirmed: worked out exactly\nthe working comes to 216"),
        (
            "An‸swer: 2916",
            "confirmed: the answer is “2916 square yards”\narea = 2916: found twice, by squaring and again by adding odd numbers",
        ),
    ] {
        assert_eq!(
            editor.at("hover", FARM, words)["contents"],
            json!({ "kind": "plaintext", "value": says })
        );
    }
    assert!(editor.at("hover", FARM, "gat‸es").is_null());
    let text = editor.text(FARM);
    assert_eq!(&text[bytes(&text, &editor.at("hover", FARM, "21‸6")["range"])], "216");
}

/// At this side, the field is not solved until there is a file called `go`.
#[test]
fn a_long_check_holds_up_only_what_needs_it() {
    let folder = Folder::empty();
    let mut editor = editor(&folder, 1003);
    let rest = "And 6 × 7 = 42.\n";
    editor.type_in("a.md", &format!("So 2 + 2 = 4.\n\n{rest}"));
    let text = format!("## The Farmer's Field\nAnswer: 1\nSo 2 + 2 = 5.\n\n# More\n\n{rest}");
    let at = json!({ "textDocument": { "uri": editor.uri("a.md") }, "position": { "line": 2, "character": 11 } });
    let hover =
        |id: &str| json!({ "id": id, "method": "textDocument/hover", "params": at }).to_string();
    editor.send_text("a.md", &text);
    editor.send(&hover("cancelled"));
    editor.send(&hover("outdated"));
    let says = editor.at("hover", "a.md", "4‸2")["contents"]["value"].take();
    assert_eq!(
        says,
        "confirmed: worked out exactly\nthe working comes to 42\n\n(This is from before the last change.)"
    );
    editor.notify("$/cancelRequest", json!({ "id": "cancelled" }));
    editor.send_text("a.md", &text.replace("= 5", "= 6"));
    for (id, code) in [("cancelled", -32800), ("outdated", -32801)] {
        let reply = editor.next_reply();
        assert_eq!((&reply["id"], &reply["error"]["code"]), (&json!(id), &json!(code)));
    }
    folder.write("go", "");
    let says = editor.at("hover", "a.md", "2 ‸= 6")["contents"]["value"].take();
    assert!(says.as_str().unwrap().contains("wrong: it comes to 4, not 6"), "{says}");
}

#[test]
fn hints_name_each_tie_and_question_each_match() {
    let book = field();
    let mut editor = editor(&book, 54);
    book.replace(
        FARM,
        "across.",
        "across, and the last post is at 1500. It has 6 strips. Its side is 54.",
    );
    book.verify("accept farm/field").is(0, "");
    editor.type_in(FARM, &book.read(FARM));
    let range =
        json!({ "start": { "line": 0, "character": 0 }, "end": { "line": 6, "character": 0 } });
    let (hints, mut text) = (editor.ask("inlayHint", FARM, &range), editor.text(FARM));
    for hint in hints.as_array().unwrap().iter().rev() {
        let at = bytes(&text, &json!({ "start": hint["position"], "end": hint["position"] })).start;
        text.insert_str(at, &format!("‹{}›", hint["label"].as_str().unwrap()));
    }
    assert_eq!(
        text.lines().filter(|line| line.contains('‹')).collect_vec(),
        [
            "Its side is 54‹--side›<!-- verify: pin side -->.",
            "Its 6‹gates› gates take $4 \\times 54 = 216‹fence›$ yards, with posts at 500, 1000 and 1500‹posts›. \
             It is 76.4‹diagonal› across, and the last post is at 1500‹posts (3 of 3)›. It has 6‹one of 2 facts?› strips. Its side is 54‹--side?›. So $x + 1 = y$.",
            "Answer: 2916‹area›",
        ]
    );
}

#[test]
fn a_definition_is_in_the_puzzles_program() {
    let book = field();
    let mut editor = editor(&book, 54);
    editor.type_in(FARM, &format!("Before.\n\n{}", book.read(FARM)));
    for (words, line, character) in
        [("2‸16", 4, 9), ("is 5‸4", 1, 4), ("‸## The Farmer", 3, 0), ("gat‸es", 3, 0)]
    {
        let found = editor.at("definition", FARM, words);
        assert!(found["uri"].as_str().unwrap().ends_with("/verify/farm/field.rs"), "{found}");
        assert_eq!(
            found["range"]["start"],
            json!({ "line": line, "character": character }),
            "{words}"
        );
    }
    assert!(editor.at("definition", FARM, "Be‸fore").is_null());
    assert!(editor.at("definition", FARM, "‸2/3")["uri"].as_str().unwrap().ends_with("shares.rs"));
}
