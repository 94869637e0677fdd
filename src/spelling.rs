//! Suggestions for a misspelt name.

/// Comparing two texts takes the product of their lengths.
const MOST_COMPARED: usize = 200;

/// The first of the known texts that are fewest slips of the pen from the typed one, and how many
/// slips that is. Letter case is no slip.
pub(crate) fn closest<T: AsRef<str>>(
    typed: &str,
    known: impl IntoIterator<Item = T>,
) -> Option<(T, usize)> {
    let plain = |text: &str| text[..text.floor_char_boundary(MOST_COMPARED)].to_lowercase();
    let (start, length) = (plain(typed), typed.chars().count());
    let measured = known.into_iter().map(|other| {
        let slips = strsim::osa_distance(&start, &plain(other.as_ref()));
        let at_least = length.abs_diff(other.as_ref().chars().count());
        (other, slips.max(at_least))
    });
    measured.min_by_key(|&(_, slips)| slips)
}

/// The closest known name, if it is near.
pub(crate) fn nearest(
    typed: &str,
    known: impl IntoIterator<Item = impl AsRef<str>>,
) -> Option<String> {
    let (name, slips) = closest(typed, known)?;
    (slips <= typed.len().div_ceil(2)).then(|| name.as_ref().to_owned())
}

/// "; did you mean `name`?", or nothing if there is no name.
pub(crate) fn suggestion(nearest: Option<impl std::fmt::Display>) -> String {
    nearest.map_or_else(String::new, |name| format!("; did you mean `{name}`?"))
}
