//! No. 107, The Four Princes.
//!
//! Every right triangle with whole sides is a multiple of one with legs m² − n² and 2mn, so all
//! those up to a given area can be listed, and sorted by area.

use verify::prelude::*;

#[derive(Parser)]
pub struct FourPrinces {
    /// Princes, who need different triangles of one area.
    #[arg(long, default_value_t = 4, within = 1..=5)]
    princes: usize,
}

impl Puzzle for FourPrinces {
    const TITLE: &str = "The Four Princes";
    const NUMBER: Option<u32> = Some(107);
    const KNOWN: &[Known] = &[
        Known::answer("--princes 2", "210; (12, 35, 37), (20, 21, 29)"),
        Known::answer("--princes 3", "840; (15, 112, 113), (24, 70, 74), (40, 42, 58)"),
        Known::refusal("--princes 6", "from 1 to 5"),
    ];

    fn solve(&self) -> Result<Report> {
        let least = (1..16).find_map(|power| self.shared(4_u64.pow(power)).into_iter().next());
        let (area, lands) = least.context("no area is shared")?;
        let mut figure =
            Figure::new("The princes' lands, to one scale", 480.0 / lands[0][1] as f64);
        let mut y = 0.0;
        for &[a, b, c] in &lands {
            y -= a as f64 + lands[0][1] as f64 / 30.0;
            figure.shape([(0.0, y), (b as f64, y), (0.0, y + a as f64)], Fill::Pale);
            figure.beside((0.0, y + a as f64 / 2.0), Side::Left, format!("{a}, {b}, {c}"));
        }
        let report = Report::by("listing triangles by their generators")
            .answer("area", area)
            .answer("sides", lands)
            .worded("{area} square [furlongs] each, with sides {sides}")
            .fact("generators", generators(area))
            .found_again_if(
                self.princes < 5,
                "trying every pair of legs",
                ["area", "sides"],
                || self.by_legs(area),
            )
            .figure("four-princes", figure);
        if self.princes != 4 {
            return Ok(report);
        }
        let is_new =
            |next: &u64| !next.is_multiple_of(area) || (next / area).isqrt().pow(2) != next / area;
        let next = self.shared(30 * area).into_iter().map(|(area, _)| area).find(is_new);
        let twin = |(b, h, z): (u64, u64, u64)| {
            generated(z * z, 2 * b * h) == b * h / 2 * (2 * z * (b * b - h * h)).pow(2)
        };
        Ok(report
            .fact("next area, enlargements aside", next)
            .fact("generators of the next area", next.map(generators))
            .fact("area from Dudeney's 63 and 42", generated(63, 42))
            .holds(
                "his formula gives a triangle of equal area",
                twin((4, 3, 5)) && twin((12, 5, 13)),
            ))
    }
}

fn generated(m: u64, n: u64) -> u64 {
    m * n * (m * m - n * n)
}

fn generators(area: u64) -> Vec<(u64, u64)> {
    let pairs =
        (1..).take_while(|&m| generated(m, 1) <= area).flat_map(|m| (1..m).map(move |n| (m, n)));
    pairs.filter(|&(m, n)| generated(m, n) == area).collect()
}

impl FourPrinces {
    /// The areas up to `most` that have a triangle for every prince, in order.
    fn shared(&self, most: u64) -> Vec<(u64, Vec<[u64; 3]>)> {
        let mut lands = Vec::new();
        for m in (2..).take_while(|&m| generated(m, 1) <= most) {
            for n in 1..m {
                let (a, b, area) = (m * m - n * n, 2 * m * n, generated(m, n));
                let sides = |k| [a.min(b) * k, a.max(b) * k, (m * m + n * n) * k];
                lands.extend((1..=(most / area).isqrt()).map(|k| (area * k * k, sides(k))));
            }
        }
        let by_area = lands.into_iter().sorted().dedup().into_group_map();
        by_area.into_iter().filter(|(_, lands)| lands.len() >= self.princes).sorted().collect()
    }

    fn by_legs(&self, most: u64) -> Option<(u64, Vec<[u64; 3]>)> {
        let mut found = std::collections::BTreeMap::<u64, Vec<_>>::new();
        for a in 1..=(2 * most).isqrt() {
            let mut c = a;
            for b in a..=2 * most / a {
                while c * c < a * a + b * b {
                    c += 1;
                }
                if c * c == a * a + b * b {
                    found.entry(a * b / 2).or_default().push([a, b, c]);
                }
            }
        }
        found.into_iter().find(|(_, lands)| lands.len() >= self.princes)
    }
}

puzzle!(FourPrinces);
