//! No. 60, Under the Mistletoe Bough.
//!
//! Let everyone kiss everyone, then add the second helpings and strike out the exceptions.

use verify::prelude::*;

#[derive(Parser)]
pub struct Mistletoe {
    /// Married couples.
    #[arg(long, default_value_t = 7, within = 0..=500)]
    couples: usize,
    /// Widows.
    #[arg(long, default_value_t = 3, within = 0..=500)]
    widows: usize,
    /// Bachelors and boys, then maidens and girls.
    #[arg(long, default_value = "12,10", value_delimiter = ',', within = 0..=500)]
    young: Vec<usize>,
}

/// In the order in which they are introduced: the men first.
#[derive(Clone, Copy)]
enum Guest {
    Husband(usize),
    Bachelor,
    Wife(usize),
    Widow,
    Maiden,
}

impl Puzzle for Mistletoe {
    const TITLE: &str = "Under the Mistletoe Bough";
    const NUMBER: Option<u32> = Some(60);
    const KNOWN: &[Known] = &[
        Known::answer("--couples 2 --widows 0 --young 0,0", "3"),
        Known::answer("--couples 0 --widows 2 --young 1,1", "6"),
        Known::refusal("--couples 501", "from 0 to 500"),
    ];

    fn solve(&self) -> Result<Report> {
        use Guest::*;
        let ([bachelors, maidens], couples) = (exactly("--young", &self.young)?, self.couples);
        let pairs = |people: usize| people * people.saturating_sub(1) / 2;
        let people = 2 * couples + self.widows + bachelors + maidens;
        let barred = [pairs(couples + bachelors), 2 * pairs(couples), pairs(self.widows)];
        let kisses = pairs(people) + bachelors * maidens - barred.iter().sum::<usize>();

        let men = (0..couples).map(Husband).chain(vec![Bachelor; bachelors]);
        let women = (0..couples).map(Wife).chain(vec![Widow; self.widows]);
        let company = men.chain(women).chain(vec![Maiden; maidens]).collect_vec();
        let watched = company.iter().tuple_combinations().map(|pair| match pair {
            (_, Husband(_) | Bachelor) | (Widow, Widow) => 0,
            (Husband(his), Wife(her)) => u32::from(his == her),
            (Bachelor, Maiden) => 2,
            _ => 1,
        });
        Ok(Report::by("correcting the number of pairs")
            .answer("kisses", kisses)
            .worded("{kisses} [kisses/kiss]")
            .fact("people who kiss", people)
            .fact("pairs", pairs(people))
            .fact("second kisses", bachelors * maidens)
            .fact("pairs of males", barred[0])
            .fact("pairs of a husband and another's wife", barred[1])
            .fact("pairs of widows", barred[2])
            .fact("kisses if no bachelor kisses a wife", kisses - bachelors * couples)
            .found_again("watching every pair", "kisses", watched.sum::<u32>()))
    }
}

puzzle!(Mistletoe);
