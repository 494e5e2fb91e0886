//! The level as the core sees it during one tick.

use aps_core::base::{ActorId, Bounds, Name, ObjectId, SpaceId};
use aps_core::glam::{Affine3A, Vec3};
use aps_core::physics::{Hit, OrientedBox, Physics, Ray};
use aps_core::scene::{Anatomy, Bone, Lamp, LampPlace, Scene};
use godot::classes::CollisionObject3D;
use godot::prelude::*;

use super::Level;
use super::lights;
use super::pawns::Pawns;
use super::rays::Caster;
use super::scenery::Scenery;
use super::shapes::ShapeCache;
use super::targets::Targets;
use crate::glue::convert::object;
use crate::glue::presence::is_detached;
use crate::level::nodes::{SceneNode, is_character_body, is_fixture, is_moving_body};

pub struct SceneView<'a> {
    targets: &'a mut Targets,
    pawns: &'a mut Pawns,
    shapes: &'a mut ShapeCache,
    scenery: &'a mut Scenery,
    lights: &'a lights::in_3d::Lights,
    flat_lights: &'a mut lights::in_2d::Lights,
    caster: &'a mut Caster,
    /// False while physics cannot be read. Every ray then misses.
    can_cast: bool,
    /// Set while a query or a search runs. This actor and every character body then count as pawns,
    /// even with no `APSTarget`.
    pub querier: Option<ActorId>,
}

impl<'a> SceneView<'a> {
    pub(super) fn new(level: &'a mut Level, can_cast: bool) -> Self {
        let Level { targets, pawns, shapes, scenery, lights, flat_lights, caster, .. } = level;
        caster.begin();
        Self {
            targets,
            pawns,
            shapes,
            scenery,
            lights,
            flat_lights,
            caster,
            can_cast,
            querier: None,
        }
    }

    fn pawn_of(&mut self, collider: ObjectId) -> Option<ActorId> {
        let is_someone = |querier| {
            collider == querier || object::<Node>(collider).is_some_and(|it| is_character_body(&it))
        };
        self.pawns
            .owner_of(collider)
            .or_else(|| self.querier.is_some_and(is_someone).then_some(collider))
    }
}

