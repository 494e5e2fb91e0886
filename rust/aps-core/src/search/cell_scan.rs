//! Removes probability from the cells where a searcher would have noticed its target.

use glam::Vec3;

use super::{Area, Quarry};
use crate::ai::Ai;
use crate::base::{Budget, RAY};
use crate::model::Sense;
use crate::nav::Cell;
use crate::physics::floor_under;
use crate::scene::Surroundings;
use crate::senses::vision::Look;

/// A cell with less probability than this is not worth a ray.
const NEGLIGIBLE: f32 = 1e-6;
/// A cell's probability is divided by `e` this many times in the time that noticing would take.
const THOROUGHNESS: f32 = 1.0;
/// One scan leaves at least this share of a cell's probability, so that some is always left.
const LEAST_KEPT: f32 = 0.02;
/// The points that are looked at lie this share of the way from a cell's middle to its edge.
const TOWARD_THE_EDGE: f32 = 0.7;
/// Within this many metres a searcher can lean around a corner, so a cell's middle is enough.
const CLOSE_RANGE: f32 = 3.0;
const CELLS_PER_UNIT: usize = 48;

/// One searcher's look over the cells, which can pause after any cell.
pub(super) struct CellScan {
    pub quarry: Quarry,
    pub target_height: f32,
    /// Seconds for which the searcher has been looking since its last scan.
    pub seconds: f32,
    pub next_cell: usize,
}

impl CellScan {
    /// Returns the share of all probability that is kept. Done once `next_cell` is the cell count.
    pub fn advance(
        &mut self,
        ai: &Ai,
        area: &mut Area,
        around: &mut Surroundings,
        budget: &mut Budget,
    ) -> f32 {
        let mut whole_kept = 1.0;
        let Some(mut look) = ai.look_around(around) else {
            self.next_cell = area.cells.len();
            return whole_kept;
        };
        let (eyes, reach) = (look.observer.eyes.position, look.reach(around));
        let is_in_reach = |center: Vec3| center.distance_squared(eyes) < reach * reach;
        while self.next_cell < area.cells.len() && !budget.is_spent() {
            let (first, count) = (self.next_cell, area.cells.len());
            let cell = (first..count).find(|&cell| is_in_reach(area.cells.center(cell)));
            self.next_cell = cell.map_or(count, |cell| cell + 1);
            budget.spend((self.next_cell / CELLS_PER_UNIT - first / CELLS_PER_UNIT) as u32);
            if let Some(cell) = cell.filter(|&cell| area.field.chance(cell) > NEGLIGIBLE) {
                let noticing = self.noticing(ai, &mut look, area, cell, around, budget);
                let kept = (-THOROUGHNESS * noticing * self.seconds).exp().max(LEAST_KEPT);
                whole_kept *= area.field.thin(cell, kept);
            }
        }
        whole_kept
    }

    /// How many times a second the AI could suspect a target in the cell's best hidden part.
    fn noticing(
        &self,
        ai: &Ai,
        look: &mut Look,
        area: &mut Area,
        number: usize,
        around: &mut Surroundings,
        budget: &mut Budget,
    ) -> f32 {
        let (center, vision) = (area.cells.center(number), look.vision);
        let suspect = ai.profile().belief.suspect_threshold;
        let drop = *area.drops[number].get_or_insert_with(|| {
            budget.spend(RAY);
            floor_under(center, look.observer.space, vision.occlusion_mask, around.scene) - center
        });
        let (eyes, lift) = (look.observer.eyes.position, drop + Vec3::Y * self.target_height);
        let sides = || match center.distance(eyes) < CLOSE_RANGE {
            true => [center + lift; 2],
            false => flanks(&area.cells[number], eyes).map(|point| point + lift),
        };
        let gain = ai.gain(Sense::Vision);
        let actor = self.quarry.actor().unwrap_or(ai.actor());
        let reading = gain
            * look.would_read(
                actor,
                (center + lift, self.target_height, sides),
                suspect / gain,
                around,
                budget,
            );
        if reading <= suspect {
            return 0.0;
        }
        // Confidence approaches the reading at the notice rate, so suspecting takes this long.
        let seconds = -(1.0 - suspect / reading.min(1.0)).ln() / vision.notice_rate;
        (seconds + ai.profile().belief.first_spot_reaction_time).recip()
    }
}

/// The cell's leftmost and rightmost parts, as seen from the eyes.
fn flanks(cell: &Cell, eyes: Vec3) -> [Vec3; 2] {
    let right = (cell.center - eyes).cross(Vec3::Y);
    [-right, right].map(|side| {
        let corners = cell.pieces.iter().flatten();
        let outermost = corners.max_by(|a, b| a.dot(side).total_cmp(&b.dot(side)));
        outermost.map_or(cell.center, |&corner| cell.center.lerp(corner, TOWARD_THE_EDGE))
    })
}
