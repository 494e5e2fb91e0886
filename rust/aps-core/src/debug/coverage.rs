//! Draws a recording of coverage in the level: its heat map, one moment of it, and a route.

use glam::Vec3;

use crate::base::sketch::{Sketch, Tint};
use crate::coverage::{Attempt, FloorPlan, Posture, Recording, Route};

/// Blue and orange stay apart for every kind of colour blindness.
const NEVER: Tint = Tint::hex(0x2f8fff);
const WATCHED: [Tint; 3] = [Tint::hex(0xfff08a), Tint::hex(0xff9a2e), Tint::hex(0xe8233f)];
/// The floor on which a sense other than sight would notice.
const SENSED: Tint = Tint::hex(0xb56bff);
pub(super) const ROUTE: Tint = Tint::WHITE;
pub(super) const DEAD_END: Tint = Tint::hex(0xff5fd2);
const OPACITY: f32 = 0.5;
/// Keep the drawing out of the floor.
const FLOOR_LIFT: f32 = 0.04;
const ROUTE_LIFT: Vec3 = Vec3::new(0.0, 0.15, 0.0);

/// The heat map's colour for a watched share.
pub fn heat_of(share: f32) -> Tint {
    if share > 0.0 { Tint::along(WATCHED, share.sqrt()) } else { NEVER }
}

impl Recording {
    /// Colours each cell by its watched share.
    pub fn draw_heat(&self, posture: Posture, sketch: &mut Sketch) {
        for cell in 0..self.floor.len() {
            draw_cell(&self.floor, cell, heat_of(self.share_of_cell(cell, posture)), sketch);
        }
    }

    /// Draws the AIs, and the floor on which they would suspect a still intruder, at one time.
    pub fn draw_moment(&self, seconds: f32, posture: Posture, sketch: &mut Sketch) {
        let (frame, mut tints) = (self.frame_at(seconds), vec![NEVER.faded(0.4); self.floor.len()]);
        for layer in &frame.layers {
            let least = layer.noticing.scale_at(0.0).recip();
            for (cell, reading) in layer.cells(posture) {
                if reading.is_watched() {
                    tints[cell] = WATCHED[2];
                } else if !layer.noticing.is_sight
                    && reading.strength() >= least
                    && tints[cell] != WATCHED[2]
                {
                    tints[cell] = SENSED;
                }
            }
        }
        tints
            .into_iter()
            .enumerate()
            .for_each(|(cell, tint)| draw_cell(&self.floor, cell, tint, sketch));
        for head in &frame.heads {
            sketch.diamond(head.eyes, 0.4, WATCHED[0]);
            sketch.line(head.eyes, head.eyes + head.gaze * 1.5, WATCHED[0].pen(4.0));
        }
    }
}

impl Attempt {
    /// Draws the route with its waits, and with a time, the intruder on it.
    pub fn draw(&self, seconds: Option<f32>, sketch: &mut Sketch) {
        let (route, tint) = (&self.route, if self.is_complete { ROUTE } else { DEAD_END });
        for leg in route.0.windows(2) {
            sketch.line(leg[0].0 + ROUTE_LIFT, leg[1].0 + ROUTE_LIFT, tint.pen(4.0));
        }
        for (point, wait) in long_waits(route) {
            sketch.ring(point + ROUTE_LIFT, 0.4, tint.pen(3.0));
            sketch.label(point + Vec3::Y * 0.6, format!("Wait {wait:.1} s"), tint);
        }
        let end = route.position_at(f32::MAX);
        if self.is_complete {
            sketch.ring(end + ROUTE_LIFT, 0.6, tint.pen(3.0));
            sketch.label(end + Vec3::Y, format!("Unseen, in {:.1} s", route.seconds()), tint);
        } else {
            sketch.cross(end + ROUTE_LIFT, 0.5, tint.pen(4.0));
            sketch.label(end + Vec3::Y, "No unseen way on from here", tint);
        }
        if let Some(seconds) = seconds {
            sketch.diamond(route.position_at(seconds) + Vec3::Y * 0.6, 0.45, tint);
        }
    }
}

/// The waits that are worth a mark. Those that are only a step apart count as one.
pub(super) fn long_waits(route: &Route) -> Vec<(Vec3, f32)> {
    const STEP: f32 = 1.0;
    const SHORTEST: f32 = 0.5;
    let mut waits: Vec<_> = route.waits().collect();
    waits.dedup_by(|later, first| {
        let is_near = later.0.distance(first.0) < STEP;
        first.1 += f32::from(is_near) * later.1;
        is_near
    });
    waits.retain(|it| it.1 >= SHORTEST);
    waits
}

fn draw_cell(floor: &FloorPlan, cell: usize, tint: Tint, sketch: &mut Sketch) {
    let ([low, high], y) = (floor.rectangle(cell), floor.points[cell].y + FLOOR_LIFT);
    let [a, b, c, d] = [(low.x, low.y), (high.x, low.y), (high.x, high.y), (low.x, high.y)]
        .map(|(x, z)| Vec3::new(x, y, z));
    sketch.faces.extend([[a, b, c], [a, c, d]].map(|face| (face, tint.faded(OPACITY))));
}
