//! How much of a target shows.

use glam::{FloatExt, Vec3};

use crate::debug::Glance;
use crate::geometry::closed_share;
use crate::sight_line::{End, Occlusion, SightLine};
use crate::{ActorId, ObjectId, Scene, SpaceId};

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
        for &(point, weight) in points {
            let to = End::of(target, point);
            let from = End { point: self.eyes.point.move_towards(point, LENS), ..self.eyes };
            let line =
                SightLine { space: self.space, from, to, occlusion: self.occlusion, confirm };
            let passage = line.trace(scene);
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

/// Steadies exposure at the edge of cover, but lets ducking and stepping out count at once.
pub(super) fn smooth(previous: f32, measured: f32, seconds: f32) -> f32 {
    if measured == 0.0 || (measured - previous).abs() > SNAP {
        measured
    } else {
        previous.lerp(measured, closed_share(SMOOTHING_TIME.recip(), seconds))
    }
}
