//! Russian Multiplication.
//!
//! Double one number, halve the other, and add the doubles that stand beside odd halves. Why is
//! that the product? The odd halves are the 1s of the second number, written in binary.

use verify::prelude::*;

#[derive(Parser)]
pub struct RussianMultiplication {
    /// The number to double and the number to halve.
    #[arg(long, default_value = "22,19", value_delimiter = ',', within = 0..=i64::MAX)]
    numbers: Vec<u128>,
}

impl Puzzle for RussianMultiplication {
    const TITLE: &str = "Russian Multiplication";
    const KNOWN: &[Known] = &[
        Known::answer("--numbers 111111111,111111111", "12345678987654321"),
        Known::answer("--numbers 7,0", "0"),
        Known::refusal("--numbers 7", "takes 2 values"),
    ];

    fn solve(&self) -> Result<Report> {
        let [a, b] = exactly("--numbers", &self.numbers)?;
        let rows = itertools::iterate((a, b), |&(double, half)| (double * 2, half / 2))
            .take_while(|&(_, half)| half > 0)
            .collect_vec();
        let kept = rows.iter().filter(|(_, half)| half % 2 == 1).map(|row| row.0).collect_vec();
        let product: u128 = kept.iter().sum();
        let powers = (0..u128::BITS).map(|i| 1 << i).filter(|power| b & power != 0).collect_vec();
        let table = rows.iter().map(|&(double, half)| {
            [
                double.into(),
                half.into(),
                if half % 2 == 1 { double.into() } else { Value::from("") },
            ]
        });

        Ok(Report::by("halving and doubling")
            .answer("product", product)
            .worded("{product}")
            .worded("{product}, which is the product")
            .given("base", 2)
            .given("where the halving stops", 1)
            .fact("rows of the table", rows.len())
            .fact("doubles that are kept", &kept)
            .fact("powers of two in the second number", &powers)
            .table("rows", Table::new(["Doubled", "Halved", "Kept"], table))
            .found_again("long multiplication", "product", long_multiplication(a, b))
            .found_again(
                "reading the second number in binary",
                ["rows of the table", "doubles that are kept"],
                (
                    u128::BITS - b.leading_zeros(),
                    powers.iter().map(|power| a * power).collect_vec(),
                ),
            ))
    }
}

/// Each digit times each digit, added up in columns.
fn long_multiplication(a: u128, b: u128) -> BigUint {
    let digits =
        |n: u128| BigUint::from(n).to_radix_le(10).into_iter().map(u32::from).collect_vec();
    let (a, b) = (digits(a), digits(b));
    let mut columns = vec![0; a.len() + b.len()];
    for (i, j) in iproduct!(0..a.len(), 0..b.len()) {
        columns[i + j] += a[i] * b[j];
    }
    columns.iter().rev().fold(BigUint::ZERO, |higher, column| higher * 10_u32 + column)
}

puzzle!(RussianMultiplication);
