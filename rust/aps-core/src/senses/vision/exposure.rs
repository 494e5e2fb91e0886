//! How much of a target shows.

use glam::{FloatExt, Vec3};

use crate::debug::Glance;
use crate::geometry::closed_share;
use crate::sight_line::{End, Occlusion, Passage, SightLine};
use crate::{ActorId, Hit, ObjectId, Scene, Slab, SpaceId};

/// Exposure follows a small change over this many seconds.
const SMOOTHING_TIME: f32 = 0.2;

/// Exposure follows a change greater than this at once.
const SNAP: f32 = 0.4;

/// A point is visible when more than this share of sight reaches it.
const VISIBLE: f32 = 0.5;

/// How many metres from the eyes are checked backward, to catch a head inside a hollow wall.
const CLIPPING_DEPTH: f32 = 1.0;

/// Lines start this many metres out, so that eyes that lie on a floor or wall are not inside it.
const LENS: f32 = 0.02;

/// The lines from one pair of eyes.
pub(super) struct Sightlines<'a> {
    pub space: SpaceId,
    pub eyes: End,
    pub occlusion: &'a Occlusion,
    pub two_sided: bool,
}

#[derive(Default)]
pub(super) struct Exposure {
    /// The weighted share of the points that shows.
    pub share: f32,
    pub visible_points: usize,
    /// The first thing found in the way.
    pub occluder: Option<ObjectId>,
}

impl Sightlines<'_> {
    pub fn measure(
        &self,
        scene: &mut dyn Scene,
        target: ActorId,
        points: &[(Vec3, f32)],
        glances: &mut Option<Vec<Glance>>,
    ) -> Exposure {
        let mut exposure = Exposure::default();
        let mut confirm = if self.two_sided { f32::INFINITY } else { CLIPPING_DEPTH };
        let mut total = 0.0;
        let mut cover = Cover::Unknown;
        for &(point, weight) in points {
            let to = End::of(target, point);
            let from = End { point: self.eyes.point.move_towards(point, LENS), ..self.eyes };
            let line =
                SightLine { space: self.space, from, to, occlusion: self.occlusion, confirm };
            // What hides one point mostly hides the rest, and a box can say so without a ray.
            let passage = cover.passage(from.point, point, scene).unwrap_or_else(|| {
                let passage = line.trace(scene);
                cover.note(&passage);
                passage
            });
            if let Some(glances) = glances {
                let obstacle = passage.obstacle.map(|hit| hit.point);
                glances.push(Glance { ends: [from.point, point], share: passage.share, obstacle });
            }
            if passage.share > 0.0 && !self.two_sided {
                // One confirmed line shows that the eyes are in the open.
                confirm = 0.0;
            }
            total += weight;
            exposure.share += weight * passage.share;
            exposure.visible_points += usize::from(passage.share > VISIBLE);
            exposure.occluder = exposure.occluder.or(passage.occluder());
        }
        exposure.share = if total > 0.0 { exposure.share / total } else { 0.0 };
        exposure
    }
}

/// The last thing that stopped a line.
enum Cover {
    Unknown,
    Hit(Hit),
    Measured(Hit, Option<Slab>),
}

impl Cover {
    fn note(&mut self, passage: &Passage) {
        let is_scenery = |hit: &Hit| passage.share == 0.0 && hit.pawn.is_none() && !hit.is_area;
        if let Some(hit) = passage.obstacle.filter(is_scenery) {
            *self = Self::Hit(hit);
        }
    }

    /// How a line fares, if this is sure to stop it.
    fn passage(&mut self, from: Vec3, to: Vec3, scene: &mut dyn Scene) -> Option<Passage> {
        if let Self::Hit(hit) = *self {
            *self = Self::Measured(hit, scene.slab(&hit));
        }
        let Self::Measured(hit, Some(slab)) = self else { return None };
        Some(Passage { share: 0.0, obstacle: Some(Hit { point: slab.stops(from, to)?, ..*hit }) })
    }
}

/// Steadies exposure at the edge of cover, but lets ducking and stepping out count at once.
pub(super) fn smooth(previous: f32, measured: f32, seconds: f32) -> f32 {
    if measured == 0.0 || (measured - previous).abs() > SNAP {
        measured
    } else {
        previous.lerp(measured, closed_share(SMOOTHING_TIME.recip(), seconds))
    }
}
