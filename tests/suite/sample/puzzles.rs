//! A small book. The tests of the library and the commands use it, and none of the real puzzles.

use verify::internal::{Book, Chapter, Entry};
use verify::prelude::*;

/// The environment stands in for an author who edits the default.
#[derive(Parser)]
struct Field {
    /// The side of the field, in yards. It is square.
    #[arg(long, default_value = std::env::var("SIDE").unwrap_or("54".into()))]
    side: u32,
}

impl Puzzle for Field {
    const TITLE: &str = "The Farmer's Field";
    const NUMBER: Option<u32> = Some(17);

    fn solve(&self) -> Result<Report> {
        let side = self.side;
        // At these sides it misbehaves, for the tests of the language server.
        if side == 1001 {
            println!("thinking");
        }
        assert_ne!(side, 1002);
        while side == 1003 && !std::path::Path::new("go").exists() {
            std::thread::sleep(std::time::Duration::from_millis(10));
        }
        let mut figure = Figure::new("The field", 2.0);
        figure.line([(0, 0), (side as i32, 0)], Pen::Plain);
        // The second method goes wrong at 13.
        let odd_numbers = (0..side).map(|n| 2 * n + 1).filter(|_| side != 13);
        Ok(Report::by("squaring")
            .answer("area", side * side)
            .worded("{area} [square] yards")
            .carry(side * side)
            .given("gates", 6)
            .fact("fence", 4 * side)
            .fact("diagonal", Real::root(2) * side)
            .fact("share of a hectare", ratio(side * side, 10_000))
            .fact("strips", side / 9)
            .fact("posts", (1..=side / 18).map(|n| 500 * n).collect_vec())
            .table("sides", Table::new(["Side", "Area"], [[1, 1], [side, side * side]]))
            .figure("field", figure)
            .found_again("adding odd numbers", "area", odd_numbers.sum::<u32>()))
    }
}

struct Sum;

impl Reckoning for Sum {
    fn reckon(carried: &Carried) -> Result<Report> {
        Ok(Report::by("adding")
            .answer("total", carried.from("field")? + 1)
            .no_second_method("it is a fixture"))
    }
}

/// Puzzles that only state an answer.
macro_rules! stated {
    ($($name:ident $title:literal |$report:ident| $body:expr;)*) => {$(
        #[derive(Parser)]
        struct $name {}

        impl Puzzle for $name {
            const TITLE: &str = $title;

            fn solve(&self) -> Result<Report> {
                let $report = Report::by("stating it").holds("it is stated", true).no_second_method("it is a fixture");
                Ok($body)
            }
        }
    )*};
}

stated! {
    Shares "Fair Shares" |it| it.answer("first", 7).answer("second", 1).answer("left", ratio(2, 3)).answer("winner", 'A');
    Plot "The Plot" |it| it.answer("area", 9).carry(9);
    Monk "The Monk's Puzzle" |it| it.answer("ways", 2926).worded("{ways} [ways|arrangements]").fact("others", [1, 511]);
    Dyer "The Dyer's Puzzle" |it| it.answer("ways", 18816);
    Parson "The Parson's Puzzle" |it| it.worded("he walks round the [source]");
    Squire "The Squire's Puzzle" |it| it;
    Coins "The Manciple's Puzzle" |it| it.answer("most", 7).answer("least", 1).worded("{most} [coins] to the [Miller] and {least} to the [Weaver]");
    Voting "Five Ways to Vote" |it| it.answer("winners", ['A', 'B', 'C', 'D', 'E']);
    Shapes "Quadrilaterals" |it| it.answer("shapes", 16);
}

pub fn chapter(name: &str, text: &'static str, entries: Vec<Entry>) -> Chapter {
    Chapter { name: name.into(), file: format!("{name}.md").leak(), text, entries }
}

pub fn book() -> Book {
    let farm = vec![
        Entry::puzzle::<Field>("farm/field.rs"),
        Entry::puzzle::<Shares>("farm/shares.rs"),
        Entry::reckoning::<Sum>("farm/reckoning.rs"),
    ];
    let garden = vec![
        Entry::puzzle::<Plot>("garden/field.rs"),
        Entry::reckoning::<Sum>("garden/reckoning.rs"),
    ];
    let road = vec![
        Entry::puzzle::<Monk>("road/monk.rs"),
        Entry::puzzle::<Dyer>("road/dyer.rs"),
        Entry::puzzle::<Parson>("road/parson.rs"),
        Entry::puzzle::<Squire>("road/squire.rs"),
        Entry::puzzle::<Coins>("road/manciple.rs"),
        Entry::puzzle::<Voting>("road/voting.rs"),
        Entry::puzzle::<Shapes>("road/quadrilaterals.rs"),
    ];
    Book::of_package(
        "sample",
        vec![
            chapter("farm", include_str!("farm.md"), farm),
            chapter("garden", include_str!("garden.md"), garden),
            chapter("road", include_str!("road.md"), road),
        ],
    )
}
