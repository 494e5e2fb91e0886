//! The nodes behind the core's targets. Each tick updates the core from these nodes.

use aps_core::base::{ActorId, Name, ObjectId, SpaceId};
use aps_core::glam::Vec3;
use aps_core::model::Stance;
use aps_core::scene::{Anatomy, Bone, TargetSettings};
use aps_core::world::World;
use godot::classes::character_body_2d::MotionMode;
use godot::classes::{CharacterBody2D, CharacterBody3D, SceneTree};
use godot::prelude::*;
use indexmap::IndexMap;
use rustc_hash::{FxBuildHasher, FxHashSet};

use super::pawns::Pawns;
use super::shapes::ShapeCache;
use crate::glue::convert::{ToCore, as_class, object};
use crate::glue::dimension::Dimension;
use crate::glue::direct::is_in_grounded_mode;
use crate::glue::engine::interned;
use crate::glue::input::{Checked, ErrorOnce, print_error};
use crate::glue::kinds::{Entries, check_length};
use crate::glue::multimap::MultiMap;
use crate::glue::{pixels, presence};
use crate::level::nodes::{SceneNode, is_character};
use crate::level::skeletons::Rigs;
use crate::resources::APSVisibilitySample;

pub const GROUP: &str = "aps_targets";

/// A copy of what the tick needs from an `APSTarget` that is in the tree.
pub struct TargetNode {
    pub node: SceneNode,
    pub is_behind_plain_node: bool,
    pub is_enabled: bool,
    pub persistent_id: Name,
    pub settings: TargetSettings,
    pub samples: Entries<APSVisibilitySample>,
}

/// Whether the core has an actor as a target.
#[derive(Clone, Copy, PartialEq)]
enum Presence {
    Absent,
    Present(SpaceId, Vec3),
    /// The actor was missing on the last tick, and may be moving to another parent.
    Wavering(SpaceId),
}

/// An actor that is perceivable, or that may become so again.
struct TargetEntry {
    actor: SceneNode,
    /// The actor's `APSTarget` nodes. The first enabled node is used.
    nodes: Vec<TargetNode>,
    /// Kept while the actor is out of the tree, so that saves can still name the actor.
    persistent_id: Name,
    is_registered: bool,
    is_grouped: bool,
    presence: Presence,
    /// The actor has just entered the tree or a world, and the walls around it may be new too.
    is_new: bool,
    /// Set if the actor is a `CharacterBody3D`.
    character: Option<Gd<CharacterBody3D>>,
    rigs: Rigs,
    bad_position: ErrorOnce,
    bad_samples: ErrorOnce,
    bad_stance: ErrorOnce,
}

#[derive(Default)]
pub struct Targets {
    by_persistent_id: MultiMap<Name, ActorId>,
    entries: IndexMap<ActorId, TargetEntry, FxBuildHasher>,
    /// Members of the group that cannot be targets, and have been named in an error.
    wrong_members: FxHashSet<ObjectId>,
}

impl Targets {
    /// Adds an `APSTarget`, or updates its settings.
    pub(super) fn mark(
        &mut self,
        actor: &SceneNode,
        target_node: TargetNode,
        has_just_entered: bool,
        (world, pawns): (&mut World, &mut Pawns),
    ) {
        presence::vouch_for(actor.id());
        let (entry, id) = (self.entry(actor), target_node.node.id());
        match entry.nodes.iter_mut().find(|other| other.node.id() == id) {
            Some(other) => *other = target_node,
            None => entry.nodes.push(target_node),
        }
        let ids = entry.nodes.iter().map(|it| &it.persistent_id);
        let new_id = ids.max().cloned().unwrap_or_default();
        let old_id = std::mem::replace(&mut entry.persistent_id, new_id.clone());
        entry.is_new |= has_just_entered;
        entry.arrive(world, pawns);
        self.by_persistent_id.rename(actor.id(), &old_id, &new_id);
    }

