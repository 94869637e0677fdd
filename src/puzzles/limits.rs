//! The `within = 1..=100` option of a puzzle's flag, which refuses other values and shows the range
//! in `--help`.

use std::any::TypeId;
use std::ops::RangeInclusive;

use anyhow::{Result, anyhow};
use clap::Arg;
use clap::builder::ValueParser;

/// Gives `#[arg(…)]` a `within = 1..=100` option, for a whole number or a list of them.
pub trait Within {
    /// Refuses values outside the range, and states the range in `--help`.
    fn within(self, range: RangeInclusive<i64>) -> Self;
}

impl Within for Arg {
    fn within(self, range: RangeInclusive<i64>) -> Self {
        let help = self.get_help().map(ToString::to_string).unwrap_or_default();
        let help = format!("{help} [from {} to {}]", range.start(), range.end());
        let field = self.get_value_parser().type_id();
        macro_rules! parser_for_field {
            ($($integer:ty),*) => {
                $(if field == TypeId::of::<$integer>() { parser::<$integer>(range) } else)*
                { parser::<i64>(range) }
            };
        }
        let parser = parser_for_field!(u8, u16, u32, u64, u128, usize, i8, i16, i32, i128, isize);
        self.help(help).value_parser(parser).allow_hyphen_values(true)
    }
}

fn parser<T: TryFrom<i64> + Clone + Send + Sync + 'static>(
    range: RangeInclusive<i64>,
) -> ValueParser {
    ValueParser::new(move |text: &str| {
        let number = without_separators(text.trim()).parse().ok().filter(|n| range.contains(n));
        number.and_then(|n| T::try_from(n).ok()).ok_or_else(|| {
            format!("it must be a whole number from {} to {}", range.start(), range.end())
        })
    })
}

/// Drops the separators of `1,000` or `1_000`, and leaves those of `1,5` to be refused.
pub(crate) fn without_separators(text: &str) -> String {
    let groups: Vec<&str> = text.split([',', '_']).collect();
    if groups[1..].iter().all(|group| group.len() == 3) { groups.concat() } else { text.to_owned() }
}

/// The values of a flag that takes a fixed number of them, such as `--phials 1,2`.
pub fn exactly<T: Clone, const N: usize>(flag: &str, values: &[T]) -> Result<[T; N]> {
    let count = values.len();
    let values = values.to_vec().try_into();
    values.map_err(|_| anyhow!("{flag} takes {N} values separated by commas, not {count}"))
}
