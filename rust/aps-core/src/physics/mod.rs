//! What can be learned from rays: lines of sight, walls and floors.

mod floor;
mod line_of_sight;
mod oriented_box;
mod walls;

pub use floor::find_floor;
pub(crate) use floor::{first_wall, floor_below, floor_under};
use glam::Vec3;
pub(crate) use line_of_sight::{LineEnd, Occlusion, Passage, STEP, SightLine};
pub use oriented_box::OrientedBox;
pub(crate) use walls::Walls;

use crate::base::{ActorId, BodyId, Name, ObjectId, SpaceId};

/// The host's physics. It is only ever called on the thread that runs the tick.
pub trait Physics {
    /// The first thing that the ray meets.
    fn cast(&mut self, ray: &Ray) -> Option<Hit>;

    /// Whether a face may stop rays from one side only, as those of a triangle mesh do.
    fn has_one_sided_faces(&self) -> bool;

    /// How many rays it has ever cast.
    fn casts(&self) -> u64;

    /// The shape that was hit, if it is a box of the scenery.
    fn hit_box(&mut self, hit: &Hit) -> Option<OrientedBox>;

    /// Whether the shape that was hit is the actor's own housing around `point`, like the case of a
    /// camera that is part of a building's body.
    fn houses(&mut self, actor: ActorId, hit: &Hit, point: Vec3) -> bool;

    /// Whether what was hit is a vehicle that the actor rides in, and sees out of on this line.
    fn sees_out_of(&mut self, _actor: ActorId, _hit: &Hit, _eyes: Vec3, _to: Vec3) -> bool {
        false
    }

    /// Whether the shape that was hit is a shade or a lantern around the lamp at this point.
    fn is_lampshade(&mut self, _hit: &Hit, _lamp: Vec3) -> bool {
        false
    }

    /// Whether the object carries the tag.
    fn has_tag(&mut self, object: ObjectId, tag: &Name) -> bool;

    /// Whether what was hit is a body that moves about, as opposed to scenery.
    fn is_loose(&mut self, hit: &Hit) -> bool;
}

/// One straight cast.
#[derive(Clone, Copy, Debug)]
pub struct Ray<'a> {
    /// The world to cast in.
    pub space: SpaceId,
    /// Its start.
    pub from: Vec3,
    /// Its end.
    pub to: Vec3,
    /// The collision layers that it can hit.
    pub mask: u32,
    /// Whether it hits areas as well as bodies.
    pub areas: bool,
    /// Whether it hits a solid that it starts in.
    pub from_inside: bool,
    /// Bodies that it passes through.
    pub skip: &'a [BodyId],
    /// Actors whose bodies would be skipped once hit. A host that skips them now saves a cast.
    pub ends: [Option<ActorId>; 2],
}

/// What a ray met.
#[derive(Clone, Copy, Debug)]
pub struct Hit {
    /// Where. For a solid that the ray started in, its start.
    pub point: Vec3,
    /// The way that the surface faces.
    pub normal: Vec3,
    /// The body or area.
    pub body: BodyId,
    /// Which of the body's shapes.
    pub shape: u32,
    /// Its object, if it has one.
    pub object: Option<ObjectId>,
    /// The pawn that it belongs to, if any.
    pub pawn: Option<ActorId>,
    /// Whether it is an area, which overlaps but does not collide.
    pub is_area: bool,
}