    /// Updates the settings of an `APSTarget` that has been added.
    pub fn set_settings(
        &mut self,
        actor: ActorId,
        node: ObjectId,
        settings: &TargetSettings,
        world: &mut World,
    ) {
        let Some(entry) = self.entries.get_mut(&actor) else { return };
        if let Some(target_node) = entry.nodes.iter_mut().find(|it| it.node.id() == node) {
            target_node.settings = settings.clone();
        }
        if let Some(in_use) = world.target_settings_mut(actor)
            && entry.target_node().is_some_and(|it| it.node.id() == node)
        {
            let TargetSettings { is_grounded, is_side_on, .. } = *in_use;
            *in_use = TargetSettings { is_grounded, is_side_on, ..settings.clone() };
        }
    }

    pub(super) fn set_registered(
        &mut self,
        actor: &SceneNode,
        is_registered: bool,
        (world, pawns): (&mut World, &mut Pawns),
    ) {
        let entry = self.entry(actor);
        entry.is_registered = is_registered;
        entry.arrive(world, pawns);
    }

    /// Adds and removes the core's targets. Returns each target's position, and the seconds that
    /// have passed for that target.
    pub(super) fn read(
        &mut self,
        tree: &Gd<SceneTree>,
        seconds: f32,
        (world, pawns): (&mut World, &mut Pawns),
    ) -> Vec<(ActorId, Dimension, Vec3, f32)> {
        self.read_group(tree);
        let is_paused = tree.is_paused();
        let mut moves = Vec::with_capacity(self.entries.len());
        self.entries.retain(|&id, entry| {
            match entry.arrive(world, pawns) {
                // A paused target has not slowed down: no time has passed for it.
                Some(position) if is_paused && !entry.actor.can_process() => {
                    moves.push((id, entry.actor.dimension(), position, 0.0))
                }
                Some(position) => moves.push((id, entry.actor.dimension(), position, seconds)),
                None => entry.leave(world, pawns),
            }
            let is_wanted = !entry.nodes.is_empty() || entry.is_registered || entry.is_grouped;
            let is_kept = matches!(entry.presence, Presence::Present(..))
                || (entry.actor.is_alive()
                    && (is_wanted
                        || !entry.persistent_id.is_empty()
                        || entry.presence != Presence::Absent));
            if !is_kept {
                self.by_persistent_id.remove(&entry.persistent_id, &id);
            }
            is_kept
        });
        moves
    }

    /// Stores what an actor's `get_aps_stance` returned.
    pub fn set_stance(
        &mut self,
        actor: ActorId,
        stance: Checked<Option<Stance>>,
        world: &mut World,
    ) {
        if let (Some(entry), Some(settings)) =
            (self.entries.get_mut(&actor), world.target_settings_mut(actor))
        {
            settings.stance = entry.bad_stance.check(|| "get_aps_stance".into(), stance).flatten();
        }
    }

    pub fn unmark(&mut self, actor: ActorId, node: ObjectId) {
        if let Some(entry) = self.entries.get_mut(&actor) {
            entry.nodes.retain(|target_node| target_node.node.id() != node);
        }
    }

    /// The actors whose stance comes from their `get_aps_stance` method.
    pub fn with_stance_method(&self, method: &StringName) -> impl Iterator<Item = SceneNode> {
        let present =
            self.entries.values().filter(|entry| matches!(entry.presence, Presence::Present(..)));
        present
            .filter(|entry| {
                entry.target_node().is_none_or(|target_node| target_node.settings.stance.is_none())
            })
            .filter(|entry| entry.actor.is_present() && entry.actor.has_method(method))
            .map(|entry| entry.actor.clone())
    }

    /// Whether a disabled `APSTarget` hides this actor from every AI.
    pub fn is_switched_off(&self, actor: ActorId) -> bool {
        self.entries
            .get(&actor)
            .is_some_and(|entry| !entry.nodes.is_empty() && entry.target_node().is_none())
    }

