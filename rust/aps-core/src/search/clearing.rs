//! Takes probability from the cells where a searcher would have noticed its target.

use glam::Vec3;

use super::Area;
use crate::ai::Ai;
use crate::base::{ActorId, Budget, RAY};
use crate::model::Sense;
use crate::nav::Cell;
use crate::physics::floor_under;
use crate::scene::Surroundings;
use crate::senses::vision::Look;

/// A cell with less probability than this is not worth a ray.
const NEGLIGIBLE: f32 = 1e-6;
/// How many times over a cell thins by `e` in the time that noticing someone there would take.
const THOROUGHNESS: f32 = 1.0;
/// One look leaves at least this share, so that something is always left.
const LEAST_KEPT: f32 = 0.02;
/// The points that are looked at lie this share of the way from a cell's middle to its edge.
const TOWARD_THE_EDGE: f32 = 0.7;
/// From this many metres a searcher can lean round a corner, so seeing the middle will do.
const AT_HAND: f32 = 3.0;
const CELLS_PER_UNIT: usize = 48;

/// One searcher's look over the cells, which can stop after any of them.
pub(super) struct Sweep {
    pub target: ActorId,
    pub target_height: f32,
    /// How long the searcher has been looking since its last sweep.
    pub seconds: f32,
    pub next_cell: usize,
}

impl Sweep {
    /// Returns the share of all probability that is kept. It is over once `next_cell` is the count.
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
        while self.next_cell < area.cells.len() && !budget.is_spent() {
            let cell = self.next_cell;
            self.next_cell += 1;
            budget.spend(cell.is_multiple_of(CELLS_PER_UNIT).into());
            if look.may_reach(area.cells[cell].center, around)
                && area.field.chance(cell) > NEGLIGIBLE
            {
                let noticing = self.noticing(ai, &mut look, area, cell, around, budget);
                let kept = (-THOROUGHNESS * noticing * self.seconds).exp().max(LEAST_KEPT);
                whole_kept *= area.field.thin(cell, kept);
            }
        }
        whole_kept
    }

    /// How many times a second the AI could come to suspect someone in the cell's best hidden part.
    fn noticing(
        &self,
        ai: &Ai,
        look: &mut Look,
        area: &mut Area,
        number: usize,
        around: &mut Surroundings,
        budget: &mut Budget,
    ) -> f32 {
        let (cell, vision) = (&area.cells[number], look.vision);
        let suspect = ai.profile().belief.suspect_threshold;
        let drop = *area.drops[number].get_or_insert_with(|| {
            budget.spend(RAY);
            let space = look.observer.space;
            floor_under(cell.center, space, vision.occlusion_mask, around.scene) - cell.center
        });
        let eyes = look.observer.eyes.position;
        let is_at_hand = cell.center.distance(eyes) < AT_HAND;
        let points = if is_at_hand { [cell.center; 2] } else { flanks(cell, eyes) }
            .map(|point| point + drop + Vec3::Y * self.target_height);
        let gain = ai.gain(Sense::Vision);
        let reading = gain * look.would_read(self.target, points, suspect / gain, around, budget);
        if reading <= suspect {
            return 0.0;
        }
        // Confidence closes on the reading at the notice rate, and so takes this long to suspect.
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
