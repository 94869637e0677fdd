//! Five Ways to Vote.
//!
//! Fifty-five voters rank five candidates. Who wins? Each of five respectable rules reads a
//! different part of the ballots, and each finds a different winner.
//!
//! A tie on the way is broken in every possible manner, and all who could then win are named.

use std::cmp::Reverse;
use std::collections::BTreeSet;

use verify::prelude::*;

#[derive(Parser)]
pub struct Voting {
    /// Piles of ballots. Each of up to 500 is a count and a ranking of up to 12 letters, best first.
    #[arg(long, default_value = "18 ADECB,12 BEDCA,10 CBEDA,9 DCEBA,4 EBDCA,2 ECDBA")]
    ballots: String,
}

const RULES: [&str; 5] = ["plurality", "top-two runoff", "instant runoff", "Borda", "Condorcet"];

/// Candidates, by their places in alphabetical order.
type Field = BTreeSet<usize>;

struct Election {
    names: Vec<char>,
    piles: Vec<(u64, Vec<usize>)>,
}

impl Puzzle for Voting {
    const TITLE: &str = "Five Ways to Vote";
    const KNOWN: &[Known] = &[
        // Tennessee's capital: Memphis, Nashville, Chattanooga or Knoxville.
        Known::answer("--ballots '42 MNCK,26 NCKM,15 CKNM,17 KCNM'", "M; N; K; N; N"),
        Known::answer("--ballots '1 abc,1 bca,1 cab'", "A, B, C; A, B, C; A, B, C; A, B, C; none"),
        Known::answer("--ballots '3 A'", "A; A; A; A; A"),
        Known::refusal("--ballots '3 ABC,2 AB'", "must rank each of A, B, C once"),
        Known::refusal("--ballots '0 AB'", "nobody has voted"),
    ];

    fn solve(&self) -> Result<Report> {
        let election = Election::read(&self.ballots)?;
        let (everyone, names) = (election.everyone(), &election.names);
        let winners = election.by_recounting();
        let rows = everyone.iter().map(|&a| {
            let duels = everyone.iter().map(|&b| election.votes(a, &[a, b].into()).into());
            let duels = duels.enumerate().map(|(b, votes)| if a == b { "".into() } else { votes });
            let counts = [election.votes(a, &everyone).into(), election.points(a).into()];
            [Value::from(names[a])].into_iter().chain(counts).chain(duels).collect_vec()
        });
        let headings = ["Candidate", "First choices", "Borda points"].map(String::from);
        let headings =
            headings.into_iter().chain(names.iter().map(|name| format!("Against {name}")));

        let ballot = &election.piles[0].1;
        let ends = [0, ballot.len() - 1].map(|place| score(ballot, ballot[place]));
        let totals = everyone.iter().map(|&a| election.points(a)).k_largest(2).collect_vec();
        let named = |field: &Field| Value::from_iter(field.iter().map(|&a| names[a]));

        let mut report = Report::by("recounting the ballots");
        for (rule, winners) in RULES.iter().zip(&winners) {
            report = report.answer(*rule, named(winners));
        }
        Ok(report
            .worded(
                "{plurality} by plurality, {top-two runoff} by a runoff, \
                 {instant runoff} by instant runoff, {Borda} by Borda's count and \
                 {Condorcet} by Condorcet's rule",
            )
            .worded(
                "{plurality}, {top-two runoff}, {instant runoff}, {Borda} and {Condorcet}, \
                 in that order",
            )
            .fact("ballots in each pile", election.piles.iter().map(|pile| pile.0).collect_vec())
            .given("places in the runoff", 2)
            .fact("candidates", names.len())
            .fact("voters", election.piles.iter().map(|pile| pile.0).sum::<u64>())
            .fact("points for first and last place", ends)
            .fact("highest Borda totals", totals)
            .fact("votes in the runoff, with ties broken by name", election.runoff())
            .fact("who leaves the instant runoff, with ties broken by name", election.eliminated())
            .table("counts", Table::new(headings, rows))
            .found_again(
                "position and pairwise matrices",
                RULES,
                election.by_matrices().each_ref().map(named),
            ))
    }
}

impl Election {
    fn read(text: &str) -> Result<Self> {
        let (mut names, mut piles) = (Vec::new(), Vec::new());
        for pile in text.to_uppercase().split(',').map(str::trim).filter(|pile| !pile.is_empty()) {
            let advice = || format!("`{pile}` should be a count and a ranking, such as `18 ADECB`");
            let (count, ranking) = pile.split_whitespace().collect_tuple().with_context(advice)?;
            let count: u32 = count.parse().ok().with_context(advice)?;
            ensure!(ranking.chars().all(char::is_alphabetic), advice());
            if piles.is_empty() {
                names = ranking.chars().sorted().dedup().collect();
            }
            let is_full = ranking.chars().sorted().eq(names.iter().copied());
            ensure!(is_full, "`{pile}` must rank each of {} once", names.iter().join(", "));
            let ranking = ranking.chars().flat_map(|name| names.binary_search(&name));
            piles.push((count.into(), ranking.collect()));
        }
        ensure!(
            names.len() <= 12 && piles.len() <= 500,
            "the limit is 12 candidates and 500 piles"
        );
        ensure!(piles.iter().any(|pile| pile.0 > 0), "nobody has voted");
        Ok(Self { names, piles })
    }

