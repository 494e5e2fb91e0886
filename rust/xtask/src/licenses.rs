//! Gathers the licences of the crates that are linked into the library.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Write;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use serde_json::Value;

use crate::platform::Platform;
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

/// rstar offers two licences, and is published with the text of neither.
const APACHE_NOTICE: &str = "\
These crates are used under the Apache License, version 2.0. Its text is given in this file for
other crates, and at https://www.apache.org/licenses/LICENSE-2.0.";

/// The text of the package's third-party notices, for the libraries of these platforms.
pub fn notices(platforms: &[Platform]) -> Result<String> {
    let targets: Vec<_> = platforms.iter().flat_map(|platform| platform.targets).copied().collect();
    let metadata = process::read(
        checkout::cargo()
            .args(["metadata", "--format-version", "1"])
            .args(targets.iter().flat_map(|target| ["--filter-platform", target])),
    )?;
    let metadata: Value = serde_json::from_str(&metadata)?;
    let linked = linked_crates(&targets)?;
    let packages = metadata["packages"].as_array().context("Cargo lists no packages")?;
    // Our own crates have no source, and LICENSE covers them.
    let theirs = packages.iter().filter(|package| !package["source"].is_null());
    render(theirs.filter(|package| linked.contains(&label(package))))
}

fn text(value: &Value) -> &str {
    value.as_str().unwrap_or_default()
}

/// A crate's name and version, as `cargo tree` prints them.
fn label(package: &Value) -> String {
    format!("{} v{}", text(&package["name"]), text(&package["version"]))
}

/// The labels of the crates in the library. The graph in `cargo metadata` would also give optional
/// dependencies that are never compiled.
fn linked_crates(targets: &[&str]) -> Result<BTreeSet<String>> {
    let tree = process::read(
        checkout::cargo()
            .args(["tree", "-p", library::CRATE, "--prefix", "none", "--color", "never"])
            .args(targets.iter().flat_map(|target| ["--target", target]))
            .args(["--edges", "normal,no-proc-macro"]),
    )?;
    let labels = tree.lines().map(|line| line.split_once(" (").map_or(line, |(label, _)| label));
    Ok(labels.map(str::to_owned).collect())
}

fn render<'a>(crates: impl Iterator<Item = &'a Value>) -> Result<String> {
    let mut notices = format!("{INTRODUCTION}\n");
    // Many crates share a text, so each is printed once.
    let mut users: BTreeMap<String, Vec<String>> = BTreeMap::new();
    for package in crates {
        let name = label(package);
        let (license, source) = (text(&package["license"]), text(&package["repository"]));
        writeln!(notices, "{name} ({license}), source: {source}")?;
        let mut texts = license_texts(Path::new(text(&package["manifest_path"])))?;
        if license == "MPL-2.0" {
            ensure!(!source.is_empty(), "{name} must name its source");
            texts.push(MPL_NOTICE.to_owned());
        } else if texts.is_empty() && license == "MIT OR Apache-2.0" {
            texts.push(APACHE_NOTICE.to_owned());
        }
        ensure!(!texts.is_empty(), "{name} has no licence file; give it a notice in {}", file!());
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
        let notices = notices(&Platform::ALL).unwrap();
        let entry = |name| {
            let start = format!("{name} ");
            notices.lines().find(|line| line.starts_with(&start))
        };
        let gdext = entry("godot-core").unwrap();
        assert!(gdext.ends_with("(MPL-2.0), source: https://github.com/godot-rust/gdext"));
        assert!(notices.contains(MPL_NOTICE));
        assert!(notices.contains(APACHE_NOTICE) && notices.contains("END OF TERMS AND CONDITIONS"));
        assert!(entry("rayon-core").is_some() && notices.contains("Permission is hereby granted"));
        for absent in ["aps-core", "godot-macros", "godot-codegen", "proptest"] {
            assert_eq!(entry(absent), None);
        }
    }
}
