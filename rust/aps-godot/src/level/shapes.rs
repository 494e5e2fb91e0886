//! Finds and measures the collision shapes of actors and scenery.

use aps_core::base::{Bounds, ObjectId};
use aps_core::glam::{Affine3A, Vec3};
use aps_core::physics::{Hit, OrientedBox};
use aps_core::scene::Shapes;
use godot::classes::{CollisionObject2D, CollisionObject3D, CsgShape3D};
use godot::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};
use smallvec::SmallVec;

use super::drawn::DrawnSize;
use crate::glue::convert::{ToCore, as_class};
use crate::glue::direct::flat_parts_of;
use crate::glue::direct::{ShapePart, ShapeReader, Which};
use crate::glue::pixels;
use crate::level::nodes::{
    SceneNode, is_area, is_character, is_collision_object, is_creature, is_moving_body,
};

/// A point within this many metres of a shape counts as inside the shape.
const SKIN: f32 = 0.05;

/// A hollow shape wider than this many metres may be a room, whose walls must still block.
const LARGEST_HOUSING: f32 = 3.0;

/// A shape around a lamp that covers more square metres of floor than this is a room, not a
/// lampshade.
const LARGEST_SHADE: f32 = 1.5;

/// Whether a point is inside a part of a collider whose global transform is `collider`.
fn holds(part: &ShapePart, collider: Affine3A, point: Vec3) -> bool {
    let global = collider * part.transform;
    let is_room =
        part.is_hollow && part.bounds.transformed(global).size().max_element() > LARGEST_HOUSING;
    !is_room && part.bounds.holds(global.inverse().transform_point3(point), SKIN)
}

/// A `CollisionObject2D` or a `CollisionObject3D`.
pub(super) enum Collider {
    Two(Gd<CollisionObject2D>),
    Three(Gd<CollisionObject3D>),
}

impl Collider {
    pub fn of(node: &Gd<Node>) -> Option<Self> {
        as_class(node).map(Self::Three).or_else(|| as_class(node).map(Self::Two))
    }

    pub fn rid(&self) -> Rid {
        match self {
            Self::Two(body) => body.get_rid(),
            Self::Three(body) => body.get_rid(),
        }
    }

    /// The bounding box of the shapes, in the collider's local space.
    fn bounds(&self, reader: &mut ShapeReader, which: Which) -> Option<Bounds> {
        match self {
            Self::Two(body) => {
                let parts = flat_parts_of(body, which).into_iter();
                parts.map(|part| part.bounds.transformed(part.transform)).reduce(Bounds::union)
            }
            Self::Three(body) => reader.bounds_of(body, which),
        }
    }
}

/// Where an actor's shapes are. Most actors are `Bare` or `Moving`, which are quick to measure.
enum Build {
    Bare,
    Moving(Collider),
    Other,
}

impl Build {
    fn of(actor: &SceneNode) -> Self {
        let has_shapes =
            |node: &Gd<Node>| is_collision_object(node) || as_class::<CsgShape3D>(node).is_some();
        let (mut family, actor) = (actor.get_children(), actor.to_node());
        family.push(&actor);
        match Collider::of(&actor).filter(|_| is_moving_body(&actor)) {
            Some(body) => Self::Moving(body),
            None if family.iter_shared().any(|node| has_shapes(&node)) => Self::Other,
            None => Self::Bare,
        }
    }
}

/// The cached data of one actor.
#[derive(Default)]
struct ActorShapes {
    /// `None` once the actor's children have changed.
    build: Option<Build>,
    /// The bounding box of the actor's shapes, when any shape was last enabled.
    last_bounds: Option<Bounds>,
    are_shapes_off: bool,
    /// The tick on which the actor was last measured, if it is a moving body.
    measured_on: Option<u64>,
}

/// Measures colliders. It caches where each actor's shapes are, which is slow to find out.
#[derive(Default)]
pub struct ShapeCache {
    actors: FxHashMap<ObjectId, ActorShapes>,
    /// The actors with no shapes. Every vision check reads this set, so it is kept small enough for
    /// the CPU cache.
    bare: FxHashSet<ObjectId>,
    drawn: FxHashMap<ObjectId, DrawnSize>,
    reader: ShapeReader,
    tick: u64,
}

impl ShapeCache {
    /// Call this once a tick. A moving body is measured once a tick at most.
    pub fn expire(&mut self) {
        self.tick += 1;
    }

