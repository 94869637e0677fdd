//! No. 35, The Archery Butt.
//!
//! Put 1 to 19 on a hexagon so that each side and each spoke, a line of three, has the same total.
//! The centre and the corners force all the rest.

use verify::{prelude::*, toolbox::*};

#[derive(Parser)]
pub struct ArcheryButt {
    /// What each line of three adds up to.
    #[arg(long, default_value_t = 23, within = 6..=54)]
    total: i64,
}

/// The centre, and then the corners in order.
type Butt = Vec<i64>;

const HIGHEST: i64 = 19;
const OLD_TOTAL: i64 = 22;
const OLD_BUTT: [i64; 7] = [2, 1, 3, 5, 7, 4, 12];
const BUTTS: &str = "centre and corners of each arrangement";

impl Puzzle for ArcheryButt {
    const TITLE: &str = "The Archery Butt";
    const NUMBER: Option<u32> = Some(35);
    const KNOWN: &[Known] = &[
        Known::answer("--total 37", "2"),
        Known::answer("--total 30", "0"),
        Known::refusal("--total 5", "from 6 to 54"),
    ];

    fn solve(&self) -> Result<Report> {
        let butts = arrangements(self.total);
        let every = (6..=54).map(|total| (total, arrangements(total)));
        let every = every.filter(|(_, butts)| !butts.is_empty()).collect_vec();
        let totals = every.iter().map(|(total, _)| *total).collect_vec();
        let (least, greatest) = (totals[0], totals[totals.len() - 1]);
        let centres = every.iter().flat_map(|(_, butts)| butts).map(|butt| butt[0]);
        let (again, sum) = (by_stating_the_lines(self.total)?, (1..=HIGHEST).sum::<i64>());

        Ok(Report::by("choosing the centre, and then one corner after another")
            .answer("arrangements", butts.len())
            .worded("{arrangements} [arrangements]")
            .given("lowest and highest numbers", [1, HIGHEST])
            .given("total on the old butt", OLD_TOTAL)
            .fact(BUTTS, &butts)
            .fact("centres", butts.iter().map(|butt| butt[0]).dedup().collect_vec())
            .fact("sum of all the numbers", sum)
            .fact("sum of the twelve lines", 12 * self.total)
            .fact("twice the corners and five times the centre", 12 * self.total - sum)
            .fact("least sum of six corners", (1..=6).sum::<i64>())
            .fact("least and greatest totals", [least, greatest])
            .fact(
                "impossible totals between the least and greatest",
                (least..greatest).filter(|t| !totals.contains(t)).collect_vec(),
            )
            .fact("centres at any total", centres.sorted().dedup().collect_vec())
            .found_again("stating the twelve lines", ["arrangements", BUTTS], (again.len(), again))
            .holds("the old butt is sound", arrangements(OLD_TOTAL).contains(&OLD_BUTT.to_vec()))
            .figure("old-butt", drawing(&[OLD_BUTT.to_vec()], OLD_TOTAL))
            .figure("new-butts", (!butts.is_empty()).then(|| drawing(&butts, self.total))))
    }
}

/// Of each butt's turns and reflections, the one that comes first in order.
fn arrangements(total: i64) -> Vec<Butt> {
    fn extend(total: i64, butt: &mut Butt, used: u32, found: &mut Vec<Butt>) {
        let take = |used: u32, n: i64| {
            ((1..=HIGHEST).contains(&n) && used >> n & 1 == 0).then(|| used | 1 << n)
        };
        let last = butt[butt.len() - 1];
        if butt.len() == 7 {
            if butt[2] < last && take(used, total - last - butt[1]).is_some() {
                found.push(butt.clone());
            }
            return;
        }
        for corner in butt.get(1).map_or(1, |first| first + 1)..=HIGHEST {
            let spoke = take(used, corner).and_then(|used| take(used, total - butt[0] - corner));
            let side =
                |used| if butt.len() == 1 { Some(used) } else { take(used, total - last - corner) };
            if let Some(used) = spoke.and_then(side) {
                butt.push(corner);
                extend(total, butt, used, found);
                butt.pop();
            }
        }
    }
    let mut found = Vec::new();
    (1..=HIGHEST).for_each(|centre| extend(total, &mut vec![centre], 1 << centre, &mut found));
    found
}

fn by_stating_the_lines(line: i64) -> Result<Vec<Butt>> {
    let mut model = Model::new();
    let places = model.list(19, 1..=HIGHEST);
    let (centre, corners, sides, spokes) =
        (places[0], &places[1..7], &places[7..13], &places[13..]);
    model.require(all_different(&places) & corners[1].below(corners[5]));
    model.require(all((1..=HIGHEST).map(|n| any(places.iter().map(|place| place.is(n))))));
    for i in 0..6 {
        model.require((corners[i] + sides[i] + corners[(i + 1) % 6]).is(line));
        model.require((centre + spokes[i] + corners[i]).is(line) & corners[0].at_most(corners[i]));
    }
    Ok(model.all()?.iter().map(|butt| butt.values(&places[..7])).sorted().collect())
}

fn drawing(butts: &[Butt], total: i64) -> Figure {
    let mut figure = Figure::new(format!("Hexagons whose sides and spokes make {total}"), 110.0);
    for (n, butt) in (0..).zip(butts) {
        figure.panel((2.4 * f64::from(n % 2), -2.5 * f64::from(n / 2)));
        let corner = |i: usize| (on_circle(i, 6, 1.0), butt[i % 6 + 1]);
        let mut numbers = vec![((0.0, 0.0), butt[0])];
        for (i, (from, a)) in (0..6).map(|i| (i, corner(i))) {
            numbers.push((from, a));
            for (to, b) in [corner(i + 1), numbers[0]] {
                figure.line([from, to], Pen::Plain);
                numbers.push((
                    (f64::midpoint(from.0, to.0), f64::midpoint(from.1, to.1)),
                    total - a - b,
                ));
            }
        }
        for (at, number) in numbers {
            figure.disc(at, 0.14, Fill::White).label(at, number);
        }
    }
    figure
}

puzzle!(ArcheryButt);
