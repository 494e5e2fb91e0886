//! Gives nodes names that last from one run to the next, and saves and loads with them.

use aps_core::{ActorId, AiKey, Name, Names, ObjectId, SaveError, SpaceId};
use godot::prelude::*;
use indexmap::IndexMap;
use rustc_hash::FxHashMap;

use super::Runtime;
use crate::glue::convert::{ToCore, as_class, object};
use crate::level::actors::lineage;
use crate::level::{is_present, present, space_of};

/// Marks a name as a `persistent_id`. Any other name is a node path, which starts with a slash.
const ID: &str = "id:";

/// The names of things as they are now.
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
            .filter(|(_, perceiver)| perceiver.node.is_instance_valid())
            .collect();
        perceivers.sort_by_key(|(key, _)| runtime.world.ai(*key).map(|ai| ai.serial()));
        let of_perceivers =
            perceivers.iter().map(|(_, perceiver)| (&perceiver.actor, perceiver.persistent_id()));
        let actors = holders(runtime.targets.persistent_ids().chain(of_perceivers));
        let ids =
            actors.iter().rev().filter_map(|(id, actor)| Some(((*actor)?, id.clone()))).collect();
        let root = runtime.tree.as_ref().and_then(|tree| tree.get_root()).map(Gd::upcast);
        let mut directory = Self { root, actors, ids, ais: Vec::new() };

        // An AI goes by its own id, or else by its actor's name. Several may share either.
        let mut counts = FxHashMap::<String, u32>::default();
        for (key, perceiver) in perceivers {
            let (actor, id) = (perceiver.actor.to_core(), perceiver.persistent_id());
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

/// Who holds each id. An actor on its way out keeps its id only until one that is staying has it.
fn holders<'a>(
    claims: impl Iterator<Item = (&'a Gd<Node3D>, &'a Name)>,
) -> IndexMap<Name, Option<ActorId>> {
    let mut holders = IndexMap::<Name, (bool, Option<ActorId>)>::new();
    for (actor, id) in claims.filter(|(actor, id)| !id.is_empty() && actor.is_instance_valid()) {
        let is_staying = is_present(actor)
            && !lineage(actor.clone().upcast()).any(|link| link.is_queued_for_deletion());
        let claim = (is_staying, Some(actor.to_core()));
        let holder = holders.entry(id.clone()).or_insert(claim);
        if is_staying && !holder.0 {
            *holder = claim;
        } else if is_staying == holder.0 && *holder != claim {
            holder.1 = None;
        }
    }
    holders.into_iter().map(|(id, (_, actor))| (id, actor)).collect()
}

impl Names for Directory {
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
        Some((
            node.to_core(),
            as_class::<Node3D>(&node)
                .filter(is_present)
                .map(|node| space_of(&node))
                .unwrap_or_default(),
        ))
    }

    fn ais(&self) -> Vec<(AiKey, String)> {
        self.ais.clone()
    }
}

impl Runtime {
    /// Saves one AI, or with `None` everything.
    pub fn save(&mut self, ai: Option<AiKey>) -> Result<Vec<u8>, SaveError> {
        let directory = self.directory();
        directory.warn_of_shared_ids();
        match ai {
            Some(key) => self.world.save_ai(key, &directory),
            None => self.world.save(&directory),
        }
    }

    /// Returns the nodes whose AIs were loaded, and the names that were skipped.
    pub fn load(
        &mut self,
        ai: Option<AiKey>,
        bytes: &[u8],
    ) -> Result<(Vec<Gd<Node3D>>, Vec<String>), SaveError> {
        let directory = self.directory();
        let loaded = match ai {
            Some(key) => self.world.load_ai(key, bytes, &directory)?,
            None => self.world.load(bytes, &directory)?,
        };
        self.resume_overlaps(&loaded.ais);
        let nodes =
            loaded.ais.iter().filter_map(|&key| Some(self.perceivers.get(key)?.node.clone()));
        Ok((nodes.collect(), loaded.missing))
    }

    fn directory(&mut self) -> Directory {
        self.join_main_loop();
        Directory::of(self)
    }
}
