//! The nodes behind the core's targets. Each tick brings the core in line with them.

use aps_core::glam::Vec3;
use aps_core::{ActorId, Anatomy, Bone, Name, ObjectId, SpaceId, Stance, TargetSettings, World};
use godot::classes::{CharacterBody3D, SceneTree};
use godot::prelude::*;
use indexmap::IndexMap;
use rustc_hash::{FxBuildHasher, FxHashSet};

use super::Runtime;
use crate::api::APSVisibilitySample;
use crate::glue::convert::{ToCore, as_class};
use crate::glue::direct::is_in_grounded_mode;
use crate::glue::input::{self, Checked, Complaint, complain};
use crate::glue::kinds::{Entries, check_length};
use crate::glue::presence;
use crate::level::actors::{is_character, placement};
use crate::level::pawns::Pawns;
use crate::level::rig::Rigs;
use crate::level::shapes::Ruler;
use crate::level::{is_present, space_of};

const GROUP: &str = "aps_targets";

/// A copy of what the tick needs from an `APSTarget` that is in the tree.
pub struct Marker {
    pub node: Gd<Node3D>,
    pub is_adrift: bool,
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
    /// It was missing on the last tick, and may be on its way to another parent.
    Wavering(SpaceId),
}

/// An actor that is perceivable, or that may become so again.
struct Entry {
    actor: Gd<Node3D>,
    /// The first enabled one counts.
    markers: Vec<Marker>,
    /// Kept while it is out of the tree, so that saves can still name it.
    persistent_id: Name,
    is_registered: bool,
    is_grouped: bool,
    presence: Presence,
    /// Its walls may have just entered the tree with it.
    is_new: bool,
    /// Set if the actor is one.
    character: Option<Gd<CharacterBody3D>>,
    rigs: Rigs,
    bad_position: Complaint,
    bad_samples: Complaint,
    bad_stance: Complaint,
}

#[derive(Default)]
pub struct Targets {
    entries: IndexMap<ActorId, Entry, FxBuildHasher>,
    /// Members of the group that cannot be targets, and have been named in an error.
    misfits: FxHashSet<ObjectId>,
}

impl Runtime {
    /// Adds an `APSTarget`, or takes its new settings.
    pub fn mark(&mut self, actor: &Gd<Node3D>, marker: Marker, has_just_entered: bool) {
        self.join_main_loop();
        presence::vouch_for(actor.to_core());
        let entry = self.targets.entry(actor);
        match entry.markers.iter_mut().find(|other| other.node.to_core() == marker.node.to_core()) {
            Some(other) => *other = marker,
            None => entry.markers.push(marker),
        }
        let ids = entry.markers.iter().map(|marker| &marker.persistent_id);
        entry.persistent_id = ids.max().cloned().unwrap_or_default();
        entry.is_new |= has_just_entered;
        entry.arrive(&mut self.world, &mut self.pawns);
    }

    pub fn set_registered(&mut self, actor: &Gd<Node3D>, is_registered: bool) {
        self.join_main_loop();
        let entry = self.targets.entry(actor);
        entry.is_registered = is_registered;
        entry.arrive(&mut self.world, &mut self.pawns);
    }

    pub(super) fn read_targets(&mut self, tree: &Gd<SceneTree>, seconds: f32) {
        self.targets.read_group(tree);
        let is_paused = tree.is_paused();
        let mut moves = Vec::with_capacity(self.targets.entries.len());
        self.targets.entries.retain(|&id, entry| {
            match entry.arrive(&mut self.world, &mut self.pawns) {
                // A paused target has not slowed down: no time has passed for it.
                Some(position) if is_paused && !entry.actor.can_process() => {
                    moves.push((id, position, 0.0))
                }
                Some(position) => moves.push((id, position, seconds)),
                None => entry.leave(&mut self.world, &mut self.pawns),
            }
            let is_wanted = !entry.markers.is_empty() || entry.is_registered || entry.is_grouped;
            entry.actor.is_instance_valid()
                && (is_wanted
                    || !entry.persistent_id.is_empty()
                    || entry.presence != Presence::Absent)
        });
        for (id, position, seconds) in moves {
            let floor = self.floor_under(id, position);
            self.world.move_target(id, position, floor, seconds);
        }
    }

    /// Takes what an actor's `get_aps_stance` returned.
    pub(super) fn set_asked_stance(&mut self, actor: ActorId, stance: Checked<Option<Stance>>) {
        let (Some(entry), Some(settings)) =
            (self.targets.entries.get_mut(&actor), self.world.target_settings_mut(actor))
        else {
            return;
        };
        settings.stance = entry.bad_stance.check(|| "get_aps_stance".into(), stance).flatten();
    }
}

impl Targets {
    pub fn unmark(&mut self, actor: ActorId, node: ObjectId) {
        if let Some(entry) = self.entries.get_mut(&actor) {
            entry.markers.retain(|marker| marker.node.to_core() != node);
        }
    }

    /// The actors whose stance is theirs to say.
    pub(super) fn with_automatic_stance(&self) -> impl Iterator<Item = &Gd<Node3D>> {
        let present =
            self.entries.values().filter(|entry| matches!(entry.presence, Presence::Present(..)));
        present
            .filter(|entry| entry.marker().is_none_or(|marker| marker.settings.stance.is_none()))
            .map(|entry| &entry.actor)
    }

    /// Whether an `APSTarget` that is switched off hides this actor from everyone.
    pub fn is_switched_off(&self, actor: ActorId) -> bool {
        self.entries
            .get(&actor)
            .is_some_and(|entry| !entry.markers.is_empty() && entry.marker().is_none())
    }