    /// Whether the actor is a clue or a door with a `place_tag`, and not the body of a character.
    pub(super) fn is_prop(&self, actor: ActorId) -> bool {
        self.entries.get(&actor).is_some_and(|entry| {
            entry.target_node().is_some_and(|target_node| target_node.settings.is_place())
                && entry.actor.is_present()
                && !is_character(&entry.actor.to_node())
        })
    }

    pub fn persistent_ids(&self) -> impl Iterator<Item = &Name> {
        self.by_persistent_id.keys()
    }

    pub fn persistent_id_of(&self, actor: ActorId) -> Option<&Name> {
        self.entries.get(&actor).map(|entry| &entry.persistent_id)
    }

    /// The actors with this `persistent_id` that are alive.
    pub fn with_persistent_id(&self, id: &Name) -> impl Iterator<Item = SceneNode> {
        let entries = self.by_persistent_id.get(id).iter().filter_map(|it| self.entries.get(it));
        entries.filter(|it| it.actor.is_alive()).map(|entry| entry.actor.clone())
    }

    pub(super) fn is_perceivable(&self, actor: ActorId) -> bool {
        self.entries.get(&actor).is_some_and(|entry| entry.presence != Presence::Absent)
    }

    /// The world of the first target in a dimension.
    pub fn first_space(&self, dimension: Dimension) -> Option<SpaceId> {
        self.entries
            .values()
            .find(|entry| entry.actor.dimension() == dimension && entry.actor.is_present())
            .map(|entry| entry.actor.space())
    }

    /// The first target in a world that is no clue or body.
    pub(super) fn first_character_in(&self, space: SpaceId) -> Option<ActorId> {
        let is_there = |it: &&TargetEntry| {
            matches!(it.presence, Presence::Present(own, _) if own == space)
                && it.target_node().is_none_or(|node| !node.settings.is_place())
        };
        self.entries.values().find(is_there).map(|it| it.actor.id())
    }

    /// A skeleton has entered the tree, or is leaving it.
    pub(super) fn skeleton_changed(&mut self, skeleton: &Gd<Node>) {
        for node in crate::level::nodes::lineage(skeleton.clone()) {
            if let Some(entry) = self.entries.get_mut(&node.to_core()) {
                entry.rigs = Rigs::default();
            }
        }
    }

    pub(super) fn anatomy(&mut self, actor: ActorId, cache: &mut ShapeCache) -> Option<Anatomy> {
        let entry = self.entries.get_mut(&actor).filter(|entry| entry.actor.is_present())?;
        let target_node = entry.nodes.iter().find(|target_node| target_node.is_enabled);
        let anchor = match target_node {
            Some(target_node) => {
                target_node.node.placement(&entry.actor, target_node.is_behind_plain_node)
            }
            None => entry.actor.transform(),
        };
        let samples =
            target_node.filter(|target_node| !target_node.samples.is_empty()).map(|target_node| {
                let length = check_length::<APSVisibilitySample>(target_node.samples.len());
                entry.bad_samples.check(
                    || entry.actor.dimension().name("APSTarget.visibility_samples").to_string(),
                    length,
                );
                APSVisibilitySample::read_all(&target_node.samples)
            });
        let is_thing =
            target_node.is_some_and(|it| it.settings.is_place() && it.samples.is_empty());
        let shapes = cache.target_shapes(&entry.actor, anchor, is_thing);
        anchor.is_finite().then(|| Anatomy {
            anchor,
            shapes,
            are_shapes_off: cache.are_shapes_off(actor),
            samples: samples.unwrap_or_default(),
            has_skeleton: matches!(&entry.actor, SceneNode::Three(actor) if entry.rigs.choose(actor).is_some()),
        })
    }

