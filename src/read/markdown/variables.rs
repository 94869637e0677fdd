//! Quarto's `{{< meta name >}}` and `{{< var name >}}`.

use std::path::{Path, PathBuf};
use std::slice::from_ref;

use serde_json::{Map, Value};

use super::front_matter;
use super::settings::{Setting, yaml};
use crate::document::{Builder, FileId, Span};

/// The values, as `meta name` and `var name`. A `var` is from the project's `_variables.yml`. A
/// `meta` is from the front matter, or else from the files that it or `_quarto.yml` lists.
pub fn load(page: &mut Builder, at: Span) -> Map<String, Value> {
    let root = page.source(FileId::ROOT);
    let own = front_matter::read(root.text()).unwrap_or_default().0;
    let folders = [root.folder().join(".."), root.folder().to_owned()];
    let mut files = Vec::new();
    for folder in &folders {
        let project = page.peek(&folder.join("_quarto.yml")).and_then(|file| yaml(file.text()));
        files.extend(listed(&project.unwrap_or_default(), folder).map(|path| ("meta", path)));
        let variables = folder.join("_variables.yml");
        files.extend(page.peek(&variables).map(|_| ("var", variables)));
    }
    files.extend(listed(&own, &folders[1]).map(|path| ("meta", path)));

    let mut values = Map::new();
    let mut add = |shortcode: &str, more: Map<_, _>| {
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
    add("meta", by_name(own));
    values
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