    /// Whether the actor is a clue or a door with a `place_tag`, and not the body of a character.
    pub(super) fn is_prop(&self, actor: ActorId) -> bool {
        self.entries.get(&actor).is_some_and(|entry| {
            entry.marker().is_some_and(|marker| !marker.settings.place_tag.is_empty())
                && is_present(&entry.actor)
                && !is_character(&entry.actor)
        })
    }

    pub(super) fn persistent_ids(&self) -> impl Iterator<Item = (&Gd<Node3D>, &Name)> {
        self.entries.values().map(|entry| (&entry.actor, &entry.persistent_id))
    }

    pub(super) fn is_perceivable(&self, actor: ActorId) -> bool {
        self.entries.get(&actor).is_some_and(|entry| entry.presence != Presence::Absent)
    }

    /// The world of the first target.
    pub(super) fn first_space(&self) -> Option<SpaceId> {
        self.entries
            .values()
            .find(|entry| is_present(&entry.actor))
            .map(|entry| space_of(&entry.actor))
    }

    /// A skeleton has entered the tree, or is leaving it.
    pub(super) fn skeleton_changed(&mut self, skeleton: &Gd<Node>) {
        for node in std::iter::successors(Some(skeleton.clone()), |node| node.get_parent()) {
            if let Some(entry) = self.entries.get_mut(&node.to_core()) {
                entry.rigs = Rigs::default();
            }
        }
    }

    pub(super) fn anatomy(&mut self, actor: ActorId, ruler: &mut Ruler) -> Option<Anatomy> {
        let entry = self.entries.get_mut(&actor).filter(|entry| is_present(&entry.actor))?;
        let marker = entry.markers.iter().find(|marker| marker.is_enabled);
        let anchor = match marker {
            Some(marker) => placement(&marker.node, &entry.actor, marker.is_adrift).to_core(),
            None => entry.actor.get_global_transform().to_core(),
        };
        let samples = marker.filter(|marker| !marker.samples.is_empty()).map(|marker| {
            let length = check_length::<APSVisibilitySample>(marker.samples.len());
            entry.bad_samples.check(|| "APSTarget.visibility_samples".into(), length);
            APSVisibilitySample::read_all(&marker.samples)
        });
        let shapes = ruler.own_shapes(&entry.actor, anchor.translation.into());
        anchor.is_finite().then(|| Anatomy {
            anchor,
            shapes,
            are_shapes_off: ruler.are_shapes_off(actor),
            samples: samples.unwrap_or_default(),
            has_skeleton: entry.rigs.choose(&entry.actor).is_some(),
        })
    }

    pub(super) fn bone(&mut self, actor: ActorId, bone: Bone) -> Option<Vec3> {
        let entry = self.entries.get_mut(&actor).filter(|entry| is_present(&entry.actor))?;
        entry.rigs.position_of(bone)
    }

    fn entry(&mut self, actor: &Gd<Node3D>) -> &mut Entry {
        self.entries.entry(actor.to_core()).or_insert_with(|| Entry {
            actor: actor.clone(),
            markers: Vec::new(),
            persistent_id: Name::default(),
            is_registered: false,
            is_grouped: false,
            presence: Presence::Absent,
            is_new: true,
            character: as_class(actor),
            rigs: Rigs::default(),
            bad_position: Complaint::default(),
            bad_samples: Complaint::default(),
            bad_stance: Complaint::default(),
        })
    }

    /// Joining a group sends no signal, so it is read on every tick.
    fn read_group(&mut self, tree: &Gd<SceneTree>) {
        self.entries.values_mut().for_each(|entry| entry.is_grouped = false);
        let known_misfits = std::mem::take(&mut self.misfits);
        for node in tree.get_nodes_in_group(GROUP).iter_shared() {
            if let Some(actor) = as_class::<Node3D>(&node) {
                self.entry(&actor).is_grouped = true;
            } else if self.misfits.insert(node.to_core())
                && !known_misfits.contains(&node.to_core())
            {
                complain(
                    GROUP,
                    &format!(
                        "{} is in this group, but only a Node3D can be perceived",
                        node.get_path()
                    ),
                );
            }
        }
    }
}

impl Entry {
    fn marker(&self) -> Option<&Marker> {
        self.markers.iter().find(|marker| marker.is_enabled)
    }

    /// Makes sure that the core has it, if it is perceivable now, and says where it is.
    fn arrive(&mut self, world: &mut World, pawns: &mut Pawns) -> Option<Vec3> {
        let is_bare = self.markers.is_empty() && (self.is_registered || self.is_grouped);
        if !(is_bare || self.marker().is_some()) || !is_present(&self.actor) {
            return None;
        }

        let position = input::position_of("a target", &self.actor);
        let position = self.bad_position.check(|| self.actor.get_path().to_string(), position)?;
        let (id, space) = (self.actor.to_core(), space_of(&self.actor));

        match std::mem::replace(&mut self.presence, Presence::Present(space, position)) {
            Presence::Absent => pawns.add(id),
            Presence::Present(old, _) | Presence::Wavering(old) => self.is_new |= old != space,
        }
        if std::mem::take(&mut self.is_new) {
            world.enter_target(id, space, position);
        }
        let is_grounded = self.character.as_ref().is_some_and(is_in_grounded_mode);
        *world.target_settings_mut(id)? = match self.marker() {
            Some(marker) => TargetSettings { is_grounded, ..marker.settings.clone() },
            None => TargetSettings { is_bare, is_grounded, ..TargetSettings::default() },
        };
        Some(position)
    }

    /// Takes it from the core once it is freed, or has been missing for a whole tick.
    fn leave(&mut self, world: &mut World, pawns: &mut Pawns) {
        let id = self.actor.to_core();
        self.is_new = true;
        self.presence = match self.presence {
            Presence::Absent => return,
            Presence::Present(space, position) if self.actor.is_instance_valid() => {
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
