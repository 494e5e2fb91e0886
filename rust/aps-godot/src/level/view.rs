//! The level as the core sees it during one tick.

use std::rc::Rc;

use aps_core::base::{ActorId, Bounds, Name, ObjectId, SpaceId};
use aps_core::glam::{Affine3A, Vec3};
use aps_core::physics::{Hit, OrientedBox, Physics, Ray};
use aps_core::scene::{Anatomy, Bone, Canvas, CanvasItem, Lamp, LampPlace, Scene};
use godot::classes::CollisionObject3D;
use godot::prelude::*;

use super::Level;
use super::lights::{Canvases, canvas_of};
use crate::glue::convert::object;
use crate::glue::presence::is_detached;
use crate::level::nodes::{SceneNode, is_character_body, is_fixture, is_moving_body};

pub struct SceneView<'a> {
    level: &'a mut Level,
    /// False while physics cannot be read. Every ray then misses.
    can_cast: bool,
    /// Set while a query or a search runs. This actor and every character body then count as pawns,
    /// even with no `APSTarget`.
    pub querier: Option<ActorId>,
}

impl<'a> SceneView<'a> {
    pub(super) fn new(level: &'a mut Level, can_cast: bool) -> Self {
        level.caster.begin();
        level.grids.update();
        Self { level, can_cast, querier: None }
    }

    fn pawn_of(&mut self, collider: ObjectId) -> Option<ActorId> {
        let is_someone = |querier| {
            collider == querier || object::<Node>(collider).is_some_and(|it| is_character_body(&it))
        };
        self.level
            .pawns
            .owner_of(collider)
            .or_else(|| self.querier.is_some_and(is_someone).then_some(collider))
    }
}