impl Physics for SceneView<'_> {
    fn cast(&mut self, ray: &Ray) -> Option<Hit> {
        if !self.can_cast {
            return None;
        }
        let own =
            ray.ends.into_iter().flatten().filter_map(|actor| self.pawns.body_in_the_way(actor));
        let excluded = own.chain(ray.skip.iter().map(|body| Rid::new(body.0))).collect();
        let hit = self.caster.cast(ray, excluded)?;
        // With a physics thread, a body stays in its space until the end of the tick on which its
        // node left the tree.
        let object = hit.object.filter(|&collider| !is_detached(collider));
        let pawn = object.and_then(|collider| self.pawn_of(collider));
        // A door with a `place_tag` still blocks rays as scenery does.
        let pawn = pawn.filter(|&it| ray.ends.contains(&pawn) || !self.targets.is_prop(it));
        if let Some(actor) = pawn.filter(|_| ray.ends.contains(&pawn)) {
            self.pawns.note_in_the_way(actor);
        }
        Some(Hit { object, pawn, ..hit })
    }

    fn has_one_sided_faces(&self, space: SpaceId) -> bool {
        self.scenery.are_one_sided(space)
    }

    fn wall_layers(&self, space: SpaceId) -> u32 {
        self.scenery.wall_layers(space)
    }

    fn casts(&self) -> u64 {
        self.caster.casts
    }

    fn hit_box(&mut self, hit: &Hit) -> Option<OrientedBox> {
        self.shapes.hit_box(self.pawns.as_scenery(hit.object?)?, hit)
    }

    fn door_box(&mut self, hit: &Hit) -> Option<OrientedBox> {
        match SceneNode::present(hit.object?)? {
            SceneNode::Three(door) => {
                self.shapes.hit_box(&door.try_cast::<CollisionObject3D>().ok()?, hit)
            }
            door => self.shapes.flat_door_box(&door, hit),
        }
    }

    fn houses(&mut self, actor: ActorId, hit: &Hit, point: Vec3) -> bool {
        if hit.object.is_none_or(|it| !self.pawns.is_kin(actor, it))
            || self.pawns.body_of(actor).is_some()
        {
            return false;
        }
        let (Some(actor), Some(collider)) =
            (object::<Node>(actor), hit.object.and_then(SceneNode::alive))
        else {
            return false;
        };
        is_fixture(&actor) && self.shapes.holds(&collider, hit.shape, point)
    }

    /// A vehicle's own walls still block sight between two actors that are both inside it.
    fn sees_out_of(&mut self, actor: ActorId, hit: &Hit, eyes: Vec3, to: Vec3) -> bool {
        let vehicle = hit.object.filter(|&it| self.pawns.rides_in(actor, it));
        vehicle.and_then(SceneNode::alive).is_some_and(|vehicle| {
            !self.shapes.is_aboard(&vehicle, to) || self.shapes.holds(&vehicle, hit.shape, eyes)
        })
    }

    fn is_lampshade(&mut self, hit: &Hit, lamp: Vec3) -> bool {
        hit.object
            .and_then(SceneNode::alive)
            .is_some_and(|it| self.shapes.is_shade(&it, hit.shape, lamp))
    }

    fn has_tag(&mut self, id: ObjectId, tag: &Name) -> bool {
        object::<Node>(id).is_some_and(|node| node.is_in_group(tag.as_str()))
    }

    fn is_loose(&mut self, hit: &Hit) -> bool {
        hit.object.and_then(object::<Node>).is_some_and(|node| is_moving_body(&node))
    }

    fn can_move(&mut self, hit: &Hit) -> bool {
        hit.object.is_some_and(|it| self.pawns.can_move(it) || self.scenery.has_moved(it))
    }

    fn hit_bounds(&mut self, hit: &Hit) -> Option<(Affine3A, Bounds)> {
        let collider = hit.object.filter(|&it| !self.pawns.has_many_shapes(it))?;
        self.shapes.bounds_of_shape(&SceneNode::present(collider)?, hit.shape)
    }
}

impl Scene for SceneView<'_> {
    fn tag_starting_with(&mut self, id: ObjectId, prefix: &str) -> Option<Name> {
        // The engine keeps groups in no fixed order, so take the first by name.
        let groups = object::<Node>(id)?.get_groups();
        groups
            .iter_shared()
            .map(|group| Name::from(group.to_string()))
            .filter(|group| group.starts_with(prefix))
            .min()
    }

    fn position(&mut self, actor: ActorId) -> Option<Vec3> {
        let node = SceneNode::present(actor).filter(|_| !self.targets.is_switched_off(actor))?;
        node.position("").ok()
    }

    fn lamp_places(&mut self, places: &mut Vec<LampPlace>) {
        places.extend(self.lights.places(|light| self.pawns.owner_of(light)));
        places.extend(self.flat_lights.places(|light| self.pawns.owner_of(light)));
    }

    fn lamp_arrivals(&self) -> u64 {
        self.lights.arrivals() + self.flat_lights.arrivals()
    }

    fn lamp(&mut self, id: ObjectId) -> Option<Lamp> {
        self.lights.lamp(id).or_else(|| self.flat_lights.lamp(id))
    }

    fn anatomy(&mut self, actor: ActorId) -> Option<Anatomy> {
        self.targets.anatomy(actor, self.shapes)
    }

    fn bone(&mut self, actor: ActorId, bone: Bone) -> Option<Vec3> {
        self.targets.bone(actor, bone)
    }

    fn sun_direction(&mut self, space: SpaceId) -> Option<Vec3> {
        self.lights.sun_direction(space)
    }
}
