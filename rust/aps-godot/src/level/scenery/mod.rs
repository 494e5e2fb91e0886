//! Keeps a list of each world's scenery, to know which layers its walls are on, whether any has
//! one-sided faces, which of it has moved, and when a level has ended.

mod piece;
mod settings;

use aps_core::base::{ActorId, BodyId, Bounds, Era, ObjectId, SpaceId, Worlds};
use aps_core::glam::{Affine3A, Vec3};
use aps_core::physics::SceneryLayers;
use aps_core::world::World;
use godot::prelude::*;
use indexmap::IndexMap;
use piece::{Piece, Surfaces};
use rustc_hash::{FxBuildHasher, FxHashMap};
use settings::WallSettings;
pub use settings::add_wall_settings;

use super::pawns::Pawns;
use crate::glue::convert::ToCore;
use crate::glue::presence::present;
use crate::level::colliders::reading::Found;
use crate::level::nodes::{SceneNode, is_creature};

/// A change of layer or of shape sends no signal, so this many pieces are read again on each tick.
const READ_PER_TICK: usize = 6;

#[derive(Default)]
pub struct Scenery {
    entries: IndexMap<ObjectId, Entry, FxBuildHasher>,
    /// The pieces that have arrived since the last tick, and how many of them have been read.
    arrived: Vec<ObjectId>,
    arrived_read: usize,
    next_read: usize,
    /// The world, era and parent of each piece that has left since the last tick.
    left: Vec<(SpaceId, Era, ObjectId)>,
    /// The last floor under each actor that is no piece, such as an addon's terrain.
    unlisted: FxHashMap<ActorId, UnlistedFloor>,
    /// Each collision shape that has one-sided faces.
    one_sided: IndexMap<ObjectId, OneSided, FxBuildHasher>,
    settings: WallSettings,
    /// Each world that has scenery, unless that must be worked out again.
    worlds: Option<Vec<(SpaceId, Walls)>>,
    shifts: u64,
    /// The current scene and the era, on the last tick.
    last_tick: (Option<ObjectId>, Era),
    /// Counts the pieces that have come, gone or changed their layers.
    pub changes: u64,
}

struct Entry {
    node: SceneNode,
    piece: Piece,
    era: Era,
    space: SpaceId,
    /// As the node has them, and as they count: an actor's body is no scenery.
    own_surfaces: Surfaces,
    surfaces: Surfaces,
    /// Where the piece was first found, after this many shifts of the origin.
    home: Option<(Affine3A, u64)>,
    has_moved: bool,
}

struct OneSided {
    space: SpaceId,
    position: Vec3,
    body: Found,
}

struct UnlistedFloor {
    space: SpaceId,
    body: BodyId,
    layers: u32,
}

#[derive(Clone, Copy, PartialEq)]
struct Walls {
    layers: u32,
    are_one_sided: bool,
}

impl Scenery {
    pub fn note(&mut self, node: &SceneNode, world: &mut World) {
        let Some(piece) = Piece::of(node) else { return };
        let (space, own_surfaces, surfaces, home, has_moved) = Default::default();
        let (node, era) = (node.clone(), world.next_era());
        let entry = Entry { node, piece, era, space, own_surfaces, surfaces, home, has_moved };
        self.arrived.push(entry.node.id());
        self.entries.insert(entry.node.id(), entry);
    }

    pub fn forget(&mut self, node: &Gd<Node>) {
        let entry = self.entries.swap_remove(&node.to_core());
        self.one_sided.swap_remove(&node.to_core());
        let counted = entry.as_ref().is_some_and(|it| it.surfaces != Surfaces::default());
        if self.unlisted.remove(&node.to_core()).is_some() || counted {
            self.worlds = None;
        }
        if let Some((entry, parent)) = entry.filter(Entry::collides).zip(node.get_parent()) {
            self.changes += 1;
            self.left.push((entry.space, entry.era, parent.to_core()));
        }
    }

    /// Call this once a tick, with the tree's current scene.
    pub fn tick(&mut self, scene: Option<ObjectId>, world: &mut World, pawns: &mut Pawns) {
        // A script may have set up a piece after it was first read.
        self.arrived_read = 0;
        self.read_arrivals(pawns);
        for id in std::mem::take(&mut self.arrived) {
            self.has_moved(id);
        }
        self.arrived_read = 0;
        for _ in 0..READ_PER_TICK.min(self.entries.len()) {
            self.next_read = (self.next_read + 1) % self.entries.len();
            self.read(self.next_read, pawns);
            self.entries[self.next_read].check_motion(self.shifts);
        }
        let (last_scene, last_era) = std::mem::replace(&mut self.last_tick, (scene, world.era()));
        let has_scene_left =
            last_scene.is_some_and(|it| scene != Some(it) && present::<Node>(it).is_none());
        self.end_levels(if has_scene_left { last_era } else { Era::default() }, world);
    }

    /// Brings `wall_layers` and `are_one_sided` up to date.
    pub fn update(&mut self, pawns: &mut Pawns) {
        self.read_arrivals(pawns);
        if self.settings.update() || self.worlds.is_none() {
            self.worlds = Some(self.sum_up());
        }
    }

    pub fn wall_layers(&self, space: SpaceId) -> u32 {
        let of_no_scenery = || self.settings.layers(space.is_flat(), SceneryLayers::default(), 0);
        self.walls_of(space).map_or_else(of_no_scenery, |walls| walls.layers)
    }

