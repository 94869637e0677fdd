//! Finds the values of Quarto's `{{< meta name >}}` and `{{< var name >}}`.

use std::path::{Path, PathBuf};
use std::slice::from_ref;

use serde_json::{Map, Value};

use super::mark::Kind;
use super::settings::{Setting, yaml};
use super::{Dialect, blocks, front_matter};
use crate::document::{Builder, FileId, Span};

/// How many folders above a file its project may begin.
const HIGHEST_PROJECT: usize = 4;

/// The values, as `meta name` and `var name`. A `var` is from the `_variables.yml` beside the project's
/// `_quarto.yml`. A `meta` is from the last block of YAML that has it, or else from the settings of its folders or its
/// project, each of which comes before the files that it lists.
/// One that a format may set is null, since the format is not known.
pub fn load(page: &mut Builder, at: Span) -> Map<String, Value> {
    let root = page.source(FileId::ROOT);
    let own = own_settings(root.text());
    let above = std::iter::successors(Some(root.folder().to_owned()), |it| Some(it.join("..")));
    let mut folders: Vec<PathBuf> = above.take(HIGHEST_PROJECT + 1).collect();
    let project = folders.iter().position(|it| page.peek(&it.join("_quarto.yml")).is_some());
    folders.truncate(project.map_or(0, |project| project + 1));
    let variables = folders.last().map(|project| project.join("_variables.yml"));
    let mut files =
        Vec::from_iter(variables.filter(|it| page.peek(it).is_some()).map(|it| ("var", it)));
    let project = folders.last().map(|project| (project, "_quarto.yml"));
    for (folder, name) in
        project.into_iter().chain(folders.iter().rev().map(|it| (it, "_metadata.yml")))
    {
        let Some(file) = page.peek(&folder.join(name)) else { continue };
        let listed = listed(&yaml(file.text()).unwrap_or_default(), folder).collect::<Vec<_>>();
        files.extend(listed.into_iter().chain([folder.join(name)]).map(|path| ("meta", path)));
    }
    files.extend(listed(&own, root.folder()).map(|path| ("meta", path)));

    let mut values = Map::new();
    let mut by_format = Vec::new();
    let mut add = |shortcode: &str, more: Map<String, Value>| {
        by_format
            .extend(more.get("format").filter(|_| shortcode == "meta").into_iter().flat_map(words));
        values.extend(more.into_iter().map(|(name, value)| (format!("{shortcode} {name}"), value)));
    };
    for (shortcode, path) in files {
        let Some(file) = page.enter(&[path], at) else { continue };
        page.leave();
        let source = page.source(file);
        let text = source.text();
        // The parser of YAML refuses JSON's escapes for surrogate pairs.
        let json = serde_json::from_str(text);
        add(shortcode, json.unwrap_or_else(|_| by_name(yaml(text).unwrap_or_default())));
    }
    for setting in own {
        add("meta", by_name(vec![setting]));
    }
    values.extend(by_format.into_iter().map(|name| (format!("meta {name}"), Value::Null)));
    values
}

/// Those of the front matter, and then of each later block.
fn own_settings(text: &str) -> Vec<Setting> {
    let marks = blocks::marks(text, Dialect::Markdown);
    let later = marks.iter().filter(|mark| matches!(mark.kind, Kind::Settings));
    let texts = std::iter::once(text).chain(later.map(|mark| &text[mark.range.clone()]));
    texts.filter_map(front_matter::read).flat_map(|(settings, _)| settings).collect()
}

/// All within a value that may be a key.
fn words(value: &Value) -> Vec<String> {
    match value {
        Value::String(word) => vec![word.clone()],
        Value::Array(items) => items.iter().flat_map(words).collect(),
        Value::Object(map) => map.keys().cloned().chain(map.values().flat_map(words)).collect(),
        _ => Vec::new(),
    }
}

fn listed(settings: &[Setting], folder: &Path) -> impl Iterator<Item = PathBuf> {
    let lists =
        settings.iter().filter(|it| ["metadata-file", "metadata-files"].contains(&&*it.key));
    let names = lists.flat_map(|it| it.value.as_array().map_or(from_ref(&it.value), Vec::as_slice));
    names.filter_map(|name| Some(folder.join(name.as_str()?)))
}

fn by_name(settings: Vec<Setting>) -> Map<String, Value> {
    settings.into_iter().map(|it| (it.key, it.value)).collect()
}
