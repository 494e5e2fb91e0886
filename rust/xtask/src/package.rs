//! The addon as users get it.

use std::collections::BTreeMap;
use std::io::{Cursor, Write};
use std::path::PathBuf;

use anyhow::Result;
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use crate::checkout::{self, ADDON, VERSION};
use crate::library::{self, Flavor};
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

    /// Compiles the optimised libraries and gathers the rest from the checkout.
    pub fn build() -> Result<Self> {
        let root = checkout::root();
        let addon = root.join(ADDON);
        let mut contents = BTreeMap::new();
        // The checkout's bin/ holds a development library.
        for path in files::list(&addon, |path| path == "bin" || path.ends_with(".DS_Store"))? {
            contents.insert(path.clone(), files::read(&addon.join(path))?);
        }
        for flavor in [Flavor::Editor, Flavor::Release] {
            let library = library::build(flavor)?;
            contents.insert(library.path, library.bytes);
        }
        contents.insert("LICENSE".into(), files::read(&root.join("LICENSE"))?);
        let notices = licenses::notices()?;
        contents.insert("THIRD_PARTY_LICENSES.txt".into(), notices.into());
        Ok(Self::new(contents))
    }

    /// Writes the zip and returns its path.
    pub fn write_to_dist(&self) -> Result<PathBuf> {
        let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
        for (path, bytes) in &self.files {
            zip.start_file(format!("{ADDON}/{path}"), SimpleFileOptions::default())?;
            zip.write_all(bytes)?;
        }
        let dist = checkout::root().join("dist");
        // A copy unzipped here must not become a second extension in this project.
        files::replace(&dist.join(".gdignore"), b"")?;
        let path = dist.join(format!("aps-{VERSION}.zip"));
        files::replace(&path, zip.finish()?.get_ref())?;
        eprintln!("Wrote {}", path.display());
        Ok(path)
    }
}
