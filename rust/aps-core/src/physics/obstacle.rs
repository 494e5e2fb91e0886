//! A copy of one of the level's colliders, and what it means to one pair of eyes.

use std::sync::{Arc, OnceLock};

use glam::{Affine3A, Vec3};
use smallvec::SmallVec;

use super::{Form, Shape};
use crate::base::Bounds;

/// One shape of a collider.
#[derive(Clone)]
pub struct Part {
    /// The shape's index in its body, as a ray hit reports it.
    pub index: u32,
    /// From the shape's space to the collider's.
    pub transform: Affine3A,
    /// Shared by every part that has this shape.
    pub shape: Arc<Shape>,
}

impl PartialEq for Part {
    fn eq(&self, other: &Self) -> bool {
        (self.index, self.transform) == (other.index, other.transform)
            && Arc::ptr_eq(&self.shape, &other.shape)
    }
}

/// All the shapes of a collider.
#[derive(Default)]
pub struct Parts {
    list: Vec<Part>,
    bounds: OnceLock<Option<Bounds>>,
}

impl Parts {
    /// Holds these parts.
    pub fn new(list: Vec<Part>) -> Self {
        Self { list, bounds: OnceLock::new() }
    }

    /// 2D walls with no thickness, one for each pair of points. Nobody can stand under the `tops`.
    pub fn of_segments(ends: Vec<Vec3>, tops: Vec<[Vec3; 4]>) -> Self {
        let shape = Arc::new(Shape::new(move || Form::flat_segments(&ends, &tops)));
        Self::new(vec![Part { index: 0, transform: Affine3A::IDENTITY, shape }])
    }

    /// Each part.
    pub fn list(&self) -> &[Part] {
        &self.list
    }

    /// Makes every part's triangles, with pauses.
    pub(crate) async fn prepare(&self) {
        if self.bounds.get().is_none() {
            for part in &self.list {
                part.shape.prepare().await;
            }
        }
    }

    /// The box around the parts, in the collider's space. This makes every part's triangles.
    pub(super) fn bounds(&self) -> Option<Bounds> {
        let each = self.list.iter().map(|part| part.shape.bounds().transformed(part.transform));
        *self.bounds.get_or_init(|| each.reduce(Bounds::union))
    }
}

/// A collider near a pair of eyes.
#[derive(Clone)]
pub struct Obstacle {
    /// The collider's shapes.
    pub parts: Arc<Parts>,
    /// From the collider's space to the world's.
    pub transform: Affine3A,
    /// What the collider means to the eyes.
    pub role: Role,
}

/// What a collider means to one pair of eyes.
#[derive(Clone, Default, PartialEq)]
pub struct Role {
    /// The share of sight that passes each surface.
    pub share: f32,
    /// Nobody can stand on an area.
    pub is_area: bool,
    /// The eyes ride in this collider, which hides only those who are aboard too.
    pub is_vehicle: bool,
    /// The indexes of the shapes that house the eyes, and so hide nothing.
    pub housing: SmallVec<[u32; 2]>,
}

impl Obstacle {
    pub(super) fn touches(&self, region: Bounds) -> bool {
        self.parts.bounds().is_some_and(|it| it.transformed(self.transform).touches(region))
    }

    /// Whether two copies are the same within a region. One of them must have been in use already,
    /// or this would make its triangles.
    pub(crate) fn is_like(&self, other: &Self, region: Bounds) -> bool {
        Arc::ptr_eq(&self.parts, &other.parts)
            && self.role == other.role
            && (self.transform == other.transform
                || !(self.touches(region) || other.touches(region)))
    }

    /// Whether a point is in, over or under the collider.
    pub(super) fn has_aboard(&self, point: Vec3) -> bool {
        let local = self.transform.inverse().transform_point3(point);
        self.parts.bounds().is_some_and(|bounds| bounds.holds(local.with_y(bounds.min.y), 0.0))
    }
}
