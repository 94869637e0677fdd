//! What `verify new` writes and refuses. `books::guide` goes on to compile it.

use crate::support::folder::Folder;

#[test]
fn a_new_puzzle_is_registered_everywhere() {
    let folder = Folder::book();
    folder.verify("new chapter tea-party --latex").is(0, "created chapters/tea-party.tex");
    folder.verify("new puzzle tea-party/reckoning").is(0, "--bin reckoning");
    folder.verify("new puzzle tea-party/mad-hatter --title The_\"Mad\"_Hatter").is(0, "Next:");
    assert!(folder.read("verify/main.rs").contains("tea_party: \"tea-party.tex\","));
    assert!(folder.read("verify/tea_party/mod.rs").contains("    mad_hatter,\n    reckoning,\n"));
    assert!(folder.read("verify/tea_party/mad_hatter.rs").contains(r#"= "The \"Mad\" Hatter";"#));
    assert!(folder.read("Cargo.toml").contains(
        "name = \"mad-hatter\"\npath = \"verify/tea_party/mad_hatter.rs\"\ntest = false"
    ));
    let chapter = folder.read("chapters/tea-party.tex");
    assert!(
        ["Hatter}", "{The Reckoning}", "{Answers}"]
            .map(|heading| chapter.find(heading).unwrap())
            .is_sorted()
    );
}

#[test]
fn a_refusal_changes_nothing() {
    let folder = Folder::book();
    let before = folder.contents();
    let refusals = [
        ("chapter road", "already exists"),
        ("chapter ../out", "cannot be a name"),
        ("chapter tables", "uses it already"),
        ("puzzle road/monk", "already exists"),
        ("puzzle road/match", "uses it already"),
        ("puzzle road/91-game", "starting with a letter"),
        ("puzzle road/abbot --title <b>", "plain words"),
        ("puzzle nowhere/abbot", "no chapter"),
        ("puzzle abbot", "name the chapter"),
    ];
    for (command, reason) in refusals {
        folder.verify(&format!("new {command}")).is(2, reason);
    }
    assert!(before == folder.contents());
}
