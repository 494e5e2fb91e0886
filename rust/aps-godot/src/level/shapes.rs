//! Finds and measures the collision shapes of actors and scenery.

use aps_core::glam::{Affine3A, Vec3};
use aps_core::{Bounds, Hit, ObjectId, Shapes, Slab};
use godot::classes::{Area3D, CollisionObject3D, CsgShape3D, StaticBody3D};
use godot::prelude::*;
use rustc_hash::FxHashMap;

use super::actors::{is_creature, is_level, is_moving_body};
use super::forms::Forms;
use super::transform_of;
use crate::glue::convert::{ToCore, as_class};
use crate::glue::direct::Direct;

/// A shape holds a point that is within this many metres of it.
const SKIN: f32 = 0.05;

/// A hollow shape wider than this many metres may be a room, whose walls must still block.
const LARGEST_HOUSING: f32 = 3.0;

/// A shape around a lamp that covers more square metres of floor than this is a room, not a shade.
const LARGEST_SHADE: f32 = 1.5;

/// One shape of a collider.
struct Part {
    /// From the shape's space to the collider's.
    transform: Affine3A,
    bounds: Bounds,
    is_hollow: bool,
}

impl Part {
    fn holds(&self, collider: Affine3A, point: Vec3) -> bool {
        let global = collider * self.transform;
        let is_room = self.is_hollow
            && self.bounds.transformed(global).size().max_element() > LARGEST_HOUSING;
        !is_room && self.bounds.holds(global.inverse().transform_point3(point), SKIN)
    }
}

/// Where an actor's shapes are to be found. Most are of the first two kinds, which are quick.
enum Build {
    Bare,
    Moving(Gd<CollisionObject3D>),
    Other,
}

impl Build {
    fn of(actor: &Gd<Node3D>) -> Self {
        let has_shapes = |node: &Gd<Node>| {
            as_class::<CollisionObject3D>(node).is_some() || as_class::<CsgShape3D>(node).is_some()
        };
        let mut family = actor.get_children();
        family.push(&actor.clone().upcast::<Node>());
        match as_class(actor).filter(|_| is_moving_body(actor)) {
            Some(body) => Self::Moving(body),
            None if family.iter_shared().any(|node| has_shapes(&node)) => Self::Other,
            None => Self::Bare,
        }
    }
}

/// What is remembered of one actor.
#[derive(Default)]
struct Known {
    /// `None` once its children have changed.
    build: Option<Build>,
    /// The box around its shapes when any were last switched on.
    last_bounds: Option<Bounds>,
    are_shapes_off: bool,
}

/// Measures colliders. It remembers how each actor is built, which is slow to find out.
#[derive(Default)]
pub struct Ruler {
    actors: FxHashMap<ObjectId, Known>,
    forms: Forms,
}

impl Ruler {
    /// The box around an actor's own shapes: all of a moving body's, and of scenery only those that
    /// hold `anchor`. An actor whose shapes are all switched off keeps its last box.
    pub fn own_shapes(&mut self, actor: &Gd<Node3D>, anchor: Vec3) -> Option<Shapes> {
        let known = self.actors.entry(actor.to_core()).or_default();
        let build = known.build.get_or_insert_with(|| Build::of(actor));
        if matches!(build, Build::Bare) {
            return None;
        }
        let frame = transform_of(actor).to_core();
        let mut measure = |which| match &*build {
            Build::Moving(body) => bounds_of(&Direct::of(body)?, &mut self.forms, which),
            _ => fixed_bounds(actor, frame, anchor, &mut self.forms, which),
        };
        let bounds = measure(Which::Enabled);
        known.are_shapes_off = bounds.is_none();
        known.last_bounds = bounds.or(known.last_bounds).or_else(|| measure(Which::All));
        let bounds = known.last_bounds.filter(|bounds| bounds.size().is_finite())?;
        Some(Shapes { frame, bounds })
    }

    /// Whether the actor had no shape switched on when it was last measured.
    pub fn are_shapes_off(&self, actor: ObjectId) -> bool {
        self.actors.get(&actor).is_some_and(|known| known.are_shapes_off)
    }

    /// Whether the actor is known to have no shapes, which takes no call to the engine.
    pub fn is_bare(&self, actor: &Gd<Node3D>) -> bool {
        matches!(self.actors.get(&actor.to_core()), Some(Known { build: Some(Build::Bare), .. }))
    }

    /// Forgets how an actor is built, since its children have changed.
    pub fn forget_build(&mut self, actor: ObjectId) {
        if let Some(known) = self.actors.get_mut(&actor) {
            known.build = None;
        }
    }

    /// Forgets an actor that has left the tree.
    pub fn forget(&mut self, actor: ObjectId) {
        self.actors.remove(&actor);
    }

    /// Whether one shape of a collider holds the point.
    pub fn holds(&mut self, collider: &Gd<Node3D>, shape: u32, point: Vec3) -> bool {
        self.part(collider, shape)
            .is_some_and(|part| part.holds(transform_of(collider).to_core(), point))
    }

    /// Whether one shape of a collider is a shade or a lantern around a lamp.
    pub fn is_shade(&mut self, collider: &Gd<Node3D>, shape: u32, lamp: Vec3) -> bool {
        self.part(collider, shape).is_some_and(|part| {
            let global = transform_of(collider).to_core() * part.transform;
            let size = part.bounds.transformed(global).size();
            size.x * size.z <= LARGEST_SHADE
                && part.bounds.holds(global.inverse().transform_point3(lamp), 0.0)
        })
    }

