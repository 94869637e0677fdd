//! Mastermind.
//!
//! How many guesses does Knuth's rule need to break any code? A guess sorts the possible codes
//! into classes by the reply that each would give, and the rule keeps the largest class small.

use std::collections::BTreeMap;

use verify::prelude::*;

#[derive(Parser)]
pub struct Mastermind {
    /// Pegs in the code.
    #[arg(long, default_value_t = 4, within = 1..=10)]
    pegs: usize,
    /// Colours that a peg may have. There may be up to 20,000 codes in all.
    #[arg(long, default_value_t = 6, within = 1..=16)]
    colours: usize,
}

/// Black pegs for the right colour in the right place, and white ones for it in a wrong place.
type Reply = (usize, usize);

struct Code {
    pegs: Vec<usize>,
    /// A bit for each peg's colour and place, so that shared bits are black pegs.
    placed: u128,
    /// A bit for the first, second, … peg of each colour, so that shared bits are black or white.
    counted: u128,
}

/// A guess, and what comes of following the rule after it.
struct Strategy<'a> {
    guess: &'a Code,
    /// For each code still possible, the guesses needed from here.
    guesses: Vec<usize>,
}

impl Puzzle for Mastermind {
    const TITLE: &str = "Mastermind";
    const KNOWN: &[Known] = &[
        Known::answer("--pegs 1", "6; 21"),
        Known::answer("--pegs 2 --colours 2", "3; 8"),
        Known::answer("--colours 1", "1; 1"),
        Known::refusal("--pegs 8", "1679616 codes"),
    ];

    fn solve(&self) -> Result<Report> {
        let count = (self.colours as u64).pow(self.pegs as u32);
        ensure!(count <= 20_000, "that makes {count} codes, and the search can manage only 20000");
        let rows = (0..self.pegs).map(|_| 0..self.colours).multi_cartesian_product();
        let codes = rows.map(Code::new).collect_vec();
        let all = codes.iter().collect_vec();
        let strategy = knuths_rule(&all, &all);
        let tally = strategy.guesses.iter().sorted().dedup_with_count().map(|(n, &g)| [g, n]);
        let most = strategy.guesses.iter().max();

        // Up to order and renaming, an opening is its commonest colour, then the next, and so on.
        let is_opening = |code: &Code| {
            let used = (0..self.colours).map(|c| code.pegs.iter().filter(|&&peg| peg == c).count());
            code.pegs.is_sorted() && used.rev().is_sorted()
        };
        let largest = |guess| classes(guess, &all).values().map(Vec::len).max();
        let openings = codes.iter().filter(|code| is_opening(code)).collect_vec();
        let rows = openings.iter().map(|&guess| {
            [self.written(guess), classes(guess, &all).len().into(), largest(guess).into()]
        });
        let sizes = classes(strategy.guess, &all).into_iter().map(|((b, w), c)| (b, w, c.len()));
        let replies = openings.iter().flat_map(|guess| classes(guess, &all).into_keys());
        let misses = replies.unique().count() - 1;
        // To finish a guess sooner, a rule would have only these left after its opening.
        let left = most.map_or(0, |most| most.saturating_sub(2)) as u32;
        let settled: usize = (0..left).map(|guess| misses.pow(guess)).sum();

        Ok(Report::by("building the strategy's tree")
            .answer("most guesses", most)
            .answer("guesses over all codes", strategy.guesses.iter().sum::<usize>())
            .worded(
                "at most {most guesses} [guesses], and {guesses over all codes} for all the \
                 [codes|secrets]",
            )
            .fact("one guess fewer than the most", most.map(|most| most - 1))
            .fact("codes", count)
            .fact("ways to open", openings.len())
            .fact("opening", self.written(strategy.guess))
            .fact("largest class after the opening", largest(strategy.guess))
            .fact("classes after the opening, as black, white and size", sizes.collect_vec())
            .fact("replies that do not win", misses)
            .fact("guesses after the opening, to finish one sooner", left)
            .fact("most codes that the guesses after the opening can settle", settled)
            .table("openings", Table::new(["Opening", "Classes", "Largest class"], rows))
            .table("guesses", Table::new(["Guesses", "Codes"], tally))
            .found_again_if(
                count <= 4096,
                "playing every game at once, from a table of replies",
                ["most guesses", "guesses over all codes", "largest class after the opening"],
                || by_rounds(self.pegs, self.colours),
            ))
    }
}

impl Mastermind {
    fn written(&self, code: &Code) -> Value {
        code.pegs.iter().map(|peg| peg + 1).join(if self.colours > 9 { " " } else { "" }).into()
    }
}

