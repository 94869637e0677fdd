//! The toolbox manual's example of a logic puzzle: which of three riders has which mount.

use verify::{prelude::*, toolbox::*};

#[derive(Parser)]
pub struct Riders {}

const MOUNTS: [&str; 3] = ["mare", "mule", "pony"];

impl Puzzle for Riders {
    const TITLE: &str = "The Three Riders";
    const KNOWN: &[Known] = &[Known::answer("", "mule"), Known::fact("", "needless clues", "4")];

    fn solve(&self) -> Result<Report> {
        let mut model = Model::new();
        let [cook, monk, nun] = model.choices(&MOUNTS);
        let [cook_at, monk_at, nun_at] = model.vars(1..=3);
        model.require(all_different([cook, monk, nun]) & all_different([cook_at, monk_at, nun_at]));
        model.clue("The Nun rides just behind the Cook.", nun_at.is(cook_at + 1));
        let riders = [(cook, cook_at), (monk, monk_at), (nun, nun_at)];
        let rides = |mount, place: i64| any(riders.map(|(on, at)| on.is(mount) & at.is(place)));
        model.clue("The mare leads, and the pony is last.", rides("mare", 1) & rides("pony", 3));
        model.clue("The Monk is not on the mare.", monk.is_not("mare"));
        model.clue("The Cook is not last.", cook_at.is_not(3));

        // The second clue puts the mounts in the order of `MOUNTS`.
        let files = ["Cook", "Monk", "Nun"].into_iter().permutations(3).filter(|file| {
            file.windows(2).contains(&["Cook", "Nun"][..]) && file[0] != "Monk" && file[2] != "Cook"
        });
        let seats = files.flat_map(|file| file.into_iter().zip(MOUNTS));
        let again = seats.filter(|(rider, _)| *rider == "Nun").exactly_one().ok();
        Ok(Report::by("stating the clues")
            .answer("mount", model.only()?.chosen(nun))
            .worded("the Nun rides the {mount}")
            .clues(&model)
            .found_again("trying every order", "mount", again.map(|(_, mount)| mount)))
    }
}

puzzle!(Riders);