    /// Whether a point is in, over or under a vehicle's shapes.
    pub fn is_aboard(&mut self, vehicle: &Gd<CollisionObject3D>, point: Vec3) -> bool {
        let Some(body) = Direct::of(vehicle) else { return false };
        let local = body.get_global_transform().to_core().inverse().transform_point3(point);
        bounds_of(&body, &mut self.forms, Which::Enabled)
            .is_some_and(|bounds| bounds.holds(local.with_y(bounds.min.y), 0.0))
    }

    fn part(&mut self, collider: &Gd<Node3D>, shape: u32) -> Option<Part> {
        let mut found = None;
        for_each_part(collider, &mut self.forms, Which::Enabled, |index, part| {
            if index == shape {
                found = Some(part);
            }
        });
        found
    }

    /// The box that a ray hit, if it is one.
    pub fn slab(&mut self, scenery: &Gd<StaticBody3D>, hit: &Hit) -> Option<Slab> {
        let body = Direct::of(scenery)?;
        // Each shape usually has an owner of its own, in order. Trying them all would cost more than
        // the rays.
        let owner = body.get_shape_owners().get(hit.shape as usize)?.cast_unsigned().into();
        let is_the_one = body.shape_owner_get_shape_count(owner) == 1
            && body.shape_owner_get_shape_index(owner, 0) == i64::from(hit.shape);
        let shape = is_the_one.then(|| body.shape_owner_get_shape(owner, 0))??;
        let size = self.forms.size_of_box(&shape)?;
        let transform = body.get_global_transform() * body.shape_owner_get_transform(owner);
        Slab::new(transform.to_core(), size, hit.point)
    }
}

/// Which of a body's shapes to measure.
#[derive(Clone, Copy, PartialEq)]
enum Which {
    Enabled,
    All,
}

/// The box around a body's shapes, in its own space.
fn bounds_of(body: &Direct<CollisionObject3D>, forms: &mut Forms, which: Which) -> Option<Bounds> {
    let mut total = None;
    for_each_shape(body, forms, which, |_, part| {
        grow(&mut total, part.bounds.transformed(part.transform))
    });
    total
}

/// The box around the shapes of an actor that is no moving body, or else around its children's.
fn fixed_bounds(
    actor: &Gd<Node3D>,
    frame: Affine3A,
    anchor: Vec3,
    forms: &mut Forms,
    which: Which,
) -> Option<Bounds> {
    let mut own_bounds = |collider: &Gd<Node3D>, local: Affine3A| {
        let owns_all = is_creature(collider) || as_class::<Area3D>(collider).is_some();
        let mut total = None;
        for_each_part(collider, forms, which, |_, part| {
            if owns_all || part.holds(frame * local, anchor) {
                grow(&mut total, part.bounds.transformed(local * part.transform));
            }
        });
        total
    };
    match own_bounds(actor, Affine3A::IDENTITY) {
        None if !is_creature(actor) && !is_level(actor) => {
            let children = actor.get_children();
            let bodies = children.iter_shared().filter(|child| as_class::<Area3D>(child).is_none());
            bodies
                .filter_map(|child| as_class::<Node3D>(&child))
                .filter_map(|child| own_bounds(&child, child.get_transform().to_core()))
                .reduce(Bounds::union)
        }
        bounds => bounds,
    }
}

/// `visit` is given each shape's index, as a ray reports it.
fn for_each_part(
    collider: &Gd<Node3D>,
    forms: &mut Forms,
    which: Which,
    mut visit: impl FnMut(u32, Part),
) {
    let Some(body) = as_class::<CollisionObject3D>(collider) else {
        if let Some(aabb) = as_class::<CsgShape3D>(collider)
            .map(|csg| csg.get_aabb())
            .filter(|aabb| aabb.has_volume())
        {
            let bounds = Bounds { min: aabb.position.to_core(), max: aabb.end().to_core() };
            visit(0, Part { transform: Affine3A::IDENTITY, bounds, is_hollow: true });
        }
        return;
    };
    let Some(body) = Direct::of(&body) else { return };
    for_each_shape(&body, forms, which, |(owner, slot), part| {
        visit(body.shape_owner_get_shape_index(owner, slot) as u32, part)
    });
}

/// `visit` is given each shape's owner, and its slot in that.
fn for_each_shape(
    body: &Direct<CollisionObject3D>,
    forms: &mut Forms,
    which: Which,
    mut visit: impl FnMut((i64, i64), Part),
) {
    for owner in body.get_shape_owners().as_slice() {
        let owner = owner.cast_unsigned().into();
        if which == Which::Enabled && body.is_shape_owner_disabled(owner) {
            continue;
        }
        let transform = body.shape_owner_get_transform(owner).to_core();
        for slot in 0..body.shape_owner_get_shape_count(owner) {
            let shape = body.shape_owner_get_shape(owner, slot);
            if let Some((bounds, is_hollow)) = shape.and_then(|shape| forms.measure(&shape)) {
                visit((owner, slot), Part { transform, bounds, is_hollow });
            }
        }
    }
}

fn grow(total: &mut Option<Bounds>, bounds: Bounds) {
    *total = Some(total.map_or(bounds, |total| bounds.union(total)));
}