    pub(super) fn bone(&mut self, actor: ActorId, bone: Bone) -> Option<Vec3> {
        let entry = self.entries.get_mut(&actor).filter(|entry| entry.actor.is_present())?;
        entry.rigs.position_of(bone)
    }

    fn entry(&mut self, actor: &SceneNode) -> &mut TargetEntry {
        self.entries.entry(actor.id()).or_insert_with(|| TargetEntry {
            actor: actor.clone(),
            nodes: Vec::new(),
            persistent_id: Name::default(),
            is_registered: false,
            is_grouped: false,
            presence: Presence::Absent,
            is_new: true,
            character: as_class(&actor.to_node()),
            rigs: Rigs::default(),
            bad_position: ErrorOnce::default(),
            bad_samples: ErrorOnce::default(),
            bad_stance: ErrorOnce::default(),
        })
    }

    /// Joining a group sends no signal, so the group is read on every tick.
    fn read_group(&mut self, tree: &Gd<SceneTree>) {
        self.entries.values_mut().for_each(|entry| entry.is_grouped = false);
        let already_named = std::mem::take(&mut self.wrong_members);
        let group = interned(GROUP);
        if !tree.has_group(&group) {
            return;
        }
        for node in tree.get_nodes_in_group(&group).iter_shared() {
            if let Some(actor) = SceneNode::of(&node) {
                self.entry(&actor).is_grouped = true;
            } else if self.wrong_members.insert(node.to_core())
                && !already_named.contains(&node.to_core())
            {
                print_error(
                    GROUP,
                    &format!(
                        "{} is in this group, but only a Node3D or a Node2D can be perceived",
                        node.get_path()
                    ),
                );
            }
        }
    }
}

impl TargetEntry {
    fn target_node(&self) -> Option<&TargetNode> {
        self.nodes.iter().find(|target_node| target_node.is_enabled)
    }

    /// If the actor is perceivable now, makes sure that the core has it, and returns its position.
    fn arrive(&mut self, world: &mut World, pawns: &mut Pawns) -> Option<Vec3> {
        let is_bare = self.nodes.is_empty() && (self.is_registered || self.is_grouped);
        if !(is_bare || self.target_node().is_some()) || !self.actor.is_present() {
            return None;
        }

        let (id, place) = (self.actor.id(), self.actor.place("a target"));
        let (position, space) =
            self.bad_position.check(|| self.actor.get_path().to_string(), place)?;

        match std::mem::replace(&mut self.presence, Presence::Present(space, position)) {
            Presence::Absent => pawns.add(id),
            Presence::Present(old, _) | Presence::Wavering(old) => self.is_new |= old != space,
        }
        if std::mem::take(&mut self.is_new) {
            world.enter_target(id, space, position);
        }
        let is_side_on = space.is_flat() && pixels::is_side_on();
        let is_grounded = match is_side_on {
            true => object::<CharacterBody2D>(id)
                .is_some_and(|it| it.get_motion_mode() == MotionMode::GROUNDED),
            false => self.character.as_ref().is_some_and(is_in_grounded_mode),
        };
        *world.target_settings_mut(id)? = match self.target_node() {
            Some(target_node) => {
                TargetSettings { is_grounded, is_side_on, ..target_node.settings.clone() }
            }
            None => {
                TargetSettings { is_bare, is_grounded, is_side_on, ..TargetSettings::default() }
            }
        };
        Some(position)
    }

    /// Removes the actor from the core once the actor is freed, or has been missing for a whole
    /// tick.
    fn leave(&mut self, world: &mut World, pawns: &mut Pawns) {
        let id = self.actor.id();
        self.is_new = true;
        self.presence = match self.presence {
            Presence::Absent => return,
            Presence::Present(space, position) if self.actor.is_alive() => {
                world.enter_target(id, space, position);
                Presence::Wavering(space)
            }
            Presence::Present(..) | Presence::Wavering(_) => {
                world.remove_actor(id);
                pawns.remove(id);
                Presence::Absent
            }
        };
    }
}
