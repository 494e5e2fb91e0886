//! File operations whose errors name the file.

use std::fs;
use std::io::{self, ErrorKind};
use std::path::Path;

use anyhow::{Context, Result};
use walkdir::WalkDir;

/// A file's bytes.
pub fn read(path: &Path) -> Result<Vec<u8>> {
    fs::read(path).with_context(|| format!("cannot read {}", path.display()))
}

/// A file's text.
pub fn read_text(path: &Path) -> Result<String> {
    fs::read_to_string(path).with_context(|| format!("cannot read {}", path.display()))
}

/// A file's text, which is empty if there is no such file.
pub fn read_text_or_empty(path: &Path) -> Result<String> {
    if path.exists() { read_text(path) } else { Ok(String::new()) }
}

/// Writes a file and its folders. It goes in by rename, because overwriting a library in place
/// crashes a Godot that has it loaded.
pub fn replace(path: &Path, bytes: &[u8]) -> Result<()> {
    if fs::read(path).is_ok_and(|old| old == bytes) {
        return Ok(());
    }
    let folder = path.parent().context("a file needs a folder")?;
    // Godot's scan skips names that start with a dot.
    let partial = folder.join(format!(".partial-{}", std::process::id()));
    let written = fs::create_dir_all(folder)
        .and_then(|()| fs::write(&partial, bytes))
        .and_then(|()| fs::rename(&partial, path));
    if written.is_err() {
        let _ = fs::remove_file(&partial);
    }
    let hint = if cfg!(windows) { " (close Godot if it has the project open)" } else { "" };
    written.with_context(|| format!("cannot write {}{hint}", path.display()))
}

/// Copies a file, and makes the folders that it needs.
pub fn copy(from: &Path, to: &Path) -> Result<()> {
    replace(to, &read(from)?)
}

/// Copies the files that [`list`] gives.
pub fn copy_folder(from: &Path, to: &Path, skip: impl Fn(&str) -> bool) -> Result<()> {
    list(from, skip)?.iter().try_for_each(|path| copy(&from.join(path), &to.join(path)))
}

/// Makes a removal succeed when there was nothing to remove.
pub fn ignore_missing(removal: io::Result<()>) -> io::Result<()> {
    match removal {
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(()),
        other => other,
    }
}

/// The files under `top`, as sorted relative paths with `/` between their parts. `skip` prunes
/// files and whole folders by such a path.
pub fn list(top: &Path, skip: impl Fn(&str) -> bool) -> Result<Vec<String>> {
    let relative = |path: &Path| {
        let parts = path.iter().skip(top.iter().count());
        let parts: Vec<_> = parts.map(|part| part.to_string_lossy()).collect();
        parts.join("/")
    };
    let mut paths = Vec::new();
    let walk = WalkDir::new(top).min_depth(1).into_iter();
    for entry in walk.filter_entry(|entry| !skip(&relative(entry.path()))) {
        let entry = entry?;
        if entry.path().is_file() {
            paths.push(relative(entry.path()));
        }
    }
    paths.sort();
    Ok(paths)
}

/// The value of the first `key = "value"` line in a configuration file's text.
pub fn setting<'a>(text: &'a str, key: &str) -> Option<&'a str> {
    text.lines().find_map(|line| {
        let (name, value) = line.split_once('=')?;
        (name.trim() == key).then(|| value.trim().trim_matches('"'))
    })
}

#[cfg(all(test, unix))]
mod tests {
    use super::*;

    #[test]
    fn replacing_leaves_an_open_file_as_it_was() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("bin/library");
        replace(&path, b"old").unwrap();
        let open = fs::File::open(&path).unwrap();
        replace(&path, b"new").unwrap();
        assert_eq!(io::read_to_string(open).unwrap(), "old");
        assert_eq!(read(&path).unwrap(), b"new");
        assert_eq!(list(folder.path(), |_| false).unwrap(), ["bin/library"]);
    }
}
