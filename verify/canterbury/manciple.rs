//! No. 31, The Manciple's Puzzle.
//!
//! Two travellers, with five loaves and three, share equally with a third, who pays eight coins.
//! How should they split the money? Each is paid for what he gave away, not for what he brought.

use verify::prelude::*;

#[derive(Parser)]
pub struct Manciple {
    /// The loaves that the Miller and the Weaver bring.
    #[arg(long, default_value = "5,3", value_delimiter = ',', within = 0..=1_000_000)]
    loaves: Vec<usize>,
    /// The coins that the Manciple pays.
    #[arg(long, default_value_t = 8, within = 0..=1_000_000_000)]
    coins: u64,
}

const DINERS: usize = 3;
const GIVEN_AWAY: &str = "loaves that the Miller and the Weaver give away";

impl Puzzle for Manciple {
    const TITLE: &str = "The Manciple's Puzzle";
    const NUMBER: Option<u32> = Some(31);
    const KNOWN: &[Known] = &[
        Known::answer("--loaves 3,2 --coins 5", "4; 1"),
        Known::answer("--loaves 7,2 --coins 9", "12; -3"),
        Known::refusal("--loaves 0,0", "a loaf"),
    ];

    fn solve(&self) -> Result<Report> {
        let loaves: [usize; 2] = exactly("--loaves", &self.loaves)?;
        ensure!(loaves != [0, 0], "somebody must bring a loaf");
        let helping = ratio(loaves[0] + loaves[1], DINERS);
        let price = whole(self.coins) / &helping;
        let given = loaves.map(|brought| whole(brought) - &helping);
        let [miller, weaver] = given.each_ref().map(|bread| bread * &price);

        let report = Report::by("shares of a loaf, as fractions")
            .answer("coins to the Miller", &miller)
            .answer("coins to the Weaver", &weaver)
            .worded(
                "{coins to the Miller} [coins] to the [Miller] \
                 and {coins to the Weaver} to the [Weaver]",
            )
            .carry(&miller)
            .given("diners", DINERS)
            .fact("loaves that each man eats", helping)
            .fact(GIVEN_AWAY, &given)
            .fact("coins for a loaf", &price)
            .fact("coins for a third of a loaf", price / whole(3))
            .found_again(
                "a ledger of whole pieces of bread",
                ["coins to the Miller", "coins to the Weaver", GIVEN_AWAY],
                by_ledger(loaves, self.coins),
            );
        Ok(match given.iter().any(Signed::is_negative) {
            true => report.fact("note", "one host ate more than he brought, and pays the other"),
            false => report,
        })
    }
}

/// Cuts every loaf in three and deals the pieces round. Whoever eats a piece owes its owner for it.
fn by_ledger(loaves: [usize; 2], coins: u64) -> (Rational, Rational, [Rational; 2]) {
    let owners = (0..2).flat_map(|host| std::iter::repeat_n(host, DINERS * loaves[host]));
    let mut balance = [0_i64; DINERS];
    for (owner, eater) in owners.zip((0..DINERS).cycle()) {
        balance[owner] += 1;
        balance[eater] -= 1;
    }
    let [miller, weaver, manciple] = balance;
    let pay = |pieces: i64| ratio(pieces, -manciple) * whole(coins);
    (pay(miller), pay(weaver), [miller, weaver].map(|pieces| ratio(pieces, DINERS)))
}

puzzle!(Manciple);
