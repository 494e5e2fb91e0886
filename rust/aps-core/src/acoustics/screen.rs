//! Obstacles that the navmesh runs under, such as a shut door. Rays find them, and later spreads
//! charge each way that crosses one.

use glam::Vec3;
use smallvec::SmallVec;

use super::medium::Obstacle;
use super::way::carry;
use crate::base::BodyId;
use crate::physics::{Hit, Physics};

/// An obstacle of unknown shape is taken to reach this many metres from where a ray hit it, which
/// covers one door.
const RADIUS: f32 = 0.75;
/// A way round a screen turns this many metres from its edge.
const CLEARANCE: f32 = 0.08;

/// A patch of an obstacle's surface.
#[derive(Clone, Copy)]
struct Screen {
    obstacle: Obstacle,
    center: Vec3,
    half_width: f32,
    /// Whether the patch is the whole face of a door.
    is_whole: bool,
}

impl Screen {
    /// A door that is a box gets its true width, so that a way is found round it when it is ajar.
    fn of(obstacle: Obstacle, physics: &mut dyn Physics) -> Self {
        let hit = obstacle.hit;
        let door = physics.can_move(&hit).then(|| physics.door_box(&hit)).flatten();
        let ends = door.zip(sideways(&hit)).map(|(door, side)| door.ends_along(hit.point, side));
        match ends.filter(|[a, b]| a.distance(*b) < 4.0 * RADIUS) {
            Some([a, b]) => {
                let half_width = a.distance(b) / 2.0;
                Self { obstacle, center: a.midpoint(b), half_width, is_whole: true }
            }
            None => Self { obstacle, center: hit.point, half_width: RADIUS, is_whole: false },
        }
    }

    /// Whether a hit needs no screen of its own. One at the rim extends a patch. On another face of a
    /// door it adds that face's edges, which a way round the door's thickness needs.
    fn covers(&self, hit: &Hit) -> bool {
        let ours = &self.obstacle.hit;
        let is_known_face = self.is_whole && ours.normal.dot(hit.normal) > 0.9;
        let reach = if is_known_face { self.half_width + CLEARANCE } else { 0.9 * self.half_width };
        ours.body == hit.body && self.holds(hit.point, reach)
    }

    /// Whether a point is at the patch's height, and within `reach` of its centre as seen from above.
    fn holds(&self, point: Vec3, reach: f32) -> bool {
        let offset = point - self.center;
        offset.with_y(0.0).length() < reach && offset.y.abs() < RADIUS
    }
}

fn sideways(hit: &Hit) -> Option<Vec3> {
    hit.normal.cross(Vec3::Y).try_normalize()
}

/// The obstacles that are known to one spread.
#[derive(Clone, Default)]
pub(super) struct Screens(Vec<Screen>);

impl Screens {
    /// Whether a way through this hit is charged for it already.
    pub fn cover(&self, hit: &Hit) -> bool {
        self.0.iter().any(|it| it.covers(hit))
    }

    pub fn add(&mut self, obstacle: Obstacle, physics: &mut dyn Physics) {
        if !self.cover(&obstacle.hit) {
            self.0.push(Screen::of(obstacle, physics));
        }
    }

    pub fn with(&self, more: &Self) -> Self {
        let new = more.0.iter().filter(|it| !self.cover(&it.obstacle.hit));
        Self(self.0.iter().chain(new).copied().collect())
    }

    pub fn len(&self) -> usize {
        self.0.len()
    }

    /// The points just beside each screen, where a way round it would turn.
    pub fn edges(&self) -> impl Iterator<Item = Vec3> {
        self.0.iter().flat_map(|Screen { obstacle, center, half_width, .. }| {
            let sides = sideways(&obstacle.hit).into_iter().flat_map(|side| [side, -side]);
            sides.map(move |side| center + side * (half_width + CLEARANCE))
        })
    }

    /// What is left of `left` metres after the straight line from one point to another. The
    /// bodies in `paid` cost nothing.
    pub fn carry(&self, left: f32, [from, to]: [Vec3; 2], paid: [Option<BodyId>; 2]) -> f32 {
        let mut crossed = SmallVec::<[(f32, &Obstacle); 2]>::new();
        for screen @ Screen { obstacle: obstacle @ Obstacle { hit, .. }, .. } in &self.0 {
            let along = (hit.point - from).dot(hit.normal) / (to - from).dot(hit.normal);
            let is_crossed = (0.0..1.0).contains(&along)
                && screen.holds(from.lerp(to, along), screen.half_width)
                && !paid.contains(&Some(hit.body));
            // The patches on a wide door overlap.
            if is_crossed && crossed.iter().all(|(_, other)| other.hit.body != hit.body) {
                crossed.push((along, obstacle));
            }
        }
        crossed.sort_by(|a, b| a.0.total_cmp(&b.0));
        carry(left, from, crossed.iter().map(|&(along, it)| (from.lerp(to, along), it.share)), to)
    }
}
