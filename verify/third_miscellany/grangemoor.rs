//! No. 112, The Great Grangemoor Mystery.
//!
//! The hour and minute hands stand at any given angle eleven times in twelve hours, and the seconds
//! hand is somewhere else each time.

use verify::prelude::*;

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
        Ok(Report::by("listing the times when the hour and minute hands fit")
            .answer("time", clock(times[0].clone()))
            .worded("the [shot] was fired {time} after midnight")
            .fact("seconds after twelve", &times[0])
            .fact("times", times.len())
            .fact("interval", clock(ratio(43_200, 11)))
            .fact("gap", gap(&times[0]))
            .fact("rival gaps", times[1..3].iter().map(gap).sorted().collect_vec())
            .found_again("watching the clock", "time", self.watch().map(clock))
            .not_computed("where the hands stand in Dudeney's drawing", "it is taken from his text")
            .figure("welded-hands", self.dial()))
    }
}

impl Grangemoor {
    /// Ticks in elevenths of a second, in each of which the hour hand moves one step.
    fn watch(&self) -> Option<Rational> {
        const DIAL: i32 = 12 * 3600 * 11;
        let apart =
            |a: i32, b: i32, sixtieths: i32| (a - b - sixtieths * (DIAL / 60)).rem_euclid(DIAL);
        let fitting = (0..DIAL).filter(|&tick: &i32| apart(tick, 12 * tick, self.ahead) == 0);
        let best = fitting.min_by_key(|&tick| {
            let miss = apart(12 * tick, 720 * tick, self.behind);
            miss.min(DIAL - miss)
        });
        best.map(|tick| ratio(tick, 11))
    }

    fn dial(&self) -> Figure {
        let mut figure = Figure::new("The welded hands, spun round at random", 90.0);
        let at = |sixtieths: i32, reach: f64| {
            let (x, y) = f64::from(6 * sixtieths).to_radians().sin_cos();
            (reach * x, reach * y)
        };
        figure.disc((0, 0), 1.0, Fill::White);
        for mark in 0..60 {
            figure.line(
                [at(mark, if mark % 5 == 0 { 0.88 } else { 0.95 }), at(mark, 1.0)],
                Pen::Plain,
            );
        }
        let hands = [
            ("hour", self.ahead, 0.55, Pen::Bold),
            ("minute", 0, 0.85, Pen::Bold),
            ("seconds", -self.behind, 0.85, Pen::Plain),
        ];
        for (name, from_minute, reach, pen) in hands {
            figure
                .line([(0.0, 0.0), at(43 + from_minute, reach)], pen)
                .note(at(43 + from_minute, 1.3), name);
        }
        figure.dot((0, 0), Fill::Black);
        figure
    }
}

puzzle!(Grangemoor);
