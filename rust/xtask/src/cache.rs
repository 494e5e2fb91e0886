//! The per-user folder that holds the tools we provision.

use std::env;
use std::fs::{self, File, TryLockError};
use std::path::{self, Path, PathBuf};

use anyhow::{Context, Result};

use crate::files;

/// Written last, so an interrupted entry has none. It holds the entry's own path, because tools
/// record where they were installed and break when moved.
const MARKER: &str = ".complete";

/// The folder of the entry `name`, which `fill` sets up unless an earlier run finished doing so.
pub fn provide(name: &str, fill: impl FnOnce(&Path) -> Result<()>) -> Result<PathBuf> {
    let cache = match env::var_os("APS_CACHE_DIR").filter(|folder| !folder.is_empty()) {
        Some(folder) => path::absolute(folder)?,
        None => dirs::cache_dir()
            .context("this user has no cache folder; set APS_CACHE_DIR")?
            .join("aps"),
    };
    provide_in(&cache, name, fill)
}

fn provide_in(cache: &Path, name: &str, fill: impl FnOnce(&Path) -> Result<()>) -> Result<PathBuf> {
    let entry = cache.join(name);
    let stamp = entry.as_os_str().as_encoded_bytes();
    let is_complete = || fs::read(entry.join(MARKER)).is_ok_and(|marker| marker == stamp);
    if is_complete() {
        return Ok(entry);
    }

    let lock = fs::create_dir_all(cache)
        .and_then(|()| File::create(cache.join(format!("{name}.lock"))))
        .with_context(|| format!("cannot write in {}; set APS_CACHE_DIR", cache.display()))?;
    if let Err(TryLockError::WouldBlock) = lock.try_lock() {
        eprintln!("Waiting for another process to set up {name}");
        lock.lock()?;
    }
    if !is_complete() {
        files::ignore_missing(fs::remove_dir_all(&entry))
            .and_then(|()| fs::create_dir(&entry))
            .with_context(|| format!("cannot empty {}", entry.display()))?;
        fill(&entry)?;
        files::replace(&entry.join(MARKER), stamp)?;
    }
    Ok(entry)
}

#[cfg(test)]
mod tests {
    use anyhow::bail;

    use super::*;

    fn writes(name: &str) -> impl FnOnce(&Path) -> Result<()> {
        move |entry| files::replace(&entry.join(name), b"")
    }

    #[test]
    fn a_complete_entry_is_reused() {
        let cache = tempfile::tempdir().unwrap();
        provide_in(cache.path(), "tool", writes("first")).unwrap();
        let entry = provide_in(cache.path(), "tool", writes("second")).unwrap();
        assert_eq!(files::list(&entry, |_| false).unwrap(), [MARKER, "first"]);
    }

    #[test]
    fn an_interrupted_entry_is_started_afresh() {
        let cache = tempfile::tempdir().unwrap();
        let interrupted = provide_in(cache.path(), "tool", |entry| {
            writes("half")(entry)?;
            bail!("interrupted")
        });
        assert!(interrupted.is_err());
        let entry = provide_in(cache.path(), "tool", writes("whole")).unwrap();
        assert_eq!(files::list(&entry, |_| false).unwrap(), [MARKER, "whole"]);
    }

    #[test]
    fn a_moved_entry_is_started_afresh() {
        let home = tempfile::tempdir().unwrap();
        let (old, new) = (home.path().join("old"), home.path().join("new"));
        provide_in(&old, "tool", writes("first")).unwrap();
        fs::rename(old, &new).unwrap();
        let entry = provide_in(&new, "tool", writes("second")).unwrap();
        assert_eq!(files::list(&entry, |_| false).unwrap(), [MARKER, "second"]);
    }
}
