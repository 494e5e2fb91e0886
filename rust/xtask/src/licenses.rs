//! Gathers the licences of the crates that are linked into the library.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Write;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use serde_json::Value;

use crate::{checkout, files, library, process};

const INTRODUCTION: &str = "\
The libraries in bin/ contain the crates below, unmodified, and the Rust standard library
(MIT OR Apache-2.0, https://github.com/rust-lang/rust). Ship this file with your game.
";

/// gdext's crates hold no licence file, only a header in each source file.
const MPL_NOTICE: &str = "\
These crates are covered by the Mozilla Public License, version 2.0, which you can read at
https://mozilla.org/MPL/2.0/. Their source code is available under that licence from the
address listed above for each, at the version given.";

/// The text of the package's third-party notices.
pub fn notices() -> Result<String> {
    let metadata = process::read(
        checkout::cargo()
            .args(["metadata", "--format-version", "1"])
            .args(["--filter-platform", "host-tuple"]),
    )?;
    render(&linked_crates(&serde_json::from_str(&metadata)?)?)
}

fn items(list: &Value) -> impl Iterator<Item = &Value> {
    list.as_array().into_iter().flatten()
}

fn text(value: &Value) -> &str {
    value.as_str().unwrap_or_default()
}

/// Other people's crates in the library: not those that only run while building or testing.
fn linked_crates(metadata: &Value) -> Result<Vec<&Value>> {
    let by_id =
        |list| -> BTreeMap<_, _> { items(list).map(|item| (text(&item["id"]), item)).collect() };
    let packages = by_id(&metadata["packages"]);
    let nodes = by_id(&metadata["resolve"]["nodes"]);
    let top = packages.values().find(|it| it["name"] == library::CRATE);
    let mut pending = vec![text(&top.context("Cargo does not list the library")?["id"])];
    let mut linked = BTreeSet::new();
    while let Some(id) = pending.pop() {
        let is_macro = items(&packages[id]["targets"]).any(|it| it["kind"][0] == "proc-macro");
        if is_macro || !linked.insert(id) {
            continue;
        }
        let normal = items(&nodes[id]["deps"])
            .filter(|dep| items(&dep["dep_kinds"]).any(|it| it["kind"].is_null()));
        pending.extend(normal.map(|dep| text(&dep["pkg"])));
    }
    linked.retain(|id| !items(&metadata["workspace_members"]).any(|member| member == id));
    Ok(linked.into_iter().map(|id| packages[id]).collect())
}

fn render(crates: &[&Value]) -> Result<String> {
    let mut notices = format!("{INTRODUCTION}\n");
    // Many crates share a text, so each is printed once.
    let mut users: BTreeMap<String, Vec<String>> = BTreeMap::new();
    for package in crates {
        let name = format!("{} {}", text(&package["name"]), text(&package["version"]));
        let (license, source) = (text(&package["license"]), text(&package["repository"]));
        writeln!(notices, "{name} ({license}), source: {source}")?;
        let mut texts = license_texts(Path::new(text(&package["manifest_path"])))?;
        if license == "MPL-2.0" {
            ensure!(!source.is_empty(), "{name} must name its source");
            texts.push(MPL_NOTICE.to_owned());
        }
        ensure!(
            !texts.is_empty(),
            "{name} has no licence file; give it a notice in {}",
            file!()
        );
        for text in texts {
            users.entry(text).or_default().push(name.clone());
        }
    }
    for (text, names) in users {
        let rule = "=".repeat(80);
        write!(notices, "\n{rule}\n{}\n{rule}\n", names.join("\n"))?;
        writeln!(notices, "\n{}", text.trim_end())?;
    }
    Ok(notices)
}

fn license_texts(manifest: &Path) -> Result<Vec<String>> {
    let folder = manifest.parent().context("a manifest needs a folder")?;
    let names = files::list(folder, |name| {
        let name = name.to_uppercase();
        let starts = ["LICENSE", "LICENCE", "COPYING", "COPYRIGHT", "NOTICE"];
        !starts.iter().any(|start| name.starts_with(start))
    })?;
    let read = |name| files::read_text(&folder.join(name));
    names.iter().map(read).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn notices_cover_what_is_linked_and_no_more() {
        let notices = notices().unwrap();
        let entry = |name| {
            let start = format!("{name} ");
            notices.lines().find(|line| line.starts_with(&start))
        };
        let gdext = entry("godot-core").unwrap();
        assert!(gdext.ends_with("(MPL-2.0), source: https://github.com/godot-rust/gdext"));
        assert!(notices.contains(MPL_NOTICE));
        assert!(entry("rayon-core").is_some() && notices.contains("Permission is hereby granted"));
        for absent in ["aps-core", "godot-macros", "godot-codegen", "proptest"] {
            assert_eq!(entry(absent), None);
        }
    }
}