    /// The bounding box of an actor's own shapes: all of a moving body's shapes, but only the
    /// scenery shapes that contain `anchor`. An actor whose shapes are all disabled keeps its last
    /// box.
    pub fn own_shapes(&mut self, actor: &SceneNode, anchor: Vec3) -> Option<Shapes> {
        let known = self.actors.entry(actor.id()).or_default();
        let build = known.build.get_or_insert_with(|| Build::of(actor));
        if matches!(build, Build::Bare) {
            self.bare.insert(actor.id());
            return None;
        }
        let frame = actor.transform();
        let mut measure = |which| match &*build {
            Build::Moving(body) => body.bounds(&mut self.reader, which),
            _ => fixed_bounds(actor, frame, anchor, &mut self.reader, which),
        };
        if known.measured_on != Some(self.tick) {
            let bounds = measure(Which::Enabled);
            known.are_shapes_off = bounds.is_none();
            known.last_bounds = bounds.or(known.last_bounds).or_else(|| measure(Which::All));
            known.measured_on = matches!(build, Build::Moving(_)).then_some(self.tick);
        }
        let bounds = known.last_bounds.filter(|bounds| bounds.size().is_finite())?;
        Some(Shapes {
            frame,
            bounds,
            is_side_on: actor.dimension().is_flat() && pixels::is_side_on(),
        })
    }

    /// Like `own_shapes`, for a target. One that `is_thing` and no character is as large as what it draws.
    /// A 2D target always has a body, since a standing figure makes no sense there.
    pub fn target_shapes(
        &mut self,
        actor: &SceneNode,
        anchor: Affine3A,
        is_thing: bool,
    ) -> Option<Shapes> {
        self.own_shapes(actor, anchor.translation.into()).or_else(|| {
            if is_thing && !is_character(&actor.to_node()) {
                return Some(self.drawn.entry(actor.id()).or_default().shapes(actor, anchor));
            }
            actor.dimension().is_flat().then(|| Shapes::flat_person(anchor))
        })
    }

    /// Whether the actor had no enabled shape when it was last measured.
    pub fn are_shapes_off(&self, actor: ObjectId) -> bool {
        self.actors.get(&actor).is_some_and(|known| known.are_shapes_off)
    }

    /// Whether the actor is known to have no shapes. This makes no call to the engine.
    pub fn is_bare(&self, actor: &SceneNode) -> bool {
        self.bare.contains(&actor.id())
    }

    /// Forgets where an actor's shapes are, since its children have changed.
    pub fn forget_build(&mut self, actor: ObjectId) {
        if let Some(known) = self.actors.get_mut(&actor) {
            (known.build, known.measured_on) = (None, None);
            self.bare.remove(&actor);
        }
    }

    /// Forgets an actor that has left the tree.
    pub fn forget(&mut self, actor: ObjectId) {
        self.actors.remove(&actor);
        self.drawn.remove(&actor);
        self.bare.remove(&actor);
    }

    /// Whether one shape of a collider contains the point.
    pub fn holds(&mut self, collider: &SceneNode, shape: u32, point: Vec3) -> bool {
        self.shapes_holding(collider, point).contains(&shape)
    }

    /// The indexes of a collider's shapes that contain the point.
    pub fn shapes_holding(&mut self, collider: &SceneNode, point: Vec3) -> SmallVec<[u32; 2]> {
        let point = collider.dimension().choose(point.with_y(0.0), point);
        let (parts, placed) =
            (parts_of(collider, &mut self.reader, Which::Enabled), collider.transform());
        parts.iter().filter(|part| holds(part, placed, point)).map(|part| part.index).collect()
    }

    /// Whether one shape of a collider is a lampshade or a lantern around a lamp.
    pub fn is_shade(&mut self, collider: &SceneNode, shape: u32, lamp: Vec3) -> bool {
        self.part(collider, shape).is_some_and(|part| {
            let global = collider.transform() * part.transform;
            let size = part.bounds.transformed(global).size();
            size.x * size.z <= LARGEST_SHADE
                && part.bounds.holds(global.inverse().transform_point3(lamp), 0.0)
        })
    }