    pub fn are_one_sided(&self, space: SpaceId) -> bool {
        self.walls_of(space).is_some_and(|walls| walls.are_one_sided)
    }

    /// Whether a static body has moved since it entered the tree, other than with the origin.
    pub fn has_moved(&mut self, body: ObjectId) -> bool {
        self.entries.get_mut(&body).is_some_and(|entry| entry.check_motion(self.shifts))
    }

    /// The bodies that have a one-sided shape whose origin is in a box. A query may miss those.
    pub fn one_sided_bodies(
        &self,
        (space, region): (SpaceId, Bounds),
    ) -> impl Iterator<Item = Found> {
        let is_there = move |it: &&OneSided| it.space == space && region.holds(it.position, 0.0);
        self.one_sided.values().filter(is_there).map(|it| it.body)
    }

    pub fn note_shift(&mut self, worlds: Worlds, offset: Vec3) {
        self.shifts += 1;
        self.one_sided
            .values_mut()
            .filter(|it| worlds.has(it.space))
            .for_each(|it| it.position += offset);
    }

    /// The bodies and tile maps.
    pub fn colliders(&self) -> impl Iterator<Item = &SceneNode> {
        self.entries.values().filter(|it| !matches!(it.piece, Piece::Shape(_))).map(|it| &it.node)
    }

    pub fn has(&self, node: ObjectId) -> bool {
        self.entries.contains_key(&node)
    }

    /// Whether this is the floor that `note_unlisted_floor` last had for the actor.
    pub fn knows_floor(&self, actor: ActorId, body: BodyId) -> bool {
        self.unlisted.get(&actor).is_some_and(|floor| floor.body == body)
    }

    /// Counts a floor that was made on the physics server as walls, with one-sided faces.
    pub fn note_unlisted_floor(&mut self, actor: &SceneNode, body: BodyId, layers: u32) {
        self.unlisted.insert(actor.id(), UnlistedFloor { space: actor.space(), body, layers });
        self.worlds = None;
    }

    fn walls_of(&self, space: SpaceId) -> Option<Walls> {
        self.worlds.iter().flatten().find(|it| it.0 == space).map(|it| it.1)
    }

    fn read_arrivals(&mut self, pawns: &mut Pawns) {
        while let Some(id) = self.arrived.get(self.arrived_read) {
            self.arrived_read += 1;
            self.entries.get_index_of(id).into_iter().for_each(|index| self.read(index, pawns));
        }
    }

    fn read(&mut self, index: usize, pawns: &mut Pawns) {
        let entry = &mut self.entries[index];
        if !entry.node.is_present() {
            return;
        }
        let (space, own) = (entry.node.space(), entry.piece.read());
        if let Some(body) = own.are_one_sided.then(|| entry.piece.body_of_shape()).flatten() {
            let position = entry.node.transform().translation.into();
            self.one_sided.insert(entry.node.id(), OneSided { space, position, body });
        }
        if (space, own) != (entry.space, entry.own_surfaces) {
            let id = entry.node.id();
            let is_actor = own.layers != SceneryLayers::default()
                && (is_creature(&entry.node.to_node()) || pawns.owner_of(id).is_some());
            let layers = if is_actor { SceneryLayers::default() } else { own.layers };
            self.changes += u64::from(layers != entry.surfaces.layers);
            (entry.space, entry.own_surfaces) = (space, own);
            (entry.surfaces, self.worlds) = (Surfaces { layers, ..own }, None);
        }
    }

    fn sum_up(&self) -> Vec<(SpaceId, Walls)> {
        let mut sums = IndexMap::<_, (Surfaces, u32), FxBuildHasher>::default();
        self.entries.values().for_each(|it| sums.entry(it.space).or_default().0.add(it.surfaces));
        self.unlisted.values().for_each(|it| sums.entry(it.space).or_default().1 |= it.layers);
        let walls = |(space, (listed, unlisted)): (SpaceId, (Surfaces, u32))| {
            let layers = self.settings.layers(space.is_flat(), listed.layers, unlisted);
            (space, Walls { layers, are_one_sided: listed.are_one_sided || unlisted != 0 })
        };
        sums.into_iter().map(walls).collect()
    }

    /// A level has ended when its oldest scenery has left along with the nodes that held it.
    /// Scenery from `scene_ended` or earlier does not keep it going.
    fn end_levels(&mut self, scene_ended: Era, world: &mut World) {
        self.left.sort_unstable();
        for left in std::mem::take(&mut self.left).chunk_by(|a, b| a.0 == b.0) {
            let Some(&(space, era, _)) = left.iter().find(|it| present::<Node>(it.2).is_none())
            else {
                continue;
            };
            let staying = self.entries.values().filter(|it| it.space == space && it.collides());
            let oldest = staying
                .map(|it| it.era)
                .filter(|&it| it > scene_ended)
                .min()
                .unwrap_or_else(|| world.next_era());
            if era < oldest {
                world.end_level(space, oldest);
            }
        }
    }
}

impl Entry {
    fn collides(&self) -> bool {
        self.surfaces.layers != SceneryLayers::default()
    }

    fn check_motion(&mut self, shifts: u64) -> bool {
        const STILL: f32 = 0.01;
        if !self.has_moved && self.piece.is_solid() && self.node.is_present() {
            let now = self.node.transform();
            self.home.take_if(|home| home.1 != shifts);
            self.has_moved = !self.home.get_or_insert((now, shifts)).0.abs_diff_eq(now, STILL);
        }
        self.has_moved
    }
}
