//! Saves and loads, with names for nodes that stay the same from one run to the next.

use std::cell::RefCell;

use aps_core::base::{ActorId, AiKey, Name, ObjectId, SpaceId};
use aps_core::model::ObjectNames;
use aps_core::save::{Names, SaveError};
use aps_core::world::World;
use godot::prelude::*;
use indexmap::IndexMap;
use rustc_hash::FxHashMap;

use super::Runtime;
use super::perceivers::Perceivers;
use crate::glue::convert::ToCore;
use crate::glue::presence::present;
use crate::level::Targets;
use crate::scene::{SceneNode, lineage};

/// Marks a name as a `persistent_id`. Any other name is a node path, which starts with a slash.
const ID: &str = "id:";

/// The names of things as they are now. Each is worked out when it is asked for, so that saving one AI
/// costs nothing for the others.
struct Directory<'a> {
    root: Option<Gd<Node>>,
    perceivers: &'a Perceivers,
    targets: &'a Targets,
    /// The holder of each `persistent_id` that has been asked about.
    holders: RefCell<IndexMap<Name, Holder>>,
    ais: Vec<(AiKey, String)>,
}

#[derive(Clone, Copy, PartialEq)]
enum Holder {
    Nobody,
    One(ActorId),
    Several,
}

impl<'a> Directory<'a> {
    /// Returns the directory for a save of one AI, or with `None` of everything, and the world.
    fn of(runtime: &'a mut Runtime, ai: Option<AiKey>) -> (Self, &'a mut World) {
        runtime.join_main_loop();
        let Runtime { world, perceivers, level, tree, .. } = runtime;
        let root = tree.as_ref().and_then(|tree| tree.get_root()).map(Gd::upcast);
        let (targets, holders) = (&level.targets, RefCell::default());
        let mut directory = Self { root, perceivers, targets, holders, ais: Vec::new() };
        if ai.is_none() {
            directory.name_ais(world);
            targets.persistent_ids().for_each(|id| _ = directory.holder(id));
        }
        (directory, world)
    }

    /// An AI goes by its own id, or else by its actor's name. Several AIs may share either.
    fn name_ais(&mut self, world: &World) {
        let mut alive: Vec<_> =
            self.perceivers.iter().filter(|it| it.1.node().is_alive()).collect();
        alive.sort_by_key(|(key, _)| world.ai(*key).map(|ai| ai.serial()));
        let mut counts = FxHashMap::<String, u32>::default();
        for (key, perceiver) in alive {
            let (actor, id) = (perceiver.actor().id(), &perceiver.settings().persistent_id);
            let own = (self.holder(id) == Holder::One(actor)).then(|| format!("{ID}{id}"));
            let Some(name) = own.or_else(|| self.name_of(actor)) else { continue };
            let count = *counts.entry(name.clone()).and_modify(|count| *count += 1).or_insert(1);
            self.ais.push((key, if count == 1 { name } else { format!("{name} (AI {count})") }));
        }
    }

    /// An actor that is leaving the tree keeps its id only until an actor that is staying has it.
    fn holder(&self, id: &Name) -> Holder {
        let find = || {
            let perceivers = self
                .perceivers
                .with_persistent_id(id)
                .filter(|it| it.node().is_alive() && it.actor().is_alive());
            let actors =
                self.targets.with_persistent_id(id).chain(perceivers.map(|it| it.actor().clone()));
            let (staying, leaving): (Vec<_>, _) = actors.partition(|actor| {
                actor.is_present()
                    && !lineage(actor.to_node()).any(|it| it.is_queued_for_deletion())
            });
            match if staying.is_empty() { leaving } else { staying }.split_first() {
                None => Holder::Nobody,
                Some((first, rest)) if rest.iter().all(|it| it.id() == first.id()) => {
                    Holder::One(first.id())
                }
                Some(_) => Holder::Several,
            }
        };
        *self.holders.borrow_mut().entry(id.clone()).or_insert_with(find)
    }

    fn warn_of_shared_ids(&self) {
        if let Some((id, _)) = self.holders.borrow().iter().find(|it| *it.1 == Holder::Several) {
            godot_warn!(
                "save_state: several actors have the persistent_id \"{id}\", so they are saved by node path; give each its own."
            );
        }
    }
}

impl ObjectNames for Directory<'_> {
    fn name_of(&self, object: ObjectId) -> Option<String> {
        let of_ais = self.perceivers.of_actor(object).map(|it| &it.settings().persistent_id);
        let mut ids = self.targets.persistent_id_of(object).into_iter().chain(of_ais);
        let path = || present::<Node>(object).map(|node| node.get_path().to_string());
        ids.find(|id| self.holder(id) == Holder::One(object))
            .map(|id| format!("{ID}{id}"))
            .or_else(path)
    }

    fn find(&self, name: &str) -> Option<(ObjectId, SpaceId)> {
        let object = match name.strip_prefix(ID).map(|id| self.holder(&id.into())) {
            Some(Holder::One(actor)) => actor,
            None if name.starts_with("/root") && !name.contains([':', '\0']) => {
                self.root.as_ref()?.get_node_or_null(name)?.to_core()
            }
            _ => return None,
        };
        Some((object, SceneNode::present(object).map(|node| node.space()).unwrap_or_default()))
    }
}

impl Names for Directory<'_> {
    fn ais(&self) -> Vec<(AiKey, String)> {
        self.ais.clone()
    }
}

/// Saves one AI, or with `None` everything.
pub fn save(runtime: &mut Runtime, ai: Option<AiKey>) -> Result<Vec<u8>, SaveError> {
    let (directory, world) = Directory::of(runtime, ai);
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
    let (directory, world) = Directory::of(runtime, ai);
    let loaded = match ai {
        Some(key) => world.load_ai(key, bytes, &directory)?,
        None => world.load(bytes, &directory)?,
    };
    let nodes = loaded.ais.iter().filter_map(|&key| {
        Some(directory.perceivers.get(key)?.node()).filter(|it| it.is_alive()).cloned()
    });
    Ok((nodes.collect(), loaded.missing))
}
