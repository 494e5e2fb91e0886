//! Obstacles that the navmesh runs under, such as a shut door. Rays find them, and later spreads
//! charge each way that crosses one.

use glam::Vec3;
use smallvec::SmallVec;

use super::medium::Obstacle;
use super::way::carry;
use crate::physics::Hit;

/// An obstacle is taken to reach this many metres from where a ray hit it, which covers one door.
const RADIUS: f32 = 0.75;

/// The obstacles that are known to one spread, each as a disc on its surface.
#[derive(Clone, Default)]
pub(super) struct Screens(Vec<Obstacle>);

impl Screens {
    /// Whether a way through this hit is charged for it already.
    pub fn cover(&self, hit: &Hit) -> bool {
        // Less than the whole disc, so that a hit at the rim extends the screen.
        let is_near = |known: &Hit| known.point.distance(hit.point) < 0.9 * RADIUS;
        self.0.iter().any(|known| known.hit.body == hit.body && is_near(&known.hit))
    }

    pub fn add(&mut self, obstacle: Obstacle) {
        if !self.cover(&obstacle.hit) {
            self.0.push(obstacle);
        }
    }

    pub fn with(&self, more: &Self) -> Self {
        let mut all = self.clone();
        more.0.iter().for_each(|&obstacle| all.add(obstacle));
        all
    }

    pub fn len(&self) -> usize {
        self.0.len()
    }

    /// The points just beside each screen, where a way round it would turn.
    pub fn edges(&self) -> impl Iterator<Item = Vec3> {
        self.0.iter().flat_map(|Obstacle { hit, .. }| {
            let side = hit.normal.cross(Vec3::Y).try_normalize();
            side.into_iter().flat_map(|side| [side, -side]).map(|it| hit.point + it * 1.1 * RADIUS)
        })
    }

    /// What is left of `left` metres after the straight line from one point to another.
    pub fn carry(&self, left: f32, from: Vec3, to: Vec3) -> f32 {
        let mut crossed = SmallVec::<[(f32, &Obstacle); 2]>::new();
        for screen @ Obstacle { hit, .. } in &self.0 {
            let along = (hit.point - from).dot(hit.normal) / (to - from).dot(hit.normal);
            let is_crossed =
                (0.0..1.0).contains(&along) && from.lerp(to, along).distance(hit.point) < RADIUS;
            // The discs on a wide door overlap.
            if is_crossed && crossed.iter().all(|(_, other)| other.hit.body != hit.body) {
                crossed.push((along, screen));
            }
        }
        crossed.sort_by(|a, b| a.0.total_cmp(&b.0));
        carry(left, from, crossed.iter().map(|&(along, it)| (from.lerp(to, along), it.share)), to)
    }
}
