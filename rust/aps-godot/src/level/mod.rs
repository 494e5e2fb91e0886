//! Reads a scene of either dimension for the core: who owns what, shapes, eyes, lights, contacts,
//! navmeshes and rays.

mod cameras;
mod colliders;
mod contacts;
mod context;
mod drawn;
mod eyes;
pub mod facing;
mod floors;
mod grids;
mod lights;
pub mod movers;
pub mod navigation;
pub mod nodes;
mod obstacles;
mod pawns;
mod rays;
mod routes;
mod scenery;
mod shapes;
pub mod skeletons;
mod spots;
mod targets;
mod tiles;
mod view;
mod volumes;
mod worlds;

use aps_core::base::{ActorId, Bounds, ObjectId, Workers, Worlds};
use aps_core::glam::Vec3;
use aps_core::model::Stature;
use aps_core::nav::{Ground, NavMesh};
use aps_core::physics::{find_floor, first_hit_from, layers_of_floor};
use aps_core::scene::{Floor, Shapes};
use aps_core::senses::touch::Toucher;
use aps_core::world::World;
use cameras::Cameras;
pub use cameras::{Screens, camera_position};
use colliders::Colliders;
pub use colliders::KEPT_TICKS as COLLIDERS_KEPT_TICKS;
use contacts::Contacts;
pub use contacts::{Collision, Feelers, TouchSensors};
pub use context::ContextValue;
pub use eyes::{EyeReader, Locator};
use floors::{Floors, Under};
use godot::classes::Skeleton3D;
use godot::prelude::*;
use grids::Grids;
pub use grids::SharedCells;
use lights::{Canvases, Occluders};
use navigation::{Map, Navigation, Need};
pub use obstacles::NearObstacles;
use pawns::Pawns;
use rays::Caster;
pub use rays::{Probe, flush_edits, flush_shapes};
pub use routes::route_of;
use scenery::Scenery;
pub use scenery::add_wall_settings;
pub use shapes::ShapeCache;
pub use spots::Spots;
use std::rc::Rc;
use std::task::Poll;
pub use targets::{GROUP as TARGET_GROUP, TargetNode, Targets};
use tiles::TileLayers;
use view::SceneView;
use volumes::Volumes;
pub use worlds::{can_cast, world_of};

use crate::glue::convert::{ToCore, as_class, object};
use crate::glue::dimension::Dimension;
use crate::glue::direct::parent_of;
use crate::glue::pixels;
use crate::level::nodes::{SceneNode, is_character_body, is_collision_object, is_creature};

/// What is known of the nodes in the tree.
#[derive(Default)]
pub struct Level {
    pub targets: Targets,
    pub volumes: Volumes,
    pub spots: Spots,
    pub navigation: Navigation,
    pub pawns: Pawns,
    pub caster: Caster,
    pub colliders: Colliders,
    scenery: Scenery,
    lights: lights::in_3d::Lights,
    flat_lights: lights::in_2d::Lights,
    canvases: Canvases,
    occluders: Occluders,
    tiles: TileLayers,
    pub grids: Grids,
    /// How pixels became metres on the last tick.
    scale_stamp: Option<u32>,
    pub cameras: Cameras,
    shapes: ShapeCache,
    floors: Floors,
    pub contacts: Contacts,
}

impl Level {
    /// Adds every node that is in the tree already.
    pub fn join(&mut self, tree: &Gd<SceneTree>, world: &mut World) {
        if let Some(root) = tree.get_root() {
            let nodes = root.find_children_ex("*").owned(false).done();
            nodes.iter_shared().for_each(|node| self.node_added(&node, world));
        }
    }

    pub fn node_added(&mut self, node: &Gd<Node>, world: &mut World) {
        self.caster.solid.nodes.add(node);
        let Some(placed) = SceneNode::of(node) else { return };
        if let Some(parent) = parent_of(node) {
            self.shapes.forget_build(parent.to_core());
            self.spots.note_child_of(parent.to_core());
        }
        self.scenery.note(&placed, world);
        self.cameras.note(&placed);
        self.navigation.note(&placed);
        self.contacts.note(node, placed.dimension());
        if placed.dimension().is_flat() {
            self.canvases.note(node);
            self.occluders.note(node);
            self.tiles.note(node);
            return self.flat_lights.note(node);
        }
        self.lights.note(node);
        if as_class::<Skeleton3D>(node).is_some() {
            self.targets.skeleton_changed(node);
        }
    }

    pub fn node_removed(&mut self, node: &Gd<Node>) {
        let id = node.to_core();
        self.caster.solid.nodes.remove(node);
        self.scenery.forget(node);
        self.pawns.forget(id);
        self.shapes.forget(id);
        self.floors.forget(id);
        self.lights.forget(id);
        self.cameras.forget(id);
        self.flat_lights.forget(id);
        self.canvases.forget(id);
        self.occluders.forget(id);
        self.tiles.forget(id);
        self.contacts.forget(id);
        self.navigation.forget(id);
        if as_class::<Skeleton3D>(node).is_some() {
            self.targets.skeleton_changed(node);
        }
    }

