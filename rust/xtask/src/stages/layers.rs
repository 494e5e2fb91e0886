//! Checks that the Rust code keeps to the layers in `docs/architecture.md`.

use std::path::Path;

use anyhow::{Result, ensure};

use crate::{checkout, files};

const MOST_FILES_WITH_IMPL_AI: usize = 6;

/// A source file's path from its crate's `src`, and its text.
type Source = (String, String);

pub fn check() -> Result<()> {
    let rust = checkout::root().join("rust");
    let core = sources(&rust.join("aps-core/src"))?;
    let problems = [core_problems(&core), binding_problems(&sources(&rust.join("aps-godot/src"))?)];
    let problems = problems.concat();
    ensure!(problems.is_empty(), "{}", problems.join("\n"));
    Ok(())
}

fn sources(folder: &Path) -> Result<Vec<Source>> {
    let read = |path: String| Ok((path.clone(), files::read_text(&folder.join(path))?));
    files::list(folder, |_| false)?.into_iter().map(read).collect()
}

/// Each module may name only those that `lib.rs` lists before it, which rules out a cycle.
fn core_problems(sources: &[Source]) -> Vec<String> {
    let root = sources.iter().find(|source| source.0 == "lib.rs").map_or("", |source| &source.1);
    let layers: Vec<_> =
        root.lines().filter_map(|line| line.strip_prefix("pub mod ")?.strip_suffix(';')).collect();
    let mut problems = Vec::new();
    for (path, text) in sources.iter().filter(|source| source.0 != "lib.rs") {
        let layer = layers.iter().position(|layer| path.split(['/', '.']).next() == Some(layer));
        let allowed = &layers[..layer.map_or(0, |layer| layer + 1)];
        let to_root = "super::".repeat(path.trim_end_matches("/mod.rs").split('/').count());
        for line in text.lines().filter(|line| !line.trim_start().starts_with("//")) {
            let paths = ["crate::", &to_root].into_iter().flat_map(|it| line.split(it).skip(1));
            for path_from_root in paths {
                if !allowed.iter().any(|layer| words(path_from_root).next() == Some(layer)) {
                    problems.push(format!("{path} may not import from a later layer: {line}"));
                }
            }
        }
        if path.starts_with("senses/") && words(text).any(|word| matches!(word, "Ai" | "World")) {
            problems.push(format!("{path} names Ai or World; a sense gets a SenseRun and a Sink"));
        }
    }
    if sources.iter().filter(|it| it.1.contains("impl Ai {")).count() > MOST_FILES_WITH_IMPL_AI {
        problems.push(format!("`impl Ai` is in more than {MOST_FILES_WITH_IMPL_AI} files"));
    }
    problems
}

fn binding_problems(sources: &[Source]) -> Vec<String> {
    let runtime = sources.iter().filter(|source| source.0.starts_with("runtime/"));
    let problem = |(path, text): &Source| {
        let class = words(text)
            .find(|word| word.len() > 2 && (word.ends_with("2D") || word.ends_with("3D")))?;
        Some(format!("{path} names {class}; what reads a scene goes in level"))
    };
    runtime.filter_map(problem).collect()
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|letter: char| !letter.is_alphanumeric() && letter != '_')
}

#[cfg(test)]
mod tests {
    use super::*;

    fn problems_with(path: &str, text: &str) -> usize {
        let root = ("lib.rs".into(), "pub mod base;\npub mod senses;\npub mod ai;".into());
        core_problems(&[root, (path.into(), text.into())]).len()
    }

    #[test]
    fn a_module_may_import_only_from_earlier_ones() {
        assert_eq!(problems_with("ai/mod.rs", "use crate::base::Name;\nuse crate::ai::X;"), 0);
        assert_eq!(problems_with("base/grid.rs", "use super::Name;"), 0);
        for text in ["use crate::ai::X;", "use crate::X;", "use crate::{ai};", "super::super::ai"] {
            assert_eq!(problems_with("base/grid.rs", text), 1, "{text}");
        }
        assert_eq!(problems_with("base/mod.rs", "use super::ai;"), 1);
    }

    #[test]
    fn senses_and_the_runtime_may_not_name_what_they_must_not_know() {
        assert_eq!(problems_with("senses/smell.rs", "fn run(ai: &Ai)"), 1);
        let count = |path: &str| binding_problems(&[(path.into(), "Gd<Node3D>".into())]).len();
        assert_eq!((count("runtime/tick.rs"), count("level/mod.rs")), (1, 0));
    }
}
