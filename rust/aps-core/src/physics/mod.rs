//! What can be learned from rays, and from copies of colliders: lines of sight, walls and floors.

mod cell_grid;
mod floor;
mod form;
mod hull;
mod line_of_sight;
mod obstacle;
mod oriented_box;
mod panorama;
mod polygon;
mod section;
mod shape;
mod tiles;
mod wall_layers;
mod walls;

pub use cell_grid::{CellGrid, CellKind, cells_on_line};
pub use floor::{find_floor, first_hit_from, layers_of_floor};
pub(crate) use floor::{first_cover, floor_below, floor_under};
pub use form::Form;
use glam::{Affine3A, Vec3};
pub(crate) use line_of_sight::{LineEnd, Occlusion, Passage, STEP, SightLine, listed_share};
pub use obstacle::{Obstacle, Part, Parts, Role};
pub use oriented_box::OrientedBox;
pub(crate) use panorama::{Panorama, Viewpoint};
pub use polygon::{Cull, casts_shadow};
pub(crate) use section::{Floor, Section, Stretch};
pub use shape::Shape;
pub use tiles::{Entry, Surface, TilePolygon, TilePolygons};
pub use wall_layers::{LayerNames, SceneryLayers};
pub(crate) use walls::{MOST_WALLS, SourceEnd, THICKNESS, WallLine, Walls};

use crate::base::{ActorId, BodyId, Bounds, Name, ObjectId, SpaceId};

/// The host's physics. Only ever called on the thread that runs the tick.
pub trait Physics {
    /// The first thing that the ray hits.
    fn cast(&mut self, ray: &Ray) -> Option<Hit>;

    /// Whether some of a world's faces stop rays from one side only, as a triangle mesh's faces do.
    fn has_one_sided_faces(&self, space: SpaceId) -> bool;

    /// The collision layers that a world's walls are on.
    fn wall_layers(&self, space: SpaceId) -> u32;

    /// The total number of rays cast so far.
    fn casts(&self) -> u64;

    /// The shape that was hit, if it is a box that belongs to the scenery.
    fn hit_box(&mut self, hit: &Hit) -> Option<OrientedBox>;

    /// Like `hit_box`, for any body. It is slower, and is meant for doors.
    fn door_box(&mut self, hit: &Hit) -> Option<OrientedBox> {
        self.hit_box(hit)
    }

    /// Whether the shape that was hit is the actor's own housing around `point`, like the case of a
    /// camera that is part of a building's body.
    fn is_own_housing(&mut self, actor: ActorId, hit: &Hit, point: Vec3) -> bool;

    /// Whether the collider is a vehicle that the actor rides in, and sees out of on this line.
    fn sees_out_of(&mut self, _actor: ActorId, _hit: &Hit, _eyes: Vec3, _to: Vec3) -> bool {
        false
    }

    /// Whether the shape that was hit is a shade or a lantern around the lamp at this point.
    fn is_lampshade(&mut self, _hit: &Hit, _lamp: Vec3) -> bool {
        false
    }

    /// Whether the object carries the tag.
    fn has_tag(&mut self, object: ObjectId, tag: &Name) -> bool;

    /// Whether the collider is a moving body, and not scenery.
    fn is_loose(&mut self, hit: &Hit) -> bool;

    /// Whether the collider is loose, or is a body that the game animates or has moved, such as a
    /// door.
    fn can_move(&mut self, hit: &Hit) -> bool;

    /// The global transform of the shape that was hit, and the box around it in its own space.
    fn hit_bounds(&mut self, hit: &Hit) -> Option<(Affine3A, Bounds)>;
}

/// The default of every collision mask setting. It stands for the layers that the walls are on.
pub const WALLS: u32 = 1;

/// A gap that is narrower than this many metres lets neither sight nor sound through.
pub(crate) const HAIRLINE: f32 = 0.029;

/// The level unit vector at a right angle to a direction.
pub(crate) fn side_of(direction: Vec3) -> Vec3 {
    direction.cross(Vec3::Y).normalize_or(Vec3::X)
}

/// The layers that a collision mask setting stands for.
pub(crate) fn layers_of(mask: u32, space: SpaceId, physics: &dyn Physics) -> u32 {
    if mask == WALLS { physics.wall_layers(space) } else { mask }
}

/// What a ray is for, which decides what stops it in 2D.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum RayKind {
    /// Walls, and tiles that dim sight though they have no collider.
    Sight,
    /// Walls.
    Walls,
    /// Walls, and low cover.
    Cover,
}

/// One ray cast.
#[derive(Clone, Copy, Debug)]
pub struct Ray<'a> {
    /// The world to cast in.
    pub space: SpaceId,
    /// The ray's start.
    pub from: Vec3,
    /// The ray's end.
    pub to: Vec3,
    /// The collision layers that the ray can hit.
    pub mask: u32,
    /// Whether the ray hits areas as well as bodies.
    pub areas: bool,
    /// Whether the ray hits a shape that it starts inside.
    pub from_inside: bool,
    /// Bodies that the ray passes through.
    pub skip: &'a [BodyId],
    /// The actors at the ray's ends. A host that excludes their bodies now saves a cast.
    pub ends: [Option<ActorId>; 2],
    /// What the ray is for.
    pub kind: RayKind,
}

/// What a ray hit.
#[derive(Clone, Copy, Debug)]
pub struct Hit {
    /// The point of the hit. For a shape that the ray started inside, this is the ray's start.
    pub point: Vec3,
    /// The surface's normal.
    pub normal: Vec3,
    /// The body or area.
    pub body: BodyId,
    /// The index of the shape in the body.
    pub shape: u32,
    /// The body's object, if it has one.
    pub object: Option<ObjectId>,
    /// The pawn (a target or an AI's actor) that the body belongs to, if any.
    pub pawn: Option<ActorId>,
    /// Whether the collider is an area, which overlaps but does not collide.
    pub is_area: bool,
    /// What the surface is, in 2D. A ray never hits a one-way surface.
    pub surface: Surface,
}