    /// The level as the core sees it. If `can_cast` is false, every ray misses.
    pub fn view(&mut self, can_cast: bool) -> SceneView<'_> {
        self.scenery.update(&mut self.pawns);
        SceneView::new(self, can_cast)
    }

    /// Applies a floating origin shift.
    pub fn shift(&mut self, worlds: Worlds, offset: Vec3) {
        let is_there = |id| SceneNode::present(id).is_some_and(|node| worlds.has(node.space()));
        self.floors.shift(offset, is_there);
        self.contacts.shift(offset, &is_there);
        self.colliders.shift(worlds, offset);
        self.scenery.note_shift(worlds, offset);
        self.occluders.start_again();
        self.navigation.start_again();
    }

    /// Reads what has changed in the scenery. Call this once a tick.
    pub fn read_scenery(&mut self, scene: Option<Gd<Node>>, world: &mut World) {
        if self
            .scale_stamp
            .replace(pixels::scale_stamp())
            .is_some_and(|it| it != pixels::scale_stamp())
        {
            self.navigation.start_again();
            self.occluders.start_again();
            self.tiles.expire();
            self.scenery.changes += 1;
        }
        self.shapes.expire();
        self.tiles.tick();
        self.canvases.tick();
        self.occluders.expire();
        world.atmosphere.is_2d_side_on = pixels::is_side_on();
        world.atmosphere.has_tinted_canvas = self.canvases.has_tint();
        self.scenery.tick(scene.map(|it| it.to_core()), world, &mut self.pawns);
    }

    /// Makes a measurement between ticks see 2D tints, sprites and occluders as they are now.
    pub fn expire_canvases(&mut self) {
        self.canvases.expire();
        self.occluders.expire();
    }

    /// Makes the next tick see every tile as it is now, and returns the scenery, whose edits the engine may
    /// not have passed on to physics yet.
    pub fn expect_edits(&mut self) -> Vec<SceneNode> {
        self.tiles.expire();
        self.scenery.colliders().cloned().collect()
    }

    /// The ground of a grid or a navigation map, unless there is none or the part that is needed is not ready.
    pub fn ground(&mut self, need: &Need, workers: &mut Workers) -> Option<Rc<dyn Ground>> {
        if !self.grids.covers(need.map) {
            return self.navigation.ground(need, workers);
        }
        let Poll::Ready(mesh) = self.grids.ground(need.map, need.bounds, workers) else {
            return None;
        };
        Some(Rc::new(mesh))
    }

    /// The whole of that ground as it was last copied. It is pending until the first copy is made.
    pub fn whole_ground(&mut self, map: Map, workers: &mut Workers) -> Poll<Option<NavMesh>> {
        match self.grids.covers(map) {
            true => self.grids.ground(map, Bounds::EVERYWHERE, workers).map(Some),
            false => self.navigation.keep_copying(map, workers),
        }
    }

    /// The copy of that ground as it is now, even if it is behind the game.
    pub fn latest_ground(&self, map: Map) -> Option<NavMesh> {
        self.grids.latest(map).or_else(|| self.navigation.latest(map))
    }

    /// Whether a map has a grid or any region, even one that has no polygons yet.
    pub fn has_ground(&mut self, map: Map, workers: &mut Workers) -> bool {
        self.grids.covers(map) || self.navigation.has_regions(map, workers)
    }

    /// The box that a 2D actor's body needs around its origin. One with no shapes is a person.
    pub fn footprint_of(&mut self, actor: &SceneNode, position: Vec3) -> Bounds {
        let shapes = actor.dimension().is_flat().then(|| self.shapes.own_shapes(actor, position));
        shapes.flatten().unwrap_or_else(|| Shapes::flat_person(Default::default())).footprint()
    }

    /// How far above its origin an actor's feet are, and half its width. One with no shapes is a person.
    pub fn girth_of(&mut self, actor: &SceneNode, position: Vec3) -> (f32, f32) {
        let shapes = self.shapes.own_shapes(actor, position);
        let shapes = shapes.unwrap_or_else(|| Shapes::flat_person(Default::default()));
        (shapes.stature().feet, shapes.radius().max(0.05))
    }

    /// Continues copying navmeshes and indexing spots. Call this once a tick.
    pub fn update_indexes(&mut self, workers: &mut Workers) {
        self.navigation.tick(workers);
        self.spots.tick();
    }

    /// Adds an `APSTarget`, or updates its settings.
    pub fn mark(
        &mut self,
        actor: &SceneNode,
        node: TargetNode,
        has_just_entered: bool,
        world: &mut World,
    ) {
        self.targets.mark(actor, node, has_just_entered, (world, &mut self.pawns));
    }

    pub fn set_registered(&mut self, actor: &SceneNode, is_registered: bool, world: &mut World) {
        self.targets.set_registered(actor, is_registered, (world, &mut self.pawns));
    }

    /// Tells the core where each target is, after a tick of `seconds`.
    pub fn read_targets(&mut self, tree: &Gd<SceneTree>, seconds: f64, world: &mut World) {
        self.floors.begin_tick(seconds);
        for (id, dimension, position, seconds) in
            self.targets.read(tree, seconds as f32, (world, &mut self.pawns))
        {
            world.move_target(id, position, self.floor_under(id, dimension, position), seconds);
        }
        self.contacts.note_synchronised(tree, world);
    }

    /// The pawn that a node is part of, or else the node itself.
    pub fn pawn_or_self(&mut self, node: &SceneNode) -> SceneNode {
        self.pawn_above(node).unwrap_or_else(|| node.clone())
    }

    /// The pawn that a node is part of, if that is another node.
    pub fn pawn_above(&mut self, node: &SceneNode) -> Option<SceneNode> {
        self.pawns.owner_of(node.id()).filter(|&pawn| pawn != node.id()).and_then(SceneNode::alive)
    }

    /// The actor that threw, fired or carries a node, or else the node itself.
    pub fn instigator_for(&mut self, node: &SceneNode) -> SceneNode {
        self.pawn_or_self(SceneNode::instigator_of(node.to_node()).as_ref().unwrap_or(node))
    }

    /// The foot and head heights of a body that is not a target.
    pub fn stature_of(&mut self, body: &SceneNode, position: Vec3) -> Option<Stature> {
        let shapes = is_creature(&body.to_node()).then(|| self.shapes.own_shapes(body, position));
        Some(shapes??.stature())
    }

    /// The collisions of the last `seconds` that any of the sensors may have felt.
    pub fn collisions(&mut self, sensors: &impl TouchSensors, seconds: f32) -> Vec<Collision> {
        self.contacts.read(sensors, seconds, (&self.targets, &mut self.pawns, &mut self.shapes))
    }

    /// What the core needs to know about a collider that has touched an AI's actor.
    pub fn toucher(&mut self, collider: ObjectId, is_mover: bool) -> Option<Toucher> {
        let node = SceneNode::present(collider)?;
        let instigator = self.instigator_for(&node);
        Some(Toucher {
            instigator: instigator.id(),
            position: instigator.position("").ok()?,
            is_target: self.targets.is_perceivable(instigator.id()),
            is_pawn: self.pawns.owner_of(collider).is_some()
                || self.targets.is_perceivable(collider),
            is_character: is_character_body(&node.to_node()),
            is_thrown: SceneNode::instigator_of(node.to_node()).is_some(),
            is_mover,
        })
    }

    /// What an actor that is at `position` stands on or rides in.
    pub fn floor_under(
        &mut self,
        actor: ActorId,
        dimension: Dimension,
        position: Vec3,
    ) -> Option<Floor> {
        if dimension.is_flat() {
            return contacts::in_2d::platform_under(actor);
        }
        match self.floors.under(actor, position) {
            Under::Known(floor) => floor,
            Under::Stale => {
                let node = self.look_for_floor(actor, position);
                self.floors.note(actor, position, node)
            }
        }
    }

    /// The node that an actor in the tree stands on or rides in at this moment. Seen from above, a 2D actor
    /// stands on its parent.
    pub fn floor_of(&mut self, actor: &SceneNode) -> Option<SceneNode> {
        let (id, position) = (actor.id(), actor.position("").ok()?);
        if !actor.dimension().is_flat() {
            return self
                .look_for_floor(id, position)
                .map(SceneNode::from)
                .filter(SceneNode::is_present);
        }
        let platform = contacts::in_2d::way_to_floor(id).and_then(|down| {
            let shapes = self.shapes.own_shapes(actor, position)?;
            let depth = shapes.bounds.transformed(shapes.frame).size().length();
            let line = [position - down * 0.1, position + down * depth];
            first_hit_from(&mut self.view(true), actor.space(), id, line)?.object
        });
        SceneNode::present(platform.or_else(|| Some(actor.get_parent()?.to_core()))?)
    }

    fn look_for_floor(&mut self, id: ActorId, position: Vec3) -> Option<Gd<Node3D>> {
        /// Metres that the ray reaches above and below the feet. A small jump keeps the floor.
        const REACH: (f32, f32) = (0.3, 1.0);
        let actor = SceneNode::present(id)?;
        let vehicle = self
            .pawns
            .vehicle_of(id)
            .and_then(SceneNode::alive)
            .filter(|it| self.shapes.is_aboard(it, position));
        if let Some(vehicle) = vehicle {
            return object(vehicle.id());
        }
        let feet = self.shapes.own_shapes(&actor, position).map_or(0.0, |it| it.stature().feet);
        let from = position + Vec3::Y * (feet + REACH.0);
        let hit = find_floor(&mut self.view(true), actor.space(), id, from, REACH.0 + REACH.1)?;
        let is_listed = |floor| {
            self.scenery.has(floor)
                || object::<Node>(floor).is_some_and(|it| is_collision_object(&it))
        };
        if !hit.object.is_some_and(is_listed) && !self.scenery.knows_floor(id, hit.body) {
            let layers = layers_of_floor(&mut self.view(true), actor.space(), &hit);
            self.scenery.note_unlisted_floor(&actor, hit.body, layers);
        }
        object(hit.object?)
    }
}