    fn everyone(&self) -> Field {
        (0..self.names.len()).collect()
    }

    /// The ballots that go to a candidate when only some are standing.
    fn votes(&self, candidate: usize, field: &Field) -> u64 {
        let choice = |ranking: &[usize]| ranking.iter().copied().find(|a| field.contains(a));
        self.piles.iter().filter(|pile| choice(&pile.1) == Some(candidate)).map(|pile| pile.0).sum()
    }

    fn points(&self, candidate: usize) -> u64 {
        self.piles.iter().map(|(count, ranking)| count * score(ranking, candidate)).sum()
    }

    fn runoff(&self) -> Vec<u64> {
        let all = self.everyone();
        let leaders = all.iter().copied().sorted_by_key(|&a| Reverse(self.votes(a, &all)));
        let pair: Field = leaders.take(2).collect();
        pair.iter().map(|&a| self.votes(a, &pair)).sorted().rev().collect()
    }

    fn eliminated(&self) -> Vec<char> {
        let (mut field, mut out) = (self.everyone(), Vec::new());
        while field.len() > 1 {
            let last = field.iter().copied().min_by_key(|&a| self.votes(a, &field));
            field.retain(|&a| Some(a) != last);
            out.extend(last.map(|a| self.names[a]));
        }
        out
    }

    fn by_recounting(&self) -> [Field; 5] {
        let all = self.everyone();
        let leaders =
            |field: &Field| field.iter().copied().max_set_by_key(|&a| self.votes(a, field));
        let finals = leaders(&all).into_iter().flat_map(|first| {
            let seconds = (&all - &[first].into()).into_iter();
            let seconds = seconds.max_set_by_key(|&a| self.votes(a, &all));
            let unopposed = seconds.is_empty().then_some(first);
            seconds.into_iter().chain(unopposed).map(move |second| Field::from([first, second]))
        });
        let without_last = |field: &Field| {
            let last = field.iter().min_set_by_key(|&&a| self.votes(a, field));
            last.into_iter().map(|&a| field - &[a].into()).collect_vec()
        };
        let survivors = (1..all.len()).fold(BTreeSet::from([all.clone()]), |fields, _| {
            fields.iter().flat_map(without_last).collect()
        });
        [
            leaders(&all).into_iter().collect(),
            finals.flat_map(|pair| leaders(&pair)).collect(),
            survivors.into_iter().flatten().collect(),
            all.iter().copied().max_set_by_key(|&a| self.points(a)).into_iter().collect(),
            (0..all.len())
                .filter(|&a| all.iter().all(|&b| leaders(&[a, b].into()) == [a]))
                .collect(),
        ]
    }

    /// Works from one matrix, which counts the voters by the set that they put above each candidate.
    /// Position is the size of that set, and a duel asks whether the rival is in it.
    fn by_matrices(&self) -> [Field; 5] {
        let (n, all) = (self.names.len(), (0..self.names.len()).collect_vec());
        let mut above = vec![Vec::new(); n];
        for (count, ranking) in &self.piles {
            for (place, &a) in ranking.iter().enumerate() {
                above[a].push((&ranking[..place], *count));
            }
        }
        let ahead = |a: usize, rivals: &[usize]| -> u64 {
            let is_clear = |set: &[usize]| !set.iter().any(|b| rivals.contains(b));
            above[a].iter().filter(|(set, _)| is_clear(set)).map(|(_, count)| count).sum()
        };
        let pairwise = (0..n).map(|a| (0..n).map(|b| ahead(a, &[b])).collect_vec()).collect_vec();
        let first = (0..n).map(|a| ahead(a, &all)).collect_vec();
        let places = |a: usize| -> u64 {
            above[a].iter().map(|(set, count)| set.len() as u64 * count).sum()
        };
        let is_final = |a: usize, b: usize| {
            a != b && (0..n).all(|c| c == a || c == b || first[c] <= first[a].min(first[b]))
        };
        let (mut can_remain, mut to_count) = (BTreeSet::new(), vec![all]);
        while let Some(standing) = to_count.pop() {
            if can_remain.insert(standing.clone()) {
                for last in standing.iter().min_set_by_key(|&&a| ahead(a, &standing)) {
                    to_count.push(standing.iter().copied().filter(|a| a != last).collect());
                }
            }
        }
        let those = |wins: &dyn Fn(usize) -> bool| (0..n).filter(|&a| wins(a)).collect();
        [
            those(&|a| (0..n).all(|b| first[a] >= first[b])),
            those(&|a| {
                n == 1 || (0..n).any(|b| is_final(a, b) && pairwise[a][b] >= pairwise[b][a])
            }),
            those(&|a| can_remain.contains(&vec![a])),
            those(&|a| (0..n).all(|b| places(a) <= places(b))),
            those(&|a| (0..n).all(|b| a == b || pairwise[a][b] > pairwise[b][a])),
        ]
    }
}

/// A ballot gives a candidate one point for each rival ranked lower.
fn score(ranking: &[usize], candidate: usize) -> u64 {
    ranking.iter().rev().take_while(|&&a| a != candidate).count() as u64
}

puzzle!(Voting);
