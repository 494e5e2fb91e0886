//! Saves and loads, with names for nodes that stay the same from one run to the next.

use aps_core::base::{ActorId, AiKey, Name, ObjectId, SpaceId};
use aps_core::model::ObjectNames;
use aps_core::save::{Names, SaveError};
use godot::prelude::*;
use indexmap::IndexMap;
use rustc_hash::FxHashMap;

use super::Runtime;
use crate::glue::convert::{ToCore, object};
use crate::glue::presence::present;
use crate::scene3d::{SceneNode, lineage};

/// Marks a name as a `persistent_id`. Any other name is a node path, which starts with a slash.
const ID: &str = "id:";

/// The current name in a save of each actor and AI.
struct Directory {
    root: Option<Gd<Node>>,
    /// Each `persistent_id` with its actor, or `None` if several actors have it.
    actors: IndexMap<Name, Option<ActorId>>,
    ids: FxHashMap<ActorId, Name>,
    ais: Vec<(AiKey, String)>,
}

impl Directory {
    fn of(runtime: &Runtime) -> Self {
        let mut perceivers: Vec<_> = runtime
            .perceivers
            .iter()
            .filter(|(_, perceiver)| perceiver.node().is_alive())
            .collect();
        perceivers.sort_by_key(|(key, _)| runtime.world.ai(*key).map(|ai| ai.serial()));
        let of_perceivers =
            perceivers.iter().map(|(_, it)| (it.actor(), &it.settings().persistent_id));
        let of_perceivers = of_perceivers.filter(|(actor, id)| !id.is_empty() && actor.is_alive());
        let of_perceivers = of_perceivers.map(|(actor, id)| (actor.clone(), id));
        let actors = holders(runtime.level.targets.persistent_ids().chain(of_perceivers));
        let ids =
            actors.iter().rev().filter_map(|(id, actor)| Some(((*actor)?, id.clone()))).collect();
        let root = runtime.tree.as_ref().and_then(|tree| tree.get_root()).map(Gd::upcast);
        let mut directory = Self { root, actors, ids, ais: Vec::new() };

        // An AI's name is its own `persistent_id`, or else its actor's name. Duplicates get a
        // number.
        let mut counts = FxHashMap::<String, u32>::default();
        for (key, perceiver) in perceivers {
            let (actor, id) = (perceiver.actor().id(), &perceiver.settings().persistent_id);
            let own = (directory.actors.get(id) == Some(&Some(actor))).then(|| format!("{ID}{id}"));
            let Some(name) = own.or_else(|| directory.name_of(actor)) else { continue };
            let count = *counts.entry(name.clone()).and_modify(|count| *count += 1).or_insert(1);
            directory
                .ais
                .push((key, if count == 1 { name } else { format!("{name} (AI {count})") }));
        }
        directory
    }

    fn warn_of_shared_ids(&self) {
        if let Some((id, _)) = self.actors.iter().find(|(_, actor)| actor.is_none()) {
            godot_warn!(
                "save_state: several actors have the persistent_id \"{id}\", so they are saved by node path; give each its own."
            );
        }
    }
}

/// The actor that has each id. An actor that is leaving the tree loses its id to an actor that
/// stays.
fn holders<'a>(
    claims: impl Iterator<Item = (SceneNode, &'a Name)>,
) -> IndexMap<Name, Option<ActorId>> {
    let mut holders = IndexMap::<Name, (bool, Option<ActorId>)>::new();
    for (actor, id) in claims {
        let is_staying = actor.is_present()
            && !lineage(actor.to_node()).any(|link| link.is_queued_for_deletion());
        let claim = (is_staying, Some(actor.id()));
        let holder = holders.entry(id.clone()).or_insert(claim);
        if is_staying && !holder.0 {
            *holder = claim;
        } else if is_staying == holder.0 && *holder != claim {
            holder.1 = None;
        }
    }
    holders.into_iter().map(|(id, (_, actor))| (id, actor)).collect()
}

impl ObjectNames for Directory {
    fn name_of(&self, id: ObjectId) -> Option<String> {
        let path = || present::<Node>(id).map(|node| node.get_path().to_string());
        self.ids.get(&id).map(|name| format!("{ID}{name}")).or_else(path)
    }

    fn find(&self, name: &str) -> Option<(ObjectId, SpaceId)> {
        let node = match name.strip_prefix(ID) {
            Some(id) => object::<Node>((*self.actors.get(id)?)?)?,
            None if name.starts_with("/root") && !name.contains([':', '\0']) => {
                self.root.as_ref()?.get_node_or_null(name)?
            }
            None => return None,
        };
        let space = SceneNode::present(node.to_core()).map(|node| node.space());
        Some((node.to_core(), space.unwrap_or_default()))
    }
}

impl Names for Directory {
    fn ais(&self) -> Vec<(AiKey, String)> {
        self.ais.clone()
    }
}

/// Saves one AI, or with `None` everything.
pub fn save(runtime: &mut Runtime, ai: Option<AiKey>) -> Result<Vec<u8>, SaveError> {
    let directory = directory(runtime);
    directory.warn_of_shared_ids();
    match ai {
        Some(key) => runtime.world.save_ai(key, &directory),
        None => runtime.world.save(&directory),
    }
}

/// Returns the nodes whose AIs were loaded, and the names that were skipped.
pub fn load(
    runtime: &mut Runtime,
    ai: Option<AiKey>,
    bytes: &[u8],
) -> Result<(Vec<SceneNode>, Vec<String>), SaveError> {
    let directory = directory(runtime);
    let loaded = match ai {
        Some(key) => runtime.world.load_ai(key, bytes, &directory)?,
        None => runtime.world.load(bytes, &directory)?,
    };

    let nodes =
        loaded.ais.iter().filter_map(|&key| Some(runtime.perceivers.get(key)?.node().clone()));
    Ok((nodes.collect(), loaded.missing))
}

fn directory(runtime: &mut Runtime) -> Directory {
    runtime.join_main_loop();
    Directory::of(runtime)
}
