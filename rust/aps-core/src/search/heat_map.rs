//! Draws a search: its probability on the ground, and where each searcher is going.

use glam::Vec3;

use super::Search;
use crate::sketch::{Sketch, Tint};
use crate::{ObjectId, State, World};

/// From the faintest that is drawn to the likeliest.
const HEAT: [Tint; 3] = [
    Tint::hex(0x7a3cff).faded(0.15),
    Tint::hex(0xff4d6d).faded(0.55),
    Tint::hex(0xffe45e).faded(0.8),
];
const FAINTEST: f32 = 0.01;
/// Keeps it out of a floor that the navmesh lies exactly on.
const LIFT: Vec3 = Vec3::new(0.0, 0.03, 0.0);

impl World {
    /// Draws a search, if it is on a hunt.
    pub fn draw_search(&self, id: ObjectId, sketch: &mut Sketch) {
        let Some(search @ Search { hunt: Some(_), .. }) = self.searches.get(&id) else { return };
        if let Some(area) = search.area() {
            for (number, cell) in area.cells.iter().enumerate() {
                let Some(tint) = heat(area.likelihood(number)) else { continue };
                for piece in &cell.pieces {
                    let fan = piece[1..].windows(2).map(|side| [piece[0], side[0], side[1]]);
                    sketch.faces.extend(fan.map(|face| (face.map(|corner| corner + LIFT), tint)));
                }
            }
        }
        let pen = State::Lost.tint().pen(2.0);
        for searcher in search.searchers.iter().filter(|searcher| searcher.has_asked) {
            if let (Some(ai), Some(point)) = (self.ai(searcher.key), searcher.point) {
                sketch.dashes(ai.position(), point, pen);
                sketch.ring(point + LIFT, 0.35, Tint::WHITE.pen(2.5));
            }
        }
    }
}

fn heat(likelihood: f32) -> Option<Tint> {
    // The root lets the thin edge of the spread show beside a peak.
    let along = likelihood.sqrt() * (HEAT.len() - 1) as f32;
    let low = (along as usize).min(HEAT.len() - 2);
    let [from, to] = [HEAT[low], HEAT[low + 1]].map(|tint| glam::Vec4::from(tint.0));
    (likelihood >= FAINTEST).then(|| Tint(from.lerp(to, along - low as f32).into()))
}
