//! Draws trails, and the marks of them that an AI has found.

use glam::Vec3;

use crate::base::sketch::{Sketch, Tint};
use crate::base::{ActorId, AiKey, SpaceId};
use crate::world::World;

const TRAIL: Tint = Tint::hex(0xb9e86f);
/// Keeps a mark's disc out of the floor.
const LIFT: Vec3 = Vec3::new(0.0, 0.04, 0.0);

impl World {
    /// Draws the trail marks of an actor in one world. A mark fades as it ages.
    pub fn draw_trail(&self, actor: ActorId, space: SpaceId, sketch: &mut Sketch) {
        let trails = &self.registry.trails;
        for mark in trails.marks_of(actor).filter(|mark| mark.space == space) {
            let left = (mark.ends_at - trails.now()) / (mark.ends_at - mark.made_at);
            sketch.disc(mark.position + LIFT, 0.12, TRAIL.faded(0.15 + 0.75 * left as f32));
        }
    }

    /// Rings the newest mark of each trail that an AI has found, while the trail lasts.
    pub(super) fn draw_trail_points(&self, key: AiKey, sketch: &mut Sketch) {
        let points = self.ai(key).into_iter().flat_map(|ai| ai.findings().trails.iter());
        for point in points.filter(|it| self.registry.trails.marks_of(it.actor).next().is_some()) {
            sketch.ring(point.position + LIFT, 0.3, TRAIL.pen(2.5));
        }
    }
}
