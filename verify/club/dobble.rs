//! Dobble.
//!
//! Any two cards share exactly one of their eight symbols, and no symbol is on them all. How many
//! cards can there be? Read symbols as points and cards as lines, in a plane with no parallels.

use verify::{prelude::*, toolbox::*};

#[derive(Parser)]
pub struct Dobble {
    /// Symbols on each card.
    #[arg(long, default_value_t = 8, within = 1..=65)]
    symbols: usize,
}

type Deck = Vec<Vec<usize>>;

impl Puzzle for Dobble {
    const TITLE: &str = "Dobble";
    const KNOWN: &[Known] = &[
        Known::answer("--symbols 1", "no solution"),
        Known::answer("--symbols 2", "3"),
        Known::fact("--symbols 5", "a card whose shifts make a deck", "0, 1, 4, 14, 16"),
        Known::answer("--symbols 7", "31; 42"),
        Known::answer("--symbols 9", "73"),
        Known::answer("--symbols 10", "91"),
        Known::answer("--symbols 11", "91; 111"),
    ];

    fn solve(&self) -> Result<Report> {
        let (symbols, order) = (self.symbols, self.symbols - 1);
        let report = Report::by("a projective plane over a finite field");
        if symbols == 1 {
            return Ok(report
                .no_solution("cards with one symbol each would all show the same")
                .no_second_method(
                    "the rules contradict each other, so there is nothing to search",
                ));
        }
        let bound = symbols * order + 1;
        let (prime, power) =
            (1..=order).rev().find_map(prime_power).context("there is no plane")?;
        let mut deck = plane(prime, power);
        // A smaller plane can be filled out with symbols that are each used once.
        let mut fresh = deck.len()..;
        deck.iter_mut().for_each(|card| card.extend(fresh.by_ref().take(symbols - card.len())));
        let report = report
            .fact("most cards that the argument allows", bound)
            .fact("most other cards that share one symbol of a card", order)
            .fact("order of the plane", prime.pow(power))
            .holds("the deck keeps the rules", keeps_the_rules(&deck, symbols));
        let card = difference_set(prime, power).context("no difference set was found")?;
        let (shifts, marked) = by_shifts(&card);
        if deck.len() < bound {
            return Ok(report
                .answer("at least", deck.len())
                .answer("at most", bound - usize::from(is_ruled_out(order)))
                .worded("at [least] {at least} and at [most] {at most} [cards]")
                .fact("the Bruck–Ryser theorem rules out the bound", is_ruled_out(order))
                .found_again("a cyclic difference set", "at least", shifts)
                .not_computed("the largest deck", format!("no field has {order} elements")));
        }
        Ok(report
            .answer("cards", deck.len())
            .worded("{cards} [cards]")
            .fact("symbols in all", deck.iter().flatten().unique().count())
            .fact("pairs of cards", binomial(deck.len() as u64, 2_u32))
            .fact("a card whose shifts make a deck", card)
            .fact(
                "symbols and cards of the two small packs",
                [(2, 0), (2, 1)].map(|(prime, power)| {
                    let deck = plane(prime, power);
                    (deck[0].len(), deck.len())
                }),
            )
            .fact(
                "fewest symbols for which the bound is ruled out",
                (2..).find(|symbols| is_ruled_out(symbols - 1)),
            )
            .found_again("a cyclic difference set", ["cards", "symbols in all"], (shifts, marked)))
    }
}

/// Bruck and Ryser: a plane of order 4k + 1 or 4k + 2 needs that to be a sum of two squares.
fn is_ruled_out(order: usize) -> bool {
    let is_two_squares = iproduct!(0..=order, 0..=order).any(|(a, b)| a * a + b * b == order);
    matches!(order % 4, 1 | 2) && !is_two_squares
}

fn prime_power(n: usize) -> Option<(usize, u32)> {
    let prime = divisors(n as u64).get(1).map_or(2, |&least| least as usize);
    Some((prime, n.ilog(prime))).filter(|&(prime, power)| prime.pow(power) == n)
}

fn keeps_the_rules(deck: &Deck, symbols: usize) -> bool {
    let holders = deck.iter().enumerate().flat_map(|(i, card)| card.iter().map(move |&s| (s, i)));
    let holders = holders.into_group_map();
    let meets_each_once = |(i, card): (usize, &Vec<usize>)| {
        let mut shared = vec![0; deck.len()];
        card.iter().flat_map(|symbol| &holders[symbol]).for_each(|&j| shared[j] += 1);
        shared.iter().enumerate().all(|(j, &count)| count == if i == j { symbols } else { 1 })
    };
    deck.iter().enumerate().all(meets_each_once) && holders.values().all(|h| h.len() < deck.len())
}

/// The digits of a number in some base, units first.
fn in_base(n: usize, base: usize, length: u32) -> Vec<usize> {
    (0..length).map(|i| n / base.pow(i) % base).collect()
}

/// Makes one polynomial of two.
type Operation<'a> = dyn Fn(&[usize], &[usize]) -> Vec<usize> + 'a;

