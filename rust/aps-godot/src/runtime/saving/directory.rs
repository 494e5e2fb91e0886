//! Gives nodes their names in a save, and finds the nodes that a save names.

use std::cell::RefCell;

use aps_core::base::{ActorId, AiKey, Name, ObjectId, SpaceId};
use aps_core::model::ObjectNames;
use aps_core::save::Names;
use aps_core::world::World;
use godot::prelude::*;
use indexmap::IndexMap;
use rustc_hash::{FxHashMap, FxHashSet};

use super::aliases::{Alias, Aliases};
use super::paths::Paths;
use super::{SEPARATOR, parts_of};
use crate::glue::convert::ToCore;
use crate::glue::presence::present;
use crate::level::Targets;
use crate::level::nodes::SceneNode;
use crate::runtime::Runtime;
use crate::runtime::perceivers::Perceivers;

/// Marks a name as an actor's `persistent_id`.
const ID: &str = "id:";
/// Comes before the number of an actor's second AI, and of each later one.
const LATER_AI: &str = " (AI ";

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Purpose {
    Save,
    /// A load never uses a node that is queued for deletion.
    Load,
}

/// The names of things as they are now. Each is worked out when it is asked for, so that saving one AI
/// costs nothing for the others.
pub(super) struct Directory<'a> {
    purpose: Purpose,
    paths: Paths,
    aliases: Aliases,
    perceivers: &'a Perceivers,
    targets: &'a Targets,
    /// The holder of each `persistent_id` that has been asked about.
    holders: RefCell<IndexMap<Name, Holder>>,
    /// For a save of everything: each AI in order of arrival, and the names that they go by.
    arrivals: Vec<AiKey>,
    ais: RefCell<Vec<(AiKey, String)>>,
}

#[derive(Clone, Copy, PartialEq)]
enum Holder {
    Nobody,
    One(ActorId),
    Several,
}

impl<'a> Directory<'a> {
    /// Returns the directory for a save of one AI, or with `None` of everything, and the world.
    pub fn of(
        runtime: &'a mut Runtime,
        purpose: Purpose,
        ai: Option<AiKey>,
    ) -> (Self, &'a mut World) {
        runtime.join_main_loop();
        runtime.pair_guards();
        let Runtime { world, perceivers, level, tree, .. } = runtime;
        let root = tree.as_ref().and_then(|tree| tree.get_root()).map(Gd::upcast);
        let (paths, targets) = (Paths::new(root, ai.is_some()), &level.targets);
        let (aliases, holders, arrivals, ais) = Default::default();
        let mut directory =
            Self { purpose, paths, aliases, perceivers, targets, holders, arrivals, ais };
        if ai.is_none() {
            directory.aliases = Aliases::of(world);
            let alive = perceivers.iter().filter(|it| directory.counts(it.1.node()));
            directory.arrivals = alive.map(|it| it.0).collect();
            directory.arrivals.sort_by_key(|&key| world.ai(key).map(|ai| ai.serial()));
        }
        if ai.is_none() && purpose == Purpose::Save {
            directory.ais = directory.name_ais().into();
            targets.persistent_ids().for_each(|id| _ = directory.holder(id));
        }
        (directory, world)
    }

    fn counts(&self, node: &SceneNode) -> bool {
        node.is_alive() && (self.purpose == Purpose::Save || !node.is_being_deleted())
    }

    /// An AI goes by its own id, or else by its actor's name. Several AIs may share either.
    fn name_ais(&self) -> Vec<(AiKey, String)> {
        let mut counts = FxHashMap::<String, u32>::default();
        let name = |&key: &AiKey| {
            let perceiver = self.perceivers.get(key)?;
            let (actor, id) = (perceiver.actor().id(), &perceiver.settings().persistent_id);
            let own = (self.holder(id) == Holder::One(actor)).then(|| format!("{ID}{id}"));
            let name = own.or_else(|| self.name_of(actor))?;
            let count = *counts.entry(name.clone()).and_modify(|count| *count += 1).or_insert(1);
            Some((key, if count == 1 { name } else { format!("{name}{LATER_AI}{count})") }))
        };
        self.arrivals.iter().filter_map(name).collect()
    }

    /// Gives each AI the name of the saved AI that it stands for: the one with its id, or else the
    /// next one of the actor at its path.
    fn match_ais(&self, saved: &[&str]) -> Vec<(AiKey, String)> {
        let mut matched = self.name_ais();
        let is_saved: FxHashSet<_> = saved.iter().copied().collect();
        matched.retain(|(_, name)| name.starts_with(ID) && is_saved.contains(name.as_str()));
        let taken: FxHashSet<_> = matched.iter().map(|it| it.0).collect();
        let mut waiting = FxHashMap::<ActorId, Vec<AiKey>>::default();
        for &key in self.arrivals.iter().rev().filter(|key| !taken.contains(key)) {
            let actor = self.perceivers.get(key).map(|it| it.actor().id());
            actor.into_iter().for_each(|actor| waiting.entry(actor).or_default().push(key));
        }
        for &name in saved.iter().filter(|name| !name.starts_with(ID)) {
            let actor = self.find(name).or_else(|| self.find(name.rsplit_once(LATER_AI)?.0));
            let key = actor.and_then(|(actor, _)| waiting.get_mut(&actor)?.pop());
            matched.extend(key.map(|key| (key, name.into())));
        }
        matched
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
            let (staying, leaving): (Vec<_>, _) = actors
                .filter(|actor| self.counts(actor))
                .partition(|actor| actor.is_present() && !actor.is_being_deleted());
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

    pub fn warn_of_shared_ids(&self) {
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
        let by_id = ids.find(|id| self.holder(id) == Holder::One(object));
        by_id.map(|id| format!("{ID}{id}")).or_else(|| {
            let (node, alias) = (present::<Node>(object), self.aliases.surest(object));
            let path = node.as_ref().map(|node| node.get_path().to_string());
            if path.is_none() && !matches!(alias, Some(Alias::Id(_))) {
                return None;
            }
            let hints = node.map(|node| self.paths.hints_of(node));
            let parts = [path, hints, alias.map(Alias::to_string)];
            Some(parts.map(Option::unwrap_or_default).join(&SEPARATOR.to_string()))
        })
    }

    fn find(&self, name: &str) -> Option<(ObjectId, SpaceId)> {
        let object = match name.strip_prefix(ID).map(|id| self.holder(&id.into())) {
            Some(Holder::One(actor)) => actor,
            Some(_) => return None,
            None => {
                let at_path = self.paths.find(name).map(|node| node.to_core());
                let alias = Alias::parse(parts_of(name)[2]);
                alias.map_or(at_path, |alias| self.aliases.find(&alias, at_path))?
            }
        };
        Some((object, SceneNode::present(object).map(|node| node.space()).unwrap_or_default()))
    }

    fn object_in(&self, space: SpaceId) -> Option<ObjectId> {
        let mut actors =
            self.arrivals.iter().filter_map(|&key| Some(self.perceivers.get(key)?.actor()));
        actors.find(|actor| actor.is_present() && actor.space() == space).map(SceneNode::id)
    }
}

impl Names for Directory<'_> {
    fn ais(&self) -> Vec<(AiKey, String)> {
        self.ais.borrow().clone()
    }

    fn expect(&self, objects: &[String], ais: &[&str]) {
        let names = objects.iter().map(String::as_str).chain(ais.iter().copied());
        names.filter(|name| name.starts_with('/')).for_each(|name| self.paths.expect(name));
        self.ais.replace(self.match_ais(ais));
    }
}
