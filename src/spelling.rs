//! Suggestions for a misspelt name.

/// "; did you mean `name`?" for the nearest known name, or nothing if none is near.
pub(crate) fn suggestion(typed: &str, known: impl IntoIterator<Item = impl AsRef<str>>) -> String {
    let distance = |name: &str| strsim::damerau_levenshtein(typed, name);
    let nearest = known.into_iter().min_by_key(|name| distance(name.as_ref()));
    let near = nearest.filter(|name| distance(name.as_ref()) <= typed.len().div_ceil(2));
    near.map_or_else(String::new, |name| format!("; did you mean `{}`?", name.as_ref()))
}