/// The tables for adding and multiplying in a finite field. Its elements are polynomials in z,
/// each numbered by reading its coefficients as digits in base `prime`.
fn field(prime: usize, power: u32) -> [Vec<Vec<usize>>; 2] {
    let elements = (0..prime.pow(power)).map(|n| in_base(n, prime, power)).collect_vec();
    let number = |terms: Vec<usize>| terms.iter().rfold(0, |n, term| n * prime + term % prime);
    let table = |rule: &Operation| {
        let row = |a: &Vec<usize>| elements.iter().map(|b| number(rule(a, b))).collect_vec();
        elements.iter().map(row).collect_vec()
    };
    // It is a field if the power of z that overflows is given a value that leaves no zero divisors.
    let mut products = elements.iter().map(|overflow| table(&|a, b| multiply(a, b, overflow)));
    let times = products.find(|times| times[1..].iter().all(|row| !row[1..].contains(&0)));
    let plus = table(&|a, b| a.iter().zip(b).map(|(a, b)| a + b).collect());
    [plus, times.expect("there is a field for every power of a prime")]
}

/// Long multiplication of polynomials with n terms, in which zⁿ is replaced by `overflow`.
fn multiply(a: &[usize], b: &[usize], overflow: &[usize]) -> Vec<usize> {
    let (n, mut product) = (a.len(), vec![0; 2 * a.len()]);
    for (i, j) in iproduct!(0..n, 0..n) {
        product[i + j] += a[i] * b[j];
    }
    for (high, j) in iproduct!((n..2 * n).rev(), 0..n) {
        product[high - n + j] += product[high] * overflow[j];
    }
    product[..n].to_vec()
}

/// The lines y = mx + c and x = c, each with a point for its direction, and the line of directions.
fn plane(prime: usize, power: u32) -> Deck {
    let (q, [plus, times]) = (prime.pow(power), field(prime, power));
    let (point, direction) = (|x: usize, y: usize| x * q + y, |m: usize| q * q + m);
    let sloping = iproduct!(0..q, 0..q).map(|(m, c)| {
        (0..q).map(|x| point(x, plus[times[m][x]][c])).chain([direction(m)]).collect()
    });
    let upright = (0..q).map(|x| (0..q).map(|y| point(x, y)).chain([direction(q)]).collect());
    sloping.chain(upright).chain([(0..=q).map(direction).collect()]).collect()
}

/// Turns a card round a dial with a place for each ordered pair of its marks, and one more. Keeps
/// each position that meets all those before it just once, and counts the cards and their symbols.
fn by_shifts(card: &[usize]) -> (usize, usize) {
    let dial = card.iter().permutations(2).count() + 1;
    let distances = iproduct!(card, card).map(|(a, b)| (a + dial - b) % dial);
    // Two positions overlap once for each pair of marks that are as far apart as they are.
    let mut overlaps = vec![0; dial];
    distances.for_each(|distance| overlaps[distance] += 1);
    let mut kept = Vec::new();
    for turn in 0..dial {
        if kept.iter().all(|earlier| overlaps[turn - earlier] == 1) {
            kept.push(turn);
        }
    }
    let symbols = iproduct!(&kept, card).map(|(turn, mark)| (turn + mark) % dial);
    (kept.len(), symbols.unique().count())
}

/// Singer's construction. If g generates the field of q³ elements, the i for which gⁱ has trace zero
/// over the field of q differ in every possible way just once, modulo q² + q + 1.
fn difference_set(prime: usize, power: u32) -> Option<Vec<usize>> {
    let (q, degree) = (prime.pow(power), 3 * power as usize);
    let (cards, period) = (q * q + q + 1, q.pow(3) - 1);
    if q == 1 {
        return Some((0..=q).collect());
    }
    // The `degree` terms from the ith on stand for gⁱ, whose trace is its powers 1, q and q² added.
    let mut rules = (1..=period).map(|n| in_base(n, prime, 3 * power)).filter(|rule| rule[0] != 0);
    let terms = rules.find_map(|rule| recurrence(&rule, prime, period))?;
    let trace = |i: usize, j: usize| [1, q, q * q].map(|k| terms[i * k % period + j]);
    let is_zero = |&i: &usize| (0..degree).all(|j| trace(i, j).iter().sum::<usize>() % prime == 0);
    let set = (0..cards).filter(is_zero).collect_vec();
    // Any multiple or shift that starts 0, 1 serves as well, so take the first in order.
    let steps = iproduct!(&set, &set).filter_map(|(a, b)| {
        let times = (1..cards).find(|times| (b + cards - a) * times % cards == 1)?;
        Some(set.iter().map(|s| (s + cards - a) * times % cards).sorted().collect())
    });
    steps.min()
}

/// The terms from 1, 0, 0, …, each a sum of those before it weighted by `rule`, modulo `prime`.
/// It gives nothing unless they first repeat after exactly `period`.
fn recurrence(rule: &[usize], prime: usize, period: usize) -> Option<Vec<usize>> {
    let mut terms = (0..rule.len()).map(|i| usize::from(i == 0)).collect_vec();
    for i in 1..=period {
        terms.push(rule.iter().zip(&terms[i - 1..]).map(|(a, b)| a * b).sum::<usize>() % prime);
        if terms[i..] == terms[..rule.len()] {
            return (i == period).then_some(terms);
        }
    }
    None
}

puzzle!(Dobble);