impl Code {
    fn new(pegs: Vec<usize>) -> Self {
        let bit = |colour: usize, place: usize| 1_u128 << (colour * pegs.len() + place);
        let earlier = |i: usize| pegs[..i].iter().filter(|&&peg| peg == pegs[i]).count();
        let placed = (0..pegs.len()).map(|i| bit(pegs[i], i)).sum();
        let counted = (0..pegs.len()).map(|i| bit(pegs[i], earlier(i))).sum();
        Self { pegs, placed, counted }
    }

    fn reply(&self, guess: &Self) -> Reply {
        let black = (self.placed & guess.placed).count_ones() as usize;
        (black, (self.counted & guess.counted).count_ones() as usize - black)
    }
}

fn classes<'a>(guess: &Code, possible: &[&'a Code]) -> BTreeMap<Reply, Vec<&'a Code>> {
    possible.iter().map(|&code| (code.reply(guess), code)).into_group_map().into_iter().collect()
}

/// The first guess whose largest class is smallest, with the possible codes tried before the rest.
fn knuths_rule<'a>(possible: &[&'a Code], all: &[&'a Code]) -> Strategy<'a> {
    let (mut guess, mut to_beat) = (possible[0], possible.len());
    for &rival in possible.iter().chain(all) {
        if to_beat == 1 {
            break;
        }
        let mut sizes = [[0; 11]; 11];
        let is_better = possible.iter().map(|code| code.reply(rival)).all(|(black, white)| {
            sizes[black][white] += 1;
            sizes[black][white] < to_beat
        });
        if is_better {
            (guess, to_beat) = (rival, sizes.into_iter().flatten().fold(0, usize::max));
        }
    }
    let mut classes = classes(guess, possible);
    let won = classes.remove(&(guess.pegs.len(), 0)).map(|_| 1);
    let later = classes.values().flat_map(|class| knuths_rule(class, all).guesses);
    Strategy { guess, guesses: later.map(|guesses| guesses + 1).chain(won).collect() }
}

/// Plays a round of every unfinished game, and then another. Games that have had the same replies
/// so far get the same guess. This gives the rounds, the guesses, and the opening's largest class.
fn by_rounds(pegs: usize, colours: usize) -> (usize, usize, usize) {
    let replies = table_of_replies(pegs, colours);
    let mut groups = vec![(0..replies.len()).collect_vec()];
    let worst = |guess: usize, secrets: &[usize]| {
        let (mut heard, mut most) = ([0_u16; 121], 0);
        for &secret in secrets {
            let times = &mut heard[usize::from(replies[guess][secret])];
            *times += 1;
            most = most.max(*times);
        }
        usize::from(most)
    };
    let best = |secrets: &[usize]| match secrets {
        &[only] => Some((1, false, only)),
        _ => (0..replies.len())
            .map(|guess| (worst(guess, secrets), secrets.binary_search(&guess).is_err(), guess))
            .min(),
    };
    let (mut rounds, mut guesses, mut largest) = (0, 0, 0);
    while !groups.is_empty() {
        rounds += 1;
        for secrets in std::mem::take(&mut groups) {
            let Some((class, _, guess)) = best(&secrets) else { continue };
            guesses += secrets.len();
            largest = largest.max(class);
            let unbroken = secrets.into_iter().filter(|&secret| secret != guess);
            groups
                .extend(unbroken.into_group_map_by(|&secret| replies[guess][secret]).into_values());
        }
    }
    (rounds, guesses, largest)
}

/// Scores every guess against every secret, reading each as the digits of its number. A guessed peg
/// scores 1 if it can pair off with a hidden one of its colour, and 11 more for being in place.
fn table_of_replies(pegs: usize, colours: usize) -> Vec<Vec<u8>> {
    let digits = |n: usize| (0..pegs as u32).map(|i| n / colours.pow(i) % colours).collect_vec();
    let codes = (0..colours.pow(pegs as u32)).map(digits).collect_vec();
    let score = |guess: &[usize], secret: &[usize]| {
        let (mut unpaired, mut score) = ([0_u8; 16], 0);
        for &colour in secret {
            unpaired[colour] += 1;
        }
        for (place, &colour) in guess.iter().enumerate() {
            score += u8::from(unpaired[colour] > 0) + 11 * u8::from(secret[place] == colour);
            unpaired[colour] = unpaired[colour].saturating_sub(1);
        }
        score
    };
    codes.iter().map(|guess| codes.iter().map(|secret| score(guess, secret)).collect()).collect()
}

puzzle!(Mastermind);
