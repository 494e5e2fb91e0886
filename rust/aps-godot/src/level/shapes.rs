//! Measures collision shapes.

use aps_core::glam::{Affine3A, Vec3, vec3};
use aps_core::{Bounds, Hit, ObjectId, Shapes, Slab};
use godot::classes::{
    Area3D, BoxShape3D, CapsuleShape3D, CollisionObject3D, ConcavePolygonShape3D,
    ConvexPolygonShape3D, CsgShape3D, CylinderShape3D, Shape3D, SphereShape3D, StaticBody3D,
};
use godot::prelude::*;
use rustc_hash::FxHashMap;

use super::actors::{is_creature, is_level, is_moving_body};
use crate::glue::convert::{ToCore, as_class, object};

/// A shape holds a point that is within this many metres of it.
const SKIN: f32 = 0.05;

/// A hollow shape wider than this many metres may be a room, whose walls must still block.
const LARGEST_HOUSING: f32 = 3.0;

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
#[derive(Clone)]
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

/// The box that a ray hit, if it is one, and part of a static body.
pub fn slab_of(hit: &Hit) -> Option<Slab> {
    let body = object::<StaticBody3D>(hit.object?).filter(|body| body.is_inside_tree())?;
    let shape = hit.shape.cast_signed();
    // A game may have added shapes through the server, which the node does not know of.
    let owners = body.get_shape_owners();
    let mut owners = owners.as_slice().iter().map(|owner| owner.cast_unsigned());
    let is_the_one = |&owner: &u32| {
        body.shape_owner_get_shape_count(owner) == 1
            && body.shape_owner_get_shape_index(owner, 0) == shape
    };
    // Each shape usually has its own owner, in order. Trying them all would cost more than the rays.
    let owner = owners.nth(hit.shape as usize).filter(is_the_one)?;
    let size = body.shape_owner_get_shape(owner, 0)?.try_cast::<BoxShape3D>().ok()?.get_size();
    let transform = body.get_global_transform() * body.shape_owner_get_transform(owner);
    Slab::new(transform.to_core(), size.to_core(), hit.point)
}

/// Measures shapes, and remembers the meshes, which are slow to measure.
#[derive(Default)]
pub struct Ruler {
    meshes: FxHashMap<ObjectId, Option<Bounds>>,
    builds: FxHashMap<ObjectId, Build>,
}

impl Ruler {
    /// The box around an actor's own shapes: all of a moving body's, and of scenery only those that
    /// hold `anchor`.
    pub fn own_shapes(&mut self, actor: &Gd<Node3D>, anchor: Vec3) -> Option<Shapes> {
        let build = self.builds.entry(actor.to_core()).or_insert_with(|| Build::of(actor)).clone();
        if matches!(build, Build::Bare) {
            return None;
        }
        let frame = actor.get_global_transform().to_core();
        let bounds = if let Build::Moving(body) = build {
            let mut total = None;
            self.for_each_shape(&body, |_, part| {
                grow(&mut total, part.bounds.transformed(part.transform))
            });
            total
        } else {
            self.fixed_bounds(actor, frame, anchor)
        };
        bounds.filter(|bounds| bounds.size().is_finite()).map(|bounds| Shapes { frame, bounds })
    }

    /// Forgets how an actor is built, since it has left the tree or its children have changed.
    pub fn forget(&mut self, actor: ObjectId) {
        self.builds.remove(&actor);
    }

    fn fixed_bounds(
        &mut self,
        actor: &Gd<Node3D>,
        frame: Affine3A,
        anchor: Vec3,
    ) -> Option<Bounds> {
        match self.own_bounds(actor, Affine3A::IDENTITY, frame, anchor) {
            None if !is_creature(actor) && !is_level(actor) => {
                let children = actor.get_children();
                let bodies =
                    children.iter_shared().filter(|child| as_class::<Area3D>(child).is_none());
                let measure = |child: Gd<Node3D>| {
                    self.own_bounds(&child, child.get_transform().to_core(), frame, anchor)
                };
                bodies
                    .filter_map(|child| as_class(&child))
                    .filter_map(measure)
                    .reduce(Bounds::union)
            }
            bounds => bounds,
        }
    }

