//! Writes the number of an item or a heading in figures, letters or Roman numerals: 4, d or iv.

/// Each way of counting, by its first value.
pub const COUNTERS: [char; 5] = ['1', 'a', 'A', 'i', 'I'];

/// A number that is too large for its counter is given in figures.
pub fn numeral(counter: char, number: usize) -> String {
    let value = match (counter, number) {
        ('a' | 'A', 1..=26) => char::from(b'a' + number as u8 - 1).to_string(),
        ('i' | 'I', 1..40) => {
            let units = ["", "i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix"];
            "x".repeat(number / 10) + units[number % 10]
        }
        _ => number.to_string(),
    };
    if counter.is_uppercase() { value.to_ascii_uppercase() } else { value }
}

/// The same, unless the counter has no way to write the number.
pub fn exact_numeral(counter: char, number: usize) -> Option<String> {
    Some(numeral(counter, number))
        .filter(|it| counter == '1' || it.starts_with(char::is_alphabetic))
}
