//! Saves and loads, with names for nodes that stay the same from one run to the next.
//!
//! An actor with a `persistent_id` is named `id:` and that id. Any other name has up to three parts,
//! with a `"` between them, which no node's name can hold: a node path, what tells the nodes on that
//! path apart once they are renamed (`paths`), and what else a squad, a search or a hiding spot can
//! be known by (`aliases`).

mod aliases;
mod directory;
mod paths;

use aps_core::base::AiKey;
use aps_core::save::SaveError;
use directory::{Directory, Purpose};

use super::Runtime;
use crate::level::nodes::SceneNode;

const SEPARATOR: char = '"';

/// Saves one AI, or with `None` everything.
pub fn save(runtime: &mut Runtime, ai: Option<AiKey>) -> Result<Vec<u8>, SaveError> {
    runtime.apply_squad_edits();
    let (directory, world) = Directory::of(runtime, Purpose::Save, ai);
    let bytes = match ai {
        Some(key) => world.save_ai(key, &directory),
        None => world.save(&directory),
    };
    directory.warn_of_shared_ids();
    bytes
}

/// Returns the nodes whose AIs were loaded, and the names that were skipped.
pub fn load(
    runtime: &mut Runtime,
    ai: Option<AiKey>,
    bytes: &[u8],
) -> Result<(Vec<SceneNode>, Vec<String>), SaveError> {
    runtime.apply_squad_edits();
    let (directory, world) = Directory::of(runtime, Purpose::Load, ai);
    let loaded = match ai {
        Some(key) => world.load_ai(key, bytes, &directory)?,
        None => world.load(bytes, &directory)?,
    };
    if ai.is_none() {
        runtime.level.contacts.note_load();
    }
    let nodes = loaded.ais.iter().filter_map(|&key| Some(runtime.perceivers.get(key)?.node()));
    let staying = nodes.filter(|node| node.is_alive() && !node.is_being_deleted());
    Ok((staying.cloned().collect(), loaded.missing.iter().map(|it| readable(it).into()).collect()))
}

/// The part of a name that a user would know.
fn readable(name: &str) -> &str {
    let [path, _, alias] = parts_of(name);
    if name.starts_with('/') {
        path
    } else if path.is_empty() {
        alias
    } else {
        name
    }
}

/// A name's path, its hints and its alias, of which any may be empty.
fn parts_of(name: &str) -> [&str; 3] {
    let mut parts = name.splitn(3, SEPARATOR);
    [(); 3].map(|()| parts.next().unwrap_or_default())
}
