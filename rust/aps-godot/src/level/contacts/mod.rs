//! Reads what has run into what, or overlaps it, in both dimensions.

mod collision;
pub mod in_2d;
pub mod in_3d;

pub use collision::{Collision, Feelers};
use std::cell::LazyCell;

use aps_core::base::{ANY_SPACE, ActorId, Grid, ObjectId};
use aps_core::glam::Vec3;
use aps_core::world::World;
use godot::prelude::*;

use super::pawns::Pawns;
use super::shapes::ShapeCache;
use super::targets::Targets;
use crate::glue::convert::ToCore;
use crate::glue::dimension::Dimension;
use crate::level::nodes::SceneNode;

/// Runs a statement for the 3D bodies, and again for the 2D bodies.
macro_rules! for_both {
    ($contacts:expr, |$bodies:ident| $body:expr) => {{
        let $bodies = &mut $contacts.bodies;
        $body;
        let $bodies = &mut $contacts.flat_bodies;
        $body;
    }};
}

/// The actors that feel collisions automatically.
pub trait TouchSensors {
    fn actors(&self) -> impl Iterator<Item = ActorId>;
    fn contains(&self, actor: ActorId) -> bool;
    /// Whether any of the actors feels overlaps too.
    fn feel_overlaps(&self) -> bool;
}

/// The bodies and areas that can touch an AI.
#[derive(Default)]
pub struct Contacts {
    bodies: in_3d::Bodies,
    flat_bodies: in_2d::Bodies,
    /// The targets that may have been moved by a network on this tick, with their velocities.
    synchronised: Vec<(ActorId, Vec3)>,
}

impl Contacts {
    pub(super) fn note(&mut self, node: &Gd<Node>, dimension: Dimension) {
        if dimension.is_flat() { self.flat_bodies.note(node) } else { self.bodies.note(node) }
    }

    pub(super) fn forget(&mut self, id: ObjectId) {
        for_both!(self, |bodies| bodies.forget(id));
    }

    pub(super) fn shift(&mut self, offset: Vec3, is_shifted: &impl Fn(ObjectId) -> bool) {
        for_both!(self, |bodies| bodies.shift(offset, is_shifted));
    }

    pub fn note_load(&mut self) {
        for_both!(self, |bodies| bodies.drop_distant_slides());
    }

    /// Lists the targets that a network may have moved, since they report no slides of their own.
    pub(super) fn note_synchronised(&mut self, tree: &Gd<SceneTree>, world: &World) {
        let is_online =
            LazyCell::new(|| tree.get_multiplayer().is_some_and(|it| !it.get_peers().is_empty()));
        let movers = world.movers().filter(|&(.., skips_ticks)| skips_ticks || *is_online);
        self.synchronised = movers.map(|(id, velocity, _)| (id, velocity)).collect();
    }

    /// The collisions of the last `seconds` that any of the sensors may have felt.
    pub(super) fn read(
        &mut self,
        sensors: &impl TouchSensors,
        seconds: f32,
        (targets, pawns, shapes): (&Targets, &mut Pawns, &mut ShapeCache),
    ) -> Vec<Collision> {
        let positions = || {
            let positions =
                sensors.actors().filter_map(|actor| SceneNode::present(actor)?.position("").ok());
            let mut grid = Grid::default();
            grid.rebuild(positions.map(|position| (0, ANY_SPACE, position)));
            grid
        };
        let mut feelers = Feelers {
            positions: LazyCell::new(&positions),
            is_feeler: &|body| sensors.contains(body),
            is_person: &mut |body| pawns.owner_of(body).is_some(),
            is_hollow: &mut |body| SceneNode::present(body).is_none_or(|it| shapes.is_hollow(&it)),
            seconds,
        };
        let mut collisions = Vec::new();
        for_both!(self, |bodies| bodies.blows(&mut feelers, &mut collisions));
        if sensors.actors().next().is_some() {
            let mut is_someone = |collider| {
                pawns.owner_of(collider).is_some()
                    || sensors.contains(collider)
                    || targets.is_perceivable(collider)
            };
            for_both!(self, |bodies| bodies.slides(seconds, &mut is_someone, &mut collisions));
            for &(id, velocity) in &self.synchronised {
                for_both!(self, |bodies| bodies.bumps_of(id, velocity, &mut collisions));
            }
        }
        if sensors.feel_overlaps() {
            let mut matters = |area: Gd<Node>| {
                pawns.owner_of(area.to_core()).is_some() || SceneNode::instigator_of(area).is_some()
            };
            for_both!(self, |bodies| bodies.overlaps(&mut matters, &mut collisions));
        }
        collisions
    }

    /// A projectile that frees itself on impact is gone by the next tick, so its last collisions
    /// are read as it leaves the tree.
    pub fn last_collisions_of(&mut self, node: &Gd<Node>) -> Vec<Collision> {
        let mut collisions = Vec::new();
        for_both!(self, |bodies| {
            if bodies.has_slides(node.to_core()) && SceneNode::instigator_of(node.clone()).is_some()
            {
                let seconds = node.get_physics_process_delta_time() as f32;
                bodies.slides_of(node.to_core(), seconds, &mut collisions);
            }
        });
        collisions
    }
}
