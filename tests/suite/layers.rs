//! The code keeps to the layers of `docs/architecture.md`.

use std::collections::HashMap;

use crate::support::folder::ROOT;

const OUTSIDE: [&str; 5] = ["std::fs", "std::env", "print!", "println!", "anstream"];

#[test]
fn a_module_uses_only_lower_layers_and_only_the_last_does_io() {
    let manual = std::fs::read_to_string(format!("{ROOT}/docs/architecture.md")).unwrap();
    let rows = manual.split("\n## Layers").nth(1).unwrap().split("\n## ").next().unwrap().lines();
    let layers: HashMap<&str, usize> = (rows.enumerate())
        .flat_map(|(layer, row)| row.split('`').skip(1).step_by(2).map(move |name| (name, layer)))
        .collect();
    let files = walkdir::WalkDir::new(format!("{ROOT}/src")).into_iter().map(Result::unwrap);
    for file in files.filter(|file| file.path().extension().is_some_and(|end| end == "rs")) {
        let path = file.path().strip_prefix(format!("{ROOT}/src")).unwrap();
        let module = path.iter().next().unwrap().to_str().unwrap().trim_end_matches(".rs");
        let Some(&own) = layers.get(module) else {
            assert_eq!(module, "lib", "it is in no layer");
            continue;
        };
        let text = std::fs::read_to_string(file.path()).unwrap();
        for line in text.lines().filter(|line| !line.trim_start().starts_with("//")) {
            assert!(!line.contains("crate::{"), "{path:?} should name each module: {line}");
            for rest in line.split("crate::").skip(1) {
                let used = rest.split(|c: char| !c.is_alphanumeric() && c != '_').next().unwrap();
                let is_above = used != module && layers.get(used).is_some_and(|it| *it >= own);
                assert!(!is_above, "{path:?} uses `{used}`");
            }
            let does_io = OUTSIDE.iter().any(|name| line.contains(name));
            assert!(!does_io || own == layers["cli"], "{path:?} has {line}");
        }
    }
}