    /// Whether a point is in, over or under a vehicle's shapes.
    pub fn is_aboard(&mut self, vehicle: &SceneNode, point: Vec3) -> bool {
        let local = vehicle.transform().inverse().transform_point3(point);
        let bounds = Collider::of(&vehicle.to_node())
            .and_then(|it| it.bounds(&mut self.reader, Which::Enabled));
        bounds.is_some_and(|bounds| bounds.holds(local.with_y(bounds.min.y), 0.0))
    }

    /// Whether any of a body's shapes is a triangle mesh, or a set of segments.
    pub fn is_hollow(&mut self, body: &SceneNode) -> bool {
        parts_of(body, &mut self.reader, Which::Enabled).iter().any(|part| part.is_hollow)
    }

    /// The box of a 2D shape that is as thin as a door. Like every 2D wall, it is very tall.
    pub fn flat_door_box(&mut self, body: &SceneNode, hit: &Hit) -> Option<OrientedBox> {
        const HEIGHT: f32 = 100.0;
        let part = self.part(body, hit.shape).filter(|part| !part.is_hollow)?;
        let (size, middle) = (part.bounds.size(), Affine3A::from_translation(part.bounds.center()));
        let is_thin = size.x.max(size.z) > 2.5 * size.x.min(size.z);
        let placed = body.transform() * part.transform * middle;
        OrientedBox::new(placed, size.with_y(HEIGHT), hit.point).filter(|_| is_thin)
    }

    /// The global transform of one shape of a collider, and the box around that shape in its own space.
    pub fn bounds_of_shape(
        &mut self,
        collider: &SceneNode,
        shape: u32,
    ) -> Option<(Affine3A, Bounds)> {
        self.part(collider, shape).map(|part| (collider.transform() * part.transform, part.bounds))
    }

    fn part(&mut self, collider: &SceneNode, shape: u32) -> Option<ShapePart> {
        parts_of(collider, &mut self.reader, Which::Enabled)
            .into_iter()
            .find(|it| it.index == shape)
    }

    /// The shape that a ray hit, if that shape is a box.
    pub fn hit_box<T>(&mut self, body: &Gd<T>, hit: &Hit) -> Option<OrientedBox>
    where
        T: Inherits<CollisionObject3D> + Inherits<Node3D>,
    {
        let (transform, size) = self.reader.box_of(body, hit.shape)?;
        OrientedBox::new(transform, size, hit.point)
    }
}

/// The bounding box of the shapes of an actor that is not a moving body, or else of its children's
/// shapes.
fn fixed_bounds(
    actor: &SceneNode,
    frame: Affine3A,
    anchor: Vec3,
    reader: &mut ShapeReader,
    which: Which,
) -> Option<Bounds> {
    let mut own_bounds = |collider: &SceneNode, local: Affine3A| {
        let owns_all = is_creature(&collider.to_node()) || is_area(&collider.to_node());
        let parts = parts_of(collider, reader, which);
        let own = parts.iter().filter(|part| owns_all || holds(part, frame * local, anchor));
        own.map(|part| part.bounds.transformed(local * part.transform)).reduce(Bounds::union)
    };
    match own_bounds(actor, Affine3A::IDENTITY) {
        None if !is_creature(&actor.to_node()) && !actor.is_level() => {
            let children = actor.get_children();
            let bodies = children.iter_shared().filter(|child| !is_area(child));
            bodies
                .filter_map(|child| {
                    SceneNode::of(&child).filter(|it| it.dimension() == actor.dimension())
                })
                .filter_map(|child| own_bounds(&child, child.local_transform()))
                .reduce(Bounds::union)
        }
        bounds => bounds,
    }
}

/// A CSG shape counts as one hollow part.
fn parts_of(
    collider: &SceneNode,
    reader: &mut ShapeReader,
    which: Which,
) -> SmallVec<[ShapePart; 1]> {
    let aabb = match Collider::of(&collider.to_node()) {
        Some(Collider::Two(body)) => return flat_parts_of(&body, which),
        Some(Collider::Three(body)) => return reader.parts_of(&body, which),
        None => as_class::<CsgShape3D>(&collider.to_node()).map(|csg| csg.get_aabb()),
    };
    let part = |aabb: Aabb| ShapePart {
        index: 0,
        transform: Affine3A::IDENTITY,
        bounds: aabb.to_core(),
        is_hollow: true,
    };
    aabb.filter(|aabb| aabb.has_volume()).map(part).into_iter().collect()
}
