//! No. 90, The Round Table.
//!
//! Nobody may sit twice between the same two, so there are no more sittings than pairs of the
//! others. A schedule that long is most easily built as a few sittings and their images.

use verify::{prelude::*, toolbox::*};

#[derive(Parser)]
pub struct RoundTable {
    /// Persons at the table: 5, 7, or one more than a prime.
    #[arg(long, default_value_t = 7, within = 3..=32)]
    persons: usize,
}

/// A person and his two neighbours, the lesser first.
type Seat = [usize; 3];

impl Puzzle for RoundTable {
    const TITLE: &str = "The Round Table";
    const NUMBER: Option<u32> = Some(90);
    const KNOWN: &[Known] = &[
        Known::answer("--persons 6", "10"),
        Known::answer("--persons 12", "55"),
        Known::refusal("--persons 13", "one more than a prime"),
    ];

    fn solve(&self) -> Result<Report> {
        let n = self.persons;
        let schedule = match n {
            5 => seat_by_seat(&[&[0, 1, 2, 3, 4]], &[], &[]),
            7 => seat_by_seat(&TRIOS, &[], &[]),
            _ if is_prime(n as u64 - 1) => projective(n - 1),
            _ => bail!("--persons must be 5, 7 or one more than a prime"),
        };
        let schedule = schedule.context("no schedule was found")?;
        let (sittings, pairs) = (schedule.len(), (n - 1) * (n - 2) / 2);
        let names = |row: &Vec<usize>| String::from_iter(row.iter().map(|&p| name(p)));
        Ok(Report::by("building a few sittings and their images")
            .answer("sittings", sittings)
            .worded("{sittings} [sittings]")
            .fact("pairs of neighbours for one person", pairs)
            .fact("schedule", schedule.iter().map(names).collect_vec())
            .holds("each sits between each pair just once", sittings == pairs && is_fair(&schedule))
            .found_again_if(n <= 7, "exact cover", "sittings", || {
                let all = (0..n).permutations(3).filter(|it| it[1] < it[2]);
                let rows = (0..n).permutations(n).filter(|it| it[0] == 0 && it[1] < it[n - 1]);
                let all = all.map(|it| [it[0], it[1], it[2]]);
                exact_covers(all, rows, |row| seats(row)).next().map(|cover| cover.len())
            })
            .not_computed("Dudeney's method for every number", "he does not print it")
            .replay("Sittings", move |steps| {
                let mut rows = Vec::new();
                while let Some(row) = steps.read::<String>()? {
                    ensure!(row.chars().sorted().eq((0..n).map(name)), "each must sit once");
                    rows.push(row.bytes().map(usize::from).collect());
                    ensure!(is_fair(&rows), "somebody has had these neighbours before");
                }
                ensure!(rows.len() == sittings, "there must be {sittings} sittings");
                Ok(())
            }))
    }
}

fn name(person: usize) -> char {
    ('A'..='Z').chain('a'..='z').nth(person).unwrap_or('?')
}

fn seats(row: &[usize]) -> Vec<Seat> {
    row.iter().circular_tuple_windows().map(|(&a, &b, &c)| [b, a.min(c), a.max(c)]).collect()
}

fn is_fair(rows: &[Vec<usize>]) -> bool {
    rows.iter().flat_map(|row| seats(row)).all_unique()
}

/// Three ways to rename seven persons: the first stays, and two trios each move round.
const TRIOS: [&[usize]; 3] =
    [&[0, 1, 2, 3, 4, 5, 6], &[0, 2, 3, 1, 6, 4, 5], &[0, 3, 1, 2, 5, 6, 4]];

/// Seats one person after another. Each three in a row uses up its images too.
fn seat_by_seat(ways: &[&[usize]], row: &[usize], used: &[Seat]) -> Option<Vec<Vec<usize>>> {
    let (n, seated) = (ways[0].len(), row.len());
    let with = |used: &[Seat], [a, b, c]: Seat| {
        let images = ways.iter().flat_map(|to| [[to[a], to[b], to[c]], [to[c], to[b], to[a]]]);
        (!used.contains(&[a, b, c])).then(|| used.iter().copied().chain(images).collect_vec())
    };
    if seated == 0 {
        let mut openings = (1..n).tuple_combinations().map(|(a, c)| [a, 0, c]);
        let Some(row) = openings.find(|row| !used.contains(row)) else { return Some(Vec::new()) };
        return seat_by_seat(ways, &row, &with(used, row)?);
    }
    let (a, b) = (row[seated - 2], row[seated - 1]);
    if seated == n {
        let used = with(&with(used, [a, b, row[0]])?, [b, row[0], row[1]])?;
        let rest = seat_by_seat(ways, &[], &used)?;
        return Some(
            ways.iter().map(|to| row.iter().map(|&p| to[p]).collect()).chain(rest).collect(),
        );
    }
    let mut standing = (1..n).filter(|next| !row.contains(next));
    standing.find_map(|c| seat_by_seat(ways, &[row, &[c]].concat(), &with(used, [a, b, c])?))
}

/// Finds a map x → b + a/x that visits every remainder of p between ∞ and ∞. The sittings are the
/// images of that round under x → ux + v, with p standing for ∞.
fn projective(p: usize) -> Option<Vec<Vec<usize>>> {
    let round = iproduct!(1..p, 0..p).find_map(|(a, b)| {
        let next = |x: &usize| (1..p).find(|y| x * y % p == a).map(|y| (b + y) % p);
        Some(std::iter::successors(Some(b), next).take(p + 1).collect_vec())
            .filter(|it| it.len() == p)
    })?;
    let image = |(u, v)| round.iter().map(|x| (u * x + v) % p).chain([p]).collect_vec();
    Some(iproduct!(1..p, 0..p).map(image).filter(|row| row[0] < row[p - 1]).collect())
}

puzzle!(RoundTable);