    fn own_bounds(
        &mut self,
        collider: &Gd<Node3D>,
        local: Affine3A,
        frame: Affine3A,
        anchor: Vec3,
    ) -> Option<Bounds> {
        let owns_all = is_creature(collider) || as_class::<Area3D>(collider).is_some();
        let mut total = None;
        self.for_each_part(collider, |_, part| {
            if owns_all || part.holds(frame * local, anchor) {
                grow(&mut total, part.bounds.transformed(local * part.transform));
            }
        });
        total
    }

    /// Whether one shape of a collider holds the point.
    pub fn holds(&mut self, collider: &Gd<Node3D>, shape: u32, point: Vec3) -> bool {
        let global = collider.get_global_transform().to_core();
        let mut holds = false;
        self.for_each_part(collider, |index, part| {
            holds |= index == shape && part.holds(global, point)
        });
        holds
    }

    fn for_each_part(&mut self, collider: &Gd<Node3D>, mut visit: impl FnMut(u32, Part)) {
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
        self.for_each_shape(&body, visit);
    }

    fn for_each_shape(&mut self, body: &CollisionObject3D, mut visit: impl FnMut(u32, Part)) {
        for owner in body.get_shape_owners().as_slice().iter().map(|owner| owner.cast_unsigned()) {
            if body.is_shape_owner_disabled(owner) {
                continue;
            }
            let transform = body.shape_owner_get_transform(owner).to_core();
            for slot in 0..body.shape_owner_get_shape_count(owner) {
                if let Some((bounds, is_hollow)) =
                    body.shape_owner_get_shape(owner, slot).and_then(|shape| self.measure(shape))
                {
                    visit(
                        body.shape_owner_get_shape_index(owner, slot).cast_unsigned(),
                        Part { transform, bounds, is_hollow },
                    );
                }
            }
        }
    }

    /// A shape's box, and whether it is hollow. Planes, rays and height maps have no useful box.
    fn measure(&mut self, shape: Gd<Shape3D>) -> Option<(Bounds, bool)> {
        let upright =
            |radius: f32, height: f32| Bounds::centered(vec3(radius * 2.0, height, radius * 2.0));
        match_class! { shape,
            capsule @ CapsuleShape3D => Some((upright(capsule.get_radius(), capsule.get_height()), false)),
            cuboid @ BoxShape3D => Some((Bounds::centered(cuboid.get_size().to_core()), false)),
            cylinder @ CylinderShape3D => Some((upright(cylinder.get_radius(), cylinder.get_height()), false)),
            sphere @ SphereShape3D => Some((upright(sphere.get_radius(), sphere.get_radius() * 2.0), false)),
            hull @ ConvexPolygonShape3D => Some((around(&hull.get_points())?, false)),
            mesh @ ConcavePolygonShape3D => Some((self.measure_mesh(&mesh)?, true)),
            _ => None,
        }
    }

    fn measure_mesh(&mut self, mesh: &Gd<ConcavePolygonShape3D>) -> Option<Bounds> {
        const MOST_REMEMBERED: usize = 1024;
        if self.meshes.len() >= MOST_REMEMBERED {
            self.meshes.clear();
        }
        *self.meshes.entry(mesh.to_core()).or_insert_with(|| around(&mesh.get_faces()))
    }
}

fn grow(total: &mut Option<Bounds>, bounds: Bounds) {
    *total = Some(total.map_or(bounds, |total| bounds.union(total)));
}

fn around(points: &PackedVector3Array) -> Option<Bounds> {
    Bounds::around(points.as_slice().iter().map(ToCore::to_core))
}
