//! Puzzles in the words in which people tell them. In these tables, `;` separates lines.

use verify::dialogue::Dialogue;

use crate::language::solve;

const PAIR: &str = "x, y in 2..30; where x <= y; P is given x * y; S learns x + y";
const HATS: &str = "a, b, c in {red, blue}; where blue in {a, b, c}; A can see b and c; B sees a and c; C sees a, b";
const NEIGHBOURS: &str = "a, b in 1..10; where |a - b| is 1; A knows a; B knows b";

#[test]
fn told_and_plain_wordings_agree() {
    let freudenthal = "P: I don't know; S: I knew that; P: I know; S: I know";
    let doubts = "P: I don't know; S: I don't know; P: I know";
    for (start, told, plain) in [
        (
            PAIR,
            "P: I cannot determine the two numbers.; S: I knew that all along.; P: Aha! Now I can determine them.; S: In that case, so can I.",
            freudenthal,
        ),
        (
            PAIR,
            "P: I have no idea what the numbers are.; S: I already knew you didn't.; P: Oh, then I do.; S: Well, now I know them as well.",
            freudenthal,
        ),
        (
            PAIR,
            "P: Sorry, I can't work them out.; S: I knew that you couldn't.; P: Ah, but now I can!; S: And so can I.",
            freudenthal,
        ),
        (
            PAIR,
            "P: I do not know the pair.; S: I knew you wouldn't know.; P: So now I know.; S: Now I also know both numbers.",
            freudenthal,
        ),
        (
            PAIR,
            "P: I am not sure.; S: I can't figure it out either.; P: OK, now I know for sure.",
            doubts,
        ),
        (
            PAIR,
            "P: I don't know.; S: I knew all along that you didn't know.",
            "P: I don't know; S: I knew that",
        ),
        (PAIR, "P: I know now that x > 2.", "P: I know that x > 2"),
        (PAIR, "Before sees x; fact: Before doesn't know", "B sees x; fact: B doesn't know"),
        (PAIR, "P: I can't say.; S: Me neither.; P: I finally know.", doubts),
        (PAIR, "P: I don't know.; S: I don't either.; P: Thanks. Now I do.", doubts),
        (PAIR, "S: Neither of us knows the numbers.", "S: I don't know and P doesn't know"),
        (PAIR, "P: I don't know.; fact: Now we both know.", "P: I don't know; P, S: I know"),
        (
            PAIR,
            "S: I don't know.; P: At first I don't know, but I know now.",
            "S: I don't know; P: I didn't know and I know",
        ),
        (PAIR, "P: I know whether or not x is at least 5.", "P: I know whether x >= 5"),
        (
            HATS,
            "fact: None of us can tell.; A: I know for certain that a is blue.",
            "fact: nobody knows; A: I know that a == blue",
        ),
        (
            NEIGHBOURS,
            "A: I don't know b.; B: I have no idea what a is.; A: Now I know b.",
            "A: I don't know; B: I don't know; A: I know",
        ),
    ] {
        let [this, that] = [told, plain].map(|lines| solve(&format!("{start}; {lines}")));
        assert_eq!((this.counts(), this.solutions), (that.counts(), that.solutions), "{told}");
    }
}

#[test]
fn a_refusal_keeps_the_sense_and_guesses_nothing() {
    for (start, lines, words) in [
        (PAIR, "P: I have no clue", "is `I can't tell`"),
        (PAIR, "P: I don't know x and y", "write `x, y`"),
        (PAIR, "P: I am stumped", "or for a denial `"),
        (PAIR, "P: I know your number", "so name it"),
        (PAIR, "P: x > 2; S: x > 3; P: At first I didn't know", "only understood in the second"),
        (PAIR, "P: x > 2; S: x > 3; P: I knew x all along", "found `all`"),
        (HATS, "A: Neither of us knows", "not clear who"),
    ] {
        let text = format!("{start}; {lines}").replace("; ", "\n");
        let error = Dialogue::parse(&text).and_then(|it| it.solve()).unwrap_err();
        assert!(error.message.contains(words), "{lines}: {error}");
    }
}
