//! Magic Cards.
//!
//! Say which cards show your birthday, and the conjuror names it. How many cards does the trick
//! need? Each card asks for one binary digit, and its first number is what that digit is worth.

use verify::prelude::*;

#[derive(Parser)]
pub struct MagicCards {
    /// The largest number that may be thought of.
    #[arg(long, default_value_t = 31, within = 1..=1_000_000)]
    max: u32,
}

impl Puzzle for MagicCards {
    const TITLE: &str = "Magic Cards";
    const KNOWN: &[Known] = &[
        Known::answer("--max 63", "6; 64"),
        Known::fact("--max 64", "first number on each card", "1, 2, 4, 8, 16, 32, 64"),
        Known::refusal("--max 0", "from 1 to"),
    ];

    fn solve(&self) -> Result<Report> {
        let max = self.max;
        let card = |bit: u32| (1..=max).filter(|number| number >> bit & 1 == 1).collect_vec();
        let cards = (0..).map(card).take_while(|card| !card.is_empty()).collect_vec();
        let firsts = cards.iter().map(|card| card[0]).collect_vec();
        let conjure = |secret: u32| -> u32 {
            cards
                .iter()
                .filter(|card| card.binary_search(&secret).is_ok())
                .map(|card| card[0])
                .sum()
        };
        // A new card starts with the first number that the old ones cannot add up to.
        let reach: u32 = firsts.iter().sum();
        let further = reach + (reach + 1);
        let (fewest, handfuls, more_handfuls) = by_counting(max);

        let report = Report::by("building the cards and decoding every number")
            .answer("cards", cards.len())
            .answer("more numbers with one more card", further - max)
            .worded(
                "{cards} [cards], and another would allow \
                 {more numbers with one more card} [more|extra|further] numbers",
            )
            .fact("first number on each card", &firsts)
            .fact("numbers on each card", cards.iter().map(Vec::len).collect_vec())
            .fact("handfuls that the cards offer", reach)
            .fact("reach with one more card", further)
            .found_again(
                "counting the possible replies",
                [
                    "cards",
                    "more numbers with one more card",
                    "handfuls that the cards offer",
                    "reach with one more card",
                ],
                (fewest, more_handfuls - max, handfuls, more_handfuls),
            )
            .holds("the trick finds every number", (1..=max).all(|n| conjure(n) == n));
        if max > 127 {
            return Ok(report);
        }
        let rows = (1_u32..).zip(&cards).map(|(i, card)| [Value::from(i), card.into()]);
        Ok(report.table("cards", Table::new(["Card", "Numbers"], rows)))
    }
}

/// Each number needs a set of cards to itself, and the empty set is not allowed.
/// This gives the fewest cards, their sets, and the sets with one card more.
fn by_counting(max: u32) -> (u32, u32, u32) {
    let sets = |cards: u32| 2_u32.pow(cards) - 1;
    let cards = (0..).take_while(|&cards| sets(cards) < max).count() as u32;
    (cards, sets(cards), sets(cards + 1))
}

puzzle!(MagicCards);
