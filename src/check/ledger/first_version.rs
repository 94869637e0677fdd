//! Opening a ledger of version 1, in which a number has every fact that it equalled.
//!
//! ```text
//! verify ledger 1
//! 20          "fewest dogs", "corners" item 2 4 of 10
//! 121         "terms" run 1 of 11
//! words       "ways"
//! ```

use itertools::Itertools;

use super::format::{quoted, value};
use super::{Kind, Ledger, Line, Link, is_long};
use crate::check::facts::Tie;
use crate::exact::whole;

/// Only a tie that is beyond doubt is kept as one.
pub fn read_line(line: &str, ledger: &mut Ledger) -> Option<()> {
    let (text, rest) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
    let ties = ties(rest)?;
    if text == "words" {
        ledger.first_version.as_mut()?.extend(ties.into_iter().map(|(tie, _)| tie.fact));
        return Some(());
    }
    let value = value(text)?;
    let link = match &ties[..] {
        [(tie, in_run)] if *in_run || is_long(text) => Link::Tied(tie.clone()),
        // A small number may have been in words, and so have needed no excuse.
        [] if value.is_integer() && (whole(2)..=whole(12)).contains(&value) => Link::Open,
        [] => Link::Excused,
        _ => Link::Matched,
    };
    ledger.lines.push(Line { value, text: text.into(), kind: Kind::Numeral, link, context: None });
    Some(())
}

/// Each tie comes with whether it is in a run that prints the whole list.
fn ties(mut rest: &str) -> Option<Vec<(Tie, bool)>> {
    let mut ties = Vec::new();
    while !rest.trim().is_empty() {
        let (fact, after) = quoted(rest)?;
        let details;
        (details, rest) = after.split_once(',').unwrap_or((after, ""));
        let words = details.split_whitespace().collect_vec();
        let (place, per_cent) =
            words.strip_suffix(&["per", "cent"]).map_or((&words[..], false), |place| (place, true));
        let (in_run, items, of): (bool, &[&str], usize) = match *place {
            [] => (false, &["1"], 1),
            [kind @ ("item" | "run"), ref items @ .., "of", of] => {
                (kind == "run", items, of.parse().ok()?)
            }
            _ => return None,
        };
        for item in items {
            let item = item.parse::<usize>().ok()?.checked_sub(1).filter(|item| *item < of)?;
            ties.push((Tie { fact: fact.clone(), item, of, per_cent }, in_run));
        }
    }
    Some(ties)
}
