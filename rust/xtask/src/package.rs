//! The addon as users get it.

use std::collections::BTreeMap;
use std::io::{Cursor, Read, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use zip::write::SimpleFileOptions;
use zip::{ZipArchive, ZipWriter};

use crate::checkout::{self, ADDON, VERSION};
use crate::library::{self, Flavor, Library};
use crate::platform::Platform;
use crate::{files, licenses};

/// Lists a package's files, so that a later install can tell them from the user's.
pub const FILE_LIST: &str = ".package-files";

/// Everything that goes into a game's `addons/aps`.
pub struct Package {
    /// Contents by path from the addon's folder.
    pub files: BTreeMap<String, Vec<u8>>,
}

impl Package {
    /// A package of these files and their list.
    pub fn new(mut files: BTreeMap<String, Vec<u8>>) -> Self {
        let list: String = files.keys().map(|path| format!("{path}\n")).collect();
        files.insert(FILE_LIST.into(), list.into());
        Self { files }
    }

    /// Compiles the optimised library, and makes a package for this platform alone.
    pub fn build() -> Result<Self> {
        Self::around(vec![library::build(Flavor::Release)?], &[Platform::host()?])
    }

    /// Adds the rest of the addon, from the checkout, to the libraries of these platforms.
    pub fn around(libraries: Vec<Library>, platforms: &[Platform]) -> Result<Self> {
        let root = checkout::root();
        let addon = root.join(ADDON);
        let mut contents = BTreeMap::new();
        // The checkout's bin/ holds a development library.
        for path in files::list(&addon, |path| path == "bin" || path.ends_with(".DS_Store"))? {
            contents.insert(path.clone(), files::read(&addon.join(path))?);
        }
        contents.extend(libraries.into_iter().map(|library| (library.path, library.bytes)));
        contents.insert("LICENSE".into(), files::read(&root.join("LICENSE"))?);
        let notices = licenses::notices(platforms)?;
        contents.insert("THIRD_PARTY_LICENSES.txt".into(), notices.into());
        Ok(Self::new(contents))
    }

    /// The package in a zip.
    pub fn read(path: &Path) -> Result<Self> {
        let mut zip = ZipArchive::new(Cursor::new(files::read(path)?))
            .with_context(|| format!("{} is not a zip", path.display()))?;
        let mut files = BTreeMap::new();
        for index in 0..zip.len() {
            let mut entry = zip.by_index(index)?;
            let name = entry.enclosed_name().unwrap_or_default();
            let inside = name.strip_prefix(ADDON).ok();
            let inside =
                inside.with_context(|| format!("{} is outside {ADDON}", name.display()))?;
            let mut bytes = Vec::new();
            entry.read_to_end(&mut bytes)?;
            files.insert(inside.to_string_lossy().replace('\\', "/"), bytes);
        }
        Ok(Self { files })
    }

    /// Writes the zip in `dist`, and returns its path.
    pub fn write_to_dist(&self) -> Result<PathBuf> {
        self.write(&checkout::dist()?).inspect(|path| eprintln!("Wrote {}", path.display()))
    }

    /// Writes the zip in a folder, and returns its path.
    pub fn write(&self, folder: &Path) -> Result<PathBuf> {
        let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
        for (path, bytes) in &self.files {
            zip.start_file(format!("{ADDON}/{path}"), SimpleFileOptions::default())?;
            zip.write_all(bytes)?;
        }
        let path = folder.join(format!("aps-{VERSION}.zip"));
        files::replace(&path, zip.finish()?.get_ref())?;
        Ok(path)
    }
}
