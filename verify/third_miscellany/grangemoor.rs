//! No. 112, The Great Grangemoor Mystery.
//!
//! The hour and minute hands stand at any given angle eleven times in twelve hours, and the seconds
//! hand is somewhere else each time.

use verify::{prelude::*, toolbox::*};

#[derive(Parser)]
pub struct Grangemoor {
    /// Sixtieths of the dial by which the hour hand is exactly ahead of the minute hand.
    #[arg(long, default_value_t = 20, within = 0..=59)]
    ahead: i32,
    /// Sixtieths by which the seconds hand is roughly behind the minute hand.
    #[arg(long, default_value_t = 22, within = 0..=59)]
    behind: i32,
}

impl Puzzle for Grangemoor {
    const TITLE: &str = "The Great Grangemoor Mystery";
    const NUMBER: Option<u32> = Some(112);
    const KNOWN: &[Known] = &[
        Known::fact("--ahead 0 --behind 0", "seconds after twelve", "0"),
        Known::fact("--behind 0", "seconds after twelve", "14400"),
        Known::refusal("--behind 30", "two times"),
    ];

    fn solve(&self) -> Result<Report> {
        // The minute hand gains a sixtieth of the dial on the hour hand in 720/11 seconds.
        let times = (0..11).map(|lap| ratio(720 * (60 * lap + (60 - self.ahead) % 60), 11));
        let round = |sixtieths: Rational| &sixtieths - (&sixtieths / whole(60)).floor() * whole(60);
        let gap = |time: &Rational| round(time / whole(60) - time);
        let miss = |time: &Rational| (round(gap(time) - whole(self.behind - 30)) - whole(30)).abs();
        let times = times.sorted_by_key(miss).collect_vec();
        ensure!(miss(&times[0]) < miss(&times[1]), "two times fit --behind equally well");
        let clock = |time: Rational| measure(time, "seconds").shown_in(["h", "min", "s"]);
        let mut dial = Figure::new("The welded hands, spun round at random", 90.0);
        dial.disc((0, 0), 1.0, Fill::White).dot((0, 0), Fill::Black);
        let hands = [("hour", self.ahead, 0.5), ("minute", 0, 0.8), ("seconds", -self.behind, 0.9)];
        for (name, from_minute, length) in hands {
            let along = |reach| on_circle(43 + from_minute, 60, reach);
            dial.line([along(0.0), along(length)], Pen::Bold).note(along(1.3), name);
        }
        Ok(Report::by("listing the times when the hour and minute hands fit")
            .answer("time", clock(times[0].clone()))
            .worded("the [shot] was fired {time} after midnight")
            .fact("seconds after twelve", &times[0])
            .fact("times when the hour and minute hands fit", times.len())
            .fact("interval between the times that fit", clock(ratio(43_200, 11)))
            .fact("divisions that the seconds hand is behind", gap(&times[0]))
            .fact(
                "divisions behind at the two nearest rival times",
                times[1..3].iter().map(gap).sorted().collect_vec(),
            )
            .found_again("watching the clock", "time", self.watch().map(clock))
            .not_computed("where the hands stand in Dudeney's drawing", "it is taken from his text")
            .figure("welded-hands", dial))
    }
}

impl Grangemoor {
    /// Ticks in elevenths of a second, in each of which the hour hand moves one step.
    fn watch(&self) -> Option<Rational> {
        const DIAL: i32 = 12 * 3600 * 11;
        let apart =
            |a: i32, b: i32, sixtieths: i32| (a - b - sixtieths * (DIAL / 60)).rem_euclid(DIAL);
        let fitting = (0..DIAL).filter(|&tick: &i32| apart(tick, 12 * tick, self.ahead) == 0);
        let miss = |tick| apart(12 * tick, 720 * tick, self.behind);
        fitting.min_by_key(|&tick| miss(tick).min(DIAL - miss(tick))).map(|tick| ratio(tick, 11))
    }
}

puzzle!(Grangemoor);
