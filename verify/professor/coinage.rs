//! No. 67, The Coinage Puzzle.
//!
//! With the centre and the square below it given, one corner settles the whole magic square.

use std::collections::BTreeMap;

use verify::prelude::*;

#[derive(Parser)]
pub struct Coinage {
    /// The coin in the centre, in pence.
    #[arg(long, default_value = "60")]
    centre: Rational,
    /// The coin below it, in pence.
    #[arg(long, default_value = "24")]
    below: Rational,
}

/// All sums are worked in farthings.
const COINS: [i32; 12] = [1, 2, 4, 12, 24, 48, 96, 120, 192, 240, 480, 960];
const DOUBLE_FLORIN: i32 = 192;

impl Puzzle for Coinage {
    const TITLE: &str = "The Coinage Puzzle";
    const NUMBER: Option<u32> = Some(67);
    const KNOWN: &[Known] = &[
        Known::answer("--centre 1 --below 1/4", "no solution"),
        Known::fact("--below 12", "pence above the centre", "108"),
        Known::answer("--below 60", "no solution"),
        Known::refusal("--centre 7", "a coin"),
    ];

    fn solve(&self) -> Result<Report> {
        let in_pence = |farthings: i32| ratio(farthings, 4);
        let coin = |worth: &Rational| COINS.into_iter().find(|&coin| in_pence(coin) == *worth);
        let (c, below) = coin(&self.centre).zip(coin(&self.below)).with_context(|| {
            format!("each must be a coin: {}", COINS.map(in_pence).iter().join(", "))
        })?;
        // The top corners stand a and b above the centre, and each line through it balances.
        let squares = (1 - c..c).map(|a| (a, below - c - a)).filter(|(a, b)| a > b);
        let squares =
            squares.map(|(a, b)| [a, -a - b, b, b - a, 0, a - b, -b, a + b, -a].map(|it| c + it));
        let squares = squares
            .filter(|it| it.iter().all(|&sum| sum > 0) && it.iter().all_unique())
            .collect_vec();
        let costs = |barred: i32| {
            let mut fewest = vec![0];
            for sum in 1..2 * c {
                let last = COINS.iter().filter(|&&coin| coin <= sum && coin != barred);
                fewest.push(1 + last.map(|coin| fewest[(sum - coin) as usize]).min().unwrap_or(0));
            }
            let cost = |square: &[i32; 9]| {
                [0, 1, 2, 3, 5, 6, 8].iter().map(|&at| fewest[square[at] as usize]).sum::<usize>()
            };
            squares.iter().map(|square| (2 + cost(square), *square)).min_set_by_key(|it| it.0)
        };
        let (best, report, again) =
            (costs(0), Report::by("trying each corner"), by_handfuls(c, below));
        let Some(&(coins, square)) = best.first() else {
            return Ok(report
                .no_solution("no square has nine different sums")
                .none_found_again("laying down handfuls", again));
        };
        Ok(report
            .answer("coins", coins)
            .worded("{coins} [coins]")
            .given("coins of the realm", COINS.map(in_pence))
            .fact("pence in each line", in_pence(3 * c))
            .fact("pence above the centre", in_pence(square[1]))
            .fact("pence in the top corners together", in_pence(square[0] + square[2]))
            .fact("magic square", Grid::from_rows_of(3, square.map(in_pence)))
            .fact("squares, but for mirror images", squares.len())
            .fact("best squares", best.len())
            .fact(
                "squares in whole shillings",
                squares.iter().filter(|it| it.iter().all(|sum| sum % 48 == 0)).count(),
            )
            .fact("coins without the double florin", costs(DOUBLE_FLORIN)[0].0)
            .found_again(
                "laying down handfuls",
                ["coins", "best squares"],
                (again.first(), again.len() / 2),
            ))
    }
}

/// The coins in each of the cheapest squares, mirror images and all.
fn by_handfuls(centre: i32, below: i32) -> Vec<usize> {
    let (line, mut smallest) = (3 * centre, BTreeMap::new());
    for size in 1.. {
        let handfuls =
            COINS.into_iter().combinations_with_replacement(size).map(|it| it.iter().sum::<i32>());
        handfuls
            .filter(|&sum| sum < 2 * centre)
            .for_each(|sum| _ = smallest.entry(sum).or_insert(size));
        if smallest.len() as i32 == 2 * centre - 1 {
            break;
        }
    }
    let squares = smallest.keys().filter_map(|&sw| {
        let se = line - sw - below;
        let [nw, n, ne] = [se, below, sw].map(|it| line - centre - it);
        let (w, e) = (line - nw - sw, line - ne - se);
        let sums = [nw, n, ne, w, centre, e, sw, below, se];
        let is_magic = nw + n + ne == line && w + centre + e == line && sums.iter().all_unique();
        sums.iter().map(|sum| smallest.get(sum)).sum::<Option<usize>>().filter(|_| is_magic)
    });
    squares.min_set()
}

puzzle!(Coinage);