impl Physics for SceneView<'_> {
    fn cast(&mut self, ray: &Ray) -> Option<Hit> {
        if !self.can_cast {
            return None;
        }
        let own = ray
            .ends
            .into_iter()
            .flatten()
            .filter_map(|actor| self.level.pawns.body_in_the_way(actor));
        let excluded = own.chain(ray.skip.iter().map(|body| Rid::new(body.0))).collect();
        let hit =
            self.level.caster.cast(ray, excluded, &mut self.level.tiles, &self.level.grids)?;
        // With a physics thread, a body stays in its space until the end of the tick on which its
        // node left the tree.
        let object = hit.object.filter(|&collider| !is_detached(collider));
        let pawn = object.and_then(|collider| self.pawn_of(collider));
        // A door with a `place_tag` still blocks rays as scenery does.
        let pawn = pawn.filter(|&it| ray.ends.contains(&pawn) || !self.level.targets.is_prop(it));
        if let Some(actor) = pawn.filter(|_| ray.ends.contains(&pawn)) {
            self.level.pawns.note_in_the_way(actor);
        }
        Some(Hit { object, pawn, ..hit })
    }

    fn has_one_sided_faces(&self, space: SpaceId) -> bool {
        self.level.scenery.are_one_sided(space)
    }

    fn wall_layers(&self, space: SpaceId) -> u32 {
        self.level.scenery.wall_layers(space)
    }

    fn casts(&self) -> u64 {
        self.level.caster.casts
    }

    fn hit_box(&mut self, hit: &Hit) -> Option<OrientedBox> {
        self.level.shapes.hit_box(self.level.pawns.as_scenery(hit.object?)?, hit)
    }

    fn door_box(&mut self, hit: &Hit) -> Option<OrientedBox> {
        match SceneNode::present(hit.object?)? {
            SceneNode::Three(door) => {
                self.level.shapes.hit_box(&door.try_cast::<CollisionObject3D>().ok()?, hit)
            }
            door => self.level.shapes.flat_door_box(&door, hit),
        }
    }

    fn is_own_housing(&mut self, actor: ActorId, hit: &Hit, point: Vec3) -> bool {
        if hit.object.is_none_or(|it| !self.level.pawns.is_kin(actor, it))
            || self.level.pawns.body_of(actor).is_some()
        {
            return false;
        }
        let (Some(actor), Some(collider)) =
            (object::<Node>(actor), hit.object.and_then(SceneNode::alive))
        else {
            return false;
        };
        is_fixture(&actor) && self.level.shapes.holds(&collider, hit.shape, point)
    }

    /// A vehicle's own walls still block sight between two actors that are both inside it.
    fn sees_out_of(&mut self, actor: ActorId, hit: &Hit, eyes: Vec3, to: Vec3) -> bool {
        let vehicle = hit.object.filter(|&it| self.level.pawns.rides_in(actor, it));
        vehicle.and_then(SceneNode::alive).is_some_and(|vehicle| {
            !self.level.shapes.is_aboard(&vehicle, to)
                || self.level.shapes.holds(&vehicle, hit.shape, eyes)
        })
    }

    fn is_lampshade(&mut self, hit: &Hit, lamp: Vec3) -> bool {
        hit.object
            .and_then(SceneNode::alive)
            .is_some_and(|it| self.level.shapes.is_shade(&it, hit.shape, lamp))
    }

    fn has_tag(&mut self, id: ObjectId, tag: &Name) -> bool {
        object::<Node>(id).is_some_and(|node| node.is_in_group(tag.as_str()))
    }

    fn is_loose(&mut self, hit: &Hit) -> bool {
        hit.object.and_then(object::<Node>).is_some_and(|node| is_moving_body(&node))
    }

    fn can_move(&mut self, hit: &Hit) -> bool {
        hit.object
            .is_some_and(|it| self.level.pawns.can_move(it) || self.level.scenery.has_moved(it))
    }

    fn hit_bounds(&mut self, hit: &Hit) -> Option<(Affine3A, Bounds)> {
        let collider = hit.object.filter(|&it| !self.level.pawns.has_many_shapes(it))?;
        self.level.shapes.bounds_of_shape(&SceneNode::present(collider)?, hit.shape)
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
        let node =
            SceneNode::present(actor).filter(|_| !self.level.targets.is_switched_off(actor))?;
        node.position("").ok()
    }

    fn lamp_places(&mut self, places: &mut Vec<LampPlace>) {
        places.extend(self.level.lights.places(|light| self.level.pawns.owner_of(light)));
        places.extend(self.level.flat_lights.places(|light| self.level.pawns.owner_of(light)));
    }

    fn lamp_arrivals(&self) -> u64 {
        self.level.lights.arrivals() + self.level.flat_lights.arrivals()
    }

    fn lamp(&mut self, id: ObjectId) -> Option<Lamp> {
        self.level.lights.lamp(id).or_else(|| self.level.flat_lights.lamp(id))
    }

    fn canvas_item(&mut self, space: SpaceId, actor: Option<ActorId>) -> CanvasItem {
        let Level { canvases, targets, .. } = self.level;
        let of_first_target = |canvases: &mut Canvases| {
            Some(CanvasItem { actor: None, ..canvases.item(targets.first_character_in(space)?)? })
        };
        let item = actor.and_then(|it| canvases.item(it)).or_else(|| of_first_target(canvases));
        item.unwrap_or(CanvasItem { canvas: space.0, ..CanvasItem::default() })
    }

    fn canvas(&mut self, canvas: u64) -> Rc<Canvas> {
        self.level.canvases.canvas(canvas, &self.level.flat_lights)
    }

    fn is_shaded(&mut self, line: [Vec3; 2], mask: u32, item: &CanvasItem) -> bool {
        let Level { occluders, tiles, pawns, .. } = self.level;
        occluders.shade(line, mask, item, pawns)
            || tiles.shade(|it| canvas_of(it).0 == item.canvas, line, mask)
    }

    fn anatomy(&mut self, actor: ActorId) -> Option<Anatomy> {
        self.level.targets.anatomy(actor, &mut self.level.shapes)
    }

    fn bone(&mut self, actor: ActorId, bone: Bone) -> Option<Vec3> {
        self.level.targets.bone(actor, bone)
    }

    fn sun_direction(&mut self, space: SpaceId) -> Option<Vec3> {
        self.level.lights.sun_direction(space)
    }
}
