//! A vertical cross-section of the level, from a pair of eyes outward: its floors, and what hides them.
//!
//! A point in a section is a `Vec2`: metres from the eyes along the ground, and metres above the eyes.

mod trace;

use std::ops::Range;

use glam::{FloatExt, Vec2, vec2};
use smallvec::SmallVec;
pub(crate) use trace::Viewpoint;

use super::STEP;
use crate::base::BodyId;

/// Obstacles are found by a ray this many metres above the floor.
const KNEE: f32 = 0.4;

/// The floors along one direction, and how much of the space above them the eyes can see.
#[derive(Default)]
pub(crate) struct Section {
    /// Nearest first.
    stretches: SmallVec<[Stretch; 4]>,
    veils: Vec<Veil>,
    /// The distances at which a roof or a ceiling hides a standing head, and that head's height.
    overhangs: Vec<Range<f32>>,
    head: f32,
}

/// A straight piece of floor.
#[derive(Clone, Copy)]
pub(crate) struct Stretch {
    pub from: Vec2,
    pub to: Vec2,
    /// The slope of the lowest line of sight that clears all nearer ground.
    horizon: f32,
}

/// Something see-through that stands on the floor, such as glass or tall grass.
struct Veil {
    body: BodyId,
    from: f32,
    to: f32,
    top: f32,
    share: f32,
}

impl Stretch {
    /// The point of the floor at this distance.
    pub fn at(&self, distance: f32) -> Vec2 {
        vec2(distance, distance.remap(self.from.x, self.to.x, self.from.y, self.to.y))
    }
}

impl Section {
    pub fn stretches(&self) -> &[Stretch] {
        &self.stretches
    }

    /// The share of sight that reaches a point above a stretch.
    pub fn share_at(&self, stretch: &Stretch, point: Vec2) -> f32 {
        let slope = point.y / point.x.max(STEP);
        let dims = |veil: &&Veil| {
            point.x > veil.from && (slope * veil.from).min(slope * point.x.min(veil.to)) < veil.top
        };
        match slope > stretch.horizon && !self.is_under_overhang(stretch, point) {
            true => self.veils.iter().filter(dims).map(|veil| veil.share).product(),
            false => 0.0,
        }
    }

    /// The height of the floor at this distance.
    fn floor_at(&self, distance: f32) -> Option<f32> {
        self.stretch_at(distance).map(|stretch| stretch.at(distance).y)
    }

    /// Whether the floor ends near this distance, as it does at a wall.
    fn ends_near(&self, distance: f32) -> bool {
        self.stretches.last().is_some_and(|last| (last.to.x - distance).abs() < 2.0 * KNEE)
    }

    fn stretch_at(&self, distance: f32) -> Option<&Stretch> {
        self.stretches.iter().find(|it| (it.from.x..=it.to.x).contains(&distance))
    }

    /// The point of a standing head at this distance, if the ground does not hide it.
    fn head_at(&self, distance: f32) -> Option<Vec2> {
        let stretch = self.stretch_at(distance)?;
        let head = stretch.at(distance) + Vec2::Y * self.head;
        (head.y / head.x.max(STEP) > stretch.horizon).then_some(head)
    }

    fn is_under_overhang(&self, stretch: &Stretch, point: Vec2) -> bool {
        // From above, the line to a lower point passes the height of a head on its way.
        let head = stretch.at(point.x).y + self.head;
        let distance = if head < -KNEE { point.x * head / point.y.min(head) } else { point.x };
        self.overhangs.iter().any(|hidden| hidden.contains(&distance))
    }
}
